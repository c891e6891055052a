//! The settings that bear on payment and travel, as the game stores them (saves 11.3).

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use crate::{Climate, SpeedUnit};

/// How a setting is written in `openttd.cfg`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    Flag,
    Number,
    /// A name counts from 0 in its list.
    Named(&'static [&'static [&'static str]]),
}

/// What becomes of a number outside a setting's range.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outside {
    Clamped,
    Default,
}

/// One row of the table of settings.
pub(crate) struct Setting {
    /// `section.key`.
    pub(crate) name: &'static str,
    pub(crate) spelling: Spelling,
    pub(crate) default: i32,
    pub(crate) range: RangeInclusive<i32>,
    pub(crate) outside: Outside,
}

const fn flag(name: &'static str, default: i32) -> Setting {
    Setting { name, spelling: Spelling::Flag, default, range: 0..=1, outside: Outside::Clamped }
}

const fn clamped(name: &'static str, default: i32, range: RangeInclusive<i32>) -> Setting {
    Setting { name, spelling: Spelling::Number, default, range, outside: Outside::Clamped }
}

const fn choice(name: &'static str, default: i32, last: i32) -> Setting {
    Setting {
        name,
        spelling: Spelling::Number,
        default,
        range: 0..=last,
        outside: Outside::Default,
    }
}

const CLIMATES: Spelling = Spelling::Named(&[
    &["temperate", "arctic", "tropic", "toyland"],
    &["normal", "hilly", "desert", "candy"],
]);
const SPEED_UNITS: Spelling =
    Spelling::Named(&[&["imperial", "metric", "si", "gameunits", "knots"]]);

/// A row of [`SETTINGS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Landscape,
    StartingYear,
    Inflation,
    Interest,
    FeederShare,
    SubsidyMultiplier,
    GradualLoading,
    LoadingPenalty,
    DistributionPax,
    DistributionMail,
    DistributionArmoured,
    DistributionDefault,
    PlaneSpeed,
    Timekeeping,
    MinutesPerYear,
    LandSpeedUnit,
    NauticalSpeedUnit,
}

pub(crate) const SETTINGS: [(Key, Setting); 17] = [
    (
        Key::Landscape,
        Setting { spelling: CLIMATES, ..clamped("game_creation.landscape", 0, 0..=3) },
    ),
    (Key::StartingYear, clamped("game_creation.starting_year", 1950, 0..=5_000_000)),
    (Key::Inflation, flag("economy.inflation", 0)),
    (Key::Interest, clamped("difficulty.initial_interest", 2, 2..=4)),
    (Key::FeederShare, clamped("economy.feeder_payment_share", 75, 0..=100)),
    (Key::SubsidyMultiplier, choice("difficulty.subsidy_multiplier", 2, 3)),
    (Key::GradualLoading, flag("order.gradual_loading", 1)),
    (Key::LoadingPenalty, flag("order.station_length_loading_penalty", 1)),
    (Key::DistributionPax, choice("linkgraph.distribution_pax", 0, 2)),
    (Key::DistributionMail, choice("linkgraph.distribution_mail", 0, 2)),
    (Key::DistributionArmoured, choice("linkgraph.distribution_armoured", 0, 2)),
    (Key::DistributionDefault, choice("linkgraph.distribution_default", 0, 1)),
    (Key::PlaneSpeed, clamped("vehicle.plane_speed", 4, 1..=4)),
    (Key::Timekeeping, choice("economy.timekeeping_units", 0, 1)),
    (Key::MinutesPerYear, clamped("economy.minutes_per_calendar_year", 12, 0..=10_080)),
    (
        Key::LandSpeedUnit,
        Setting { spelling: SPEED_UNITS, ..choice("locale.units_velocity", 1, 4) },
    ),
    (
        Key::NauticalSpeedUnit,
        Setting { spelling: SPEED_UNITS, ..choice("locale.units_velocity_nautical", 1, 4) },
    ),
];

impl Setting {
    /// The value that the game keeps when it is given this one.
    pub(crate) fn admitted(&self, value: i32) -> i32 {
        match self.outside {
            _ if self.range.contains(&value) => value,
            Outside::Clamped => value.clamp(*self.range.start(), *self.range.end()),
            Outside::Default => self.default,
        }
    }

    pub(crate) fn section_and_key(&self) -> (&'static str, &'static str) {
        self.name.split_once('.').expect("a setting's name has its section")
    }

    /// A value as the game writes it.
    pub(crate) fn spelt(&self, value: i32) -> String {
        match self.spelling {
            Spelling::Flag => (value != 0).to_string(),
            Spelling::Number => value.to_string(),
            Spelling::Named(lists) => lists[0][value as usize].to_owned(),
        }
    }
}

/// The 17 settings that bear on payment and travel, as numbers within the game's ranges. They are
/// serialised as a map from `section.key`. The default is the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameSettings([i32; SETTINGS.len()]);

impl GameSettings {
    /// The setting named `section.key`, such as `economy.feeder_payment_share`.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.iter().find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// Each setting's `section.key` and value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, i32)> {
        SETTINGS.into_iter().map(|(key, setting)| (setting.name, self.value(key)))
    }

    /// The climate.
    pub fn climate(&self) -> Climate {
        Climate::ALL[self.value(Key::Landscape) as usize]
    }

    /// The feeder share, in per cent.
    pub fn feeder_share(&self) -> u8 {
        self.value(Key::FeederShare) as u8
    }

    /// Whether time is shown in seconds and minutes.
    pub fn is_wallclock(&self) -> bool {
        self.is_on(Key::Timekeeping)
    }

    /// Whether CargoDist routes any kind of cargo.
    pub fn has_cargodist(&self) -> bool {
        use Key::{DistributionArmoured, DistributionDefault, DistributionMail, DistributionPax};
        [DistributionPax, DistributionMail, DistributionArmoured, DistributionDefault]
            .into_iter()
            .any(|key| self.is_on(key))
    }

    pub(crate) fn value(&self, key: Key) -> i32 {
        self.0[key as usize]
    }

    pub(crate) fn is_on(&self, key: Key) -> bool {
        self.value(key) != 0
    }

    pub(crate) fn speed_unit(&self, key: Key) -> SpeedUnit {
        match self.value(key) {
            0 => SpeedUnit::MilesPerHour,
            1 => SpeedUnit::KilometresPerHour,
            2 => SpeedUnit::MetresPerSecond,
            3 if self.is_wallclock() => SpeedUnit::TilesPerSecond,
            3 => SpeedUnit::TilesPerDay,
            _ => SpeedUnit::Knots,
        }
    }

    /// Sets a value, as far as the game admits it.
    pub(crate) fn set(&mut self, key: Key, value: i32) {
        let (_, setting) = &SETTINGS[key as usize];
        self.0[key as usize] = setting.admitted(value);
    }
}

impl Default for GameSettings {
    fn default() -> Self {
        Self(SETTINGS.map(|(_, setting)| setting.default))
    }
}

impl Serialize for GameSettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl JsonSchema for GameSettings {
    fn schema_name() -> Cow<'static, str> {
        "GameSettings".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<String, i32>::json_schema(generator)
    }
}
