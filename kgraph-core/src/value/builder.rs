//! Turning a typed value into a `Value`.

use serde::Serialize;
use serde::ser::Error as _;

use super::writer::{map_of, tagged};
use super::{Error, Value};
use crate::tokens::{self, Scalar, Shape, Sink};

/// The value that a `T` is written as. Serde's enum variants with data become [`Value::Tagged`].
pub fn to_value<T: Serialize + ?Sized>(value: &T) -> Result<Value, Error> {
    build(&|sink| tokens::write(value, sink))
}

#[inline(never)]
fn build(write: &dyn Fn(&mut dyn Sink) -> Result<(), Error>) -> Result<Value, Error> {
    let mut builder = Builder::default();
    write(&mut builder)?;
    if builder.open.is_empty() { Ok(builder.whole) } else { Err(unbalanced()) }
}

#[derive(Default)]
struct Builder {
    /// What is open, outermost first, and where in `members` its own start.
    open: Vec<(Open, usize)>,
    /// Items, and keys and values by turns.
    members: Vec<Value>,
    whole: Value,
}

enum Open {
    Collection(Shape),
    Variant(&'static str),
}

impl Builder {
    fn add(&mut self, value: Value) -> Result<(), Error> {
        if self.open.is_empty() {
            self.whole = value;
        } else {
            self.members.push(value);
        }
        Ok(())
    }
}

impl Sink for Builder {
    fn is_human_readable(&self) -> bool {
        true
    }

    fn scalar(&mut self, scalar: Scalar<'_>) -> Result<(), Error> {
        self.add(scalar.to_value())
    }

    fn tagged(&mut self, value: Value) -> Result<(), Error> {
        self.add(value)
    }

    fn begin(&mut self, shape: Shape, _: Option<usize>) -> Result<(), Error> {
        self.open.push((Open::Collection(shape), self.members.len()));
        Ok(())
    }

    fn begin_variant(&mut self, name: &'static str) -> Result<(), Error> {
        self.open.push((Open::Variant(name), self.members.len()));
        Ok(())
    }

    fn item(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn key(&mut self, key: Scalar<'_>) -> Result<(), Error> {
        self.compound_key(key.to_value())
    }

    fn compound_key(&mut self, key: Value) -> Result<(), Error> {
        self.members.push(key);
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        let (open, start) = self.open.pop().ok_or_else(unbalanced)?;
        let value = match open {
            Open::Collection(Shape::List) => Value::List(self.members.split_off(start)),
            Open::Collection(Shape::Map) => map_of(self.members.drain(start..))?,
            Open::Variant(name) => {
                let payload = self.members.drain(start..).next().ok_or_else(unbalanced)?;
                tagged(Some(name), payload)
            }
        };
        self.add(value)
    }
}

fn unbalanced() -> Error {
    Error::custom("a `Serialize` impl went on after an error, and left a collection open")
}
