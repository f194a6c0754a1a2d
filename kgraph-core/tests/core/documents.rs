//! YAML documents that nearly fit a description.

use kgraph_core::Describe;
use kgraph_core::description::{Field, Payload, Role, Shape, Variant};
use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// Values of any type. A plain scalar has its usual spelling, the only one that a `Value` keeps.
pub(crate) const ODDMENTS: &[&str] = &[
    "!!null ''",
    "true",
    "false",
    "0",
    "1",
    "2",
    "-1",
    "300",
    "1.5",
    "1e39",
    "a",
    "A",
    "''",
    "'3'",
    "'-0'",
    "'+1'",
    "'0x1F'",
    "'-0b11'",
    "'0o17'",
    "'007'",
    "'010'",
    "'1.5'",
    "'.5e1'",
    "'.inf'",
    "'inf'",
    "'True'",
    "'tRUE'",
    "'null'",
    "'~'",
    "'1_0'",
    "'0x'",
    "'0x+1'",
    "[]",
    "{}",
    "[1]",
    "['3', 4]",
    "[1, 2, 3]",
    "{a: 1}",
    "{1: 2}",
    "{1: 2, '1': 3}",
    "{A: 1}",
    "{[1]: 2}",
    "18446744073709551616",
    "'-18446744073709551616'",
    "!A 1",
    "!wat [1]",
    "!wat {a: 1}",
    "!!str 3",
    "!!set {a: 1}",
];

/// Calls `check` on documents for a `T`, the same ones in each run. It says whether the document
/// was accepted, so that a run with too few of either kind fails.
pub(crate) fn for_each<T: Describe>(check: impl Fn(&str) -> bool) {
    const CASES: u32 = 600;
    let config = Config { cases: CASES, failure_persistence: None, ..Config::default() };
    let random = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    let documents = proptest::collection::vec(any::<u8>(), 256)
        .prop_map(|choices| Choices(choices).value(T::describe().shape));
    let accepted = std::cell::Cell::new(0);
    let outcome = TestRunner::new_with_rng(config, random).run(&documents, |text| {
        accepted.set(accepted.get() + u32::from(check(&text)));
        Ok(())
    });
    outcome.unwrap();
    let name = std::any::type_name::<T>();
    assert!((20..CASES - 20).contains(&accepted.get()), "{name}: {accepted:?} were accepted");
}

/// Random choices. When they run out the first of each is taken, which ends any recursion.
struct Choices(Vec<u8>);

