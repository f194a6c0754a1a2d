//! `#[derive(DataFlow)]`, for the operations of a rocRoller command.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Data, DataEnum, DataStruct, DeriveInput, Fields, Ident, Path};

use crate::errors::{self, Errors};
use crate::syntax::{code, each_entry};
use crate::tokens::local_at;

/// Each annotation, and the uses that it gives a field's tags.
const ANNOTATIONS: [(&str, &[&str]); 7] = [
    ("tag", &["Defines"]),
    ("input", &["Input", "Reads"]),
    ("output", &["Output", "Defines"]),
    ("listed_input", &["Input"]),
    ("listed_output", &["Output"]),
    ("reads", &["Reads"]),
    ("steps", &[]),
];

fn unknown(ident: &Ident, known: &[&str]) -> syn::Error {
    syn::Error::new(ident.span(), errors::unknown("annotation", &ident.to_string(), known))
}

pub(crate) fn expand(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let mut no_tag = None;
    let mut krate: Option<Path> = None;
    each_entry(&input.attrs, "command", errors, |ident, input| {
        match ident.to_string().as_str() {
            "no_tag" => no_tag = Some(ident.clone()),
            "crate" => krate = Some(code(input)?),
            _ => return Err(unknown(ident, &["no_tag", "crate"])),
        }
        Ok(())
    });
    let (flow, behavior) = match &input.data {
        Data::Struct(data) => (operation(input, data, no_tag.as_ref(), errors), None),
        Data::Enum(data) => dispatch(data, errors),
        Data::Union(data) => {
            errors.at(data.union_token, "a union is no operation; use a struct or an enum");
            (
                quote!(
                    fn uses(&self, _: &mut dyn ::core::ops::FnMut(__c::Use, __c::Tag)) {}
                ),
                None,
            )
        }
    };
    let ident = &input.ident;
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let behavior = behavior
        .map(|body| quote!(impl #parameters __c::Behavior for #ident #arguments #bounds { #body }));
    let krate = krate.map_or(quote!(::kgraph_rocm), |path| quote!(#path));
    quote! {
        const _: () = {
            use #krate::__private::command as __c;
            impl #parameters __c::DataFlow for #ident #arguments #bounds { #flow }
            #behavior
        };
    }
}

fn operation(
    input: &DeriveInput,
    data: &DataStruct,
    no_tag: Option<&Ident>,
    errors: &mut Errors,
) -> TokenStream {
    let before = errors.count();
    let mut tag = None;
    // What an operation reads comes before what it defines.
    let mut reads = quote!();
    let mut defines = quote!();
    for (field, member) in data.fields.iter().zip(data.fields.members()) {
        let mut uses = Vec::new();
        each_entry(&field.attrs, "command", errors, |ident, _| {
            let known = ANNOTATIONS.iter().find(|(name, _)| ident == name);
            let (name, own) =
                known.ok_or_else(|| unknown(ident, &ANNOTATIONS.map(|(name, _)| name)))?;
            match *name {
                "tag" if tag.is_some() => {
                    return Err(syn::Error::new(
                        ident.span(),
                        "an operation has one `tag`; remove this one",
                    ));
                }
                "tag" if no_tag.is_some() => {
                    return Err(syn::Error::new(
                        ident.span(),
                        "`tag` contradicts `no_tag`; remove one of them",
                    ));
                }
                "tag" => tag = Some(quote_spanned!(local_at(&field.ty)=> self.#member)),
                "steps" => reads.extend(quote!(__c::Use::visit_steps(&self.#member, __visit);)),
                _ => {}
            }
            uses.extend(own.iter().copied());
            Ok(())
        });
        uses.sort_unstable();
        uses.dedup();
        for name in uses {
            let ty = &field.ty;
            let usage = Ident::new(name, proc_macro2::Span::call_site());
            let visit = quote!(&mut |__tag| __visit(__c::Use::#usage, __tag));
            let statement = quote!(<#ty as __c::Tags>::each(&self.#member, #visit););
            if name == "Defines" {
                defines.extend(statement);
            } else {
                reads.extend(statement);
            }
        }
    }
    if tag.is_none() && no_tag.is_none() && errors.count() == before {
        errors.at(&input.ident, "this operation has no tag; mark a field `#[command(tag)]`, or the struct `#[command(no_tag)]`");
    }
    let tag = tag.map(|tag| {
        quote! {
            fn tag(&self) -> ::core::option::Option<__c::Tag> {
                ::core::option::Option::Some(#tag)
            }

            fn tag_mut(&mut self) -> ::core::option::Option<&mut __c::Tag> {
                ::core::option::Option::Some(&mut #tag)
            }
        }
    });
    quote! {
        #tag
        fn uses(&self, __visit: &mut dyn ::core::ops::FnMut(__c::Use, __c::Tag)) {
            #reads #defines
        }
    }
}

/// The bodies of `DataFlow` and `Behavior` for an enum of operations.
fn dispatch(data: &DataEnum, errors: &mut Errors) -> (TokenStream, Option<TokenStream>) {
    let is_newtype = |fields: &Fields| matches!(fields, Fields::Unnamed(_)) && fields.len() == 1;
    let (sound, faulty): (Vec<_>, Vec<_>) =
        data.variants.iter().partition(|variant| is_newtype(&variant.fields));
    for variant in &faulty {
        errors.at(
            &variant.ident,
            "each variant holds one operation, as in `Load(Load)`; give this one a struct",
        );
    }
    let call = |function: TokenStream, arguments: TokenStream| {
        let arms = sound.iter().map(|variant| {
            let ident = &variant.ident;
            let operation = quote_spanned!(local_at(&variant.fields)=> __operation);
            quote!(Self::#ident(#operation) => __c::#function(#operation, #arguments),)
        });
        let rest = (!faulty.is_empty()).then(|| quote!(_ => ::core::unreachable!(),));
        let subject = if data.variants.is_empty() { quote!(*self) } else { quote!(self) };
        quote!(match #subject { #(#arms)* #rest })
    };
    let tag = call(quote!(DataFlow::tag), quote!());
    let tag_mut = call(quote!(DataFlow::tag_mut), quote!());
    let uses = call(quote!(DataFlow::uses), quote!(__visit));
    let text = call(quote!(Behavior::text), quote!(__view));
    let allocate = call(quote!(Behavior::allocate), quote!(__allocator));
    let flow = quote! {
        fn tag(&self) -> ::core::option::Option<__c::Tag> { #tag }
        fn tag_mut(&mut self) -> ::core::option::Option<&mut __c::Tag> { #tag_mut }
        fn uses(&self, __visit: &mut dyn ::core::ops::FnMut(__c::Use, __c::Tag)) { #uses }
    };
    let result = |value: TokenStream| quote!(::core::result::Result<#value, __c::CommandError>);
    let string = result(quote!(::std::string::String));
    let unit = result(quote!(()));
    let behavior = quote! {
        fn text(&self, __view: &__c::View<'_>) -> #string { #text }
        fn allocate(&mut self, __allocator: &mut __c::Allocator<'_>) -> #unit { #allocate }
    };
    (flow, Some(behavior))
}
