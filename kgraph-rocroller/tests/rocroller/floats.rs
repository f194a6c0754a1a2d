use kgraph_rocroller::Literal;
use kgraph_samples::round_trip;

#[test]
fn literals_read_both_back_ends_spellings() {
    for (data_type, read, written) in [
        ("Float", "-nan", "'-nan'"),
        ("Float", "-0", "-0.0"),
        ("Double", "inf", ".inf"),
        ("FP8", "448", "448.0"),
        ("FP8", "0.000976562", "0.0009765625"),
        ("FP4", "[3]", "1.5"),
        ("BFloat16", "9.53674e-07", "9.536743e-7"),
        ("E8M0", "\"~\"", "0.5"),
        ("E8M0", "2", "2.0"),
        ("Raw32", "4.29497e+09", "{value: 4294967295}"),
        ("Raw32", "{value: 7}", "{value: 7}"),
    ] {
        let text = |value| format!("{{dataType: {data_type}, value: {value}}}\n");
        round_trip(&kgraph_yaml::from_str::<Literal>(&text(read)).unwrap(), &text(written));
    }
}
