//! A small network on which any action can be played.

use crate::{
    Arrival, Budget, Climate, Industry, IndustryId, Label, Load, Money, Network, NetworkSpec,
    Owner, Packet, PartSpec, Rng, RuleError, Settings, Source, StationId, StationSpec, Subsidy,
    SubsidyId, Tile, TownId, Units, Unload, Vehicle, VehicleId, VehicleKind, VehicleSpec,
};

const STATION_TILES: [Tile; 3] = [Tile(20, 20), Tile(60, 35), Tile(45, 90)];

/// One step in a [`Yard`]. Every index counts round, so every action fits every state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // The variants explain their fields.
pub enum Action {
    /// Adds a loose packet.
    Create(Packet),
    /// Splits a loose packet, if it has more than `units`.
    Split { packet: usize, units: u32 },
    /// Merges one loose packet into another, if they fit.
    Merge { packet: usize, other: usize },
    /// Moves a loose packet to one of the six piles: ore and then mail, at each station.
    Place { packet: usize, pile: usize },
    /// Fresh cargo appears on a pile.
    Produce { pile: usize, units: u32, source: Option<Source> },
    /// Discards units from a pile.
    Truncate { pile: usize, units: u32 },
    /// A vehicle comes to load, transfer or deliver. If it is at a station, it is forced out first.
    Arrive { vehicle: usize, station: usize, unload: Unload, load: Load },
    /// Forces a vehicle out of its station, if it is at one.
    Leave { vehicle: usize },
    /// Reroutes each part of a vehicle.
    Reroute { vehicle: usize },
    /// Runs ticks.
    Advance { ticks: u32 },
    /// Turns a station's acceptance of both cargoes on or off.
    Accept { station: usize, on: bool },
    /// Changes the settings.
    Settings(Settings),
    /// Sets the network's packet limit.
    Limit { packets: u32 },
}

/// An invariant that does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{invariant}: expected {expected}, found {found}")]
#[non_exhaustive]
pub struct Violation {
    /// What should have been true.
    pub invariant: &'static str,
    /// The number that it calls for.
    pub expected: i128,
    /// The number that there is.
    pub found: i128,
}

/// Loose packets, and a network of three stations, a steel mill, a subsidy and three vehicles of
/// two companies, which carry iron ore and mail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Yard {
    network: Network,
    cargoes: [Label; 2],
    loose: Vec<Packet>,
    units_entered: u64,
    shares_entered: Money,
}

impl Yard {
    /// The yard with no cargo.
    pub fn new() -> Self {
        let cargoes = ["IORE", "MAIL"].map(|label| label.parse().expect("the label is valid"));
        let network = network(cargoes).expect("the yard is valid");
        Self { network, cargoes, loose: Vec::new(), units_entered: 0, shares_entered: Money::ZERO }
    }

    /// The network.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The packets outside the network.
    pub fn loose(&self) -> &[Packet] {
        &self.loose
    }

    /// Plays one action. One that the state does not allow, or that leads where the game's
    /// behaviour is not established, changes nothing. No action from [`actions`](super::actions)
    /// is an error.
    pub fn apply(&mut self, action: &Action) -> Result<(), RuleError> {
        let budget = &mut Budget::default();
        match *action {
            Action::Create(ref packet) => {
                self.units_entered += u64::from(packet.count().0);
                self.shares_entered += packet.share;
                self.loose.push(packet.clone());
            }
            Action::Split { packet, units } => {
                let at = packet.checked_rem(self.loose.len());
                let taken = at.and_then(|at| self.loose[at].split(Units(units)).ok());
                self.loose.extend(taken);
            }
            Action::Merge { packet, other } => {
                let length = self.loose.len().max(1);
                if let Ok([into, from]) =
                    self.loose.get_disjoint_mut([packet % length, other % length])
                    && into.merge(from).is_ok()
                {
                    self.loose.remove(other % length);
                }
            }
            Action::Place { packet, pile } => {
                let (station, cargo) = self.pile(pile);
                if let Some(at) = packet.checked_rem(self.loose.len())
                    && self.network.place(station, cargo, self.loose[at].clone()).is_ok()
                {
                    self.loose.remove(at);
                }
            }
            Action::Produce { pile, units, source } => {
                let (station, cargo) = self.pile(pile);
                if self.network.produce(station, cargo, Units(units), source)? {
                    self.units_entered += u64::from(units);
                }
            }
            Action::Truncate { pile, units } => {
                let (station, cargo) = self.pile(pile);
                self.network.truncate(station, cargo, Units(units), budget)?;
            }
            Action::Arrive { vehicle, station, unload, load } => {
                self.apply(&Action::Leave { vehicle })?;
                let vehicle = self.vehicle(vehicle);
                let station = station_id(station);
                let Tile(x, y) = STATION_TILES[usize::from(station.0)];
                let tiles =
                    (x..).take(vehicle.parts().len()).map(|x| Tile(x, y)).collect::<Vec<_>>();
                self.network.arrive(vehicle.id(), Arrival::new(station, tiles, unload, load))?;
            }
            Action::Leave { vehicle } => {
                if self.vehicle(vehicle).station().is_some() {
                    self.network.leave(self.vehicle(vehicle).id())?;
                }
            }
            Action::Reroute { vehicle } => {
                for part in 0..self.vehicle(vehicle).parts().len() {
                    self.network.reroute(self.vehicle(vehicle).id(), part)?;
                }
            }
            Action::Advance { ticks } => {
                let before = self.network.clone();
                match self.network.advance(ticks, budget) {
                    Err(RuleError::OutOfScope(_)) => self.network = before,
                    result => drop(result?),
                }
            }
            Action::Accept { station, on } => {
                let accepts = if on { self.cargoes.to_vec() } else { Vec::new() };
                self.network.set_acceptance(station_id(station), accepts, vec![self.cargoes[1]])?;
            }
            Action::Settings(settings) => self.network.set_settings(settings)?,
            Action::Limit { packets } => self.network.set_packet_limit(packets),
        }
        Ok(())
    }