impl Choices {
    fn below(&mut self, count: usize) -> usize {
        usize::from(self.0.pop().unwrap_or(0)) % count
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    fn pick<T: Copy>(&mut self, options: impl IntoIterator<Item = T>) -> T {
        let options: Vec<_> = options.into_iter().collect();
        options[self.below(options.len())]
    }

    fn oddment(&mut self) -> String {
        self.pick(ODDMENTS).to_string()
    }

    fn value(&mut self, shape: Shape) -> String {
        let text = if self.one_in(12) { self.oddment() } else { self.fitting(shape) };
        if self.one_in(24) && !text.starts_with('!') { format!("!wat {text}") } else { text }
    }

    fn fitting(&mut self, shape: Shape) -> String {
        match shape.general() {
            Shape::Null => "!!null ''".into(),
            Shape::Bool => self.pick(["true", "false", "'FALSE'"]).into(),
            Shape::Integer(..) => self.pick(["1", "0", "100", "'7'", "'0x10'"]).into(),
            Shape::Number => self.pick(["0.5", "-2", "'2.5'"]).into(),
            Shape::Text => self.pick(["b", "4", "true", "'10.0.0.1'"]).into(),
            Shape::Cases { cases, .. } => {
                self.pick(cases.iter().flat_map(|case| case.spellings())).into()
            }
            Shape::OneOf(links) => {
                let link = self.pick(links);
                self.fitting(link().shape)
            }
            Shape::List { item, min, .. } => {
                let count = min + self.below(3) * usize::from(min == 0);
                self.list(vec![item().shape; count])
            }
            Shape::Tuple(links) => self.list(links.iter().map(|link| link().shape).collect()),
            Shape::Map(key, value) => {
                format!("{{? {} : {}}}", self.value(key().shape), self.value(value().shape))
            }
            Shape::Struct(_)
            | Shape::Variants { .. }
            | Shape::Nullable(_)
            | Shape::Versioned { .. } => self.mapping(shape),
            Shape::IntegerCases(cases) => self.pick(cases).number.to_string(),
            Shape::External(variants) => {
                let variant = self.pick(variants);
                let name = self.pick(variant.case.spellings());
                let Some(link) = variant.content else { return name.into() };
                let content = self.value(link().shape);
                if content.starts_with('!') || self.one_in(2) {
                    format!("{{{name}: {content}}}")
                } else {
                    format!("!{name} {content}")
                }
            }
            _ => self.pick(["true", "1", "{start: 1, end: 2}", "!A [1]"]).into(),
        }
    }

    fn list(&mut self, shapes: Vec<Shape>) -> String {
        let items: Vec<_> = shapes.into_iter().map(|shape| self.value(shape)).collect();
        format!("[{}]", items.join(", "))
    }

    fn mapping(&mut self, shape: Shape) -> String {
        let mut entries = self.entries(shape);
        if self.one_in(12) {
            entries.push(format!("? {} : 1", self.oddment()));
        }
        if !entries.is_empty() && self.one_in(12) {
            entries.remove(self.below(entries.len()));
        }
        if self.one_in(2) {
            entries.reverse();
        }
        format!("{{{}}}", entries.join(", "))
    }

    fn entries(&mut self, shape: Shape) -> Vec<String> {
        match shape {
            Shape::Struct(fields) => self.fields(fields),
            Shape::Variants { tag, variants } => self.variant(tag, "", variants),
            Shape::Versioned { previous: Some(previous), .. } if self.one_in(3) => {
                self.entries(previous().shape)
            }
            Shape::Versioned { version, current, .. } => {
                let version = if self.one_in(12) { self.oddment() } else { version.to_string() };
                let mut entries = self.entries(current().shape);
                entries.insert(0, format!("version: {version}"));
                entries
            }
            Shape::Nullable(inner) => {
                let mut entries =
                    if self.one_in(3) { Vec::new() } else { self.entries(inner().shape) };
                if self.one_in(2) {
                    let flag = self.pick([Shape::Bool, Shape::Bool, Shape::Integer(0, 1)]);
                    entries.push(format!("is-null: {}", self.value(flag)));
                }
                entries
            }
            _ => Vec::new(),
        }
    }

    fn fields(&mut self, fields: &[Field]) -> Vec<String> {
        let mut entries = Vec::new();
        for field in fields {
            let shape = (field.value)().shape;
            if field.role == Role::Flatten {
                entries.extend(self.entries(shape));
            } else if field.is_required() || !field.key.is_empty() && self.one_in(3) {
                entries.push(format!("{}: {}", self.pick(field.spellings()), self.value(shape)));
                if !field.aliases.is_empty() && self.one_in(12) {
                    entries.push(format!("{}: {}", field.aliases[0], self.value(shape)));
                }
            }
        }
        entries
    }

    fn variant(&mut self, key: &str, prefix: &str, variants: &[Variant]) -> Vec<String> {
        let variant = self.pick(variants);
        let mut name = format!("{prefix}{}", self.pick(variant.case.spellings()));
        let mut entries = match variant.payload {
            Payload::Fields(fields) => self.fields(fields),
            Payload::Mapping(link) | Payload::WithTail(link) | Payload::Flatten(link) => {
                match link().shape {
                    Shape::Variants { tag, variants } if tag == key => {
                        let dot = if variant.case.name.is_empty() { "" } else { "." };
                        return self.variant(key, &format!("{name}{dot}"), variants);
                    }
                    shape => self.entries(shape),
                }
            }
            _ => Vec::new(),
        };
        if name.is_empty() || self.one_in(6) {
            name += self.pick(["New", ".Tail", "."]);
        }
        let tag = if self.one_in(24) { self.oddment() } else { name };
        entries.insert(0, format!("{key}: {tag}"));
        entries
    }
}
