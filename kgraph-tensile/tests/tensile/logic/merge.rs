//! Folding an increment into a base.

use kgraph_core::Value;
use kgraph_samples::logic::{logic_file, solution};
use kgraph_tensile::logic::merge::{MergeError, MergeOptions, RowCounts};
use kgraph_tensile::logic::retune::Retune;
use kgraph_tensile::logic::{Layout, LibraryType, LogicFile, Optional, Parameters, Position, Row};

use super::input;

/// M, the kernel's number and the speed. The other sizes are 1.
type Line = (i64, usize, f64);

/// A file with these kernels of the samples, whose rows name them by their numbers.
pub(super) fn file(kernels: &[usize], lines: &[Line]) -> LogicFile {
    let mut file = logic_file(0, 0);
    for (index, &kernel) in kernels.iter().enumerate() {
        file.solutions.push(solution(kernel));
        file.solutions[index].parameters.insert("SolutionIndex", index);
    }
    for &(m, kernel, speed) in lines {
        let position = kernels.iter().position(|&it| it == kernel).unwrap();
        file.rows_mut().push(Row::new([m, 1, 1, 1], Position(position as i64), speed));
    }
    file
}

pub(super) fn kernel_at(file: &LogicFile, position: Position) -> usize {
    file.kernel(position).unwrap().get("MacroTile0").unwrap().as_u64().unwrap() as usize / 32 - 1
}

pub(super) fn kernels(file: &LogicFile) -> Vec<usize> {
    (0..file.solutions.len()).map(|index| kernel_at(file, Position(index as i64))).collect()
}

pub(super) fn lines(file: &LogicFile) -> Vec<Line> {
    let line = |row: &Row| {
        (row.sizes[0], kernel_at(file, row.choice.solution), row.choice.speed.as_f64().unwrap())
    };
    file.rows().iter().map(line).collect()
}

pub(super) fn faster() -> MergeOptions {
    let mut options = MergeOptions::default();
    options.only_faster = true;
    options
}

pub(super) fn untrimmed() -> MergeOptions {
    let mut options = MergeOptions::default();
    options.keeps_long_sizes = true;
    options
}

#[track_caller]
fn merged(
    base: &LogicFile,
    increment: &LogicFile,
    options: MergeOptions,
) -> (LogicFile, RowCounts) {
    let mut result = base.clone();
    let counts = result.merge(increment, options).unwrap().rows;
    (result, counts)
}

#[track_caller]
fn forced(base: &LogicFile, increment: &LogicFile) -> LogicFile {
    merged(base, increment, MergeOptions::default()).0
}

#[track_caller]
fn refusal(base: &LogicFile, increment: &LogicFile, options: MergeOptions) -> String {
    let mut result = base.clone();
    let error = result.merge(increment, options).unwrap_err();
    assert_eq!(result, *base);
    error.to_string()
}

fn lengthen(file: &mut LogicFile, rows: impl IntoIterator<Item = usize>) {
    for index in rows {
        file.rows_mut()[index].sizes.extend([index as i64; 4]);
    }
}

#[test]
fn the_increment_wins_its_sizes_or_only_those_where_it_is_faster() {
    let base = file(&[0, 1, 2, 9], &[(1, 0, 5.0), (2, 1, 5.0), (3, 2, 5.0), (4, 2, 5.0)]);
    let increment = file(&[8, 5, 4, 0], &[(9, 4, 1.0), (3, 0, 5.0), (2, 5, 6.0), (1, 4, 4.0)]);

    let all = forced(&base, &increment);
    assert_eq!(lines(&all), [(1, 4, 4.0), (2, 5, 6.0), (3, 0, 5.0), (4, 2, 5.0), (9, 4, 1.0)]);
    assert_eq!(kernels(&all), [0, 2, 4, 5]);
    assert_eq!(all.check(), []);

    let (some, _) = merged(&base, &increment, faster());
    assert_eq!(lines(&some), [(1, 0, 5.0), (2, 5, 6.0), (3, 2, 5.0), (4, 2, 5.0), (9, 4, 1.0)]);
    assert_eq!(some.check(), []);
}

