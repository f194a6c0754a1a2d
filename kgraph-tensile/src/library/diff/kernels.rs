//! A library's solutions in the form that logic files have, by which their kernels are matched.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use kgraph_core::{Error, Value, ValueExt, to_value};
use smol_str::{SmolStr, format_smolstr};

use super::name::{Part, parts};
use crate::library::Solution;
use crate::logic::identity::same_value;
use crate::logic::{Contents, Parameters};

/// The parameter that holds what a name says beyond all others: a whole name that a person gave, or
/// the parts that contradict `sizeMapping`. Every kernel has it, so it always counts.
const NAME: &str = "Name";

type Named = IndexMap<SmolStr, Value, RandomState>;

/// Whether a key of `sizeMapping` is worked out from the parameters, as each release sees fit.
pub(super) fn is_derived(key: &str) -> bool {
    matches!(
        key,
        "CUOccupancy"
            | "MathClocksUnrolledLoop"
            | "synchronizerSizePerWG"
            | "workspaceSizePerElemBias"
            | "workspaceSizePerElemC"
    )
}

/// The parameters that have been worked out for solutions, by their names. Two versions of a library
/// have most kernels in common, and working one out takes longer than loading it.
#[derive(Default)]
pub(super) struct KnownKernels<'a>(HashMap<&'a str, (&'a Solution, Parameters)>);

impl<'a> KnownKernels<'a> {
    /// A logic file that has these solutions, in their order, and nothing else.
    pub(super) fn as_logic(
        &mut self,
        solutions: impl IntoIterator<Item = &'a Solution>,
    ) -> Result<Contents, Error> {
        let mut contents = Contents::default();
        for solution in solutions {
            let previous = contents.solutions.last().map(|previous| &previous.parameters);
            let parameters = match self.get(solution) {
                Some(known) => known.clone(),
                None => Parameters::from_distinct(parameters(solution)?, previous),
            };
            self.0.entry(&solution.name).or_insert_with(|| (solution, parameters.clone()));
            contents.solutions.push(parameters.into());
        }
        Ok(contents)
    }

    fn get(&self, solution: &Solution) -> Option<&Parameters> {
        let (known, parameters) = self.0.get(&*solution.name)?;
        let is_same = known.size_mapping == solution.size_mapping
            && known.problem_type == solution.problem_type;
        is_same.then_some(parameters)
    }
}

/// A library keeps few parameters in `sizeMapping`. The others are only in the name.
fn parameters(solution: &Solution) -> Result<Named, Error> {
    let mut named = Named::with_capacity_and_hasher(160, RandomState::default());
    for (key, value) in entries(to_value(&solution.size_mapping)?) {
        if key == "macroTile" {
            for (axis, side) in value.items().iter().enumerate() {
                named.insert(format_smolstr!("MacroTile{axis}"), side.clone());
            }
        } else if !is_derived(&key) {
            named.insert(logic_name(&key), value);
        }
    }
    // One library has kernels for many problems. A list only says what else a kernel accepts.
    for (key, value) in entries(to_value(&solution.problem_type)?) {
        if !value.is_sequence() {
            named.insert(SmolStr::from_iter(["ProblemType.", &key]), value);
        }
    }
    let rest = match parts(&solution.name) {
        Some(parts) => add_parts(&mut named, &parts),
        None => solution.name.clone(),
    };
    named.insert(NAME.into(), rest.into());
    Ok(named)
}

fn entries(mapping: Value) -> impl Iterator<Item = (String, Value)> {
    let entries = if let Value::Mapping(entries) = mapping { Some(entries) } else { None };
    entries.into_iter().flatten().map(|(key, value)| match key {
        Value::String(key) => (key, value),
        other => (other.to_string(), value),
    })
}

/// What logic files call a key of `sizeMapping`.
fn logic_name(key: &str) -> SmolStr {
    match key {
        "grvwA" => SmolStr::new_static("GlobalReadVectorWidthA"),
        "grvwB" => SmolStr::new_static("GlobalReadVectorWidthB"),
        "staggerStrideShift" => SmolStr::new_static("_staggerStrideShift"),
        _ => {
            let mut letters = key.chars();
            letters
                .next()
                .map(|first| first.to_ascii_uppercase())
                .into_iter()
                .chain(letters)
                .collect()
        }
    }
}

/// Adds the parts that name new parameters, and gives the text of those that say something else.
fn add_parts(named: &mut Named, parts: &[Part<'_>]) -> String {
    let from_keys = named.len();
    let mut rest = Vec::new();
    for part in parts {
        let value = part.value();
        let name = part.parameter();
        let is_covered = match named.get_full(name) {
            // A name has this only if its main loop is scheduled by hand, so to lack it says as much.
            None if name == "CMS" => false,
            None if name == "MT" => {
                let tile = ["MacroTile0", "MacroTile1", "DepthU"].map(|side| named.get(side));
                repeats(&value, &tile.into_iter().flatten().cloned().collect())
            }
            None => {
                named.insert(name.into(), value);
                true
            }
            Some((index, _, known)) if index < from_keys => repeats(&value, known),
            // Two parameters have the capitals `AFEM`.
            Some(_) => named.insert(format_smolstr!("{name} (2)"), value).is_none(),
        };
        if !is_covered {
            rest.push([part.key, part.text].concat());
        }
    }
    rest.join("_")
}

/// Whether a part says no more than a key. Of a list, a name may leave out members.
fn repeats(part: &Value, known: &Value) -> bool {
    match (part.as_sequence(), known.as_sequence()) {
        (Some(some), Some(all)) => {
            let mut rest = all.iter();
            some.iter().all(|member| rest.any(|it| same_value(member, it)))
        }
        _ => same_value(part, known),
    }
}
