//! A command's generation: choosing it, and what its reader needs.

use indexmap::IndexMap;
use kgraph_core::graph::AnyVariant;
use kgraph_core::{Finding, NamedVariant, Path, ReadMapping, Tally, Value, to_value};
use serde::Serialize;

use super::arguments::{Allocator, ArgumentKey, ArgumentType};
use super::behavior::Behavior;
use super::document::{Command, operation_path};
use super::operations::{Operation, SubTileTranspose, Tensor};
use crate::argument::Argument;
use crate::common_rules::GENERATION;
use crate::generation::names::Names;
use crate::generation::{Generation, GenerationError, names};
use crate::macros::Builtin;

impl<O: NamedVariant + Behavior + 'static> Command<O> {
    pub(super) fn names(&self) -> Names {
        let mut all = Names::default();
        for (index, operation) in self.operations().enumerate() {
            let payload = Operation::payload_of(AnyVariant::unwritten(operation).any_payload());
            let mut names = Names::from_kind(operation.name(), names::COMMAND_OPERATIONS, payload);
            if let Some(tiles) = operation.payload::<SubTileTranspose>() {
                names.flag("transpose", tiles.transpose, Generation::Of2026);
            }
            all.add(names.read(index < self.operations_read), || operation_path(index));
        }
        let arguments = Names::within(&self.arguments()).read(self.operations_read > 0);
        all.add(arguments, || Path::new("commandArgs"));
        all
    }

    /// Warns of the keys that the command's generation needs. Only tensors show the generation.
    pub(super) fn missing_keys(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if !self.operations().any(|operation| operation.payload::<Tensor>().is_some()) {
            return findings;
        }
        for (index, operation) in self.operations().enumerate() {
            let key = match self.generation {
                Generation::Of2025 => match operation.payload() {
                    Some(Tensor { extent: None, .. }) => "extent",
                    _ => continue,
                },
                Generation::Of2026 => match operation.payload() {
                    Some(SubTileTranspose { transpose: None, .. }) => "transpose",
                    _ => continue,
                },
            };
            findings.push(self.generation.needs(key, operation_path(index)));
        }
        Tally::by_message(findings)
    }
}

/// What a command holds in another generation.
pub(crate) struct Conversion<O> {
    offsets: IndexMap<ArgumentKey, i32>,
    arguments: Vec<Argument>,
    end: i32,
    /// The operations that change, each after its index.
    operations: Vec<(usize, O)>,
}

impl<O: NamedVariant + Behavior + for<'de> ReadMapping<'de> + 'static> Command<O> {
    /// Has the command, with all that it holds or is given later, written for this rocRoller.
    ///
    /// No argument moves, since graphs name arguments by offset: for 2025 a tensor's extent is
    /// allocated last, and for 2026 it stays in `commandArgs` as an argument of no operation.
    /// It fails if the command has a kind, a name or a set flag that only the other one has.
    pub fn set_generation(&mut self, generation: Generation) -> Result<(), GenerationError> {
        let conversion = self.conversion(generation)?;
        self.arg_offset_map = conversion.offsets;
        self.command_args = conversion.arguments;
        self.runtime_args_offset = conversion.end;
        for (index, changed) in conversion.operations {
            self.operations[index].operation = changed;
        }
        self.generation = generation;
        Ok(())
    }

    pub(crate) fn conversion(&self, to: Generation) -> Result<Conversion<O>, GenerationError> {
        GenerationError::unless_empty(self.names().obstacles(to))?;
        let mut conversion = Conversion {
            offsets: self.arg_offset_map.clone(),
            arguments: self.command_args.clone(),
            end: self.runtime_args_offset,
            operations: Vec::new(),
        };
        if to == Generation::Of2026 {
            conversion.offsets.retain(|key, _| key.kind != ArgumentType::Limit);
        }
        let by_name = self.arguments().iter().map(|it| (it.name.as_str(), it)).collect();
        for (index, operation) in self.operations().enumerate() {
            match conversion.convert(operation, to, &by_name) {
                Ok(None) => {}
                Ok(Some(changed)) => conversion.operations.push((index, changed)),
                Err(why) => {
                    let message = format!("this operation cannot be made one of {to}: {why}");
                    let finding = GENERATION.at(operation_path(index), message);
                    return Err(GenerationError { findings: vec![finding] });
                }
            }
        }
        Ok(conversion)
    }
}

type Failure = Box<dyn std::error::Error>;

impl<O: NamedVariant + for<'de> ReadMapping<'de> + 'static> Conversion<O> {
    /// The operation in another generation, unless its kind is the same in both.
    fn convert(
        &mut self,
        operation: &O,
        to: Generation,
        arguments: &IndexMap<&str, &Argument>,
    ) -> Result<Option<O>, Failure> {
        if let Some(tiles) = operation.payload::<SubTileTranspose>() {
            let transpose = match to {
                Generation::Of2025 => None,
                Generation::Of2026 => Some(tiles.transpose.unwrap_or(false)),
            };
            return with_payload(operation, &SubTileTranspose { transpose, ..tiles.clone() });
        }
        let Some(tensor) = operation.payload::<Tensor>() else { return Ok(None) };
        let extent = match to {
            Generation::Of2025 => Some(self.extent(tensor, arguments)?),
            Generation::Of2026 => None,
        };
        with_payload(operation, &Tensor { extent, ..tensor.clone() })
    }

    /// The tensor's extent, the one that it had in 2025, or else a new one.
    fn extent(
        &mut self,
        tensor: &Tensor,
        arguments: &IndexMap<&str, &Argument>,
    ) -> Result<Argument, Failure> {
        let former = arguments.get(tensor.argument_name("extent").as_str()).copied();
        if let Some(extent) = tensor.extent.as_ref().or(former) {
            let key = ArgumentKey { tag: tensor.tag, kind: ArgumentType::Limit, index: -1 };
            self.offsets.entry(key).or_insert(extent.offset);
            return Ok(extent.clone());
        }
        Ok(tensor.allocate_extent(&mut Allocator {
            generation: Generation::Of2025,
            offsets: &mut self.offsets,
            arguments: &mut self.arguments,
            end: &mut self.end,
        })?)
    }
}

/// An operation of the same kind with another payload. A consumer's enum offers no way to its
/// payloads but through what it reads.
fn with_payload<O: NamedVariant + for<'de> ReadMapping<'de>>(
    operation: &O,
    payload: &impl Serialize,
) -> Result<Option<O>, Failure> {
    let tag = (Value::from(O::TAG), Value::from(operation.name()));
    let Value::Mapping(keys) = to_value(payload)? else { return Ok(None) };
    let written = Value::Mapping([tag].into_iter().chain(keys).collect());
    Ok(Some(O::read(&written, &())?))
}
