//! What is registered and loaded so far.

use std::collections::{BTreeMap, BTreeSet};

use super::definition::Definition;
use super::kinds::Kind;
use super::warnings::Warnings;
use crate::files::lua::script::Origin;
use crate::files::units::Units;
use crate::files::{Soldier, WorkerEntry};

/// How an entry of `register.lua` meets another of its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clash {
    Replace,
    Skip,
    Unsaid,
}

/// A file of one of the packs.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct PackFile {
    pub(super) pack: usize,
    pub(super) inner: String,
}

#[derive(Clone)]
pub(super) struct Registration {
    pub(super) file: PackFile,
    pub(super) clash: Clash,
    /// What the file defined when it was run although no `register.lua` names it.
    pub(super) draft: Option<Definition>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum Phase {
    /// Units cannot be used yet.
    #[default]
    Registering,
    /// This file, which is not registered, is run to see what it defines.
    Drafting(PackFile),
    Loading,
}

/// An add-on's tribe.
pub(super) struct NewTribe {
    pub(super) name: String,
    pub(super) file: PackFile,
    /// The path of the script that calls `new_tribe`.
    pub(super) script: String,
}

#[derive(Clone)]
pub(super) struct Loaded {
    pub(super) kind: Kind,
    pub(super) descname: Option<String>,
    pub(super) origin: Option<Origin>,
}

#[derive(Default)]
pub(super) struct World {
    pub(super) phase: Phase,
    /// The add-ons' entries that have won.
    pub(super) registry: BTreeMap<String, Registration>,
    /// Those that have lost.
    pub(super) dropped: Vec<(String, Registration)>,
    pub(super) new_tribes: Vec<NewTribe>,
    pub(super) loaded: BTreeMap<String, Loaded>,
    /// The loaded names, oldest first.
    pub(super) order: Vec<String>,
    /// The names whose files are running.
    pub(super) asked: Vec<String>,
    /// The names whose tables are being gone through.
    pub(super) defining: Vec<String>,
    pub(super) units: Units,
    /// Per site, all that its programs make or once made.
    pub(super) outputs: BTreeMap<String, BTreeSet<String>>,
    /// Per tribe, its `soldier`, `port` and so on.
    pub(super) specials: BTreeMap<String, BTreeMap<&'static str, String>>,
    /// Per tribe, the buildings in its own table.
    pub(super) listed: BTreeMap<String, Vec<String>>,
    /// By worker type.
    pub(super) soldiers: BTreeMap<String, Soldier>,
    /// The wares of the add-ons' hulls.
    pub(super) hulls: BTreeMap<String, Vec<String>>,
    /// The names that files in mid-work use and nothing defines.
    pub(super) undefined: BTreeSet<String>,
    /// Per file, what the game would refuse in it and was overlooked.
    pub(super) flaws: BTreeMap<String, BTreeSet<String>>,
    pub(super) warnings: Warnings,
}

impl World {
    /// The loaded worker of this name. A worker that nothing defines is `None`.
    pub(super) fn worker(&self, name: &str) -> Option<&WorkerEntry> {
        self.units.workers.get(name)
    }
}
