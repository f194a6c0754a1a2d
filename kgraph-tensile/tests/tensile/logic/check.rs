//! The rules.

use kgraph_core::Value;
use kgraph_file::{Format, Input, Limits, Position};
use kgraph_samples::logic::{logic_file, solution};
use kgraph_tensile::LazyMapping;
use kgraph_tensile::logic::{self, Layout, LibraryType, Optional, Parameters, Row};
use kgraph_tensile::{Library, Solution, SolutionIndex, SolutionLibrary};

use super::{edited, input};

const CLASSIC: [(&str, &str); 2] = [("  UseBias: 0\n", ""), ("- Equality", "- null\n- Equality")];
const OF_2026: (&str, &str) = ("4.33.0", "5.0.0");

fn findings(text: &str) -> Vec<String> {
    let input = input("logic.yaml", text);
    assert_eq!(super::kind(&input), "logic");
    let diagnostics = super::check(&input, "logic");
    let findings = diagnostics.into_iter().map(|diagnostic| diagnostic.finding);
    findings
        .map(|it| format!("{} {} {}", it.severity.name(), it.rule, it.path).trim().into())
        .collect()
}

#[track_caller]
fn finds(edits: &[(&str, &str)], expected: &[&str]) {
    assert_eq!(findings(&edited(edits)), expected);
}

#[test]
fn errors() {
    finds(&[("[0, 100.0]", "[2, 100.0]")], &["error dangling-reference [7][0][1][0]"]);
    finds(&[("[0, 100.0]", "[-1, 100.0]")], &["error dangling-reference [7][0][1][0]"]);
    finds(&[("[0, 100.0]", "[0, '100']")], &["error speed [7][0][1][1]"]);
    finds(&[("[64, 128, 1, 256]", "[64, 128, 1]")], &["error short-size [7][0][0]"]);
    finds(&[("Equality", "Equal")], &["error unknown-library-type [11]"]);
    finds(&[("- Equality\n", "")], &["error unknown-library-type [11]"]);
    finds(&[("gfx942", "mi300")], &["error unknown-architecture [2].Architecture"]);
    finds(
        &[("  UseBeta", "  BiasDataTypeList: [0, 24]\n  UseBeta")],
        &["error unknown-data-type [4].BiasDataTypeList[1]"],
    );
    finds(
        &[("      TransposeB: false", "      TransposeB: 1")],
        &["error problem-type-mismatch [5][0].ProblemType.TransposeB"],
    );
    finds(
        &[("      DataType: 4", "      DataType: '4'")],
        &["error unknown-data-type [5][0].ProblemType.DataType"],
    );
    let mut file = logic_file(1, 0);
    file.table = Optional::Null;
    assert_eq!(findings(&file.to_yaml().unwrap()), ["error missing-table [7]"]);
}

#[test]
fn warnings() {
    finds(
        &[("      UseBeta: true", "      UseBeta: false")],
        &["warning problem-type-differs [5][0].ProblemType.UseBeta"],
    );
    finds(
        &[("SolutionIndex: 1", "SolutionIndex: 0")],
        &["warning index-not-position [5][1].SolutionIndex"],
    );
    finds(&[("[128, 128,", "[64, 128,")], &["warning repeated-size [7][1][0]"]);
    finds(&[("[1, 100.0]", "[0, 100.0]")], &["warning unreferenced-solution [5][1]"]);
    finds(&[("SubGroup0: 16", "SubGroup0: 8")], &["warning macro-tile [5][0].MacroTile0"]);
    finds(&[("XCC: 8", "XCC: 32")], &["warning xcc-mapping [5][0].WorkGroupMappingXCC"]);
    finds(&[("DepthU: 32", "DepthU: 16\n    DepthU: 32")], &["warning repeated-key [5][0]"]);
    finds(
        &[("BufferLoad: true", "BufferLoad: False,")],
        &["warning string-for-boolean [5][0].BufferLoad"],
    );
    finds(
        &[OF_2026, ("BufferLoad: true", "BufferLoad: 1")],
        &["warning parameter-type [5][0].BufferLoad"],
    );

    let mut file = logic_file(1, 1);
    file.solutions[0].problem_type = None;
    file.problem_type.insert("UseBias", "0");
    file.problem_type.insert("IndicesSummation", Value::from_iter(["3"]));
    assert_eq!(
        findings(&file.to_yaml().unwrap()),
        ["error quoted-number [4].IndicesSummation", "error quoted-number [4].UseBias"]
    );

    finds(&[("DepthU: 64", "DepthU: 64\n    BufferLoad: true")], &["warning repeated-key [5][1]"]);
    finds(&[("[2, 3, 0, 1]", "[2, 3, 0, 1]#order")], &["warning lenient-yaml"]);

    let mut file = logic_file(2, 2);
    file.solutions[1] = solution(0);
    file.solutions[1].parameters.insert("SolutionIndex", 1);
    file.solutions[1].parameters.insert("BufferLoad", 1);
    assert_eq!(findings(&file.to_yaml().unwrap()), ["warning repeated-solution [5][1]"]);
}