#[test]
fn of_a_repeated_size_the_fastest_row_counts_and_no_stale_row_stays() {
    let base = file(
        &[0, 1],
        &[(1, 0, 5.0), (2, 0, 9.0), (1, 1, 4.0), (2, 1, 1.0), (3, 0, 1.0), (3, 1, 2.0)],
    );
    let increment =
        file(&[2, 3], &[(7, 2, 1.0), (1, 2, 8.0), (1, 3, 6.0), (7, 3, 2.0), (2, 2, 5.0)]);

    let (all, counts) = merged(&base, &increment, MergeOptions::default());
    assert_eq!(lines(&all), [(1, 2, 8.0), (2, 2, 5.0), (3, 0, 1.0), (3, 1, 2.0), (7, 3, 2.0)]);
    assert_eq!(counts.dropped_as_repeats, 4);

    // It is faster than one of the base's rows for M = 2, but not than both.
    let (some, _) = merged(&base, &increment, faster());
    assert_eq!(lines(&some)[..3], [(1, 2, 8.0), (2, 0, 9.0), (2, 1, 1.0)]);
}

#[test]
fn trimming_keeps_a_short_row_or_else_the_fastest() {
    let mut base =
        file(&[0, 1], &[(1, 0, 1.0), (2, 0, 9.0), (1, 1, 2.0), (3, 0, 1.0), (2, 1, 1.0)]);
    lengthen(&mut base, 0..4);
    let mut increment = file(&[2], &[(3, 2, 1.0)]);
    lengthen(&mut increment, [0]);

    let (short, counts) = merged(&base, &increment, MergeOptions::default());
    assert_eq!(lines(&short), [(1, 1, 2.0), (3, 2, 1.0), (2, 1, 1.0)]);
    assert!(short.rows().iter().all(|row| row.sizes.len() == 4));
    assert_eq!((counts.trimmed, counts.dropped_by_trimming), (5, 2));

    let (long, counts) = merged(&base, &increment, untrimmed());
    assert_eq!(long.rows()[..5], *base.rows());
    assert_eq!(long.rows()[5].sizes, increment.rows()[0].sizes);
    assert_eq!(counts, RowCounts::default());
}

#[test]
fn bounds_and_what_follows_leading_dimensions_are_not_trimmed() {
    let mut longer = file(&[0], &[(1, 0, 1.0)]);
    longer.rows_mut()[0].sizes.extend([1; 6]);
    assert_eq!(forced(&longer, &longer), longer);

    let mut ranges = file(&[0], &[(1, 0, 1.0)]);
    ranges.rows_mut()[0].sizes.extend([1; 4]);
    let sizes = ranges.clone();
    ranges.library_type = Optional::Given(LibraryType::Range);
    assert_eq!(forced(&ranges, &ranges), ranges);
    assert!(refusal(&ranges, &sizes, MergeOptions::default()).contains("do not mix"));
}

#[test]
fn a_kernel_that_diff_calls_the_same_is_not_added() {
    let base = file(&[0, 1], &[(1, 0, 1.0), (2, 1, 1.0)]);
    let mut increment = file(&[1], &[(3, 1, 1.0)]);
    let parameters = &mut increment.solutions[0].parameters;
    parameters.insert("KernelNameMin", "other");
    parameters.insert("BufferLoad", 1);
    parameters.insert("OfANewerRelease", 2);
    let mut result = base.clone();
    let notes = result.merge(&increment, MergeOptions::default()).unwrap();
    assert_eq!(result.solutions, base.solutions);
    assert_eq!(notes.ignored_parameters, ["OfANewerRelease"]);

    let mut told = base.clone();
    told.solutions[0].parameters.insert("OfANewerRelease", 1);
    assert_eq!(kernels(&forced(&told, &increment)), [0, 1, 1]);

    let tuned = with_defaults(increment.clone(), &[("OfANewerRelease", 1)]);
    assert_eq!(
        forced(&base, &tuned).solutions[2].parameters.get("OfANewerRelease"),
        Some(&2.into())
    );
    let untuned = with_defaults(increment.clone(), &[("OfANewerRelease", 2)]);
    assert_eq!(forced(&base, &untuned).solutions, base.solutions);

    increment.solutions[0].parameters.insert("StreamK", 3);
    assert_eq!(kernels(&forced(&base, &increment)), [0, 1, 1]);
}

