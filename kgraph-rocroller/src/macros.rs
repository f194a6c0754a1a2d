//! Shorthands for what many declarations share. None of them maps anything.

use std::any::Any;

use kgraph_core::Value;

/// An enum of built-in kinds, which a consumer's enum may flatten.
pub(crate) trait Builtin {
    /// The keys of a payload, if it is of one of these kinds.
    fn payload_of(payload: &dyn Any) -> Option<Value>;
}

/// Declares an enum with a variant for each of these types, `From` for each, and a variant that
/// keeps any other. A type that is much larger than the rest goes in a `Box`.
macro_rules! one_of {
    (
        $(#[$attribute:meta])*
        $name:ident { $($(#[$own:meta])* $variant:ident $(in $pointer:ident)?),* $(,)? }
    ) => {
        #[derive(Debug, Clone, PartialEq, kgraph_core::NamedVariant)]
        $(#[$attribute])*
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant is described by its type")]
        pub enum $name {
            $($(#[$own])* $variant($crate::macros::one_of!(@type $variant $($pointer)?)),)*
            /// A kind that kgraph does not know.
            #[kgraph(unknown)]
            Unknown(kgraph_core::UnknownVariant),
        }

        impl $crate::macros::Builtin for $name {
            fn payload_of(payload: &dyn std::any::Any) -> Option<kgraph_core::Value> {
                $(if let Some(payload) = payload.downcast_ref::<$variant>() {
                    return kgraph_core::to_value(payload).ok();
                })*
                None
            }
        }

        $(impl From<$variant> for $name {
            fn from(payload: $variant) -> Self {
                Self::$variant(payload.into())
            }
        })*
    };
    (@type $type:ident) => { $type };
    (@type $type:ident $pointer:ident) => { $pointer<$type> };
}

/// Gives structs a `new` that takes these fields, and leaves any others at their defaults.
macro_rules! constructors {
    ($($name:ident($($field:ident: $type:ty),*);)*) => {$(
        impl $name {
            /// Makes one from its main fields.
            pub fn new($($field: $type),*) -> Self {
                let mut value = Self::default();
                $(value.$field = $field.into();)*
                value
            }
        }
    )*};
}

pub(crate) use constructors;
pub(crate) use one_of;
