//! Numbers and colours as the game reads them, which is not as a standard parser does.

use crate::logic::catalogue::CATALOGUE;

/// The number that a word stands for. It may be infinite.
pub(super) fn number(word: &str) -> Option<f64> {
    if let Some(colour) = word.strip_prefix('%') {
        return colour_bits(colour).map(|bits| f64::from_bits(bits.into()));
    }
    let (negative, unsigned) = split_sign(word);
    for (prefix, base) in [("0x", 16), ("0b", 2)] {
        if let Some(digits) = unsigned.strip_prefix(prefix) {
            let value = negated_if(negative, integer(digits, base)?);
            return (value != -i64::MAX).then_some(value as f64);
        }
    }
    decimal(negative, unsigned).filter(|value| !value.is_nan())
}

// QUIRK: section 3, `logic-numbers`. A decimal is rounded twice, so 1.14 is 1.1400000000000001.
fn decimal(negative: bool, unsigned: &str) -> Option<f64> {
    let digits = unsigned.strip_suffix(['f', 'F', '.']).unwrap_or(unsigned);
    let magnitude = if let Some((whole, fraction)) = digits.rsplit_once('.') {
        let whole = if whole.is_empty() { 0.0 } else { integer(whole, 10)? as f64 };
        let numerator = integer(fraction, 10).filter(|&numerator| numerator >= 0)?;
        whole + (numerator as f64 / power_of_ten(fraction.len() as i64)).copysign(whole)
    } else if let Some((whole, exponent)) = digits.rsplit_once(['e', 'E']) {
        integer(whole, 10)? as f64 * power_of_ten(integer(exponent, 10)?)
    } else {
        return Some(negated_if(negative, integer(digits, 10)?) as f64);
    };
    Some(if negative { -magnitude } else { magnitude })
}

// QUIRK: section 3, `logic-numbers`. From 2^63 on it wraps, unless it comes close to the limit.
fn integer(text: &str, base: u32) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() {
        return None;
    }
    let mut negated: i64 = 0;
    for digit in digits.chars() {
        let digit = i64::from(digit.to_digit(base)?);
        negated = negated.wrapping_mul(base.into());
        if negated <= i64::MIN + digit {
            return None;
        }
        negated -= digit;
    }
    Some(negated_if(!negative, negated))
}

fn colour_bits(colour: &str) -> Option<u32> {
    if let Some(name) = colour.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return CATALOGUE.colours.get(name).copied();
    }
    let digits: Vec<u16> = colour.encode_utf16().take(9).collect();
    if !matches!(digits.len(), 6 | 8) {
        return None;
    }
    let digit = |unit: u16| char::from_u32(unit.into())?.to_digit(16);
    let mut bytes = [0xff; 4];
    for (byte, pair) in bytes.iter_mut().zip(digits.chunks(2)) {
        *byte = digit(pair[0]).zip(digit(pair[1])).map_or(0, |(high, low)| high * 16 + low) as u8;
    }
    Some(u32::from_be_bytes(bytes))
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn negated_if(negative: bool, value: i64) -> i64 {
    if negative { value.wrapping_neg() } else { value }
}

fn power_of_ten(exponent: i64) -> f64 {
    format!("1e{exponent}").parse().expect("this is a decimal")
}

/// The value that a word's author expects, if it is a decimal in the usual sense.
pub(super) fn usual_reading(word: &str) -> Option<f64> {
    word.parse().ok().filter(|_| word.contains(|c: char| c.is_ascii_digit()))
}

/// Whether the spec leaves open how the game reads this word (its section 14).
pub(super) fn is_not_established(word: &str) -> bool {
    let foreign_digit = |c: char| !c.is_ascii() && c.is_numeric();
    let signed_colour = word.starts_with('%') && word.contains(['+', '-']);
    word.starts_with("___")
        || word.starts_with("@sfx-")
        || (signed_colour && number(word).is_some())
        || (word.contains(foreign_digit) && number(&word.replace(foreign_digit, "0")).is_some())
}
