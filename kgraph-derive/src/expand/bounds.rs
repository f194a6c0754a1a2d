//! The where clauses of the impls.
//!
//! Bounds go on type parameters, never on field types, which may be recursive.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Lifetime, TypeParamBound, WherePredicate};

use super::snippets::adapter_context;
use crate::attr::{Attrs, Name};
use crate::bound::trait_name;
use crate::model::{Derive, Field, Item, Payload, Role};
use crate::tokens::{mentions_lifetime, uses, without_marked, without_wrappers};

/// Which traits an impl is of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Describe,
    Read,
    Write,
}

/// The clause of one side's impls, whose members are read or written in `context`.
pub(super) fn where_clause(item: &Item<'_>, side: Side, context: &TokenStream) -> TokenStream {
    let mut clause = Clause { item, side, context, bounds: Vec::new() };
    if let Some(declared) = &item.generics.where_clause {
        clause.bounds.extend(declared.predicates.iter().map(ToTokens::to_token_stream));
    }
    if side == Side::Read {
        for parameter in item.generics.lifetimes() {
            let lifetime = &parameter.lifetime;
            if !is_only_marked(item, lifetime) {
                clause.bounds.push(quote!('__de: #lifetime));
            }
        }
    }
    if item.is_generic() || item.states_bounds() {
        clause.add_all();
        // An inferred bound implies that of `Describe`. A stated one, or another type's, need not.
        let names_another =
            item.attrs.from.is_some() || item.attrs.into.is_some() || item.upgrade_from().is_some();
        if item.states_bounds() || names_another {
            clause.side = Side::Describe;
            clause.add_all();
        }
    }
    let mut seen = HashSet::new();
    let bounds = clause.bounds.iter().filter(|bound| seen.insert(bound.to_string()));
    quote!(where #(#bounds,)*)
}

/// Whether only a `PhantomData` has this lifetime, so that nothing is borrowed for it.
fn is_only_marked(item: &Item<'_>, lifetime: &Lifetime) -> bool {
    let mut types = item.attrs.from.to_token_stream();
    types.extend(item.all_fields().map(|field| field.ty.clone()));
    for variant in &item.variants {
        if let Payload::Mapping(ty) | Payload::Flatten(ty) = &variant.payload {
            types.extend(ty.clone());
        }
    }
    mentions_lifetime(types.clone(), lifetime)
        && !mentions_lifetime(without_marked(types), lifetime)
}

struct Clause<'a> {
    item: &'a Item<'a>,
    side: Side,
    context: &'a TokenStream,
    bounds: Vec<TokenStream>,
}

impl Clause<'_> {
    fn add_all(&mut self) {
        let item = self.item;
        let infers = !self.add_stated(&item.attrs);
        let other =
            if self.side == Side::Write { item.attrs.into.as_ref() } else { item.read_as() };
        if let Some(other) = other {
            self.add_conversion(other, infers);
            // A type that is written by its own fields has their descriptions checked too.
            if self.side != Side::Describe || item.is_converted() {
                return;
            }
        }
        if let Some(previous) = item.upgrade_from()
            && self.side != Side::Write
        {
            self.add_conversion(previous, infers);
        }
        if item.derive == Derive::Scalar && !item.attrs.has(Name::Transparent) {
            if item.attrs.from.is_none() || self.side == Side::Write {
                self.bounds.push(quote!(__p::Text: __p::Adapter<Self>));
            }
            return;
        }
        if self.side != Side::Describe
            && item.attrs.has(Name::Default)
            && item.attrs.default.is_none()
        {
            self.bounds.push(quote!(Self: __p::Default));
        }
        for field in &item.fields {
            self.add_field(field, infers);
        }
        for variant in &item.variants {
            let infers = !self.add_stated(&variant.attrs) && infers;
            for field in variant.fields() {
                self.add_field(field, infers);
            }
            if infers && let Payload::Mapping(ty) | Payload::Flatten(ty) = &variant.payload {
                self.add_inferred(ty, true);
            }
            if let Payload::Flatten(ty) = &variant.payload
                && self.item.is_parameter(ty)
            {
                self.bounds.push(quote!(#ty: __p::NamedVariant));
            }
        }
    }

    /// Adds what `bound` states for this side, and says whether it states anything.
    fn add_stated(&mut self, attrs: &Attrs) -> bool {
        let Some(bound) = &attrs.bound else { return false };
        let stated = match self.side {
            Side::Describe => bound.for_describing(),
            Side::Read => bound.for_reading(),
            Side::Write => bound.for_writing(),
        };
        let Some(stated) = stated else { return false };
        self.bounds.extend(stated);
        true
    }

    fn add_conversion(&mut self, other: &syn::Type, infers: bool) {
        if infers {
            self.add_inferred(&other.to_token_stream(), false);
        }
        match self.side {
            Side::Describe => {}
            Side::Read => self.bounds.push(quote!(Self: __p::TryFrom<#other, Error: __p::Display>)),
            Side::Write => self.bounds.push(quote!(Self: __p::Clone + __p::Into<#other>)),
        }
    }

    fn add_field(&mut self, field: &Field, infers: bool) {
        let ty = &field.ty;
        let infers = !self.add_stated(&field.attrs) && infers;
        if !self.item.is_dependent(ty) {
            return;
        }
        // The generated code cannot do without these, so `bound` does not replace them.
        if let Some(adapter) = &field.attrs.with {
            let context = adapter_context(self.item);
            self.bounds.push(quote!(#adapter: __p::Adapter<#ty, #context>));
        }
        let is_compared = self.side == Side::Write && field.attrs.has(Name::OmitDefault);
        let needs_default = is_compared || self.side == Side::Read && field.has_default();
        if needs_default && field.attrs.default.is_none() && !field.inherits_default {
            self.bounds.push(quote!(#ty: __p::Default));
        }
        if is_compared {
            self.bounds.push(quote!(#ty: ::core::cmp::PartialEq));
        }
        if self.side == Side::Write && self.item.is_packed && field.is_written() {
            self.bounds.push(quote!(#ty: __p::Copy));
        }
        if infers && field.is_written() && field.attrs.with.is_none() {
            self.add_inferred(ty, field.role == Role::Flatten);
        }
    }

    /// Bounds each parameter in a type. `is_inner` says that the type's keys join other keys.
    fn add_inferred(&mut self, ty: &TokenStream, is_inner: bool) {
        let context = self.context;
        let is_inner_parameter = is_inner && self.item.is_parameter(&without_wrappers(ty));
        for used in uses(without_marked(ty.clone()), &self.item.type_parameters()) {
            let is_mapping = is_inner_parameter || self.is_declared_mapping(&used);
            self.bounds.push(match (self.side, is_mapping) {
                (Side::Describe, false) => quote!(#used: __p::Describe),
                (Side::Describe, true) => quote!(#used: __p::Mapping),
                (Side::Read, false) => quote!(#used: __p::Read<'__de, #context>),
                (Side::Read, true) => quote!(#used: __p::ReadMapping<'__de, #context>),
                (Side::Write, false) => quote!(#used: __p::Write<#context>),
                (Side::Write, true) => quote!(#used: __p::WriteMapping<#context>),
            });
        }
    }

    /// Whether the author bounded a parameter by `Mapping` or `NamedVariant`, which is how a type
    /// says that one of its fields' types needs that.
    fn is_declared_mapping(&self, parameter: &TokenStream) -> bool {
        let generics = self.item.generics;
        let name = parameter.to_string();
        let mut declared: Vec<&TypeParamBound> = Vec::new();
        for own in generics.type_params().filter(|own| own.ident == name) {
            declared.extend(&own.bounds);
        }
        for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
            if let WherePredicate::Type(own) = predicate
                && own.bounded_ty.to_token_stream().to_string() == name
            {
                declared.extend(&own.bounds);
            }
        }
        declared
            .iter()
            .any(|bound| matches!(trait_name(bound).as_str(), "Mapping" | "NamedVariant"))
    }
}
