//! The tool does what the guide shows, in every format.

use std::fs;
use std::path::Path;
use std::process::Command;

use pipeline::{Pipeline, PipelineV1, Stage};

fn files() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/files"))
}

/// The exit status, and all that was printed.
fn run(words: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pipeline"));
    let output = command.current_dir(files()).args(words.split_whitespace()).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
fn each_command_of_the_guide_prints_what_is_shown() {
    let guide = include_str!("../../../docs/own-format.md");
    let examples: Vec<_> = guide.split("\n$ pipeline ").skip(1).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        let (words, rest) = example.split_once('\n').unwrap();
        let shown = rest.split("```").next().unwrap();
        assert_eq!(run(words).1.trim_end(), shown.trim_end(), "{words}");
    }
}

#[test]
fn the_exit_status_tells_a_fault_from_a_failure_to_run() {
    for (words, status) in [
        ("check blur.yaml cut.yaml old.yaml", 0),
        ("check faulty.yaml", 1),
        ("check absent.yaml", 2),
        ("diff blur.yaml blur.yaml", 0),
        ("diff blur.yaml cut.yaml", 1),
        ("info faulty.yaml", 1),
        ("run --pass fuse,fuse blur.yaml", 1),
        ("run --pass novel blur.yaml", 2),
    ] {
        assert_eq!(run(words).0, status, "{words}");
    }
}

#[test]
fn a_folder_may_have_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.yaml.gz", "b.json", "c.dat"] {
        let output = folder.path().join(name);
        assert_eq!(run(&format!("convert blur.yaml -o {}", output.display())).0, 0);
        assert_eq!(run(&format!("diff blur.yaml {}", output.display())).0, 0);
    }
    let checked = run(&format!("check {}", folder.path().display()));
    assert_eq!(checked, (0, "checked 3 files: 0 errors, 0 warnings\n".into()));
}

#[test]
fn a_file_of_the_first_version_opens_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.yaml", "a.json", "a.dat"] {
        let path = folder.path().join(name);
        kgraph_file::save(&path, &PipelineV1 { tile: 4, filters: Default::default() }).unwrap();
        assert_eq!(kgraph_file::open::<Pipeline>(&path).unwrap().stages, [Stage::Tile(4)]);
    }
}

#[test]
fn the_tool_has_the_name_and_the_version_of_this_crate() {
    assert_eq!(run("--version").1, "pipeline 2.1.0\n");
    assert!(run("--help").1.contains("Usage: pipeline"));
    assert!(run("run --help").1.contains("Runs all filters in one loop"));
    assert!(run("completions bash").1.contains("_pipeline()"));
}

#[test]
fn the_help_is_only_about_this_format() {
    for command in ["", "check", "info", "diff", "convert", "run", "draw", "schema"] {
        let help = run(format!("{command} --help").trim()).1;
        for word in ["orderTable", "order-nodes", "LLVM", "Tensile", "rocRoller"] {
            assert!(help.contains("Usage") && !help.contains(word), "{help}");
        }
    }
}

#[test]
fn the_graph_is_drawn() {
    let (status, dot) = run("draw blur.yaml");
    assert_eq!(status, 0);
    assert!(dot.contains(r#"label="Blur #2\nradius=3""#), "{dot}");
    assert_eq!(dot.matches(" -> ").count(), 4);
}

#[test]
fn the_library_finds_what_the_command_does() {
    let text = fs::read_to_string(files().join("faulty.yaml")).unwrap();
    let found = kgraph_file::check_str::<Pipeline>(&text);
    let printed = run("check faulty.yaml").1;
    assert!(printed.contains(&format!("{} errors", found.len())), "{printed}");
    assert_eq!(kgraph_file::check::<Pipeline>(files().join("faulty.yaml")).unwrap(), found);
}

#[test]
fn files_of_the_last_release_still_load() {
    kgraph_file::assert_compatible::<Pipeline>("schemas/2.1.json");
    assert_eq!(run("schema --against ../schemas/2.1.json").0, 0);
}

#[test]
fn the_guard_names_a_limit_that_has_become_narrower() {
    let folder = tempfile::tempdir().unwrap();
    let earlier = folder.path().join("earlier.json");
    let (_, schema) = run("schema");
    fs::write(&earlier, schema.replace("\"maximum\": 64", "\"maximum\": 128")).unwrap();
    let (status, printed) = run(&format!("schema --against {}", earlier.display()));
    assert_eq!(status, 1);
    assert!(printed.contains("lanes") && printed.contains("remedy"), "{printed}");
}
