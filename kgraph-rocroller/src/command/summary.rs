//! What a command holds.

use kgraph_core::{Mapping, NamedVariant};

use super::behavior::{Behavior, View};
use super::document::Command;
use super::error::CommandError;
use super::flow::{Tag, Use};
use super::operations::Execute;
use crate::argument::Argument;
use crate::data_type::VarType;
use crate::names::DataDirection;

/// What a command holds.
#[derive(Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
pub(crate) struct CommandSummary {
    /// Its operations, in order.
    operations: Vec<OperationSummary>,
    /// Its arguments, in order.
    arguments: Vec<ArgumentSummary>,
    /// The next free tag.
    next_tag: i32,
}

/// An operation of a command, or a step of one.
#[derive(Mapping)]
#[kgraph(write_only, none_as_null)]
struct OperationSummary {
    /// Its kind.
    name: String,
    /// Its tag.
    tag: Option<i32>,
    /// The tags that rocRoller lists as its inputs.
    inputs: Vec<i32>,
    /// The tags that rocRoller lists as its outputs.
    outputs: Vec<i32>,
    /// The tags that it truly reads.
    reads: Vec<i32>,
    /// The tags that it truly defines.
    defines: Vec<i32>,
    /// rocRoller's text of it.
    #[kgraph(rename = "toString")]
    text: String,
    /// The steps of a T_Execute.
    #[kgraph(rename = "xops", omit_if = Option::is_none)]
    steps: Option<Vec<Self>>,
}

/// An argument of a command.
#[derive(Mapping)]
#[kgraph(write_only)]
struct ArgumentSummary {
    /// Its name.
    name: String,
    /// Its type.
    #[kgraph(rename = "type")]
    variable_type: VarType,
    /// Where it starts, in bytes.
    offset: i32,
    /// Its size in bytes.
    size: i32,
    /// What the kernel does with it.
    direction: DataDirection,
    /// rocRoller's text of it.
    #[kgraph(rename = "toString")]
    text: String,
}

impl CommandSummary {
    /// Summarizes a command. It fails if an operation cannot give its text.
    pub(crate) fn new<O: NamedVariant + Behavior + 'static>(
        command: &Command<O>,
    ) -> Result<Self, CommandError> {
        let view = command.view(None);
        let mut operations = Vec::new();
        for operation in command.operations() {
            let mut summary = operation_summary(operation.name(), operation, &view)?;
            if let Some(Execute { xops, .. }) = operation.payload() {
                let steps = xops.iter().map(|step| operation_summary(step.name(), step, &view));
                summary.steps = Some(steps.collect::<Result<_, _>>()?);
            }
            operations.push(summary);
        }
        let arguments = command.arguments().iter().map(argument_summary).collect();
        Ok(Self { operations, arguments, next_tag: command.next_tag().0 })
    }
}

fn operation_summary(
    name: &str,
    operation: &dyn Behavior,
    view: &View<'_>,
) -> Result<OperationSummary, CommandError> {
    let tags = |usage| operation.tags(usage).into_iter().map(|Tag(tag)| tag).collect();
    Ok(OperationSummary {
        name: name.to_owned(),
        tag: operation.tag().map(|Tag(tag)| tag),
        inputs: tags(Use::Input),
        outputs: tags(Use::Output),
        reads: tags(Use::Reads),
        defines: tags(Use::Defines),
        text: operation.text(view)?,
        steps: None,
    })
}

fn argument_summary(argument: &Argument) -> ArgumentSummary {
    ArgumentSummary {
        name: argument.name.clone(),
        variable_type: argument.variable_type.clone(),
        offset: argument.offset,
        size: argument.size,
        direction: argument.direction.clone(),
        text: argument.to_string(),
    }
}
