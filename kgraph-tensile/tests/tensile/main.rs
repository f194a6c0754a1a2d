//! Tensile's files, and the answers about them.

mod library;
mod logic;
mod select;
use kgraph_samples as samples;
