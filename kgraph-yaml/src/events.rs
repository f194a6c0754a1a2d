//! A text as a stream of events, for tools that care how it was written.

pub use crate::parse::ScalarStyle;
use kgraph_core::ErrorExt;

use crate::parse::{Body, Context, Parser, Text};
use crate::{Options, Result};

/// What comes before a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Properties<'a> {
    /// The anchor's name.
    pub anchor: Option<&'a str>,
    /// The tag, in full: `tag:yaml.org,2002:str`.
    pub tag: Option<&'a str>,
}

/// One step through a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Event<'a> {
    /// A document starts; `marked` if with `---`.
    DocumentStart { marked: bool },
    /// A document ends; `marked` if with `...`.
    DocumentEnd { marked: bool },
    /// A mapping starts, in `flow` or block style. Its keys and values follow in turn.
    MapStart { properties: Properties<'a>, flow: bool },
    /// A mapping ends.
    MapEnd,
    /// A list starts, in `flow` or block style.
    ListStart { properties: Properties<'a>, flow: bool },
    /// A list ends.
    ListEnd,
    /// A scalar, whose `text` has had its escapes and folding resolved.
    Scalar { properties: Properties<'a>, style: ScalarStyle, text: &'a str },
    /// An alias of the anchor with this `name`.
    Alias { name: &'a str },
}

impl Options {
    /// Calls `visit` with each event of a text, up to any syntax error.
    pub fn events(self, text: &str, mut visit: impl FnMut(Event<'_>)) -> Result<()> {
        documents(&mut Parser::new(text.into(), self), &mut visit)
            .map_err(|error| error.located_in(text))
    }
}

fn documents(parser: &mut Parser<'_>, visit: &mut dyn FnMut(Event<'_>)) -> Result<()> {
    while let Some(root) = parser.start_document()? {
        visit(Event::DocumentStart { marked: root.follows_marker() });
        node(parser, root, visit)?;
        visit(Event::DocumentEnd { marked: parser.end_document()? });
    }
    Ok(())
}

fn node(parser: &mut Parser<'_>, context: Context, visit: &mut dyn FnMut(Event<'_>)) -> Result<()> {
    let found = parser.node(context)?;
    let anchor = found.anchor.map(|name| parser.str(Text::Source(name)));
    let properties = Properties { anchor, tag: found.tag.as_deref() };
    match found.body {
        Body::Scalar(text, style) => {
            visit(Event::Scalar { properties, style, text: parser.str(text) })
        }
        Body::Alias(name) => {
            parser.anchored(name)?;
            visit(Event::Alias { name: parser.str(Text::Source(name)) });
        }
        Body::Collection(map) if map.is_map => {
            visit(Event::MapStart { properties, flow: !map.is_block() });
            parser.each_member(map, |parser, member| node(parser, member, visit))?;
            visit(Event::MapEnd);
        }
        Body::Collection(list) => {
            visit(Event::ListStart { properties, flow: !list.is_block() });
            parser.each_member(list, |parser, item| node(parser, item, visit))?;
            visit(Event::ListEnd);
        }
    }
    Ok(())
}
