//! The indexed layout, whose solutions are stored end to end in a blob of MessagePack.

use std::fmt::Display;

use indexmap::IndexMap;
use kgraph_core::text::printable;
use kgraph_core::{Finding, Path, Rule, Segment, Value, ValueExt};
use kgraph_file::rules::INVALID_VALUE;
use kgraph_file::{Diagnostic, Position, message_pack};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::solution::Solution;

const BLOB: &str = "solutions_blob";
const INDEX: &str = "solutions_index";

fn fault(index: usize, rule: &'static Rule, what: impl Display) -> Finding {
    rule.at(Path::default(), format!("solution {index} of `{BLOB}`: {what}"))
}

/// Reads the piece that each triple of index, offset and length names.
fn pieces<T: DeserializeOwned>(
    blob: &[u8],
    index: &[usize],
    max_depth: usize,
) -> Result<Vec<T>, Finding> {
    let (triples, []) = index.as_chunks() else {
        let message = format!("`{INDEX}` is not made of triples");
        return Err(INVALID_VALUE.at(Path::default(), message));
    };
    // Pieces that overlapped could make a small file expand to any number of solutions.
    let mut unclaimed = blob.len();
    let piece = |&[index, offset, length]: &[usize; 3]| {
        let invalid = |what: &dyn Display| fault(index, &INVALID_VALUE, what);
        let bytes = blob.get(offset..).and_then(|rest| rest.get(..length));
        let bytes = bytes.ok_or_else(|| invalid(&"it overruns the blob"))?;
        unclaimed = unclaimed.checked_sub(length).ok_or_else(|| invalid(&"it overlaps another"))?;
        message_pack::scan(bytes, max_depth).map_err(|why| fault(index, why.rule, why))?;
        message_pack::read(bytes).map_err(|why| invalid(&printable(&why.to_string())))
    };
    triples.iter().map(piece).collect()
}

pub(super) fn unpack(
    blob: &[u8],
    index: &[usize],
    max_depth: usize,
) -> Result<Vec<Solution>, Finding> {
    let solutions: Vec<Solution> = pieces(blob, index, max_depth)?;
    for (solution, &index) in solutions.iter().zip(index.iter().step_by(3)) {
        if usize::try_from(solution.index.0) != Ok(index) {
            let what = format!("it has the index {}", solution.index);
            return Err(fault(index, &INVALID_VALUE, what));
        }
    }
    Ok(solutions)
}

/// Gives a file the `solutions` that its blob holds, so that they are checked like any others.
/// What keeps them from being read is left for a typed load to report.
pub(crate) fn unpack_untyped(mut file: Value, max_depth: usize) -> Value {
    if let (Some(blob), None) = (file[BLOB].to_bytes(), file.get("solutions"))
        && let Ok(index) = Vec::<usize>::deserialize(&file[INDEX])
        && let Ok(solutions) = pieces::<Value>(&blob, &index, max_depth)
        && let Value::Mapping(map) = &mut file
    {
        for key in ["format_version", BLOB, INDEX] {
            map.shift_remove(key);
        }
        map.insert("solutions".into(), Value::Sequence(solutions));
    }
    file
}

/// Moves the findings about `solutions` to their positions in the blob, if there is one.
pub(super) fn locate_in_blob(bytes: &[u8], diagnostics: &mut [Diagnostic]) {
    let mut by_solution = IndexMap::<usize, Vec<_>>::new();
    for Diagnostic { finding, position, .. } in diagnostics {
        if let [Segment::Key(key), Segment::Index(solution), rest @ ..] = &finding.path.0[..]
            && key == "solutions"
        {
            by_solution.entry(*solution).or_default().push((position, Path(rest.to_vec())));
        }
    }
    // Looking for the blob takes a pass over the file.
    if by_solution.is_empty() {
        return;
    }
    let Some(starts) = starts(bytes) else { return };
    for (solution, wanted) in by_solution {
        let Some(&start) = starts.get(solution) else { continue };
        let paths: Vec<_> = wanted.iter().map(|(_, path)| path).collect();
        let offsets = message_pack::locate(&bytes[start..], &paths);
        for ((position, _), offset) in wanted.into_iter().zip(offsets) {
            *position = Some(Position::Byte(start + offset));
        }
    }
}

/// Where each solution starts within the file.
fn starts(bytes: &[u8]) -> Option<Vec<usize>> {
    let offsets = message_pack::locate(bytes, &[&Path::new(BLOB), &Path::new(INDEX)]);
    let mut blob = &bytes[offsets[0]..];
    rmp::decode::read_bin_len(&mut blob).ok()?;
    let index: Vec<usize> = message_pack::read(&bytes[offsets[1]..]).ok()?;
    let start = |&offset: &usize| Some(bytes.len() - blob.get(offset..)?.len());
    index.iter().skip(1).step_by(3).map(start).collect()
}
