//! What an operation writes for itself: its text and its arguments.

use educe::Educe;
use kgraph_core::UnknownVariant;

use super::arguments::Allocator;
use super::error::CommandError;
use super::flow::{DataFlow, Tag};
use crate::argument::Argument;
use crate::generation::Generation;

/// What is an operation's own. On an enum of operations, `#[derive(DataFlow)]` implements it.
pub trait Behavior: DataFlow {
    /// The operation's line in the command's text. An empty one is left out.
    fn text(&self, command: &View<'_>) -> Result<String, CommandError>;

    /// Allocates the operation's arguments. It is called once, after its tag has been assigned.
    fn allocate(&mut self, _command: &mut Allocator<'_>) -> Result<(), CommandError> {
        Ok(())
    }
}

impl Behavior for UnknownVariant {
    fn text(&self, _: &View<'_>) -> Result<String, CommandError> {
        Ok(self.name().into())
    }
}

/// A command as its operations see it, whatever their type. See [`Command::view`](super::Command::view).
#[derive(Educe)]
#[educe(Debug)]
pub struct View<'a> {
    #[educe(Debug(ignore))]
    pub(super) command: &'a dyn Lookup,
    pub(super) generation: Generation,
    pub(super) runtime: Option<&'a [u8]>,
}

pub(super) trait Lookup {
    fn operation(&self, tag: Tag) -> Option<&dyn Behavior>;
}

impl View<'_> {
    /// Which rocRoller the command is for.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// The operation with this tag.
    pub fn operation(&self, tag: Tag) -> Option<&dyn Behavior> {
        self.command.operation(tag)
    }

    /// An argument as `&offset` or, given runtime bytes, as the 64-bit number at that offset.
    /// One that has not been allocated has no text.
    pub fn argument_text(&self, argument: &Argument) -> Result<String, CommandError> {
        let bytes = match self.runtime {
            _ if argument.size == 0 => return Ok(String::new()),
            None => return Ok(format!("&{}", argument.offset)),
            Some(bytes) => bytes,
        };
        let word = usize::try_from(argument.offset)
            .ok()
            .and_then(|offset| bytes.get(offset..)?.first_chunk());
        word.map(|word| u64::from_le_bytes(*word).to_string()).ok_or_else(|| {
            CommandError::TooFewBytes {
                name: argument.name.clone(),
                offset: argument.offset,
                length: bytes.len(),
            }
        })
    }
}
