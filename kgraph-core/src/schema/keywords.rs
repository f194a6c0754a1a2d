//! The keywords that our schemas add to the standard ones. Validators skip them.
//!
//! They say what a value *means*, which a comparison of two schemas needs. Users store schemas, so
//! a keyword never changes its meaning.

/// The value of `$schema`.
pub(super) const DRAFT: &str = "https://json-schema.org/draft/2020-12/schema";

/// What comes before the name of a definition in a `$ref`.
pub(super) const DEFINITIONS: &str = "#/$defs/";

/// At the root: which of these keywords the schema has. Those of kgraph 0.2 have none.
pub(super) const REVISION: &str = "x-kgraph";
pub(super) const CURRENT_REVISION: u64 = 1;

/// On an enum or a tag: a mapping from each alias to the name that it represents.
pub(super) const ALIASES: &str = "x-aliases";

/// On an `anyOf` that is an enum: how its variants are told apart.
pub(super) const ENUM: &str = "x-enum";
pub(super) const UNTAGGED: &str = "untagged";
pub(super) const EXTERNAL: &str = "external";
pub(super) const INTEGER: &str = "integer";

/// On a string: the type parses it.
pub(super) const PARSED: &str = "x-parsed";

/// On the key `version`: it selects the other keys.
pub(super) const VERSION: &str = "x-version";

/// How the name of a definition starts, if it is the rule for a number in quotes.
pub(super) const QUOTED: &str = "quoted-";

/// The standard keywords for the least and the greatest number.
pub(super) const RANGE: [&str; 2] = ["minimum", "maximum"];

/// The standard keywords for the least and the greatest length of a string, a list and a map.
pub(super) const TEXT_LENGTH: [&str; 2] = ["minLength", "maxLength"];
pub(super) const LIST_LENGTH: [&str; 2] = ["minItems", "maxItems"];
pub(super) const MAP_LENGTH: [&str; 2] = ["minProperties", "maxProperties"];

/// The `format` of an `f32`.
pub(super) const FLOAT: &str = "float";

/// The greatest `f64` that rounds to a finite `f32`.
pub(super) const GREATEST_F32: f64 = 3.402_823_567_797_336_2e38;

/// What follows a name in the pattern of a tag that may have a tail.
pub(super) const ANY_TAIL: &str = r"(\.|$)";
