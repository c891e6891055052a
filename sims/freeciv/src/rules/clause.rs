//! The requirements that a whole game can judge (saves spec section 5).

use super::names::is_among;
use super::requirement::{Form, Reach, Requirement};

/// The levels of an AI.
pub(crate) const AI_LEVELS: [&str; 7] =
    ["Restricted", "Novice", "Easy", "Normal", "Hard", "Cheating", "Away"];
/// The relations between two players.
pub(crate) const RELATIONS: [&str; 7] =
    ["War", "Cease-fire", "Armistice", "Peace", "Alliance", "Team", "Never met"];
const OUTPUTS: [&str; 6] = ["Food", "Shield", "Trade", "Gold", "Luxury", "Science"];

/// What a requirement asks, before its name is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clause {
    /// One that growth alone can judge.
    Basic(Form),
    BuildingEver,
    TechAnywhere,
    TechEver,
    Output,
    Specialist,
    UnitType,
    UnitFlag,
    Terrain,
    TerrainClass,
    TerrainAlter,
    Extra,
    Centre,
    Celebration,
    Disorder,
    Starved,
    Counter,
    Ai,
    Barbarian,
    Relation,
}

/// Each with its type, its range, and the names that it is limited to, if any.
const CLAUSES: [(&str, &str, &[&str], Clause); 18] = [
    ("Tech", "World", &[], Clause::TechAnywhere),
    ("OutputType", "Local", &OUTPUTS, Clause::Output),
    ("Specialist", "Local", &[], Clause::Specialist),
    ("UnitType", "Local", &[], Clause::UnitType),
    ("UnitFlag", "Local", &[], Clause::UnitFlag),
    ("Terrain", "Tile", &[], Clause::Terrain),
    ("TerrainClass", "Tile", &["Land", "Oceanic"], Clause::TerrainClass),
    ("TerrainAlter", "Tile", &["CanIrrigate", "CanMine", "CanRoad"], Clause::TerrainAlter),
    ("Extra", "Tile", &[], Clause::Extra),
    ("CityTile", "Tile", &["Center"], Clause::Centre),
    ("CityStatus", "City", &["Celebration"], Clause::Celebration),
    ("CityStatus", "City", &["Disorder"], Clause::Disorder),
    ("CityStatus", "City", &["Starved"], Clause::Starved),
    ("Counter", "City", &[], Clause::Counter),
    ("AI", "Player", &AI_LEVELS, Clause::Ai),
    ("NationGroup", "Player", &["Barbarian"], Clause::Barbarian),
    ("DiplRel", "Player", &RELATIONS, Clause::Relation),
    ("Building", "World", &[], Clause::Basic(Form::Building(Reach::World))),
];

impl Clause {
    /// `None` for a requirement outside the table.
    pub(crate) fn of(requirement: &Requirement) -> Option<Self> {
        if let Some(form) = requirement.form() {
            return Some(Self::Basic(form));
        }
        let &(.., clause) = CLAUSES.iter().find(|(kind, range, names, _)| {
            requirement.kind.eq_ignore_ascii_case(kind)
                && requirement.range.eq_ignore_ascii_case(range)
                && (names.is_empty() || is_among(&requirement.name, names))
        })?;
        match (clause, requirement.survives) {
            (_, false) => Some(clause),
            (Self::TechAnywhere, true) => Some(Self::TechEver),
            (Self::Basic(_), true) => Some(Self::BuildingEver),
            _ => None,
        }
    }

    /// The types and ranges of the table, as the game spells them.
    pub(crate) fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
        CLAUSES.into_iter().map(|(kind, range, ..)| (kind, range))
    }
}
