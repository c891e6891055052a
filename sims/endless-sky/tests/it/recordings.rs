//! The traces, straight through and across snapshots.

use std::fs::File;

use sametick_core::trace::Reader;
use sametick_core::{Options, Wanted, snapshot};
use sametick_endless_sky::{GAME, Generator, Rng, SIMS};
use sametick_kit::testing::{check_recordings, root};

#[test]
fn every_recording_passes() {
    check_recordings(&GAME);
}

/// These have events that change the map, a stale search, absent ships and a pilot's own missions.
#[test]
fn a_game_that_is_saved_and_restored_goes_on_alike() {
    for (name, every) in
        [("career-1", 23), ("saved-1", 11), ("remembered-search", 1), ("cargo-elsewhere", 1)]
    {
        let file = File::open(root().join(format!("traces/endless-sky/{name}.jsonl.gz"))).unwrap();
        let (header, mut steps) = Reader::open(file).unwrap();
        let start = || SIMS[0].start(&header.setup, Options::default()).unwrap();
        let (mut straight, mut resumed) = (start(), start());
        for (index, step) in std::iter::from_fn(|| steps.next_step().unwrap()).enumerate() {
            if index % every == 0 {
                resumed = snapshot::resume(SIMS, &resumed.snapshot().unwrap(), Options::default())
                    .unwrap();
            }
            let [one, other] = [&mut straight, &mut resumed]
                .map(|session| session.step(0, &step.op, Wanted::All, 10_000).unwrap());
            assert_eq!((one.draws, one.out), (other.draws, other.out), "{name}, step {index}");
        }
        assert!(straight.snapshot().unwrap() == resumed.snapshot().unwrap(), "{name}");
    }
}

/// The C++ standard states this value for `mt19937_64`.
#[test]
fn the_ten_thousandth_output_is_the_standard_one() {
    let mut rng = Rng::new(5489);
    rng.skip(9_999);
    rng.ledger_mut().observe(1);
    rng.unit("test");
    assert_eq!(rng.ledger().draws()[0].pair(), [0, 9_981_545_732_273_789_042]);
}
