//! Python's objects and a trace's values, with no text between them.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyString, PyTuple};
use sametick_core::Value;

use crate::errors::malformed;

/// As deep as a line of a trace may nest. It also ends a list that holds itself.
const DEEPEST: usize = 127;

pub(crate) fn from_python(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    read(object, 0)
}

fn read(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    if depth > DEEPEST {
        return Err(malformed(format_args!("nested more than {DEEPEST} levels deep")));
    }
    Ok(if object.is_none() {
        Value::Null
    } else if let Ok(flag) = object.cast::<PyBool>() {
        Value::Bool(flag.is_true())
    } else if let Ok(text) = object.cast::<PyString>() {
        Value::String(text.to_cow()?.into_owned())
    } else if let Ok(fraction) = object.cast::<PyFloat>() {
        let fraction = fraction.value() as f32;
        if !fraction.is_finite() {
            return Err(malformed(format_args!("{object} is no finite binary32")));
        }
        Value::Float(fraction)
    } else if let Ok(entries) = object.cast::<PyDict>() {
        let entry = |(key, inner): (Bound<'_, PyAny>, _)| {
            let key = key.extract().map_err(|_| malformed("a dict's keys must be strings"))?;
            Ok((key, read(&inner, depth + 1)?))
        };
        Value::Object(entries.iter().map(entry).collect::<PyResult<_>>()?)
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let items = object.try_iter()?.map(|item| read(&item?, depth + 1));
        Value::Array(items.collect::<PyResult<_>>()?)
    } else if let Ok(number) = object.extract() {
        Value::Integer(number)
    } else {
        return Err(malformed(format_args!(
            "a trace cannot hold this {}",
            object.get_type().name()?
        )));
    })
}

pub(crate) fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Integer(number) => match i64::try_from(*number) {
            Ok(small) => small.into_bound_py_any(py),
            Err(_) => number.into_bound_py_any(py),
        },
        // The number that `json.loads` reads from a trace: 0.4, and not 0.4000000059604645.
        Value::Float(fraction) => fraction.to_string().parse::<f64>()?.into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let items: PyResult<Vec<_>> = items.iter().map(|item| to_python(py, item)).collect();
            Ok(PyList::new(py, items?)?.into_any())
        }
        Value::Object(entries) => {
            let dict = PyDict::new(py);
            for (key, inner) in entries {
                dict.set_item(key, to_python(py, inner)?)?;
            }
            Ok(dict.into_any())
        }
    }
}
