//! Comparing libraries by size and kernel.

use kgraph_core::ValueExt;
use kgraph_file::Reader;
use kgraph_file::diff::{Comparison, Differences};
use kgraph_samples as samples;
use kgraph_tensile::logic::retune::Retune;
use kgraph_tensile::{
    DataType, Distance, LibraryKind, Logic, Problem, Row, Solution, SolutionIndex, SolutionLibrary,
};

const NAME: &str = "Cijk_Alik_Bljk_HHS_BH_MT32x64x8_MI16x16x1_SN_AFEM1_AFEM1_GSU1_GSUAMB_\
                    LWPMn1_MIWT1_2_PLR1_SU0_SUM0_WG16_16_1";

fn solution(index: i32, name: &str) -> Solution {
    let mut solution = samples::library(1, 0).solutions()[0].clone();
    solution.index = SolutionIndex(index);
    solution.name = name.into();
    solution.size_mapping.global_split_u = 1;
    solution.size_mapping.matrix_instruction = Some([16, 16, 16, 1].into());
    solution
}

/// A table whose sizes are 64, 128 and so on, and name these solutions.
fn table(distance: Distance, indices: &[i32]) -> LibraryKind {
    let mut table = samples::table();
    table.distance = distance;
    for (&index, m) in indices.iter().zip((64..).step_by(64)) {
        table.table.push(samples::entry([m, 64, 64], index, 1.0));
    }
    LibraryKind::Matching(table)
}

fn library(solutions: Vec<Solution>, indices: &[i32]) -> SolutionLibrary {
    SolutionLibrary::new(solutions, table(Distance::GridBased, indices))
}

fn between(before: SolutionLibrary, after: SolutionLibrary) -> Retune {
    Retune::between_libraries(before, after).unwrap()
}

/// What changes if the one solution of a library gets a new index, and is edited.
fn edited(edit: impl Fn(&mut Solution)) -> Retune {
    let mut later = solution(9, NAME);
    edit(&mut later);
    between(library(vec![solution(1, NAME)], &[1]), library(vec![later], &[9]))
}

fn renamed(from: &str, to: &str) -> Retune {
    assert!(NAME.contains(from));
    edited(|solution| solution.name = NAME.replacen(from, to, 1))
}

fn reasons(retune: &Retune) -> Vec<String> {
    let parameters = retune.sizes.iter().flat_map(|size| &*size.parameters);
    parameters.map(ToString::to_string).collect()
}

#[test]
fn a_kernel_stays_itself_under_a_new_index_and_new_parts_in_its_name() {
    assert!(edited(|solution| solution.library_logic_index = Some(4)).is_empty());
    assert!(renamed("SUM0", "SUM1").is_empty(), "it has no effect while StaggerU is 0");
    let retune = renamed("LWPMn1", "LDSTI0_LWPMn1_NEW4_2");
    assert_eq!(retune.parameters_added, ["LDSTI", "NEW"]);
    assert_eq!((retune.sizes.len(), retune.kernels_added, retune.kernels_removed), (0, 0, 0));
    assert_eq!(renamed("_LWPMn1", "").parameters_removed, ["LWPM"]);
}