#[test]
fn another_gpu_is_refused() {
    let base = file(&[0], &[(1, 0, 1.0)]);
    let edits: [fn(&mut LogicFile); 4] = [
        |file| file.architecture_name = "gfx90a".into(),
        |file| file.cu_count = Optional::Given(304),
        |file| file.cu_count = Optional::Absent,
        |file| file.is_apu = Optional::Given(1.into()),
    ];
    for edit in edits {
        let mut other = base.clone();
        edit(&mut other);
        let message = refusal(&base, &other, MergeOptions::default());
        assert!(message.contains("but the base is for gfx942 with 80 CUs"), "{message}");
    }

    let mut chip = base.clone();
    chip.minimum_required_version = "5.0.0".into();
    chip.architecture_name = "gfx950".into();
    let mut other = chip.clone();
    other.device_names = Optional::Given(["Device 75a3"].into_iter().collect());
    assert!(refusal(&chip, &other, MergeOptions::default()).contains("other chips"));
}

#[test]
fn a_problem_type_may_differ_only_in_what_means_nothing() {
    let base = file(&[0], &[(1, 0, 1.0)]);
    let with = |key: &str, value: Value| {
        let mut file = file(&[1], &[(2, 1, 1.0)]);
        file.problem_type.insert(key, value);
        file.solutions[0].problem_type = Some(file.problem_type.clone());
        file
    };
    for (key, value) in [
        ("DataType", 7.into()),
        ("TransposeB", true.into()),
        ("Gradient", true.into()),
        ("DataTypeA", 0.into()),
        ("StridedBatched", false.into()),
    ] {
        let other = with(key, value);
        assert!(refusal(&base, &other, MergeOptions::default()).contains(key));
        assert!(refusal(&other, &base, MergeOptions::default()).contains(key));
    }
    for (key, value) in [
        ("TransposeA", 1.into()),
        ("UseScaleAB", false.into()),
        ("Gradient", false.into()),
        ("ActivationType", "none".into()),
        ("MirrorDimsA", Value::Sequence(Vec::new())),
        ("DataTypeA", 4.into()),
        ("DataTypeMXSA", 22.into()),
    ] {
        let other = with(key, value);
        for (base, increment) in [(&base, &other), (&other, &base)] {
            let result = forced(base, increment);
            assert_eq!(result.problem_type, base.problem_type);
            assert_eq!(result.solutions[1].problem_type.as_ref(), Some(&base.problem_type));
        }
    }

    let mut stray = with("DataType", 7.into());
    stray.problem_type = base.problem_type.clone();
    assert!(
        refusal(&base, &stray, MergeOptions::default()).contains("[5][0].ProblemType.DataType")
    );
}

#[test]
fn faulty_rows_and_unknown_speeds_are_refused() {
    let sound = file(&[0], &[(1, 0, 1.0)]);
    let unmeasured = file(&[1], &[(1, 1, 0.0)]);
    assert!(refusal(&sound, &unmeasured, faster()).starts_with("in the increment"));
    assert!(refusal(&unmeasured, &sound, faster()).contains("all speeds are 0"));
    assert_eq!(lines(&forced(&sound, &unmeasured)), [(1, 1, 0.0)]);

    let mut dangling = sound.clone();
    dangling.rows_mut()[0].choice.solution = Position(1);
    assert!(refusal(&sound, &dangling, MergeOptions::default()).contains("no solution"));
    assert!(matches!(dangling.merge(&sound, faster()), Err(MergeError::Base(_))));
}

#[test]
fn a_null_table_is_an_empty_one_and_a_file_without_sizes_gains_solutions() {
    let base = file(&[0], &[(1, 0, 1.0)]);
    let mut null = file(&[1, 0], &[]);
    null.table = Optional::Null;
    assert_eq!(forced(&base, &null), base);
    assert_eq!(forced(&null, &base).rows(), base.rows());

    null.library_type = Optional::Given(LibraryType::FreeSize);
    let mut more = file(&[0, 2], &[]);
    more.library_type = null.library_type.clone();
    let result = forced(&null, &more);
    assert_eq!(kernels(&result), [1, 0, 2]);
    assert_eq!(result.table, Optional::Null);
}

