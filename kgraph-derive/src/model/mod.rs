//! A type, as the derives see it.

mod variants;

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Generics, Ident, LitStr, Member, Meta, Type};

use crate::attr::{Attrs, Name, Target};
use crate::errors::Errors;
use crate::rename::Rule;
use crate::serde_names;
use crate::tokens::{is_marker, is_plain, replace_self, uses, without_wrappers};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Derive {
    Mapping,
    NamedVariant,
    EnumCase,
    Sequence,
    Scalar,
}

pub(crate) struct Item<'a> {
    pub(crate) derive: Derive,
    pub(crate) ident: &'a Ident,
    pub(crate) generics: &'a Generics,
    /// The type with its parameters.
    pub(crate) ty: TokenStream,
    pub(crate) name: LitStr,
    pub(crate) attrs: Attrs,
    /// The derive does not fit this kind of item, and only stubs are made.
    pub(crate) misfit: bool,
    /// Under `repr(packed)` a field can be copied, but not borrowed.
    pub(crate) is_packed: bool,
    /// A `Scalar` enum is written through `Display`, so `variants` is empty though they may hold data.
    pub(crate) has_unmodelled_fields: bool,
    pub(crate) serde_attributes: Vec<&'a Attribute>,
    pub(crate) fields: Vec<Field>,
    pub(crate) variants: Vec<Variant>,
}

pub(crate) struct Field {
    /// `None` for all the members of a tuple variant together.
    pub(crate) member: Option<Member>,
    pub(crate) ty: TokenStream,
    pub(crate) key: LitStr,
    /// The key that version 0.2.0 wrote under `rename_all`, if it differs. It is still read.
    pub(crate) former_key: Option<LitStr>,
    pub(crate) role: Role,
    pub(crate) attrs: Attrs,
    /// Whether its default is its value in the struct's default.
    pub(crate) inherits_default: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Keyed,
    Flatten,
    Skip,
    Unknown,
    Tail,
    /// Its attributes are faulty, so nothing more is asked of it.
    Faulty,
}

pub(crate) struct Variant {
    pub(crate) ident: Ident,
    pub(crate) name: LitStr,
    /// As [`Field::former_key`].
    pub(crate) former_name: Option<LitStr>,
    pub(crate) attrs: Attrs,
    pub(crate) payload: Payload,
    /// Whether it has no brackets at all.
    pub(crate) is_unit: bool,
    /// Whether its enum is marked `external`, so that it has a name whatever its payload.
    pub(crate) is_external: bool,
}

pub(crate) enum Payload {
    Fields(Vec<Field>),
    /// A tuple of these types, under one key.
    Tuple(Vec<TokenStream>, Box<Field>),
    /// The unnamed fields, or none, of a variant that has no tag.
    Unnamed(Vec<Field>),
    Mapping(TokenStream),
    Flatten(TokenStream),
    Unknown(TokenStream),
    Faulty,
}

