//! A list as a serde `SeqAccess`.

use kgraph_core::ErrorExt;
use serde::de::{DeserializeSeed, SeqAccess, Visitor};

use super::{NodeDeserializer, Reader};
use crate::parse::{Collection, Context, Mark};
use crate::{Error, ErrorKind, Result};

struct Items<'r, 'de> {
    reader: &'r mut Reader<'de>,
    list: Collection,
    index: usize,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn visit<'de, V: Visitor<'de>>(
    reader: &mut Reader<'de>,
    list: Collection,
    visitor: V,
) -> Result<V::Value> {
    reader.parser.enter()?;
    let mut items = Items { reader, list, index: 0 };
    let value = visitor.visit_seq(&mut items);
    items.reader.parser.leave();
    // A tuple stops asking at its length, and has not seen whether the list ends there.
    if value.is_ok() && !items.list.is_closed() {
        items.refuse_more()?;
    }
    value
}

impl Items<'_, '_> {
    /// Out of line, so that what is left of `next_element_seed` is inlined in a list's loop.
    #[inline(never)]
    fn any_item(&mut self) -> Result<Option<Context>> {
        let parser = &mut self.reader.parser;
        if parser.quick_close(&mut self.list) { Ok(None) } else { parser.next_item(&mut self.list) }
    }

    fn refuse_more(&mut self) -> Result<()> {
        let Some(context) = self.reader.parser.next_item(&mut self.list)? else { return Ok(()) };
        let message = format!("too many members: index {0} is past a list of {0}", self.index);
        let mark = self.reader.parser.mark(context);
        Err(self.in_item(Error::new(ErrorKind::InvalidLength, message), mark))
    }

    #[cold]
    fn in_item(&mut self, error: Error, item: Mark) -> Error {
        self.reader.locate(error, item).under(self.index.into())
    }
}

impl<'de> SeqAccess<'de> for &mut Items<'_, 'de> {
    type Error = Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let context = match self.reader.parser.quick_item(&mut self.list) {
            Some(context) => context,
            None => match self.any_item()? {
                Some(context) => context,
                None => return Ok(None),
            },
        };
        let mark = self.reader.parser.mark(context);
        match seed.deserialize(NodeDeserializer { reader: self.reader, context }) {
            Ok(item) => {
                self.index += 1;
                self.reader.skip_if_unread(mark)?;
                Ok(Some(item))
            }
            Err(error) => Err(self.in_item(error, mark)),
        }
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        self.reader.parser.quick_length(&self.list)
    }
}
