//! Checks that run in constant evaluation. Each fails with a message that names what it found.

use super::outline::{Names, Outline, equal};

/// Layout guards hold on 64-bit targets only.
const WIDE: bool = cfg!(target_pointer_width = "64");

enum Piece<'a> {
    Text(&'a str),
    Number(usize),
}

use Piece::{Number, Text};

#[track_caller]
const fn fail(pieces: &[Piece<'_>]) -> ! {
    let mut buffer = [0; 1024];
    let (mut len, mut piece) = (0, 0);
    while piece < pieces.len() {
        let mut digits = [0; 20];
        let bytes = match pieces[piece] {
            Text(text) => text.as_bytes(),
            Number(mut number) => {
                let mut start = digits.len();
                while number > 0 || start == digits.len() {
                    start -= 1;
                    digits[start] = b'0' + (number % 10) as u8;
                    number /= 10;
                }
                digits.split_at(start).1
            }
        };
        if len + bytes.len() <= buffer.len() {
            buffer.split_at_mut(len).1.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
            len += bytes.len();
        }
        piece += 1;
    }
    match str::from_utf8(buffer.split_at(len).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => panic!("a kgraph guard failed"),
    }
}

#[track_caller]
const fn wrong_size(name: &str, found: usize, wanted: [&str; 2], size: usize, remedy: &str) -> ! {
    fail(&[
        Text("`"),
        Text(name),
        Text("` is "),
        Number(found),
        Text(" bytes, but its guard expects "),
        Text(wanted[0]),
        Text(wanted[1]),
        Number(size),
        Text(remedy),
    ])
}

#[track_caller]
pub const fn size(name: &str, found: usize, expected: usize) {
    if WIDE && found != expected {
        let remedy = ": check that every reader of its files knows the change, then update `size`";
        wrong_size(name, found, ["", ""], expected, remedy);
    }
}

#[track_caller]
pub const fn max_size(name: &str, found: usize, bound: usize) {
    if WIDE && found > bound {
        wrong_size(name, found, ["at most ", ""], bound, ": box a field, or raise `max_size`");
    }
}

#[track_caller]
pub const fn same_size(name: &str, found: usize, other: &str, expected: usize) {
    if WIDE && found != expected {
        let remedy = ": give both types the same fields, or drop `same_size_as`";
        wrong_size(name, found, [other, "'s "], expected, remedy);
    }
}

/// The `keys` guard of a struct whose keys the macro cannot see.
#[track_caller]
pub const fn keys(found: Names, listed: Names) {
    let mut index = 0;
    while index < found.len() || index < listed.len() {
        if index < found.len() && !contains(listed, found[index]) {
            fail(&[
                Text("the key `"),
                Text(found[index]),
                Text("` is not in `keys`: add it there"),
            ]);
        } else if index < listed.len() && !contains(found, listed[index]) {
            let remedy = "`, but no field has that key: remove it, or add the field";
            fail(&[Text("`keys` lists `"), Text(listed[index]), Text(remedy)]);
        } else if index < found.len() && index < listed.len() && !equal(found[index], listed[index])
        {
            fail(&[
                Text("`keys` expects `"),
                Text(listed[index]),
                Text("` where `"),
                Text(found[index]),
                Text("` is written: put both in one order"),
            ]);
        }
        index += 1;
    }
}

/// A flattened field shares no key with what stands around it, and has no tail.
#[track_caller]
pub const fn flatten(outer: &Outline, inner: &Outline) {
    assert!(
        !inner.tail,
        "the `tail` field of this flattened type would be lost: move it to the variant's payload"
    );
    if let Some(key) = common(outer, inner, Of::Keys) {
        let remedy = "` of this flattened type is already in the mapping: rename one of the two";
        fail(&[Text("the key `"), Text(key), Text(remedy)]);
    }
}

/// A variant's payload nests under the tag or leaves it alone, and has no reserved key.
#[track_caller]
pub const fn payload(tag: &str, outer: &Outline, payload: &Outline) {
    if !payload.nests(tag) {
        beside_tag(tag, payload);
    }
    reserved(outer, payload);
}

/// A variant that works out its tail has no payload that would put one there too.
#[track_caller]
pub const fn computed_tail(tag: &str, payload: &Outline) {
    assert!(
        !payload.tail && !payload.nests(tag),
        "this payload writes the rest of the tag itself: remove `tail` from the variant"
    );
}

#[track_caller]
pub const fn beside_tag(tag: &str, inner: &Outline) {
    if has(inner, tag, Of::Keys) {
        let remedy = "`, which is the enum's tag: rename the field, or choose another `tag`";
        fail(&[Text("this variant has a key `"), Text(tag), Text(remedy)]);
    }
}

/// A variant has no key that `outer`, or an enum that it flattens, reserves.
#[track_caller]
pub const fn reserved(outer: &Outline, inner: &Outline) {
    if let Some(key) = first_of(outer, Of::Reserved, None, inner, Of::Keys) {
        let remedy = "`, which is reserved for the mapping that holds the enum: rename the field";
        fail(&[Text("this variant has a key `"), Text(key), Text(remedy)]);
    }
}

/// A flattened enum has the same tag, and shares no name with the variants around it.
#[track_caller]
pub const fn flattened_enum(tag: &str, outer: &Outline, inner: &Outline) {
    if let Some(other) = inner.tag
        && !equal(tag, other)
    {
        fail(&[
            Text("this flattened enum has the tag `"),
            Text(other),
            Text("`, but `"),
            Text(tag),
            Text("` is expected: give both enums one `tag`"),
        ]);
    }
    if let Some(name) = common(outer, inner, Of::Names) {
        let remedy = "` of this flattened enum is already taken: rename one of the two variants";
        fail(&[Text("the variant name `"), Text(name), Text(remedy)]);
    }
}

#[derive(Clone, Copy)]
enum Of {
    Keys,
    Names,
    Reserved,
}

impl Of {
    const fn own(self, outline: &Outline) -> Names {
        match self {
            Self::Keys => outline.keys,
            Self::Names => outline.names,
            Self::Reserved => outline.reserved,
        }
    }

    /// Keys come from every part; names and reservations only from flattened ones.
    const fn follows(self, part: &str) -> bool {
        matches!(self, Self::Keys) || part.is_empty()
    }
}

/// One bit for each hash. Comparing all pairs would exceed the compiler's limit on steps.
struct Filter([u64; 1024]);

const fn hash(name: &str) -> (usize, u64) {
    let (bytes, mut hash, mut index) = (name.as_bytes(), 0_usize, 0);
    while index < bytes.len() {
        hash = (hash * 131 + bytes[index] as usize) % 65_521;
        index += 1;
    }
    (hash / 64, 1 << (hash % 64))
}

const fn mark(outline: &Outline, of: Of, filter: &mut Filter) {
    let (own, mut index) = (of.own(outline), 0);
    while index < own.len() {
        let (word, bit) = hash(own[index]);
        filter.0[word] |= bit;
        index += 1;
    }
    index = 0;
    while index < outline.parts.len() {
        if of.follows(outline.parts[index].0) {
            mark(outline.parts[index].1, of, filter);
        }
        index += 1;
    }
}

const fn common(left: &Outline, right: &Outline, of: Of) -> Option<&'static str> {
    let mut filter = Filter([0; 1024]);
    mark(left, of, &mut filter);
    first_of(right, of, Some(&filter), left, of)
}

