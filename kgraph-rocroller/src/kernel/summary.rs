//! What an assembly file's metadata holds.

use kgraph_core::{Mapping, NamedVariant};
use serde::Serialize;

use super::metadata::{Metadata, present};
use crate::command::{Behavior, Command, CommandError, CommandSummary};
use crate::graph::{GraphSummary, KernelGraph};

/// What an assembly file's metadata says of its first kernel.
#[derive(Default, Mapping)]
#[kgraph(write_only, none_as_null, rename_all = "camelCase")]
pub(super) struct KernelSummary {
    /// How many kernels there are. With none, all else is absent.
    kernels: usize,
    /// The kernel's name.
    name: Option<String>,
    /// How many scalar registers it uses.
    sgprs: Option<i32>,
    /// How many vector registers it uses.
    vgprs: Option<i32>,
    /// How many accumulator registers it uses.
    agprs: Option<i32>,
    /// The bytes of LDS that a workgroup needs.
    lds_bytes: Option<i32>,
    /// The threads of a workgroup on each axis.
    workgroup_size: Option<[u32; 3]>,
    /// Its graph.
    #[kgraph(rename = "kernel_graph")]
    graph: Option<GraphSummary>,
    /// The command that it was made from.
    command: Option<CommandSummary>,
}

impl KernelSummary {
    /// Summarizes metadata. It fails if an operation of the command cannot give its text.
    pub(super) fn new<O, D, E, C>(
        metadata: &Metadata<KernelGraph<O, D, E>, Command<C>>,
    ) -> Result<Self, CommandError>
    where
        O: NamedVariant + Serialize + 'static,
        D: NamedVariant + Serialize + 'static,
        E: NamedVariant + Serialize + 'static,
        C: NamedVariant + Behavior + 'static,
    {
        let Some(kernel) = metadata.kernels.first() else { return Ok(Self::default()) };
        Ok(Self {
            kernels: metadata.kernels.len(),
            name: Some(kernel.name.clone()),
            sgprs: Some(kernel.sgpr_count),
            vgprs: Some(kernel.vgpr_count),
            agprs: kernel.agpr_count,
            lds_bytes: Some(kernel.group_segment_fixed_size),
            workgroup_size: kernel.workgroup_size,
            graph: present(&kernel.graph).map(|graph| GraphSummary::new(&graph.view())),
            command: present(&kernel.command).map(CommandSummary::new).transpose()?,
        })
    }
}
