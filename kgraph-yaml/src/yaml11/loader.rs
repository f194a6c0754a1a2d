//! Going through the documents of a text.

use std::borrow::Cow;
use std::fmt::{self, Display};

use foldhash::HashMap;
use kgraph_core::text::{abridged, printable};

use super::{Builder, Scalar, Type, breaks};
use crate::parse::{Body, Collection, Context, Mark, Node, Parser, Text};
use crate::tag::CORE;
use crate::{Error, ErrorKind, Options, Result, ScalarStyle};

/// A list of up to this many items is made at once, and so with no room to spare.
const SHORT_LIST: usize = 256;

/// Reads the documents of a text as PyYAML's `safe_load` does.
pub struct Loader<'t> {
    parser: Parser<'t>,
}

impl<'t> Loader<'t> {
    /// Reads a text. Whatever the options say, the last of repeated keys wins.
    pub fn new(text: impl Into<Cow<'t, str>>, options: Options) -> Self {
        Self { parser: Parser::like_pyyaml(breaks::without_next_line(text.into()), options) }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn from_slice(bytes: &'t [u8], options: Options) -> Result<Self> {
        Ok(Self::new(crate::read::decode(bytes)?, options))
    }

    /// A loader with its own copy of the text, which starts again at the first document.
    pub fn into_owned(self) -> Loader<'static> {
        Loader::new(self.text().to_owned(), self.parser.options)
    }

    /// The text that the positions of errors refer to.
    pub fn text(&self) -> &str {
        self.parser.source()
    }

    /// Reads the next document, if there is one. An error ends the stream: do not read on.
    pub fn next_document<B: Builder>(&mut self, builder: &mut B) -> Result<Option<B::Value>> {
        self.document(builder).map_err(|error| error.located_in(self.text()))
    }

    /// Reads the next document, if there is one, and refuses any further.
    pub fn only_document<B: Builder>(&mut self, builder: &mut B) -> Result<Option<B::Value>> {
        let value = self.next_document(builder)?;
        let start = self.parser.cursor().at;
        let error = match self.parser.start_document() {
            Ok(None) => return Ok(value),
            Ok(Some(_)) => {
                let message = "expected a single document, but another starts here";
                Error::new(ErrorKind::MoreDocuments, message).at(start)
            }
            Err(error) => error,
        };
        Err(error.located_in(self.text()))
    }

    fn document<B: Builder>(&mut self, builder: &mut B) -> Result<Option<B::Value>> {
        let Some(root) = self.parser.start_document()? else { return Ok(None) };
        let mut document = Document {
            parser: &mut self.parser,
            builder,
            anchors: HashMap::default(),
            items: Vec::new(),
            cycles: 0,
        };
        let value = document.value(root)?;
        self.parser.end_document()?;
        Ok(Some(value))
    }
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}

/// A document that is being read.
struct Document<'a, 't, B: Builder> {
    parser: &'a mut Parser<'t>,
    builder: &'a mut B,
    anchors: HashMap<String, Anchored<B::Value>>,
    /// The first items of each open list.
    items: Vec<B::Value>,
    /// How many aliases have appeared within their own anchor's collection.
    cycles: usize,
}

struct Anchored<V> {
    value: V,
    /// Whether it is a collection whose members are still being read.
    is_open: bool,
}

/// The kinds of collections.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    List,
    /// `!!omap` or `!!pairs`.
    Pairs,
    Map,
    Set,
}

