//! `from`, `try_from` and `into`.

use kgraph_core::{EnumCase, Mapping, NamedVariant, Scalar, search};

use crate::like_serde::{read, refused, rewritten};

/// It is public, and the type that it is read as is not.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(try_from = "TileKeys", into = "TileKeys", flow)]
#[expect(unreachable_pub, reason = "its visibility is what is tested")]
pub struct Tile([Side; 2]);

#[derive(Debug, Clone, Copy, PartialEq, Scalar)]
#[kgraph(transparent)]
struct Side(u32);

#[derive(Mapping)]
struct TileKeys {
    rows: u32,
    columns: u32,
}

impl TryFrom<TileKeys> for Tile {
    type Error = &'static str;

    fn try_from(keys: TileKeys) -> Result<Self, Self::Error> {
        if keys.rows == 0 {
            return Err("a tile has rows");
        }
        Ok(Self([Side(keys.rows), Side(keys.columns)]))
    }
}

impl From<Tile> for TileKeys {
    fn from(Tile([Side(rows), Side(columns)]): Tile) -> Self {
        Self { rows, columns }
    }
}

#[test]
fn a_type_that_goes_through_a_mapping_is_one() {
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Op {
        Load(Tile),
        Store {
            #[kgraph(flatten)]
            tile: Tile,
        },
    }

    assert_eq!(
        kgraph_yaml::to_string(&read::<Tile>("{rows: 1, columns: 2}")).unwrap(),
        "{rows: 1, columns: 2}\n"
    );
    let text = "[{type: Load, rows: 1, columns: 2}, {type: Store, rows: 3, columns: 4}]";
    assert_eq!(rewritten::<Vec<Op>>(text), text);
    assert_eq!(refused::<Tile>("rows: 1"), "missing field `columns` at line 1 column 1");
    let error = kgraph_yaml::from_str::<Vec<Op>>("\n- {type: Load, rows: 0, columns: 2}");
    assert_eq!(error.unwrap_err().to_string(), "[0]: a tile has rows at line 2 column 3");

    let mut ops = read::<Vec<Op>>(text);
    search::each_mut(&mut ops, |Side(side): &mut Side| *side *= 2).unwrap();
    assert_eq!(ops[0], Op::Load(Tile([Side(2), Side(4)])));
}

#[test]
fn any_type_can_go_through_a_scalar_or_a_list() {
    #[derive(Debug, Clone, PartialEq, NamedVariant)]
    #[kgraph(from = i8, into = i8)]
    enum Offset {
        None,
        By(bool, u8),
    }

    impl From<i8> for Offset {
        fn from(number: i8) -> Self {
            if number == 0 { Self::None } else { Self::By(number < 0, number.unsigned_abs()) }
        }
    }

    impl From<Offset> for i8 {
        fn from(offset: Offset) -> Self {
            match offset {
                Offset::None => 0,
                Offset::By(true, size) => -size.cast_signed(),
                Offset::By(false, size) => size.cast_signed(),
            }
        }
    }

    #[derive(Debug, Clone, PartialEq, Mapping)]
    #[kgraph(from = "Vec<T>", into = "Vec<T>")]
    struct Stack<T> {
        // It has no mapping, and needs none.
        items: std::cell::RefCell<Vec<T>>,
    }

    impl<T> From<Vec<T>> for Stack<T> {
        fn from(items: Vec<T>) -> Self {
            Self { items: items.into() }
        }
    }

    impl<T> From<Stack<T>> for Vec<T> {
        fn from(stack: Stack<T>) -> Self {
            stack.items.into_inner()
        }
    }

    let stack = read::<Stack<Offset>>("[0, -2]");
    assert_eq!(*stack.items.borrow(), [Offset::None, Offset::By(true, 2)]);
    assert_eq!(kgraph_yaml::to_string(&stack).unwrap(), "[0, -2]\n");
}

#[test]
fn one_direction_leaves_the_other_to_the_fields() {
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(from = u8)]
    struct Square {
        side: u8,
    }
    impl From<u8> for Square {
        fn from(side: u8) -> Self {
            Self { side }
        }
    }

    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(from = TileKeys)]
    struct Area {
        area: u32,
    }
    impl From<TileKeys> for Area {
        fn from(keys: TileKeys) -> Self {
            Self { area: keys.rows * keys.columns }
        }
    }

    #[derive(Debug, PartialEq, NamedVariant)]
    #[kgraph(from = bool)]
    enum Switch {
        Off,
        On { level: u8 },
    }
    impl From<bool> for Switch {
        fn from(on: bool) -> Self {
            if on { Self::On { level: 1 } } else { Self::Off }
        }
    }

    #[derive(Debug, Clone, PartialEq, Mapping)]
    #[kgraph(into = u8)]
    struct Count {
        count: u8,
    }
    impl From<Count> for u8 {
        fn from(count: Count) -> Self {
            count.count
        }
    }

    #[derive(Debug, Clone, PartialEq, EnumCase)]
    #[kgraph(into = u8)]
    enum Level {
        Low,
        High,
    }
    impl From<Level> for u8 {
        fn from(level: Level) -> Self {
            level as u8
        }
    }

    #[derive(Mapping)]
    struct All {
        square: Square,
        #[kgraph(flatten)]
        area: Area,
        switch: Switch,
        count: Count,
        level: Level,
    }

    let text = "{square: 1, rows: 2, columns: 3, switch: true, count: {count: 4}, level: High}";
    let all: All = kgraph_yaml::from_str(text).unwrap();
    assert_eq!(
        kgraph_core::to_value(&all).unwrap().to_string(),
        "{square: {side: 1}, area: 6, switch: {type: On, level: 1}, count: 4, level: 1}"
    );
}
