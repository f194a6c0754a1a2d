//! Where a node is due.

use kgraph_core::tokens::Wrappers;

use super::OUTSIDE;
use crate::Result;

/// What comes before a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A document with no `---`.
    Root = 0,
    /// After `-`.
    Item = 1,
    /// After `?`, or the `:` that answers it.
    Explicit = 2,
    /// After a key's `:`, or `---`.
    Value = 3,
    /// A block mapping's key, with no `?`.
    Key = 4,
    FlowKey = 5,
    /// A flow list's item, which may be a single pair.
    FlowItem = 6,
    FlowValue = 7,
    /// After a `-` inside flow.
    DashedItem = 8,
    /// The node has no text.
    Absent = 9,
}

/// The context that a node's reading depends on.
///
/// Its parts are packed into one word, so that it travels in a register. As a struct it was stored
/// byte by byte and loaded whole, which stalls the processor at every value.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Context(u64);

// The indentation has the low 32 bits.
const ROLE_SHIFT: u32 = 32;
const WRAPPERS_SHIFT: u32 = 40;
const TAG_TAKEN: u64 = 1 << 48;

impl Context {
    pub(crate) const ABSENT: Self = Self::new(OUTSIDE, Role::Absent);

    #[inline(always)]
    pub(super) const fn new(indent: i32, role: Role) -> Self {
        Self(indent.cast_unsigned() as u64 | (role as u64) << ROLE_SHIFT)
    }

    /// The indentation of the innermost block collection.
    #[inline(always)]
    pub(super) fn indent(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub(super) fn role(self) -> Role {
        match (self.0 >> ROLE_SHIFT) as u8 {
            0 => Role::Root,
            1 => Role::Item,
            2 => Role::Explicit,
            3 => Role::Value,
            4 => Role::Key,
            5 => Role::FlowKey,
            6 => Role::FlowItem,
            7 => Role::FlowValue,
            8 => Role::DashedItem,
            _ => Role::Absent,
        }
    }

    /// Whether the node's tag has been taken as a variant's name.
    pub(super) fn is_tag_taken(self) -> bool {
        self.0 & TAG_TAKEN != 0
    }

    pub(crate) fn with_tag_taken(self) -> Self {
        Self(self.0 | TAG_TAKEN)
    }

    /// This context, within one more option or newtype.
    #[inline(always)]
    pub(crate) fn wrapped(self) -> Result<Self> {
        Wrappers((self.0 >> WRAPPERS_SHIFT) as u8).one_more()?;
        Ok(Self(self.0 + (1 << WRAPPERS_SHIFT)))
    }

    pub(crate) fn is_absent(self) -> bool {
        self.role() == Role::Absent
    }

    /// Whether the node is the last thing on its line.
    #[inline]
    pub(super) fn ends_line(self) -> bool {
        matches!(self.role(), Role::Root | Role::Item | Role::Explicit | Role::Value)
    }

    #[inline]
    pub(super) fn in_flow(self) -> bool {
        matches!(self.role(), Role::FlowKey | Role::FlowItem | Role::FlowValue | Role::DashedItem)
    }
}
