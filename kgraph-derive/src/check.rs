//! Rules that span attributes. Those that need another type's keys run later, as guards.

use std::collections::HashSet;

use syn::{ExprPath, LitStr, Member};

use crate::attr::{Attrs, Name};
use crate::errors::{Errors, suggestion};
use crate::model::{Derive, Entry, Field, Item, Payload, Role, Variant, entries, keys};
use crate::semantics::{Text, placeholders};
use crate::serde_names;
use crate::values::{DefaultValue, Version};

pub(crate) fn check(item: &Item<'_>, errors: &mut Errors) {
    if item.derive == Derive::Mapping {
        if !item.is_converted() {
            mapping(&item.fields, &item.attrs, errors);
            listed_keys(item, errors);
        }
        text_names_fields(item, errors);
        memory_is_accessed(&item.attrs, errors);
    }
    serde_attributes(item, errors);
    versions(item, errors);
    listed_names(item, errors);
    integer_cases(item, errors);
    conversions_from_payloads(item, errors);
    if !item.attrs.has(Name::WriteOnly) {
        for field in item.all_fields() {
            omitted_comes_back(&field.attrs, errors);
        }
    }
    distinct(item.variants.iter().flat_map(Variant::spellings), "name", errors);
    at_most_one(item.variants.iter().map(|variant| &variant.attrs), Name::Unknown, errors);
    if item.derive == Derive::NamedVariant {
        for variant in &item.variants {
            if !matches!(variant.payload, Payload::Unnamed(_)) {
                mapping(variant.fields(), &variant.attrs, errors);
            }
            if item.has_tag() {
                sound_names(item, variant, errors);
                free_of_tag(item, keys(variant.fields(), &variant.attrs), errors);
            }
            if let Some(tail) =
                variant.fields().iter().find_map(|field| field.attrs.get(Name::Tail))
            {
                errors.at(
                    tail,
                    "a `tail` field needs a struct of its own; make that the variant's payload",
                );
            }
        }
    }
}

/// Serde's own derives cannot be used beside ours, so its attributes would be lost in silence.
fn serde_attributes(item: &Item<'_>, errors: &mut Errors) {
    if !item.leaves_room_for_serde() {
        for attribute in &item.serde_attributes {
            serde_names::refuse(attribute, errors);
        }
    }
}

fn mapping(fields: &[Field], attrs: &Attrs, errors: &mut Errors) {
    distinct(keys(fields, attrs), "key", errors);
    for name in [Name::Unknown, Name::Tail] {
        at_most_one(fields.iter().map(|field| &field.attrs), name, errors);
    }
    computed_keys_name_fields(fields, attrs, errors);
    if let Some(field) = fields.iter().find(|field| field.attrs.on_request)
        && fields.iter().all(|field| !matches!(field.role, Role::Flatten | Role::Faulty))
    {
        let message =
            "only a flattened enum can request this; flatten one, or write `unknown` alone";
        errors.at(field.attrs.get(Name::Unknown), message);
    }
}

/// A key that is left out for being empty is read as the default, so that has to be empty too.
fn omitted_comes_back(attrs: &Attrs, errors: &mut Errors) {
    let omit = match &attrs.omit_if {
        Some(test) if is_method(test, ["is_empty", "is_none"]) => attrs.get(Name::OmitIf),
        _ => attrs.get(Name::OmitEmpty),
    };
    if let (Some(omit), Some(default)) = (omit, &attrs.default)
        && !matches!(default, DefaultValue::Path(path) if is_method(path, ["new", "default"]))
    {
        let message = format!(
            "`{omit}` leaves out an empty value, which would come back as this default; remove \
             `default`, or use `omit_default` instead of `{omit}`"
        );
        errors.at(default, message);
    }
}

/// Whether this is a path such as `Vec::new`, with one of these names after the type.
fn is_method(function: &ExprPath, names: [&str; 2]) -> bool {
    let segments = &function.path.segments;
    let has_type = function.qself.is_some() || segments.len() > 1;
    has_type && segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

fn distinct<'a>(names: impl Iterator<Item = &'a LitStr>, what: &str, errors: &mut Errors) {
    let mut seen = HashSet::new();
    for name in names.filter(|name| !seen.insert(name.value())) {
        errors.at(
            name,
            format!("the {what} `{}` is already taken; rename one of the two", name.value()),
        );
    }
}

