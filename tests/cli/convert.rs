//! `convert`: what is written in each format.

use std::fs;

use kgraph_rocm::file::Compression;
use kgraph_rocm::rocroller::KernelGraph;
use kgraph_rocm::rocroller::command::Generation;

use crate::run::{Folder, command, kgraph, piped};
use crate::{assembly, compress, edited, gemm, samples, yaml};

#[test]
fn every_format_and_compression_round_trips() {
    let folder = Folder::new();
    for text in
        [gemm(), yaml(&samples::vector_add(Generation::Of2025)), yaml(&samples::library(2, 3))]
    {
        let mut file = folder.file("first.yaml", &text);
        for name in ["a.json", "b.dat.zlib", "c.msgpack", "d.json.gz", "e.yml"] {
            kgraph("convert -o", &[&folder.path(name), &file]).exits(0);
            file = folder.path(name);
            assert_eq!(piped("convert -", fs::read(&file).unwrap()).exits(0).out, text);
        }
    }
    kgraph("check", &[&folder.path("")]).exits(0).says("checked 6 files: 0 errors");
}

#[test]
fn what_is_unknown_is_kept_and_warned_of() {
    let library = yaml(&samples::library(2, 2))
        .replace("type: StrideAEqual", "type: Invented")
        .replace("depthU: 8", "depthU: 8\n      newKey: 1.0")
        .replace("aType: Float", "aType: Float3");
    for (text, warnings) in
        [(library, "3 warnings"), (gemm().replace("Node.Multiply", "Node.Invented"), "1 warning")]
    {
        piped("check -", &text).exits(0).says(warnings);
        let read = |text: &str| serde_yaml::from_str::<serde_yaml::Value>(text).unwrap();
        assert_eq!(read(&piped("convert -", &text).exits(0).out), read(&text));
    }
}

#[test]
fn binary_data_is_base64_in_json() {
    assert_eq!(piped("convert - --to json", "- !!binary aGk=").exits(0).out, "[\"aGk=\"]\n");
    let typed = piped("convert - --to json", gemm() + "blob: !!binary aGk=\n").exits(0);
    assert_eq!(typed.json()["blob"], "aGk=");
}

#[test]
fn a_tag_is_left_out_only_on_request() {
    let folder = Folder::new();
    for text in [String::new(), gemm(), yaml(&samples::library(1, 1))] {
        let file = folder.file("a.yaml", text + "note: [!str N, !a [!b 1]]\n");
        for name in ["b.json", "b.dat"] {
            let out = folder.path(name);
            kgraph("convert -o", &[&out, &file]).exits(1).says("note[1]").says("`--drop-tags`");
            assert_eq!(folder.names(), ["a.yaml"]);
            assert_eq!(kgraph("convert --drop-tags -o", &[&out, &file]).exits(0).err, "");
            let again = kgraph("convert --to json", &[&out]).exits(0);
            assert_eq!(again.json()["note"], serde_json::json!(["N", [1]]));
            std::fs::remove_file(out).unwrap();
        }
        assert_eq!(kgraph("convert --reformat", &[&file]).exits(0).prints("- !str").err, "");
    }
    assert_eq!(piped("convert - --to json", "[!str N]").exits(0).out, "[\"N\"]\n");

    let on_known_key = edited(&gemm(), "loopName: KLoop", "loopName: !name KLoop");
    let beside_a_kept_one = format!("note: !name a\n{on_known_key}");
    for text in [&on_known_key, &beside_a_kept_one] {
        assert_eq!(piped("convert -", text).exits(0).out, *text);
        assert_eq!(
            piped("convert - --reformat", text).exits(1).says("loopName").says("`!name`").out,
            ""
        );
    }
    assert_eq!(piped("convert - --reformat --drop-tags", on_known_key).exits(0).out, gemm());

    let llvm_string = edited(&gemm(), "loopName: KLoop", "loopName: !str KLoop");
    let converted = piped("convert - --reformat", llvm_string).exits(0);
    assert_eq!((converted.out, converted.err), (gemm(), String::new()));
}

#[test]
fn message_pack_takes_exactly_one_document() {
    let folder = Folder::new();
    for text in ["a: 1\n---\nb: 2\n", ""] {
        kgraph("convert --kind any -o", &[&folder.path("a.dat"), &folder.file("a.yaml", text)])
            .exits(1)
            .says("holds one document");
        assert_eq!(folder.names(), ["a.yaml"]);
    }
    let lines = piped("convert - --to json", "a: 1\n---\nb: 2\n").exits(0).out;
    assert_eq!(piped("convert -", lines).exits(0).out, "a: 1\n---\nb: 2\n");
}

