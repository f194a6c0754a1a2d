//! Running the editor until its result reads back as the new value.

use std::borrow::Cow;

use kgraph_core::{ErrorExt, Path, Segment, ValueExt};

use super::data::{Data, Entries, Kind, Tape};
use super::editor::Editor;
use super::settings::{Effort, Settings};
use crate::lines::{self, BREAKS};
use crate::{Error, ErrorKind, Options, Result};

/// Loads a text's documents.
pub(super) type Load<'l> = &'l dyn Fn(&str) -> Result<Tape>;

/// How often a result is edited again. A default may depend on another key, and then only reading
/// back shows that it has to be written.
const ROUNDS: usize = 3;

/// Edits a text that loads as `old`, so that it loads as `new`.
pub(super) fn update(
    text: &str,
    old: &Tape,
    new: &Tape,
    settings: Settings,
    load: Load<'_>,
) -> Result<String> {
    if !new.has_version && old.values().eq(new.values()) {
        return Ok(text.into());
    }
    let efforts = [Effort::Least, Effort::WholeValues, Effort::OtherNames, Effort::AllKeys];
    let efforts = if settings.is_typed { &efforts[..] } else { &efforts[2..3] };
    let mut first_error = None;
    for &effort in efforts {
        match attempt(text, old, new, Settings { effort, ..settings }, load) {
            Ok(result) => return Ok(result),
            Err(error) => drop(first_error.get_or_insert(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| mismatch(old, new)))
}

fn attempt(
    text: &str,
    old: &Tape,
    new: &Tape,
    settings: Settings,
    load: Load<'_>,
) -> Result<String> {
    let mut text = Cow::Borrowed(text);
    let mut old = Cow::Borrowed(old);
    for _ in 0..ROUNDS {
        let Edited { text: mut edited, is_outdated } = edit(&text, &old, new, settings)?;
        if is_outdated {
            // The type's view of the text has keys that the text does not, and lacks others.
            let upgrade = Settings { is_typed: false, keeps_all_comments: true, ..settings };
            let untyped = Tape::load_all(&text, settings.options)?;
            edited = edit(&text, &untyped, new, upgrade)?.text;
        }
        let is_stuck = edited == text;
        if !is_stuck {
            old = Cow::Owned(load(&edited).map_err(unreadable)?);
        }
        if old.values().eq(new.values()) {
            return Ok(edited);
        }
        if is_stuck {
            break;
        }
        text = Cow::Owned(edited);
    }
    Err(mismatch(&old, new))
}

pub(super) struct Edited {
    pub(super) text: String,
    is_outdated: bool,
}

pub(super) fn edit(original: &str, old: &Tape, new: &Tape, settings: Settings) -> Result<Edited> {
    // The editor moves whole lines, so the last one is given a break for the time.
    let lacks_break =
        !original.ends_with(BREAKS) && !original.trim_start_matches(lines::BOM).is_empty();
    let line_break = lines::line_break(original);
    let mut text = Cow::Borrowed(original);
    if lacks_break {
        text += line_break;
    }
    // Each pass writes out the aliases of one more level.
    for _ in 0..=settings.options.max_depth {
        let mut editor = Editor::new(&text, settings);
        editor.edit_stream(old, new)?;
        let Editor { mut out, aliases, is_outdated, .. } = editor;
        let Some(write_out) = aliases.into_write_out() else {
            // To a block scalar the break is content, which one that was there did not have.
            let ends_in_new_scalar = out.open_scalar.is_some() && !ends_alike(&out.text, &text);
            if lacks_break && !ends_in_new_scalar && out.text.ends_with(line_break) {
                out.text.truncate(out.text.len() - line_break.len());
            }
            return Ok(Edited { text: out.text, is_outdated });
        };
        let copying =
            Settings { keeps_all_comments: true, drops_repeats: false, style: None, ..settings };
        let mut editor = Editor::new(&text, copying);
        editor.aliases.writing = Some(write_out);
        editor.visit_stream()?;
        let written = editor.out.text;
        check_growth(written.len(), original, settings.options)?;
        if written == text {
            break;
        }
        text = Cow::Owned(written);
    }
    Err(Error::new(
        ErrorKind::AliasLimit,
        "the aliases that this edit changes cannot be written out",
    ))
}

/// Whether two texts have the same last line.
fn ends_alike(left: &str, right: &str) -> bool {
    let last_line = |text: &str| lines::previous(text, text.len()).unwrap_or(0);
    left[last_line(left)..] == right[last_line(right)..]
}

pub(super) fn check_growth(size: usize, original: &str, options: Options) -> Result<()> {
    if size / options.max_alias_growth.max(1) <= original.len().max(Options::SMALL_INPUT) {
        return Ok(());
    }
    let message = "aliases expand the text far beyond its size; raise `max_alias_growth`";
    Err(Error::new(ErrorKind::AliasLimit, message))
}

/// An error's position is in a text that the caller never sees, so only its path is kept.
pub(super) fn unreadable(error: Error) -> Error {
    let message = format!("the edited text would not load: {}", error.message());
    Error::new(error.kind(), message).with_path(error.path().clone())
}

pub(super) fn mismatch(read: &Tape, wanted: &Tape) -> Error {
    let mut path = Path::default();
    let mut pair = read.values().zip(wanted.values()).find(|(read, wanted)| read != wanted);
    while let Some((read, wanted)) = pair {
        let Some((segment, members)) = first_difference(read, wanted) else { break };
        path.0.push(segment);
        pair = Some(members);
    }
    let message = "the edited text would not read back as this value";
    Error::new(ErrorKind::InvalidValue, message).with_path(path)
}

fn first_difference<'d>(
    read: Data<'d>,
    wanted: Data<'d>,
) -> Option<(Segment, (Data<'d>, Data<'d>))> {
    match (read.kind(), wanted.kind()) {
        (Kind::List, Kind::List) => {
            let mut pairs = read.members().zip(wanted.members()).enumerate();
            let (index, items) = pairs.find(|(_, (read, wanted))| read != wanted)?;
            Some((Segment::Index(index), items))
        }
        (Kind::Map, Kind::Map) => {
            let wanted = Entries::new(wanted);
            let (key, value) = read.entries().find(|&(key, it)| wanted.get(key) != Some(it))?;
            let name = key.to_value().key_text().into_owned();
            Some((Segment::Key(name), (value, wanted.get(key).unwrap_or(Data::UNKNOWN))))
        }
        _ => None,
    }
}
