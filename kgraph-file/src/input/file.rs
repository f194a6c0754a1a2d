//! A file that has been read and decompressed.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use kgraph_core::text::printable;
use kgraph_core::{Finding, Scalars, Value};
use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, Location, Options};
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::format::{Compression, Format, foreign, json, message_pack};
use crate::{Diagnostic, Error, Limits, Position, rules};

/// How many repeated keys of a MessagePack file are reported. Each may take two bytes of the file,
/// and has a copy of its path.
const MOST_REPEATS: usize = 1000;

/// A file that has been read and decompressed, and can be loaded as any document. Clones share it.
///
/// ```
/// use kgraph_file::{Input, Limits};
///
/// let input = Input::from_bytes("sizes.yaml", "[64, 32]".into(), Limits::default())?;
/// assert_eq!(input.load::<Vec<u32>>()?, [64, 32]);
/// # Ok::<(), kgraph_file::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Input {
    file: Arc<File>,
    limits: Limits,
    quirks: Quirks,
    /// Whether reading stops at the first thing that a check would have to report.
    is_strict: bool,
}

/// How the programs that write and read a kind of file stray from its format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quirks {
    /// YAML may have block items inside `[ ]`, as LLVM writes them.
    pub block_items_in_flow: bool,
    /// Text may have raw bytes. Their values are lost, so such a file can be looked at but not saved.
    pub raw_bytes: bool,
    /// YAML may repeat a key, and the last value counts. A check warns of it.
    pub repeated_keys: bool,
    /// The reader goes by the type of each scalar, so in YAML too a number or null is no string.
    pub typed_scalars: bool,
    /// A program writes the files. So if a large one with no comment or anchor has to change, it is
    /// written afresh, which takes a fraction of the time and memory that editing it would.
    pub machine_written: bool,
}

impl Quirks {
    /// None of them.
    pub const NONE: Self = Self {
        block_items_in_flow: false,
        raw_bytes: false,
        repeated_keys: false,
        typed_scalars: false,
        machine_written: false,
    };
}

#[derive(Debug)]
struct File {
    path: PathBuf,
    format: Format,
    content: Content,
    /// The text before and after the document, if that is in an envelope.
    surroundings: Option<String>,
    /// The bytes that were not text, which the text has lost.
    lost_bytes: Vec<u8>,
    /// The encoding whose byte order mark the file starts with.
    byte_order_mark: Option<&'static Encoding>,
}

#[derive(Debug)]
enum Content {
    Text(String),
    MessagePack { bytes: Vec<u8>, has_nil_or_binary: bool },
}

