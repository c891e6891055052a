//! Reading one building.

use std::fmt;

use super::World;
use crate::rules::blocks::has_room;
use crate::rules::state::{Id, Site, UNLISTED, Works};
use crate::rules::{
    Belt, Block, BlockStats, Config, Direction, Footprint, Item, Kind, Liquid, Meter, Role, Rules,
    Tile,
};

/// A view of a standing building. A value that its kind does not have is `None` or empty.
#[derive(Clone, Copy)]
pub struct Building<'a> {
    world: &'a World,
    id: Id,
}

/// Defines the accessors of values that only some kinds have, under the spec's names.
macro_rules! readings {
    ($($(#[$doc:meta])* $name:ident: $type:ty, for $($kind:ident)|+;)*) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> Option<$type> {
            self.works().filter(|_| matches!(self.kind(), $(Kind::$kind)|+)).map(|works| works.$name)
        }
    )*};
}

impl<'a> Building<'a> {
    pub(super) fn new(world: &'a World, id: Id) -> Self {
        Self { world, id }
    }

    fn site(&self) -> &'a Site {
        self.world.state.site(self.id)
    }

    fn works(&self) -> Option<&'a Works> {
        (!self.id.is(Kind::Belt)).then(|| &self.world.state.machines[self.id.index()].works)
    }

    /// What it is.
    pub fn block(&self) -> Block {
        self.site().block
    }

    /// The rules that it follows.
    pub fn kind(&self) -> Kind {
        self.id.kind()
    }

    /// Its block's numbers in this world.
    pub fn stats(&self) -> &'a BlockStats {
        &self.world.table[self.block()]
    }

    /// Its origin.
    pub fn at(&self) -> Tile {
        self.site().origin()
    }

    /// The tiles that it covers.
    pub fn footprint(&self) -> Footprint {
        Footprint::new(self.at(), self.stats().size)
    }

    /// Its rotation.
    pub fn rot(&self) -> Direction {
        self.site().rot
    }

    /// Its configuration. An overdrive block's shows as its [`charge`](Self::charge) instead.
    pub fn config(&self) -> Config {
        self.works().map_or(Config::None, |works| works.config)
    }

    /// Its power satisfaction, if it uses power.
    pub fn power(&self) -> Option<f32> {
        self.stats().power_use.and(self.works()).map(|works| works.power)
    }

    /// The origins of its neighbours, in the order in which it visits them.
    pub fn neighbours(&self) -> impl ExactSizeIterator<Item = Tile> + use<'a> {
        let state = &self.world.state;
        let links = state.neighbours(self.id);
        (0..links.len()).map(move |index| state.site(links[index].id()).origin())
    }

    /// The origin of a bridge's partner.
    pub fn partner(&self) -> Option<Tile> {
        self.works()?;
        let partner = self.world.state.machines[self.id.index()].partner?;
        Some(self.world.state.site(partner.id()).origin())
    }

    /// Whether it is in the update list. A belt or conduit leaves after 60 idle ticks.
    pub fn is_awake(&self) -> bool {
        self.site().position != UNLISTED
    }

    /// The factor by which it is boosted, or 1.
    pub fn scale(&self) -> f32 {
        match self.kind() {
            Kind::Belt => self.world.belt_now(self.id).1.scale,
            _ => self.site().boost.scale,
        }
    }

    /// What lies on a belt.
    pub fn belt(&self) -> Option<Belt> {
        self.id.is(Kind::Belt).then(|| self.world.belt_now(self.id).0)
    }

    /// The items in its inventory or on its belt, in id order, without zeros. Those that wait
    /// in [queues](Self::queues) are not among them.
    pub fn items(&self) -> impl Iterator<Item = (Item, i32)> + use<'a> {
        let on_belt = self.belt().into_iter().flat_map(|belt| {
            Item::all().map(move |item| (item, belt.held(item))).filter(|&(_, held)| held > 0)
        });
        on_belt.chain(self.works().into_iter().flat_map(|works| works.items.stacks()))
    }

    /// Its liquids, in id order, without zeros.
    pub fn liquids(&self) -> impl Iterator<Item = (Liquid, f32)> + use<'a> {
        nonzero(Liquid::all(), self.works().map_or(&[], |works| &works.liquids.amounts))
    }

    /// The liquid that it last gained or lost, if it has liquids.
    pub fn current(&self) -> Option<Liquid> {
        self.works().filter(|_| self.stats().has_liquids).map(|works| works.liquids.current)
    }

    /// A junction's four lanes, by heading, or a buffered bridge's one queue: each item with the
    /// time at which it entered, oldest first.
    pub fn queues(&self) -> Vec<Vec<(Item, f32)>> {
        let queues = self.works().map_or(&[][..], |works| &works.queues);
        queues.iter().map(|queue| queue.iter().map(|it| (it.item, it.entered)).collect()).collect()
    }

    /// What an item void has counted, in id order, without zeros.
    pub fn delivered_items(&self) -> impl Iterator<Item = (Item, u64)> + use<'a> {
        nonzero(Item::all(), self.works().map_or(&[], |works| &works.item_totals))
    }

    /// What a liquid void has counted, in id order, without zeros.
    pub fn delivered_liquids(&self) -> impl Iterator<Item = (Liquid, f64)> + use<'a> {
        nonzero(Liquid::all(), self.works().map_or(&[], |works| &works.liquid_totals))
    }

    /// Whether it has room for its product, for the kinds that have an
    /// [`efficiency`](Self::efficiency).
    pub fn has_room(&self) -> Option<bool> {
        has_room(self.kind(), self.works()?, self.stats(), &self.world.table)
    }

    /// What it has done since it was placed.
    pub fn meter(&self) -> Meter {
        match self.works() {
            Some(works) => Meter { items_out: self.site().items_out, ..works.meter },
            None => Meter { items_out: self.world.belt_now(self.id).2, ..Meter::default() },
        }
    }

    /// The cursor of a sorter, a gate or a v7 router.
    pub fn turn(&self) -> Option<u8> {
        let has_turn =
            matches!(self.kind(), Kind::Sorter | Kind::Gate) || self.is_router(Rules::V7);
        self.works().filter(|_| has_turn).map(|works| works.turn)
    }

    /// A v8 router's cursor for each item, in id order, without zeros.
    pub fn turns(&self) -> Option<Vec<(Item, u8)>> {
        let works = self.works().filter(|_| self.is_router(Rules::V8))?;
        Some(nonzero(Item::all(), &works.turns).collect())
    }

    fn is_router(&self, rules: Rules) -> bool {
        self.kind() == Kind::Router && self.world.rules() == rules
    }

    readings! {
        /// The index of the neighbour that it visits next.
        cursor: u8, for ItemSource | LiquidSource | Crafter | Separator | BufferedBridge
            | PhaseBridge | LiquidBridge | LiquidRouter | StackBelt | Drill | Pump | Extractor;
        /// An item source's time toward its next item.
        counter: f32, for ItemSource;
        /// The share of full speed at which it worked in its last update.
        efficiency: f32, for Crafter | Separator | Drill | Pump | Extractor | Overdrive;
        /// How far it is toward its next product: from 0 to 1, or in ticks for a drill.
        progress: f32, for Crafter | Separator | Drill;
        /// How far it has spun up.
        warmup: f32, for Crafter | Separator | Drill | LiquidBridge;
        /// The clock of its animation.
        total_progress: f32, for Crafter | Separator;
        /// The seed of a separator's next result.
        seed: i32, for Separator;
        /// How hot an incinerator or overdrive block is.
        heat: f32, for Incinerator | Overdrive;
        /// How far phase fabric has strengthened an overdrive block.
        phase_heat: f32, for Overdrive;
        /// A router's wait with its item, or an overdrive block's time toward its next pulse.
        charge: f32, for Router | Overdrive;
        /// An overdrive block's time toward using up its items.
        use_progress: f32, for Overdrive;
        /// A phase bridge's time toward its next item.
        transport_counter: f32, for PhaseBridge;
        /// An extractor's time toward using up its items.
        accumulator: f32, for Extractor;
        /// An unloader's time toward its next item.
        unload_timer: f32, for Unloader;
        /// A stack belt's wait before it may move again.
        cooldown: f32, for StackBelt;
        /// A stack belt's part in its line.
        role: Role, for StackBelt;
    }
}

fn nonzero<K, V: Copy + Default + PartialEq>(
    keys: impl Iterator<Item = K>,
    values: &[V],
) -> impl Iterator<Item = (K, V)> {
    keys.zip(values.iter().copied()).filter(|&(_, value)| value != V::default())
}

impl fmt::Debug for Building<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.block(), self.at())
    }
}
