//! The table of kernels.

use kgraph_samples::logic::logic_file;
use kgraph_tensile::DataType;
use kgraph_tensile::kernels::{Condition, KernelQuery, KernelTable};

fn table(query: &KernelQuery) -> KernelTable {
    KernelTable::from_logic_file(query, "a.yaml", &logic_file(4, 5)).finish(query).unwrap()
}

fn indices(edit: impl FnOnce(&mut KernelQuery)) -> Vec<i64> {
    let mut query = KernelQuery::default();
    edit(&mut query);
    table(&query).rows().map(|cells| cells[0].as_i64().unwrap()).collect()
}

#[test]
fn the_table_has_a_line_for_each_kernel() {
    let expected = "\
index  gpu     transposes  types           tile       instruction  split  streamK  prefetch   sizes  file
    0  gfx942  TN          Half,Half,Half  32x64x32   16x16x16         1        -  PGR2 PLR1      2  a.yaml
    1  gfx942  TN          Half,Half,Half  64x64x64   16x16x16         1        -  PGR2 PLR1      1  a.yaml
    2  gfx942  TN          Half,Half,Half  96x64x32   16x16x16         1        -  PGR2 PLR1      1  a.yaml
    3  gfx942  TN          Half,Half,Half  128x64x64  16x16x16         1        -  PGR2 PLR1      1  a.yaml
";
    assert_eq!(table(&KernelQuery::default()).to_string(), expected);
}

#[test]
fn kernels_are_filtered() {
    let matching =
        |condition: &str| indices(|query| query.conditions.push(condition.parse().unwrap()));
    assert_eq!(matching("DepthU=64"), [1, 3]);
    assert_eq!(matching("depthu != 64"), [0, 2]);
    assert_eq!(matching("MacroTile0>=96"), [2, 3]);
    assert_eq!(matching("sizes>1"), [0]);
    assert_eq!(matching("tile=96x64x32"), [2]);
    assert_eq!(matching("MatrixInstruction=[16,16,16,1]").len(), 4);
    assert_eq!(matching("UseBeta=1").len(), 4);
    assert_eq!(indices(|query| query.gpus = vec!["gfx90a".into(), "gfx942".into()]).len(), 4);
    assert_eq!(indices(|query| query.gpus = vec!["gfx90a".into()]).len(), 0);
    assert_eq!(indices(|query| query.input_types = vec![DataType::Half]).len(), 4);
    assert_eq!(indices(|query| query.input_types = vec![DataType::Float]).len(), 0);
    for name in ["half", "f16", "f16_r"] {
        assert_eq!(DataType::from_any_name(name), Ok(DataType::Half));
    }
}

#[test]
fn kernels_are_sorted() {
    let sorted = |keys: &[&str]| {
        indices(|query| query.order = keys.iter().map(|key| key.parse().unwrap()).collect())
    };
    assert_eq!(sorted(&["-tile"]), [3, 2, 1, 0]);
    assert_eq!(sorted(&["DepthU", "-index"]), [2, 0, 3, 1]);
}

#[test]
fn mistakes_in_a_query_are_named() {
    let mut query = KernelQuery::default();
    query.conditions.push("Depth=64".parse().unwrap());
    let error = KernelTable::from_logic_file(&query, "a.yaml", &logic_file(1, 1)).finish(&query);
    assert!(error.unwrap_err().to_string().ends_with("`Depth`; did you mean `DepthU`?"));
    assert!("DepthU".parse::<Condition>().unwrap_err().contains("as in `DepthU=64`"));
    assert!("DepthU<deep".parse::<Condition>().unwrap_err().contains("compares numbers"));
}

/// How many kernels a query finds among two, or why it is refused.
fn count(gpu: Option<&str>, condition: &str) -> Result<usize, String> {
    let mut file = logic_file(2, 2);
    file.solutions[0].parameters.insert("KernelLanguage", "Assembly");
    let mut query = KernelQuery::default();
    query.gpus.extend(gpu.map(String::from));
    query.conditions.push(condition.parse()?);
    let table = KernelTable::from_logic_file(&query, "a.yaml", &file).finish(&query);
    table.map(|table| table.rows().len()).map_err(|error| error.to_string())
}

