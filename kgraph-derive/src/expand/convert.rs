//! `from`, `try_from` and `into`: a type that is read, written or both as another type.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::bounds::Side;
use super::common::Bodies;
use super::guards::Guards;
use super::impls::{HelperGenerics, Impls};
use super::semantics;
use super::snippets::{cloned_into, converted, inner_without_id};
use crate::model::Derive;

/// A type whose own fields are neither read nor written.
pub(super) fn expand(impls: &Impls<'_>, guards: Guards<'_>) -> TokenStream {
    let mut tokens = impls.common(Bodies::default(), guards);
    if impls.item.derive == Derive::Sequence {
        tokens.extend(impls.implement(Side::Describe, quote!(Sequence), quote!()));
    }
    tokens
}

/// The impls by which a converted type can be flattened or be a payload, if the other type can.
///
/// The macro cannot know whether it can. A bound that is simply false would fail the build, but one
/// under `for<'a>` only leaves its impl without effect.
pub(super) fn mapping_impls(impls: &Impls<'_>) -> TokenStream {
    let item = impls.item;
    let mut tokens = quote!();
    if !matches!(item.derive, Derive::Mapping | Derive::NamedVariant) || item.misfit {
        return tokens;
    }
    if let Some(other) = item.read_as() {
        tokens.extend(mapping(impls, other));
        tokens.extend(reading(impls, other));
    }
    tokens.extend(writing(impls));
    tokens
}

fn writing(impls: &Impls<'_>) -> Option<TokenStream> {
    let item = impls.item;
    let context = &impls.inner_context;
    let mut condition = quote!(for<'__a> Self: __p::Mapping,);
    let body = match &item.attrs.into {
        Some(other) => {
            let value = cloned_into(other);
            condition = quote!(for<'__a> #other: __p::WriteMapping<#context>, #condition);
            quote!(__p::WriteMapping::entries(&#value, __outer, __map, __cx))
        }
        None if item.attrs.from.is_some() && item.has_tag() => {
            quote!(__p::OwnEntries::entries(self, __outer, __map, __cx))
        }
        None => return None,
    };
    Some(impls.implement_if(&condition, Side::Write, quote!(WriteMapping), impls.entries(body)))
}

fn mapping(impls: &Impls<'_>, other: &Type) -> TokenStream {
    let item = impls.item;
    let ty = &item.ty;
    let name = &item.name;
    let HelperGenerics { parameters, bounds, arguments } = impls.helper_generics();
    let condition = quote!(for<'__a> #other: __p::Mapping,);
    let other = quote!(<#other as __p::Mapping>);
    let without_id = inner_without_id(other.clone());
    let semantics::Expansion { leaf, role_guards } = semantics::expand(item);
    let body = quote! {
        const NAME: &'static __p::str = #name;
        const KEYS: __p::Names = #other::KEYS;
        const OUTLINE: &'static __p::Outline = __p::guards::without_tail(#other::OUTLINE);
        const WITHOUT_ID: () = #without_id;
        type Partial = __Partial #arguments;

        fn start() -> Self::Partial {
            __Partial(#other::start(), __p::PhantomData)
        }

        fn select(__tag: &__p::str, __fallback: __p::bool) -> __p::Option<Self::Partial> {
            __p::Some(__Partial(#other::select(__tag, __fallback)?, __p::PhantomData))
        }

        fn key_action(__partial: &mut Self::Partial) -> __p::KeyAction<'_> {
            #other::key_action(&mut __partial.0)
        }

        #leaf
    };
    let mapping = impls.implement_if(&condition, Side::Describe, quote!(Mapping), body);
    // The struct keeps the other type, which may be private, out of the public impl.
    quote! {
        #[allow(private_bounds)]
        pub struct __Partial #parameters (#other::Partial, __p::PhantomData<fn() -> #ty>) #bounds #condition;
        #mapping #role_guards
    }
}

fn reading(impls: &Impls<'_>, other: &Type) -> TokenStream {
    let context = &impls.inner_context;
    let condition = quote!(for<'__a> #other: __p::ReadMapping<'__de, #context>,);
    let inner = quote!(<#other as __p::ReadMapping<'__de, #context>>);
    let read_entry = quote!(#inner::read_entry(&mut __partial.0, __key, __map, __cx));
    let finish = converted(other, quote!(_), quote!(#inner::finish::<__E>(__partial.0, __cx)?));
    let functions = impls.read_entry_and_finish(read_entry, finish);
    let of_version = quote!(#inner::read_version(__version, __map, __cx)?);
    let read_version = impls.read_version(converted(other, quote!(_), of_version));
    impls.implement_if(
        &condition,
        Side::Read,
        quote!(ReadMapping),
        quote!(#functions #read_version),
    )
}
