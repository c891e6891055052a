//! The inputs of real traces, as material for edits. `SIM` narrows them to names that start with it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::sync::LazyLock;

use sametick_core::trace::Reader;
use sametick_core::{SimKind, Value};

const MAX_STEPS: usize = 24;
const MAX_SETUP_BYTES: usize = 16_000;

pub struct Material {
    pub sim: SimKind,
    /// Each is an array of a setup and the first operations.
    pub scripts: Vec<Value>,
    /// Every distinct value that stood under each key, in any step.
    pub by_key: BTreeMap<String, Vec<Value>>,
}

impl Material {
    fn learn(&mut self, key: &str, value: &Value) {
        let known = self.by_key.entry(key.to_owned()).or_default();
        // Operations are many, so the first few of each name stand for the rest.
        let alike = |other: &&Value| other.get("op") == value.get("op");
        if known.iter().filter(alike).count() < 60 && !known.contains(value) {
            known.push(value.clone());
        }
        match value {
            Value::Array(items) => {
                items.iter().for_each(|item| self.learn(&format!("{key}[]"), item))
            }
            _ => value.entries().iter().for_each(|(key, inner)| self.learn(key, inner)),
        }
    }
}

pub static MATERIAL: LazyLock<Vec<Material>> = LazyLock::new(|| {
    let prefix = std::env::var("SIM").unwrap_or_default();
    let sims = sametick::sims().iter().filter(|sim| sim.info().name.starts_with(&prefix));
    sims.map(|sim| {
        let mut material = Material { sim: *sim, scripts: Vec::new(), by_key: BTreeMap::new() };
        let game = sim.info().name.split('.').next().unwrap();
        let folder = fs::read_dir(format!("{}/../traces/{game}", env!("CARGO_MANIFEST_DIR")));
        let mut paths: Vec<_> = folder.unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        for path in paths {
            let Ok((header, mut reader)) = Reader::open(File::open(path).unwrap()) else {
                continue;
            };
            if header.sim != sim.info().name || header.setup.to_string().len() > MAX_SETUP_BYTES {
                continue;
            }
            material.learn("setup", &header.setup);
            let steps = std::iter::from_fn(|| reader.next_step().unwrap()).take(10 * MAX_STEPS);
            let ops: Vec<Value> = steps.map(|step| step.op).collect();
            ops.iter().for_each(|op| material.learn("[]", op));
            let script = [header.setup].into_iter().chain(ops).take(MAX_STEPS);
            material.scripts.push(Value::Array(script.collect()));
        }
        material
    })
    .collect()
});
