//! What matters in the tables that files hand to `wl.Descriptions()`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mlua::{Error, Result, Table, Value};

use super::script::Script;
use crate::{Input, SiteDefinition, WorkerDefinition};

pub(super) const SITE_METHOD: &str = "new_productionsite_type";
pub(super) const WORKER_METHODS: [&str; 4] =
    ["new_worker_type", "new_carrier_type", "new_soldier_type", "new_ferry_type"];

/// Lua shares equal strings and we copy them, so its own limit on memory is not enough. The whole
/// game takes under a megabyte.
const MOST_BYTES: usize = 32 << 20;
const BYTES_PER_STRING: usize = 64;
const LONGEST_STRING: usize = 4096;

/// The call that handed a table over.
pub(super) struct Origin {
    pub(super) script: Arc<Script>,
    pub(super) line: usize,
}

pub(super) struct SiteTable {
    pub(super) origin: Origin,
    /// As written: it has no worker types or hulls yet, and no input is marked as a worker.
    pub(super) definition: SiteDefinition,
    pub(super) animations: BTreeSet<String>,
}

pub(super) struct WorkerTable {
    pub(super) definition: WorkerDefinition,
    /// The `createware` lines of each of his programs.
    pub(super) jobs: BTreeMap<String, Vec<String>>,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) sites: Vec<SiteTable>,
    pub(super) workers: BTreeMap<String, WorkerTable>,
    pub(super) wares: BTreeSet<String>,
    pub(super) warnings: BTreeSet<String>,
    bytes: usize,
}

fn mistake(key: &str, expected: &str, found: &Value) -> Error {
    let found = match found {
        Value::Nil => "it is missing".to_owned(),
        Value::Integer(number) => format!("it is {number}"),
        Value::Number(number) => format!("it is {number}"),
        other => format!("it is a {}", other.type_name()),
    };
    Error::runtime(format!("`{key}` must be {expected}, but {found}"))
}

fn table(key: &str, value: Value) -> Result<Table> {
    match value {
        Value::Table(table) => Ok(table),
        other => Err(mistake(key, "a table", &other)),
    }
}

fn number(key: &str, value: &Value, most: u32) -> Result<u32> {
    let number = value.as_i64().map(|whole| whole as f64).or(value.as_f64());
    (number.filter(|n| n.fract() == 0.0 && (1.0..=most.into()).contains(n)).map(|n| n as u32))
        .ok_or_else(|| mistake(key, &format!("a whole number from 1 to {most}"), value))
}

/// The entries of a list. One that a gap or a key would hide is an error.
fn list(key: &str, value: Value) -> Result<Vec<Value>> {
    let table = table(key, value)?;
    let entries: Vec<Value> = table.sequence_values().collect::<Result<_>>()?;
    if table.pairs::<Value, Value>().nth(entries.len()).is_some() {
        return Err(Error::runtime(format!("`{key}` must be a list, with no keys or gaps")));
    }
    Ok(entries)
}

impl Found {
    pub(super) fn describe(&mut self, method: &str, value: Value, origin: Origin) -> Result<()> {
        let argument = || {
            let misuse = || Error::runtime(format!("expected `:{method} {{ ... }}`, with a table"));
            value.as_table().cloned().ok_or_else(misuse)
        };
        if method == SITE_METHOD {
            let site = self.site(&argument()?, origin)?;
            self.sites.push(site);
        } else if WORKER_METHODS.contains(&method) {
            self.worker(&argument()?)?;
        } else if method == "new_ware_type" {
            let name = self.text("name", &argument()?.get("name")?)?;
            self.wares.insert(name);
        } else if method == "modify_unit" {
            let file = origin.script.path.display();
            self.warnings.insert(format!("{file}: `modify_unit` is not applied"));
        }
        Ok(())
    }

