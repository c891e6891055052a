//! What the Damage Calculations dialog prints (spec 8).

use schemars::JsonSchema;
use serde::Serialize;

use super::prediction::Forecast;

const LEAST_CHANCE_LISTED: f64 = 0.001;
const MOST_ROWS: usize = 10;

/// One fighter's half of the Damage Calculations dialog.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Dialog {
    /// The chance of being unscathed, as printed.
    pub unscathed: String,
    /// Hit points and their chance as printed, from the most hit points down.
    pub rows: Vec<(i32, String)>,
}

impl Dialog {
    /// Whether it has a row for these hit points.
    pub fn lists(&self, hp: i32) -> bool {
        self.rows.iter().any(|row| row.0 == hp)
    }
}

impl Forecast {
    /// What the dialog makes of these figures.
    pub fn dialog(&self) -> Dialog {
        let mut rows = self.hp.entries().to_vec();
        // QUIRK: death has no privilege, so it can be left out (predict-dialog).
        rows.retain(|&(_, chance)| chance > LEAST_CHANCE_LISTED + super::TOLERANCE);
        rows.sort_by(|first, second| second.1.total_cmp(&first.1));
        rows.truncate(MOST_ROWS);
        rows.sort_by_key(|&(hp, _)| std::cmp::Reverse(hp));
        Dialog {
            unscathed: printed(self.untouched),
            rows: rows.into_iter().map(|(hp, chance)| (hp, printed(chance))).collect(),
        }
    }
}

fn printed(chance: f64) -> String {
    if chance > 0.9995 { "100%".to_owned() } else { format!("{:.1}%", 100.0 * chance) }
}
