//! What an answer says of its reasons, and of what it assumed.

use kgraph_tensile::select::{Answer, Caveat, Obstacle, Overview, Selector};
use serde_json::json;

use super::build::*;

const HALVES: &str = "{type: TypesEqual, value: [Half, Half, Half, Half]}";
const FLOATS: &str = "{type: TypesEqual, value: [Float, Float, Float, Float]}";

/// Solution 5 is named nowhere.
fn sample() -> Selector {
    let exact = table("Equality", &[([512; 3], 3, 1)]);
    let near = table("Euclidean", &[([64, 64, 96], 0, 1), ([64, 70, 108], 1, 1), ([9; 3], 2, 1)]);
    let by_type = [(HALVES, &*single(4)), (FLOATS, &exact), (FLOATS, &near), (FLOATS, &single(6))];
    let map = format!(
        "{{type: ProblemMap, property: {{type: OperationIdentifier}}, \
         map: {{Contraction_l_Ailk_Bljk_Cijk_Dijk: {}}}}}",
        rows("Problem", &by_type)
    );
    let gfx942 = "{type: AMDGPU, value: {type: Processor, value: gfx942}}";
    classic(&[K_BY_32, ANY, ANY, ANY, ANY, ANY, ANY], &rows("Hardware", &[(gfx942, &map)]))
}

#[test]
fn the_text_has_the_kernel_the_way_and_what_was_passed_over() {
    let expected = "\
problem     gpu=gfx942 cus=304 m=64 n=64 k=100 batch=1 trans=NN
            a=Float b=Float c=Float d=Float compute=Float hpa=false
            alpha=1 beta=0 lda=64 ldb=100 ldc=64 ldd=64 workspace=33554432
library     library
release     2024 (before ROCm 7), going by the library's keys
solution    1  kernel1
            tile 64x32, depth 8, workgroup 16x16x1, split of K 1, mapping 0
search      Hardware row 1 of 1: gfx942
              transposes NN
                Problem row 2 of 4: Float
                  Equality table of 1 entry: none of this size that fits
                    its nearest entry is M=512 N=512 K=512 (M +448, N +448, K +412)
                Problem row 3 of 4: Float
                  Euclidean table of 3 entries
entry       M=64 N=70 K=108 (N +6, K +8; distance 10.0)
passed over 0 at M=64 N=64 K=96 (K -4; distance 4.0)
              K = 100 is not a multiple of 32 (BoundSizeMultiple)
";
    assert_eq!(explain(&sample(), "k=100").to_string(), expected);
}

#[test]
fn the_json_has_values() {
    let answer = serde_json::to_value(explain(&sample(), "k=100")).unwrap();
    assert_eq!(answer["solution"], 1);
    assert_eq!(answer.get("top"), None);
    assert_eq!(answer["entry"]["key"], json!([64, 70, 108]));
    assert_eq!(answer["entry"]["distance"], 100.0);
    let failure = &answer["passedOver"][0]["failures"][0];
    assert_eq!(
        failure["predicate"],
        json!({"type": "BoundSizeMultiple", "index": -1, "value": 32})
    );
    let none = serde_json::to_value(explain(&sample(), "type=f64")).unwrap();
    assert_eq!(none.get("solution"), Some(&json!(null)));
    assert_eq!(none.get("kernel"), Some(&json!(null)));
}

#[test]
fn with_no_solution_it_tells_what_there_is() {
    let text = explain(&sample(), "gpu=gfx90a");
    assert_has(&text, "no Hardware row is for this GPU");
    assert_has(&text, "GPUs: gfx942\n");
    assert_has(explain(&sample(), "trans=TN"), "there is nothing for the transposes TN");
    let text = explain(&sample(), "type=bf16");
    assert_has(&text, "no Problem row is for these types");
    assert_has(&text, "Float: NN\n              Half: NN\n");
}

#[test]
fn why_not_names_the_first_obstacle() {
    let selector = sample();
    let why_not = |index| explain(&selector, &format!("k=100 why_not={index}")).why_not.unwrap();
    let expected = [
        Obstacle::DoesNotFit,
        Obstacle::None,
        Obstacle::Outranked,
        Obstacle::NoExactEntry,
        Obstacle::Row,
        Obstacle::Unreferenced,
        Obstacle::NotReached,
    ];
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|index| why_not(index).obstacle), expected);
    assert_eq!(why_not(0).failures[0].message, "K = 100 is not a multiple of 32");
    assert_eq!(why_not(2).entry.unwrap().key, [9; 3]);
    assert_has(&why_not(4).rows[0], "not Half, Half, Half, Half");
    assert_has(selector.explain(&query("why_not=7")).unwrap_err(), "no solution has the index 7");
}

