//! `schema --against`.

use kgraph::DocumentTool;
use kgraph_core::{Mapping, json_schema};
use serde_json::json;

use crate::edited;
use crate::run::{Folder, kgraph};

#[test]
fn no_kind_breaks_its_own_schema() {
    let folder = Folder::new();
    for kind in ["graph", "command", "expression", "kernel", "tensile", "logic", "mapping", "any"] {
        let old = folder.file("old.json", kgraph("schema", &[&kind]).exits(0).out);
        let run = kgraph(&format!("schema {kind} --against"), &[&old]).exits(0);
        assert_eq!(run.out, "no breaks\n");
    }
}

#[test]
fn a_break_is_listed_with_its_remedy() {
    let folder = Folder::new();
    let schema = kgraph("schema command", &[]).exits(0).out;
    let old = folder.file("old.json", edited(&schema, "\"sync\": {", "\"wait\": {}, \"sync\": {"));

    let text = kgraph("schema command --against", &[&old]).exits(1).out;
    assert!(text.starts_with("wait: the key `wait` is gone\n  remedy: keep it"), "{text}");
    assert!(text.ends_with("\n1 break\n"), "{text}");

    let answer = kgraph("schema command --json --against", &[&old]).exits(1).json();
    let found = &answer["breaks"][0];
    assert_eq!([&found["kind"], &found["path"]], ["key-gone", "wait"]);
    assert_eq!(found["within"], json!([]));
}

#[test]
fn a_file_that_is_no_schema_stops_the_run() {
    let folder = Folder::new();
    for text in ["", "{}", "{\"sync\": true}", "{\"$schema\": "] {
        let old = folder.file("old.json", text);
        let run = kgraph("schema command --against", &[&old]).exits(2).says("not a schema");
        assert_eq!(run.out, "");
    }
    let absent = folder.path("absent.json");
    let answer = kgraph("schema command --json --against", &[&absent]).exits(2).json();
    assert!(answer["error"]["message"].as_str().unwrap().contains("absent.json"));
}

#[test]
fn a_document_tool_and_a_test_have_the_same_guard() {
    #[derive(Mapping)]
    struct Pipeline<T> {
        lanes: T,
    }

    let folder = Folder::new();
    let old = folder.file("old.json", json!(json_schema::<Pipeline<u16>>()).to_string());
    let arguments = ["pipeline", "schema", "--against", old.to_str().unwrap()];
    assert_eq!(DocumentTool::<Pipeline<u32>>::new().run(arguments), 0);
    assert_eq!(DocumentTool::<Pipeline<u8>>::new().run(arguments), 1);

    kgraph_file::assert_compatible::<Pipeline<u32>>(&old);
    let failure = std::panic::catch_unwind(|| kgraph_file::assert_compatible::<Pipeline<u8>>(&old));
    let message = failure.unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains("lanes: the range was 0 to 65535, and is now 0 to 255"), "{message}");
}
