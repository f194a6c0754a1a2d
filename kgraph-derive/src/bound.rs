//! The attribute `bound`: predicates that an author states instead of the inferred ones.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Ident, LitStr, Token, TypeParamBound, WherePredicate};

use crate::syntax::{each_part, value};
use crate::tokens::{mentions_input_lifetime, rename_input_lifetime};

/// `bound = "..."`, or `bound(serialize = "...", deserialize = "...")` with either part.
pub(crate) enum Bound {
    Both(Vec<WherePredicate>),
    Apart { serialize: Option<Vec<WherePredicate>>, deserialize: Option<Vec<WherePredicate>> },
}

impl Bound {
    pub(crate) fn parse(ident: &Ident, input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(Token![=]) {
            return predicates(input).map(Self::Both);
        }
        let mut serialize = None;
        let mut deserialize = None;
        let usage =
            "expected `bound = \"...\"` or `bound(serialize = \"...\", deserialize = \"...\")`";
        each_part(ident, input, &["serialize", "deserialize"], usage, |part, input| {
            let side = if part == "serialize" { &mut serialize } else { &mut deserialize };
            *side = Some(predicates(input)?);
            Ok(())
        })?;
        Ok(Self::Apart { serialize, deserialize })
    }

    pub(crate) fn for_reading(&self) -> Option<Vec<TokenStream>> {
        match self {
            Self::Both(stated) | Self::Apart { deserialize: Some(stated), .. } => {
                Some(stated.iter().map(rename_input_lifetime).collect())
            }
            Self::Apart { .. } => None,
        }
    }

    pub(crate) fn for_writing(&self) -> Option<Vec<TokenStream>> {
        match self {
            Self::Both(stated) | Self::Apart { serialize: Some(stated), .. } => {
                Some(stated.iter().map(ToTokens::to_token_stream).collect())
            }
            Self::Apart { .. } => None,
        }
    }

    /// Serde has no such side. It gets what the other two imply, as both of them build on it.
    pub(crate) fn for_describing(&self) -> Option<Vec<TokenStream>> {
        let Self::Apart { serialize, deserialize } = self else { return self.for_writing() };
        let mut implied = Vec::new();
        for predicate in serialize.iter().chain(deserialize).flatten() {
            let WherePredicate::Type(predicate) = predicate else { continue };
            let ty = &predicate.bounded_ty;
            for bound in &predicate.bounds {
                match trait_name(bound).as_str() {
                    "Read" | "Write" => implied.push(quote!(#ty: __p::Describe)),
                    "ReadMapping" | "WriteMapping" => implied.push(quote!(#ty: __p::Mapping)),
                    _ if mentions_input_lifetime(bound) => {}
                    _ => implied.push(quote!(#ty: #bound)),
                }
            }
        }
        Some(implied)
    }
}

/// The last name in a bound's path; empty for a lifetime.
pub(crate) fn trait_name(bound: &TypeParamBound) -> String {
    match bound {
        TypeParamBound::Trait(bound) if let Some(last) = bound.path.segments.last() => {
            last.ident.to_string()
        }
        _ => String::new(),
    }
}

fn predicates(input: ParseStream<'_>) -> syn::Result<Vec<WherePredicate>> {
    let text: LitStr = value(input)?;
    let list = text.parse_with(Punctuated::<WherePredicate, Token![,]>::parse_terminated)?;
    Ok(list.into_iter().collect())
}
