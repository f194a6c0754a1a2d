//! Constants whose evaluation fails the build.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::impls::Impls;
use crate::attr::Name;
use crate::tokens::make_static;

pub(super) struct Guards<'a> {
    impls: &'a Impls<'a>,
    /// Free constants, which `cargo check` evaluates each on its own, used or not.
    eager: TokenStream,
    /// Statements that depend on a parameter, and wait for an instance.
    deferred: TokenStream,
}

impl<'a> Guards<'a> {
    /// Starts with the layout guards.
    pub(super) fn new(impls: &'a Impls<'a>) -> Self {
        let mut guards = Self { impls, eager: quote!(), deferred: quote!() };
        let (attrs, ty, name) = (&impls.item.attrs, &impls.item.ty, impls.item.ident.to_string());
        let found = quote!(#name, __p::size_of::<#ty>());
        if let Some(size) = &attrs.size {
            guards.add(attrs.span(Name::Size), quote!(size), quote!(#found, #size));
        }
        if let Some(bound) = &attrs.max_size {
            guards.add(attrs.span(Name::MaxSize), quote!(max_size), quote!(#found, #bound));
        }
        if let Some(other) = &attrs.same_size_as {
            let shown = other.to_token_stream().to_string().replace(' ', "");
            let arguments = quote!(#found, #shown, __p::size_of::<#other>());
            guards.add(attrs.span(Name::SameSizeAs), quote!(same_size), arguments);
        }
        guards
    }

    /// Calls a function of `__p::guards`. Its failure points at `span`.
    pub(super) fn add(&mut self, span: Span, function: TokenStream, arguments: TokenStream) {
        let function = syn::Ident::new(&function.to_string(), span);
        self.call(quote_spanned!(span=> __p::guards::#function(#arguments)));
    }

    /// Demands that an inner type be a mapping, and passes its own guards on.
    pub(super) fn require_mapping(&mut self, ty: &TokenStream) {
        match self.impls.is_dependent(ty) {
            true => self.deferred.extend(quote!(let () = <#ty as __p::Describe>::GUARDS;)),
            false => self.call(quote_spanned!(ty.span()=> __p::require_mapping::<#ty>())),
        }
    }

    fn call(&mut self, call: TokenStream) {
        if self.impls.is_dependent(&call) {
            self.deferred.extend(quote!(#call;));
        } else {
            let call =
                if self.impls.item.generics.params.is_empty() { call } else { make_static(call) };
            self.eager.extend(quote!(const _: () = #call;));
        }
    }

    /// The free constants, and the item for the `Describe` impl.
    pub(super) fn finish(self) -> (TokenStream, Option<TokenStream>) {
        let deferred = self.deferred;
        (self.eager, (!deferred.is_empty()).then(|| quote!(const GUARDS: () = { #deferred };)))
    }
}
