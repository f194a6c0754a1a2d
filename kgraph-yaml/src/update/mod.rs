//! Changing a text so that it loads as another value, and keeping all that has not changed.
//!
//! The old and the new value are put on tapes (`data`), which compare quickly. The `editor` goes
//! through the text's `syntax` where they differ. For each collection it makes a plan (`mapping`,
//! `list`) and follows it (`block`, `flow`), or else it has the node `replace`d. `passes` runs the
//! editor, and reads its result back.

mod add;
mod aliases;
mod block;
mod change;
mod data;
mod editor;
mod flow;
mod form;
mod fresh;
mod list;
mod mapping;
mod merges;
mod model;
mod nodes;
mod output;
mod pairing;
mod passes;
mod record;
mod repair;
mod replace;
mod scalar;
mod settings;
mod stream;
mod syntax;
mod transcribe;
mod write_out;

use data::{Data, Entries, Kind, Tape};
pub use nodes::update_nodes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use settings::Settings;

use crate::pyyaml::Style;
use crate::read::DeserializerExt;
use crate::{Deserializer, Options, Result, Value};

/// Changes a text of one document so that it loads as `value`. Comments, anchors, quotes and layout
/// stay.
///
/// `value` is compared with what the text loads as, and only what differs is written. So a default
/// stays absent, a key that the type ignores stays, and `0x10` keeps its spelling.
///
/// ```
/// use std::collections::BTreeMap;
///
/// let text = "mask: 0xff   # all lanes\nretries: 3   # per call\n";
/// let mut config: BTreeMap<String, u32> = kgraph_yaml::from_str(text)?;
/// config.insert("retries".into(), 6);
/// let text = kgraph_yaml::update(text, &config)?;
/// assert_eq!(text, "mask: 0xff   # all lanes\nretries: 6   # per call\n");
/// # Ok::<(), kgraph_yaml::Error>(())
/// ```
///
/// # Errors
///
/// The text does not load as a `T`, or the result would not load as `value`. The text is never
/// written anew as a whole.
pub fn update<T: Serialize + DeserializeOwned>(text: &str, value: &T) -> Result<String> {
    Options::new().update(text, value)
}

/// Like [`update`], for a stream. Documents may be added, removed and moved, as a list's items may.
pub fn update_all<T: Serialize + DeserializeOwned>(text: &str, documents: &[T]) -> Result<String> {
    Options::new().update_all(text, documents)
}

impl Options {
    /// Like [`update`], with these options.
    pub fn update<T: Serialize + DeserializeOwned>(self, text: &str, value: &T) -> Result<String> {
        // A `Value` sees just what the text has, so none has to be made of it.
        if typeid::of::<T>() == typeid::of::<Value>() {
            return self.overwrite(text, value);
        }
        self.update_with(text, value, |text| self.from_str(text))
    }

    /// Like [`update`], for a value that `load` makes of a text in a way of its own.
    pub fn update_with<T: Serialize>(
        self,
        text: &str,
        value: &T,
        load: impl Fn(&str) -> Result<T>,
    ) -> Result<String> {
        let load = |text: &str| Tape::record([load(text)?], self);
        let settings = Settings { is_typed: true, ..Settings::new(self) };
        passes::update(text, &load(text)?, &Tape::record([value], self)?, settings, &load)
    }

    /// Like [`update_all`], with these options.
    pub fn update_all<T: Serialize + DeserializeOwned>(
        self,
        text: &str,
        documents: &[T],
    ) -> Result<String> {
        let load = |text: &str| {
            let documents = Deserializer::from_str(text).with_options(self).documents::<T>();
            Tape::record(documents.collect::<Result<Vec<_>>>()?, self)
        };
        let settings = Settings { is_typed: true, ..Settings::new(self) };
        passes::update(text, &load(text)?, &Tape::record(documents, self)?, settings, &load)
    }

    /// Like [`update`], for a type that can only be written. `value` is compared with the text's
    /// untyped data. So the result has the keys that `value` writes, defaults too, and no others.
    ///
    /// ```
    /// let text = kgraph_yaml::Options::new().overwrite("- a  # first\n- b\n", &["a", "c"][..])?;
    /// assert_eq!(text, "- a  # first\n- c\n");
    /// # Ok::<(), kgraph_yaml::Error>(())
    /// ```
    pub fn overwrite<T: Serialize + ?Sized>(self, text: &str, value: &T) -> Result<String> {
        overwrite(text, value, self, None)
    }

    /// Like [`overwrite`](Self::overwrite), if the text seems to be of `value`'s type: it is one
    /// document of the same kind and, if that is a mapping, the two have a key in common. New
    /// entries and items are in `style`, if one is given.
    #[doc(hidden)]
    pub fn overwrite_if_alike<T: Serialize + ?Sized>(
        self,
        text: &str,
        value: &T,
        style: Option<Style>,
    ) -> Result<Option<String>> {
        let load = |text: &str| Tape::load(text, self);
        let Ok(old) = load(text) else { return Ok(None) };
        let new = Tape::record([value], self)?;
        // An upgrade may have renamed every key.
        if !is_alike(old.data(), new.data(), new.has_version) {
            return Ok(None);
        }
        passes::update(text, &old, &new, Settings { style, ..Settings::new(self) }, &load).map(Some)
    }
}

pub(crate) fn overwrite<T: Serialize + ?Sized>(
    text: &str,
    value: &T,
    options: Options,
    style: Option<Style>,
) -> Result<String> {
    let load = |text: &str| Tape::load(text, options);
    let settings = Settings { style, ..Settings::new(options) };
    let old = load(text)?;
    let new = Tape::with_room_for(text).followed_by([value], options)?;
    passes::update(text, &old, &new, settings, &load)
}

fn is_alike(old: Data<'_>, new: Data<'_>, may_rename_all: bool) -> bool {
    match (old.kind(), new.kind()) {
        (Kind::Map, Kind::Map) if !may_rename_all && old.has_members() && new.has_members() => {
            let old = Entries::new(old);
            new.entries().any(|(key, _)| old.index(key).is_some())
        }
        // A text of comments alone loads as the defaults of any type.
        (Kind::Null, _) | (_, Kind::Variant) => true,
        (old, new) => old == new,
    }
}