/// A predicate, settings under which it holds, settings under which it fails, and the message then.
const PREDICATES: &str = "\
Free0SizeMultiple, index: 0, value: 8 | m=16 | m=12 | M = 12 is not a multiple of 8
SizeInRange, index: 1, value: {min: 8, max: 16} | n=8 | n=16 | N = 16 is not less than 16
MaxProblemSizeGreaterThan, value: 64 | k=65 | batch=99 | max(M, N, K) = 64 is not greater than 64
StrideAEqual, index: 1, value: 8 | trans=TN k=8 | k=8 | lda = 64 is not 8
CDStridesEqual | | stride_d=0 | stride_c = 4096, but stride_d = 0
BufferStoreOffsetLimitCheck, value: 64 | ldd=16777215 | ldd=16777216 | 4294967296 bytes
BufferLoadOffsetLimitCheck_Beta, value: 64 | ldc=16777216 | ldc=16777216 beta=1 | ldc = 16777216
GlobalSplitUCheckMinK, value: [32, 4] | split_k=2 | | K = 64 is less than 128
WorkspaceCheck, index: 0, value: [4, 0, 2] | workspace=32KiB | workspace=32767 | needs 32768 bytes
WorkspaceCheck, index: 0, value: 4 | workspace=16KiB | | needs 16384 bytes of workspace, and has 0
WorkgroupMappingXCCCheck, value: [8, -1] | | cus=228 | cus = 228 is not a multiple of 8
SynchronizerSizeCheck, index: 0, value: [1, 1, 5, 1, 128] | | m=65 | 41600 slots
SynchronizerSizeCheck, index: 0, value: [1, 1, 5, 5, 2, 4] | batch=2 | batch=3 | 614400 slots
SynchronizerSizeCheck, index: 0, value: [1, 1, 50, 5, 2, -1] | | split_k=2 | 2048000 slots
WorkgroupNumberCheck, index: 0, value: [1, 1, 2] | batch=2048 | batch=2049 | 16785408 workgroups
WorkgroupNumberCheck, index: 0, value: [1, 1, -1] | batch=9999 | batch=9999 split_k=1 | past 2^24
GlobalSplitUCheckMinK, value: [32, -1] | k=1 | split_k=4 | K = 64 is less than 128
DataTypeE, value: Half | use_e=1 e=f16 | use_e=1 | e is Float, not Half
SwizzleTensorA, value: true | swizzle_a=1 | | swizzle_a is false, not true
MXBlockB, value: 16 | mx_block_b=16 | mx_block_b=32 | mx_block_b is 32, not 16
DataTypeMXSA, value: E5M3 | mx_scale_a=e5m3 | | mx_scale_a is E8, not E5M3
AIGreaterThanEqual, value: 10 | | k=1 | 0.48 operations a byte are under 10
CUEfficiency | metric=auto | metric=auto k=999999 | operations are not under 6750000000
TypesEqual, value: [Float8, Half, Half, Half, Float8] | a=f8 type=f16 | type=f16 | are Half, Half
BetaValue, value: '-1' | beta=-1 | beta=2 | beta is 2, not -1
KernelLanguageCompatible, value: Source | | kernel_language=assembly | is Assembly, not Source
UseBias, value: 0 | | bias=f16 | it does not support this bias
ActivationEnumWhiteList, value: [Relu] | activation=relu | activation=gelu | Gelu is not among [Relu]
Not, value: {type: BetaZero} | beta=1 | | BetaZero holds, and must not
Or, value: [{type: BetaOne}, {type: CEqualsD}] | c_equals_d=1 | | beta is 0, not 1";

#[test]
fn a_predicate_that_fails_gives_its_numbers() {
    for line in PREDICATES.lines() {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        let [predicate, holds, fails, message] = cells[..] else { panic!("{line}") };
        let selector = lite(&[&format!("{{type: {predicate}}}")], &single(0));
        assert_eq!(best(&selector, holds), Some(0), "{line}");
        assert_has(&explain(&selector, fails).passed_over[0].failures[0], message);
    }
}

/// The cause of an answer that has no solution for lack of a rule, and the solutions that fit.
#[track_caller]
fn unknown(selector: &Selector, settings: &str) -> (String, Vec<i32>) {
    let selection = explain(selector, settings);
    assert_eq!(best(selector, settings), None);
    assert!(selection.choice.is_unknown() && selection.steps.iter().all(|step| !step.yields));
    let Caveat::UnknownRule { cause, .. } = &selection.choice.caveats[0] else { panic!() };
    (cause.clone(), selection.candidates.iter().map(|kernel| kernel.index.0).collect())
}

