//! Spec 2, against the vectors recorded from the game.

use sametick_core::Generator;
use sametick_nethack::Rng;
use serde::Deserialize;

#[derive(Deserialize)]
struct Recorded {
    vectors: Vec<Vector>,
}

#[derive(Deserialize)]
struct Vector {
    seed: u64,
    outputs: Vec<(u64, u64)>,
    rn2_12: Vec<u64>,
    rnd_20: Vec<u64>,
    d_3_8: Vec<u64>,
}

#[test]
fn every_recorded_vector_is_matched() {
    let recorded: Recorded =
        serde_json::from_str(include_str!("../../data/nethack-rng.json")).unwrap();
    assert_eq!(recorded.vectors.len(), 5);
    for vector in recorded.vectors {
        for (position, value) in vector.outputs {
            let mut rng = Rng::new(vector.seed);
            rng.skip(position);
            assert_eq!(rng.raw("test"), value, "output {position} of {}", vector.seed);
        }
        let check = |expected: &[u64], roll: fn(&mut Rng) -> u64| {
            let mut rng = Rng::new(vector.seed);
            assert_eq!(expected.iter().map(|_| roll(&mut rng)).collect::<Vec<_>>(), expected);
        };
        check(&vector.rn2_12, |rng| rng.rn2(12, "test").into());
        check(&vector.rnd_20, |rng| rng.rnd(20, "test").into());
        check(&vector.d_3_8, |rng| rng.d(3, 8, "test"));
    }
}

#[test]
fn the_ledger_has_the_value_before_one_is_added_and_draws_of_bound_one() {
    let mut rng = Rng::new(42);
    rng.ledger_mut().observe(9);
    assert_eq!((rng.rnd(20, "to hit"), rng.rn2(1, "no choice")), (19, 0));
    let pairs: Vec<_> = rng.ledger().draws().iter().map(|draw| draw.pair()).collect();
    assert_eq!(pairs, [[20, 18], [1, 0]]);
}
