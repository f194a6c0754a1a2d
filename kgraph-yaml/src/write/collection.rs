//! Laying out the members of lists and mappings.

use serde::ser::{self, Serialize};

use super::context::{Context, Lead, Signal};
use super::{NodeSerializer, Writer};
use crate::{Error, Result, error};

/// Readers look only 1024 characters ahead for a key's colon, so a longer key needs `? `.
const LONGEST_IMPLICIT_KEY: usize = 1000;

pub(super) struct Collection<'a, 'w> {
    writer: &'a mut Writer<'w>,
    context: Context,
    layout: Layout,
    is_map: bool,
    is_empty: bool,
    in_braces: bool,
    has_one_entry: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Block,
    Flow,
    /// Block style as near as it can be had inside flow: brackets, and a line for each member.
    Lines,
    /// No collection at all: its key is a tag, and its value the tagged node.
    Tag,
    /// Likewise, in a node that has a tag already. So it is a flow mapping from the tag's name.
    TagAsKey,
    /// No collection either: only the value of its one field is written.
    Transparent,
}

impl Writer<'_> {
    #[inline]
    pub(super) fn enter(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > self.max_depth { Err(error::too_deep(self.max_depth)) } else { Ok(()) }
    }

    /// Starts a collection.
    #[inline(never)]
    fn open(&mut self, context: Context, is_map: bool) -> Result<Layout> {
        let layout = match (context.signal(), context.lead()) {
            (Signal::Tagged, _) if context.is_tagged() => Layout::TagAsKey,
            (Signal::Tagged, _) => return Ok(Layout::Tag),
            // With no indentation this is within a key or a flow document, which stay on one line.
            (Signal::Block, Lead::Flow) if context.indent() > 0 => Layout::Lines,
            (Signal::Flow, _) | (_, Lead::Flow | Lead::Key) => Layout::Flow,
            (_, Lead::Lines) => Layout::Lines,
            _ => Layout::Block,
        };
        self.enter()?;
        if layout != Layout::Block {
            self.out.push(if is_map { b'{' } else { b'[' });
        }
        Ok(layout)
    }

    /// Moves to where the next item's dash or the next key goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn separate(&mut self, context: Context, layout: Layout, first: bool) -> Result<()> {
        match layout {
            Layout::Flow if !first => self.out.append_array(b", "),
            Layout::Block if !first || context.lead() == Lead::Label => {
                self.next_line(context, first)?
            }
            Layout::Lines => {
                self.out.append_start(b",", usize::from(!first));
                self.next_line(context, false)?;
            }
            _ => {}
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_line(&mut self, context: Context, first: bool) -> Result<()> {
        if first {
            // The space after the key or tag.
            self.out.pop();
        } else if self.out.len() >= self.flush_at {
            self.flush()?;
        }
        self.new_line(context.indent() as usize);
        Ok(())
    }

    /// Starts an item that has a line of its own, and gives its context. It is out of line, so that
    /// the loop over a flow list of numbers stays tight.
    #[inline(never)]
    fn item_on_its_line(
        &mut self,
        context: Context,
        layout: Layout,
        first: bool,
    ) -> Result<Context> {
        self.separate(context, layout, first)?;
        if layout == Layout::Lines {
            return Ok(Context::new(context.indent() + 2, Lead::Lines));
        }
        self.out.append_array(b"- ");
        Ok(Context::new(context.indent() + 2, Lead::Open))
    }
}

