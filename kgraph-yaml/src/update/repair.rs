//! Making a text valid YAML 1.2, with the least change.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use super::lines;
use super::passes::{self, load_untyped};
use super::settings::Settings;
use super::syntax::Syntax;
use crate::parse::{Leniency, Mark, Parser};
use crate::{Options, Result, survey};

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
        let meaning = load_untyped(text, tolerant);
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
        let read = load_untyped(&repaired, strict).map_err(passes::unreadable)?;
        if !read.values().eq(meaning.values()) {
            return Err(passes::mismatch(&read, &meaning));
        }
        Ok(repaired.into())
    }
}

fn fixes(text: &str, found: &[(Leniency, usize)], options: Options) -> Result<Vec<Fix>> {
    let mut fixes: Vec<_> = found.iter().filter_map(|&(it, at)| fix(text, it, at)).collect();
    if found.iter().any(|&(leniency, _)| leniency == Leniency::BlockItemInFlow) {
        let mut syntax = Syntax::new(text, &Settings::new(options));
        while let Some(root) = syntax.parser.start_document()? {
            let root = syntax.parser.mark(root);
            bracket_dashed_lists(&mut syntax, root, &mut fixes)?;
            syntax.parser.jump(root.cursor);
            syntax.parser.skip(root.context)?;
            syntax.parser.end_document()?;
        }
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
            let mut new = String::new();
            for byte in text[old.clone()].bytes() {
                if byte.is_ascii() && !b"\"\\^`|".contains(&byte) {
                    new.push(byte.into());
                } else {
                    write!(new, "%{byte:02X}").ok()?;
                }
            }
            Fix { old, new }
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

/// Turns each `- a - b` inside flow into `[ a, b ]`, on the same lines.
fn bracket_dashed_lists(syntax: &mut Syntax<'_>, mark: Mark, fixes: &mut Vec<Fix>) -> Result<()> {
    let node = syntax.node(mark)?;
    let is_dashed = node.collection().is_some_and(|collection| collection.is_dashed());
    let members = syntax.members(&node)?;
    for (index, member) in members.iter().enumerate() {
        if is_dashed {
            // A dash may be as shallow as it likes, but what takes its place may not.
            let least = mark.context.parent_column().map_or(0, |column| column + 1);
            let padding =
                " ".repeat(least.saturating_sub(lines::column(syntax.text, member.start)));
            let new = padding + if index == 0 { "[" } else { " " };
            fixes.push(Fix { old: member.start..member.start + 1, new });
        }
        for mark in member.key.into_iter().chain([member.value]) {
            bracket_dashed_lists(syntax, mark, fixes)?;
        }
        if is_dashed {
            let is_last = index + 1 == members.len();
            fixes.push(insertion(syntax.end_in_flow(member)?, if is_last { " ]" } else { "," }));
        }
    }
    Ok(())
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