    fn keep(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(Error::runtime(format!("the definitions need more than {limit} MiB")));
        }
        Ok(())
    }

    fn text(&mut self, key: &str, value: &Value) -> Result<String> {
        let Value::String(text) = value else { return Err(mistake(key, "a string", value)) };
        let length = text.as_bytes().len();
        if length > LONGEST_STRING {
            return Err(Error::runtime(format!("`{key}` is longer than {LONGEST_STRING} bytes")));
        }
        self.keep(BYTES_PER_STRING + length)?;
        Ok(text.to_string_lossy())
    }

    fn lines(&mut self, key: &str, value: Value) -> Result<Vec<String>> {
        let lines = (1..).zip(list(key, value)?);
        lines.map(|(at, line)| self.text(&format!("{key}[{at}]"), &line)).collect()
    }

    /// The entries of a table with names for keys, in the order of the names. It may be missing.
    fn named(&mut self, owner: &Table, key: &str) -> Result<BTreeMap<String, Value>> {
        let value: Value = owner.get(key)?;
        if value.is_nil() {
            return Ok(BTreeMap::new());
        }
        let (entries, what) = (table(key, value)?, format!("a key of {key}"));
        let pairs = entries.pairs::<Value, Value>();
        pairs.map(|pair| pair.and_then(|(k, value)| Ok((self.text(&what, &k)?, value)))).collect()
    }

    fn site(&mut self, site: &Table, origin: Origin) -> Result<SiteTable> {
        // Its script is kept for messages. Scripts may take four times the room of definitions.
        if self.sites.last().is_none_or(|last| !Arc::ptr_eq(&last.origin.script, &origin.script)) {
            self.keep(origin.script.text.len() / 4)?;
        }
        let mut definition = SiteDefinition::new(&self.text("name", &site.get("name")?)?);
        let inputs: Value = site.get("inputs")?;
        for (at, entry) in (1..).zip(if inputs.is_nil() { vec![] } else { list("inputs", inputs)? })
        {
            let entry = table(&format!("inputs[{at}]"), entry)?;
            let name = self.text(&format!("inputs[{at}].name"), &entry.get("name")?)?;
            let amount = number(&format!("inputs[{at}].amount"), &entry.get("amount")?, 255)? as u8;
            definition.inputs.push(Input { name, amount, worker: false });
        }
        for (worker, count) in self.named(site, "working_positions")? {
            let count = number(&format!("working_positions.{worker}"), &count, 255)? as usize;
            self.keep(count * (BYTES_PER_STRING + worker.len()))?;
            definition.positions.extend(std::iter::repeat_n(worker, count));
        }
        for (name, program) in self.named(site, "programs")? {
            if name != name.to_lowercase() {
                return Err(Error::runtime(format!(
                    "the program `{name}` needs a lower-case name"
                )));
            }
            let actions = table(&format!("programs.{name}"), program)?.get("actions")?;
            let lines = self.lines(&format!("programs.{name}.actions"), actions)?;
            definition.programs.insert(name, lines);
        }
        if !definition.programs.contains_key("main")
            && let Some(lines) = definition.programs.remove("work")
        {
            definition.programs.insert("main".to_owned(), lines);
        }
        let mut animations: BTreeSet<_> = self.named(site, "animations")?.into_keys().collect();
        animations.extend(self.named(site, "spritesheets")?.into_keys());
        Ok(SiteTable { origin, definition, animations })
    }

    fn worker(&mut self, worker: &Table) -> Result<()> {
        let name = self.text("name", &worker.get("name")?)?;
        let definition = match (worker.get("experience")?, worker.get("becomes")?) {
            (Value::Nil, Value::Nil) => WorkerDefinition::default(),
            (experience, becomes) => WorkerDefinition {
                experience: Some(number("experience", &experience, i32::MAX as u32)?),
                becomes: Some(self.text("becomes", &becomes)?),
            },
        };
        let mut jobs = BTreeMap::new();
        for (job, lines) in self.named(worker, "programs")? {
            let lines = self.lines(&format!("programs.{job}"), lines)?;
            let wares = lines.iter().filter_map(|line| line.strip_prefix("createware="));
            jobs.insert(job, wares.map(|ware| ware.trim().to_owned()).collect());
        }
        self.workers.insert(name, WorkerTable { definition, jobs });
        Ok(())
    }
}
