//! Comparing two versions of a file.

use kgraph_core::{Value, ValueExt};
use kgraph_file::diff::Comparison;
use kgraph_file::diff::Differences;
use kgraph_samples::logic::{logic_file, solution};
use kgraph_tensile::logic::retune::Retune;
use kgraph_tensile::logic::{Layout, LogicFile, Optional, Parameters, Position, Row};

fn value(text: &str) -> Optional<Value> {
    Optional::Given(kgraph_yaml::from_str(text).unwrap())
}

/// One size added, one removed, one moved to a new kernel, and one measured again.
fn retuned() -> LogicFile {
    let mut file = logic_file(2, 4);
    let mut new = solution(3);
    new.parameters.insert("BufferLoad", false);
    file.solutions.push(new);
    let rows = file.rows_mut();
    rows[0] = Row::new([32, 32, 1, 32], Position(0), 5.0);
    rows[1] = Row::new([128, 128, 1, 256], Position(2), 125.0);
    rows[2].choice.speed = 90.0.into();
    file
}

#[test]
fn the_text_leads_with_a_summary() {
    let expected = "\
sizes: 1 added, 1 removed, 1 moved, 1 remeasured
kernels: 1 added, 0 removed

sizes added
  + [32, 32, 1, 32]: MT32x64x32 MI16x16x16 GSU1, speed 5.0

sizes removed
  - [64, 128, 1, 256]: MT32x64x32 MI16x16x16 GSU1, speed 100.0

sizes moved
  ~ [128, 128, 1, 256]: MT64x64x64 MI16x16x16 GSU1 => MT128x64x64 MI16x16x16 GSU1, speed 100.0 => 125.0 (+25.0%)
      MacroTile0 64 => 128
      BufferLoad true => false; ThreadTile0 4 => 8

sizes remeasured
  ~ [192, 128, 1, 256]: MT32x64x32 MI16x16x16 GSU1, speed 100.0 => 90.0 (-10.0%)
";
    assert_eq!(Retune::between(&logic_file(2, 4), &retuned()).to_string(), expected);
}

#[test]
fn numbers_names_order_and_layout_are_no_difference() {
    let mut before = logic_file(2, 4);
    before.range_logic = value("[[64, [[-1, 0]]], [-1, 1]]");
    before.library = value("[{fallback: 0, trees: [{solution: 1}]}]");
    let mut after = logic_file(2, 4);
    after.range_logic = value("[[64, [[-1, 1]]], [-1, 0]]");
    after.library = value("[{fallback: 1, trees: [{solution: 0}]}]");
    after.layout = Layout::Mapping;
    after.default_solution = Optional::Given(Parameters::from_iter([("BufferLoad", 1.0)]));
    after.solutions.reverse();
    for (index, solution) in after.solutions.iter_mut().enumerate() {
        solution.parameters.remove("BufferLoad");
        solution.parameters.insert("SolutionIndex", index);
        solution.parameters.insert("SolutionNameMin", "renamed");
    }
    after.rows_mut().reverse();
    for row in after.rows_mut() {
        row.choice.solution.0 = 1 - row.choice.solution.0;
    }
    assert_eq!(Retune::between(&before, &after).to_string(), "no differences\n");

    after.library.clone_from(&before.library);
    assert_eq!(Retune::between(&before, &after).header[0].name, "Library");
}

#[test]
fn each_other_change_is_a_difference() {
    type Edit = fn(&mut LogicFile);
    let cases: [(Edit, &str); 6] = [
        (|file| file.cu_count = Optional::Null, "header: CUCount 80 => (absent)"),
        (|file| drop(file.problem_type.insert("UseBeta", 0)), "problem type: UseBeta true => 0"),
        (|file| drop(file.solutions[0].parameters.insert("Novel", 1)), "parameters added: Novel"),
        (|file| drop(file.solutions[0].parameters.remove("SubGroup0")), "SubGroup0 16 => (absent)"),
        (|file| file.solutions.push(solution(2)), "+ #2 MT96x64x32"),
        (
            |file| file.rows_mut()[0].sizes.push(64),
            "0 moved, 1 restrided\nkernels: 0 added, 0 removed\n",
        ),
    ];
    for (edit, expected) in cases {
        let mut after = logic_file(2, 2);
        edit(&mut after);
        let retune = Retune::between(&logic_file(2, 2), &after);
        assert!(retune.to_string().contains(expected), "{retune}");
        assert_eq!(kgraph_core::to_value(retune.mapping()).unwrap()["equal"], false, "{expected}");
    }
}

/// A file of two solutions and two rows, whose first solution has these parameters too.
fn with_parameters(parameters: &str) -> LogicFile {
    let mut file = logic_file(2, 2);
    for (name, value) in value(parameters).get().unwrap().entries() {
        file.solutions[0].parameters.insert(name.as_str().unwrap(), value.clone());
    }
    file
}

