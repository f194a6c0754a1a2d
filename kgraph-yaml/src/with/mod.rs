//! Modules for `#[serde(with = "...")]` that write an enum as `Variant: payload`, not with a tag.
//!
//! Reading needs no help: this crate, like JSON, takes that form for any enum.

mod as_maps;

/// Writes the field's enum, which may be in an `Option`, as a mapping of one entry.
///
/// ```
/// #[derive(serde::Serialize)]
/// enum Tile {
///     Square(u32),
/// }
///
/// #[derive(serde::Serialize)]
/// struct Kernel {
///     #[serde(with = "kgraph_yaml::with::singleton_map")]
///     tile: Tile,
/// }
///
/// let kernel = Kernel { tile: Tile::Square(64) };
/// assert_eq!(kgraph_yaml::to_string(&kernel)?, "tile:\n  Square: 64\n");
/// # Ok::<(), kgraph_yaml::Error>(())
/// ```
pub mod singleton_map {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::as_maps::{AsMaps, Reach};

    /// Reads the field.
    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<T, D::Error> {
        T::deserialize(from)
    }

    /// Writes the field.
    pub fn serialize<T: Serialize, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        value.serialize(AsMaps { inner: to, reach: Reach::Outermost })
    }
}

/// Like [`singleton_map`], for every enum within the field, at any depth.
pub mod singleton_map_recursive {
    use serde::{Serialize, Serializer};

    use super::as_maps::{AsMaps, Reach};
    pub use super::singleton_map::deserialize;

    /// Writes the field.
    pub fn serialize<T: Serialize, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        value.serialize(AsMaps { inner: to, reach: Reach::All })
    }
}
