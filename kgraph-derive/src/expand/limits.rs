//! `range` and `length`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::guards::Guards;
use super::impls::{HelperGenerics, Impls};
use crate::attr::Name;
use crate::model::{Field, Item, Role};
use crate::tokens::{local_at, replace_self};

/// A field's `range`, as a value that checks and describes it.
pub(super) fn range(field: &Field) -> Option<TokenStream> {
    let limits = field.attrs.range.as_ref()?.arguments();
    let ty = &field.ty;
    Some(quote_spanned!(local_at(ty)=> __p::range::<#ty, _>(#limits)))
}

/// A field's `length`, likewise.
pub(super) fn length(field: &Field) -> Option<TokenStream> {
    let limits = field.attrs.length.as_ref()?.arguments();
    let ty = &field.ty;
    Some(quote_spanned!(local_at(ty)=> __p::length::<#ty>(__p::length_limits(#limits))))
}

/// Fails the build if no value, or not the default, is within a field's limits.
pub(super) fn add_guards(item: &Item<'_>, guards: &mut Guards<'_>) {
    const REVERSED: &str = "`min` is above `max`, so no value would load: swap them";
    const DEFAULT: &str = "this default is outside the `range`: change one of the two";
    for field in item.all_fields().filter(|field| field.role == Role::Keyed) {
        let mut add = |guard| guards.call(replace_self(guard, &item.ty));
        if let Some(range) = range(field) {
            let at = field.attrs.span(Name::Range);
            let order = quote_spanned!(at=> ::core::assert!(min <= max, #REVERSED));
            let limits = quote_spanned!(at=> (__p::Some(min), __p::Some(max)));
            let default = field.attrs.default.as_ref().and_then(|default| default.literal_number());
            let default = default.map(|default| {
                quote_spanned! {local_at(default)=>
                    ::core::assert!(
                        !::core::matches!(__range.min, __p::Some(min) if min > #default)
                            && !::core::matches!(__range.max, __p::Some(max) if max < #default),
                        #DEFAULT
                    )
                }
            });
            add(quote!({
                let __range = #range;
                if let #limits = (__range.min, __range.max) { #order }
                #default
            }));
        }
        if let Some(length) = length(field) {
            let at = field.attrs.span(Name::Length);
            let order = quote_spanned!(at=> ::core::assert!(limits.min <= max, #REVERSED));
            add(quote_spanned!(at=> {
                let limits = #length.limits;
                if let __p::Some(max) = limits.max { #order }
            }));
        }
    }
}

/// The impls by which a type that is written as its one field takes the limits that the field would.
///
/// A bound that is simply false would fail the build, but one under `for<'a>` only leaves its impl
/// without effect.
pub(super) fn of_wrapper(impls: &Impls<'_>) -> TokenStream {
    let item = impls.item;
    let mut written = item.fields.iter().filter(|field| field.role != Role::Skip);
    let (Some(Field { ty: inner, member, .. }), None) = (written.next(), written.next()) else {
        return quote!();
    };
    if item.is_packed || item.attrs.from.is_some() || item.attrs.into.is_some() {
        return quote!();
    }
    let ty = &item.ty;
    let HelperGenerics { parameters, bounds, .. } = impls.helper_generics();
    let with_number = impls.parameters(quote!(), quote!(__N));
    quote! {
        #[automatically_derived]
        #[diagnostic::do_not_recommend]
        impl #with_number __p::HasNumber<__N> for #ty #bounds #inner: __p::HasNumber<__N> {
            fn number(&self) -> __p::Option<__N> {
                __p::HasNumber::number(&self.#member)
            }
        }

        #[automatically_derived]
        #[diagnostic::do_not_recommend]
        impl #parameters __p::HasLength for #ty #bounds for<'__a> #inner: __p::HasLength {
            fn length(&self) -> __p::Option<__p::usize> {
                __p::HasLength::length(&self.#member)
            }
        }
    }
}