fn moves(before: &str, after: &str) -> Vec<String> {
    let retune = Retune::between(&with_parameters(before), &with_parameters(after));
    let parameters = retune.sizes.iter().flat_map(|size| &*size.parameters);
    parameters.map(ToString::to_string).collect()
}

#[test]
fn a_parameter_counts_only_while_its_switch_is_on() {
    for (switch, dependent) in [
        ("StaggerU", "StaggerUMapping"),
        ("StaggerU", "StaggerUStride"),
        ("StaggerU", "_staggerStrideShift"),
        ("StreamK", "StreamKAtomic"),
        ("StreamK", "StreamKXCCMapping"),
        ("StreamK", "DebugStreamK"),
        ("PersistentKernel", "PersistentKernelAlongBatch"),
    ] {
        let both = |on: u8, value: u8| format!("{{{switch}: {on}, {dependent}: {value}}}");
        for after in [both(0, 0), format!("{{{switch}: false}}")] {
            let retune = Retune::between(&with_parameters(&both(0, 1)), &with_parameters(&after));
            assert_eq!(retune.to_string(), "no differences\n", "{after}");
        }
        assert_eq!(moves(&both(2, 1), &both(2, 0)), [format!("{dependent} 1 => 0")]);
        assert_eq!(moves(&both(0, 1), &both(2, 1)), [format!("{switch} 0 => 2")]);
    }
    // Upstream staggers by default.
    assert_eq!(moves("{StaggerUStride: 256}", "{StaggerUStride: 0}").len(), 1);
}

#[test]
fn a_switch_and_its_parameters_may_come_from_the_defaults() {
    let with = |stride: u32, own| {
        let mut file = with_parameters(own);
        let defaults = [("StaggerU", 0), ("StaggerUStride", stride)];
        file.default_solution = Optional::Given(Parameters::from_iter(defaults));
        file
    };
    assert!(Retune::between(&with(256, "{}"), &with(0, "{}")).is_empty());
    let retune = Retune::between(&with(256, "{StaggerU: 32}"), &with(0, "{StaggerU: 32}"));
    assert_eq!(retune.sizes_moved, [[64, 128, 1, 256]]);
    let own = "{StaggerU: 32, StaggerUStride: 256}";
    assert!(Retune::between(&with(256, "{StaggerU: 32}"), &with(0, own)).is_empty());
}

#[test]
fn a_parameter_of_one_file_moves_a_size_where_that_can_be_told() {
    assert_eq!(moves("{}", "{StreamK: 3}"), ["StreamK (absent) => 3"]);
    assert_eq!(
        moves("{CustomKernelName: by_hand}", "{}"),
        ["CustomKernelName by_hand => (absent)"]
    );
    assert_eq!(moves("{}", "{StreamK: 0, Novel: 1}"), [""; 0]);

    let mut after = with_parameters("{Novel: 0}");
    after.solutions.insert(0, with_parameters("{Novel: 1}").solutions.remove(0));
    after.rows_mut()[1].choice.solution = Position(2);
    let retune = Retune::between(&logic_file(2, 2), &after);
    assert_eq!((retune.kernels_added, retune.kernels_removed), (1, 0));
    assert_eq!(retune.sizes_moved, [[64, 128, 1, 256]]);
    assert_eq!(retune.sizes[0].parameters[0].to_string(), "Novel (absent) => 1");
}

#[track_caller]
fn assert_changes(before: &LogicFile, after: &LogicFile, expected: &str) {
    let retune = Retune::between(before, after);
    let summary = "sizes: 0 added, 0 removed, 0 moved\nkernels: 0 added, 0 removed, 1 changed\n";
    let text = retune.to_string();
    assert!(text.starts_with(summary) && text.ends_with(&format!("      {expected}\n")), "{text}");
    assert!(
        Comparison::from(retune.clone())
            .markdown()
            .to_string()
            .contains("| kernel changed | MT32x64x32")
    );
    assert_eq!(kgraph_core::to_value(retune.mapping()).unwrap()["equal"], false);
}

