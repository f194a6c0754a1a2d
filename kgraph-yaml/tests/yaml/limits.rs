//! What would take all the stack or memory.

use std::collections::HashMap;

use kgraph_yaml::{ErrorKind, Options, Value, from_str, to_string};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::refusal;

#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Chain(Option<Box<Chain>>);

#[test]
fn a_type_that_holds_itself_and_reads_nothing_is_stopped() {
    #[derive(Debug, Deserialize)]
    struct Newtypes(#[expect(dead_code, reason = "no value has this type")] Box<Newtypes>);
    #[derive(Debug, Deserialize)]
    #[serde(transparent)]
    struct Optional(#[expect(dead_code, reason = "only the error is seen")] Option<Box<Optional>>);

    let too_deep = "options and newtypes nest deeper than 255 levels at line 1 column";
    for text in ["1", "[]", "!t a"] {
        let refusals =
            [refusal::<Chain>(text), refusal::<Newtypes>(text), refusal::<Optional>(text)];
        assert_eq!(refusals.to_vec(), vec![format!("{too_deep} 1"); 3]);
    }
    assert_eq!(refusal::<HashMap<String, Chain>>("a: 1"), format!("{too_deep} 4"));
    for text in ["word: 1", "'a b': 1"] {
        assert_eq!(refusal::<HashMap<Chain, u8>>(text), format!("{too_deep} 1"));
    }
    assert_eq!(from_str::<Chain>("null").unwrap(), Chain(None));
    let long = (0..1000).fold(Chain(None), |inner, _| Chain(Some(Box::new(inner))));
    assert_eq!(to_string(&long).unwrap_err().kind(), ErrorKind::DepthLimit);
}

#[test]
fn options_and_newtypes_add_no_depth() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Nest(Option<Vec<Nest>>);

    let text = format!("{}null\n", "- ".repeat(Options::DEPTH));
    assert_eq!(to_string(&from_str::<Nest>(&text).unwrap()).unwrap(), text);
}

#[test]
fn aliases_are_limited_in_their_nodes_as_in_their_text() {
    // A growth of 1 allows 256 KiB of text, or the input's size, and 131,072 nodes.
    let read = |anchored: &str, aliases: usize| {
        let padding = "#".repeat(1 << 20);
        let text = format!("{padding}\n- &a {anchored}\n{}", "- *a\n".repeat(aliases));
        let lists = Options::new().max_alias_growth(1).from_str::<Vec<Vec<IgnoredAny>>>(&text);
        lists.map(|lists| lists.len()).map_err(|error| error.to_string())
    };
    let refused = |alias: usize| {
        let message = "aliases expand the input more than 1 times; raise `max_alias_growth`";
        Err(format!("[{alias}]: {message} at line {} column 3", alias + 2))
    };
    let dense = format!("[{}]", "0,".repeat(1024));
    assert_eq!(read(&dense, 128), Ok(129));
    assert_eq!(read(&dense, 129), refused(129));
    let long = format!("[{}]", "x".repeat(100_000));
    assert_eq!(read(&long, 11), Ok(12));
    assert_eq!(read(&long, 12), refused(12));
}

#[test]
fn a_long_tag_prefix_counts_as_an_alias_does() {
    let tags =
        |length| format!("%TAG !e! !{}\n---\n{}", "x".repeat(length), "- !e!a\n".repeat(2000));
    assert_eq!(from_str::<Vec<Value>>(&tags(200)).unwrap().len(), 2000);
    assert_eq!(from_str::<Value>(&tags(100_000)).unwrap_err().kind(), ErrorKind::AliasLimit);
}
