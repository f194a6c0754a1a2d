//! `check`.

use kgraph_core::Value;

use crate::run::{Folder, kgraph, piped};
use crate::{samples, yaml};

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
