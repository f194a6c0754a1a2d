//! Writing a value that the old text does not have, in the style of a model.

use super::data::{Data, Hint, Kind};
use super::editor::Lead;
use super::form::{Form, Quoting};
use super::model::{Habits, Model};
use super::scalar;
use super::settings::Settings;
use crate::parse::BlockScalar;
use crate::pyyaml::Flow;
use crate::pyyaml::spelling::Quotes;
use crate::write::scalar::suits_literal;
use crate::{Result, error, tag};

/// YAML's limit for a key with no `?`.
const LONGEST_KEY: usize = 1024;

const AS_JSON: Quoting = Quoting { quotes: Quotes::Double, is_habit: true };

/// New text. Its lines end in `\n`, but for the last.
pub(super) struct Fresh {
    pub(super) text: String,
    /// The block scalar that it ends with.
    pub(super) open_scalar: Option<BlockScalar>,
    settings: Settings,
    habits: Habits,
    depth: usize,
}

impl Fresh {
    pub(super) fn new(settings: Settings, habits: Habits) -> Self {
        Self { text: String::new(), open_scalar: None, settings, habits, depth: 0 }
    }

    /// Whether a collection with members gets brackets where it could do without.
    pub(super) fn is_flow(&self, value: Data<'_>, model: Option<&Model>) -> bool {
        let is_simple = |member: Data<'_>| !member.is_collection();
        match (form(model), value.hint(), self.settings.style.map(|style| style.flow)) {
            (Form::Flow { .. }, ..) => true,
            (Form::Block { .. }, ..) => false,
            (_, Hint::Block, _) => false,
            (_, Hint::Flow, _) | (.., Some(Flow::Always)) => true,
            (.., Some(Flow::Innermost)) => value.members().all(is_simple),
            _ => false,
        }
    }

