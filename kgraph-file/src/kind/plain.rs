//! The kind of a type of which nothing more is said.

use std::fmt;
use std::marker::PhantomData;

use kgraph_core::{Value, json_schema, search, to_value};
use serde::Serialize;

use super::interface::{Faults, Kind, Rewriter};
use crate::diff::{Comparison, Diff};
use crate::{Conversion, Document, Error, FileError, Input, Quirks, Summary};

/// The files whose document is a `T`, with no rules but those of its type.
pub struct Plain<T>(PhantomData<fn() -> T>);

impl<T> Default for Plain<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T> fmt::Debug for Plain<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Plain")
    }
}

impl<T: Document + Serialize> Plain<T> {
    /// The document as it is written, so that neither a spelling nor an absent default counts.
    fn value(input: &Input) -> Result<Value, Error> {
        Ok(to_value(&input.load_lossy::<T>()?)?)
    }
}

impl<T: Document + Serialize + 'static> Kind for Plain<T> {
    fn name(&self) -> &'static str {
        "document"
    }

    fn schema(&self) -> Value {
        json_schema::<T>()
    }

    fn faults(&self, input: &Input) -> Result<Faults, Error> {
        if search::keeps_unknown(&input.load_lossy::<T>()?) {
            return input.misfits::<T>().map(Faults::from);
        }
        Ok(Faults::default())
    }

    fn load_faults(&self, input: &Input) -> Result<Faults, Error> {
        input.misfits::<T>().map(Faults::from)
    }

    fn quirks(&self) -> Quirks {
        T::QUIRKS
    }

    fn summary(&self, input: &Input) -> Result<Summary, Error> {
        Summary::from_stream(self.name(), &[Self::value(input)?])
    }

    fn diff(&self, old: &Input, new: &Input) -> Result<Comparison, FileError> {
        let before = Self::value(old).map_err(|error| old.blame(error))?;
        let after = Self::value(new).map_err(|error| new.blame(error))?;
        Ok(Diff::between_streams(vec![before], vec![after]).into())
    }

    fn convert<'i>(&self, input: &'i Input, conversion: Conversion) -> Result<Rewriter<'i>, Error> {
        Ok(input.rewriter(input.load::<T>()?, conversion))
    }
}
