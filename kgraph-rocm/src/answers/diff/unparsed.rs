//! Comparing what kgraph does not read as data: the code of assembly files, and other files' bytes.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::changes::Changes;
use super::{Action, Area, Change, ChangedField, Diff};
use crate::file::{Error, io_error};

impl Diff {
    /// Compares two files by their bytes.
    pub(crate) fn of_bytes(old: &Path, new: &Path) -> Result<Self, Error> {
        let mut changes = Changes::default();
        if let Some(offset) = first_different_byte(old, new)? {
            changes.record(changed(Area::Bytes, format!("from byte {offset} on")));
        }
        Ok(changes.into_diff())
    }

    /// Adds the first line in which the code of two assembly files differs, comments aside.
    pub(crate) fn add_code(&mut self, old: &str, new: &str) {
        let mut olds = statements(old);
        let mut news = statements(new);
        loop {
            let from = olds.next();
            let to = news.next();
            if from != to {
                let mut change = changed(Area::Code, "the first statement that differs".into());
                change.fields.push(ChangedField {
                    path: String::new(),
                    steps: kgraph_core::Path::default(),
                    old: from.as_deref().map(Into::into),
                    new: to.as_deref().map(Into::into),
                    from,
                    to,
                });
                self.equal = false;
                self.summary.entry(change.area).or_default().insert(change.action, 1);
                self.changes.push(change);
                return;
            }
            if from.is_none() {
                return;
            }
        }
    }
}

fn changed(area: Area, subject: String) -> Change {
    Change::new(area, Action::Changed, subject, kgraph_core::Path::default())
}

/// The lines that say something, with single spaces between their words.
fn statements(code: &str) -> impl Iterator<Item = String> {
    code.split(['\n', '\r']).filter_map(|line| {
        let comment = [line.find("//"), line.find(';')].into_iter().flatten().min();
        let words: Vec<_> = line[..comment.unwrap_or(line.len())].split_whitespace().collect();
        (!words.is_empty()).then(|| words.join(" "))
    })
}

/// Code objects can be large, so neither file is held whole.
fn first_different_byte(old: &Path, new: &Path) -> Result<Option<usize>, Error> {
    let open =
        |path| File::open(path).map(BufReader::new).map_err(|why| io_error("read", path, why));
    let mut olds = open(old)?;
    let mut news = open(new)?;
    let mut offset = 0;
    loop {
        let left = olds.fill_buf().map_err(|why| io_error("read", old, why))?;
        let right = news.fill_buf().map_err(|why| io_error("read", new, why))?;
        let length = left.len().min(right.len());
        if length == 0 {
            return Ok((left.len() != right.len()).then_some(offset));
        }
        if left[..length] != right[..length] {
            return Ok(Some(offset + left.iter().zip(right).take_while(|(a, b)| a == b).count()));
        }
        olds.consume(length);
        news.consume(length);
        offset += length;
    }
}
