//! Searches and replacements in the tokens of a type.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput};

/// The attributes of a type, of its variants and of its fields.
pub(crate) fn all_attributes(input: &DeriveInput) -> Vec<&Attribute> {
    let mut all: Vec<&Attribute> = input.attrs.iter().collect();
    match &input.data {
        Data::Struct(data) => all.extend(data.fields.iter().flat_map(|field| &field.attrs)),
        Data::Enum(data) => {
            for variant in &data.variants {
                all.extend(&variant.attrs);
                all.extend(variant.fields.iter().flat_map(|field| &field.attrs));
            }
        }
        Data::Union(_) => {}
    }
    all
}

/// Replaces `Self`, for use outside the type's own impls.
pub(crate) fn replace_self(tokens: TokenStream, with: &TokenStream) -> TokenStream {
    rewrite(tokens, &|ident, _| (ident == "Self").then(|| with.clone()))
}

/// Makes every lifetime `'static`, for use where the type's own are not in scope.
pub(crate) fn make_static(tokens: impl ToTokens) -> TokenStream {
    rewrite(tokens.into_token_stream(), &|ident, is_lifetime| {
        is_lifetime.then(|| Ident::new("static", ident.span()).into_token_stream())
    })
}

/// Gives serde's `'de` the name that it has in our impls, unless the tokens declare their own.
pub(crate) fn rename_input_lifetime(tokens: impl ToTokens) -> TokenStream {
    let tokens = tokens.into_token_stream();
    if tokens.to_string().replace(' ', "").contains("for<'de>") {
        return tokens;
    }
    rewrite(tokens, &|ident, is_lifetime| (is_lifetime && ident == "de").then(|| quote!(__de)))
}

pub(crate) fn mentions_input_lifetime(tokens: impl ToTokens) -> bool {
    let tokens = tokens.into_token_stream();
    tokens.to_string() != rename_input_lifetime(tokens).to_string()
}

/// The `T` of `Box<T>`, `Option<Arc<T>>` and the like, which have the keys of a `T`.
///
/// It goes by spelling. So it serves only where a miss costs a clearer error or a written bound.
pub(crate) fn without_wrappers(ty: &TokenStream) -> TokenStream {
    if let Ok(syn::TypePath { path, .. }) = syn::parse2(ty.clone())
        && let Some(last) = path.segments.last()
        && ["Box", "Rc", "Arc", "Option"].iter().any(|wrapper| last.ident == wrapper)
        && let syn::PathArguments::AngleBracketed(within) = &last.arguments
    {
        return without_wrappers(&within.args.to_token_stream());
    }
    ty.clone()
}

/// Whether a type is spelled as a `PhantomData`, which is how serde knows one too.
pub(crate) fn is_marker(ty: &TokenStream) -> bool {
    let path = syn::parse2::<syn::TypePath>(ty.clone());
    path.is_ok_and(|ty| ty.path.segments.last().is_some_and(|last| last.ident == "PhantomData"))
}

/// A type without the arguments of each `PhantomData` in it, of which reading and writing ask nothing.
pub(crate) fn without_marked(ty: TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    let mut tokens = ty.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Ident(name) if name == "PhantomData" => skip_arguments(&mut tokens),
            TokenTree::Group(group) => {
                let inner = Group::new(group.delimiter(), without_marked(group.stream()));
                output.extend([inner]);
            }
            other => output.extend([other]),
        }
    }
    output
}

/// Consumes the tokens up to the `>` that closes the first `<`.
fn skip_arguments(tokens: &mut impl Iterator<Item = TokenTree>) {
    let mut depth = 0;
    let mut previous = None;
    for token in tokens {
        let mark = if let TokenTree::Punct(punct) = token { Some(punct.as_char()) } else { None };
        match mark {
            Some('<') => depth += 1,
            // The arrow of `fn() -> T` closes nothing.
            Some('>') if previous == Some('-') => {}
            Some('>') if depth <= 1 => return,
            Some('>') => depth -= 1,
            _ => {}
        }
        previous = mark;
    }
}

/// Whether these tokens have a lifetime.
pub(crate) fn mentions_lifetime(tokens: TokenStream, lifetime: &syn::Lifetime) -> bool {
    let is_it = |name: &Ident, is_lifetime| is_lifetime && *name == lifetime.ident;
    let others =
        rewrite(tokens.clone(), &|name, is_lifetime| is_it(name, is_lifetime).then(|| quote!(_)));
    others.to_string() != rewrite(tokens, &|_, _| None).to_string()
}

/// Whether a type is spelled with the standard library's most common names alone. Most fields
/// are, and they need less generated code: such a type has a mapping, and holds no derived type.
pub(crate) fn is_plain(ty: &TokenStream) -> bool {
    const NAMES: &[&str] = &[
        "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16",
        "u32", "u64", "u128", "usize", "str", "String", "Option", "Vec",
    ];
    ty.clone().into_iter().all(|token| match token {
        TokenTree::Ident(name) => NAMES.contains(&&*name.to_string()),
        TokenTree::Group(group) => is_plain(&group.stream()),
        TokenTree::Punct(_) | TokenTree::Literal(_) => true,
    })
}

fn rewrite(tokens: TokenStream, rule: &dyn Fn(&Ident, bool) -> Option<TokenStream>) -> TokenStream {
    let mut after_tick = false;
    let mut output = TokenStream::new();
    for tree in tokens {
        let is_tick = matches!(&tree, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match &tree {
            TokenTree::Ident(ident) if let Some(tokens) = rule(ident, after_tick) => {
                output.extend(tokens)
            }
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), rewrite(group.stream(), rule));
                inner.set_span(group.span());
                output.extend([inner]);
            }
            _ => output.extend([tree]),
        }
        after_tick = is_tick;
    }
    output
}

/// Each use of one of these type parameters: `T`, or `T::Item`.
pub(crate) fn uses(tokens: TokenStream, parameters: &[&Ident]) -> Vec<TokenStream> {
    let trees: Vec<_> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for start in 0..trees.len() {
        match &trees[start..] {
            [TokenTree::Group(group), ..] => found.extend(uses(group.stream(), parameters)),
            [TokenTree::Ident(ident), rest @ ..] if parameters.contains(&ident) => {
                found.push(match rest {
                    [TokenTree::Punct(colon), _, TokenTree::Ident(item), ..]
                        if colon.as_char() == ':' =>
                    {
                        quote!(#ident::#item)
                    }
                    _ => quote!(#ident),
                })
            }
            _ => {}
        }
    }
    found
}

/// The span for a generated variable whose type errors should point at the user's `tokens`. It has
/// our hygiene and not theirs, which differs if they came through a `macro_rules`.
pub(crate) fn local_at(tokens: &impl syn::spanned::Spanned) -> proc_macro2::Span {
    proc_macro2::Span::call_site().located_at(tokens.span())
}
