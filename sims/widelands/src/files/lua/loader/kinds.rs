//! The kinds of unit, which all share one name space (add-on spec, section 4).

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::files::units::Units;

/// A kind of unit, as in `new_KIND_type`, or `tribe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind(pub(super) &'static str);

/// Some kinds, any of which will do.
#[derive(Clone, Copy)]
pub(super) struct Class {
    /// What messages call a member.
    pub(super) name: &'static str,
    kinds: &'static [&'static str],
}

macro_rules! classes {
    ($($constant:ident $name:literal: $($kind:literal)*;)*) => {
        $(pub(super) const $constant: Class = Class { name: $name, kinds: &[$($kind),*] };)*
    };
}

classes! {
    TRIBE "tribe": "tribe";
    WARE "ware": "ware";
    WORKER "worker": "worker" "carrier" "soldier" "ferry";
    ITEM "ware or worker": "ware" "worker" "carrier" "soldier" "ferry";
    BUILDING "building": "productionsite" "trainingsite" "warehouse" "militarysite" "market"
        "constructionsite" "dismantlesite";
    SITE "production site": "productionsite" "trainingsite";
    SCHOOL "training site": "trainingsite";
    MILITARY_SITE "military site": "militarysite";
    WAREHOUSE "warehouse": "warehouse";
    UNFINISHED "construction site": "constructionsite" "dismantlesite";
    SHIP "ship": "ship";
    IMMOVABLE "immovable": "immovable";
    CRITTER "critter": "critter";
    RESOURCE "resource": "resource";
    TERRAIN "terrain": "terrain";
    NATURE "critter, resource or terrain": "critter" "resource" "terrain";
}

impl Class {
    pub(super) fn has(self, kind: Kind) -> bool {
        self.kinds.contains(&kind.0)
    }
}

impl Kind {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let classes = [TRIBE, ITEM, BUILDING, SHIP, IMMOVABLE, NATURE];
        classes.into_iter().flat_map(|class| class.kinds).map(|name| Self(name))
    }

    /// The method of `wl.Descriptions()` that defines one.
    pub(super) fn method(self) -> String {
        if TRIBE.has(self) { "new_tribe".to_owned() } else { format!("new_{}_type", self.0) }
    }

    /// Whether an add-on of this category may define one.
    pub(super) fn suits(self, category: &str) -> bool {
        IMMOVABLE.has(self) || NATURE.has(self) == (category == "world")
    }
}

/// The kind of each of the game's own units.
pub(super) static SHIPPED: LazyLock<BTreeMap<&'static str, Kind>> = LazyLock::new(|| {
    let units = Units::shipped();
    let named = (units.tribes.keys().map(|name| (name, "tribe")))
        .chain(units.wares.keys().map(|name| (name, "ware")))
        .chain(units.workers.iter().map(|(name, worker)| (name, &*worker.kind)))
        .chain(units.buildings.iter().map(|(name, building)| (name, &*building.kind)))
        .chain(units.others.iter().flat_map(|(kind, all)| all.iter().map(|name| (name, &**kind))));
    named.map(|(name, kind)| (name.as_str(), Kind(kind))).collect()
});
