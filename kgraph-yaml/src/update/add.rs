//! Adding a member to a collection, or a value to a key that has none.

use super::data::Data;
use super::editor::{Added, Editor, Lead};
use super::fresh::Fresh;
use super::model::Neighbours;
use super::syntax::Member;
use crate::Result;
use crate::lines;
use crate::pyyaml::layout;

impl Editor<'_> {
    pub(super) fn fresh(&mut self) -> Fresh {
        Fresh::new(self.settings, self.habits())
    }

    /// Writes new text that ends its line.
    pub(super) fn push_lines(&mut self, fresh: &Fresh) {
        self.out.push_fresh(&fresh.text);
        self.out.end_line();
        self.out.open_scalar = fresh.open_scalar;
    }

    /// Writes a member at `column`, in the style of the one at `near` or of another neighbour.
    pub(super) fn add_to_block(
        &mut self,
        added: &Added,
        column: usize,
        neighbours: &mut Neighbours<'_>,
        near: usize,
    ) -> Result<()> {
        let key = added.key.as_ref().map(|key| key.data());
        let value = added.value.data();
        let model = neighbours.for_value(&mut self.syntax, near, value)?;
        let mut fresh = self.fresh();
        if let Some(style) = self.settings.style
            && added.successor_of.is_none()
            && fresh.is_flow(value, model.as_deref()) == fresh.is_flow(value, None)
        {
            let key = key.map(Data::to_value);
            self.out.push_fresh(&layout::member(style, column, key.as_ref(), &value.to_value())?);
            return Ok(());
        }
        let quoting = neighbours.key_quotes(&mut self.syntax, near)?;
        fresh.block_member(key, quoting, value, column, model.as_deref())?;
        self.push_lines(&fresh);
        Ok(())
    }

    pub(super) fn add_to_flow(
        &mut self,
        added: &Added,
        neighbours: &mut Neighbours<'_>,
        near: usize,
    ) -> Result<()> {
        let key = added.key.as_ref().map(|key| key.data());
        let value = added.value.data();
        let model = neighbours.for_value(&mut self.syntax, near, value)?;
        let quoting = neighbours.key_quotes(&mut self.syntax, near)?;
        let mut fresh = self.fresh();
        fresh.flow_member(key, quoting, value, model.as_deref())?;
        self.out.push(&fresh.text);
        Ok(())
    }

    /// Gives a value to an entry with no `:`, such as `? a` or `{a}`.
    pub(super) fn add_value(
        &mut self,
        entry: &Member,
        value: Data<'_>,
        is_block: bool,
    ) -> Result<()> {
        let mut fresh = self.fresh();
        if is_block {
            let column = lines::column(self.text, entry.start);
            fresh.text = " ".repeat(column) + ":";
            fresh.block_node(value, "", Lead::Indicator, column, None)?;
            self.copy_to(self.syntax.lines_end(entry.after));
            self.push_lines(&fresh);
            return Ok(());
        }
        let end = self.syntax.end_in_flow(entry)?;
        // A colon could be part of an alias, an anchor or a tag, or stand beside a lone `?`.
        let needs_space = self.text[entry.start..end].contains(['*', '&', '!', '?']);
        fresh.text.push_str(if needs_space { " : " } else { ": " });
        fresh.inline_node(value, "", true, None)?;
        self.copy_to(end);
        self.out.push(&fresh.text);
        Ok(())
    }
}
