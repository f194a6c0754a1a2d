//! The built binary, in scratch folders.

mod run;
mod samples;

use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::process::Stdio;

use kgraph_core::Value;
use kgraph_rocm::file::Compression;
use kgraph_rocm::rocroller::command::Generation;
use run::{command, finish, kgraph, piped};
use serde_json::json;

fn yaml(document: &impl serde::Serialize) -> String {
    kgraph_yaml::to_string(document).unwrap()
}

fn gemm() -> String {
    yaml(&samples::gemm())
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }
}

#[test]
fn a_walk_reads_like_a_program() {
    let expected = " 1  Kernel
 2    Assign c26 = 0.0 (ACCVGPR x16)  [DEST: MacroTile c26]
 3    ForLoopOp KLoop while c37 < 16  [ForLoop c37]
        initialize:
 4        Assign c37 = 0 (SGPR)  [DEST: ForLoop c37]
        body:
 5        LoadTiled Half  [MacroTile c2, User c1]
 6        LoadTiled Half  [MacroTile c14, User c13]
 7        Multiply scaleA=None scaleB=None  [DEST: MacroTile c26, LHS: MacroTile c2, RHS: MacroTile c14]
        increment:
 8        Assign c37 = c37 + 1 (SGPR)  [DEST: ForLoop c37]
 9    Assign c26 = 0.5 * c26 (VGPR x16)  [DEST: MacroTile c26]
10    StoreTiled Float  [MacroTile c26, User c25]
";
    assert_eq!(piped("walk -", gemm()).exits(0).out, expected);
    piped("walk - --depth 1", gemm()).says("< 16 { ... }");
    assert_eq!(
        piped("walk - --from 3 --json", gemm()).json()[1],
        json!({ "id": 4, "depth": 1, "type": "Assign", "parent": 3, "section": "initialize" })
    );
    piped("walk - --from 11", gemm()).exits(2).says("11 is a Body edge");
}

#[test]
fn order_says_why() {
    piped("order - 4 7", gemm())
        .exits(0)
        .says("LeftFirst: Assign #4 runs before Multiply #7")
        .says("ForLoopOp #3 -Initialize-> Assign #4");
    piped("order - 7 1", gemm()).says("LeftInBodyOfRight");
    assert_eq!(piped("order - 5 6 --json", gemm()).json()["reason"]["ancestor"], 3);
}

#[test]
fn diff_names_what_a_pass_did() {
    let (folder, mut graph) = (Folder::new(), samples::gemm());
    let before = folder.file("before.yaml", gemm());
    graph.control.remove_node(kgraph_core::graph::NodeId(10)).unwrap();
    graph.mapper.connections[0].coordinate.0 = 2;
    let after = yaml(&graph)
        .replace("UInt32, value: 16}}", "UInt32, value: 32}}")
        .replace(" 18: [8]", " 18: [4]")
        .replace(" 8: [18]", " 8: []");
    let after = folder.file("after.yaml", after.replace(" 4: [13]", " 4: [13, 18]"));
    let run = kgraph("diff", &[&before, &after])
        .exits(1)
        .says("condition: c37 < 16  =>  c37 < 32")
        .says("- StoreTiled #10")
        .says("3 -> 8  =>  3 -> 4");
    assert!(
        run.out.starts_with("control: 2 removed, 1 changed, 1 rewired\nconnections: 1 changed\n"),
        "{}",
        run.out
    );
    assert_eq!(
        kgraph("diff --json", &[&before, &after]).json()["changes"][2]["fields"][0]["path"],
        "condition"
    );
}

