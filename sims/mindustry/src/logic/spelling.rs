//! How `print` writes a number (spec section 7).

use std::fmt::{self, Write};

use super::math::round;

/// From here on, the game's last digit is not established.
pub(super) const LEAST_UNCERTAIN: f64 = 9_223_372_036_854_775_808.0;

/// Writes a finite number as the game does, without allocating.
pub(super) fn spell_number(number: f64, out: &mut impl Write) -> fmt::Result {
    let whole = round(number);
    if (number - whole as f64).abs() < 0.00001 {
        return write!(out, "{whole}");
    }
    // Of two equally near spellings Ryū takes the even one, as the game does and `Display` does not.
    let mut buffer = ryu::Buffer::new();
    let shortest = buffer.format_finite(number.abs());
    if number < 0.0 {
        out.write_char('-')?;
    }
    if (0.001..1e7).contains(&number.abs()) {
        return out.write_str(shortest);
    }
    write_scientific(shortest, out)
}

/// Rewrites `0.00012`, `12345678.5` or `1e19` with one digit before the point.
fn write_scientific(shortest: &str, out: &mut impl Write) -> fmt::Result {
    let (mantissa, exponent) = shortest.split_once('e').unwrap_or((shortest, "0"));
    let exponent: i32 = exponent.parse().map_err(|_| fmt::Error)?;
    let before_point = mantissa.find('.').unwrap_or(mantissa.len());
    let mut digits = mantissa.trim_end_matches(['0', '.']).chars().filter(|&c| c != '.').peekable();
    let mut zeros = 0;
    while digits.next_if_eq(&'0').is_some() {
        zeros += 1;
    }
    write!(out, "{}.", digits.next().ok_or(fmt::Error)?)?;
    out.write_char(digits.next().unwrap_or('0'))?;
    digits.try_for_each(|digit| out.write_char(digit))?;
    write!(out, "E{}", exponent + before_point as i32 - 1 - zeros)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_spelt_as_the_spec_says() {
        for (number, expected) in [
            (3.000_009, "3"),
            (-0.0, "0"),
            (0.001, "0.001"),
            (-0.000_123_45, "-1.2345E-4"),
            (0.000_02, "2.0E-5"),
            (9_999_999.5, "9999999.5"),
            (10_000_000.5, "1.00000005E7"),
            (1e19, "1.0E19"),
            (1.25e300, "1.25E300"),
            (89.0 + 0.530_426_025_390_625, "89.53042602539062"),
        ] {
            let mut spelt = String::new();
            spell_number(number, &mut spelt).unwrap();
            assert_eq!(spelt, expected);
        }
    }
}
