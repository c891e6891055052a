//! The records that are needed, under the names that the files give their fields (saves 4).
//!
//! A group is a list of records, which is empty where the group does not apply.

use serde::Deserialize;

use crate::save::Order;
use crate::{Age, Money, Owner, Units, VehicleKind};

/// Another record's id plus 1, or 0 for none.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Link(u32);

impl Link {
    pub(super) fn id(self) -> Option<u32> {
        self.0.checked_sub(1)
    }
}

/// A record, whose cost in memory is paid for as it is read.
pub(super) trait Kept {
    /// The bytes that it holds outside itself.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// `MAPS`.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Map {
    pub(super) dim_x: u16,
    pub(super) dim_y: u16,
}

/// `DATE`.
#[derive(Deserialize)]
pub(super) struct Dates {
    pub(super) date: u32,
    pub(super) economy_date: Option<u32>,
}

/// `ECMY`.
#[derive(Deserialize)]
pub(super) struct Economy {
    pub(super) inflation_prices: u32,
    pub(super) inflation_payment: u32,
    pub(super) infl_amount: u8,
}

/// `NGRF`.
#[derive(Deserialize)]
pub(super) struct Grf {
    pub(super) filename: String,
    #[serde(rename = "ident.grfid")]
    pub(super) id: u32,
}

/// `PLYR`.
#[derive(Deserialize)]
pub(super) struct Player {
    pub(super) name: String,
    pub(super) money: Money,
    pub(super) current_loan: Money,
}

/// `CAPA`.
#[derive(Deserialize)]
pub(super) struct CargoPacket {
    pub(super) count: u16,
    /// Despite its name, the old field counts ageing periods too.
    #[serde(alias = "days_in_transit")]
    pub(super) periods_in_transit: Age,
    pub(super) feeder_share: Money,
    pub(super) source_xy: u32,
    #[serde(rename = "travelled.x")]
    pub(super) travelled_x: Option<i16>,
    #[serde(rename = "travelled.y")]
    pub(super) travelled_y: Option<i16>,
    pub(super) source: u16,
    pub(super) source_type: u8,
    pub(super) source_id: u16,
}

/// `CAPY`.
#[derive(Deserialize)]
pub(super) struct Payment {
    pub(super) front: Link,
    pub(super) route_profit: Money,
    pub(super) visual_profit: Money,
    pub(super) visual_transfer: Money,
}

/// `STNN`. A waypoint or a buoy has no `normal`.
#[derive(Deserialize)]
pub(super) struct StationOrWaypoint {
    pub(super) normal: Vec<Station>,
}

#[derive(Deserialize)]
pub(super) struct Station {
    pub(super) base: [Base; 1],
    pub(super) goods: Vec<Goods>,
    pub(super) always_accepted: u64,
    pub(super) bus_stops: Link,
    pub(super) truck_stops: Link,
    #[serde(rename = "train_station.tile")]
    pub(super) train_tile: u32,
    #[serde(rename = "train_station.w")]
    pub(super) train_w: u16,
    #[serde(rename = "train_station.h")]
    pub(super) train_h: u16,
    #[serde(rename = "airport.tile")]
    pub(super) airport_tile: u32,
    #[serde(rename = "airport.w")]
    pub(super) airport_w: u16,
    #[serde(rename = "airport.h")]
    pub(super) airport_h: u16,
    #[serde(rename = "docking_station.tile")]
    pub(super) docking_tile: u32,
    #[serde(rename = "docking_station.w")]
    pub(super) docking_w: u16,
    #[serde(rename = "docking_station.h")]
    pub(super) docking_h: u16,
}

#[derive(Deserialize)]
pub(super) struct Base {
    pub(super) xy: u32,
    pub(super) name: String,
    pub(super) owner: Owner,
}

#[derive(Deserialize)]
pub(super) struct Goods {
    pub(super) status: u8,
    /// One list under manual distribution, and one for each onward station under CargoDist.
    pub(super) cargo: Vec<PacketLinks>,
}