#[test]
fn a_predicate_that_we_lack_leaves_no_solution_only_where_it_decides() {
    let novel = "{type: Novel, value: 3}";
    let both = format!("{{type: And, value: [{novel}, {K_BY_32}]}}");
    let sizes = table("Euclidean", &[([64; 3], 0, 1), ([8; 3], 1, 1), ([1; 3], 2, 1)]);
    let selector = lite(&[&both, ANY, NEVER], &sizes);
    assert_eq!(unknown(&selector, ""), ("the predicate Novel".into(), vec![0, 1]));
    assert_has(explain(&selector, ""), "solution    not known");
    // Here another test fails, and there a nearer entry fits.
    for settings in ["k=63", "m=8 n=8 k=32"] {
        assert_eq!(best(&selector, settings), Some(1));
        assert_eq!(choose(&selector, settings).caveats, []);
    }

    let in_row = |first| rows("Problem", &[(novel, &single(first)), (ANY, &single(1))]);
    assert_eq!(unknown(&classic(&[ANY; 2], &in_row(0)), "").1, [0, 1]);
    assert_eq!(best(&classic(&[ANY; 2], &in_row(1)), ""), Some(1));
    assert_eq!(best(&classic(&[NEVER, ANY], &in_row(0)), ""), Some(1));

    let by_zero = "{type: SizeMultiple, index: 0, value: 0}";
    assert_eq!(unknown(&classic(&[by_zero], &single(0)), "").0, "the predicate SizeMultiple");
}

#[test]
fn a_search_that_we_lack_leaves_no_solution_and_ends_a_list() {
    let exact = table("Equality", &[([8; 3], 3, 1)]);
    for (library, cause, fitting) in [
        ("{type: Oracle}".into(), "the library Oracle", vec![3]),
        ("{type: Prediction, table: [2, 1, 0]}".into(), "the model of Prediction", vec![0, 2]),
        (table("Cosine", &[([1; 3], 0, 1)]), "the distance Cosine", vec![0]),
    ] {
        let tree = rows("Problem", &[(ANY, &exact), (ANY, &library)]);
        let selector = lite(&[ANY, NEVER, ANY, ANY], &tree);
        assert_has(unknown(&selector, "").0, cause);
        assert_eq!(unknown(&selector, "").1, fitting);
        assert_eq!(choose(&selector, "m=8 n=8 k=8").caveats, []);
        assert_eq!(top(&selector, "m=8 n=8 k=8 top=3"), [3]);
        assert_has(explain(&selector, "m=8 n=8 k=8 top=3"), "the list ends after 1");
    }
    // Whatever a model is, it picks no solution that does not fit.
    let tree = rows("Problem", &[(ANY, "{type: Prediction, table: [0]}"), (ANY, &single(1))]);
    assert_eq!(best(&lite(&[NEVER, ANY], &tree), ""), Some(1));

    let random = lite(&[ANY; 2], &table("Random", &[([1; 3], 0, 1), ([2; 3], 1, 1)]));
    assert_has(explain(&random, ""), "the choice among 0, 1: the table's distance is a random");
}

#[test]
fn a_librarys_text_stays_text() {
    let tree = rows("Problem", &[("{type: \"\\e[2J\"}", "{type: \"a\\nb\\e\"}")]);
    let selection = explain(&lite(&[ANY], &tree), "");
    let answer = Answer { line: 1, count: 1, outcome: Ok(selection.clone().into()) };
    let overview = Overview::from_iter([answer]);
    for text in [selection.to_string(), overview.to_string()] {
        assert!(!text.contains('\x1b') && text.contains("a\\nb"), "{text}");
    }
}

#[test]
fn a_table_of_many_shows_the_sizes_to_tune() {
    let selector = sample();
    let answer = |(settings, line)| Answer {
        line,
        count: 1,
        outcome: selector.explain(&query(settings)).map(Into::into),
    };
    let overview: Overview =
        ["k=96", "k=100", "trans=TT", "m=0"].into_iter().zip(1..).map(answer).collect();
    let expected = "\
line  gpu      m   n    k  batch  trans  types  solution  tile     entry
   1  gfx942  64  64   96      1  NN     Float         0  64x32x8  exact
   2  gfx942  64  64  100      1  NN     Float         1  64x32x8  not exact: M=64 N=70 K=108
   3  gfx942  64  64   64      1  TT     Float         -  -        no solution: there is nothing for the transposes TT
   4  error: m: it is zero, and has to be at least 1

4 queries: 1 exact, 1 with no exact entry, 1 with no solution, 1 faulty
";
    assert_eq!(overview.to_string(), expected);
}
