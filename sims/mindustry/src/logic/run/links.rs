//! A processor's links (spec section 5).

use std::collections::{BTreeMap, BTreeSet};

use super::host::Host;
use super::known::{KnownId, Register};
use super::processor::{Access, Cpu};
use super::slot::Slot;
use crate::Tile;
use crate::logic::Code;

#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    pub(super) all: Vec<Link>,
    /// The buildings of the live ones, for `getlink`.
    pub(super) live: Vec<KnownId>,
    /// The count of the world's edits at the last check. Until that changes, no link can.
    pub(super) checked_at: Option<u64>,
    pub(super) ever_checked: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) name: String,
    pub(super) tile: Tile,
    pub(super) live: bool,
    /// Whether its name is a constant, and no variable.
    pub(super) tied: bool,
    pub(super) last_seen: Option<KnownId>,
}

impl Cpu {
    /// Takes the links of a configuration whose program has just been loaded.
    pub(super) fn link(&mut self, code: &Code, register: &mut Register, host: &impl Host) {
        let origin = register[self.seat.id].site.origin;
        let accepted = self.program.as_ref().is_some_and(|program| program.refusal().is_none());
        let mut names = Names::default();
        let mut linked = BTreeSet::new();
        self.links.all.clear();
        self.links.live.clear();
        self.links.checked_at = None;
        for (name, dx, dy) in code.links() {
            let tile = origin.offset(dx.into(), dy.into());
            let mut link =
                Link { name: name.to_owned(), tile, live: false, tied: false, last_seen: None };
            if let Some(id) = register.id_at(tile, host) {
                if !linked.insert(id) {
                    continue;
                }
                let stem = register[id].site.block.stem();
                if !name.starts_with(stem) {
                    link.name = names.fresh(stem);
                }
                if accepted && self.seat.reaches(&register[id]) {
                    self.tie(&mut link, id);
                }
            }
            names.take(&link.name);
            self.links.all.push(link);
        }
        self.translate();
    }

    fn tie(&mut self, link: &mut Link, building: KnownId) {
        link.live = true;
        link.tied = true;
        self.links.live.push(building);
        if let Some(id) = self.program.as_ref().and_then(|program| program.variable(&link.name)) {
            self.access[id.index()] = Access::Fixed;
            self.slots[id.index()] = Slot::building(Some(building));
        }
    }

    fn assign(&mut self, link: usize, building: Option<KnownId>) {
        let link = &self.links.all[link];
        let named = match &self.program {
            Some(program) if link.tied => program.variable(&link.name),
            _ => self.variable(&link.name),
        };
        let Some(id) = named else { return };
        self.slots[id.index()] = Slot::building(building);
        if building.is_some() && !link.tied {
            self.access[id.index()] = Access::Locked;
        }
    }

    /// The spec starts again after each link that comes to life. The links before it are settled
    /// by then, so one pass gives the same.
    #[cold]
    pub(super) fn check_links(&mut self, register: &mut Register, host: &impl Host) {
        let found: Vec<Option<KnownId>> =
            self.links.all.iter().map(|link| register.id_at(link.tile, host)).collect();
        let mut leading_to = BTreeMap::<KnownId, Vec<usize>>::new();
        let mut kept = vec![true; found.len()];
        for (link, building) in found.iter().enumerate() {
            let Some(building) = building else { continue };
            let rivals = leading_to.entry(*building).or_default();
            kept[link] = self.links.ever_checked || rivals.is_empty();
            if kept[link] {
                rivals.push(link);
            }
        }
        self.links.ever_checked = true;

        let mut changed = kept.contains(&false);
        for (index, &building) in found.iter().enumerate() {
            let link = &mut self.links.all[index];
            let last_seen = std::mem::replace(&mut link.last_seen, building);
            let reached = building.filter(|&id| self.seat.reaches(&register[id]));
            let same = last_seen.is_none() || last_seen == building;
            if !kept[index] || (link.live == reached.is_some() && same) {
                continue;
            }
            changed = true;
            link.live = reached.is_some();
            self.assign(index, None);
            let Some(id) = reached else { continue };
            let block = register[id].site.block;
            if last_seen.is_some_and(|last| register[last].site.block != block) {
                self.rename(index, block.stem(), &kept);
            }
            for &rival in leading_to[&id].iter().filter(|&&rival| rival != index) {
                if std::mem::take(&mut kept[rival]) {
                    self.assign(rival, None);
                }
            }
            self.assign(index, Some(id));
        }

        let links = std::mem::take(&mut self.links.all).into_iter().zip(kept);
        self.links.all = links.filter_map(|(link, kept)| kept.then_some(link)).collect();
        let live = self.links.all.iter().filter(|link| link.live);
        self.links.live = live.filter_map(|link| link.last_seen).collect();
        if changed {
            self.translate();
        }
    }

    // QUIRK: section 12, `logic-links`. If it gets its old name back, that constant stays null.
    fn rename(&mut self, renamed: usize, stem: &'static str, kept: &[bool]) {
        let mut names = Names::default();
        for (index, link) in self.links.all.iter().enumerate() {
            if kept[index] && index != renamed && link.name.starts_with(stem) {
                names.take(&link.name);
            }
        }
        let link = &mut self.links.all[renamed];
        link.name = names.fresh(stem);
        link.tied = false;
    }
}

/// The numbers that links' names have after each stem.
#[derive(Default)]
struct Names {
    taken: BTreeMap<String, BTreeSet<u32>>,
    /// Below these, every number is taken.
    least_free: BTreeMap<&'static str, u32>,
}

impl Names {
    fn take(&mut self, name: &str) {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = name[stem.len()..].parse() {
            self.taken.entry(stem.to_owned()).or_default().insert(number);
        }
    }

    fn fresh(&mut self, stem: &'static str) -> String {
        let number = self.least_free.entry(stem).or_insert(1);
        while self.taken.get(stem).is_some_and(|taken| taken.contains(number)) {
            *number += 1;
        }
        format!("{stem}{number}")
    }
}
