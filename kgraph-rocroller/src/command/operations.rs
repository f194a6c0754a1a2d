//! The operations of a command.

use educe::Educe;
use itertools::Itertools;
use kgraph_core::adapters::BoolOrInteger;
use kgraph_core::{Mapping, names};

use super::arguments::{Allocator, ArgumentType};
use super::behavior::{Behavior, View};
use super::error::CommandError;
use super::flow::{DataFlow, Tag, Use};
use super::literal::Literal;
use super::xop::XOp;
use crate::argument::Argument;
use crate::data_type::{DataType, PointerType, VarType};
use crate::generation::Generation;
use crate::macros::{constructors, one_of};
use crate::names::{DataDirection, ScaleMode};

one_of! {
    /// An operation of a command.
    #[derive(DataFlow)]
    #[kgraph(rename = "command operation", keep_unknown_keys)]
    Operation {
        Tensor, Scalar, Literal, BlockScale, Scratch, SubTileTranspose,
        #[kgraph(rename = "T_Load_Linear")] LoadLinear,
        #[kgraph(rename = "T_Load_Scalar")] LoadScalar,
        #[kgraph(rename = "T_Load_Tiled")] LoadTiled,
        #[kgraph(rename = "T_Mul")] Mul,
        #[kgraph(rename = "T_Store_Linear")] StoreLinear,
        #[kgraph(rename = "T_Store_Tiled")] StoreTiled,
        #[kgraph(rename = "T_Execute")] Execute,
        Nop, RandomNumberGenerator,
    }
}

names! {
    /// How a random number generator is seeded.
    SeedMode { #[default] Default, PerThread, }

    /// What a kernel may assume of its scratch space.
    ScratchPolicy { #[default] None, ZeroedBeforeAndAfter, #[kgraph(rename = "Invalid")] Unset, }
}

/// A tensor in the caller's memory.
#[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Tensor {
    /// Its tag.
    #[command(tag)]
    pub tag: Tag,
    /// The type of its elements.
    pub variable_type: VarType,
    /// How many axes it has.
    pub num_dims: i32,
    /// Its size on each axis.
    pub sizes: Vec<Argument>,
    /// Its address.
    pub pointer: Argument,
    /// How many elements it spans (2025).
    pub extent: Option<Argument>,
    /// Its stride on each axis.
    pub strides: Vec<Argument>,
    /// The strides that are known when the kernel is made; 0 for one that is not.
    pub literal_strides: Vec<u64>,
}

/// `.Float`, or nothing for no type.
fn dotted(variable_type: &VarType) -> String {
    match &variable_type.data_type {
        DataType::None => String::new(),
        data_type => format!(".{data_type}"),
    }
}

impl Tensor {
    pub(super) fn argument_name(&self, part: &str) -> String {
        format!("Tensor_{}_{part}", self.tag)
    }

    pub(super) fn allocate_extent(
        &self,
        command: &mut Allocator<'_>,
    ) -> Result<Argument, CommandError> {
        let key = (self.tag, ArgumentType::Limit);
        let name = Some(self.argument_name("extent"));
        command.single(key, DataType::Int64.into(), DataDirection::ReadOnly, name)
    }
}

impl Behavior for Tensor {
    fn text(&self, command: &View<'_>) -> Result<String, CommandError> {
        let list = |arguments: &[Argument]| -> Result<String, CommandError> {
            arguments.iter().map(|argument| Ok(command.argument_text(argument)? + " ")).collect()
        };
        let base = command.argument_text(&self.pointer)?;
        let limit = match &self.extent {
            Some(extent) => format!(", lim={}", command.argument_text(extent)?),
            None if self.pointer.size == 0 && command.generation() == Generation::Of2025 => {
                ", lim=".into()
            }
            None => String::new(),
        };
        let sizes = list(&self.sizes)?;
        let strides = list(&self.strides)?;
        let data_type = dotted(&self.variable_type);
        let Self { num_dims, tag, .. } = self;
        Ok(format!(
            "Tensor{data_type}.d{num_dims} {tag}, (base={base}{limit}, sizes={{{sizes}}}, strides={{{strides}}})"
        ))
    }

    fn allocate(&mut self, command: &mut Allocator<'_>) -> Result<(), CommandError> {
        use DataDirection::{ReadOnly, ReadWrite};
        let tag = self.tag;
        let per_axis = (DataType::Int64, self.num_dims);
        let [pointer_name, size_name, stride_name] =
            ["pointer", "size", "stride"].map(|part| Some(self.argument_name(part)));
        let pointer =
            VarType::new(self.variable_type.data_type.clone(), PointerType::PointerGlobal);
        self.pointer =
            command.single((tag, ArgumentType::Value), pointer, ReadWrite, pointer_name)?;
        self.extent = match command.generation() {
            Generation::Of2025 => Some(self.allocate_extent(command)?),
            Generation::Of2026 => None,
        };
        self.sizes =
            command.vector((tag, ArgumentType::Size), per_axis.clone(), ReadOnly, size_name)?;
        self.strides =
            command.vector((tag, ArgumentType::Stride), per_axis, ReadOnly, stride_name)?;
        Ok(())
    }
}

/// A value, or a pointer to one, that the caller passes.
#[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Scalar {
    /// Its tag.
    #[command(tag)]
    pub tag: Tag,
    /// Its type.
    pub variable_type: VarType,
    /// Its argument, pointer or not.
    pub pointer: Argument,
}

