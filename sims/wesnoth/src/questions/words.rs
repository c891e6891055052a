//! What the reports say alike.

use crate::Unit;
use crate::analysis::WeaponReport;

/// A chance with four decimals, or with two if those say it all. Only certainty shows as 100%.
pub(super) fn chance(chance: f64) -> String {
    // A sum of chances that is 1 can miss it by rounding errors.
    const SURE: f64 = 1.0 - 1e-13;
    let percent = 100.0 * chance;
    match chance {
        ..=0.0 => "0%".to_owned(),
        SURE.. => "100%".to_owned(),
        ..0.000_001 => "<0.0001%".to_owned(),
        0.999_999.. => ">99.9999%".to_owned(),
        _ if (100.0 * percent - (100.0 * percent).round()).abs() < 1e-7 => format!("{percent:.2}%"),
        _ => format!("{percent:.4}%"),
    }
}

/// A number with this many decimals, and no sign on a zero.
pub(super) fn fixed(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    if is_zero { text.trim_start_matches('-').to_owned() } else { text }
}

/// The same with a sign on everything else.
pub(super) fn signed(number: f64, decimals: usize) -> String {
    let text = fixed(number, decimals);
    if number > 0.0 && text != fixed(0.0, decimals) { format!("+{text}") } else { text }
}

/// Such as `fangs 4x2 at 60% (drains)`.
pub(super) fn weapon(weapon: Option<&WeaponReport>) -> String {
    let Some(WeaponReport { name, damage, strikes, chance, specials, .. }) = weapon else {
        return "no weapon".to_owned();
    };
    format!("{name} {damage}x{strikes} at {chance}%{}", bracketed(specials))
}

/// ` (first, second)`, or nothing for none.
pub(super) fn bracketed(words: &[String]) -> String {
    if words.is_empty() { String::new() } else { format!(" ({})", words.join(", ")) }
}

/// A warning for each thing that a unit has and the rules do not know.
pub(super) fn gaps(name: &str, unit: &Unit) -> Vec<String> {
    unit.unmodelled().into_iter().map(|gap| format!("{name}: {gap}")).collect()
}

/// Keeps the first of each.
pub(super) fn drop_repeats(warnings: &mut Vec<String>) {
    let mut seen = std::collections::BTreeSet::new();
    warnings.retain(|warning| seen.insert(warning.clone()));
}
