//! Writing again what was read. What cannot be written is then shown at its place in the input.

use std::io::Write;

use kgraph_core::{Path, Value, to_value};
use kgraph_yaml::Event;
use serde::Serialize;

use super::logic::write_styled;
use super::{Document, DropTags, Error, Format, Input, tags};
use crate::rules;

impl Input {
    /// Like [`Format::write`], for a document that was loaded from this file.
    pub fn rewrite<T: Document + Serialize>(
        &self,
        document: &T,
        format: Format,
        drop_tags: DropTags,
        writer: &mut dyn Write,
    ) -> Result<(), Error> {
        if let (Format::Yaml, Some(file)) = (format, document.as_logic_file()) {
            return write_styled(writer, file, &file.style(), self.limits);
        }
        if drop_tags != DropTags::Always && self.has_own_tags() {
            self.refuse_lost_tags(document)?;
        }
        match format.write_with(writer, document, self.limits, drop_tags) {
            Err(Error::Faulty(fault)) => Err(self.diagnose_written::<T>(fault.finding)),
            written => written,
        }
    }

    /// Like [`Format::write`], for this file's [`documents`](Self::documents).
    pub fn rewrite_stream(
        &self,
        documents: &[Value],
        format: Format,
        drop_tags: DropTags,
        writer: &mut dyn Write,
    ) -> Result<(), Error> {
        if format == Format::MessagePack && documents.len() != 1 {
            let message = format!(
                "a MessagePack file holds one document, and this file has {}; write YAML or JSON",
                documents.len()
            );
            let finding = rules::CANNOT_WRITE.at(Path::default(), message);
            return Err(self.diagnose_in_stream(1, finding));
        }
        for (index, document) in documents.iter().enumerate() {
            if index > 0 && format == Format::Yaml {
                writer.write_all(b"---\n")?;
            }
            match format.write_with(writer, document, self.limits, drop_tags) {
                Err(Error::Faulty(fault)) => {
                    return Err(self.diagnose_in_stream(index, fault.finding));
                }
                written => written?,
            }
        }
        Ok(())
    }

    /// A typed field has nowhere to keep a tag, so loading may have lost some.
    fn refuse_lost_tags<T: Document + Serialize>(&self, document: &T) -> Result<(), Error> {
        let file = self.value()?;
        let root = T::root(&file);
        // What cannot be written at all is reported when it is written.
        if let (Some(read), Ok(written)) = (file.at(&root), to_value(document))
            && let Some((path, tag)) = tags::first_lost(read, &written)
        {
            let message = tags::refusal("a known key keeps no tag", tag);
            return Err(self.error(rules::CANNOT_WRITE.at(path, message).under(&root)));
        }
        Ok(())
    }

    /// Whether the text has a tag that says more than a value's type, as YAML's own and LLVM's do.
    fn has_own_tags(&self) -> bool {
        let Some(text) = self.text().filter(|text| text.contains('!')) else { return false };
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
        self.options().events(text, note).ok();
        found
    }
}
