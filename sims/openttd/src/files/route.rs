//! Route files: a feeder chain in TOML.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use sametick_core::UnknownName;
use serde::Deserialize;
use toml::Spanned;

use super::{FileError, FileErrorKind};
use crate::analysis::{
    AnalysisError, Duration, Game, Leg, Overrides, Place, Route, ShownSpeed, Timing, VehicleWord,
};
use crate::{Money, RuleError, Ticks, Tile, Travel, Units, VehicleKind};

/// A number as it is written, so that its range is checked in a player's words.
type Number = Spanned<i64>;
/// TOML's arrays would read as a pair whatever their length.
type Coordinates = Spanned<Vec<Number>>;
/// A number, or text with a unit.
type Quantity = Spanned<toml::Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a route")]
struct RouteFile {
    cargo: Spanned<String>,
    #[serde(default)]
    settings: SettingsTable,
    stations: BTreeMap<String, Coordinates>,
    legs: Spanned<Vec<Spanned<LegTable>>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of settings")]
struct SettingsTable {
    climate: Option<Spanned<String>>,
    year: Option<Number>,
    inflation: Option<bool>,
    interest: Option<Number>,
    feeder_share: Option<Number>,
    gradual_loading: Option<bool>,
    subsidy_multiplier: Option<Number>,
    plane_speed: Option<Number>,
    wallclock: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a `[[legs]]` table")]
struct LegTable {
    vehicle: Spanned<String>,
    name: Option<String>,
    from: Spanned<String>,
    to: Spanned<String>,
    from_tile: Option<Coordinates>,
    to_tile: Option<Coordinates>,
    days: Option<Number>,
    seconds: Option<Number>,
    minutes: Option<Spanned<f64>>,
    speed: Option<Quantity>,
    round_trip: Option<Quantity>,
    running_cost: Option<Number>,
    load: Option<Number>,
    wagons: Option<Number>,
    capacity: Option<Number>,
    load_amount: Option<Number>,
    overhang: Option<Number>,
    #[serde(default)]
    subsidised: bool,
}

/// Reads a route file. Its `[settings]` replace those of `base`, and `overrides` replace both.
///
/// ```
/// use sametick_openttd::analysis::{Game, Overrides};
/// let text = r#"
///     cargo = "Coal"
///     stations = { Mine = [20, 20], Plant = [120, 20] }
///     legs = [{ vehicle = "train", from = "Mine", to = "Plant", load = 20, days = 5 }]
/// "#;
/// let route = sametick_openttd::files::read_route(text, Game::default(), &Overrides::default())?;
/// assert_eq!(route.ledger(&mut Default::default())?.company.0, 1436);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_route(text: &str, base: Game, overrides: &Overrides) -> Result<Route, FileError> {
    let file: RouteFile = toml::from_str(text).map_err(|error| {
        let cause = error.message().replace("expected i64", "expected a whole number");
        FileError::at(FileErrorKind::Syntax, text, error.span().unwrap_or(0..0), cause)
    })?;
    let mut reader = Reader { text, stations: BTreeMap::new() };
    let game = base.with(&reader.settings(&file.settings)?).with(overrides);
    let cargo =
        game.climate.cargo(file.cargo.get_ref()).map_err(|it| reader.at(&file.cargo, it))?;
    for (name, coordinates) in &file.stations {
        let place = Place::new(name, reader.tile(coordinates)?);
        if reader.stations.insert(name.to_lowercase(), place).is_some() {
            return Err(
                reader.at(coordinates, "another station has this name in another letter case")
            );
        }
    }
    let tables = file.legs.get_ref();
    let legs = (1..).zip(tables).map(|(number, table)| reader.leg(number, table, game.travel));
    Route::new(game, cargo, legs.collect::<Result<_, _>>()?).map_err(|error| match error {
        AnalysisError::Leg { index, .. } => reader.at(&tables[index], error),
        _ => reader.at(&file.legs, error),
    })
}

struct Reader<'a> {
    text: &'a str,
    /// By name in lower case.
    stations: BTreeMap<String, Place>,
}