impl<'a> Item<'a> {
    pub(crate) fn new(derive: Derive, input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let ident = &input.ident;
        let (_, arguments, _) = input.generics.split_for_impl();
        let target = match derive {
            Derive::Mapping => Target::Struct,
            Derive::NamedVariant => Target::Enum,
            Derive::EnumCase => Target::Cases,
            Derive::Sequence => Target::List,
            Derive::Scalar => Target::Scalar,
        };
        let mut mistakes = Errors::default();
        let attrs = Attrs::new(&input.attrs, target, &mut mistakes);
        let misfit = misfit(derive, input, &attrs);
        // Under the wrong derive, sound attributes would look misplaced.
        if misfit.is_none() {
            errors.append(mistakes);
        }
        let mut item = Self {
            derive,
            ident,
            generics: &input.generics,
            ty: quote!(#ident #arguments),
            name: wire_name(ident, &attrs, None),
            attrs,
            misfit: misfit.is_some(),
            is_packed: input.attrs.iter().any(is_packed),
            has_unmodelled_fields: false,
            serde_attributes: serde_names::attributes(input),
            fields: Vec::new(),
            variants: Vec::new(),
        };
        match (misfit, &input.data) {
            (Some(error), _) => errors.push(error),
            (_, Data::Struct(data)) => item.fields = item.struct_fields(&data.fields, errors),
            (_, Data::Enum(data)) if derive != Derive::Scalar || item.is_converted() => {
                item.variants =
                    data.variants.iter().map(|variant| item.variant(variant, errors)).collect();
            }
            (_, Data::Enum(data)) => {
                let mut fields = data.variants.iter().flat_map(|variant| &variant.fields);
                item.has_unmodelled_fields =
                    fields.any(|field| !is_plain(&field.ty.to_token_stream()));
            }
            (_, Data::Union(_)) => {}
        }
        item.drop_taken_former_names();
        let unskipped = item.fields.iter().filter(|field| field.role != Role::Skip);
        if item.attrs.has(Name::Transparent) && unskipped.count() != 1 {
            errors.at(
                item.attrs.get(Name::Transparent),
                "`transparent` needs a struct with exactly one field",
            );
            item.misfit = true;
        }
        item
    }

    /// A former name is read only if nothing else has it. Here that is done for the type's own names.
    fn drop_taken_former_names(&mut self) {
        drop_taken_former_keys(&mut self.fields, &self.attrs);
        let mut names = values(self.variants.iter().flat_map(Variant::spellings));
        for variant in &mut self.variants {
            variant.former_name.take_if(|former| !names.insert(former.value()));
            if let Payload::Fields(fields) = &mut variant.payload {
                drop_taken_former_keys(fields, &variant.attrs);
            }
        }
    }

    pub(crate) fn type_parameters(&self) -> Vec<&Ident> {
        self.generics.type_params().map(|parameter| &parameter.ident).collect()
    }

    pub(crate) fn is_parameter(&self, ty: &TokenStream) -> bool {
        self.generics.type_params().any(|parameter| parameter.ident == ty.to_string())
    }

    /// Whether guards have to wait for an instance.
    pub(crate) fn is_generic(&self) -> bool {
        self.generics.type_params().next().is_some()
            || self.generics.const_params().next().is_some()
    }

    /// Whether these tokens mean nothing without an instance.
    pub(crate) fn is_dependent(&self, tokens: &TokenStream) -> bool {
        let mut parameters = self.type_parameters();
        parameters.extend(self.generics.const_params().map(|parameter| &parameter.ident));
        !parameters.is_empty() && !uses(tokens.clone(), &parameters).is_empty()
    }

    pub(crate) fn tag(&self) -> LitStr {
        self.attrs
            .tag
            .clone()
            .unwrap_or_else(|| LitStr::new("type", proc_macro2::Span::call_site()))
    }

    /// The type whose form on the wire this one has.
    pub(crate) fn read_as(&self) -> Option<&Type> {
        if self.attrs.has(Name::WriteOnly) {
            self.attrs.into.as_ref()
        } else {
            self.attrs.from.as_ref()
        }
    }

    /// Whether the type's own fields are neither read nor written. Cases still have their names.
    pub(crate) fn is_converted(&self) -> bool {
        self.attrs.converts_both_ways() && self.derive != Derive::EnumCase
    }

    pub(crate) fn is_untagged(&self) -> bool {
        self.attrs.has(Name::Untagged)
    }

    pub(crate) fn is_external(&self) -> bool {
        self.attrs.has(Name::External) && !self.is_converted()
    }

    /// Whether an enum is a mapping with a key that names the variant.
    pub(crate) fn has_tag(&self) -> bool {
        !self.is_untagged() && !self.is_external() && !self.is_converted()
    }

    /// The type of `upgrade_from`, unless that attribute is a mistake.
    pub(crate) fn upgrade_from(&self) -> Option<&Type> {
        let previous = self.attrs.upgrade_from.as_ref()?;
        let has_lower = self.attrs.version.as_ref()?.number > 1;
        (has_lower && !self.is_itself(&replace_self(previous.to_token_stream(), &self.ty)))
            .then_some(previous)
    }

    /// The keys that no variant may have.
    pub(crate) fn reserved_keys(&self) -> Vec<&LitStr> {
        let version = self.attrs.version.as_ref().map(|version| &version.key);
        self.attrs.reserve.iter().chain(version).collect()
    }

    /// Whether `#[serde(...)]` may be meant for another derive. With a context, or with no reader,
    /// ours leave out a trait of serde's.
    pub(crate) fn leaves_room_for_serde(&self) -> bool {
        [Name::IgnoreSerde, Name::Context, Name::WriteOnly].iter().any(|&name| self.attrs.has(name))
    }

    /// The struct's fields, or those of all variants.
    pub(crate) fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().chain(self.variants.iter().flat_map(Variant::fields))
    }

