//! What a condition's name stands for (spec 5.3).

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::name::Name;

/// A name, resolved once to the way its value is found.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) name: Name,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    /// A number that the pilot keeps.
    Stored,
    Random,
    Roll(i64),
    RollOf(Box<Condition>),
    Day,
    Month,
    Year,
    DaysSinceEpoch,
    Credits,
    Reputation(Name),
    License(Name),
    VisitedSystem(Name),
    VisitedPlanet(Name),
    JumpsToSystem(Name),
    JumpsToPlanet(Name),
    OfSystem(Property, Name),
    OfPlanet(Property, Name),
    Landed,
    FlagshipCrew,
    TotalShips,
    CargoSpace,
    PassengerSpace,
    /// The game computes it from things that are outside these rules.
    Outside {
        writable: bool,
    },
}

/// What is asked of the flagship's system or planet.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Property {
    Name,
    Government,
    Attribute,
}

#[derive(Deserialize)]
struct Table {
    conditions: Vec<Computed>,
}

#[derive(Deserialize)]
struct Computed {
    name: String,
    writable: bool,
}

/// Whether each computed name is writable. A prefix ends in its only `: `.
static COMPUTED: LazyLock<BTreeMap<String, bool>> = LazyLock::new(|| {
    let text = include_str!("../../../data/endless-sky-conditions.json");
    let table: Table = serde_json::from_str(text).expect("the table is part of the crate");
    table.conditions.into_iter().map(|entry| (entry.name, entry.writable)).collect()
});

impl Condition {
    /// Resolves any name but a `roll: `, whose argument is syntax and so the reader's work.
    pub(crate) fn new(name: &str) -> Self {
        Self { name: name.into(), meaning: meaning(name) }
    }

    /// The name's prefix and the rest, or the whole name and nothing.
    pub(crate) fn split(name: &str) -> (&str, &str) {
        name.split_at(name.find(": ").map_or(name.len(), |colon| colon + 2))
    }

    /// The condition that a `roll: ` takes its bound from, or else this one.
    pub(crate) fn innermost(&self) -> &Self {
        match &self.meaning {
            Meaning::RollOf(bound) => bound.innermost(),
            _ => self,
        }
    }
}

fn meaning(name: &str) -> Meaning {
    let (head, rest) = Condition::split(name);
    match head {
        "random" => Meaning::Random,
        "day" => Meaning::Day,
        "month" => Meaning::Month,
        "year" => Meaning::Year,
        "days since epoch" => Meaning::DaysSinceEpoch,
        "credits" => Meaning::Credits,
        "reputation: " => Meaning::Reputation(rest.into()),
        "license: " => Meaning::License(rest.into()),
        "visited system: " => Meaning::VisitedSystem(rest.into()),
        "visited planet: " => Meaning::VisitedPlanet(rest.into()),
        "hyperjumps to system: " => Meaning::JumpsToSystem(rest.into()),
        "hyperjumps to planet: " => Meaning::JumpsToPlanet(rest.into()),
        "flagship system: " => Meaning::OfSystem(Property::Name, rest.into()),
        "flagship system government: " => Meaning::OfSystem(Property::Government, rest.into()),
        "flagship system attribute: " => Meaning::OfSystem(Property::Attribute, rest.into()),
        "flagship planet: " => Meaning::OfPlanet(Property::Name, rest.into()),
        "flagship planet government: " => Meaning::OfPlanet(Property::Government, rest.into()),
        "flagship planet attribute: " => Meaning::OfPlanet(Property::Attribute, rest.into()),
        "flagship landed" => Meaning::Landed,
        "flagship crew" => Meaning::FlagshipCrew,
        "total ships" => Meaning::TotalShips,
        "cargo space" => Meaning::CargoSpace,
        "passenger space" => Meaning::PassengerSpace,
        _ => COMPUTED.get(head).map_or(Meaning::Stored, |&writable| Meaning::Outside { writable }),
    }
}
