//! The result of `save`, its list of cities, and its text.

use std::collections::{BTreeMap, BTreeSet};

use sametick_kit::Answer;
use sametick_kit::render::{Cell, Page, Table, Text, Tone};
use schemars::JsonSchema;
use serde::Serialize;

use super::city_tables::CityView;
use crate::analysis::{CityDetail, CityReport, Happening};
use crate::output::Map;
use crate::questions::number_or;
use crate::rules::names::few_of;
use crate::{CityId, PlayerId, SavedGame};

/// The cities of a saved game, and what becomes of them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SaveAnswer {
    /// The file's name.
    pub save: String,
    /// The ruleset that was used.
    pub ruleset: String,
    /// The turn that was being played.
    pub turn: i32,
    /// The map's size and shape.
    pub map: Map,
    /// Every player.
    pub players: Vec<PlayerReport>,
    /// The player whose cities are listed, or null for all.
    pub player: Option<PlayerId>,
    /// One player's cities with the most urgent first, or all by player and in the save's order.
    pub cities: Vec<CityReport>,
    /// The cities whose `disorder` is a guess.
    pub disorder_guessed: BTreeSet<CityId>,
    /// The city that was asked about.
    pub detail: Option<CityDetail>,
    /// What the figures take for granted.
    pub notes: Vec<String>,
    /// What is amiss in the save or the ruleset.
    pub warnings: Vec<String>,
}

/// A player of a saved game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlayerReport {
    /// The number.
    pub player: PlayerId,
    /// The leader's name.
    pub name: String,
    /// The nation.
    pub nation: String,
    /// The government.
    pub government: String,
    /// An AI's level, or null for a human.
    pub ai: Option<String>,
}

impl PlayerReport {
    pub(super) fn all(game: &SavedGame) -> Vec<Self> {
        let governments = &game.realm().rules().ruleset().facts().governments;
        let players = game.realm().situation().owners.iter().zip(game.leaders().values());
        let reports = players.map(|((&player, owner), name)| Self {
            player,
            name: name.clone(),
            nation: owner.nation.clone(),
            government: governments[owner.government.0].clone(),
            ai: owner.ai.clone(),
        });
        reports.collect()
    }

    pub(super) fn title(&self) -> String {
        let ai = if self.ai.is_some() { ", AI" } else { "" };
        format!("{} ({}{ai}), under {}", self.name, self.nation, self.government)
    }
}

impl SaveAnswer {
    pub(super) fn with_notes(mut self, has_plague: bool) -> Self {
        if self.cities.is_empty() {
            return self;
        }
        self.notes.extend(self.disorder_note());
        self.notes.push(
            "The game places a city's workers anew after each change of size, so a surplus holds \
             only until then."
                .to_owned(),
        );
        let plague = if has_plague { "plague, " } else { "" };
        let has_ai = self.realms().iter().any(|(player, _)| player.ai.is_some());
        let ai = if has_ai {
            " An AI may move its workers or change its government in any turn."
        } else {
            ""
        };
        self.notes.push(format!(
            "Not foreseen: {plague}finished products, work on the land, and changes of mood.{ai}"
        ));
        self
    }

    fn disorder_note(&self) -> Option<String> {
        if self.disorder_guessed.is_empty() {
            return None;
        }
        let guessed = self.cities.iter().filter(|city| self.disorder_guessed.contains(&city.city));
        let unruly: Vec<String> = guessed
            .filter(|city| city.disorder)
            .map(|city| format!("{} (else {:+})", city.name, city.other_surplus))
            .collect();
        let guess =
            if unruly.is_empty() { "no city is in it".to_owned() } else { few_of(&unruly, ", ") };
        Some(format!(
            "Disorder is not saved, and is guessed from the last turn change: {guess}. \
             --disorder CITY and --no-disorder CITY set it."
        ))
    }

    /// Each player who is asked about, with the most urgent city first.
    pub(super) fn realms(&self) -> Vec<(&PlayerReport, Vec<&CityReport>)> {
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        for city in &self.cities {
            by_owner.entry(city.owner).or_default().push(city);
        }
        let mut realms = Vec::new();
        for player in &self.players {
            let mut cities = by_owner.remove(&player.player).unwrap_or_default();
            cities.sort_by_key(|city| city.urgency());
            if !cities.is_empty() || self.player == Some(player.player) {
                realms.push((player, cities));
            }
        }
        realms
    }

