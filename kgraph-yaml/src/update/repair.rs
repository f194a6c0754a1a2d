//! Making a text valid YAML 1.2, with the least change.

use std::borrow::Cow;
use std::ops::Range;

use super::data::Tape;
use super::passes;
use super::settings::Settings;
use super::syntax::Syntax;
use crate::lines;
use crate::parse::{Body, Context, Extent, Leniency, Parser};
use crate::{Options, Result, survey, tag};

/// New text, and the old that it replaces.
struct Fix {
    old: Range<usize>,
    new: String,
}

fn insertion(at: usize, new: impl Into<String>) -> Fix {
    Fix { old: at..at, new: new.into() }
}

impl Options {
    /// The text with each of its [`leniencies`](Self::leniencies) rewritten as YAML 1.2 wants it,
    /// and all else as it is. With [`repeated_keys`](Self::repeated_keys), each entry that a later
    /// one overrides is removed too, but for its comments.
    ///
    /// ```
    /// let text = kgraph_yaml::Options::new().repair("depth: [8]#[8, 64]\nsign: [+, -]\n")?;
    /// assert_eq!(text, "depth: [8] #[8, 64]\nsign: [+, '-']\n");
    /// # Ok::<(), kgraph_yaml::Error>(())
    /// ```
    pub fn repair(self, text: &str) -> Result<Cow<'_, str>> {
        let found = survey::leniencies(Parser::tolerant(text, self));
        let has_repeats = self.repeated_keys && !self.repeats(text).is_empty();
        if found.is_empty() && !has_repeats {
            return Ok(text.into());
        }
        let tolerant = self.strict(false).block_items_in_flow(true);
        // Only a type can read some texts, such as one with a huge integer. Then syntax must do.
        let meaning = Tape::load_all(text, tolerant);
        let mut repaired = apply(text, fixes(text, &found, self)?);
        let strict = self.strict(true).block_items_in_flow(false);
        let Ok(meaning) = meaning else {
            strict.events(&repaired, |_| {}).map_err(passes::unreadable)?;
            return Ok(repaired.into());
        };
        if has_repeats {
            let settings =
                Settings { drops_repeats: true, keeps_all_comments: true, ..Settings::new(self) };
            repaired = passes::edit(&repaired, &meaning, &meaning, settings)?.text;
        }
        let read = Tape::load_all(&repaired, strict).map_err(passes::unreadable)?;
        if !read.values().eq(meaning.values()) {
            return Err(passes::mismatch(&read, &meaning));
        }
        Ok(repaired.into())
    }
}

fn fixes(text: &str, found: &[(Leniency, usize)], options: Options) -> Result<Vec<Fix>> {
    let mut fixes: Vec<_> = found.iter().filter_map(|&(it, at)| fix(text, it, at)).collect();
    if found.iter().any(|&(leniency, _)| leniency == Leniency::BlockItemInFlow) {
        let mut parser = Syntax::new(text, &Settings::new(options)).parser;
        parser.each_document(|parser, root| {
            bracket_dashed_lists(parser, root, &mut fixes).map(drop)
        })?;
    }
    Ok(fixes)
}

fn fix(text: &str, leniency: Leniency, at: usize) -> Option<Fix> {
    let word_end = |stops: &str| {
        let is_stop = |it: char| it.is_ascii_whitespace() || stops.contains(it);
        text[at..].find(is_stop).map_or(text.len(), |length| at + length)
    };
    Some(match leniency {
        Leniency::TightComment
        | Leniency::ColonAfterAlias
        | Leniency::ShortAnchor
        | Leniency::ShallowBlockScalar => insertion(at, " "),
        Leniency::TightValue | Leniency::TightKey => insertion(at + 1, " "),
        Leniency::LoneDash => Fix { old: at..at + 1, new: "'-'".into() },
        Leniency::ShallowFlowLine(parent) | Leniency::ShallowQuotedLine(parent) => {
            let start = lines::start(text, at);
            let wanted = usize::try_from(parent).unwrap_or(0) + 2;
            insertion(start, " ".repeat(wanted.saturating_sub(lines::indent(&text[start..]))))
        }
        Leniency::ShallowComment => Fix { old: lines::start(text, at)..at, new: String::new() },
        Leniency::UnendedDocument => insertion(at, format!("...{}", lines::line_break(text))),
        Leniency::TagCharacter => {
            let old = at..word_end(",[]{}");
            let mut new = Vec::new();
            tag::escape(&text[old.clone()], b"!#$%&'()*+,-./:;<=>?@[]_{}~", &mut new);
            Fix { old, new: String::from_utf8(new).ok()? }
        }
        Leniency::HugeFloat => {
            // The node may start with an anchor or a tag.
            let parser = Parser::tolerant(text, Options::new());
            let mut start = at;
            while text[start..].starts_with(['&', '!']) {
                start = parser.token_from(start + text[start..].find(char::is_whitespace)?);
            }
            let is_digit = |it: char| it.is_ascii_alphanumeric() || "+-._".contains(it);
            let digits = text[start..].split(|it| !is_digit(it)).next()?;
            Fix { old: start..start + digits.len(), new: format!("'{digits}'") }
        }
        Leniency::BlockItemInFlow => return None,
    })
}

/// Turns each `- a - b` inside flow into `[ a, b ]`, on the same lines. If the node is within flow
/// itself, the result is the end of its last character.
fn bracket_dashed_lists(
    parser: &mut Parser<'_>,
    context: Context,
    fixes: &mut Vec<Fix>,
) -> Result<usize> {
    if let Some(word) = parser.quick_word(context) {
        return Ok(word.end);
    }
    let (node, Extent { mut end, .. }) = parser.node_with_extent(context)?;
    let Body::Collection(collection) = node.body else { return Ok(end) };
    if !collection.is_dashed() {
        parser.each_member(collection, |parser, it| {
            bracket_dashed_lists(parser, it, fixes).map(drop)
        })?;
        return Ok(parser.cursor().at);
    }
    // A dash may be as shallow as it likes, but what takes its place may not.
    let least = context.parent_column().map_or(0, |column| column + 1);
    let mut opening = "[";
    parser.each_member(collection, |parser, item| {
        let dash = parser.cursor().at - 1;
        let padding = " ".repeat(least.saturating_sub(lines::column(parser.source(), dash)));
        fixes.push(Fix { old: dash..dash + 1, new: padding + opening });
        opening = " ";
        end = bracket_dashed_lists(parser, item, fixes)?;
        fixes.push(insertion(end, ","));
        Ok(())
    })?;
    fixes.pop();
    fixes.push(insertion(end, " ]"));
    Ok(end)
}

fn apply(text: &str, mut fixes: Vec<Fix>) -> String {
    fixes.sort_by_key(|fix| fix.old.start);
    let mut fixed = String::with_capacity(text.len() + fixes.len());
    let mut at = 0;
    for fix in fixes {
        if let Some(kept) = text.get(at..fix.old.start) {
            fixed.extend([kept, &fix.new]);
            at = fix.old.end;
        }
    }
    fixed + &text[at..]
}
