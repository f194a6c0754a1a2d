//! Values as the editor compares them: flat, so that making one allocates nothing for each node,
//! and two that are written alike compare as bytes.

use std::hash::{BuildHasher, Hash, Hasher};

use base64::prelude::{BASE64_STANDARD, Engine};
use foldhash::HashMap;
use foldhash::fast::FixedState;
use kgraph_core::{Number, Value, ValueExt};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// The old value of a key that is in the text, but that its type does not write.
    Unknown,
    Null,
    Bool,
    Integer,
    Float,
    Single,
    String,
    /// A scalar that is written as its text is: a date, or an integer past 64 bits.
    Verbatim,
    /// A collection that this value is within, by how many levels up it is.
    Cycle,
    List,
    Map,
    /// Its members are a tag's name and the value.
    Tagged,
    /// The same for an enum's variant, which a text may have as a tag or as the only key.
    Variant,
}

const KINDS: [Kind; 13] = [
    Kind::Unknown,
    Kind::Null,
    Kind::Bool,
    Kind::Integer,
    Kind::Float,
    Kind::Single,
    Kind::String,
    Kind::Verbatim,
    Kind::Cycle,
    Kind::List,
    Kind::Map,
    Kind::Tagged,
    Kind::Variant,
];

/// What a type has said of a value. It does not count in comparisons.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hint {
    None = 0,
    Flow = 0x10,
    Block = 0x20,
    /// The integer is the version of the mapping that has it.
    Version = 0x30,
}

const HINT_BITS: u8 = 0x30;

/// In place of a length, this says that the next eight bytes have it.
const LONG: u8 = u8::MAX;
const LONG_HEADER: usize = 10;

/// Values one after another. Each is a byte for its kind and hint, a length, and that many bytes.
#[derive(Default, Clone)]
pub(super) struct Tape {
    bytes: Vec<u8>,
    /// Whether some value has [`Hint::Version`].
    pub(super) has_version: bool,
}

impl Tape {
    pub(super) fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), has_version: false }
    }

    /// A tape that seldom has to grow for the data of this text.
    pub(super) fn with_room_for(text: &str) -> Self {
        Self::with_capacity(text.len() + text.len() / 2)
    }

    /// The first value.
    pub(super) fn data(&self) -> Data<'_> {
        self.values().next().unwrap_or(Data::UNKNOWN)
    }

    pub(super) fn values(&self) -> Members<'_> {
        Members(&self.bytes)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The value that starts at an offset.
    pub(super) fn at(&self, offset: usize) -> Data<'_> {
        Members(&self.bytes[offset..]).next().unwrap_or(Data::UNKNOWN)
    }

    #[inline]
    pub(super) fn scalar(&mut self, kind: Kind, payload: &[u8]) {
        if payload.len() < usize::from(LONG) {
            self.bytes.extend_from_slice(&[kind as u8, payload.len() as u8]);
            self.bytes.extend_from_slice(payload);
        } else {
            let start = self.open(kind);
            self.bytes.extend_from_slice(payload);
            self.close(start);
        }
    }

    #[inline]
    pub(super) fn string(&mut self, text: &str) {
        self.scalar(Kind::String, text.as_bytes());
    }

    #[inline]
    pub(super) fn integer(&mut self, number: i64) {
        match u8::try_from(number) {
            Ok(byte) => self.bytes.extend_from_slice(&[Kind::Integer as u8, 1, byte]),
            Err(_) => self.scalar(Kind::Integer, &number.to_le_bytes()),
        }
    }

    #[inline]
    pub(super) fn float(&mut self, number: f64) {
        let number = if number.is_nan() { f64::NAN } else { number };
        self.scalar(Kind::Float, &number.to_le_bytes());
    }

    pub(super) fn binary(&mut self, bytes: &[u8]) {
        let start = self.open(Kind::Tagged);
        self.string("!binary");
        self.string(&BASE64_STANDARD.encode(bytes));
        self.close(start);
    }

    /// Starts a collection, and gives the offset with which to [`close`](Self::close) it.
    #[inline]
    pub(super) fn open(&mut self, kind: Kind) -> usize {
        let start = self.len();
        self.bytes.extend_from_slice(&[kind as u8, LONG, 0, 0, 0, 0, 0, 0, 0, 0]);
        start
    }

    #[inline]
    pub(super) fn close(&mut self, start: usize) {
        let length = (self.len() - start - LONG_HEADER) as u64;
        self.bytes[start + 2..start + LONG_HEADER].copy_from_slice(&length.to_le_bytes());
    }

    pub(super) fn push(&mut self, data: Data<'_>) {
        self.bytes.extend_from_slice(data.0);
    }

    pub(super) fn set_hint(&mut self, offset: usize, hint: Hint) {
        self.has_version |= hint == Hint::Version;
        if let Some(first) = self.bytes.get_mut(offset) {
            *first = *first & !HINT_BITS | hint as u8;
        }
    }

    pub(super) fn set_kind(&mut self, offset: usize, kind: Kind) {
        if let Some(first) = self.bytes.get_mut(offset) {
            *first = *first & HINT_BITS | kind as u8;
        }
    }

    /// Sorts the items or the entries of the last collection, which starts at `start`.
    pub(super) fn sort(&mut self, start: usize) {
        let Some(last) = self.bytes.get(start..).map(Data) else { return };
        let values_in_member = if last.kind() == Kind::List { 1 } else { 2 };
        let values: Vec<_> = last.members().map(|value| value.0).collect();
        let mut members: Vec<_> = values.chunks(values_in_member).collect();
        members.sort_unstable();
        let sorted = members.concat().concat();
        self.bytes.truncate(self.len() - sorted.len());
        self.bytes.extend(sorted);
    }
}

