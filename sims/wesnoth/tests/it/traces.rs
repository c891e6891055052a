//! The recordings of the original.

use std::fs::File;

use sametick_core::verify::{Status, verify};
use sametick_core::{Engine, Generator, Options};
use sametick_kit::testing::{check_recordings, files_below, root};
use sametick_wesnoth::{GAME, RandomMode, Rng, SIMS};

#[test]
fn every_recording_passes() {
    check_recordings(&GAME);
}

#[test]
fn the_predictions_pass_through_the_full_matrix_too() {
    let mut options = Options::default();
    options.engine = Engine::Plain;
    let mut traces = files_below(&root().join("traces/wesnoth"), &[".jsonl", ".jsonl.gz"]);
    traces.retain(|path| path.file_name().unwrap().to_string_lossy().starts_with("predict-"));
    assert!(!traces.is_empty());
    for path in traces {
        let verdict = verify(SIMS, File::open(&path).unwrap(), options);
        assert_eq!(verdict.status, Status::Passed, "{}", path.display());
    }
}

#[test]
fn the_generator_gives_the_known_outputs() {
    let mut rng = Rng::new(RandomMode::Stream, 43981);
    assert_eq!([(); 3].map(|()| rng.below(0, "test")), [187_946_368, 3_073_540_369, 3_618_874_208]);
    // The C++ standard gives the 10,000th output for the default seed.
    rng.reseed(5489);
    rng.skip(9_999);
    assert_eq!(rng.below(0, "test"), 4_123_659_995);
}