impl Behavior for Scalar {
    fn text(&self, _: &View<'_>) -> Result<String, CommandError> {
        Ok(format!("Scalar{}.{}", dotted(&self.variable_type), self.tag))
    }

    fn allocate(&mut self, command: &mut Allocator<'_>) -> Result<(), CommandError> {
        let key = (self.tag, ArgumentType::Value);
        self.pointer =
            command.single(key, self.variable_type.clone(), DataDirection::ReadOnly, None)?;
        Ok(())
    }
}

/// Data whose blocks each have a scale.
#[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BlockScale {
    /// Its tag.
    #[command(tag, output)]
    pub tag: Tag,
    /// The tag of the data to store.
    #[command(input)]
    pub data_tag: Tag,
    /// A block's size on each axis. Empty means one scale for all.
    pub strides: Vec<u64>,
    /// The scales, unless they are within the data.
    #[command(input)]
    pub scale_tag: Option<Tag>,
}

impl BlockScale {
    /// Blocks of 32 along the first of `dimensions` axes.
    pub fn new(data_tag: Tag, dimensions: usize, scale_tag: Option<Tag>) -> Self {
        let strides = [32].into_iter().chain(std::iter::repeat(1)).take(dimensions).collect();
        Self { tag: Tag::NONE, data_tag, strides, scale_tag }
    }

    /// Where the scales are.
    fn scale_mode(&self) -> ScaleMode {
        match self.scale_tag.unwrap_or_default() {
            _ if self.strides.is_empty() => ScaleMode::SingleScale,
            Tag::NONE => ScaleMode::Inline,
            _ => ScaleMode::Separate,
        }
    }
}

/// Memory for the kernel's own use (2026).
#[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Scratch {
    /// Its tag, which files do not hold.
    #[kgraph(skip)]
    #[command(tag, output)]
    pub tag: Tag,
    /// What may be assumed of it.
    pub scratch_policy: ScratchPolicy,
}

/// Data whose tiles have been rearranged.
#[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SubTileTranspose {
    /// Its tag.
    #[command(tag, output)]
    pub tag: Tag,
    /// The tag of the data to store.
    #[command(input)]
    pub input: Tag,
    /// The tile.
    pub tile_dimensions: Vec<u64>,
    /// Whether the tile is transposed (2026).
    #[kgraph(with = BoolOrInteger)]
    pub transpose: Option<bool>,
}

impl Behavior for SubTileTranspose {
    fn text(&self, _: &View<'_>) -> Result<String, CommandError> {
        Ok(format!("SubTileTranspose({}: input {})", braced(&self.tile_dimensions), self.input))
    }

    fn allocate(&mut self, command: &mut Allocator<'_>) -> Result<(), CommandError> {
        if command.generation() != Generation::Of2025 {
            self.transpose.get_or_insert(false);
        }
        Ok(())
    }
}

fn braced(numbers: &[u64]) -> String {
    format!("{{{}}}", numbers.iter().join(", "))
}

macro_rules! loads {
    ($($(#[$doc:meta])* $name:ident { $source:ident } $wire:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
        #[kgraph(rename = $wire, rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct $name {
            /// Its tag.
            #[command(tag, output)]
            pub tag: Tag,
            /// What it loads. rocRoller's own files always have -1 here.
            #[command(reads)]
            pub $source: Tag,
        }

        constructors!($name($source: Tag););
    )*};
}

loads! {
    /// Loads a tensor as a flat vector.
    LoadLinear { tensor_tag } "T_Load_Linear",
    /// Loads a scalar.
    LoadScalar { scalar_tag } "T_Load_Scalar",
    /// Loads a tensor in tiles.
    LoadTiled { tensor_tag } "T_Load_Tiled",
}

macro_rules! stores {
    ($($(#[$doc:meta])* $name:ident $wire:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
        #[kgraph(rename = $wire, rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct $name {
            /// Its tag, which rocRoller gives as its only input.
            #[command(tag, listed_input)]
            pub tag: Tag,
            /// The value.
            #[command(reads)]
            pub src_tag: Tag,
            /// The tensor.
            #[command(reads)]
            pub dst_tag: Tag,
        }

        constructors!($name(src_tag: Tag, dst_tag: Tag););
    )*};
}

stores! {
    /// Stores a flat vector.
    StoreLinear "T_Store_Linear",
    /// Stores tiles.
    StoreTiled "T_Store_Tiled",
}