    /// Writes a node of block context from its indicator on, within a collection at `column`.
    /// `properties` are those that it has besides the value's own tag.
    pub(super) fn block_node(
        &mut self,
        value: Data<'_>,
        properties: &str,
        lead: Lead,
        column: usize,
        model: Option<&Model>,
    ) -> Result<()> {
        let (properties, content) = with_tag(properties, value, self.habits)?;
        if !properties.is_empty() {
            self.text.extend([" ", &properties]);
        }
        if !content.has_members() || self.is_flow(content, model) {
            self.text.push(' ');
            return self.scalar_or_flow(content, column, model);
        }
        let is_map = content.kind() == Kind::Map;
        let offset = match (lead, form(model)) {
            (Lead::Root | Lead::Marker, _) => 0,
            (Lead::Indicator, Form::Block { offset, .. }) => 2.max(*offset),
            (Lead::Indicator, _) => 2,
            (_, Form::Block { offset, is_map: was_map }) if *was_map == is_map => {
                usize::from(is_map).max(*offset)
            }
            _ if is_map => self.habits.map_offset,
            _ => self.habits.list_offset,
        };
        let column = column + offset;
        let mut starts_line = lead != Lead::Indicator || !properties.is_empty();
        if !starts_line {
            self.text.push_str(&" ".repeat(offset - 1));
        }
        self.enter()?;
        for (key, value) in members(content) {
            if std::mem::replace(&mut starts_line, true) {
                self.new_line(column);
            }
            let quoting = model.and_then(Model::quotes_of_keys);
            let model = model.and_then(|model| model.for_member(key, value));
            self.block_member(key, quoting, value, column, model)?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// Writes a member of a block collection, from its key or its dash on.
    pub(super) fn block_member(
        &mut self,
        key: Option<Data<'_>>,
        quoting: Option<Quoting>,
        value: Data<'_>,
        column: usize,
        model: Option<&Model>,
    ) -> Result<()> {
        let Some(key) = key else {
            self.text.push('-');
            return self.block_node(value, "", Lead::Indicator, column, model);
        };
        let start = self.text.len();
        self.key(key, quoting, false)?;
        if self.text.len() - start <= LONGEST_KEY {
            self.text.push(':');
            return self.block_node(value, "", Lead::Key, column, model);
        }
        self.text.insert_str(start, "? ");
        self.new_line(column);
        self.text.push(':');
        self.block_node(value, "", Lead::Indicator, column, model)
    }

    /// Writes a member of a flow collection.
    pub(super) fn flow_member(
        &mut self,
        key: Option<Data<'_>>,
        quoting: Option<Quoting>,
        value: Data<'_>,
        model: Option<&Model>,
    ) -> Result<()> {
        if let Some(key) = key {
            let start = self.text.len();
            self.key(key, quoting, true)?;
            if self.text.len() - start > LONGEST_KEY {
                self.text.insert_str(start, "? ");
            }
            self.text.push_str(": ");
        }
        self.inline_node(value, "", true, model)
    }

    /// Writes a node on one line.
    pub(super) fn inline_node(
        &mut self,
        value: Data<'_>,
        properties: &str,
        in_flow: bool,
        model: Option<&Model>,
    ) -> Result<()> {
        let (properties, content) = with_tag(properties, value, self.habits)?;
        if !properties.is_empty() {
            self.text.extend([&properties, " "]);
        }
        self.inline_content(content, in_flow, model)
    }

    fn key(&mut self, key: Data<'_>, quoting: Option<Quoting>, in_flow: bool) -> Result<()> {
        if key.kind() == Kind::String {
            let quoting = quoting.or(self.habits.is_json.then_some(AS_JSON));
            self.text.push_str(&scalar::string(key.text(), in_flow, quoting));
            return Ok(());
        }
        self.inline_node(key, "", in_flow, None)?;
        // A colon could be part of an alias's name.
        if key.kind() == Kind::Verbatim && key.text().starts_with('*') {
            self.text.push(' ');
        }
        Ok(())
    }

    fn scalar_or_flow(
        &mut self,
        content: Data<'_>,
        column: usize,
        model: Option<&Model>,
    ) -> Result<()> {
        if content.kind() == Kind::String {
            let text = content.text();
            let block = match *form(model) {
                Form::BlockScalar { is_folded, offset, width } if scalar::fits_block(text) => {
                    Some((offset, is_folded.then_some(width)))
                }
                Form::Quoted(Quoting { quotes: Quotes::Double, is_habit: true }) => None,
                _ if text.contains('\n') && suits_literal(text) && scalar::fits_block(text) => {
                    Some((self.habits.map_offset, None))
                }
                _ => None,
            };
            if let Some((offset, width)) = block {
                self.open_scalar = Some(scalar::block(text, column, offset, width, &mut self.text));
                return Ok(());
            }
        }
        self.inline_content(content, false, model)
    }

    fn inline_content(
        &mut self,
        content: Data<'_>,
        in_flow: bool,
        model: Option<&Model>,
    ) -> Result<()> {
        self.open_scalar = None;
        let form = form(model);
        let [open, close] = match content.kind() {
            Kind::List => ["[", "]"],
            Kind::Map => ["{", "}"],
            Kind::String => {
                let quoting = match form {
                    Form::Quoted(quoting) if !self.habits.is_json => Some(*quoting),
                    _ => self.habits.is_json.then_some(AS_JSON),
                };
                self.text.push_str(&scalar::string(content.text(), in_flow, quoting));
                return Ok(());
            }
            _ => {
                self.text.push_str(&scalar::other(content, form, &self.settings)?);
                return Ok(());
            }
        };
        let is_padded = matches!(form, Form::Flow { is_padded: true, .. }) && content.has_members();
        let padding = if is_padded { " " } else { "" };
        self.enter()?;
        self.text.extend([open, padding]);
        for (index, (key, value)) in members(content).enumerate() {
            self.text.push_str(if index > 0 { ", " } else { "" });
            let quoting = model.and_then(Model::quotes_of_keys);
            let model = model.and_then(|model| model.for_member(key, value));
            self.flow_member(key, quoting, value, model)?;
        }
        self.text.extend([padding, close]);
        self.depth -= 1;
        Ok(())
    }

    fn enter(&mut self) -> Result<()> {
        self.depth += 1;
        let limit = self.settings.options.max_depth;
        if self.depth > limit { Err(error::too_deep(limit)) } else { Ok(()) }
    }

    fn new_line(&mut self, column: usize) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n(' ', column));
    }
}

fn form(model: Option<&Model>) -> &Form {
    model.map_or(&Form::None, |model| &model.form)
}

/// The items of a list with no keys, or the entries of a mapping.
fn members(collection: Data<'_>) -> impl Iterator<Item = (Option<Data<'_>>, Data<'_>)> {
    let mut members = collection.members();
    std::iter::from_fn(move || {
        let key = if collection.kind() == Kind::List { None } else { members.next() };
        Some((key, members.next()?))
    })
}

/// The properties with the value's own tag added, and what follows them.
fn with_tag<'d>(properties: &str, value: Data<'d>, habits: Habits) -> Result<(String, Data<'d>)> {
    let Some((name, content)) = value.tagged() else { return Ok((properties.into(), value)) };
    if content.tagged().is_some() {
        return Err(tag::second_tag());
    }
    Ok((format!("{properties} {}", habits.tag(name)).trim_start().into(), content))
}
