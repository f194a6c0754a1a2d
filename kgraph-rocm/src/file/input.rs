//! A file in memory.

use std::borrow::Cow;
use std::path::{Path as FilePath, PathBuf};

use kgraph_core::text::printable;
use kgraph_core::{Describe, Finding, Scalars, Severity, Value, conform};
use kgraph_yaml::{Deserializer, Location, Options};
use serde::de::DeserializeOwned;

use super::error::io_error;
use super::{
    Compression, Document, Error, Format, Kind, Limits, Position, Shards, assembly, foreign, json,
};
use crate::message_pack;
use crate::rules;
use crate::tensile::indexed;
use crate::tensile::logic::LazyMapping;

/// A file that has been read and decompressed, and can be loaded or checked as any document.
///
/// ```
/// use kgraph_rocm::file::{Checks, Input, Limits};
/// use kgraph_rocm::tensile::SolutionLibrary;
///
/// let text = "solutions: []\nlibrary: {type: Single, index: 3}";
/// let input = Input::from_bytes("library.yaml", text.into(), Limits::default())?;
/// let found = input.check::<SolutionLibrary>(Checks::default());
/// assert!(found.iter().any(|found| found.finding.is(&kgraph_rocm::rules::DANGLING_REFERENCE)));
/// # Ok::<(), kgraph_rocm::file::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Input {
    path: PathBuf,
    format: Format,
    pub(super) content: Content,
    /// The whole of an assembly file, of which `content` has only the metadata.
    assembly: Option<String>,
    pub(crate) limits: Limits,
    /// The first bytes that were not text.
    malformed: Option<Location>,
    /// All such bytes, which the text has lost.
    lost_bytes: Vec<u8>,
    /// Whether it is MessagePack with a nil or binary data, which a type may take for something else.
    has_nil_or_binary: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Content {
    Text(String),
    Binary(Vec<u8>),
}

