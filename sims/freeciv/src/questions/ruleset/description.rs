//! What governs growth in one ruleset.

use sametick_kit::render::{Cell, Table, Text, Tone, per_mille};
use schemars::JsonSchema;
use serde::Serialize;

use crate::analysis::Overview;
use crate::questions::number_or;
use crate::{EffectType, Facts};

/// What governs growth in a ruleset. Its JSON is the facts and nothing else, so that a scenario can
/// take them as they are.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Description {
    /// The ruleset's facts.
    #[serde(flatten)]
    pub facts: Facts,
    /// What they come to.
    #[serde(skip)]
    pub overview: Overview,
    /// The conditions that cannot be judged.
    #[serde(skip)]
    pub unjudged: Vec<String>,
    /// What is amiss in its files.
    #[serde(skip)]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) title: String,
    #[serde(skip)]
    pub(super) protected_units: Vec<String>,
}

impl Description {
    pub(super) fn text(&self, text: &mut Text) {
        let facts = &self.facts;
        let settings = facts.settings;
        text.heading(format!("Growth in {}", self.title));
        text.line(format!(
            "Settings: foodbox {}, aqueductloss {}, rapturedelay {}",
            settings.foodbox, settings.aqueductloss, settings.rapturedelay
        ));
        text.heading("Granary table, for a bare city: no building, tech, trade or pollution");
        text.table(&self.granary_table());

        text.heading(format!("Size cap: {} for a bare city", self.overview.bare_cap));
        let mut caps = Table::new(["effect", "value", "cap with just this", "when"]);
        for rule in &self.overview.cap_rules {
            let effect = Cell::text(rule.effect);
            let when = Cell::text(&rule.when);
            caps.row([effect, Cell::number(rule.value), number_or(rule.cap, ""), when]);
        }
        text.table(&caps);

        effects(text, facts, EffectType::GrowthFood, "Food kept on growing, in % of the new box");
        effects(text, facts, EffectType::ShrinkFood, "Food given on starving, in % of the box");
        effects(text, facts, EffectType::RaptureGrow, "Rapture, while the total is above 0");
        plague(text, facts);
        self.starvation(text);
        if !self.overview.obsolescence.is_empty() {
            text.heading("Buildings above that stop counting");
        }
        for (building, when) in &self.overview.obsolescence {
            text.line(format!("{building} is obsolete with {when}."));
        }
        let unjudged = &self.unjudged;
        if !unjudged.is_empty() {
            text.heading("Conditions that cannot be judged here; `grow --assume` answers them");
            text.line(unjudged.join("\n"));
        }
        if !self.warnings.is_empty() {
            text.gap().warnings(&self.warnings);
        }
    }

    fn granary_table(&self) -> Table {
        let has_plague = self.facts.illness.on;
        let headings = ["size", "food box", "kept on growing", "plague a turn"];
        let mut table = Table::new(&headings[..3 + usize::from(has_plague)]);
        for row in &self.overview.sizes {
            table.row([
                Cell::number(row.size),
                Cell::number(row.granary),
                number_or(row.saving.map(|saving| format!("{saving}%")), "?"),
                number_or(row.plague_chance.map(per_mille), "?"),
            ]);
        }
        table
    }

    fn starvation(&self, text: &mut Text) {
        let facts = &self.facts;
        text.heading("Starvation");
        text.line(if facts.food_wipe {
            "The first supported unit that eats is lost before any citizen."
        } else {
            "food_wipe is off: while a supported unit eats, neither it nor a citizen starves."
        });
        if !facts.food_actions.is_empty() {
            text.line(format!("It first tries: {}.", facts.food_actions.join(", ")));
        }
        let protected = &self.protected_units;
        if !protected.is_empty() {
            let flags = facts.food_protected.join(", ");
            let units = protected.join(", ");
            text.line(format!("Protected by {flags}: {units}."));
        }
    }
}

fn effects(text: &mut Text, facts: &Facts, kind: EffectType, meaning: &str) {
    text.heading(format!("{meaning} ({kind})"));
    let mut table = Table::new(["", ""]);
    for effect in facts.effects_of(kind) {
        table.row([Cell::number(format!("{:>4}", effect.value)), Cell::text(effect.when())]);
    }
    if facts.effects_of(kind).is_empty() {
        text.toned(Tone::Faint, "no effects").line("");
    }
    text.table(&table);
}

fn plague(text: &mut Text, facts: &Facts) {
    let illness = facts.illness;
    if !illness.on {
        text.heading("Plague: off");
        return;
    }
    text.heading(format!("Plague: above size {}", illness.min_size)).line(format!(
        "base_factor {}, trade_infection {}, pollution_factor {}",
        illness.base_factor, illness.trade_infection, illness.pollution_factor
    ));
    effects(text, facts, EffectType::HealthPct, "Taken off the chance of plague, in %");
}