    /// Whether there is a `bound` anywhere on the type.
    pub(crate) fn states_bounds(&self) -> bool {
        self.attrs.bound.is_some()
            || self.variants.iter().any(|variant| variant.attrs.bound.is_some())
            || self.all_fields().any(|field| field.attrs.bound.is_some())
    }

    /// Whether a type has this one's keys, and so cannot be among them.
    fn is_itself(&self, ty: &TokenStream) -> bool {
        // Parsing is skipped for the many types that do not even have the name.
        ty.to_string().contains(&self.ident.to_string())
            && without_wrappers(ty).to_string().replace(' ', "")
                == self.ty.to_string().replace(' ', "")
    }

    /// Whether the keys are what the author meant, so that `keys` can be checked against them.
    pub(crate) fn has_sound_keys(&self) -> bool {
        !self.attrs.faulty && self.fields.iter().all(|field| field.role != Role::Faulty)
    }

    fn type_of(&self, field: &syn::Field) -> TokenStream {
        replace_self(field.ty.to_token_stream(), &self.ty)
    }

    fn struct_fields(&self, fields: &syn::Fields, errors: &mut Errors) -> Vec<Field> {
        let keyed = self.derive == Derive::Mapping && matches!(fields, syn::Fields::Named(_));
        let target = if keyed { Target::Field } else { Target::Member };
        let mut fields = self.fields(fields, target, self.attrs.rename_all, errors);
        let is_newtype = self.derive == Derive::Mapping && !keyed;
        if is_newtype || self.attrs.has(Name::Transparent) {
            let has_several = fields.len() > 1;
            for field in &mut fields {
                if has_several && is_marker(&field.ty) {
                    field.role = Role::Skip;
                } else if is_newtype {
                    field.role = Role::Flatten;
                }
            }
        }
        if self.attrs.has(Name::Default) {
            for field in &mut fields {
                field.inherits_default = matches!(field.role, Role::Keyed | Role::Skip)
                    && !field.attrs.has(Name::Default);
            }
        }
        fields
    }

