//! What is known of some fields before any is read: their description, keys, outline and guards.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use super::fields::Fields;
use super::guards::Guards;
use super::limits;
use super::snippets::{deprecations, inner_without_id};
use crate::attr::Name;
use crate::model::{Entry, Field, Role, keys};
use crate::tokens::{local_at, replace_self};

impl Fields<'_> {
    pub(super) fn describe(&self) -> TokenStream {
        let mut described = Vec::new();
        for entry in self.entries() {
            match entry {
                Entry::Version(_) => {}
                Entry::Field(_, field) => described.extend(self.describe_field(field)),
                Entry::Computed(.., computed) => {
                    let key = &computed.key;
                    described.push(quote!(__p::special(#key, "", __p::Role::Computed, __p::None)));
                }
            }
        }
        quote!(&[#(#described),*])
    }

    fn describe_field(&self, field: &Field) -> Option<TokenStream> {
        let Field { ty, key, attrs, .. } = field;
        let doc = &attrs.doc;
        let aliases: Vec<_> = field.aliases().collect();
        let special = |role, link| Some(quote!(__p::special("", #doc, __p::Role::#role, #link)));
        match field.role {
            Role::Keyed => {}
            Role::Flatten => {
                return special(quote!(Flatten), quote!(__p::Some(__p::Inner::<#ty>::describe)));
            }
            Role::Unknown if attrs.on_request => {
                return special(quote!(UnknownOnRequest), quote!(__p::None));
            }
            Role::Unknown => return special(quote!(Unknown), quote!(__p::None)),
            Role::Tail => return special(quote!(Tail), quote!(__p::None)),
            Role::Skip | Role::Faulty => return None,
        }
        let codec = self.codec(field).functions;
        let optional = if field.has_default() { quote!(true) } else { quote!(#codec::OPTIONAL) };
        let describer = if attrs.with.is_some() { codec } else { quote!(<#ty as __p::Describe>) };
        let mut described =
            quote!(__p::field(#key, &[#(#aliases),*], #doc, #optional, #describer::describe));
        if attrs.with.is_some() && !field.has_default() {
            described = quote!(__p::adapted(#described, #describer::is_required));
        }
        if let Some(default) = self.written_default(field) {
            described = quote!(__p::with_default(#described, || #default));
        }
        if let Some(range) = limits::range(field) {
            described = quote!(__p::with_range(#described, || #range.describe()));
        }
        if let Some(length) = limits::length(field) {
            described = quote!(__p::with_length(#described, #length.limits));
        }
        if let Some(deprecations) = deprecations(attrs) {
            described = quote!(__p::deprecated_field(#described, #deprecations));
        }
        Some(described)
    }

    /// An expression for a field's default as it is written, where a description can work that out.
    fn written_default(&self, field: &Field) -> Option<TokenStream> {
        let item = self.impls.item;
        let Field { ty, attrs, .. } = field;
        // A type that is not read by its own fields need have no defaults, and a key under `when`
        // is required wherever it counts.
        let is_read = item.attrs.from.is_none() && !item.attrs.has(Name::WriteOnly);
        if !field.has_default() || !is_read || attrs.when.is_some() {
            return None;
        }
        // Only the impls that read have the bounds that such a default may need.
        let stated = replace_self(attrs.default.to_token_stream(), &item.ty);
        let is_dependent = item.is_dependent(ty) || item.is_dependent(&stated);
        if is_dependent || field.inherits_default && item.is_generic() {
            return None;
        }
        let default = self.default(field);
        let codec = self.codec(field).functions;
        match attrs.with {
            None => Some(quote!(#codec::to_value(&#default()))),
            Some(_) if item.attrs.context.is_none() => {
                Some(quote!(#codec::to_value(&#default(), &())))
            }
            Some(_) => None,
        }
    }

    /// The keys that the fields write themselves.
    pub(super) fn own_keys(&self) -> TokenStream {
        let entries = self.entries();
        let keys = entries.iter().filter_map(Entry::key);
        quote!(&[#(#keys),*])
    }

    /// The written keys, flattened ones included.
    pub(super) fn all_keys(&self) -> TokenStream {
        if self.flattened().next().is_none() {
            return self.own_keys();
        }
        let lists = self.entries().into_iter().filter_map(|entry| match entry {
            Entry::Field(_, Field { ty, role: Role::Flatten, .. }) => {
                Some(quote!(__p::Inner::<#ty>::KEYS))
            }
            entry => entry.key().map(|key| quote!(&[#key])),
        });
        self.impls.joined(&lists.collect::<Vec<_>>())
    }

    /// The outline, with the first `parts` flattened fields.
    pub(super) fn outline(&self, parts: usize) -> TokenStream {
        let version = self.attrs.version.as_ref().map(|version| &version.key);
        let keys = keys(self.fields, self.attrs).chain(version);
        let inner = self.flattened().take(parts);
        let plain = quote!(__p::Outline::new(&[#(#keys),*], &[#(__p::Part::flattened(__p::Inner::<#inner>::OUTLINE)),*]));
        let open = self.with_role(Role::Unknown).any(|(_, field)| !field.attrs.on_request);
        let tail = self.with_role(Role::Tail).next().is_some();
        let former: Vec<_> = self.fields.iter().flat_map(|field| &field.former_key).collect();
        if open || tail || !former.is_empty() {
            return quote!(&__p::Outline { open: #open, tail: #tail, former: &[#(#former),*], ..#plain });
        }
        quote!(&#plain)
    }

    fn id_key(&self) -> Option<&syn::LitStr> {
        keys(self.fields, self.attrs).find(|key| key.value() == "id")
    }

    /// The statements of `WITHOUT_ID` for these fields.
    pub(super) fn id_checks(&self) -> TokenStream {
        if let Some(key) = self.id_key() {
            return quote_spanned!(local_at(key)=> __p::guards::has_id(););
        }
        self.flattened().map(|ty| inner_without_id(quote!(__p::Inner::<#ty>))).collect()
    }

    pub(super) fn add_guards(&self, guards: &mut Guards<'_>) {
        for (index, ty) in self.flattened().enumerate() {
            let before = self.outline(index);
            let mut inner = quote!(__p::Inner::<#ty>::OUTLINE);
            if self.id_key().is_some() {
                // This fails first, and at the inner type's field.
                inner = quote!({ let () = __p::Inner::<#ty>::WITHOUT_ID; #inner });
            }
            guards.add_for_inner(ty, "flatten", quote!(#before, #inner));
        }
    }
}
