//! Checks that run in constant evaluation. Each fails with a message that names what it found.

use super::outline::{Feature, Names, Of, Outline, contains, equal, has};
use crate::description::VERSION_KEY;

/// Layout guards hold on 64-bit targets only.
const WIDE: bool = cfg!(target_pointer_width = "64");

/// Fails the build with a message, in which each `{}` is replaced by the next text, and each `#` by
/// the next number. A constant function cannot use `format!`.
#[track_caller]
const fn fail(template: &str, mut texts: &[&str], mut numbers: &[usize]) -> ! {
    let mut buffer = [0; 1024];
    let mut len = 0;
    let mut rest = template.as_bytes();
    while !rest.is_empty() {
        let mut digits = [0; 20];
        let piece;
        if let ([b'{', b'}', after @ ..], [text, later @ ..]) = (rest, texts) {
            piece = text.as_bytes();
            rest = after;
            texts = later;
        } else if let ([b'#', after @ ..], [number, later @ ..]) = (rest, numbers) {
            piece = decimal(*number, &mut digits);
            rest = after;
            numbers = later;
        } else {
            (piece, rest) = rest.split_at(1);
        }
        if len + piece.len() <= buffer.len() {
            // A constant function cannot index by a range.
            let (_, free) = buffer.split_at_mut(len);
            let (room, _) = free.split_at_mut(piece.len());
            room.copy_from_slice(piece);
            len += piece.len();
        }
    }
    match str::from_utf8(buffer.split_at(len).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => panic!("a kgraph guard failed"),
    }
}

const fn decimal(mut number: usize, digits: &mut [u8; 20]) -> &[u8] {
    let mut start = digits.len();
    while number > 0 || start == digits.len() {
        start -= 1;
        digits[start] = b'0' + (number % 10) as u8;
        number /= 10;
    }
    digits.split_at(start).1
}

#[track_caller]
pub const fn size(name: &str, found: usize, expected: usize) {
    if WIDE && found != expected {
        let message = "`{}` is # bytes, but its guard expects #: check that every reader of its \
                       files knows the change, then update `size`";
        fail(message, &[name], &[found, expected]);
    }
}

#[track_caller]
pub const fn max_size(name: &str, found: usize, bound: usize) {
    if WIDE && found > bound {
        let message =
            "`{}` is # bytes, but its guard expects at most #: box a field, or raise `max_size`";
        fail(message, &[name], &[found, bound]);
    }
}

#[track_caller]
pub const fn same_size(name: &str, found: usize, other: &str, expected: usize) {
    if WIDE && found != expected {
        let message = "`{}` is # bytes, but its guard expects {}'s #: give both types the same \
                       fields, or drop `same_size_as`";
        fail(message, &[name, other], &[found, expected]);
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
        fail("the {} `{}` is not in `{}s`: add it there", &[word, found[index], word], &[]);
    } else if index < listed.len() && !contains(found, listed[index]) {
        let message = "`{}s` lists `{}`, but no {} has that {}: remove it, or add the {}";
        fail(message, &[word, listed[index], owner, word, owner], &[]);
    } else if index < found.len() && index < listed.len() {
        let message = "`{}s` expects `{}` where `{}` is written: put both in one order";
        fail(message, &[word, listed[index], found[index]], &[]);
    }
}

/// The type of `upgrade_from` is older, and leaves the version's key alone.
#[track_caller]
pub const fn upgrade(version: u32, previous: &Outline) {
    match previous.version {
        Some(older) if older >= version => {
            let message = "this type has version #, which is not below #: raise the `version` of \
                           the type that upgrades from it";
            fail(message, &[], &[older as usize, version as usize])
        }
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
    let message = "the variant name `{}` is also the tag of a nested or flattened variant: rename \
                   one of the two";
    fail(message, &[name], &[])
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
        !(outer.has(Feature::Map) && inner.has(Feature::Map)),
        "another flattened map already takes all other keys: give one of the two a key of its own"
    );
    if let Some(key) = common(outer, inner, Of::Keys) {
        let message = "the key `{}` of this flattened type is already in the mapping: rename one \
                       of the two";
        fail(message, &[key], &[]);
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
        let message = "this variant has a key `{}`, which is the enum's tag: rename the field, or \
                       choose another `tag`";
        fail(message, &[tag], &[]);
    }
}

/// A variant has no key that `outer`, or an enum that it flattens, reserves. The key `passed`
/// is left to another guard.
#[track_caller]
pub const fn reserved(outer: &Outline, inner: &Outline, passed: &str) {
    if let Some(key) = first_of(outer, Of::Reserved, None, inner, Of::Keys)
        && !equal(key, passed)
    {
        let message = "this variant has a key `{}`, which is reserved for the mapping that holds \
                       the enum: rename the field";
        fail(message, &[key], &[]);
    }
}

/// A flattened enum has the same tag, and shares no whole tag with the variants around it.
#[track_caller]
pub const fn flattened_enum(tag: &str, outer: &Outline, inner: &Outline) {
    without_version(inner);
    if let Some(other) = inner.tag
        && !equal(tag, other)
    {
        let message =
            "this flattened enum has the tag `{}`, but `{}` is expected: give both enums one `tag`";
        fail(message, &[other, tag], &[]);
    }
    if let Some(name) = shared_name(outer, inner) {
        let message = "the variant name `{}` of this flattened enum is already taken: rename one \
                       of the two variants";
        fail(message, &[name], &[]);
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
