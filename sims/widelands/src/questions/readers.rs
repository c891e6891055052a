//! The readers of users' files, as a fuzzer calls them.

use std::sync::Arc;

use sametick_core::{Budget, MemoryFolder};

use crate::analysis::{Assumptions, study};
use crate::files::AddOns;
use crate::{SiteDefinition, TrainingDefinition, TrainingType};

/// A few milliseconds.
const WORK: u64 = 200_000;

/// Reads the bytes as the lines of a training site's program, which may hold every action.
pub(super) fn action(bytes: &[u8]) {
    let site = (SiteDefinition::new("probe").with_input("water", 4).with_position("hand"))
        .with_program("sleep", String::from_utf8_lossy(bytes).lines());
    drop(TrainingType::new(TrainingDefinition::new(site, 8, 6)));
}

/// Reads the bytes as a building's `init.lua`, and measures the first site that it defines.
pub(super) fn building(bytes: &[u8]) {
    let loaded = AddOns::new().with_path(holding("init.lua", bytes), None).load();
    let Ok(own) = loaded.and_then(|loaded| loaded.own_sites()) else { return };
    if let Some(building) = own.buildings().next() {
        drop(study(building, &Assumptions::default(), &mut Budget::new(WORK)));
    }
}

/// Reads the bytes as the `postload.lua` of an add-on in mid-work.
pub(super) fn postload(bytes: &[u8]) {
    drop(AddOns::new().with(holding("postload.lua", bytes)).catalog());
}

fn holding(file: &str, bytes: &[u8]) -> Arc<MemoryFolder> {
    let mut folder = MemoryFolder::new("probe.wad");
    drop(folder.insert(file, bytes));
    Arc::new(folder)
}