impl<'a, 'w> Collection<'a, 'w> {
    /// Inlined, so that the collection is built where it is used. Copying it just after its small
    /// fields have been stored would stall the processor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open(
        NodeSerializer { writer, context }: NodeSerializer<'a, 'w>,
        is_map: bool,
    ) -> Result<Self> {
        let layout = writer.open(context, is_map)?;
        Ok(Self::new(writer, context, layout, is_map))
    }

    /// A struct that only wraps a string, which is written under a signal.
    pub(super) fn around(
        NodeSerializer { writer, context }: NodeSerializer<'a, 'w>,
        signal: Signal,
    ) -> Self {
        Self::new(writer, context.with_signal(signal), Layout::Transparent, true)
    }

    #[inline]
    fn new(writer: &'a mut Writer<'w>, context: Context, layout: Layout, is_map: bool) -> Self {
        Self {
            writer,
            context,
            layout,
            is_map,
            is_empty: true,
            in_braces: false,
            has_one_entry: false,
        }
    }

    pub(super) fn in_braces(self, in_braces: bool) -> Self {
        Self { in_braces, ..self }
    }

    #[inline]
    pub(super) fn with_one_entry(self, has_one_entry: bool) -> Self {
        Self { has_one_entry, ..self }
    }

    /// Writes a key, and gives the context for its value.
    #[inline(never)]
    fn key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<Context> {
        if self.has_one_entry && is_serde_yaml_tag(std::any::type_name::<T>()) {
            self.become_tag()?;
        }
        self.write_key(key)?;
        Ok(self.value_context())
    }

    /// Takes back the opening of a mapping, whose key has turned out to be a tag.
    #[cold]
    fn become_tag(&mut self) -> Result<()> {
        if self.layout == Layout::Tag {
            return Ok(());
        }
        if self.layout != Layout::Block {
            self.writer.out.pop();
        }
        self.writer.depth -= 1;
        self.layout = self.writer.open(self.context.with_signal(Signal::Tagged), true)?;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn item<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        let first = std::mem::replace(&mut self.is_empty, false);
        let context = if self.layout == Layout::Flow {
            self.writer.separate(self.context, Layout::Flow, first)?;
            Context::new(self.context.indent(), Lead::Flow)
        } else {
            self.writer.item_on_its_line(self.context, self.layout, first)?
        };
        item.serialize(self.writer.serializer(context))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        let first = std::mem::replace(&mut self.is_empty, false);
        self.writer.separate(self.context, self.layout, first)?;
        let start = self.writer.out.len();
        let context = match self.layout {
            Layout::Block => Context::new(0, Lead::Key),
            Layout::Flow | Layout::Lines => Context::new(0, Lead::Flow),
            Layout::TagAsKey => Context::new(0, Lead::Flow).with_signal(Signal::TagAsKey),
            Layout::Tag => return self.tag(key),
            Layout::Transparent => return Ok(()),
        };
        key.serialize(NodeSerializer { writer: self.writer, context })?;
        if self.writer.out.len() - start > LONGEST_IMPLICIT_KEY {
            self.make_explicit(start);
        }
        self.writer.out.append_array(b": ");
        Ok(())
    }

    #[cold]
    fn tag<T: Serialize + ?Sized>(&mut self, name: &T) -> Result<()> {
        let context = self.context.with_signal(Signal::TagName);
        name.serialize(self.writer.serializer(context))
    }

    #[cold]
    fn make_explicit(&mut self, key: usize) {
        self.writer.out.insert(key, b"? ");
        if self.layout == Layout::Block {
            self.writer.new_line(self.context.indent() as usize);
        }
    }

    #[inline]
    fn value_context(&self) -> Context {
        match self.layout {
            Layout::Block => Context::new(self.context.indent() + 2, Lead::Label),
            Layout::Flow => Context::new(self.context.indent(), Lead::Flow),
            Layout::Lines => Context::new(self.context.indent() + 2, Lead::Lines),
            Layout::Tag => self.context.after_tag(),
            Layout::TagAsKey => Context::new(0, Lead::Flow),
            Layout::Transparent => self.context,
        }
    }

    #[inline]
    fn entry<K, V>(&mut self, key: &K, value: &V) -> Result<()>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        let context = self.key(key)?;
        value.serialize(self.writer.serializer(context))
    }

    /// Closes a document's outermost collection, and gives the writer back.
    pub(super) fn close_root(self) -> Result<&'a mut Writer<'w>> {
        Collection { writer: &mut *self.writer, ..self }.close()?;
        Ok(self.writer)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(self) -> Result<()> {
        let out = &mut self.writer.out;
        match self.layout {
            Layout::Tag | Layout::Transparent => return Ok(()),
            Layout::Flow | Layout::Lines | Layout::TagAsKey => {
                out.push(if self.is_map { b'}' } else { b']' })
            }
            Layout::Block if self.is_empty => {
                out.append_array(if self.is_map { b"{}" } else { b"[]" })
            }
            Layout::Block => {}
        }
        if self.in_braces {
            out.push(b'}');
        }
        self.writer.depth -= 1;
        Ok(())
    }
}

/// serde_yaml's `Value` gives a tag as the only key of a mapping, through `Display`. Only the key's
/// type tells that from a key of the user's that displays as `!name`. Its forks have the same type,
/// so the crate's name is left open.
fn is_serde_yaml_tag(type_name: &str) -> bool {
    const WITHIN_CRATE: &str =
        "value::tagged::TaggedValue as serde_core::ser::Serialize>::serialize::SerializeTag";
    let path = type_name.trim_end_matches("<'_>").split_once("::");
    path.is_some_and(|(_, within_crate)| within_crate == WITHIN_CRATE)
}

/// Implements one of serde's traits, whose methods each write a member.
macro_rules! implement {
    ($trait:ident: $($method:ident($($key:ident)?) => $write:ident),*) => {
        impl ser::$trait for Collection<'_, '_> {
            type Ok = ();
            type Error = Error;

            $(
                #[inline]
                fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? member: &T) -> Result<()> {
                    self.$write($($key,)? member)
                }
            )*

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn end(self) -> Result<()> {
                self.close()
            }
        }
    };
}

implement!(SerializeSeq: serialize_element() => item);
implement!(SerializeTuple: serialize_element() => item);
implement!(SerializeTupleStruct: serialize_field() => item);
implement!(SerializeTupleVariant: serialize_field() => item);
implement!(SerializeStruct: serialize_field(key) => entry);
implement!(SerializeStructVariant: serialize_field(key) => entry);

impl ser::SerializeMap for Collection<'_, '_> {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.key(key).map(drop)
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let context = self.value_context();
        value.serialize(self.writer.serializer(context))
    }

    #[inline]
    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result<()>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        self.entry(key, value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end(self) -> Result<()> {
        self.close()
    }
}