#[test]
fn a_model_is_refused_unless_there_is_nothing_to_do() {
    let table = file(&[0], &[(1, 0, 1.0)]);
    let mut trees = file(&[0], &[]);
    trees.layout = Layout::Mapping;
    trees.library = Optional::Given(kgraph_yaml::from_str("[{fallback: 0, trees: []}]").unwrap());
    assert_eq!(forced(&trees, &trees), trees);
    assert!(refusal(&trees, &table, MergeOptions::default()).starts_with("in the base"));
    assert!(refusal(&table, &trees, MergeOptions::default()).contains("by a model"));
}

#[test]
fn an_increment_that_would_be_lost_is_refused() {
    let base = file(&[0], &[(1, 0, 1.0)]);
    let mut free_size = file(&[1], &[]);
    free_size.library_type = Optional::Given(LibraryType::FreeSize);
    assert!(refusal(&base, &free_size, MergeOptions::default()).contains("has no sizes"));

    let mut ranges = file(&[1], &[(2, 1, 1.0)]);
    ranges.range_logic = Optional::Given(kgraph_yaml::from_str("[[-1, [[-1, 0]]]]").unwrap());
    assert!(refusal(&base, &ranges, MergeOptions::default()).contains("range logic"));
}

#[test]
fn a_code_that_names_another_type_in_the_base_is_refused() {
    let mut classic = file(&[0], &[(1, 0, 1.0)]);
    classic.solutions[0].problem_type = None;
    classic.problem_type.insert("DataType", 11);
    classic.problem_type.remove("UseBias");
    let mut lite = classic.clone();
    lite.problem_type.insert("UseBias", 0);
    assert!(refusal(&classic, &lite, MergeOptions::default()).contains("names another type"));
}

#[test]
fn words_keep_the_meaning_that_they_have_for_tensile() {
    let typed = |kernel, lines: &str| -> LogicFile {
        let text = file(&[kernel], &[(2, kernel, 1.5)]).to_yaml().unwrap();
        let text = text.replace("    DepthU:", &format!("{lines}    DepthU:"));
        input("a.yaml", text.replace("1.5]", "1_000.5]")).load().unwrap()
    };
    let increment = typed(1, "    Cap: 010\n    Cut: [1_000, no]\n    Czar: '020'\n");
    let text = forced(&file(&[0], &[(1, 0, 1.0)]), &increment).to_yaml().unwrap();
    assert!(text.contains("    Cap: 8\n    Cut: [1000, false]\n    Czar: '020'\n"), "{text}");
    assert!(text.contains("[1, 1000.5]"), "{text}");

    let mut base = typed(1, "    Cap: 0_10\n");
    base.rows_mut()[0].choice.speed = 1.into();
    assert_eq!(forced(&base, &increment).solutions, base.solutions);
}

#[test]
fn a_grid_and_a_table_of_exact_sizes_do_not_mix() {
    let mut exact = file(&[0], &[(1, 0, 1.0)]);
    exact.library_type = Optional::Given(LibraryType::Equality);
    let mut grid = exact.clone();
    grid.library_type = Optional::Given(LibraryType::GridBased);
    assert!(refusal(&exact, &grid, MergeOptions::default()).contains("`GridBased` here"));
    assert!(refusal(&grid, &exact, MergeOptions::default()).contains("`Equality` here"));
}

#[test]
fn range_logic_keeps_its_kernels() {
    let mut base = file(&[0, 1, 2], &[(1, 0, 1.0), (2, 1, 1.0)]);
    base.range_logic = Optional::Given(kgraph_yaml::from_str("[[-1, [[8, 2], [-1, 1]]]]").unwrap());
    let result = forced(&base, &file(&[3], &[(1, 3, 1.0), (2, 3, 1.0)]));
    assert_eq!(kernels(&result), [1, 2, 3]);
    assert_eq!(Retune::between(&base, &result).header, []);
}

