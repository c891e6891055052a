//! A set of production and training sites, by name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use sametick_core::UnknownName;

use super::jobs::{FieldJob, jobs_of};
use super::units::{Cost, Soldier, Units};
use crate::{Action, SiteType, TrainingType};

/// A production site, and what is known of it beyond its definition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Building {
    /// Its compiled definition.
    pub kind: Arc<SiteType>,
    /// The tribe that has it, or nothing if none does. For a site that is not registered, it is
    /// guessed from its name or its folder.
    pub tribe: String,
    /// The programs of its first slot's worker.
    pub jobs: BTreeMap<String, FieldJob>,
    /// What it takes to have one on empty land, enhancements included, if that is possible.
    pub cost: Option<Cost>,
}

impl Building {
    /// A building whose worker, if he is one of the game's own, has his usual jobs. Its tribe is
    /// its name up to the first `_`.
    pub fn new(kind: SiteType) -> Self {
        Self {
            tribe: kind.name().split('_').next().unwrap_or_default().to_owned(),
            jobs: jobs_of(Units::shipped(), &kind.definition().positions[0]),
            kind: Arc::new(kind),
            cost: None,
        }
    }

    /// The building's name.
    pub fn name(&self) -> &str {
        self.kind.name()
    }

    /// Whether some program that it runs sends the worker into the field.
    pub fn goes_out(&self) -> bool {
        let programs = self.kind.running_programs().into_iter().map(|id| self.kind.program(id));
        let mut actions = programs.flat_map(|program| &program.actions);
        actions.any(|action| matches!(action, Action::CallWorker { .. } | Action::Construct(_)))
    }
}

/// A training site, and what is known of it beyond its definition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct School {
    /// Its compiled definition.
    pub kind: Arc<TrainingType>,
    /// The tribe that has it, as for a [`Building`].
    pub tribe: String,
    /// What it takes to have one on empty land, enhancements included, if that is possible.
    pub cost: Option<Cost>,
}

impl School {
    /// The building's name.
    pub fn name(&self) -> &str {
        self.kind.name()
    }
}

/// Buildings in the order of their names. Of two with one name, the later one is kept.
///
/// ```
/// let game = sametick_widelands::files::Catalog::shipped();
/// assert_eq!((game.buildings().count(), game.schools().count()), (178, 11));
/// assert_eq!(game.of_tribe("Barbarians")?.buildings().count(), 39);
/// # Ok::<(), sametick_core::UnknownName>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    pub(super) buildings: BTreeMap<String, Building>,
    pub(super) schools: BTreeMap<String, School>,
    /// By tribe.
    pub(super) soldiers: BTreeMap<String, Soldier>,
    /// The sites that the game loads and that cannot be run, with the cause.
    pub(super) unusable: BTreeMap<String, String>,
    pub(super) warnings: Vec<String>,
}

fn in_any_case<'a, T>(
    what: &'static str,
    name: &str,
    all: &'a BTreeMap<String, T>,
) -> Result<&'a T, UnknownName> {
    (all.get(name))
        .or_else(|| all.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|it| it.1))
        .ok_or_else(|| UnknownName::new(what, name, all.keys().map(String::as_str)))
}

impl Catalog {
    /// The sites of the game's five tribes.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Catalog> = LazyLock::new(|| Catalog::of_units(Units::shipped()));
        &SHIPPED
    }

    /// Every production site.
    pub fn buildings(&self) -> impl Iterator<Item = &Building> + Clone {
        self.buildings.values()
    }

    /// Every training site.
    pub fn schools(&self) -> impl Iterator<Item = &School> + Clone {
        self.schools.values()
    }

    /// The tribes that have some site, in the order of their names.
    pub fn tribes(&self) -> BTreeSet<&str> {
        let tribes = self.buildings().map(|b| &*b.tribe).chain(self.schools().map(|s| &*s.tribe));
        tribes.filter(|tribe| !tribe.is_empty()).collect()
    }

    /// A tribe's type of soldier.
    pub fn soldier(&self, tribe: &str) -> Result<&Soldier, UnknownName> {
        in_any_case("tribe with soldiers", tribe, &self.soldiers)
    }

    /// What had to be assumed or left out while it was read, and what cannot work in the game.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The production site with this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Building, UnknownName> {
        in_any_case("site", name, &self.buildings)
    }

    /// The training site with this name, in any letter case.
    pub fn find_school(&self, name: &str) -> Result<&School, UnknownName> {
        in_any_case("training site", name, &self.schools)
    }

    /// Why a site that the game loads is left out, if it is.
    pub fn why_unusable(&self, name: &str) -> Option<&str> {
        in_any_case("site", name, &self.unusable).ok().map(String::as_str)
    }

    /// The sites of one tribe, named in any letter case.
    pub fn of_tribe(&self, tribe: &str) -> Result<Self, UnknownName> {
        let tribes = self.tribes();
        if !tribes.iter().any(|known| known.eq_ignore_ascii_case(tribe)) {
            return Err(UnknownName::new("tribe", tribe, tribes));
        }
        let mut own = self.clone();
        own.buildings.retain(|_, building| building.tribe.eq_ignore_ascii_case(tribe));
        own.schools.retain(|_, school| school.tribe.eq_ignore_ascii_case(tribe));
        own.soldiers.retain(|name, _| name.eq_ignore_ascii_case(tribe));
        Ok(own)
    }

    /// Whether some site has this name or an input of this name, in any letter case.
    #[cfg(feature = "questions")]
    pub(crate) fn mentions(&self, name: &str) -> bool {
        let mut kinds =
            self.buildings().map(|it| &it.kind).chain(self.schools().map(|it| it.kind.site()));
        kinds.any(|kind| {
            let inputs = kind.inputs().map(|(_, input)| input.name.as_str());
            inputs.chain([kind.name()]).any(|other| other.eq_ignore_ascii_case(name))
        })
    }

    /// Only the sites with these names.
    #[cfg(any(feature = "lua", feature = "questions"))]
    pub(crate) fn only(mut self, names: &BTreeSet<String>) -> Self {
        self.buildings.retain(|name, _| names.contains(name));
        self.schools.retain(|name, _| names.contains(name));
        self
    }

    /// Adds another catalog's sites, which replace those of the same name.
    pub fn overlay(&mut self, other: Self) {
        self.buildings.retain(|name, _| !other.unusable.contains_key(name));
        self.schools.retain(|name, _| !other.unusable.contains_key(name));
        self.buildings.extend(other.buildings);
        self.schools.extend(other.schools);
        self.soldiers.extend(other.soldiers);
        self.unusable.extend(other.unusable);
        self.warnings.extend(other.warnings);
    }
}

impl FromIterator<Building> for Catalog {
    fn from_iter<T: IntoIterator<Item = Building>>(all: T) -> Self {
        let named = all.into_iter().map(|building| (building.name().to_owned(), building));
        Self { buildings: named.collect(), ..Self::default() }
    }
}
