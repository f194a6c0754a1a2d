//! The generations of logic files.

use kgraph_core::EnumCase;

/// Which Tensile a file is for. It decides what codes and list items mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumCase)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Generation {
    /// Tensile, which builds rocBLAS.
    Classic,
    /// TensileLite, which builds hipBLASLt, in files that state version 4.
    TensileLite2024,
    /// TensileLite, in files that state version 5 or later.
    TensileLite2026,
}
