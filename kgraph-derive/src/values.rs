//! The values of the attributes that have a form of their own.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, ExprLit, ExprPath, ExprUnary, Ident, Lit, LitInt, LitStr, Token, UnOp};

use crate::attr::value;
use crate::errors::suggestion;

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
        if !input.peek(syn::token::Paren) {
            return Err(syn::Error::new(ident.span(), usage));
        }
        let list: proc_macro2::Group = input.parse()?;
        let mut limits = Self { min: None, max: None };
        let parser = |list: ParseStream<'_>| {
            while !list.is_empty() {
                let part: Ident = list.parse().map_err(|it| syn::Error::new(it.span(), &usage))?;
                let slot = match part.to_string().as_str() {
                    "min" => &mut limits.min,
                    "max" => &mut limits.max,
                    _ => return Err(syn::Error::new(part.span(), &usage)),
                };
                if slot.replace(value(list)?).is_some() {
                    let message = format!("`{part}` is given twice; remove one");
                    return Err(syn::Error::new(part.span(), message));
                }
                if !list.is_empty() {
                    list.parse::<Token![,]>()?;
                }
            }
            Ok(())
        };
        parser.parse2(list.stream())?;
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
    pub(crate) fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const PARTS: [&str; 2] = ["alias", "note"];
        let mut deprecation = Self { alias: None, note: String::new() };
        if input.peek(Token![=]) {
            deprecation.note = value::<LitStr>(input)?.value();
        } else if input.peek(syn::token::Paren) {
            let list: proc_macro2::Group = input.parse()?;
            let parser = syn::meta::parser(|meta| {
                let part = meta.path.require_ident()?.to_string();
                match part.as_str() {
                    "alias" if deprecation.alias.is_some() => {
                        return Err(meta.error("give each alias a `deprecated(...)` of its own"));
                    }
                    "alias" => deprecation.alias = Some(value(meta.input)?),
                    "note" => deprecation.note = value::<LitStr>(meta.input)?.value(),
                    _ => {
                        let mut hint = suggestion(&part, PARTS.iter());
                        if hint.is_empty() {
                            hint = "; `deprecated` takes `alias` and `note`".into();
                        }
                        return Err(meta.error(format!("unknown part `{part}`{hint}")));
                    }
                }
                Ok(())
            });
            parser.parse2(list.stream())?;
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
