//! The rules of `rename_all`, which give the same names as serde's.

use syn::LitStr;

use crate::errors::unknown;

#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Lower,
    Upper,
    Pascal,
    Camel,
    Separated { separator: &'static str, upper: bool },
}

const RULES: [(&str, Rule); 8] = [
    ("lowercase", Rule::Lower),
    ("UPPERCASE", Rule::Upper),
    ("PascalCase", Rule::Pascal),
    ("camelCase", Rule::Camel),
    ("snake_case", Rule::Separated { separator: "_", upper: false }),
    ("SCREAMING_SNAKE_CASE", Rule::Separated { separator: "_", upper: true }),
    ("kebab-case", Rule::Separated { separator: "-", upper: false }),
    ("SCREAMING-KEBAB-CASE", Rule::Separated { separator: "-", upper: true }),
];

impl Rule {
    pub(crate) fn parse(literal: &LitStr) -> syn::Result<Self> {
        let name = literal.value();
        if let Some((_, rule)) = RULES.iter().find(|(known, _)| *known == name) {
            return Ok(*rule);
        }
        let names = RULES.map(|(known, _)| known);
        Err(syn::Error::new_spanned(literal, unknown("rule", &name, &names)))
    }

    /// A field's name is taken to be in snake case already.
    pub(crate) fn field(self, name: &str) -> String {
        match self {
            Self::Lower => name.to_owned(),
            Self::Upper => name.to_ascii_uppercase(),
            Self::Pascal => name.split('_').map(capitalized).collect(),
            Self::Camel => uncapitalized(&Self::Pascal.field(name)),
            Self::Separated { separator, upper } => {
                let separated = name.replace('_', separator);
                if upper { separated.to_ascii_uppercase() } else { separated }
            }
        }
    }

    /// A variant's name is taken to be in Pascal case already.
    pub(crate) fn variant(self, name: &str) -> String {
        match self {
            Self::Lower => name.to_ascii_lowercase(),
            Self::Upper => name.to_ascii_uppercase(),
            Self::Pascal => name.to_owned(),
            Self::Camel => uncapitalized(name),
            Self::Separated { .. } => self.field(&lowercase_words(name, "_")),
        }
    }

    /// The key in files of version 0.2.0, which lowered every capital under these rules.
    pub(crate) fn former_field(self, name: &str) -> String {
        match self {
            Self::Lower | Self::Separated { upper: false, .. } => {
                self.field(name).to_ascii_lowercase()
            }
            _ => self.field(name),
        }
    }

    /// The name in files of version 0.2.0, which kept underscores and raised a first letter.
    pub(crate) fn former_variant(self, name: &str) -> String {
        match self {
            Self::Pascal => capitalized(name),
            Self::Separated { separator, upper } => {
                let separated = lowercase_words(name, separator);
                if upper { separated.to_ascii_uppercase() } else { separated }
            }
            _ => self.variant(name),
        }
    }
}

/// The words of a name, each of which starts at a capital, with a separator between them.
fn lowercase_words(name: &str, separator: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push_str(separator);
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

fn capitalized(word: &str) -> String {
    with_first(word, char::to_ascii_uppercase)
}

fn uncapitalized(word: &str) -> String {
    with_first(word, char::to_ascii_lowercase)
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    let mut letters = word.chars();
    let first = letters.next().map(|first| change(&first));
    first.into_iter().chain(letters).collect()
}
