//! The code for the fields of a struct, or of one variant.
//!
//! Field `i` is bound as `__i`: to its slot while reading, and to its value while writing.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::impls::Impls;
use super::limits;
use super::snippets::{adapter_context, binding, style};
use crate::attr::{Attrs, Name};
use crate::model::{Derive, Entry, Field, Role, entries, keys};
use crate::tokens::local_at;
use crate::values::DefaultValue;

pub(super) struct Fields<'a> {
    pub(super) impls: &'a Impls<'a>,
    pub(super) fields: &'a [Field],
    pub(super) attrs: &'a Attrs,
}

/// The slots of a partial value.
#[derive(Default)]
pub(super) struct Slots {
    pub(super) types: Vec<TokenStream>,
    /// What each holds before any key is read.
    pub(super) starts: Vec<TokenStream>,
}

/// How a keyed field is read and written.
pub(super) struct Codec {
    /// The type that has the functions.
    pub(super) functions: TokenStream,
    /// The type arguments of `read` and `write`. Left to inference, a context that does not suit the
    /// field would be reported as mismatched types.
    arguments: Option<TokenStream>,
    context: TokenStream,
}

/// A function that gives the value of a `default = ...`, as a `ty`.
fn giving(ty: &TokenStream, default: &DefaultValue) -> TokenStream {
    let value = match default {
        DefaultValue::Path(path) => quote_spanned!(local_at(path)=> __p::default_from(#path)),
        DefaultValue::Expression(expression) => quote!(#expression),
    };
    quote!((|| -> #ty { #value }))
}

impl Fields<'_> {
    pub(super) fn entries(&self) -> Vec<Entry<'_>> {
        entries(self.fields, self.attrs)
    }

    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = (Ident, &Field)> {
        let fields = self.fields.iter().enumerate().filter(move |(_, field)| field.role == role);
        fields.map(|(index, field)| (binding(index), field))
    }

    pub(super) fn flattened(&self) -> impl Iterator<Item = &TokenStream> {
        self.with_role(Role::Flatten).map(|(_, field)| &field.ty)
    }

    pub(super) fn codec(&self, field: &Field) -> Codec {
        let ty = &field.ty;
        let Some(adapter) = &field.attrs.with else {
            let context = &self.impls.inner_context;
            return Codec {
                functions: quote!(__p::Own::<#ty>),
                arguments: Some(quote!(::<#context, _>)),
                context: quote!(__cx),
            };
        };
        let item = self.impls.item;
        let context = adapter_context(item);
        Codec {
            functions: quote!(__p::With::<#adapter, #ty, #context>),
            arguments: None,
            context: if item.attrs.context.is_some() { quote!(__cx) } else { quote!(&()) },
        }
    }

    pub(super) fn slots(&self) -> Slots {
        let mut slots = Slots::default();
        let mut add = |ty, start| {
            slots.types.push(ty);
            slots.starts.push(start);
        };
        for Field { ty, role, .. } in self.fields {
            match role {
                Role::Keyed => add(quote!(__p::Option<#ty>), quote!(__p::None)),
                Role::Flatten => add(self.impls.partial_of(ty), quote!(__p::Inner::<#ty>::start())),
                Role::Unknown => add(quote!(__p::UnknownKeys), quote!(__p::Default::default())),
                Role::Tail => add(quote!(__p::String), quote!(__p::String::new())),
                Role::Skip | Role::Faulty => add(quote!(()), quote!(())),
            }
        }
        for computed in &self.attrs.computed {
            match computed.keep {
                Some(_) => add(quote!(__p::Option<__p::String>), quote!(__p::None)),
                None => add(quote!(__p::Option<__p::IgnoredAny>), quote!(__p::None)),
            }
        }
        slots
    }

    /// Binds every slot.
    pub(super) fn slot_pattern(&self) -> TokenStream {
        let bindings = (0..self.fields.len() + self.attrs.computed.len()).map(binding);
        quote!((#(#bindings,)* ..))
    }

    /// Binds every field.
    pub(super) fn value_pattern(&self) -> TokenStream {
        let members = self.fields.iter().map(|field| &field.member);
        let bindings = (0..self.fields.len()).map(binding);
        quote!({ #(#members: #bindings,)* })
    }

    /// Statements that bind the fields of a struct's `self`.
    pub(super) fn bind_values(&self) -> TokenStream {
        if !self.impls.item.is_packed {
            let pattern = self.value_pattern();
            return quote!(let Self #pattern = self;);
        }
        // The braces make an aligned copy. A skipped field is copied only to compute a key.
        let mut statements = quote!();
        for (index, field) in self.fields.iter().enumerate() {
            let is_computed_from =
                self.attrs.computed.iter().any(|computed| field.is_named(&computed.of));
            if field.role != Role::Skip || is_computed_from {
                let value = binding(index);
                let member = &field.member;
                statements
                    .extend(quote_spanned!(local_at(&field.ty)=> let #value = &{ self.#member };));
            }
        }
        statements
    }

    pub(super) fn read_entry(&self) -> TokenStream {
        let read = |slot: Ident, field: &Field| {
            let key = &field.key;
            let Codec { functions, arguments, context } = self.codec(field);
            match limits::range(field).or_else(|| limits::length(field)) {
                Some(limit) => {
                    quote!(#functions::read_limited #arguments(#slot, #key, __map, #context, #limit))
                }
                None => quote!(#functions::read #arguments(#slot, #key, __map, #context)),
            }
        };
        let keyed = self.with_role(Role::Keyed).map(|(slot, field)| {
            let spellings = field.spellings().map(syn::LitStr::value);
            let read = read(slot, field);
            quote!(#(#spellings)|* => #read,)
        });
        // A former key goes last, since a flattened type may have a key of that name.
        let former = self.with_role(Role::Keyed).filter_map(|(slot, field)| {
            let former = field.former_key.as_ref()?.value();
            let read = read(slot, field);
            Some(quote!((__key == #former && #read?)))
        });
        let computed = self.attrs.computed.iter().enumerate().map(|(index, computed)| {
            let slot = binding(self.fields.len() + index);
            let key = computed.key.value();
            match computed.keep {
                Some(_) => quote!(#key => __p::Own::read(#slot, #key, __map, &()),),
                None => quote!(#key => __p::skip_computed(#slot, #key, __map),),
            }
        });
        let inner =
            self.with_role(Role::Flatten).enumerate().map(|(index, (slot, Field { ty, .. }))| {
                let read_entry = quote!(__p::Inner::<#ty>::read_entry(#slot, __key, __map, __cx)?);
                let later: Vec<_> = self.flattened().skip(index + 1).collect();
                if later.is_empty() {
                    return read_entry;
                }
                let has_key = quote!(#(__p::Inner::<#later>::OUTLINE.has_key(__key))||*);
                quote!((!__p::Inner::<#ty>::leaves_name(|| #has_key) && #read_entry))
            });
        quote!(match __key { #(#keyed)* #(#computed)* _ => __p::Ok(#(#inner ||)* #(#former ||)* false) })
    }

    /// What is done about a key that no field reads.
    pub(super) fn key_action(&self) -> TokenStream {
        let inner = self
            .with_role(Role::Flatten)
            .map(|(slot, Field { ty, .. })| quote!(__p::Inner::<#ty>::key_action(#slot)));
        let own_keys = self.own_keys();
        let closed = quote!(__p::KeyAction::refuse(#own_keys));
        let last = match self.with_role(Role::Unknown).next() {
            None => closed,
            Some((slot, field)) if field.attrs.on_request => {
                return quote!(#closed #(.or(#inner))*.on_request(#slot));
            }
            Some((slot, _)) => quote!(__p::KeyAction::Keep(#slot)),
        };
        inner.chain([last]).reduce(|first, second| quote!(#first.or(#second))).unwrap_or_default()
    }

    /// The function that gives the whole struct's default.
    fn struct_default(&self) -> TokenStream {
        match &self.attrs.default {
            Some(default) => giving(&quote!(Self), default),
            None => {
                quote_spanned!(self.attrs.span(Name::Default)=> <Self as __p::Default>::default)
            }
        }
    }

    /// A function that gives a field's default.
    pub(super) fn default(&self, field: &Field) -> TokenStream {
        let Field { ty, member, .. } = field;
        match &field.attrs.default {
            Some(default) => giving(ty, default),
            None if field.inherits_default => {
                let whole = self.struct_default();
                quote!((|| #whole().#member))
            }
            None => quote_spanned!(ty.span()=> <#ty as __p::Default>::default),
        }
    }

    /// Statements that refuse a missing key.
    pub(super) fn require_keys(&self) -> TokenStream {
        let keyed = self.with_role(Role::Keyed);
        let required = keyed.filter(|(_, field)| !field.inherits_default && !field.has_default());
        let checks = required.map(|(slot, field)| {
            let codec = self.codec(field).functions;
            let key = &field.key;
            quote! {
                if #codec::is_missing(&#slot) {
                    return __p::Err(<__E as __p::Error>::missing_field(#key));
                }
            }
        });
        checks.collect()
    }

    /// The value of field `index`, out of its slot, after [`require_keys`](Self::require_keys).
    pub(super) fn take(&self, index: usize) -> TokenStream {
        let slot = binding(index);
        let field = &self.fields[index];
        let Field { ty, member, .. } = field;
        let default = self.default(field);
        match field.role {
            Role::Keyed if field.inherits_default => quote!(#slot.unwrap_or(__default.#member)),
            Role::Skip if field.inherits_default => quote!(__default.#member),
            Role::Keyed if field.has_default() => quote!(#slot.unwrap_or_else(#default)),
            Role::Keyed => {
                let codec = self.codec(field).functions;
                quote!(#codec::take(#slot))
            }
            Role::Flatten => quote!(__p::Inner::<#ty>::finish::<_, __E>(#slot, __cx)?),
            Role::Skip => quote!(#default()),
            Role::Unknown | Role::Tail => {
                let slot = Ident::new(&slot.to_string(), local_at(ty));
                quote!(#slot)
            }
            Role::Faulty => quote!(__p::faulty()),
        }
    }

    /// The finished value, from `constructor` and the slots.
    pub(super) fn finish(&self, constructor: &TokenStream) -> TokenStream {
        let members = self.fields.iter().map(|field| &field.member);
        let values = (0..self.fields.len()).map(|index| self.take(index));
        let value = quote!(#constructor { #(#members: #values,)* });
        let mut before = self.require_keys();
        let mut after = quote!();
        if self.fields.iter().any(|field| field.inherits_default) {
            let whole = self.struct_default();
            before.extend(quote!(let __default: Self = #whole();));
        }
        for slot in (0..self.attrs.computed.len()).map(|index| binding(self.fields.len() + index)) {
            before.extend(quote!(if #slot.is_none() { __p::note_oddity() }));
        }
        for entry in self.entries() {
            match entry {
                Entry::Computed(index, of, computed) if let Some(keep) = &computed.keep => {
                    let slot = binding(self.fields.len() + index);
                    let member = &self.fields[of].member;
                    after.extend(quote! {
                        if let (__p::Some(__text), #constructor { #member: __field, .. }) = (#slot, &mut __value) {
                            #keep(__field, __text);
                        }
                    });
                }
                Entry::Field(
                    index,
                    Field { key, attrs: Attrs { when: Some(when), .. }, role: Role::Keyed, .. },
                ) => {
                    let slot = binding(index);
                    let present = format_ident!("__present{index}");
                    before.extend(quote!(let #present = #slot.is_some();));
                    after.extend(quote!(__p::check_when::<__E>(#present, #when(&__value), #key)?;));
                }
                _ => {}
            }
        }
        if after.is_empty() {
            quote!({ #before #value })
        } else {
            quote!({ #before let mut __value = #value; #after __value })
        }
    }

    pub(super) fn write(&self) -> TokenStream {
        let statements = self.entries().into_iter().map(|entry| match entry {
            // The type's own impl writes it, as it does for an enum.
            Entry::Version(_) => quote!(),
            Entry::Field(index, field) => self.write_field(&binding(index), field),
            Entry::Computed(_, of, computed) => {
                let key = &computed.key;
                let with = &computed.with;
                let value = binding(of);
                quote!(__p::write_computed(|| #with(#value), #key, __map, __cx)?;)
            }
        });
        quote!(#(#statements)* __p::Ok(()))
    }

    /// A closure that tells whether a key would be read as one of these fields, or as their tag.
    fn is_taken(&self) -> TokenStream {
        let item = self.impls.item;
        let tag = (item.derive == Derive::NamedVariant && item.has_tag()).then(|| item.tag());
        let version = item.attrs.version.as_ref().map(|version| &version.key);
        let former = self.fields.iter().flat_map(|field| &field.former_key);
        let own = keys(self.fields, self.attrs).chain(former).chain(&tag).chain(version);
        let inner = self.flattened();
        quote!(|__key| #(__key == #own ||)* #(__p::Inner::<#inner>::OUTLINE.reads_key(__key))||*)
    }

    fn write_field(&self, value: &Ident, field: &Field) -> TokenStream {
        let Field { ty, key, attrs, .. } = field;
        match field.role {
            Role::Keyed => {}
            Role::Flatten => {
                let is_taken = self.is_taken();
                return quote!(__p::Inner::<#ty>::beside(#value, #is_taken, __map, __cx)?;);
            }
            Role::Unknown => return quote!(__p::write_unknown_keys(#value, __map)?;),
            Role::Skip | Role::Tail | Role::Faulty => return quote!(),
        }
        let Codec { functions, arguments, context } = self.codec(field);
        let default = self.default(field);
        // Left out, `None` would come back as the default, which may be something else.
        let keeps_absent = attrs.default.is_some() || attrs.when.is_some();
        // An `external` enum writes what serde would.
        let keeps_absent =
            keeps_absent || self.attrs.has(Name::NoneAsNull) || self.impls.item.is_external();
        let omit = if keeps_absent {
            quote!(false)
        } else if field.inherits_default {
            quote!(#functions::is_absent(#value) && #functions::is_absent(&#default()))
        } else {
            quote!(true)
        };
        let style = style(attrs);
        let write =
            quote!(#functions::write #arguments(#value, #key, #style, #omit, __map, #context)?;);
        match (&attrs.omit_if, &attrs.when) {
            (Some(omit), _) if field.inherits_default => {
                quote!(if !(#omit(#value) && #omit(&#default())) { #write })
            }
            (Some(omit), _) => quote!(if !#omit(#value) { #write }),
            (_, Some(when)) => quote!(if #when(self) { #write }),
            _ if attrs.has(Name::OmitDefault) => quote!(if *#value != #default() { #write }),
            _ if attrs.has(Name::OmitEmpty) => {
                let default_is_full = self.default_is_full(field);
                quote!(if !#value.is_empty() #default_is_full { #write })
            }
            _ => write,
        }
    }

    /// The end of a condition that keeps an empty field's key if, without it, the field would come
    /// back with members. A type that is never read need have no default, nor need a parameter.
    fn default_is_full(&self, field: &Field) -> Option<TokenStream> {
        let ty = &field.ty;
        let default = self.default(field);
        let has_default = field.attrs.default.is_some()
            || field.inherits_default
            || !self.impls.item.is_dependent(ty);
        let is_read = !self.impls.item.attrs.has(Name::WriteOnly);
        (has_default && is_read)
            .then(|| quote!(|| !::core::convert::identity::<#ty>(#default()).is_empty()))
    }

    /// The `select` and `tail` of a struct with a `tail` field.
    pub(super) fn tail(&self) -> Option<TokenStream> {
        let index = self.fields.iter().position(|field| field.role == Role::Tail)?;
        let slot = syn::Index::from(index);
        let member = &self.fields[index].member;
        Some(quote! {
            fn select(__tail: &__p::str, _: __p::bool) -> __p::Option<Self::Partial> {
                let mut __partial = <Self as __p::Mapping>::start();
                __partial.#slot.push_str(__tail);
                __p::Some(__partial)
            }

            fn tail(&self) -> &__p::str {
                &self.#member
            }
        })
    }
}
