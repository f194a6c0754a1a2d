//! The faults that show only beside other logic files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path as FilePath, PathBuf};

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use kgraph_core::text::{abridged, printable};
use kgraph_core::{Finding, Path, ValueExt};
use smol_str::SmolStr;

use super::checker::MOST_LISTED;
use super::entries::{REPEATED_UID, SIBLING_DEVICES};
use crate::logic::file::LogicFile;
use crate::logic::generation::Generation;
use crate::report::Report;

pub(super) const UID: &str = "SolutionUID";

/// The UID of each solution that has one, with the solution's position.
pub(super) fn uids(file: &LogicFile) -> impl Iterator<Item = (SmolStr, usize)> {
    file.kernels().enumerate().filter_map(|(position, kernel)| {
        let uid = kernel.get(UID).filter(|uid| !uid.is_null())?;
        Some((SmolStr::new(uid.key_text()), position))
    })
}

/// The little of a file that other files can contradict.
#[derive(Debug)]
pub(crate) struct Claims {
    path: PathBuf,
    /// The path without links and `..`, which tells a file that is named twice.
    real_path: Option<PathBuf>,
    uids: Vec<(SmolStr, usize)>,
    solutions_path: Path,
    devices: Option<(Siblings, BTreeSet<String>)>,
    devices_path: Path,
}

/// What the files have in common that TensileLite merges, such as `Equality/a.yaml` and
/// `GridBased/a.yaml`.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Siblings {
    grandparent: PathBuf,
    name: OsString,
    architecture: String,
    cu_count: Option<u32>,
}

impl Claims {
    pub(crate) fn new(path: &FilePath, file: &LogicFile) -> Self {
        Self {
            path: path.into(),
            real_path: path.canonicalize().ok(),
            uids: uids(file).collect(),
            solutions_path: file.path_of("Solutions"),
            devices: Siblings::new(path, file).map(|siblings| (siblings, devices(file))),
            devices_path: file.path_of("DeviceNames"),
        }
    }
}

impl Siblings {
    fn new(path: &FilePath, file: &LogicFile) -> Option<Self> {
        if file.generation() == Generation::Classic {
            return None;
        }
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(Self {
            grandparent: folder.parent()?.into(),
            name: path.file_name()?.into(),
            architecture: file.architecture_name.clone(),
            cu_count: file.cu_count.get().copied(),
        })
    }
}

fn devices(file: &LogicFile) -> BTreeSet<String> {
    let Some(names) = file.device_names.get() else { return BTreeSet::new() };
    let names = names.as_sequence().map_or(std::slice::from_ref(names), Vec::as_slice);
    names.iter().map(ToString::to_string).collect()
}

/// What the files of a run have claimed so far.
#[derive(Debug, Default)]
pub(crate) struct EarlierFiles {
    names: Vec<String>,
    real_paths: HashSet<PathBuf>,
    uids: HashMap<SmolStr, EarlierSolution>,
    devices: HashMap<Siblings, EarlierDevices>,
}

#[derive(Debug)]
struct EarlierSolution {
    /// An index into the files' names.
    file: usize,
    position: usize,
}

#[derive(Debug)]
struct EarlierDevices {
    /// An index into the files' names.
    file: usize,
    devices: BTreeSet<String>,
}

impl EarlierFiles {
    /// Adds a file, and returns where it contradicts an earlier one.
    pub(crate) fn add(&mut self, claims: Claims) -> Vec<Finding> {
        let is_new = claims.real_path.is_none_or(|path| self.real_paths.insert(path));
        let file = self.names.len();
        self.names.push(printable(&claims.path.to_string_lossy()).into_owned());
        let mut report = Report::new(MOST_LISTED);
        if let Some((siblings, devices)) = claims.devices {
            self.add_devices(file, siblings, devices, claims.devices_path, &mut report);
        }
        if is_new {
            self.add_uids(file, claims.uids, &claims.solutions_path, &mut report);
        }
        report.into_findings()
    }

    fn add_devices(
        &mut self,
        file: usize,
        siblings: Siblings,
        devices: BTreeSet<String>,
        path: Path,
        report: &mut Report,
    ) {
        let Some(earlier) = self.devices.get(&siblings) else {
            self.devices.insert(siblings, EarlierDevices { file, devices });
            return;
        };
        if earlier.devices != devices {
            let message = format!(
                "the devices are [{}] here, but [{}] in {}",
                abridged(&devices.iter().join(", ")),
                abridged(&earlier.devices.iter().join(", ")),
                self.names[earlier.file]
            );
            report.warn(&SIBLING_DEVICES, || (path, message));
        }
    }

    /// A UID that repeats within one file is reported by that file's own check.
    fn add_uids(
        &mut self,
        file: usize,
        uids: Vec<(SmolStr, usize)>,
        solutions: &Path,
        report: &mut Report,
    ) {
        for (uid, position) in uids {
            let first = self.uids.entry(uid.clone()).or_insert(EarlierSolution { file, position });
            if first.file != file {
                report.warn(&REPEATED_UID, || {
                    let message = format!(
                        "the solution at position {} of {} has the UID `{}` too",
                        first.position,
                        self.names[first.file],
                        abridged(&uid)
                    );
                    (solutions.join(position).join(UID), message)
                });
            }
        }
    }
}
