//! Checks that run in constant evaluation. Each fails with a message that names what it found.

use super::outline::{Names, Outline, equal};
use crate::description::VERSION_KEY;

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
    let mut len = 0;
    let mut piece = 0;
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
            // A constant function cannot index by a range.
            let (_, free) = buffer.split_at_mut(len);
            let (room, _) = free.split_at_mut(bytes.len());
            room.copy_from_slice(bytes);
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
    same_list(found, listed, "key", "field");
}

/// The `names` guard of an enum whose names the macro cannot see.
#[track_caller]
pub const fn names(found: Names, listed: Names) {
    same_list(found, listed, "name", "variant");
}

/// `word` is what is listed, and `owner` is what has one. The guard's name is the plural of `word`.
#[track_caller]
const fn same_list(found: Names, listed: Names, word: &str, owner: &str) {
    let mut index = 0;
    while index < found.len() && index < listed.len() && equal(found[index], listed[index]) {
        index += 1;
    }
    if index < found.len() && !contains(listed, found[index]) {
        fail(&[
            Text("the "),
            Text(word),
            Text(" `"),
            Text(found[index]),
            Text("` is not in `"),
            Text(word),
            Text("s`: add it there"),
        ]);
    } else if index < listed.len() && !contains(found, listed[index]) {
        fail(&[
            Text("`"),
            Text(word),
            Text("s` lists `"),
            Text(listed[index]),
            Text("`, but no "),
            Text(owner),
            Text(" has that "),
            Text(word),
            Text(": remove it, or add the "),
            Text(owner),
        ]);
    } else if index < found.len() && index < listed.len() {
        fail(&[
            Text("`"),
            Text(word),
            Text("s` expects `"),
            Text(listed[index]),
            Text("` where `"),
            Text(found[index]),
            Text("` is written: put both in one order"),
        ]);
    }
}

/// The type of `upgrade_from` is older, and leaves the version's key alone.
#[track_caller]
pub const fn upgrade(version: u32, previous: &Outline) {
    match previous.version {
        Some(older) if older >= version => fail(&[
            Text("this type has version "),
            Number(older as usize),
            Text(", which is not below "),
            Number(version as usize),
            Text(": raise the `version` of the type that upgrades from it"),
        ]),
        Some(_) => {}
        None => assert!(
            !has(previous, VERSION_KEY, Of::Keys),
            "this type has a key `version` of its own: remove that field, and put `#[kgraph(version = 1)]` on the type"
        ),
    }
}

/// Only a whole mapping is searched for its version.
#[track_caller]
const fn without_version(inner: &Outline) {
    assert!(
        !inner.has_version(),
        "a type with a `version` cannot share its mapping with other keys: give it a key of its own, or move `version` to the type around it"
    );
}

/// A name with a dot is not also the tag of something else in its enum.
#[track_caller]
pub const fn dotted_name(outline: &Outline, name: &str) {
    if outline.part_reads_tag(name) {
        taken_tag(name);
    }
}

#[track_caller]
const fn taken_tag(name: &str) -> ! {
    let remedy = "` is also the tag of a nested or flattened variant: rename one of the two";
    fail(&[Text("the variant name `"), Text(name), Text(remedy)])
}

/// The first name with a dot, in an enum or one that it flattens, that `other` reads too.
const fn shared_dotted_name(outline: &Outline, other: &Outline) -> Option<&'static str> {
    let mut index = 0;
    while index < outline.dotted.len() {
        if other.reads_tag(outline.dotted[index]) {
            return Some(outline.dotted[index]);
        }
        index += 1;
    }
    index = 0;
    while index < outline.parts.len() {
        if outline.parts[index].name.is_empty()
            && let Some(name) = shared_dotted_name(outline.parts[index].outline, other)
        {
            return Some(name);
        }
        index += 1;
    }
    None
}

/// A flattened field shares no key with what is around it, and has no tail.
#[track_caller]
pub const fn flatten(outer: &Outline, inner: &Outline) {
    without_tail(inner);
    without_version(inner);
    assert!(
        !(outer.has_map() && inner.has_map()),
        "another flattened map already takes all other keys: give one of the two a key of its own"
    );
    if let Some(key) = common(outer, inner, Of::Keys) {
        let remedy = "` of this flattened type is already in the mapping: rename one of the two";
        fail(&[Text("the key `"), Text(key), Text(remedy)]);
    }
}

/// Passes on the outline of a type within another, which has no way to hand it a tag's tail.
#[track_caller]
pub const fn without_tail(inner: &Outline) -> &Outline {
    assert!(
        !inner.tail,
        "the `tail` field of this flattened type would be lost: move it to the variant's payload"
    );
    inner
}

/// The [`WITHOUT_ID`](crate::Mapping::WITHOUT_ID) of a type that has that key.
#[track_caller]
pub const fn has_id() {
    panic!(
        "the key `id` is taken by the mapping that holds this type, such as a graph's element: rename the field"
    );
}

