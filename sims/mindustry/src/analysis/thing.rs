//! Items and liquids alike, and which of them a building uses and makes.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use sametick_core::UnknownName;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use crate::blocks::burst_drill::BurstDrill;
use crate::{Block, BlockStats, Config, Item, Kind, Liquid, Table};

/// An item or a liquid. Things are ordered by id, items first, and serialise as their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Thing {
    /// An item.
    Item(Item),
    /// A liquid.
    Liquid(Liquid),
}

/// Whether something is for items or for liquids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Items.
    Item,
    /// Liquids.
    Liquid,
}

impl Thing {
    /// The game's internal name for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Item(item) => item.name(),
            Self::Liquid(liquid) => liquid.name(),
        }
    }

    /// Whether it is an item or a liquid.
    pub fn phase(self) -> Phase {
        match self {
            Self::Item(_) => Phase::Item,
            Self::Liquid(_) => Phase::Liquid,
        }
    }

    pub(super) fn config(self) -> Config {
        match self {
            Self::Item(item) => item.into(),
            Self::Liquid(liquid) => liquid.into(),
        }
    }
}

impl Phase {
    pub(super) fn source(self) -> Block {
        if self == Self::Item { Block::ITEM_SOURCE } else { Block::LIQUID_SOURCE }
    }

    pub(super) fn void(self) -> Block {
        if self == Self::Item { Block::ITEM_VOID } else { Block::LIQUID_VOID }
    }
}

impl From<Item> for Thing {
    fn from(item: Item) -> Self {
        Self::Item(item)
    }
}

impl From<Liquid> for Thing {
    fn from(liquid: Liquid) -> Self {
        Self::Liquid(liquid)
    }
}

/// Reads the internal name, or the name that the game shows, such as `Phase Fabric`.
impl FromStr for Thing {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let mut all = Item::all().map(Self::Item).chain(Liquid::all().map(Self::Liquid));
        let (names, wanted) = (all.clone().map(Self::name), name.replace([' ', '_'], "-"));
        all.find(|thing| thing.name().eq_ignore_ascii_case(&wanted))
            .ok_or_else(|| UnknownName::new("item or liquid", name, names))
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl JsonSchema for Thing {
    fn schema_name() -> Cow<'static, str> {
        "Thing".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

impl Serialize for Thing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The items of a block's recipe, or of a unit factory's plan. A burner has [`fuels`] instead.
pub(super) fn input_items(stats: &BlockStats, config: Config) -> &[(Item, i32)] {
    match stats.kind {
        Kind::Burner => &[],
        Kind::UnitFactory => {
            let index = usize::try_from(config.plan().unwrap_or(0)).ok();
            index.and_then(|index| stats.plans.get(index)).map_or(&[], |plan| &plan.items)
        }
        _ => &stats.input_items,
    }
}

/// The fuels of which any one closes a burner's need: those that a player can have and would use.
pub(super) fn fuels(stats: &BlockStats) -> impl Iterator<Item = Thing> {
    let is_hazard = |item| stats.hazards.iter().any(|hazard| hazard.0 == item);
    let items = stats.fuels.iter().map(|fuel| fuel.0);
    items.filter(move |&item| !is_hazard(item) && item != Item::FISSILE_MATTER).map(Thing::Item)
}

/// What a building cannot work without, besides fuel: its items in the table's order, then its
/// liquids.
pub(super) fn needs(stats: &BlockStats, config: Config) -> impl Iterator<Item = Thing> {
    things(input_items(stats, config), &stats.input_liquids)
}

/// Whether a building takes this as an input, a fuel, a boost, a coolant or ammunition.
pub(super) fn uses(stats: &BlockStats, config: Config, thing: Thing) -> bool {
    match thing {
        Thing::Liquid(liquid) => stats.uses_liquid(liquid),
        Thing::Item(item) => {
            input_items(stats, config).iter().chain(&stats.boost_items).any(|it| it.0 == item)
                || stats.fuels.iter().any(|fuel| fuel.0 == item)
                || stats.ammo.iter().any(|ammo| ammo.0 == item)
        }
    }
}

/// The boosts that raise a factory's output. A defence's do not.
pub(super) fn boosts(stats: &BlockStats) -> impl Iterator<Item = Thing> {
    let raises_output = matches!(
        stats.kind,
        Kind::Drill | Kind::BeamDrill | Kind::BurstDrill | Kind::Crusher | Kind::Overdrive
    );
    things(&stats.boost_items, stats.boost_liquid.as_slice()).filter(move |_| raises_output)
}

/// Whether it works by the steam of its ground.
pub(super) fn stands_on_vents(stats: &BlockStats) -> bool {
    stats.kind == Kind::Turbine || stats.steam_share.is_some()
}

/// What a building brings into the world, other than from walls.
pub(super) fn makes(stats: &BlockStats, config: Config, table: &Table) -> Vec<Thing> {
    let ground = match config {
        Config::Ground(ground, 1..) => Some(&table.grounds()[ground.id()]),
        _ => None,
    };
    let made = match (stats.kind, config) {
        (Kind::Separator, _) => return things(&stats.results, &[]).collect(),
        (Kind::Crafter | Kind::Heater | Kind::HeatCrafter, _)
        | (Kind::Turbine | Kind::Chamber | Kind::NeoplasiaReactor, _) => {
            return things(&stats.output_items, &stats.output_liquids).collect();
        }
        (Kind::BurstDrill, _) => {
            ground.and_then(|ore| BurstDrill::ore_of(stats, ore)).map(Into::into)
        }
        (Kind::Extractor, _) => stats.result.map(Thing::Liquid),
        (Kind::Drill, _) => {
            ground.filter(|ore| ore.hardness <= stats.tier).and_then(|ore| ore.item).map(Into::into)
        }
        (Kind::Pump, _) => ground.and_then(|pool| pool.liquid).map(Thing::Liquid),
        (Kind::ItemSource, Config::Item(item)) => Some(item.into()),
        (Kind::LiquidSource, Config::Liquid(liquid)) => Some(liquid.into()),
        _ => None,
    };
    made.into_iter().collect()
}

fn things(items: &[(Item, i32)], liquids: &[(Liquid, f32)]) -> impl Iterator<Item = Thing> {
    items.iter().map(|stack| stack.0.into()).chain(liquids.iter().map(|rate| rate.0.into()))
}
