//! The forms that all attributes share: `name`, `name = value` and `name(part = value, ...)`.

use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Ident, LitStr, Token};

use crate::errors::{Errors, unknown};

/// Calls `entry` on each name in the attributes of a namespace, and goes on after a mistake.
pub(crate) fn each_entry(
    attributes: &[Attribute],
    namespace: &str,
    errors: &mut Errors,
    mut entry: impl FnMut(&Ident, ParseStream<'_>) -> syn::Result<()>,
) {
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(namespace)) {
        let outcome = attribute.parse_args_with(|input: ParseStream<'_>| {
            while !input.is_empty() {
                let parsed = input.call(Ident::parse_any).and_then(|ident| entry(&ident, input));
                let at_end = || input.is_empty() || input.peek(Token![,]);
                match parsed {
                    Err(error) => errors.push(error),
                    Ok(()) if !at_end() => errors.push(input.error("expected `,`")),
                    Ok(()) => {}
                }
                while !at_end() {
                    input.parse::<TokenTree>()?;
                }
                input.parse::<Option<Token![,]>>()?;
            }
            Ok(())
        });
        if let Err(error) = outcome {
            errors.push(error);
        }
    }
}

pub(crate) fn value<T: Parse>(input: ParseStream<'_>) -> syn::Result<T> {
    input.parse::<Token![=]>()?;
    input.parse()
}

/// A path or type, bare or in quotes as serde has it.
pub(crate) fn code<T: Parse>(input: ParseStream<'_>) -> syn::Result<T> {
    input.parse::<Token![=]>()?;
    if input.peek(LitStr) { input.parse::<LitStr>()?.parse() } else { input.parse() }
}

pub(crate) fn strings(input: ParseStream<'_>) -> syn::Result<Vec<LitStr>> {
    input.parse::<Token![=]>()?;
    let list;
    syn::bracketed!(list in input);
    let parser = syn::punctuated::Punctuated::<LitStr, Token![,]>::parse_terminated;
    Ok(parser.parse2(list.parse::<TokenStream>()?)?.into_iter().collect())
}

/// Calls `part` on each name in the parentheses after an attribute. A name must be known, and come
/// once. Anything but a list of names gets the error `usage`.
pub(crate) fn each_part(
    attribute: &Ident,
    input: ParseStream<'_>,
    known: &[&str],
    usage: &str,
    mut part: impl FnMut(&str, ParseStream<'_>) -> syn::Result<()>,
) -> syn::Result<()> {
    if !input.peek(syn::token::Paren) {
        return Err(syn::Error::new(attribute.span(), usage));
    }
    let list: proc_macro2::Group = input.parse()?;
    let mut seen = Vec::new();
    let parser = |list: ParseStream<'_>| {
        while !list.is_empty() {
            let ident: Ident = list.parse().map_err(|it| syn::Error::new(it.span(), usage))?;
            let name = ident.to_string();
            if !known.contains(&&*name) {
                return Err(syn::Error::new(ident.span(), unknown("part", &name, known)));
            }
            if seen.contains(&name) {
                let message = format!("`{name}` is given twice; remove one");
                return Err(syn::Error::new(ident.span(), message));
            }
            part(&name, list)?;
            seen.push(name);
            if !list.is_empty() {
                list.parse::<Token![,]>()?;
            }
        }
        Ok(())
    };
    parser.parse2(list.stream())
}
