//! `#[derive(Mapping)]`.

use proc_macro2::TokenStream;
use quote::quote;

use super::bounds::Side;
use super::common::MappingBodies;
use super::fields::{Fields, Slots};
use super::guards::Guards;
use super::impls::{HelperGenerics, Impls};
use super::snippets::without_id;
use super::{semantics, version};
use crate::attr::Name;

pub(super) fn expand(impls: &Impls<'_>, mut guards: Guards<'_>) -> TokenStream {
    let item = impls.item;
    let fields = Fields { impls, fields: &item.fields, attrs: &item.attrs };

    fields.add_guards(&mut guards);
    if let Some(listed) = &item.attrs.keys
        && item.has_sound_keys()
        && fields.flattened().next().is_some()
    {
        let keys = fields.all_keys();
        guards.add(item.attrs.span(Name::Keys), "keys", quote!(#keys, &[#(#listed),*]));
    }

    let slots = fields.slot_pattern();
    let read_entry = fields.read_entry();
    let finish = fields.finish(&quote!(Self));
    let bind_values = fields.bind_values();
    let write = fields.write();
    let description = fields.describe();
    let bodies = MappingBodies {
        read_entry: quote!(let __Partial #slots = __partial; #read_entry),
        finish: quote!({ let __Partial #slots = __partial; #finish }),
        entries: quote!(#bind_values #write),
    };
    let mut tokens =
        impls.mapping(quote!(__p::Shape::Struct(const { #description })), bodies, guards);
    if item.attrs.from.is_none() {
        tokens.extend(own_mapping(impls, &fields));
    }
    tokens
}

/// The impl of `Mapping`, and its partial value.
fn own_mapping(impls: &Impls<'_>, fields: &Fields<'_>) -> TokenStream {
    let item = impls.item;
    let name = &item.name;
    let ty = &item.ty;
    let HelperGenerics { parameters, bounds, arguments } = impls.helper_generics();
    let Slots { mut types, mut starts } = fields.slots();
    if !item.generics.params.is_empty() {
        types.push(quote!(__p::PhantomData<fn() -> #ty>));
        starts.push(quote!(__p::PhantomData));
    }
    let slots = fields.slot_pattern();
    let key_action = fields.key_action();
    let keys = fields.all_keys();
    let outline = version::outline(item, fields.outline(usize::MAX));
    let without_id = without_id(fields.id_checks());
    let tail = fields.tail();
    let run = impls.run_guards();
    let semantics::Expansion { leaf, role_guards } = semantics::expand(item);
    let mapping = impls.implement(
        Side::Describe,
        quote!(Mapping),
        quote! {
            const NAME: &'static __p::str = #name;
            const KEYS: __p::Names = #keys;
            const OUTLINE: &'static __p::Outline = #outline;
            type Partial = __Partial #arguments;

            #[inline]
            fn start() -> Self::Partial {
                #run __Partial(#(#starts),*)
            }

            #[inline]
            fn key_action(__Partial #slots: &mut Self::Partial) -> __p::KeyAction<'_> {
                #key_action
            }

            #without_id #tail #leaf
        },
    );

    quote!(pub struct __Partial #parameters (#(#types),*) #bounds; #mapping #role_guards)
}
