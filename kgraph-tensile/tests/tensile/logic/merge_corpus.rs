//! Merging and fixing AMD's real files, from the corpus beside the repository.

use itertools::Itertools;
use kgraph_core::{Value, ValueExt};
use kgraph_file::open;
use kgraph_samples::corpus;
use kgraph_tensile::logic::merge::MergeOptions;
use kgraph_tensile::logic::retune::Retune;
use kgraph_tensile::logic::{LogicFile, Position, Row};

use super::corpus::real_files;
use super::input;
use super::merge::{faster, untrimmed};

/// The file as it reads back from its text.
#[track_caller]
fn saved(file: &LogicFile) -> LogicFile {
    let read: LogicFile = input("a.yaml", file.to_yaml().unwrap()).load().unwrap();
    assert!(Retune::between(file, &read).is_empty());
    read
}

/// The table of one of AMD's results, with the solutions of the inputs that its rows name.
fn upstream_result(run: &Value, base: &LogicFile, increment: &LogicFile) -> LogicFile {
    let mut result = base.clone();
    result.solutions.clear();
    for solution in run["solutions"].items() {
        let (side, index) = solution["equalTo"][0].as_str().unwrap().split_once(':').unwrap();
        let file = if side == "base" { base } else { increment };
        result.solutions.push(file.solutions[index.parse::<usize>().unwrap()].clone());
    }
    let row = |row: &Value| {
        let size: Vec<_> = row["size"].items().iter().map(|it| it.as_i64().unwrap()).collect();
        Row::new(size, Position(row["position"].as_i64().unwrap()), row["speed"].as_f64().unwrap())
    };
    *result.rows_mut() = run["rows"].items().iter().map(row).collect();
    result
}

#[test]
#[ignore = "needs ../shared"]
fn tables_are_those_of_amds_programs_but_for_their_faults() {
    let mut compared = 0;
    for folder in corpus("merge").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let Ok(expected) = open::<Value>(folder.join("expected.json")) else { continue };
        let base: LogicFile = open(folder.join("base.yaml.gz")).unwrap();
        let increment: LogicFile = open(folder.join("increment.yaml.gz")).unwrap();
        let repeated: Vec<_> = increment.rows().iter().map(|row| &row.sizes).duplicates().collect();
        for run in expected["runs"].items() {
            let options = match &*run["options"].items().iter().join(" ") {
                "" if expected["fileName"].to_string().contains("arcturus") => faster(),
                "" | "--force_merge true" => MergeOptions::default(),
                "--force_merge false" => faster(),
                "--notrim" => untrimmed(),
                _ => continue,
            };
            let mut ours = base.clone();
            if let Err(error) = ours.merge(&increment, options) {
                assert!(options.only_faster && folder.ends_with("lite-zero-speeds"), "{error}");
                continue;
            }
            let ours = saved(&ours);
            let theirs = upstream_result(run, &base, &increment);
            let sizes = |file: &LogicFile| {
                file.rows().iter().map(|row| row.sizes.clone()).unique().collect_vec()
            };
            assert_eq!(sizes(&ours), sizes(&theirs), "{folder:?}");
            for row in ours.rows().iter().filter(|row| !repeated.contains(&&row.sizes)) {
                // Each pair by itself, since a key that one kernel lacks is then no difference.
                let alone = |file: &LogicFile| {
                    let mut rows = file.rows().iter().filter(|it| it.sizes == row.sizes);
                    let choice = &rows.next().unwrap().choice;
                    let mut alone = file.clone();
                    alone.solutions = vec![file.solutions[choice.solution.0 as usize].clone()];
                    *alone.rows_mut() =
                        vec![Row::new([1; 4], Position(0), choice.speed.as_f64().unwrap())];
                    alone
                };
                let difference = Retune::between(&alone(&theirs), &alone(&ours));
                assert_eq!(difference.sizes, [], "{folder:?} {:?}", row.sizes);
            }
            assert!(ours.clone().fix().is_empty(), "{folder:?}");
            compared += 1;
        }
    }
    assert_eq!(compared, 20);
}

#[test]
#[ignore = "needs ../shared"]
fn a_file_merged_into_itself_keeps_its_kernels() {
    for source in real_files().into_iter().filter(|it| it.bytes().len() < 500_000) {
        let file: LogicFile = source.load().unwrap();
        let mut merged = file.clone();
        let counts = merged.merge(&file, untrimmed()).unwrap().rows;
        let difference = Retune::between(&file, &merged);
        assert!(difference.sizes.len() <= counts.dropped_as_repeats, "{:?}", source.path());
        assert_eq!((difference.kernels_added, difference.header), (0, Vec::new()));
        let has_excuse = counts.dropped_as_repeats > 0 || !file.clone().fix().is_empty();
        assert!(merged == file || has_excuse, "{:?}", source.path());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn fixing_keeps_every_kernel_in_use_and_leaves_nothing_to_fix() {
    for source in real_files().into_iter().filter(|it| it.bytes().len() < 500_000) {
        let original: LogicFile = source.load().unwrap();
        // A copy of the first solution goes in front, so that every reference has to change.
        let mut file = original.clone();
        if file.range_logic.get().is_none() && file.tile_selection_indices.get().is_none() {
            let copy = file.solutions[0].clone();
            file.solutions.insert(0, copy);
            let count = file.rows().len();
            for index in 0..count {
                file.rows_mut()[index].choice.solution.0 += 1;
            }
            file = saved(&file);
        }
        file.fix();
        let mut file = saved(&file);
        let difference = Retune::between(&original, &file);
        assert_eq!((difference.sizes, difference.header), (Vec::new(), Vec::new()));
        assert_eq!(file.fix(), []);
        let fixable = ["unreferenced-solution", "repeated-solution", "index-not-position"];
        assert!(file.check().iter().all(|it| !fixable.contains(&it.rule)), "{:?}", source.path());
    }
}
