//! Named changes to a document, which are run in turn.

use std::fmt::Display;
use std::sync::Arc;

use educe::Educe;
use indexmap::IndexMap;
use kgraph_core::text::unknown_name;
use serde::Serialize;

use crate::{
    Conversion, Diagnostic, Document, Error, FileError, Format, Input, Refusal, Rewriter, Source,
};

/// The passes that a tool has for documents of type `T`.
#[derive(Educe)]
#[educe(Debug(bound(false)), Default)]
pub struct Passes<T>(#[educe(Debug(ignore))] IndexMap<&'static str, Box<Run<T>>>);

type Run<T> = dyn Fn(&mut T) -> Result<(), String> + Send + Sync;

impl<T> Passes<T> {
    /// Adds a pass.
    pub fn add<E: Display>(
        &mut self,
        name: &'static str,
        run: impl Fn(&mut T) -> Result<(), E> + Send + Sync + 'static,
    ) {
        let run = Box::new(move |document: &mut T| run(document).map_err(|why| why.to_string()));
        self.0.entry(name).or_insert(run);
    }

    fn find(&self, name: &str) -> Result<&Run<T>, Refusal> {
        self.0.get(name).map(Box::as_ref).ok_or_else(|| {
            let names: Vec<_> = self.0.keys().copied().collect();
            Refusal::Question(unknown_name("pass", name, &names))
        })
    }
}

impl<T: Document + Serialize + 'static> Passes<T> {
    /// Loads a file, runs the named passes, and gives the function that writes the result.
    ///
    /// A pass that fails is refused, and so is one that leaves an error in a document that had none.
    pub fn run<'s>(
        &self,
        names: &[String],
        source: &'s Source,
        conversion: Conversion,
    ) -> Result<Rewriter<'s>, FileError> {
        let input = source.input();
        let mut document: T = input.load().map_err(|error| source.blame(error))?;
        let was_sound = !source.check().iter().any(Diagnostic::is_error);
        for name in names {
            let failed = |why| source.blame(Refusal::PassFailed { name: name.clone(), why });
            self.find(name)?(&mut document).map_err(failed)?;
            if was_sound && let Some(fault) = first_error(&document, source) {
                return Err(failed(format!("its result is faulty: {fault}")));
            }
        }
        Ok(input.rewriter(document, source.fitted(conversion)))
    }
}

/// What a check of the written document would give first.
fn first_error(document: &impl Serialize, source: &Source) -> Option<String> {
    let limits = source.input().limits();
    let check = || {
        let input =
            Input::from_bytes("result.yaml", Format::Yaml.encode(document, limits)?, limits)?;
        Ok::<_, Error>(Source::new(&input, Arc::clone(&source.kind)).check())
    };
    match check() {
        Ok(found) => Some(found.into_iter().find(Diagnostic::is_error)?.finding.to_string()),
        Err(error) => Some(error.to_string()),
    }
}