impl From<Data<'_>> for Tape {
    fn from(data: Data<'_>) -> Self {
        Self { bytes: data.0.to_vec(), has_version: false }
    }
}

/// One value of a [`Tape`].
#[derive(Clone, Copy)]
pub(super) struct Data<'a>(&'a [u8]);

impl<'a> Data<'a> {
    pub(super) const UNKNOWN: Self = Self(&[Kind::Unknown as u8, 0]);
    pub(super) const EMPTY_MAP: Self = Self(&[Kind::Map as u8, 0]);

    pub(super) fn kind(self) -> Kind {
        KINDS[usize::from(self.0[0] & !HINT_BITS)]
    }

    pub(super) fn hint(self) -> Hint {
        let is_set = |hint: &Hint| self.0[0] & HINT_BITS == *hint as u8;
        [Hint::Flow, Hint::Block, Hint::Version].into_iter().find(is_set).unwrap_or(Hint::None)
    }

    /// How many bytes of its tape it takes.
    pub(super) fn size(self) -> usize {
        self.0.len()
    }

    /// Values with the same bytes are equal. Others may be too.
    pub(super) fn bytes(self) -> &'a [u8] {
        self.0
    }

    pub(super) fn payload(self) -> &'a [u8] {
        &self.0[if self.0[1] == LONG { LONG_HEADER } else { 2 }..]
    }

    /// Whether this is a list or a mapping.
    pub(super) fn is_collection(self) -> bool {
        matches!(self.kind(), Kind::List | Kind::Map)
    }

    pub(super) fn has_members(self) -> bool {
        self.members().next().is_some()
    }

    /// The text of a string or of a verbatim scalar.
    pub(super) fn text(self) -> &'a str {
        str::from_utf8(self.payload()).unwrap_or_default()
    }

    pub(super) fn bool(self) -> bool {
        self.payload() == [1]
    }

    pub(super) fn integer(self) -> i64 {
        match *self.payload() {
            [byte] => byte.into(),
            ref bytes => bytes.try_into().map_or(0, i64::from_le_bytes),
        }
    }

    /// An `f32` counts as the digits that are written for it.
    pub(super) fn float(self) -> f64 {
        match self.payload().try_into().map(f32::from_le_bytes) {
            Ok(single) => zmij::Buffer::new().format(single).parse().unwrap_or(f64::NAN),
            Err(_) => self.payload().try_into().map_or(f64::NAN, f64::from_le_bytes),
        }
    }

    /// The items of a list, or keys and values in turn. A scalar has none.
    pub(super) fn members(self) -> Members<'a> {
        match self.kind() {
            Kind::List | Kind::Map | Kind::Tagged | Kind::Variant => Members(self.payload()),
            _ => Members(&[]),
        }
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (Self, Self)> {
        let mut members = self.members();
        std::iter::from_fn(move || Some((members.next()?, members.next()?)))
    }

    /// The name of its tag or variant, and the value under that.
    pub(super) fn tagged(self) -> Option<(&'a str, Self)> {
        if !matches!(self.kind(), Kind::Tagged | Kind::Variant) {
            return None;
        }
        let (name, value) = self.entries().next()?;
        Some((name.text(), value))
    }

    pub(super) fn to_value(self) -> Value {
        if let Some((name, value)) = self.tagged() {
            return value.to_value().with_tag(name);
        }
        match self.kind() {
            Kind::Bool => self.bool().into(),
            Kind::Integer => self.integer().into(),
            Kind::Float | Kind::Single => self.float().into(),
            Kind::String => self.text().into(),
            Kind::Verbatim => self.text().parse::<Number>().map_or(self.text().into(), Value::from),
            Kind::List => self.members().map(Self::to_value).collect(),
            Kind::Map => Value::from_entries(
                self.entries().map(|(key, value)| (key.to_value(), value.to_value())),
            ),
            _ => Value::Null,
        }
    }

    fn has_entries_of(self, other: Self) -> bool {
        // Keys mostly come in the same order, and then none has to be looked up.
        let mut index = None;
        let mut others = other.entries();
        let mut same_bytes = common_prefix(self.payload(), other.payload());
        for (key, value) in self.entries() {
            let Some((other_key, other_value)) = others.next() else { return false };
            let size = key.size() + value.size();
            let agrees = if size <= same_bytes {
                true
            } else if key == other_key {
                value == other_value
            } else {
                index.get_or_insert_with(|| Entries::new(other)).get(key) == Some(value)
            };
            if !agrees {
                return false;
            }
            same_bytes = same_bytes.saturating_sub(size);
        }
        others.next().is_none()
    }
}