impl<B: Builder> Document<'_, '_, B> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, context: Context) -> Result<B::Value> {
        if let Some(number) = self.parser.quick_integer(context) {
            return self.builder.scalar(Scalar::Integer(number.cast_signed())).map_err(invalid);
        }
        self.other_value(context)
    }

    fn other_value(&mut self, context: Context) -> Result<B::Value> {
        if let Some(word) = self.parser.quick_word(context) {
            return self.plain(Text::Source(word)).map_err(|error| error.at(word.start));
        }
        match self.parser.quick_open(context, true) {
            Some(map) if map.is_map => {
                let value = self.builder.map();
                self.fill_map(&value, map)?;
                Ok(value)
            }
            Some(list) => self.list(list),
            None => {
                let node = self.parser.node(context)?;
                self.node(&node)
            }
        }
    }

    fn plain(&mut self, text: Text) -> Result<B::Value> {
        self.builder.scalar(Scalar::from_plain(self.parser.str(text))?).map_err(invalid)
    }

    fn node(&mut self, node: &Node) -> Result<B::Value> {
        let anchor = node.anchor.map(|name| self.parser.str(Text::Source(name)).to_owned());
        if let Some(name) = &anchor
            && self.anchors.contains_key(name)
        {
            return Err(invalid(format!("a second anchor `&{}`", abridged(name))).at(node.start));
        }
        let value = match node.body {
            Body::Alias(name) => self.alias(Text::Source(name)),
            Body::Scalar(text, style) => self.scalar(node, text, style),
            Body::Collection(members) => self.collection(node, members, anchor.as_deref()),
        };
        let value = value.map_err(|error| error.at(node.start))?;
        if let Some(name) = anchor {
            self.anchors.insert(name, Anchored { value: value.clone(), is_open: false });
        }
        Ok(value)
    }

    fn alias(&mut self, name: Text) -> Result<B::Value> {
        let name = self.parser.str(name);
        let Some(anchored) = self.anchors.get(name) else {
            return Err(invalid(format!(
                "no anchor `&{}` comes before this alias",
                abridged(name)
            )));
        };
        self.cycles += usize::from(anchored.is_open);
        Ok(anchored.value.clone())
    }

    fn scalar(&mut self, node: &Node, text: Text, style: ScalarStyle) -> Result<B::Value> {
        let text = self.parser.str(text);
        let refolded;
        let is_quoted = style == ScalarStyle::SingleQuoted;
        let text = if is_quoted && !text.is_ascii() && text.contains(breaks::SEPARATORS) {
            let (_, source) =
                self.parser.source()[node.start..].split_once('\'').unwrap_or_default();
            refolded = breaks::single_quoted(source);
            &refolded
        } else {
            text
        };
        let scalar = Scalar::from_typed(scalar_type(node, text, style)?, text)?;
        self.builder.scalar(scalar).map_err(invalid)
    }

    /// Reads a collection that may have a tag, and that its own members may refer to.
    fn collection(
        &mut self,
        node: &Node,
        members: Collection,
        anchor: Option<&str>,
    ) -> Result<B::Value> {
        let kind = collection_kind(node, members)?;
        let value = match kind {
            Kind::Map | Kind::Set => self.builder.map(),
            Kind::List | Kind::Pairs => self.builder.list(std::iter::empty()).map_err(invalid)?,
        };
        if let Some(name) = anchor {
            self.anchors.insert(name.into(), Anchored { value: value.clone(), is_open: true });
        }
        match kind {
            Kind::Map | Kind::Set => self.fill_map(&value, members)?,
            Kind::List | Kind::Pairs => self.fill_list(&value, members, kind)?,
        }
        if kind == Kind::Set { self.builder.set(value).map_err(invalid) } else { Ok(value) }
    }

    fn list(&mut self, mut members: Collection) -> Result<B::Value> {
        let first = self.items.len();
        self.parser.enter()?;
        while self.items.len() - first < SHORT_LIST
            && let Some(context) = self.parser.next_item(&mut members)?
        {
            let item = self.value(context)?;
            self.items.push(item);
        }
        self.parser.leave();
        let list = self.builder.list(self.items.drain(first..)).map_err(invalid)?;
        if !members.is_closed() {
            self.fill_list(&list, members, Kind::List)?;
        }
        Ok(list)
    }

    fn fill_list(&mut self, list: &B::Value, mut members: Collection, kind: Kind) -> Result<()> {
        self.parser.enter()?;
        while let Some(context) = self.parser.next_item(&mut members)? {
            let mark = self.parser.mark(context);
            let mut item = self.value(context)?;
            if kind == Kind::Pairs {
                item = self.pair(&item).map_err(|error| error.at(self.parser.start_of(mark)))?;
            }
            self.builder.push(list, item).map_err(invalid)?;
        }
        self.parser.leave();
        Ok(())
    }

    fn pair(&mut self, item: &B::Value) -> Result<B::Value> {
        match <[_; 1]>::try_from(self.builder.entries(item).unwrap_or_default()) {
            Ok([(key, value)]) => self.builder.pair(key, value).map_err(invalid),
            Err(_) => Err(invalid("expected a mapping with one key")),
        }
    }

    fn fill_map(&mut self, map: &B::Value, mut members: Collection) -> Result<()> {
        let mut merged = Vec::new();
        self.parser.enter()?;
        loop {
            let (mark, key, context) = if let Some(quick) = self.parser.quick_key(&mut members) {
                (quick.key, Some(self.plain(Text::Source(quick.word))?), quick.value)
            } else if self.parser.quick_close(&mut members) {
                break;
            } else if let Some(context) = self.parser.next_key(&mut members)? {
                let mark = self.parser.mark(context);
                (mark, self.key(context)?, self.parser.value_context(mark)?)
            } else {
                break;
            };
            let Some(key) = key else {
                // Like any repeated key, the last `<<` wins.
                merged = self.entries_to_merge(self.parser.mark(context))?;
                continue;
            };
            let value = self.value(context)?;
            if let Err(why) = self.builder.insert(map, key, value) {
                let error = invalid(format!("this cannot be a key: {why}"));
                return Err(error.at(self.parser.start_of(mark)));
            }
        }
        self.parser.leave();
        if merged.is_empty() { Ok(()) } else { self.merge(map, merged) }
    }

    /// Reads a key, which gives no value if it is `<<`.
    fn key(&mut self, context: Context) -> Result<Option<B::Value>> {
        if let Some(word) = self.parser.quick_word(context) {
            return self.plain(Text::Source(word)).map(Some).map_err(|error| error.at(word.start));
        }
        let mut node = self.parser.node(context)?;
        if let Body::Scalar(text, style) = node.body {
            match scalar_type(&node, self.parser.str(text), style)? {
                Type::Merge => return Ok(None),
                Type::Default => node.tag = Some(format!("{CORE}str")),
                _ => {}
            }
        }
        self.node(&node).map(Some)
    }

    /// Reads the value of `<<`. Of the entries with one key, the last counts.
    #[cold]
    fn entries_to_merge(&mut self, mark: Mark) -> Result<Vec<(B::Value, B::Value)>> {
        let cycles = self.cycles;
        let value = self.value(mark.context)?;
        let entries = if self.cycles > cycles {
            Err(invalid("`<<` cannot refer to a collection that it stands in"))
        } else {
            self.entries_of_each(value)
        };
        entries.map_err(|error| error.at(self.parser.start_of(mark)))
    }

    fn entries_of_each(&mut self, value: B::Value) -> Result<Vec<(B::Value, B::Value)>> {
        let maps = self.builder.items(&value).unwrap_or_else(|| vec![value]);
        let mut all = Vec::new();
        for map in maps.iter().rev() {
            let Some(entries) = self.builder.entries(map) else {
                return Err(invalid("`<<` takes a mapping, or a list of mappings"));
            };
            self.parser.pay_for_merge(entries.len() + 1)?;
            all.extend(entries);
        }
        Ok(all)
    }

    /// Merged keys come first, wherever `<<` is, and the mapping's own values count.
    #[cold]
    fn merge(&mut self, map: &B::Value, merged: Vec<(B::Value, B::Value)>) -> Result<()> {
        let own = self.builder.entries(map).unwrap_or_default();
        self.builder.clear(map);
        for (key, value) in merged.into_iter().chain(own) {
            self.builder.insert(map, key, value).map_err(invalid)?;
        }
        Ok(())
    }
}

