//! The rows of `sametick openttd save --csv`.

use std::collections::BTreeMap;
use std::fmt::Display;

use sametick_kit::render::{Cell, Table};

use super::overview::cause_word;
use super::{SaveAnswer, VehicleOutlook};
use crate::Units;
use crate::questions::words::decimal;

fn number_if(number: Option<impl Display>) -> Cell {
    Cell::number(number.map(|number| number.to_string()).unwrap_or_default())
}

impl SaveAnswer {
    /// Money is in plain pounds. What is not known is left empty.
    pub(super) fn vehicle_rows(&self) -> Table {
        let loads: BTreeMap<_, _> = self.survey.loads.iter().map(|it| (it.vehicle, it)).collect();
        let losses: BTreeMap<_, _> = self.survey.losses.iter().map(|it| (it.vehicle, it)).collect();
        let mut table = Table::new([
            "id",
            "company",
            "vehicle",
            "name",
            "cargo",
            "capacity",
            "units",
            "age_days",
            "next_stop",
            "worth",
            "credited",
            "paid",
            "books",
            "loss_cause",
            "profit_this_year",
            "profit_last_year",
        ]);
        for VehicleOutlook { vehicle, next_stop, .. } in self.listed_vehicles() {
            let load = loads.get(&vehicle.id);
            let loss = losses.get(&vehicle.id);
            let packets = vehicle.parts.iter().flat_map(|part| &part.packets);
            let next_stop = next_stop.as_ref();
            table.row([
                Cell::number(vehicle.id),
                Cell::number(u16::from(vehicle.owner.0) + 1),
                Cell::text(vehicle.numbered()),
                Cell::text(vehicle.name.as_deref().unwrap_or_default()),
                Cell::text(self.cargo_names(vehicle.parts.iter().map(|part| part.cargo))),
                Cell::number(
                    vehicle.parts.iter().map(|part| Units(part.capacity.into())).sum::<Units>(),
                ),
                Cell::number(packets.map(|saved| saved.packet.count()).sum::<Units>()),
                number_if(load.map(|load| decimal(load.mean_age * 2.5, 1))),
                Cell::text(
                    next_stop.map(|stop| self.station_label(stop.station)).unwrap_or_default(),
                ),
                number_if(load.map(|load| load.value)),
                number_if(load.and(next_stop).map(|stop| stop.load().share)),
                number_if(load.map(|load| load.paid)),
                number_if(load.map(|load| load.booked)),
                Cell::text(loss.map_or("", |loss| cause_word(loss.cause))),
                Cell::number(vehicle.profit_this_year),
                Cell::number(vehicle.profit_last_year),
            ]);
        }
        table
    }
}
