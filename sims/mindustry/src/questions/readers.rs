//! The readers as a fuzzer sees them.

use std::io::Write;

use flate2::write::ZlibEncoder;

use crate::analysis::{Plan, Rig};
use crate::files::Schematic;
use crate::logic::Workbench;
use crate::{Budget, Rules};

/// A few milliseconds.
const WORK: u64 = 300_000;

pub(super) fn schematic(bytes: &[u8]) {
    let _ = Schematic::from_bytes(bytes, Rules::V8);
    let _ = Schematic::from_pasted(&String::from_utf8_lossy(bytes), Rules::V8);
}

/// A byte of flags and then the inflated body, since mutating compressed bytes gets nowhere. What
/// is accepted is connected and run.
pub(super) fn schematic_body(bytes: &[u8]) {
    let Some((&flags, body)) = bytes.split_first() else { return };
    let head = [Schematic::MAGIC, &[flags & 1]].concat();
    let mut encoder = ZlibEncoder::new(head, flate2::Compression::none());
    let Ok(file) = encoder.write_all(body).and_then(|()| encoder.finish()) else { return };
    let rules = if flags & 2 == 0 { Rules::V8 } else { Rules::V7 };
    let Ok(schematic) = Schematic::from_bytes(&file, rules) else { return };
    let plan = Plan { ticks: 120, ..Plan::default() };
    let budget = &mut Budget::new(WORK);
    let _ = Rig::new(&schematic, &plan, budget).map(|rig| rig.measure(budget));
}

/// Any text is a program, which is run against the memory and messages that it names.
pub(super) fn mlog(bytes: &[u8]) {
    if let Ok(mut bench) = Workbench::new(&String::from_utf8_lossy(bytes)) {
        let _ = bench.run_within(120, &mut Budget::new(WORK));
    }
}