fn scalar_type(node: &Node, text: &str, style: ScalarStyle) -> Result<Type> {
    match node.tag.as_deref() {
        None if style != ScalarStyle::Plain => Ok(Type::String),
        // To PyYAML a lone `!` means that quotes do not count.
        None | Some("!") => Ok(Type::from_plain(text)),
        Some(tag) => {
            let named = tag.strip_prefix(CORE).and_then(Type::named);
            named.ok_or_else(|| unfit_tag(tag, "a scalar").at(node.start))
        }
    }
}

fn collection_kind(node: &Node, members: Collection) -> Result<Kind> {
    let tag = node.tag.as_deref().unwrap_or("!");
    match (members.is_map, tag.strip_prefix(CORE)) {
        (true, None) if tag == "!" => Ok(Kind::Map),
        (true, Some("map")) => Ok(Kind::Map),
        (true, Some("set")) => Ok(Kind::Set),
        (true, _) => Err(unfit_tag(tag, "a mapping")),
        (false, None) if tag == "!" => Ok(Kind::List),
        (false, Some("seq")) => Ok(Kind::List),
        (false, Some("omap" | "pairs")) => Ok(Kind::Pairs),
        (false, _) => Err(unfit_tag(tag, "a list")),
    }
}

fn unfit_tag(tag: &str, node: &str) -> Error {
    let tag = tag.replacen(CORE, "!!", 1);
    invalid(format!("the tag `{}` is none of YAML's own for {node}", abridged(&tag)))
}

#[cold]
fn invalid(why: impl Display) -> Error {
    Error::new(ErrorKind::InvalidValue, printable(&why.to_string()))
}