#[test]
fn any_other_value_makes_another_kernel() {
    for (from, to, reason) in [
        ("PLR1", "PLR0", "PrefetchLocalRead 1 => 0"),
        ("LWPMn1", "LWPM1", "LWPM -1 => 1"),
        ("MIWT1_2", "MIWT1_4", "MIWaveTile [1, 2] => [1, 4]"),
        ("AFEM1_GSU", "AFEM8_GSU", "AFEM (2) 1 => 8"),
        ("GSUAMB", "GSUAMBSK", "GlobalSplitUAlgorithm MB => MBSK"),
        ("SN", "SE", "EdgeType SN => SE"),
        ("SN", "CMS_SN", "Name '' => CMS"),
        ("GSU1", "GSU2", "Name '' => GSU2"),
        ("MT32", "MT16", "Name '' => MT16x64x8"),
    ] {
        assert_eq!(reasons(&renamed(from, to)), [reason]);
    }
    let split = edited(|solution| {
        solution.name = NAME.replace("GSU1", "GSU4");
        solution.size_mapping.global_split_u = 4;
    });
    assert_eq!(reasons(&split), ["GlobalSplitU 1 => 4"]);
    assert_eq!((split.kernels_added, split.kernels_removed), (1, 1));
    let same_name = edited(|solution| solution.size_mapping.global_split_u = 4);
    assert_eq!((same_name.kernels_added, same_name.kernels_removed), (1, 1));
    let half = edited(|solution| solution.problem_type.a_type = DataType::Half);
    assert_eq!(reasons(&half), ["ProblemType.aType Float => Half"]);

    let named = |name| library(vec![solution(0, name)], &[0]);
    assert_eq!(reasons(&between(named("slow"), named("fast"))), ["Name slow => fast"]);
}

#[test]
fn a_new_part_that_tells_two_solutions_apart_makes_another_kernel() {
    let later = vec![solution(0, &format!("{NAME}_NEW1")), solution(1, &format!("{NAME}_NEW0"))];
    let retune = between(library(vec![solution(5, NAME)], &[5, 5]), library(later, &[1, 0]));
    assert_eq!(retune.sizes_moved, [[128, 64, 64]]);
    assert_eq!(reasons(&retune), ["NEW (absent) => 1"]);
}

#[test]
fn a_key_that_changes_in_many_kernels_is_shown_once() {
    let version = |is_later: bool| {
        let mut library = samples::library(12, 12);
        for solution in library.solutions_mut() {
            let Logic::And(tests) = &mut solution.problem_predicate.logic else { unreachable!() };
            tests[4] = Logic::Test(Problem::HighPrecisionAccumulate(is_later)).into();
            tests.rotate_left(usize::from(is_later));
            let occupancy = if is_later { solution.index.0 + 2 } else { 1 };
            solution.size_mapping.cu_occupancy = Some(occupancy);
        }
        library.solutions_mut()[3].debug_kernel = is_later;
        library
    };
    let expected = "\
sizes: 0 added, 0 removed, 0 moved
kernels: 0 added, 0 removed, 12 changed

kernels changed
  ~ 12 kernels
      problemPredicate.HighPrecisionAccumulate false => true
  ~ 12 kernels, for example
      sizeMapping.CUOccupancy 1 => 2
  ~ #3 MT32x64x8 GSU0
      debugKernel false => true
";
    assert_eq!(between(version(false), version(true)).to_string(), expected);
}

#[test]
fn many_copies_of_one_kernel_are_not_each_compared_with_each() {
    let copies = |is_debug| {
        let mut solutions: Vec<_> = (0..1000).map(|index| solution(index, NAME)).collect();
        for solution in &mut solutions[1..] {
            solution.debug_kernel = is_debug;
            solution.size_mapping.cu_occupancy = Some(1);
        }
        library(solutions, &[0])
    };
    assert_eq!(between(copies(false), copies(true)).kernels_changed.len(), 999);
}

#[test]
fn tables_are_paired_wherever_they_are() {
    let solutions = vec![solution(0, NAME), solution(1, &NAME.replace("PLR1", "PLR0"))];
    let rows = |rows| SolutionLibrary::new(solutions.clone(), LibraryKind::Problem { rows });
    let before = rows(vec![Row::new(Logic::TruePred, table(Distance::GridBased, &[0, 0]))]);
    let after = rows(vec![
        Row::new(Logic::Test(Problem::EqualityMatching), table(Distance::Equality, &[7])),
        Row::new(Logic::FalsePred, table(Distance::GridBased, &[0, 1])),
    ]);
    let retune = between(before, after);
    let text = retune.to_string();
    assert!(text.contains("sizes added in Equality\n  + [64, 64, 64]: (no solution 7)"), "{text}");
    assert!(text.contains("sizes moved in GridBased\n  ~ [128, 64, 64]"), "{text}");
    assert!(text.contains("FalsePred"), "{text}");
    assert_eq!(retune.sizes.len(), 2);
    let table = Comparison::from(retune.clone()).markdown().to_string();
    assert!(
        table.contains("| moved in GridBased |") && table.contains("| tree added |"),
        "{table}"
    );

    let json = kgraph_core::to_value(retune.mapping()).unwrap();
    assert_eq!(json["sizes"][1]["after"][0]["index"], 1);
    let moved = json["changes"].items().last().unwrap();
    assert_eq!(moved["path"].to_string(), "[library, rows, 1, library, table, 1]");
}

