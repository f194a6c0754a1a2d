//! Reading and writing.

use kgraph_core::Value;
use kgraph_file::{Format, Limits};
use kgraph_samples::logic::logic_file;
use kgraph_tensile::DataType;
use kgraph_tensile::logic::{Generation, Layout, LogicFile, Optional, Position};

use super::{edited, input};

fn load(text: &str) -> LogicFile {
    input("logic.yaml", text).load().unwrap()
}

#[test]
fn both_layouts_come_back_from_each_format() {
    for layout in [Layout::List, Layout::Mapping] {
        for (format, name) in
            [(Format::Yaml, "a.yaml"), (Format::Json, "a.json"), (Format::MessagePack, "a.dat")]
        {
            let mut file = logic_file(2, 3);
            file.layout = layout;
            let input = input(name, format.encode(&file, Limits::default()).unwrap());
            assert_eq!(super::kind(&input), "logic");
            let loaded: LogicFile = input.load().unwrap();
            assert_eq!(loaded.layout, layout);
            assert_eq!(loaded.contents, file.contents);
        }
    }
}

#[test]
fn nothing_unknown_is_lost() {
    let mut mapping = logic_file(1, 1);
    mapping.layout = Layout::Mapping;
    let texts = [
        edited(&[
            ("4.33.0}", "4.33.0, By: us}"),
            ("80}", "null, Chip: 7}"),
            ("Equality", "Equality\n- 5\n- [6]"),
        ]),
        edited(&[("- Equality", "- null\n- Equality")]),
        edited(&[("Equality", "Equality\n- {DepthU: 8}\n- x"), ("DepthU: 32", "Novel: {a: [1]}")]),
        edited(&[("  UseBias: 0\n", ""), ("- null\n- DeviceEfficiency\n- Equality\n", "")]),
        mapping.to_yaml().unwrap().replace("CUCount: 80", "CUCount: null\nNovel: 1"),
    ];
    for text in texts {
        let stored: Value = input("logic.yaml", &*text).load().unwrap();
        assert_eq!(kgraph_core::to_value(load(&text)).unwrap(), stored);
    }
}

#[test]
fn solutions_that_share_their_names_stay_apart() {
    let mut built = logic_file(6, 6);
    built.solutions[1].parameters.remove("WorkGroupMappingXCC");
    built.solutions[2].parameters.insert("LdsPadA", 4);
    built.solutions[3].problem_type = None;
    built.solutions[3].parameters.insert("ProblemType", "derive");
    let mut loaded = load(&built.to_yaml().unwrap());
    assert_eq!(loaded.contents, built.contents);
    for file in [&mut built, &mut loaded] {
        file.solutions[5].parameters.insert("Novel", 1);
        file.solutions[5].problem_type.as_mut().unwrap().insert("UseBeta", false);
    }
    assert_eq!(loaded.contents, built.contents);
}

#[test]
fn other_documents_are_not_taken_for_logic_files() {
    for text in [
        "- {MinimumRequiredVersion: 4.33.0}\n- ProblemSizes: []\n",
        "{ScheduleName: aldebaran, ArchitectureName: gfx90a, DeviceNames: []}",
        "[a, b]",
        "{0: zero}",
    ] {
        assert_eq!(super::kind(&input("a.yaml", text)), "any", "{text}");
    }
    assert_eq!(super::kind(&input("a.json", r#"{"0": "TensileLibrary_HH_gfx942"}"#)), "mapping");
}

#[test]
fn a_code_means_what_its_generation_says() {
    let generations =
        [Generation::Classic, Generation::TensileLite2024, Generation::TensileLite2026];
    let of = |code| generations.map(|generation| generation.data_type(code));
    assert_eq!(of(11), [DataType::BFloat8, DataType::Float8, DataType::Float8Fnuz].map(Some));
    assert_eq!(of(23), [None, Some(DataType::E5M3), Some(DataType::E5M3)]);

    let mut file = logic_file(1, 1);
    file.problem_type.insert("DataType", 13);
    assert_eq!(file.problem().to_string(), "TN, Float8 x BFloat8 -> Half, accumulating in Float");
}

#[test]
fn the_summary_says_what_a_file_is_for() {
    let expected = "\
kind: logic
gpu: gfx942, 80 CUs
problem: TN, Half x Half -> Half, accumulating in Float
operation: Contraction_l_Alik_Bljk_Cijk_Dijk
table: Equality
metric: DeviceEfficiency
solutions: 2
rows: 3
generation: tensileLite2024
layout: list
";
    assert_eq!(super::summary(&input("a.yaml", edited(&[]))).to_string(), expected);
}

#[test]
fn saving_changes_only_the_lines_of_what_changed() {
    let text = edited(&[
        ("UseScaleAB: ''", "UseScaleAB: \"\""),
        ("    DepthU: 32", "    # was 16\n    DepthU: 16\n    DepthU: 32"),
        ("TransposeB: false", "TransposeB: False"),
    ]);
    let mut file = load(&text);
    file.rows_mut()[1].choice.solution = Position(0);
    file.solutions[0].parameters.insert("LdsPadA", 4);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("logic.yaml");
    kgraph_file::save(&path, &file).unwrap();
    let expected = text
        .replace("[1, 100.0]", "[0, 100.0]")
        .replace("    MacroTile0: 32", "    LdsPadA: 4\n    MacroTile0: 32");
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_list_refuses_what_it_has_no_place_for() {
    let mut file = logic_file(1, 1);
    file.library = Optional::Given(Value::Sequence(Vec::new()));
    assert!(file.to_yaml().unwrap_err().message().contains("no place for a `Library`"));
}

#[test]
fn saving_keeps_the_style_behind_any_pointer() {
    use std::borrow::Cow;
    use std::rc::Rc;
    use std::sync::Arc;

    #[track_caller]
    fn assert_saves(document: &impl serde::Serialize, expected: &str) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("logic.yaml");
        kgraph_file::save(&path, document).unwrap();
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }

    let new = logic_file(2, 3);
    let text = format!("# tuned\n{}", new.to_yaml().unwrap());
    let file: LogicFile = super::input("logic.yaml", text.clone()).load().unwrap();
    assert_saves(&file, &text);
    assert_saves(&&file, &text);
    assert_saves(&Cow::Borrowed(&file), &text);
    assert_saves(&Box::new(file.clone()), &text);
    assert_saves(&Rc::new(file.clone()), &text);
    assert_saves(&Some(Arc::new(Box::new(&file))), &text);
    assert_saves(&Box::new(&new), &new.to_yaml().unwrap());
    // A document that holds one among other things is no logic file.
    assert_saves(&[&file], &kgraph_yaml::to_string(&[&file]).unwrap());
}
