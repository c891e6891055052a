//! A value of the scenario that a sweep varies.

use sametick_core::{SimError, Value, ValuePath};

#[derive(Clone, Debug)]
enum Values {
    List(Vec<Value>),
    Range { first: i128, step: i128, count: u64 },
}

/// A path and the values that it takes.
#[derive(Clone, Debug)]
pub(super) struct Parameter {
    pub(super) path: ValuePath,
    values: Values,
}

/// `FIRST..LAST` with both ends included, perhaps followed by `by STEP`.
fn parse_range(text: &str) -> Option<Values> {
    let integer = |text: &str| text.trim().parse::<i64>().ok().map(i128::from);
    let (ends, step) = text.split_once("by").unwrap_or((text, "1"));
    let (first, last) = ends.split_once("..")?;
    let first = integer(first)?;
    let last = integer(last)?;
    let step = integer(step)?;
    (step > 0 && first <= last).then(|| {
        let count = u64::try_from((last - first) / step + 1).unwrap_or(u64::MAX);
        Values::Range { first, step, count }
    })
}

impl Parameter {
    /// `values` is an array, or the text of a range.
    pub(super) fn new(path: ValuePath, values: &Value) -> Result<Self, SimError> {
        let parsed = match values {
            Value::Array(list) if !list.is_empty() => Some(Values::List(list.clone())),
            Value::String(text) => parse_range(text),
            _ => None,
        };
        let values = parsed.ok_or_else(|| {
            SimError::invalid(format!(
                "expected an array of values, or a rising range of integers such as \"1..5\" or \
                 \"0..100 by 10\"; found {}",
                values.excerpt(80)
            ))
        })?;
        Ok(Self { path, values })
    }

    /// The parameters of a `vary` table. TOML turns an unquoted `setup.x` into nested tables, which
    /// mean the same as the quoted key.
    pub(super) fn of_table(table: &Value) -> Result<Vec<Self>, SimError> {
        let mut all = Vec::new();
        for (key, values) in table.entries() {
            let of_entry = || -> Result<Vec<Self>, SimError> {
                let path: ValuePath = key.parse()?;
                if values.entries().is_empty() {
                    return Ok(vec![Self::new(path, values)?]);
                }
                let below = |inner: Self| {
                    let joined = path.segments().iter().chain(inner.path.segments());
                    Self { path: joined.cloned().collect(), values: inner.values }
                };
                Ok(Self::of_table(values)?.into_iter().map(below).collect())
            };
            all.extend(of_entry().map_err(|error| error.within(key.as_str()))?);
        }
        Ok(all)
    }

    pub(super) fn count(&self) -> u64 {
        match &self.values {
            Values::List(list) => list.len() as u64,
            Values::Range { count, .. } => *count,
        }
    }

    /// `index` is below the count.
    pub(super) fn value(&self, index: u64) -> Value {
        match &self.values {
            Values::List(list) => list[index as usize].clone(),
            Values::Range { first, step, .. } => Value::Integer(first + step * i128::from(index)),
        }
    }
}
