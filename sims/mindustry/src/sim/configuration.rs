//! A building's `config`, as a trace spells it.

use std::borrow::Cow;

use sametick_core::{SimError, UnknownName, Value};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

use crate::logic::Code;
use crate::{Config, Ground, Item, Liquid, LongConfig, Unit};

/// A [`Config`] as a trace spells it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Configuration(pub(super) Config);

impl<'de> Deserialize<'de> for Configuration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        config_of(&Value::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

fn config_of(value: &Value) -> Result<Config, SimError> {
    Ok(match value {
        Value::Null => Config::None,
        &Value::Bool(enabled) => Config::Enabled(enabled),
        Value::Integer(_) | Value::Float(_) => Config::Charge(value.to()?),
        Value::String(name) if name == "block" => Config::NoUnit,
        Value::String(name) => (Item::from_name(name).map(Config::Item))
            .or_else(|| Liquid::from_name(name).map(Config::Liquid))
            .or_else(|| Unit::from_name(name).map(Config::Unit))
            .ok_or_else(|| {
                let names = Item::all().map(Item::name).chain(Liquid::all().map(Liquid::name));
                UnknownName::new("item or liquid", name, names.chain(Unit::all().map(Unit::name)))
            })?,
        Value::Array(pair) if matches!(pair[..], [Value::String(_), _]) => {
            Config::Ground(pair[0].to()?, pair[1].to()?)
        }
        Value::Array(pair) if pair.len() == 2 => Config::Link(pair[0].to()?, pair[1].to()?),
        _ => {
            let forms = "an item, a liquid, a unit, [dx, dy], [ground, tiles], a number, true, \
                false, {code, links}, {text} or null";
            let cause = format!("`config` is {forms}, not {}", value.excerpt(80));
            return Err(SimError::invalid(cause));
        }
    })
}

impl JsonSchema for Configuration {
    fn schema_name() -> Cow<'static, str> {
        "Configuration".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An item, a liquid, a unit or `block`, an offset, [ground, tiles], a charge or plan, a switch's state, or null.",
            "anyOf": [
                generator.subschema_for::<Item>(),
                generator.subschema_for::<Liquid>(),
                generator.subschema_for::<Unit>(),
                { "const": "block" },
                generator.subschema_for::<(i32, i32)>(),
                generator.subschema_for::<(Ground, u8)>(),
                { "type": ["number", "boolean", "null"] },
            ],
        })
    }
}

/// A [`Config`] or a [`LongConfig`], as a trace spells it.
#[derive(Clone, Debug)]
pub enum AnyConfiguration {
    /// One that is `Copy`.
    Short(Config),
    /// One of any length.
    Long(LongConfig),
}

impl Default for AnyConfiguration {
    fn default() -> Self {
        Self::Short(Config::None)
    }
}

impl<'de> Deserialize<'de> for AnyConfiguration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        any_config_of(&Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A message's configuration.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MessageText {
    text: String,
}

fn any_config_of(value: &Value) -> Result<AnyConfiguration, SimError> {
    Ok(match value {
        Value::Array(list) if matches!(list[..], [] | [Value::Array(_), ..]) => {
            AnyConfiguration::Long(LongConfig::Links(value.to()?))
        }
        Value::Object(_) if value.get("text").is_some() => {
            AnyConfiguration::Long(LongConfig::Text(value.to::<MessageText>()?.text))
        }
        Value::Object(_) => AnyConfiguration::Long(LongConfig::Code(value.to()?)),
        _ => AnyConfiguration::Short(config_of(value)?),
    })
}

impl JsonSchema for AnyConfiguration {
    fn schema_name() -> Cow<'static, str> {
        "AnyConfiguration".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A configuration, a power node's list of offsets, a processor's code or a message's text.",
            "anyOf": [
                generator.subschema_for::<Configuration>(),
                generator.subschema_for::<Vec<(i32, i32)>>(),
                generator.subschema_for::<Code>(),
                generator.subschema_for::<MessageText>(),
            ],
        })
    }
}
