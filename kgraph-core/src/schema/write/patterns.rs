//! Regular expressions for names, and for numbers in quotes.
//!
//! The readers of YAML and JSON take `'7'` and `'0x10'` for integers, and JSON has every key in
//! quotes. `minimum` and `maximum` say nothing of a string, so a pattern spells the range out.

use crate::{Number, NumberExt};

pub(super) const BOOLEAN: &str = "^(true|True|TRUE|false|False|FALSE)$";

pub(super) const FLOAT: &str = concat!(
    r"^([-+]?(0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?",
    r"|[0-9]+([eE][-+]?[0-9]+)?|\.(inf|Inf|INF))|\.(nan|NaN|NAN))$",
);

/// A pattern that matches the text, in either case if asked.
pub(super) fn literal(text: &str, ignore_case: bool) -> String {
    let piece = |character: char| match character {
        _ if ignore_case && character.is_ascii_alphabetic() => {
            format!("[{}{}]", character.to_ascii_uppercase(), character.to_ascii_lowercase())
        }
        _ if r"\^$.|?*+()[]{}".contains(character) => format!("\\{character}"),
        _ => character.to_string(),
    };
    text.chars().map(piece).collect()
}

/// The floats of 1 or more, times ten to this power or a higher one.
pub(super) fn from_exponent(least: u128) -> String {
    let exponents = digits(least, 999, 10);
    format!(r"^[-+]?0*[1-9][0-9]*(\.[0-9]*)?[eE]\+?0*({exponents}|[1-9][0-9]{{3,}})$")
}

/// Every spelling of the integers within any of these inclusive ranges.
pub(super) fn integers(ranges: &[(Number, Number)]) -> String {
    let mut choices = Vec::new();
    for &(min, max) in ranges.iter().filter(|(min, max)| min <= max) {
        if let Some(high) = max.as_u128() {
            let low = min.as_u128().unwrap_or(0);
            choices.push(format!(r"\+?({})", magnitudes(low, high)));
        }
        // This has zero too, which may be written `-0`.
        if let Some(high) = negated(min) {
            let low = negated(max).unwrap_or(0);
            choices.push(format!("-({})", magnitudes(low, high)));
        }
    }
    if choices.is_empty() {
        // No character comes after the end.
        return "$.".into();
    }
    format!("^({})$", choices.join("|"))
}

/// The size of an integer that is not positive.
fn negated(number: Number) -> Option<u128> {
    number.as_i128().filter(|number| *number <= 0).map(i128::unsigned_abs)
}

/// The integers from `low` to `high` with no sign, in each radix.
fn magnitudes(low: u128, high: u128) -> String {
    let mut choices = vec![digits(low, high, 10)];
    // A leading zero is allowed only where octal and decimal agree.
    if low < 8 {
        choices.push(format!("0+{}", digits(low, high.min(7), 10)));
    }
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        choices.push(format!("{prefix}0*({})", digits(low, high, radix)));
    }
    choices.join("|")
}

/// The digits of the integers from `low` to `high`, with no leading zero.
fn digits(low: u128, high: u128, radix: u8) -> String {
    let low = digits_of(low, radix);
    let high = digits_of(high, radix);
    if low.len() == high.len() {
        return between(&low, &high, radix).join("|");
    }
    let mut choices = between(&low, &vec![radix - 1; low.len()], radix);
    if high.len() - low.len() > 1 {
        let first = class(1, radix - 1);
        let others = class(0, radix - 1);
        choices.push(format!("{first}{others}{{{},{}}}", low.len(), high.len() - 2));
    }
    let mut least_long = vec![0; high.len()];
    least_long[0] = 1;
    choices.extend(between(&least_long, &high, radix));
    choices.join("|")
}

/// The most significant comes first.
fn digits_of(mut number: u128, radix: u8) -> Vec<u8> {
    let radix = u128::from(radix);
    let mut digits = Vec::new();
    loop {
        digits.insert(0, (number % radix) as u8);
        number /= radix;
        if number == 0 {
            return digits;
        }
    }
}

/// Patterns that together match from `low` to `high`, which have equally many digits.
fn between(low: &[u8], high: &[u8], radix: u8) -> Vec<String> {
    let ([first, low_rest @ ..], [last, high_rest @ ..]) = (low, high) else {
        return vec![String::new()];
    };
    let starting_with = |digit: u8, low: &[u8], high: &[u8]| -> Vec<String> {
        let rests = between(low, high, radix);
        rests.into_iter().map(|rest| class(digit, digit) + &rest).collect()
    };
    let least = vec![0; low_rest.len()];
    let greatest = vec![radix - 1; low_rest.len()];
    if first == last && (low_rest != least || high_rest != greatest) {
        return starting_with(*first, low_rest, high_rest);
    }

    // The first digits after which any digits may follow.
    let mut free_from = *first;
    let mut free_to = *last;
    let mut choices = Vec::new();
    if low_rest != least {
        choices.extend(starting_with(*first, low_rest, &greatest));
        free_from += 1;
    }
    if high_rest != greatest {
        choices.extend(starting_with(*last, &least, high_rest));
        free_to -= 1;
    }
    if free_from <= free_to {
        let rest = match low_rest.len() {
            0 => String::new(),
            1 => class(0, radix - 1),
            count => format!("{}{{{count}}}", class(0, radix - 1)),
        };
        choices.push(class(free_from, free_to) + &rest);
    }
    choices
}

/// One digit from `low` to `high`.
fn class(low: u8, high: u8) -> String {
    if low == high && low < 10 {
        return low.to_string();
    }
    let mut ranges = String::new();
    if low < 10 {
        ranges += &format!("{low}-{}", high.min(9));
    }
    if high >= 10 {
        let letters = format!("{:x}-{high:x}", low.max(10));
        ranges += &letters;
        ranges += &letters.to_uppercase();
    }
    format!("[{ranges}]")
}