#[test]
fn a_list_of_candidates_is_compared_by_kernel() {
    let other = NAME.replace("PLR1", "PLR0");
    let listing = |first, table: [i32; 2]| {
        let solutions = vec![solution(first, NAME), solution(first + 1, &other)];
        let table = table.map(SolutionIndex).into();
        SolutionLibrary::new(solutions, LibraryKind::Prediction { table })
    };
    assert!(between(listing(0, [0, 1]), listing(5, [5, 6])).is_empty());
    assert_eq!(between(listing(0, [0, 1]), listing(5, [5, 5])).tree.len(), 1);
}

#[test]
fn a_change_to_any_number_or_switch_is_seen() {
    let mut original = samples::library(2, 2);
    original.solutions_mut()[0].size_mapping.cu_occupancy = Some(1);
    let text = serde_json::to_string_pretty(&original).unwrap();
    let mut unseen = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let changed = match line.trim_end_matches(',').chars().next_back() {
            Some(last @ '0'..='9') => line.replacen(last, &format!("1{last}"), 1),
            _ if line.contains("false") => line.replace("false", "true"),
            _ => continue,
        };
        let mut lines: Vec<_> = text.lines().collect();
        lines[index] = &changed;
        if between(original.clone(), serde_json::from_str(&lines.concat()).unwrap()).is_empty() {
            unseen.extend(line.split('"').nth(1));
        }
    }
    // These have no effect while their switches are off.
    assert_eq!(unseen, ["staggerStrideShift", "persistentKernelAlongBatch"].repeat(2));
}

fn diff_of_folders(files: &[(&str, String, String)]) -> Comparison {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for (name, old, new) in files {
        std::fs::write(folders[0].path().join(name), old).unwrap();
        std::fs::write(folders[1].path().join(name), new).unwrap();
    }
    let reader = Reader::new(kgraph_tensile::kinds());
    reader.diff(folders[0].path(), folders[1].path()).unwrap().complete().unwrap()
}

#[test]
fn two_installs_are_written_as_json_a_part_at_a_time() {
    let shard = |solutions| kgraph_yaml::to_string(&samples::library(solutions, 4)).unwrap();
    let comparison = diff_of_folders(&[
        ("shard.yaml", shard(2), shard(3)),
        (
            "TensileLiteLibrary_lazy_Mapping.yaml",
            "{0: a, 2: b, 5: c}".into(),
            "{0: new, 3: a, 5: b, 8: c}".into(),
        ),
    ]);
    let text = comparison.to_string();
    assert!(text.contains("  + new\n") && text.contains("the least index of 3 shards"), "{text}");

    let json = kgraph_core::to_value(&comparison).unwrap();
    assert_eq!(json["equal"], false);
    assert!(json["files"].as_sequence().unwrap().iter().all(|it| it["diff"]["equal"] == false));
}

#[test]
#[ignore = "needs ../shared"]
fn a_kernel_of_hipblaslt_7_1_is_found_in_7_2() {
    let open = |release| {
        kgraph_file::open(samples::corpus(&format!("faults/shard_{release}.dat"))).unwrap()
    };
    let retune = between(open("7.1.1"), open("7.2.4"));
    assert_eq!((retune.sizes.len(), retune.kernels_added, retune.kernels_removed), (0, 0, 0));
    assert_eq!(retune.parameters_added, ["LDSTI"]);
    assert_eq!(retune.kernels_changed[0].differences.len(), 3);
}
