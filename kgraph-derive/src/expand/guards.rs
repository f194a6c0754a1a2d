//! Constants whose evaluation fails the build.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::attr::Name;
use crate::model::Item;
use crate::serde_names;
use crate::tokens::make_static;

fn guard(span: Span, function: &str, arguments: TokenStream) -> TokenStream {
    let function = syn::Ident::new(function, span);
    quote_spanned!(span=> __p::guards::#function(#arguments))
}

pub(super) struct Guards<'a> {
    item: &'a Item<'a>,
    /// Free constants, which `cargo check` evaluates each on its own, used or not.
    eager: TokenStream,
    /// Statements that depend on a parameter, and wait for an instance.
    deferred: TokenStream,
}

impl<'a> Guards<'a> {
    /// Starts with the layout guards.
    pub(super) fn new(item: &'a Item<'a>) -> Self {
        let mut guards = Self { item, eager: quote!(), deferred: quote!() };
        let attrs = &item.attrs;
        let ty = &item.ty;
        let name = item.ident.to_string();
        let found = quote!(#name, __p::size_of::<#ty>());
        if let Some(size) = &attrs.size {
            guards.add(attrs.span(Name::Size), "size", quote!(#found, #size));
        }
        if let Some(bound) = &attrs.max_size {
            guards.add(attrs.span(Name::MaxSize), "max_size", quote!(#found, #bound));
        }
        if let Some(other) = &attrs.same_size_as {
            let shown = other.to_token_stream().to_string().replace(' ', "");
            let arguments = quote!(#found, #shown, __p::size_of::<#other>());
            guards.add(attrs.span(Name::SameSizeAs), "same_size", arguments);
        }
        guards.add_for_serde_attributes();
        guards
    }

    /// Serde's attributes are in order on a type with a context or no reader, if a derive of serde's
    /// is there to read them. Only the compiler can tell.
    fn add_for_serde_attributes(&mut self) {
        let item = self.item;
        let Some(first) = item.serde_attributes.first() else { return };
        if !item.leaves_room_for_serde()
            || item.attrs.has(Name::IgnoreSerde)
            || self.item.is_generic()
        {
            return;
        }
        let ty = &item.ty;
        let mut is_derived = quote!(__p::Serde::<#ty>::DESERIALIZE);
        if item.attrs.context.is_some() {
            is_derived.extend(quote!(|| __p::Serde::<#ty>::SERIALIZE));
        }
        let message = serde_names::IGNORED;
        self.call(quote_spanned!(first.path().span()=> ::core::assert!(#is_derived, #message)));
    }

    /// Calls a function of `__p::guards`. Its failure points at `span`.
    pub(super) fn add(&mut self, span: Span, function: &str, arguments: TokenStream) {
        self.call(guard(span, function, arguments));
    }

    /// Like [`add`](Self::add), for an inner type. It also demands that this be a mapping, and passes
    /// its own guards on.
    pub(super) fn add_for_inner(
        &mut self,
        ty: &TokenStream,
        function: &str,
        arguments: TokenStream,
    ) {
        let requirement = if self.item.is_dependent(ty) {
            quote!(let () = <#ty as __p::Describe>::GUARDS;)
        } else {
            quote_spanned!(ty.span()=> __p::require_mapping::<#ty>();)
        };
        let guard = guard(ty.span(), function, arguments);
        self.call(quote!({ #requirement #guard }));
    }

    pub(super) fn call(&mut self, call: TokenStream) {
        if self.item.is_dependent(&call) {
            self.deferred.extend(quote!(#call;));
        } else {
            let call = if self.item.generics.params.is_empty() { call } else { make_static(call) };
            self.eager.extend(quote!(const _: () = #call;));
        }
    }

    /// The free constants, and the item for the `Describe` impl.
    pub(super) fn finish(self) -> (TokenStream, Option<TokenStream>) {
        let deferred = self.deferred;
        (self.eager, (!deferred.is_empty()).then(|| quote!(const GUARDS: () = { #deferred };)))
    }
}
