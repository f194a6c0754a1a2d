//! Which rocRoller the metadata is written for.

use kgraph_core::{Finding, NamedVariant, Nullable, Path, ReadMapping};

use super::metadata::{Metadata, present};
use crate::command::{Behavior, Command};
use crate::dump::embedded::{COMMAND, GRAPH, kernel_path};
use crate::generation::{Generation, GenerationError};
use crate::graph::KernelGraph;

impl<O, D, E, C> Metadata<KernelGraph<O, D, E>, Command<C>>
where
    O: NamedVariant + 'static,
    D: NamedVariant + 'static,
    E: NamedVariant + 'static,
    C: NamedVariant + Behavior + for<'de> ReadMapping<'de> + 'static,
{
    /// Has it written for this rocRoller. If it holds what that one cannot express, it stays as it
    /// was, and the error lists what is in the way.
    pub fn set_generation(&mut self, generation: Generation) -> Result<(), GenerationError> {
        // All parts are asked first, so that a refusal changes none.
        GenerationError::unless_empty(self.obstacles(generation))?;
        for kernel in &mut self.kernels {
            if let Some(Nullable(Some(graph))) = &mut kernel.graph {
                graph.set_generation(generation)?;
            }
            if let Some(Nullable(Some(command))) = &mut kernel.command {
                command.set_generation(generation)?;
            }
        }
        Ok(())
    }

    fn obstacles(&self, generation: Generation) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut add = |own, path: Path| findings.extend(Finding::all_under(own, &path));
        for (index, kernel) in self.kernels.iter().enumerate() {
            add(kernel.names().obstacles(generation), kernel_path(index));
            if let Some(graph) = present(&kernel.graph) {
                add(graph.unwritten_view().names().obstacles(generation), GRAPH.path(index));
            }
            if let Some(Err(error)) = present(&kernel.command).map(|it| it.conversion(generation)) {
                add(error.findings, COMMAND.path(index));
            }
        }
        findings
    }
}
