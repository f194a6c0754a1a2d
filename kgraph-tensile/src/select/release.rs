//! Telling which of AMD's libraries a file is for, and which release. No key names either.

use std::path::Path;

use itertools::Itertools;

use crate::gemm::Flavor;
use crate::library::{
    Gpu, Hardware, LibraryKind, Logic, Predicate, Problem, Solution, SolutionLibrary, Task,
};
use crate::release::Release;

/// What the keys of one file show.
#[derive(Debug, Clone, Copy)]
pub(super) struct Marks {
    pub(super) flavor: Flavor,
    /// The earliest release that writes them. That of a master file may be too early, since most
    /// marks are in solutions.
    pub(super) release: Release,
}

/// A release, and what showed it.
#[derive(Debug, Clone)]
pub(super) struct Provenance {
    pub(super) release: Release,
    /// The name of a shared library, unless the file's own keys decided.
    pub(super) shared_library: Option<String>,
}

impl Marks {
    /// Only TensileLite's solutions have a `kernelName`. A master file has no solutions, but there
    /// TensileLite's rows name a fifth type.
    pub(super) fn new(document: &SolutionLibrary) -> Self {
        let solutions = document.solutions();
        let mut is_lite = solutions.iter().any(|solution| solution.kernel_name.is_some());
        let mut of_rows = Release::Rocm6;
        document.library.walk(|library, _, _| match &library.kind {
            LibraryKind::Hardware { rows } if rows.iter().any(|row| names_chip(&row.predicate)) => {
                of_rows = Release::Later;
            }
            LibraryKind::Problem { rows } => {
                for test in rows.iter().flat_map(|row| row.predicate.affirmed_tests()) {
                    if let Problem::TypesEqual(types) = test {
                        is_lite |= solutions.is_empty() && types.len() > 4;
                    }
                    of_rows = of_rows.max(release_of_row(test));
                }
            }
            _ => {}
        });
        if !is_lite {
            return Self { flavor: Flavor::Classic, release: Release::Rocm6 };
        }
        let of_solutions = solutions.iter().map(release_of_solution).max();
        let release = of_solutions.filter(|_| of_rows != Release::Later).unwrap_or(of_rows);
        Self { flavor: Flavor::Lite, release }
    }
}

fn names_chip(predicate: &Predicate<Hardware>) -> bool {
    predicate.gpu_tests().any(|test| matches!(test, Gpu::PciChipId(_) | Gpu::PciChipID(_)))
}

fn release_of_row(test: &Problem) -> Release {
    match test {
        Problem::PredictionMatching | Problem::GridBasedMatching => Release::Later,
        Problem::TypesEqual(types) if types.len() > 5 => Release::Later,
        Problem::DataTypeE(_) | Problem::SwizzleTensorA(_) => Release::Rocm71,
        _ => Release::Rocm6,
    }
}

/// The files of 7.0 and 7.1 cannot be told apart.
fn release_of_solution(solution: &Solution) -> Release {
    let Some(task) = &solution.task_predicate else { return Release::Rocm6 };
    let has_six_types = |part: &Predicate<Problem>| matches!(&part.logic, Logic::Test(Problem::TypesEqual(types)) if types.len() > 5);
    if task.affirmed_tests().contains(&&Task::LaunchLimits)
        || solution.problem_predicate.children().iter().any(has_six_types)
        || solution.problem_type.compute_input_type_a.is_some()
        || names_chip(&solution.hardware_predicate)
    {
        Release::Later
    } else if solution.internal_args_support.as_ref().is_some_and(|it| it.use_sfc.is_some()) {
        Release::Rocm72
    } else {
        Release::Rocm71
    }
}

/// The release of the shared library that would load this file, if it is of ROCm 7 or later. An
/// install has `lib/librocblas.so.5.2` beside `lib/rocblas/library`, or Debian's `rocblas/5/library`.
pub(super) fn installed_beside(file: &Path, flavor: Flavor) -> Option<Provenance> {
    let folder = std::path::absolute(file).ok()?.parent()?.to_owned();
    let beside = |folder: &Path| {
        let mut major = None;
        for (ancestor, height) in folder.ancestors().zip(0..) {
            let name = ancestor.file_name().unwrap_or_default().to_string_lossy();
            if let Some(found) = shared_library_in(ancestor, flavor, major) {
                return Some(found);
            }
            major = name.parse().ok().or(major);
            let is_within_install = matches!(&*name, "library" | "rocblas" | "hipblaslt")
                || name.starts_with(|first: char| first.is_ascii_digit())
                || name.starts_with("gfx");
            if height > 0 && !is_within_install {
                break;
            }
        }
        None
    };
    beside(&folder.canonicalize().ok()?).or_else(|| beside(&folder))
}

/// With a `major`, only the shared libraries of that version count. Those that count must agree.
fn shared_library_in(folder: &Path, flavor: Flavor, major: Option<u32>) -> Option<Provenance> {
    // The major versions of ROCm 7, whose minor version is theirs too.
    let (prefix, major_of_rocm7) = match flavor {
        Flavor::Classic => ("librocblas.so.", 5),
        Flavor::Lite => ("libhipblaslt.so.", 1),
    };
    let mut found = Vec::new();
    for entry in folder.read_dir().ok()?.flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let Some(version) = name.strip_prefix(prefix) else { continue };
        let mut numbers = version.split('.').map(|number| number.parse::<u32>().ok());
        let Some(own_major) = numbers.next().flatten() else { continue };
        if major.is_none_or(|major| major == own_major) {
            found.push((own_major, numbers.next().flatten(), name));
        }
    }
    found.sort();
    let majors_agree = found.iter().map(|(major, ..)| major).all_equal();
    let minors_agree = found.iter().filter_map(|(_, minor, _)| *minor).all_equal();
    let (major, minor, name) = found.pop()?;
    let release = match minor {
        _ if !majors_agree || major < major_of_rocm7 => return None,
        _ if major > major_of_rocm7 => Release::Later,
        Some(minor) if minors_agree => Release::from_version(7, minor),
        // rocBLAS has the same rules throughout ROCm 7.
        _ if flavor == Flavor::Classic => Release::Rocm72,
        _ => return None,
    };
    Some(Provenance { release, shared_library: Some(name) })
}
