//! What the analyses of a kernel share: where each operation stands, and what it accesses.

mod accesses;
mod gaps;
mod nesting;

pub(crate) use accesses::{accesses, behind_view};
pub use gaps::Gaps;
pub(crate) use gaps::{Concern, GapSearch};
pub(crate) use nesting::{Nesting, Place, Region};
