//! A small game of our own, with only the chunks and fields of saves 4. It is `data/example.sav`.

use std::collections::BTreeMap;

use sametick_openttd::files::{FileError, read_save};
use sametick_openttd::save::Save;

use super::writer::{Record, Value, packed, signed, table, unsigned};

const SIDE: u32 = 128;
pub(super) const NO_TILE: u32 = u32::MAX;
pub(super) const PASSENGERS: u8 = 0;
pub(super) const COAL: u8 = 1;

/// `type`, `flags` and `dest`.
pub(super) type Order = [u16; 3];

pub(super) fn go(station: u16) -> Order {
    [1, 0, station]
}

fn transfer(station: u16) -> Order {
    [1, 2, station]
}

pub(super) fn tile(x: u32, y: u32) -> u32 {
    y * SIDE + x
}

pub(super) fn order_fields([kind, flags, dest]: Order) -> Record {
    vec![("type", unsigned(kind)), ("flags", unsigned(flags)), ("dest", unsigned(dest))]
}

pub(super) fn order_list(orders: &[Order]) -> Record {
    vec![("orders", Value::Group(orders.iter().copied().map(order_fields).collect()))]
}

/// Cargo that has come straight from the sign of its first station.
#[derive(Clone, Copy)]
struct Lot {
    units: u16,
    age: u16,
    share: i64,
    first_station: u16,
}

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) version: u16,
    pub(super) chunks: BTreeMap<&'static str, Vec<Record>>,
    signs: Vec<[u32; 2]>,
}

impl Draft {
    /// Two feeder chains in March 1956, each with a last leg that is about to lose.
    ///
    /// Train 1 (units 0 to 2) takes coal to a junction, from which Train 2 (3 to 5, with packets 5
    /// and 6) brings it halfway back. An aircraft (6) feeds a bus (7) that has been far too long on
    /// the way.
    pub(super) fn example() -> Self {
        let mut draft = Self::empty();
        let lot = |first_station, units, age, share| Lot { units, age, share, first_station };
        // Each credit is 75% of the income at the transfer.
        let (coal, tourists) = (lot(0, 30, 12, 1359), lot(3, 31, 70, 882));
        draft.station("Ashpit Mine", [20, 20], None, Some((COAL, lot(0, 140, 0, 0))));
        draft.station("Far Junction", [100, 24], None, Some((COAL, lot(0, 60, 6, 2718))));
        draft.station("Power Station", [44, 40], Some(COAL), None);
        draft.station("Northby Airport", [14, 100], None, None);
        draft.station(
            "Southport Airport",
            [110, 104],
            None,
            Some((PASSENGERS, lot(3, 155, 5, 4413))),
        );
        draft.station("", [118, 96], Some(PASSENGERS), None);
        let fresh_coal = Some(lot(0, 30, 4, 0));
        draft.vehicle("train", 1, COAL, &[None, fresh_coal, fresh_coal], [go(0), transfer(1)]);
        draft.vehicle("train", 2, COAL, &[None, Some(coal), Some(coal)], [go(1), go(2)]);
        draft.vehicle("aircraft", 1, PASSENGERS, &[Some(lot(3, 65, 2, 0))], [go(3), transfer(4)]);
        draft.vehicle("roadveh", 1, PASSENGERS, &[Some(tourists)], [go(4), go(5)]);
        draft.set("VEHS", 3, "profit_last_year", signed(-6250 * 256));
        draft.set("VEHS", 3, "profit_this_year", signed(-1136 * 256 + 1));
        draft
    }

    fn empty() -> Self {
        let mut draft = Self { version: 362, chunks: BTreeMap::new(), signs: Vec::new() };
        draft.add("MAPS", vec![("dim_x", unsigned(SIDE)), ("dim_y", unsigned(SIDE))]);
        draft.add("DATE", vec![("date", unsigned(714_480))]);
        let indices =
            ["inflation_prices", "inflation_payment"].map(|name| (name, unsigned(65_536)));
        draft.add("ECMY", [&indices[..], &[("infl_amount", Value::Number(2, 2))]].concat());
        let settings = [
            ("economy.feeder_payment_share", 75),
            ("economy.inflation", 0),
            ("linkgraph.distribution_pax", 0),
        ];
        draft.add("PATS", settings.map(|(name, value)| (name, unsigned(value))).into());
        let name = ("name", Value::Text("Example Transport".into()));
        draft.add("PLYR", vec![name, ("money", signed(84_000)), ("current_loan", signed(100_000))]);
        draft
    }

    /// Adds a record, and returns a link to it.
    pub(super) fn add(&mut self, chunk: &'static str, record: Record) -> u32 {
        let records = self.chunks.entry(chunk).or_default();
        records.push(record);
        records.len() as u32
    }

    /// Changes every field of this name in a record, at any depth.
    pub(super) fn set(&mut self, chunk: &str, id: usize, name: &str, value: Value) {
        fn set_within(record: &mut Record, name: &str, value: &Value) -> usize {
            let changed = record.iter_mut().map(|(known, old)| match old {
                _ if *known == name => {
                    *old = value.clone();
                    1
                }
                Value::Group(inner) => inner.iter_mut().map(|it| set_within(it, name, value)).sum(),
                _ => 0,
            });
            changed.sum()
        }
        assert!(
            set_within(&mut self.chunks.get_mut(chunk).unwrap()[id], name, &value) > 0,
            "{name}"
        );
    }

