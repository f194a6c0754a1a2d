//! `rename_all` gives serde's names, and still reads those that version 0.2.0 wrote.

#![allow(non_snake_case, non_camel_case_types, reason = "the rules differ only on such names")]

use kgraph_core::{EnumCase, Mapping, NamedVariant};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::like_serde::{read, rewritten};

/// Declares each type under one rule, with the derives and the attribute of one crate.
macro_rules! types {
    ($attribute:ident, $rule:literal, $fields:path, $cases:path, $variants:path) => {
        #[derive(Default, $fields)]
        #[$attribute(rename_all = $rule)]
        pub(super) struct Fields {
            tileM: u8,
            wave_size: u8,
            _lead: u8,
            two__gaps_: u8,
            LDS_bytes: u8,
            r#in: u8,
            x1_2y: u8,
            größeÄ: u8,
        }

        #[derive($cases)]
        #[$attribute(rename_all = $rule)]
        pub(super) enum Cases {
            F8_fnuz,
            BFloat16,
            gfx90a,
            _Lead,
            A_B,
            r#Try,
            GrößeÄ,
        }

        #[derive($variants)]
        #[$attribute(tag = "op", rename_all = $rule, rename_all_fields = $rule)]
        pub(super) enum Variants {
            load_LDS {
                tileM: u8,
                wave_size: u8,
            },
            #[$attribute(rename_all = "kebab-case")]
            Own_rule {
                tile_N: u8,
            },
        }

        pub(super) fn written() -> serde_json::Value {
            use Cases::*;
            let cases = [F8_fnuz, BFloat16, gfx90a, _Lead, A_B, Try, GrößeÄ];
            let variants =
                [Variants::load_LDS { tileM: 1, wave_size: 2 }, Variants::Own_rule { tile_N: 3 }];
            serde_json::json!([Fields::default(), cases, variants])
        }
    };
}

macro_rules! rules {
    ($($test:ident $rule:literal)*) => {$(
        mod $test {
            mod ours {
                types!(kgraph, $rule, kgraph_core::Mapping, kgraph_core::EnumCase, kgraph_core::NamedVariant);
            }

            mod serdes {
                types!(serde, $rule, serde::Serialize, serde::Serialize, serde::Serialize);
            }

            #[test]
            fn gives_serdes_names() {
                assert_eq!(ours::written(), serdes::written());
                type All = (ours::Fields, Vec<ours::Cases>, Vec<ours::Variants>);
                let read: All = serde_json::from_value(serdes::written()).unwrap();
                assert_eq!(serde_json::json!(read), serdes::written());
            }
        }
    )*};
}

rules! {
    lower "lowercase" upper "UPPERCASE" pascal "PascalCase" camel "camelCase"
    snake "snake_case" screaming_snake "SCREAMING_SNAKE_CASE"
    kebab "kebab-case" screaming_kebab "SCREAMING-KEBAB-CASE"
}

#[derive(Debug, PartialEq, Mapping)]
#[kgraph(rename_all = "snake_case")]
struct Tile {
    tileM: u8,
}

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
enum Convert {
    F8_fnuz { wave_Size: u8 },
}

#[test]
fn the_names_of_version_0_2_are_read() {
    #[derive(Debug, PartialEq, EnumCase)]
    #[kgraph(rename_all = "PascalCase")]
    enum Gpu {
        gfx90a,
    }
    #[derive(Debug, PartialEq, EnumCase)]
    #[kgraph(rename_all = "SCREAMING-KEBAB-CASE")]
    enum Type {
        F8_fnuz,
    }
    #[derive(Deserialize)]
    struct Outer {
        #[serde(flatten)]
        tile: Tile,
    }

    assert_eq!(rewritten::<Tile>("tilem: 4"), "{tileM: 4}");
    assert_eq!(
        rewritten::<Convert>("{wave-size: 1, type: f8_fnuz}"),
        "{type: f8-fnuz, wave-Size: 1}"
    );
    assert_eq!(rewritten::<(Gpu, Type)>("[Gfx90a, F8_FNUZ]"), "[gfx90a, F8-FNUZ]");
    assert_eq!(kgraph_yaml::from_str::<Outer>("tilem: 4").unwrap().tile.tileM, 4);
    kgraph_yaml::from_str::<Tile>("{tilem: 4, tileM: 4}").unwrap_err();
}

#[test]
fn a_former_name_yields_within_its_type() {
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(rename_all = "lowercase")]
    struct Sizes {
        tileM: u8,
        tilem: u8,
        waveN: u8,
        WaveN: u8,
    }
    #[derive(Debug, PartialEq, EnumCase)]
    #[kgraph(rename_all = "kebab-case")]
    enum Type {
        F8_fnuz,
        #[kgraph(rename = "f8_fnuz")]
        Other,
    }

    let sizes = read::<Sizes>("{tilem: 2, tileM: 1, waveN: 3, WaveN: 4}");
    assert_eq!(sizes, Sizes { tileM: 1, tilem: 2, waveN: 3, WaveN: 4 });
    assert_eq!(read::<Vec<Type>>("[f8-fnuz, f8_fnuz]"), [Type::F8_fnuz, Type::Other]);
}

#[track_caller]
fn reads_back<T: Serialize + for<'de> Deserialize<'de> + PartialEq + std::fmt::Debug>(value: T) {
    assert_eq!(serde_json::from_value::<T>(json!(value)).unwrap(), value);
}

#[test]
fn a_former_key_yields_across_flatten() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Lower {
        tilem: u8,
    }
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(rename_all = "lowercase")]
    struct Around {
        tileM: u8,
        #[kgraph(flatten)]
        lower: Lower,
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Within {
        #[kgraph(flatten)]
        tile: Tile,
        tilem: u8,
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Beside {
        #[kgraph(flatten)]
        tile: Tile,
        #[kgraph(flatten)]
        lower: Lower,
    }

    reads_back(Around { tileM: 1, lower: Lower { tilem: 2 } });
    reads_back(Within { tile: Tile { tileM: 1 }, tilem: 2 });
    reads_back(Beside { tile: Tile { tileM: 1 }, lower: Lower { tilem: 2 } });
}

#[test]
fn a_former_variant_name_yields_across_flatten() {
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Lower {
        f8_fnuz,
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    #[kgraph(rename_all = "kebab-case")]
    enum Around {
        F8_fnuz,
        #[kgraph(flatten)]
        Lower(Lower),
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Beside {
        #[kgraph(flatten)]
        Convert(Convert),
        #[kgraph(flatten)]
        Lower(Lower),
    }

    reads_back([Around::F8_fnuz, Around::Lower(Lower::f8_fnuz)]);
    reads_back([Beside::Convert(Convert::F8_fnuz { wave_Size: 1 }), Beside::Lower(Lower::f8_fnuz)]);
}
