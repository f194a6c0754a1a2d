//! The text of a new scalar.

use kgraph_core::ErrorExt;

use super::data::{Data, Kind};
use super::form::{Form, Quoting};
use super::settings::{Dialect, Settings};
use crate::parse::BlockScalar;
use crate::pyyaml::Style;
use crate::pyyaml::spelling::{self, Quotes};
use crate::write::scalar::{in_double_quotes, may_be_misread, needs_escape};
use crate::{Error, ErrorKind, Result};

/// The spellings of false and true. Only YAML 1.1 has those after the third.
const BOOLEANS: [[&str; 2]; 9] = [
    ["false", "true"],
    ["False", "True"],
    ["FALSE", "TRUE"],
    ["no", "yes"],
    ["No", "Yes"],
    ["NO", "YES"],
    ["off", "on"],
    ["Off", "On"],
    ["OFF", "ON"],
];

/// The least length to which the lines of a folded scalar are filled.
const FOLDED_WIDTH: usize = 72;

/// The least quotes with which a string is one line, and a string to every reader.
pub(super) fn least_quotes(text: &str, in_flow: bool) -> Quotes {
    if text.contains(needs_escape) || text.contains('\n') {
        return Quotes::Double;
    }
    let quotes = spelling::quotes(text, in_flow, &Style::new().allow_unicode(true));
    // `may_be_misread` errs on the safe side, but no reader in use misreads `--add` or `y`.
    let is_flag =
        text.starts_with('-') && !text.contains(|it: char| it.is_ascii_digit() || it == '.');
    let is_letter = text.len() == 1 && text.starts_with(char::is_alphabetic);
    if may_be_misread(text) && !is_flag && !is_letter { quotes.max(Quotes::Single) } else { quotes }
}

/// A string on one line.
pub(super) fn string(text: &str, in_flow: bool, quoting: Option<Quoting>) -> String {
    let least = least_quotes(text, in_flow);
    let quotes = match quoting {
        Some(quoting) if quoting.is_habit || least != Quotes::None => least.max(quoting.quotes),
        _ => least,
    };
    match quotes {
        Quotes::None => text.into(),
        Quotes::Single => format!("'{}'", text.replace('\'', "''")),
        Quotes::Double => in_double_quotes(text),
    }
}

/// A scalar that is no string.
pub(super) fn other(data: Data<'_>, form: &Form, settings: &Settings) -> Result<String> {
    let is_pyyaml = settings.dialect == Dialect::PyYaml;
    Ok(match data.kind() {
        Kind::Bool => {
            let known = &BOOLEANS[..if is_pyyaml { BOOLEANS.len() } else { 3 }];
            let is_used =
                |pair: &&[&str; 2]| matches!(form, Form::Plain(it) if pair.contains(&&**it));
            known.iter().find(is_used).unwrap_or(&BOOLEANS[0])[usize::from(data.bool())].into()
        }
        Kind::Integer => data.integer().to_string(),
        Kind::Float | Kind::Single if is_pyyaml || settings.style.is_some() => {
            spelling::float_text(data.float(), &mut zmij::Buffer::new()).into()
        }
        Kind::Float | Kind::Single => crate::to_string(&data.float())?.trim_end().into(),
        Kind::Verbatim => data.text().into(),
        Kind::Cycle => {
            let message = "a collection that contains itself cannot be added to a text";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        _ => "null".into(),
    })
}

/// Whether a block scalar can hold a text.
pub(super) fn fits_block(text: &str) -> bool {
    !text.trim().is_empty() && !text.contains(|it| it != '\n' && it != '\t' && needs_escape(it))
}

/// Writes a block scalar that is indented by `offset` from its parent's `column`. It is folded if
/// it is given a width.
pub(super) fn block(
    text: &str,
    column: usize,
    offset: usize,
    width: Option<usize>,
    out: &mut String,
) -> BlockScalar {
    let body = text.trim_end_matches('\n');
    let breaks = text.len() - body.len();
    let mut offset = offset.max(1);
    out.push(if width.is_some() { '>' } else { '|' });
    if body.trim_start_matches('\n').starts_with([' ', '\t']) {
        offset = offset.min(9);
        out.push_str(&offset.to_string());
    }
    out.push_str(["-", "", "+"][breaks.min(2)]);
    let indent = " ".repeat(column + offset);
    // Between two lines that do not start with a blank, a reader folds one line break away.
    let mut follows_foldable = false;
    for line in body.split('\n') {
        out.push('\n');
        if line.is_empty() {
            continue;
        }
        let foldable_width = width.filter(|_| !line.starts_with([' ', '\t']));
        if follows_foldable && foldable_width.is_some() {
            out.push('\n');
        }
        follows_foldable = foldable_width.is_some();
        out.push_str(&indent);
        match foldable_width {
            Some(width) => fill(line, width.max(FOLDED_WIDTH), &indent, out),
            None => out.push_str(line),
        }
    }
    out.extend(std::iter::repeat_n('\n', breaks.saturating_sub(1)));
    BlockScalar { indent: indent.len(), keeps_breaks: breaks > 1 }
}

/// Breaks a line at single spaces between words.
fn fill(line: &str, width: usize, indent: &str, out: &mut String) {
    let mut length = 0;
    let mut follows_word = false;
    for (index, word) in line.split(' ').enumerate() {
        let size = word.chars().count();
        let is_word = size > 0 && !word.contains('\t');
        if follows_word && is_word && length + 1 + size > width {
            out.extend(["\n", indent]);
            length = 0;
        } else if index > 0 {
            out.push(' ');
            length += 1;
        }
        out.push_str(word);
        length += size;
        follows_word = is_word;
    }
}
