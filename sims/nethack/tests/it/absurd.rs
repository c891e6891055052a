//! Well-formed nonsense and damaged files are run or refused, and never cause a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use sametick_core::Options;
use sametick_nethack::files::{SpeciesTable, rooms_from_drawing, rooms_from_list};
use sametick_nethack::{Level, Room};
use serde_json::{Value, json};

use crate::support::*;

fn extreme(edges: Vec<i128>) -> impl Strategy<Value = Value> {
    select(edges).prop_map(|number| json!(number))
}

fn any_points() -> impl Strategy<Value = Value> {
    extreme(vec![-32768, -13, 0, 11, 12, 300, 32767])
}

fn any_count() -> impl Strategy<Value = Value> {
    extreme(vec![0, 1, 3, i64::MAX.into(), u64::MAX.into()])
}

prop_compose! {
    fn turns_setup()(
        (seed, turn, gallop) in (any_count(), any_count(), any_count()),
        (points, monster_points) in (any_points(), any_points()),
        [speed, steed_speed] in [select(&[0, 1, 12, 127]), select(&[0, 1, 12, 127])],
        spawn_one_in in select(&[1, 70, u32::MAX]),
    ) -> Value {
        json!({
            "rng": {"seed": seed},
            "turn": turn,
            "hero": {
                "speed": speed, "points": points, "gallop": gallop, "steed": 0, "moved": true,
                "running": true, "spawn_one_in": spawn_one_in, "stun": {"timeout": 16_777_215},
            },
            "monsters": [
                {"id": 0, "speed": steed_speed, "pace": "fast"},
                {"id": 1, "species": "air elemental", "points": monster_points},
            ],
        })
    }
}

fn turns_op() -> impl Strategy<Value = Value> {
    let (id, speed) = (0..4u32, select(&[0, 1, 127, 128]));
    let signed = extreme(vec![i64::MIN.into(), -1, 1, i64::MAX.into()]);
    let on_monster = select(&["kill", "leave", "return", "spend", "drain", "mount"]);
    prop_oneof![
        4 => Just(json!({"op": "next"})),
        2 => select(&["cancel", "interrupt", "dismount", "kick"]).prop_map(|op| json!({"op": op})),
        4 => (on_monster, id.clone()).prop_map(|(op, id)| json!({"op": op, "id": id})),
        2 => any_count().prop_map(|turns| json!({"op": "run", "turns": turns})),
        1 => (id.clone(), id.clone()).prop_map(|(id, of)| json!({"op": "clone", "id": id, "of": of})),
        1 => (id.clone(), any::<bool>())
            .prop_map(|(id, parked)| json!({"op": "park", "id": id, "parked": parked})),
        1 => (id.clone(), speed.clone(), any_points())
            .prop_map(|(id, speed, held)| json!({"op": "add", "id": id, "speed": speed, "points": held})),
        1 => (prop::option::of(id), speed)
            .prop_map(|(id, speed)| json!({"op": "set_form", "id": id, "speed": speed})),
        1 => (select(&["set_timeout", "add_timeout"]), signed)
            .prop_map(|(op, turns)| json!({"op": op, "status": "fast", "turns": turns})),
        1 => Just(json!({"op": "walk", "dir": "n", "blocked": ["w", "nw", "n", "ne", "e", "se", "s", "sw"]})),
    ]
}

fn corridors_op() -> impl Strategy<Value = Value> {
    let terrain = prop::collection::vec("[ #H|*+S. -]{80}", 21);
    let bound = select(&[i32::MIN, 0, 1, 19, 78, 79, i32::MAX]);
    let rooms = prop_oneof![
        4 => any_rooms(41).prop_map(|rooms| json!(rooms)),
        1 => prop::array::uniform4(bound).prop_map(|room| json!([room, room, room])),
    ];
    let difficulty = select(&[i32::MIN, 9, i32::MAX]);
    let level = (rooms, difficulty, select(&[0, 0, 119, 255]), prop::option::of(terrain)).prop_map(
        |(rooms, difficulty, doors_used, terrain)| {
            json!({
                "op": "level", "rooms": rooms, "difficulty": difficulty, "doors_used": doors_used,
                "terrain": terrain,
            })
        },
    );
    prop_oneof![level, Just(json!({"op": "next"})), Just(json!({"op": "finish"}))]
}

/// Each step gives the same answer, or the same refusal, when taken from a snapshot.
fn check_steps(mut sim: Driven, ops: Vec<Value>) -> Result<(), TestCaseError> {
    let mut options = Options::default();
    options.max_work = 200_000;
    for op in ops {
        let mut twin = Driven(sim.0.kind().resume(&sim.0.snapshot()?, options)?);
        sim.0.renew_budget();
        twin.0.renew_budget();
        prop_assert_eq!(sim.step(op.clone()), twin.step(op));
    }
    Ok(())
}

fn damaged(text: &'static str) -> impl Strategy<Value = String> {
    let edits =
        prop::collection::vec((any::<Index>(), "[-|.,0-9\"\n\t{}\\[\\] é\u{0}]{0,3}"), 1..5);
    edits.prop_map(move |edits| {
        let mut pieces: Vec<String> = text.chars().map(String::from).collect();
        edits.into_iter().for_each(|(at, piece)| *at.get_mut(&mut pieces) = piece);
        pieces.concat()
    })
}

fn check_layout(rooms: Vec<Room>) -> Result<(), TestCaseError> {
    prop_assert!(!rooms.is_empty());
    prop_assert!(stage(1, Level::new(&rooms, 1)?).finish().is_some());
    Ok(())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn turns_take_any_operations(
        setup in turns_setup(),
        ops in prop::collection::vec(turns_op(), 1..40),
    ) {
        check_steps(Driven::start("nethack.turns", setup)?, ops)?;
    }

    #[test]
    fn corridors_take_any_operations(seed: u64, ops in prop::collection::vec(corridors_op(), 1..8)) {
        check_steps(Driven::start("nethack.corridors", json!({"rng": {"seed": seed}}))?, ops)?;
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_damaged_table_is_refused_or_usable(
        text in damaged(r#"{"monsters": [{"species": "ant", "symbol": "a", "speed": 18}]}"#),
    ) {
        match SpeciesTable::parse(&text) {
            Ok(table) => prop_assert!(table.find(&table.species()[0].name).is_ok()),
            Err(error) => prop_assert!(!error.cause.is_empty()),
        }
    }

    #[test]
    fn a_damaged_list_is_refused_or_usable(text in damaged("3,3,7,5 14,8,18,10; 24 2 27 4")) {
        rooms_from_list(&text).map_or(Ok(()), check_layout)?;
    }

    #[test]
    fn a_damaged_map_is_refused_or_usable(
        text in damaged("-----\n|...|   ----\n|.<.+###...|\n-----   ----\n"),
    ) {
        rooms_from_drawing(&text).map_or(Ok(()), check_layout)?;
    }
}