    fn fields(
        &self,
        fields: &syn::Fields,
        target: Target,
        rule: Option<Rule>,
        errors: &mut Errors,
    ) -> Vec<Field> {
        let field = |(field, member): (&syn::Field, Member)| {
            let attrs = Attrs::new(&field.attrs, target, errors);
            let key = match &field.ident {
                Some(ident) => wire_name(
                    ident,
                    &attrs,
                    rule.map(|rule| rule.field(&ident.unraw().to_string())),
                ),
                None => self.name.clone(),
            };
            let former_key = field.ident.as_ref().zip(rule).map(|(ident, rule)| {
                wire_name(ident, &attrs, Some(rule.former_field(&ident.unraw().to_string())))
            });
            let roles = [
                (Name::Flatten, Role::Flatten),
                (Name::Skip, Role::Skip),
                (Name::Unknown, Role::Unknown),
                (Name::Tail, Role::Tail),
            ];
            let mut role = roles
                .iter()
                .find(|(name, _)| attrs.has(*name))
                .map_or(Role::Keyed, |(_, role)| *role);
            let ty = self.type_of(field);
            if attrs.faulty {
                role = Role::Faulty;
            } else if role == Role::Flatten && self.is_itself(&ty) {
                errors.at(
                    &field.ty,
                    "a type cannot have its own keys among its keys; remove `flatten`",
                );
                role = Role::Faulty;
            }
            Field {
                member: Some(member),
                ty,
                key,
                former_key,
                role,
                attrs,
                inherits_default: false,
            }
        };
        fields.iter().zip(fields.members()).map(field).collect()
    }
}

impl Field {
    /// The key, then the aliases.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &LitStr> {
        std::iter::once(&self.key).chain(&self.attrs.aliases)
    }

    /// All that is read instead of the key.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = &LitStr> {
        self.attrs.aliases.iter().chain(&self.former_key)
    }

    pub(crate) fn is_named(&self, ident: &Ident) -> bool {
        self.has_name(&ident.unraw().to_string())
    }

    pub(crate) fn has_name(&self, name: &str) -> bool {
        matches!(&self.member, Some(Member::Named(own)) if own.unraw() == name)
    }

    /// Whether its own type is on the wire.
    pub(crate) fn is_written(&self) -> bool {
        matches!(self.role, Role::Keyed | Role::Flatten)
    }

    pub(crate) fn has_default(&self) -> bool {
        let implying = [
            Name::Default,
            Name::OmitDefault,
            Name::OmitEmpty,
            Name::OmitIf,
            Name::When,
            Name::Skip,
        ];
        self.inherits_default || implying.iter().any(|&name| self.attrs.has(name))
    }
}

impl Variant {
    /// The name, then the aliases; nothing if the variant has no name on the wire.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &LitStr> {
        let named = self.is_external
            || matches!(
                self.payload,
                Payload::Fields(_) | Payload::Tuple(..) | Payload::Mapping(_)
            );
        std::iter::once(&self.name).chain(&self.attrs.aliases).filter(move |_| named)
    }

    /// All that is read instead of the name.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = &LitStr> {
        let has_name = self.spellings().next().is_some();
        self.attrs.aliases.iter().chain(self.former_name.iter().filter(move |_| has_name))
    }

    /// Those of its spellings that hold a dot.
    pub(crate) fn dotted_names(&self) -> impl Iterator<Item = &LitStr> {
        self.spellings().filter(|name| name.value().contains('.'))
    }

    /// The name, then all that is read instead of it.
    pub(crate) fn read_names(&self) -> impl Iterator<Item = &LitStr> {
        self.spellings().take(1).chain(self.aliases())
    }

    pub(crate) fn fields(&self) -> &[Field] {
        match &self.payload {
            Payload::Fields(fields) | Payload::Unnamed(fields) => fields,
            Payload::Tuple(_, field) => std::slice::from_ref(field),
            _ => &[],
        }
    }
}

