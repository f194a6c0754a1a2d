//! Writing again what was read. What cannot be written is then shown at its place in the input.

use std::io::Write;

use kgraph_core::{Path, Value};
use kgraph_yaml::Event;
use serde::Serialize;

use super::write::count_tags;
use super::{Document, Error, Format, Input, Losses};
use crate::rules;

/// LLVM writes `!str n` where others write `'n'`. A string field needs no more to keep its meaning.
const LLVM_STRING_TAG: &str = "!str";

impl Input {
    /// Like [`Format::write`], for a document that was loaded from this file.
    pub fn rewrite<T: Document + Serialize>(
        &self,
        document: &T,
        format: Format,
        writer: &mut dyn Write,
    ) -> Result<Losses, Error> {
        if let (Format::Yaml, Some(file)) = (format, document.as_logic_file()) {
            return format.write_logic_file(writer, file, &file.style(), self.limits);
        }
        let mut losses = match format.write(writer, document, self.limits) {
            Err(Error::Faulty(fault)) => return Err(self.diagnose_written::<T>(fault.finding)),
            written => written?,
        };
        // A typed field has nowhere to keep a tag, so those were lost in loading.
        let read = self.tags();
        if read.iter().any(|tag| tag != LLVM_STRING_TAG) {
            let kept = count_tags(document, self.limits).unwrap_or(read.len());
            losses.tags += read.len().saturating_sub(kept);
        }
        Ok(losses)
    }

    /// Like [`Format::write`], for this file's [`documents`](Self::documents).
    pub fn rewrite_stream(
        &self,
        documents: &[Value],
        format: Format,
        writer: &mut dyn Write,
    ) -> Result<Losses, Error> {
        if format == Format::MessagePack && documents.len() != 1 {
            let message = format!(
                "a MessagePack file holds one document, and this file has {}; write YAML or JSON",
                documents.len()
            );
            let finding = rules::CANNOT_WRITE.at(Path::default(), message);
            return Err(self.diagnose_in_stream(1, finding));
        }
        let mut losses = Losses::default();
        for (index, document) in documents.iter().enumerate() {
            if index > 0 && format == Format::Yaml {
                writer.write_all(b"---\n")?;
            }
            losses.tags += match format.write(writer, document, self.limits) {
                Err(Error::Faulty(fault)) => {
                    return Err(self.diagnose_in_stream(index, fault.finding));
                }
                written => written?.tags,
            };
        }
        Ok(losses)
    }

    /// The text's tags, other than YAML's own, which only say a value's type.
    fn tags(&self) -> Vec<String> {
        let mut tags = Vec::new();
        let Some(text) = self.text().filter(|text| text.contains('!')) else { return tags };
        let note = |event: Event<'_>| {
            if let Event::MapStart { properties, .. }
            | Event::ListStart { properties, .. }
            | Event::Scalar { properties, .. } = event
                && let Some(tag) = properties.tag
                && tag != "!"
                && !tag.starts_with("tag:yaml.org,")
            {
                tags.push(tag.into());
            }
        };
        self.options().events(text, note).ok();
        tags
    }
}
