//! Tensile's documents.

pub(crate) mod library;
pub mod logic;
pub mod plain_scan;
