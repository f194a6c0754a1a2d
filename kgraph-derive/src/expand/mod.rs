//! From the model to tokens. Generated code calls shared functions in `kgraph_core::__private`,
//! which it knows as `__p`.

mod bounds;
mod cases;
mod common;
mod convert;
mod enum_guards;
mod external;
mod field_facts;
mod fields;
mod guards;
mod impls;
mod limits;
mod mapping;
mod search;
mod semantics;
mod snippets;
mod stub;
mod untagged;
mod variants;
mod version;
mod wrapper;

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::{Derive, Item};
use guards::Guards;
use impls::Impls;

pub(crate) fn expand(item: &Item<'_>) -> TokenStream {
    let impls = Impls::new(item);
    let mut guards = Guards::new(item);
    limits::add_guards(item, &mut guards);
    version::add_guard(item, &mut guards);
    let body = match item.derive {
        _ if item.misfit => stub::expand(&impls),
        _ if item.is_converted() => convert::expand(&impls, guards),
        _ if item.is_untagged() => untagged::expand(&impls, guards),
        _ if item.is_external() => external::expand(&impls, guards),
        Derive::Mapping => mapping::expand(&impls, guards),
        Derive::NamedVariant => variants::expand(&impls, guards),
        Derive::EnumCase => cases::expand(&impls, guards),
        Derive::Sequence => wrapper::sequence(&impls, guards),
        Derive::Scalar => wrapper::scalar(&impls, guards),
    };
    let conversions = convert::mapping_impls(&impls);
    let krate = item.attrs.krate.as_ref().map_or(quote!(::kgraph_core), |path| quote!(#path));
    quote! {
        const _: () = {
            use #krate::__private as __p;
            #[allow(unused_imports)]
            use __p::{NoMapping as _, Unmapped as _, Within as _};
            #body #conversions
        };
    }
}
