//! `#[kgraph(untagged)]`: an enum that is written as its variant's fields alone.

use proc_macro2::TokenStream;
use quote::quote;

use super::fields::{Fields, Slots};
use super::guards::Guards;
use super::impls::Impls;
use super::snippets::{binding, faulty_arm, together};
use super::wrapper;
use crate::model::{Field, Payload, Variant};

/// The generated code for one variant.
struct Arm {
    /// A function that gives its description.
    link: TokenStream,
    /// A statement that returns the variant if the value fits it.
    attempt: TokenStream,
    /// An arm of the `match` that writes.
    write: TokenStream,
    /// One of the `match` that writes named fields.
    entries: TokenStream,
}

pub(super) fn expand(impls: &Impls<'_>, mut guards: Guards<'_>) -> TokenStream {
    let item = impls.item;
    let mut links = Vec::new();
    let mut attempts = quote!();
    let mut writes = quote!();
    let mut entries = quote!();
    for variant in &item.variants {
        let arm = match &variant.payload {
            Payload::Unnamed(fields) => unnamed(impls, variant, fields),
            Payload::Fields(fields) => {
                let fields = Fields { impls, fields, attrs: &variant.attrs };
                fields.add_guards(&mut guards);
                named(variant, &fields)
            }
            _ => {
                writes.extend(faulty_arm(variant));
                continue;
            }
        };
        links.push(arm.link);
        attempts.extend(arm.attempt);
        writes.extend(arm.write);
        entries.extend(arm.entries);
    }
    let name = &item.name;
    let read = quote! {
        __p::read_untagged(__d, #name, |__attempts| {
            type __E = __p::ValueError;
            #attempts
            __p::None::<Self>
        })
    };
    let shape = quote!(__p::Shape::Untagged(const { &[#(#links as __p::Link),*] }));
    impls.without_tag(shape, read, &writes, &entries, guards)
}

/// No fields are written as null, one as itself, and more as a list.
fn unnamed(impls: &Impls<'_>, variant: &Variant, fields: &[Field]) -> Arm {
    let Variant { ident, name, .. } = variant;
    let context = &impls.inner_context;
    let ty = wrapper::inner_type(fields);
    let members = fields.iter().map(|field| &field.member);
    let bindings: Vec<_> = (0..fields.len()).map(binding).collect();
    let pattern = quote!(Self::#ident { #(#members: #bindings),* });
    let together = together(&bindings);
    Arm {
        link: quote!(<#ty as __p::Describe>::describe),
        attempt: quote! {
            if let __p::Some(#together) = __attempts.unnamed::<#ty, #context>(#name, __cx) {
                return __p::Some(#pattern);
            }
        },
        write: quote!(#pattern => __p::Write::write(&#together, __s, __cx),),
        entries: quote!(),
    }
}

fn named(variant: &Variant, fields: &Fields<'_>) -> Arm {
    let Variant { ident, name, .. } = variant;
    let Slots { types, starts } = fields.slots();
    let bindings = fields.slot_pattern();
    let read_entry = fields.read_entry();
    let key_action = fields.key_action();
    let finish = fields.finish(&quote!(Self::#ident));
    let values = fields.value_pattern();
    let write = fields.write();
    let description = fields.describe();
    Arm {
        link: quote!((|| __p::Description::new(__p::Shape::Struct(const { #description })))),
        attempt: quote! {
            let __fit = __attempts.named::<(#(#types,)*), Self>(
                #name,
                __p::Shape::Struct(const { #description }),
                (#(#starts,)*),
                |#bindings, __key, __map| #read_entry,
                |#bindings| #key_action,
                |#bindings| __p::Ok(#finish),
            );
            if __fit.is_some() {
                return __fit;
            }
        },
        write: quote!(Self::#ident { .. } => __p::write_own_entries(self, (), __s, __outer_cx),),
        entries: quote!(Self::#ident #values => { #write }),
    }
}
