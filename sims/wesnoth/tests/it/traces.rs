//! The recordings of the original.

use std::fs::{self, File};

use sametick_core::verify::{Status, verify};
use sametick_core::{Engine, Options};
use sametick_wesnoth::SIMS;

use crate::support::project;

/// Replays the traces whose names start with `prefix`, and gives their number.
fn replay(prefix: &str, engine: Engine) -> usize {
    let mut options = Options::default();
    options.engine = engine;
    let mut count = 0;
    let mut failures = Vec::new();
    for entry in fs::read_dir(project("traces/wesnoth")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if name.starts_with(prefix) && name.contains(".jsonl") {
            count += 1;
            let verdict = verify(SIMS, File::open(&path).unwrap(), options);
            if verdict.status != Status::Passed {
                failures
                    .push(format!("{name}: {}", serde_json::to_string(&verdict.status).unwrap()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    count
}

#[test]
fn attacks_match_the_game() {
    assert!(replay("combat-", Engine::Tuned) >= 29);
}

#[test]
fn predictions_match_the_game() {
    assert!(replay("predict-", Engine::Tuned) >= 28);
}

#[test]
fn predictions_through_the_full_matrix_match_the_game() {
    assert!(replay("predict-", Engine::Plain) >= 28);
}

#[test]
fn markup_is_read_as_the_game_reads_it() {
    assert!(replay("wml-", Engine::Tuned) >= 3);
}
