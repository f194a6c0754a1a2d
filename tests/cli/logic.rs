//! Logic files and folders of them.

use std::path::PathBuf;

use kgraph_rocm::tensile::logic::{Layout, LogicFile, Position};
use serde_json::json;

use crate::run::{Folder, kgraph, piped};
use crate::samples;
use crate::samples::logic::logic_file;

const BROKEN: &str = "- {MinimumRequiredVersion: 4.33.0}\n- hip\n- [";

fn text(file: &LogicFile) -> String {
    file.to_yaml().unwrap()
}

fn retuned() -> LogicFile {
    let mut file = logic_file(2, 3);
    file.rows_mut()[0].choice.solution = Position(1);
    file
}

fn tree(folder: &Folder, name: &str, files: &[(&str, &str)]) -> PathBuf {
    std::fs::create_dir_all(folder.path(name).join("gfx942")).unwrap();
    for (path, text) in files {
        folder.file(&format!("{name}/{path}"), text);
    }
    folder.path(name)
}

#[test]
fn a_logic_file_is_a_kind_of_its_own() {
    let sound = format!("# a note\n{}", text(&logic_file(2, 3)));
    piped("info -", &sound).exits(0).prints("TN, Half x Half -> Half, accumulating in Float");
    let summary = piped("info --json -", &sound).exits(0).json();
    assert_eq!(summary["kind"], "logic");
    assert_eq!(summary["topLevelItems"], 12);
    assert_eq!(piped("info --json --kind any -", &sound).exits(0).json()["kind"], "any");
    assert_eq!(piped("convert -", &sound).exits(0).out, sound);

    let dangling = sound.replace("[1, 100.0]", "[2, 100.0]");
    piped("check -", &dangling).exits(1).says("[dangling-reference]");
    piped("check --kind any -", &dangling).exits(0);
    piped("info -", sound.replace("[1, 100.0]", "[1]")).exits(1).says("`--kind any` opens");
}

#[test]
fn two_files_are_compared_by_size() {
    let folder = Folder::new();
    let old = folder.file("old.yaml", text(&logic_file(2, 3)));
    let new = folder.file("new.yaml", text(&retuned()));
    kgraph("diff", &[&old, &old]).exits(0).prints("no differences");
    kgraph("diff", &[&old, &new]).exits(1).prints("sizes: 0 added, 0 removed, 1 moved");
    kgraph("diff --markdown", &[&old, &new]).exits(1).prints("| 64, 128, 1, 256 | moved |");
    kgraph("diff --markdown --kind any", &[&old, &new]).exits(1).prints("| document | changed |");
    let diff = kgraph("diff --json", &[&old, &new]).exits(1).json();
    assert_eq!(diff["sizesMoved"], json!([[64, 128, 1, 256]]));
    assert_eq!(diff["summary"], json!({ "sizes": { "changed": 1 } }));
    kgraph("diff", &[&old, &folder.path("")]).exits(2).says("name two files or two folders");
}

#[test]
fn two_folders_are_compared_by_path() {
    let folder = Folder::new();
    let sound = &*text(&logic_file(2, 3));
    let retuned = &*text(&retuned());
    let shared = [("a.yaml", sound), ("bad.yaml", BROKEN)];
    let old =
        tree(&folder, "old", &[shared[0], shared[1], ("gfx942/b.yaml", sound), ("c.yaml", sound)]);
    let new = tree(
        &folder,
        "new",
        &[shared[0], shared[1], ("gfx942/b.yaml", retuned), ("d.yaml", sound), ("z.yaml", sound)],
    );
    kgraph("diff", &[&old, &new])
        .exits(1)
        .says("bad.yaml:3")
        .prints("1 file changed, 1 unchanged, 2 added, 1 removed")
        .prints("only in the old folder: c.yaml")
        .prints("1 moved");
    kgraph("diff --markdown", &[&old, &new]).exits(1).prints("### gfx942/b.yaml");
    let diff = kgraph("diff --json", &[&old, &new]).exits(1).json();
    assert_eq!(diff["onlyInNew"], json!(["d.yaml", "z.yaml"]));
    assert_eq!(diff["failed"], json!(["bad.yaml"]));
    assert_eq!(diff["files"][0]["diff"]["sizesMoved"], json!([[64, 128, 1, 256]]));
    kgraph("diff", &[&old.join("gfx942"), &old.join("gfx942")]).exits(0);
}