/// The first name of `outline` that passes the filter and is in `other` too.
const fn first_of(
    outline: &Outline,
    of: Of,
    filter: Option<&Filter>,
    other: &Outline,
    other_of: Of,
) -> Option<&'static str> {
    let (own, mut index) = (of.own(outline), 0);
    while index < own.len() {
        let (word, bit) = hash(own[index]);
        let ruled_out = matches!(filter, Some(filter) if filter.0[word] & bit == 0);
        if !ruled_out && has(other, own[index], other_of) {
            return Some(own[index]);
        }
        index += 1;
    }
    index = 0;
    while index < outline.parts.len() {
        if of.follows(outline.parts[index].0)
            && let Some(name) = first_of(outline.parts[index].1, of, filter, other, other_of)
        {
            return Some(name);
        }
        index += 1;
    }
    None
}

const fn has(outline: &Outline, name: &str, of: Of) -> bool {
    let (mut found, mut index) = (contains(of.own(outline), name), 0);
    while !found && index < outline.parts.len() {
        found = of.follows(outline.parts[index].0) && has(outline.parts[index].1, name, of);
        index += 1;
    }
    found
}

const fn contains(names: Names, name: &str) -> bool {
    let mut index = 0;
    while index < names.len() && !equal(names[index], name) {
        index += 1;
    }
    index < names.len()
}