/// A matrix product.
#[derive(Debug, Clone, PartialEq, Mapping, DataFlow, Educe)]
#[educe(Default)]
#[kgraph(rename = "T_Mul")]
#[non_exhaustive]
pub struct Mul {
    /// Its tag.
    #[command(tag, output)]
    pub tag: Tag,
    /// The left factor.
    #[command(input)]
    pub a: Tag,
    /// The right factor.
    #[command(input)]
    pub b: Tag,
    /// The accumulator's type, which files do not hold. It is Float by default.
    #[kgraph(skip, default = float)]
    #[educe(Default = float())]
    pub acc_type: VarType,
}

fn float() -> VarType {
    DataType::Float.into()
}

/// Element-wise steps.
#[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
#[kgraph(rename = "T_Execute", rename_all = "camelCase")]
#[non_exhaustive]
pub struct Execute {
    /// Its tag, which follows those of its steps.
    #[command(tag)]
    pub tag: Tag,
    /// The steps.
    #[command(steps)]
    pub xops: Vec<XOp>,
    /// The tag for the next step.
    pub next_tag: Tag,
    /// What the steps read from outside, in no meaningful order.
    #[command(listed_input)]
    pub inputs: Vec<Tag>,
    /// What the steps define, in no meaningful order.
    #[command(listed_output)]
    pub outputs: Vec<Tag>,
}

impl Execute {
    /// Adds a step, and gives it the next tag unless it has one. As in rocRoller, that tag is used
    /// up and returned either way.
    pub fn add(&mut self, step: impl Into<XOp>) -> Result<Tag, CommandError> {
        let mut step = step.into();
        let tag = self.next_tag;
        let next = tag.next().ok_or(CommandError::Full)?;
        if let Some(own) = step.tag_mut().filter(|own| **own == Tag::NONE) {
            *own = tag;
        }
        self.outputs.extend(step.tag().filter(|own| !self.outputs.contains(own)));
        let mut operands = step.tags(Use::Input);
        operands
            .retain(|operand| !self.outputs.contains(operand) && !self.inputs.contains(operand));
        self.inputs.extend(operands);
        self.xops.push(step);
        self.tag = next;
        self.next_tag = next;
        Ok(tag)
    }
}

impl Behavior for Execute {
    fn text(&self, command: &View<'_>) -> Result<String, CommandError> {
        let inputs = self.inputs.iter().map(|tag| Ok(format!(" {tag}")));
        let steps = self.xops.iter().map(|step| Ok(format!("\n  {}", step.text(command)?)));
        [Ok("T_EXECUTE".into())].into_iter().chain(inputs).chain(steps).collect()
    }
}

/// Does nothing.
#[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
#[command(no_tag)]
#[non_exhaustive]
pub struct Nop {}

/// A source of random numbers.
#[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
#[non_exhaustive]
pub struct RandomNumberGenerator {
    /// Its tag.
    #[command(tag, output)]
    pub tag: Tag,
    /// The seed.
    #[command(input)]
    pub seed: Tag,
    /// How threads differ.
    pub mode: SeedMode,
}

constructors! {
    Tensor(variable_type: impl Into<VarType>, num_dims: i32);
    Scalar(variable_type: impl Into<VarType>);
    Scratch(scratch_policy: ScratchPolicy);
    SubTileTranspose(input: Tag, tile_dimensions: impl Into<Vec<u64>>);
    Mul(a: Tag, b: Tag);
    Execute(next_tag: Tag);
    RandomNumberGenerator(seed: Tag, mode: SeedMode);
}

/// Implements `Behavior` for operations that have only a text, which is rocRoller's to the letter.
macro_rules! texts {
    ($($name:ident: |$operation:pat_param| $text:expr;)*) => {$(
        impl Behavior for $name {
            fn text(&self, _: &View<'_>) -> Result<String, CommandError> {
                let $operation = self;
                Ok($text)
            }
        }
    )*};
}

texts! {
    Literal: |_| "Literal".into();
    Nop: |_| String::new();
    RandomNumberGenerator: |_| "RandomNumberGenerator".into();
    Scratch: |it| format!("Scratch({})", it.scratch_policy);
    LoadLinear: |it| format!("T_LOAD_LINEAR {} Source {}", it.tag, it.tensor_tag);
    LoadScalar: |it| format!("T_LOAD_SCALAR {}Source {}", it.tag, it.scalar_tag);
    LoadTiled: |it| format!("T_LOAD_TILED {} Source {}", it.tag, it.tensor_tag);
    Mul: |it| format!("T_Mul {} {} {}", it.a, it.b, it.acc_type);
    StoreLinear: |it| format!("T_STORE_LINEAR {} Source {} Dest {}", it.tag, it.src_tag, it.dst_tag);
    StoreTiled: |it| format!("T_STORE_TILED {} Source {} Dest {}", it.tag, it.src_tag, it.dst_tag);
    BlockScale: |it| {
        let scale = it.scale_tag.filter(|tag| *tag != Tag::NONE).map_or(String::new(), |tag| format!(", Scale: {tag}"));
        format!("BlockScale({}, {}): Data: {}{scale}", it.scale_mode(), braced(&it.strides), it.data_tag)
    };
}
