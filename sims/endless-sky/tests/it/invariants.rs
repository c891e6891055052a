//! The invariants that section 13 calls true, over random missions and random careers.

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use sametick_endless_sky::{Answer, Game, Gaps, MadeMission, Place, files};

use crate::support::{PILOT, data, lines, value};

const FILTERS: [&str; 5] = [
    "attributes farming station",
    "distance 1 2",
    "not government Drifters",
    "near Eider 0 1",
    "neighbor system Dunlin",
];
const EXTRAS: [&str; 12] = [
    ">job",
    ">job | >cargo random 4 3 .5",
    ">passengers 1 3",
    ">deadline 2 1",
    ">waypoint Dunlin",
    ">waypoint | >>distance 1 1",
    ">stopover Kiln",
    ">to fail | >>random < 4",
    ">on offer | >>dialog Well? | >>payment -700",
    ">on fail | >>payment -9000",
    ">on daily | >>credits -= 3000",
    ">on complete | >>payment 0 -90",
];

fn missions() -> impl Strategy<Value = Vec<(&'static str, Vec<&'static str>)>> {
    prop::collection::vec(
        (select(&FILTERS[..]), prop::collection::vec(select(&EXTRAS[..]), 0..6)),
        1..6,
    )
}

/// The stops that each name's active missions have left, fewest first.
fn stops_left(game: &Game) -> BTreeMap<String, Vec<Vec<String>>> {
    let mut left = BTreeMap::<_, Vec<_>>::new();
    for made in game.active() {
        let stops = made.waypoints().chain(made.stopovers()).map(str::to_owned).collect();
        left.entry(made.name().to_owned()).or_default().push(stops);
    }
    left
}

/// Flies to a planet and lands, and says how many missions were completed.
fn travel(game: &mut Game, planet: &str, filters: &BTreeMap<String, &str>) -> i64 {
    game.take_off().unwrap();
    assert!(game.jobs().is_empty() && game.waiting().is_empty());
    let system = game.galaxy().planet(planet).unwrap().system().to_owned();
    game.jump(&system, &[]).unwrap();
    let done = |game: &mut Game, name: &str| value(game, &format!("\"{name}: done\""));
    let before: Vec<_> = stops_left(game)
        .into_iter()
        .map(|(name, stops)| (done(game, &name), name, stops))
        .collect();
    game.land(planet).unwrap();
    let mut completed = 0;
    for (done_before, name, stops) in before {
        let ready = stops.iter().filter(|left| left.iter().all(|stop| stop == planet)).count();
        let more = done(game, &name) - done_before;
        assert!(more <= ready as i64, "{name} was completed with a stop left");
        completed += more;
    }
    for made in game.jobs().iter().chain(game.waiting()) {
        let filter = files::filter(&lines(filters[made.name()])).unwrap();
        assert_eq!(
            game.clone().match_planet(&filter, made.destination(), Some(&system)).unwrap(),
            None
        );
    }
    completed
}

fn career(missions: &[(&str, Vec<&str>)], seed: u64, steps: &[(u8, Index)]) -> i64 {
    let filters: BTreeMap<String, &str> =
        missions.iter().enumerate().map(|(n, it)| (format!("M{n}"), it.0)).collect();
    let text = missions.iter().enumerate().map(|(n, (filter, extras))| {
        format!("mission M{n} | >repeat | >destination | >>{filter} | {} |", extras.join(" | "))
    });
    let data = data(&text.collect::<String>());
    let planets: Vec<String> = data.galaxy().planets().map(|it| it.name().to_owned()).collect();
    let mut game = Game::load(
        Arc::clone(&data),
        &files::pilot("pilot", PILOT.as_bytes()).unwrap(),
        Gaps::Strict,
        seed,
    )
    .unwrap();
    let mut completed = 0;
    for &(kind, index) in steps {
        let pick = |list: &[MadeMission]| (!list.is_empty()).then(|| index.index(list.len()));
        match (kind, pick(game.jobs()), pick(game.active())) {
            (0 | 1, Some(job), _) => {
                let job = game.jobs()[job].clone();
                game.accept_job(job.name()).unwrap();
            }
            (2 | 3, ..) => {
                if game.offer(Place::Spaceport).unwrap().is_some_and(|offer| offer.asks) {
                    game.answer(*index.get(&[Answer::Accept, Answer::Decline, Answer::Defer]))
                        .unwrap();
                }
            }
            (4, _, Some(active)) => game.abort(active).unwrap(),
            (5..8, _, Some(active)) => {
                let goal = game.active()[active].destination().to_owned();
                completed += travel(&mut game, &goal, &filters);
            }
            _ => completed += travel(&mut game, &planets[index.index(planets.len())], &filters),
        }
        assert!(game.credits() >= 0);
    }
    completed
}

#[test]
fn careers_keep_the_true_invariants() {
    let config = Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..Config::default()
    };
    let completed = std::cell::Cell::new(0);
    let steps = prop::collection::vec((0..10_u8, any::<Index>()), 20..60);
    proptest!(config, |(missions in missions(), seed: u64, steps in steps)| {
        completed.set(completed.get() + career(&missions, seed, &steps));
    });
    assert!(completed.get() > 50, "only {} missions were completed", completed.get());
}
