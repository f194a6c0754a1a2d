//! What keeps two files from being merged.

use kgraph_core::text::abridged;
use kgraph_core::{Finding, Path, Value, ValueExt};

use super::{MergeError, MergeOptions};
use crate::logic::contents::{Contents, LibraryType};
use crate::logic::data_types::holds_codes;
use crate::logic::file::LogicFile;
use crate::logic::generation::Generation;
use crate::logic::parameters::{PROBLEM_TYPE, Parameters, is_on};
use crate::logic::problem_keys::{first_addition, first_contradiction};
use crate::logic::retune::Retune;
use crate::logic::rules::entries::CANNOT_MERGE;

pub(super) fn refuse_misfits(
    base: &LogicFile,
    increment: &LogicFile,
    options: MergeOptions,
) -> Result<(), MergeError> {
    refuse_other_gpu(base, increment)?;
    let path = increment.path_of(PROBLEM_TYPE);
    refuse_other_codes(base, increment, &path)?;
    refuse_other_problem(base, &increment.problem_type, &path)?;
    refuse_other_features(base, increment, path)?;
    refuse_other_table(base, increment)?;
    let fault = |file: &LogicFile| {
        file.first_faulty_row().or_else(|| options.only_faster.then(|| lack_of_speeds(file))?)
    };
    let fault =
        fault(increment).map(MergeError::Increment).or_else(|| fault(base).map(MergeError::Base));
    fault.map_or(Ok(()), Err)
}

/// Refuses a problem type of the increment, at `path`, that contradicts the base's.
pub(super) fn refuse_other_problem(
    base: &Contents,
    problem_type: &Parameters,
    path: &Path,
) -> Result<(), MergeError> {
    let Some(key) = first_contradiction(problem_type, &base.problem_type, base.generation()) else {
        return Ok(());
    };
    Err(other_problem(base, problem_type, key, path.join(key)))
}

/// Above 8, one code names different data types in classic Tensile and in TensileLite.
fn refuse_other_codes(
    base: &Contents,
    increment: &Contents,
    path: &Path,
) -> Result<(), MergeError> {
    let here = increment.generation();
    let there = base.generation();
    if (here == Generation::Classic) == (there == Generation::Classic) {
        return Ok(());
    }
    for (key, value) in increment.problem_type.iter() {
        if holds_codes(key) && here.data_type_of(value) != there.data_type_of(value) {
            let message = format!("`{key}` is {value}, which names another type in the base");
            return Err(misfit(path.join(key), message));
        }
    }
    Ok(())
}

fn refuse_other_features(
    base: &Contents,
    increment: &Contents,
    path: Path,
) -> Result<(), MergeError> {
    let problem_type = &increment.problem_type;
    if let Some(key) = first_addition(problem_type, &base.problem_type, base.generation()) {
        return Err(other_problem(base, problem_type, key, path.join(key)));
    }
    match first_addition(&base.problem_type, problem_type, base.generation()) {
        Some(key) => Err(other_problem(base, problem_type, key, path)),
        None => Ok(()),
    }
}

fn other_problem(base: &Contents, problem_type: &Parameters, key: &str, path: Path) -> MergeError {
    let shown = |keys: &Parameters| match keys.get(key) {
        Some(Value::String(text)) => format!("'{}'", abridged(text)),
        Some(value) => abridged(&value.to_string()),
        None => "missing".into(),
    };
    let message = format!(
        "this is another problem type: `{}` is {} here, but {} in the base",
        abridged(key),
        shown(problem_type),
        shown(&base.problem_type)
    );
    misfit(path, message)
}

fn refuse_other_gpu(base: &LogicFile, increment: &LogicFile) -> Result<(), MergeError> {
    let here = gpu(increment);
    let there = gpu(base);
    if here != there {
        let message = format!("this file is for {here}, but the base is for {there}");
        return Err(misfit(increment.path_of("ArchitectureName"), message));
    }
    // Only here does a built library tell chips apart by their device numbers.
    let has_chips =
        base.generation() == Generation::TensileLite2026 && base.architecture_name == "gfx950";
    let [here, there] =
        [increment, base].map(|file| file.device_names.get().map(Value::items).unwrap_or_default());
    let are_known = !here.is_empty() && !there.is_empty();
    if has_chips && are_known && !here.iter().any(|device| there.contains(device)) {
        let message = "this file is for other chips: the base has none of these devices";
        return Err(misfit(increment.path_of("DeviceNames"), message));
    }
    Ok(())
}

fn gpu(file: &Contents) -> String {
    let mut words = file.architecture_name.clone();
    if file.is_apu.get().is_some_and(is_on) {
        words += " as an APU";
    }
    if let Some(count) = file.cu_count.get() {
        words += &format!(" with {count} CUs");
    }
    words
}

fn refuse_other_table(base: &LogicFile, increment: &LogicFile) -> Result<(), MergeError> {
    let here = increment.library_type();
    let there = base.library_type();
    if (here == LibraryType::Range) != (there == LibraryType::Range) {
        let message = format!(
            "the library type is `{here}` here, but `{there}` in the base; ranges and sizes do not mix"
        );
        return Err(misfit(increment.path_of("LibraryType"), message));
    }
    // hipBLASLt has a file of each of these two types under one name, so a mix is a wrong folder.
    let types = [&here, &there];
    if types.contains(&&LibraryType::Equality) && types.contains(&&LibraryType::GridBased) {
        let message = format!(
            "the library type is `{here}` here, but `{there}` in the base; \
             if this is the right base, change the type here"
        );
        return Err(misfit(increment.path_of("LibraryType"), message));
    }
    if increment.offers_all_solutions() && !base.offers_all_solutions() {
        let message = format!("a `{here}` file has no sizes to give to a `{there}` base");
        return Err(misfit(increment.path_of("LibraryType"), message));
    }
    if increment.range_logic.get().is_some() && increment.range_logic != base.range_logic {
        let message =
            "this file has other range logic than the base, and only tables can be merged";
        return Err(misfit(increment.path_of("RangeLogic"), message));
    }
    // Two models cannot be combined, so one is only let pass if there is nothing to do.
    let model = |file: &LogicFile| {
        file.library.get()?;
        let message = "this file chooses its kernels by a model, and only tables can be merged";
        Some(CANNOT_MERGE.at(Path::new("Library"), message))
    };
    match model(increment).map(MergeError::Increment).or_else(|| model(base).map(MergeError::Base))
    {
        Some(error) if !Retune::between(base, increment).is_empty() => Err(error),
        _ => Ok(()),
    }
}

fn lack_of_speeds(file: &LogicFile) -> Option<Finding> {
    let rows = file.rows();
    if rows.is_empty() || rows.iter().any(|row| row.choice.speed.as_f64() != Some(0.0)) {
        return None;
    }
    let message = "all speeds are 0, so there is no telling which kernel is faster; \
                   without `faster`, the increment wins all its sizes";
    Some(CANNOT_MERGE.at(file.path_of("ExactLogic"), message))
}

fn misfit(path: Path, message: impl Into<String>) -> MergeError {
    MergeError::Increment(CANNOT_MERGE.at(path, message))
}
