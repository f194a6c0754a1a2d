//! Small pieces of generated code that several expanders use.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{LitStr, Type};

use crate::attr::{Attrs, Name};
use crate::model::{Item, Variant};
use crate::tokens::local_at;

/// The signal for the style that the attributes ask for, or `()`.
pub(super) fn style(attrs: &Attrs) -> TokenStream {
    if attrs.has(Name::Flow) {
        quote!(__p::FLOW)
    } else if attrs.has(Name::Block) {
        quote!(__p::BLOCK)
    } else {
        quote!(())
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

/// The arm for a variant whose attributes have failed the build.
pub(super) fn faulty_arm(Variant { ident, .. }: &Variant) -> TokenStream {
    let never = never();
    quote!(Self::#ident { .. } => #never,)
}

/// A `match` on an enum. A reference to one with no variants would still need an arm.
pub(super) fn match_self(item: &Item<'_>, arms: &TokenStream) -> TokenStream {
    let subject = if item.variants.is_empty() { quote!(*self) } else { quote!(self) };
    quote!(match #subject { #arms })
}

/// The variable that holds field `index`.
pub(super) fn binding(index: usize) -> Ident {
    format_ident!("__{index}")
}

/// A variant of a partial value. With our span, the style of the author's name raises no lint.
pub(super) fn partial_variant(ident: &Ident, fields: TokenStream) -> TokenStream {
    let mut ident = ident.clone();
    ident.set_span(Span::call_site());
    quote!(#ident(#fields),)
}

/// The description of a variant's name, which is empty if it has none on the wire.
pub(super) fn case(variant: &Variant) -> TokenStream {
    let name = variant.spellings().next().map(LitStr::value).unwrap_or_default();
    let aliases = variant.aliases();
    let doc = &variant.attrs.doc;
    let case = quote!(__p::case(#name, &[#(#aliases),*], #doc));
    match deprecations(&variant.attrs) {
        Some(deprecations) => quote!(__p::deprecated_case(#case, #deprecations)),
        None => case,
    }
}

/// The note on a whole field or variant and the list of those on its aliases, unless there are none.
pub(super) fn deprecations(attrs: &Attrs) -> Option<TokenStream> {
    if attrs.deprecations.is_empty() {
        return None;
    }
    let mut whole = quote!(__p::None);
    let mut aliases = Vec::new();
    for deprecation in &attrs.deprecations {
        let note = &deprecation.note;
        match &deprecation.alias {
            Some(alias) => aliases.push(quote!(__p::deprecated_alias(#alias, #note))),
            None => whole = quote!(__p::Some(#note)),
        }
    }
    Some(quote!(#whole, const { &[#(#aliases),*] }))
}

/// `Self`, from a value of the type that it is read as.
pub(super) fn converted(other: &Type, error: TokenStream, value: TokenStream) -> TokenStream {
    quote_spanned!(local_at(other)=> __p::converted::<Self, #other, #error>(#value))
}

/// `self`, as the type that it is written as.
pub(super) fn cloned_into(other: &Type) -> TokenStream {
    quote_spanned!(local_at(other)=> <Self as __p::Into<#other>>::into(<Self as __p::Clone>::clone(self)))
}

/// The type of the context that adapters get.
pub(super) fn adapter_context(item: &Item<'_>) -> TokenStream {
    item.attrs.context.as_ref().map_or(quote!(()), ToTokens::to_token_stream)
}

/// The one part, or a tuple of them all.
pub(super) fn together(parts: &[impl ToTokens]) -> TokenStream {
    match parts {
        [only] => quote!(#only),
        all => quote!((#(#all),*)),
    }
}