#[test]
fn a_number_in_quotes_gets_one_finding() {
    finds(&[("TransposeB: false", "TransposeB: '0'")], &["error quoted-number [4].TransposeB"]);
    finds(&[("  DataType: 4", "  DataType: '4'")], &["error unknown-data-type [4].DataType"]);
    finds(
        &[("      TransposeB: false", "      TransposeB: '0'")],
        &["error quoted-number [5][0].ProblemType.TransposeB"],
    );
    finds(&[("BufferLoad: true", "BufferLoad: '0'")], &["warning quoted-number [5][0].BufferLoad"]);
    finds(&[("DepthU: 32", "DepthU: '32'")], &["warning quoted-number [5][0].DepthU"]);
    finds(&[("[64, 128,", "[64, '128',")], &["error invalid-value [7][0][0][1]"]);
    finds(&[("[0, 100.0]", "['0', 100.0]")], &["error invalid-value [7][0][1][0]"]);
    finds(&[("CUCount: 80", "CUCount: '80'")], &["error invalid-value [2].CUCount"]);
    finds(&[("[2, 3, 0, 1]", "['2', 3, 0, 1]")], &["error invalid-value [6][0]"]);
    finds(&[("Index: 0", "Index: '0'")], &["warning quoted-number [5][0].SolutionIndex"]);
    finds(&[("DepthU: 32", "CodeObjectVersion: '4'"), ("kernel_0", "'7'")], &[]);
}

#[test]
fn a_problem_type_needs_a_data_type() {
    finds(&[("  DataType: 4\n", "")], &["error unknown-data-type [4]"]);
}

#[test]
fn a_schedule_name_is_not_another_gpus() {
    for name in ["navi21", "Aldebaran", "aquavanjaram941", "gfx950", "gfx1300"] {
        finds(&[("aquavanjaram", name)], &["warning schedule-name [1]"]);
        finds(&[CLASSIC[0], CLASSIC[1], ("aquavanjaram", name)], &["error schedule-name [1]"]);
    }
    for (name, architecture) in [
        ("aquavanjaram", "gfx940"),
        ("aquavanjaram", "gfx941"),
        ("aquavanjaram942", "gfx942"),
        ("aldebaran", "gfx90a:xnack-"),
        ("hip", "fallback"),
        ("gfx1201", "gfx1201"),
        ("gfx1250v0", "gfx1250"),
        ("experiment", "gfx942"),
    ] {
        finds(&[("aquavanjaram", name), ("gfx942", architecture)], &[]);
    }
}

fn findings_of_table(library_type: LibraryType, sizes: &[&[i64]]) -> Vec<String> {
    let mut file = logic_file(1, 0);
    file.library_type = Optional::Given(library_type);
    file.rows_mut().extend(sizes.iter().map(|&it| Row::new(it, logic::Position(0), 1.0)));
    findings(&file.to_yaml().unwrap())
}

#[test]
fn a_range_has_two_bounds_in_order_for_each_size() {
    let rows: [&[i64]; 6] = [
        &[1, 64, 8, 8, -1, -1, 512, -1],
        &[64, 64, 1, 256],
        &[512, 128, 1, 64, 1, 1, 1, -1],
        &[1, 64, 1, 64, 1, 1, 9, 8],
        &[1, 64, -1, -2, 1, 1, 1, 8],
        &[1, 2, 1, 2, 1, 2, 1, 2, 1],
    ];
    let paths = ["[1][0]", "[2][0][0]", "[3][0][6]", "[4][0][2]", "[5][0]"];
    assert_eq!(
        findings_of_table(LibraryType::Range, &rows),
        paths.map(|path| format!("error size-range [7]{path}"))
    );
}

