//! Formats and compression, by a file's name or else by its first bytes.

use std::io::{self, Read, Write};
use std::path::Path;

use flate2::{read, write};

use super::Error;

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
    /// `.s`: the YAML of its `.amdgpu_metadata` block. It is read, but not written.
    Assembly,
}

/// How a file is compressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// `.gz`.
    Gzip,
    /// `.zlib`.
    Zlib,
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

impl Format {
    /// The format that a file's name says, under any compression.
    pub fn of(path: &Path) -> Option<Self> {
        let path =
            if Compression::of(path).is_some() { Path::new(path.file_stem()?) } else { path };
        match &*extension(path)? {
            "yaml" | "yml" => Some(Self::Yaml),
            "json" | "jsonl" => Some(Self::Json),
            "dat" | "msgpack" => Some(Self::MessagePack),
            "s" => Some(Self::Assembly),
            _ => None,
        }
    }

    /// Whether the bytes start as a MessagePack collection does, and as no text does.
    pub(super) fn looks_binary(bytes: &[u8]) -> bool {
        matches!(bytes, [0x80..=0x9f, ..] | [0xdc..=0xdf, ..0x80 | 0xc0.., ..])
    }
}

impl Compression {
    /// The compression that a file's name says.
    pub fn of(path: &Path) -> Option<Self> {
        match &*extension(path)? {
            "gz" => Some(Self::Gzip),
            "zlib" => Some(Self::Zlib),
            _ => None,
        }
    }

    pub(super) fn by_magic(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x78, 0x01 | 0x9c | 0xda, ..] => Some(Self::Zlib),
            _ => None,
        }
    }

    /// Compresses bytes.
    pub fn compress(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let level = flate2::Compression::default();
        match self {
            Self::Gzip => {
                let mut encoder = write::GzEncoder::new(Vec::new(), level);
                encoder.write_all(bytes).and_then(|()| encoder.finish())
            }
            Self::Zlib => {
                let mut encoder = write::ZlibEncoder::new(Vec::new(), level);
                encoder.write_all(bytes).and_then(|()| encoder.finish())
            }
        }
    }

    pub(super) fn decompress(self, bytes: &[u8], limit: u64) -> Result<Vec<u8>, Error> {
        let (name, decoder): (_, Box<dyn Read>) = match self {
            Self::Gzip => ("gzip", Box::new(read::MultiGzDecoder::new(bytes))),
            Self::Zlib => ("zlib", Box::new(read::ZlibDecoder::new(bytes))),
        };
        let mut plain = Vec::new();
        decoder.take(limit.saturating_add(1)).read_to_end(&mut plain).map_err(|why| {
            let state =
                if why.kind() == io::ErrorKind::UnexpectedEof { "cut short" } else { "corrupt" };
            Error::new("compression", format!("the {name} stream is {state}: {why}"), None)
        })?;
        if plain.len() as u64 > limit {
            let message = format!(
                "the {name} stream holds more than {limit} bytes; raise `max_decompressed`"
            );
            return Err(Error::new("max-decompressed", message, None));
        }
        Ok(plain)
    }
}
