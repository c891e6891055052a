//! What one vehicle earns in a year between two stations, before anything is built.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Bound, Game, TravelTime, Trip};
use crate::{
    Cargo, Money, Pace, RuleError, Speed, Tariff, Ticks, Tiles, Units, VehicleKind, income,
    unwrapped_income,
};

const LARGEST_MAP: [u32; 2] = [4096, 4096];

/// The time that a [`Service`] spends other than at top speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turnaround {
    /// So long on each round trip, at both stations together.
    Stops(Ticks),
    /// Whatever makes a round trip this long.
    RoundTrip(Ticks),
}

/// One vehicle that shuttles between two stations, and always leaves full.
///
/// ```
/// use sametick_openttd::analysis::{Game, Service};
/// use sametick_openttd::{Climate, Money, Speed, Tiles, Units, VehicleKind::Train};
/// let coal = Climate::Temperate.cargo("coal")?;
/// let mut service = Service::new(coal, Train, Speed(160), Units(120), "120".parse()?);
/// service.running_cost = Money(2000);
/// let estimate = service.estimate(&Game::default())?;
/// assert_eq!((estimate.income, estimate.profit_a_year), (Money(10_317), Money(88_710)));
/// assert_eq!(estimate.best_for_a_load.distance, Tiles(1893));
/// # Ok::<(), sametick_openttd::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Service {
    /// What it carries.
    pub cargo: &'static Cargo,
    /// How it travels.
    pub kind: VehicleKind,
    /// Its top speed.
    pub speed: Speed,
    /// The units in a load.
    pub capacity: Units,
    /// Where the stations lie.
    pub trip: Trip,
    /// What it costs to run for a year.
    pub running_cost: Money,
    /// Its time at stations. Its cargo is not taken to age in it.
    pub turnaround: Turnaround,
    /// Whether it comes back full as well.
    pub both_ways: bool,
}

/// The most that a [`Service`] can earn. A year is [the game's](crate::Travel::year).
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// The distance that is paid for.
    pub distance: Tiles,
    /// The units in a load.
    pub capacity: Units,
    /// The least time one way.
    pub travel: TravelTime,
    /// What a load pays, if the game's arithmetic does not wrap.
    pub income: Money,
    /// What it pays if a bare distance is a diagonal.
    pub diagonal_income: Option<Money>,
    /// Whether the price wraps if the load is paid for all at once.
    pub wraps: bool,
    /// The days from one loading to the next.
    pub round_trip_days: f64,
    /// The loads in a year.
    pub loads_a_year: f64,
    /// What they pay.
    pub income_a_year: Money,
    /// The running cost for a year.
    pub running_cost: Money,
    /// Their difference.
    pub profit_a_year: Money,
    /// The straight distance at which a load pays most: the best when cargo is scarce. It is no
    /// longer than the game's map allows.
    pub best_for_a_load: Payoff,
    /// The one at which a year pays most: the best when vehicles are. With no time at stations
    /// there is none, as all distances that keep the cargo fresh pay alike.
    pub best_for_a_year: Option<Payoff>,
    #[serde(skip)]
    model: Model,
}

/// What a [`Service`] earns over some straight distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Payoff {
    /// The distance.
    pub distance: Tiles,
    /// The least days one way.
    pub days: f64,
    /// What a load pays.
    pub income: Money,
    /// What a year pays, less the running cost.
    pub profit_a_year: Money,
}

/// A service with its game's settings applied, at any distance.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Model {
    service: Service,
    tariff: Tariff,
    pace: Pace,
    stop_days: f64,
    year_days: f64,
    /// From corner to corner of the map.
    farthest: u32,
}

impl Model {
    /// A real load is paid for in lots, which are far too small to wrap.
    fn income(&self, distance: Tiles, time: Bound) -> Money {
        let exact = unwrapped_income(self.tariff, self.service.capacity, distance, time.age);
        Money(exact.try_into().unwrap_or(i64::MAX))
    }

    fn round_trip_days(&self, time: Bound) -> f64 {
        2.0 * time.days + self.stop_days
    }

    fn loads_a_year(&self, time: Bound) -> f64 {
        let loads = if self.service.both_ways { 2.0 } else { 1.0 };
        loads * self.year_days / self.round_trip_days(time)
    }

    fn income_a_year(&self, distance: Tiles, time: Bound) -> Money {
        Money((self.income(distance, time).0 as f64 * self.loads_a_year(time)) as i64)
    }

    fn payoff(&self, distance: Tiles) -> Payoff {
        let time = Bound::new(self.pace, (distance.0, 0));
        Payoff {
            distance,
            days: time.days,
            income: self.income(distance, time),
            profit_a_year: self.income_a_year(distance, time) - self.service.running_cost,
        }
    }

    /// The shortest distance at which `measure` is greatest.
    fn best(&self, measure: fn(&Payoff) -> Money) -> Payoff {
        let payoffs = (1..=self.farthest).rev().map(|tiles| self.payoff(Tiles(tiles)));
        payoffs.max_by_key(measure).expect("there are distances")
    }
}

impl Service {
    /// A vehicle that costs nothing, never stops and comes back empty.
    pub fn new(
        cargo: &'static Cargo,
        kind: VehicleKind,
        speed: Speed,
        capacity: Units,
        trip: Trip,
    ) -> Self {
        Self {
            cargo,
            kind,
            speed,
            capacity,
            trip,
            running_cost: Money::ZERO,
            turnaround: Turnaround::Stops(Ticks(0)),
            both_ways: false,
        }
    }

    /// What it earns at the least travel time, which is the most that it can.
    pub fn estimate(&self, game: &Game) -> Result<Estimate, RuleError> {
        let distance = self.trip.distance();
        if distance.0 == 0 {
            return Err(RuleError::Impossible("the two stations are on the same tile"));
        }
        let travel = TravelTime::new(game.travel, self.kind, self.speed, self.trip)?;
        let time = travel.least;
        let stop_days = match self.turnaround {
            Turnaround::Stops(stops) => stops.days(),
            Turnaround::RoundTrip(whole) => whole.days() - 2.0 * time.days,
        };
        if stop_days < 0.0 {
            return Err(RuleError::Impossible(
                "the round trip is shorter than both ways at top speed",
            ));
        }
        let [dx, dy] = game.map.unwrap_or(LARGEST_MAP).map(|side| side.clamp(2, 1 << 16) - 1);
        let model = Model {
            service: *self,
            tariff: game.climate.labelled(self.cargo.label)?.tariff().inflated(game.indices()),
            pace: game.travel.pace(self.kind, self.speed)?,
            stop_days,
            year_days: game.travel.year().days(),
            farthest: dx + dy,
        };
        let a_load = model.income(distance, time);
        let income_a_year = model.income_a_year(distance, time);
        Ok(Estimate {
            distance,
            capacity: self.capacity,
            travel,
            income: a_load,
            diagonal_income: travel.diagonal.map(|time| model.income(distance, time)),
            wraps: a_load != income(model.tariff, self.capacity, distance, time.age),
            round_trip_days: model.round_trip_days(time),
            loads_a_year: model.loads_a_year(time),
            income_a_year,
            running_cost: self.running_cost,
            profit_a_year: income_a_year - self.running_cost,
            best_for_a_load: model.best(|payoff| payoff.income),
            best_for_a_year: (stop_days > 0.0).then(|| model.best(|payoff| payoff.profit_a_year)),
            model,
        })
    }
}

impl Estimate {
    /// The same vehicle, with the same time at stations, over another straight distance.
    pub fn at(&self, distance: Tiles) -> Payoff {
        self.model.payoff(distance.max(Tiles(1)))
    }
}
