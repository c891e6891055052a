//! What a player does to a world between ticks (spec section 9).

use super::World;
use crate::blocks::belt::SPACING;
use crate::blocks::core_block::Core;
use crate::blocks::{Rule, Trait, by_kind, by_state};
use crate::rules::limits::{self, check};
use crate::rules::plain::Plain;
use crate::rules::state::{Belt, BeltEntry, Boost, Id, Link, Site};
use crate::rules::{
    Block, BlockStats, Config, Driver, Factory, Footprint, Item, Kind, LongConfig, Me, Placement,
    Power, RecordRevision, RuleError, Rules, Scope, Tile,
};

impl World {
    /// Builds on free tiles inside the map. The order of placement decides the order of updates
    /// and of neighbours, and so the results.
    pub fn place(&mut self, placement: Placement) -> Result<(), RuleError> {
        let Placement { block, at, rot, config, power } = placement;
        let stats = self.check_room(placement)?;
        config.check(stats, &self.table)?;
        let power = check("power", power, limits::POWER)?.abs();
        self.edit(|factory| {
            let id = factory.begin_placing(Site::new(block, at, rot));
            factory.relink(id);
            factory.configure(id, config);
            factory.set_power(id, power);
        });
        Ok(())
    }

    /// Places a building and gives it a long configuration, or does neither.
    pub fn place_long(
        &mut self,
        placement: Placement,
        long: Option<&LongConfig>,
    ) -> Result<(), RuleError> {
        let Some(long) = long else { return self.place(placement) };
        long.check(self.check_room(placement)?)?;
        self.place(placement)?;
        self.configure_long(placement.at, long)
    }

    /// The block's row, if the rules have the block and its tiles are free.
    pub(in crate::rules) fn check_room(
        &self,
        placement: Placement,
    ) -> Result<&BlockStats, RuleError> {
        let Placement { block, at, .. } = placement;
        let stats = self.table.get(block).ok_or_else(|| self.refusal_of(block))?;
        if stats.kind.has(Trait::Nests) && self.state.nesting >= limits::NESTING {
            return Err(RuleError::TooManyPayloadConveyors);
        }
        for tile in Footprint::new(at, stats.size).tiles() {
            if !self.state.is_inside(tile) {
                return Err(RuleError::OutsideMap(block, at));
            }
            if self.state.shared.cliffs.get(tile).is_some() {
                return Err(RuleError::OnWall(block, tile));
            }
            if let Some(other) = self.state.at(tile) {
                return Err(RuleError::Taken(self.state.site(other).block, tile));
            }
        }
        if self.building_count() < limits::BUILDINGS { Ok(stats) } else { Err(RuleError::Full) }
    }

    /// Why this world cannot hold a block.
    fn refusal_of(&self, block: Block) -> RuleError {
        let has = |scope| Rules::V8.table_with(scope).get(block).is_some();
        if has(Scope::default()) {
            RuleError::NotInRules(block, self.rules())
        } else if has(Scope { logic: true, ..Scope::default() }) {
            RuleError::NeedsLogic(block.name())
        } else {
            RuleError::NeedsNetworks(block.name())
        }
    }

    /// Removes a building other than a core, with all that it holds.
    pub fn remove(&mut self, tile: impl Into<Tile>) -> Result<(), RuleError> {
        let id = self.find(tile.into())?;
        if id.is(Kind::Core) {
            return Err(RuleError::Permanent(self.state.site(id).origin()));
        }
        self.edit(|factory| factory.remove(id));
        Ok(())
    }

    /// Turns a belt, stack belt or conduit, or one of Erekir's factory blocks that has a front,
    /// anticlockwise by this many quarters. Its contents stay.
    pub fn rotate(&mut self, tile: impl Into<Tile>, quarters: i32) -> Result<(), RuleError> {
        let (tile, needs) = (tile.into(), "a belt, stack belt or conduit");
        let block = self.state.site(self.find(tile)?).block;
        let has_front =
            block.is_erekir() && !block.is_erekir_network_block() && self.table[block].rotates;
        let id =
            if has_front { self.find(tile)? } else { self.find_kind(tile, Kind::rotates, needs)? };
        self.edit(|factory| {
            let site = factory.state.site_mut(id);
            site.rot = site.rot.turned(quarters);
            factory.relink(id);
        });
        Ok(())
    }

