//! Why a command refuses an operation or an argument.

use super::flow::Tag;
use crate::data_type::VarType;

/// What a command refuses.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// Another operation has this tag.
    #[error("the tag {0} is already that of another operation")]
    RepeatedTag(Tag),
    /// Tags or argument offsets have reached the largest `i32`.
    #[error("the command has run out of tags or argument space")]
    Full,
    /// An argument's type has no size.
    #[error("no argument can have the type `{0}`")]
    NoSize(VarType),
    /// The runtime bytes end before an argument does.
    #[error("the argument `{name}` takes 8 bytes at offset {offset}, but there are only {length}")]
    TooFewBytes {
        /// The argument's name.
        name: String,
        /// Where it starts.
        offset: i32,
        /// How many runtime bytes there are.
        length: usize,
    },
}
