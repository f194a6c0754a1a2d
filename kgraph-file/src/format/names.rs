//! Formats, by a file's name or else by its first bytes.

use std::path::Path;

use super::compression::Compression;
use crate::Refusal;

/// How a document is encoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.yaml`, `.yml`.
    Yaml,
    /// `.json`, `.jsonl`.
    Json,
    /// `.dat`, `.msgpack`.
    MessagePack,
}

/// Extensions that promise another format. Any other name, such as `out.txt` or a temporary one,
/// promises nothing.
const FOREIGN: &[&str] = &[
    "7z", "asm", "avro", "bmp", "br", "bson", "bz2", "cbor", "co", "csv", "docx", "dot", "eps",
    "gif", "gv", "h5", "hsaco", "htm", "html", "ini", "jpeg", "jpg", "json5", "ll", "lz4", "lzma",
    "md", "mlir", "mpk", "ndjson", "npy", "npz", "parquet", "pb", "pdf", "pickle", "pkl", "plist",
    "png", "ps", "py", "ron", "s", "sqlite", "svg", "tar", "tgz", "tif", "tiff", "toml", "tsv",
    "webp", "xls", "xlsx", "xml", "xz", "zip", "zst", "zstd",
];

/// A name's extension under any compression, in lower case.
pub(crate) fn extension(path: &Path) -> Option<String> {
    let plain =
        if Compression::from_path(path).is_some() { Path::new(path.file_stem()?) } else { path };
    Some(plain.extension()?.to_str()?.to_ascii_lowercase())
}

impl Format {
    /// The format that a file's name says, under any compression.
    pub fn from_path(path: &Path) -> Option<Self> {
        match &*extension(path)? {
            "yaml" | "yml" => Some(Self::Yaml),
            "json" | "jsonl" => Some(Self::Json),
            "dat" | "msgpack" => Some(Self::MessagePack),
            _ => None,
        }
    }

    /// The extension by which a file's name says a well-known format that is none of these.
    pub fn foreign(path: &Path) -> Option<&'static str> {
        let extension = extension(path)?;
        FOREIGN.iter().copied().find(|foreign| *foreign == extension)
    }

    /// The format in which a file of this name is written.
    pub fn to_write(path: &Path) -> Result<Self, Refusal> {
        match Self::foreign(path) {
            Some(extension) => Err(Refusal::ForeignFormat { extension }),
            None => Ok(Self::from_path(path).unwrap_or(Self::Yaml)),
        }
    }

    /// Whether the bytes start as a MessagePack collection does, and as no text does.
    pub(crate) fn looks_binary(bytes: &[u8]) -> bool {
        matches!(bytes, [0x80..=0x9f, ..] | [0xdc..=0xdf, ..0x80 | 0xc0.., ..])
    }
}
