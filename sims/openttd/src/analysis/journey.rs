//! Driving a route's vehicles through a network.

use sametick_core::Budget;

use super::route::Planned;
use super::{AnalysisError, Finding, LegLedger, Place, Route, RouteLedger};
use crate::{
    Age, Arrival, Books, Inflation, Load, Money, Network, NetworkSpec, PartSpec, Rng, RuleError,
    Settings, Source, StationId, StationSpec, Subsidy, SubsidyId, Ticks, Tiles, TownId, Unload,
    VehicleId, VehicleKind, VehicleSpec,
};

impl Route {
    /// Runs the route on the network's rules, tick by tick.
    pub fn ledger(&self, budget: &mut Budget) -> Result<RouteLedger, AnalysisError> {
        self.ledger_at(self.game.settings.feeder_share, self.game.indices(), budget)
    }

    pub(super) fn ledger_at(
        &self,
        feeder_share: u8,
        inflation: Inflation,
        budget: &mut Budget,
    ) -> Result<RouteLedger, AnalysisError> {
        let (legs, books) = Journey::new(self, feeder_share, inflation)?.run(budget)?;
        let mut findings = Vec::new();
        for (leg, entry) in legs.iter().enumerate() {
            // With no earlier credit, only a wrapped price can make a loss.
            if entry.profit < Money::ZERO && entry.earlier_credit > Money::ZERO {
                findings.push(match entry.delivers {
                    true => Finding::NegativeLastLeg { leg },
                    false => Finding::NegativeCredit { leg },
                });
            }
            if entry.cash != entry.income {
                findings.push(Finding::BreakEven { leg, unpaid: entry.income - entry.cash });
            }
        }
        let company = books.money;
        let unpaid = books.unpaid_income;
        Ok(RouteLedger {
            company,
            unpaid,
            legs,
            findings,
            wrapped_payments: books.wrapped_payments,
        })
    }
}

/// One run of a route. Each station has a town of the same number, which produces and accepts.
struct Journey<'a> {
    route: &'a Route,
    stations: Vec<&'a str>,
    network: Network,
}