    /// Checks that units and shares are conserved, that the books balance, and that every part's
    /// sections fit its packets and its capacity.
    pub fn check(&self) -> Result<(), Violation> {
        let books = self.network.books();
        let loose_units: u64 = self.loose.iter().map(|packet| u64::from(packet.count().0)).sum();
        let units = loose_units + books.units + books.delivered_units + books.discarded_units;
        equal("units are conserved", self.units_entered, units)?;
        let shares =
            self.loose.iter().map(|packet| packet.share).sum::<Money>() + books.placed_shares;
        equal("shares are conserved", self.shares_entered.0, shares.0)?;
        equal("the books balance", 0, books.imbalance().0)?;
        let counted = self.network.packet_count();
        let existing = self.network.packets().count();
        equal("the packet limit counts every packet", existing as u64, counted as u64)?;
        for part in self.network.vehicles().iter().flat_map(Vehicle::parts) {
            let sections = part.sections();
            let units = part.packets().map(|it| it.count().0).sum();
            equal("sections sum to the packets", units, sections.load().0 + sections.reserved.0)?;
            let most = sections.load().0.max(sections.keep.0 + sections.reserved.0);
            equal("no unit is over capacity", 0, most.saturating_sub(part.spec().capacity.into()))?;
        }
        Ok(())
    }

    fn pile(&self, index: usize) -> (StationId, Label) {
        (station_id(index / 2), self.cargoes[index % 2])
    }

    fn vehicle(&self, index: usize) -> &Vehicle {
        &self.network.vehicles()[index % self.network.vehicles().len()]
    }
}

impl Default for Yard {
    fn default() -> Self {
        Self::new()
    }
}

fn station_id(index: usize) -> StationId {
    StationId((index % STATION_TILES.len()) as u16)
}

fn equal<T: Into<i128>>(invariant: &'static str, expected: T, found: T) -> Result<(), Violation> {
    let expected = expected.into();
    let found = found.into();
    if expected == found { Ok(()) } else { Err(Violation { invariant, expected, found }) }
}

fn network([ore, mail]: [Label; 2]) -> Result<Network, RuleError> {
    let mill = Industry::new(IndustryId(1), vec![ore], vec!["STEL".parse()?]);
    let mut stations = [0, 1, 2].map(|id| StationSpec::new(StationId(id)));
    stations[1] = StationSpec { airport: true, ..stations[1].clone().accepting(mail) };
    stations[2] = StationSpec { industries: vec![mill.id], ..stations[2].clone().accepting(mail) };
    stations[2].accepts.push(ore);
    let chilled = PartSpec { age_period: 30, ..PartSpec::new(mail, 25) };
    let wagons = [PartSpec::new(ore, 30), PartSpec::new(ore, 17), chilled];
    let hold = PartSpec { load_amount: 10, ..PartSpec::new(mail, 60) };
    let vehicles = vec![
        VehicleSpec::new(VehicleId(0), VehicleKind::Road, [PartSpec::new(ore, 20)]),
        VehicleSpec::new(VehicleId(1), VehicleKind::Train, wagons),
        VehicleSpec {
            owner: Owner(1),
            ..VehicleSpec::new(VehicleId(2), VehicleKind::Ship, [hold])
        },
    ];
    let subsidy = Subsidy::new(ore, Source::Town(TownId(0)), Source::Industry(mill.id));
    let climate = Climate::Temperate;
    let stations = stations.into();
    let industries = vec![mill];
    let spec = NetworkSpec { climate, stations, industries, vehicles, ..NetworkSpec::default() };
    let mut network = Network::new(spec, Rng::new(1))?;
    network.add_subsidy(SubsidyId(0), subsidy)?;
    Ok(network)
}