    /// Changes a building's configuration. Its contents and progress stay, and nobody is notified.
    pub fn configure(
        &mut self,
        tile: impl Into<Tile>,
        config: impl Into<Config>,
    ) -> Result<(), RuleError> {
        let (id, config) = (self.find(tile.into())?, config.into());
        config.check(&self.table[self.state.site(id).block], &self.table)?;
        if matches!(id.kind(), Kind::ItemSource | Kind::LiquidSource) {
            self.touch(id, |factory| factory.configure(id, config));
        } else {
            self.edit(|factory| factory.configure(id, config));
        }
        Ok(())
    }

    /// Gives a building a configuration of the long sort.
    pub fn configure_long(
        &mut self,
        tile: impl Into<Tile>,
        config: &LongConfig,
    ) -> Result<(), RuleError> {
        let id = self.find(tile.into())?;
        config.check(&self.table[self.state.site(id).block])?;
        self.edit(|factory| by_kind!(id.kind(), K => K::configure_long(factory, Me(id), config)));
        Ok(())
    }

    /// Changes the frame time: 1 at 60 frames a second. From 0.001 to 60.
    pub fn set_delta(&mut self, delta: f32) -> Result<(), RuleError> {
        let delta = check("delta", delta, limits::DELTA)?;
        self.edit(|factory| factory.state.delta = delta);
        Ok(())
    }

    /// Sets the power satisfaction, from 0 to 1, of one building or of all that stand.
    pub fn set_power(&mut self, tile: Option<Tile>, power: f32) -> Result<(), RuleError> {
        if self.power() == Power::Networks {
            return Err(RuleError::PowerIsNotGiven);
        }
        let power = check("power", power, limits::POWER)?.abs();
        self.edit_one_or_all(tile, |factory, id| factory.set_power(id, power))
    }

    /// Speeds up one building, or all, by `scale` (from 1 to 100) for `duration` ticks, as an
    /// overdrive pulse does. Nobody wakes.
    pub fn boost(
        &mut self,
        tile: Option<Tile>,
        scale: f32,
        duration: f32,
    ) -> Result<(), RuleError> {
        let boost = Boost {
            scale: check("scale", scale, limits::SCALE)?,
            left: check("duration", duration, limits::DURATION)?.abs(),
        };
        self.edit_one_or_all(tile, |factory, id| factory.boost(id, boost))
    }

