//! Any bytes: no panic, the parser's paths agree, and what is read can be written and read again.

#![no_main]

use kgraph_core::{NamedVariant, Path, UnknownVariant, from_value};
use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, ErrorKind, Options, Value};
use serde::de::IgnoredAny;

#[derive(Debug, PartialEq, NamedVariant)]
enum Tagged {
    #[kgraph(unknown)]
    Any(UnknownVariant),
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = str::from_utf8(bytes) else {
        return drop(kgraph_yaml::from_slice::<Value>(bytes));
    };
    let options = Options::new()
        .max_alias_growth(1)
        .strict(text.len() % 5 == 0)
        .repeated_keys(text.len() % 3 == 0)
        .block_items_in_flow(text.len() % 2 == 0);
    let stream = || Deserializer::from_str(text).with_options(options);
    let valid = options.events(text, |_| {}).is_ok();
    assert_eq!(stream().documents::<IgnoredAny>().all(|document| document.is_ok()), valid);
    options.locate(text, &[&Path::new("a").join(1)]);
    options.leniencies(text);
    options.repeats(text);
    let tagged = options.from_str::<Tagged>(text);
    match stream().documents::<Value>().collect::<Result<Value, _>>() {
        Err(why) => assert!(!valid || why.kind() != ErrorKind::Syntax, "{why}"),
        Ok(documents) => {
            assert!(valid);
            // Looking ahead finds the tag that a plain reading does.
            if let (Ok(ahead), Ok(plain), Some(_)) =
                (tagged, from_value::<Tagged>(documents[0].clone()), documents[0]["type"].as_str())
            {
                assert_eq!(ahead.name(), plain.name());
            }
            let written = Options::new().max_depth(1000).to_string(&documents).unwrap();
            assert_eq!(
                Options::new().max_depth(1000).strict(true).from_str::<Value>(&written).unwrap(),
                documents,
                "{written}"
            );
        }
    }
});
