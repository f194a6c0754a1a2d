//! What the guard for stored files says of each sort of change.

use std::collections::BTreeMap;

use kgraph_core::schema::{BreakKind, breaks, breaks_between};
use kgraph_core::{Describe, EnumCase, Mapping, NamedVariant, Value, ValueExt, json_schema};
use serde_json::json;

use crate::types::{Adapted, Conditional, Containers, Keys, Listed, OpenOp, Wrapper};

/// The first line of each break. The old schema goes through JSON, as a stored one does.
#[track_caller]
fn changes<Old: Describe, New: Describe>() -> Vec<String> {
    let stored = serde_json::to_string(&json_schema::<Old>()).unwrap();
    let found = breaks::<New>(&kgraph_yaml::from_str(&stored).unwrap()).unwrap();
    found.iter().map(|found| found.to_string().lines().next().unwrap().to_owned()).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn a_type_does_not_break_itself() {
    assert_eq!(changes::<Keys, Keys>(), NONE);
    assert_eq!(changes::<Adapted, Adapted>(), NONE);
    assert_eq!(changes::<Containers, Containers>(), NONE);
    assert_eq!(changes::<Listed, Listed>(), NONE);
    assert_eq!(changes::<OpenOp, OpenOp>(), NONE);
    assert_eq!(changes::<Conditional, Conditional>(), NONE);
    assert_eq!(changes::<Wrapper, Wrapper>(), NONE);
    assert_eq!(changes::<(u128, i128), (u128, i128)>(), NONE);
}

#[test]
fn each_break_has_its_path_and_its_remedy() {
    #[derive(NamedVariant)]
    enum OldStage {
        Tile { size: u32, pad: bool },
        Fuse,
    }
    #[derive(Mapping)]
    struct Old {
        stages: Vec<OldStage>,
        names: BTreeMap<u16, (u8, u8)>,
    }
    #[derive(NamedVariant)]
    enum NewStage {
        Tile { size: u8 },
    }
    #[derive(Mapping)]
    struct New {
        stages: Vec<NewStage>,
        names: BTreeMap<u8, (u8, String)>,
        target: String,
    }

    assert_eq!(
        changes::<Old, New>(),
        [
            "target: the key `target` is new, and is required",
            "stages[].pad (with `type: Tile`): the key `pad` is gone",
            "stages[].type: the variant `Fuse` is gone",
            "names.<key>: the range was 0 to 65535, and is now 0 to 255",
            "stages[].size (with `type: Tile`): the range was 0 to 4294967295, and is now 0 to 255",
            "names.*[1]: was an integer, and is now a string: YAML loads it as text, and other \
             formats refuse it",
        ]
    );
    let gone = &breaks::<New>(&json_schema::<Old>()).unwrap()[1];
    assert_eq!((gone.kind, &*gone.path), (BreakKind::KeyGone, "stages[].pad"));
    assert_eq!(
        gone.remedy,
        "keep it, or put `alias = \"pad\"` on the field that replaces it; or raise `version` and \
         name the old type in `upgrade_from`"
    );
}

#[test]
fn recursive_types_end_and_a_break_is_reported_once() {
    #[derive(NamedVariant)]
    #[kgraph(content = "of")]
    enum Expression<T> {
        Literal(T),
        Sum(Vec<Expression<T>>),
        Negation(Box<Expression<T>>),
    }

    assert_eq!(changes::<Expression<u8>, Expression<i16>>(), NONE);
    assert_eq!(
        changes::<Expression<i8>, Expression<u8>>(),
        ["of (with `type: Literal`): the range was -128 to 127, and is now 0 to 255"]
    );
}

#[test]
fn an_alias_that_moves_changes_the_meaning() {
    #[derive(EnumCase)]
    enum OldType {
        #[kgraph(alias = "fp")]
        Float,
        Half,
    }
    #[derive(EnumCase)]
    enum NewType {
        Float,
        #[kgraph(alias = "fp")]
        Half,
    }
    #[derive(NamedVariant)]
    enum OldOperation {
        #[kgraph(alias = "Move")]
        Load {
            #[kgraph(alias = "n")]
            rows: Option<u8>,
            columns: Option<u8>,
        },
        Store,
    }
    #[derive(NamedVariant)]
    enum NewOperation {
        Load {
            rows: Option<u8>,
            #[kgraph(alias = "n")]
            columns: Option<u8>,
        },
        #[kgraph(alias = "Move")]
        Store,
    }

    assert_eq!(
        changes::<OldType, NewType>(),
        ["the document: `fp` was read as `Float`, and is now `Half`"]
    );
    let found = changes::<OldOperation, NewOperation>();
    for line in [
        "n (with `type: Load`): was read as `rows`, and is now `columns`",
        "type: `Move` was read as `Load`, and is now `Store`",
    ] {
        assert!(found.iter().any(|it| it == line), "{found:#?}");
    }
}

#[test]
fn the_order_of_an_untagged_enum_matters_where_its_variants_overlap() {
    #[derive(NamedVariant)]
    #[kgraph(untagged)]
    enum Either<L, R> {
        Left(L),
        Right(R),
    }
    #[derive(Mapping)]
    struct Rows {
        rows: u8,
    }
    #[derive(Mapping)]
    struct Columns {
        columns: u8,
    }

    assert_eq!(changes::<Either<u8, String>, Either<String, u8>>(), NONE);
    assert_eq!(changes::<Either<Rows, Columns>, Either<Columns, Rows>>(), NONE);
    assert_eq!(changes::<Either<u8, f64>, Either<u8, f64>>(), NONE);
    assert_eq!(changes::<u8, Either<u8, f64>>(), NONE);
    let moved =
        "the document: an integer may now be read as an earlier variant of the untagged enum";
    assert_eq!(
        changes::<Either<u8, f64>, Either<f64, u8>>(),
        [format!("{moved}, which takes a float")]
    );
    assert_eq!(
        changes::<Either<u8, u32>, Either<u16, u32>>(),
        [format!("{moved}, which takes an integer")]
    );
}

#[test]
fn a_float_that_rounds_an_integer_changes_its_meaning() {
    assert_eq!(changes::<u32, f64>(), NONE);
    assert_eq!(
        changes::<u32, f32>(),
        ["the document: was an integer, and is now a float, which rounds past 16777216"]
    );
}

#[test]
fn narrower_limits_are_breaks_and_wider_ones_are_not() {
    #[derive(Mapping)]
    struct Wide {
        #[kgraph(range(max = 0.1))]
        scale: f32,
        stages: Vec<u8>,
    }
    #[derive(Mapping)]
    struct Narrow {
        #[kgraph(range(min = 0.0, max = 0.1))]
        scale: f32,
        #[kgraph(length(min = 1))]
        stages: Vec<u8>,
    }

    assert_eq!(changes::<Narrow, Wide>(), NONE);
    assert_eq!(
        changes::<Wide, Narrow>(),
        [
            "scale: the range was at most 0.1, and is now 0.0 to 0.1",
            "stages: the length was unlimited, and is now at least 1",
        ]
    );
}

#[test]
fn a_default_may_be_written_otherwise_but_not_change() {
    #[derive(EnumCase)]
    enum OldMode {
        Fast,
    }
    #[derive(Mapping)]
    struct OldTuning {
        mode: OldMode,
    }
    #[derive(Mapping)]
    struct Old {
        #[kgraph(default = 8)]
        lanes: u8,
        #[kgraph(default = vec![OldTuning { mode: OldMode::Fast }])]
        tunings: Vec<OldTuning>,
        limit: Option<u8>,
    }
    #[derive(EnumCase)]
    enum Mode {
        #[kgraph(alias = "Fast")]
        Quick,
        Slow,
    }
    #[derive(Mapping)]
    struct Tuning {
        #[kgraph(alias = "mode")]
        speed: Mode,
        #[kgraph(default = 1)]
        rounds: u8,
    }
    #[derive(Mapping)]
    struct Same {
        #[kgraph(default = 8.0)]
        lanes: f32,
        #[kgraph(default = vec![Tuning { speed: Mode::Quick, rounds: 1 }])]
        tunings: Vec<Tuning>,
        limit: Option<u8>,
    }
    #[derive(Mapping)]
    struct Other {
        #[kgraph(default = 16)]
        lanes: u8,
        #[kgraph(default = vec![Tuning { speed: Mode::Slow, rounds: 1 }])]
        tunings: Vec<Tuning>,
        #[kgraph(default = Some(1))]
        limit: Option<u8>,
    }

    assert_eq!(changes::<Old, Same>(), NONE);
    assert_eq!(
        changes::<Old, Other>(),
        [
            "lanes: the default was `8`, and is now `16`",
            "tunings: the default was `[{mode: Fast}]`, and is now `[{speed: Slow, rounds: 1}]`",
            "limit: the default was `null`, and is now `1`",
        ]
    );
}

#[test]
fn an_integer_enum_may_be_renamed_but_not_renumbered() {
    macro_rules! enums {
        ($($name:ident $cases:tt)*) => {$(
            #[derive(EnumCase)]
            #[kgraph(integer)]
            enum $name $cases
        )*};
    }
    enums! {
        Old { Off, Full }
        Renamed { None, All, Debug }
        Inserted { Off, Some, Full }
        Moved { Off, Full = 4 }
    }

    assert_eq!(changes::<Old, Renamed>(), NONE);
    assert_eq!(changes::<Old, Inserted>(), ["the document: 1 was `Full`, and is now `Some`"]);
    assert_eq!(changes::<Old, Moved>(), ["the document: `Full` was 1, and is now 4"]);
}

#[test]
fn an_upgrade_covers_a_change_while_its_type_fits_the_old_files() {
    #[derive(Mapping)]
    struct First<T> {
        width: T,
    }
    #[derive(Mapping)]
    #[kgraph(version = 2, upgrade_from = First<u16>)]
    struct Second {
        lanes: u16,
    }
    #[derive(Mapping)]
    #[kgraph(version = 3, upgrade_from = Second)]
    struct Third {
        name: String,
    }
    #[derive(Mapping)]
    #[kgraph(version = 2)]
    struct Forgetful {
        lanes: u16,
    }
    impl From<First<u16>> for Second {
        fn from(first: First<u16>) -> Self {
            Self { lanes: first.width }
        }
    }
    impl From<Second> for Third {
        fn from(second: Second) -> Self {
            Self { name: second.lanes.to_string() }
        }
    }

    assert_eq!(changes::<First<u16>, Second>(), NONE);
    assert_eq!(changes::<First<u8>, Third>(), NONE);
    assert_eq!(changes::<Second, Third>(), NONE);
    assert_eq!(
        changes::<First<i8>, Third>(),
        ["width: the range was -128 to 127, and is now 0 to 65535"]
    );
    let first_is_gone = ["version: files of version 1 are no longer read"];
    assert_eq!(changes::<First<u16>, Forgetful>(), first_is_gone);
    assert_eq!(changes::<Second, Forgetful>(), first_is_gone);
    assert_eq!(changes::<Third, Second>(), ["version: files of version 3 are no longer read"]);
}

fn error(old: serde_json::Value) -> String {
    let old: Value = serde_json::from_value(old).unwrap();
    let error = breaks::<Value>(&old).unwrap_err().to_string();
    error.strip_prefix("not a schema that kgraph wrote: ").unwrap().to_owned()
}

#[test]
fn what_is_no_schema_of_ours_is_an_error() {
    let draft = "https://json-schema.org/draft/2020-12/schema";
    let with =
        |definition| json!({"$schema": draft, "$ref": "#/$defs/A", "$defs": {"A": definition}});
    for document in [json!(null), json!({}), json!([1]), json!({"lanes": 8})] {
        assert_eq!(error(document), "`$schema` is missing");
    }
    assert_eq!(error(json!({"$schema": draft, "type": "object"})), "`$defs` is missing");
    assert_eq!(error(with(json!({"oneOf": []}))), "unknown keyword `oneOf` at `/$defs/A`");
    assert_eq!(error(with(json!({"type": "integer"}))), "`type` is not a list at `/$defs/A`");
    assert_eq!(
        error(with(json!({"type": "object", "properties": {}}))),
        "`additionalProperties` is missing at `/$defs/A`"
    );
    assert_eq!(
        error(with(json!({"$ref": "#/$defs/B"}))),
        "there is no such definition at `/$defs/A/$ref`"
    );
    assert_eq!(
        error(with(json!({"$ref": "#/$defs/A"}))),
        "a definition refers only to itself at `/$defs/A`"
    );
    assert!(error(json!({"$schema": draft, "x-kgraph": 2, "$defs": {}})).contains("later release"));
}

/// The value, with one of its parts replaced, for each part in turn.
fn damaged(value: &Value, by: &Value) -> Vec<Value> {
    let mut all = vec![by.clone()];
    for (key, member) in value.entries() {
        for member in damaged(member, by) {
            let mut copy = value.clone();
            copy[key] = member;
            all.push(copy);
        }
    }
    for (index, item) in value.items().iter().enumerate() {
        for item in damaged(item, by) {
            let mut copy = value.clone();
            copy[index] = item;
            all.push(copy);
        }
    }
    all
}

#[test]
fn a_damaged_schema_never_panics() {
    let sound = json_schema::<(Keys, crate::types::Op)>();
    let mut refused = 0;
    for by in ["[]", "{}", "-1", "{$ref: '#/$defs/Keys'}"] {
        for old in damaged(&sound, &kgraph_yaml::from_str(by).unwrap()) {
            refused += usize::from(breaks_between(&old, &sound).is_err());
        }
    }
    assert!(refused > 100, "{refused}");
}
