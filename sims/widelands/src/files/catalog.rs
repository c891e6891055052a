//! A set of production sites, by name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use sametick_core::UnknownName;
use serde::Deserialize;

use crate::{SiteDefinition, SiteType};

/// By worker type, then by program.
pub(super) static SHIPPED_JOBS: LazyLock<BTreeMap<String, BTreeMap<String, FieldJob>>> =
    LazyLock::new(|| {
        serde_json::from_str(include_str!("../../data/field-work.json")).expect("valid JSON")
    });

static SHIPPED: LazyLock<Catalog> = LazyLock::new(|| {
    let sites: BTreeMap<String, SiteDefinition> =
        serde_json::from_str(include_str!("../../data/sites.json")).expect("valid JSON");
    let compile = |site| SiteType::new(site).expect("the game loads its own sites");
    sites.into_values().map(|site| Building::new(compile(site))).collect()
});

/// What is known of one of a worker's own programs, which are not simulated.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct FieldJob {
    /// The wares that a successful trip brings home.
    pub wares: Vec<String>,
    /// The mean time of the successful trips in the `site-*` recordings. It holds for their map.
    pub recorded_ms: Option<u32>,
}

/// A production site, and what is known of it beyond its definition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Building {
    /// Its compiled definition.
    pub kind: Arc<SiteType>,
    /// The folder that holds it under `productionsites`, or else its name up to the first `_`.
    pub tribe: String,
    /// The programs of its first slot's worker.
    pub jobs: BTreeMap<String, FieldJob>,
}

impl Building {
    /// A building whose worker, if he is one of the game's own, has his usual jobs.
    pub fn new(kind: SiteType) -> Self {
        Self {
            tribe: kind.name().split('_').next().unwrap_or_default().to_owned(),
            jobs: SHIPPED_JOBS.get(&kind.definition().positions[0]).cloned().unwrap_or_default(),
            kind: Arc::new(kind),
        }
    }

    /// The building's name.
    pub fn name(&self) -> &str {
        self.kind.name()
    }
}

/// Buildings in the order of their names. Of two with one name, the later one is kept.
///
/// ```
/// let game = sametick_widelands::files::Catalog::shipped();
/// assert_eq!(game.buildings().count(), 178);
/// assert_eq!(game.of_tribe("Barbarians")?.buildings().count(), 39);
/// # Ok::<(), sametick_core::UnknownName>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    pub(super) buildings: BTreeMap<String, Building>,
    pub(super) warnings: Vec<String>,
}

impl Catalog {
    /// The production sites of the game's five tribes.
    pub fn shipped() -> &'static Self {
        &SHIPPED
    }

    /// Every building.
    pub fn buildings(&self) -> impl Iterator<Item = &Building> + Clone {
        self.buildings.values()
    }

    /// What had to be assumed or left out while it was read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The building with this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Building, UnknownName> {
        (self.buildings.get(name))
            .or_else(|| self.buildings().find(|other| other.name().eq_ignore_ascii_case(name)))
            .ok_or_else(|| UnknownName::new("site", name, self.buildings().map(Building::name)))
    }

    /// The buildings of one tribe, named in any letter case.
    pub fn of_tribe(&self, tribe: &str) -> Result<Self, UnknownName> {
        let mut own = self.clone();
        own.buildings.retain(|_, building| building.tribe.eq_ignore_ascii_case(tribe));
        if own.buildings.is_empty() {
            let tribes: BTreeSet<&str> = self.buildings().map(|b| b.tribe.as_str()).collect();
            return Err(UnknownName::new("tribe", tribe, tribes));
        }
        Ok(own)
    }

    /// Adds another catalog's buildings, which replace those of the same name.
    pub fn overlay(&mut self, other: Self) {
        self.buildings.extend(other.buildings);
        self.warnings.extend(other.warnings);
    }
}

impl FromIterator<Building> for Catalog {
    fn from_iter<T: IntoIterator<Item = Building>>(all: T) -> Self {
        let named = all.into_iter().map(|building| (building.name().to_owned(), building));
        Self { buildings: named.collect(), warnings: Vec::new() }
    }
}
