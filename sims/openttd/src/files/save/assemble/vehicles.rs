//! Vehicles from their units, with their orders and bills (saves 4.4 and 4.5).

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Assembler, station_id, typed};
use crate::files::FileError;
use crate::files::save::schema::{ChainedOrder, Link, OrderList, Payment, Unit};
use crate::files::save::tables::Table;
use crate::files::save::{damaged, within};
use crate::save::{Order, SavedPart, SavedVehicle};
use crate::{Bill, Money, Sections, VehicleId, VehicleKind};

const STOPPED_BIT: u8 = 1 << 1;
const CRASHED_BIT: u8 = 1 << 7;
const LOADING: u8 = 3;

type Units = Table<(VehicleKind, Unit)>;
type OrderLists = BTreeMap<u32, Arc<[Order]>>;

fn starts_a_vehicle(kind: VehicleKind, unit: &Unit) -> bool {
    match kind {
        VehicleKind::Train | VehicleKind::Road => unit.subtype % 2 == 1,
        VehicleKind::Ship => true,
        VehicleKind::Aircraft => unit.subtype <= 2,
    }
}

/// Profits are kept in 256ths of a pound, and shown rounded down.
fn pounds(profit: i64) -> Money {
    Money(profit >> 8)
}

impl Assembler {
    pub(super) fn order_lists(
        &mut self,
        lists: Table<OrderList>,
        mut chained: Table<ChainedOrder>,
    ) -> Result<OrderLists, FileError> {
        let mut all = OrderLists::new();
        for (id, list) in lists.into_records() {
            let mut orders: Vec<Order> = list.orders.iter().map(ChainedOrder::order).collect();
            let mut link = list.first;
            while let Some(next) = link.and_then(Link::id) {
                let record = chained.take("order", next)?;
                orders.push(record.order());
                link = record.next;
            }
            self.memory.hold::<(u32, Arc<[Order]>)>(2)?;
            all.insert(id, orders.into());
        }
        Ok(all)
    }

    pub(super) fn vehicles(
        &mut self,
        mut units: Units,
        order_lists: &OrderLists,
        payments: &Table<Payment>,
    ) -> Result<Vec<SavedVehicle>, FileError> {
        let fronts = units.iter().filter(|(_, (kind, unit))| starts_a_vehicle(*kind, unit));
        let ids: Vec<u32> = fronts.map(|(id, _)| id).collect();
        let mut vehicles = Vec::new();
        for id in ids {
            let vehicle = self.vehicle(id, &mut units, order_lists);
            vehicles.push(vehicle.map_err(|error| within(format_args!("vehicle {id}"), error))?);
        }
        for (id, payment) in payments.iter() {
            let front = payment.front.id().map(VehicleId);
            let index = vehicles
                .binary_search_by_key(&front, |vehicle| Some(vehicle.id))
                .map_err(|_| damaged(format_args!("bill {id} belongs to no vehicle")))?;
            vehicles[index].bill = Some(Bill {
                income: payment.route_profit,
                delivery: payment.visual_profit,
                transfer: payment.visual_transfer,
            });
        }
        Ok(vehicles)
    }

    fn vehicle(
        &mut self,
        id: u32,
        units: &mut Units,
        order_lists: &OrderLists,
    ) -> Result<SavedVehicle, FileError> {
        let (kind, front) = units.take("unit", id)?;
        let mut parts = Vec::from_iter(self.part(id, &front)?);
        let mut unit_count = 1;
        let mut link = front.next;
        while let Some(next) = link.id() {
            let (_, unit) = units.take("unit", next)?;
            parts.extend(self.part(next, &unit)?);
            unit_count += 1;
            link = unit.next;
        }
        let orders = match front.orders.id() {
            Some(list) => (order_lists.get(&list).cloned())
                .ok_or_else(|| damaged(format_args!("order list {list} is missing")))?,
            None => Arc::default(),
        };
        // A shared list is searched, and written out, once for each of its vehicles.
        self.memory.hold::<[Order; 8]>(orders.len())?;
        self.memory.hold::<SavedVehicle>(1)?;
        let last_station = station_id(front.last_station_visited);
        Ok(SavedVehicle {
            id: VehicleId(id),
            kind,
            owner: front.owner,
            number: front.unitnumber,
            name: typed(front.name),
            tile: self.tile(front.tile),
            units: unit_count,
            stopped: front.vehstatus & STOPPED_BIT != 0,
            crashed: front.vehstatus & CRASHED_BIT != 0,
            profit_this_year: pounds(front.profit_this_year),
            profit_last_year: pounds(front.profit_last_year),
            station: last_station.filter(|_| front.current_order_type & 0xF == LOADING),
            last_station,
            bill: None,
            orders,
            order_index: front.cur_implicit_order_index.into(),
            parts,
            is_bus: kind == VehicleKind::Road && front.cargo_type == 0,
        })
    }

    fn part(&mut self, id: u32, unit: &Unit) -> Result<Option<SavedPart>, FileError> {
        if unit.cargo_cap == 0 {
            return Ok(None);
        }
        self.memory.hold::<SavedPart>(1)?;
        let [transfer, deliver, keep, reserved] = unit.action_counts;
        Ok(Some(SavedPart {
            id: VehicleId(id),
            cargo: unit.cargo_type,
            capacity: unit.cargo_cap,
            age_counter: unit.cargo_age_counter,
            sections: Sections { transfer, deliver, keep, reserved },
            packets: self.packets(&unit.packets, None)?,
        }))
    }
}
