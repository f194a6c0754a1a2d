//! What makes a command faulty.

use std::collections::{HashMap, HashSet};

use kgraph_core::text::abridged;
use kgraph_core::{Finding, NamedVariant, Path};

use super::{Behavior, Command, Scalar, Scratch, Tag, Tensor, Use};

impl<O: NamedVariant + Behavior + 'static> Command<O> {
    /// Reports tags that are undefined or defined twice, by the true data flow, and arguments that
    /// overlap, are misaligned, or disagree with their copies.
    pub fn check(&self) -> Vec<Finding> {
        [self.tag_faults(), self.argument_faults(), self.copy_faults()].concat()
    }

    fn tag_faults(&self) -> Vec<Finding> {
        // Any tag might be that of a Scratch, which files do not hold.
        let unsure = self
            .operations()
            .any(|it| it.payload::<Scratch>().is_some_and(|scratch| scratch.tag == Tag::NONE));
        let (mut findings, mut definers) = (Vec::new(), HashMap::new());
        for (index, operation) in self.operations().enumerate() {
            let (name, path) = (abridged(operation.name()), || Path::of("operations").join(index));
            if operation.tag() == Some(Tag::NONE) && operation.payload::<Scratch>().is_none() {
                findings.push(Finding::error(
                    "undefined-tag",
                    path(),
                    format!("{name} has not been given a tag"),
                ));
            }
            operation.uses(&mut |usage, tag| match usage {
                Use::Reads if !definers.contains_key(&tag) => {
                    let report = if unsure { Finding::warning } else { Finding::error };
                    findings.push(report(
                        "undefined-tag",
                        path(),
                        format!("{name} reads the tag {tag}, which nothing before it defines"),
                    ));
                }
                Use::Defines => match definers.insert(tag, index) {
                    Some(first) => {
                        let message =
                            format!("{name} defines the tag {tag}, as operation {first} does");
                        findings.push(Finding::error("repeated-tag", path(), message));
                    }
                    None if tag >= self.next_tag() => {
                        let message = format!(
                            "{name} has the tag {tag}, but `nextTag` is {}",
                            self.next_tag()
                        );
                        findings.push(Finding::error("next-tag", path(), message));
                    }
                    None => {}
                },
                _ => {}
            });
        }
        findings
    }

    fn argument_faults(&self) -> Vec<Finding> {
        let mut arguments: Vec<_> = self.arguments().iter().enumerate().collect();
        arguments.sort_by_key(|(_, argument)| argument.offset);
        // How far the arguments so far reach, and which reaches furthest.
        let (mut findings, mut reach) = (Vec::new(), (i64::MIN, ""));
        for (index, argument) in arguments {
            let (start, end) =
                (i64::from(argument.offset), i64::from(argument.offset) + i64::from(argument.size));
            let mut report = |rule, fault: String| {
                let message = format!("`{}`, at offset {start}, {fault}", abridged(&argument.name));
                findings.push(Finding::error(rule, Path::of("commandArgs").join(index), message));
            };
            if start < reach.0 {
                report("argument-overlap", format!("overlaps `{}`", abridged(reach.1)));
            }
            if start < 0 || end > self.runtime_size().into() {
                report(
                    "argument-range",
                    format!(
                        "is not within the {} bytes of `runtimeArgsOffset`",
                        self.runtime_size()
                    ),
                );
            }
            if let Some((size, alignment)) = argument.variable_type.layout() {
                if argument.offset % alignment != 0 {
                    report("argument-alignment", format!("is not aligned to {alignment} bytes"));
                }
                if argument.size != size {
                    report(
                        "argument-size",
                        format!("has {} bytes, but its type has {size}", argument.size),
                    );
                }
            }
            reach = reach.max((end, &argument.name));
        }
        findings
    }

    /// Operations and `argOffsetMap` repeat what `commandArgs` says.
    fn copy_faults(&self) -> Vec<Finding> {
        let listed: HashSet<_> = self.arguments().iter().collect();
        let offsets: HashSet<_> = self.arguments().iter().map(|argument| argument.offset).collect();
        let mut findings = Vec::new();
        for (index, operation) in self.operations().enumerate() {
            let of_tensor = operation.payload::<Tensor>().into_iter();
            let of_tensor = of_tensor.flat_map(|it| {
                it.sizes.iter().chain([&it.pointer]).chain(&it.extent).chain(&it.strides)
            });
            let own = of_tensor.chain(operation.payload::<Scalar>().map(|scalar| &scalar.pointer));
            findings.extend(own.filter(|argument| !listed.contains(argument)).map(|argument| {
                let message = format!(
                    "`commandArgs` has no argument like `{}`",
                    abridged(&argument.to_string())
                );
                Finding::error("argument-copy", Path::of("operations").join(index), message)
            }));
        }
        findings.extend(self.arg_offset_map.iter().filter(|entry| !offsets.contains(entry.1)).map(
            |(key, offset)| {
                let path = Path::of("argOffsetMap").join(key.to_string().as_str());
                Finding::error(
                    "argument-copy",
                    path,
                    format!("no argument starts at offset {offset}"),
                )
            },
        ));
        findings
    }
}
