//! Comparing a value with a plain type, as in `value["depth"] == 16`.

use super::{Number, Value, ValueExt};

/// Tags are skipped, as in serde_yaml.
macro_rules! comparisons {
    ($($($type:ty),* => |$value:ident, $other:ident| $equal:expr;)*) => {$($(
        impl PartialEq<$type> for Value {
            fn eq(&self, $other: &$type) -> bool {
                let $value = self;
                $equal
            }
        }
    )*)*};
}

comparisons! {
    bool => |value, other| value.as_bool() == Some(*other);
    str, &str, String => |value, other| value.as_str() == Some(other);
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
        => |value, other| value.as_number() == Some(Number::from(*other));
    f32 => |value, other| value.as_f64() == Some(f64::from(*other));
    f64 => |value, other| value.as_f64() == Some(*other);
}

/// `value.get("a").unwrap() == 1` compares a reference with a number.
macro_rules! comparisons_by_reference {
    ($($type:ty)*) => {$(
        impl PartialEq<$type> for &Value {
            fn eq(&self, other: &$type) -> bool {
                **self == *other
            }
        }

        impl PartialEq<$type> for &mut Value {
            fn eq(&self, other: &$type) -> bool {
                **self == *other
            }
        }
    )*};
}

comparisons_by_reference!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