/// The file as one of 2026, whose solutions leave out what equals these defaults.
fn with_defaults(mut file: LogicFile, defaults: &[(&str, i64)]) -> LogicFile {
    file.layout = Layout::Mapping;
    file.minimum_required_version = "5.0.0".into();
    for solution in &mut file.solutions {
        solution.problem_type = None;
        for &(name, value) in defaults {
            if solution.parameters.get(name) == Some(&value.into()) {
                solution.parameters.remove(name);
            }
        }
    }
    file.default_solution = Optional::Given(Parameters::from_iter(defaults.iter().copied()));
    file
}

#[test]
fn defaults_keep_their_meaning_on_both_sides_and_in_any_layout() {
    let base = file(&[0, 1], &[(1, 0, 1.0), (2, 1, 1.0)]);
    let increment = file(&[0, 2, 3], &[(3, 0, 1.0), (4, 2, 1.0), (5, 3, 1.0)]);
    let expected = forced(&base, &increment);
    let bases = [base.clone(), with_defaults(base, &[("DepthU", 32), ("GlobalSplitU", 1)])];
    let increments =
        [increment.clone(), with_defaults(increment, &[("DepthU", 64), ("MacroTile1", 64)])];
    for base in &bases {
        for increment in &increments {
            let result = forced(base, increment);
            let result: LogicFile = input("a.yaml", result.to_yaml().unwrap()).load().unwrap();
            assert_eq!(result.default_solution, base.default_solution);
            assert_eq!(result.solutions[..2], base.solutions);
            assert_eq!(result.solutions[2].problem_type, base.solutions[0].problem_type);
            let mut difference = Retune::between(&expected, &result);
            difference.header.retain(|it| it.name != "MinimumRequiredVersion");
            assert!(difference.is_empty(), "{difference}");
        }
    }
}

#[test]
fn a_new_kernel_gets_no_default_that_would_change_it() {
    let base = with_defaults(file(&[0], &[(1, 0, 1.0)]), &[("StreamK", 3), ("OfANewerRelease", 1)]);
    let result = forced(&base, &file(&[0], &[(2, 0, 1.0)]));
    let values =
        |name| result.kernels().map(|kernel| kernel.get(name)?.as_i64()).collect::<Vec<_>>();
    assert_eq!(values("StreamK"), [Some(3), None]);
    assert_eq!(values("OfANewerRelease"), [Some(1), None]);
}

#[test]
fn comments_stay_with_their_solutions_however_many_go() {
    let all: Vec<_> = (0..30).collect();
    let rows: Vec<_> = all.iter().map(|&kernel| (kernel as i64, kernel, 1.0)).collect();
    let mut text = file(&all, &rows).to_yaml().unwrap();
    for kernel in all {
        let name = format!("kernel_{kernel}\n");
        text = text.replace(&name, &format!("kernel_{kernel} # note {kernel}\n"));
    }
    let base: LogicFile = input("a.yaml", text).load().unwrap();
    let replaced: Vec<_> = (2..28).filter(|m| *m != 20).map(|m| (m, 40, 2.0)).collect();
    let text = forced(&base, &file(&[40], &replaced)).to_yaml().unwrap();
    let names: Vec<_> =
        text.lines().filter_map(|line| line.split_once("kernel_")).map(|it| it.1).collect();
    assert_eq!(
        names,
        ["0 # note 0", "1 # note 1", "20 # note 20", "28 # note 28", "29 # note 29", "40"]
    );
}

#[test]
fn an_alias_outlives_the_solution_that_had_its_anchor() {
    let text = file(&[0, 1, 2], &[(1, 0, 1.0), (2, 1, 1.0), (3, 2, 1.0)]).to_yaml().unwrap();
    let text =
        text.replace("[16, 16, 16, 1]", "*id001").replacen("*id001", "&id001 [16, 16, 16, 1]", 1);
    let base: LogicFile = input("a.yaml", text).load().unwrap();
    let result = forced(&base, &file(&[3], &[(1, 3, 1.0)]));
    let text = result.to_yaml().unwrap();
    assert_eq!(text.matches("id001").count(), 2, "{text}");
    assert_eq!(input("a.yaml", text).load::<LogicFile>().unwrap(), result);
}
