//! How the old text is written, for new text to imitate.

use std::rc::Rc;

use foldhash::HashMap;

use super::data::{Data, Kind};
use super::form::{Form, Quoting};
use super::scalar::least_quotes;
use super::syntax::{Member, Node, Shape, Syntax};
use crate::lines;
use crate::pyyaml::spelling::Quotes;
use crate::yaml11::Type;
use crate::{Result, ScalarStyle, tag};

/// How many levels and members of a node its model has.
const DEPTH: usize = 6;
const WIDTH: usize = 32;

/// How many members on each side of a new one may be its model.
const REACH: usize = 8;

/// How many lines are searched for the text's usual indentation.
const SAMPLED_LINES: usize = 2000;

/// The style of a node.
#[derive(Default)]
pub(super) struct Model {
    pub(super) form: Form,
    /// The quotes of the key whose value it is.
    pub(super) key_quotes: Option<Quoting>,
    key: String,
    members: Vec<Model>,
}

impl Model {
    /// The model of a node in a block collection at `column`, with `depth` levels of its members.
    pub(super) fn new(
        syntax: &mut Syntax<'_>,
        node: &Node<'_>,
        column: usize,
        depth: usize,
    ) -> Result<Self> {
        let text = syntax.text;
        let content = node.extent.content;
        let mut model = Self::default();
        match &node.shape {
            Shape::Alias(..) => {}
            Shape::Scalar(ScalarStyle::Plain, _) if node.is_empty() => {}
            Shape::Scalar(ScalarStyle::Plain, plain) => model.form = Form::Plain(plain.to_string()),
            Shape::Scalar(style, _) if node.is_block_scalar() => {
                let end = node.extent.end;
                let scalar = syntax.block_scalar_before(lines::next(text, end));
                let widths = lines::split(&text[content..end]).map(|it| it.trim().chars().count());
                model.form = Form::BlockScalar {
                    is_folded: *style == ScalarStyle::Folded,
                    offset: scalar.map_or(0, |scalar| scalar.indent.saturating_sub(column)),
                    width: widths.skip(1).max().unwrap_or(0),
                };
            }
            Shape::Scalar(..) => model.form = quoting(node).map_or(Form::None, Form::Quoted),
            Shape::Collection(collection, _) => {
                let is_map = collection.is_map;
                let members = syntax.first_members(node, if depth > 0 { WIDTH } else { 1 })?;
                let Some(first) = members.first() else { return Ok(model) };
                let mut inner_column = column;
                if collection.is_block() {
                    inner_column = lines::column(text, first.start);
                    model.form =
                        Form::Block { is_map, offset: inner_column.saturating_sub(column) };
                } else {
                    let is_padded = text.get(content + 1..first.start) == Some(" ");
                    model.form = Form::Flow { is_map, is_padded };
                }
                if let Some(depth) = depth.checked_sub(1) {
                    for member in &members {
                        model.members.push(Self::from_member(syntax, member, inner_column, depth)?);
                    }
                }
            }
        }
        Ok(model)
    }

    fn from_member(
        syntax: &mut Syntax<'_>,
        member: &Member,
        column: usize,
        depth: usize,
    ) -> Result<Self> {
        let value = syntax.node(member.value)?;
        let mut model = Self::new(syntax, &value, column, depth)?;
        if let Some(key) = member.key {
            let key = syntax.node(key)?;
            model.key_quotes = quoting(&key);
            if let Shape::Scalar(_, text) = key.shape {
                model.key = text.into_owned();
            }
        }
        Ok(model)
    }

    /// Whether it says anything about how to write this value.
    fn suits(&self, value: Data<'_>) -> bool {
        let value = value.tagged().map_or(value, |(_, content)| content);
        match (&self.form, value.kind()) {
            (Form::Flow { is_map, .. } | Form::Block { is_map, .. }, Kind::Map) => *is_map,
            (Form::Flow { is_map, .. } | Form::Block { is_map, .. }, Kind::List) => !*is_map,
            (Form::Plain(text), Kind::String) => least_quotes(text, false) == Quotes::None,
            (Form::Plain(text), Kind::Bool) => Type::from_plain(text) == Type::Bool,
            (Form::Quoted(_), Kind::String) => !value.text().contains('\n'),
            (Form::BlockScalar { .. }, Kind::String) => value.text().contains('\n'),
            _ => false,
        }
    }

    /// The model for a member of a collection that imitates this one.
    pub(super) fn for_member(&self, key: Option<Data<'_>>, value: Data<'_>) -> Option<&Self> {
        let suitable = || self.members.iter().filter(|member| member.suits(value));
        let name = key.filter(|key| key.kind() == Kind::String).map(Data::text);
        suitable().find(|member| Some(&*member.key) == name).or_else(|| suitable().next())
    }

