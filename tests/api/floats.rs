use kgraph_core::floats::{
    BFloat16, Bf6, Bf8, Bf8Fnuz, E4M3, E5M3, E8M0, Fp4, Fp6, Fp8, Fp8Fnuz, Half, Raw32, SmallFloat,
};
use kgraph_rocm::rocroller::Literal;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::round_trip;

fn every_code<T: SmallFloat + Serialize + DeserializeOwned + PartialEq>(count: usize) {
    let all: Vec<T> = (0..=u16::MAX).filter_map(T::from_code).collect();
    assert_eq!(all.len(), count);
    assert!(
        kgraph_yaml::from_str::<Vec<T>>(&kgraph_yaml::to_string(&all).unwrap()).unwrap() == all
    );
    assert!(serde_json::from_str::<Vec<T>>(&serde_json::to_string(&all).unwrap()).unwrap() == all);
    assert!(rmp_serde::from_slice::<Vec<T>>(&rmp_serde::to_vec(&all).unwrap()).unwrap() == all);
}

#[test]
fn every_code_of_every_type_survives() {
    every_code::<Half>(1 << 16);
    every_code::<BFloat16>(1 << 16);
    every_code::<Fp8>(256);
    every_code::<Fp8Fnuz>(256);
    every_code::<Bf8>(256);
    every_code::<Bf8Fnuz>(256);
    every_code::<Fp6>(64);
    every_code::<Bf6>(64);
    every_code::<Fp4>(16);
    every_code::<E8M0>(256);
    every_code::<E5M3>(256);
    every_code::<E4M3>(256);
}

#[test]
fn values_are_written_and_not_codes() {
    round_trip(&Fp4::from_f32(1.4), "1.5\n");
    round_trip(&E5M3::from_f32(1.0), "1.0\n");
    round_trip(&Half::from_f32(1e6), ".inf\n");
    round_trip(&Raw32(u32::MAX), "4294967295\n");
}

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