fn at_most_one<'a>(attrs: impl Iterator<Item = &'a Attrs>, name: Name, errors: &mut Errors) {
    for ident in attrs.filter_map(|attrs| attrs.get(name)).skip(1) {
        errors.at(ident, format!("a type has at most one `{ident}`; remove this one"));
    }
}

/// Dots join the parts of a tag, so a name needs something on each side of one.
fn sound_names(item: &Item<'_>, variant: &Variant, errors: &mut Errors) {
    let with_tail = item.variants.iter().filter(|other| other.attrs.tail.is_some());
    let prefixes: Vec<_> =
        with_tail.flat_map(Variant::spellings).map(|name| name.value() + ".").collect();
    for name in variant.spellings() {
        let text = name.value();
        if text.split('.').any(str::is_empty) {
            errors.at(name, "a variant's name cannot be empty, nor can a part before or after a dot; rename the variant");
        } else if let Some(prefix) = prefixes.iter().find(|prefix| text.starts_with(*prefix)) {
            let message = format!(
                "a variant with a `tail` already takes all tags that start with `{prefix}`; rename one of the two"
            );
            errors.at(name, message);
        }
    }
}

fn versions(item: &Item<'_>, errors: &mut Errors) {
    let attrs = &item.attrs;
    if let Some(upgrade) = attrs.get(Name::UpgradeFrom)
        && item.upgrade_from().is_none()
        && !attrs.faulty
    {
        let message = match &attrs.version {
            None => "`upgrade_from` needs this type's own version; add `version = 2`",
            Some(Version { number: 1, .. }) => {
                "no version is below 1; raise `version`, or remove `upgrade_from`"
            }
            Some(_) => "a type cannot upgrade from itself; name the type of the version before",
        };
        errors.at(upgrade, message);
    }
    if attrs.version.is_none() {
        return;
    }
    for key in keys(&item.fields, attrs).chain(&attrs.tag) {
        if key.value() == Version::KEY {
            errors.at(key, "`version` on the type already writes this key; remove one of the two, or rename this one");
        }
    }
}

/// An enum that is written as integers has no names on the wire.
fn integer_cases(item: &Item<'_>, errors: &mut Errors) {
    if !item.attrs.has(Name::Integer) {
        return;
    }
    for Variant { attrs, .. } in &item.variants {
        if let Some(unknown) = attrs.get(Name::Unknown) {
            errors.at(unknown, "an `integer` enum cannot keep an unknown case; remove this case, or use `from` and `into` with an integer type");
        }
        for alias in &attrs.aliases {
            errors.at(alias, "an `integer` enum reads no names; remove this alias");
        }
    }
}

fn conversions_from_payloads(item: &Item<'_>, errors: &mut Errors) {
    let mut has_flattened = false;
    for variant in &item.variants {
        let Some(impl_from) = variant.attrs.get(Name::ImplFrom) else { continue };
        match variant.payload {
            Payload::Flatten(_) if has_flattened => errors.at(
                impl_from,
                "only one flattened variant can take all that converts to it; remove this one, and implement `From` by hand",
            ),
            Payload::Flatten(_) => has_flattened = true,
            Payload::Mapping(_) | Payload::Faulty => {}
            _ => errors.at(
                impl_from,
                "`impl_from` needs a variant whose one unnamed field is a mapping; remove it, and implement `From` by hand",
            ),
        }
    }
}

fn free_of_tag<'a>(item: &Item<'_>, keys: impl Iterator<Item = &'a LitStr>, errors: &mut Errors) {
    let tag = item.tag().value();
    for key in keys.filter(|key| key.value() == tag) {
        errors.at(
            key,
            format!("the key `{tag}` is the enum's tag; rename the field, or choose another `tag`"),
        );
    }
}

