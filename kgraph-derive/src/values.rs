//! The values of the attributes that have a form of their own.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::{Expr, ExprLit, ExprPath, ExprUnary, Ident, Lit, LitInt, LitStr, Token, UnOp};

use crate::syntax::{each_part, value};

/// What follows `default =`.
pub(crate) enum DefaultValue {
    /// A function, a constant or a variant. Only the compiler can tell which.
    Path(ExprPath),
    Expression(Expr),
}

impl DefaultValue {
    pub(crate) fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        match value(input)? {
            Expr::Path(path) => Ok(Self::Path(path)),
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => {
                text.parse().map(Self::Path).map_err(|_| {
                    let message = format!(
                        "quotes hold a function's path, as in serde; for the string itself, write `default = {:?}.into()`",
                        text.value()
                    );
                    syn::Error::new(text.span(), message)
                })
            }
            other => Ok(Self::Expression(other)),
        }
    }

    /// The number, if this is one that is written out.
    pub(crate) fn literal_number(&self) -> Option<&Expr> {
        let Self::Expression(whole) = self else { return None };
        let unsigned = match whole {
            Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => expr,
            other => other,
        };
        matches!(unsigned, Expr::Lit(ExprLit { lit: Lit::Int(_) | Lit::Float(_), .. }))
            .then_some(whole)
    }
}

impl ToTokens for DefaultValue {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Path(path) => path.to_tokens(tokens),
            Self::Expression(expression) => expression.to_tokens(tokens),
        }
    }
}

/// The `(min = 1, max = 64)` of `range` or of `length`.
pub(crate) struct Limits {
    pub(crate) min: Option<Expr>,
    pub(crate) max: Option<Expr>,
}

impl Limits {
    pub(crate) fn parse(ident: &Ident, input: ParseStream<'_>) -> syn::Result<Self> {
        let usage = format!("expected `{ident}(min = 1, max = 64)`, with either limit or both");
        let mut limits = Self { min: None, max: None };
        each_part(ident, input, &["min", "max"], &usage, |part, input| {
            let limit = if part == "min" { &mut limits.min } else { &mut limits.max };
            *limit = Some(value(input)?);
            Ok(())
        })?;
        if limits.min.is_none() && limits.max.is_none() {
            return Err(syn::Error::new(ident.span(), usage));
        }
        Ok(limits)
    }

    /// The two limits as arguments, each an `Option`.
    pub(crate) fn arguments(&self) -> TokenStream {
        let optional = |limit: &Option<Expr>| match limit {
            Some(limit) => quote!(__p::Some(#limit)),
            None => quote!(__p::None),
        };
        let min = optional(&self.min);
        let max = optional(&self.max);
        quote!(#min, #max)
    }
}

/// `deprecated`, `deprecated = "note"` or `deprecated(alias = "old", note = "note")`.
pub(crate) struct Deprecation {
    /// Without one, it is the whole field or variant that is deprecated.
    pub(crate) alias: Option<LitStr>,
    pub(crate) note: String,
}

impl Deprecation {
    pub(crate) fn parse(ident: &Ident, input: ParseStream<'_>) -> syn::Result<Self> {
        let mut deprecation = Self { alias: None, note: String::new() };
        if input.peek(Token![=]) {
            deprecation.note = value::<LitStr>(input)?.value();
        } else if input.peek(syn::token::Paren) {
            let usage = "expected `deprecated(alias = \"old\", note = \"advice\")`";
            each_part(ident, input, &["alias", "note"], usage, |part, input| {
                let text: LitStr = value(input)?;
                match part {
                    "alias" => deprecation.alias = Some(text),
                    _ => deprecation.note = text.value(),
                }
                Ok(())
            })?;
        }
        Ok(deprecation)
    }
}

/// `version = N`.
pub(crate) struct Version {
    pub(crate) number: u32,
    /// The key that holds it, at the attribute.
    pub(crate) key: LitStr,
}

impl Version {
    pub(crate) const KEY: &str = "version";

    pub(crate) fn parse(ident: &Ident, input: ParseStream<'_>) -> syn::Result<Self> {
        match value::<LitInt>(input).and_then(|number| number.base10_parse()) {
            Ok(number @ 1..) => Ok(Self { number, key: LitStr::new(Self::KEY, ident.span()) }),
            _ => {
                let message = "a version is a whole number from 1 up, as in `version = 2`";
                Err(syn::Error::new(ident.span(), message))
            }
        }
    }
}
