//! The methods with which a value shows itself, and then its members, to `kgraph_core::search`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::snippets::{binding, cloned_into};
use crate::attr::Name;
use crate::model::{Derive, Field, Item, Payload, Role, Variant};
use crate::tokens::is_plain;

/// One member to search.
struct Member {
    ty: TokenStream,
    /// The step of a path that leads to it.
    step: TokenStream,
}

/// One arm of a `match` on the value, whose pattern binds member `i` as `__i`.
struct Arm {
    pattern: TokenStream,
    members: Vec<Member>,
    /// Whether the pattern binds `__unknown` too, to what the type keeps without knowing it.
    binds_unknown: bool,
}

pub(super) fn expand(item: &Item<'_>) -> TokenStream {
    let is_named =
        item.fields.iter().all(|field| matches!(field.member, Some(syn::Member::Named(_))));
    // The fields of a packed struct cannot be borrowed, and the model lacks those of a `Scalar` enum.
    let is_opaque = if item.is_packed {
        item.fields.iter().any(is_searched)
    } else {
        item.has_unmodelled_fields
    };
    let mut arms = match item.derive {
        _ if item.is_packed => Vec::new(),
        _ if !item.variants.is_empty() => item.variants.iter().filter_map(variant).collect(),
        _ if item.is_converted() && !is_named => vec![listed(quote!(Self), &item.fields)],
        _ if item.is_converted() => vec![keyed(quote!(Self), &item.fields)],
        Derive::Mapping => vec![keyed(quote!(Self), &item.fields)],
        Derive::Sequence => vec![listed(quote!(Self), &item.fields)],
        Derive::Scalar => vec![arm(quote!(Self), &item.fields, |_, _| quote!(Inline))],
        Derive::EnumCase | Derive::NamedVariant => Vec::new(),
    };
    arms.retain(|arm| !arm.members.is_empty() || arm.binds_unknown);
    // Plain fields may store in another form what the type is written as. A generic type need not be
    // `Clone` where it is described.
    let is_plain_data = arms.is_empty() && item.generics.params.is_empty();
    let written_as = item.attrs.into.as_ref().filter(|other| !is_plain(&other.to_token_stream()));
    let copy = if is_plain_data { written_as.map(cloned_into) } else { None };
    let shared = body(&arms, is_opaque, copy.as_ref(), quote!(search));
    let exclusive = body(&arms, is_opaque, copy.as_ref(), quote!(search_mut));
    quote! {
        #[inline]
        fn search<'__a>(&'__a self, __s: &mut __p::Search<'_, '__a>) where Self: 'static { #shared }

        #[inline]
        fn search_mut(&mut self, __s: &mut __p::SearchMut<'_>) where Self: 'static { #exclusive }
    }
}

fn is_searched(field: &Field) -> bool {
    field.is_written() && !is_plain(&field.ty) && !field.attrs.has(Name::SkipSearch)
}

/// `copy` makes a value to search instead of the fields.
fn body(
    arms: &[Arm],
    is_opaque: bool,
    copy: Option<&TokenStream>,
    function: TokenStream,
) -> TokenStream {
    if is_opaque {
        return quote!(if !__s.takes(self) {
            __s.opaque::<Self>()
        });
    }
    if let Some(copy) = copy {
        return quote!(if !__s.takes(self) { __s.copy(&#copy) });
    }
    if arms.is_empty() {
        return quote!(__s.takes(self););
    }
    let arms = arms.iter().map(|Arm { pattern, members, binds_unknown }| {
        let calls = members.iter().enumerate().map(|(index, Member { ty, step })| {
            let value = binding(index);
            quote!(__p::Own::<#ty>::#function(__s, __p::Step::#step, #value);)
        });
        let unknown = binds_unknown.then(|| quote!(__s.takes(__unknown);));
        quote!(#pattern => { #(#calls)* #unknown })
    });
    quote!(if !__s.takes(self) { match self { #(#arms)* _ => {} } })
}

fn keyed(constructor: TokenStream, fields: &[Field]) -> Arm {
    arm(constructor, fields, |_, Field { key, role, .. }| match role {
        Role::Keyed => quote!(Key(#key)),
        _ => quote!(Inline),
    })
}

/// The fields of a type that is written as its one field, or as a list of them all.
fn listed(constructor: TokenStream, fields: &[Field]) -> Arm {
    let is_alone = fields.iter().filter(|field| field.is_written()).count() == 1;
    arm(
        constructor,
        fields,
        |index, _| if is_alone { quote!(Inline) } else { quote!(Index(#index)) },
    )
}

/// `step` is given a field, after its index among those that are written.
fn arm(
    constructor: TokenStream,
    fields: &[Field],
    step: impl Fn(usize, &Field) -> TokenStream,
) -> Arm {
    let mut bindings = Vec::new();
    let mut members = Vec::new();
    let written = fields.iter().filter(|field| field.is_written());
    for (index, field) in written.enumerate().filter(|(_, field)| is_searched(field)) {
        let member = &field.member;
        let value = binding(members.len());
        bindings.push(quote!(#member: #value));
        members.push(Member { ty: field.ty.clone(), step: step(index, field) });
    }
    let unknown = fields.iter().find(|field| field.role == Role::Unknown);
    bindings.extend(unknown.map(|Field { member, .. }| quote!(#member: __unknown)));
    let pattern = quote!(#constructor { #(#bindings,)* .. });
    Arm { pattern, members, binds_unknown: unknown.is_some() }
}

fn variant(variant: &Variant) -> Option<Arm> {
    let ident = &variant.ident;
    let members: Vec<_> = match &variant.payload {
        Payload::Fields(fields) => return Some(keyed(quote!(Self::#ident), fields)),
        Payload::Unnamed(fields) => return Some(listed(quote!(Self::#ident), fields)),
        Payload::Mapping(ty) | Payload::Flatten(ty) => {
            vec![Member { ty: ty.clone(), step: quote!(Inline) }]
        }
        Payload::Tuple(types, field) => {
            let key = &field.key;
            types.iter().map(|ty| Member { ty: ty.clone(), step: quote!(Key(#key)) }).collect()
        }
        Payload::Unknown(_) => {
            let pattern = quote!(Self::#ident(__unknown));
            return Some(Arm { pattern, members: Vec::new(), binds_unknown: true });
        }
        Payload::Faulty => return None,
    };
    let bindings = (0..members.len()).map(binding);
    Some(Arm { pattern: quote!(Self::#ident(#(#bindings),*)), members, binds_unknown: false })
}
