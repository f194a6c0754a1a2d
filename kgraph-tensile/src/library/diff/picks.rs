//! Whether two libraries pick the same kernel.

use std::collections::BTreeSet;

use kgraph_core::Error;

use super::kernels::KnownKernels;
use crate::library::Solution;
use crate::logic::retune::{Difference, Side};
use crate::logic::{Contents, Position};

/// What one library picks.
pub(crate) struct Picked<'a> {
    /// The solution, and after it any others that it may just as well be.
    pub(crate) solutions: Vec<&'a Solution>,
    /// All solutions of their file.
    pub(crate) file: &'a [Solution],
}

pub(crate) struct PickComparison {
    /// It is not known if the two may or may not pick the same. To choose among the same kernels
    /// is no difference.
    pub(crate) differ: Option<bool>,
    /// How the first solutions differ, if the picks do.
    pub(crate) parameters: Vec<Difference>,
}

pub(crate) fn compare_picks(old: &Picked<'_>, new: &Picked<'_>) -> Result<PickComparison, Error> {
    let before = old.with_siblings()?;
    let after = new.with_siblings()?;
    let (old_side, new_side) = Side::pair(&before.kernels, &after.kernels);
    let kernels = |side: &Side<'_>, positions: &[Position]| -> BTreeSet<_> {
        positions.iter().map(|&position| side.kernel_at(position)).collect()
    };
    let old_kernels = kernels(&old_side, &before.picked);
    let new_kernels = kernels(&new_side, &after.picked);
    if !old_kernels.is_disjoint(&new_kernels) {
        let differ = (old_kernels == new_kernels).then_some(false);
        return Ok(PickComparison { differ, parameters: Vec::new() });
    }
    let firsts = before.picked.first().zip(after.picked.first());
    let parameters = firsts.map(|(&from, &to)| old_side.parameter_differences(from, &new_side, to));
    Ok(PickComparison { differ: Some(true), parameters: parameters.unwrap_or_default() })
}

struct Siblings {
    kernels: Contents,
    picked: Vec<Position>,
}

impl Picked<'_> {
    /// A parameter that is new in a release counts if it alone tells two solutions of a file apart.
    /// Such solutions divide a problem alike, so the rest of the file can be left out.
    fn with_siblings(&self) -> Result<Siblings, Error> {
        let outline = |solution: &Solution| {
            let mapping = &solution.size_mapping;
            let sides = [mapping.macro_tile.into_padded(), mapping.work_group.into_padded()];
            (sides, mapping.depth_u, mapping.global_split_u, mapping.work_group_mapping)
        };
        let outlines: BTreeSet<_> = self.solutions.iter().map(|it| outline(it)).collect();
        let siblings: Vec<_> =
            self.file.iter().filter(|it| outlines.contains(&outline(it))).collect();
        let position = |solution: &&Solution| {
            siblings.iter().position(|it| std::ptr::eq(*it, *solution)).map(Position::from_index)
        };
        let picked = self.solutions.iter().filter_map(position).collect();
        Ok(Siblings { kernels: KnownKernels::default().as_logic(siblings)?, picked })
    }
}
