//! `sametick freeciv ruleset`.

use std::path::PathBuf;

use anyhow::Result;
use sametick_freeciv::analysis::{Difference, Overview, differences, overview};
use sametick_freeciv::{EffectType, Facts};
use serde::{Serialize, Serializer};

use super::data::{DataFlag, Named};
use super::number_or;
use crate::cli::kit::{Cell, Output, Report, Table, Text, Tone, WorkFlag, per_mille};

const AFTER_HELP: &str = "\
With --json and one ruleset, the output is that ruleset's facts, which a scenario can take as its
`ruleset`, and warnings go to standard error.

Example:
  sametick freeciv ruleset /usr/share/games/freeciv/civ2civ3
  sametick freeciv ruleset mymod --game-data /usr/share/games/freeciv --compare classic";

/// Show what governs growth in a ruleset, or compare two
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A ruleset's folder, or the name of a shipped ruleset
    #[arg(value_name = "DIR")]
    ruleset: PathBuf,
    /// Show where this other ruleset differs
    #[arg(long, value_name = "DIR")]
    compare: Option<PathBuf>,
    /// The largest size in the granary table
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..))]
    sizes: u8,
    #[command(flatten)]
    data: DataFlag,
    #[command(flatten)]
    work: WorkFlag,
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let mut budget = self.work.budget();
        let mut describe = |named: Named| -> Result<Described> {
            Ok(Described { overview: overview(&named.ruleset, self.sizes, &mut budget)?, named })
        };
        let first = self.data.open(&self.ruleset)?;
        let second = match &self.compare {
            Some(other) => self.data.open(other)?,
            None if output.json => {
                let mut warnings = Text::default();
                first.text(&mut warnings);
                Output::complain(&warnings);
                return output.print(&first);
            }
            None => return output.print(&describe(first)?),
        };
        let both = [describe(first)?, describe(second)?];
        output.print(&Comparison {
            rulesets: both.each_ref().map(|it| Side {
                name: &it.named.name,
                facts: it.named.ruleset.facts(),
                overview: &it.overview,
            }),
            differences: differences(&both[0].named.ruleset, &both[1].named.ruleset),
            warnings: both.iter().flat_map(|it| &it.named.warnings).collect(),
        })
    }
}

/// The facts and nothing else, so that a scenario can take them as they are.
impl Serialize for Named {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.ruleset.facts().serialize(serializer)
    }
}

/// What the facts leave out.
impl Report for Named {
    fn text(&self, text: &mut Text) {
        text.warnings(&self.warnings);
    }
}

#[derive(Serialize)]
struct Described {
    named: Named,
    overview: Overview,
}

impl Report for Described {
    fn text(&self, text: &mut Text) {
        let facts = self.named.ruleset.facts();
        let settings = facts.settings;
        text.heading(format!("Growth in {}", self.named.title()));
        text.line(format!(
            "Settings: foodbox {}, aqueductloss {}, rapturedelay {}",
            settings.foodbox, settings.aqueductloss, settings.rapturedelay
        ));
        text.heading("Granary table, for a bare city: no building, tech, trade or pollution");
        text.table(&self.granary_table());

        text.heading(format!("Size cap: {} for a bare city", self.overview.bare_cap));
        let mut caps = Table::new(["effect", "value", "cap with just this", "when"]);
        for rule in &self.overview.cap_rules {
            let (effect, when) = (Cell::text(rule.effect), Cell::text(&rule.when));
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
        let unjudged = self.named.ruleset.unjudged();
        if !unjudged.is_empty() {
            text.heading("Conditions that cannot be judged here; `grow --assume` answers them");
            text.line(unjudged.join("\n"));
        }
        if !self.named.warnings.is_empty() {
            self.named.text(text.gap());
        }
    }
}

impl Described {
    fn granary_table(&self) -> Table {
        let has_plague = self.named.ruleset.facts().illness.on;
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
        let facts = self.named.ruleset.facts();
        text.heading("Starvation");
        text.line(if facts.food_wipe {
            "The first supported unit that eats is lost before any citizen."
        } else {
            "food_wipe is off: while a supported unit eats, neither it nor a citizen starves."
        });
        if !facts.food_actions.is_empty() {
            text.line(format!("It first tries: {}.", facts.food_actions.join(", ")));
        }
        let protected: Vec<&str> = self.named.ruleset.protected_units().collect();
        if !protected.is_empty() {
            let (flags, units) = (facts.food_protected.join(", "), protected.join(", "));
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

#[derive(Serialize)]
struct Comparison<'a> {
    rulesets: [Side<'a>; 2],
    differences: Vec<Difference>,
    warnings: Vec<&'a String>,
}

#[derive(Serialize)]
struct Side<'a> {
    name: &'a str,
    facts: &'a Facts,
    overview: &'a Overview,
}

impl Report for Comparison<'_> {
    fn text(&self, text: &mut Text) {
        let [first, second] = &self.rulesets;
        if self.differences.is_empty() {
            text.line(format!(
                "{} and {} agree on all that governs growth.",
                first.name, second.name
            ));
        } else {
            self.tables(text);
        }
        text.warnings(&self.warnings);
    }
}

impl Comparison<'_> {
    fn tables(&self, text: &mut Text) {
        let [first, second] = &self.rulesets;
        let mut boxes = Table::new(["size", first.name, second.name]);
        for (a, b) in first.overview.sizes.iter().zip(&second.overview.sizes) {
            boxes.row([a.size.into(), a.granary, b.granary].map(Cell::number));
        }
        text.heading("Food box").table(&boxes);
        let caps = [first, second].map(|side| side.overview.bare_cap);
        text.heading(format!("Size cap of a bare city: {} and {}", caps[0], caps[1]));

        // One long list in the table would push every row off the screen.
        let (short, long): (Vec<_>, Vec<_>) =
            self.differences.iter().partition(|it| sides(it).iter().all(|side| side.len() <= 12));
        let mut table = Table::new(["", first.name, second.name]);
        for difference in short {
            let values = sides(difference).map(Cell::text);
            table.row([Cell::text(&difference.fact)].into_iter().chain(values));
        }
        text.heading("Differences").table(&table);
        for difference in long {
            text.gap().line(&difference.fact);
            for (side, value) in self.rulesets.iter().zip(sides(difference)) {
                text.line(format!("  {}: {value}", side.name));
            }
        }
    }
}

fn sides(difference: &Difference) -> [&str; 2] {
    [&difference.first, &difference.second].map(|side| side.as_deref().unwrap_or("-"))
}
