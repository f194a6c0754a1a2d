//! Writing again what was read. What cannot be written is then shown at its position in the input.

use std::io::Write;

use kgraph_core::{Finding, Path, Segment, Value, ValueExt, to_value};
use kgraph_yaml::events::Event;
use serde::Serialize;

use super::document::Document;
use super::file::Input;
use crate::format::{DropTags, Format, json, tags};
use crate::{Diagnostic, Error, Position, rules};

/// How a document is to be written again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conversion {
    /// The format.
    pub format: Format,
    /// Which YAML tags may be left out.
    pub drop_tags: DropTags,
    /// Whether YAML that was read from YAML is formatted afresh. Otherwise it keeps its text, with
    /// its comments and anchors.
    pub reformat: bool,
}

impl Conversion {
    /// Changes only the format.
    pub fn to(format: Format) -> Self {
        Self { format, drop_tags: DropTags::Redundant, reformat: false }
    }
}

impl Input {
    /// Like [`Format::write`], for a document that was loaded from this file.
    pub(crate) fn rewrite<T: Document + Serialize>(
        &self,
        document: &T,
        Conversion { format, drop_tags, .. }: Conversion,
        writer: &mut dyn Write,
    ) -> Result<(), Error> {
        if drop_tags != DropTags::Always && self.has_own_tags() {
            self.refuse_lost_tags(document)?;
        }
        match format.write_afresh(writer, document, self.limits(), drop_tags) {
            Err(Error::Faulty(mut fault)) => {
                let Ok(read) = T::untyped(self) else { return Err(Error::Faulty(fault)) };
                find_element(&read, &mut fault.finding.path);
                Err(self.error_in::<T>(fault.finding))
            }
            written => written,
        }
    }

    /// Like [`Format::write`], for this file's [`documents`](Self::documents).
    pub(crate) fn rewrite_stream(
        &self,
        documents: &[Value],
        Conversion { format, drop_tags, .. }: Conversion,
        writer: &mut dyn Write,
    ) -> Result<(), Error> {
        if format == Format::MessagePack && documents.len() != 1 {
            let message = format!(
                "a MessagePack file holds one document, and this file has {}; write YAML or JSON",
                documents.len()
            );
            return Err(self.error_in_stream(1, rules::CANNOT_WRITE.at(Path::default(), message)));
        }
        for (index, document) in documents.iter().enumerate() {
            if index > 0 && format == Format::Yaml {
                writer.write_all(b"---\n")?;
            }
            match format.write_afresh(writer, document, self.limits(), drop_tags) {
                Err(Error::Faulty(fault)) => return Err(self.error_in_stream(index, fault.finding)),
                written => written?,
            }
        }
        Ok(())
    }

    /// The error for a finding about one of the file's [`documents`](Self::documents).
    fn error_in_stream(&self, index: usize, finding: Finding) -> Error {
        let Some(text) = self.text() else { return self.error(finding) };
        let location = match self.format() {
            Format::Json => json::locate(text, index, &finding.path, self.any_options()),
            _ => self.any_options().locate_in_stream(text, &[(index, &finding.path)]).pop(),
        };
        Diagnostic::new(finding, location.map(Position::Text)).into()
    }

    /// A typed field has nowhere to keep a tag, so loading may have lost some.
    fn refuse_lost_tags<T: Document + Serialize>(&self, document: &T) -> Result<(), Error> {
        let read = T::untyped(self)?;
        // What cannot be written at all is reported when it is written.
        if let Ok(written) = to_value(document)
            && let Some((path, tag)) = tags::first_lost(&read, &written)
        {
            let message = tags::refusal("a known key keeps no tag", tag);
            return Err(self.error_in::<T>(rules::CANNOT_WRITE.at(path, message)));
        }
        Ok(())
    }

    /// Whether the text has a tag that says more than a value's type, as YAML's own and LLVM's do.
    pub(super) fn has_own_tags(&self) -> bool {
        let may_have_tags = memchr::memchr(b'!', self.bytes()).is_some();
        let Some(text) = self.text().filter(|_| may_have_tags) else { return false };
        let mut found = false;
        let note = |event: Event<'_>| {
            if let Event::MapStart { properties, .. }
            | Event::ListStart { properties, .. }
            | Event::Scalar { properties, .. } = event
                && let Some(tag) = properties.tag
            {
                found |= tag != "!" && tag != "!str" && !tag.starts_with("tag:yaml.org,");
            }
        };
        self.any_options().events(text, note).ok();
        found
    }
}

/// A hypergraph writes its elements by ascending id. This turns the index of one among those into
/// its index in the file.
fn find_element(read: &Value, path: &mut Path) {
    let Some(depth) = path.0.iter().position(|step| *step == Segment::from("elements")) else {
        return;
    };
    let graph = read.at(&Path(path.0[..depth].to_vec()));
    let graph = graph.filter(|graph| graph.get("incidence").is_some());
    let Some(elements) = graph.and_then(|graph| graph["elements"].as_sequence()) else { return };
    let Some(Segment::Index(index)) = path.0.get_mut(depth + 1) else { return };
    let mut by_id: Vec<_> = (0..elements.len()).collect();
    by_id.sort_by_key(|&listed| elements[listed]["id"].as_u64());
    if let Some(&listed) = by_id.get(*index) {
        *index = listed;
    }
}