    pub(super) fn body(&self) -> Vec<u8> {
        let chunks = self.chunks.iter().flat_map(|(&name, all)| table(name, all, name == "VEHS"));
        chunks.chain([0; 4]).collect()
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        packed("OTTN", self.version, &self.body())
    }

    pub(super) fn read(&self) -> Result<Save, FileError> {
        read_save(&self.bytes())
    }

    /// `waits_at` is the sign of the station where it lies, or zero aboard a vehicle.
    fn packet(&mut self, lot: Lot, waits_at: [u32; 2]) -> u32 {
        let [x, y] = self.signs[usize::from(lot.first_station)];
        let has_boarded = lot.age > 0;
        let travelled = |from: u32, to: u32| Value::Number(3, i64::from(from) - i64::from(to));
        self.add(
            "CAPA",
            vec![
                ("source", unsigned(lot.first_station)),
                ("source_xy", unsigned(if has_boarded { tile(x, y) } else { NO_TILE })),
                ("count", Value::Number(4, lot.units.into())),
                ("periods_in_transit", unsigned(lot.age)),
                ("feeder_share", signed(lot.share)),
                ("source_type", unsigned(u8::from(lot.first_station != 0))),
                ("source_id", unsigned(0)),
                ("travelled.x", travelled(x, waits_at[0])),
                ("travelled.y", travelled(y, waits_at[1])),
            ],
        )
    }

    fn station(
        &mut self,
        name: &str,
        [x, y]: [u32; 2],
        accepts: Option<u8>,
        pile: Option<(u8, Lot)>,
    ) {
        self.signs.push([x, y]);
        let goods = [PASSENGERS, COAL].map(|slot| {
            let lots = pile.filter(|&(cargo, _)| cargo == slot);
            let list =
                lots.map(|(_, lot)| vec![("second", Value::List(vec![self.packet(lot, [x, y])]))]);
            vec![
                ("status", unsigned(accepts == Some(slot))),
                ("cargo", Value::Group(Vec::from_iter(list))),
            ]
        });
        let base = vec![
            ("xy", unsigned(tile(x, y))),
            ("name", Value::Text(name.into())),
            ("owner", unsigned(0)),
        ];
        let mut normal =
            vec![("base", Value::Group(vec![base])), ("goods", Value::Group(goods.into()))];
        normal.push(("always_accepted", Value::Number(8, (accepts == Some(PASSENGERS)).into())));
        normal.extend(
            ["train_station.tile", "airport.tile", "docking_station.tile"]
                .map(|it| (it, unsigned(NO_TILE))),
        );
        let zeros = "bus_stops truck_stops train_station.w train_station.h airport.w airport.h docking_station.w docking_station.h";
        normal.extend(zeros.split(' ').map(|name| (name, unsigned(0))));
        self.add("STNN", vec![("normal", Value::Group(vec![normal]))]);
    }

    /// A vehicle on its way from its first order to its second. Each unit is full, or is an engine.
    fn vehicle(
        &mut self,
        kind: &str,
        number: u16,
        cargo: u8,
        units: &[Option<Lot>],
        orders: [Order; 2],
    ) {
        let list = self.add("ORDL", order_list(&orders));
        let [x, y] = self.signs[usize::from(orders[0][2])];
        for (place, lot) in units.iter().enumerate() {
            let id = self.chunks.get("VEHS").map_or(0, Vec::len) as u32;
            let count = lot.map_or(0, |lot| lot.units);
            let packets = Vec::from_iter(lot.map(|lot| self.packet(lot, [0, 0])));
            let common = vec![
                ("subtype", unsigned(if place == 0 { 1 } else { 4 })),
                ("next", unsigned(if place + 1 < units.len() { id + 2 } else { 0 })),
                ("name", Value::Text(String::new())),
                ("unitnumber", unsigned(number)),
                ("owner", unsigned(0)),
                ("tile", unsigned(tile(x, y))),
                ("vehstatus", unsigned(0)),
                ("last_station_visited", unsigned(orders[0][2])),
                ("cargo_type", unsigned(cargo)),
                ("cargo_cap", unsigned(count)),
                ("cargo.packets", Value::List(packets)),
                ("cargo.action_counts", Value::List(vec![0, 0, count.into(), 0])),
                ("cargo_age_counter", unsigned(100)),
                ("cur_implicit_order_index", unsigned(1)),
                ("current_order.type", unsigned(1)),
                ("orders", unsigned(list)),
                ("profit_this_year", signed(0)),
                ("profit_last_year", signed(0)),
            ];
            let of_kind = vec![("common", Value::Group(vec![common]))];
            let group = |name| {
                (name, Value::Group(Vec::from_iter((name == kind).then(|| of_kind.clone()))))
            };
            self.add("VEHS", ["train", "roadveh", "ship", "aircraft"].map(group).into());
        }
    }
}
