//! Small pieces of generated code that several expanders use.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;

use crate::attr::{Attrs, Name};
use crate::model::Item;
use crate::tokens::local_at;

/// The signal for the style that the attributes ask for.
pub(super) fn style(attrs: &Attrs) -> Option<TokenStream> {
    if attrs.has(Name::Flow) {
        Some(quote!(__p::FLOW))
    } else if attrs.has(Name::Block) {
        Some(quote!(__p::BLOCK))
    } else {
        None
    }
}

/// The constant `WITHOUT_ID`, unless it has nothing to check.
pub(super) fn without_id(checks: TokenStream) -> Option<TokenStream> {
    (!checks.is_empty()).then(|| quote!(const WITHOUT_ID: () = { #checks };))
}

/// A statement of `WITHOUT_ID` that passes on another type's.
///
/// Evaluating a constant evaluates all that it names, even in dead code. A lint of the compiler's
/// would do so in live code though no one uses the constant, and fail every type that has an `id`.
pub(super) fn inner_without_id(inner: TokenStream) -> TokenStream {
    quote!(if false { #inner::WITHOUT_ID })
}

/// The body of code that an error elsewhere keeps from being built.
pub(super) fn never() -> TokenStream {
    quote!(::core::unreachable!())
}

/// The variable that holds field `index`.
pub(super) fn binding(index: usize) -> Ident {
    format_ident!("__{index}")
}

/// `Self`, from a value of the type that it is read as.
pub(super) fn converted(other: &Type, value: TokenStream) -> TokenStream {
    quote_spanned!(local_at(other)=> __p::converted::<Self, #other, _>(#value))
}

/// `self`, as the type that it is written as.
pub(super) fn cloned_into(other: &Type) -> TokenStream {
    quote_spanned!(local_at(other)=> <Self as __p::Into<#other>>::into(<Self as __p::Clone>::clone(self)))
}

/// A context's type, and an expression for it.
pub(super) struct Context {
    pub(super) ty: TokenStream,
    pub(super) value: TokenStream,
}

/// The context that adapters get.
pub(super) fn adapter_context(item: &Item<'_>) -> Context {
    match &item.attrs.context {
        Some(context) => Context { ty: quote!(#context), value: quote!(__cx) },
        None => Context { ty: quote!(()), value: quote!(&()) },
    }
}
