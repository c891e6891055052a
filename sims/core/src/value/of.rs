//! Building a [`Value`] from a typed one, as if it had been written as JSON and read back.

use serde::ser::{self, Serialize};

use super::Value;
use super::parse::{narrow, object_of};
use crate::SimError;

type Built = Result<Value, SimError>;

impl ser::Error for SimError {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::invalid(cause)
    }
}

pub(super) struct Builder;

/// An array or object under construction, and the enum variant that it belongs to, if any.
pub(super) struct Parts<T> {
    parts: Vec<T>,
    variant: Option<&'static str>,
}

type Items = Parts<Value>;
type Entries = Parts<(String, Value)>;

impl<T> Parts<T> {
    fn new(length: usize, variant: Option<&'static str>) -> Result<Self, SimError> {
        Ok(Self { parts: Vec::with_capacity(length), variant })
    }
}

fn tagged(variant: Option<&str>, value: Value) -> Value {
    match variant {
        Some(variant) => Value::object([(variant, value)]),
        None => value,
    }
}

macro_rules! integers {
    ($($method:ident $type:ty)*) => {$(
        fn $method(self, number: $type) -> Built {
            Ok(Value::Integer(number.into()))
        }
    )*};
}

impl ser::Serializer for Builder {
    type Ok = Value;
    type Error = SimError;
    type SerializeSeq = Items;
    type SerializeTuple = Items;
    type SerializeTupleStruct = Items;
    type SerializeTupleVariant = Items;
    type SerializeMap = Entries;
    type SerializeStruct = Entries;
    type SerializeStructVariant = Entries;

    integers! {
        serialize_i8 i8 serialize_i16 i16 serialize_i32 i32 serialize_i64 i64
        serialize_u8 u8 serialize_u16 u16 serialize_u32 u32 serialize_u64 u64
    }

    fn serialize_i128(self, number: i128) -> Built {
        let fits = (i64::MIN.into()..=u64::MAX.into()).contains(&number);
        if fits { Ok(Value::Integer(number)) } else { number.to_string().parse() }
    }

    fn serialize_u128(self, number: u128) -> Built {
        number.to_string().parse()
    }

    fn serialize_bool(self, flag: bool) -> Built {
        Ok(Value::Bool(flag))
    }

    fn serialize_f32(self, number: f32) -> Built {
        Ok(if number.is_finite() { Value::Float(number) } else { Value::Null })
    }

    fn serialize_f64(self, wide: f64) -> Built {
        if wide.is_finite() { narrow(wide).map_err(SimError::invalid) } else { Ok(Value::Null) }
    }

    fn serialize_char(self, letter: char) -> Built {
        Ok(Value::String(letter.into()))
    }

    fn serialize_str(self, text: &str) -> Built {
        Ok(text.into())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Built {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Built {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Built {
        inner.serialize(self)
    }

    fn serialize_unit(self) -> Built {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Built {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Built {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, inner: &T) -> Built {
        inner.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        inner: &T,
    ) -> Built {
        Ok(tagged(Some(variant), inner.serialize(self)?))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items, SimError> {
        Parts::new(length.unwrap_or(0), None)
    }

    fn serialize_tuple(self, length: usize) -> Result<Items, SimError> {
        Parts::new(length, None)
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Items, SimError> {
        Parts::new(length, None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Items, SimError> {
        Parts::new(length, Some(variant))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Entries, SimError> {
        Parts::new(length.unwrap_or(0), None)
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Entries, SimError> {
        Parts::new(length, None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Entries, SimError> {
        Parts::new(length, Some(variant))
    }
}

macro_rules! arrays {
    ($($kind:ident $method:ident)*) => {$(
        impl ser::$kind for Items {
            type Ok = Value;
            type Error = SimError;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), SimError> {
                self.parts.push(item.serialize(Builder)?);
                Ok(())
            }

            fn end(self) -> Built {
                Ok(tagged(self.variant, Value::Array(self.parts)))
            }
        }
    )*};
}

arrays! {
    SerializeSeq serialize_element
    SerializeTuple serialize_element
    SerializeTupleStruct serialize_field
    SerializeTupleVariant serialize_field
}

macro_rules! structs {
    ($($kind:ident)*) => {$(
        impl ser::$kind for Entries {
            type Ok = Value;
            type Error = SimError;

            fn serialize_field<T: Serialize + ?Sized>(
                &mut self,
                key: &'static str,
                value: &T,
            ) -> Result<(), SimError> {
                self.parts.push((key.to_owned(), value.serialize(Builder)?));
                Ok(())
            }

            fn end(self) -> Built {
                Ok(tagged(self.variant, object_of(self.parts).map_err(SimError::invalid)?))
            }
        }
    )*};
}

structs! { SerializeStruct SerializeStructVariant }

impl ser::SerializeMap for Entries {
    type Ok = Value;
    type Error = SimError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), SimError> {
        let key = match key.serialize(Builder)? {
            Value::String(key) => key,
            key @ (Value::Bool(_) | Value::Integer(_) | Value::Float(_)) => key.to_string(),
            _ => return Err(SimError::invalid("key must be a string")),
        };
        self.parts.push((key, Value::Null));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), SimError> {
        let entry = self.parts.last_mut().ok_or_else(|| SimError::invalid("a value has no key"))?;
        entry.1 = value.serialize(Builder)?;
        Ok(())
    }

    fn end(self) -> Built {
        object_of(self.parts).map_err(SimError::invalid)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Serialize;

    use super::*;

    #[derive(Serialize)]
    enum Shape {
        Unit,
        Newtype(Option<u8>),
        Tuple(char, ()),
        Struct { wide: f64, narrow: f32 },
    }

    #[derive(Serialize)]
    struct Flattened {
        key: i128,
        #[serde(flatten)]
        rest: BTreeMap<&'static str, u64>,
    }

    #[track_caller]
    fn assert_as_through_text(typed: impl Serialize) {
        let text = serde_json::to_string(&typed).ok();
        assert_eq!(Value::of(&typed).ok(), text.and_then(|text| text.parse().ok()));
    }

    #[test]
    fn a_value_is_what_its_json_would_read_as() {
        assert_as_through_text([Shape::Unit, Shape::Newtype(None), Shape::Tuple('é', ())]);
        for (wide, narrow) in [(0.1, -0.0), (7.038531e-26, 1e-45), (f64::NAN, 3.0), (1e300, 0.0)] {
            assert_as_through_text(Shape::Struct { wide, narrow });
        }
        assert_as_through_text((i64::MIN, u64::MAX, u128::MAX, f32::INFINITY));
        assert_as_through_text(BTreeMap::from([(-1, true), (2, false)]));
        assert_as_through_text(BTreeMap::from([((1, 2), 3)]));
        for repeated in ["other", "key"] {
            assert_as_through_text(Flattened { key: -5, rest: BTreeMap::from([(repeated, 1)]) });
        }
    }
}
