//! Types that do not write just what they read.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use kgraph_yaml::{ErrorKind, Options, from_str, update};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[track_caller]
fn edited<T: Serialize + DeserializeOwned>(text: &str, edit: impl FnOnce(&mut T)) -> String {
    let mut value = from_str(text).unwrap();
    assert_eq!(update(text, &value).unwrap(), text);
    edit(&mut value);
    update(text, &value).unwrap()
}

#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
struct Config {
    version: String,
    #[serde(alias = "tries")]
    retries: u32,
    ratio: f32,
    limits: Limits,
    required: Required,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<Stage>,
}

#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
struct Limits {
    low: u32,
    high: u32,
}

#[derive(Serialize, Deserialize, Default)]
struct Required {
    m: u32,
    n: u32,
}

#[derive(Serialize, Deserialize)]
enum Stage {
    Fuse,
    Tile(u32),
    Split { ways: u32 },
    Within(Box<Stage>),
}

#[test]
fn defaults_stay_absent_and_ignored_keys_and_spellings_stay() {
    let text = "version: 1.10\nunknown: [x] # mine\nretries: 0x10\nratio: 1\n";
    assert_eq!(edited(text, |it: &mut Config| it.ratio = 0.1), text.replace("o: 1", "o: 0.1"));
    assert_eq!(
        edited(text, |it: &mut Config| it.limits.high = 9),
        format!("{text}limits:\n  high: 9\n")
    );
    assert_eq!(
        edited(text, |it: &mut Config| it.required.n = 9),
        format!("{text}required:\n  m: 0\n  n: 9\n")
    );
    assert_eq!(edited("# none\n", |it: &mut Config| it.retries = 1), "# none\nretries: 1\n");
}

#[test]
fn a_key_keeps_its_other_name_and_a_number_its_quotes() {
    assert_eq!(edited("tries: 3 # c\n", |it: &mut Config| it.retries = 6), "tries: 6 # c\n");
    assert_eq!(edited("retries: '3'\n", |it: &mut Config| it.retries = 6), "retries: '6'\n");
}

#[test]
fn keys_that_are_not_written_while_empty_are_filled_and_removed() {
    let text = "note: ~ # why\nstages: [] # none\n";
    let filled = edited(text, |it: &mut Config| {
        it.note = Some("x".into());
        it.stages.push(Stage::Fuse);
    });
    assert_eq!(filled, "note: x # why\nstages: [Fuse] # none\n");
    assert_eq!(edited(&filled, |it: &mut Config| it.note = None), "stages: [Fuse] # none\n");
}

#[test]
fn variants_keep_their_form() {
    let text = "- !Tile 4 # tag\n- Tile: 4 # key\n- !Split\n  ways: 2 # two\n";
    let stages = |stages: &mut Vec<Stage>| {
        let within = Stage::Within(Box::new(Stage::Tile(1)));
        *stages = vec![Stage::Tile(5), Stage::Tile(6), Stage::Split { ways: 3 }, within];
    };
    let expected =
        "- !Tile 5 # tag\n- Tile: 6 # key\n- !Split\n  ways: 3 # two\n- !Within\n  Tile: 1\n";
    assert_eq!(edited(text, stages), expected);
}

#[test]
fn sets_and_hash_maps_keep_the_order_of_the_text() {
    let text = "- z # last\n- m\n- a # first\n- k\n";
    let expected = "- z # last\n- m\n- k\n";
    assert_eq!(edited(text, |it: &mut BTreeSet<String>| assert!(it.remove("a"))), expected);
    assert_eq!(edited(text, |it: &mut HashSet<String>| assert!(it.remove("a"))), expected);
    let grown =
        edited("0x2: b\n1: a\n", |it: &mut HashMap<u8, char>| it.extend([(2, 'x'), (0, 'c')]));
    assert_eq!(grown, "0x2: x\n1: a\n0: c\n");
}

#[test]
fn an_anchor_that_the_type_ignores_stays() {
    #[derive(Serialize, Deserialize)]
    struct Services {
        services: BTreeMap<String, Limits>,
    }
    let text = "x-base: &base {low: 1}\nservices:\n  a: *base\n  b:\n    <<: *base\n";
    let raise = |it: &mut Services| it.services.values_mut().for_each(|limits| limits.low = 2);
    let expected =
        "x-base: &base {low: 1}\nservices:\n  a: {low: 2}\n  b:\n    <<: *base\n    low: 2\n";
    assert_eq!(edited(text, raise), expected);
}

#[test]
fn a_default_that_follows_another_key_is_written_once_it_differs() {
    #[derive(Deserialize)]
    struct Written {
        m: u32,
        n: Option<u32>,
    }
    #[derive(Serialize, Deserialize)]
    #[serde(from = "Written")]
    struct Tile {
        m: u32,
        n: u32,
    }
    impl From<Written> for Tile {
        fn from(Written { m, n }: Written) -> Self {
            Self { m, n: n.unwrap_or(m) }
        }
    }
    assert_eq!(edited("m: 8 # c\n", |it: &mut Tile| it.m = 4), "m: 4 # c\nn: 8\n");
}

#[test]
fn a_value_that_no_text_loads_as_is_an_error() {
    #[derive(Serialize, Deserialize)]
    struct Counted {
        #[serde(skip_deserializing)]
        count: u32,
    }
    let error = update("# mine\n- {}\n", &vec![Counted { count: 1 }]).unwrap_err();
    assert_eq!(error.to_string(), "[0].count: the edited text would not read back as this value");
    assert_eq!(update("[", &0).unwrap_err().kind(), ErrorKind::Syntax);
}

#[test]
fn the_last_of_repeated_keys_is_edited() {
    let options = Options::new().repeated_keys(true);
    let value = BTreeMap::from([('a', 3)]);
    assert_eq!(options.update("a: 1\na: 2\nb: 1\nb: 2\n", &value).unwrap(), "a: 1\na: 3\n");
}

#[test]
fn the_tags_of_serde_yamls_value_stay_tags() {
    let value: serde_yaml::Value = serde_yaml::from_str("{a: !x [2], b: !y 3, '!c': 4}").unwrap();
    let text = kgraph_yaml::update("a: !x [1] # one\n", &value).unwrap();
    assert_eq!(text, "a: !x [2] # one\nb: !y 3\n'!c': 4\n");
}
