//! The small floats: each code in each format, and `Half` and `BFloat16` beside the `half` crate.

use half::{bf16, f16};
use kgraph_core::floats::{
    BFloat16, Bf6, Bf8, Bf8Fnuz, E4M3, E5M3, E8M0, Fp4, Fp6, Fp8, Fp8Fnuz, Half, SmallFloat,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::round_trip;

/// The conversions of a type of the `half` crate, between codes and floats.
struct Reference {
    to_f32: fn(u16) -> f32,
    to_f64: fn(u16) -> f64,
    from_f32: fn(f32) -> u16,
    from_f64: fn(f64) -> u16,
}

macro_rules! reference {
    ($type:ty) => {
        Reference {
            to_f32: |code| <$type>::from_bits(code).to_f32(),
            to_f64: |code| <$type>::from_bits(code).to_f64(),
            from_f32: |value| <$type>::from_f32(value).to_bits(),
            from_f64: |value| <$type>::from_f64(value).to_bits(),
        }
    };
}

fn agrees<T: SmallFloat>(half: &Reference) {
    let narrows_alike = |single: f32| {
        assert_eq!(T::from_f32(single).code(), (half.from_f32)(single), "{:#x}", single.to_bits());
    };
    // Reading refuses what would round to infinity.
    let read = |double: f64| T::from_value(&double.into()).ok().map(T::code);
    let if_finite = |code: u16| (half.to_f32)(code).is_finite().then_some(code);

    for code in 0..=u16::MAX {
        let single = T::from_code(code).unwrap().to_f32();
        assert_eq!(single.to_bits(), (half.to_f32)(code).to_bits(), "{code:#x}");
        narrows_alike(single);
        // Every sign and exponent of an `f32`, and NaNs whose payload does not fit.
        narrows_alike(f32::from_bits(u32::from(code) << 16 | 1));
        if single.is_nan() {
            continue;
        }
        let double = (half.to_f64)(code);
        assert_eq!(f64::from(single).to_bits(), double.to_bits(), "{code:#x}");
        assert_eq!(read(double), Some(code));
        if single.is_infinite() {
            continue;
        }

        let step = match if_finite(code + 1) {
            Some(next) => (half.to_f64)(next) - double,
            None => double - (half.to_f64)(code - 1),
        };
        let midpoint = double + step / 2.0;
        let tie = midpoint as f32;
        for single in [tie.next_down(), tie, tie.next_up()] {
            narrows_alike(single);
            assert_eq!(read(single.into()), if_finite((half.from_f32)(single)), "{single}");
        }
        assert_eq!(read(midpoint), if_finite((half.from_f64)(midpoint)), "{midpoint}");
        // `half` drops the low bits of an `f64` first, and so takes these two for ties.
        assert_eq!(read(f64::from_bits(midpoint.to_bits() - 1)), Some(code));
        assert_eq!(read(f64::from_bits(midpoint.to_bits() + 1)), if_finite(code + 1));
    }
}

#[test]
fn half_agrees_on_every_code_and_midpoint() {
    agrees::<Half>(&reference!(f16));
}

#[test]
fn bfloat16_agrees_on_every_code_and_midpoint() {
    agrees::<BFloat16>(&reference!(bf16));
}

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
}