#[test]
fn a_name_of_another_format_is_refused() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", "a: 1\n");
    for name in ["x.svg", "x.PNG", "x.toml", "x.dot.gz", "x.yaml.zst"] {
        kgraph("convert -o", &[&folder.path(name), &file]).exits(2).says("does not write");
    }
    assert_eq!(folder.names(), ["a.yaml"]);
    kgraph("convert --to yaml -o", &[&folder.path("x.dat"), &file]).exits(0).says("another format");
}

#[test]
fn what_a_format_cannot_hold_is_shown_in_its_place() {
    let start = "a: 1\nb:\n  - 2\n";
    for (format, rest, place, path) in [
        ("json", "  - .inf", "-:4:5", "b[1]"),
        ("json", "  - [.nan]", "-:4:6", "b[1][0]"),
        ("json", "  - !t [1]", "-:4:5", "b[1]"),
        ("json", "~: 3", "-:4:4", "null"),
        ("json", "[1]: 3", "-:4:6", "[\"[1]\"]"),
        ("json", "--- {c: -.inf}", "-:4:9", "c"),
        ("msgpack", "  - 18446744073709551616", "-:4:5", "b[1]"),
        ("msgpack", "!t c: 3", "-:4:7", "[\"!t c\"]"),
    ] {
        let run = piped(&format!("convert - --to {format}"), format!("{start}{rest}\n")).exits(1);
        assert_eq!(run.says(place).says(&format!("at {path}\n")).out, "");
    }
    let graph = "control:
  elements:
    - {id: 2, type: Node.NOP, weight: .inf}
    - {id: 1, type: Node.Kernel}
  incidence: []
coordinates: {elements: [], incidence: []}
mapper: {connections: []}
";
    piped("convert - --to json", graph).exits(1).says("-:3:39").says("control.elements[0].weight");
}

#[test]
#[cfg(target_os = "linux")]
fn an_order_table_is_not_held_in_memory() {
    let folder = Folder::new();
    let mut graph = samples::graph(2500);
    graph.control.order_table = kgraph_core::graph::OrderTable::Omit;
    let file = folder.file("a.yaml", yaml(&graph) + "note: null\n");
    for (format, table_size) in [("yaml", 16 << 20), ("json", 12 << 20), ("dat", 8 << 20)] {
        let out = folder.path(&format!("b.{format}"));
        let peak = |flags: &[&str]| {
            peak_memory(command().arg("convert").args(flags).arg(&file).arg("-o").arg(&out))
        };
        let without = peak(&[]);
        let with = peak(&["--order-table"]);
        assert!(fs::metadata(&out).unwrap().len() > table_size, "{format}");
        assert!(with < without + table_size, "{format}: {with} against {without}");
    }
}

/// The most that a process had in memory when it was last seen, in bytes.
#[cfg(target_os = "linux")]
fn peak_memory(command: &mut std::process::Command) -> u64 {
    let mut child = command.spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some(line) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            peak = line.trim_end_matches("kB").trim().parse::<u64>().unwrap() << 10;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success() && peak > 0);
    peak
}

#[test]
fn one_flag_chooses_the_generation() {
    let old = piped("convert - --generation 2025", gemm()).exits(0);
    let old = old.prints("nextIndex: 21").prints("edgeOrder: 0").prints("isDirect2LDS: false").out;
    piped("check -", &old).exits(0).says("0 errors, 0 warnings");
    assert_eq!(piped("convert -", &old).exits(0).out, old);
    assert_eq!(piped("convert - --generation 2026", &old).exits(0).out, gemm());

    let transposed = edited(&old, "isTransposedTile: false", "isTransposedTile: true");
    let refused = piped("convert - --generation 2026", transposed).exits(1);
    assert_eq!(refused.says("isTransposedTile: true").says("[generation]").out, "");
    piped("convert - --generation 2024", gemm()).exits(2);
    piped("convert - --generation 2025", "a: 1").exits(2).says("only rocRoller's files");
}

#[test]
fn a_graph_has_an_order_table_if_it_was_read_with_one() {
    let without = piped("convert - --no-order-table", gemm()).exits(0).out;
    assert!(gemm().contains("orderTable") && !without.contains("orderTable"));
    assert_eq!(piped("convert - --max-order-nodes 1", &without).exits(0).out, without);
    assert_eq!(piped("convert - --order-table", &without).exits(0).out, gemm());
    assert_eq!(yaml(&kgraph_yaml::from_str::<KernelGraph>(&without).unwrap()), without);

    let indented = without.replace('\n', "\n      ");
    let graph = format!("    .kernel_graph:\n      {}\n    .command", indented.trim_end());
    let kernel = edited(&assembly(""), "    .command", &graph);
    assert!(!piped("convert -", &kernel).exits(0).out.contains("orderTable"));
    piped("convert - --order-table", kernel).exits(0).prints("orderTable");
}

