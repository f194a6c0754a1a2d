//! What one check says of limits, deprecations, versions and each form of enum.

use kgraph_core::{EnumCase, Finding, Mapping, NamedVariant, Scalars, Value, conform};

use crate::documents;

#[derive(Debug, Mapping)]
struct Old {
    #[kgraph(range(max = 8))]
    width: u8,
    #[kgraph(default)]
    address: Option<std::net::IpAddr>,
}

#[derive(Debug, Mapping)]
#[kgraph(version = 2, upgrade_from = Old)]
struct Pipeline {
    #[kgraph(length(min = 1, max = 3))]
    stages: Vec<Stage>,
    #[kgraph(range(min = 1, max = 64), default = 8, deprecated(alias = "width"))]
    lanes: u32,
    #[kgraph(range(max = 0.1))]
    slack: Option<f32>,
    #[kgraph(deprecated = "it has no effect")]
    fast: Option<bool>,
    last: Option<Stage>,
    level: Option<Level>,
    scope: Option<Scope>,
    operation: Option<Operation>,
}

impl From<Old> for Pipeline {
    fn from(old: Old) -> Self {
        Self {
            stages: vec![Stage::Fuse],
            lanes: old.width.into(),
            slack: None,
            fast: None,
            last: None,
            level: None,
            scope: None,
            operation: None,
        }
    }
}

#[derive(Debug, NamedVariant)]
#[kgraph(external)]
enum Stage {
    #[kgraph(deprecated(alias = "Merge", note = "it goes in 2028"))]
    Fuse,
    Tile(u32),
    #[kgraph(deprecated)]
    Split(u8, char),
    Unroll {
        #[kgraph(range(min = 2))]
        factor: u8,
        mark: Option<char>,
    },
}

#[derive(Debug, EnumCase)]
#[kgraph(integer)]
enum Level {
    Low,
    #[kgraph(deprecated)]
    High = 4,
}

#[derive(Debug, EnumCase)]
#[kgraph(ignore_case)]
enum Scope {
    #[kgraph(deprecated(alias = "Block"))]
    Workgroup,
}

#[derive(Debug, NamedVariant)]
enum Operation {
    #[kgraph(rename = "arith.addi", deprecated(alias = "Add"))]
    Add {
        width: u8,
    },
    Builtin(Builtin),
}

#[derive(Debug, NamedVariant)]
enum Builtin {
    #[kgraph(deprecated = "use a fence")]
    Barrier,
}

/// Each finding as its rule and text, once it is seen that the reader agrees.
#[track_caller]
fn check(text: &str) -> Vec<String> {
    let value: Value = kgraph_yaml::from_str(text).unwrap();
    let findings = conform::<Pipeline>(&value, Scalars::Textual);
    let loads = kgraph_yaml::from_str::<Pipeline>(text).is_ok();
    assert_eq!(loads, !findings.iter().any(Finding::is_error), "{findings:?}");
    findings.iter().map(|finding| format!("[{}] {finding}", finding.rule)).collect()
}

#[test]
fn every_fault_is_reported_at_once_at_its_own_path() {
    let text = "
        stages:
          - !Tile wide
          - !Unroll {factor: 1, mark: ab, mrak: c}
          - {Unroll: {factor: 0}}
          - Tile
          - !Fuse 3
          - !Tiel 4
          - {Tile: 1, Fuse: null}
        lanes: 65
        slack: 0.2
        last: !Split [300, ab]
        level: 2
        operation: {type: Barrier}
        version: 2";
    assert_eq!(
        check(text),
        [
            "[wrong-type] stages[0]: expected an integer (u32), found the string `wide`",
            "[invalid-value] stages[1].factor: expected a number of at least 2, found 1",
            "[invalid-value] stages[1].mark: invalid value: string \"ab\", expected a character",
            "[unknown-key] stages[1].mrak: unknown key `mrak`; did you mean `mark`?",
            "[invalid-value] stages[2].Unroll.factor: expected a number of at least 2, found 0",
            "[wrong-type] stages[3]: `Tile` holds a value; write `{Tile: VALUE}`",
            "[wrong-type] stages[4]: `Fuse` holds no value, found the integer `3`",
            "[unknown-name] stages[5]: unknown Stage `Tiel`; did you mean `Tile`?",
            "[wrong-type] stages[6]: expected one key, a variant of `Stage`, found 2",
            "[wrong-length] stages: expected a length from 1 to 3, found 7",
            "[invalid-value] lanes: expected a number from 1 to 64, found 65",
            "[invalid-value] slack: expected a number of at most 0.1, found 0.2",
            "[wrong-type] last[0]: expected an integer (u8), found the integer `300`",
            "[invalid-value] level: expected one of 0 (Low), 4 (High), found 2",
            "[unknown-name] operation.type: unknown name `Barrier`; did you mean `Builtin.Barrier`, \
             or does the variant `Builtin` lack `#[kgraph(flatten)]`?",
            "[deprecated] last: the name `Split` is deprecated",
        ]
    );
}

