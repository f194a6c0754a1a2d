//! The mapping layout that has its table within `Library`.

use kgraph_core::{Value, ValueExt, to_value};
use kgraph_file::diff::Differences;
use kgraph_file::{Format, Limits};
use kgraph_tensile::kernels::{KernelQuery, KernelTable};
use kgraph_tensile::logic::retune::Retune;
use kgraph_tensile::logic::{Layout, LibraryType, LogicFile, Position, Row};

use super::input;

const MAPPING: &str = "\
ArchitectureName: gfx908
DeviceNames: [Device 738c]
Fp16AltImpl: true
Library:
  distance: Manhattan
  indexOrder: [2, 3, 0, 1]
  table:
  - - [8, 8, 1, 8]
    - [0, 1.0]
  # The only size of the deep kernel.
  - - [16, 8, 1, 8]
    - [1, 2.0]
LibraryType: Matching
MinimumRequiredVersion: 4.40.0
ProblemType: {DataType: 4}
ScheduleName: arcturus
Solutions:
- {DepthU: 8, ProblemType: derive}
- {DepthU: 16, ProblemType: derive}
";

const LIST: &str = "\
- {MinimumRequiredVersion: 4.40.0}
- arcturus
- gfx908
- [Device 738c]
- {DataType: 4}
- [{DepthU: 8, ProblemType: {DataType: 4}}, {DepthU: 16, ProblemType: {DataType: 4}}]
- [2, 3, 0, 1]
- [[[8, 8, 1, 8], [0, 1.0]], [[16, 8, 1, 8], [1, 2.0]]]
- null
- null
- null
- Fp16AltImpl
- Manhattan
";

fn load(text: &str) -> LogicFile {
    input("logic.yaml", text).load().unwrap()
}

#[track_caller]
fn edited(from: &str, to: &str) -> String {
    assert!(MAPPING.contains(from));
    MAPPING.replacen(from, to, 1)
}

fn findings(text: &str) -> Vec<String> {
    let diagnostics = super::check(&input("logic.yaml", text), "logic");
    diagnostics.iter().map(|it| format!("{} {}", it.finding.rule, it.finding.path)).collect()
}

#[test]
fn it_answers_as_the_list_does() {
    let mapping = load(MAPPING);
    let list = load(LIST);
    assert_eq!(mapping.rows(), list.rows());
    assert_eq!(mapping.library_type(), LibraryType::Manhattan);
    let summary = |text: &str| super::summary(&input("a.yaml", text));
    assert_eq!(
        summary(MAPPING).to_string(),
        summary(LIST).to_string().replace("layout: list", "layout: mapping")
    );
    let kernels =
        |file| KernelTable::from_logic_file(&KernelQuery::default(), "a", file).to_string();
    assert_eq!(kernels(&mapping), kernels(&list));
    assert_eq!(Retune::between(&list, &mapping).to_string(), "no differences\n");

    let keys = summary(MAPPING).value()["topLevelKeys"].clone();
    assert_eq!(keys.as_sequence().unwrap().len(), 9, "{keys}");
}

#[test]
fn each_change_within_the_library_is_a_difference() {
    let diff = |from, to| Retune::between(&load(MAPPING), &load(&edited(from, to)));
    let moved = diff("[0, 1.0]", "[1, 1.0]");
    assert_eq!(moved.sizes_moved, [[8, 8, 1, 8]]);
    assert_eq!(moved.header, []);
    let json = kgraph_core::to_value(moved.mapping()).unwrap();
    let path: kgraph_core::Value = kgraph_yaml::from_str("[Library, table, 0]").unwrap();
    assert!(json["changes"].items().iter().any(|change| change["path"] == path), "{json}");
    let header = |from, to| diff(from, to).header[0].to_string();
    assert_eq!(header("Manhattan", "Ratio"), "LibraryType Manhattan => Ratio");
    assert_eq!(header("  table:", "  novel: 1\n  table:"), "Library.novel (absent) => 1");
    assert_eq!(header("Impl: true", "Impl: false"), "Fp16AltImpl Fp16AltImpl => (absent)");
}

#[test]
fn its_faults_are_found_where_they_are() {
    assert_eq!(findings(MAPPING), [""; 0]);
    let cases: [(&str, &str, &[&str]); 9] = [
        (
            "[0, 1.0]",
            "[7, 1.0]",
            &["dangling-reference Library.table[0][1][0]", "unreferenced-solution Solutions[0]"],
        ),
        ("[8, 8, 1, 8]", "[8, 8, 1]", &["short-size Library.table[0][0]"]),
        ("[0, 1.0]", "[0]", &["wrong-length Library.table[0][1]"]),
        ("[2, 3,", "['2', 3,", &["invalid-value Library.indexOrder[0]"]),
        ("Manhattan", "Manhatan", &["unknown-library-type Library.distance"]),
        ("[2, 3, 0, 1]", "sorted", &["wrong-type Library.indexOrder"]),
        ("  distance: Manhattan\n", "", &["missing-key Library"]),
        ("  table:", "  tabel:", &["missing-table Library.table"]),
        ("Type: Matching", "Type: Equality", &["missing-table ExactLogic"]),
    ];
    for (from, to, expected) in cases {
        assert_eq!(findings(&edited(from, to)), expected, "{to}");
    }
    let both = edited("[0, 1.0]", "[0]").replace("[1, 2.0]", "[5, 2.0]");
    assert_eq!(findings(&both)[1], "dangling-reference Library.table[1][1][0]");

    let error = input("logic.yaml", both).load::<LogicFile>().unwrap_err();
    let position = error.diagnostics()[0].position;
    assert!(matches!(position, Some(kgraph_file::Position::Text(at)) if at.line() == 9), "{error}");
}

#[test]
fn it_is_written_back_in_its_own_layout() {
    let mut file = load(MAPPING);
    assert_eq!(file.to_yaml().unwrap(), MAPPING);
    file.rows_mut()[0].choice.solution = Position(1);
    file.rows_mut().push(Row::new([32, 8, 1, 8], Position(0), 3.0));
    let expected = edited("[0, 1.0]", "[1, 1.0]")
        .replace("LibraryType", "  - - [32, 8, 1, 8]\n    - [0, 3.0]\nLibraryType");
    assert_eq!(file.to_yaml().unwrap(), expected);

    let packed = Format::MessagePack.encode(&file, Limits::default()).unwrap();
    assert_eq!(input("a.dat", packed).load::<LogicFile>().unwrap(), file);

    file.layout = Layout::List;
    assert_eq!(load(&file.to_yaml().unwrap()).rows(), file.rows());
}

#[test]
fn a_table_at_the_top_level_counts_only_if_the_library_has_none() {
    let second_table = "ExactLogic: [[[4, 4, 1, 4], [0, 9.0]]]\nLibraryType";
    let both = edited("LibraryType", second_table);
    assert_eq!(load(&both).rows(), load(MAPPING).rows());
    assert_eq!(Retune::between(&load(MAPPING), &load(&both)).header[0].name, "ExactLogic");
    let only = both.replace("  table:", "  former:");
    assert_eq!(load(&only).rows(), [Row::new([4, 4, 1, 4], Position(0), 9.0)]);
    for text in [both, only] {
        assert_eq!(load(&text).to_yaml().unwrap(), text);
        let untyped: Value = kgraph_yaml::from_str(&text).unwrap();
        assert_eq!(to_value(load(&text)).unwrap(), untyped);
    }
}