fn computed_keys_name_fields(fields: &[Field], attrs: &Attrs, errors: &mut Errors) {
    let named = attrs
        .computed
        .iter()
        .flat_map(|computed| std::iter::once(&computed.of).chain(&computed.after));
    for ident in named.filter(|ident| !fields.iter().any(|field| field.is_named(ident))) {
        errors.at(ident, no_such_field(&ident.to_string(), fields));
    }
}

fn text_names_fields(item: &Item<'_>, errors: &mut Errors) {
    let Some(Text::Format(format)) = &item.attrs.semantics.text else { return };
    for name in placeholders(format) {
        if name.is_empty() {
            errors.at(format, "name a field between the braces, as in `{tile:?}`");
        } else if !item.fields.iter().any(|field| field.has_name(&name)) {
            errors.at(format, no_such_field(&name, &item.fields));
        }
    }
}

fn no_such_field(name: &str, fields: &[Field]) -> String {
    let names = fields.iter().filter_map(|field| match &field.member {
        Some(Member::Named(name)) => Some(name.to_string()),
        _ => None,
    });
    format!("there is no field `{name}`{}", suggestion(name, names))
}

fn memory_is_accessed(attrs: &Attrs, errors: &mut Errors) {
    if let Some(memory) = attrs.get(Name::Memory)
        && attrs.semantics.accesses.is_empty()
        && !attrs.faulty
    {
        errors
            .at(memory, "say what it loads or stores too, as in `reads(User), writes(MacroTile)`");
    }
}

/// The `keys` guard, where the macro can see every key.
fn listed_keys(item: &Item<'_>, errors: &mut Errors) {
    let Some(listed) = &item.attrs.keys else { return };
    let sees_all =
        item.has_sound_keys() && item.fields.iter().all(|field| field.role != Role::Flatten);
    let entries = entries(&item.fields, &item.attrs);
    let written: Vec<_> = entries.iter().filter_map(Entry::key).collect();
    let words = Words { item: "key", owner: "field", or_else: ", or mark the field `skip`" };
    compare_list(listed, sees_all.then_some(&written), &words, errors);
}

/// The `names` guard, where the macro can see every name.
fn listed_names(item: &Item<'_>, errors: &mut Errors) {
    let Some(listed) = &item.attrs.names else { return };
    let is_hidden =
        |variant: &Variant| matches!(variant.payload, Payload::Flatten(_) | Payload::Faulty);
    let sees_all = !item.attrs.faulty && !item.misfit && !item.variants.iter().any(is_hidden);
    let written: Vec<_> =
        item.variants.iter().filter_map(|variant| variant.spellings().next()).collect();
    let words = Words { item: "name", owner: "variant", or_else: "" };
    compare_list(listed, sees_all.then_some(&written), &words, errors);
}

/// What differs between the messages of `keys` and those of `names`.
struct Words {
    /// What is listed. The guard's name is its plural.
    item: &'static str,
    owner: &'static str,
    /// Another remedy for what is not listed.
    or_else: &'static str,
}

fn compare_list(
    listed: &[LitStr],
    written: Option<&[&LitStr]>,
    words: &Words,
    errors: &mut Errors,
) {
    let Words { item, owner, or_else } = words;
    let before = errors.count();
    distinct(listed.iter(), item, errors);
    let Some(written) = written else { return };
    for name in written {
        let text = name.value();
        if listed.iter().all(|other| other.value() != text) {
            errors.at(
                name,
                format!("the {item} `{text}` is not in `{item}s`; add it there{or_else}"),
            );
        }
    }
    for name in listed {
        let text = name.value();
        if written.iter().all(|other| other.value() != text) {
            let message = format!(
                "`{item}s` lists `{text}`, but no {owner} has that {item}; remove it, or add the {owner}"
            );
            errors.at(name, message);
        }
    }
    let moved =
        listed.iter().zip(written).find(|(listed, written)| listed.value() != written.value());
    if let Some((listed, written)) = moved
        && errors.count() == before
    {
        let expected = listed.value();
        let found = written.value();
        errors.at(
            written,
            format!(
                "`{item}s` expects `{expected}` where `{found}` is written; put both in one order"
            ),
        );
    }
}
