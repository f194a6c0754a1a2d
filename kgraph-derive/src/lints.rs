//! Keeping generated code from raising warnings in the author's crate.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Meta};

use crate::tokens::all_attributes;

/// Puts the attributes that allow lints before a generated item.
pub(crate) fn silenced(input: &DeriveInput, item: TokenStream) -> TokenStream {
    // Each only where it is needed, since it is an error in a crate that forbids the lint.
    let has_deprecated = all_attributes(input).into_iter().any(concerns_deprecation);
    let deprecated = has_deprecated.then(|| quote!(#[allow(deprecated)]));
    let has_no_value = matches!(&input.data, Data::Enum(data) if data.variants.is_empty());
    let unreachable = has_no_value.then(|| quote!(#[allow(unreachable_code)]));
    quote!(#deprecated #unreachable #item)
}

/// Whether this is `#[deprecated]`, or lets the item use what is.
fn concerns_deprecation(attribute: &Attribute) -> bool {
    let path = attribute.path();
    match &attribute.meta {
        Meta::List(list) if path.is_ident("allow") || path.is_ident("expect") => {
            let mut lints = list.tokens.clone().into_iter();
            lints.any(|lint| matches!(lint, TokenTree::Ident(name) if name == "deprecated" || name == "warnings"))
        }
        _ => path.is_ident("deprecated"),
    }
}
