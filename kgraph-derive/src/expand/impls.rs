//! The headers of impls, and the impls that every derive makes.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;

use super::bounds::where_clause;
use super::guards::Guards;
use super::{convert, search, style};
use crate::attr::Name;
use crate::model::Item;
use crate::tokens::{local_at, make_static, replace_self, uses};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Describe,
    Read,
    Write,
}

pub(super) struct Impls<'a> {
    pub(super) item: &'a Item<'a>,
    /// The context's type: the one that the item names, or a parameter of the impl.
    pub(super) context: TokenStream,
    /// The type of the context that members get. A `bound` cannot name the impl's parameter, so
    /// under one it is `()`.
    pub(super) inner_context: TokenStream,
    /// The statement that rebinds `__cx` for that.
    rebind_context: Option<TokenStream>,
    pub(super) parameters: Vec<&'a Ident>,
    /// The where clauses, by side.
    bounds: [TokenStream; 3],
}

/// A context's type, and an expression for it.
pub(super) struct Context {
    pub(super) ty: TokenStream,
    pub(super) value: TokenStream,
}

/// The generics of a type that is generated beside the item.
pub(super) struct HelperGenerics {
    pub(super) parameters: TokenStream,
    pub(super) bounds: TokenStream,
    pub(super) arguments: TokenStream,
}

/// The bodies of the functions that read and write a mapping's entries.
pub(super) struct MappingBodies {
    pub(super) offer: TokenStream,
    pub(super) finish: TokenStream,
    pub(super) entries: TokenStream,
}

impl<'a> Impls<'a> {
    pub(super) fn new(item: &'a Item<'a>) -> Self {
        let context = item.attrs.context.as_ref().map_or(quote!(__C), ToTokens::to_token_stream);
        let drops_context = item.attrs.context.is_none() && item.states_bounds();
        let mut impls = Self {
            item,
            inner_context: if drops_context { quote!(()) } else { context.clone() },
            rebind_context: drops_context.then(|| quote!(let __cx = &();)),
            context,
            parameters: item.generics.type_params().map(|parameter| &parameter.ident).collect(),
            bounds: Default::default(),
        };
        impls.bounds = [Side::Describe, Side::Read, Side::Write]
            .map(|side| where_clause(&impls, side, &impls.inner_context));
        impls
    }

    /// Whether guards have to wait for an instance.
    pub(super) fn is_generic(&self) -> bool {
        !self.parameters.is_empty() || self.item.generics.const_params().next().is_some()
    }

    /// Whether these tokens mean nothing without an instance.
    pub(super) fn is_dependent(&self, tokens: &TokenStream) -> bool {
        let consts = self.item.generics.const_params().map(|parameter| &parameter.ident);
        let parameters: Vec<_> = self.parameters.iter().copied().chain(consts).collect();
        !parameters.is_empty() && !uses(tokens.clone(), &parameters).is_empty()
    }

