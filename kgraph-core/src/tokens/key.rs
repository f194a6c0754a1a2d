//! Passing a scalar key on as it comes, which spares each key an allocation.

use serde::ser::Error as _;

use super::{Scalar, Shape, Sink};
use crate::Error;
use crate::Value;

/// Gives a scalar to a sink as a key, and stops at anything else.
pub(super) struct ScalarKey<'s> {
    pub(super) sink: &'s mut dyn Sink,
    /// Whether it has stopped, and the sink has been given nothing.
    pub(super) is_compound: bool,
}

impl ScalarKey<'_> {
    fn stop(&mut self) -> Result<(), Error> {
        self.is_compound = true;
        Err(Error::custom("the key is no scalar"))
    }
}

impl Sink for ScalarKey<'_> {
    /// As for a compound key, which is made a `Value`.
    fn is_human_readable(&self) -> bool {
        true
    }

    fn scalar(&mut self, key: Scalar<'_>) -> Result<(), Error> {
        self.sink.key(key)
    }

    fn tagged(&mut self, _: Value) -> Result<(), Error> {
        self.stop()
    }

    fn begin(&mut self, _: Shape, _: Option<usize>) -> Result<(), Error> {
        self.stop()
    }

    fn begin_variant(&mut self, _: &'static str) -> Result<(), Error> {
        self.stop()
    }

    fn item(&mut self) -> Result<(), Error> {
        self.stop()
    }

    fn key(&mut self, _: Scalar<'_>) -> Result<(), Error> {
        self.stop()
    }

    fn compound_key(&mut self, _: Value) -> Result<(), Error> {
        self.stop()
    }

    fn close(&mut self) -> Result<(), Error> {
        self.stop()
    }
}