#[test]
fn the_other_files_of_a_folder_go_on_after_a_faulty_one() {
    let folder = Folder::new();
    let library = kgraph_yaml::to_string(&samples::library(3, 4)).unwrap();
    let files = [
        ("a.yaml", BROKEN),
        ("gfx942/b.yaml", &text(&logic_file(2, 3))),
        ("library.yaml", &library),
        ("notes.yaml", "by: us"),
    ];
    let tree = tree(&folder, "tree", &files);
    let summaries = kgraph("info --json", &[&tree]).exits(1).says("a.yaml:3").json();
    let kinds: Vec<_> = summaries.as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["logic", "tensile", "any"]);
    assert_eq!(summaries[1]["smallestTile"], json!([32, 64, 8]));
    assert_eq!(summaries[1]["dataTypes"], json!(["Float"]));
    let kernels = kgraph("kernels --json", &[&tree]).exits(1).says("a.yaml:3").json();
    assert_eq!(kernels.as_array().unwrap().len(), 5);
    assert_eq!(kernels[2]["tile"], json!([32, 64, 8]));
    kgraph("kernels", &[&tree.join("notes.yaml")]).exits(2).says("its kind is `any`");
}

#[test]
fn kernels_takes_filters_an_order_and_columns() {
    let file = text(&logic_file(4, 5));
    let words = "kernels - --csv --gpu gfx942 --type half --where DepthU=64 --sort -tile";
    let csv = piped(&format!("{words} --columns index,MacroTile0"), &file).exits(0).out;
    assert_eq!(csv, "index,MacroTile0\n3,128\n1,64\n");
    piped("kernels - --columns Depth", &file).exits(2).says("did you mean `DepthU`");
    let lazy = "{solutions: [], library: {type: Placeholder, value: shard}}";
    piped("kernels -", lazy).exits(2).says("name its folder");
    piped("kernels - --gpu gfx9422", &file).exits(2).says("did you mean `gfx942`");
    piped("kernels - --type Hlaf", &file).exits(2).says("did you mean `Half`");
}

#[test]
fn a_problem_with_a_number_in_quotes_is_not_guessed_at() {
    let sound = text(&logic_file(1, 1));
    for (from, to) in [("TransposeB: false", "TransposeB: '0'"), ("DataType: 4", "DataType: '4'")] {
        for command in ["info -", "kernels -"] {
            let run = piped(command, sound.replacen(from, to, 1)).exits(1).says("[quoted-number]");
            assert_eq!(run.out, "");
        }
    }
}

#[test]
fn check_compares_the_files_of_a_folder() {
    let folder = Folder::new();
    let mut file = logic_file(1, 1);
    file.solutions[0].parameters.insert("SolutionUID", 7);
    let first = text(&file);
    let second = first.replace("Device 0049", "Device 0050");
    let tree = tree(&folder, "tree", &[("gfx942/a.yaml", &first)]);
    std::fs::create_dir(tree.join("other")).unwrap();
    folder.file("tree/other/a.yaml", second);
    kgraph("check --strict", &[&tree])
        .exits(1)
        .says("a.yaml:4:3: warning: the devices are [Device 0050] here, but [Device 0049] in")
        .says("[repeated-uid]")
        .says("0 errors, 2 warnings");
    kgraph("check --strict --allow sibling-devices --allow repeated-uid", &[&tree]).exits(0);

    // A pipe cannot be read again for the finding's position.
    let words = format!("check {} -", tree.join("gfx942/a.yaml").display());
    crate::run::piped(&words, &first).exits(0).says("[repeated-uid]").says("SolutionUID: 7");
}

#[test]
fn kernels_gives_no_table_that_silently_lacks_a_file() {
    let folder = Folder::new();
    let master = "{solutions: [], library: {type: Placeholder, value: shard}}";
    let shard = kgraph_yaml::to_string(&samples::library(3, 4)).unwrap();
    let files = [("master.yaml", master), ("notes.yaml", "by: us"), ("shard.yaml", &shard)];
    let tree = tree(&folder, "tree", &files);
    let [master, _, shard] = files.map(|(name, _)| tree.join(name));
    let kernels = kgraph("kernels --json", &[&tree]).exits(0).says("notes.yaml: no logic").json();
    assert_eq!(kernels.as_array().unwrap().len(), 3);
    assert_eq!(kgraph("kernels --json", &[&master, &shard]).exits(0).json(), kernels);
    kgraph("kernels", &[&master]).exits(2).says("name its folder");
    std::fs::remove_file(shard).unwrap();
    kgraph("kernels", &[&tree]).exits(1).says("there is no file `shard.yaml`");
}

#[test]
fn a_raised_limit_on_aliases_holds_for_writing_too() {
    let mut file = logic_file(2, 3);
    file.layout = Layout::Mapping;
    let aliases = ["*long"; 100].join(", ");
    let long = "x".repeat(100_000);
    let text = format!("{}Long: &long {long}\nCopies: [{aliases}]\n", text(&file));
    piped("convert -", &text).exits(1).says("raise `--max-alias-growth`");
    assert_eq!(piped("convert - --max-alias-growth 200", &text).exits(0).out, text);
}
