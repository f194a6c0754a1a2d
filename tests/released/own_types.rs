//! The types of a user's own that `names.*` and `own_graph.*` were written from. Their names and
//! attributes must stay as they are.

#![allow(non_snake_case, non_camel_case_types, reason = "the rules differ on unusual names")]

use kgraph_core::{EnumCase, Mapping, NamedVariant};
use kgraph_rocm::rocroller::control::Operation;

/// For each rule, a module with types that use it. `Names` has a field for each module.
macro_rules! types_for_each_rule {
    ($($module:ident: $rule:tt,)*) => {
        $(mod $module {
            use super::*;

            #[derive(Debug, PartialEq, Mapping)]
            #[kgraph(rename_all = $rule)]
            pub(super) struct Fields {
                plain_name: u8,
                tileM: u8,
                Upper_first: u8,
                two__gaps: u8,
                _leading: u8,
                trailing_: u8,
                r#loop: u8,
                #[kgraph(default)]
                depthU: u8,
                maybeK: Option<u8>,
                #[kgraph(flatten)]
                flattened: Flattened,
                cases: Vec<Case>,
                tagged: Vec<Tagged>,
                adjacent: Vec<Adjacent>,
                untagged: Untagged,
            }

            #[derive(Debug, PartialEq, Mapping)]
            #[kgraph(rename_all = $rule)]
            struct Flattened {
                waveN: u8,
            }

            #[derive(Debug, PartialEq, EnumCase)]
            #[kgraph(rename_all = $rule)]
            enum Case {
                PlainName,
                F8_fnuz,
                BF8_OCP,
                LDSTile,
                lowerFirst,
            }

            #[derive(Debug, PartialEq, NamedVariant)]
            #[kgraph(rename_all = $rule, rename_all_fields = $rule)]
            enum Tagged {
                F8_fnuz { tileM: u8 },
                BF8_OCP,
                lowerFirst(Flattened),
            }

            #[derive(Debug, PartialEq, NamedVariant)]
            #[kgraph(rename_all = $rule, tag = "kind", content = "value")]
            enum Adjacent {
                F8_fnuz(u8),
                #[kgraph(rename_all = $rule)]
                BF8_OCP { tileM: u8 },
            }

            #[derive(Debug, PartialEq, NamedVariant)]
            #[kgraph(untagged, rename_all_fields = $rule)]
            enum Untagged {
                Tile { tileM: u8 },
            }

            pub(super) fn sample() -> Fields {
                Fields {
                    plain_name: 1,
                    tileM: 2,
                    Upper_first: 3,
                    two__gaps: 4,
                    _leading: 5,
                    trailing_: 6,
                    r#loop: 7,
                    depthU: 8,
                    maybeK: Some(9),
                    flattened: Flattened { waveN: 10 },
                    cases: vec![
                        Case::PlainName,
                        Case::F8_fnuz,
                        Case::BF8_OCP,
                        Case::LDSTile,
                        Case::lowerFirst,
                    ],
                    tagged: vec![
                        Tagged::F8_fnuz { tileM: 11 },
                        Tagged::BF8_OCP,
                        Tagged::lowerFirst(Flattened { waveN: 12 }),
                    ],
                    adjacent: vec![Adjacent::F8_fnuz(13), Adjacent::BF8_OCP { tileM: 14 }],
                    untagged: Untagged::Tile { tileM: 15 },
                }
            }
        })*

        #[derive(Debug, PartialEq, Mapping)]
        pub(crate) struct Names {
            $($module: $module::Fields,)*
        }

        pub(crate) fn names() -> Names {
            Names { $($module: $module::sample(),)* }
        }
    };
}

types_for_each_rule! {
    lower: "lowercase",
    upper: "UPPERCASE",
    pascal: "PascalCase",
    camel: "camelCase",
    snake: "snake_case",
    screaming_snake: "SCREAMING_SNAKE_CASE",
    kebab: "kebab-case",
    screaming_kebab: "SCREAMING-KEBAB-CASE",
}

#[derive(Debug, PartialEq, Mapping)]
#[kgraph(rename_all = "snake_case")]
pub(crate) struct Quantize {
    #[kgraph(default)]
    tileM: u32,
}

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(rename_all = "kebab-case")]
pub(crate) enum OwnOperation {
    F8_fnuz(Quantize),
    #[kgraph(flatten)]
    Builtin(Operation),
}

pub(crate) fn operation() -> OwnOperation {
    OwnOperation::F8_fnuz(Quantize { tileM: 64 })
}
