//! Shards and folders, and what is wrong with a library or a query.

use std::path::Path;

use kgraph_file::Limits;
use kgraph_tensile::select::{Obstacle, Selector};
use kgraph_tensile::{Flavor, SolutionLibrary};

use super::build::*;

fn placeholder(name: &str) -> String {
    format!("{{type: Placeholder, value: {name}}}")
}

fn save(folder: &Path, name: &str, predicates: &[&str], tree: &str) {
    let document: SolutionLibrary = library(Flavor::Lite, predicates, tree);
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join(name), kgraph_yaml::to_string(&document).unwrap()).unwrap();
}

fn open(path: impl AsRef<Path>) -> Selector {
    Selector::open(path, Limits::default()).unwrap()
}

fn fault(selector: &Selector, settings: &str) -> String {
    selector.explain(&query(settings)).unwrap_err().to_string()
}

#[test]
fn a_shard_is_loaded_when_it_is_reached_and_then_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let halves = "{type: TypesEqual, value: [Half, Half, Half, Half, Half]}";
    let beta_one = "{type: BetaOne}";
    let master = [(halves, &*placeholder("absent")), (beta_one, &placeholder("present"))];
    save(folder, "master.yaml", &[], &rows("Problem", &master));
    let selector = open(folder.join("master.yaml"));
    save(folder, "present.yaml", &[ANY], &single(0));

    assert_eq!(explain(&selector, "why_not=0").why_not.unwrap().obstacle, Obstacle::Row);
    assert_eq!(explain(&selector, "beta=1").problem.flavor, Flavor::Lite);
    std::fs::remove_file(folder.join("present.yaml")).unwrap();
    assert_eq!(best(&selector, "beta=1"), Some(0));
    assert_has(fault(&selector, "type=f16"), "there is no file `absent.yaml`");
}

#[test]
fn placeholders_that_go_round_or_fan_out_end_quickly() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    save(folder, "a.yaml", &[], &placeholder("b"));
    save(folder, "b.yaml", &[], &placeholder("a"));
    assert_has(fault(&open(folder.join("a.yaml")), ""), "placeholders form a cycle: b -> a -> b");

    for level in 0..9 {
        let next = placeholder(&format!("level{}", level + 1));
        save(folder, &format!("level{level}.yaml"), &[], &rows("Problem", &[(ANY, &*next); 50]));
    }
    save(folder, "level9.yaml", &[NEVER], &single(0));
    assert_eq!(best(&open(folder.join("level1.yaml")), "top=2 why_not=0"), None);
    assert_has(fault(&open(folder.join("level0.yaml")), ""), "more than 8 files");
}

#[test]
fn a_folder_gives_each_gpu_its_master() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("library");
    save(&folder, "TensileLibrary_lazy_gfx942.yaml", &[ANY; 3], &single(0));
    save(&folder, "TensileLibrary_gfx942.yaml", &[ANY; 3], &single(1));
    save(&folder, "TensileLibrary_Type_HH_gfx908.yaml", &[ANY; 3], &single(1));
    save(&folder.join("gfx90a"), "TensileLibrary_lazy_gfx90a.yaml", &[ANY; 3], &single(2));
    for selector in [open(&folder), open(root.path())] {
        assert_eq!(best(&selector, "gpu=gfx942"), Some(0));
        assert_eq!(best(&selector, "gpu=gfx90a"), Some(2));
        assert_has(
            fault(&selector, "gpu=gfx908"),
            "no library for gfx908, only for gfx90a, gfx942",
        );
    }
    save(&folder, "TensileLibrary.yaml", &[ANY; 3], &single(1));
    assert_eq!(best(&open(&folder), "gpu=gfx908"), Some(1));

    let empty = tempfile::tempdir().unwrap();
    assert_has(Selector::open(empty.path(), Limits::default()).unwrap_err(), "no master file");
}

#[test]
fn where_upstream_crashes_there_is_an_error() {
    let empty = |distance| classic(&[], &table::<3>(distance, &[]));
    assert_has(fault(&empty("Equality"), ""), "an empty Equality table");
    for distance in ["Euclidean", "GridBased", "JSD"] {
        assert_has(explain(&empty(distance), "top=2"), &format!("the {distance} table is empty"));
    }

    let outside =
        "{type: GranularitySelection, indices: [0], exact: [{key: [64, 64, 1, 64], value: 7}]}";
    assert_has(fault(&classic(&[ANY], outside), ""), "names solution 7");

    let endless = "{type: DecisionTree, features: [{type: FreeSizeA, index: 0}], \
        nullValue: {type: Single, index: -1}, trees: [{value: {type: Single, index: 0}, \
        tree: [{featureIdx: 0, threshold: 1, nextIdxLTE: -2, nextIdxGT: 0}]}]}";
    assert_has(fault(&classic(&[ANY], endless), ""), "decision tree 0 has a faulty link");

    let dangling = Selector::new(library(Flavor::Classic, &[ANY], &single(3)));
    assert_has(dangling.unwrap_err(), "the tree names solution 3");
}

#[test]
fn extreme_sizes_get_an_answer_or_an_error() {
    let entries = [([0, 0, 0, 0], 0, 1), ([i64::MAX; 4], 0, 1), ([i64::MIN; 4], 0, 1)];
    for distance in ["Euclidean", "Manhattan", "Ratio", "JSD", "GridBased", "Range"] {
        let selector = lite(&[ANY], &table(distance, &entries));
        for settings in ["m=9223372036854775807 n=1 k=1", "m=1 n=1 k=1 batch=9223372036854775807"] {
            assert_has(explain(&selector, &format!("{settings} top=9 why_not=0")), "solution");
        }
        assert_has(fault(&selector, "k=0"), "k: it is zero");
        assert_has(fault(&selector, "cus=0"), "cus: it is zero");
        assert_has(fault(&selector, "top=0"), "top: 0 is not from 1");
        assert_has(fault(&selector, "n=9223372036854775808"), "overflows");
        assert_has(fault(&selector, "m=4294967296 n=4294967296"), "the size of C overflows");
    }
}
