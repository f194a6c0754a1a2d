//! The sorts of work that pictures tell apart.

use kgraph_core::EnumCase;

use crate::dataflow::address::is_memory;
use crate::graph::Site;
use crate::graph::control::{Multiply, TensorContraction};

/// What sort of work an operation does. It goes by the attributes, so it serves your own kinds too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumCase)]
#[kgraph(rename_all = "lowercase")]
pub(crate) enum Category {
    /// It reads a tensor or LDS.
    Load,
    /// It writes a tensor or LDS, and reads neither.
    Store,
    /// It loads or stores, but is connected to no tensor and no LDS.
    Memory,
    /// It multiplies tiles.
    Multiply,
    /// It waits for the whole workgroup.
    Barrier,
    /// Its body may run again.
    Loop,
    /// Its body may not run.
    Branch,
    /// Anything else.
    Other,
}

impl Category {
    /// The category of an operation.
    pub(crate) fn from_site(site: &Site<'_>) -> Self {
        let semantics = site.semantics();
        let operation = site.operation;
        if semantics.is_barrier {
            return Self::Barrier;
        }
        if semantics.memory.is_some() {
            return Self::from_transfer(site);
        }
        if operation.payload::<Multiply>().is_some()
            || operation.payload::<TensorContraction>().is_some()
        {
            return Self::Multiply;
        }
        match semantics.body {
            Some(body) if body.is_repeated => Self::Loop,
            Some(body) if body.is_optional => Self::Branch,
            _ => Self::Other,
        }
    }

    fn from_transfer(site: &Site<'_>) -> Self {
        let mut touches = site.touches();
        touches.retain(|touch| site.graph.coordinate(touch.coordinate).is_some_and(is_memory));
        if touches.iter().any(|touch| touch.effect.reads()) {
            Self::Load
        } else if touches.iter().any(|touch| touch.effect.writes()) {
            Self::Store
        } else {
            Self::Memory
        }
    }
}
