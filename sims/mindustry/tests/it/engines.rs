//! The tuned engine against the plain one.

use proptest::prelude::*;
use proptest::sample::select;
use sametick_core::Generator;
use sametick_mindustry::{Block, Engine, Tuning, Vectors, World};

use crate::script::{Action, Script, scripts, scripts_of};
use crate::support::seeded;

/// A tuning that never leaves a world to the plain engine.
fn forced(vectors: Vectors, threads: bool) -> Tuning {
    let mut tuning = Tuning::default();
    (tuning.vectors, tuning.adaptive) = (vectors, false);
    tuning.threads_from = if threads { 0 } else { usize::MAX };
    tuning
}

/// Compares the whole state, hidden values included. As text, 0 differs from -0.
#[track_caller]
fn assert_same_bits(plain: &World, tuned: &World, when: impl std::fmt::Debug) {
    let [plain, tuned] = [plain, tuned].map(|world| serde_json::to_string(world).unwrap());
    if plain != tuned {
        let mut parts = plain.split(r#"{"block""#).zip(tuned.split(r#"{"block""#));
        let (plain, tuned) = parts.find(|(plain, tuned)| plain != tuned).unwrap();
        panic!("after {when:?}:\nplain {plain}\ntuned {tuned}");
    }
}

fn compare(mut plain: World, tuning: Tuning, play: impl IntoIterator<Item = Action>) {
    let mut tuned = plain.clone();
    plain.set_engine(Engine::Plain);
    tuned.set_tuning(tuning);
    for action in play {
        let [expected, found] = [&mut plain, &mut tuned].map(|world| {
            world.rng_mut().ledger_mut().observe(usize::MAX);
            action.perform(world);
            world.rng_mut().ledger_mut().take()
        });
        assert_same_bits(&plain, &tuned, (action, plain.time(), tuning));
        assert!(expected == found, "the draws differ after {action:?}");
    }
}

fn belt_scripts() -> impl Strategy<Value = Script> {
    scripts_of(vec![
        Block::CONVEYOR,
        Block::TITANIUM_CONVEYOR,
        Block::ITEM_SOURCE,
        Block::ITEM_VOID,
        Block::ROUTER,
        Block::GRAPHITE_PRESS,
        Block::PULVERIZER,
        Block::OVERFLOW_GATE,
        Block::OVERDRIVE_PROJECTOR,
    ])
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_engines_agree_on_all_blocks(script in scripts()) {
        compare(script.world(), forced(Vectors::default(), false), script.play);
    }

    #[test]
    fn the_engines_agree_on_belts_by_any_path(
        script in belt_scripts(),
        vectors in select(Vectors::available()),
        threads in prop::bool::weighted(0.1),
    ) {
        compare(script.world(), forced(vectors, threads), script.play);
    }

    #[test]
    fn the_engines_agree_over_long_runs(script in scripts(), adaptive: bool) {
        let mut tuning = Tuning::default();
        tuning.adaptive = adaptive;
        compare(script.world(), tuning, [700, 1, 5, 1500].map(Action::Advance));
    }

    #[test]
    fn a_world_can_change_engines_and_be_saved_at_any_time(script in belt_scripts()) {
        let (mut plain, mut moved) = (script.world(), script.world());
        plain.set_engine(Engine::Plain);
        for (action, turn) in script.play.into_iter().zip(0..) {
            match turn % 5 {
                0 => moved = serde_json::from_str(&serde_json::to_string(&moved).unwrap()).unwrap(),
                2 => moved = moved.clone(),
                3 => moved.set_engine(Engine::Plain),
                4 => moved.set_engine(Engine::Tuned),
                _ => {}
            }
            action.perform(&mut plain);
            action.perform(&mut moved);
        }
        assert_same_bits(&plain, &moved, "all");
    }
}