impl Reader<'_> {
    fn at<T>(&self, value: &Spanned<T>, cause: impl Display) -> FileError {
        FileError::at(FileErrorKind::Invalid, self.text, value.span(), cause)
    }

    fn number<T>(
        &self,
        what: &'static str,
        number: &Number,
        [least, most]: [T; 2],
    ) -> Result<T, FileError>
    where
        T: Copy + Into<i64> + TryFrom<i64>,
    {
        let value = *number.get_ref();
        let least = least.into();
        let most = most.into();
        let fitting = T::try_from(value).ok().filter(|_| (least..=most).contains(&value));
        fitting.ok_or_else(|| self.at(number, RuleError::OutOfRange { what, value, least, most }))
    }

    fn optional<T>(
        &self,
        what: &'static str,
        number: &Option<Number>,
        range: [T; 2],
    ) -> Result<Option<T>, FileError>
    where
        T: Copy + Into<i64> + TryFrom<i64>,
    {
        number.as_ref().map(|number| self.number(what, number, range)).transpose()
    }

    fn settings(&self, table: &SettingsTable) -> Result<Overrides, FileError> {
        let climate =
            |name: &Spanned<String>| name.get_ref().parse().map_err(|it| self.at(name, it));
        Ok(Overrides {
            climate: table.climate.as_ref().map(climate).transpose()?,
            year: self.optional("`year`", &table.year, [0, Game::LAST_YEAR])?,
            inflation: table.inflation,
            interest: self.optional("`interest`", &table.interest, [0, u8::MAX])?,
            feeder_share: self.optional("`feeder_share`", &table.feeder_share, [0, 100])?,
            gradual_loading: table.gradual_loading,
            subsidy_multiplier: self.optional(
                "`subsidy_multiplier`",
                &table.subsidy_multiplier,
                [0, 3],
            )?,
            plane_speed: self.optional("`plane_speed`", &table.plane_speed, [1, 4])?,
            wallclock: table.wallclock,
        })
    }

    fn tile(&self, coordinates: &Coordinates) -> Result<Tile, FileError> {
        let [x, y] = &coordinates.get_ref()[..] else {
            return Err(self.at(coordinates, "expected a tile as `[x, y]`"));
        };
        // A packet's `travelled` wraps beyond this, which is eight times the widest map.
        let range = [0, i16::MAX.unsigned_abs()];
        Ok(Tile(self.number("`x`", x, range)?, self.number("`y`", y, range)?))
    }

    fn place(
        &self,
        name: &Spanned<String>,
        tile: &Option<Coordinates>,
    ) -> Result<Place, FileError> {
        let station = self.stations.get(&name.get_ref().to_lowercase()).ok_or_else(|| {
            let known = self.stations.values().map(|place| place.station.as_str());
            self.at(name, UnknownName::new("station", name.get_ref(), known))
        })?;
        let tile = tile.as_ref().map_or(Ok(station.tile), |tile| self.tile(tile))?;
        Ok(Place::new(&station.station, tile))
    }

    fn quantity<T: FromStr<Err: Display>>(&self, value: &Quantity) -> Result<T, FileError> {
        let text = match value.get_ref() {
            toml::Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        text.parse().map_err(|cause| self.at(value, cause))
    }

    /// What a leg has in place of `days`.
    fn timing(
        &self,
        leg: &Spanned<LegTable>,
        kind: VehicleKind,
        travel: Travel,
    ) -> Result<Option<Timing>, FileError> {
        let LegTable { days, seconds, minutes, speed, .. } = leg.get_ref();
        let timing = match (days, seconds, minutes, speed) {
            (Some(_), None, None, None) => return Ok(None),
            (None, Some(seconds), None, None) => {
                let seconds = self.number("`seconds`", seconds, [0, 2 * Leg::MOST_DAYS])?;
                Timing::Ticks(Ticks::from_seconds(seconds))
            }
            (None, None, Some(minutes), None) => {
                let time = Duration::from_minutes(*minutes.get_ref());
                Timing::Ticks(time.map_err(|cause| self.at(minutes, cause))?.0)
            }
            (None, None, None, Some(speed)) => {
                let resolved = self.quantity::<ShownSpeed>(speed)?.speed(travel.unit(kind));
                Timing::Speed(resolved.map_err(|cause| self.at(speed, cause))?)
            }
            _ => {
                return Err(self
                    .at(leg, "a leg needs just one of `days`, `speed`, `seconds` and `minutes`"));
            }
        };
        Ok(Some(timing))
    }

    fn leg(
        &self,
        number: usize,
        leg: &Spanned<LegTable>,
        travel: Travel,
    ) -> Result<Leg, FileError> {
        let table = leg.get_ref();
        let word: VehicleWord =
            table.vehicle.get_ref().parse().map_err(|cause| self.at(&table.vehicle, cause))?;
        let kind = word.kind();
        let round_trip = table.round_trip.as_ref().map(|time| self.quantity::<Duration>(time));
        let running_cost = self.optional("`running_cost`", &table.running_cost, [0, u32::MAX])?;
        let positive = [1, u16::MAX];
        Ok(Leg {
            name: table.name.clone().unwrap_or_else(|| format!("{word} {number}")),
            kind,
            from: self.place(&table.from, &table.from_tile)?,
            to: self.place(&table.to, &table.to_tile)?,
            days: self.optional("`days`", &table.days, [0, Leg::MOST_DAYS])?.unwrap_or(0),
            timing: self.timing(leg, kind, travel)?,
            load: Units(self.optional("`load`", &table.load, [0, u16::MAX])?.unwrap_or(0).into()),
            wagons: self.optional("`wagons`", &table.wagons, [1, Leg::MOST_WAGONS])?.unwrap_or(1),
            capacity: self.optional("`capacity`", &table.capacity, positive)?,
            load_amount: self.optional("`load_amount`", &table.load_amount, positive)?,
            overhang: self.optional("`overhang`", &table.overhang, [0, u16::MAX])?.unwrap_or(0),
            subsidised: table.subsidised,
            round_trip: round_trip.transpose()?.map(|Duration(ticks)| ticks),
            running_cost: Money(running_cost.unwrap_or(0).into()),
        })
    }
}
