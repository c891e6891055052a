//! The unit types of one game.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use sametick_core::UnknownName;

use super::error::{RuleError, check_range};
use super::facts::Table;
use super::facts::attack::Attack;
use super::facts::stock::{Faction, Movetype, Race, STOCK, TimeOfDay};
use super::facts::unit_type::UnitType;

/// Choosing a weapon and stacking specials take the square of these counts.
const MOST_ATTACKS: i64 = 100;
const MOST_SPECIALS: i64 = 100;
/// So does checking traits.
pub(crate) const MOST_TRAITS: i64 = 200;
/// Each variation holds a copy of its type's facts.
const MOST_VARIATIONS: i64 = 1_000;

/// The core types that have events. Those of the eggs hatch them when a neighbour dies (spec 12).
const WITH_EVENTS: [&str; 3] = ["Fire Ant Egg", "Fog Clearer", "Giant Ant Egg"];
pub(crate) const EVENTS_REMARK: &str = "its `[event]` tags are not run";

/// The unit types, races and factions of a game, and its experience setting. Cloning is cheap.
///
/// ```
/// let catalog = sametick_wesnoth::Catalog::core().with_experience_percent(70)?;
/// let spearman = catalog.unit("Spearman")?.with_traits(["strong", "intelligent"])?;
/// assert_eq!((spearman.max_hp(), spearman.max_xp()), (37, 23));
/// # Ok::<(), sametick_wesnoth::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Catalog {
    tables: Arc<Tables>,
    experience_percent: i32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    pub(crate) movetypes: BTreeMap<String, Movetype>,
    pub(crate) races: BTreeMap<String, Race>,
    pub(crate) global_traits: Vec<String>,
    pub(crate) factions: BTreeMap<String, Faction>,
    types: BTreeMap<String, Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    plain: Arc<Form>,
    variations: BTreeMap<String, Arc<Form>>,
}

/// A type or one of its variations, with its movement type's tables laid under its own.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) name: String,
    pub(crate) variation: String,
    pub(crate) facts: UnitType,
    pub(crate) defense: Table,
    pub(crate) resistance: Table,
}

impl Catalog {
    /// The 308 types of version 1.18.8, with experience at 100%.
    pub fn core() -> Self {
        static CORE: LazyLock<Catalog> = LazyLock::new(|| {
            let mut catalog = Catalog::empty();
            let tables = catalog.tables_mut();
            tables.movetypes = STOCK.movetypes.clone();
            tables.races = STOCK.races.clone();
            tables.global_traits = STOCK.global_traits.clone();
            for (name, facts) in &STOCK.types {
                let mut facts = facts.clone();
                if WITH_EVENTS.contains(&name.as_str()) {
                    facts.remarks.push(EVENTS_REMARK.to_owned());
                }
                tables.insert(name, facts);
            }
            catalog
        });
        CORE.clone()
    }

    /// The game's factions, and nothing else.
    pub(crate) fn empty() -> Self {
        let factions = STOCK.eras.values().flatten();
        let factions = factions.map(|(name, faction)| (name.clone(), faction.clone())).collect();
        Self { tables: Arc::new(Tables { factions, ..Tables::default() }), experience_percent: 100 }
    }

    /// Scales the experience that units need. Campaigns use 100, and most multiplayer games 70.
    pub fn with_experience_percent(mut self, percent: i32) -> Result<Self, RuleError> {
        check_range("the experience percentage", percent, 0, 1_000_000)?;
        self.experience_percent = percent;
        Ok(self)
    }

    /// The experience setting.
    pub fn experience_percent(&self) -> i32 {
        self.experience_percent
    }

    /// Adds a type under a new name. Units made before do not see it.
    pub fn add(&mut self, name: &str, facts: UnitType) -> Result<(), RuleError> {
        if self.get(name).is_some() {
            return Err(RuleError::DuplicateType(name.to_owned()));
        }
        let count = facts.variations.len();
        check_range(format_args!("the number of {name}'s variations"), count, 0, MOST_VARIATIONS)?;
        check_counts(name, &facts)?;
        for variation in facts.variations.values() {
            check_counts(name, &variation.laid_over(&facts))?;
        }
        self.tables_mut().insert(name, facts);
        Ok(())
    }

    /// The facts of the type with exactly this name.
    pub fn get(&self, name: &str) -> Option<&UnitType> {
        Some(&self.tables.types.get(name)?.plain.facts)
    }

    /// Every type, by name.
    pub fn types(&self) -> impl Iterator<Item = (&str, &UnitType)> {
        self.tables.types.iter().map(|(name, entry)| (name.as_str(), &entry.plain.facts))
    }

    /// The factions of the default era, the Dunefolk, and those of add-ons, by name.
    pub fn factions(&self) -> impl Iterator<Item = (&str, &Faction)> {
        self.tables.factions.iter().map(|(name, faction)| (name.as_str(), faction))
    }

    /// The six turns of the default day.
    pub fn schedule(&self) -> &[TimeOfDay] {
        &STOCK.schedule
    }

    pub(crate) fn tables(&self) -> &Tables {
        &self.tables
    }

    pub(crate) fn tables_mut(&mut self) -> &mut Tables {
        Arc::make_mut(&mut self.tables)
    }

    /// The variation if the type has it, and otherwise the plain type.
    pub(crate) fn form(&self, name: &str, variation: &str) -> Option<&Arc<Form>> {
        let entry = self.tables.types.get(name)?;
        Some(entry.variations.get(variation).unwrap_or(&entry.plain))
    }

    pub(crate) fn unknown_type(&self, name: &str) -> UnknownName {
        UnknownName::new("unit type", name, self.types().map(|(name, _)| name))
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalog")
            .field("types", &self.tables.types.len())
            .field("experience_percent", &self.experience_percent)
            .finish()
    }
}

impl Tables {
    fn insert(&mut self, name: &str, facts: UnitType) {
        let mut variations = BTreeMap::new();
        for (id, variation) in &facts.variations {
            variations.insert(id.clone(), self.resolve(name, id, variation.laid_over(&facts)));
        }
        let plain = self.resolve(name, "", facts);
        self.types.insert(name.to_owned(), Entry { plain, variations });
    }

    fn resolve(&self, name: &str, variation: &str, facts: UnitType) -> Arc<Form> {
        let Movetype { mut defense, mut resistance } =
            self.movetypes.get(&facts.movetype).cloned().unwrap_or_default();
        defense.extend(facts.defense.clone());
        resistance.extend(facts.resistance.clone());
        let name = name.to_owned();
        Arc::new(Form { name, variation: variation.to_owned(), facts, defense, resistance })
    }
}

fn check_counts(name: &str, facts: &UnitType) -> Result<(), RuleError> {
    let traits = facts.traits.len().max(facts.compulsory.len());
    check_range(format_args!("the number of {name}'s traits"), traits, 0, MOST_TRAITS)?;
    check_attacks(name, &facts.attacks)
}

pub(crate) fn check_attacks(owner: &str, attacks: &[Attack]) -> Result<(), RuleError> {
    check_range(format_args!("the number of {owner}'s weapons"), attacks.len(), 0, MOST_ATTACKS)?;
    let specials = attacks.iter().map(|attack| attack.specials.len()).max().unwrap_or(0);
    let what = format_args!("the number of specials on a weapon of {owner}");
    check_range(what, specials, 0, MOST_SPECIALS)
}
