//! Files that are taken for documents by mistake, and that their first bytes give away.

use crate::Error;
use crate::rules;

const CODE: &str =
    "this is compiled code, such as a code object or a shared library, and no document";

/// Refuses what is known to be no document, and says what it is.
pub(crate) fn refuse(bytes: &[u8]) -> Result<(), Error> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let message = match bytes {
        [0x7f, b'E', b'L', b'F', ..] => CODE,
        // Clang bundles the code objects for several GPUs, and may compress the bundle.
        _ if bytes.starts_with(b"__CLANG_OFFLOAD_BUNDLE__") => CODE,
        [b'C', b'C', b'O', b'B', _version, 0, ..] => CODE,
        _ if text.starts_with(b"version https://git-lfs.") => {
            "this is a Git LFS pointer, and not the file itself; fetch that with `git lfs pull`"
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] => "this is compressed with zstd; decompress it first",
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => "this is compressed with xz; decompress it first",
        [b'P', b'K', 3, 4, ..] => "this is a zip archive; unpack it first",
        _ => return Ok(()),
    };
    Err(Error::new(&rules::NOT_A_DOCUMENT, message, None))
}