/// How many bytes two slices start with alike, rounded down to whole blocks.
fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let pairs = left.as_chunks::<BLOCK>().0.iter().zip(right.as_chunks::<BLOCK>().0);
    BLOCK * pairs.take_while(|(left, right)| left == right).count()
}

impl PartialEq for Data<'_> {
    fn eq(&self, other: &Self) -> bool {
        if self.0 == other.0 {
            return true;
        }
        match (self.kind(), other.kind()) {
            (Kind::List, Kind::List) => self.members().eq(other.members()),
            (Kind::Map, Kind::Map)
            | (Kind::Tagged, Kind::Tagged)
            | (Kind::Variant, Kind::Map | Kind::Tagged | Kind::Variant)
            | (Kind::Map | Kind::Tagged, Kind::Variant) => self.has_entries_of(*other),
            (Kind::Float, Kind::Single) | (Kind::Single, Kind::Float) => {
                self.float().to_bits() == other.float().to_bits()
            }
            (kind, other_kind) => kind == other_kind && self.payload() == other.payload(),
        }
    }
}

impl Eq for Data<'_> {}

impl Hash for Data<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.kind() {
            Kind::List => {
                for item in self.members() {
                    item.hash(state);
                }
                state.write_u8(Kind::List as u8);
            }
            // A sum does not depend on the order of the entries.
            Kind::Map | Kind::Tagged | Kind::Variant => {
                let hashes = self.entries().map(|entry| FixedState::default().hash_one(entry));
                state.write_u64(hashes.fold(0, u64::wrapping_add));
            }
            Kind::Float | Kind::Single => state.write_u64(self.float().to_bits()),
            _ => self.payload().hash(state),
        }
    }
}

/// The values in a stretch of a [`Tape`].
#[derive(Clone)]
pub(super) struct Members<'a>(&'a [u8]);

impl<'a> Iterator for Members<'a> {
    type Item = Data<'a>;

    #[inline]
    fn next(&mut self) -> Option<Data<'a>> {
        let length = match *self.0.get(1)? {
            LONG => LONG_HEADER + u64::from_le_bytes(*self.0[2..].first_chunk()?) as usize,
            short => 2 + usize::from(short),
        };
        let (value, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(Data(value))
    }
}

/// The entries of a mapping, by position and by key.
pub(super) struct Entries<'a> {
    pub(super) keys: Vec<Data<'a>>,
    pub(super) values: Vec<Data<'a>>,
    indices: HashMap<Data<'a>, usize>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(map: Data<'a>) -> Self {
        let count = map.entries().count();
        let mut keys = Vec::with_capacity(count);
        let mut values = Vec::with_capacity(count);
        for (key, value) in map.entries() {
            keys.push(key);
            values.push(value);
        }
        let indices = keys.iter().copied().zip(0..).collect();
        Self { keys, values, indices }
    }

    pub(super) fn index(&self, key: Data<'_>) -> Option<usize> {
        let indices: &HashMap<Data<'_>, usize> = &self.indices;
        indices.get(&key).copied()
    }

    pub(super) fn get(&self, key: Data<'_>) -> Option<Data<'a>> {
        self.index(key).map(|index| self.values[index])
    }
}
