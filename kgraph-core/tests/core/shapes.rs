//! The derives on every shape of type, under the strictest lints.

#![deny(warnings, clippy::all, clippy::pedantic, clippy::nursery)]

use std::borrow::Cow;

use kgraph_core::{EnumCase, Mapping, NamedVariant, Scalar, Sequence, UnknownKeys, UnknownVariant};

use crate::round_trip;

/// Generated code must not lean on the prelude.
#[expect(dead_code, non_camel_case_types, reason = "they only shadow")]
mod shadowing {
    use kgraph_core::{EnumCase, Mapping, NamedVariant, Sequence};

    struct Result;
    struct Option;
    struct Ok;
    struct Some;
    struct None;
    struct String;
    struct Default;
    struct str;
    mod core {}
    mod serde {}

    #[derive(Debug, PartialEq, Eq, NamedVariant)]
    pub(super) enum Choice {
        Wrapped(Keys),
        Inline { case: Case },
    }

    #[derive(Debug, PartialEq, Eq, Mapping)]
    pub(super) struct Keys {
        #[kgraph(default)]
        pub(super) list: List,
    }

    #[derive(Debug, PartialEq, Eq, ::std::default::Default, Sequence)]
    pub(super) struct List(pub(super) Vec<u8>);

    #[derive(Debug, PartialEq, Eq, EnumCase)]
    pub(super) enum Case {
        Only,
    }
}

#[test]
fn shadowed_names_do_not_matter() {
    use shadowing::{Case, Choice, Keys, List};
    round_trip(&Choice::Wrapped(Keys { list: List(vec![1]) }), "type: Wrapped\nlist: [1]\n");
    round_trip(&Choice::Inline { case: Case::Only }, "type: Inline\ncase: Only\n");
}

#[test]
fn generics_raw_identifiers_and_cfg() {
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(keys = ["type", "items", "present"])]
    struct Generic<T, const N: usize>
    where
        T: Copy,
    {
        r#type: T,
        items: [T; N],
        #[cfg(any())]
        absent: u8,
        #[cfg(test)]
        present: bool,
    }

    round_trip(
        &Generic { r#type: 1_u8, items: [2, 3], present: true },
        "type: 1\nitems: [2, 3]\npresent: true\n",
    );
}

#[test]
fn strings_are_borrowed_even_before_a_late_tag() {
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Message<'a> {
        Named { name: &'a str, note: Cow<'a, str> },
    }

    let text = "name: tile\nnote: \"a\\tb\"\ntype: Named\n";
    let Message::Named { name, note } = kgraph_yaml::from_str(text).unwrap();
    assert_eq!((name.as_ptr(), name, &*note), (text[6..].as_ptr(), "tile", "a\tb"));
}

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(flow, content = "value")]
enum Tree<T> {
    Empty,
    Leaf(T),
    Pair(u8, String),
    Named { left: Box<Self>, right: Option<Box<Self>> },
    All(Vec<Self>),
}

#[test]
fn every_kind_of_variant_and_recursion() {
    let named = Tree::Named { left: Box::new(Tree::Leaf(1_u8)), right: None };
    round_trip(
        &Tree::All(vec![Tree::Empty, Tree::Pair(2, "b".into()), named]),
        "{type: All, value: [{type: Empty}, {type: Pair, value: [2, b]}, {type: Named, left: {type: Leaf, value: 1}}]}\n",
    );
}

#[test]
fn tags_nest_unless_their_keys_differ() {
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Outer {
        Same(Middle),
        Other(Own),
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Middle {
        Deep(Tree<u8>),
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    #[kgraph(tag = "mode")]
    enum Own {
        Fast { by: u8 },
    }

    round_trip(&Outer::Same(Middle::Deep(Tree::Leaf(1))), "type: Same.Deep.Leaf\nvalue: 1\n");
    round_trip(&Outer::Other(Own::Fast { by: 2 }), "type: Other\nmode: Fast\nby: 2\n");
    let late = r#"{"by": 2, "mode": "Fast", "type": "Other"}"#;
    assert_eq!(kgraph_yaml::from_str::<Outer>(late).unwrap(), Outer::Other(Own::Fast { by: 2 }));
    assert_eq!(serde_json::from_str::<Outer>(late).unwrap(), Outer::Other(Own::Fast { by: 2 }));
}

#[test]
fn late_tags_work_through_anchors_merges_and_block_scalars() {
    let text = "\
- &base {value: &text \"a\", type: &kind Leaf}
- value: *text
  type: *kind
- value: |
    type: Empty
  <<: *base
- ? value
  : b
  \"type\": !!str Leaf
- *base
";
    let leaves = ["a", "a", "type: Empty\n", "b", "a"].map(|text| Tree::Leaf(text.to_owned()));
    assert_eq!(kgraph_yaml::from_str::<Vec<Tree<String>>>(text).unwrap(), leaves);
}

#[test]
fn what_is_unknown_is_tried_last_and_written_back() {
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Open {
        Known {
            key: u8,
        },
        #[kgraph(unknown)]
        Unknown(UnknownVariant),
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Both {
        #[kgraph(flatten)]
        Open(Open),
        #[kgraph(flatten)]
        Closed(Tree<u8>),
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Entry {
        #[kgraph(flatten)]
        inner: Both,
        #[kgraph(unknown)]
        rest: UnknownKeys,
    }

    let text = "- type: Known\n  key: 1\n  extra: 2\n- type: New.Kind\n  a: b\n- type: Empty\n";
    let entries: Vec<Entry> = kgraph_yaml::from_str(text).unwrap();
    assert_eq!(entries[2].inner, Both::Closed(Tree::Empty));
    round_trip(&entries, text);
}

#[test]
fn unit_and_tuple_structs() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Unit;
    #[derive(Debug, PartialEq, Sequence)]
    #[kgraph(flow)]
    struct Point(i8, Size, Mode);
    #[derive(Debug, PartialEq, Scalar)]
    #[kgraph(transparent)]
    struct Size(u32);
    #[derive(Debug, PartialEq, EnumCase)]
    #[kgraph(rename_all = "kebab-case")]
    enum Mode {
        ReadOnly = 4,
    }

    round_trip(&Unit, "{}\n");
    round_trip(&Point(-1, Size(2), Mode::ReadOnly), "[-1, 2, read-only]\n");
}
