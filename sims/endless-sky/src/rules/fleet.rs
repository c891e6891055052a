//! Ships, their holds and the pool (spec 10.1, 10.4).

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::mission::Serial;
use crate::name::Name;

/// Three of a ship's four numbers, or what an outfit adds to them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Capacity {
    pub(crate) cargo_space: f64,
    pub(crate) bunks: f64,
    pub(crate) required_crew: f64,
}

/// One of the pilot's ships.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ship {
    pub(crate) model: Name,
    pub(crate) category: Name,
    pub(crate) cargo_space: i32,
    pub(crate) bunks: i32,
    pub(crate) required_crew: i32,
    pub(crate) crew: i32,
    pub(crate) outfits: BTreeMap<Name, i32>,
    pub(crate) system: Name,
    pub(crate) planet: Option<Name>,
    pub(crate) parked: bool,
    pub(crate) hold: Hold,
    /// The active missions whose passengers it has had aboard, which an inspection looks at.
    pub(crate) carried: BTreeSet<Serial>,
}

impl Ship {
    /// The system that it is in.
    pub fn system(&self) -> &str {
        &self.system
    }

    /// Its crew.
    pub fn crew(&self) -> i32 {
        self.crew
    }

    /// What it carries. On a planet, that is in the pool instead.
    pub fn hold(&self) -> &Hold {
        &self.hold
    }

    pub(crate) fn spare_crew(&self) -> i64 {
        (i64::from(self.crew) - i64::from(self.required_crew)).max(0)
    }

    pub(crate) fn dismiss(&mut self, crew: i64) {
        self.crew = (i64::from(self.crew) - crew.clamp(0, self.spare_crew())) as i32;
    }
}

/// The contents of a ship, or of the pool that the ships on a planet share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hold {
    pub(crate) commodities: BTreeMap<Name, i32>,
    pub(crate) cargo: BTreeMap<Serial, i32>,
    pub(crate) passengers: BTreeMap<Serial, i32>,
}

impl Hold {
    /// The tons of mission cargo.
    pub fn mission_tons(&self) -> i64 {
        total(&self.cargo)
    }

    /// The tons of commodities.
    pub fn commodity_tons(&self) -> i64 {
        total(&self.commodities)
    }

    /// The passengers.
    pub fn passengers(&self) -> i64 {
        total(&self.passengers)
    }

    pub(crate) fn tons(&self) -> i64 {
        self.mission_tons() + self.commodity_tons()
    }

    pub(crate) fn entries(&self) -> u64 {
        (self.commodities.len() + self.cargo.len() + self.passengers.len()) as u64
    }
}

fn total<K>(amounts: &BTreeMap<K, i32>) -> i64 {
    amounts.values().copied().map(i64::from).sum()
}

pub(crate) fn add<K: Ord>(amounts: &mut BTreeMap<K, i32>, key: K, amount: i32) {
    let entry = amounts.entry(key).or_default();
    *entry = entry.saturating_add(amount);
}

/// Moves as much as there is room for, in the order of the keys, and leaves no empty entry.
fn transfer<K: Ord + Clone>(
    from: &mut BTreeMap<K, i32>,
    to: &mut BTreeMap<K, i32>,
    room: &mut i64,
) {
    from.retain(|key, left| {
        let moved = i64::from(*left).min((*room).max(0)) as i32;
        // QUIRK: an entry of 0 tons moves too, and must arrive like any other (10.4).
        if moved != 0 || *left == 0 {
            add(to, key.clone(), moved);
        }
        *room -= i64::from(moved);
        *left -= moved;
        *left != 0
    });
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fleet {
    pub(crate) ships: Vec<Ship>,
    pub(crate) flagship: usize,
    pub(crate) pool: Hold,
    /// Outfits carried as cargo, and the balance of those that actions gave and took.
    pub(crate) loose_outfits: BTreeMap<Name, i32>,
}

impl Fleet {
    pub(crate) fn flagship(&self) -> Option<&Ship> {
        self.ships.get(self.flagship)
    }

    /// The indices of the unparked ships on a planet.
    pub(crate) fn present(&self, planet: Option<&Name>) -> Vec<usize> {
        let is_here =
            |ship: &Ship| !ship.parked && planet.is_some() && ship.planet.as_ref() == planet;
        (0..self.ships.len()).filter(|&index| is_here(&self.ships[index])).collect()
    }

    /// The crew that takes up a ship's bunks and draws pay.
    pub(crate) fn working_crew(&self, index: usize) -> i64 {
        let ship = &self.ships[index];
        if index == self.flagship { ship.crew.into() } else { ship.required_crew.into() }
    }

    pub(crate) fn free_tons(&self, planet: Option<&Name>) -> i64 {
        let space = |index: usize| i64::from(self.ships[index].cargo_space);
        self.present(planet).into_iter().map(space).sum::<i64>() - self.pool.tons()
    }

    pub(crate) fn free_bunks(&self, planet: Option<&Name>) -> i64 {
        let bunks = |index: usize| i64::from(self.ships[index].bunks) - self.working_crew(index);
        self.present(planet).into_iter().map(bunks).sum::<i64>() - self.pool.passengers()
    }

    pub(crate) fn unload(&mut self, index: usize) {
        let hold = std::mem::take(&mut self.ships[index].hold);
        let pool = &mut self.pool;
        hold.commodities
            .into_iter()
            .for_each(|(name, tons)| add(&mut pool.commodities, name, tons));
        hold.cargo.into_iter().for_each(|(serial, tons)| add(&mut pool.cargo, serial, tons));
        for (serial, count) in hold.passengers {
            add(&mut pool.passengers, serial, count);
        }
    }

    pub(crate) fn board(&mut self, index: usize) {
        let crew = self.working_crew(index);
        let ship = &mut self.ships[index];
        let mut room = i64::from(ship.bunks) - crew - ship.hold.passengers();
        transfer(&mut self.pool.passengers, &mut ship.hold.passengers, &mut room);
        ship.carried.extend(ship.hold.passengers.keys());
    }

    pub(crate) fn load(&mut self, index: usize) {
        self.board(index);
        let ship = &mut self.ships[index];
        let mut room = i64::from(ship.cargo_space) - ship.hold.tons();
        transfer(&mut self.pool.cargo, &mut ship.hold.cargo, &mut room);
        transfer(&mut self.pool.commodities, &mut ship.hold.commodities, &mut room);
    }

    /// Takes a mission's cargo and passengers out of the pool and all holds.
    pub(crate) fn discharge(&mut self, serial: Serial) {
        for ship in &mut self.ships {
            ship.carried.remove(&serial);
        }
        for hold in self.ships.iter_mut().map(|ship| &mut ship.hold).chain([&mut self.pool]) {
            hold.cargo.remove(&serial);
            hold.passengers.remove(&serial);
        }
    }

    /// How many of an outfit some ships have installed, with those that are loose.
    pub(crate) fn outfits<'a>(
        &self,
        outfit: &Name,
        ships: impl IntoIterator<Item = &'a Ship>,
    ) -> i64 {
        let count =
            |outfits: &BTreeMap<Name, i32>| outfits.get(outfit).map_or(0, |&n| i64::from(n));
        count(&self.loose_outfits) + ships.into_iter().map(|ship| count(&ship.outfits)).sum::<i64>()
    }
}
