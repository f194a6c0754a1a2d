//! What one pass of the editor goes by.

use crate::Options;
use crate::pyyaml::Style;

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) options: Options,
    pub(super) dialect: Dialect,
    /// The style of new entries and items, where their neighbours do not contradict it.
    pub(super) style: Option<Style>,
    /// Whether the old value is a type's view of the text, and not the text's own data.
    pub(super) is_typed: bool,
    pub(super) effort: Effort,
    /// Whether the comments of a removed entry stay.
    pub(super) keeps_all_comments: bool,
    /// Whether entries that a repeated key overrides are removed.
    pub(super) drops_repeats: bool,
}

/// What decides the meaning of a plain scalar.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Yaml12,
    PyYaml,
}

/// How much is written. What a type makes of a text shows only in reading it, so the editor starts
/// with the least, and goes on to the next if that does not read back. Each includes those before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Effort {
    /// Of a mapping that the text lacks, only the keys that differ from its default.
    Least,
    /// All of such a mapping.
    WholeValues,
    /// An unknown key that has the old value of an absent one is taken for another name of that.
    OtherNames,
    /// Every key of a mapping that has changed, default or not.
    AllKeys,
}

impl Settings {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            dialect: Dialect::Yaml12,
            style: None,
            is_typed: false,
            effort: Effort::WholeValues,
            keeps_all_comments: false,
            drops_repeats: false,
        }
    }
}