impl Input {
    /// Reads a file.
    pub fn open(path: impl AsRef<FilePath>, limits: Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|why| io_error("read", path, why))?;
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
        if let Some(compression) = Compression::by_magic(&bytes).or(Compression::of(&path)) {
            bytes = compression.decompress(&bytes, limits.max_decompressed)?;
            foreign::refuse(&bytes)?;
        }
        let named = Format::of(&path);
        if named.map_or(Format::looks_binary(&bytes), |format| format == Format::MessagePack) {
            let scanned = message_pack::scan(&bytes, limits.max_depth);
            let has_nil_or_binary = scanned.map_err(Error::of_message_pack)?.has_nil_or_binary;
            return Ok(Self {
                path,
                format: Format::MessagePack,
                content: Content::Binary(bytes),
                assembly: None,
                limits,
                malformed: None,
                lost_bytes: Vec::new(),
                has_nil_or_binary,
            });
        }
        let (text, _, lossy) = encoding_rs::UTF_8.decode(&bytes);
        let mut lost_bytes = Vec::new();
        if lossy {
            lost_bytes.extend(bytes.utf8_chunks().flat_map(|chunk| chunk.invalid()));
        }
        let mut text = match text {
            Cow::Owned(text) => text,
            Cow::Borrowed(_) => String::from_utf8(bytes).unwrap_or_default(),
        };
        let format = match named {
            Some(format) => format,
            None if assembly::block(&text).is_some() => Format::Assembly,
            None if json::is_json(&text) => Format::Json,
            None => Format::Yaml,
        };
        let mut assembly = None;
        if format == Format::Assembly {
            let metadata = assembly::metadata(&text)?;
            assembly = Some(text);
            text = metadata;
        }
        let malformed = lossy
            .then(|| text.find(char::REPLACEMENT_CHARACTER))
            .flatten()
            .map(|offset| Location::of(&text, offset));
        let content = Content::Text(text);
        Ok(Self {
            path,
            format,
            content,
            assembly,
            limits,
            malformed,
            lost_bytes,
            has_nil_or_binary: false,
        })
    }

    /// Opens the file that a Tensile placeholder names: beside this one, with the same extension.
    pub fn shard(&self, name: &str) -> Result<Self, Error> {
        Self::open(self.shards().find(name)?, self.limits)
    }

    pub(crate) fn shards(&self) -> Shards {
        Shards::of(&self.path, self.format, self.limits)
    }

    /// The file's name.
    pub fn path(&self) -> &FilePath {
        &self.path
    }

    /// The file's format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The text that positions refer to. In an assembly file, the lines before the block are empty.
    pub fn text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    /// What an assembly file has outside its metadata block.
    pub(crate) fn code(&self) -> Option<String> {
        assembly::code(self.assembly.as_ref()?)
    }

    /// Where the first bytes stand that were not text, and that [`load_lossy`](Self::load_lossy)
    /// lets pass.
    pub fn malformed(&self) -> Option<Position> {
        self.malformed.map(Position::Text)
    }

    /// What the document is, by the first of its top-level keys that tells.
    pub fn kind(&self) -> Kind {
        let found = match &self.content {
            _ if self.format == Format::Assembly => Some(Kind::Kernel),
            Content::Text(text) => {
                let options = self.options().stop_at_first_error(true);
                let reader = || Deserializer::from_str(text).with_options(options);
                Kind::detect(reader()).or_else(|| Kind::detect_list(reader()))
            }
            Content::Binary(bytes) => Kind::detect(message_pack::Unread(bytes).reader())
                .or_else(|| Kind::detect_list(message_pack::Unread(bytes).reader())),
        };
        // An empty or a faulty mapping file has only its name to tell.
        found.unwrap_or(if LazyMapping::is_named(&self.path) { Kind::Mapping } else { Kind::Any })
    }

    /// Loads the document. Keys and names that a `T` does not know are kept.
    pub fn load<T: Document>(&self) -> Result<T, Error> {
        self.refuse_malformed()?;
        self.load_lossy()
    }

    /// Like [`load`](Self::load), but in a rocRoller dump it lets pass bytes that are not text,
    /// such as the raw E8M0 codes that one back end writes. Their values are lost: look, but do not save.
    pub fn load_lossy<T: Document>(&self) -> Result<T, Error> {
        if !T::KIND.is_of_rocroller() {
            self.refuse_malformed()?;
        }
        T::load(self)
    }

    /// Like [`load`](Self::load), but refuses keys and names that a `T` does not know, and
    /// suggests the nearest.
    pub fn load_strict<T: Document>(&self) -> Result<T, Error> {
        let document = self.load()?;
        let value = self.value()?;
        let root = T::root(&value);
        let findings = self.conform::<T>(value.at(&root).unwrap_or(&value));
        let is_unknown =
            |finding: &Finding| finding.is(&rules::UNKNOWN_KEY) || finding.is(&rules::UNKNOWN_NAME);
        match findings.into_iter().find(is_unknown) {
            Some(finding) => Err(self.error(finding.with_severity(Severity::Error).under(&root))),
            None => Ok(document),
        }
    }

    /// Each document of a YAML stream, or each value of a JSON file, untyped.
    pub fn documents(&self) -> Result<Vec<Value>, Error> {
        self.refuse_malformed()?;
        let Content::Text(text) = &self.content else { return Ok(vec![self.read()?]) };
        if self.format == Format::Json {
            return json::documents(text, self.limits.yaml());
        }
        let may_be_llvms = !matches!(self.kind(), Kind::Any | Kind::Logic | Kind::Mapping);
        let options = if may_be_llvms { self.options() } else { self.limits.yaml() };
        let documents = Deserializer::from_str(text).with_options(options).documents();
        documents.collect::<Result<_, _>>().map_err(Error::of_yaml)
    }

    /// Refuses to call this file equal to another if they differ in bytes that are not text, since
    /// the values of those are lost in loading.
    pub(crate) fn refuse_if_lost_more_than(&self, other: &Self) -> Result<(), Error> {
        match self.malformed() {
            Some(at) if self.lost_bytes != other.lost_bytes => {
                let message = "these bytes are not text, so cannot tell whether the other file has their value";
                Err(Error::new(&rules::ENCODING, message, Some(at)))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn refuse_malformed(&self) -> Result<(), Error> {
        let message = "these bytes are not text, and their value is lost; save the file as UTF-8";
        self.malformed().map_or(Ok(()), |at| Err(Error::new(&rules::ENCODING, message, Some(at))))
    }

    /// For reading any dump, LLVM's included, without the type that would ask for leniency.
    pub(super) fn options(&self) -> Options {
        self.limits.yaml().block_items_in_flow(!self.limits.strict_yaml)
    }

    /// The same file, to be read within other limits.
    pub(super) fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    pub(super) fn conform<T: Document>(&self, value: &Value) -> Vec<Finding> {
        let scalars = match (self.format, T::KIND) {
            (Format::MessagePack, _) => Scalars::Typed,
            (Format::Json, _) | (_, Kind::Tensile) => Scalars::StrictStrings,
            _ => Scalars::Textual,
        };
        conform::<T>(value, scalars)
    }

    /// The file as the paths of findings see it.
    pub(super) fn value(&self) -> Result<Value, Error> {
        Ok(indexed::unpack_untyped(self.decode(self.options())?, self.limits.max_depth))
    }

    pub(super) fn read<T: Describe + DeserializeOwned>(&self) -> Result<T, Error> {
        self.decode(self.limits.yaml()).map_err(|error| match self.content {
            Content::Text(_) => error,
            Content::Binary(_) => self.first_mistyped::<T>().unwrap_or(error),
        })
    }

    /// Reads a file that needs no leniency, and in which `T` takes each value for what it is.
    pub(super) fn read_plain<T: DeserializeOwned>(&self, options: Options) -> Option<T> {
        if self.malformed.is_some() || self.has_nil_or_binary || self.limits.repeated_keys {
            return None;
        }
        self.decode(options.strict(true).literal(true).stop_at_first_error(true)).ok()
    }

    /// The error for a fault that the MessagePack reader may have met, and given no place.
    pub(super) fn explain<T: Describe>(&self, fault: Finding) -> Error {
        self.first_mistyped::<T>().unwrap_or_else(|| self.error(fault))
    }

    /// A check against the description finds the place that the MessagePack reader does not give.
    fn first_mistyped<T: Describe>(&self) -> Option<Error> {
        if self.format != Format::MessagePack {
            return None;
        }
        let findings = conform::<T>(&self.value().ok()?, Scalars::Typed);
        Some(self.error(findings.into_iter().find(Finding::is_error)?))
    }

    fn decode<T: DeserializeOwned>(&self, options: Options) -> Result<T, Error> {
        match &self.content {
            Content::Text(text) if self.format == Format::Json => json::document(text, options),
            Content::Text(text) => options.from_str(text).map_err(Error::of_yaml),
            Content::Binary(bytes) => message_pack::read(bytes).map_err(|why| {
                match message_pack::repeated_keys(bytes, 1).pop() {
                    Some(fault) => Error::of_message_pack(fault),
                    None => Error::new(&rules::INVALID_VALUE, printable(&why.to_string()), None),
                }
            }),
        }
    }
}
