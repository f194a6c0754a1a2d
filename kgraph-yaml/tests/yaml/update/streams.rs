//! Streams of several documents.

use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, ErrorKind, Value, update, update_all};

#[track_caller]
fn edits(before: &str, after: &str) {
    let documents: Vec<Value> =
        Deserializer::from_str(after).documents().map(Result::unwrap).collect();
    assert_eq!(update_all(before, &documents).unwrap(), after);
}

#[test]
fn documents_are_edited_added_removed_and_moved() {
    let text = "# file\n---\na: 1 # one\n# second\n---\nb: &x 2\nc: *x\n...\n";
    edits(text, text);
    edits(text, &text.replace("&x 2", "&x 3"));
    edits(text, &format!("{text}---\nd: 4\n"));
    edits(text, "# file\n# second\n---\nb: &x 2\nc: *x\n...\n");
    edits(text, "# file\n---\na: 1 # one\n");
    edits("a: 1 # one\n--- [2] # two\n", "--- [2] # two\n---\na: 1 # one\n");
    edits("# file\na: 1\n---\nb: 2\n", "# file\n---\nb: 2\n");
    edits("# none\n", "# none\na: 1\n---\nb: 2\n");
}

#[test]
fn one_value_cannot_update_several_documents() {
    assert_eq!(update("1\n--- 2\n", &1).unwrap_err().kind(), ErrorKind::MoreDocuments);
}
