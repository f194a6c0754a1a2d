//! kgraph beside its peers, as Markdown tables: `cargo bench -- [section...]`.

mod build_time;
mod commands;
mod derives;
mod edits;
mod formats;
mod graphs;
mod inputs;
mod logic;
mod measure;
mod page;
mod select;
mod yaml_kinds;
mod yaml_texts;

use inputs::Sample;
use kgraph_samples as samples;

type Section = fn(&[Sample]);

const SECTIONS: &[(&str, Section)] = &[
    ("load", formats::load),
    ("save", formats::save),
    ("yaml", formats::other_yaml_crates),
    ("untyped", formats::untyped),
    ("kinds", yaml_kinds::compare),
    ("update", edits::compare),
    ("msgpack", formats::message_pack),
    ("logic", logic::check),
    ("merge", logic::merge),
    ("walk", graphs::walk),
    ("view", page::view),
    ("select", select::compare),
    ("edit", graphs::edit),
    ("derive", derives::compare),
    ("strict", derives::strict),
    ("commands", commands::on_samples),
    ("growth", commands::growth),
    ("build", build_time::compare),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let samples = inputs::samples();
    for (_, run) in SECTIONS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        run(&samples);
    }
    measure::print_worst();
}
