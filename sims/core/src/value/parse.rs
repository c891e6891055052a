//! Building a [`Value`] from any self-describing format.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{Value, shortened};

/// The binary32 nearest to the decimal that was parsed into `wide`.
///
/// Rounding twice is wrong only when the first rounding lands halfway between two binary32
/// values, as it does for 7.038531e-26. There, the shortest decimal for `wide` is the one written.
pub(super) fn narrow(wide: f64) -> Result<Value, String> {
    const DROPPED_BITS: u64 = (1 << 29) - 1;
    let halfway = wide.to_bits() & DROPPED_BITS == 1 << 28;
    let subnormal = wide != 0.0 && wide.abs() < f64::from(f32::MIN_POSITIVE);
    let number = if halfway || subnormal {
        format!("{wide:e}").parse().unwrap_or(f32::NAN)
    } else {
        wide as f32
    };
    if number.is_finite() {
        Ok(Value::Float(number))
    } else {
        Err(format!("{wide:e} does not fit a binary32"))
    }
}

/// An object of these entries, unless a key repeats.
pub(super) fn object_of(entries: Vec<(String, Value)>) -> Result<Value, String> {
    match repeated_key(&entries) {
        Some(key) => Err(format!("the key `{}` stands twice", shortened(key, 80))),
        None => Ok(Value::Object(entries)),
    }
}

fn repeated_key(entries: &[(String, Value)]) -> Option<&str> {
    let keys = || entries.iter().map(|(key, _)| key.as_str());
    if entries.len() <= 16 {
        return keys()
            .enumerate()
            .find(|&(at, key)| keys().take(at).any(|k| k == key))
            .map(|k| k.1);
    }
    let mut sorted: Vec<&str> = keys().collect();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

/// Spare room would triple the memory of a line of small arrays and objects.
fn without_spare_room<T>(mut items: Vec<T>) -> Vec<T> {
    if items.len() > 64 || items.len() == items.capacity() {
        items.shrink_to_fit();
        return items;
    }
    // Shrinking a small one in place leaves a gap that the next one is too large for.
    let mut exact = Vec::with_capacity(items.len());
    exact.append(&mut items);
    exact
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E: Error>(self, wide: f64) -> Result<Value, E> {
        narrow(wide).map_err(E::custom)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            items.push(item);
        }
        Ok(Value::Array(without_spare_room(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        object_of(without_spare_room(entries)).map_err(A::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}
