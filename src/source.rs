//! An input file, whose errors come as reports.

use std::io::{self, Read};
use std::path::Path;

use kgraph_core::{EnumCase, Finding, Value};
use kgraph_rocm::file::{Document, Error, Input, Kind};
use kgraph_rocm::rocroller::KernelGraph;

use crate::args::Reading;
use crate::failure::{Failure, Outcome};
use crate::report;

pub(crate) struct Source {
    pub(crate) input: Input,
    pub(crate) kind: Kind,
}

/// Runs `$body` with `$type` as the document type of a kind.
macro_rules! with_document_type {
    ($kind:expr, |$type:ident| $body:expr) => {{
        use kgraph_rocm::file::Kind;
        use kgraph_rocm::{rocroller, tensile};
        match $kind {
            Kind::Graph => with_document_type!($type = rocroller::KernelGraph, $body),
            Kind::Command => with_document_type!($type = rocroller::Command, $body),
            Kind::Expression => with_document_type!($type = rocroller::Expr, $body),
            Kind::Kernel => with_document_type!($type = rocroller::kernel::Metadata, $body),
            Kind::Tensile => with_document_type!($type = tensile::SolutionLibrary, $body),
            _ => with_document_type!($type = kgraph_core::Value, $body),
        }
    }};
    ($type:ident = $document:ty, $body:expr) => {{
        type $type = $document;
        $body
    }};
}

pub(crate) use with_document_type;

impl Source {
    pub(crate) fn try_open(path: &Path, reading: Reading) -> Result<Self, Error> {
        let input = if path == "-" {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes)?;
            Input::from_bytes(path, bytes, reading.limits())?
        } else {
            Input::open(path, reading.limits())?
        };
        if reading.kind.is_none()
            && input
                .text()
                .is_some_and(|text| text.trim_start_matches('\u{feff}').trim().is_empty())
        {
            let message = "this file is empty; `--kind any` takes it for a stream of no documents";
            return Err(input.diagnose::<Value>(Finding::error(
                "empty-file",
                Default::default(),
                message,
            )));
        }
        Ok(Self { kind: reading.kind.unwrap_or_else(|| input.kind()), input })
    }

    pub(crate) fn open(path: &Path, reading: Reading) -> Outcome<Self> {
        Self::try_open(path, reading).map_err(|error| failure(path, None, error))
    }

    pub(crate) fn fail(&self, mut error: Error) -> Failure {
        // Libraries have been shipped with such faults, so there has to be a way to look at them.
        if let (Kind::Tensile, Error::Faulty(diagnostic)) = (self.kind, &mut error)
            && matches!(diagnostic.finding.rule, "wrong-type" | "wrong-length" | "missing-key")
        {
            diagnostic.finding.message += "; `--kind any` opens the file as it is";
        }
        failure(self.input.path(), self.input.text(), error)
    }

    /// Loads a document to look at.
    pub(crate) fn view<T: Document>(&self) -> Outcome<T> {
        self.input.load_lossy().map_err(|error| self.fail(error))
    }

    pub(crate) fn graph(&self) -> Outcome<KernelGraph> {
        match self.kind {
            Kind::Graph | Kind::Kernel => self.view(),
            other => {
                // A file that is not even YAML has no kind, and that is the thing to say.
                if other == Kind::Any {
                    self.input.documents().map_err(|error| self.fail(error))?;
                }
                let (file, kind) = (self.input.path().display(), other.name());
                Err(Failure::CouldNotRun(format!(
                    "{file} holds no kernel graph: its kind is `{kind}`"
                )))
            }
        }
    }
}

pub(crate) fn failure(path: &Path, text: Option<&str>, error: Error) -> Failure {
    match error {
        Error::Faulty(diagnostic) => Failure::Faulty {
            report: report::diagnostic(path, text, &diagnostic),
            file: path.into(),
            diagnostic,
        },
        other => Failure::CouldNotRun(format!("cannot read {}: {other}", path.display())),
    }
}
