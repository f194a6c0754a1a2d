//! kgraph beside its peers, as Markdown tables: `cargo bench -- [section...]`.

mod build_time;
mod check;
mod formats;
mod graphs;
mod growth;
mod inputs;
mod logic;
mod measure;
mod page;
mod select;

use inputs::Sample;
use kgraph_samples as samples;

type Section = fn(&[Sample]);

const SECTIONS: &[(&str, Section)] = &[
    ("load", formats::load),
    ("save", formats::save),
    ("yaml", formats::other_yaml_crates),
    ("untyped", formats::untyped),
    ("msgpack", formats::message_pack),
    ("logic", logic::check),
    ("walk", graphs::walk),
    ("view", page::view),
    ("select", select::compare),
    ("answers", graphs::answers),
    ("edit", graphs::edit),
    ("check", check::compare),
    ("growth", growth::compare),
    ("build", build_time::compare),
];

fn main() {
    if let Some(file) = std::env::var_os(growth::CALLS_ON) {
        return growth::print_calls(file.as_ref());
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let samples = inputs::samples();
    for (_, run) in SECTIONS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        run(&samples);
    }
}
