//! The keys that a value of serde's would write, if their fields held something else.

use serde::Serialize;

use crate::Value;
use crate::tokens::{self, Scalar, Shape, Sink};
use crate::value::Error;

/// Those that `skip_serializing_if` leaves out, at any depth.
pub(super) fn skipped_keys(value: &impl Serialize) -> Vec<&'static str> {
    let mut keys = SkippedKeys(Vec::new());
    // What cannot be written has no more keys to show.
    tokens::write(value, &mut keys).ok();
    keys.0
}

struct SkippedKeys(Vec<&'static str>);

macro_rules! ignore {
    ($($method:ident($($argument:ty),*))*) => {$(
        fn $method(&mut self, $(_: $argument),*) -> Result<(), Error> {
            Ok(())
        }
    )*};
}

impl Sink for SkippedKeys {
    fn is_human_readable(&self) -> bool {
        true
    }

    fn skipped_key(&mut self, name: &'static str) {
        if !self.0.contains(&name) {
            self.0.push(name);
        }
    }

    ignore! {
        scalar(Scalar<'_>) tagged(Value) begin(Shape, Option<usize>) begin_variant(&'static str)
        item() key(Scalar<'_>) compound_key(Value) close()
    }
}