#[test]
fn diff_allows_six_digits_and_matches_by_tag_and_index() {
    let folder = Folder::new();
    let literal = |value: &str| {
        folder.file(
            &format!("{value}.yaml"),
            format!("{{type: LiteralValue, dataType: Float, value: {value}}}"),
        )
    };
    kgraph("diff", &[&literal("0.333333343"), &literal("0.333333")]).exits(0);
    kgraph("diff", &[&literal("0.333333343"), &literal("0.3333331")]).exits(1);
    let text = yaml(&samples::vector_add(Generation::Of2026));
    let changed = text
        .replace("inputs: [1, 5, 3, 7]", "inputs: [7, 5, 3, 1]")
        .replace("srcTag: 10", "srcTag: 9");
    kgraph("diff", &[&folder.file("a.yaml", text), &folder.file("b.yaml", changed)])
        .says("operations: 1 changed\n")
        .says("T_Store_Linear #13");
    let mut library = samples::library(3, 4);
    library.solutions_mut().reverse();
    library.solutions_mut()[0].debug_kernel = true;
    let run = kgraph(
        "diff",
        &[
            &folder.file("a.yaml", yaml(&samples::library(3, 3))),
            &folder.file("b.yaml", yaml(&library)),
        ],
    );
    run.says("solutions: 1 changed\nlibrary: 1 added\n")
        .says("solution 2\n      debugKernel: false  =>  true");
}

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
            assert_eq!(piped("convert -", fs::read(&file).unwrap()).out, text);
        }
    }
    kgraph("check", &[&folder.path("")]).exits(0).says("checked 6 files: 0 errors");
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    for text in
        [gemm(), yaml(&samples::vector_add(Generation::Of2025)), yaml(&samples::library(2, 3))]
    {
        let value: Value = kgraph_yaml::from_str(&text).unwrap();
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let wider: String = text.lines().map(|line| format!("   {line}  # note\n\n")).collect();
        let variants = [
            format!("\u{feff}%YAML 1.1\n---\n{text}...\n").replace('\n', "\r\n"),
            text.replace('\n', " \t\r"),
            text.trim_end().replace(": 1\n", ": '1'\n").replace(": false", ": \"false\""),
            wider,
            samples::with_sorted_keys(&value),
            serde_yaml::to_string(&value).unwrap(),
        ];
        let folder = Folder::new();
        let clean = folder.file("clean.yaml", &text);
        for variant in variants
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            let file = folder.file("variant.yaml", variant);
            kgraph("check", &[&file]).exits(0).says("0 warnings");
            kgraph("diff", &[&clean, &file]).exits(0);
        }
        piped("check -", text.replace("\n    ", "\n\t")).exits(1).says("a tab cannot indent");
    }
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
        assert_eq!(read(&piped("convert -", &text).out), read(&text));
    }
}

#[test]
fn pitfall_12_all_mistyped_values_are_found_in_one_run() {
    let text = yaml(&samples::library(2, 2))
        .replacen("SourceSwap: false", "SourceSwap: 1", 1)
        .replacen("aType: Float", "aType: false", 1)
        .replace("depthU: 8", "depthU: true");
    let (folder, paths) = (
        Folder::new(),
        [
            "[0].sizeMapping.depthU",
            "[0].sizeMapping.SourceSwap",
            "[0].problemType.aType",
            "[1].sizeMapping.depthU",
        ],
    );
    kgraph("convert --kind any -o", &[&folder.path("a.dat"), &folder.file("a.yaml", text)])
        .exits(0);
    for (name, place) in [("a.yaml", "line"), ("a.dat", "offset")] {
        let findings =
            kgraph("check --json", &[&folder.path(name)]).exits(1).json()["files"][0]["findings"]
                .take();
        let findings = findings.as_array().unwrap();
        assert_eq!(
            findings
                .iter()
                .map(|it| it["path"].as_str().unwrap().replace("solutions", ""))
                .collect::<Vec<_>>(),
            paths
        );
        assert!(findings.is_sorted_by(|a, b| a[place].as_u64() < b[place].as_u64()));
        kgraph("convert", &[&folder.path(name)]).exits(1).says("`--kind any` opens the file");
    }
    let logic = "- {SolutionIndex: 0, SourceSwap: 1, DirectToLds: 0}\n- {SolutionIndex: 1, SourceSwap: false, DirectToLds: true}\n";
    for logic in [logic.into(), format!("Solutions:\n{logic}")] {
        piped("check -", logic).exits(0).says("`SourceSwap` is a boolean in 1").says("2 warnings");
    }
}

#[test]
fn nulls_and_the_keys_of_a_generation_are_warned_of() {
    let with = |line: &str| {
        let text = yaml(&samples::library(2, 2));
        piped("check -", text.replace("debugKernel:", &format!("{line}\n    debugKernel:")))
            .exits(0)
    };
    with("ideals: null").says("counts as absent or empty (and 1 more)");
    with("kernelName: k")
        .says("missing key `transA`, which TensileLite of 2024 needs (and 1 more)");
    with("kernelName: k\n    taskPredicate: {type: TruePred}")
        .says("`WaveGroup`, which TensileLite of 2026");
}

#[test]
fn the_indexed_layout_is_checked_within_its_blob() {
    let check = |from: &str, to: &str| {
        let plain: Value =
            kgraph_yaml::from_str(&yaml(&samples::library(2, 2)).replace(from, to)).unwrap();
        let (mut blob, mut index) = (Vec::new(), Vec::new());
        for (place, solution) in plain["solutions"].as_list().unwrap().iter().enumerate() {
            let piece = rmp_serde::to_vec(solution).unwrap();
            index.extend([place, blob.len(), piece.len()].map(|number| number as u64));
            blob.extend(piece);
        }
        let entries = [
            ("format_version", 2.into()),
            ("solutions_blob", Value::Bytes(blob.into())),
            ("solutions_index", index.into_iter().collect()),
            ("library", plain["library"].clone()),
        ];
        let bytes = rmp_serde::to_vec(&Value::Map(entries.into_iter().collect())).unwrap();
        (piped("check --json -", &bytes), bytes)
    };
    assert_eq!(check("aType: Float", "aType: Float3").0.exits(0).json()["warnings"], 1);
    let (run, bytes) = check("depthU: 8", "depthU: true");
    let report = run.exits(1).json();
    let offsets = [0, 1].map(|at| report["files"][0]["findings"][at]["offset"].as_u64().unwrap());
    assert!(offsets[0] < offsets[1]);
    assert!(offsets.iter().all(|&offset| bytes[..=offset as usize].ends_with(b"depthU\xc3")));
}

