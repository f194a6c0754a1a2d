//! What reaches a terminal or a pipe.

use std::io::Read;
use std::process::Stdio;

use crate::run::{Folder, command, kgraph, piped};
use crate::{gemm, samples, yaml};

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut graph = samples::graph(5000);
    graph.control.order_table = kgraph_core::graph::OrderTable::Omit;
    let file = folder.file("a.yaml", yaml(&graph));
    for words in [&["walk"][..], &["convert", "--no-order-table"]] {
        let mut child = command()
            .args(words)
            .arg(&file)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn text_from_a_file_stays_text() {
    let text = gemm()
        .replace("KLoop", r#""a\e[2J\u009b\"];\\N\n""#)
        .replace("Node.Multiply", r#""Node.\e[2J""#);
    for words in
        ["walk -", "check -", "info -", "info - --json", "draw -", "order - 3 7", "convert -"]
    {
        let run = piped(words, &text).exits(0);
        assert!(run.out.contains("[2J") || run.err.contains("[2J"), "{words}");
        assert!(!(run.out + &run.err).contains(['\x1b', '\u{9b}']), "{words}");
    }
    piped("draw -", &text).exits(0).prints(r#"loopName: a\\u{1b}[2J\\u{9b}\"];\\N\\n\ncondition"#);
}

#[test]
fn an_excerpt_of_a_long_line_is_short() {
    let text = format!("[{}}}{}]", "1, ".repeat(4000), ", 2".repeat(2000));
    let run = piped("check -", text).exits(1).says("-:1:12002: error").says("1, 1, }, 2, 2");
    assert!(run.err.len() < 400);
}

#[test]
fn help_has_examples_and_completions_exist() {
    for subcommand in ["", "check", "info", "walk", "order", "convert", "diff", "draw", "schema"] {
        let help = kgraph(&format!("{subcommand} --help"), &[]).exits(0).out;
        let (_, examples) = help.split_once("\nExample").unwrap();
        assert!(examples.contains(&format!("\n  kgraph {subcommand}")), "{help}");
    }
    kgraph("--version", &[]).exits(0).prints(env!("CARGO_PKG_VERSION"));
    kgraph("completions bash", &[]).exits(0).prints("--no-order-table");
}