#[test]
fn a_size_repeats_if_its_key_does() {
    use LibraryType::{Equality, Euclidean, GridBased, Range};
    let repeats = |library_type, first: &[i64], second: &[i64]| match &findings_of_table(
        library_type,
        &[first, second],
    )[..]
    {
        [] => false,
        [only] if only == "warning repeated-size [7][1][0]" => true,
        others => panic!("{others:?}"),
    };
    assert!(repeats(Equality, &[8, 8, 1, 8, 8, 8, 8, 8], &[8, 8, 1, 8, 9, 9, 9, 9]));
    assert!(repeats(GridBased, &[8, 8, 1, 8], &[8, 8, 1, 8, 9, 9, 9, 9]));
    assert!(repeats(Euclidean, &[8, 8, 1, 8], &[8, 8, 2, 8]));
    assert!(!repeats(Euclidean, &[8, 8, 1, 8], &[8, 8, 1, 9]));
    assert!(!repeats(Equality, &[8, 8, 1, 8], &[8, 8, 2, 8]));
    assert!(!repeats(GridBased, &[8, 8, 1, 8], &[8, 8, 2, 8]));
    assert!(!repeats(Range, &[1, 8, 1, 8, 1, 1, 1, 8], &[1, 8, 1, 8, 1, 1, 9, 16]));
    assert!(!repeats(Equality, &[8, 8, 1, 8, 8, 8, 8, 8, 2, 8], &[8, 8, 1, 8, 8, 8, 8, 8, 4, 8]));
}

#[test]
fn a_uid_belongs_to_one_solution() {
    let with = |uids: [Value; 2]| {
        let mut file = logic_file(2, 2);
        for (solution, uid) in file.solutions.iter_mut().zip(uids) {
            solution.parameters.insert("SolutionUID", uid);
        }
        findings(&file.to_yaml().unwrap())
    };
    let repeated = ["warning repeated-uid [5][1].SolutionUID"];
    assert_eq!(with([7.into(), 7.into()]), repeated);
    assert_eq!(with(["0uAb".into(), "0uAb".into()]), repeated);
    assert_eq!(with(["0uAb".into(), "0uab".into()]), [""; 0]);
    assert_eq!(with([Value::Null, Value::Null]), [""; 0]);
}

#[test]
fn a_library_with_a_missing_or_faulty_shard_has_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let master = folder.path().join("master.yaml");
    std::fs::write(&master, "{solutions: [], library: {type: Placeholder, value: shard}}").unwrap();
    let errors = || -> Vec<_> {
        let input = Input::open(&master, Limits::default()).unwrap();
        let findings = super::check(&input, "tensile");
        findings.iter().filter(|it| it.finding.is_error()).map(|it| it.finding.rule).collect()
    };
    assert_eq!(errors(), ["placeholder"]);
    let shard = folder.path().join("shard.yaml");
    std::fs::write(&shard, "{solutions: [], library: {type: Single, index: 3}}").unwrap();
    assert_eq!(errors(), ["placeholder"]);
    std::fs::write(&shard, "{solutions: [], library: {type: Problem, rows: []}}").unwrap();
    assert_eq!(errors(), [""; 0]);
}

#[test]
fn what_upstream_accepts_gets_no_finding() {
    finds(&[], &[]);
    finds(&[("- Equality", "- null\n- Equality")], &[]);
    finds(&[("BufferLoad: true", "BufferLoad: 1")], &[]);
    finds(&[("BufferLoad: true", "BufferLoad: no")], &[]);
    finds(&[("    SolutionIndex: 1\n", "")], &[]);
    finds(&[("[0, 100.0]", "[0, .inf]"), ("XCC: 8", "XCC: -1")], &[]);
    finds(&[("[Device 0049]", "fallback"), ("gfx942", "fallback")], &[]);
    finds(&[("      DataType: 4", "      DataType: h"), ("      UseBeta: true\n", "")], &[]);
    finds(&[("[0, 100.0]", "[9, 100.0]"), ("Equality", "FreeSize")], &[]);
    finds(&[CLASSIC[0], CLASSIC[1], ("[128, 128,", "[64, 128,")], &[]);
}