#[test]
fn a_shard_has_its_parents_extension_and_is_checked() {
    let folder = Folder::new();
    let parent = folder.file("all.yml", "solutions: []\nlibrary: {type: Placeholder, value: part}");
    kgraph("check", &[&parent]).exits(0).says("there is no file `part.yml`");
    folder.file("part.yml", "solutions: []\nlibrary: {type: Single, index: 7}");
    kgraph("check", &[&parent]).exits(0).says("no solution has the index 7");
    folder.file("part.yml", yaml(&samples::library(2, 2)));
    kgraph("check", &[&parent]).exits(0).says("0 warnings");
}

#[test]
fn an_assembly_file_is_walked_with_its_own_line_numbers() {
    let assembly = |graph: &str| {
        let graph: String = graph.lines().map(|line| format!("      {line}\n")).collect();
        let counts = [
            "kernarg_segment_size",
            "group_segment_fixed_size",
            "private_segment_fixed_size",
            "kernarg_segment_align",
            "sgpr_count",
            "vgpr_count",
            "max_flat_workgroup_size",
            "wavefront_size",
        ];
        let counts: String = counts.iter().map(|key| format!("    .{key}: 8\n")).collect();
        format!(
            "s_endpgm // .amdgpu_metadata\n\t.amdgpu_metadata\n---\namdhsa.version: [1, 2]\namdhsa.kernels:\n  - .name: k\n    .symbol: k.kd\n\
             {counts}    .kernel_graph:\n{graph}...\n\t.end_amdgpu_metadata\n"
        )
    };
    let (folder, text) = (Folder::new(), assembly(&gemm()));
    kgraph("walk", &[&folder.file("k.s", &text)]).exits(0).says("KLoop");
    let line = text.lines().position(|line| line.contains("valueCount: 16")).unwrap() + 1;
    kgraph("walk", &[&folder.file("k.s", text.replace("Count: 16", "Count: x"))])
        .exits(1)
        .says(&format!("k.s:{line}:25"));
    piped("walk -", assembly("is-null: true")).exits(1).says("ROCROLLER_SERIALIZE_KERNEL_GRAPH");
    piped("check -", text.repeat(2)).exits(1).says("a second metadata block");
    kgraph("convert -o", &[&folder.path("k.s"), &folder.path("k.s")]).exits(2);
}

#[test]
fn damaged_binary_files_name_the_cause() {
    let (folder, dat) = (Folder::new(), rmp_serde::to_vec(&samples::library(2, 3)).unwrap());
    let [gzip, zlib] = [Compression::Gzip, Compression::Zlib]
        .map(|compression| compression.compress(&dat).unwrap());
    let flipped = |bytes: &[u8]| [&bytes[..bytes.len() - 3], b"xyz"].concat();
    for (name, bytes, cause) in [
        ("a.dat", &dat[..dat.len() / 2], "cut short"),
        ("a.dat", &[&dat[..], b"x"].concat(), "1 bytes follow"),
        ("a.dat", b"\x81\xa9solutions\xdd\xff\xff\xff\xff", "promises 4294967295 members"),
        ("a.dat", b"\x81\xdb\x7f\xff\xff\xff\x00", "promises 2147483647 bytes"),
        ("a.dat", b"\x91\xc1", "corrupt"),
        ("a.dat", b"\x82\xa1k\x01\xa1k\x02", "repeated key `k`"),
        ("a.dat.gz", &gzip[..gzip.len() / 2], "gzip stream is cut short"),
        ("a.dat.gz", &flipped(&gzip), "gzip stream is corrupt"),
        ("a.dat.zlib", &zlib[..zlib.len() - 2], "zlib stream is cut short"),
        ("a.dat.zlib", &flipped(&zlib), "zlib stream is corrupt"),
    ] {
        kgraph("info", &[&folder.file(name, bytes)]).exits(1).says(cause);
    }
}

