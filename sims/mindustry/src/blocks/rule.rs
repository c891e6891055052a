//! What a kind of block says about itself.

use super::{Drifter, Jump, Nap, Own, Readings, Skipped};
use crate::logic::run::{Effect, Hardware, Reading, Setting};
use crate::logic::{Content, Property};
use crate::rules::state::{Header, Id, ItemTotals, Link, Site};
use crate::rules::{
    BlockStats, Config, Driver, Factory, Item, Liquid, LongConfig, Me, Rules, Table,
};

/// A fact about a kind that others ask for. Leaving out one of the promises is always safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    /// It settles `efficiency` from its room, inputs and power (spec section 7), and shows it.
    Settles,
    /// It has no body while it is disabled.
    Halts,
    /// It carries things toward its front, and `rotate` applies to it.
    Rotates,
    /// It may leave the update list.
    Sleeps,
    /// It passes items on at once, as a sorter does.
    Instant,
    /// An armored conduit takes from it at the side.
    Pipe,
    /// An unloader takes from it last, and never gives to it.
    Store,
    /// `insert` and `take` apply to it.
    TakesDrops,
    /// `stock` applies to it.
    TakesStocks,
    /// It holds a unit, and is a carrier to its neighbours.
    HoldsUnit,
    /// Its body runs that of the next in line, so a world holds only so many.
    Nests,
    /// To a network, disabling it does not take away its room.
    KeepsRoomWhenDisabled,
    /// A step's `out` has its `rot`, although `rotate` does not apply to it.
    ShowsRot,
    /// It counts what it is given as delivered.
    Delivers,
    /// A step's `out` has its `cursor`.
    ShowsCursor,
    /// A step's `out` has its `items` even if its block has none.
    ShowsItems,
    /// A step's `out` lacks its `items` although its block has them.
    HidesItems,
    /// A step's `out` has its `liquids`.
    ShowsLiquids,
    /// A step's `out` has its `current` liquid.
    ShowsCurrent,
    /// It may stop a tick halfway, for which the lanes do not provide.
    Explodes,
    /// A promise: it never gives an item to a neighbour, nor looks at what lies on a belt.
    GivesNoItems,
    /// A promise: an item that it refuses stays refused until it hands on, makes or loses an item,
    /// or another building writes to it.
    RefusesUntilChanged,
    /// A promise: an item that it refuses stays refused during its naps, until another building
    /// writes to it.
    RefusesUntilUpdated,
}

impl Trait {
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(super) const fn bits(traits: &[Self]) -> u32 {
        match traits {
            [] => 0,
            [first, rest @ ..] => first.bit() | Self::bits(rest),
        }
    }

    /// Whether a kind has it, decided at compile time.
    #[inline(always)]
    pub(crate) fn is_of<K: Rule>(self) -> bool {
        self.bit() & const { Self::bits(K::TRAITS) } != 0
    }
}

/// The configuration that a block takes, besides none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConfigForm {
    Nothing,
    Item,
    Liquid,
    /// The offset of one tile.
    Offset,
    /// A ground that can be mined or pumped.
    Ground,
    /// A ground that is no liquid.
    DryGround,
    /// A ground of any sort.
    AnyGround,
    /// Any ground but molten slag.
    FirmGround,
    Charge,
    /// The index of a unit factory's plan.
    Plan,
    /// What a payload router sends straight on.
    Unit,
    /// The offsets of any number of tiles.
    Links,
    /// A program and its links.
    Code,
    Text,
    Enabled,
}

/// A kind's state within [`Own`]. The list of kinds implements it.
pub(crate) trait OwnState: Sized {
    fn into_own(self) -> Own;
    fn of(own: &Own) -> &Self;
    fn of_mut(own: &mut Own) -> &mut Self;
}

/// The rules of one kind of block, implemented by the state that only that kind has.
///
/// The defaults are those of a building that takes the inputs of its table row and does nothing.
/// A hook that is handed a [`Me`] may change that building freely.
#[allow(unused_variables)]
pub(crate) trait Rule: OwnState + Default + PartialEq {
    const TRAITS: &[Trait];

    /// Its state as it is placed.
    fn new(site: &Site, rules: Rules) -> Self {
        Self::default()
    }

    // Being given things.

    /// How many more of an item fit.
    #[inline]
    fn space_for(&self, header: &Header, stats: &BlockStats, item: Item) -> i32 {
        let space = stats.item_capacity - header.items.held(item);
        if space > 0 && stats.uses_item(item) { space } else { 0 }
    }

