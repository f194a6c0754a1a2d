//! Mappings that are read and written as another type.

/// Makes a struct a mapping by way of a derived one, as the attributes `from` and `into` do, but
/// without cloning it to write it. Both conversions take no context.
///
/// A [search](crate::search) goes through the derived struct. [`each_mut`](crate::search::each_mut)
/// converts that back if it has changed something. [`each`](crate::search::each) cannot borrow from
/// a copy, so it fails if what it seeks is there.
///
/// ```
/// use kgraph_core::{Mapping, mapping_via, to_value};
///
/// struct Tile {
///     sizes: [u32; 2],
/// }
///
/// #[derive(Mapping)]
/// #[kgraph(rename = "Tile")]
/// struct TileKeys {
///     rows: u32,
///     columns: u32,
/// }
///
/// impl From<TileKeys> for Tile {
///     fn from(keys: TileKeys) -> Self {
///         Self { sizes: [keys.rows, keys.columns] }
///     }
/// }
///
/// impl From<&Tile> for TileKeys {
///     fn from(tile: &Tile) -> Self {
///         Self { rows: tile.sizes[0], columns: tile.sizes[1] }
///     }
/// }
///
/// mapping_via!(Tile, TileKeys);
///
/// assert_eq!(to_value(&Tile { sizes: [64, 32] })?.to_string(), "{rows: 64, columns: 32}");
/// # Ok::<(), kgraph_core::value::Error>(())
/// ```
#[macro_export]
macro_rules! mapping_via {
    ($type:ty, $keys:ty) => {
        #[allow(deprecated)]
        const _: () = {
            use $crate::__private as __p;

            // It keeps a private `$keys` out of the public impls.
            pub struct __Partial(<$keys as __p::Mapping>::Partial);

            impl __p::Describe for $type {
                fn describe() -> __p::Description {
                    let keys = <$keys as __p::Describe>::describe();
                    __p::Description::named::<Self>(keys.name, keys.doc, keys.shape)
                }

                fn search<'a>(&'a self, search: &mut __p::Search<'_, 'a>) {
                    if !search.takes(self) {
                        search.copy(&<$keys>::from(self));
                    }
                }

                fn search_mut(&mut self, search: &mut __p::SearchMut<'_>) {
                    if search.takes(self) {
                        return;
                    }
                    let found_before = search.found_count();
                    let mut keys = <$keys>::from(&*self);
                    __p::Describe::search_mut(&mut keys, search);
                    // Converting back resets what is not among the keys.
                    if search.found_count() > found_before && !__p::write_alike(&keys, self) {
                        *self = Self::from(keys);
                    }
                }
            }

            impl __p::Mapping for $type {
                const NAME: &'static str = <$keys as __p::Mapping>::NAME;
                const KEYS: &'static [&'static str] = <$keys as __p::Mapping>::KEYS;
                const OUTLINE: &'static __p::Outline =
                    __p::guards::without_tail(<$keys as __p::Mapping>::OUTLINE);
                // In live code a lint would evaluate it, though no one asks.
                const WITHOUT_ID: () = if false {
                    <$keys as __p::Mapping>::WITHOUT_ID
                };
                type Partial = __Partial;

                fn start() -> __Partial {
                    __Partial(<$keys as __p::Mapping>::start())
                }

                fn key_action(partial: &mut __Partial) -> __p::KeyAction<'_> {
                    <$keys as __p::Mapping>::key_action(&mut partial.0)
                }
            }

            impl<'de, C> __p::ReadMapping<'de, C> for $type {
                fn read_entry<A: __p::MapAccess<'de>>(
                    partial: &mut __Partial,
                    key: &str,
                    map: &mut A,
                    _: &C,
                ) -> __p::Result<bool, A::Error> {
                    <$keys as __p::ReadMapping<'de>>::read_entry(&mut partial.0, key, map, &())
                }

                fn finish<E: __p::Error>(partial: __Partial, _: &C) -> __p::Result<Self, E> {
                    <$keys as __p::ReadMapping<'de>>::finish(partial.0, &()).map(Self::from)
                }
            }

            impl<C> __p::WriteMapping<C> for $type {
                fn entries<M: __p::SerializeMap>(
                    &self,
                    outer: __p::Option<&__p::Tag<'_>>,
                    map: &mut M,
                    _: &C,
                ) -> __p::Result<(), M::Error> {
                    __p::WriteMapping::entries(&<$keys>::from(self), outer, map, &())
                }
            }

            impl<'de, C> __p::Read<'de, C> for $type {
                fn read<D: __p::Deserializer<'de>>(from: D, _: &C) -> __p::Result<Self, D::Error> {
                    __p::Deserialize::deserialize(from)
                }
            }

            impl<C> __p::Write<C> for $type {
                fn write<S: __p::Serializer>(&self, to: S, _: &C) -> __p::Result<S::Ok, S::Error> {
                    __p::Serialize::serialize(self, to)
                }
            }

            impl<'de> __p::Deserialize<'de> for $type {
                fn deserialize<D: __p::Deserializer<'de>>(from: D) -> __p::Result<Self, D::Error> {
                    <$keys as __p::Deserialize<'de>>::deserialize(from).map(Self::from)
                }
            }

            impl __p::Serialize for $type {
                fn serialize<S: __p::Serializer>(&self, to: S) -> __p::Result<S::Ok, S::Error> {
                    __p::Serialize::serialize(&<$keys>::from(self), to)
                }
            }
        };
    };
}