impl Input {
    /// Reads a file.
    pub fn open(path: impl AsRef<FilePath>, limits: Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|why| Error::io("read", path, why))?;
        Self::from_bytes(path, bytes, limits)
    }

    /// Takes the bytes of a file. If its name gives no format or compression, its bytes do.
    pub fn from_bytes(
        path: impl Into<PathBuf>,
        mut bytes: Vec<u8>,
        limits: Limits,
    ) -> Result<Self, Error> {
        let path = path.into();
        foreign::refuse(&bytes)?;
        let compression = Compression::from_magic(&bytes).or(Compression::from_path(&path));
        if let Some(compression) = compression {
            bytes = compression.decompress(&bytes, limits.max_decompressed)?;
            foreign::refuse(&bytes)?;
        }
        let file = match Format::from_path(&path) {
            Some(Format::MessagePack) => File::binary(path, bytes, limits)?,
            None if Format::looks_binary(&bytes) => File::binary(path, bytes, limits)?,
            named => File::text(path, bytes, named),
        };
        Ok(Self { file: Arc::new(file), limits, quirks: Quirks::NONE, is_strict: false })
    }

    /// The file's name.
    pub fn path(&self) -> &FilePath {
        &self.file.path
    }

    /// The file's format.
    pub fn format(&self) -> Format {
        self.file.format
    }

    /// What the file may cost.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The text that positions refer to. In an envelope, the lines before the document are empty.
    pub fn text(&self) -> Option<&str> {
        match &self.file.content {
            Content::Text(text) => Some(text),
            Content::MessagePack { .. } => None,
        }
    }

    /// The bytes that positions refer to.
    pub fn bytes(&self) -> &[u8] {
        match &self.file.content {
            Content::Text(text) => text.as_bytes(),
            Content::MessagePack { bytes, .. } => bytes,
        }
    }

    /// The text around the document, if that was taken out of an [`Envelope`](crate::Envelope).
    pub fn surroundings(&self) -> Option<&str> {
        self.file.surroundings.as_deref()
    }

    /// Reads the file's one value as a `T`, with nothing of what [`Document`](crate::Document) adds.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        if !self.quirks.raw_bytes {
            self.refuse_raw_bytes()?;
        }
        self.read_with(self.options())
    }

    /// The file's one value, untyped. Block items in flow are let pass, since a type may ask for that.
    pub fn value(&self) -> Result<Value, Error> {
        self.read_with(self.any_options())
    }

    /// Each document of a YAML stream, or each value of a JSON file, untyped.
    pub fn documents(&self) -> Result<Vec<Value>, Error> {
        self.refuse_raw_bytes()?;
        match (self.text(), self.format()) {
            (None, _) => Ok(vec![self.read()?]),
            (Some(text), Format::Json) => json::documents(text, self.options()),
            (Some(text), _) => {
                let documents = Deserializer::from_str(text).with_options(self.options());
                documents.documents().collect::<Result<_, _>>().map_err(Error::from_yaml)
            }
        }
    }

    /// Whether a load notes an [oddity](kgraph_core::oddities) for each null, and for each scalar
    /// that it takes for a string.
    pub fn is_literal(&self) -> bool {
        let is_ambiguous =
            matches!(self.file.content, Content::MessagePack { has_nil_or_binary: true, .. });
        self.is_strict && self.quirks.typed_scalars && !is_ambiguous && !self.limits.repeated_keys
    }

    /// How this file types its scalars.
    pub fn scalars(&self) -> Scalars {
        match self.format() {
            Format::MessagePack => Scalars::Typed,
            Format::Yaml if !self.quirks.typed_scalars => Scalars::Textual,
            Format::Yaml | Format::Json => Scalars::StrictStrings,
        }
    }

    /// Gives findings their positions. Their paths start at the file's root.
    pub fn locate(&self, findings: Vec<Finding>) -> Vec<Diagnostic> {
        let paths: Vec<_> = findings.iter().map(|finding| &finding.path).collect();
        let positions: Vec<_> = match &self.file.content {
            _ if paths.is_empty() => Vec::new(),
            Content::Text(text) => {
                self.any_options().locate(text, &paths).into_iter().map(Position::Text).collect()
            }
            Content::MessagePack { bytes, .. } => {
                message_pack::locate(bytes, &paths).into_iter().map(Position::Byte).collect()
            }
        };
        let pairs = findings.into_iter().zip(positions);
        pairs.map(|(finding, position)| Diagnostic::new(finding, Some(position))).collect()
    }

    /// The error for a finding whose path starts at the file's root.
    pub fn error(&self, finding: Finding) -> Error {
        self.locate(vec![finding]).remove(0).into()
    }

    /// Where the first bytes are that were not text.
    pub(crate) fn raw_bytes(&self) -> Option<Position> {
        let text = self.text().filter(|_| !self.file.lost_bytes.is_empty())?;
        let offset = text.find(char::REPLACEMENT_CHARACTER)?;
        Some(Position::Text(Location::new(text, offset)))
    }

    pub(crate) fn lost_bytes(&self) -> &[u8] {
        &self.file.lost_bytes
    }

    pub(crate) fn refuse_raw_bytes(&self) -> Result<(), Error> {
        let Some(position) = self.raw_bytes() else { return Ok(()) };
        let message = "these bytes are not text, and their value is lost; save the file as UTF-8";
        Err(Error::new(&rules::ENCODING, message, Some(position)))
    }

    /// The keys that repeat another of their mapping.
    pub(crate) fn repeated_keys(&self) -> Vec<Diagnostic> {
        match (self.text(), self.format()) {
            (Some(text), Format::Json) => json::repeats(text, self.any_options()),
            (Some(text), _) => {
                self.any_options().repeats(text).iter().map(Diagnostic::from_yaml).collect()
            }
            (None, _) => {
                let repeats = message_pack::repeated_keys(self.bytes(), MOST_REPEATS);
                repeats.into_iter().map(Diagnostic::from).collect()
            }
        }
    }

    /// Whether this kind of file may repeat a key, in this format.
    pub(crate) fn may_repeat_keys(&self) -> bool {
        self.quirks.repeated_keys && self.format() == Format::Yaml
    }

    /// Reads again if a repeated key was in the way. To allow for one from the start is slower.
    pub(crate) fn tolerating_repeats<T>(
        &self,
        read: impl Fn(&Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let may_help = self.may_repeat_keys() && !self.limits.repeated_keys && !self.is_strict;
        match read(self) {
            Err(_) if may_help && !self.repeated_keys().is_empty() => read(&self.with_last_keys()),
            outcome => outcome,
        }
    }

    /// The same file, in which the last value of a repeated key counts.
    pub(crate) fn with_last_keys(&self) -> Self {
        Self { limits: Limits { repeated_keys: true, ..self.limits }, ..self.clone() }
    }

    pub(crate) fn quirks(&self) -> Quirks {
        self.quirks
    }

    pub(crate) fn with_quirks(&self, quirks: Quirks) -> Self {
        Self { quirks, ..self.clone() }
    }

    /// The same file, which loads only if it needs no leniency.
    pub(crate) fn strictly(&self) -> Self {
        Self { is_strict: true, ..self.clone() }
    }

    /// The same file, with only this part of its text. Lines keep their numbers.
    pub(super) fn narrowed(&self, text: &str, part: Range<usize>) -> Self {
        let empty_lines = "\n".repeat(Location::new(text, part.start).line() - 1);
        let file = File {
            path: self.file.path.clone(),
            format: Format::Yaml,
            surroundings: Some([&text[..part.start], "\n", &text[part.end..]].concat()),
            content: Content::Text(empty_lines + &text[part]),
            lost_bytes: self.file.lost_bytes.clone(),
            byte_order_mark: None,
        };
        Self { file: Arc::new(file), ..self.clone() }
    }

    /// The same file, with another text of YAML.
    pub(super) fn with_text(&self, text: &str) -> Self {
        let file = File::text(self.file.path.clone(), text.into(), Some(Format::Yaml));
        Self { file: Arc::new(file), ..self.clone() }
    }

    pub(super) fn byte_order_mark(&self) -> Option<&'static Encoding> {
        self.file.byte_order_mark
    }

    /// Whether a text is YAML 1.2 as it is.
    pub(crate) fn is_valid_yaml(&self, text: &str) -> bool {
        let options = self.limits.yaml().strict(true).stop_at_first_error(true);
        !self.limits.repeated_keys && options.from_str::<IgnoredAny>(text).is_ok()
    }

    /// The options for a text of any type, whatever leniency that asks for.
    pub(crate) fn any_options(&self) -> Options {
        self.options().block_items_in_flow(!self.limits.strict_yaml).literal(false)
    }

    fn options(&self) -> Options {
        let block_items = self.quirks.block_items_in_flow && !self.limits.strict_yaml;
        let options = self.limits.yaml().block_items_in_flow(block_items);
        if !self.is_strict {
            return options;
        }
        options.strict(true).stop_at_first_error(true).literal(self.quirks.typed_scalars)
    }

    fn read_with<T: DeserializeOwned>(&self, options: Options) -> Result<T, Error> {
        match (self.text(), self.format()) {
            (Some(text), Format::Json) => json::document(text, options),
            (Some(text), _) => options.from_str(text).map_err(Error::from_yaml),
            (None, _) => message_pack::read(self.bytes()).map_err(|why| {
                match message_pack::repeated_keys(self.bytes(), 1).pop() {
                    Some(fault) => Diagnostic::from(fault).into(),
                    None => Error::new(&rules::INVALID_VALUE, printable(&why.to_string()), None),
                }
            }),
        }
    }
}

impl File {
    fn binary(path: PathBuf, bytes: Vec<u8>, limits: Limits) -> Result<Self, Error> {
        let scanned = message_pack::scan(&bytes, limits.max_depth).map_err(Diagnostic::from)?;
        Ok(Self {
            path,
            format: Format::MessagePack,
            content: Content::MessagePack { bytes, has_nil_or_binary: scanned.has_nil_or_binary },
            surroundings: None,
            lost_bytes: Vec::new(),
            byte_order_mark: None,
        })
    }

    fn text(path: PathBuf, bytes: Vec<u8>, named: Option<Format>) -> Self {
        let byte_order_mark = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
        let mut lost_bytes = Vec::new();
        if is_lossy {
            lost_bytes.extend(bytes.utf8_chunks().flat_map(|chunk| chunk.invalid()));
        }
        let text = match text {
            Cow::Owned(text) => text,
            Cow::Borrowed(_) => String::from_utf8(bytes).unwrap_or_default(),
        };
        let format = match named {
            Some(format) => format,
            None if json::is_json(&text) => Format::Json,
            None => Format::Yaml,
        };
        Self {
            path,
            format,
            content: Content::Text(text),
            surroundings: None,
            lost_bytes,
            byte_order_mark,
        }
    }
}
