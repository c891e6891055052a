//! One vehicle or station of a save, packet by packet.

use std::collections::BTreeMap;

use sametick_kit::render::{Cell, Table, grouped};

use super::overview::explanation;
use super::section::Section;
use super::{SaveAnswer, VehicleOutlook};
use crate::analysis::NextStop;
use crate::questions::words::{money_cell, money_cell_if, pounds};
use crate::save::{SavedPacket, SavedStation, SavedVehicle};
use crate::{Fate, Money, Tile, Unload};

const PACKET_HEADINGS: [&str; 6] = ["cargo", "units", "age", "first station", "origin", "credited"];

fn tile(Tile(x, y): Tile) -> String {
    format!("{x},{y}")
}

impl SaveAnswer {
    pub(super) fn details(&self) -> Vec<Section> {
        let vehicle = self.vehicle.as_ref().and_then(|detail| self.find_vehicle(detail.id));
        let station = self.station.and_then(|id| self.find_station(id));
        let vehicle = vehicle.map(|vehicle| self.vehicle_section(vehicle));
        vehicle.into_iter().chain(station.map(|station| self.station_section(station))).collect()
    }

    fn packet_cells(&self, cargo: u8, SavedPacket { packet, .. }: &SavedPacket) -> [Cell; 6] {
        [
            Cell::text(self.cargo_name(cargo)),
            Cell::number(grouped(packet.count().0)),
            Cell::number(self.clock().age(packet.age.0.into())),
            Cell::text(packet.first_station.map(|id| self.station_label(id)).unwrap_or_default()),
            Cell::text(packet.origin.map(tile).unwrap_or_default()),
            money_cell_if(packet.share != Money::ZERO, packet.share),
        ]
    }

    fn vehicle_section(&self, outlook: &VehicleOutlook) -> Section {
        let VehicleOutlook { vehicle, next_stop, label } = outlook;
        let mut section = Section::new(label);
        section.say(self.whereabouts(vehicle));
        if let Some(bill) = vehicle.bill {
            section.say(format!(
                "So far this stop pays the company {}, and the vehicle books {}.",
                pounds(bill.income),
                pounds(bill.delivery + bill.transfer)
            ));
        }
        match next_stop {
            Some(stop) => section.say(self.forecast(stop)),
            None => section.say("Its orders have no next stop."),
        }
        if let Some(loss) = self.survey.losses.iter().find(|loss| loss.vehicle == vehicle.id) {
            section.say(format!("The cause of its loss is {}", explanation(loss.cause)));
        }
        if vehicle.parts.iter().all(|part| part.packets.is_empty()) {
            section.say("It is empty.");
        } else {
            section.table(self.packets_aboard(vehicle, next_stop.as_ref()));
        }
        section
    }

    fn whereabouts(&self, vehicle: &SavedVehicle) -> String {
        let state = match vehicle.station {
            _ if vehicle.crashed => "has crashed".to_owned(),
            _ if vehicle.stopped => "is stopped".to_owned(),
            Some(id) => format!("is loading or unloading at {}", self.station_label(id)),
            None => "is under way".to_owned(),
        };
        let year = self.clock().year();
        format!(
            "{} {state}. After running costs it has made {} this {year}, and made {} last {year}.",
            vehicle.numbered(),
            pounds(vehicle.profit_this_year),
            pounds(vehicle.profit_last_year)
        )
    }

    fn forecast(&self, stop: &NextStop) -> String {
        let order = match stop.unload {
            Unload::Accepted => "to unload what is accepted",
            Unload::All => "to unload all",
            Unload::Transfer => "to transfer",
            Unload::None => "with no unloading",
        };
        let place = format!(
            "Its next stop is {}, on tile {}, {order}.",
            self.station_label(stop.station),
            tile(stop.tile)
        );
        if stop.lots.is_empty() || !stop.is_priced() {
            return place;
        }
        let paid = pounds(stop.paid());
        let booked = pounds(stop.booked());
        format!(
            "{place}\nThere the company would be paid {paid}, and the vehicle would book {booked}."
        )
    }

    fn packets_aboard(&self, vehicle: &SavedVehicle, stop: Option<&NextStop>) -> Table {
        let lots = stop.iter().flat_map(|stop| &stop.lots);
        let lots: BTreeMap<_, _> = lots.map(|lot| (lot.packet, lot)).collect();
        let at_next_stop = ["next stop", "distance", "worth", "if fresh", "books"];
        let mut table = Table::new(["part"].into_iter().chain(PACKET_HEADINGS).chain(at_next_stop));
        for (number, part) in (1..).zip(&vehicle.parts) {
            for saved in &part.packets {
                let mut cells = vec![Cell::number(number)];
                cells.extend(self.packet_cells(part.cargo, saved));
                match lots.get(&saved.id) {
                    Some(lot) => {
                        let totals = lot.totals;
                        let (action, booked) = match lot.action {
                            Fate::Deliver => ("deliver", totals.income - totals.share),
                            Fate::Transfer => ("transfer", totals.credit),
                            Fate::Keep => ("keep", Money::ZERO),
                        };
                        cells.extend([
                            match totals.units == saved.packet.count() {
                                true => Cell::text(action),
                                false => Cell::text(format!("{action} {}", totals.units)),
                            },
                            Cell::number(lot.distance),
                            money_cell_if(lot.is_priced, totals.income),
                            money_cell_if(lot.is_priced, totals.fresh_income),
                            money_cell_if(lot.is_priced && lot.action != Fate::Keep, booked),
                        ]);
                    }
                    None if stop.is_some() => cells.push(Cell::text("leaves here")),
                    None => {}
                }
                table.row(cells);
            }
        }
        table
    }

    fn station_section(&self, station: &SavedStation) -> Section {
        let mut section = Section::new(station.label());
        let accepted = match &station.accepts[..] {
            [] => "nothing".to_owned(),
            slots => self.cargo_names(slots.iter().copied()),
        };
        section
            .say(format!("Its sign is on tile {}, and it accepts {accepted}.", tile(station.sign)));
        if station.waiting.is_empty() {
            section.say("Nothing waits there.");
        } else {
            let mut table = Table::new(PACKET_HEADINGS);
            for pile in &station.waiting {
                for saved in &pile.packets {
                    table.row(self.packet_cells(pile.cargo, saved));
                }
            }
            section.table(table);
        }
        let mut coming =
            self.survey.loads.iter().filter(|load| load.station == station.id).peekable();
        if coming.peek().is_some() {
            let mut table = Table::new(["on its way here", "units", "worth here", "paid", "books"]);
            for load in coming {
                table.row([
                    Cell::text(&load.name),
                    Cell::number(grouped(load.units.0)),
                    money_cell(load.value),
                    money_cell_if(load.paid != Money::ZERO, load.paid),
                    money_cell(load.booked),
                ]);
            }
            section.table(table);
        }
        section
    }
}
