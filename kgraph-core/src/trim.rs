//! Giving back a list's spare capacity.

/// A document has many lists, and the room that they have grown adds up. A little is left, since
/// giving it back costs as much as reading a short list.
#[inline]
pub(crate) fn trimmed<T>(mut list: Vec<T>) -> Vec<T> {
    if (list.capacity() - list.len()).saturating_mul(size_of::<T>()) >= 128 {
        list.shrink_to_fit();
    }
    list
}
