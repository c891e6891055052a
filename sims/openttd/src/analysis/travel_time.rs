//! The least time of a trip at a given speed (saves 10.3).

use schemars::JsonSchema;
use serde::Serialize;

use super::Trip;
use crate::{Age, Pace, RuleError, Speed, Ticks, Tiles, Travel, VehicleKind};

/// A lower bound on a trip's time: top speed throughout, on the quickest line.
///
/// ```
/// use sametick_openttd::analysis::TravelTime;
/// use sametick_openttd::{Age, Speed, Travel, VehicleKind::Aircraft};
/// let time = TravelTime::new(Travel::default(), Aircraft, Speed(160), "120".parse()?)?;
/// assert_eq!((format!("{:.2}", time.least.days), time.least.age), ("83.03".into(), Age(33)));
/// # Ok::<(), sametick_openttd::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TravelTime {
    /// The kind of vehicle.
    pub kind: VehicleKind,
    /// Its speed, in the game's own unit.
    pub speed: Speed,
    /// The tiles that it covers in a day along the grid.
    pub tiles_a_day: f64,
    /// The bound. A bare distance is taken as a straight line.
    #[serde(flatten)]
    pub least: Bound,
    /// For a bare distance, the bound if it is a diagonal instead. Roads have none.
    pub diagonal: Option<Bound>,
}

/// One time, in each of the game's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Bound {
    /// In ticks, with a begun one counted whole.
    pub ticks: Ticks,
    /// In days.
    pub days: f64,
    /// In wallclock mode's seconds.
    pub seconds: f64,
    /// In whole ageing periods. In play the age may be one more.
    pub age: Age,
}

impl Bound {
    pub(super) fn new(pace: Pace, (dx, dy): (u32, u32)) -> Self {
        let ticks = pace.least_time(dx, dy);
        let days = pace.least_days(dx, dy);
        Self { ticks, days, seconds: 2.0 * days, age: Age::from_ticks(ticks) }
    }
}

impl TravelTime {
    /// The bound for one vehicle and trip.
    pub fn new(
        travel: Travel,
        kind: VehicleKind,
        speed: Speed,
        trip: Trip,
    ) -> Result<Self, RuleError> {
        let pace = travel.pace(kind, speed)?;
        let diagonal = match (trip, pace.diagonal_tiles_a_day()) {
            (Trip::Distance(Tiles(sum)), Some(_)) => {
                Some(Bound::new(pace, (sum.div_ceil(2), sum / 2)))
            }
            _ => None,
        };
        let least = Bound::new(pace, trip.sides());
        Ok(Self { kind, speed, tiles_a_day: pace.tiles_a_day(), least, diagonal })
    }
}
