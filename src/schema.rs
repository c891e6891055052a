//! JSON Schemas of a sim's types.
//!
//! ```
//! use sametick::schema::{Part, schema};
//! use sametick_core::SimKind;
//!
//! let sim = SimKind::find(sametick::sims(), "mindustry.factory")?;
//! assert!(schema(&sim, Part::Op).to_string().contains("place_schematic"));
//! # Ok::<(), sametick_core::UnknownName>(())
//! ```

use std::collections::BTreeSet;

use sametick_core::{SimKind, UnknownName};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value as Json, json};

/// What a schema describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// A header's `setup`.
    Setup,
    /// A step's `in`.
    Op,
    /// A step's `out`, with everything observed.
    Observation,
    /// A whole scenario file.
    Scenario,
}

/// A self-contained schema in draft 2020-12.
pub fn schema(sim: &SimKind, part: Part) -> Json {
    let settings = SchemaSettings::draft2020_12();
    let dialect = settings.meta_schema.clone();
    let settings = if part == Part::Observation { settings.for_serialize() } else { settings };
    let mut generator = settings.into_generator();
    let types = sim.schemas(&mut generator);
    let mut definitions = generator.take_definitions(true);
    let mut root = match part {
        Part::Setup => types.setup.to_value(),
        Part::Op => types.op.to_value(),
        Part::Observation => types.observation.to_value(),
        Part::Scenario => scenario(sim, types.setup.to_value(), types.op.to_value()),
    };
    if let Some(definition) = referenced(&root).and_then(|name| definitions.get(name)) {
        root = definition.clone();
    }
    let mut used = Map::new();
    move_used(&root, &mut definitions, &mut used);
    let mut whole = Map::from_iter([("$schema".to_owned(), json!(dialect))]);
    whole.extend(root.as_object().cloned().unwrap_or_default());
    if !used.is_empty() {
        whole.insert("$defs".to_owned(), used.into());
    }
    whole.into()
}

fn scenario(sim: &SimKind, setup: Json, op: Json) -> Json {
    let count = json!({"type": "integer", "minimum": 0});
    let names = json!({"type": "array", "items": {"type": "string"}});
    let object = |required: &[&str], properties: Json| {
        json!({
            "type": "object",
            "required": required,
            "properties": properties,
            "additionalProperties": false,
        })
    };
    let step = object(&["in"], json!({"in": op, "skip": count, "repeat": count, "observe": names}));
    let sweep =
        json!({"seeds": count, "seed": count, "observe": names, "vary": {"type": "object"}});
    let properties = json!({
        "sim": {"const": sim.info().name},
        "about": {"type": "string"},
        "observe": names,
        "setup": setup,
        "steps": {"type": "array", "items": step},
        "sweep": object(&[], sweep),
    });
    object(&["sim"], properties)
}

fn referenced(schema: &Json) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix("#/$defs/")
}

fn move_used(schema: &Json, unused: &mut Map<String, Json>, used: &mut Map<String, Json>) {
    if let Some((name, definition)) = referenced(schema).and_then(|name| unused.remove_entry(name))
    {
        move_used(&definition, unused, used);
        used.insert(name, definition);
    }
    let entries = schema.as_object().into_iter().flat_map(Map::values);
    for inner in entries.chain(schema.as_array().into_iter().flatten()) {
        move_used(inner, unused, used);
    }
}

/// The top-level keys that a sim's observations can have.
#[derive(Clone, Debug)]
pub(crate) struct ObservationKeys {
    named: BTreeSet<String>,
    /// Whether the keys depend on the input, so that any may be right.
    open: bool,
}

impl ObservationKeys {
    pub(crate) fn of(sim: &SimKind) -> Self {
        let root = schema(sim, Part::Observation);
        let mut keys = Self { named: BTreeSet::new(), open: false };
        keys.collect(&root, &root["$defs"]);
        keys.open |= keys.named.is_empty();
        keys
    }

    fn collect(&mut self, schema: &Json, definitions: &Json) {
        self.named
            .extend(schema["properties"].as_object().into_iter().flat_map(Map::keys).cloned());
        self.open |= !matches!(schema["additionalProperties"], Json::Null | Json::Bool(false));
        let variants = ["allOf", "anyOf", "oneOf"].map(|key| schema[key].as_array());
        let target = referenced(schema).map(|name| &definitions[name]);
        for inner in variants.into_iter().flatten().flatten().chain(target) {
            self.collect(inner, definitions);
        }
    }

    pub(crate) fn check(&self, key: &str) -> Result<(), UnknownName> {
        if self.open || self.named.contains(key) {
            return Ok(());
        }
        Err(UnknownName::new("observation", key, self.named.iter().map(String::as_str)))
    }
}
