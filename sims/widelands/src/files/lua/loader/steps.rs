//! The order in which a new game loads (add-on spec, sections 3 and 5).

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::{SCHOOL, TRIBE, UNFINISHED};
use super::registering::introduces_a_tribe;
use super::world::{PackFile, Phase};
use super::{Loader, Mode};
use crate::files::FileErrorKind;
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::pack::Pack;
use crate::files::lua::tree::file_name;
use crate::files::units::Units;

/// An add-on that takes part, and all its files.
type Part = (usize, Vec<String>);

impl Loader<'_> {
    /// Returns the errors of the files that were passed over.
    pub(super) fn start_game(&self, players: &[String]) -> Fallible<Vec<Fault>> {
        let parts = self.parts()?;
        for (pack, files) in parts.iter().filter(|part| self.pack(part.0).category() == "tribes") {
            for inner in files.iter().filter(|inner| introduces_a_tribe(inner)) {
                self.introduce_tribe(PackFile { pack: *pack, inner: inner.clone() })?;
            }
        }
        // QUIRK: add-on section 3, case `order-of-scripts`. These steps run twice.
        for _ in 0..2 {
            self.world_mut().registry.clear();
            self.world_mut().dropped.clear();
            self.run_in_each(&parts, "preload.lua")?;
            parts.iter().try_for_each(|(pack, files)| self.register_all(*pack, files))?;
        }
        self.register_the_game_s_units();
        let mut passed_over = self.see_to_unregistered_files(&parts)?;
        self.world_mut().phase = Phase::Loading;
        self.run_in_each(&parts, "postload.lua")?;
        self.load_tribes(players)?;
        self.check_tribes()?;
        if self.mode == Mode::Forgiving {
            passed_over.extend(self.load_the_rest()?);
            self.guess_tribes();
        }
        Ok(passed_over)
    }

    /// First the `tribes` add-ons, then the `world` ones.
    fn parts(&self) -> Fallible<Vec<Part>> {
        let tree = &self.sandbox.tree;
        let mut parts = Vec::new();
        for category in ["tribes", "world"] {
            for (index, pack) in tree.packs.iter().enumerate() {
                let is_taken = pack.offered().is_some() || self.mode == Mode::Forgiving;
                if pack.is_add_on() && is_taken && pack.category() == category {
                    parts.push((index, tree.files(index, "")?));
                }
            }
        }
        Ok(parts)
    }

    fn run_in_each(&self, parts: &[Part], script: &str) -> Fallible<()> {
        for (pack, files) in parts {
            if files.iter().any(|inner| inner == script) {
                self.sandbox.run(self.lua, &self.pack(*pack).in_tree(script))?;
            }
        }
        Ok(())
    }

    fn see_to_unregistered_files(&self, parts: &[Part]) -> Fallible<Vec<Fault>> {
        const TOPIC: &str = "files that the game does not run";
        let mut passed_over = Vec::new();
        for (index, pack) in self.sandbox.tree.packs.iter().enumerate() {
            if !pack.is_add_on() {
                passed_over.extend(self.draft(index, &self.scripts_of_data_folder(index)?)?);
            }
        }
        for (index, files) in parts {
            let pack = self.pack(*index);
            let scripts = self.unregistered(*index, files);
            let takes_effect =
                |inner: &String| matches!(file_name(inner), "register.lua" | "postload.lua");
            let is_wanted = match pack.named.as_deref() {
                _ if pack.offered().is_none() => true,
                Some("") => !files.iter().any(takes_effect),
                Some(_) => scripts.iter().any(|inner| pack.is_asked_for(inner)),
                None => false,
            };
            if scripts.is_empty()
                && !files
                    .iter()
                    .any(|it| takes_effect(it) || it.ends_with("init.lua") || it == "preload.lua")
            {
                let top = pack.root.describe("");
                self.warn(TOPIC, format!("{top} has no `preload.lua`, `postload.lua`, `register.lua` or tribe, so it changes nothing"));
            } else if self.mode == Mode::Forgiving && is_wanted && !scripts.is_empty() {
                self.warn(TOPIC, format!(
                    "{}: the game runs no `init.lua` without a `register.lua` beside it; here such a \
                     file's sites replace the game's, or join the tribe that their names suggest",
                    pack.root.describe("")
                ));
                passed_over.extend(self.draft(*index, &scripts)?);
            } else {
                for inner in scripts {
                    let file = pack.root.describe(&inner);
                    self.warn(TOPIC, format!("{file} never runs: no `register.lua` is beside it"));
                }
            }
        }
        Ok(passed_over)
    }

    fn load_tribes(&self, players: &[String]) -> Fallible<()> {
        if players.is_empty() {
            return Units::shipped()
                .tribes
                .keys()
                .try_for_each(|it| self.need(it, TRIBE).map(drop));
        }
        for tribe in players {
            if !self.is_known(tribe) {
                // The mistake is the asker's, so it is no refusal.
                return Err(Fault::new(FileErrorKind::Unsupported, self.unknown(tribe, TRIBE)));
            }
            self.need(tribe, TRIBE)?;
        }
        Ok(())
    }

    fn check_tribes(&self) -> Fallible<()> {
        let world = self.world();
        let mut owners = BTreeMap::new();
        for (tribe, members) in &world.units.tribes {
            let own = members.buildings.iter().filter(|it| !UNFINISHED.has(world.loaded[*it].kind));
            for building in own {
                if let Some(other) = owners.insert(building, tribe) {
                    let cause = format!("`{building}` belongs to both `{other}` and `{tribe}`");
                    return Err(Fault::invalid(cause));
                }
            }
            let schools =
                world.listed[tribe].iter().filter(|it| SCHOOL.has(world.loaded[*it].kind));
            let shares: Vec<_> = schools.map(|school| world.units.shares.get(school)).collect();
            if shares.is_empty() {
                return Err(Fault::invalid(format!("the tribe `{tribe}` lists no training site")));
            } else if let Some(total @ ..100) = shares.into_iter().sum::<Option<i64>>() {
                return Err(Fault::invalid(format!(
                    "the `trainingsites_max_percent` of the training sites of `{tribe}` add up to \
                     {total}, and must reach 100"
                )));
            }
        }
        Ok(())
    }

    /// Loads what the game never asks for, so that it can be measured. That leaves the units that
    /// the game has as they are.
    fn load_the_rest(&self) -> Fallible<Vec<Fault>> {
        let mut played = self.world().units.clone();
        let rest: Vec<(String, PackFile)> = {
            let world = self.world();
            let tribes = world.new_tribes.iter().map(|tribe| (&tribe.name, &tribe.file));
            let all = tribes.chain(world.registry.iter().map(|(name, entry)| (name, &entry.file)));
            all.map(|(name, file)| (name.clone(), file.clone())).collect()
        };
        let mut passed_over = Vec::new();
        for (name, file) in rest {
            let pack = self.pack(file.pack);
            let is_picked = pack.is_asked_for(&file.inner) && pack.named.as_deref() != Some("");
            match self.load(&name) {
                Err(fault) if is_picked || pack.offered().is_none() || !fault.is_a_refusal() => {
                    return Err(fault);
                }
                Err(fault) => passed_over.push(fault),
                Ok(_) => {}
            }
        }
        let units = &mut self.world_mut().units;
        units.sites.append(&mut played.sites);
        units.buildings.append(&mut played.buildings);
        units.workers.append(&mut played.workers);
        units.tribes.append(&mut played.tribes);
        Ok(passed_over)
    }

    /// The names that come from the path that was named, and whether that is a whole add-on.
    pub(super) fn asked_for(&self) -> (BTreeSet<String>, bool) {
        let world = self.world();
        let dropped = world.dropped.iter().map(|(name, entry)| (name, entry));
        let entries = world.registry.iter().chain(dropped);
        let own =
            entries.filter(|(_, entry)| self.pack(entry.file.pack).is_asked_for(&entry.file.inner));
        let is_whole = |pack: &Pack| pack.is_add_on() && pack.named.as_deref() == Some("");
        (own.map(|(name, _)| name.clone()).collect(), self.sandbox.tree.packs.iter().any(is_whole))
    }
}
