//! `wesnoth.wml` (spec 10.3).

use std::collections::BTreeMap;

use sametick_core::{Context, Evidence, Generator, MemoryFolder, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::TITLE;
use crate::files::{Node, Preprocessor, units};
use crate::{UnitType, VERSION};

const MAIN: &str = "main.cfg";

/// The sim `wesnoth.wml`, over a [`Preprocessor`]. It keeps nothing between operations.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WmlSim;

/// The start of `wesnoth.wml`, which is empty.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WmlSetup {}

/// An operation of `wesnoth.wml`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct WmlOp(Op);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Op {
    /// Preprocesses and parses `main.cfg`.
    Parse(Texts),
    /// Reads the unit types that `main.cfg` adds to the core.
    Types(Texts),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Texts {
    /// Texts by path.
    files: BTreeMap<String, String>,
    /// The macros that exist beforehand.
    #[serde(default)]
    defines: Vec<String>,
}

/// What a step of `wesnoth.wml` shows.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct WmlObservation {
    /// After `parse`: `[keys, children]`, or null for any error.
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<Option<Tree>>,
    /// Why the tree is null, in sametick's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// After `types`: those that the files add.
    #[serde(skip_serializing_if = "Option::is_none")]
    types: Option<BTreeMap<String, UnitType>>,
}

/// A node: its `[key, value]` pairs sorted by key, and its `[tag, node]` children.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Tree(Vec<(String, String)>, Vec<(String, Tree)>);

impl Tree {
    fn of(node: &Node) -> Self {
        let recorded = |value| match value {
            "true" => "yes",
            "false" => "no",
            "-0" => "0",
            other => other,
        };
        let keys = node.keys().map(|(key, value)| (key.to_owned(), recorded(value).to_owned()));
        let children = node.children().map(|(tag, child)| (tag.to_owned(), Self::of(child)));
        Self(keys.collect(), children.collect())
    }
}

impl Sim for WmlSim {
    const INFO: SimInfo = SimInfo::new("wesnoth.wml", "The game's markup, and unit types from it")
        .original(TITLE, VERSION)
        .evidence(&[Evidence::Played, Evidence::Called])
        .example(include_str!("../../scenarios/wml.toml"));
    type Setup = WmlSetup;
    type Op = WmlOp;
    type Observation = WmlObservation;
    type State = ();

    fn new(_: WmlSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self)
    }

    fn apply(&mut self, op: WmlOp, context: &mut Context<'_>) -> Result<WmlObservation, SimError> {
        let (Op::Parse(texts) | Op::Types(texts)) = &op.0;
        let mut folder = MemoryFolder::new("");
        for (path, text) in &texts.files {
            let inserted = folder.insert(path, text.as_str());
            inserted
                .map_err(|error| SimError::invalid(error).within(path.as_str()).within("files"))?;
        }
        if !texts.files.contains_key(MAIN) {
            return Err(SimError::invalid(format_args!("there is no `{MAIN}`")).within("files"));
        }
        let mut wml = Preprocessor::new();
        texts.defines.iter().for_each(|name| wml.define(name));

        let mut seen = WmlObservation::default();
        if matches!(op.0, Op::Parse(_)) {
            let tree = wml.read(&folder, MAIN);
            seen.error = tree.as_ref().err().map(ToString::to_string);
            seen.tree = Some(tree.ok().as_ref().map(Tree::of));
        } else {
            let content = units::read_file(&mut wml, &folder, MAIN).map_err(SimError::invalid)?;
            content.notes.iter().for_each(|note| context.warn(note));
            let added = content.catalog.types().filter(|(name, _)| content.adds(name));
            seen.types =
                Some(added.map(|(name, facts)| (name.to_owned(), facts.clone())).collect());
        }
        context.spend(wml.work() as u64)?;
        Ok(seen)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        None
    }

    fn rng_setup(_: u64) -> Option<Value> {
        None
    }

    fn save(&self) {}

    fn restore((): (), _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self)
    }
}
