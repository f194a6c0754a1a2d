//! Positions in MessagePack that has been scanned: where a path leads, and where a key repeats.

use foldhash::HashSet;
use kgraph_core::text::repeated_key;
use kgraph_core::{Path, Segment, Value, ValueExt};

use super::framing::{Fault, Head, head, skip};
use super::read;
use crate::rules;

fn key_text(key: &[u8]) -> String {
    read::<Value>(key).unwrap_or_default().key_text().into_owned()
}

/// The first `most` keys that repeat another of their map, in bytes that have been scanned.
pub(crate) fn repeated_keys(bytes: &[u8], most: usize) -> Vec<Fault> {
    let mut search = Repeats { bytes, most, path: Path::default(), found: Vec::new() };
    search.visit(0).ok();
    search.found
}

struct Repeats<'a> {
    bytes: &'a [u8],
    most: usize,
    path: Path,
    found: Vec<Fault>,
}

impl Repeats<'_> {
    /// Gives the end of the value at `offset`.
    fn visit(&mut self, offset: usize) -> Result<usize, Fault> {
        let Head { mut end, members, is_map } = head(self.bytes, offset)?;
        let mut keys = HashSet::default();
        for index in 0..members / (1 + usize::from(is_map)) {
            let mut step = Segment::Index(index);
            if is_map {
                let start = end;
                end = self.visit(start)?;
                // One key has several encodings, so it is the values that are compared.
                let key: Value = read(&self.bytes[start..end]).unwrap_or_default();
                let name = key.key_text().into_owned();
                if !keys.insert(key) && self.found.len() < self.most {
                    let message = repeated_key(&name);
                    let path = self.path.clone();
                    self.found
                        .push(Fault { path, ..Fault::new(start, &rules::REPEATED_KEY, message) });
                }
                step = Segment::Key(name);
            }
            self.path.0.push(step);
            end = self.visit(end)?;
            self.path.0.pop();
        }
        Ok(end)
    }
}

/// The offset of the value at each path, or of the last value on its way.
pub fn locate(bytes: &[u8], paths: &[&Path]) -> Vec<usize> {
    let mut wanted: Vec<_> = paths.iter().map(|path| &path.0[..]).zip(0..).collect();
    wanted.sort();
    let mut offsets = vec![0; paths.len()];
    // What was found before a fault is kept.
    descend(bytes, 0, &wanted, &mut offsets).ok();
    offsets
}

fn descend(
    bytes: &[u8],
    offset: usize,
    wanted: &[(&[Segment], usize)],
    offsets: &mut [usize],
) -> Result<usize, Fault> {
    if wanted.is_empty() {
        return Ok(skip(bytes, offset, usize::MAX)?.end);
    }
    wanted.iter().for_each(|&(_, index)| offsets[index] = offset);
    let Head { mut end, members, is_map } = head(bytes, offset)?;
    for index in 0..members / (1 + usize::from(is_map)) {
        let mut step = Segment::Index(index);
        if is_map {
            let key = &bytes[end..skip(bytes, end, usize::MAX)?.end];
            step = Segment::Key(key_text(key));
            end += key.len();
        }
        let from = wanted.partition_point(|(path, _)| path.first() < Some(&step));
        let below = wanted[from..].iter().take_while(|(path, _)| path.first() == Some(&step));
        end = descend(
            bytes,
            end,
            &below.map(|&(path, index)| (&path[1..], index)).collect::<Vec<_>>(),
            offsets,
        )?;
    }
    Ok(end)
}
