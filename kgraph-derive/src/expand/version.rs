//! `version` and `upgrade_from`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::guards::Guards;
use super::impls::Impls;
use super::snippets::converted;
use crate::model::Item;

/// The shape of the whole type, given that of its own keys.
pub(super) fn shape(item: &Item<'_>, own: TokenStream) -> TokenStream {
    let Some(version) = &item.attrs.version else { return own };
    let number = version.number;
    let previous = match item.upgrade_from() {
        Some(previous) => quote!(__p::Some(__p::Inner::<#previous>::describe)),
        None => quote!(__p::None),
    };
    quote! {
        __p::Shape::Versioned {
            version: #number,
            current: || __p::Description::new(#own),
            previous: #previous,
        }
    }
}

/// The outline of the whole type, given that of its own keys.
pub(super) fn outline(item: &Item<'_>, own: TokenStream) -> TokenStream {
    let Some(version) = &item.attrs.version else { return own };
    let number = version.number;
    let previous = match item.upgrade_from() {
        // The guard cannot demand a mapping of a type that depends on a parameter, so this does.
        Some(previous) if item.is_dependent(&previous.to_token_stream()) => {
            quote!(__p::Some(<#previous as __p::Mapping>::OUTLINE))
        }
        Some(previous) => quote!(__p::Some(__p::Inner::<#previous>::OUTLINE)),
        None => quote!(__p::None),
    };
    quote!(&__p::Outline { version: __p::Some(#number), previous: #previous, ..*#own })
}

/// The statement that writes the version.
pub(super) fn write(item: &Item<'_>) -> Option<TokenStream> {
    let number = item.attrs.version.as_ref()?.number;
    Some(quote!(__p::write_version(#number, __map)?;))
}

/// The `read_version` of a type that upgrades from another. Its `validate` sees what comes of that.
pub(super) fn read(impls: &Impls<'_>) -> Option<TokenStream> {
    let number = impls.item.attrs.version.as_ref()?.number;
    let previous = impls.item.upgrade_from()?;
    let older = quote!(__p::Inner::<#previous>::read_version(__version, __map, __cx)?);
    let upgraded = converted(previous, quote!(__A::Error), older);
    let upgraded = impls.validated_result(upgraded, quote!(__A::Error));
    Some(impls.read_version(quote! {
        if __version == #number {
            return __p::read_own_keys(__map, __outer_cx);
        }
        #upgraded
    }))
}

pub(super) fn add_guard(item: &Item<'_>, guards: &mut Guards<'_>) {
    if let (Some(version), Some(previous)) = (&item.attrs.version, item.upgrade_from()) {
        let number = version.number;
        let arguments = quote!(#number, __p::Inner::<#previous>::OUTLINE);
        guards.add_for_inner(&previous.to_token_stream(), "upgrade", arguments);
    }
}
