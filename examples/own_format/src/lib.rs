//! A small IR for image pipelines, in two versions.

use kgraph_core::graph::Hypergraph;
use kgraph_core::{Mapping, NamedVariant};

/// What is computed, and how it is scheduled.
#[derive(Debug, Mapping)]
#[kgraph(version = 2, upgrade_from = PipelineV1)]
pub struct Pipeline {
    /// How many pixels are worked on at once.
    #[kgraph(range(min = 1, max = 64), default = 8)]
    pub lanes: u32,
    /// The schedule, from the outermost loop in.
    #[kgraph(length(min = 1))]
    pub stages: Vec<Stage>,
    /// The filters, and what flows between them.
    #[kgraph(default)]
    pub filters: Hypergraph<Filter, Flow>,
}

/// A step of the schedule.
#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(external)]
pub enum Stage {
    /// Works on squares of this size.
    Tile(u32),
    /// Runs all filters in one loop.
    Fuse,
}

/// A node.
#[derive(Debug, NamedVariant)]
pub enum Filter {
    Load { file: String },
    Blur { radius: u8 },
    Store { file: String },
}

/// An edge.
#[derive(Debug, NamedVariant)]
pub enum Flow {
    Pixels,
}

/// The first version, which had one size of tile and no other stage.
#[derive(Debug, Mapping)]
pub struct PipelineV1 {
    pub tile: u32,
    #[kgraph(default)]
    pub filters: Hypergraph<Filter, Flow>,
}

impl From<PipelineV1> for Pipeline {
    fn from(old: PipelineV1) -> Self {
        Self { lanes: 8, stages: vec![Stage::Tile(old.tile)], filters: old.filters }
    }
}

/// A pass, which fails if it has nothing to do.
pub fn fuse(pipeline: &mut Pipeline) -> Result<(), &'static str> {
    if pipeline.stages.contains(&Stage::Fuse) {
        return Err("the pipeline is fused already");
    }
    pipeline.stages.push(Stage::Fuse);
    Ok(())
}
