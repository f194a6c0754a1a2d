//! The methods of a `Deserializer`, for those that pass them on to another.

/// Calls a macro with all but those for a struct, a newtype and an ignored value.
#[doc(hidden)]
#[macro_export]
macro_rules! with_plain_requests {
    ($macro:ident) => {
        $macro! {
            deserialize_any() deserialize_option() deserialize_unit() deserialize_bool()
            deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
            deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
            deserialize_f32() deserialize_f64() deserialize_bytes() deserialize_byte_buf()
            deserialize_char() deserialize_str() deserialize_string() deserialize_identifier()
            deserialize_seq() deserialize_map() deserialize_tuple(len: usize)
            deserialize_unit_struct(name: &'static str)
            deserialize_tuple_struct(name: &'static str, len: usize)
            deserialize_enum(name: &'static str, variants: &'static [&'static str])
        }
    };
}
