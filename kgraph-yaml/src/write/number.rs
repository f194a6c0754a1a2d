//! Writing numbers so that YAML 1.1, YAML 1.2 and yaml-cpp read the same.

use super::output::Output;

/// The four decimal digits of each number, the first in the lowest byte.
static DIGITS: [u32; 10_000] = {
    let mut digits = [0; 10_000];
    let mut number = 1;
    while number < digits.len() {
        digits[number] = digits[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    digits
};

const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Likewise, for a number below 10^8.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let four = |number: u64| u64::from(DIGITS[number as usize]);
    four(number / 10_000) | four(number % 10_000) << 32
}

#[inline(always)]
pub(super) fn unsigned(out: &mut Output, number: u64) {
    let digits = match number {
        ..10_000 => u64::from(DIGITS[number as usize]) << 32,
        10_000..100_000_000 => eight_digits(number),
        _ => return out.append(itoa::Buffer::new().format(number).as_bytes()),
    };
    // The leading zeros are dropped, but never the last digit.
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let text = (digits | ASCII_ZEROS) >> (8 * zeros);
    out.append_start(&text.to_le_bytes(), 8 - zeros as usize);
}

pub(super) fn signed(out: &mut Output, number: i64) {
    if number < 0 {
        out.push(b'-');
    }
    unsigned(out, number.unsigned_abs());
}

/// Measured speeds have a few decimal places, and those need no search for the shortest digits.
pub(super) fn double(out: &mut Output, number: f64) {
    const SCALE: u64 = 100_000_000;
    // No two decimals of up to 15 digits are the same float. So one that reads back as this number
    // is its shortest form, once its last zeros are gone.
    let size = number.abs();
    let product = size * SCALE as f64;
    let scaled = (product + 0.5) as i64;
    // `&` makes one branch of the two, which is mostly the same throughout a document. It spares
    // nearly every long float the division.
    let may_be_short =
        (0.001..1e7).contains(&size) & ((product - scaled as f64).abs() <= product * 1e-15);
    let is_short = may_be_short && scaled as f64 / SCALE as f64 == size;
    if !is_short {
        let mut buffer = zmij::Buffer::new();
        let shortest = buffer.format(number);
        // Below 1e16, all that can be amiss is the lack of a dot after a single digit.
        return if (shortest.len() > "-1e-300".len()) & (size < 1e16) {
            out.append(shortest.as_bytes())
        } else {
            float(out, shortest)
        };
    }
    out.append_start(b"-", usize::from(number < 0.0));
    let scaled = scaled.cast_unsigned();
    unsigned(out, scaled / SCALE);
    out.push(b'.');
    let decimals = eight_digits(scaled % SCALE);
    // The first decimal stays, even if it is zero.
    let zeros = (decimals | 1).leading_zeros() as usize / 8;
    out.append_start(&(decimals | ASCII_ZEROS).to_le_bytes(), 8 - zeros);
}

/// Writes the shortest digits of a float. YAML 1.1 needs a dot, and a sign on any exponent.
#[inline]
pub(super) fn float(out: &mut Output, shortest: &str) {
    let bytes = shortest.as_bytes();
    let Some(e) = bytes.iter().rposition(|byte| *byte > b'9') else {
        return out.append(bytes);
    };
    match shortest {
        "inf" => out.append(b".inf"),
        "-inf" => out.append(b"-.inf"),
        "NaN" | "nan" => out.append(b".nan"),
        _ => {
            let digits = &shortest[..e];
            let exponent = &shortest[e + 1..];
            let dot = if digits.contains('.') { "" } else { ".0" };
            let sign = if exponent.starts_with(['-', '+']) { "e" } else { "e+" };
            for part in [digits, dot, sign, exponent] {
                out.append(part.as_bytes());
            }
        }
    }
}