#[test]
fn no_file_is_replaced_by_a_part_of_itself() {
    let folder = Folder::new();
    let code = assembly("s_endpgm");
    let other = folder.file("other.yaml", "a: 1\n");
    let compressed = compress(Compression::Gzip, code.as_bytes());
    for (name, bytes) in
        [("kernel.txt", code.as_bytes()), ("kernel", code.as_bytes()), ("kernel.gz", &compressed)]
    {
        let file = folder.file(name, bytes);
        for input in [&file, &other] {
            kgraph("convert -o", &[&file, input]).exits(2).says("holds more than would be written");
        }
        assert!(kgraph_rocm::save(&file, &samples::gemm()).is_err());
        assert_eq!(fs::read(file).unwrap(), bytes);
    }
    let command = yaml(&samples::vector_add(Generation::Of2026)).replace('\n', "\n      ");
    let metadata = piped("convert -", code).exits(0).out;
    let metadata = edited(&metadata, "is-null: true\n", &format!("{}\n", command.trim_end()));
    let file = folder.file("metadata.yaml", &metadata);
    kgraph("convert --kind command -o", &[&file, &file]).exits(2).says("name another file");
    kgraph("convert -o", &[&file, &file]).exits(0);
    assert_eq!(fs::read_to_string(file).unwrap(), metadata);
}

#[test]
fn a_plain_text_is_not_folded_over_itself() {
    let folder = Folder::new();
    let code = ".text\n.globl gemm\ns_nop 0\ns_endpgm\n";
    let file = folder.file("kernel.txt", code);
    kgraph("convert -o", &[&file, &file]).exits(2).says("holds more than would be written");
    assert_eq!(std::fs::read_to_string(file).unwrap(), code);
}

#[test]
fn yaml_keeps_its_text_unless_it_is_reformatted() {
    let folder = Folder::new();
    let untyped = "# why 64\ntile: &t [64, 32]\nspare: *t\nmode: 000\nswap: no\n--- 2 # more\n";
    let typed =
        [gemm(), yaml(&samples::vector_add(Generation::Of2025)), yaml(&samples::library(2, 3))];
    let logic = samples::logic::logic_file(2, 3).to_yaml().unwrap();
    for text in typed.into_iter().chain([logic, untyped.into()]) {
        let mine = format!("\u{feff}# mine\n\n{text}").replace('\n', "\r\n");
        let file = folder.file("a.yaml", &mine);
        kgraph("convert -o", &[&file, &file]).exits(0);
        assert_eq!(fs::read_to_string(&file).unwrap(), mine);
        let afresh = piped("convert - --reformat", &mine).exits(0).out;
        assert!(
            afresh == text || text == untyped && afresh.starts_with("tile:\n  - 64\n"),
            "{afresh}"
        );
    }
}

#[test]
fn only_what_a_flag_asks_for_and_what_is_invalid_changes() {
    assert_eq!(
        piped("convert -", "a: [8]#[8, 64]\nb: no\n").exits(0).out,
        "a: [8] #[8, 64]\nb: no\n"
    );
    for (flag, text) in [
        ("--no-order-table", gemm()),
        ("--order-table", piped("convert - --reformat --no-order-table", gemm()).exits(0).out),
        ("--generation 2026", yaml(&samples::vector_add(Generation::Of2025))),
    ] {
        let kept = piped(&format!("convert - {flag}"), format!("# mine\n\n{text}")).exits(0).out;
        let afresh = piped(&format!("convert - --reformat {flag}"), &text).exits(0).out;
        let read = |text: &str| kgraph_yaml::from_str::<kgraph_yaml::Value>(text).unwrap();
        assert!(kept.starts_with("# mine\n\n") && afresh != text, "{flag}");
        assert_eq!(read(&kept), read(&afresh), "{flag}");
    }
}

#[test]
fn a_large_dump_is_edited_only_if_it_has_something_to_keep() {
    let dump = edited(&yaml(&samples::graph(200)), "id: 1\n", "id:   0x1\n");
    let converted =
        |flags: &str, text: &str| piped(&format!("convert - {flags}"), text).exits(0).out;
    assert!(converted("", &dump) == dump);
    assert!(
        converted("--no-order-table", &dump) == converted("--no-order-table --reformat", &dump)
    );
    let lenient = dump.clone() + "note: [+, -]\n";
    assert!(converted("", &lenient) == converted("--reformat", &lenient));
    for mine in
        [format!("# mine\n{dump}"), dump.replace('\n', "\r\n"), dump.replace("0x1", "&a 0x1")]
    {
        let kept = converted("--no-order-table", &mine);
        assert!(kept.contains("0x1") && !kept.contains("orderTable"));
    }
}

#[test]
fn a_library_keeps_its_text_and_is_repaired_too() {
    let text = format!("# mine\n{}", yaml(&samples::library(2, 2)));
    assert_eq!(piped("convert -", &text).exits(0).out, text);
    let repaired = piped("convert -", format!("{text}more: [8]#[8, 64]\n")).exits(0).out;
    assert_eq!(repaired, format!("{text}more: [8] #[8, 64]\n"));
}
