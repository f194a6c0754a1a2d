//! The style of one node of the old text.

use crate::pyyaml::spelling::Quotes;

#[derive(Clone, Default)]
pub(super) enum Form {
    /// It has none to speak of, as null and `[]` do not.
    #[default]
    None,
    /// A scalar with no quotes, and its text.
    Plain(String),
    Quoted(Quoting),
    BlockScalar {
        is_folded: bool,
        /// How much further than its parent it is indented.
        offset: usize,
        /// The length of its longest line.
        width: usize,
    },
    Flow {
        is_map: bool,
        /// Whether there is a space within each bracket.
        is_padded: bool,
    },
    Block {
        is_map: bool,
        offset: usize,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Quoting {
    pub(super) quotes: Quotes,
    /// Whether a string that needs no quotes gets them too.
    pub(super) is_habit: bool,
}
