//! Reading one building.

use std::fmt;

use super::World;
use crate::blocks::mass_driver::MassDriver;
use crate::blocks::{Own, Readings, Rule, Trait, by_state};
use crate::rules::power::Wiring;
use crate::rules::state::{Header, Id, Machine, Site, UNLISTED};
use crate::{
    Belt, Block, BlockStats, Config, Direction, DriverMode, Footprint, Item, Kind, Liquid, Meter,
    Power, Role, Rules, Tile, Unit,
};

/// A view of a standing building. A value that its kind does not have is `None` or empty.
#[derive(Clone, Copy)]
pub struct Building<'a> {
    world: &'a World,
    id: Id,
}

/// Defines the accessors of values that only some kinds have, under the spec's names.
macro_rules! readings {
    ($($(#[$doc:meta])* $name:ident: $type:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> Option<$type> {
            self.readings().$name
        }
    )*};
}

impl<'a> Building<'a> {
    pub(in crate::rules) fn new(world: &'a World, id: Id) -> Self {
        Self { world, id }
    }

    fn site(&self) -> &'a Site {
        self.world.state.site(self.id)
    }

    fn machine(&self) -> Option<&'a Machine> {
        (!self.id.is(Kind::Belt)).then(|| &self.world.state.machines[self.id.index()])
    }

    fn header(&self) -> Option<&'a Header> {
        self.machine().map(|machine| &machine.header)
    }

    fn wiring(&self) -> Option<&'a Wiring> {
        self.world.state.networks.wiring(self.id)
    }

    /// The values that its kind shows, without its contents.
    fn readings(&self) -> Readings {
        let mut out = Readings::default();
        if let Some(Machine { header, own }) = self.machine() {
            out.cursor = self.kind().has(Trait::ShowsCursor).then_some(header.cursor);
            out.efficiency = self.kind().has(Trait::Settles).then_some(header.efficiency);
            by_state!(own, own => own.report(header, self.stats(), self.world.rules(), &mut out));
        }
        if let Some(wiring) = self.wiring().filter(|_| self.stats().power_capacity > 0.0) {
            out.charge = Some(wiring.charge);
        }
        out
    }

    /// Its entry in a step's `out`.
    pub(crate) fn report(&self) -> Readings {
        let (kind, stats) = (self.kind(), self.stats());
        let mut out = self.readings();
        out.at = Some(self.at());
        out.block = Some(self.block());
        out.rot = (stats.rotates || kind.has(Trait::ShowsRot)).then(|| self.rot().rot());
        out.neighbours = Some(self.neighbours().collect());
        out.scale = (self.world.rules() != Rules::V7 && stats.updates).then(|| self.scale());
        if let Some(belt) = self.belt() {
            out.belt = Some(belt.entries().iter().map(|it| (it.item, it.x, it.y)).collect());
            out.rear = Some(belt.rear());
            return out;
        }
        if self.world.power() == Power::Networks {
            out.links = self.wiring().map(|_| self.links().collect());
            out.satisfaction = self.power();
            out.linked = (kind == Kind::Storage).then(|| self.shares_cores());
        }
        let shows_items =
            kind.has(Trait::ShowsItems) || (stats.has_items && !kind.has(Trait::HidesItems));
        out.items = shows_items.then(|| self.items().collect());
        out.liquids = kind.has(Trait::ShowsLiquids).then(|| self.liquids().collect());
        if self.block().is_erekir() && stats.has_liquids {
            out.liquids = Some(self.liquids().collect());
            out.current = self.current();
        } else if kind.has(Trait::ShowsCurrent) {
            out.current = self.current();
        }
        out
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
        self.header().map_or(Config::None, |header| header.config)
    }

    /// Its power satisfaction, if it uses power.
    pub fn power(&self) -> Option<f32> {
        self.stats().power_use.and(self.header()).map(|header| header.power)
    }

    /// The origins of its neighbours, in the order in which it visits them.
    pub fn neighbours(&self) -> impl ExactSizeIterator<Item = Tile> + use<'a> {
        let state = &self.world.state;
        let links = state.neighbours(self.id);
        (0..links.len()).map(move |index| state.site(links[index].id()).origin())
    }

    /// The origins of the buildings to which it has power links, in order.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Tile> + use<'a> {
        let state = &self.world.state;
        let links = self.wiring().map_or(&[][..], |wiring| &wiring.links);
        links.iter().map(|&id| state.site(id).origin())
    }

    /// Its outside [supply](World::supply), if it belongs to a network.
    pub fn supply(&self) -> Option<f32> {
        self.wiring().map(|wiring| wiring.supply)
    }

    /// Whether it is a core or storage linked to one, so that its [`items`](Self::items) are the
    /// cores'.
    pub fn shares_cores(&self) -> bool {
        self.world.state.shares_cores(self.id)
    }

    /// The unit that a factory, reconstructor or payload block holds.
    pub fn payload(&self) -> Option<Unit> {
        Unit::from_name(self.readings().payload?)
    }

    /// The origin of a bridge's or mass driver's partner, or of a directed bridge's link.
    pub fn partner(&self) -> Option<Tile> {
        if self.kind() == Kind::MassDriver {
            let other = self.world.building(self.header()?.pointed_tile()?)?;
            let [from, to] = [self, &other].map(|it| it.footprint().centre());
            let is_partner =
                other.kind() == self.kind() && MassDriver::is_in_range(self.stats(), from, to);
            return is_partner.then(|| other.at());
        }
        let partner = match &self.machine()?.own {
            Own::DuctBridge(bridge) => bridge.arch.link()?,
            Own::ConduitBridge(bridge) => bridge.arch.link()?,
            other => other.span()?.partner.0?.id(),
        };
        Some(self.world.state.site(partner).origin())
    }

    /// Whether it is in the update list. A belt or conduit leaves after 60 idle ticks.
    pub fn is_awake(&self) -> bool {
        self.site().position != UNLISTED
    }

    /// False while a processor has switched it off.
    pub fn is_enabled(&self) -> bool {
        self.site().enabled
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
        let inventory = self.machine().map(|_| self.world.state.inventory(self.id));
        on_belt.chain(inventory.into_iter().flat_map(|items| items.stacks()))
    }

    /// Its liquids, in id order, without zeros.
    pub fn liquids(&self) -> impl Iterator<Item = (Liquid, f32)> + use<'a> {
        nonzero(Liquid::all(), self.header().map_or(&[], |header| &header.liquids.amounts))
    }

    /// The liquid that it last gained or lost, if it has liquids.
    pub fn current(&self) -> Option<Liquid> {
        self.header().filter(|_| self.stats().has_liquids).map(|header| header.liquids.current)
    }

    /// A junction's four lanes, by heading, or a buffered bridge's one queue: each item with the
    /// time at which it entered, oldest first.
    pub fn queues(&self) -> Vec<Vec<(Item, f32)>> {
        if !matches!(self.kind(), Kind::Junction | Kind::BufferedBridge) {
            return Vec::new();
        }
        let Readings { lanes, queue, .. } = self.readings();
        lanes.unwrap_or_else(|| queue.into_iter().collect())
    }

    /// What an item void or launch pad has counted, in id order, without zeros.
    pub fn delivered_items(&self) -> impl Iterator<Item = (Item, u64)> + use<'a> {
        let totals = self.machine().and_then(|it| by_state!(&it.own, own => own.delivered_items()));
        totals.into_iter().flat_map(|totals| totals.iter())
    }

    /// What a liquid void has counted, in id order, without zeros.
    pub fn delivered_liquids(&self) -> impl Iterator<Item = (Liquid, f64)> + use<'a> {
        let totals = match self.machine() {
            Some(Machine { own: Own::LiquidVoid(void), .. }) => &void.totals[..],
            _ => &[],
        };
        nonzero(Liquid::all(), totals)
    }

    /// Whether it has room for its product, for the kinds that have an
    /// [`efficiency`](Self::efficiency).
    pub fn has_room(&self) -> Option<bool> {
        let Machine { header, own } = self.machine().filter(|_| self.kind().has(Trait::Settles))?;
        Some(by_state!(own, own => own.has_room(header, self.stats(), &self.world.table)))
    }

    /// What it has done since it was placed.
    pub fn meter(&self) -> Meter {
        match self.header() {
            Some(header) => Meter { items_out: self.site().items_out, ..header.meter },
            None => Meter { items_out: self.world.belt_now(self.id).2, ..Meter::default() },
        }
    }

    readings! {
        /// The cursor of a sorter, a gate or a v7 router.
        turn: u8;
        /// A v8 router's cursor for each item, in id order, without zeros.
        turns: Vec<(Item, u8)>;
        /// The index of the neighbour that it visits next.
        cursor: u8;
        /// An item source's time toward its next item.
        counter: f32;
        /// The share of full speed at which it worked in its last update.
        efficiency: f32;
        /// How far it is toward its next product: from 0 to 1, or in ticks for a drill or unit plant.
        progress: f32;
        /// How far it has spun up.
        warmup: f32;
        /// The clock of its animation.
        total_progress: f32;
        /// The seed of a separator's next result.
        seed: i32;
        /// How hot an incinerator, overdrive block or thorium reactor is; for Erekir's blocks, the
        /// heat that it shows or has gathered.
        heat: f32;
        /// How far phase fabric has strengthened an overdrive block.
        phase_heat: f32;
        /// A router's wait with its item, an overdrive block's time toward its next pulse, or how
        /// full a battery is.
        charge: f32;
        /// An overdrive block's time toward using up its items.
        use_progress: f32;
        /// A phase bridge's time toward its next item.
        transport_counter: f32;
        /// An extractor's time toward using up its items.
        accumulator: f32;
        /// An unloader's time toward its next item.
        unload_timer: f32;
        /// A stack belt's or mass driver's wait before it may move again.
        cooldown: f32;
        /// A stack belt's part in its line.
        role: Role;
        /// The factor on a generator's `power_production`.
        output: f32;
        /// What is left of a burner's lit item, from 1 down.
        burn: f32;
        /// What a mass driver is about.
        mode: DriverMode;
        /// The direction in which a mass driver points, in degrees.
        aim: f32;
        /// The origins of the mass drivers that wait to shoot at this one, in order.
        waiting: Vec<Tile>;
        /// A launch pad's time toward its next launch.
        launch_counter: f32;
        /// A turret's time toward being loaded.
        loaded: f32;
        /// A turret's rounds of each item. The last entry is in use.
        ammo: Vec<(Item, i32)>;
        /// The `rot` that a payload router has chosen, or 4 for east.
        facing: u8;
        /// A unit factory's index into its `plans`, or -1 for none.
        plan: i32;
        /// How near a flux reactor is to exploding, from 0 to 1.
        instability: f32;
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