#[test]
fn a_kernel_that_is_matched_may_have_changed() {
    for (before, after, expected) in [
        ("{ISA: [9, 4, 2]}", "{ISA: [9, 0, 10]}", "ISA [9, 4, 2] => [9, 0, 10]"),
        ("{}", "{ISA: [9, 0, 10]}", "ISA (absent) => [9, 0, 10]"),
        ("{CUCount: 80}", "{CUCount: 64}", "CUCount 80 => 64"),
        ("{DeviceNames: a}", "{DeviceNames: b}", "DeviceNames a => b"),
        ("{Valid: true}", "{Valid: false}", "Valid true => false"),
        ("{Ideals: [1]}", "{Ideals: [2]}", "Ideals [1] => [2]"),
        ("{LinearModel: [1]}", "{}", "LinearModel [1] => (absent)"),
    ] {
        assert_changes(&with_parameters(before), &with_parameters(after), expected);
    }

    let mut flipped = logic_file(2, 2);
    flipped.solutions[0].problem_type.as_mut().unwrap().insert("TransposeA", false);
    let expected = "ProblemType.TransposeA true => false";
    assert_changes(&logic_file(2, 2), &flipped, expected);
    let mut without_copy = logic_file(2, 2);
    without_copy.solutions[0].problem_type = None;
    assert_changes(&without_copy, &flipped, expected);
    let mut shorter = logic_file(2, 2);
    shorter.solutions[0].problem_type.as_mut().unwrap().remove("UseBeta");
    assert_changes(&logic_file(2, 2), &shorter, "ProblemType.UseBeta true => (absent)");
}

#[test]
fn a_change_shows_among_solutions_that_are_one_kernel() {
    let with_twin = |parameters| {
        let mut file = logic_file(2, 2);
        file.solutions.push(with_parameters(parameters).solutions.remove(0));
        file
    };
    let invalid = with_twin("{Valid: false}");
    assert_changes(&with_twin("{}"), &invalid, "Valid (absent) => false");
    assert_changes(&invalid, &with_twin("{}"), "Valid false => (absent)");
    let mut repointed = invalid.clone();
    repointed.rows_mut()[0].choice.solution = Position(2);
    assert_changes(&invalid, &repointed, "Valid (absent) => false");
    repointed.solutions.swap(0, 2);
    assert!(Retune::between(&invalid, &repointed).is_empty());
}

#[test]
fn what_a_solution_only_repeats_of_its_file_is_no_change_of_its_kernel() {
    let mut before = with_parameters("{ISA: [9, 4, 2], CUCount: 80, Valid: true}");
    before.solutions[1].problem_type.as_mut().unwrap().insert("BiasSrc", "D");
    let mut bare = logic_file(2, 2);
    for solution in &mut bare.solutions {
        solution.problem_type = None;
    }
    assert_eq!(Retune::between(&before, &bare).to_string(), "no differences\n");

    let mut after = before.clone();
    after.problem_type.insert("UseBeta", false);
    for solution in &mut after.solutions {
        solution.problem_type.as_mut().unwrap().insert("UseBeta", false);
    }
    let retune = Retune::between(&before, &after);
    assert_eq!((retune.problem_type.len(), retune.kernels_changed.len()), (1, 0));
}

#[test]
fn leading_dimensions_are_listed_only_if_both_files_have_them() {
    let with = |dimensions: &[i64]| {
        let mut file = logic_file(1, 1);
        file.rows_mut()[0].sizes.extend(dimensions);
        file
    };
    let text = |after: &[i64]| Retune::between(&with(&[64]), &with(after)).to_string();
    assert!(text(&[96]).ends_with("leading dimensions [64] => [96]\n"));
    assert_eq!(text(&[]).lines().count(), 2);
}

#[test]
fn a_repeated_size_moves_when_its_set_of_kernels_does() {
    let with_rows = |positions: &[i64]| {
        let mut file = logic_file(3, 0);
        *file.rows_mut() =
            positions.iter().map(|&it| Row::new([8; 4], Position(it), 1.0)).collect();
        file
    };
    assert!(Retune::between(&with_rows(&[0, 1]), &with_rows(&[1, 0])).is_empty());
    let retune = Retune::between(&with_rows(&[0, 1]), &with_rows(&[0, 2]));
    assert_eq!(retune.sizes_moved, [[8; 4]]);
    assert_eq!(retune.sizes[0].parameters[0].to_string(), "MacroTile0 64 => 96");
    let dangling = Retune::between(&with_rows(&[0]), &with_rows(&[-4]));
    assert!(dangling.to_string().contains("=> (no solution -4)"));
}

#[test]
fn text_stays_text_in_markdown() {
    let mut before = logic_file(2, 4);
    before.solutions[1].parameters.insert("CustomKernelName", "a|b\n<img> *c* [d](e) `f`");
    let markdown = Comparison::from(Retune::between(&before, &retuned())).markdown().to_string();
    assert!(markdown.starts_with("- **sizes:** 1 added"));
    assert!(
        markdown.contains(r"| moved | a\|b\\n&lt;img> \*c\* \[d\](e) \`f\` | MT128x64x64"),
        "{markdown}"
    );
    assert!(markdown.contains("=> (absent)<details><summary>2 more</summary>BufferLoad"));
}
