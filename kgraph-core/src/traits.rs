//! The traits that the derives implement.

use std::any::Any;

use serde::de::{Deserializer, Error, MapAccess};
use serde::ser::{SerializeMap, Serializer};

use crate::__private::{KeyAction, Leaf, Outline, Tag, read_own_keys};
use crate::description::Description;
use crate::search::state::{Search, SearchMut};

/// A type that has a form on the wire, and can describe it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no mapping",
    label = "kgraph cannot read or write this type",
    note = "derive `Mapping`, `NamedVariant`, `EnumCase`, `Sequence` or `Scalar` for it",
    note = "or mark the field `#[kgraph(with = kgraph_core::adapters::Serde)]` or `#[kgraph(skip)]`"
)]
pub trait Describe {
    /// Whether this is a number. Lists of numbers are written in flow style.
    const NUMBER: bool = false;

    /// Whether a key of this type may be absent; see [`if_absent`](Self::if_absent).
    const OPTIONAL: bool = false;

    /// The name and the version of the package that derived it.
    #[doc(hidden)]
    const PACKAGE: (Option<&'static str>, Option<&'static str>) = (None, None);

    #[doc(hidden)]
    const GUARDS: () = ();

    /// The form on the wire.
    fn describe() -> Description;

    /// What a field of this type holds when its key is absent. `None` makes the key required.
    fn if_absent() -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// Whether a field that holds this value is written without its key.
    fn is_absent(&self) -> bool {
        false
    }

    /// Shows this value to a search and, unless it is what is sought, goes on to the members.
    /// The default, for an impl that is written by hand, reports a collection as out of reach.
    #[doc(hidden)]
    fn search<'a>(&'a self, search: &mut Search<'_, 'a>)
    where
        Self: 'static,
    {
        if !Self::describe().shape.is_scalar() {
            search.opaque::<Self>();
        }
    }

    #[doc(hidden)]
    fn search_mut(&mut self, search: &mut SearchMut<'_>)
    where
        Self: 'static,
    {
        if !Self::describe().shape.is_scalar() {
            search.opaque::<Self>();
        }
    }
}

/// A type that kgraph-file loads from a file as it is, with no rules of its own for that.
///
/// Every derive implements this, unless the type is marked `#[kgraph(custom_document)]`.
pub trait DefaultDocument {}

/// Like serde's `Deserialize`, with a context of type `C` from the caller.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read in the context `{C}`",
    note = "if it needs a context, name that on the enclosing type too: `#[kgraph(context = ...)]`"
)]
pub trait Read<'de, C = ()>: Describe + Sized {
    /// Reads one value.
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error>;
}

/// Like serde's `Serialize`, with a context of type `C` from the caller.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be written in the context `{C}`",
    note = "if it needs a context, name that on the enclosing type too: `#[kgraph(context = ...)]`"
)]
pub trait Write<C = ()>: Describe {
    /// Writes this value.
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error>;
}

/// A type written as keys and values, which can be flattened or be a variant's payload.
///
/// Implement it with `#[derive(Mapping)]` or `#[derive(NamedVariant)]` only.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a mapping",
    label = "this type has no keys to put beside the others",
    note = "derive `Mapping` or a tagged `NamedVariant` for it, or give it a key of its own: a named field, \
            or `#[kgraph(content = \"value\")]` on a variant"
)]
pub trait Mapping: Describe + Sized {
    /// The type's name, after `rename`.
    const NAME: &'static str;

