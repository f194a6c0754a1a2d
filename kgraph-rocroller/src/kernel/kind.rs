//! The metadata of an assembly file, as a kind of file.

use kgraph_core::graph::OrderTable;
use kgraph_core::{Finding, Nullable, Path, ReadMapping, Tally, Value, ValueExt, to_value};
use kgraph_file::diff::{Action, Change, ChangedField, Changes};
use kgraph_file::rules::MISSING_KEY;
use kgraph_file::{Document, Envelope, Error, Quirks, Sign, Summary, damage};

use super::metadata::{Metadata, present};
use super::summary::KernelSummary;
use crate::command::diff::meaning;
use crate::command::{Behavior, Command};
use crate::common_rules::{GENERATION, UNREADABLE_NAME};
use crate::dump::assembly::ASSEMBLY;
use crate::dump::embedded::{COMMAND, GRAPH, KERNELS, METADATA_SIGNS, kernel_path};
use crate::dump::kind::{Checking, Dump, Elements, QUIRKS, summary};
use crate::dump::stored::Stored;
use crate::generation::{Generation, GenerationError};
use crate::graph::KernelGraph;
use crate::graph::rules::entries::CANNOT_TELL;

impl<G: for<'de> ReadMapping<'de>, C: for<'de> ReadMapping<'de>> Document for Metadata<G, C> {
    const QUIRKS: Quirks = QUIRKS;
}

impl<O: Elements, D: Elements, E: Elements, C: Elements + Behavior> Dump
    for Metadata<KernelGraph<O, D, E>, Command<C>>
{
    const NAME: &str = "kernel";
    const SIGNS: &[Sign] = METADATA_SIGNS;
    const ENVELOPE: Option<&Envelope> = Some(&ASSEMBLY);
    const PARTS: &[&str] = &["graph", "command"];

    fn damage(document: &Value) -> Option<Finding> {
        damage::by_keys(document, "a kernel's metadata", &["amdhsa.version", KERNELS], |_, _| true)
    }

    fn id_faults(stored: &Value) -> Vec<Finding> {
        let faults =
            |(path, graph)| Finding::all_under(KernelGraph::<O, D, E>::id_faults(graph), &path);
        GRAPH.within(stored).flat_map(faults).collect()
    }

    fn faults(&self, stored: &Stored<'_>, checking: Checking) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (index, kernel) in self.kernels.iter().enumerate() {
            let mut add = |own, path: Path| findings.extend(Finding::all_under(own, &path));
            add(Tally::by_message(kernel.missing_keys()), kernel_path(index));
            add(kernel.names().unreadable(), kernel_path(index));
            if let Some(graph) = present(&kernel.graph) {
                add(graph.faults(&stored.part(&GRAPH.path(index)), checking), GRAPH.path(index));
            } else if checking.lowered && kernel.is_rocrollers() && self.custom_config.is_none() {
                let message = format!("cannot tell whether there is a race: {}", GRAPH.absent);
                add(vec![CANNOT_TELL.at(Path::default(), message)], kernel_path(index));
            }
            if let Some(command) = present(&kernel.command) {
                add(command.check(), COMMAND.path(index));
            }
        }
        // TensileLite keeps such a kernel for itself, and rocRoller will not read it again.
        if self.custom_config.is_some() {
            let for_its_reader = [&MISSING_KEY, &UNREADABLE_NAME, &GENERATION];
            findings.retain(|finding| !for_its_reader.iter().any(|rule| finding.is(rule)));
        }
        findings
    }

    fn summary(&self) -> Result<Summary, Error> {
        summary(<Self as Dump>::NAME, &KernelSummary::new(self)?)
    }

    fn compare(mut self, mut new: Self, changes: &mut Changes) -> Result<(), kgraph_core::Error> {
        for (index, (old, new)) in self.kernels.iter_mut().zip(&mut new.kernels).enumerate() {
            changes.root = GRAPH.path(index);
            take(&mut old.graph).compare(take(&mut new.graph), changes)?;
            changes.root = COMMAND.path(index);
            take(&mut old.command).compare(take(&mut new.command), changes)?;
        }
        for kernel in self.kernels.iter_mut().chain(&mut new.kernels) {
            // These two are worked out from the graph.
            kernel.graph_dot = None;
            if let Some(Nullable(Some(graph))) = &mut kernel.graph {
                graph.control.order_table = OrderTable::Omit;
            }
        }
        changes.root = Path::default();
        changes.values("metadata", &meaning(&self, &new), &to_value(&self)?, &to_value(&new)?);
        Ok(())
    }

    /// Adds the first line in which the code differs, comments aside.
    fn compare_surroundings(old: &str, new: &str, changes: &mut Changes) {
        // Each ends with a `None`, so that the longer one differs there.
        let [olds, news] = [old, new].map(|code| statements(code).map(Some).chain([None]));
        if let Some((old, new)) = olds.zip(news).find(|(old, new)| old != new) {
            let subject = "the first statement that differs".into();
            let mut change = Change::new("code", Action::Changed, subject, Path::default());
            let show = |statement: &Value| statement.key_text().into_owned();
            change.fields.push(ChangedField::new(
                Path::default(),
                old.as_ref(),
                new.as_ref(),
                show,
            ));
            changes.record(change);
        }
    }

    fn write_for(&mut self, generation: Generation) -> Result<(), GenerationError> {
        self.set_generation(generation)
    }

    fn order_tables(&mut self) -> Vec<&mut OrderTable> {
        let graphs = self.kernels.iter_mut().filter_map(|kernel| kernel.graph.as_mut()?.0.as_mut());
        graphs.flat_map(Dump::order_tables).collect()
    }
}

/// Takes a kernel's graph or command, and leaves an empty one where there was one.
fn take<T: Default>(part: &mut Option<Nullable<T>>) -> T {
    match part {
        Some(Nullable(Some(part))) => std::mem::take(part),
        _ => T::default(),
    }
}

/// The lines that say something, with single spaces between their words.
fn statements(code: &str) -> impl Iterator<Item = Value> {
    code.split(['\n', '\r', '\u{feff}']).filter_map(|line| {
        let comment = [line.find("//"), line.find(';')].into_iter().flatten().min();
        let words: Vec<_> = line[..comment.unwrap_or(line.len())].split_whitespace().collect();
        (!words.is_empty()).then(|| words.join(" ").into())
    })
}