    /// Whether it accepts an item. Asking changes nothing.
    #[inline]
    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, item: Item) -> bool {
        f.peek_own::<Self>(id).space_for(f.peek(id), f.stats(id), item) > 0
    }

    /// Takes an item that it accepts.
    #[inline]
    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, from: Link, item: Item) {
        f[me].items.add(item, 1);
    }

    /// Whether it wants a liquid. `adjacent` says whether the giver is its neighbour.
    #[inline]
    fn wants<D: Driver>(
        f: &mut Factory<'_, D>,
        id: Id,
        from: Link,
        adjacent: bool,
        liquid: Liquid,
    ) -> bool {
        f.stats(id).uses_liquid(liquid)
    }

    /// Takes a liquid that it wants.
    #[inline]
    fn pour<D: Driver>(f: &mut Factory<'_, D>, me: Me, liquid: Liquid, quantity: f32) {
        f[me].liquids.add(liquid, quantity);
    }

    /// Whether an unloader may take from it now, if its block is `unloadable`.
    #[inline]
    fn yields_items(&self) -> bool {
        true
    }

    // An update is the boost, then `settle`, then `body`.

    /// Whether it has room for its product.
    #[inline]
    fn has_room(&self, header: &Header, stats: &BlockStats, table: &Table) -> bool {
        true
    }

    /// The factor on its `power_production`.
    #[inline]
    fn output(&self) -> f32 {
        1.0
    }

    /// The heat that it makes, as its neighbours see it.
    #[inline]
    fn heat_made(&self) -> f32 {
        0.0
    }

    /// Settles `efficiency`, and drains its input liquids.
    #[inline(always)]
    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        if Trait::Settles.is_of::<Self>() {
            let (stats, table) = (f.stats(me.id()), f.table);
            let (own, header) = f.parts::<Self>(me);
            header.settle(stats, own.has_room(header, stats, table), dt);
        } else {
            f[me].settle_without_inputs();
        }
    }

    /// The rest of its update.
    #[inline]
    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {}

    // Edits.

    /// Hears that it has been made, before it or anybody else is notified.
    fn placed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {}

    fn config_form(stats: &BlockStats) -> ConfigForm {
        ConfigForm::Nothing
    }

    /// Takes a configuration of its form, or none. Placing ends with this.
    fn configure<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: Config) {
        f[me].config = config;
    }

    /// Takes a long configuration of its form.
    fn configure_long<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: &LongConfig) {}

    /// Hears of a change around it (spec section 3), and returns whether it notifies its own
    /// neighbours in turn.
    fn notified<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        false
    }

    /// Hears that it has left the grid. Its id is not yet used again.
    fn removed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {}

    /// Adds the buildings beyond its ring that it may read or change before the next edit. A kind
    /// that [can repeat](Self::can_repeat) also adds those that may do so to it.
    fn remote_links<D: Driver>(f: &Factory<'_, D>, id: Id, linked: &mut Vec<Id>) {}

    // Being sensed and controlled (logic spec, sections 8 and 9).

    /// The part of it that programs work on directly.
    fn hardware(stats: &BlockStats) -> Hardware {
        Hardware::None
    }

    /// A property that it has, or reads otherwise than every building does. It is caught up.
    #[inline]
    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        None
    }

    /// How many it holds of content that is no item and no liquid.
    fn count_of<D: Driver>(f: &Factory<'_, D>, id: Id, content: Content) -> Reading {
        Reading::Null
    }

    /// `control config`.
    #[inline(always)]
    fn control<D: Driver>(f: &mut Factory<'_, D>, id: Id, setting: Setting) -> Effect {
        f.set_thing(id, Self::config_form(f.stats(id)), setting)
    }

    // Being read and restored.

    /// Fills in the keys that show its own state.
    fn report(&self, header: &Header, stats: &BlockStats, rules: Rules, out: &mut Readings) {}

    /// The items that it has counted as delivered.
    fn delivered_items(&self) -> Option<&ItemTotals> {
        None
    }

    /// Whether a state that was read from a snapshot is one on which its rules neither panic nor
    /// loop for long.
    fn is_possible(&self, header: &Header, stats: &BlockStats) -> bool;

    /// Rebuilds what the layout determines, once a snapshot's buildings all stand, and returns
    /// whether its state fits them.
    fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        true
    }

    // The tuned engine's shortcuts, which `docs/mindustry-engine.md` explains. The defaults take
    // none.

    /// After an update: the nap that it can take, if its updates will touch no other building, draw
    /// nothing and ask for the same power until it is woken.
    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        None
    }

    /// Makes up for the updates that a [lagging](Nap::LAGGING) nap skipped.
    fn catch_up(&mut self, header: &mut Header, stats: &BlockStats, skipped: Skipped<'_>) {}

    /// Whether its updates depend on its island's state alone. `is_exact` tells whether a timer
    /// with that wait and stamp acts alike in every period.
    fn can_repeat(
        &self,
        header: &Header,
        stats: &BlockStats,
        visible: bool,
        is_exact: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        false
    }

    /// Whether its timer's stamp moves on with the clock.
    fn asks_timer(&self) -> bool {
        false
    }

    /// Whether it is as it was `shift` ticks ago, but for its totals and its drifter.
    fn repeats(&self, first: &Self, shift: f32) -> bool {
        self == first
    }

    /// The number in it that drifts from one period to the next.
    fn drifter(&self, header: &Header, stats: &BlockStats, delta: f32) -> Option<Drifter> {
        None
    }

    /// Gives its own state the effect of many whole periods.
    fn jump(&mut self, header: &mut Header, jump: &Jump<'_>) {}
}
