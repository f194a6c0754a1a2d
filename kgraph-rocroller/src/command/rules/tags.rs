//! The rules for a command's tags, by the true data flow.

use std::collections::BTreeSet;

use foldhash::HashMap;
use kgraph_core::text::abridged;
use kgraph_core::{Finding, NamedVariant, Path, Rule, Severity};

use super::entries::{NEXT_TAG, REPEATED_TAG, STEP_TAGS, UNDEFINED_TAG};
use crate::command::behavior::Behavior;
use crate::command::document::{Command, operation_path};
use crate::command::flow::{DataFlow, Tag, Use};
use crate::command::operations::{Execute, Scratch};
use crate::command::xop::XOp;
use crate::command::{LoadLinear, LoadScalar, LoadTiled};

/// The tags that have been defined so far, and what was wrong on the way.
struct TagChecker {
    next_tag: Tag,
    /// The index of the operation that defines each tag.
    definers: HashMap<Tag, usize>,
    /// Whether something so far may have defined any tag.
    unsure: bool,
    findings: Vec<Finding>,
}

/// An operation, or a step within one.
struct User<'a> {
    name: &'a str,
    operation: usize,
    step: Option<usize>,
}

impl User<'_> {
    fn path(&self) -> Path {
        let path = operation_path(self.operation);
        match self.step {
            Some(step) => path.join("xops").join(step),
            None => path,
        }
    }
}

impl TagChecker {
    fn enter(&mut self, user: &User<'_>, usage: Use, tag: Tag) {
        let Some((rule, fault)) = self.note(user, usage, tag) else { return };
        let excused = self.unsure && usage == Use::Reads && tag != Tag::NONE;
        let severity = if excused { Severity::Warning } else { Severity::Error };
        let finding = rule.at(user.path(), format!("{} {fault}", abridged(user.name)));
        self.findings.push(finding.with_severity(severity));
    }

    /// Notes a use, and gives the rule that it breaks and how.
    fn note(&mut self, user: &User<'_>, usage: Use, tag: Tag) -> Option<(&'static Rule, String)> {
        let undefined = |fault| Some((&UNDEFINED_TAG, fault));
        match (usage, tag) {
            (Use::Reads, Tag::NONE) => undefined("reads the tag -1, which means none".into()),
            (Use::Reads, _) if !self.definers.contains_key(&tag) => {
                undefined(format!("reads the tag {tag}, which nothing before it defines"))
            }
            (Use::Defines, Tag::NONE) => undefined("has not been given a tag".into()),
            (Use::Defines, _) if let Some(first) = self.definers.insert(tag, user.operation) => {
                Some((&REPEATED_TAG, format!("defines the tag {tag}, as operation {first} does")))
            }
            (Use::Defines, _) if tag >= self.next_tag => {
                Some((&NEXT_TAG, format!("has the tag {tag}, but `nextTag` is {}", self.next_tag)))
            }
            _ => None,
        }
    }

    /// Takes the steps one by one, so that a finding has its step's path.
    fn execute(&mut self, user: &User<'_>, execute: &Execute) {
        let mut inputs = BTreeSet::new();
        let mut outputs = BTreeSet::new();
        for (index, step) in execute.xops.iter().enumerate() {
            let user = User { name: step.name(), step: Some(index), ..*user };
            step.uses(&mut |usage, tag| self.enter(&user, usage, tag));
            outputs.extend(step.tag());
            inputs.extend(step.tags(Use::Input).into_iter().filter(|tag| !outputs.contains(tag)));
        }
        self.enter(user, Use::Defines, execute.tag);
        if execute.xops.iter().any(|step| matches!(step, XOp::Unknown(_))) {
            return;
        }
        for (key, usage, tags) in
            [("inputs", Use::Input, inputs), ("outputs", Use::Output, outputs)]
        {
            if execute.tags(usage) != tags {
                let message = format!("these are not the {key} of the steps");
                self.findings.push(STEP_TAGS.at(user.path().join(key), message));
            }
        }
    }
}

fn is_load<O: NamedVariant + 'static>(operation: &O) -> bool {
    operation.payload::<LoadLinear>().is_some()
        || operation.payload::<LoadScalar>().is_some()
        || operation.payload::<LoadTiled>().is_some()
}

impl<O: NamedVariant + Behavior + 'static> Command<O> {
    pub(super) fn tag_faults(&self) -> Vec<Finding> {
        let mut checker = TagChecker {
            next_tag: self.next_tag(),
            definers: HashMap::default(),
            unsure: false,
            findings: Vec::new(),
        };
        for (index, operation) in self.operations().enumerate() {
            let user = User { name: operation.name(), operation: index, step: None };
            if let Some(execute) = operation.payload() {
                checker.execute(&user, execute);
                continue;
            }
            // rocRoller's files hold neither the tag of a Scratch nor the source of a load.
            let is_scratch = operation.payload::<Scratch>().is_some();
            operation.uses(&mut |usage, tag| match (usage, tag) {
                (Use::Defines, Tag::NONE) if is_scratch => checker.unsure = true,
                (Use::Reads, Tag::NONE) if is_load(operation) => {}
                _ => checker.enter(&user, usage, tag),
            });
            let is_known = O::NAMES.contains(&user.name);
            checker.unsure |= !is_known;
        }
        checker.findings
    }
}
