//! Files that no `register.lua` names. The game never runs them, but a folder in mid-work and a
//! data folder have their sites there.

use std::collections::BTreeSet;

use sametick_core::EntryKind;

use super::Loader;
use super::definition::Definition;
use super::kinds::{BUILDING, SITE, TRIBE};
use super::registering::introduces_a_tribe;
use super::world::{Clash, PackFile, Phase, Registration};
use crate::files::FileErrorKind;
use crate::files::lua::collection::add_on_of;
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::pack::{Pack, has, join};
use crate::files::lua::tree::{beside, file_name};

const SITE_METHODS: [&str; 2] = ["new_productionsite_type", "new_trainingsite_type"];
const WORKER_METHODS: [&str; 4] =
    ["new_worker_type", "new_carrier_type", "new_soldier_type", "new_ferry_type"];
const OTHER_METHODS: [&str; 3] = ["new_ware_type", "new_immovable_type", "new_resource_type"];

fn is_script(pack: &Pack, inner: &str) -> bool {
    file_name(inner).eq_ignore_ascii_case("init.lua") || pack.named.as_deref() == Some(inner)
}

impl Loader<'_> {
    /// The scripts among an add-on's files that the game does not know of.
    pub(super) fn unregistered(&self, pack: usize, files: &[String]) -> Vec<String> {
        let all: BTreeSet<&str> = files.iter().map(String::as_str).collect();
        let world = self.world();
        let is_known = |inner: &str| {
            let is_tribe =
                || world.new_tribes.iter().any(|it| it.file.pack == pack && it.file.inner == inner);
            file_name(inner) == "init.lua" && all.contains(&*beside(inner, "register.lua"))
                || introduces_a_tribe(inner) && is_tribe()
        };
        let pack = &self.sandbox.tree.packs[pack];
        files.iter().filter(|inner| is_script(pack, inner) && !is_known(inner)).cloned().collect()
    }

    /// The scripts under the path that was named, then those that define what they may need.
    pub(super) fn scripts_of_data_folder(&self, index: usize) -> Fallible<Vec<String>> {
        let tree = &self.sandbox.tree;
        let pack = &tree.packs[index];
        let named = pack.named.as_deref().unwrap_or_default();
        let has_folder = |name| has(&*pack.root, &join(named, name), EntryKind::Folder);
        // The game's campaigns define some of its buildings again.
        let top = if has_folder("campaigns") && has_folder("tribes") { "tribes" } else { "" };
        let mut scripts = tree.files(index, &join(named, top))?;
        scripts.retain(|inner| is_script(pack, inner) && add_on_of(inner).is_none());
        if scripts.is_empty() {
            let fault =
                Fault::new(FileErrorKind::Empty, "there is no `init.lua` in or under this folder");
            return Err(fault.in_file(pack.root.describe(named)));
        }
        for folder in ["tribes/wares", "tribes/workers", "tribes/immovables"] {
            let others = tree.files(index, folder)?.into_iter();
            scripts
                .extend(others.filter(|inner| is_script(pack, inner) && !pack.is_asked_for(inner)));
        }
        Ok(scripts)
    }

    /// Runs scripts to see what they define, and returns the errors of those that do not matter.
    pub(super) fn draft(&self, pack: usize, scripts: &[String]) -> Fallible<Vec<Fault>> {
        let mut passed_over = Vec::new();
        for inner in scripts {
            let file = PackFile { pack, inner: inner.clone() };
            let path = self.in_tree(&file);
            let Some(script) = self.sandbox.script(&path)? else { continue };
            let is_wanted = self.wants_sites_of(&file);
            let may_define_a_site =
                script.mentions(&SITE_METHODS) || inner.contains("productionsites/");
            let matters = script.mentions(&WORKER_METHODS) || (is_wanted && may_define_a_site);
            if !matters && !is_wanted && !script.mentions(&OTHER_METHODS) {
                continue;
            }
            self.world_mut().phase = Phase::Drafting(file);
            match self.sandbox.run(self.lua, &path) {
                Err(fault) if matters || fault.kind == FileErrorKind::Limit => return Err(fault),
                Err(fault) => {
                    self.sandbox.meter.forget_what_is_unsupported();
                    passed_over.extend(is_wanted.then_some(fault));
                }
                Ok(_) => {}
            }
        }
        Ok(passed_over)
    }

    /// Elsewhere than under the path that was named, only wares, workers and the like are taken.
    fn wants_sites_of(&self, file: &PackFile) -> bool {
        let pack = &self.sandbox.tree.packs[file.pack];
        pack.named.is_none() || pack.is_asked_for(&file.inner)
    }

    pub(super) fn add_draft(&self, file: PackFile, definition: Definition) {
        if TRIBE.has(definition.kind)
            || BUILDING.has(definition.kind) && !self.wants_sites_of(&file)
        {
            return;
        }
        let name = definition.name.clone();
        let shown = self.shown(&file);
        let rival = self.world().registry.get(&name).map(|it| (it.file.pack, it.draft.is_some()));
        let is_named =
            self.sandbox.tree.packs[file.pack].named.as_ref().is_some_and(|it| !it.is_empty());
        if rival == Some((file.pack, false)) && !(is_named && self.wants_sites_of(&file)) {
            let text =
                format!("{shown} is not used, since another file is registered for `{name}`");
            return self.warn("files that the game does not run", text);
        } else if rival.is_some() && SITE.has(definition.kind) {
            self.warn(
                "units that are defined twice",
                format!("`{name}` is defined twice; the one in {shown} is used"),
            );
        }
        let entry = Registration { file, clash: Clash::Replace, draft: Some(definition) };
        self.world_mut().registry.insert(name, entry);
    }

    /// Gives each drafted site that no tribe has to the one that its name or its folder suggests.
    pub(super) fn guess_tribes(&self) {
        let world = &mut *self.world_mut();
        for (name, entry) in world.registry.iter().filter(|(_, entry)| entry.draft.is_some()) {
            if !world.units.sites.contains_key(name) || world.units.tribe_of(name).is_some() {
                continue;
            }
            let prefix = name.split('_').next().unwrap_or_default();
            let shown = self.shown(&entry.file);
            let below = shown
                .split('/')
                .skip_while(|part| !["productionsites", "trainingsites"].contains(part));
            let folder = match below.collect::<Vec<_>>()[..] {
                [_, tribe, _, _, ..] => tribe,
                _ => prefix,
            };
            let is_tribe = |name: &&str| world.specials.contains_key(*name);
            let tribe = [folder, prefix].into_iter().find(is_tribe).unwrap_or(folder);
            world.units.tribes.entry(tribe.to_owned()).or_default().buildings.insert(name.clone());
        }
    }
}
