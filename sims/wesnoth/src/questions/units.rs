//! `sametick wesnoth units`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use maud::html;
use sametick_core::{Context, UnknownName};
use sametick_kit::render::{Cell, Page, Table, Text, counted, warning_notes};
use sametick_kit::{Answer, Output, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Sources, words};
use crate::{Attack, Catalog, UnitType};

/// A warning names this many of the types that it is about. The JSON has them all.
const MOST_NAMED: usize = 4;

/// The core types, or those that an add-on adds.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct UnitList {
    /// Only the types whose names contain this, in any letter case.
    #[schemars(extend("x-flag" = {"argument": true}))]
    pub part: Option<String>,
    /// Where unit types come from.
    #[serde(flatten)]
    pub sources: Sources,
}

/// What [`UnitList`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnitListAnswer {
    /// The types by name, after inheritance.
    pub types: BTreeMap<String, UnitType>,
    /// For each type that has any, what can change a fight in the game and does not here.
    pub unmodelled: BTreeMap<String, Vec<String>>,
    /// What else was left out or guessed.
    pub warnings: Vec<String>,
}

impl Question for UnitList {
    const INFO: QuestionInfo =
        QuestionInfo::new("units", "List the core unit types, or those that an add-on adds")
            .help(
                "Example:\n  sametick wesnoth units drake\n  \
                 sametick wesnoth units --addon My_Era --game-data /usr/share/games/wesnoth/1.18/data",
            )
            .outputs(&[
                Output::html("Write the list as a page"),
                Output::csv("Write a row for each type"),
            ])
            .unmetered();
    type Answer = UnitListAnswer;

    fn example() -> Self {
        Self { part: Some("drake".into()), ..Self::default() }
    }

    fn answer(&self, _: &mut Context<'_>) -> Result<UnitListAnswer> {
        let content = self.sources.read()?;
        let part = self.part.as_deref().unwrap_or_default().trim().to_lowercase();
        let listed = |name: &str| self.sources.addon.is_empty() || content.adds(name);
        let candidates = || content.catalog.types().filter(|(name, _)| listed(name));
        let mut answer = UnitListAnswer {
            types: BTreeMap::new(),
            unmodelled: BTreeMap::new(),
            warnings: content.notes.clone(),
        };
        for (name, facts) in candidates().filter(|(name, _)| name.to_lowercase().contains(&part)) {
            answer.types.insert(name.to_owned(), facts.clone());
            let gaps = gaps(&content.catalog, name, facts)?;
            if !gaps.is_empty() {
                answer.unmodelled.insert(name.to_owned(), gaps);
            }
        }
        if answer.types.is_empty() && !part.is_empty() {
            return Err(UnknownName::new("unit type", &part, candidates().map(|own| own.0)).into());
        }
        Ok(answer)
    }
}

/// What is not modelled of a type, of its variations, and of the traits that it may get.
fn gaps(catalog: &Catalog, name: &str, facts: &UnitType) -> Result<Vec<String>> {
    let unit = catalog.unit(name)?;
    let mut gaps = unit.clone().with_traits(&facts.traits)?.unmodelled();
    words::drop_repeats(&mut gaps);
    let mut known: BTreeSet<String> = gaps.iter().cloned().collect();
    for variation in facts.variations.keys() {
        for gap in unit.clone().with_variation(variation)?.unmodelled() {
            if known.insert(gap.clone()) {
                gaps.push(format!("in a variation, {gap}"));
            }
        }
    }
    Ok(gaps)
}

fn weapon(attack: &Attack) -> String {
    let specials: Vec<String> = attack.specials.iter().map(|special| special.id.clone()).collect();
    format!("{} {}x{}{}", attack.name, attack.damage, attack.strikes, words::bracketed(&specials))
}

impl UnitListAnswer {
    fn table(&self) -> Table {
        let mut table = Table::new(["type", "level", "hp", "xp", "cost", "alignment", "weapons"]);
        for (name, facts) in &self.types {
            table.row([
                Cell::text(name),
                Cell::number(facts.level),
                Cell::number(facts.hp),
                Cell::number(facts.xp),
                Cell::number(facts.cost),
                Cell::text(facts.alignment.name()),
                Cell::text(facts.attacks.iter().map(weapon).collect::<Vec<_>>().join(", ")),
            ]);
        }
        table
    }

    /// One line for each gap, with the types that have it.
    fn all_warnings(&self) -> Vec<String> {
        let mut owners: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (name, gaps) in &self.unmodelled {
            gaps.iter().for_each(|gap| owners.entry(gap).or_default().push(name));
        }
        let gaps = owners.into_iter().map(|(gap, names)| match names.len() {
            ..=MOST_NAMED => format!("{}: {gap}", names.join(", ")),
            count => format!(
                "{} and {} more: {gap}",
                names[..MOST_NAMED - 1].join(", "),
                count + 1 - MOST_NAMED
            ),
        });
        self.warnings.iter().cloned().chain(gaps).collect()
    }
}

impl Answer for UnitListAnswer {
    fn text(&self, text: &mut Text) {
        text.table(&self.table()).gap().line(counted(self.types.len() as u64, "type"));
        text.warnings(self.all_warnings());
    }

    fn page(&self) -> Option<Page> {
        let title = format!("Wesnoth: {}", counted(self.types.len() as u64, "unit type"));
        Some(Page::new(title, html! { (self.table()) (warning_notes(self.all_warnings())) }))
    }

    fn spreadsheet(&self) -> Option<Table> {
        Some(self.table())
    }
}
