//! Wesnoth's odds, with no JSON on the way.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use sametick_wesnoth::{self as rules, Calculator, Catalog, Distribution, Matchup, Terrain};

use crate::errors::invalid;

/// A unit of one of the game's core types.
#[pyclass(frozen, module = "sametick.wesnoth")]
pub(crate) struct Unit(rules::Unit);

#[pymethods]
impl Unit {
    #[new]
    #[pyo3(signature = (r#type, *, traits = Vec::new(), hp = None, xp = 0))]
    fn new(r#type: &str, traits: Vec<String>, hp: Option<i32>, xp: i32) -> PyResult<Self> {
        let build = || {
            let unit = Catalog::core().unit(r#type)?.with_traits(traits)?.with_xp(xp)?;
            let hp = hp.unwrap_or(unit.max_hp());
            unit.with_hp(hp)
        };
        build().map(Self).map_err(invalid)
    }

    #[getter]
    fn hp(&self) -> i32 {
        self.0.hp()
    }

    #[getter]
    fn max_hp(&self) -> i32 {
        self.0.max_hp()
    }

    /// Its weapons' names. A `weapon` is an index into them.
    #[getter]
    fn weapons(&self) -> Vec<String> {
        self.0.attacks().iter().map(|attack| attack.name.to_string()).collect()
    }

    /// The same unit with other hit points.
    fn with_hp(&self, hp: i32) -> PyResult<Self> {
        self.0.clone().with_hp(hp).map(Self).map_err(invalid)
    }

    fn __repr__(&self) -> String {
        format!("<{} with {} of {} hit points>", self.0.type_name(), self.hp(), self.max_hp())
    }
}

fn chances(hp: &Distribution) -> BTreeMap<i32, f64> {
    hp.entries().iter().copied().collect()
}

/// What truly becomes of one side, as chances. `hp` has the chance of each count of hit points.
#[pyclass(frozen, get_all, module = "sametick.wesnoth")]
pub(crate) struct Fate {
    hp: BTreeMap<i32, f64>,
    dies: f64,
    mean_loss: f64,
    untouched: f64,
    poisoned: f64,
    slowed: f64,
    advances: f64,
}

impl From<&rules::Fate> for Fate {
    fn from(fate: &rules::Fate) -> Self {
        let rules::Fate { dies, mean_loss, untouched, poisoned, slowed, advances, .. } = *fate;
        Self { hp: chances(&fate.hp), dies, mean_loss, untouched, poisoned, slowed, advances }
    }
}

/// What the game predicts for one side. If `sampled`, its own figures scatter around these.
#[pyclass(frozen, get_all, module = "sametick.wesnoth")]
pub(crate) struct Forecast {
    hp: BTreeMap<i32, f64>,
    dies: f64,
    untouched: f64,
    poisoned: f64,
    slowed: f64,
    sampled: bool,
}

impl Forecast {
    fn new(forecast: &rules::Forecast, sampled: bool) -> Self {
        let rules::Forecast { untouched, poisoned, slowed, .. } = *forecast;
        let dies = forecast.hp.death();
        Self { hp: chances(&forecast.hp), dies, untouched, poisoned, slowed, sampled }
    }
}

/// Works out fights. Keep one: it reuses its buffers.
///
/// `terrains` are the attacker's and the defender's, flat by default, and `light` is the lawful
/// bonus in percent. Each result is a pair, the attacker first.
#[pyclass(module = "sametick.wesnoth")]
pub(crate) struct Predictor(Calculator);

fn matchup<'a>(
    [attacker, defender]: [&'a Unit; 2],
    terrains: Option<(String, String)>,
    light: i32,
) -> PyResult<Matchup<'a>> {
    let (own, other) = match terrains {
        Some((own, other)) => (own.parse().map_err(invalid)?, other.parse().map_err(invalid)?),
        None => (Terrain::default(), Terrain::default()),
    };
    Ok(Matchup::new((&attacker.0, &own), (&defender.0, &other), light))
}

#[pymethods]
impl Predictor {
    #[new]
    fn new() -> Self {
        Self(Calculator::new())
    }

    /// The true odds.
    #[pyo3(signature = (attacker, defender, weapon = 0, *, terrains = None, light = 0))]
    fn odds(
        &mut self,
        attacker: &Unit,
        defender: &Unit,
        weapon: usize,
        terrains: Option<(String, String)>,
        light: i32,
    ) -> PyResult<(Fate, Fate)> {
        let matchup = matchup([attacker, defender], terrains, light)?;
        let odds = self.0.odds(&matchup, weapon).map_err(invalid)?;
        Ok(((&odds.attacker).into(), (&odds.defender).into()))
    }

    /// The game's own prediction.
    #[pyo3(signature = (attacker, defender, weapon = 0, *, terrains = None, light = 0))]
    fn predict(
        &mut self,
        attacker: &Unit,
        defender: &Unit,
        weapon: usize,
        terrains: Option<(String, String)>,
        light: i32,
    ) -> PyResult<(Forecast, Forecast)> {
        let matchup = matchup([attacker, defender], terrains, light)?;
        let said = self.0.predict(&matchup, weapon).map_err(invalid)?;
        Ok((Forecast::new(&said.attacker, said.sampled), Forecast::new(&said.defender, said.sampled)))
    }
}
