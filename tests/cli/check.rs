//! `check`.

use serde_json::json;

use crate::run::{Folder, kgraph, piped};
use crate::{edited, gemm, indexed, samples, yaml};

/// One key of each finding about the first file.
fn each(report: &serde_json::Value, key: &str) -> serde_json::Value {
    report["files"][0]["findings"].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

#[test]
fn pitfall_12_all_mistyped_values_are_found_in_one_run() {
    let text = yaml(&samples::library(2, 2))
        .replacen("SourceSwap: false", "SourceSwap: 1", 1)
        .replacen("aType: Float", "aType: false", 1)
        .replace("depthU: 8", "depthU: true");
    let folder = Folder::new();
    let paths = [
        "[0].sizeMapping.depthU",
        "[0].sizeMapping.SourceSwap",
        "[0].problemType.aType",
        "[1].sizeMapping.depthU",
    ];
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
        piped("check - --kind any", logic)
            .exits(0)
            .says("`SourceSwap` is a boolean in 1")
            .says("2 warnings");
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
    with("kernelName: k\n    taskPredicate: {type: TruePred}").says("of 2024 needs");
}

#[test]
fn the_indexed_layout_is_checked_within_its_blob() {
    let check = |from: &str, to: &str| {
        let bytes = indexed(&yaml(&samples::library(2, 2)).replace(from, to));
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
    kgraph("check", &[&parent]).exits(1).says("there is no file `part.yml`");
    folder.file("part.yml", "solutions: []\nlibrary: {type: Single, index: 7}");
    kgraph("check", &[&parent]).exits(1).says("no solution has the index 7");
    folder.file("part.yml", yaml(&samples::library(2, 2)));
    kgraph("check", &[&parent]).exits(0).says("0 warnings");
}

#[test]
#[cfg(unix)]
fn links_in_a_folder_are_followed_or_reported() {
    use std::fs::create_dir;
    use std::os::unix::fs::symlink;

    let folder = Folder::new();
    let elsewhere = Folder::new();
    folder.file("good.yaml", gemm());
    elsewhere.file("bad.yaml", "a: [");
    create_dir(folder.path("inner")).unwrap();
    symlink(folder.path(""), folder.path("inner/back")).unwrap();
    symlink("absent", folder.path(".hidden")).unwrap();
    for name in ["linked", "linked_again"] {
        symlink(elsewhere.path(""), folder.path(name)).unwrap();
    }
    let check = || kgraph("check", &[&folder.path("")]);
    check().exits(1).says("linked/bad.yaml:1").says("checked 2 files: 1 error");
    symlink("absent", folder.path("broken")).unwrap();
    check().exits(2).says("broken: the link is broken").says("checked 2 files: 1 error");
}

#[test]
fn folders_are_searched_for_each_kind_of_assembly() {
    let folder = Folder::new();
    for name in ["a.s", "b.amdgcn", "notes.txt"] {
        folder.file(name, "s_endpgm\n");
    }
    kgraph("check", &[&folder.path("")]).exits(1).says("checked 2 files: 2 errors");
}

#[test]
fn every_repeated_key_is_reported() {
    let folder = Folder::new();
    for (name, text) in [
        ("a.yaml", "a: 1\na: 2\nb: {c: 1, c: 2}\nb: 3\n"),
        ("b.yaml", "a: 1\na: 2\n--- {c: 1, c: 2}\n--- {1: x, 0x1: y}\n"),
        ("a.json", "{\"a\": 1,\n\"a\": 2,\n\"b\": {\"c\": 1, \"c\": 2},\n\"b\": 3}"),
        ("a.jsonl", "[]\n{\"a\": 1, \"a\": 2}\n{\"b\": 1, \"b\": 2}\n{\"c\": 1, \"c\": 2}\n"),
    ] {
        let report = kgraph("check --json", &[&folder.file(name, text)]).exits(1).json();
        assert_eq!(each(&report, "rule"), json!(["repeated-key", "repeated-key", "repeated-key"]));
        assert_eq!(each(&report, "line"), json!([2, 3, 4]), "{name}");
    }
    // The key 1 has two encodings here.
    let packed = b"\x83\xa1a\x01\xa1a\x02\xa1b\x82\x01\xc0\xcc\x01\xc0";
    let report = piped("check --json -", packed).exits(1).json();
    assert_eq!(each(&report, "offset"), json!([4, 12]));
    assert_eq!(each(&report, "path"), json!(["", "b"]));
}

#[test]
fn a_repeated_key_hides_no_other_fault() {
    let text = edited(&gemm(), "valueCount: 16", "valueCount: 16\n      valueCount: 16");
    let report = piped("check --json -", edited(&text, "rank: 2", "rank: two")).exits(1).json();
    assert_eq!(each(&report, "rule"), json!(["repeated-key", "wrong-type"]));
}

#[test]
fn a_long_key_is_whole_in_json() {
    let key = "k".repeat(200);
    let report = piped("check --json -", gemm() + &key + ": 1\n").exits(0).json();
    assert_eq!(each(&report, "path"), json!([key]));
    let report = piped("check --json -", format!("{key}: {{a: 1, a: 2}}")).exits(1).json();
    assert_eq!(each(&report, "path"), json!([key]));
}
