//! Limits and leniencies.

/// Limits and leniencies. The crate's free functions use the defaults.
///
/// ```
/// use std::collections::BTreeMap;
///
/// let options = kgraph_yaml::Options::new().repeated_keys(true);
/// let map: BTreeMap<String, u32> = options.from_str("depth: 16\ndepth: 32")?;
/// assert_eq!(map["depth"], 32);
/// # Ok::<(), kgraph_yaml::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) max_depth: usize,
    pub(crate) max_alias_growth: usize,
    pub(crate) repeated_keys: bool,
    pub(crate) block_items_in_flow: bool,
    pub(crate) strict: bool,
    pub(crate) stop_at_first_error: bool,
    pub(crate) literal: bool,
    pub(crate) strict_strings: bool,
    pub(crate) like_serde_yaml: bool,
}

impl Options {
    /// The default of [`max_depth`](Self::max_depth).
    pub const DEPTH: usize = 300;

    /// The default of [`max_alias_growth`](Self::max_alias_growth).
    pub const ALIAS_GROWTH: usize = 32;

    /// The least size that [`max_alias_growth`](Self::max_alias_growth) is a multiple of.
    pub(crate) const SMALL_INPUT: usize = 256 << 10;

    /// The defaults.
    pub const fn new() -> Self {
        Self {
            max_depth: Self::DEPTH,
            max_alias_growth: Self::ALIAS_GROWTH,
            repeated_keys: false,
            block_items_in_flow: false,
            strict: false,
            stop_at_first_error: false,
            literal: false,
            strict_strings: false,
            like_serde_yaml: true,
        }
    }

    /// How deep collections may nest, in reading and writing. Each level takes stack, so raise
    /// this on a thread that has more than usual.
    pub const fn max_depth(self, levels: usize) -> Self {
        Self { max_depth: levels, ..self }
    }

    /// How much aliases may expand to in all, as a multiple of the input's size. It bounds their
    /// text, for which an input under 256 KiB counts as that much. It also bounds their nodes, at
    /// 32 bytes each, for which an input under 4 MiB counts as that much.
    pub const fn max_alias_growth(self, factor: usize) -> Self {
        Self { max_alias_growth: factor, ..self }
    }

    /// Whether a mapping may repeat a key. The last value then wins.
    pub const fn repeated_keys(self, accept: bool) -> Self {
        Self { repeated_keys: accept, ..self }
    }

    /// Whether block items (`- x`) may appear inside flow collections, as LLVM writes them. A type
    /// can ask for this itself, with `#[kgraph(block_items_in_flow)]`.
    pub const fn block_items_in_flow(self, accept: bool) -> Self {
        Self { block_items_in_flow: accept, ..self }
    }

    /// Whether to read YAML 1.2 only. By default the reader also takes what PyYAML and serde_yaml
    /// both read with one meaning, which [`leniencies`](Self::leniencies) lists for a text.
    ///
    /// In strict mode a type cannot ask for block items inside flow, but
    /// [`block_items_in_flow`](Self::block_items_in_flow) still allows them.
    pub const fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Whether to write serde_yaml's bytes, and to read all that it reads. That is the default.
    ///
    /// Otherwise every type is written as those of kgraph's derives are, with its lists indented
    /// under their keys. A number too large for a `Value` is then an error, and so is what PyYAML
    /// refuses: a tab that indents a line inside `[ ]` or `{ }`, and `|#note`.
    pub const fn like_serde_yaml(self, like: bool) -> Self {
        Self { like_serde_yaml: like, ..self }
    }

    /// Whether a type's error ends the reading at once. By default the rest of the document is
    /// searched for a syntax error, which is the likelier cause and is then given instead. A type
    /// that fails on purpose, once it has seen enough, can do without that cost.
    pub const fn stop_at_first_error(self, stop: bool) -> Self {
        Self { stop_at_first_error: stop, ..self }
    }

    /// Whether null for an option or a collection is noted as an oddity, and so is a number or a
    /// boolean for a string, even as a key. The loaded value shows neither, so a check needs that.
    #[doc(hidden)]
    pub const fn literal(self, literal: bool) -> Self {
        Self { literal, ..self }
    }

    /// Whether `null` and `4` are refused for a string, as JSON has it.
    #[doc(hidden)]
    pub const fn strict_strings(self, strict_strings: bool) -> Self {
        Self { strict_strings, ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
