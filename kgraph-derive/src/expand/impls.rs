//! The headers of an item's impls, and the signatures of their functions.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use super::bounds::{Side, where_clause};
use crate::attr::Name;
use crate::model::Item;
use crate::tokens::{local_at, make_static, replace_self};

pub(super) struct Impls<'a> {
    pub(super) item: &'a Item<'a>,
    /// The context's type: the one that the item names, or a parameter of the impl.
    pub(super) context: TokenStream,
    /// The type of the context that members get. A `bound` cannot name the impl's parameter, so
    /// under one it is `()`.
    pub(super) inner_context: TokenStream,
    /// The statements that rebind `__cx` for that. They keep the type's own context as `__outer_cx`.
    pub(super) rebind_context: TokenStream,
    /// The where clauses, by side.
    bounds: [TokenStream; 3],
}

/// The generics of a type that is generated beside the item.
pub(super) struct HelperGenerics {
    pub(super) parameters: TokenStream,
    pub(super) bounds: TokenStream,
    pub(super) arguments: TokenStream,
}

impl<'a> Impls<'a> {
    pub(super) fn new(item: &'a Item<'a>) -> Self {
        let context = item.attrs.context.as_ref().map_or(quote!(__C), ToTokens::to_token_stream);
        let drops_context = item.attrs.context.is_none() && item.states_bounds();
        let inner_context = if drops_context { quote!(()) } else { context.clone() };
        let sides = [Side::Describe, Side::Read, Side::Write];
        let bounds = sides.map(|side| where_clause(item, side, &inner_context));
        let mut rebind_context = quote!(let __outer_cx = __cx;);
        if drops_context {
            rebind_context.extend(quote!(let __cx = &();));
        }
        Self { item, context, inner_context, rebind_context, bounds }
    }

    /// The type of an inner mapping's partial value.
    pub(super) fn partial_of(&self, ty: &TokenStream) -> TokenStream {
        if self.item.is_dependent(ty) {
            return quote!(<#ty as __p::Mapping>::Partial);
        }
        let fixed = make_static(ty);
        quote!(__p::PartialOf<#ty, { __p::Inner::<#fixed>::MAPPING }>)
    }

    /// The item's parameters, without defaults, after a lifetime and before a type.
    pub(super) fn parameters(&self, first: TokenStream, last: TokenStream) -> TokenStream {
        let mut generics = self.item.generics.clone();
        for parameter in generics.type_params_mut() {
            parameter.default = None;
        }
        for parameter in generics.const_params_mut() {
            parameter.default = None;
        }
        let parameters = generics.params.iter();
        quote!(<#first #(#parameters,)* #last>)
    }

    pub(super) fn helper_generics(&self) -> HelperGenerics {
        let (_, arguments, _) = self.item.generics.split_for_impl();
        HelperGenerics {
            parameters: self.parameters(quote!(), quote!()),
            bounds: replace_self(self.bounds[Side::Describe as usize].clone(), &self.item.ty),
            arguments: quote!(#arguments),
        }
    }

    /// An impl of the trait with this name. Those that read and write get their parameters here.
    pub(super) fn implement(
        &self,
        side: Side,
        name: TokenStream,
        body: TokenStream,
    ) -> TokenStream {
        self.implement_if(&quote!(), side, name, body)
    }

    /// Like [`implement`](Self::implement), under more predicates.
    pub(super) fn implement_if(
        &self,
        condition: &TokenStream,
        side: Side,
        name: TokenStream,
        body: TokenStream,
    ) -> TokenStream {
        let ty = &self.item.ty;
        let context = &self.context;
        let bounds = &self.bounds[side as usize];
        let free = if self.item.attrs.context.is_none() { quote!(__C) } else { quote!() };
        let (parameters, arguments) = match side {
            Side::Read if self.item.attrs.has(Name::WriteOnly) => return quote!(),
            Side::Describe => (self.parameters(quote!(), quote!()), quote!()),
            Side::Read => (self.parameters(quote!('__de,), free), quote!(<'__de, #context>)),
            Side::Write => (self.parameters(quote!(), free), quote!(<#context>)),
        };
        quote!(#[automatically_derived] impl #parameters __p::#name #arguments for #ty #bounds #condition { #body })
    }

    /// A statement that makes the deferred guards run when this instance is built.
    pub(super) fn run_guards(&self) -> Option<TokenStream> {
        self.item.is_generic().then(|| quote!(let () = <Self as __p::Describe>::GUARDS;))
    }

    /// Statements that run the type's `validate` on a value, and yield it or an error of this type.
    pub(super) fn validated(&self, value: TokenStream, error: TokenStream) -> TokenStream {
        let attrs = &self.item.attrs;
        let Some(hook) = &attrs.validate else { return quote!(__p::Ok(#value)) };
        let context = attrs.context.as_ref().map(|_| quote!(__cx));
        let verdict = quote_spanned!(local_at(hook)=> #hook(&mut __value, #context));
        quote! {
            let mut __value = #value;
            __p::validated::<#error>(#verdict)?;
            __p::Ok(__value)
        }
    }

    /// Like [`validated`](Self::validated), for the value in a `Result`.
    pub(super) fn validated_result(&self, result: TokenStream, error: TokenStream) -> TokenStream {
        match self.item.attrs.validate {
            Some(_) => self.validated(quote!(#result?), error),
            None => result,
        }
    }

    /// The functions of a `ReadMapping`.
    pub(super) fn read_entry_and_finish(
        &self,
        read_entry: TokenStream,
        finish: TokenStream,
    ) -> TokenStream {
        let context = &self.context;
        let rebind = &self.rebind_context;
        let is_strict = self.item.attrs.has(Name::StrictStrings);
        let strict = is_strict.then(|| quote!(let __map = &mut __p::StrictValues(__map);));
        quote! {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read_entry<__A: __p::MapAccess<'__de>>(
                __partial: &mut Self::Partial, __key: &__p::str, __map: &mut __A, __cx: &#context,
            ) -> __p::Result<__p::bool, __A::Error> {
                #rebind #strict #read_entry
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn finish<__E: __p::Error>(__partial: Self::Partial, __cx: &#context) -> __p::Result<Self, __E> {
                #rebind #finish
            }
        }
    }

    /// The function of a `ReadMapping` that reads the keys of a given version.
    pub(super) fn read_version(&self, body: TokenStream) -> TokenStream {
        let context = &self.context;
        let rebind = &self.rebind_context;
        quote! {
            fn read_version<__A: __p::MapAccess<'__de>>(
                __version: __p::u32, __map: &mut __A, __cx: &#context,
            ) -> __p::Result<Self, __A::Error> {
                #rebind #body
            }
        }
    }

    /// The function of a `WriteMapping`.
    pub(super) fn entries(&self, body: TokenStream) -> TokenStream {
        let context = &self.context;
        let rebind = &self.rebind_context;
        let run = self.run_guards();
        quote! {
            #[inline]
            fn entries<__M: __p::SerializeMap>(
                &self, __outer: __p::Option<&__p::Tag<'_>>, __map: &mut __M, __cx: &#context,
            ) -> __p::Result<(), __M::Error> {
                #run #rebind #body
            }
        }
    }

    /// A constant that joins lists of names.
    pub(super) fn joined(&self, lists: &[TokenStream]) -> TokenStream {
        let capacity = if lists.iter().any(|list| self.item.is_dependent(list)) {
            quote!(1024)
        } else {
            make_static(quote!({ 0 #(+ <[&__p::str]>::len(#lists))* }))
        };
        quote!(__p::Joined::names(&const { __p::Joined::<#capacity>::new(&[#(#lists),*]) }))
    }
}
