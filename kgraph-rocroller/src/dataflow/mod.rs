//! Who reads and writes what, in which order, and at which address.

mod accesses;
pub(crate) mod address;
mod gaps;
mod lowered;
mod nesting;
mod order;
pub(crate) mod races;
pub(crate) mod uses;

pub(crate) use accesses::{accesses, behind_view};
pub use address::{Address, Addresses, Setting};
pub use gaps::Gaps;
pub(crate) use gaps::{Concern, GapSearch};
pub(crate) use nesting::{Nesting, Place, Region};
pub use order::*;
pub use races::*;
pub use uses::{Use, Uses};
