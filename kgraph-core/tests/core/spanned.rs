//! `Spanned`.

use kgraph_core::{
    Location, Locator, Mapping, NamedVariant, Spanned, from_value, json_schema, load_strict,
    to_value,
};

use crate::round_trip;

#[derive(Debug, PartialEq, Mapping)]
struct Function {
    name: Spanned<String>,
    body: Spanned<Vec<Spanned<Operation>>>,
    note: Spanned<Option<String>>,
}

#[derive(Debug, PartialEq, NamedVariant)]
enum Operation {
    Add { to: Spanned<u8> },
}

const TEXT: &str = "name: é\nbody:\n  - type: Add\n    to: 1\n  - {to: 2, type: Add}\n";

fn position<T>(spanned: &Spanned<T>) -> (usize, usize, usize) {
    let at = spanned.location().unwrap();
    (at.line(), at.column(), at.index())
}

#[test]
fn yaml_gives_each_value_its_position() {
    let strict = load_strict(kgraph_yaml::Deserializer::from_str(TEXT)).unwrap();
    for function in [kgraph_yaml::from_str::<Function>(TEXT).unwrap(), strict] {
        assert_eq!(position(&function.name), (1, 7, 6));
        assert_eq!(position(&function.body), (3, 3, 17));
        assert_eq!(position(&function.body[0]), (3, 5, 19));
        let Operation::Add { to } = &*function.body[1];
        assert_eq!(position(to), (5, 10, 48));
        assert_eq!(function.note.location(), None);
    }
}

#[test]
fn a_payload_starts_after_its_tag() {
    #[derive(NamedVariant)]
    #[kgraph(external)]
    enum Stage {
        Tile(Spanned<u8>),
    }

    // The reader has a fast path for a tag, but not near the end of the text, nor with an anchor.
    let padding = " ".repeat(300);
    for item in ["- !Tile 4", "- !Tile &a 4", "- &a !Tile 4", "- !Tile\n  4", "[!Tile 4]"] {
        for text in [item.to_owned(), format!("{item}\n{padding}")] {
            let [Stage::Tile(size)] = kgraph_yaml::from_str(&text).unwrap();
            assert_eq!(size.location().map(|at| at.index()), text.find('4'), "{item}");
        }
    }
}

#[test]
fn other_formats_give_none_and_the_position_never_shows() {
    let function: Function = kgraph_yaml::from_str(TEXT).unwrap();
    round_trip(&function, "name: é\nbody:\n  - type: Add\n    to: 1\n  - type: Add\n    to: 2\n");
    let copies: [Function; 3] = [
        serde_json::from_str(&serde_json::to_string(&function).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&function).unwrap()).unwrap(),
        from_value(to_value(&function).unwrap()).unwrap(),
    ];
    for copy in copies {
        assert_eq!(copy, function);
        assert_eq!(copy.name.location(), None);
    }
    assert_eq!(json_schema::<Vec<Spanned<u8>>>(), json_schema::<Vec<u8>>());
}

#[test]
fn a_locator_agrees_with_counting_from_the_start() {
    let text = "\u{feff}".to_owned() + &"aé\r\n€ b\n\r𝄞 long line".repeat(200);
    let mut locator = Locator::default();
    for index in (0..text.len() + 2).rev().chain(0..text.len()) {
        assert_eq!(locator.locate(&text, index), Location::new(&text, index), "{index}");
    }
}