#[test]
fn the_check_and_the_reader_agree_on_random_documents() {
    fn agree<T: kgraph_core::Describe + serde::de::DeserializeOwned>() {
        documents::for_each::<T>(|text| {
            let Ok(value) = kgraph_yaml::from_str::<Value>(text) else { return false };
            let findings = conform::<T>(&value, Scalars::Textual);
            let loads = kgraph_yaml::from_str::<T>(text).is_ok();
            assert_eq!(loads, !findings.iter().any(Finding::is_error), "{text}: {findings:?}");
            loads
        });
    }

    agree::<Pipeline>();
    agree::<Vec<Option<Stage>>>();
    agree::<Vec<Level>>();
}

#[test]
fn a_sound_document_has_no_finding() {
    let text = "{version: 2, stages: [Fuse, !Tile 4, {Tile: 4}], slack: 0.100000001, last: null, \
                level: 0, operation: {type: arith.addi, width: 8}}";
    assert_eq!(check(text), [""; 0]);
    assert_eq!(check("{version: 2, stages: [Fuse], last: !Fuse }"), [""; 0]);
}

#[test]
fn what_is_deprecated_loads_with_a_warning() {
    let text = "{version: 2, stages: [Merge, Merge], width: 4, fast: true, level: 4, scope: BLOCK, \
                operation: {type: Builtin.Barrier}}";
    assert_eq!(
        check(text),
        [
            "[deprecated] stages[0]: the name `Merge` is deprecated; write `Fuse`: it goes in 2028 \
             (and 1 more)",
            "[deprecated] width: the key `width` is deprecated; write `lanes`",
            "[deprecated] fast: the key `fast` is deprecated: it has no effect",
            "[deprecated] level: the name `High` is deprecated",
            "[deprecated] scope: the name `Block` is deprecated; write `Workgroup`",
            "[deprecated] operation.type: the name `Barrier` is deprecated: use a fence",
        ]
    );
}

#[test]
fn an_older_version_is_checked_as_its_own_type() {
    assert_eq!(check("width: 8"), [""; 0]);
    for version in ["", ", version: 1"] {
        let findings = check(&format!("{{width: 9, address: nope, lanes: 1{version}}}"));
        let starts = ["[invalid-value] width:", "[invalid-value] address:", "[unknown-key] lanes:"];
        assert_eq!(findings.len(), starts.len(), "{findings:?}");
        assert!(findings.iter().zip(starts).all(|(text, start)| text.starts_with(start)));
    }
    assert_eq!(
        check("{new: 1, version: 3}"),
        ["[unknown-version] version: version 3 is newer than version 2, the newest of `Pipeline`"]
    );
    assert_eq!(
        check("{version: two}"),
        ["[wrong-type] version: expected a version number, found the string `two`"]
    );
}

#[test]
fn named_fields_may_be_a_list_in_message_pack() {
    let packed = rmp_serde::to_vec(&Stage::Unroll { factor: 2, mark: None }).unwrap();
    let value: Value = rmp_serde::from_slice(&packed).unwrap();
    assert_eq!(conform::<Stage>(&value, Scalars::Typed), []);
}

#[test]
fn an_error_in_looking_ahead_is_not_blamed_on_the_first_key() {
    fn error<T: serde::de::DeserializeOwned + std::fmt::Debug>(text: &str) -> String {
        let value: Value = kgraph_yaml::from_str(text).unwrap();
        kgraph_core::from_value::<T>(value).unwrap_err().to_string()
    }

    assert_eq!(error::<Vec<Operation>>("[{width: 1}]"), "[0]: missing field `type`");
    assert!(error::<Operation>("{width: 1, type: Nope}").starts_with("type: unknown name"));
    assert!(error::<Pipeline>("{width: 1, version: 3}").starts_with("version: version 3"));
    let json = serde_json::from_str::<Operation>(r#"{"width": 1}"#).unwrap_err();
    assert!(json.to_string().starts_with("missing field `type`"), "{json}");
}
