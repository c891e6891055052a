//! Wesnoth's odds, with no JSON on the way.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use sametick_core::Value;
use sametick_wesnoth::{
    self as rules, Calculator, Catalog, Distribution, Matchup, Terrain, Weapons,
};

use crate::errors::{invalid, of_sim};

/// A unit of one of the game's core types. `statuses` are such as `slowed` and `poisoned`.
#[pyclass(frozen, module = "sametick.wesnoth")]
pub(crate) struct Unit {
    unit: rules::Unit,
    /// What it was made with, for `pickle`.
    traits: Vec<String>,
    statuses: Vec<String>,
}

#[pymethods]
impl Unit {
    #[new]
    #[pyo3(signature = (r#type, traits = Vec::new(), hp = None, xp = 0, statuses = Vec::new()))]
    fn new(
        r#type: &str,
        traits: Vec<String>,
        hp: Option<i32>,
        xp: i32,
        statuses: Vec<String>,
    ) -> PyResult<Self> {
        let build = || {
            let unit = Catalog::core().unit(r#type)?.with_traits(&traits)?.with_xp(xp)?;
            let hp = hp.unwrap_or(unit.max_hp());
            unit.with_hp(hp)
        };
        let mut unit = build().map_err(invalid)?;
        for status in &statuses {
            unit.set(Value::from(status.as_str()).to().map_err(of_sim)?, true);
        }
        Ok(Self { unit, traits, statuses })
    }

    #[getter]
    fn hp(&self) -> i32 {
        self.unit.hp()
    }

    #[getter]
    fn max_hp(&self) -> i32 {
        self.unit.max_hp()
    }

    /// Its weapons' names. A `weapon` is an index into them.
    #[getter]
    fn weapons(&self) -> Vec<String> {
        self.unit.attacks().iter().map(|attack| attack.name.to_string()).collect()
    }

    /// The same unit with other hit points.
    fn with_hp(&self, hp: i32) -> PyResult<Self> {
        let unit = self.unit.clone().with_hp(hp).map_err(invalid)?;
        Ok(Self { unit, traits: self.traits.clone(), statuses: self.statuses.clone() })
    }

    fn __getnewargs__(&self) -> (&str, &[String], i32, i32, &[String]) {
        (self.unit.type_name(), &self.traits, self.hp(), self.unit.xp(), &self.statuses)
    }

    fn __repr__(&self) -> String {
        format!("<{} with {} of {} hit points>", self.unit.type_name(), self.hp(), self.max_hp())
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

#[pymethods]
impl Fate {
    fn __repr__(&self) -> String {
        format!("<Fate: dies {:.4}, mean_loss {:.2}>", self.dies, self.mean_loss)
    }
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

#[pymethods]
impl Forecast {
    fn __repr__(&self) -> String {
        format!("<Forecast: dies {:.4}, untouched {:.4}>", self.dies, self.untouched)
    }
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
/// bonus in percent. A weapon that is not named is chosen as the game would. Each result is a
/// pair, the attacker first.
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
    Ok(Matchup::new((&attacker.unit, &own), (&defender.unit, &other), light))
}

#[pymethods]
impl Predictor {
    #[new]
    fn new() -> Self {
        Self(Calculator::new())
    }

    /// Its buffers hold no state, so a copy is a new one.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>) {
        (py.get_type::<Self>(), PyTuple::empty(py))
    }

    /// The true odds.
    #[pyo3(signature = (attacker, defender, weapon = None, *, terrains = None, light = 0))]
    fn odds(
        &mut self,
        py: Python<'_>,
        attacker: &Unit,
        defender: &Unit,
        weapon: Option<usize>,
        terrains: Option<(String, String)>,
        light: i32,
    ) -> PyResult<(Fate, Fate)> {
        let matchup = matchup([attacker, defender], terrains, light)?;
        let odds = py.detach(|| self.0.odds(&matchup, Weapons::new(weapon, None)));
        let odds = odds.map_err(invalid)?;
        Ok(((&odds.attacker).into(), (&odds.defender).into()))
    }

    /// The game's own prediction.
    #[pyo3(signature = (attacker, defender, weapon = None, *, terrains = None, light = 0))]
    fn predict(
        &mut self,
        py: Python<'_>,
        attacker: &Unit,
        defender: &Unit,
        weapon: Option<usize>,
        terrains: Option<(String, String)>,
        light: i32,
    ) -> PyResult<(Forecast, Forecast)> {
        let matchup = matchup([attacker, defender], terrains, light)?;
        let said = py.detach(|| self.0.predict(&matchup, Weapons::new(weapon, None)));
        let said = said.map_err(invalid)?;
        Ok((
            Forecast::new(&said.attacker, said.sampled),
            Forecast::new(&said.defender, said.sampled),
        ))
    }
}
