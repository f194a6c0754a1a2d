#![doc = include_str!("../README.md")]
//!
//! The types follow Tensile from 2021 to March 2025 (commit a164ed70), and TensileLite from October 2024
//! (hipBLASLt commit 7d9fb683) to its 2026 sources. A key that only some generations have is an
//! `Option`, and stays absent if it was.

mod gemm;
mod gpus;
pub mod kernels;
mod lazy;
mod library;
pub mod logic;
mod names;
mod release;
mod report;
pub mod rules;
pub mod select;
mod type_names;

use std::sync::Arc;

pub use crate::gemm::{
    BiasSource, Flavor, Gemm, GemmOptions, Metric, Scaling, Transpose, Transposes,
};
pub use crate::gpus::Chip;
pub use crate::lazy::LazyMapping;
pub use crate::library::*;
pub use crate::names::*;
pub use crate::release::Release;

/// Tensile's kinds of file: `tensile`, `logic` and `mapping`.
pub fn kinds() -> Vec<Arc<dyn kgraph_file::Kind>> {
    vec![
        Arc::new(library::kind::Libraries),
        Arc::new(logic::kind::LogicFiles),
        Arc::new(lazy::kind::LazyMappings),
    ]
}