    /// The type of an inner mapping's partial value.
    pub(super) fn partial_of(&self, ty: &TokenStream) -> TokenStream {
        if self.is_dependent(ty) {
            return quote!(<#ty as __p::Mapping>::Partial);
        }
        let fixed = make_static(ty);
        quote!(__p::PartialOf<#ty, { __p::Inner::<#fixed>::MAPPING }>)
    }

    /// The context that adapters get.
    pub(super) fn adapter_context(&self) -> Context {
        match &self.item.attrs.context {
            Some(context) => Context { ty: quote!(#context), value: quote!(__cx) },
            None => Context { ty: quote!(()), value: quote!(&()) },
        }
    }

    pub(super) fn is_parameter(&self, ty: &TokenStream) -> bool {
        self.parameters.iter().any(|parameter| *parameter == &ty.to_string())
    }

    /// The item's parameters, without defaults, after a lifetime and before a type.
    fn parameters(&self, first: TokenStream, last: TokenStream) -> TokenStream {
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

    /// `Describe`, `Read` and `Write` from these bodies, serde's traits on top, and the guards.
    pub(super) fn common(&self, mut bodies: Bodies, guards: Guards<'_>) -> TokenStream {
        convert::replace_bodies(self, &mut bodies);
        let Bodies { shape, constants, read, write } = bodies;
        let item = self.item;
        let context = &self.context;
        let rebind = &self.rebind_context;
        let name = &item.name;
        let doc = &item.attrs.doc;
        let (eager, deferred) = guards.finish();
        let run = self.run_guards();
        let search = search::expand(item);
        let describe = self.implement(
            Side::Describe,
            quote!(Describe),
            quote! {
                #constants
                #deferred
                #search
                #[inline]
                fn describe() -> __p::Description {
                    __p::Description::named::<Self>(#name, #doc, #shape)
                }
            },
        );
        let read = self.implement(Side::Read, quote!(Read), quote! {
            #[inline(always)]
            fn read<__D: __p::Deserializer<'__de>>(__d: __D, __cx: &#context) -> __p::Result<Self, __D::Error> {
                #run #rebind #read
            }
        });
        let write = self.implement(Side::Write, quote!(Write), quote! {
            #[inline(always)]
            fn write<__S: __p::Serializer>(&self, __s: __S, __cx: &#context) -> __p::Result<__S::Ok, __S::Error> {
                #run #rebind #write
            }
        });
        let serde = item.attrs.context.is_none().then(|| self.serde());
        quote!(#describe #read #write #serde #eager)
    }

    /// A statement that makes the deferred guards run when this instance is built.
    pub(super) fn run_guards(&self) -> Option<TokenStream> {
        self.is_generic().then(|| quote!(let () = <Self as __p::Describe>::GUARDS;))
    }

    fn serde(&self) -> TokenStream {
        let ty = &self.item.ty;
        let unit = quote!(());
        let parameters = self.parameters(quote!(), quote!());
        let bounds = where_clause(self, Side::Write, &unit);
        let serialize = quote! {
            #[automatically_derived]
            impl #parameters __p::Serialize for #ty #bounds {
                fn serialize<__S: __p::Serializer>(&self, __s: __S) -> __p::Result<__S::Ok, __S::Error> {
                    <Self as __p::Write>::write(self, __s, &())
                }
            }
        };
        if self.item.attrs.has(Name::WriteOnly) {
            return serialize;
        }
        let parameters = self.parameters(quote!('__de,), quote!());
        let bounds = where_clause(self, Side::Read, &unit);
        quote! {
            #serialize
            #[automatically_derived]
            impl #parameters __p::Deserialize<'__de> for #ty #bounds {
                #[inline]
                fn deserialize<__D: __p::Deserializer<'__de>>(__d: __D) -> __p::Result<Self, __D::Error> {
                    <Self as __p::Read<'__de>>::read(__d, &())
                }
            }
        }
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

    /// The functions of a `ReadMapping`.
    pub(super) fn offer_and_finish(&self, offer: TokenStream, finish: TokenStream) -> TokenStream {
        let context = &self.context;
        let rebind = &self.rebind_context;
        let is_strict = self.item.attrs.has(Name::StrictStrings);
        let strict = is_strict.then(|| quote!(let __map = &mut __p::StrictValues(__map);));
        quote! {
            #[inline]
            fn offer<__A: __p::MapAccess<'__de>>(
                __partial: &mut Self::Partial, __key: &__p::str, __map: &mut __A, __cx: &#context,
            ) -> __p::Result<__p::bool, __A::Error> {
                #rebind #strict #offer
            }

            #[inline]
            fn finish<__E: __p::Error>(__partial: Self::Partial, __cx: &#context) -> __p::Result<Self, __E> {
                #rebind #finish
            }
        }
    }

    /// The function of a `WriteMapping`.
    pub(super) fn entries(&self, body: TokenStream) -> TokenStream {
        let context = &self.context;
        let rebind = &self.rebind_context;
        let run = self.run_guards();
        quote! {
            fn entries<__M: __p::SerializeMap>(
                &self, __outer: __p::Option<&__p::Tag<'_>>, __map: &mut __M, __cx: &#context,
            ) -> __p::Result<(), __M::Error> {
                #run #rebind #body
            }
        }
    }

    /// The impls that read and write a mapping by its own fields, where no conversion replaces them.
    pub(super) fn mapping(
        &self,
        shape: TokenStream,
        bodies: MappingBodies,
        guards: Guards<'_>,
    ) -> TokenStream {
        let attrs = &self.item.attrs;
        let is_read_as_other = attrs.from.is_some() && !self.item.misfit;
        let mut tokens = quote!();
        if !is_read_as_other {
            let functions =
                self.offer_and_finish(bodies.offer, self.validated(bodies.finish, quote!(__E)));
            tokens.extend(self.implement(Side::Read, quote!(ReadMapping), functions));
        }
        if attrs.into.is_none() {
            let name = if is_read_as_other { quote!(OwnEntries) } else { quote!(WriteMapping) };
            tokens.extend(self.implement(Side::Write, name, self.entries(bodies.entries)));
        }
        let read = if attrs.has(Name::BlockItemsInFlow) {
            quote!(__p::read_signalled_mapping(__p::BLOCK_ITEMS_IN_FLOW, __d, __cx))
        } else if attrs.has(Name::StrictStrings) {
            quote!(__p::read_signalled_mapping(__p::STRICT_STRINGS, __d, __cx))
        } else {
            quote!(__p::read_mapping(__d, __cx))
        };
        let write = match style(attrs) {
            style if is_read_as_other => {
                let style = style.unwrap_or(quote!(()));
                quote!(__p::write_own_entries(self, #style, __s, __cx))
            }
            Some(style) => quote!(__p::write_styled_mapping(self, #style, __s, __cx)),
            None => quote!(__p::write_mapping(self, __s, __cx)),
        };
        tokens.extend(self.common(Bodies { shape, constants: quote!(), read, write }, guards));
        tokens
    }

    /// A constant that joins lists of names.
    pub(super) fn joined(&self, lists: &[TokenStream]) -> TokenStream {
        let capacity = if lists.iter().any(|list| self.is_dependent(list)) {
            quote!(1024)
        } else {
            make_static(quote!({ 0 #(+ <[&__p::str]>::len(#lists))* }))
        };
        quote!(__p::Joined::names(&const { __p::Joined::<#capacity>::new(&[#(#lists),*]) }))
    }
}

#[derive(Default)]
pub(super) struct Bodies {
    pub(super) shape: TokenStream,
    /// More items for the `Describe` impl.
    pub(super) constants: TokenStream,
    pub(super) read: TokenStream,
    pub(super) write: TokenStream,
}
