//! Effects and requirements, as a ruleset states them (spec sections 3 and 4).

use std::fmt;
use std::str::FromStr;

use sametick_core::UnknownName;
use schemars::JsonSchema;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

/// The effect types that govern a city's size.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[non_exhaustive]
pub enum EffectType {
    /// The percentage of the new food box that a city may keep when it grows.
    #[serde(rename = "Growth_Food")]
    GrowthFood,
    /// The percentage of the food box that a city is given when it starves.
    #[serde(rename = "Shrink_Food")]
    ShrinkFood,
    /// The size that a city can grow to.
    #[serde(rename = "Size_Adj")]
    SizeAdj,
    /// Above 0, there is no limit to size.
    #[serde(rename = "Size_Unlimit")]
    SizeUnlimit,
    /// Above 0, a celebrating city grows without filling its food box.
    #[serde(rename = "Rapture_Grow")]
    RaptureGrow,
    /// The percentage taken off the chance of plague.
    #[serde(rename = "Health_Pct")]
    HealthPct,
}

impl EffectType {
    /// Every type, in order.
    pub const ALL: &[Self] = &[
        Self::GrowthFood,
        Self::ShrinkFood,
        Self::SizeAdj,
        Self::SizeUnlimit,
        Self::RaptureGrow,
        Self::HealthPct,
    ];

    /// The name that rulesets use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::GrowthFood => "Growth_Food",
            Self::ShrinkFood => "Shrink_Food",
            Self::SizeAdj => "Size_Adj",
            Self::SizeUnlimit => "Size_Unlimit",
            Self::RaptureGrow => "Rapture_Grow",
            Self::HealthPct => "Health_Pct",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for EffectType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for EffectType {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let valid = Self::ALL.iter().map(|kind| kind.name());
        Self::named(name).ok_or_else(|| UnknownName::new("effect type", name, valid))
    }
}

/// A value that counts towards a city's total while all its requirements hold.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    /// What it adds to the total.
    pub value: i32,
    /// The policy that scales the value. A total that includes such an effect needs an override.
    #[serde(default)]
    pub multiplier: Option<String>,
    /// What must hold.
    #[serde(default)]
    pub reqs: Vec<Requirement>,
}

impl Effect {
    /// An effect with no multiplier.
    pub fn new(value: i32, reqs: impl IntoIterator<Item = Requirement>) -> Self {
        Self { value, multiplier: None, reqs: reqs.into_iter().collect() }
    }

    /// Its requirements in words, such as `Granary + size 4 or more`, or `always`.
    pub fn when(&self) -> String {
        let parts: Vec<String> = self.reqs.iter().map(Requirement::to_string).collect();
        let when = if parts.is_empty() { "always".to_owned() } else { parts.join(" + ") };
        match &self.multiplier {
            Some(multiplier) => format!("{when}, times the policy {multiplier}"),
            None => when,
        }
    }
}

/// JSON leaves out a multiplier that is absent. A binary format cannot.
impl Serialize for Effect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_multiplier = self.multiplier.is_some() || !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Effect", 2 + usize::from(has_multiplier))?;
        fields.serialize_field("value", &self.value)?;
        if has_multiplier {
            fields.serialize_field("multiplier", &self.multiplier)?;
        }
        fields.serialize_field("reqs", &self.reqs)?;
        fields.end()
    }
}

/// One row of a requirement table. It displays in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Requirement {
    /// Such as `Building`, `Tech` or `MinSize`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Such as `Granary`. A number is written in decimal.
    pub name: String,
    /// Such as `City`, `Player` or `World`.
    pub range: String,
    /// Whether the condition must be true, or false.
    #[serde(default = "present_by_default")]
    pub present: bool,
    /// Whether it is enough that the condition was once true.
    #[serde(default)]
    pub survives: bool,
}

const fn present_by_default() -> bool {
    true
}

impl Requirement {
    /// A requirement that its condition be true now.
    pub fn new(kind: &str, name: &str, range: &str) -> Self {
        let [kind, name, range] = [kind, name, range].map(str::to_owned);
        Self { kind, name, range, present: true, survives: false }
    }

    /// The opposite requirement.
    #[must_use]
    pub fn negated(self) -> Self {
        Self { present: !self.present, ..self }
    }

    /// Its condition as `type:name:range`, with `:survives` if it does.
    pub fn key(&self) -> String {
        let survives = if self.survives { ":survives" } else { "" };
        format!("{}:{}:{}{survives}", self.kind, self.name, self.range)
    }

    pub(crate) fn form(&self) -> Option<Form> {
        let is = |&&(kind, range, _): &&(&str, &str, Form)| {
            self.kind.eq_ignore_ascii_case(kind) && self.range.eq_ignore_ascii_case(range)
        };
        FORMS.iter().find(is).filter(|_| !self.survives).map(|&(_, _, form)| form)
    }
}

/// A type and range that these rules can judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Building(Reach),
    Tech,
    Government,
    Nation,
    MinSize,
    TerrainFlag,
}

/// Where a building may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    City,
    Player,
    World,
}

/// The table of section 4.
pub(crate) const FORMS: [(&str, &str, Form); 8] = [
    ("Building", "City", Form::Building(Reach::City)),
    ("Building", "Player", Form::Building(Reach::Player)),
    ("Building", "World", Form::Building(Reach::World)),
    ("Tech", "Player", Form::Tech),
    ("Gov", "Player", Form::Government),
    ("Nation", "Player", Form::Nation),
    ("MinSize", "City", Form::MinSize),
    ("TerrainFlag", "Tile", Form::TerrainFlag),
];

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        let [no, not] = if self.present { ["", ""] } else { ["no ", "not "] };
        match self.form() {
            Some(Form::Building(Reach::City)) => write!(f, "{no}{name}"),
            Some(Form::Building(Reach::Player)) => write!(f, "{no}{name} in any own city"),
            Some(Form::Building(Reach::World)) => write!(f, "{no}{name} in the world"),
            Some(Form::Tech) => write!(f, "{no}tech {name}"),
            Some(Form::Government) => write!(f, "{not}under {name}"),
            Some(Form::Nation) => write!(f, "{not}nation {name}"),
            Some(Form::MinSize) if self.present => write!(f, "size {name} or more"),
            Some(Form::MinSize) => write!(f, "size below {name}"),
            Some(Form::TerrainFlag) => write!(f, "{not}on {name} terrain"),
            None => write!(f, "{not}{}", self.key()),
        }
    }
}
