//! `sametick widelands check`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use sametick_core::Context;
use sametick_kit::render::{Cell, Table, Text, Tone};
use sametick_kit::{Answer, Dir, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::sources::{Sources, underlined};
use crate::files::{AddOns, Changes, Check, Outcome};

const MOST_PRINTED: usize = 200;

/// What the game would do with some add-ons.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckQuestion {
    /// The add-ons.
    #[serde(flatten)]
    pub sources: Sources,
    /// Further add-ons, after the one of --addon.
    #[schemars(extend("x-flag" = {"argument": true, "value": "DIR"}))]
    pub then: Vec<Dir>,
    /// The tribes that are played; the game loads no others. Otherwise its own five.
    #[schemars(extend("x-flag" = {"split": true, "value": "TRIBE,..."}))]
    pub tribe: Vec<String>,
}

/// What a [`CheckQuestion`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckAnswer {
    /// What the game would do.
    #[serde(flatten)]
    pub check: Check,
}

impl Question for CheckQuestion {
    const INFO: QuestionInfo =
        QuestionInfo::new("check", "Whether the game would load some add-ons, and what they change")
            .help(
                "Exits with 0 if they load, and with 1 if the game refuses to start or does not offer one.

Example:
  sametick widelands check --addon my_addon.wad
  sametick widelands check --addon first.wad --addon second.wad --game-data /usr/share/games/widelands/data",
            )
            .unmetered();

    type Answer = CheckAnswer;

    fn example() -> Self {
        let files = [
            ("addon", include_str!("../../data/big_ovens.wad/addon")),
            ("postload.lua", include_str!("../../data/big_ovens.wad/postload.lua")),
        ];
        let sources = Sources { addon: vec![Dir::of("big_ovens.wad", files)], game_data: None };
        Self { sources, ..Self::default() }
    }

    fn answer(&self, _: &mut Context<'_>) -> Result<CheckAnswer> {
        let flagged = self.sources.addon.len();
        ensure!(flagged + self.then.len() > 0, "name an add-on's folder with --addon");
        ensure!(
            flagged < 2 || self.then.is_empty(),
            "the order is unclear: give each its own --addon"
        );
        let add_ons =
            self.then.iter().fold(self.sources.add_ons(), |all, next| all.with(next.shared()));
        let add_ons = self.tribe.iter().fold(add_ons, |all, tribe| AddOns::with_player(all, tribe));
        Ok(CheckAnswer { check: add_ons.check().map_err(underlined)? })
    }
}

/// Adds a line for each part of a unit that differs, under its path.
fn compare(path: &str, before: &Json, after: &Json, lines: &mut Vec<[String; 2]>) {
    let keys = |json: &Json| {
        json.as_object().into_iter().flat_map(|it| it.keys().cloned()).collect::<Vec<_>>()
    };
    if before == after {
    } else if after.is_object() || before.is_object() {
        for key in keys(before).into_iter().chain(keys(after)).collect::<BTreeSet<_>>() {
            compare(
                format!("{path}.{key}").trim_start_matches('.'),
                &before[&key],
                &after[&key],
                lines,
            );
        }
    } else if path.starts_with("programs.") {
        lines.push([path.to_owned(), if before.is_null() { "new" } else { "changed" }.to_owned()]);
    } else {
        lines.push([path.to_owned(), format!("{} -> {}", plain(before), plain(after))]);
    }
}

fn plain(json: &Json) -> String {
    match json {
        Json::Null => "none".to_owned(),
        Json::String(text) => text.clone(),
        Json::Array(entries) if entries.is_empty() => "none".to_owned(),
        Json::Array(entries) => entries.iter().map(plain).collect::<Vec<_>>().join(", "),
        Json::Object(_) => format!("{} {}", plain(&json["amount"]), plain(&json["name"])),
        other => other.to_string(),
    }
}

fn differences(changes: &Changes) -> Option<Table> {
    let before = serde_json::to_value(changes.originals()).unwrap_or_default();
    let after = serde_json::to_value(changes).unwrap_or_default();
    let mut units: BTreeMap<&String, Vec<[String; 2]>> = BTreeMap::new();
    for group in ["sites", "training_sites", "buildings", "workers", "wares"] {
        for (name, unit) in after[group].as_object().into_iter().flatten() {
            let lines = units.entry(name).or_default();
            match &before[group][name] {
                Json::Null if group.ends_with("sites") => {}
                Json::Null => {
                    *lines =
                        vec![["new".to_owned(), unit["type"].as_str().unwrap_or("ware").to_owned()]]
                }
                original => compare("", original, unit, lines),
            }
        }
    }
    for (tribe, change) in &changes.tribes {
        let gains = &change.gains;
        let groups =
            [("wares", &gains.wares), ("workers", &gains.workers), ("buildings", &gains.buildings)];
        for (group, names) in groups.into_iter().filter(|(_, names)| !names.is_empty()) {
            let names = names.iter().cloned().collect::<Vec<_>>().join(", ");
            units.entry(tribe).or_default().push([format!("gains {group}"), names]);
        }
    }
    let mut table = Table::new(["unit", "what", "how"]);
    for (name, lines) in &units {
        for (index, [what, how]) in lines.iter().enumerate() {
            table.row([
                Cell::text(if index == 0 { name } else { "" }),
                Cell::text(what),
                Cell::text(how),
            ]);
        }
    }
    (!units.is_empty()).then_some(table)
}

impl Answer for CheckAnswer {
    fn text(&self, text: &mut Text) {
        let Check { enabled, outcome, file, line, error, printed, changes, warnings, .. } =
            &self.check;
        let (tone, verdict) = match outcome {
            Outcome::Loads => (Tone::Good, "loads"),
            Outcome::Refused => (Tone::Bad, "refused"),
            Outcome::NotOffered => (Tone::Bad, "not offered"),
        };
        text.toned(tone, verdict).line(format!(": {}", enabled.join(", ")));
        if let Some(error) = error {
            underlined(error.clone()).to_string().lines().for_each(|line| _ = text.line(line));
            if let Some((file, line)) = file.as_ref().zip(*line).filter(|_| *line != error.line()) {
                text.line(format!("the game names the call, at {file}:{line}"));
            }
        }
        match changes.as_ref().map(differences) {
            Some(Some(table)) => _ = text.gap().table(&table),
            Some(None) => {
                _ = text.line("no site, building, worker, ware or tribe differs from the game's")
            }
            None => {}
        }
        if !printed.is_empty() {
            text.heading("Printed");
            printed.iter().take(MOST_PRINTED).for_each(|line| _ = text.line(line));
            if printed.len() > MOST_PRINTED {
                text.line(format!("and {} more lines (see --json)", printed.len() - MOST_PRINTED));
            }
        }
        if !warnings.is_empty() {
            text.gap().warnings(warnings);
        }
    }

    fn is_negative(&self) -> bool {
        self.check.outcome != Outcome::Loads
    }
}