#[test]
fn each_limit_names_its_flag() {
    let folder = Folder::new();
    let brackets = "[".repeat(2000) + &"]".repeat(2000);
    for file in [
        folder.file("a.yaml", &brackets),
        folder.file("a.json", &brackets),
        folder.file("a.dat", [[0x91; 1999].as_slice(), &[0x90]].concat()),
    ] {
        kgraph("convert", &[&file]).exits(1).says("raise `--max-depth`");
        assert_eq!(
            kgraph("convert --max-depth 2000 --to json", &[&file]).exits(0).out.trim(),
            brackets
        );
    }
    let laughs: String = (1..12)
        .map(|level| format!("- &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9)))
        .collect();
    piped("check -", format!("- &a0 [ha, ha, ha, ha, ha, ha, ha, ha, ha]\n{laughs}"))
        .exits(1)
        .says("raise `--max-alias-growth`");
    piped("info - --max-decompressed 100", Compression::Gzip.compress(gemm().as_bytes()).unwrap())
        .exits(1)
        .says("raise `--max-decompressed`");
    piped("convert - --max-order-nodes 5", gemm()).exits(1).says("--no-order-table");
    assert!(
        !piped("convert - --max-order-nodes 5 --no-order-table", gemm())
            .exits(0)
            .out
            .contains("orderTable")
    );
    piped("check - --max-order-nodes 5", gemm()).exits(0).says("raise `--max-order-nodes`");
    piped("check -", "\n").exits(1).says("this file is empty; `--kind any`");
    piped("check -", "a: 1\na: 2").exits(1).says("--repeated-keys");
}

#[test]
fn a_failed_conversion_leaves_the_target_whole() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", "speed: .inf # fast\n");
    kgraph("convert --to json -o", &[&file, &file]).exits(1).says("JSON has no infinity");
    piped("convert - --to json", "[{1: a, '1': b}]").exits(1).says("`1` is none or would repeat");
    assert_eq!(fs::read_to_string(&file).unwrap(), "speed: .inf # fast\n");
    kgraph("convert -o", &[&file, &file]).exits(0);
    assert_eq!(
        (fs::read_to_string(&file).unwrap().as_str(), folder.path("").read_dir().unwrap().count()),
        ("speed: .inf\n", 1)
    );
    kgraph("convert -o", &[&folder.path("absent/b.yaml"), &file]).exits(2);
    kgraph("check", &[&folder.path("absent.yaml"), &file]).exits(2).says("checked 1 file");
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_half_way_leaves_the_target_whole() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", gemm() + "# mine\n");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" convert \"$1\" -o \"$1\"";
    finish(
        std::process::Command::new("sh")
            .args(["-c", script])
            .arg(command().get_program())
            .arg(&file),
    )
    .exits(2)
    .says("cannot write");
    assert_eq!(
        (fs::read_to_string(&file).unwrap(), folder.path("").read_dir().unwrap().count()),
        (gemm() + "# mine\n", 1)
    );
}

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
        let run = piped(words, &text);
        assert!(!(run.out + &run.err).contains(['\x1b', '\u{9b}']), "{words}");
    }
    piped("draw -", &text).says(r#"loopName: a\\u{1b}[2J\\u{9b}\"];\\N\\n\n"#);
}

#[test]
fn an_excerpt_of_a_long_line_is_short() {
    let text = format!("[{}}}{}]", "1, ".repeat(4000), ", 2".repeat(2000));
    let run = piped("check -", text).exits(1).says("-:1:12002: error").says("1, 1, }, 2, 2");
    assert!(run.err.len() < 400);
}

#[test]
fn drawing_needs_graphviz_only_for_pictures() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", gemm());
    let draw = |name| {
        finish(command().env("PATH", "").arg("draw").arg(&file).arg("-o").arg(folder.path(name)))
    };
    draw("a.dot").exits(0);
    draw("a.svg").exits(2).says("install Graphviz");
    let piece = piped("draw - --graph both --around 7 --depth 1", gemm())
        .says("Body of ForLoopOp #3")
        .says("MacroTile #26")
        .out;
    assert!(!piece.contains("StoreTiled") && !piece.contains("SubDimension"));
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_each_graph() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", gemm().replace("KLoop", r#"'<b>&lt;"\N'"#));
    for graph in ["coordinates", "both", "control"] {
        kgraph(&format!("draw --graph {graph} -o"), &[&folder.path("a.svg"), &file]).exits(0);
    }
    assert!(
        fs::read_to_string(folder.path("a.svg")).unwrap().contains(r"&lt;b&gt;&amp;lt;&quot;\N")
    );
}

#[test]
fn help_has_examples_and_completions_exist() {
    for subcommand in ["", "check", "info", "walk", "order", "convert", "diff", "draw", "schema"] {
        kgraph(&format!("{subcommand} --help"), &[]).exits(0).says("Example");
    }
    kgraph("--version", &[]).says(env!("CARGO_PKG_VERSION"));
    kgraph("completions bash", &[]).says("--no-order-table");
}
