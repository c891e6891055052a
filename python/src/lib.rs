//! `sametick._native`: the library's questions and sims, for the Python package around it.

mod errors;
mod mindustry;
mod patience;
mod question;
mod sim;
mod value;
mod wesnoth;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| sametick::cli::main(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    patience::remember_process();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(question::describe, module)?)?;
    module.add_function(wrap_pyfunction!(question::game_names, module)?)?;
    module.add_function(wrap_pyfunction!(question::ask, module)?)?;
    module.add_class::<question::Answered>()?;
    module.add_class::<sim::Sim>()?;
    module.add_class::<mindustry::World>()?;
    module.add_class::<wesnoth::Unit>()?;
    module.add_class::<wesnoth::Predictor>()?;
    module.add_class::<wesnoth::Fate>()?;
    module.add_class::<wesnoth::Forecast>()
}
