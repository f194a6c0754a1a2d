//! What kind of payload each variant of an enum has.

use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::{Derive, Field, Item, Payload, Role, Variant, wire_name};
use crate::attr::{Attrs, Name, Target};
use crate::errors::Errors;

impl Item<'_> {
    pub(super) fn variant(&self, variant: &syn::Variant, errors: &mut Errors) -> Variant {
        let target = match self.derive {
            Derive::EnumCase => Target::Case,
            _ if self.is_external() => Target::External,
            _ if self.has_tag() => Target::Variant,
            _ => Target::Nameless,
        };
        let attrs = Attrs::new(&variant.attrs, target, errors);
        let ident = variant.ident.clone();
        let renamed = self.attrs.rename_all.map(|rule| rule.variant(&ident.unraw().to_string()));
        let payload = match target {
            _ if attrs.faulty => Ok(Payload::Faulty),
            Target::Nameless | Target::External => self.untagged_payload(variant, &attrs, errors),
            _ => self.payload(variant, &attrs, errors),
        };
        let payload = payload.unwrap_or_else(|error| {
            errors.push(error);
            Payload::Faulty
        });
        let former_name = self.attrs.rename_all.map(|rule| {
            wire_name(&ident, &attrs, Some(rule.former_variant(&ident.unraw().to_string())))
        });
        Variant {
            name: wire_name(&ident, &attrs, renamed),
            former_name,
            ident,
            attrs,
            payload,
            is_unit: matches!(variant.fields, syn::Fields::Unit),
            is_external: target == Target::External,
        }
    }

    fn named_fields(&self, variant: &syn::Variant, attrs: &Attrs, errors: &mut Errors) -> Payload {
        let rule = attrs.rename_all.or(self.attrs.rename_all_fields);
        Payload::Fields(self.fields(&variant.fields, Target::Field, rule, errors))
    }

    fn untagged_payload(
        &self,
        variant: &syn::Variant,
        attrs: &Attrs,
        errors: &mut Errors,
    ) -> syn::Result<Payload> {
        if let syn::Fields::Named(_) = variant.fields {
            return Ok(self.named_fields(variant, attrs, errors));
        }
        let fields = self.fields(&variant.fields, Target::Member, None, errors);
        if let [only] = &fields[..]
            && self.is_itself(&only.ty)
            && self.is_untagged()
            && !self.is_converted()
        {
            let message = "without a tag this variant looks like the value in it, and reading would never end; name its field";
            return Err(syn::Error::new_spanned(&only.ty, message));
        }
        Ok(Payload::Unnamed(fields))
    }

    fn payload(
        &self,
        variant: &syn::Variant,
        attrs: &Attrs,
        errors: &mut Errors,
    ) -> syn::Result<Payload> {
        let fields = &variant.fields;
        let tuple = matches!(fields, syn::Fields::Unnamed(_)) && !fields.is_empty();
        let mut types: Vec<_> = fields.iter().map(|field| self.type_of(field)).collect();
        let needs_newtype =
            [Name::Flatten, Name::Unknown, Name::Tail].iter().find_map(|&name| attrs.get(name));
        let content = attrs.content.as_ref().or(self.attrs.content.as_ref());
        let refuse =
            |tokens: &dyn ToTokens, message: &str| Err(syn::Error::new_spanned(tokens, message));
        match (needs_newtype, content) {
            (Some(name), _) if !tuple || types.len() != 1 => {
                refuse(name, &format!("`{name}` needs a variant with exactly one unnamed field"))
            }
            (None, _) if self.derive == Derive::EnumCase && !fields.is_empty() => refuse(
                fields,
                "a case of an `EnumCase` holds no data; derive `NamedVariant` for an enum with data",
            ),
            (None, _) if !tuple => match attrs.get(Name::Content) {
                Some(name) => refuse(name, "`content` needs a variant with unnamed fields"),
                None => Ok(self.named_fields(variant, attrs, errors)),
            },
            (None, Some(key)) if types.len() == 1 => {
                let mut fields = self.fields(fields, Target::Content, None, errors);
                fields[0].key = key.clone();
                Ok(Payload::Fields(fields))
            }
            (None, None) if types.len() > 1 => refuse(
                fields,
                "these fields have no keys; name them, or put them under one key with `#[kgraph(content = \"value\")]`",
            ),
            _ if types.len() == 1 && self.is_itself(&types[0]) => refuse(
                &types[0],
                "this variant holds its own enum, whose keys cannot appear beside themselves; put it under a key with `#[kgraph(content = \"value\")]`, or name the field",
            ),
            _ => {
                for member in self.fields(fields, Target::Member, None, errors) {
                    if let Some(bound) = member.attrs.get(Name::Bound) {
                        errors.at(bound, "put this `bound` on the variant");
                    }
                    if let Some(skip) = member.attrs.get(Name::SkipSearch) {
                        errors.at(
                            skip,
                            "`skip_search` is not allowed on this payload; name the field",
                        );
                    }
                }
                Ok(match content {
                    _ if attrs.has(Name::Flatten) => Payload::Flatten(types.remove(0)),
                    _ if attrs.has(Name::Unknown) => Payload::Unknown(types.remove(0)),
                    Some(key) if types.len() > 1 => {
                        let field = Field {
                            member: None,
                            ty: quote!((#(#types),*)),
                            key: key.clone(),
                            former_key: None,
                            role: Role::Keyed,
                            attrs: Attrs::default(),
                            inherits_default: false,
                        };
                        Payload::Tuple(types, Box::new(field))
                    }
                    _ => Payload::Mapping(types.remove(0)),
                })
            }
        }
    }
}
