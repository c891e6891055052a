//! The record of `PATS`, whose fields are named after the settings (saves 4.1).

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::schema::Kept;
use crate::GameSettings;
use crate::rules::game_settings::{Key, SETTINGS};

/// The settings that matter here, out of some two hundred. A missing one has its default.
#[derive(Default)]
pub(super) struct Pats(pub(super) GameSettings);

impl Kept for GameSettings {}

impl<'de> Deserialize<'de> for Pats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Pats {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the game's settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        let Self(mut settings) = self;
        let mut has_nautical_unit = false;
        while let Some(name) = fields.next_key::<String>()? {
            match SETTINGS.iter().find(|(_, setting)| setting.name == name) {
                Some(&(key, _)) => {
                    settings.set(key, fields.next_value()?);
                    has_nautical_unit |= key == Key::NauticalSpeedUnit;
                }
                None => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        if !has_nautical_unit {
            settings.set(Key::NauticalSpeedUnit, settings.value(Key::LandSpeedUnit));
        }
        Ok(Self(settings))
    }
}
