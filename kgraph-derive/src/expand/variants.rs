//! `#[derive(NamedVariant)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::LitStr;

use super::bounds::Side;
use super::common::MappingBodies;
use super::fields::{Fields, Slots};
use super::guards::Guards;
use super::impls::{HelperGenerics, Impls};
use super::snippets::{
    binding, case, faulty_arm, inner_without_id, match_self, never, partial_variant, without_id,
};
use super::{enum_guards, version};
use crate::attr::Name;
use crate::model::{Payload, Variant};
use crate::tokens::local_at;

/// The pieces of generated code that have one part for each variant.
#[derive(Default)]
struct Arms {
    partials: TokenStream,
    select: TokenStream,
    /// Tried in turn if no name matches.
    flattened: TokenStream,
    unknown: TokenStream,
    key_action: TokenStream,
    read_entry: TokenStream,
    finish: TokenStream,
    write: TokenStream,
    name: TokenStream,
    leaf: TokenStream,
    leaf_mut: TokenStream,
    description: TokenStream,
    parts: TokenStream,
    id_checks: TokenStream,
}

struct Expander<'a> {
    impls: &'a Impls<'a>,
    tag: LitStr,
    arms: Arms,
}

pub(super) fn expand(impls: &Impls<'_>, mut guards: Guards<'_>) -> TokenStream {
    let item = impls.item;
    let mut expander = Expander { impls, tag: item.tag(), arms: Arms::default() };
    for variant in &item.variants {
        expander.variant(variant);
    }
    enum_guards::add(impls, &mut guards);
    if let Some(listed) = &item.attrs.names
        && !item.attrs.faulty
        && item.variants.iter().all(|variant| !matches!(variant.payload, Payload::Faulty))
        && expander.flattened().next().is_some()
    {
        let names = expander.names();
        guards.add(item.attrs.span(Name::Names), "names", quote!(#names, &[#(#listed),*]));
    }

    let tag = &expander.tag;
    let Arms { read_entry, finish, write, description, .. } = &expander.arms;
    let never = never();
    // The partial value of a generic enum has a marker among its variants.
    let rest = (!item.generics.params.is_empty()).then(|| quote!(_ => #never,));
    let bodies = MappingBodies {
        read_entry: quote! {
            if __key == #tag {
                return __partial.read_tag(#tag, __map);
            }
            let __p::Some(__variant) = &mut __partial.variant else { return __p::Ok(false) };
            match __variant { #read_entry _ => __p::Ok(false) }
        },
        finish: quote!(match __partial.finish::<__E>(#tag)? { #finish #rest }),
        entries: match_self(item, write),
    };
    let shape = quote!(__p::Shape::Variants { tag: #tag, variants: const { &[#description] } });
    let mut tokens = impls.mapping(shape, bodies, guards);
    if item.attrs.from.is_none() {
        tokens.extend(own_mapping(&expander));
    }
    tokens.extend(conversions(impls));
    tokens
}

/// The impls of `Mapping` and `NamedVariant`, and the partial value.
fn own_mapping(expander: &Expander<'_>) -> TokenStream {
    let Expander { impls, tag, arms } = expander;
    let Arms { partials, select, flattened, unknown, key_action, name, leaf, leaf_mut, .. } = arms;
    let item = impls.item;
    let ty = &item.ty;
    let type_name = &item.name;
    let names = expander.names();
    let outline = version::outline(item, enum_guards::outline(item, &arms.parts));
    let version_key = item.attrs.version.iter().map(|version| &version.key);
    let without_id = without_id(arms.id_checks.clone());
    let HelperGenerics { parameters, bounds, arguments } = impls.helper_generics();
    let marker = (!item.generics.params.is_empty())
        .then(|| quote!(__Marker(__p::PhantomData<fn() -> #ty>),));

    // Only a payload that is a mapping can take a tail, so other enums need not look for a dot.
    let takes_tail =
        item.variants.iter().any(|variant| matches!(variant.payload, Payload::Mapping(_)));
    let dotted: Vec<_> = item.variants.iter().flat_map(Variant::dotted_names).collect();
    let cut = if !takes_tail {
        quote!((__tag, __p::None::<&__p::str>))
    } else if dotted.is_empty() {
        quote!(__p::cut(__tag))
    } else {
        quote!(__p::cut_after(__tag, [#(#dotted),*]))
    };
    let taken = expander.taken_former_names();
    let request = format!("$kgraph::look-ahead::{}", tag.value());
    let variants = quote! {
        pub enum __Partial #parameters #bounds { #partials #marker }

        impl #parameters __p::Variants for __Partial #arguments #bounds {
            const REQUEST: &'static __p::str = #request;

            #[inline]
            fn outline() -> &'static __p::Outline {
                <#ty as __p::Mapping>::OUTLINE
            }

            #[inline]
            fn select(__tag: &__p::str, __fallback: __p::bool) -> __p::Option<Self> {
                let (__name, __tail) = #cut;
                let __own = match __name { #taken #select _ => __p::None };
                __own #flattened #unknown
            }
        }
    };
    let run = impls.run_guards();
    let asking = expander.keeps_unknown_keys().then(|| quote!(.asking_to_keep()));
    let mapping = impls.implement(Side::Describe, quote!(Mapping), quote! {
        const NAME: &'static __p::str = #type_name;
        const KEYS: __p::Names = &[#(#version_key,)* #tag];
        const OUTLINE: &'static __p::Outline = #outline;
        type Partial = __p::Choice<__Partial #arguments>;
        #without_id

        #[inline]
        fn start() -> Self::Partial {
            #run __p::Choice::new(__p::None)
        }

        #[inline]
        fn select(__tag: &__p::str, __fallback: __p::bool) -> __p::Option<Self::Partial> {
            #run __p::Choice::selected(__tag, __fallback)
        }

        #[inline]
        fn key_action(__partial: &mut Self::Partial) -> __p::KeyAction<'_> {
            __partial.key_action(|__variant| match __variant { #key_action _ => __p::KeyAction::refuse(&[]) #asking })
        }

        #[inline]
        fn leaf(&self) -> __p::Leaf<'_> where Self: 'static {
            match self { #leaf _ => __p::Leaf::new(__p::NamedVariant::name(self), self) }
        }

        #[inline]
        fn leaf_mut(&mut self) -> __p::Option<&mut dyn __p::Any> where Self: 'static {
            match self { #leaf_mut __own => __p::Some(__own) }
        }
    });
    let named = impls.implement(
        Side::Describe,
        quote!(NamedVariant),
        quote! {
            const TAG: &'static __p::str = #tag;
            const NAMES: __p::Names = #names;

            #[inline]
            fn name(&self) -> &__p::str {
                match *self { #name }
            }
        },
    );
    quote!(#variants #mapping #named)
}

/// The impls of `From` that `impl_from` asks for.
fn conversions(impls: &Impls<'_>) -> TokenStream {
    let item = impls.item;
    let ty = &item.ty;
    let HelperGenerics { parameters, bounds, .. } = impls.helper_generics();
    let mut tokens = quote!();
    let mut has_flattened = false;
    for variant in item.variants.iter().filter(|variant| variant.attrs.has(Name::ImplFrom)) {
        let ident = &variant.ident;
        let (parameters, source) = match &variant.payload {
            Payload::Mapping(payload) => (parameters.clone(), payload.clone()),
            Payload::Flatten(inner) if !has_flattened => {
                has_flattened = true;
                (impls.parameters(quote!(), quote!(__T: __p::Into<#inner>)), quote!(__T))
            }
            _ => continue,
        };
        tokens.extend(quote! {
            #[automatically_derived]
            impl #parameters __p::From<#source> for #ty #bounds {
                fn from(__value: #source) -> Self {
                    Self::#ident(__p::Into::into(__value))
                }
            }
        });
    }
    tokens
}

impl Expander<'_> {
    fn keeps_unknown_keys(&self) -> bool {
        self.impls.item.attrs.has(Name::KeepUnknownKeys)
    }

    /// Arms of `select` that leave a former name to a flattened enum that has it.
    fn taken_former_names(&self) -> TokenStream {
        let former = self.impls.item.variants.iter().flat_map(|variant| &variant.former_name);
        let former: Vec<_> = former.map(LitStr::value).collect();
        if former.is_empty() {
            return quote!();
        }
        let arm =
            |ty| quote!(#(#former)|* if __p::Inner::<#ty>::OUTLINE.has_name(__name) => __p::None,);
        self.flattened().map(arm).collect()
    }

    fn flattened(&self) -> impl Iterator<Item = &TokenStream> {
        self.impls.item.variants.iter().filter_map(|variant| match &variant.payload {
            Payload::Flatten(ty) => Some(ty),
            _ => None,
        })
    }

    fn names(&self) -> TokenStream {
        let own = self.impls.item.variants.iter().filter_map(|variant| variant.spellings().next());
        let mut lists = vec![quote!(&[#(#own),*])];
        lists.extend(self.flattened().map(|ty| quote!(<#ty as __p::NamedVariant>::NAMES)));
        if lists.len() == 1 { lists.remove(0) } else { self.impls.joined(&lists) }
    }

    fn variant(&mut self, variant: &Variant) {
        let ident = &variant.ident;
        let payload = match &variant.payload {
            Payload::Fields(_) | Payload::Tuple(..) => self.inline(variant),
            Payload::Mapping(ty) => self.mapping(variant, ty),
            Payload::Flatten(ty) => self.flatten(variant, ty),
            Payload::Unknown(ty) => self.unknown(variant, ty),
            Payload::Faulty | Payload::Unnamed(_) => {
                self.arms.write.extend(faulty_arm(variant));
                self.arms.name.extend(faulty_arm(variant));
                return;
            }
        };
        let case = case(variant);
        let keeps = self.keeps_unknown_keys();
        self.arms.description.extend(quote!(__p::variant(#case, __p::Payload::#payload, #keeps),));
        if let Some(name) = variant.spellings().next() {
            self.arms.name.extend(quote!(Self::#ident { .. } => #name,));
        }
    }

    /// A variant with fields of its own. Like the other kinds, it yields its description.
    fn inline(&mut self, variant: &Variant) -> TokenStream {
        let fields = Fields { impls: self.impls, fields: variant.fields(), attrs: &variant.attrs };
        let Variant { ident, name, .. } = variant;
        let asking = self.keeps_unknown_keys().then(|| quote!(.asking_to_keep()));
        let Self { tag, arms, .. } = self;
        let Slots { types, starts } = fields.slots();
        let slots = fields.slot_pattern();
        let spellings = variant.read_names().map(LitStr::value);
        arms.partials.extend(partial_variant(ident, quote!(#(#types),*)));
        arms.select.extend(
            quote!(#(#spellings)|* if __tail.is_none() => __p::Some(Self::#ident(#(#starts),*)),),
        );
        let values;
        let finish;
        let write;
        if let Payload::Tuple(members, field) = &variant.payload {
            let members: Vec<_> = (1..=members.len()).map(binding).collect();
            let require_key = fields.require_keys();
            let tuple = fields.take(0);
            let key = &field.key;
            values = quote!((#(#members),*));
            finish = quote!({ #require_key let #values = #tuple; Self::#ident #values });
            write = quote!(__p::write_computed(|| #values, #key, __map, __cx));
        } else {
            values = fields.value_pattern();
            finish = fields.finish(&quote!(Self::#ident));
            write = fields.write();
        }
        arms.finish.extend(quote!(__Partial::#ident #slots => #finish,));
        arms.write.extend(quote! {
            Self::#ident #values => { __p::write_tag(#tag, __outer, #name, "", __map)?; #write }
        });
        if !types.is_empty() {
            let read_entry = fields.read_entry();
            let outline = fields.outline(usize::MAX);
            let key_action = fields.key_action();
            arms.read_entry.extend(quote!(__Partial::#ident #slots => #read_entry,));
            arms.key_action.extend(quote!(__Partial::#ident #slots => #key_action #asking,));
            arms.parts.extend(quote!(__p::Part { name: #name, outline: #outline },));
            arms.id_checks.extend(fields.id_checks());
        }
        let description = fields.describe();
        quote!(Fields(const { #description }))
    }

    /// What a payload and a flattened enum have in common.
    fn inner(&mut self, variant: &Variant, ty: &TokenStream, part: &str) {
        let ident = &variant.ident;
        let partial = self.impls.partial_of(ty);
        let inner = quote!(__p::Inner::<#ty>);
        let tag = &self.tag;
        let key_action = if self.keeps_unknown_keys() {
            quote!(#inner::key_action_asking_to_keep(__0, #tag))
        } else {
            quote!(#inner::key_action(__0))
        };
        let arms = &mut self.arms;
        arms.partials.extend(partial_variant(ident, quote!(#partial)));
        arms.key_action.extend(quote!(__Partial::#ident(__0) => #key_action,));
        arms.read_entry
            .extend(quote!(__Partial::#ident(__0) => #inner::read_entry(__0, __key, __map, __cx),));
        arms.finish.extend(
            quote!(__Partial::#ident(__0) => Self::#ident(#inner::finish::<_, __E>(__0, __cx)?),),
        );
        arms.parts.extend(enum_guards::part(part, ty));
        arms.id_checks.extend(inner_without_id(inner));
    }

    fn mapping(&mut self, variant: &Variant, ty: &TokenStream) -> TokenStream {
        self.inner(variant, ty, &variant.name.value());
        let Variant { ident, name, .. } = variant;
        let Self { tag, arms, .. } = self;
        let spellings = variant.read_names().map(LitStr::value);
        let inner = quote!(__p::Inner::<#ty>);
        arms.leaf.extend(quote!(Self::#ident(__0) => #inner::leaf(__0, #tag, #name),));
        arms.leaf_mut.extend(quote!(Self::#ident(__0) => #inner::leaf_mut(__0, #tag),));
        let Some(tail) = &variant.attrs.tail else {
            arms.select.extend(quote! {
                #(#spellings)|* => #inner::select(#tag, __tail, __fallback).map(Self::#ident),
            });
            arms.write.extend(quote! {
                Self::#ident(__0) => #inner::variant(__0, #tag, #name, __outer, __map, __cx),
            });
            return quote!(Mapping(#inner::describe));
        };
        arms.select.extend(quote!(#(#spellings)|* => __p::Some(Self::#ident(#inner::start())),));
        arms.write.extend(quote!(Self::#ident(__0) => {
            __p::write_tag(#tag, __outer, #name, #tail(__0), __map)?;
            #inner::beside(__0, |__key| __key == #tag, __map, __cx)
        }));
        quote!(WithTail(#inner::describe))
    }

    fn flatten(&mut self, variant: &Variant, ty: &TokenStream) -> TokenStream {
        self.inner(variant, ty, "");
        let ident = &variant.ident;
        let inner = quote!(__p::Inner::<#ty>);
        let later =
            self.impls.item.variants.iter().skip_while(|other| other.ident != *ident).skip(1);
        let later_has_name = later.filter_map(|other| match &other.payload {
            Payload::Flatten(ty) => Some(quote!(__p::Inner::<#ty>::OUTLINE.has_name(__tag))),
            _ => None,
        });
        let Self { tag, arms, .. } = self;
        arms.flattened.extend(quote! {
            .or_else(|| {
                if #inner::leaves_name(|| #(#later_has_name ||)* false) {
                    return __p::None;
                }
                #inner::select(#tag, __p::Some(__tag), __fallback).map(Self::#ident)
            })
        });
        arms.write.extend(quote!(Self::#ident(__0) => #inner::entries(__0, __outer, __map, __cx),));
        arms.leaf.extend(quote!(Self::#ident(__0) => #inner::leaf(__0, #tag, ""),));
        arms.leaf_mut.extend(quote!(Self::#ident(__0) => #inner::leaf_mut(__0, #tag),));
        arms.name.extend(quote!(Self::#ident(ref __0) => <#ty as __p::NamedVariant>::name(__0),));
        quote!(Flatten(#inner::describe))
    }

    fn unknown(&mut self, variant: &Variant, ty: &TokenStream) -> TokenStream {
        let ident = &variant.ident;
        let Self { tag, arms, .. } = self;
        let kept = quote_spanned!(local_at(ty)=> __0);
        arms.partials.extend(partial_variant(ident, quote!(__p::UnknownVariant)));
        arms.unknown =
            quote!(.or_else(|| __p::unknown_variant(__tag, __fallback).map(Self::#ident)));
        arms.key_action.extend(quote!(__Partial::#ident(__0) => __p::unknown_key_action(__0),));
        arms.finish.extend(quote!(__Partial::#ident(#kept) => Self::#ident(#kept),));
        arms.write.extend(
            quote!(Self::#ident(#kept) => __p::write_unknown_variant(#kept, #tag, __outer, __map),),
        );
        arms.leaf.extend(
            quote!(Self::#ident(#kept) => __p::Leaf::new(__p::UnknownVariant::name(#kept), #kept),),
        );
        arms.leaf_mut.extend(quote!(Self::#ident(#kept) => __p::Some(#kept),));
        arms.name.extend(quote!(Self::#ident(ref #kept) => __p::UnknownVariant::name(#kept),));
        quote!(Unknown)
    }
}
