//! What a world with power networks has besides (power spec section 9).

use super::{Building, World};
use crate::blocks::Trait;
use crate::rules::limits::{self, check};
use crate::rules::state::Id;
use crate::rules::stocks::Stock;
use crate::{Bolt, Cores, Energy, Item, NetworkReadings, Power, RuleError, Tile, Unit};

/// One power network.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Network {
    /// The origins of its members, in the order in which the game sums over them.
    pub members: Vec<Tile>,
    /// What it showed in its latest step.
    pub readings: NetworkReadings,
}

impl World {
    /// Where its power comes from.
    pub fn power(&self) -> Power {
        if self.table.scope().networks { Power::Networks } else { Power::Given }
    }

    /// Sets a wired building's outside supply, in power per tick: a line from a grid elsewhere.
    ///
    /// ```
    /// use sametick_mindustry::{Block, Placement, Power, Rules, Settings, World};
    ///
    /// let mut settings = Settings::new(Rules::V8, 4, 4);
    /// settings.power = Power::Networks;
    /// let mut world = World::new(settings)?;
    /// world.place(Placement::new(Block::MENDER, (0, 0)))?;
    /// world.supply((0, 0), 0.15)?;
    /// world.advance(2);
    /// assert_eq!(world.building((0, 0)).unwrap().power(), Some(0.5));
    /// # Ok::<(), sametick_mindustry::RuleError>(())
    /// ```
    pub fn supply(&mut self, tile: impl Into<Tile>, power: f32) -> Result<(), RuleError> {
        let id =
            self.find_for("supply", tile.into(), "a wired building", |it| it.stats().is_wired())?;
        let power = check("power", power, limits::SUPPLY)?.abs();
        self.edit(|factory| factory.state.networks.set_supply(id, power));
        Ok(())
    }

    /// Sets a battery's charge, from 0 to 1.
    pub fn set_charge(&mut self, tile: impl Into<Tile>, charge: f32) -> Result<(), RuleError> {
        let is_battery = |it: Building<'_>| it.stats().power_capacity > 0.0;
        let id = self.find_for("set_charge", tile.into(), "a battery", is_battery)?;
        let charge = check("charge", charge, limits::POWER)?.abs();
        self.edit(|factory| factory.state.networks.set_charge(id, charge));
        Ok(())
    }

    /// From now on, begins every tick by raising the count of an item in a mass driver, core or
    /// storage to `amount`: deliveries from elsewhere. It replaces an earlier amount.
    pub fn stock(
        &mut self,
        tile: impl Into<Tile>,
        item: Item,
        amount: i32,
    ) -> Result<(), RuleError> {
        let takes_stocks = |it: Building<'_>| it.kind().has(Trait::TakesStocks);
        let id =
            self.find_for("stock", tile.into(), "a mass driver, core or storage", takes_stocks)?;
        let amount = check("amount", amount, limits::ITEM_CAPACITY)?;
        let at = self.state.site(id).origin();
        self.edit(|factory| {
            factory.afford(factory.state.shared.stocks.len() as u64 / 16);
            let stocks = &mut factory.state.shared.stocks;
            stocks.retain(|stock| (stock.at, stock.item) != (at, item));
            stocks.push(Stock { at, item, amount });
        });
        Ok(())
    }

    /// The building to which an edit that needs networks applies.
    fn find_for(
        &self,
        edit: &'static str,
        tile: Tile,
        needs: &'static str,
        suits: impl Fn(Building<'_>) -> bool,
    ) -> Result<Id, RuleError> {
        if self.power() != Power::Networks {
            return Err(RuleError::NeedsNetworks(edit));
        }
        let id = self.state.at(tile).ok_or(RuleError::NoBuilding(tile))?;
        let building = Building::new(self, id);
        if suits(building) {
            Ok(id)
        } else {
            Err(RuleError::WrongBlock(building.block(), tile, needs))
        }
    }

    /// Every network, ordered by the first of its members among the [`buildings`](Self::buildings).
    pub fn networks(&self) -> Vec<Network> {
        let origin = |&id: &Id| self.state.site(id).origin();
        let networks = self.state.networks.standing().map(|network| Network {
            members: network.members.iter().map(origin).collect(),
            readings: network.readings,
        });
        let mut networks: Vec<Network> = networks.collect();
        networks.sort_by_cached_key(|network| network.members.iter().min().copied());
        networks
    }

    /// The energy made and wanted so far.
    pub fn energy(&self) -> Energy {
        self.state.shared.energy
    }

    /// What [stocks](Self::stock) have added, in id order, without zeros.
    pub fn restocked(&self) -> impl Iterator<Item = (Item, u64)> {
        self.state.shared.restocked.iter().map(|(&item, &total)| (item, total))
    }

    /// The units that were released, in id order, without zeros.
    pub fn units(&self) -> impl Iterator<Item = (Unit, u64)> {
        self.state.shared.units.iter().map(|(&unit, &total)| (unit, total))
    }

    /// The origin of the reactor that exploded. The world stopped at that instant: no tick has
    /// happened since, and none will.
    pub fn exploded(&self) -> Option<Tile> {
        self.state.shared.exploded
    }

    /// The cores' inventory, if there is a core.
    pub fn cores(&self) -> Option<&Cores> {
        self.state.shared.cores.as_deref()
    }

    /// The mass drivers' bolts, in the order of their updates.
    pub fn bolts(&self) -> &[Bolt] {
        &self.state.shared.flights.bolts
    }

    /// Every void and launch pad, by rising origin y and then x.
    pub fn deliverers(&self) -> impl ExactSizeIterator<Item = Building<'_>> {
        self.buildings_where(|kind| kind.has(Trait::Delivers))
    }
}
