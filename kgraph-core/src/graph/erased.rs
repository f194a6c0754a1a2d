//! An element whose enum is not named, so that code about graphs is compiled once for all enums.

use std::any::Any;
use std::fmt;

use serde::Serialize;

use crate::__private::Leaf;
use crate::search::{self, Found, Hidden, Search, Trail};
use crate::value::Error;
use crate::{Mapping, NamedVariant, Value, to_value};

/// A reference to a value of any enum that derives [`NamedVariant`].
#[derive(Clone, Copy)]
pub struct AnyVariant<'a> {
    variant: &'a dyn Erased,
    /// Apart from `variant`, since an enum that needs a context cannot be written without one.
    write: fn(&dyn Any) -> Result<Value, Error>,
}

trait Erased: Any {
    fn erased_name(&self) -> &str;

    fn erased_leaf(&self) -> Leaf<'_>;

    fn erased_search<'a>(&'a self, search: &mut Search<'_, 'a>);
}

impl<T: NamedVariant + 'static> Erased for T {
    fn erased_name(&self) -> &str {
        self.name()
    }

    fn erased_leaf(&self) -> Leaf<'_> {
        self.leaf()
    }

    fn erased_search<'a>(&'a self, search: &mut Search<'_, 'a>) {
        self.search(search);
    }
}

impl<'a> AnyVariant<'a> {
    /// Refers to a value.
    pub fn new<T: NamedVariant + Serialize + 'static>(variant: &'a T) -> Self {
        Self { variant, write: |variant| to_value(variant.downcast_ref::<T>()) }
    }

    /// Refers to a value that need not be `Serialize`. Its [`value`](Self::value) is null.
    pub fn unwritten<T: NamedVariant + 'static>(variant: &'a T) -> Self {
        Self { variant, write: |_| Ok(Value::Null) }
    }

    /// As [`NamedVariant::name`].
    pub fn name(self) -> &'a str {
        self.variant.erased_name()
    }

    /// As [`NamedVariant::kind`].
    pub fn kind(self) -> String {
        self.variant.erased_leaf().kind()
    }

    /// As [`NamedVariant::payload`].
    #[inline]
    pub fn payload<T: 'static>(self) -> Option<&'a T> {
        self.any_payload().downcast_ref()
    }

    /// The innermost payload, whatever its type.
    #[inline]
    pub fn any_payload(self) -> &'a dyn Any {
        self.variant.erased_leaf().payload
    }

    /// What the payload's attributes say that it does, as an `S`: the type that the crate which
    /// gives those attributes their meaning has for that.
    pub fn semantics<S: 'static>(self) -> Option<&'static S> {
        self.variant.erased_leaf().semantics?.downcast_ref()
    }

    /// What the value writes.
    pub fn value(self) -> Result<Value, Error> {
        (self.write)(self.variant)
    }

    /// As [`search::each`].
    pub fn each<T: 'static>(self, visit: impl FnMut(&'a T, &Trail)) -> Result<(), Hidden> {
        self.each_with_untyped(search::typed(visit))
    }

    /// Like [`each`](Self::each), but also visits the untyped values, in which a `T` may be spelled.
    pub fn each_with_untyped<T: 'static>(
        self,
        visit: impl FnMut(Found<'a, T>, &Trail),
    ) -> Result<(), Hidden> {
        search::run(|search| self.variant.erased_search(search), visit)
    }
}

impl fmt::Debug for AnyVariant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyVariant").field(&self.kind()).finish()
    }
}

/// An element that can say what kind it is: any `Mapping`, or an [`AnyVariant`].
pub trait Named {
    /// The name of its innermost variant, or of its struct.
    fn kind_name(&self) -> String;
}

impl<T: Mapping + 'static> Named for T {
    fn kind_name(&self) -> String {
        self.leaf().kind()
    }
}

impl Named for AnyVariant<'_> {
    fn kind_name(&self) -> String {
        self.kind()
    }
}