    pub(super) fn quotes_of_keys(&self) -> Option<Quoting> {
        self.members.first()?.key_quotes
    }
}

fn quoting(node: &Node<'_>) -> Option<Quoting> {
    let Shape::Scalar(style, text) = &node.shape else { return None };
    let quotes = match style {
        ScalarStyle::SingleQuoted => Quotes::Single,
        ScalarStyle::DoubleQuoted => Quotes::Double,
        _ => return None,
    };
    let is_habit = least_quotes(text, false) == Quotes::None;
    Some(Quoting { quotes, is_habit })
}

/// The members of a collection, as models for new ones.
pub(super) struct Neighbours<'m> {
    members: &'m [Member],
    /// That of a block collection.
    column: Option<usize>,
    /// By the member's index and the model's depth.
    models: HashMap<(usize, usize), Rc<Model>>,
}

impl<'m> Neighbours<'m> {
    pub(super) fn new(members: &'m [Member], column: Option<usize>) -> Self {
        Self { members, column, models: HashMap::default() }
    }

    fn model(&mut self, syntax: &mut Syntax<'_>, index: usize, depth: usize) -> Result<Rc<Model>> {
        if let Some(model) = self.models.get(&(index, depth)) {
            return Ok(Rc::clone(model));
        }
        let column = self.column.unwrap_or(0);
        let model = Rc::new(Model::from_member(syntax, &self.members[index], column, depth)?);
        self.models.insert((index, depth), Rc::clone(&model));
        Ok(model)
    }

    /// The model for a value: the member at `near` or the nearest other that suits it.
    pub(super) fn for_value(
        &mut self,
        syntax: &mut Syntax<'_>,
        near: usize,
        value: Data<'_>,
    ) -> Result<Option<Rc<Model>>> {
        let count = self.members.len();
        let before = (0..count.min(near + 1)).rev().take(REACH);
        for index in before.chain((near + 1..count).take(REACH)) {
            if self.model(syntax, index, 0)?.suits(value) {
                return self.model(syntax, index, DEPTH).map(Some);
            }
        }
        Ok(None)
    }

    pub(super) fn key_quotes(
        &mut self,
        syntax: &mut Syntax<'_>,
        near: usize,
    ) -> Result<Option<Quoting>> {
        if near >= self.members.len() {
            return Ok(None);
        }
        Ok(self.model(syntax, near, 0)?.key_quotes)
    }
}

/// What the text does as a whole, for new text that has no model.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// How much further than its key a mapping is indented.
    pub(super) map_offset: usize,
    pub(super) list_offset: usize,
    pub(super) is_json: bool,
    /// Whether a `%TAG` directive gives `!` or `!!` another meaning.
    redefines_tags: bool,
}

impl Habits {
    /// Goes by the first line under a key that is an entry, and the first that is an item.
    pub(super) fn new(text: &str) -> Self {
        let text = text.trim_start_matches(lines::BOM);
        let mut map_offset = None;
        let mut list_offset = None;
        let mut key_column = None;
        let code = lines::split(text).filter(|it| !lines::is_blank(it) && !lines::is_comment(it));
        for line in code.take(SAMPLED_LINES) {
            let indent = lines::indent(line);
            if let Some(offset) = key_column.and_then(|column| indent.checked_sub(column)) {
                if line[indent..].starts_with("- ") {
                    list_offset.get_or_insert(offset);
                } else if offset > 0 && line.contains(':') {
                    map_offset.get_or_insert(offset);
                }
            }
            if map_offset.is_some() && list_offset.is_some() {
                break;
            }
            let code = line.split(" #").next().unwrap_or(line).trim_end();
            let last_word = code.rsplit_once(" &").map_or(code, |(before, _)| before);
            let column = line.len() - line.trim_start_matches([' ', '-']).len();
            key_column = last_word.ends_with(':').then_some(column);
        }
        let map_offset = map_offset.or(list_offset.filter(|&offset| offset > 1)).unwrap_or(2);
        Self {
            map_offset,
            list_offset: list_offset.unwrap_or(map_offset),
            is_json: text.trim_start().starts_with(['{', '[']) && text.contains("\":"),
            redefines_tags: text.contains('%')
                && ["%TAG ! ", "%TAG !! "].iter().any(|it| text.contains(it)),
        }
    }

    /// The text of the tag with this name.
    pub(super) fn tag(self, name: &str) -> String {
        let mut written = Vec::new();
        tag::write_short(name, &mut written);
        let written = String::from_utf8_lossy(&written);
        if !self.redefines_tags || written.starts_with("!<") {
            return written.into_owned();
        }
        match written.strip_prefix("!!") {
            Some(core) => format!("!<{}{core}>", tag::CORE),
            None => format!("!<{written}>"),
        }
    }
}
