//! Collects mistakes, so that one build shows them all.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(crate) fn at(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    pub(crate) fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// The expansion, followed by the errors. The impls are there even on failure, so that the
    /// type's users raise no errors of their own.
    pub(crate) fn after(self, mut tokens: TokenStream) -> proc_macro::TokenStream {
        tokens.extend(self.0.into_iter().map(syn::Error::into_compile_error));
        tokens.into()
    }
}

/// ``unknown part `x` ``, with the nearest known word or else all of them.
pub(crate) fn unknown(what: &str, word: &str, known: &[&str]) -> String {
    let mut hint = suggestion(word, known.iter());
    if hint.is_empty() {
        hint = format!("; expected one of {}", known.join(", "));
    }
    format!("unknown {what} `{word}`{hint}")
}

/// ``; did you mean `x`?`` if a candidate is near, and nothing otherwise.
pub(crate) fn suggestion<T: AsRef<str>>(word: &str, candidates: impl Iterator<Item = T>) -> String {
    candidates
        .map(|candidate| (strsim::osa_distance(word, candidate.as_ref()), candidate))
        .filter(|(distance, _)| *distance <= (word.len() / 3).max(1))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, near)| format!("; did you mean `{}`?", near.as_ref()))
        .unwrap_or_default()
}
