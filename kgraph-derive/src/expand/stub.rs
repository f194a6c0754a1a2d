//! Impls for an item that a derive does not fit, so that its users raise no errors of their own.

use proc_macro2::TokenStream;
use quote::quote;

use super::bounds::Side;
use super::common::MappingBodies;
use super::guards::Guards;
use super::impls::Impls;
use super::snippets::never;

pub(super) fn expand(impls: &Impls<'_>) -> TokenStream {
    let never = never();
    let mapping = impls.implement(
        Side::Describe,
        quote!(Mapping),
        quote! {
            const NAME: &'static __p::str = "";
            const KEYS: __p::Names = &[];
            const OUTLINE: &'static __p::Outline = &__p::Outline::EMPTY;
            type Partial = ();

            fn start() {}
            fn key_action(_: &mut ()) -> __p::KeyAction<'_> { #never }
        },
    );
    let bodies = MappingBodies {
        read_entry: never.clone(),
        finish: quote!(__p::faulty::<Self>()),
        entries: never,
    };
    let rest = impls.mapping(quote!(__p::Shape::Any), bodies, Guards::new(impls.item));
    quote!(#mapping #rest)
}
