//! Comparing files of a format that is not read.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::change::{Action, Change, Diff};
use super::changes::Changes;
use crate::Error;

impl Diff {
    pub(crate) fn between_bytes(old: &Path, new: &Path) -> Result<Self, Error> {
        let mut changes = Changes::default();
        if let Some(offset) = first_different_byte(old, new)? {
            let subject = format!("from byte {offset} on");
            changes.record(Change::new("bytes", Action::Changed, subject, Default::default()));
        }
        Ok(changes.into_diff())
    }
}

/// Such files can be large, so neither is held whole.
fn first_different_byte(old: &Path, new: &Path) -> Result<Option<usize>, Error> {
    let open =
        |path| File::open(path).map(BufReader::new).map_err(|why| Error::io("read", path, why));
    let mut olds = open(old)?;
    let mut news = open(new)?;
    let mut offset = 0;
    loop {
        let left = olds.fill_buf().map_err(|why| Error::io("read", old, why))?;
        let right = news.fill_buf().map_err(|why| Error::io("read", new, why))?;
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
