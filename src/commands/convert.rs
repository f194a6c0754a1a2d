//! `kgraph convert`.

use std::collections::HashSet;
use std::io::{self, IsTerminal};

use kgraph_core::graph::OrderTable;
use kgraph_core::text::abridged;
use kgraph_core::{Finding, Path, Value};
use kgraph_rocm::file::{Compression, Error, Format, Kind, Limits};
use kgraph_rocm::rocroller::KernelGraph;
use kgraph_rocm::rocroller::kernel::Metadata;

use crate::args::{Convert, Reading, Target};
use crate::failure::{Failure, Outcome};
use crate::source::{Source, with_document_type};
use crate::{output, report};

pub(super) fn run(args: &Convert, reading: Reading) -> Outcome {
    let output = args.output.as_deref();
    let format = match (args.to, output.and_then(Format::of)) {
        (_, Some(Format::Assembly)) => {
            return Err(Failure::CouldNotRun(
                "assembly is read, but not written; name a .yaml file".into(),
            ));
        }
        (Some(Target::Yaml), _) => Format::Yaml,
        (Some(Target::Json), _) => Format::Json,
        (Some(Target::Msgpack), _) => Format::MessagePack,
        (None, named) => named.unwrap_or(Format::Yaml),
    };
    if format == Format::MessagePack
        && output.is_none_or(|path| path == "-")
        && io::stdout().is_terminal()
    {
        return Err(Failure::CouldNotRun(
            "MessagePack is not for a terminal; use `-o` or a pipe".into(),
        ));
    }
    let (source, limits) = (Source::open(&args.file, reading)?, reading.limits());
    let table = if args.no_order_table {
        OrderTable::Omit
    } else {
        OrderTable::UpTo(limits.max_order_nodes)
    };
    let bytes = encode(&source, format, table, limits).map_err(|error| source.fail(error))?;
    match output.and_then(Compression::of) {
        Some(compression) => output::save(output, &compression.compress(&bytes)?),
        None => output::save(output, &bytes),
    }
}

fn encode(
    source: &Source,
    format: Format,
    table: OrderTable,
    limits: Limits,
) -> Result<Vec<u8>, Error> {
    let input = &source.input;
    match source.kind {
        Kind::Graph => {
            let mut graph: KernelGraph = input.load()?;
            graph.control.order_table = table;
            format.encode(&graph, limits)
        }
        Kind::Kernel => {
            let mut metadata: Metadata = input.load()?;
            let graphs =
                metadata.kernels.iter_mut().filter_map(|kernel| kernel.graph.as_mut()?.0.as_mut());
            graphs.for_each(|graph| graph.control.order_table = table);
            format.encode(&metadata, limits)
        }
        Kind::Any => {
            let mut documents = input.documents()?;
            let tags: usize =
                documents.iter_mut().filter(|_| format != Format::Yaml).map(drop_tags).sum();
            if tags > 0 {
                output::note(&report::warning(&format!(
                    "only YAML has tags, so {} left out",
                    report::counted(tags, "tag")
                )));
            }
            if format == Format::Json
                && let Some(key) = documents.iter().find_map(unfit_key)
            {
                let message = format!(
                    "JSON's keys are strings, and `{}` is none or would repeat one",
                    abridged(&key.to_string())
                );
                return Err(input.diagnose::<Value>(Finding::error(
                    "cannot-write",
                    Path::default(),
                    message,
                )));
            }
            let encoded: Result<Vec<_>, _> =
                documents.iter().map(|document| format.encode(document, limits)).collect();
            Ok(encoded?.join(if format == Format::Yaml { &b"---\n"[..] } else { b"" }))
        }
        kind => with_document_type!(kind, |T| format.encode(&input.load::<T>()?, limits)),
    }
}

/// Says how many there were.
fn drop_tags(value: &mut Value) -> usize {
    match value {
        Value::List(items) => items.iter_mut().map(drop_tags).sum(),
        Value::Map(map) => map.iter_mut().map(|entry| drop_tags(entry.1)).sum(),
        Value::Tagged(tagged) => {
            *value = std::mem::take(&mut tagged.1);
            1 + drop_tags(value)
        }
        _ => 0,
    }
}

/// A key that has no text of its own within its mapping, as `1` has not beside `"1"`.
fn unfit_key(value: &Value) -> Option<&Value> {
    let Value::Map(map) = value else { return value.as_list()?.iter().find_map(unfit_key) };
    let mut texts = HashSet::new();
    map.iter().find_map(|(key, value)| {
        let is_scalar = matches!(key, Value::String(_) | Value::Number(_) | Value::Bool(_));
        if is_scalar && texts.insert(key.key_text()) { unfit_key(value) } else { Some(key) }
    })
}
