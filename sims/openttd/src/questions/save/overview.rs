//! A save's report: losses, loads and waiting cargo.

use sametick_kit::render::{Cell, Table, counted, grouped};

use super::SaveAnswer;
use super::section::Section;
use crate::analysis::{Cause, Loss};
use crate::questions::words::{money_cell, money_cell_if, pounds};
use crate::{Money, VehicleId};

pub(super) fn cause_word(cause: Cause) -> &'static str {
    match cause {
        Cause::Distance => "distance",
        Cause::Age => "age",
    }
}

pub(super) fn explanation(cause: Cause) -> &'static str {
    match cause {
        Cause::Distance => {
            "distance: the cargo was credited farther from its origin. End the last leg farther out, \
             or transfer sooner."
        }
        Cause::Age => {
            "age: the cargo was worth enough, and has lost too much on the way. Speed it up."
        }
    }
}

impl SaveAnswer {
    pub(super) fn verdict(&self) -> String {
        let losses = &self.survey.losses;
        let lost = pounds(-losses.iter().map(|loss| loss.booked).sum::<Money>());
        let paid = pounds(losses.iter().map(|loss| loss.totals.income).sum());
        match losses.len() as u64 {
            0 => "No vehicle is about to book a loss on a delivery".to_owned(),
            1 => format!(
                "1 vehicle is about to book a loss of {lost}; the company is paid {paid} all the same"
            ),
            many => format!(
                "{} are about to book losses, {lost} in all; the company is paid {paid} all the same",
                counted(many, "vehicle")
            ),
        }
    }

    pub(super) fn overview(&self) -> Vec<Section> {
        let sections = [
            self.losses(),
            self.negative_credits(),
            self.loads(),
            self.waiting(),
            self.last_year(),
        ];
        sections.into_iter().flatten().collect()
    }

    /// The cargoes that a vehicle takes to its next stop.
    fn carried_by(&self, id: VehicleId) -> String {
        let stop = self.find_vehicle(id).and_then(|vehicle| vehicle.next_stop.as_ref());
        self.cargo_names(stop.iter().flat_map(|stop| &stop.lots).map(|lot| lot.cargo))
    }

    fn loss_section(&self, title: &str, worth: &str, losses: &[Loss]) -> Option<Section> {
        let is_other_share = losses.first()?.booked_at_other_share.is_some();
        let last = match is_other_share {
            true => format!("at {}%", self.survey.feeder_share),
            false => "safe share".to_owned(),
        };
        let mut table = Table::new([
            "vehicle",
            "next stop",
            "cargo",
            "units",
            "age",
            worth,
            "credited",
            "books",
            "cause",
            &last,
        ]);
        for loss in losses.iter().take(self.top) {
            let safe_share = loss.safe_share.map(|share| format!("≤ {share}%")).unwrap_or_default();
            table.row([
                Cell::text(&loss.name),
                Cell::text(self.station_label(loss.station)),
                Cell::text(self.carried_by(loss.vehicle)),
                Cell::number(grouped(loss.totals.units.0)),
                Cell::number(self.clock().age(loss.mean_age)),
                money_cell(loss.totals.income),
                money_cell(loss.totals.share),
                money_cell(loss.booked),
                Cell::text(cause_word(loss.cause)),
                loss.booked_at_other_share.map_or(Cell::number(safe_share), money_cell),
            ]);
        }
        let mut section = Section::new(title);
        section.top_of(table, self.top, losses.len());
        Some(section)
    }

    fn losses(&self) -> Option<Section> {
        let losses = &self.survey.losses;
        let mut section =
            self.loss_section("Losses at the end of a feeder chain", "paid", losses)?;
        for cause in [Cause::Distance, Cause::Age] {
            if losses.iter().any(|loss| loss.cause == cause) {
                section.say(explanation(cause));
            }
        }
        section
            .say("Such a loss costs no money: it takes back credit that earlier legs were given.");
        section.say("The last column supposes that this credit came from one transfer, at another feeder share.");
        Some(section)
    }

    fn negative_credits(&self) -> Option<Section> {
        self.loss_section(
            "Transfers with a negative credit",
            "worth",
            &self.survey.negative_credits,
        )
    }

    fn loads(&self) -> Option<Section> {
        let loads = &self.survey.loads;
        if loads.is_empty() {
            return None;
        }
        let mut table = Table::new([
            "vehicle",
            "next stop",
            "cargo",
            "units",
            "age",
            "worth there",
            "paid",
            "books",
        ]);
        for load in loads.iter().take(self.top) {
            table.row([
                Cell::text(&load.name),
                Cell::text(self.station_label(load.station)),
                Cell::text(self.carried_by(load.vehicle)),
                Cell::number(grouped(load.units.0)),
                Cell::number(self.clock().age(load.mean_age)),
                money_cell(load.value),
                money_cell_if(load.paid != Money::ZERO, load.paid),
                money_cell(load.booked),
            ]);
        }
        let total = pounds(loads.iter().map(|load| load.value).sum());
        let mut section = Section::new(format!("Loads by value: {total} in all"));
        section.top_of(table, self.top, loads.len());
        Some(section)
    }

    fn waiting(&self) -> Option<Section> {
        let piles = &self.survey.waiting;
        if piles.is_empty() {
            return None;
        }
        let stations = || piles.chunk_by(|one, other| one.station == other.station);
        let mut table =
            Table::new(["station", "cargo", "units", "age", "oldest", "credit carried"]);
        for at_station in stations().take(self.top) {
            for (index, pile) in at_station.iter().enumerate() {
                table.row([
                    Cell::text(if index == 0 {
                        self.station_label(pile.station)
                    } else {
                        String::new()
                    }),
                    Cell::text(self.cargo_name(pile.cargo)),
                    Cell::number(grouped(pile.units.0)),
                    Cell::number(self.clock().age(pile.mean_age)),
                    Cell::number(self.clock().age(pile.oldest.0.into())),
                    money_cell_if(pile.share != Money::ZERO, pile.share),
                ]);
            }
        }
        let units = counted(piles.iter().map(|pile| u64::from(pile.units.0)).sum(), "unit");
        let credit = pounds(piles.iter().map(|pile| pile.share).sum());
        let mut section =
            Section::new(format!("Waiting cargo: {units}, which carry {credit} of credit"));
        section.top_of(table, self.top, stations().count());
        section.say("Cargo ages only aboard vehicles.");
        Some(section)
    }

    /// An empty vehicle shows no loss at its next stop, however much it loses on every trip.
    fn last_year(&self) -> Option<Section> {
        let mut losers: Vec<_> =
            self.listed_vehicles().filter(|it| it.vehicle.profit_last_year < Money::ZERO).collect();
        if losers.is_empty() {
            return None;
        }
        losers.sort_by_key(|it| it.vehicle.profit_last_year);
        let year = self.clock().year();
        let mut table =
            Table::new(["vehicle", "carries", &format!("last {year}"), &format!("this {year}")]);
        for loser in losers.iter().take(self.top) {
            table.row([
                Cell::text(&loser.label),
                Cell::text(self.cargo_names(loser.vehicle.parts.iter().map(|part| part.cargo))),
                money_cell(loser.vehicle.profit_last_year),
                money_cell(loser.vehicle.profit_this_year),
            ]);
        }
        let mut section =
            Section::new(format!("Vehicles that lost money last {year}, after running costs"));
        section.top_of(table, self.top, losers.len());
        Some(section)
    }
}
