//! Fixing the findings that have one right remedy.

use kgraph_core::Value;
use kgraph_tensile::logic::retune::Retune;
use kgraph_tensile::logic::{Layout, LibraryType, LogicFile, Optional, Position};

use super::merge::{file, kernels, lines};

fn yaml(text: &str) -> Optional<Value> {
    Optional::Given(kgraph_yaml::from_str(text).unwrap())
}

/// Fixes a file, sees that a second run does nothing, and gives the messages.
#[track_caller]
fn fix(file: &mut LogicFile) -> Vec<String> {
    let before = file.clone();
    let messages = file.fix().into_iter().map(|fix| fix.message).collect();
    assert_eq!(Retune::between(&before, file).sizes, []);
    let once = file.clone();
    assert_eq!(file.fix(), []);
    assert_eq!(*file, once);
    messages
}

#[test]
fn unused_and_repeated_solutions_go_and_the_rest_are_numbered() {
    let mut file = file(&[5, 0, 1, 0, 2], &[(1, 0, 1.0), (2, 1, 1.0), (3, 0, 1.0), (4, 2, 1.0)]);
    file.rows_mut()[2].choice.solution = Position(3);
    file.solutions[2].parameters.insert("SolutionIndex", 7);
    let before = lines(&file);
    let expected =
        ["removed 1 unused solution", "removed 1 repeated solution", "corrected 1 solution number"];
    assert_eq!(fix(&mut file), expected);
    assert_eq!(kernels(&file), [0, 1, 2]);
    assert_eq!(lines(&file), before);
    assert_eq!(file.check(), []);
}

#[test]
fn check_sees_the_same_references_in_a_model_as_a_fix() {
    let findings = |file: &LogicFile| -> Vec<_> {
        file.check().iter().map(|it| format!("{} {}", it.rule, it.path)).collect()
    };
    let mut ranges = file(&[0, 1], &[(1, 0, 1.0)]);
    let mut tiles = ranges.clone();
    ranges.range_logic = yaml("[[-1, 1]]");
    assert_eq!(ranges.check(), []);
    ranges.range_logic = yaml("[[-1, 9]]");
    assert_eq!(findings(&ranges), ["dangling-reference [8][0][1]"]);
    tiles.tile_selection_indices = yaml("TileSelectionIndices: [1, 2]");
    assert_eq!(findings(&tiles), ["dangling-reference [9].TileSelectionIndices[1]"]);
}

#[test]
fn models_follow_their_solutions() {
    let mut ranges = file(&[0, 0, 1], &[(1, 0, 1.0)]);
    let mut tiles = ranges.clone();
    let mut trees = ranges.clone();

    ranges.range_logic = yaml("[[2, [[1, 1], [-1, 2]]], [-1, [[-1, 0]]]]");
    fix(&mut ranges);
    assert_eq!(ranges.range_logic, yaml("[[2, [[1, 0], [-1, 1]]], [-1, [[-1, 0]]]]"));

    tiles.tile_selection_indices = yaml("TileSelectionIndices: [2]");
    fix(&mut tiles);
    assert_eq!(tiles.tile_selection_indices, yaml("TileSelectionIndices: [1]"));

    trees.layout = Layout::Mapping;
    trees.library_type = Optional::Given(LibraryType::DecisionTree);
    trees.library = yaml("[{fallback: 2, trees: [{solution: 1}]}, {fallback: -1, trees: []}]");
    fix(&mut trees);
    assert_eq!(
        trees.library,
        yaml("[{fallback: 1, trees: [{solution: 0}]}, {fallback: -1, trees: []}]")
    );

    for file in [ranges, tiles, trees] {
        assert_eq!(kernels(&file), [0, 1]);
    }
}

#[test]
fn nothing_goes_unless_it_is_known_to_make_no_difference() {
    let mut dangling = file(&[0, 1], &[(1, 0, 1.0), (2, 1, 1.0)]);
    dangling.rows_mut()[1].choice.solution = Position(2);

    let mut unknown_model = file(&[0, 0, 1], &[(1, 0, 1.0)]);
    unknown_model.library = yaml("{table: [1, 2]}");

    let mut other_problem = file(&[0, 0], &[(1, 0, 1.0), (2, 0, 1.0)]);
    other_problem.rows_mut()[1].choice.solution = Position(1);
    other_problem.solutions[1].problem_type.as_mut().unwrap().insert("UseBeta", false);

    let mut free_size = file(&[0, 1], &[(1, 0, 1.0)]);
    free_size.library_type = Optional::Given(LibraryType::FreeSize);

    let mut more_features = other_problem.clone();
    more_features.solutions[1].problem_type = more_features.solutions[0].problem_type.clone();
    more_features.solutions[1].problem_type.as_mut().unwrap().insert("Gradient", true);

    let mut misspelt = free_size.clone();
    misspelt.library_type = Optional::Given(kgraph_yaml::from_str("Freesize").unwrap());

    let no_rows = file(&[0, 1], &[]);
    for mut file in
        [dangling, unknown_model, other_problem, more_features, free_size, misspelt, no_rows]
    {
        let before = file.clone();
        assert_eq!(file.fix(), []);
        assert_eq!(file, before);
    }
}

#[test]
fn a_table_that_a_file_has_twice_is_changed_in_both_places() {
    let mut mapping = file(&[0, 1], &[(1, 1, 1.0)]);
    mapping.layout = Layout::Mapping;
    let library = "Matching\nLibrary: {distance: Equality, table: [[[1, 1, 1, 1], [1, 1.0]]]}";
    let text = mapping.to_yaml().unwrap().replace("Equality", library);
    let mut file: LogicFile = super::input("a.yaml", text).load().unwrap();
    fix(&mut file);
    assert_eq!(file.to_yaml().unwrap().matches("[0, 1.0]").count(), 2);
}
