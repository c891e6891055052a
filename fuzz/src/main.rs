//! Every fuzz target in one binary, chosen by `TARGET`, since each would link all six games.
#![no_main]

mod choices;
mod formats;
mod readers;
mod recordings;
mod sims;

use std::sync::LazyLock;

use sametick_core::Options;

type Target = fn(&[u8]);

const TARGETS: &[(&str, Target)] = &[
    ("trace", formats::trace),
    ("scenario", formats::scenario),
    ("protocol", formats::protocol),
    ("snapshot", sims::damaged_snapshot),
    ("sim", sims::edited_recording),
];

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let all = || TARGETS.iter().chain(readers::TARGETS);
    let name = std::env::var("TARGET").unwrap_or_default();
    let names: Vec<&str> = all().map(|(name, _)| *name).collect();
    all()
        .find(|(known, _)| *known == name)
        .unwrap_or_else(|| panic!("set TARGET to one of {names:?}"))
        .1
});

/// A budget of a few milliseconds, so that a slow input is work that nobody paid for.
fn options() -> Options {
    let mut options = Options::default();
    options.max_work = 300_000;
    options
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));
