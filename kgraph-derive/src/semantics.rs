//! The attributes that say what an operation of a kernel graph does, as plain data.

use proc_macro2::Span;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{ExprPath, Ident, LitInt, LitStr, Token};

use crate::errors::unknown;

/// The attributes that list connections, each with its variant of `Effect`.
const EFFECTS: [(&str, &str); 5] = [
    ("reads", "Read"),
    ("writes", "Write"),
    ("updates", "Update"),
    ("binds", "Bind"),
    ("frees", "Free"),
];

#[derive(Default)]
pub(crate) struct Semantics {
    pub(crate) accesses: Vec<Access>,
    /// Whether rocRoller's tracer skips the operation's expressions.
    pub(crate) untraced_expressions: bool,
    /// The words in `memory(...)` and `body(...)`.
    pub(crate) options: Vec<Ident>,
    pub(crate) verify: Option<ExprPath>,
    pub(crate) text: Option<Text>,
}

/// One entry of `reads(...)` or its like.
pub(crate) struct Access {
    /// The variant of `Effect`.
    pub(crate) effect: Ident,
    pub(crate) is_traced: bool,
    pub(crate) connections: Connections,
    /// The function after `if`.
    pub(crate) condition: Option<ExprPath>,
}

pub(crate) enum Connections {
    /// `all`.
    All,
    /// `LDS`, `DEST`, `User[1]`, or with no index `Offset[_]`.
    Role { name: Word, index: Option<i32> },
    /// `LHS.MacroTile`.
    Operand { argument: Word, kind: Word },
}

/// A name in a role. One in quotes is the author's own, and is not checked.
pub(crate) struct Word {
    pub(crate) text: String,
    pub(crate) span: Span,
    pub(crate) is_quoted: bool,
}

pub(crate) enum Text {
    Format(LitStr),
    Function(ExprPath),
}

impl Semantics {
    /// Reads the list after `reads` or its like.
    pub(crate) fn add_accesses(
        &mut self,
        attribute: &Ident,
        input: ParseStream<'_>,
        is_traced: bool,
    ) -> syn::Result<()> {
        let Some((_, effect)) = EFFECTS.iter().find(|(name, _)| attribute == name) else {
            let message =
                "`untraced` takes `reads(...)`, `writes(...)`, `updates(...)` and `expressions`";
            return Err(syn::Error::new(attribute.span(), message));
        };
        let entries = list(attribute, input, "LDS, LHS.MacroTile", |input| {
            let connections: Connections = input.parse()?;
            let condition = match input.parse::<Option<Token![if]>>()? {
                Some(_) => Some(input.parse()?),
                None => None,
            };
            Ok((connections, condition))
        })?;
        for (connections, condition) in entries {
            let effect = Ident::new(effect, Span::call_site());
            self.accesses.push(Access { effect, is_traced, connections, condition });
        }
        Ok(())
    }

    /// Reads the list after `untraced`.
    pub(crate) fn add_untraced(
        &mut self,
        attribute: &Ident,
        input: ParseStream<'_>,
    ) -> syn::Result<()> {
        let entries = list(attribute, input, "reads(User)", |input| {
            let name = input.call(Ident::parse_any)?;
            let arguments: Option<proc_macro2::Group> =
                if input.peek(syn::token::Paren) { Some(input.parse()?) } else { None };
            Ok((name, arguments.into_token_stream()))
        })?;
        for (name, arguments) in entries {
            if name == "expressions" && arguments.is_empty() {
                self.untraced_expressions = true;
            } else {
                let parser = |input: ParseStream<'_>| self.add_accesses(&name, input, false);
                parser.parse2(arguments)?;
            }
        }
        Ok(())
    }

    /// Reads the words after `memory` or `body`, if there are any.
    pub(crate) fn add_options(
        &mut self,
        attribute: &Ident,
        input: ParseStream<'_>,
        known: &[&str],
    ) -> syn::Result<()> {
        if input.is_empty() || input.peek(Token![,]) {
            return Ok(());
        }
        for option in list(attribute, input, known[0], Ident::parse_any)? {
            if !known.iter().any(|name| option == name) {
                let message = unknown("option", &option.to_string(), known);
                return Err(syn::Error::new(option.span(), message));
            }
            self.options.push(option);
        }
        Ok(())
    }

    pub(crate) fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option == name)
    }
}

/// The entries in parentheses after an attribute. There must be at least one.
fn list<T>(
    attribute: &Ident,
    input: ParseStream<'_>,
    example: &str,
    entry: fn(ParseStream<'_>) -> syn::Result<T>,
) -> syn::Result<Vec<T>> {
    let misshapen = || {
        let message = format!("`{attribute}` takes a list, as in `{attribute}({example})`");
        syn::Error::new(attribute.span(), message)
    };
    if !input.peek(syn::token::Paren) {
        return Err(misshapen());
    }
    let content;
    syn::parenthesized!(content in input);
    // Parsed apart, a mistake in the list leaves no tokens behind to be reported again.
    let parser =
        |input: ParseStream<'_>| Punctuated::<T, Token![,]>::parse_terminated_with(input, entry);
    let entries = parser.parse2(content.parse()?)?;
    if entries.is_empty() {
        return Err(misshapen());
    }
    Ok(entries.into_iter().collect())
}

impl Parse for Connections {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let name: Word = input.parse()?;
        if name.text == "all" && !name.is_quoted {
            return Ok(Self::All);
        }
        if input.parse::<Option<Token![.]>>()?.is_some() {
            return Ok(Self::Operand { argument: name, kind: input.parse()? });
        }
        if !input.peek(syn::token::Bracket) {
            return Ok(Self::Role { name, index: Some(0) });
        }
        let index;
        syn::bracketed!(index in input);
        if index.parse::<Option<Token![_]>>()?.is_some() {
            return Ok(Self::Role { name, index: None });
        }
        let number = index.parse::<LitInt>().and_then(|number| number.base10_parse());
        let number = number
            .map_err(|why| syn::Error::new(why.span(), "expected an index, or `_` for any"))?;
        Ok(Self::Role { name, index: Some(number) })
    }
}

impl Parse for Word {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if let Some(quoted) = input.parse::<Option<LitStr>>()? {
            return Ok(Self { text: quoted.value(), span: quoted.span(), is_quoted: true });
        }
        let Some(name) = input.parse::<Option<Ident>>()? else {
            return Err(input.error("expected a role, such as `LDS`, `DEST` or `LHS.MacroTile`"));
        };
        Ok(Self { text: name.to_string(), span: name.span(), is_quoted: false })
    }
}

impl Parse for Text {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(LitStr) {
            input.parse().map(Self::Format)
        } else {
            input.parse().map(Self::Function)
        }
    }
}

/// The names between braces in a format string, each once.
pub(crate) fn placeholders(format: &LitStr) -> Vec<String> {
    let mut names = Vec::new();
    for piece in format.value().replace("{{", "").split('{').skip(1) {
        let name = piece.split(['}', ':']).next().unwrap_or_default().trim().to_owned();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
