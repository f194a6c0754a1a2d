//! The code for what an operation does: a constant of kgraph-rocroller's `Semantics`, whose helpers it
//! knows as `__r`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::attr::Name;
use crate::model::Item;
use crate::semantics::{Access, Connections, Text, Word, placeholders};
use crate::tokens::local_at;

/// With one of these, an operation has said all that it reads and writes.
const DESCRIBING: [Name; 9] = [
    Name::Reads,
    Name::Writes,
    Name::Updates,
    Name::Binds,
    Name::Frees,
    Name::Untraced,
    Name::Inert,
    Name::Barrier,
    Name::Body,
];

/// The `leaf` method of a `Mapping`, and the constants that check the names of roles.
#[derive(Default)]
pub(super) struct Expansion {
    pub(super) leaf: TokenStream,
    pub(super) role_guards: TokenStream,
}

/// It is empty if the struct says nothing of what it does.
pub(super) fn expand(item: &Item<'_>) -> Expansion {
    let attrs = &item.attrs;
    let semantics = &attrs.semantics;
    let is_described = DESCRIBING.iter().any(|&name| attrs.has(name));
    if !is_described
        && ![Name::Memory, Name::Verify, Name::Text].iter().any(|&name| attrs.has(name))
    {
        return Expansion::default();
    }

    let mut calls = quote!();
    if is_described {
        let accesses = semantics.accesses.iter().map(access);
        let traces_expressions = !semantics.untraced_expressions;
        calls.extend(quote!(.with_accesses(const { &[#(#accesses),*] }, #traces_expressions)));
    }
    if attrs.has(Name::Memory) {
        let is_ordered = !semantics.has_option("unordered");
        let follows_views = semantics.has_option("through_views");
        calls.extend(quote!(.with_memory(#is_ordered, #follows_views)));
    }
    if attrs.has(Name::Barrier) {
        calls.extend(quote!(.with_barrier()));
    }
    if attrs.has(Name::Body) {
        let is_optional = semantics.has_option("optional");
        let is_repeated = semantics.has_option("repeated");
        calls.extend(quote!(.with_body(#is_optional, #is_repeated)));
    }
    if let Some(verify) = &semantics.verify {
        let hook = hook(quote!(verify), verify);
        calls.extend(quote!(.with_verify(#hook)));
    }
    if let Some(text) = &semantics.text {
        let hook = text_hook(item, text);
        calls.extend(quote!(.with_text(#hook)));
    }

    let leaf = quote! {
        fn leaf(&self) -> __p::Leaf<'_> where Self: 'static {
            let __semantics: &'static __r::Semantics = &const { __r::Semantics::UNKNOWN #calls };
            __p::Leaf {
                semantics: __p::Some(__semantics),
                ..__p::Leaf::new(<Self as __p::Mapping>::NAME, self)
            }
        }
    };
    let krate = attrs.rocm.as_ref().map_or(quote!(::kgraph_rocm), |path| quote!(#path));
    let checks = semantics.accesses.iter().map(|access| guards(&access.connections));
    Expansion { leaf, role_guards: quote!(use #krate::__private as __r; #(#checks)*) }
}

fn access(access: &Access) -> TokenStream {
    let Access { effect, is_traced, connections, condition } = access;
    let connections = match connections {
        Connections::All => quote!(All),
        Connections::Role { name: Word { text, .. }, index: Some(index) } => {
            quote!(Role(#text, __p::Some(#index)))
        }
        Connections::Role { name: Word { text, .. }, index: None } => {
            quote!(Role(#text, __p::None))
        }
        Connections::Operand { argument, kind } => {
            let argument = &argument.text;
            let kind = &kind.text;
            quote!(Operand(#argument, #kind))
        }
    };
    let applies = match condition {
        Some(function) => quote!(|__operation| __r::condition::<Self>(__operation, #function)),
        None => quote!(__r::always),
    };
    quote! {
        __r::Declared {
            effect: __r::Effect::#effect,
            connections: __r::Connections::#connections,
            is_traced: #is_traced,
            applies: #applies,
        }
    }
}

/// A closure that takes any operation, and calls a function that takes this one.
fn hook(helper: TokenStream, function: impl ToTokens) -> TokenStream {
    quote!(|__operation, __site| __r::#helper::<Self>(__operation, __site, #function))
}

fn text_hook(item: &Item<'_>, text: &Text) -> TokenStream {
    let format = match text {
        Text::Function(function) => return hook(quote!(text), function),
        Text::Format(format) => format,
    };
    let mut arguments = Vec::new();
    for name in placeholders(format) {
        // A name that is no field has been reported.
        let Some(field) = item.fields.iter().find(|field| field.has_name(&name)) else {
            return quote!(|_, _| __p::faulty());
        };
        let name = Ident::new_raw(&name, format.span());
        let member = &field.member;
        let value = quote_spanned!(local_at(format)=> __operation.#member);
        arguments.push(quote!(#name = #value));
    }
    let function = quote!(|__operation, _| ::std::format!(#format, #(#arguments),*));
    hook(quote!(text), function)
}

fn guards(connections: &Connections) -> TokenStream {
    match connections {
        Connections::All => quote!(),
        Connections::Role { name, .. } => {
            guard(name, quote!(is_role), "role or kind of coordinate")
        }
        Connections::Operand { argument, kind } => {
            let argument = guard(argument, quote!(is_operand), "operand, such as `LHS` or `DEST`");
            let kind = guard(kind, quote!(is_kind), "kind of coordinate");
            quote!(#argument #kind)
        }
    }
}

fn guard(word: &Word, test: TokenStream, what: &str) -> TokenStream {
    if word.is_quoted {
        return quote!();
    }
    let name = &word.text;
    let message = format!(
        "`{name}` is no built-in {what}; spell it as `walk` prints it, or put a name of your own in quotes"
    );
    let holds = quote!(__r::#test(#name));
    quote_spanned!(word.span=> const _: () = ::core::assert!(#holds, #message);)
}