/// Whether an enum, or one that it flattens, reserves the key `id`.
pub const fn reserves_id(outline: &Outline) -> bool {
    has(outline, "id", Of::Reserved)
}

/// A variant's payload nests under the tag or leaves it alone, and has no reserved key.
#[track_caller]
pub const fn payload(tag: &str, outer: &Outline, payload: &Outline, passed: &str) {
    without_version(payload);
    if !payload.nests(tag) {
        beside_tag(tag, payload);
    }
    reserved(outer, payload, passed);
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

/// A variant has no key that `outer`, or an enum that it flattens, reserves. The key `passed`
/// is left to another guard.
#[track_caller]
pub const fn reserved(outer: &Outline, inner: &Outline, passed: &str) {
    if let Some(key) = first_of(outer, Of::Reserved, None, inner, Of::Keys)
        && !equal(key, passed)
    {
        let remedy = "`, which is reserved for the mapping that holds the enum: rename the field";
        fail(&[Text("this variant has a key `"), Text(key), Text(remedy)]);
    }
}

/// A flattened enum has the same tag, and shares no whole tag with the variants around it.
#[track_caller]
pub const fn flattened_enum(tag: &str, outer: &Outline, inner: &Outline) {
    without_version(inner);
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
    if let Some(name) = shared_name(outer, inner) {
        let remedy = "` of this flattened enum is already taken: rename one of the two variants";
        fail(&[Text("the variant name `"), Text(name), Text(remedy)]);
    }
    if let Some(name) = shared_dotted_name(inner, outer) {
        taken_tag(name);
    }
    if let Some(name) = shared_dotted_name(outer, inner) {
        taken_tag(name);
    }
}

/// A name that both enums give to a variant. One that is a prefix in both, before names that differ,
/// does not count.
const fn shared_name(left: &Outline, right: &Outline) -> Option<&'static str> {
    let mut filter = Filter([0; 1024]);
    mark(left, Of::Names, &mut filter);
    first_shared_name(left, &filter, right)
}

const fn first_shared_name(
    left: &Outline,
    filter: &Filter,
    right: &Outline,
) -> Option<&'static str> {
    let mut index = 0;
    while index < right.names.len() {
        let name = right.names[index];
        if filter.may_hold(name)
            && let Some(shared) = clash_under(name, left, right)
        {
            return Some(shared);
        }
        index += 1;
    }
    index = 0;
    while index < right.parts.len() {
        let part = &right.parts[index];
        if part.name.is_empty()
            && let Some(shared) = first_shared_name(left, filter, part.outline)
        {
            return Some(shared);
        }
        index += 1;
    }
    None
}

/// Compares `right`'s own variant `name` with those of that name in `left` and what it flattens.
const fn clash_under(name: &'static str, left: &Outline, right: &Outline) -> Option<&'static str> {
    let mut shared = None;
    if contains(left.names, name) {
        shared = match (left.nested(name), right.nested(name)) {
            (Some(left), Some(right)) => shared_name(left, right),
            _ => Some(name),
        };
    }
    let mut index = 0;
    while shared.is_none() && index < left.parts.len() {
        if left.parts[index].name.is_empty() {
            shared = clash_under(name, left.parts[index].outline, right);
        }
        index += 1;
    }
    shared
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

impl Filter {
    const fn add(&mut self, name: &str) {
        let hash = hash(name);
        self.0[hash / 64] |= 1 << (hash % 64);
    }

    const fn may_hold(&self, name: &str) -> bool {
        let hash = hash(name);
        self.0[hash / 64] & 1 << (hash % 64) != 0
    }
}

const fn hash(name: &str) -> usize {
    let bytes = name.as_bytes();
    let mut hash = 0;
    let mut index = 0;
    while index < bytes.len() {
        hash = (hash * 131 + bytes[index] as usize) % 65_521;
        index += 1;
    }
    hash
}

const fn mark(outline: &Outline, of: Of, filter: &mut Filter) {
    let own = of.own(outline);
    let mut index = 0;
    while index < own.len() {
        filter.add(own[index]);
        index += 1;
    }
    index = 0;
    while index < outline.parts.len() {
        if of.follows(outline.parts[index].name) {
            mark(outline.parts[index].outline, of, filter);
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
    let own = of.own(outline);
    let mut index = 0;
    while index < own.len() {
        let ruled_out = matches!(filter, Some(filter) if !filter.may_hold(own[index]));
        if !ruled_out && has(other, own[index], other_of) {
            return Some(own[index]);
        }
        index += 1;
    }
    index = 0;
    while index < outline.parts.len() {
        if of.follows(outline.parts[index].name)
            && let Some(name) = first_of(outline.parts[index].outline, of, filter, other, other_of)
        {
            return Some(name);
        }
        index += 1;
    }
    None
}

const fn has(outline: &Outline, name: &str, of: Of) -> bool {
    let mut found = contains(of.own(outline), name);
    let mut index = 0;
    while !found && index < outline.parts.len() {
        found =
            of.follows(outline.parts[index].name) && has(outline.parts[index].outline, name, of);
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
