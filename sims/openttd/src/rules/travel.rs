//! How far a vehicle at top speed gets in a tick, and so the least time of a trip (saves 10).

use schemars::JsonSchema;
use serde::Serialize;

use crate::{RuleError, Speed, SpeedUnit, TICKS_PER_DAY, Ticks, VehicleKind};

const STEPS_PER_TILE: u64 = 16;

/// The settings that bear on travel, and on how it is shown. The default is the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Travel {
    /// Aircraft cover what their speed says, divided by this: 1 to 4.
    pub plane_speed: u8,
    /// Whether time is shown in seconds and minutes. It changes no payment.
    pub wallclock: bool,
    /// The unit of trains' and road vehicles' speeds.
    pub land_unit: SpeedUnit,
    /// The unit of ships' and aircraft's speeds.
    pub nautical_unit: SpeedUnit,
}

impl Default for Travel {
    fn default() -> Self {
        let unit = SpeedUnit::KilometresPerHour;
        Self { plane_speed: 4, wallclock: false, land_unit: unit, nautical_unit: unit }
    }
}

impl Travel {
    /// The unit in which this kind of vehicle's speed is shown.
    pub fn unit(self, kind: VehicleKind) -> SpeedUnit {
        match kind {
            VehicleKind::Train | VehicleKind::Road => self.land_unit,
            VehicleKind::Ship | VehicleKind::Aircraft => self.nautical_unit,
        }
    }

    /// The same in or out of wallclock mode, which also changes what the game's own units are.
    pub(crate) fn with_wallclock(self, wallclock: bool) -> Self {
        let converted = |unit| match unit {
            SpeedUnit::TilesPerDay if wallclock => SpeedUnit::TilesPerSecond,
            SpeedUnit::TilesPerSecond if !wallclock => SpeedUnit::TilesPerDay,
            other => other,
        };
        let land_unit = converted(self.land_unit);
        Self { wallclock, land_unit, nautical_unit: converted(self.nautical_unit), ..self }
    }

    /// The time over which profits are counted: 365 days, or wallclock mode's period of 12 minutes.
    pub fn year(self) -> Ticks {
        Ticks::from_days(if self.wallclock { 360 } else { 365 })
    }

    /// How a vehicle moves at this speed. One that would stand still is refused.
    pub fn pace(self, kind: VehicleKind, speed: Speed) -> Result<Pace, RuleError> {
        RuleError::unless_within("`plane_speed`", self.plane_speed, 1, 4)?;
        let speed = u64::from(speed.0);
        let on_the_ground =
            |progress| [Stride { progress, step_cost: 192 }, Stride { progress, step_cost: 256 }];
        let [straight, diagonal] = match kind {
            VehicleKind::Train => on_the_ground(2 * (3 * speed / 4)),
            VehicleKind::Road | VehicleKind::Ship => on_the_ground(3 * (2 * speed) / 4),
            VehicleKind::Aircraft => {
                let scaled = speed / u64::from(self.plane_speed);
                [2 * scaled, 2 * (3 * scaled / 4)]
                    .map(|progress| Stride { progress, step_cost: 256 })
            }
        };
        if diagonal.progress == 0 {
            return Err(RuleError::Impossible("at so low a speed the vehicle does not move"));
        }
        Ok(Pace { straight, diagonal, has_diagonals: kind != VehicleKind::Road })
    }
}

/// Movement at one heading: a vehicle gathers progress each tick, and pays for steps with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stride {
    progress: u64,
    step_cost: u64,
}

impl Stride {
    fn tiles_a_day(self) -> f64 {
        (u64::from(TICKS_PER_DAY) * self.progress) as f64 / (STEPS_PER_TILE * self.step_cost) as f64
    }
}

/// How a vehicle moves at its top speed. Acceleration, slopes, curves, signals, traffic and taxiing
/// only add time.
///
/// ```
/// use sametick_openttd::{Speed, Ticks, Travel, VehicleKind};
/// let train = Travel::default().pace(VehicleKind::Train, Speed(160))?;
/// assert_eq!((train.least_time(120, 0), train.least_time(60, 60)), (Ticks(1536), Ticks(1024)));
/// # Ok::<(), sametick_openttd::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    straight: Stride,
    diagonal: Stride,
    has_diagonals: bool,
}

impl Pace {
    /// The tiles that it covers in a day along the grid.
    pub fn tiles_a_day(self) -> f64 {
        self.straight.tiles_a_day()
    }

    /// The tiles in x plus y that it covers in a day on a diagonal. Roads have none.
    pub fn diagonal_tiles_a_day(self) -> Option<f64> {
        self.has_diagonals.then(|| 2.0 * self.diagonal.tiles_a_day())
    }

    /// The least time for a trip of `dx` by `dy` tiles, with a begun tick counted whole.
    pub fn least_time(self, dx: u32, dy: u32) -> Ticks {
        let (numerator, denominator) = self.exact_ticks(dx, dy);
        Ticks(numerator.div_ceil(denominator) as u64)
    }

    /// The same in days, not rounded.
    pub fn least_days(self, dx: u32, dy: u32) -> f64 {
        let (numerator, denominator) = self.exact_ticks(dx, dy);
        numerator as f64 / (denominator * u128::from(TICKS_PER_DAY)) as f64
    }

    /// The ticks as a fraction. The quickest way is diagonal for as long as it can be.
    fn exact_ticks(self, dx: u32, dy: u32) -> (u128, u128) {
        let Self { straight, diagonal, has_diagonals } = self;
        let diagonal_tiles = if has_diagonals { u128::from(dx.min(dy)) } else { 0 };
        let straight_tiles = u128::from(dx) + u128::from(dy) - 2 * diagonal_tiles;
        let cost = straight_tiles * u128::from(straight.step_cost * diagonal.progress)
            + diagonal_tiles * u128::from(diagonal.step_cost * straight.progress);
        (u128::from(STEPS_PER_TILE) * cost, u128::from(straight.progress * diagonal.progress))
    }
}