    /// The written keys, in order, flattened ones included. An enum has only its tag.
    const KEYS: &'static [&'static str];

    #[doc(hidden)]
    const OUTLINE: &'static Outline;

    /// Evaluating this fails the build at a field whose key is `id`, which graphs keep for themselves.
    /// A guard that only compares outlines could not point at the field.
    #[doc(hidden)]
    const WITHOUT_ID: () = ();

    /// What has been read so far.
    #[doc(hidden)]
    type Partial;

    #[doc(hidden)]
    fn start() -> Self::Partial;

    /// Starts from the rest of a tag. `unknown` variants answer only on `fallback`.
    #[doc(hidden)]
    fn select(_tail: &str, _fallback: bool) -> Option<Self::Partial> {
        None
    }

    /// What can be done about a key that `read_entry` declined.
    #[doc(hidden)]
    fn key_action(partial: &mut Self::Partial) -> KeyAction<'_>;

    #[doc(hidden)]
    fn tail(&self) -> &str {
        ""
    }

    #[doc(hidden)]
    fn leaf(&self) -> Leaf<'_>
    where
        Self: 'static,
    {
        Leaf::new(Self::NAME, self)
    }

    /// The payload of `leaf`, unless it is shared.
    #[doc(hidden)]
    fn leaf_mut(&mut self) -> Option<&mut dyn Any>
    where
        Self: 'static,
    {
        Some(self)
    }
}

/// A [`Mapping`] that can be read. It is implemented by the derives, and is of use in bounds.
pub trait ReadMapping<'de, C = ()>: Mapping + Read<'de, C> {
    /// Reads the value of `key` if it is one of this type's, and says whether it was.
    #[doc(hidden)]
    fn read_entry<A: MapAccess<'de>>(
        partial: &mut Self::Partial,
        key: &str,
        map: &mut A,
        context: &C,
    ) -> Result<bool, A::Error>;

    #[doc(hidden)]
    fn finish<E: Error>(partial: Self::Partial, context: &C) -> Result<Self, E>;

    /// Reads all keys but `version`, whose value is this type's own or one that it upgrades from.
    #[doc(hidden)]
    fn read_version<A: MapAccess<'de>>(
        _version: u32,
        map: &mut A,
        context: &C,
    ) -> Result<Self, A::Error> {
        read_own_keys(map, context)
    }
}

/// A [`Mapping`] that can be written. It is implemented by the derives, and is of use in bounds.
pub trait WriteMapping<C = ()>: Mapping + Write<C> {
    /// `outer` is the start of a dotted tag that this type completes.
    #[doc(hidden)]
    fn entries<M: SerializeMap>(
        &self,
        outer: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error>;
}

/// An enum written as a mapping in which one key, the tag, names the variant.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an enum of named variants",
    note = "derive `NamedVariant` for it"
)]
pub trait NamedVariant: Mapping {
    /// The tag's key.
    const TAG: &'static str;

    /// The variants' names, those of flattened enums included.
    const NAMES: &'static [&'static str];

    /// This variant's name: one part of a dotted tag.
    fn name(&self) -> &str;

    /// The name of the innermost variant, with its tail if that is data: `Tile` for
    /// `Transform.Tile`.
    fn kind(&self) -> String
    where
        Self: 'static,
    {
        self.leaf().kind()
    }

    /// The innermost payload, through nested and flattened enums, if it is a `T`. A variant with
    /// no payload type of its own counts as its enum.
    fn payload<T: 'static>(&self) -> Option<&T>
    where
        Self: 'static,
    {
        self.leaf().payload.downcast_ref()
    }

    /// Like [`payload`](Self::payload), to change. One behind an `Rc` or `Arc` with another owner
    /// is not given.
    fn payload_mut<T: 'static>(&mut self) -> Option<&mut T>
    where
        Self: 'static,
    {
        self.leaf_mut()?.downcast_mut()
    }
}

/// An enum without data, written as the name of its case.
pub trait EnumCase: Describe + Sized {
    /// The cases' names.
    const NAMES: &'static [&'static str];

    /// This case's name.
    fn name(&self) -> &str;

    /// The case with this name or alias.
    fn from_name(name: &str) -> Option<Self>;
}

/// A type written as a list.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a sequence",
    note = "a `Sequence` with one field wraps a list; to wrap a scalar, derive `Scalar` with \
            `#[kgraph(transparent)]`"
)]
pub trait Sequence: Describe {}
