//! The fighters, as a report introduces them.

use sametick_kit::render::{Cell, Table};
use schemars::JsonSchema;
use serde::Serialize;

use crate::analysis::Combatant;

/// One unit of a fight.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Profile {
    /// What the report calls it: its type, with its place from 1 if others share that.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its level.
    pub level: i32,
    /// Its hit points.
    pub hp: i32,
    /// Its hit points at full health.
    pub max_hp: i32,
    /// Its experience.
    pub xp: i32,
    /// The experience at which it advances.
    pub max_xp: i32,
    /// The code of its terrain.
    pub terrain: String,
    /// Its defence there, in percent, as the game shows it.
    pub defense: i32,
    /// Its variation, traits, statuses and surroundings, as they are typed.
    pub details: Vec<String>,
    /// The names of its weapons, by their place.
    pub weapons: Vec<String>,
    /// The type that it is taken to become if it advances, when it has a choice.
    pub advances_as: Option<String>,
}

impl Profile {
    pub(super) fn of_all(all: &[Combatant]) -> Vec<Self> {
        let mut profiles: Vec<Self> = all.iter().map(Self::of).collect();
        for (place, profile) in profiles.iter_mut().enumerate() {
            if all.iter().filter(|own| own.unit.type_name() == profile.type_name).count() > 1 {
                profile.name = format!("{} #{}", profile.type_name, place + 1);
            }
        }
        profiles
    }

    fn of(own: &Combatant) -> Self {
        let unit = &own.unit;
        let mut details = Vec::new();
        if !unit.variation().is_empty() {
            details.push(format!("variation={}", unit.variation()));
        }
        details.extend(unit.traits().iter().cloned());
        details.extend(unit.ailments().map(|status| status.name().to_owned()));
        details.extend(own.leader_level.map(|level| format!("leader={level}")));
        let switches = [
            ("backstab", own.backstabs),
            ("diverted", own.diverted),
            ("illuminated", own.illuminated),
        ];
        details.extend(switches.iter().filter(|(_, on)| *on).map(|(word, _)| (*word).to_owned()));
        let options = &unit.facts().advances_to;
        Self {
            name: unit.type_name().to_owned(),
            type_name: unit.type_name().to_owned(),
            level: unit.level(),
            hp: unit.hp(),
            max_hp: unit.max_hp(),
            xp: unit.xp(),
            max_xp: unit.max_xp(),
            terrain: own.terrain.code().to_owned(),
            defense: 100 - own.terrain.chance_to_hit(unit),
            details,
            weapons: unit.attacks().iter().map(|attack| attack.name.clone()).collect(),
            advances_as: options.first().filter(|_| options.len() > 1).cloned(),
        }
    }

    pub(super) fn table(attackers: &[Self], defender: &Self) -> Table {
        let mut table = Table::new(["", "unit", "hp", "xp", "terrain", "defence", ""]);
        let role = |number| match attackers.len() {
            1 => "attacker".to_owned(),
            _ => format!("attacker {number}"),
        };
        let roles = (1..).map(role).zip(attackers).chain([("defender".to_owned(), defender)]);
        for (role, own) in roles {
            table.row([
                Cell::text(role),
                Cell::text(&own.name),
                Cell::number(format!("{}/{}", own.hp, own.max_hp)),
                Cell::number(format!("{}/{}", own.xp, own.max_xp)),
                Cell::text(&own.terrain),
                Cell::number(format!("{}%", own.defense)),
                Cell::text(own.details.join(", ")),
            ]);
        }
        table
    }
}
