//! Stations (spec 7).

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Climate, IndustryId, Label, Owner, Pile, RuleError, StationId, TownId};

/// Far more than any catchment area holds. It bounds the cost of one delivery.
const MOST_LISTED: i64 = 256;

/// What a station is and what it accepts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StationSpec {
    /// Its id.
    pub id: StationId,
    /// Its owner.
    #[serde(default)]
    pub owner: Owner,
    /// Whether it has an airport.
    #[serde(default)]
    pub airport: bool,
    /// The cargoes that vehicles deliver here.
    #[serde(default)]
    pub accepts: Vec<Label>,
    /// The cargoes that are paid for even if no industry takes them.
    #[serde(default)]
    pub always_accepts: Vec<Label>,
    /// The industries that it supplies, nearest first.
    #[serde(default)]
    pub industries: Vec<IndustryId>,
    /// The towns with a house in its catchment area.
    #[serde(default)]
    pub towns: Vec<TownId>,
}

impl StationSpec {
    /// A station of company 0 that accepts nothing.
    pub fn new(id: StationId) -> Self {
        Self {
            id,
            owner: Owner(0),
            airport: false,
            accepts: Vec::new(),
            always_accepts: Vec::new(),
            industries: Vec::new(),
            towns: Vec::new(),
        }
    }

    /// The station, accepting and paying for any amount of `cargo`, as one among houses does.
    #[must_use]
    pub fn accepting(mut self, cargo: Label) -> Self {
        self.accepts.push(cargo);
        self.always_accepts.push(cargo);
        self
    }

    pub(super) fn check(&self, climate: Climate) -> Result<(), RuleError> {
        for (what, length) in [
            ("the length of `accepts`", self.accepts.len()),
            ("the length of `always_accepts`", self.always_accepts.len()),
            ("the length of `industries`", self.industries.len()),
            ("the length of `towns`", self.towns.len()),
        ] {
            RuleError::unless_within(what, length, 0, MOST_LISTED)?;
        }
        for &label in self.accepts.iter().chain(&self.always_accepts) {
            climate.labelled(label)?;
        }
        Ok(())
    }
}

/// One cargo at one station.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Goods {
    pub(super) pile: Pile,
    /// The units that vehicles here have reserved. Counted again when a state is restored.
    #[serde(skip)]
    pub(super) reserved: u64,
}

/// A station of a [`Network`](crate::Network), with its waiting cargo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Station {
    pub(super) spec: StationSpec,
    pub(super) goods: BTreeMap<Label, Goods>,
    /// Positions in the network's list of vehicles, in order of arrival.
    pub(super) queue: Vec<usize>,
}

impl Station {
    pub(super) fn new(spec: StationSpec) -> Self {
        Self { spec, goods: BTreeMap::new(), queue: Vec::new() }
    }

    /// What it is and what it accepts now.
    pub fn spec(&self) -> &StationSpec {
        &self.spec
    }

    /// The pile of this cargo, unless it has never been used.
    pub fn pile(&self, cargo: Label) -> Option<&Pile> {
        self.goods.get(&cargo).map(|goods| &goods.pile)
    }

    /// The piles that have been used, in order of label.
    pub fn piles(&self) -> impl Iterator<Item = (Label, &Pile)> {
        self.goods.iter().map(|(&label, goods)| (label, &goods.pile))
    }

    pub(super) fn goods_mut(&mut self, cargo: Label) -> &mut Goods {
        self.goods.entry(cargo).or_default()
    }
}
