//! The impls that every derive makes, and those that every mapping has.

use proc_macro2::TokenStream;
use quote::quote;

use super::bounds::{Side, where_clause};
use super::guards::Guards;
use super::impls::Impls;
use super::snippets::{cloned_into, converted, match_self, style};
use super::{search, version};
use crate::attr::Name;

/// The bodies of the functions of `Describe`, `Read` and `Write`.
#[derive(Default)]
pub(super) struct Bodies {
    pub(super) shape: TokenStream,
    /// More items for the `Describe` impl.
    pub(super) constants: TokenStream,
    pub(super) read: TokenStream,
    pub(super) write: TokenStream,
}

/// The bodies of the functions that read and write a mapping's entries.
pub(super) struct MappingBodies {
    pub(super) read_entry: TokenStream,
    pub(super) finish: TokenStream,
    pub(super) entries: TokenStream,
}

impl Impls<'_> {
    /// `Describe`, `Read` and `Write` from these bodies, serde's traits on top, and the guards.
    pub(super) fn common(&self, mut bodies: Bodies, guards: Guards<'_>) -> TokenStream {
        replace_bodies(self, &mut bodies);
        let Bodies { shape, constants, read, write } = bodies;
        let item = self.item;
        let context = &self.context;
        let rebind = &self.rebind_context;
        let name = &item.name;
        let doc = &item.attrs.doc;
        let (eager, deferred) = guards.finish();
        let run = self.run_guards();
        let search = search::expand(item);
        let describe = self.implement(
            Side::Describe,
            quote!(Describe),
            quote! {
                const PACKAGE: (__p::Option<&'static __p::str>, __p::Option<&'static __p::str>) =
                    (::core::option_env!("CARGO_PKG_NAME"), ::core::option_env!("CARGO_PKG_VERSION"));
                #constants
                #deferred
                #search
                #[inline]
                fn describe() -> __p::Description {
                    __p::Description::named::<Self>(#name, #doc, #shape)
                }
            },
        );
        let read = self.implement(Side::Read, quote!(Read), quote! {
            #[inline]
            fn read<__D: __p::Deserializer<'__de>>(__d: __D, __cx: &#context) -> __p::Result<Self, __D::Error> {
                #run #rebind #read
            }
        });
        let write = self.implement(Side::Write, quote!(Write), quote! {
            #[inline]
            fn write<__S: __p::Serializer>(&self, __s: __S, __cx: &#context) -> __p::Result<__S::Ok, __S::Error> {
                #run #rebind #write
            }
        });
        let serde = item.attrs.context.is_none().then(|| self.serde());
        let document = (!item.attrs.has(Name::CustomDocument))
            .then(|| self.implement(Side::Describe, quote!(DefaultDocument), quote!()));
        quote!(#describe #read #write #serde #document #eager)
    }

    fn serde(&self) -> TokenStream {
        let ty = &self.item.ty;
        let unit = quote!(());
        let parameters = self.parameters(quote!(), quote!());
        let bounds = where_clause(self.item, Side::Write, &unit);
        let serialize = quote! {
            #[automatically_derived]
            impl #parameters __p::Serialize for #ty #bounds {
                #[inline]
                fn serialize<__S: __p::Serializer>(&self, __s: __S) -> __p::Result<__S::Ok, __S::Error> {
                    __p::Serialize::serialize(&__p::WithContext(self, &()), __s)
                }
            }
        };
        if self.item.attrs.has(Name::WriteOnly) {
            return serialize;
        }
        let parameters = self.parameters(quote!('__de,), quote!());
        let bounds = where_clause(self.item, Side::Read, &unit);
        quote! {
            #serialize
            #[automatically_derived]
            impl #parameters __p::Deserialize<'__de> for #ty #bounds {
                #[inline]
                fn deserialize<__D: __p::Deserializer<'__de>>(__d: __D) -> __p::Result<Self, __D::Error> {
                    <Self as __p::Read<'__de>>::read(__d, &())
                }
            }
        }
    }

    /// The impls of an enum with no tag. `write` has an arm for each variant, and `entries` one for
    /// each whose named fields are written as a map.
    pub(super) fn without_tag(
        &self,
        shape: TokenStream,
        read: TokenStream,
        write: &TokenStream,
        entries: &TokenStream,
        guards: Guards<'_>,
    ) -> TokenStream {
        let read = self.validated_result(read, quote!(__D::Error));
        let write = match_self(self.item, write);
        let mut tokens = self.common(Bodies { shape, constants: quote!(), read, write }, guards);
        if !entries.is_empty() && self.item.attrs.into.is_none() {
            let entries = self.entries(quote!(match self { #entries _ => __p::Ok(()) }));
            tokens.extend(self.implement(Side::Write, quote!(OwnEntries), entries));
        }
        tokens
    }

    /// The impls that read and write a mapping by its own fields, where no conversion replaces them.
    pub(super) fn mapping(
        &self,
        shape: TokenStream,
        bodies: MappingBodies,
        guards: Guards<'_>,
    ) -> TokenStream {
        let attrs = &self.item.attrs;
        let is_read_as_other = attrs.from.is_some() && !self.item.misfit;
        let mut tokens = quote!();
        if !is_read_as_other {
            let functions = self.read_entry_and_finish(
                bodies.read_entry,
                self.validated(bodies.finish, quote!(__E)),
            );
            let upgrade = version::read(self);
            tokens.extend(self.implement(
                Side::Read,
                quote!(ReadMapping),
                quote!(#functions #upgrade),
            ));
        }
        if attrs.into.is_none() {
            let name = if is_read_as_other { quote!(OwnEntries) } else { quote!(WriteMapping) };
            let version = version::write(self.item);
            let entries = bodies.entries;
            let entries = self.entries(quote!(#version #entries));
            tokens.extend(self.implement(Side::Write, name, entries));
        }
        let read = if attrs.has(Name::BlockItemsInFlow) {
            quote!(__p::read_signalled_mapping(__p::BLOCK_ITEMS_IN_FLOW, __d, __cx))
        } else if attrs.has(Name::StrictStrings) {
            quote!(__p::read_signalled_mapping(__p::STRICT_STRINGS, __d, __cx))
        } else {
            quote!(__p::read_mapping(__d, __cx))
        };
        let style = style(attrs);
        let write =
            if is_read_as_other { quote!(write_own_entries) } else { quote!(write_mapping) };
        let write = quote!(__p::#write(self, #style, __s, __cx));
        let shape = version::shape(self.item, shape);
        tokens.extend(self.common(Bodies { shape, constants: quote!(), read, write }, guards));
        tokens
    }
}

/// Replaces what a type would do by its own fields with its conversions.
fn replace_bodies(impls: &Impls<'_>, bodies: &mut Bodies) {
    let item = impls.item;
    let context = &impls.inner_context;
    if let Some(other) = item.read_as() {
        // A field that is written but has no mapping is reported by its description alone.
        let own_shape = &bodies.shape;
        let checked = (!item.is_converted()).then(|| quote!(let _ = #own_shape;));
        bodies.shape = quote!({ #checked <#other as __p::Describe>::describe().shape });
        bodies.constants = quote!(const NUMBER: __p::bool = <#other as __p::Describe>::NUMBER;);
        bodies.read =
            converted(other, quote!(_), quote!(<#other as __p::Read<#context>>::read(__d, __cx)?));
    }
    if let Some(other) = &item.attrs.into {
        let value = cloned_into(other);
        let style = style(&item.attrs);
        bodies.write = quote!(__p::write_styled(&#value, #style, __s, __cx));
    }
}
