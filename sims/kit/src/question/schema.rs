//! Reading a question's fields from its schema.

use std::fmt;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::field::{Attribute, Field, FieldKind};
use crate::input::attached;

const DEFAULT_MIB: u64 = 32;

/// A question's schema, with the fields that it requires.
pub(super) fn of_question<Q: Default + Serialize + JsonSchema>() -> Json {
    let mut schema = schema_of::<Q>(SchemaSettings::draft2020_12());
    let required: Vec<String> =
        fields::<Q>().into_iter().filter(|it| it.is_required).map(|it| it.name).collect();
    for name in &required {
        if let Some(property) = schema["properties"][name].as_object_mut() {
            property.remove("default");
        }
    }
    schema["required"] = required.into();
    schema["additionalProperties"] = false.into();
    schema
}

pub(super) fn of_answer<A: JsonSchema>() -> Json {
    schema_of::<A>(SchemaSettings::draft2020_12().for_serialize())
}

fn schema_of<T: JsonSchema>(settings: SchemaSettings) -> Json {
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// The fields of `Q` in the order of their declaration.
///
/// # Panics
/// If `Q` has a field that no flag can spell, which is a fault in the program.
pub(super) fn fields<Q: Default + Serialize + JsonSchema>() -> Vec<Field> {
    let schema =
        schema_of::<Q>(SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true));
    let mut heading = None;
    let mut fields = Vec::new();
    for (name, default) in defaults::<Q>() {
        let property = &schema["properties"][&name];
        let attribute = match property.get("x-flag") {
            Some(given) => Attribute::deserialize(given).unwrap_or_else(|e| panic!("{name}: {e}")),
            None => Attribute::default(),
        };
        let value = without_null(property);
        let is_list = has_type(value, "array");
        let kind = kind_of(if is_list { &value["items"] } else { value })
            .unwrap_or_else(|| panic!("no flag can spell the field `{name}`: {property}"));
        heading = attribute.heading.or(heading);
        let help = property["description"].as_str().unwrap_or_default();
        fields.push(Field {
            help: help.split('\n').map(str::trim).collect::<Vec<_>>().join(" "),
            value_name: attribute.value.unwrap_or_else(|| value_name(&name, &kind)),
            name,
            kind,
            is_list,
            default: if default.is_object() { Json::Null } else { default },
            is_argument: attribute.argument,
            is_required: attribute.required,
            heading: heading.clone(),
            most_mib: attribute.mib.unwrap_or(DEFAULT_MIB),
            alias: attribute.alias,
            is_split: attribute.split,
            requires: attribute.requires,
            conflicts: attribute.conflicts,
            named_in: attribute.named_in,
        });
    }
    fields
}

/// A schema sorts its keys, but serialising keeps their order.
fn defaults<Q: Default + Serialize>() -> Vec<(String, Json)> {
    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Vec<(String, Json)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a struct")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    attached::with(&mut Vec::new(), || serde_json::to_string(&Q::default()))
        .and_then(|text| serde_json::Deserializer::from_str(&text).deserialize_map(InOrder))
        .expect("a question is a struct with named fields")
}

fn has_type(schema: &Json, name: &str) -> bool {
    schema["type"] == name
        || schema["type"].as_array().is_some_and(|all| all.contains(&name.into()))
}

/// What an `Option` holds.
fn without_null(schema: &Json) -> &Json {
    match schema["anyOf"].as_array().map(Vec::as_slice) {
        Some([inner, null]) if null["type"] == "null" => inner,
        _ => schema,
    }
}

fn kind_of(schema: &Json) -> Option<FieldKind> {
    let mut names = Vec::new();
    collect_choices(schema, &mut names);
    Some(match schema["x-input"].as_str() {
        Some("file") => FieldKind::File,
        Some("folder") => FieldKind::Dir,
        Some(_) => FieldKind::Input,
        None if !names.is_empty() => FieldKind::Choice { names },
        None if has_type(schema, "boolean") => FieldKind::Switch,
        None if has_type(schema, "integer") => integer_kind(schema),
        None if has_type(schema, "number") => FieldKind::Number,
        None if has_type(schema, "string") => FieldKind::Text,
        None => return None,
    })
}

fn collect_choices(schema: &Json, names: &mut Vec<String>) {
    let listed = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    names.extend(listed.filter_map(Json::as_str).map(str::to_owned));
    for variant in schema["oneOf"].as_array().into_iter().flatten() {
        collect_choices(variant, names);
    }
}

fn integer_kind(schema: &Json) -> FieldKind {
    let (least, most) = match schema["format"].as_str() {
        Some("int32") => (i32::MIN.into(), i32::MAX as u64),
        Some("uint32") => (0, u32::MAX.into()),
        Some("int64" | "int") => (i64::MIN, i64::MAX as u64),
        _ => (0, u64::MAX),
    };
    FieldKind::Integer {
        least: schema["minimum"].as_i64().unwrap_or(least),
        most: schema["maximum"].as_u64().unwrap_or(most),
    }
}

fn value_name(name: &str, kind: &FieldKind) -> String {
    match kind {
        FieldKind::Integer { .. } | FieldKind::Number => "N".to_owned(),
        FieldKind::File => "FILE".to_owned(),
        FieldKind::Dir => "DIR".to_owned(),
        _ => name.to_uppercase(),
    }
}
