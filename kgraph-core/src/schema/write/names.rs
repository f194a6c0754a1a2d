//! The names of definitions, which depend on the types alone and not on the order of fields.

use std::collections::{BTreeMap, HashMap};

/// A name for each Rust type, given with the name in its description.
///
/// `Bounds<u8>` is `Bounds_u8`. Types that would share a name have their whole paths instead.
pub(super) fn assign(
    types: impl Iterator<Item = (&'static str, &'static str)>,
) -> HashMap<&'static str, String> {
    let sorted: BTreeMap<_, _> = types.collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (rust_type, name) in &sorted {
        *uses.entry(short(rust_type, name)).or_default() += 1;
    }

    let mut names: HashMap<&str, String> = HashMap::new();
    for (rust_type, name) in sorted {
        let mut name = short(rust_type, name);
        if name.is_empty() || uses[&name] > 1 {
            name = words(rust_type).collect::<Vec<_>>().join("_").replace("::", ".");
        }
        // `Bounds<u8>` and `Bounds<[u8]>` have the same words.
        while names.values().any(|taken| *taken == name) {
            name.push('_');
        }
        names.insert(rust_type, name);
    }
    names
}

/// The name and the type's arguments, without their modules.
pub(super) fn short(rust_type: &str, name: &str) -> String {
    let (_, arguments) = rust_type.split_once('<').unwrap_or_default();
    let arguments = words(arguments).filter_map(|path| path.rsplit("::").next());
    words(name).chain(arguments).collect::<Vec<_>>().join("_")
}

/// The paths and numbers in a type. They need no escape in a `$ref`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | ':');
    text.split(move |character| !is_in_word(character)).filter(|word| !word.is_empty())
}
