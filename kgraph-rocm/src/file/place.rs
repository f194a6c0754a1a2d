//! From the path of a finding to its place in a file.

use kgraph_core::{Finding, Path, Segment, Value};

use super::input::Content;
use super::{Diagnostic, Document, Error, Format, Input, Kind, Position, json};
use crate::tensile::indexed;

impl Input {
    /// Places a finding about a `T` that was loaded from this file.
    pub fn diagnose<T: Document>(&self, finding: Finding) -> Error {
        self.diagnose_all::<T>(vec![finding]).remove(0).into()
    }

    /// Like [`diagnose`](Self::diagnose), for many findings in one pass.
    pub fn diagnose_all<T: Document>(&self, findings: Vec<Finding>) -> Vec<Diagnostic> {
        let root = self.value().map(|value| T::root(&value)).unwrap_or_default();
        self.locate(findings.into_iter().map(|finding| finding.under(&root)).collect())
    }

    /// Places a finding whose path is one in the `T` as it is written, not as it was read.
    pub(super) fn diagnose_written<T: Document>(&self, finding: Finding) -> Error {
        let Ok(file) = self.value() else { return Diagnostic::from(finding).into() };
        let mut finding = finding.under(&T::root(&file));
        if matches!(T::KIND, Kind::Graph | Kind::Kernel) {
            find_element(&file, &mut finding.path);
        }
        self.error(finding)
    }

    /// Places a finding about one of the file's [`documents`](Self::documents).
    pub(super) fn diagnose_in_stream(&self, index: usize, finding: Finding) -> Error {
        let Content::Text(text) = &self.content else { return self.error(finding) };
        let location = match self.format() {
            Format::Json => json::locate(text, index, &finding.path, self.options()),
            _ => self.options().locate_in_stream(text, &[(index, &finding.path)]).pop(),
        };
        Diagnostic { finding, position: location.map(Position::Text) }.into()
    }

    pub(super) fn error(&self, finding: Finding) -> Error {
        self.locate(vec![finding]).remove(0).into()
    }

    pub(crate) fn locate(&self, findings: Vec<Finding>) -> Vec<Diagnostic> {
        let paths: Vec<_> = findings.iter().map(|finding| &finding.path).collect();
        let positions: Vec<_> = match &self.content {
            _ if paths.is_empty() => Vec::new(),
            Content::Text(text) => {
                self.options().locate(text, &paths).into_iter().map(Position::Text).collect()
            }
            Content::Binary(bytes) => {
                indexed::locate(bytes, &paths).into_iter().map(Position::Byte).collect()
            }
        };
        findings
            .into_iter()
            .zip(positions)
            .map(|(finding, position)| Diagnostic { finding, position: Some(position) })
            .collect()
    }
}

/// A graph's elements are written by ascending id. This turns the place of one among those into
/// its place in the file.
fn find_element(file: &Value, path: &mut Path) {
    let Some(at) = path.0.iter().position(|step| *step == Segment::from("elements")) else {
        return;
    };
    let list = file.at(&Path(path.0[..=at].to_vec())).and_then(Value::as_sequence);
    let (Some(elements), Some(Segment::Index(place))) = (list, path.0.get_mut(at + 1)) else {
        return;
    };
    let mut by_id: Vec<_> = (0..elements.len()).collect();
    by_id.sort_by_key(|&listed| elements[listed]["id"].as_u64());
    if let Some(&listed) = by_id.get(*place) {
        *place = listed;
    }
}