/// What is written, in order.
pub(crate) enum Entry<'a> {
    /// The key of a struct's `version`.
    Version(&'a LitStr),
    Field(usize, &'a Field),
    /// The index of the computed key, and of the field that it is computed from.
    Computed(usize, usize, &'a crate::attr::Computed),
}

pub(crate) fn entries<'a>(fields: &'a [Field], attrs: &'a Attrs) -> Vec<Entry<'a>> {
    let position = |ident: &Ident| fields.iter().position(|field| field.is_named(ident));
    // Each entry has the index of the field that it is at or after. Unknown keys go last.
    let mut entries = Vec::new();
    entries.extend(attrs.version.iter().map(|version| (0, Entry::Version(&version.key))));
    for (index, field) in fields.iter().enumerate() {
        let index_of_field = if field.role == Role::Unknown { usize::MAX } else { index };
        entries.push((index_of_field, Entry::Field(index, field)));
    }
    for (index, computed) in attrs.computed.iter().enumerate() {
        let index_of_field = computed.after.as_ref().and_then(position).unwrap_or(fields.len());
        if let Some(of) = position(&computed.of) {
            entries.push((index_of_field, Entry::Computed(index, of, computed)));
        }
    }
    entries.sort_by_key(|(index, _)| *index);
    entries.into_iter().map(|(_, entry)| entry).collect()
}

impl Entry<'_> {
    pub(crate) fn key(&self) -> Option<&LitStr> {
        match self {
            Self::Version(key) => Some(key),
            Self::Field(_, field) => (field.role == Role::Keyed).then_some(&field.key),
            Self::Computed(.., computed) => Some(&computed.key),
        }
    }
}

/// Every key that these fields read, but for the former ones.
pub(crate) fn keys<'a>(fields: &'a [Field], attrs: &'a Attrs) -> impl Iterator<Item = &'a LitStr> {
    let keyed = fields.iter().filter(|field| field.role == Role::Keyed);
    keyed.flat_map(Field::spellings).chain(attrs.computed.iter().map(|computed| &computed.key))
}

fn drop_taken_former_keys(fields: &mut [Field], attrs: &Attrs) {
    let mut taken = values(keys(fields, attrs));
    for Field { former_key, role, .. } in fields {
        former_key.take_if(|former| *role != Role::Keyed || !taken.insert(former.value()));
    }
}

fn values<'a>(names: impl Iterator<Item = &'a LitStr>) -> HashSet<String> {
    names.map(LitStr::value).collect()
}

fn wire_name(ident: &Ident, attrs: &Attrs, by_rule: Option<String>) -> LitStr {
    let derived =
        || LitStr::new(&by_rule.unwrap_or_else(|| ident.unraw().to_string()), ident.span());
    attrs.rename.clone().unwrap_or_else(derived)
}

fn is_packed(attribute: &Attribute) -> bool {
    let Meta::List(list) = &attribute.meta else { return false };
    let is_word = |token| matches!(token, proc_macro2::TokenTree::Ident(word) if word == "packed");
    list.path.is_ident("repr") && list.tokens.clone().into_iter().any(is_word)
}

/// How many of the fields are no `PhantomData`.
fn unmarked(fields: &syn::Fields) -> usize {
    fields.iter().filter(|field| !is_marker(&field.ty.to_token_stream())).count()
}

fn misfit(derive: Derive, input: &DeriveInput, attrs: &Attrs) -> Option<syn::Error> {
    let (token, message): (&dyn ToTokens, _) = match (derive, &input.data) {
        (_, Data::Union(data)) => (&data.union_token, "a union has no mapping; use an enum"),
        _ if attrs.converts_both_ways() && derive != Derive::EnumCase => return None,
        (Derive::Mapping | Derive::Sequence, Data::Enum(data)) => (
            &data.enum_token,
            "this derive is for structs; for an enum, derive `NamedVariant`, or `EnumCase` if it holds no data",
        ),
        (Derive::NamedVariant | Derive::EnumCase, Data::Struct(data)) => {
            (&data.struct_token, "this derive is for enums; for a struct, derive `Mapping`")
        }
        (Derive::Mapping, Data::Struct(data))
            if data.semi_token.is_some() && unmarked(&data.fields) > 1 =>
        {
            (&data.fields, "these fields have no keys; name them, or derive `Sequence`")
        }
        (Derive::Sequence, Data::Struct(data)) if !(1..=12).contains(&data.fields.len()) => {
            (&input.ident, "a `Sequence` needs from 1 to 12 fields")
        }
        _ => return None,
    };
    Some(syn::Error::new_spanned(token, message))
}