    fn edit_one_or_all(
        &mut self,
        tile: Option<Tile>,
        change: impl Fn(&mut Factory<'_, Plain>, Id),
    ) -> Result<(), RuleError> {
        let ids = match tile {
            Some(tile) => vec![self.find(tile)?],
            None => self.state.ids(&self.table).collect(),
        };
        self.edit(|factory| {
            factory.afford(ids.len() as u64);
            ids.into_iter().for_each(|id| change(factory, id));
        });
        Ok(())
    }

    /// Replaces a building's neighbour list by a permutation of it, and notifies the building.
    /// The real game's order is arbitrary, and differs from run to run.
    pub fn set_neighbours(
        &mut self,
        tile: impl Into<Tile>,
        order: &[Tile],
    ) -> Result<(), RuleError> {
        let tile = tile.into();
        let id = self.find(tile)?;
        let links = self.permuted(&self.state.neighbours(id), order);
        let links = links.ok_or(RuleError::NotAPermutation(tile))?;
        self.edit(|factory| {
            factory.state.set_neighbours(id, links);
            factory.notify(id);
        });
        Ok(())
    }

    /// `links` in the order of the buildings on these tiles, if that is a permutation.
    pub(in crate::rules) fn permuted(&self, links: &[Link], order: &[Tile]) -> Option<Vec<Link>> {
        let mut unused = links.to_vec();
        let mut take = |&tile| {
            let id = self.state.at(tile)?;
            Some(unused.swap_remove(unused.iter().position(|link| link.id() == id)?))
        };
        let permuted = order.iter().map(&mut take).collect::<Option<Vec<_>>>()?;
        unused.is_empty().then_some(permuted)
    }

    /// Drops items on a belt, crafter, separator, unlinked storage, core, generator, launch pad or
    /// unit plant, and returns how many it accepted.
    ///
    /// QUIRK: a belt may accept more than it has entries for, and the rest is lost (spec section
    /// 9, `belt-stacks`).
    pub fn insert(
        &mut self,
        tile: impl Into<Tile>,
        item: Item,
        amount: i32,
    ) -> Result<i32, RuleError> {
        let id = self.find_holder(tile.into(), amount)?;
        Ok(self.touch(id, |factory| {
            if id.is(Kind::Core) {
                let kept = amount.min(Core::space_in(factory, id, item));
                factory.cores_mut().items.add(item, kept);
                return amount;
            }
            if !id.is(Kind::Belt) {
                let (stats, machine) = (factory.stats(id), factory.read(id));
                let space =
                    by_state!(&machine.own, own => own.space_for(&machine.header, stats, item));
                let accepted = amount.min(space);
                factory[Me(id)].items.add(item, accepted);
                return accepted;
            }
            let belt = &mut factory.state.conveyors[id.index()].belt;
            let accepted = amount.min((belt.rear / SPACING) as i32);
            let gained = (accepted as usize).min(Belt::CAPACITY - belt.entries.len());
            for index in (0..gained).rev() {
                belt.push(BeltEntry { item, x: 0.0, y: index as f32 * SPACING });
            }
            if accepted > 0 {
                factory.wake_belt(id);
            }
            accepted
        }))
    }

    /// Takes up to `amount` items from where they can be [inserted](Self::insert), and returns how many.
    pub fn take(
        &mut self,
        tile: impl Into<Tile>,
        item: Item,
        amount: i32,
    ) -> Result<i32, RuleError> {
        let id = self.find_holder(tile.into(), amount)?;
        Ok(self.touch(id, |factory| {
            if !id.is(Kind::Belt) {
                return factory.take_from(id, item, amount);
            }
            let mut taken = 0;
            factory.state.conveyors[id.index()].belt.entries.retain(|entry| {
                let is_taken = entry.item == item && taken < amount;
                taken += i32::from(is_taken);
                !is_taken
            });
            factory.wake_belt(id);
            taken
        }))
    }

    /// Replaces a belt by one loaded from a [record](Belt::record), as loading a game does.
    pub fn load_belt(
        &mut self,
        tile: impl Into<Tile>,
        revision: RecordRevision,
        record: &[u8],
    ) -> Result<(), RuleError> {
        let id = self.find_belt(tile.into())?;
        let belt = Belt::from_record(record, revision)?;
        self.edit(|factory| factory.load_belt(id, belt));
        Ok(())
    }

    /// Saves a belt and loads it again, and returns the record.
    pub fn reload_belt(&mut self, tile: impl Into<Tile>) -> Result<Vec<u8>, RuleError> {
        let tile = tile.into();
        let record = self.belt_now(self.find_belt(tile)?).0.record();
        self.load_belt(tile, RecordRevision::V8, &record)?;
        Ok(record)
    }

    pub(super) fn find(&self, tile: Tile) -> Result<Id, RuleError> {
        self.state.at(tile).ok_or(RuleError::NoBuilding(tile))
    }

    pub(super) fn find_kind(
        &self,
        tile: Tile,
        suits: fn(Kind) -> bool,
        needs: &'static str,
    ) -> Result<Id, RuleError> {
        let id = self.find(tile)?;
        let block = self.state.site(id).block;
        if suits(id.kind()) { Ok(id) } else { Err(RuleError::WrongBlock(block, tile, needs)) }
    }

    fn find_belt(&self, tile: Tile) -> Result<Id, RuleError> {
        self.find_kind(tile, |kind| kind == Kind::Belt, "a belt")
    }

    fn find_holder(&self, tile: Tile, amount: i32) -> Result<Id, RuleError> {
        check("amount", amount, limits::AMOUNT)?;
        let holds = |kind: Kind| kind.has(Trait::TakesDrops);
        let needs = "a belt, or a building with an inventory of its own that a player can reach";
        let id = self.find_kind(tile, holds, needs)?;
        if id.is(Kind::Storage) && self.state.shares_cores(id) {
            return Err(RuleError::WrongBlock(self.state.site(id).block, tile, needs));
        }
        Ok(id)
    }
}

impl<D: Driver> Factory<'_, D> {
    /// Gives any building a configuration of its form.
    pub(crate) fn configure(&mut self, id: Id, config: Config) {
        if !id.is(Kind::Belt) {
            let machine = self.write(id);
            by_kind!(id.kind(), K => K::configure(self, machine, config));
        }
    }

    fn set_power(&mut self, id: Id, power: f32) {
        if !id.is(Kind::Belt) && !self.has_networks() && self.table.is_given_power(self.stats(id)) {
            let machine = self.write(id);
            self[machine].power = power;
        }
    }
}
