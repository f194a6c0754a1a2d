//! The rules for a command's arguments.

use foldhash::{HashMap, HashSet};
use kgraph_core::text::abridged;
use kgraph_core::{Finding, NamedVariant, Path, Rule};
use kgraph_file::rules::UNKNOWN_NAME;

use super::entries::{
    ARGUMENT_ALIGNMENT, ARGUMENT_COPY, ARGUMENT_OVERLAP, ARGUMENT_RANGE, ARGUMENT_SIZE, DIMENSIONS,
};
use crate::argument::Argument;
use crate::command::arguments::{ArgumentKey, ArgumentType};
use crate::command::behavior::Behavior;
use crate::command::document::{Command, operation_path};
use crate::command::operations::{Scalar, Tensor};

impl<O: NamedVariant + Behavior + 'static> Command<O> {
    pub(super) fn layout_faults(&self) -> Vec<Finding> {
        let mut arguments: Vec<_> = self.arguments().iter().enumerate().collect();
        arguments.sort_by_key(|(_, argument)| argument.offset);
        let total = self.runtime_args_offset;
        let mut findings = Vec::new();
        // How far the arguments so far reach, and which reaches furthest.
        let mut reach = i64::MIN;
        let mut furthest = "";
        for (index, argument) in arguments {
            let start = i64::from(argument.offset);
            let end = i64::from(argument.offset) + i64::from(argument.size);
            let mut report = |rule: &'static Rule, fault: String| {
                let message = format!("`{}`, at offset {start}, {fault}", abridged(&argument.name));
                findings.push(rule.at(Path::new("commandArgs").join(index), message));
            };
            if start < reach {
                report(&ARGUMENT_OVERLAP, format!("overlaps `{}`", abridged(furthest)));
            }
            if start < 0 || end > total.into() {
                report(
                    &ARGUMENT_RANGE,
                    format!("is not within the {total} bytes of `runtimeArgsOffset`"),
                );
            }
            if let Some((size, alignment)) = argument.variable_type.layout() {
                if argument.offset % alignment != 0 {
                    report(&ARGUMENT_ALIGNMENT, format!("is not aligned to {alignment} bytes"));
                }
                if argument.size != size {
                    report(
                        &ARGUMENT_SIZE,
                        format!("has {} bytes, but its type has {size}", argument.size),
                    );
                }
            }
            if (end, argument.name.as_str()) > (reach, furthest) {
                reach = end;
                furthest = &argument.name;
            }
        }
        findings
    }

    /// Operations and `argOffsetMap` repeat what `commandArgs` says.
    pub(super) fn copy_faults(&self) -> Vec<Finding> {
        let listed: HashSet<_> = self.arguments().iter().collect();
        let mut findings = Vec::new();
        let mut owned = HashMap::default();
        for (index, operation) in self.operations().enumerate() {
            let mut report = |rule: &'static Rule, message| {
                findings.push(rule.at(operation_path(index), message));
            };
            if let Some(Tensor { num_dims, sizes, strides, .. }) = operation.payload()
                && [sizes, strides].iter().any(|list| usize::try_from(*num_dims) != Ok(list.len()))
            {
                let sizes = sizes.len();
                let strides = strides.len();
                report(
                    &DIMENSIONS,
                    format!(
                        "`numDims` is {num_dims}, but there are {sizes} sizes and {strides} strides"
                    ),
                );
            }
            for (key, argument) in own_arguments(operation) {
                if !listed.contains(argument) {
                    let argument = abridged(&argument.to_string());
                    report(
                        &ARGUMENT_COPY,
                        format!("`commandArgs` has no argument like `{argument}`"),
                    );
                }
                if !self.arg_offset_map.contains_key(&key) {
                    report(&ARGUMENT_COPY, format!("`argOffsetMap` has no key `{key}`"));
                }
                owned.entry(key).or_insert(argument);
            }
        }
        let offsets: HashSet<_> = self.arguments().iter().map(|argument| argument.offset).collect();
        for (key, offset) in &self.arg_offset_map {
            let path = || Path::new("argOffsetMap").join(key.to_string().as_str());
            let message = match owned.get(key) {
                Some(Argument { name, offset: own, .. }) if own != offset => {
                    Some(format!("`{}` starts at offset {own}, not {offset}", abridged(name)))
                }
                _ => (!offsets.contains(offset))
                    .then(|| format!("no argument starts at offset {offset}")),
            };
            findings.extend(message.map(|message| ARGUMENT_COPY.at(path(), message)));
            if let ArgumentType::Unknown(name) = &key.kind {
                let message = format!("unknown argument type `{}`", abridged(name.as_str()));
                findings.push(UNKNOWN_NAME.at(path(), message));
            }
        }
        findings
    }
}

/// The arguments that a built-in operation holds, each after its key in `argOffsetMap`.
fn own_arguments<O: NamedVariant + 'static>(operation: &O) -> Vec<(ArgumentKey, &Argument)> {
    let key = |tag, kind, index| ArgumentKey { tag, kind, index };
    if let Some(Scalar { tag, pointer, .. }) = operation.payload() {
        return vec![(key(*tag, ArgumentType::Value, -1), pointer)];
    }
    let Some(tensor @ Tensor { tag, .. }) = operation.payload() else { return Vec::new() };
    let mut own = vec![(key(*tag, ArgumentType::Value, -1), &tensor.pointer)];
    own.extend(tensor.extent.iter().map(|extent| (key(*tag, ArgumentType::Limit, -1), extent)));
    for (kind, list) in
        [(ArgumentType::Size, &tensor.sizes), (ArgumentType::Stride, &tensor.strides)]
    {
        own.extend(list.iter().zip(0..).map(|(it, index)| (key(*tag, kind.clone(), index), it)));
    }
    own
}
