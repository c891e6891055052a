//! Where every unit and every pound is (spec 11).

use serde::{Deserialize, Serialize};

use super::Network;
use crate::{Money, Packet};

/// What has entered and left a network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) unpaid_income: Money,
    pub(super) placed_shares: Money,
    pub(super) lost_shares: Money,
    pub(super) delivered_units: u64,
    pub(super) discarded_units: u64,
    pub(super) wrapped_payments: u64,
}

/// An audit of a [`Network`], over all owners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Books {
    /// The vehicles' settled profits.
    pub profits: Money,
    /// The `delivery` and `transfer` of open bills.
    pub open_profits: Money,
    /// The companies' settled money.
    pub money: Money,
    /// The `income` of open bills.
    pub open_income: Money,
    /// The `income` of bills that broke even, and so were never paid.
    pub unpaid_income: Money,
    /// The shares of all existing packets.
    pub shares: Money,
    /// The shares of truncated cargo.
    pub lost_shares: Money,
    /// The shares that packets had when they were [placed](Network::place).
    pub placed_shares: Money,
    /// The units in all existing packets.
    pub units: u64,
    /// The units that were delivered, paid for or not.
    pub delivered_units: u64,
    /// The units that were truncated.
    pub discarded_units: u64,
    /// The deliveries and credits whose price wrapped at 32 bits.
    pub wrapped_payments: u64,
}

impl Books {
    /// The profit that no income or share accounts for. It is 0 unless money has saturated.
    pub fn imbalance(&self) -> Money {
        let credited = self.profits + self.open_profits + self.placed_shares;
        let earned = self.money + self.open_income + self.unpaid_income;
        credited - earned - self.shares - self.lost_shares
    }
}

impl Network {
    /// Adds up the books, visiting every packet.
    pub fn books(&self) -> Books {
        let bills = || self.vehicles.iter().filter_map(|vehicle| vehicle.bill());
        let tally = self.world.tally;
        Books {
            profits: self.vehicles.iter().map(|vehicle| vehicle.profit).sum(),
            open_profits: bills().map(|bill| bill.delivery + bill.transfer).sum(),
            money: self.world.money.values().copied().sum(),
            open_income: bills().map(|bill| bill.income).sum(),
            unpaid_income: tally.unpaid_income,
            shares: self.packets().map(|packet| packet.share).sum(),
            lost_shares: tally.lost_shares,
            placed_shares: tally.placed_shares,
            units: self.packets().map(|packet| u64::from(packet.count().0)).sum(),
            delivered_units: tally.delivered_units,
            discarded_units: tally.discarded_units,
            wrapped_payments: tally.wrapped_payments,
        }
    }

    /// Every packet: those in piles, then those aboard.
    pub fn packets(&self) -> impl Iterator<Item = Packet> {
        let piles = self.stations.iter().flat_map(|station| station.piles());
        let parts = self.vehicles.iter().flat_map(|vehicle| vehicle.parts());
        piles.flat_map(|(_, pile)| pile.packets()).chain(parts.flat_map(|part| part.packets()))
    }
}
