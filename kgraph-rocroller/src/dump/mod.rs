//! What the kinds of file that rocRoller writes have in common.

pub(crate) mod assembly;
pub(crate) mod embedded;
pub(crate) mod kind;
pub(crate) mod stored;
