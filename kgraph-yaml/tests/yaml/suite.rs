//! The cases of yaml-test-suite, from the corpus beside the repository.

use std::fmt::Write;

use kgraph_yaml::events::{Event, Properties, ScalarStyle};
use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, Options, Value};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::STRICT;

pub(crate) const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/corpus");

#[derive(Deserialize)]
pub(crate) struct Case {
    id: String,
    pub(crate) yaml: String,
    error: bool,
    events: String,
    json: Option<String>,
}

pub(crate) fn cases() -> Vec<Case> {
    let lines = std::fs::read_to_string(format!("{CORPUS}/yaml-test-suite/cases.jsonl")).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs `fault` on all cases that are valid, or all that are not, and says how many there were.
fn each(invalid: bool, fault: impl Fn(&Case) -> Option<String>) -> usize {
    let cases: Vec<_> = cases().into_iter().filter(|case| case.error == invalid).collect();
    let describe = |case: &Case| Some(format!("{} {:?}\n{}\n", case.id, case.yaml, fault(case)?));
    let faults: String = cases.iter().filter_map(describe).collect();
    assert!(faults.is_empty(), "{faults}");
    cases.len()
}

fn notation(text: &str, options: Options) -> kgraph_yaml::Result<String> {
    let node = |start: &str, flow: &str, Properties { anchor, tag }: Properties<'_>| {
        let anchor = anchor.map_or(String::new(), |name| format!(" &{name}"));
        format!("{start}{flow}{anchor}{}", tag.map_or(String::new(), |tag| format!(" <{tag}>")))
    };
    let when = |condition: bool, text: &'static str| if condition { text } else { "" };
    let mut lines = String::from("+STR\n");
    options.events(text, |event| {
        let line = match event {
            Event::DocumentStart { marked } => format!("+DOC{}", when(marked, " ---")),
            Event::DocumentEnd { marked } => format!("-DOC{}", when(marked, " ...")),
            Event::MapStart { properties, flow } => node("+MAP", when(flow, " {}"), properties),
            Event::ListStart { properties, flow } => node("+SEQ", when(flow, " []"), properties),
            Event::MapEnd => "-MAP".into(),
            Event::ListEnd => "-SEQ".into(),
            Event::Alias { name } => format!("=ALI *{name}"),
            Event::Scalar { properties, style, text } => {
                let style = match style {
                    ScalarStyle::Plain => ':',
                    ScalarStyle::SingleQuoted => '\'',
                    ScalarStyle::DoubleQuoted => '"',
                    ScalarStyle::Literal => '|',
                    ScalarStyle::Folded => '>',
                };
                let escapes =
                    [("\\", "\\\\"), ("\n", "\\n"), ("\t", "\\t"), ("\r", "\\r"), ("\x08", "\\b")];
                let text =
                    escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
                format!("{} {style}{text}", node("=VAL", "", properties))
            }
        };
        writeln!(lines, "{line}").unwrap();
    })?;
    Ok(lines + "-STR\n")
}

fn documents<'de, T: Deserialize<'de>>(text: &'de str) -> kgraph_yaml::Result<Vec<T>> {
    Deserializer::from_str(text).with_options(STRICT.repeated_keys(true)).documents().collect()
}

#[test]
#[ignore = "needs ../shared"]
fn valid_cases_give_their_events_with_any_line_end() {
    let fault = |case: &Case| {
        let ways = ["\n", "\r\n", "\r"].map(|end| [(end, STRICT), (end, Options::new())]);
        ways.into_iter().flatten().find_map(|(end, options)| {
            match notation(&case.yaml.replace('\n', end), options) {
                Ok(events) => {
                    (events != case.events).then(|| format!("{events}expected\n{}", case.events))
                }
                Err(error) => Some(error.to_string()),
            }
        })
    };
    assert_eq!(each(false, fault), 308);
}

#[test]
#[ignore = "needs ../shared"]
fn invalid_cases_are_refused_by_every_path_in_strict_mode() {
    let fault = |case: &Case| {
        let text = &case.yaml;
        let read = [
            notation(text, STRICT).is_ok(),
            documents::<Value>(text).is_ok(),
            documents::<IgnoredAny>(text).is_ok(),
        ];
        read.contains(&true).then(|| format!("accepted: {read:?}"))
    };
    assert_eq!(each(true, fault), 94);
}

#[test]
#[ignore = "needs ../shared"]
fn valid_cases_give_their_json() {
    fn by_value(json: serde_json::Value) -> serde_json::Value {
        match json {
            serde_json::Value::Number(number) => number.as_f64().into(),
            serde_json::Value::Array(items) => items.into_iter().map(by_value).collect(),
            serde_json::Value::Object(map) => {
                map.into_iter().map(|(key, value)| (key, by_value(value))).collect()
            }
            other => other,
        }
    }

    assert_eq!(cases().iter().filter(|case| !case.error && case.json.is_some()).count(), 279);
    each(false, |case| {
        let expected = serde_json::Deserializer::from_str(case.json.as_ref()?).into_iter();
        let expected = by_value(expected.map(Result::<serde_json::Value, _>::unwrap).collect());
        match Deserializer::from_str(&case.yaml).documents::<serde_json::Value>().collect() {
            Ok(found) => Some(by_value(found))
                .filter(|found| *found != expected)
                .map(|found| found.to_string()),
            Err(error) => Some(error.to_string()),
        }
    });
}

#[test]
#[ignore = "needs ../shared"]
fn valid_cases_survive_being_written() {
    let count = each(false, |case| {
        match documents::<IgnoredAny>(&case.yaml).and(documents::<Value>(&case.yaml)) {
            Ok(values) => {
                let text = kgraph_yaml::to_string(&values).unwrap();
                (STRICT.from_str::<Vec<Value>>(&text).ok() != Some(values)).then_some(text)
            }
            Err(error) => Some(error.to_string()),
        }
    });
    assert_eq!(count, 308);
}

#[test]
#[ignore = "needs ../shared"]
fn only_the_invalid_cases_that_others_agree_on_are_read() {
    let mut cases = cases();
    cases.retain(|case| case.error && notation(&case.yaml, crate::OWN).is_ok());
    let read: Vec<_> = cases.iter().map(|case| case.id.as_str()).collect();
    assert_eq!(
        read.join(" "),
        "9C9N 9HCY 9JBA CVW2 DK95/01 EB22 G5U8 MUS6/01 QB6E RHX7 S98Z SU5Z YJV2"
    );
}
