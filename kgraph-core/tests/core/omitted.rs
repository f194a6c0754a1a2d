//! What is left out on writing comes back as it was.

use kgraph_core::{Mapping, Sequence};

#[derive(Debug, PartialEq, Sequence)]
struct Sizes(Vec<u8>);

impl Sizes {
    fn new() -> Self {
        Self(vec![1])
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Default for Sizes {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Debug, PartialEq, Mapping)]
struct Lists<T> {
    #[kgraph(omit_empty, default = Vec::new)]
    named: Vec<T>,
    #[kgraph(omit_empty, default = Default::default)]
    inferred: String,
    #[kgraph(omit_empty, default)]
    bare: Vec<T>,
    #[kgraph(omit_if = Option::is_none, default = <Option<u8>>::default)]
    none: Option<u8>,
    #[kgraph(omit_empty)]
    full_by_default: Sizes,
    #[kgraph(omit_empty, default = Sizes::new)]
    full_when_new: Sizes,
    #[kgraph(omit_default, default = one)]
    emptied: Vec<u8>,
    #[kgraph(default = some)]
    cleared: Option<u8>,
}

fn one() -> Vec<u8> {
    vec![1]
}

fn some() -> Option<u8> {
    Some(1)
}

#[test]
fn an_empty_field_is_written_if_its_default_is_not_empty() {
    let empty = Lists::<u8> {
        named: vec![],
        inferred: String::new(),
        bare: vec![],
        none: None,
        full_by_default: Sizes(vec![]),
        full_when_new: Sizes(vec![]),
        emptied: vec![],
        cleared: None,
    };
    let text = "full_by_default: []\nfull_when_new: []\nemptied: []\ncleared: null\n";
    assert_eq!(kgraph_yaml::to_string(&empty).unwrap(), text);
    assert_eq!(kgraph_yaml::from_str::<Lists<u8>>(text).unwrap(), empty);
}

#[test]
fn a_type_that_is_never_read_may_have_any_default() {
    #[derive(Mapping)]
    #[kgraph(write_only)]
    struct View<'a> {
        #[kgraph(omit_empty)]
        borrowed: &'a Vec<u8>,
        #[kgraph(omit_empty, default = one)]
        owned: Vec<u8>,
    }

    assert_eq!(kgraph_yaml::to_string(&View { borrowed: &vec![], owned: vec![] }).unwrap(), "{}\n");
}
