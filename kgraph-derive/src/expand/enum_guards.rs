//! The guards of a tagged enum: no variant clashes with the tag, a reserved key or another variant.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use super::fields::Fields;
use super::guards::Guards;
use super::impls::Impls;
use crate::attr::Name;
use crate::model::{Item, Payload, Variant};

pub(super) fn part(name: &str, ty: &TokenStream) -> TokenStream {
    quote!(__p::Part { name: #name, outline: __p::Inner::<#ty>::OUTLINE },)
}

/// The enum's outline, with these parts.
pub(super) fn outline(item: &Item<'_>, parts: &TokenStream) -> TokenStream {
    let tag = item.tag();
    let names = item.variants.iter().flat_map(Variant::spellings);
    let dotted = item.variants.iter().flat_map(Variant::dotted_names);
    let version = item.attrs.version.iter().map(|version| &version.key);
    let reserved = item.reserved_keys();
    let former = item.variants.iter().flat_map(|variant| &variant.former_name);
    let open = item.attrs.has(Name::KeepUnknownKeys)
        || item.variants.iter().any(|variant| matches!(variant.payload, Payload::Unknown(_)));
    quote! {
        &__p::Outline {
            keys: &[#tag #(, #version)*],
            tag: __p::Some(#tag),
            names: &[#(#names),*],
            dotted: &[#(#dotted),*],
            former: &[#(#former),*],
            reserved: &[#(#reserved),*],
            parts: &[#parts],
            open: #open,
            ..__p::Outline::EMPTY
        }
    }
}

pub(super) fn add(impls: &Impls<'_>, guards: &mut Guards<'_>) {
    let item = impls.item;
    let tag = item.tag();
    let reserved = item.reserved_keys();
    let mut flattened = quote!();
    // What a flattened enum is compared with: the payloads, and the enums flattened before it.
    let mut earlier = quote!();
    for variant in &item.variants {
        match &variant.payload {
            Payload::Flatten(ty) => flattened.extend(part("", ty)),
            Payload::Mapping(ty) => earlier.extend(part(&variant.name.value(), ty)),
            _ => {}
        }
    }
    for name in item.variants.iter().flat_map(Variant::dotted_names) {
        // Only a variant whose name starts this one can clash. Flattened enums have their own guard.
        let mut prefixes = quote!();
        for other in &item.variants {
            if let Payload::Mapping(ty) = &other.payload
                && name.value().starts_with(&(other.name.value() + "."))
            {
                prefixes.extend(part(&other.name.value(), ty));
            }
        }
        if !prefixes.is_empty() {
            let outline = outline(item, &prefixes);
            guards.add(name.span(), "dotted_name", quote!(#outline, #name));
        }
    }
    let reserves = !reserved.is_empty() || !flattened.is_empty();
    let outer = if reserves {
        quote!(&__p::Outline { reserved: &[#(#reserved),*], parts: &[#flattened], ..__p::Outline::EMPTY })
    } else {
        quote!(&__p::Outline::EMPTY)
    };
    // A guard of its own points at a field whose key is `id`. It needs a constant argument, which
    // cannot depend on a type parameter.
    let mut passed = "";
    if reserves && !impls.item.is_generic() {
        let ty = &item.ty;
        guards
            .call(quote!(__p::IfReserved::<#ty, { __p::guards::reserves_id(#outer) }>::WITHOUT_ID));
        passed = "id";
    }
    for variant in &item.variants {
        let fields = Fields { impls, fields: variant.fields(), attrs: &variant.attrs };
        fields.add_guards(guards);
        match &variant.payload {
            Payload::Mapping(ty) => {
                let inner = quote!(__p::Inner::<#ty>::OUTLINE);
                guards.add_for_inner(ty, "payload", quote!(#tag, #outer, #inner, #passed));
                if variant.attrs.tail.is_some() {
                    guards.add(ty.span(), "computed_tail", quote!(#tag, #inner));
                }
            }
            Payload::Flatten(ty) => {
                let inner = quote!(__p::Inner::<#ty>::OUTLINE);
                let before = outline(item, &earlier);
                guards.add_for_inner(ty, "flattened_enum", quote!(#tag, #before, #inner));
                guards.add(ty.span(), "reserved", quote!(#outer, #inner, #passed));
                earlier.extend(part("", ty));
            }
            _ => {
                for ty in fields.flattened() {
                    guards.add(ty.span(), "beside_tag", quote!(#tag, __p::Inner::<#ty>::OUTLINE));
                }
                if reserves && !variant.fields().is_empty() {
                    let inner = fields.outline(usize::MAX);
                    guards.add(variant.ident.span(), "reserved", quote!(#outer, #inner, #passed));
                }
            }
        }
    }
}