#[test]
fn a_file_that_does_not_load_still_gets_all_findings() {
    let edits = [
        ("CUCount: 80", "CUCount: many"),
        ("SubGroup0: 16", "SubGroup0: 8"),
        ("[0, 100.0]", "[0]"),
        ("[128, 128,", "[128, x,"),
        ("[0, 100.0]", "[7, 100.0]"),
    ];
    let expected = [
        "error invalid-value [2].CUCount",
        "warning macro-tile [5][0].MacroTile0",
        "error wrong-length [7][0][1]",
        "error wrong-type [7][1][0][1]",
        "error dangling-reference [7][2][1][0]",
    ];
    finds(&edits, &expected);
    assert_eq!(findings("- {MinimumRequiredVersion: 4.33.0}\n- hip\n"), ["error wrong-length"]);
    let missing =
        findings("{MinimumRequiredVersion: 5.0.0, ScheduleName: a, ArchitectureName: gfx950}");
    assert_eq!(missing, ["error missing-key", "error missing-key"]);
}

#[test]
fn a_mapping_has_its_own_paths() {
    let mut file = logic_file(1, 0);
    file.layout = Layout::Mapping;
    file.default_solution = Optional::Given(Parameters::from_iter([("WorkGroupMappingXCC", 3)]));
    let trees = "[{fallback: -1, trees: [{solution: 0}, {solution: 1}]}]";
    file.library = Optional::Given(kgraph_yaml::from_str::<kgraph_core::Value>(trees).unwrap());
    let expected = [
        "warning xcc-mapping DefaultSolution.WorkGroupMappingXCC",
        "error dangling-reference Library[0].trees[1].solution",
    ];
    assert_eq!(findings(&file.to_yaml().unwrap()), expected);
}

#[test]
fn findings_have_their_line_and_column() {
    let text = edited(&[("[1, 100.0]", "[5, 100.0]")]);
    let diagnostics = super::check(&input("logic.yaml", &*text), "logic");
    let error = diagnostics.iter().find(|diagnostic| diagnostic.finding.is_error()).unwrap();
    let Some(Position::Text(at)) = error.position else { panic!("{error}") };
    assert!(text.lines().nth(at.line() - 1).unwrap()[at.column() - 1..].starts_with("5, 100.0]"));
}

#[test]
fn the_tenth_warning_of_a_rule_counts_the_rest() {
    let counts: Vec<_> = logic_file(26, 1).check().iter().map(|finding| finding.count).collect();
    assert_eq!(counts, [1, 1, 1, 1, 1, 1, 1, 1, 1, 16]);
}

#[test]
fn a_mapping_file_is_checked_against_its_shards() {
    let folder = tempfile::tempdir().unwrap();
    let mut solution = Solution::default();
    solution.index = SolutionIndex(7);
    let shard = SolutionLibrary::new(vec![solution], Library::default());
    kgraph_file::save(folder.path().join("TensileLibrary_HH_gfx942.dat"), &shard).unwrap();
    let rules = |entries: &[(i32, &str)]| -> Vec<_> {
        let entry =
            |&(index, name): &(i32, &str)| (SolutionIndex(index), format!("TensileLibrary_{name}"));
        let mapping = LazyMapping(entries.iter().map(entry).collect());
        let bytes = Format::MessagePack.encode(&mapping, Limits::default()).unwrap();
        let path = folder.path().join("TensileLiteLibrary_lazy_gfx942_Mapping.dat");
        let input = Input::from_bytes(path, bytes, Limits::default()).unwrap();
        assert_eq!(super::kind(&input), "mapping");
        assert_eq!(input.load::<LazyMapping>().unwrap(), mapping);
        super::check(&input, "mapping").iter().map(|it| it.finding.rule).collect()
    };
    assert_eq!(rules(&[(7, "HH_gfx942")]), [""; 0]);
    assert_eq!(rules(&[]), ["empty-mapping"]);
    let faulty = [(0, "HH_gfx942"), (9, "SS_gfx942"), (12, "HH_gfx90a")];
    assert_eq!(rules(&faulty), ["shard-index", "missing-shard", "foreign-shard"]);
}
