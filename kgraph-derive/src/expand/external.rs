//! `#[kgraph(external)]`: an enum in serde's default form.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::LitStr;

use super::bounds::Side;
use super::fields::{Fields, Slots};
use super::guards::Guards;
use super::impls::{HelperGenerics, Impls};
use super::snippets::{binding, case, faulty_arm, never, partial_variant};
use crate::attr::Name;
use crate::model::{Field, Payload, Role, Variant};

/// The pieces of generated code that have one part for each variant.
#[derive(Default)]
struct Arms {
    description: TokenStream,
    index_of: TokenStream,
    read_variant: TokenStream,
    read_items: TokenStream,
    partials: TokenStream,
    read_entry: TokenStream,
    key_action: TokenStream,
    finish: TokenStream,
    write: TokenStream,
    /// Only for the variants whose keys vary.
    write_entries: TokenStream,
}

/// One variant, while its arms are made.
struct Current<'a> {
    variant: &'a Variant,
    index: Literal,
    /// Its `VariantName`.
    name: TokenStream,
}

pub(super) fn expand(impls: &Impls<'_>, mut guards: Guards<'_>) -> TokenStream {
    let item = impls.item;
    let type_name = &item.name;
    let mut arms = Arms::default();
    for (index, variant) in item.variants.iter().enumerate() {
        let name = &variant.name;
        let index = Literal::usize_unsuffixed(index);
        let spellings = variant.read_names().map(LitStr::value);
        arms.index_of.extend(quote!(#(#spellings)|* => __p::Some(#index),));
        let name = quote!((__p::VariantName { of_enum: #type_name, index: #index, name: #name }));
        let current = Current { variant, index, name };
        let content = match &variant.payload {
            Payload::Unnamed(_) if variant.is_unit => current.unit(&mut arms),
            Payload::Unnamed(fields) if let [only] = &fields[..] => {
                current.newtype(only, &mut arms)
            }
            Payload::Unnamed(fields) => current.tuple(fields, &mut arms),
            Payload::Fields(fields) => {
                let fields = Fields { impls, fields, attrs: &variant.attrs };
                fields.add_guards(&mut guards);
                current.named(&fields, &mut arms)
            }
            _ => {
                arms.write.extend(faulty_arm(variant));
                continue;
            }
        };
        let case = case(variant);
        arms.description.extend(quote!(__p::external_variant(#case, #content),));
    }

    let Arms { description, write, write_entries, .. } = &arms;
    let shape = quote!(__p::Shape::External(const { &[#description] }));
    let read = quote!(__p::read_external::<Self, _, _>(__d, __outer_cx));
    let mut tokens = impls.without_tag(shape, read, write, write_entries, guards);
    if item.attrs.from.is_none() {
        tokens.extend(reading(impls, &arms));
    }
    tokens
}

/// The impls of `External` and `ReadExternal`, and the partial value.
fn reading(impls: &Impls<'_>, arms: &Arms) -> TokenStream {
    let Arms {
        index_of, read_variant, read_items, partials, read_entry, key_action, finish, ..
    } = arms;
    let item = impls.item;
    let ty = &item.ty;
    let type_name = &item.name;
    let names = item.variants.iter().map(|variant| &variant.name);
    let HelperGenerics { parameters, bounds, arguments } = impls.helper_generics();
    let external = impls.implement(
        Side::Describe,
        quote!(External),
        quote! {
            const NAME: &'static __p::str = #type_name;
            const NAMES: __p::Names = &[#(#names),*];
            type Partial = __Partial #arguments;

            #[inline]
            fn index_of(__name: &__p::str) -> __p::Option<__p::usize> {
                match __name { #index_of _ => __p::None }
            }

            fn key_action(__partial: &mut Self::Partial) -> __p::KeyAction<'_> {
                match __partial { #key_action _ => __p::KeyAction::refuse(&[]) }
            }
        },
    );
    let context = &impls.context;
    let rebind = &impls.rebind_context;
    let never = never();
    let fields = impls.read_entry_and_finish(
        quote!(match __partial { #read_entry _ => __p::Ok(false) }),
        quote!(match __partial { #finish _ => #never }),
    );
    let read = impls.implement(
        Side::Read,
        quote!(ReadExternal),
        quote! {
            fn read_variant<__A: __p::VariantAccess<'__de>>(
                __index: __p::usize, __access: __A, __cx: &#context,
            ) -> __p::Result<Self, __A::Error> {
                #rebind
                match __index { #read_variant _ => #never }
            }

            fn read_items<__A: __p::SeqAccess<'__de>>(
                __index: __p::usize, __items: &mut __A, __cx: &#context,
            ) -> __p::Result<Self, __A::Error> {
                #rebind
                match __index { #read_items _ => #never }
            }

            #fields
        },
    );
    quote! {
        pub enum __Partial #parameters #bounds { #partials __Marker(__p::PhantomData<fn() -> #ty>) }
        #external #read
    }
}

/// Each of these adds the arms for one form of variant, and yields the link to its content.
impl Current<'_> {
    fn unit(&self, arms: &mut Arms) -> TokenStream {
        let Self { index, name, .. } = self;
        let ident = &self.variant.ident;
        arms.read_variant.extend(quote! {
            #index => __p::VariantAccess::unit_variant(__access).map(|()| Self::#ident),
        });
        arms.write.extend(quote!(Self::#ident => #name.write_unit(__s),));
        quote!(__p::None)
    }

    fn newtype(&self, field: &Field, arms: &mut Arms) -> TokenStream {
        let Self { index, name, .. } = self;
        let ident = &self.variant.ident;
        let ty = &field.ty;
        arms.read_variant.extend(quote! {
            #index => __p::Own::<#ty>::read_newtype_variant(__access, __cx).map(Self::#ident),
        });
        arms.write.extend(quote! {
            Self::#ident(__0) => __p::Own::<#ty>::write_newtype_variant(__0, #name, __s, __cx),
        });
        quote!(__p::Some(<#ty as __p::Describe>::describe))
    }

    fn tuple(&self, fields: &[Field], arms: &mut Arms) -> TokenStream {
        let Self { index, name, .. } = self;
        let ident = &self.variant.ident;
        let len = fields.len();
        let types: Vec<_> = fields.iter().map(|field| &field.ty).collect();
        let positions = 0..len;
        let bindings: Vec<_> = (0..len).map(binding).collect();
        arms.read_variant.extend(quote! {
            #index => __p::read_tuple_variant(#index, #len, __access, __outer_cx),
        });
        arms.read_items.extend(quote! {
            #index => __p::Ok(Self::#ident(
                #(__p::Own::<#types>::read_item(__items, #positions, #len, __cx)?),*
            )),
        });
        arms.write.extend(quote! {
            Self::#ident(#(#bindings),*) => #name.write_tuple(#len, __s, |__items| {
                #(__p::Own::<#types>::write_item(#bindings, __items, __cx)?;)*
                __p::Ok(())
            }),
        });
        let links = quote!(const { &[#(<#types as __p::Describe>::describe as __p::Link),*] });
        quote!(__p::Some(|| __p::Description::new(__p::Shape::Tuple(#links))))
    }

    fn named(&self, fields: &Fields<'_>, arms: &mut Arms) -> TokenStream {
        let Self { index, name, .. } = self;
        let ident = &self.variant.ident;
        let Slots { types, starts } = fields.slots();
        let slots = fields.slot_pattern();
        let keys = fields.own_keys();
        let read_entry = fields.read_entry();
        let key_action = fields.key_action();
        let finish = fields.finish(&quote!(Self::#ident));
        arms.partials.extend(partial_variant(ident, quote!(#(#types),*)));
        arms.read_entry.extend(quote!(__Partial::#ident #slots => #read_entry,));
        arms.key_action.extend(quote!(__Partial::#ident #slots => #key_action,));
        arms.finish.extend(quote!(__Partial::#ident #slots => __p::Ok(#finish),));

        let start = quote!(__Partial::#ident(#(#starts),*));
        let values = fields.value_pattern();
        let write = fields.write();
        if has_fixed_keys(fields) {
            arms.read_variant.extend(quote! {
                #index => __p::read_struct_variant(#start, #keys, __access, __outer_cx),
            });
            arms.write.extend(quote! {
                Self::#ident #values => #name.write_struct(#keys, __s, |__map| { #write }),
            });
        } else {
            arms.read_variant
                .extend(quote!(#index => __p::read_map_variant(#start, __access, __outer_cx),));
            arms.write
                .extend(quote!(Self::#ident { .. } => #name.write_map(self, __s, __outer_cx),));
            arms.write_entries.extend(quote!(Self::#ident #values => { #write }));
        }
        let description = fields.describe();
        quote!(__p::Some(|| __p::Description::new(__p::Shape::Struct(const { #description }))))
    }
}

/// Whether the same keys are written whatever the values.
fn has_fixed_keys(fields: &Fields<'_>) -> bool {
    let conditions = [Name::OmitDefault, Name::OmitEmpty, Name::OmitIf, Name::When];
    let is_fixed = |field: &Field| {
        matches!(field.role, Role::Keyed | Role::Skip)
            && !conditions.iter().any(|&name| field.attrs.has(name))
    };
    fields.attrs.computed.is_empty() && fields.fields.iter().all(is_fixed)
}
