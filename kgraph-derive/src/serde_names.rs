//! What to say to an author who writes an attribute as serde has it.

use proc_macro2::TokenTree;
use syn::{Attribute, DeriveInput, Meta};

use crate::errors::Errors;
use crate::tokens::all_attributes;

/// Serde's attributes that have another name here, or are not needed, each with what to do.
const REMEDIES: [(&str, &str); 13] = [
    (
        "skip_serializing_if",
        "write `omit_if = function`; an `Option` that is `None` is left out without it",
    ),
    (
        "skip_serializing",
        "write `omit_if = function` with one that returns `true`, or `skip` for a field that is not read either",
    ),
    (
        "skip_deserializing",
        "mark the field `skip`, and write its key with `computed(...)` on the struct",
    ),
    (
        "deny_unknown_fields",
        "remove it: unknown keys are refused unless a field is marked `unknown`",
    ),
    (
        "serialize_with",
        "write `with = Adapter`, for a type that implements `kgraph_core::adapters::Adapter`",
    ),
    (
        "deserialize_with",
        "write `with = Adapter`, for a type that implements `kgraph_core::adapters::Adapter`",
    ),
    ("other", "write `unknown`, on a variant that holds an `UnknownVariant` or an `UnknownCase`"),
    ("borrow", "remove it: a `&str` borrows without it"),
    (
        "remote",
        "implement `kgraph_core::adapters::Adapter` for the foreign type, and use `with` on its fields",
    ),
    ("getter", "write `into = Type` on the struct, and call the getter in the conversion"),
    ("expecting", "remove it: errors use the type's name, which `rename` sets"),
    ("variant_identifier", "derive `EnumCase` instead"),
    ("field_identifier", "derive `EnumCase` instead"),
];

/// What to do instead of an attribute that only serde has.
pub(crate) fn remedy(name: &str) -> Option<&'static str> {
    let (_, remedy) = REMEDIES.iter().find(|(serdes, _)| *serdes == name)?;
    Some(remedy)
}

/// Each `#[serde(...)]` on a type, its variants and their fields.
pub(crate) fn attributes(input: &DeriveInput) -> Vec<&Attribute> {
    let mut all = all_attributes(input);
    all.retain(|attribute| attribute.path().is_ident("serde"));
    all
}

pub(crate) const IGNORED: &str =
    "kgraph's derives do not read `#[serde(...)]`; write `#[kgraph(...)]`";

pub(crate) fn refuse(attribute: &Attribute, errors: &mut Errors) {
    let mut message = IGNORED.to_owned();
    if let Meta::List(list) = &attribute.meta {
        for token in list.tokens.clone() {
            if let TokenTree::Ident(name) = token
                && let Some(remedy) = remedy(&name.to_string())
            {
                message += &format!(". For `{name}`, {remedy}");
            }
        }
    }
    errors.at(attribute.path(), message);
}
