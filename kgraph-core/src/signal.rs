//! Reserved newtype names, by which a type and a format that knows them agree on more than
//! serde's data model can say. Other formats see an ordinary newtype struct.

use std::cell::Cell;
use std::fmt;

use serde::de::{Deserializer, Expected, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::quirks::{is_of_serde, is_of_serde_json, is_ron, is_serdes_buffer};
use crate::{Location, Path, Value};

/// Writing: the value within is of one of kgraph's types. Where kgraph-yaml would write or convert
/// a value as serde_yaml does, it keeps to its own style for this one.
pub const OWN_STYLE: &str = "$kgraph::own-style";

/// Writing: the collection within is in flow style. The outermost style wins.
pub const FLOW: &str = "$kgraph::flow";

/// Writing: the collection within is in block style. Inside flow, it keeps only its line breaks.
pub const BLOCK: &str = "$kgraph::block";

/// Writing: the map within has one entry, from a `!tag` to the value that it tags.
pub const TAGGED: &str = "$kgraph::tagged";

/// Writing: the string within is `inf`, `-inf` or `nan`. A format that has those floats writes them.
pub const NON_FINITE: &str = "$kgraph::non-finite";

/// Writing: the string within is C's `inf`, `-inf`, `nan` or `-nan`, and stays so, without quotes.
pub const C_NON_FINITE: &str = "$kgraph::c-non-finite";

/// Writing: the integer within is the version of its mapping. An editor that finds another one in
/// the text cannot go by what that text loads as, since its keys are those of an older type.
pub const VERSION: &str = "$kgraph::version";

/// Reading: block items (`- x`) may appear inside flow collections, as LLVM writes them.
pub const BLOCK_ITEMS_IN_FLOW: &str = "$kgraph::block-items-in-flow";

/// Reading: within, a plain scalar that is a number, a boolean or null is no string.
pub const STRICT_STRINGS: &str = "$kgraph::strict-strings";

/// Reading: a format whose scalars are text hands the text over without resolving it. A string in
/// quotes has nothing to resolve, and comes as the newtype's content.
pub const VERBATIM: &str = "$kgraph::verbatim";

/// Reading: followed by a key, and asked instead of a map's value, this requests the value of
/// that key further on in the same map. A format that can look ahead answers with that value, or
/// with `visit_none`, and consumes nothing.
pub const LOOK_AHEAD: &str = "$kgraph::look-ahead::";

/// Reading: like [`LOOK_AHEAD`], for the key `version`, whose value is wanted as an integer.
pub const VERSION_AHEAD: &str = "$kgraph::version-ahead";

/// Reading: this requests the position of the value within. A format that knows it calls
/// [`give_location`], and then hands over the newtype's content as usual.
pub const LOCATION: &str = "$kgraph::location";

/// Reading: this requests the text of the document within. A format that has one hands over the
/// content with `visit_some`. If that fails or meets an oddity, it then calls [`give_text`].
pub const TEXT: &str = "$kgraph::text";

/// The text of a document, which can be read again.
pub trait DocumentText {
    /// The whole document, if its syntax is sound.
    fn value(&self) -> Option<Value>;

    /// Where each path leads.
    fn locate(&self, paths: &[&Path]) -> Vec<Location>;
}

thread_local! {
    /// The answer to [`LOCATION`], from the format's call until the visitor's. It goes around serde,
    /// so that a wrapper between the two, which may copy what passes, sees only the value.
    static GIVEN_LOCATION: Cell<Option<Location>> = const { Cell::new(None) };
    /// Likewise, the answer to [`TEXT`].
    static GIVEN_TEXT: Cell<Option<Box<dyn DocumentText>>> = const { Cell::new(None) };
}

/// Answers [`TEXT`].
pub fn give_text(text: Box<dyn DocumentText>) {
    GIVEN_TEXT.set(Some(text));
}

pub(crate) fn take_text() -> Option<Box<dyn DocumentText>> {
    GIVEN_TEXT.take()
}

/// Answers [`LOCATION`].
pub fn give_location(location: Location) {
    GIVEN_LOCATION.set(Some(location));
}

pub(crate) fn take_location() -> Option<Location> {
    GIVEN_LOCATION.take()
}

/// With its feature `arbitrary_precision`, serde_json passes a number as a struct of this name, whose
/// one field has the same name and holds the digits. Any crate of a build can turn that feature on.
pub const JSON_NUMBER: &str = "$serde_json::private::Number";

/// Likewise, the name under which serde_json's `RawValue` passes its text.
pub const JSON_TEXT: &str = "$serde_json::private::RawValue";

/// What a visitor that takes [`TagForm::Any`] answers when it is asked.
const ANY_TAG: &str = "$kgraph::any-tag";

/// What a wrapper answers for a visitor that takes [`TagForm::None`].
const NO_TAG: &str = "$kgraph::no-tag";

/// The form in which a visitor that asks for any value can take a YAML tag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TagForm {
    /// Every tag as an enum's variant, and `!!binary` as bytes. A [`Value`] does.
    Any,
    /// A local tag as an enum's variant, as serde_yaml gives it. This is the default.
    Variant,
    /// A local tag as the only key of a mapping, and `!!binary` as bytes. That is how serde's buffer
    /// for flattened and untagged types knows a variant.
    Entry,
    /// No tag at all, as in JSON.
    None,
}

impl TagForm {
    /// Asks a visitor, without using it up.
    pub fn taken_by<'de, V: Visitor<'de>>(visitor: &V) -> Self {
        // `expecting` is the one method that only borrows a visitor, and wrappers pass it on. The
        // `-` flag, which no message uses, tells our own visitors that this is the question.
        let answer = format!("{:-}", visitor as &dyn Expected);
        if answer == ANY_TAG {
            Self::Any
        } else if answer == NO_TAG || is_of_serde_json::<V>() {
            Self::None
        } else if is_serdes_buffer::<V::Value>() {
            Self::Entry
        } else {
            Self::Variant
        }
    }
}

/// The `expecting` of a visitor that takes [`TagForm::Any`].
pub fn expecting_any_tag(f: &mut fmt::Formatter<'_>, expected: &str) -> fmt::Result {
    f.write_str(if f.sign_minus() { ANY_TAG } else { expected })
}

/// The `expecting` of a visitor that wraps another, and so hides its type.
pub(crate) fn expecting_like<'de, V: Visitor<'de>>(
    f: &mut fmt::Formatter<'_>,
    inner: &V,
) -> fmt::Result {
    if f.sign_minus() && is_of_serde_json::<V>() { f.write_str(NO_TAG) } else { inner.expecting(f) }
}

/// Writes a value under a signal, unless the format would show it.
#[inline]
pub fn write<T: Serialize + ?Sized, S: Serializer>(
    signal: &'static str,
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if is_ron::<S::Error>() {
        return value.serialize(serializer);
    }
    serializer.serialize_newtype_struct(signal, value)
}

/// Sends a signal, unless the format would mistake it. Some of serde's own readers
/// answer a request for a newtype with the bare value, which would pass for a reply to the signal.
#[inline]
pub(crate) fn read<'de, V: Visitor<'de>, D: Deserializer<'de>>(
    signal: &'static str,
    visitor: V,
    deserializer: D,
) -> Result<V::Value, D::Error> {
    if is_ron::<D::Error>() || is_of_serde::<D>() {
        return visitor.visit_newtype_struct(deserializer);
    }
    deserializer.deserialize_newtype_struct(signal, visitor)
}