impl<'a> Journey<'a> {
    fn new(route: &'a Route, feeder_share: u8, inflation: Inflation) -> Result<Self, RuleError> {
        let ends = route.legs.iter().flat_map(|planned| [&planned.leg.from, &planned.leg.to]);
        let mut names: Vec<&str> = ends.map(|place| place.station.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let stations = (0..names.len() as u16).map(|id| StationSpec {
            towns: vec![TownId(id)],
            ..StationSpec::new(StationId(id)).accepting(route.cargo.label)
        });
        let vehicles = (0..).zip(&route.legs).map(|(id, planned)| vehicle(route, id, planned));
        let spec = NetworkSpec {
            climate: route.game.climate,
            settings: Settings { feeder_share, ..route.game.settings },
            inflation,
            stations: stations.collect(),
            industries: Vec::new(),
            vehicles: vehicles.collect(),
        };
        // No draw that a route makes affects money, so any seed gives the same ledger.
        Ok(Self { route, stations: names, network: Network::new(spec, Rng::new(0))? })
    }

    /// Runs every leg, and returns their ledgers and the final books.
    fn run(mut self, budget: &mut Budget) -> Result<(Vec<LegLedger>, Books), RuleError> {
        let legs = (0..).map(VehicleId).zip(&self.route.legs);
        let ledgers = legs.map(|(id, planned)| self.run_leg(id, planned, budget));
        Ok((ledgers.collect::<Result<_, _>>()?, self.network.books()))
    }

    fn run_leg(
        &mut self,
        id: VehicleId,
        Planned { leg, units, delivers, ticks }: &Planned,
        budget: &mut Budget,
    ) -> Result<LegLedger, RuleError> {
        let cargo = self.route.cargo.label;
        let from = self.id(&leg.from);
        let to = self.id(&leg.to);
        if leg.load.0 > 0 {
            self.network.produce(from, cargo, leg.load, Some(Source::Town(TownId(from.0))))?;
        }
        let subsidised_towns = 0..if leg.subsidised { self.stations.len() as u16 } else { 0 };
        for town in subsidised_towns.clone() {
            let [from, to] = [town, to.0].map(|town| Source::Town(TownId(town)));
            self.network.add_subsidy(SubsidyId(town), Subsidy::new(cargo, from, to))?;
        }
        let is_penalised = self.route.game.station_length_loading_penalty;
        let arrival = |station, place: &Place, unload, load| Arrival {
            overhang: if is_penalised { leg.overhang } else { 0 },
            ..Arrival::new(station, vec![place.tile; leg.wagons.into()], unload, load)
        };
        let unload = if *delivers { Unload::Accepted } else { Unload::Transfer };

        let before = self.network.books();
        let mut trips = 0;
        let mut earlier_credit = Money::ZERO;
        let mut stop_ticks = Ticks(0);
        let mut distance = [Tiles(u32::MAX), Tiles(0)];
        let mut age = [Age::MAX, Age(0)];
        while self.network.station(from)?.pile(cargo).is_some_and(|pile| pile.units() > 0) {
            stop_ticks +=
                self.stop(id, arrival(from, &leg.from, Unload::None, Load::Available), budget)?;
            self.network.advance(*ticks, budget)?;
            for packet in self.network.vehicle(id)?.parts().iter().flat_map(|part| part.packets()) {
                earlier_credit += packet.share;
                widen(&mut distance, packet.distance(leg.to.tile));
                widen(&mut age, packet.age);
            }
            stop_ticks += self.stop(id, arrival(to, &leg.to, unload, Load::None), budget)?;
            trips += 1;
        }
        for town in subsidised_towns {
            self.network.end_subsidy(SubsidyId(town))?;
        }

        let after = self.network.books();
        let profit = self.network.vehicle(id)?.profit();
        let cash = after.money - before.money;
        let unpaid = after.unpaid_income - before.unpaid_income;
        Ok(LegLedger {
            vehicle: leg.name.clone(),
            from: leg.from.station.clone(),
            to: leg.to.station.clone(),
            delivers: *delivers,
            units: *units,
            trips,
            travel_ticks: Ticks((*ticks).into()),
            stop_ticks,
            distance,
            age,
            earlier_credit,
            credit: if *delivers { Money::ZERO } else { profit },
            income: cash + unpaid,
            cash,
            profit,
        })
    }

    /// Brings a vehicle to a station, and runs until it has departed. Returns how long that took.
    fn stop(
        &mut self,
        id: VehicleId,
        arrival: Arrival,
        budget: &mut Budget,
    ) -> Result<Ticks, RuleError> {
        self.network.arrive(id, arrival)?;
        let mut total = Ticks(0);
        while let Some(ticks) = self.network.vehicle(id)?.ticks_until_active() {
            self.network.advance(ticks, budget)?;
            total += Ticks(ticks.into());
        }
        Ok(total)
    }

    fn id(&self, place: &Place) -> StationId {
        StationId(self.stations.partition_point(|&name| name < place.station.as_str()) as u16)
    }
}

fn vehicle(route: &Route, id: u32, Planned { leg, units, .. }: &Planned) -> VehicleSpec {
    let enough = units.0.div_ceil(leg.wagons.into()).try_into().unwrap_or(u16::MAX);
    let mut part = PartSpec::new(route.cargo.label, leg.capacity.unwrap_or(enough));
    part.load_amount = leg.load_amount.unwrap_or(match leg.kind {
        VehicleKind::Ship => 10,
        VehicleKind::Aircraft if route.cargo.passengers => 20,
        _ => part.load_amount,
    });
    VehicleSpec::new(VehicleId(id), leg.kind, vec![part; leg.wagons.into()])
}

fn widen<T: Copy + Ord>(range: &mut [T; 2], value: T) {
    *range = [range[0].min(value), range[1].max(value)];
}
