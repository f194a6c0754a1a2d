//! Answers and documents as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use kgraph_file::text::Json;
use kgraph_file::{Error, Format, Limits};

fn written(style: Json, answer: &impl serde::Serialize) -> String {
    let mut bytes = Vec::new();
    style.write(&mut bytes, answer).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn an_answer_spells_out_the_numbers_that_json_lacks() {
    assert_eq!(Json::line(&[1.5, 2.0]).unwrap(), "[1.5,2.0]");
    assert_eq!(Json::line(&[1.5, f64::INFINITY]).unwrap(), r#"[1.5,"inf"]"#);
}

#[test]
fn an_answer_cannot_act_on_a_terminal() {
    let text = "é\u{1b}\u{7f}\u{9b}\u{202e}";
    let escaped = r#""é\u001b\u007f\u009b\u202e""#;
    assert_eq!(Json::line(&text).unwrap(), escaped);
    assert_eq!(written(Json::Indented, &text), escaped);
    assert_eq!(Json::line(&"\u{7f}").unwrap(), r#""\u007f""#);
}

#[test]
fn a_long_document_is_written_in_pieces_until_the_writer_fails() {
    struct TakesOnePiece(Vec<u8>);

    impl Write for TakesOnePiece {
        fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
            if self.0.is_empty() {
                self.0.write(piece)
            } else {
                Err(io::ErrorKind::StorageFull.into())
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let numbers: Vec<u32> = (0..100_000).collect();
    let whole = Format::Json.encode(&numbers, Limits::default()).unwrap();
    assert!(whole == (serde_json::to_string(&numbers).unwrap() + "\n").as_bytes());

    let mut writer = TakesOnePiece(Vec::new());
    let error = Format::Json.write(&mut writer, &numbers, Limits::default()).unwrap_err();
    assert!(
        matches!(&error, Error::Io(why) if why.kind() == io::ErrorKind::StorageFull),
        "{error}"
    );
    assert!(!writer.0.is_empty() && whole.starts_with(&writer.0));
}

#[test]
fn an_answer_is_laid_out_as_by_serde_json() {
    for items in [vec![], vec![vec![]], vec![vec!["a\nb", "é"], vec![], vec!["c"]]] {
        let answer = BTreeMap::from([(1, &items), (2, &items)]);
        let indented = serde_json::to_string_pretty(&answer).unwrap();
        assert_eq!(written(Json::Indented, &answer), indented);
        assert_eq!(Json::line(&answer).unwrap(), serde_json::to_string(&answer).unwrap());
    }
}

#[test]
fn an_answer_may_quote_any_yaml() {
    let text = "{[1]: !Tile 4, null: !!binary aGk=, a: </script>}";
    let quoted: kgraph_core::Value = kgraph_yaml::from_str(text).unwrap();
    let json = r#"{"[1]":{"Tile":4},"null":"aGk=","a":"\u003c/script>"}"#;
    assert_eq!(written(Json::Script, &quoted), json);
}