    /// The city that was asked about.
    pub(super) fn chosen(&self) -> Option<CityView<'_>> {
        let detail = self.detail.as_ref()?;
        let report = self.cities.iter().find(|city| city.city == detail.city)?;
        Some(CityView { answer: self, report, detail })
    }

    /// Whether the list says more than the city that was asked about.
    pub(super) fn has_list(&self) -> bool {
        self.detail.is_none() || self.player.is_none()
    }

    /// The turn of the game at whose start something has happened.
    pub(super) fn turn_of(&self, happening: &Happening) -> i64 {
        i64::from(self.turn) + i64::from(happening.turn)
    }

    /// A city's name, and that it is in disorder.
    pub(super) fn label(&self, city: &CityReport) -> String {
        let mood = match (city.disorder, self.disorder_guessed.contains(&city.city)) {
            (true, true) => " (disorder?)",
            (true, false) => " (disorder)",
            (false, _) => "",
        };
        format!("{}{mood}", city.name)
    }

    pub(super) fn city_table(&self, cities: &[&CityReport]) -> Table {
        let mut table =
            Table::new(["city", "size", "stock", "surplus", "in", "turn", "it", "rule"]);
        for city in cities {
            let outlook = city.outlook.as_ref();
            table.row([
                Cell::text(self.label(city)),
                Cell::number(city.size),
                Cell::number(format!("{}/{}", city.stock, city.granary)),
                Cell::number(signed(city.food.surplus)),
                number_or(outlook.map(|it| it.turn), "-"),
                number_or(outlook.map(|it| self.turn_of(it)), "-"),
                Cell::text(outlook.map_or("stays as it is", |it| &it.what)),
                Cell::text(outlook.map_or("nothing happens within 10,000 turns", |it| &it.rule)),
            ]);
        }
        table
    }

    fn other_players(&self) -> Option<String> {
        let shown = self.player.filter(|_| self.detail.is_none())?;
        let others = self.players.iter().filter(|it| it.player != shown);
        let others: Vec<String> = others.map(|it| it.nation.clone()).collect();
        let players = match others[..] {
            [] => String::new(),
            _ => format!(" --player shows the cities of another: {}.", few_of(&others, ", ")),
        };
        Some(format!("--city NAME says what would help a city.{players}"))
    }
}

/// A gain with its plus sign.
pub(super) fn signed(number: i32) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:+}") }
}

impl Answer for SaveAnswer {
    fn text(&self, text: &mut Text) {
        for (player, cities) in self.realms().into_iter().filter(|_| self.has_list()) {
            text.heading(format!("{}: turn {}, {}", player.title(), self.turn, self.ruleset));
            if cities.is_empty() {
                text.line("This player has no cities.");
            } else {
                text.table(&self.city_table(&cities));
            }
        }
        if self.player.is_none() && self.cities.is_empty() {
            text.line("No player has a city.");
        }
        if let Some(city) = self.chosen() {
            city.text(text);
        }
        text.gap();
        for note in self.notes.iter().cloned().chain(self.other_players()) {
            text.toned(Tone::Faint, note).line("");
        }
        text.warnings(&self.warnings);
    }

    fn page(&self) -> Option<Page> {
        Some(super::page::page(self))
    }

    fn spreadsheet(&self) -> Option<Table> {
        let mut table = Table::new([
            "owner",
            "city",
            "name",
            "size",
            "stock",
            "granary",
            "disorder",
            "production",
            "usage",
            "surplus",
            "turns_to_grow",
            "turn",
            "what",
            "rule",
        ]);
        for city in &self.cities {
            let outlook = city.outlook.as_ref();
            table.row([
                Cell::number(city.owner),
                Cell::number(city.city),
                Cell::text(&city.name),
                Cell::number(city.size),
                Cell::number(city.stock),
                Cell::number(city.granary),
                Cell::text(city.disorder),
                Cell::number(city.food.production),
                Cell::number(city.food.usage),
                Cell::number(city.food.surplus),
                number_or(city.turns_to_grow, ""),
                number_or(outlook.map(|it| self.turn_of(it)), ""),
                Cell::text(outlook.map_or("", |it| &it.what)),
                Cell::text(outlook.map_or("", |it| &it.rule)),
            ]);
        }
        Some(table)
    }
}
