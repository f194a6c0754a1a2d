//! The command itself.

use std::convert::Infallible;

use educe::Educe;
use foldhash::HashMap;
use indexmap::IndexMap;
use kgraph_core::adapters::BoolOrInteger;
use kgraph_core::{Mapping, Path, UnknownKeys};

use super::arguments::{Allocator, ArgumentKey, ArgumentType};
use super::behavior::{Behavior, Lookup, View};
use super::error::CommandError;
use super::flow::Tag;
use super::operations::Operation;
use crate::argument::Argument;
use crate::generation::Generation;

/// A tensor program, which owns its operations and their arguments.
///
/// To add operations, give an enum of your own that flattens [`Operation`].
#[derive(Debug, Clone, Mapping, Educe)]
#[educe(Default, PartialEq(bound(*)))]
#[kgraph(rename_all = "camelCase", validate = Self::restore, custom_document)]
pub struct Command<O: Mapping + Behavior = Operation> {
    /// Whether the caller waits for the kernel to finish.
    #[kgraph(with = BoolOrInteger)]
    pub sync: bool,
    /// The operations, in the order in which they were added.
    pub(super) operations: Vec<Listed<O>>,
    /// The offset of each argument.
    pub(super) arg_offset_map: IndexMap<ArgumentKey, i32>,
    /// The arguments, in the order allocated.
    pub(super) command_args: Vec<Argument>,
    /// The next free tag.
    #[educe(Default = Tag(0))]
    next_tag: Tag,
    /// The bytes allocated so far.
    pub(super) runtime_args_offset: i32,
    #[kgraph(unknown)]
    unknown: UnknownKeys,
    #[kgraph(skip)]
    #[educe(PartialEq(ignore))]
    by_tag: HashMap<Tag, usize>,
    #[kgraph(skip)]
    #[educe(PartialEq(ignore))]
    pub(super) generation: Generation,
    /// How many of the operations came from a file.
    #[kgraph(skip)]
    #[educe(PartialEq(ignore))]
    pub(super) operations_read: usize,
}

#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(rename = "ListedOperation")]
pub(super) struct Listed<O: Mapping> {
    #[kgraph(flatten)]
    pub(super) operation: O,
    #[kgraph(unknown(on_request))]
    unknown: UnknownKeys,
}

impl<O: Mapping + Behavior> Command<O> {
    /// An empty command, to be built as a given rocRoller would.
    pub fn new(generation: Generation) -> Self {
        Self { generation, ..Self::default() }
    }

    /// Works out what a file does not hold.
    fn restore(&mut self) -> Result<(), Infallible> {
        let tagged = self
            .operations()
            .enumerate()
            .filter_map(|(index, operation)| Some((operation.tag()?, index)));
        self.by_tag = tagged.filter(|(tag, _)| *tag != Tag::NONE).collect();
        self.operations_read = self.operations.len();
        if self.arg_offset_map.keys().any(|key| key.kind == ArgumentType::Limit) {
            self.generation = Generation::Of2025;
        }
        Ok(())
    }

    /// Which rocRoller the command is for. A file is of 2025 if a tensor's extent is allocated.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// Adds an operation, gives it the next tag unless it has one, and allocates its arguments.
    /// Returns its tag, or [`Tag::NONE`] if its type has none. On an error nothing is added.
    pub fn add(&mut self, operation: impl Into<O>) -> Result<Tag, CommandError> {
        let mut operation = operation.into();
        if let Some(tag) = operation.tag_mut().filter(|tag| **tag == Tag::NONE) {
            *tag = self.next_tag;
        }
        let tag = operation.tag().unwrap_or_default();
        if self.by_tag.contains_key(&tag) {
            return Err(CommandError::RepeatedTag(tag));
        }
        let next_tag = tag.next().ok_or(CommandError::Full)?.max(self.next_tag);
        let offset_count = self.arg_offset_map.len();
        let argument_count = self.command_args.len();
        let runtime_size = self.runtime_args_offset;
        let mut allocator = Allocator {
            generation: self.generation,
            offsets: &mut self.arg_offset_map,
            arguments: &mut self.command_args,
            end: &mut self.runtime_args_offset,
        };
        if let Err(error) = operation.allocate(&mut allocator) {
            self.arg_offset_map.truncate(offset_count);
            self.command_args.truncate(argument_count);
            self.runtime_args_offset = runtime_size;
            return Err(error);
        }
        if tag != Tag::NONE {
            self.by_tag.insert(tag, self.operations.len());
        }
        self.operations.push(Listed { operation, unknown: UnknownKeys::default() });
        self.next_tag = next_tag;
        Ok(tag)
    }

    /// The operations, in the order added.
    pub fn operations(&self) -> impl ExactSizeIterator<Item = &O> {
        self.operations.iter().map(|listed| &listed.operation)
    }

    /// The operation with this tag.
    pub fn operation(&self, tag: Tag) -> Option<&O> {
        Some(&self.operations[*self.by_tag.get(&tag)?].operation)
    }

    /// The arguments, in the order allocated.
    pub fn arguments(&self) -> &[Argument] {
        &self.command_args
    }

    /// The next free tag.
    pub fn next_tag(&self) -> Tag {
        self.next_tag
    }

    /// What an operation needs for its [text](Behavior::text).
    pub fn view<'a>(&'a self, runtime: Option<&'a [u8]>) -> View<'a> {
        View { command: self, generation: self.generation, runtime }
    }

    /// rocRoller's text of the command, with arguments as offsets or, given `runtime` bytes, values.
    pub fn text(&self, runtime: Option<&[u8]>) -> Result<String, CommandError> {
        let lines: Result<Vec<_>, _> =
            self.operations().map(|operation| operation.text(&self.view(runtime))).collect();
        Ok(lines?.into_iter().filter(|line| !line.is_empty()).map(|line| line + "\n").collect())
    }
}

impl<O: Mapping + Behavior> Lookup for Command<O> {
    fn operation(&self, tag: Tag) -> Option<&dyn Behavior> {
        Some(self.operation(tag)?)
    }
}

/// Where an operation is in its command's file.
pub(super) fn operation_path(index: usize) -> Path {
    Path::new("operations").join(index)
}
