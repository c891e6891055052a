//! What stations, vehicles, industries and towns are called.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::quantities::newtype;
use crate::RuleError;

newtype! {
    /// A station. Stations act in order of id.
    StationId(u16);
    /// A vehicle. Vehicles act in order of id.
    VehicleId(u32);
    /// An industry.
    IndustryId(u16);
    /// A town.
    TownId(u16);
    /// A subsidy.
    SubsidyId(u16);
    /// 0 to 14 are companies, and 16 is nobody.
    Owner(u8);
}

/// Where cargo comes from, or where a subsidy wants it. Written `industry:3`, `town:0` or
/// `headquarters:1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// An industry.
    Industry(IndustryId),
    /// A town's houses.
    Town(TownId),
    /// A company's headquarters.
    Headquarters(Owner),
}

const SOURCE_FORM: &str = "`industry:N`, `town:N` or `headquarters:N`";

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Industry(id) => write!(f, "industry:{id}"),
            Self::Town(id) => write!(f, "town:{id}"),
            Self::Headquarters(owner) => write!(f, "headquarters:{owner}"),
        }
    }
}

impl FromStr for Source {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let parsed = text.split_once(':').and_then(|(kind, id)| {
            Some(match kind.to_ascii_lowercase().as_str() {
                "industry" => Self::Industry(IndustryId(id.parse().ok()?)),
                "town" => Self::Town(TownId(id.parse().ok()?)),
                "headquarters" => Self::Headquarters(Owner(id.parse().ok()?)),
                _ => return None,
            })
        });
        parsed.ok_or(RuleError::Malformed { expected: SOURCE_FORM })
    }
}

/// A cargo's four-character label, such as `COAL` or `OIL_`. It is read in any letter case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label([u8; 4]);

const LABEL_FORM: &str = "a cargo's four-character label, such as `COAL`";

impl Label {
    /// The label as text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a label is ASCII")
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Label {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match <[u8; 4]>::try_from(text.as_bytes()) {
            Ok(bytes) if bytes.iter().all(u8::is_ascii_graphic) => {
                Ok(Self(bytes.map(|byte| byte.to_ascii_uppercase())))
            }
            _ => Err(RuleError::Malformed { expected: LABEL_FORM }),
        }
    }
}

macro_rules! serialised_as_text {
    ($name:ident, $form:expr, $pattern:literal) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(|_| D::Error::invalid_value(Unexpected::Str(&text), &$form))
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn schema_id() -> Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($name)).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "description": $form, "pattern": $pattern })
            }
        }
    };
}

serialised_as_text!(Source, SOURCE_FORM, "^(industry|town|headquarters):[0-9]+$");
serialised_as_text!(Label, LABEL_FORM, "^[!-~]{4}$");
