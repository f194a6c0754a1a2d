//! Comparing two versions of a file.

use kgraph_core::Value;
use kgraph_rocm::answers::{LogicDiff, Retune};
use kgraph_rocm::tensile::logic::{Layout, LogicFile, Optional, Parameters, Position, Row};

use crate::samples::{logic_file, solution};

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
        let LogicDiff { diff, retune, .. } = LogicDiff::between(&logic_file(2, 2), &after).unwrap();
        assert!(retune.to_string().contains(expected), "{retune}");
        assert!(!diff.equal, "{expected}");
    }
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
    let markdown = Retune::between(&before, &retuned()).markdown().to_string();
    assert!(markdown.starts_with("- **sizes:** 1 added"));
    assert!(
        markdown.contains(r"| moved | a\|b\\n&lt;img> \*c\* \[d\](e) \`f\` | MT128x64x64"),
        "{markdown}"
    );
    assert!(
        markdown.contains("| MacroTile0 64 => 128<details><summary>2 more</summary>BufferLoad")
    );
}
