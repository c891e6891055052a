//! Numbers for people.

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 step` or `2,000 steps`, for a noun whose plural adds an s.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A chance as a percentage, rounded so that it shows 0% or 100% only if it is that.
pub fn percent(chance: f64) -> String {
    match chance {
        0.0 => "0%".to_owned(),
        1.0 => "100%".to_owned(),
        ..0.0001 => "<0.01%".to_owned(),
        0.9999..1.0 => ">99.99%".to_owned(),
        _ => format!("{:.2}%", 100.0 * chance),
    }
}

/// A game's count of thousandths as a percentage.
pub fn per_mille(thousandths: impl Into<f64>) -> String {
    format!("{:.1}%", thousandths.into() / 10.0)
}
