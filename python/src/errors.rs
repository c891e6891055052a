//! The library's refusals as the package's exceptions.

use std::fmt::Display;

use pyo3::{PyErr, import_exception};
use sametick_core::{SimError, SimErrorKind};
use sametick_kit::ErrorKind;

import_exception!(sametick._errors, InvalidInputError);
import_exception!(sametick._errors, MalformedError);
import_exception!(sametick._errors, OverBudgetError);

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    InvalidInputError::new_err(cause.to_string())
}

pub(crate) fn malformed(cause: impl Display) -> PyErr {
    MalformedError::new_err(cause.to_string())
}

pub(crate) fn of_question(error: impl Into<sametick_kit::Error>) -> PyErr {
    let error = error.into();
    match error.kind() {
        ErrorKind::Malformed => malformed(error),
        ErrorKind::OverBudget => OverBudgetError::new_err(error.to_string()),
        _ => invalid(error),
    }
}

pub(crate) fn of_sim(error: SimError) -> PyErr {
    match error.kind() {
        SimErrorKind::UnknownKey => malformed(error),
        SimErrorKind::OverBudget => OverBudgetError::new_err(error.to_string()),
        _ => invalid(error),
    }
}
