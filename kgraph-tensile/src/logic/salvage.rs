//! Finding all faults of a file that does not load.
//!
//! Each part that cannot be read is reported and gets a substitute, so that the rules can still look
//! at the rest.

use foldhash::HashSet;
use kgraph_core::value::{Error, Mapping};
use kgraph_core::{
    Finding, Path, Read, Scalars, Seed, Segment, Value, ValueExt, conform_loaded, to_value,
};
use kgraph_file::rules::{INVALID_VALUE, MISSING_KEY, WRONG_LENGTH};

use super::contents::LibraryType;
use super::file::{LEAST_ITEMS, Layout, LogicFile};
use super::matching::Matching;
use super::optional::Optional;
use super::parameters::Solution;
use super::row::Row;
use super::unquoted::UnquotedOrder;
use crate::library::rules::entries::UNREFERENCED_SOLUTION;

const REQUIRED_KEYS: [&str; 5] =
    ["MinimumRequiredVersion", "ScheduleName", "ArchitectureName", "ProblemType", "Solutions"];

pub(super) struct Salvaged {
    pub(super) findings: Vec<Finding>,
    /// The file with its substitutes, if the rules could run on that.
    pub(super) file: Option<LogicFile>,
}

pub(super) fn salvage(stored: Value) -> Salvaged {
    let layout = if stored.as_sequence().is_some() { Layout::List } else { Layout::Mapping };
    let mut blank = LogicFile::new(layout, Default::default());
    let mut salvage = Salvage {
        substitutes: to_value(&blank).unwrap_or_default(),
        stored,
        findings: Vec::new(),
        replaced: HashSet::default(),
    };
    blank.matching = Matching::from_untyped(&salvage.stored);
    salvage.missing_parts();
    salvage.members::<Solution>(&blank.path_of("Solutions"), &Value::Mapping(Mapping::default()));
    let substitute = to_value(Row::default()).unwrap_or_default();
    // Beside a table within `Library`, there may be a second at the top level.
    let mut has_lost_rows =
        blank.matching.is_some() && salvage.members::<Row>(&Path::new("ExactLogic"), &substitute);
    has_lost_rows |= salvage.members::<Row>(&blank.path_of("ExactLogic"), &substitute);
    if blank.matching.is_some() {
        salvage.part::<UnquotedOrder>(blank.path_of("IndexOrder"), &Value::Null);
        salvage.part::<Optional<Vec<Row>>>(blank.path_of("ExactLogic"), &Value::Null);
        salvage.part::<Optional<LibraryType>>(blank.path_of("LibraryType"), &Value::Null);
    }
    let Some(file) = salvage.other_parts() else {
        return Salvaged { findings: salvage.findings, file: None };
    };

    // Nearly every rule rests on these.
    let foundations = ["MinimumRequiredVersion", "ProblemType", "Solutions"];
    if foundations.iter().any(|key| salvage.is_replaced(&blank.path_of(key))) {
        return Salvaged { findings: salvage.findings, file: None };
    }
    let mut others = file.check();
    others.retain(|finding| !salvage.is_replaced(&finding.path));
    // A lost row may have been a solution's only user.
    others.retain(|finding| !(has_lost_rows && finding.is(&UNREFERENCED_SOLUTION)));
    salvage.findings.extend(others);
    Salvaged { findings: salvage.findings, file: Some(file) }
}

struct Salvage {
    stored: Value,
    /// A blank file of the same layout.
    substitutes: Value,
    findings: Vec<Finding>,
    /// The paths of the substitutes, which have up to three steps.
    replaced: HashSet<Vec<Segment>>,
}

impl Salvage {
    fn is_replaced(&self, path: &Path) -> bool {
        (1..=3).filter_map(|steps| path.0.get(..steps)).any(|start| self.replaced.contains(start))
    }

    fn missing_parts(&mut self) {
        match &mut self.stored {
            Value::Sequence(items) if items.len() < LEAST_ITEMS => {
                let message =
                    format!("expected at least {LEAST_ITEMS} items, found {}", items.len());
                self.findings.push(WRONG_LENGTH.at(Path::default(), message));
                for index in items.len()..LEAST_ITEMS {
                    items.push(self.substitutes[index].clone());
                    self.replaced.insert(Path::new(index).0);
                }
            }
            Value::Mapping(map) => {
                for key in REQUIRED_KEYS {
                    if map.get(key).is_none() {
                        let message = format!("missing key `{key}`");
                        self.findings.push(MISSING_KEY.at(Path::default(), message));
                        map.insert(key.into(), self.substitutes[key].clone());
                        self.replaced.insert(Path::new(key).0);
                    }
                }
            }
            _ => {}
        }
    }

    /// Replaces the members of a list that are no `T`, and returns whether there were any.
    fn members<T: for<'de> Read<'de>>(&mut self, list: &Path, substitute: &Value) -> bool {
        let count = self.stored.at(list).and_then(Value::as_sequence).map_or(0, Vec::len);
        let known = self.findings.len();
        for index in 0..count {
            self.part::<T>(list.join(index), substitute);
        }
        self.findings.len() > known
    }

    /// Replaces a part if it is no `T`.
    fn part<T: for<'de> Read<'de>>(&mut self, path: Path, substitute: &Value) {
        let Some(part) = self.stored.at_mut(&path) else { return };
        let Err(error) = Scalars::Textual.read_seed(Seed::<T, _>::new(&()), part) else { return };
        let mut faults = conform_loaded::<T>(part, Scalars::Textual);
        if faults.is_empty() {
            faults.push(finding(&error));
        }
        self.findings.extend(faults.into_iter().map(|fault| fault.under(&path)));
        *part = substitute.clone();
        self.replaced.insert(path.0);
    }

    /// Loads the file, after replacing in turn each top-level part at which loading stops.
    fn other_parts(&mut self) -> Option<LogicFile> {
        loop {
            let error = match Scalars::Textual.read(&self.stored) {
                Ok(file) => return Some(file),
                Err(error) => error,
            };
            self.findings.push(finding(&error));
            let path = Path::new(error.path().0.first()?.clone());
            if !self.replaced.insert(path.0.clone()) {
                return None;
            }
            *self.stored.at_mut(&path)? = self.substitutes.at(&path).cloned().unwrap_or_default();
        }
    }
}

fn finding(error: &Error) -> Finding {
    INVALID_VALUE.at(error.path().clone(), error.message())
}
