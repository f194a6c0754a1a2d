//! A caller's context reaches each adapter.

use std::rc::Rc;

use kgraph_core::adapters::Adapter;
use kgraph_core::{Mapping, NamedVariant, Seed, WithContext};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer};
use serde::ser::{self, Serializer};

struct Kernels(Vec<Rc<str>>);

enum ByIndex {}

impl Adapter<Rc<str>, Kernels> for ByIndex {
    fn read<'de, D: Deserializer<'de>>(
        deserializer: D,
        kernels: &Kernels,
    ) -> Result<Rc<str>, D::Error> {
        let index = usize::deserialize(deserializer)?;
        kernels.0.get(index).cloned().ok_or_else(|| de::Error::custom(format!("no kernel {index}")))
    }

    fn write<S: Serializer>(
        kernel: &Rc<str>,
        serializer: S,
        kernels: &Kernels,
    ) -> Result<S::Ok, S::Error> {
        let index = kernels.0.iter().position(|known| Rc::ptr_eq(known, kernel));
        serializer
            .serialize_u64(index.ok_or_else(|| ser::Error::custom("a foreign kernel"))? as u64)
    }
}

#[derive(Debug, NamedVariant)]
#[kgraph(flow, context = Kernels)]
enum Pick {
    One {
        #[kgraph(with = ByIndex)]
        index: Rc<str>,
    },
    First(Choices),
}

#[derive(Debug, Mapping)]
#[kgraph(context = Kernels)]
struct Choices {
    of: Vec<Option<Box<Pick>>>,
}

#[test]
fn an_index_resolves_to_a_shared_object_through_any_nesting() {
    let kernels = Kernels(vec!["small".into(), "large".into()]);
    let read = |text| {
        Seed::<Pick, _>::new(&kernels).deserialize(kgraph_yaml::Deserializer::from_str(text))
    };
    let text = "{type: First, of: [{type: One, index: 1}]}\n";
    let pick = read(text).unwrap();
    assert_eq!(Rc::strong_count(&kernels.0[1]), 2);
    assert_eq!(kgraph_yaml::to_string(&WithContext(&pick, &kernels)).unwrap(), text);
    let dangling = read("of:\n- index: 2\n  type: One\ntype: First").unwrap_err();
    assert_eq!(dangling.to_string(), "of[0].index: no kernel 2 at line 2 column 10");
}
