//! `sametick._native`: the library's questions and sims, for the Python package around it.

mod errors;
mod patience;
mod question;
mod sim;
mod value;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| sametick::cli::main(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(question::describe, module)?)?;
    module.add_function(wrap_pyfunction!(question::game_names, module)?)?;
    module.add_function(wrap_pyfunction!(question::ask, module)?)?;
    module.add_class::<question::Answered>()?;
    module.add_class::<sim::Sim>()
}
