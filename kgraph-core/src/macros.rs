//! Shorthands for types that mirror another program's files.

/// Declares enums of another program's spellings, each with a case `Unknown` that keeps any other.
#[macro_export]
macro_rules! names {
    ($($(#[$attribute:meta])* $name:ident { $($cases:tt)* })*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, Hash, Default, $crate::EnumCase)]
        $(#[$attribute])*
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the cases are another program's spellings")]
        pub enum $name {
            $($cases)*
            /// A spelling that kgraph does not know.
            #[kgraph(unknown)]
            Unknown($crate::UnknownCase),
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::EnumCase::name(self))
            }
        }
    )*};
}

/// Gives optional fields accessors of the same name, which supply the default of an absent key.
#[macro_export]
macro_rules! defaults {
    ($name:ident { $($($field:ident),+: $type:ty = $default:expr;)* }) => {
        impl $name {$($(
            #[doc = concat!("The field, or `", stringify!($default), "` if its key is absent.")]
            pub fn $field(&self) -> $type {
                self.$field.clone().unwrap_or($default)
            }
        )+)*}
    };
}
