//! The allocation of a command's arguments.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use kgraph_core::{EnumCase, Scalar, names};

use super::error::CommandError;
use super::flow::Tag;
use crate::argument::Argument;
use crate::data_type::{DataType, VarType};
use crate::generation::Generation;
use crate::names::DataDirection;

names! {
    /// What an argument is to its operation.
    ArgumentType { #[default] Value, Limit, Size, Stride, }
}

/// Names an argument by its operation: `0 Size 1`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Scalar)]
pub(crate) struct ArgumentKey {
    /// The operation.
    pub tag: Tag,
    /// What the argument is to it.
    pub kind: ArgumentType,
    /// Its index within a vector, or -1.
    pub index: i32,
}

impl fmt::Display for ArgumentKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.tag, self.kind, self.index)
    }
}

impl FromStr for ArgumentKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let [tag, kind, index] = text.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Self {
                tag: Tag(tag.parse().ok()?),
                kind: ArgumentType::from_name(kind)?,
                index: index.parse().ok()?,
            })
        };
        parse().ok_or("expected a tag, an argument type and an index, as in `0 Size 1`")
    }
}

/// Adds arguments to a command. [`Behavior::allocate`](super::Behavior::allocate) is given one.
#[derive(Debug)]
pub struct Allocator<'a> {
    pub(super) generation: Generation,
    pub(super) offsets: &'a mut IndexMap<ArgumentKey, i32>,
    pub(super) arguments: &'a mut Vec<Argument>,
    pub(super) end: &'a mut i32,
}

impl Allocator<'_> {
    /// Which rocRoller the command is for.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// Adds one argument, aligned for its type. With no name it gets rocRoller's default one.
    pub fn single(
        &mut self,
        (tag, kind): (Tag, ArgumentType),
        variable_type: VarType,
        direction: DataDirection,
        name: Option<String>,
    ) -> Result<Argument, CommandError> {
        let (size, alignment) =
            variable_type.layout().ok_or_else(|| CommandError::NoSize(variable_type.clone()))?;
        let offset =
            self.end.checked_add(alignment - 1).ok_or(CommandError::Full)? / alignment * alignment;
        let name = name.unwrap_or_else(|| {
            format!("user_{}_{}_{tag}", variable_type.data_type, variable_type.pointer_type)
        });
        self.push(
            ArgumentKey { tag, kind, index: -1 },
            Argument { size, offset, name, variable_type, direction, ..Argument::default() },
        )
    }

    /// Adds `length` values named `<name>_<index>`. As in rocRoller, they are not aligned.
    pub fn vector(
        &mut self,
        (tag, kind): (Tag, ArgumentType),
        (data_type, length): (DataType, i32),
        direction: DataDirection,
        name: Option<String>,
    ) -> Result<Vec<Argument>, CommandError> {
        let variable_type = VarType::from(data_type);
        let (size, _) =
            variable_type.layout().ok_or_else(|| CommandError::NoSize(variable_type.clone()))?;
        length
            .checked_mul(size)
            .and_then(|bytes| bytes.checked_add(*self.end))
            .ok_or(CommandError::Full)?;
        let name = name.unwrap_or_else(|| format!("user{}", self.arguments.len()));
        let item = |index| {
            let name = format!("{name}_{index}");
            let variable_type = variable_type.clone();
            let direction = direction.clone();
            let argument = Argument {
                size,
                offset: *self.end,
                name,
                variable_type,
                direction,
                ..Argument::default()
            };
            self.push(ArgumentKey { tag, kind: kind.clone(), index }, argument)
        };
        (0..length).map(item).collect()
    }

    fn push(&mut self, key: ArgumentKey, argument: Argument) -> Result<Argument, CommandError> {
        *self.end = argument.offset.checked_add(argument.size).ok_or(CommandError::Full)?;
        self.offsets.insert(key, argument.offset);
        self.arguments.push(argument.clone());
        Ok(argument)
    }
}
