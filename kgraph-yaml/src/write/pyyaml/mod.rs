//! Writing YAML as PyYAML's `safe_dump` does, for files that Python programs write too.
//!
//! ```
//! use std::collections::BTreeMap;
//! use kgraph_yaml::pyyaml::{Flow, Style};
//!
//! let table = BTreeMap::from([("rows", [[64.0, 1e-5], [32.0, 0.5]])]);
//! let text = Style::new().flow(Flow::Innermost).to_string(&table)?;
//! assert_eq!(text, "rows:\n- [64.0, 1.0e-05]\n- [32.0, 0.5]\n");
//! # Ok::<(), kgraph_yaml::Error>(())
//! ```
//!
//! [`Style::rewrite`] keeps the lines of an earlier text wherever their values still hold.
//! For anchors, implement [`Node`] and call [`Style::dump`].

mod anchors;
pub(crate) mod layout;
mod line;
mod node;
mod quoting;
mod scalars;
pub(crate) mod spelling;

use kgraph_core::to_value;
pub use node::{Content, Node};
use serde::Serialize;

use crate::{Options, Result};

/// Which collections are written in brackets: PyYAML's `default_flow_style`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Flow {
    /// Only empty ones (`False`).
    #[default]
    Never,
    /// Those that hold only scalars (`None`).
    Innermost,
    /// All (`True`).
    Always,
}

/// The options of PyYAML's `safe_dump`, with its defaults.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct Style {
    pub(crate) flow: Flow,
    sort_keys: bool,
    indent: usize,
    width: usize,
    explicit_start: bool,
    explicit_end: bool,
    allow_unicode: bool,
    libyaml: bool,
    max_depth: usize,
    /// Whether strings that only YAML 1.2 would misread are quoted too.
    for_1_2: bool,
}

impl Style {
    const INDENT: usize = 2;
    const WIDTH: usize = 80;

    /// PyYAML's defaults.
    pub const fn new() -> Self {
        Self {
            flow: Flow::Never,
            sort_keys: true,
            indent: Self::INDENT,
            width: Self::WIDTH,
            explicit_start: false,
            explicit_end: false,
            allow_unicode: false,
            libyaml: false,
            max_depth: Options::DEPTH,
            for_1_2: true,
        }
    }

    /// Which collections are written in brackets.
    pub const fn flow(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }

    /// Whether a mapping's keys are sorted, if all are strings or all are numbers.
    pub const fn sort_keys(self, sort_keys: bool) -> Self {
        Self { sort_keys, ..self }
    }

    /// The columns for each level. As in PyYAML, a number outside 2 to 9 means 2.
    pub const fn indent(self, columns: usize) -> Self {
        let indent = if matches!(columns, 2..=9) { columns } else { Self::INDENT };
        Self { indent, ..self }
    }

    /// The column past which a line is broken where it can be. As in PyYAML, a number of no more
    /// than twice the indent means 80.
    pub const fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Whether the document starts with `---`.
    pub const fn explicit_start(self, explicit_start: bool) -> Self {
        Self { explicit_start, ..self }
    }

    /// Whether the document ends with `...`.
    pub const fn explicit_end(self, explicit_end: bool) -> Self {
        Self { explicit_end, ..self }
    }

    /// Whether characters past ASCII are written as they are, and not as escapes.
    pub const fn allow_unicode(self, allow_unicode: bool) -> Self {
        Self { allow_unicode, ..self }
    }

    /// Whether to write as `CSafeDumper` does, through libyaml. That folds double quotes, escapes
    /// emoji, marks long keys and ends a lone scalar in its own ways.
    pub const fn libyaml(self, libyaml: bool) -> Self {
        Self { libyaml, ..self }
    }

    /// How deep collections may nest.
    pub const fn max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// Writes one document. Unlike PyYAML, this also quotes a string that only YAML 1.2 would
    /// misread, such as `1e5`.
    pub fn to_string<T: Serialize + ?Sized>(self, value: &T) -> Result<String> {
        layout::document(self, &&to_value(value)?).map(layout::into_text)
    }

    /// Writes `value` as a new version of the document `original`, so that the two texts differ
    /// only where the values do.
    ///
    /// This is [`Options::overwrite`], with new entries and items in this style.
    ///
    /// ```
    /// use std::collections::BTreeMap;
    /// use kgraph_yaml::pyyaml::Style;
    ///
    /// let value = BTreeMap::from([("depth", 64), ("mask", 255)]);
    /// let text = Style::new().rewrite(&value, "mask: 0xff # all\ndepth: 32\n")?;
    /// assert_eq!(text, "mask: 0xff # all\ndepth: 64\n");
    /// # Ok::<(), kgraph_yaml::Error>(())
    /// ```
    pub fn rewrite<T: Serialize + ?Sized>(self, value: &T, original: &str) -> Result<String> {
        self.rewrite_within(Options::ALIAS_GROWTH, value, original)
    }

    /// Like [`rewrite`](Self::rewrite), with another [`Options::max_alias_growth`].
    #[doc(hidden)]
    pub fn rewrite_within<T: Serialize + ?Sized>(
        self,
        growth: usize,
        value: &T,
        original: &str,
    ) -> Result<String> {
        let options = Options::new().max_depth(self.max_depth).max_alias_growth(growth);
        crate::update::overwrite(original, value, options.repeated_keys(true), Some(self))
    }

    /// Writes one document in UTF-8, byte for byte as PyYAML's `safe_dump` does.
    pub fn dump<N: Node>(self, root: N) -> Result<Vec<u8>, N::Error> {
        layout::document(Self { for_1_2: false, ..self }, &root)
    }

    fn line_width(self) -> usize {
        if self.width > 2 * self.indent { self.width } else { Self::WIDTH }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::new()
    }
}
