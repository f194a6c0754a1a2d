//! rocRoller's text of an expression, as the `...Str` keys hold it.

use kgraph_core::NamedVariant;

use super::result_type::{ResultType, TypeError};
use super::tree::{Expr, ExprKind};

const NULL: &str = "nullptr";

/// An expression's text, in which a node with faulty operands has an unset type.
#[derive(Default)]
pub(super) struct Rendering {
    pub(super) text: String,
    /// The fault of the first such node.
    fault: Option<TypeError>,
}

impl ExprKind {
    /// The text before the operands, and that after them.
    fn frame(&self) -> (String, String) {
        let leaf = |text| (text, String::new());
        let call = |end| (format!("{}(", self.name()), end);
        match self {
            _ if let Some(literal) = self.literal() => leaf(format!("{literal}:")),
            Self::KernelArgument(argument) => leaf(format!("{}:", argument.name)),
            Self::CommandArgument(argument) => call(format!("{})", argument.name)),
            Self::DataFlowTag(value) => call(format!("{})", value.tag)),
            Self::PositionalArgument(argument) => call(format!("{})", argument.slot)),
            Self::WaveTile(_) => leaf(self.name().into()),
            Self::BitFieldExtract(it) => {
                call(format!(", width:{}, offset:{})", it.width, it.offset))
            }
            Self::BitfieldCombine(it) => call(format!(
                ", dstOffset:{}, srcOffset:{}, width:{})",
                it.dst_offset, it.src_offset, it.width
            )),
            _ => call(")".into()),
        }
    }
}

impl Expr {
    /// rocRoller's text, with the result type after each node: `Add(3:U32, 4:U32)U32`.
    pub fn text(&self) -> Result<String, TypeError> {
        let Rendering { text, fault } = self.render();
        fault.map_or(Ok(text), Err)
    }

    pub(super) fn render(&self) -> Rendering {
        let mut rendered = Rendering::default();
        self.render_into(&mut rendered);
        rendered
    }

    fn render_into(&self, out: &mut Rendering) -> ResultType {
        let Some(kind) = self.kind() else {
            out.text.push_str(NULL);
            return ResultType::default();
        };
        let (start, end) = kind.frame();
        let mut types = Vec::new();
        out.text.push_str(&start);
        for operand in kind.operands() {
            out.text.push_str(if types.is_empty() { "" } else { ", " });
            types.push(operand.render_into(out));
        }
        let result = kind.result_type(&types).unwrap_or_else(|fault| {
            out.fault.get_or_insert(fault);
            ResultType::default()
        });
        out.text.extend([&end, result.var_type.suffix()]);
        result
    }

    /// Whether the text that was read with this expression, if any, is a text of it.
    ///
    /// Any node may show a comment, and a type that the file does not hold may have any suffix.
    pub fn stored_text_matches(&self) -> bool {
        self.stored_text()
            .is_none_or(|text| self.strip_text(text).is_some_and(|(rest, _)| rest.is_empty()))
    }

    /// What follows this expression's text, and its type if that can be known.
    fn strip_text<'t>(&self, text: &'t str) -> Option<(&'t str, Option<ResultType>)> {
        let kind = match self.kind() {
            None => return Some((text.strip_prefix(NULL)?, Some(ResultType::default()))),
            Some(ExprKind::Unknown(_)) => return Some(("", None)),
            Some(kind) => kind,
        };
        let (start, end) = kind.frame();
        let commented = text.starts_with('{');
        let mut rest = if commented {
            text.split_once(&format!(": {start}"))?.1
        } else {
            text.strip_prefix(&start)?
        };
        let mut types = Vec::new();
        for operand in kind.operands() {
            if !types.is_empty() {
                rest = rest.strip_prefix(", ")?;
            }
            let (after, found) = operand.strip_text(rest)?;
            rest = after;
            if rest.is_empty() && found.is_none() {
                // Nothing can be said of the text from an unknown kind on.
                return Some((rest, None));
            }
            types.push(found);
        }
        rest = rest.strip_prefix(&end)?;
        let result = match types.into_iter().collect::<Option<Vec<_>>>() {
            Some(types) if !matches!(kind, ExprKind::PositionalArgument(_)) => {
                kind.result_type(&types).ok()
            }
            _ => None,
        };
        rest = match &result {
            Some(result) => rest.strip_prefix(result.var_type.suffix())?,
            None => rest.trim_start_matches(|character: char| character.is_ascii_alphanumeric()),
        };
        Some((if commented { rest.strip_prefix('}')? } else { rest }, result))
    }
}
