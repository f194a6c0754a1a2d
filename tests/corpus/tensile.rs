use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use kgraph_core::Value;
use kgraph_rocm::file::{Format, Input, Limits};
use kgraph_rocm::open_strict;
use kgraph_rocm::tensile::{ActivationType, LibraryKind, Logic, SolutionLibrary, Task};
use serde_json::json;

use crate::run::{kgraph, piped};
use crate::samples::mutants::assert_short_cuts_agree;
use crate::{corpus, expected, files, name, text};

/// Each library in YAML, and its twin in MessagePack.
fn twins() -> Vec<(PathBuf, PathBuf)> {
    let twin =
        |file: PathBuf| (file.clone(), file.with_file_name(name(&file).replace(".yaml", ".dat")));
    files(&["tensile", "tensile/lazy"], ".yaml", 22).into_iter().map(twin).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn libraries_match_and_twins_are_equal() {
    for (yaml, dat) in twins() {
        let (library, expected): (SolutionLibrary, _) =
            (open_strict(&yaml).unwrap(), expected(&yaml));
        assert!(library == open_strict(&dat).unwrap(), "{yaml:?}");
        kgraph("diff", &[&yaml, &dat]).exits(0);
        let info = kgraph("info --json", &[&dat]).exits(0).json();
        for key in [
            "version",
            "solutions",
            "libraryKinds",
            "libraryDepth",
            "rows",
            "distances",
            "predicates",
            "placeholders",
        ] {
            assert_eq!(info[key], expected[key], "{key} of {yaml:?}");
        }
        let findings = library.check();
        let indices: BTreeSet<_> = library.solutions().iter().map(|it| it.index).collect();
        for (rule, key) in [
            ("dangling-reference", "danglingReferences"),
            ("repeated-solution-index", "repeatedSolutionIndices"),
            ("unreferenced-solution", "unreferencedSolutions"),
            ("repeated-solution-name", "repeatedSolutionNames"),
            ("repeated-table-key", "repeatedTableKeys"),
            ("unsorted-table", "unsortedTables"),
            ("empty-table", "emptyTables"),
            ("key-length", "keyLengthMismatches"),
            ("repeated-row-predicate", "repeatedRowPredicates"),
            ("exact-outside-indices", "exactValuesNotInIndices"),
        ] {
            let count: usize = findings
                .iter()
                .filter(|finding| finding.rule == rule)
                .map(|finding| finding.count)
                .sum();
            assert_eq!(json!(count), expected["findings"][key], "{key} of {yaml:?}");
        }
        library.library.walk(|node, _, _| {
            if let LibraryKind::Matching(matching) = &node.kind {
                for index in matching.table.iter().filter_map(|entry| entry.solution()) {
                    assert!(indices.contains(&index), "{yaml:?}");
                }
            }
        });
        // The command adds the rules that need the file itself, and a sound file breaks none.
        let report = kgraph("check --json", &[&dat]).exits(0).json();
        let reported = report["files"][0]["findings"].as_array().unwrap();
        let reported: BTreeSet<_> =
            reported.iter().map(|it| it["rule"].as_str().unwrap()).collect();
        assert_eq!(reported, findings.iter().map(|finding| finding.rule).collect(), "{dat:?}");
    }
}

fn message_pack(file: &Path) -> serde_yaml::Value {
    let mut bytes = std::fs::read(file).unwrap();
    if name(file).ends_with(".gz") {
        bytes =
            std::io::Read::bytes(std::io::BufReader::new(flate2::read::GzDecoder::new(&bytes[..])))
                .map(Result::unwrap)
                .collect();
    }
    rmp_serde::from_slice(&bytes).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn converting_gives_the_twins_data_and_types() {
    let folder = tempfile::tempdir().unwrap();
    let converted = folder.path().join("converted.dat");
    for (yaml, dat) in twins() {
        let read = |text: &str| serde_yaml::from_str::<serde_yaml::Value>(text).unwrap();
        assert!(read(&kgraph("convert", &[&dat]).exits(0).out) == read(&text(&yaml)), "{dat:?}");
        kgraph("convert -o", &[&converted, &yaml]).exits(0);
        assert!(message_pack(&converted) == message_pack(&dat), "{yaml:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn compressed_indexed_and_sharded_libraries_open() {
    let open = |name: &str| {
        open_strict::<SolutionLibrary>(corpus(&format!("tensile/Lite2026_Kinds{name}"))).unwrap()
    };
    assert!(open(".synthetic.dat.zlib") == open(".synthetic.yaml"));
    assert!(open("_indexed.synthetic.dat") == open(".synthetic.yaml"));
    for extension in ["yaml", "dat"] {
        let parent = Input::open(
            corpus("tensile/lazy/TensileLibrary_lazy_gfx942").with_extension(extension),
            Limits::default(),
        )
        .unwrap();
        let library: SolutionLibrary = parent.load().unwrap();
        let (_, extensions) = crate::name(parent.path()).split_once('.').unwrap();
        let shard = |name| parent.path().with_file_name(format!("{name}.{extensions}"));
        let shards = library
            .placeholders()
            .into_iter()
            .map(|name| kgraph_rocm::open::<SolutionLibrary>(shard(name)).unwrap());
        assert_eq!(shards.map(|shard| shard.solutions().len()).sum::<usize>(), 24);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn logic_files_are_read_and_converted_untyped() {
    for file in files(&["tensile/logic"], ".yaml", 5) {
        let (logic, expected): (Value, _) = (kgraph_rocm::open(&file).unwrap(), expected(&file));
        assert_eq!(json!(logic.as_sequence().unwrap().len()), expected["topLevelItems"]);
        assert_eq!(json!(logic[5].as_sequence().unwrap().len()), expected["solutions"]);
        let read = |text: &str| serde_yaml::from_str::<serde_yaml::Value>(text).unwrap();
        assert!(read(&kgraph("convert", &[&file]).exits(0).out) == read(&text(&file)), "{file:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_library_of_rocm_6_is_sound_and_is_saved_whole() {
    let file = corpus("faults/KernelsLiteNavi_rocm-6.0.2.dat.gz");
    kgraph("check", &[&file]).exits(0).says("0 errors, 0 warnings");
    let folder = tempfile::tempdir().unwrap();
    let converted = folder.path().join("converted.dat");
    kgraph("convert -o", &[&converted, &file]).exits(0);
    assert!(message_pack(&converted) == message_pack(&file));
}

#[test]
#[ignore = "needs ../shared"]
fn a_library_in_the_shape_of_rocm_7_has_no_warnings() {
    let mut library: SolutionLibrary =
        open_strict(corpus("tensile/Lite2024_Small.dat.gz")).unwrap();
    for solution in library.solutions_mut() {
        solution.task_predicate = Some(Logic::Test(Task::WorkspaceCheck).into());
        solution.problem_type.activation_type = Some(ActivationType::Clamp);
    }
    let text = kgraph_yaml::to_string(&library).unwrap();
    piped("check -", text).exits(0).says("0 errors, 0 warnings");
}

#[test]
#[ignore = "needs ../shared"]
fn every_predicate_has_the_same_findings_by_either_path() {
    for file in files(&["tensile"], "_Predicates.synthetic.yaml", 3) {
        let library: Value = kgraph_yaml::from_str(&text(&file)).unwrap();
        assert!(
            assert_short_cuts_agree::<SolutionLibrary>("tensile", &library, &[Format::Yaml]) > 100
        );
    }
}
