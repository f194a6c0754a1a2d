//! `#[derive(EnumCase)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

use super::bounds::Side;
use super::common::Bodies;
use super::guards::Guards;
use super::impls::Impls;
use super::snippets::case;
use crate::attr::Name;
use crate::model::{Payload, Variant};

pub(super) fn expand(impls: &Impls<'_>, guards: Guards<'_>) -> TokenStream {
    let item = impls.item;
    let known =
        || item.variants.iter().filter(|variant| matches!(variant.payload, Payload::Fields(_)));
    let unknown =
        item.variants.iter().find(|variant| matches!(variant.payload, Payload::Unknown(_)));
    let open = unknown.is_some();
    let ignore_case = item.attrs.has(Name::IgnoreCase);

    let names = known().map(|variant| &variant.name);
    let to_name = item.variants.iter().map(|Variant { ident, name, payload, .. }| match payload {
        Payload::Unknown(_) => {
            quote!(Self::#ident(ref __name) => __p::UnknownCase::as_str(__name),)
        }
        _ => quote!(Self::#ident { .. } => #name,),
    });
    let from_name = known().map(|variant| {
        let ident = &variant.ident;
        let spellings = variant.read_names().map(LitStr::value);
        quote!(#(#spellings)|* => __p::Some(Self::#ident {}),)
    });
    let mut otherwise = unknown.map_or(
        quote!(__p::None),
        |Variant { ident, .. }| quote!(__p::Some(Self::#ident(__p::UnknownCase::from(__name)))),
    );
    if ignore_case {
        let spellings = known().flat_map(Variant::read_names);
        otherwise = quote! {
            match __p::respell(__name, &[#(#spellings),*]) {
                __p::Some(__name) => <Self as __p::EnumCase>::from_name(__name),
                __p::None => #otherwise,
            }
        };
    }
    let enum_case = impls.implement(
        Side::Describe,
        quote!(EnumCase),
        quote! {
            const NAMES: __p::Names = &[#(#names),*];

            #[inline]
            fn name(&self) -> &__p::str {
                match *self { #(#to_name)* }
            }

            #[inline]
            fn from_name(__name: &__p::str) -> __p::Option<Self> {
                match __name { #(#from_name)* _ => #otherwise }
            }
        },
    );

    let cases = known().map(case);
    let bodies = if item.attrs.has(Name::Integer) && item.variants.len() == known().count() {
        as_integers(&item.variants)
    } else {
        Bodies {
            shape: quote!(__p::Shape::Cases { cases: const { &[#(#cases),*] }, open: #open, ignore_case: #ignore_case }),
            constants: quote!(),
            read: quote!(__p::read_case(__d)),
            write: quote!(__p::Serializer::serialize_str(__s, __p::EnumCase::name(self))),
        }
    };
    let common = impls.common(bodies, guards);
    quote!(#enum_case #common)
}

/// Each case is written as its discriminant.
fn as_integers(variants: &[Variant]) -> Bodies {
    let idents: Vec<_> = variants.iter().map(|variant| &variant.ident).collect();
    let numbers: Vec<_> = idents.iter().map(|ident| quote!(Self::#ident {} as __p::i128)).collect();
    let cases = variants.iter().map(case);
    let cases = quote!(const { &[#(__p::integer_case(#cases, #numbers)),*] });
    Bodies {
        shape: quote!(__p::Shape::IntegerCases(#cases)),
        constants: quote!(
            const NUMBER: __p::bool = true;
        ),
        read: quote!(__p::read_integer_case(#cases, __d)),
        write: quote!(__p::write_integer(match *self { #(Self::#idents {} => #numbers,)* }, __s)),
    }
}