#[test]
fn a_misspelt_gpu_is_refused() {
    let of = |gpu| count(Some(gpu), "index>=0");
    for gpu in ["gfx9422", "gxf942", "942"] {
        assert_eq!(of(gpu), Err(format!("unknown GPU `{gpu}`; did you mean `gfx942`?")));
    }
    assert!(of("mi300").unwrap_err().ends_with("such as `gfx942`"));
    assert_eq!(["GFX942:xnack-", "gfx950", "fallback"].map(of), [Ok(2), Ok(0), Ok(0)]);

    let mut newer = logic_file(1, 1);
    newer.architecture_name = "gfx1999".into();
    let mut query = KernelQuery::default();
    query.gpus.push("gfx1999".into());
    let mut table = KernelTable::from_logic_file(&query, "a.yaml", &logic_file(1, 1));
    table.append(KernelTable::from_logic_file(&query, "b.yaml", &newer));
    assert_eq!(table.finish(&query).unwrap().rows().len(), 1);
}

#[test]
fn a_misspelt_value_is_refused() {
    for (condition, expected) in [
        ("gpu=gfx9422", "did you mean `gfx942`?"),
        ("gpu!=gfx9422", "did you mean `gfx942`?"),
        ("types=Hlaf,Half,Half", "did you mean `Half`?"),
        ("types=Half", "like `Half,Half,Float`"),
        ("transposes=TM", "like `TN`"),
        ("tile=64x64", "like `128x64x32`"),
        ("instruction=16*16*16", "like `16x16x16`"),
        ("prefetch=2", "like `PGR2 PLR1`"),
        ("KernelLanguage=Asembly", "did you mean `Assembly`?"),
        ("DepthU=6r", "values such as `32`"),
        ("DataType=Half", "values such as `4`"),
        ("BufferLoad=ture", "values such as `true`"),
        ("tile>64", "values such as `32x64x32`"),
    ] {
        let error = count(None, condition).unwrap_err();
        assert!(error.contains(expected), "{condition}: {error}");
    }
}

#[test]
fn a_value_that_no_kernel_has_is_no_mistake() {
    let absent =
        ["gpu=gfx950", "transposes=NN", "tile=1x2x3", "KernelLanguage=Source", "name=kernel_7"];
    for condition in absent.into_iter().chain(["DepthU=48", "prefetch=PGR1 PLR1", "streamK=3"]) {
        assert_eq!(count(None, condition), Ok(0), "{condition}");
    }
    for condition in ["transposes=tn", "types=half,half,half", "instruction=16x16x16x1", "streamK="]
    {
        assert_eq!(count(None, condition), Ok(2), "{condition}");
    }
}

#[test]
fn a_double_type_finds_the_kernels_with_both() {
    let mut file = logic_file(1, 1);
    file.problem_type.insert("DataType", "f8b8");
    let count = |data_type| {
        let mut query = KernelQuery::default();
        query.input_types.push(data_type);
        KernelTable::from_logic_file(&query, "a.yaml", &file).rows().len()
    };
    assert_eq!([DataType::Float8BFloat8, DataType::BFloat8Float8].map(count), [1, 0]);
}

#[test]
fn text_stays_text_in_csv() {
    let mut file = logic_file(1, 1);
    file.solutions[0].parameters.insert("SolutionNameMin", "=SUM(1,\"2\")\n");
    file.solutions[0].parameters.insert("GlobalSplitU", -1);
    let mut query = KernelQuery::default();
    query.columns = ["name", "split", "tile", "file"].map(String::from).into();
    let mut csv = Vec::new();
    KernelTable::from_logic_file(&query, "-a.yaml", &file).write_csv(&mut csv).unwrap();
    let expected = "name,split,tile,file\n\"'=SUM(1,\"\"2\"\")\\n\",-1,32x64x32,'-a.yaml\n";
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}
