//! The limit on options and newtypes around one value.

use crate::{Error, ErrorExt, ErrorKind};

/// How many there are. They have no text and no depth, so nothing else would stop a type such as
/// `struct S(Option<Box<S>>)` before the stack ends.
#[derive(Debug, Clone, Copy)]
pub struct Wrappers(pub u8);

impl Wrappers {
    /// Those of a value that has just been reached.
    pub const NONE: Self = Self(0);

    /// Counts another, unless that is one too many.
    #[inline(always)]
    pub fn one_more(self) -> Result<Self, Error> {
        self.0.checked_add(1).map(Self).ok_or_else(too_many)
    }
}

#[cold]
fn too_many() -> Error {
    let message = format!("options and newtypes nest deeper than {} levels", u8::MAX);
    Error::new(ErrorKind::DepthLimit, message)
}
