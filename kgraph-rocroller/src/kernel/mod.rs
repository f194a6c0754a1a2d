//! The `.amdgpu_metadata` block of an assembly file (upstream: `AssemblyKernel`).
//!
//! It has the keys of LLVM's AMDGPU manual and rocRoller's own. The latter are optional, so other
//! compilers' blocks are read too, and a default has those that rocRoller's reader needs.

mod generation;
mod kind;
mod metadata;
mod rules;
mod summary;

pub use self::metadata::{Argument, Kernel, Metadata};