#[derive(Deserialize)]
pub(super) struct PacketLinks {
    pub(super) second: Vec<Link>,
}

/// `ROAD`.
#[derive(Deserialize)]
pub(super) struct RoadStop {
    pub(super) xy: u32,
}

/// `VEHS`. Smoke and disasters have none of these groups.
#[derive(Deserialize)]
pub(super) struct AnyUnit {
    train: Vec<OfKind>,
    roadveh: Vec<OfKind>,
    ship: Vec<OfKind>,
    aircraft: Vec<OfKind>,
}

#[derive(Deserialize)]
struct OfKind {
    common: [Unit; 1],
}

impl AnyUnit {
    pub(super) fn into_unit(self) -> Option<(VehicleKind, Unit)> {
        let groups = [
            (VehicleKind::Train, self.train),
            (VehicleKind::Road, self.roadveh),
            (VehicleKind::Ship, self.ship),
            (VehicleKind::Aircraft, self.aircraft),
        ];
        groups.into_iter().find_map(|(kind, mut group)| {
            let OfKind { common: [unit] } = group.pop()?;
            Some((kind, unit))
        })
    }
}

#[derive(Deserialize)]
pub(super) struct Unit {
    pub(super) subtype: u8,
    pub(super) next: Link,
    pub(super) name: String,
    pub(super) unitnumber: u16,
    pub(super) owner: Owner,
    pub(super) tile: u32,
    pub(super) vehstatus: u8,
    pub(super) last_station_visited: u16,
    pub(super) cargo_type: u8,
    pub(super) cargo_cap: u16,
    #[serde(rename = "cargo.packets")]
    pub(super) packets: Vec<Link>,
    #[serde(rename = "cargo.action_counts")]
    pub(super) action_counts: [Units; 4],
    pub(super) cargo_age_counter: u16,
    pub(super) cur_implicit_order_index: u16,
    #[serde(rename = "current_order.type")]
    pub(super) current_order_type: u8,
    pub(super) orders: Link,
    pub(super) profit_this_year: i64,
    pub(super) profit_last_year: i64,
}

/// `ORDL`. It has its orders, or in older saves a link to the first of a chain.
#[derive(Deserialize)]
pub(super) struct OrderList {
    #[serde(default)]
    pub(super) orders: Vec<ChainedOrder>,
    pub(super) first: Option<Link>,
}

/// `ORDR`, or an order within `ORDL`.
#[derive(Deserialize)]
pub(super) struct ChainedOrder {
    #[serde(rename = "type")]
    kind: u8,
    flags: u16,
    dest: u16,
    pub(super) next: Option<Link>,
}

impl ChainedOrder {
    pub(super) fn order(&self) -> Order {
        Order { kind: self.kind, flags: self.flags, dest: self.dest }
    }
}

impl Kept for Map {}
impl Kept for Dates {}
impl Kept for Economy {}
impl Kept for CargoPacket {}
impl Kept for Payment {}
impl Kept for RoadStop {}
impl Kept for ChainedOrder {}

impl Kept for Grf {
    fn heap_bytes(&self) -> usize {
        self.filename.len()
    }
}

impl Kept for Player {
    fn heap_bytes(&self) -> usize {
        self.name.len()
    }
}

impl Kept for Station {
    fn heap_bytes(&self) -> usize {
        let lists = self.goods.iter().flat_map(|goods| &goods.cargo);
        let links: usize = lists.map(|it| size_of_val(it) + size_of_val(&it.second[..])).sum();
        self.base[0].name.len() + size_of_val(&self.goods[..]) + links
    }
}

impl Kept for (VehicleKind, Unit) {
    fn heap_bytes(&self) -> usize {
        self.1.name.len() + size_of_val(&self.1.packets[..])
    }
}

impl Kept for OrderList {
    fn heap_bytes(&self) -> usize {
        size_of_val(&self.orders[..])
    }
}
