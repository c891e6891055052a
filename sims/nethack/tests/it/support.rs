//! Short ways to set up a game or a level.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sametick_core::{Options, Session, SimError, SimKind, Value, Wanted};
use sametick_nethack::files::rooms_from_list;
use sametick_nethack::{
    CorridorEvent, CorridorStage, Event, Form, Hero, Join, JoinOutcome, Level, Monster, MonsterId,
    Rng, Room, SIMS, Scheduler,
};

pub(crate) const FIRST: MonsterId = MonsterId(0);
pub(crate) const SECOND: MonsterId = MonsterId(1);

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(367);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn form(speed: u8) -> Form {
    Form::with_speed(speed).unwrap()
}

pub(crate) fn monster(speed: u8, points: i16) -> Monster {
    Monster::new(form(speed)).with_points(points)
}

/// The monsters are numbered from 0, and act in that order.
pub(crate) fn game_with(seed: u64, hero: Hero, monsters: &[Monster]) -> Scheduler {
    let mut game = Scheduler::new(Rng::new(seed), hero);
    for (index, &monster) in monsters.iter().enumerate().rev() {
        game.add(MonsterId(index as u32), monster).unwrap();
    }
    game
}

pub(crate) fn game(monsters: &[Monster]) -> Scheduler {
    game_with(1, Hero::new(Form::HUMAN), monsters)
}

/// The events up to and including the next that is `last`.
pub(crate) fn until(game: &mut Scheduler, last: fn(Event) -> bool) -> Vec<Event> {
    let mut events = vec![game.next_event()];
    while !last(events[events.len() - 1]) {
        events.push(game.next_event());
    }
    events
}

pub(crate) fn to_turn(game: &mut Scheduler) -> Vec<Event> {
    until(game, |event| matches!(event, Event::Turn(_)))
}

pub(crate) fn to_turn_ending(game: &mut Scheduler) -> Vec<Event> {
    until(game, |event| event == Event::TurnEnding)
}

pub(crate) fn points(game: &Scheduler, id: MonsterId) -> i16 {
    game.monster(id).unwrap().points
}

pub(crate) fn level(rooms: &str) -> Level {
    Level::new(&rooms_from_list(rooms).unwrap(), 1).unwrap()
}

pub(crate) fn stage(seed: u64, level: Level) -> CorridorStage {
    let mut stage = CorridorStage::new(Rng::new(seed));
    stage.begin(level);
    stage
}

/// Runs the stage to its end.
pub(crate) fn joins(stage: &mut CorridorStage) -> Vec<(Join, JoinOutcome)> {
    let join = |event| match event {
        CorridorEvent::Join(join, outcome) => Some((join, outcome)),
        _ => None,
    };
    std::iter::from_fn(|| stage.next_event()).filter_map(join).collect()
}

/// Rooms anywhere, overlapping or not.
pub(crate) fn any_rooms(most: usize) -> impl Strategy<Value = Vec<Room>> {
    let room =
        (1..=78, 1..=19, 0..12, 0..6).prop_map(|(left, top, wide, high): (i32, i32, i32, i32)| {
            Room::new(left, top, (left + wide).min(78), (top + high).min(19)).unwrap()
        });
    prop::collection::vec(room, 0..=most)
}

/// A sim as a trace drives it.
pub(crate) struct Driven(pub(crate) Session);

impl Driven {
    pub(crate) fn start(sim: &str, setup: serde_json::Value) -> Result<Self, SimError> {
        let mut options = Options::default();
        options.max_work = 200_000;
        SimKind::find(SIMS, sim).unwrap().start(&Value::of(&setup)?, options).map(Self)
    }

    pub(crate) fn step(&mut self, op: serde_json::Value) -> Result<serde_json::Value, SimError> {
        self.0.step(0, &Value::of(&op)?, Wanted::All, 0)?.out.to()
    }
}
