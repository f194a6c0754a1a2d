//! Compression, by a file's first bytes or else by its name.

use std::io::{self, Read, Write};
use std::path::Path;

use flate2::{bufread, write};

use crate::Error;
use crate::rules;

/// How a file is compressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// `.gz`.
    Gzip,
    /// `.zlib`.
    Zlib,
}

impl Compression {
    /// The compression that a file's name says.
    pub fn from_path(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "gz" => Some(Self::Gzip),
            "zlib" => Some(Self::Zlib),
            _ => None,
        }
    }

    pub(crate) fn from_magic(bytes: &[u8]) -> Option<Self> {
        match *bytes {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // A text may start as a zlib stream does: with `x^`, or `HK`.
            [method, flags, ..] if is_zlib_header(method, flags) && !is_text(bytes) => {
                Some(Self::Zlib)
            }
            _ => None,
        }
    }

    /// Gives `writer` what `write` writes, with the compression that a file's name says.
    pub(crate) fn write_for(
        path: &Path,
        writer: &mut dyn Write,
        write: &dyn Fn(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let level = flate2::Compression::default();
        match Self::from_path(path) {
            None => write(writer)?,
            Some(Self::Gzip) => {
                let mut encoder = write::GzEncoder::new(writer, level);
                write(&mut encoder)?;
                encoder.finish()?;
            }
            Some(Self::Zlib) => {
                let mut encoder = write::ZlibEncoder::new(writer, level);
                write(&mut encoder)?;
                encoder.finish()?;
            }
        }
        Ok(())
    }

    /// Reads stream after stream, as `cat` joins them. Zeros after one are padding.
    pub(crate) fn decompress(self, bytes: &[u8], limit: u64) -> Result<Vec<u8>, Error> {
        let name = match self {
            Self::Gzip => "gzip",
            Self::Zlib => "zlib",
        };
        let mut plain = Vec::new();
        let mut rest = bytes;
        loop {
            let is_first = rest.len() == bytes.len();
            let unread = rest.len();
            let room = limit.saturating_add(1) - plain.len() as u64;
            let read = match self {
                Self::Gzip => bufread::GzDecoder::new(&mut rest).take(room).read_to_end(&mut plain),
                Self::Zlib => {
                    bufread::ZlibDecoder::new(&mut rest).take(room).read_to_end(&mut plain)
                }
            };
            if let Err(why) = read {
                let message = match why.kind() {
                    _ if !is_first => {
                        format!(
                            "{unread} bytes follow the {name} stream, and are no whole one: {why}"
                        )
                    }
                    io::ErrorKind::UnexpectedEof => {
                        format!("the {name} stream is cut short: {why}")
                    }
                    _ => format!("the {name} stream is corrupt: {why}"),
                };
                return Err(Error::new(&rules::COMPRESSION, message, None));
            }
            if plain.len() as u64 > limit {
                let message = format!(
                    "the {name} stream holds more than {limit} bytes; raise `max_decompressed`"
                );
                return Err(Error::new(&rules::MAX_DECOMPRESSED, message, None));
            }
            match rest.iter().position(|&byte| byte != 0) {
                Some(next) => rest = &rest[next..],
                None => return Ok(plain),
            }
        }
    }
}

/// RFC 1950: deflate with a window of up to 32 KiB, no preset dictionary, and a check by 31.
fn is_zlib_header(method: u8, flags: u8) -> bool {
    method & 0x8f == 0x08
        && flags & 0x20 == 0
        && u16::from_be_bytes([method, flags]).is_multiple_of(31)
}

fn is_text(bytes: &[u8]) -> bool {
    let is_binary = |character: char| character.is_ascii_control() && !character.is_whitespace();
    str::from_utf8(bytes).is_ok_and(|text| !text.contains(is_binary))
}
