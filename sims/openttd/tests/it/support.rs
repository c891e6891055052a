//! A small railway to test on.

use std::ops::{Deref, DerefMut};

use proptest::test_runner::{Config, RngSeed};
use sametick_openttd::*;

pub(crate) const MINE: StationId = StationId(0);
pub(crate) const HUB: StationId = StationId(1);
/// Accepts coal for [`POWER_STATION`], but does not always accept it.
pub(crate) const PLANT: StationId = StationId(2);
pub(crate) const POWER_STATION: IndustryId = IndustryId(1);
pub(crate) const COAL_MINE: Source = Source::Industry(IndustryId(0));
pub(crate) const FIRST: VehicleId = VehicleId(0);
pub(crate) const SECOND: VehicleId = VehicleId(1);

pub(crate) fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1994), cases, failure_persistence: None, ..Config::default() }
}

pub(crate) fn coal() -> Label {
    "COAL".parse().unwrap()
}

pub(crate) fn tariff(name: &str) -> Tariff {
    Climate::Temperate.cargo(name).unwrap().tariff()
}

pub(crate) fn packet(units: u32, share: i64) -> Packet {
    Packet::new(Units(units)).unwrap().with_share(Money(share))
}

/// Three stations, a power station, and two trucks for 20 tonnes of coal.
pub(crate) fn spec() -> NetworkSpec {
    let mut spec = NetworkSpec::default();
    spec.stations = [MINE, HUB, PLANT].map(StationSpec::new).into();
    spec.stations[2].accepts = vec![coal()];
    spec.stations[2].industries = vec![POWER_STATION];
    spec.industries = vec![Industry::new(POWER_STATION, vec![coal()], Vec::new())];
    let truck = |id| VehicleSpec::new(id, VehicleKind::Road, [PartSpec::new(coal(), 20)]);
    spec.vehicles = vec![truck(FIRST), truck(SECOND)];
    spec
}

/// A network whose vehicles have one part and stop on the line `y = 0`.
#[derive(Clone)]
pub(crate) struct Line(Network);

impl Line {
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(change: impl FnOnce(&mut NetworkSpec)) -> Self {
        let mut spec = spec();
        change(&mut spec);
        Self(Network::new(spec, Rng::new(1)).unwrap())
    }

    pub(crate) fn mine(&mut self, station: StationId, units: u32) {
        assert!(self.produce(station, coal(), Units(units), Some(COAL_MINE)).unwrap());
    }

    pub(crate) fn stop(
        &mut self,
        id: VehicleId,
        (station, x): (StationId, u16),
        unload: Unload,
        load: Load,
    ) {
        self.arrive(id, Arrival::new(station, [Tile(x, 0)], unload, load)).unwrap();
    }

    pub(crate) fn run(&mut self, ticks: u32) -> Vec<Event> {
        self.advance(ticks, &mut Budget::default()).unwrap()
    }

    /// Stops, and runs until the vehicle has departed.
    fn visit(&mut self, id: VehicleId, at: (StationId, u16), unload: Unload, load: Load) {
        self.stop(id, at, unload, load);
        let has_left = (0..1000).any(|_| {
            self.run(1);
            self.vehicle(id).unwrap().station().is_none()
        });
        assert!(has_left);
    }

    pub(crate) fn fetch(&mut self, id: VehicleId, at: (StationId, u16)) {
        self.visit(id, at, Unload::None, Load::Available);
    }

    pub(crate) fn transfer(&mut self, id: VehicleId, at: (StationId, u16)) {
        self.visit(id, at, Unload::Transfer, Load::None);
    }

    pub(crate) fn deliver(&mut self, id: VehicleId, x: u16) {
        self.visit(id, (PLANT, x), Unload::Accepted, Load::None);
    }

    /// 20 tonnes go from `x = 0` to a hub on the first truck, and to the plant on the second.
    pub(crate) fn two_legs(mut self, hub: u16, plant: u16) -> Self {
        self.mine(MINE, 20);
        self.fetch(FIRST, (MINE, 0));
        self.transfer(FIRST, (HUB, hub));
        self.fetch(SECOND, (HUB, hub));
        self.deliver(SECOND, plant);
        self
    }

    pub(crate) fn part(&self, id: VehicleId) -> &Part {
        &self.vehicle(id).unwrap().parts()[0]
    }

    /// `transfer`, `deliver`, `keep` and `reserved`.
    pub(crate) fn sections(&self, id: VehicleId) -> [u32; 4] {
        let sections = self.part(id).sections();
        [sections.transfer, sections.deliver, sections.keep, sections.reserved].map(|it| it.0)
    }

    pub(crate) fn pile(&self, station: StationId) -> Vec<Packet> {
        self.station(station).unwrap().pile(coal()).map_or(Vec::new(), |it| it.packets().collect())
    }

    pub(crate) fn profit(&self, id: VehicleId) -> i64 {
        self.vehicle(id).unwrap().profit().0
    }

    pub(crate) fn cash(&self) -> i64 {
        self.money(Owner(0)).0
    }
}

impl Deref for Line {
    type Target = Network;

    fn deref(&self) -> &Network {
        &self.0
    }
}

impl DerefMut for Line {
    fn deref_mut(&mut self) -> &mut Network {
        &mut self.0
    }
}

#[track_caller]
pub(crate) fn assert_says(error: impl ToString, words: &str) {
    let message = error.to_string();
    assert!(message.contains(words), "`{words}` is not in: {message}");
}
