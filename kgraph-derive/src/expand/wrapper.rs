//! `#[derive(Sequence)]` and `#[derive(Scalar)]`: types written as another type is.

use proc_macro2::TokenStream;
use quote::quote;

use super::bounds::Side;
use super::common::Bodies;
use super::guards::Guards;
use super::impls::Impls;
use super::limits;
use super::snippets::{binding, style, together};
use crate::attr::Name;
use crate::model::{Field, Role};

pub(super) fn sequence(impls: &Impls<'_>, guards: Guards<'_>) -> TokenStream {
    let inner = inner_type(&impls.item.fields);
    let marker = impls.implement(Side::Describe, quote!(Sequence), quote!());
    let common = impls.common(wrapping(impls, quote!(__p::sequence_shape::<#inner>())), guards);
    let limits = limits::of_wrapper(impls);
    quote!(#marker #common #limits)
}

pub(super) fn scalar(impls: &Impls<'_>, guards: Guards<'_>) -> TokenStream {
    let inner = inner_type(&impls.item.fields);
    let bodies = if impls.item.attrs.has(Name::Transparent) {
        let constants = quote!(const NUMBER: __p::bool = <#inner as __p::Describe>::NUMBER;);
        Bodies { constants, ..wrapping(impls, quote!(<#inner as __p::Describe>::describe().shape)) }
    } else {
        Bodies {
            shape: quote!(__p::Shape::Parsed),
            constants: quote!(),
            read: quote!(<__p::Text as __p::Adapter<Self>>::read(__d, &())),
            write: quote!(<__p::Text as __p::Adapter<Self>>::write(self, __s, &())),
        }
    };
    let common = impls.common(bodies, guards);
    let limits = impls.item.attrs.has(Name::Transparent).then(|| limits::of_wrapper(impls));
    quote!(#common #limits)
}

/// The fields but for the markers beside a transparent one.
fn written(fields: &[Field]) -> Vec<&Field> {
    fields.iter().filter(|field| field.role != Role::Skip).collect()
}

/// The type of the one field, or a tuple of them all.
pub(super) fn inner_type(fields: &[Field]) -> TokenStream {
    let types: Vec<_> = written(fields).iter().map(|field| &field.ty).collect();
    together(&types)
}

fn wrapping(impls: &Impls<'_>, shape: TokenStream) -> Bodies {
    let item = impls.item;
    let inner = inner_type(&item.fields);
    let members: Vec<_> = written(&item.fields).iter().map(|field| &field.member).collect();
    let markers =
        item.fields.iter().filter(|field| field.role == Role::Skip).map(|field| &field.member);
    let bindings: Vec<_> = (0..members.len()).map(binding).collect();
    let style = style(&item.attrs);
    // The braces make an aligned copy of a packed field.
    let borrow =
        |member| if item.is_packed { quote!(&{ self.#member }) } else { quote!(&self.#member) };
    let borrowed: Vec<_> = members.iter().map(borrow).collect();
    let pattern = together(&bindings);
    let value = match &borrowed[..] {
        [only] => quote!(#only),
        all => quote!(&(#(#all),*)),
    };
    Bodies {
        shape,
        constants: quote!(),
        read: quote! {
            let #pattern = <#inner as __p::Read<_>>::read(__d, __cx)?;
            __p::Ok(Self { #(#members: #bindings,)* #(#markers: __p::PhantomData,)* })
        },
        write: quote!(__p::write_styled(#value, #style, __s, __cx)),
    }
}
