//! The analysis against sums done by hand, and against the rules themselves.

use std::collections::BTreeMap;

use sametick_endless_sky::analysis::{Destination, offers};
use sametick_endless_sky::{Budget, Game, MadeMission, Test};

use crate::support::{game, report};

const LANDINGS: usize = 3_000;

fn chance(lines: &str) -> f64 {
    report(&game(&format!("mission M | {lines}"))).here.unwrap().prospect.chance
}

/// What the rules offer at many landings on Harrow.
fn sample(game: &Game) -> Vec<MadeMission> {
    let mut game = game.clone();
    let mut made = Vec::new();
    for _ in 0..LANDINGS {
        game.take_off().unwrap();
        game.land("Harrow").unwrap();
        made.extend(game.jobs().iter().chain(game.waiting()).cloned());
    }
    made
}

#[test]
fn chances_are_exact() {
    let cases = [
        (">to offer | >>random < 30 | >>random < 50", 0.15),
        (">to offer | >>or | >>>random < 30 | >>>random < 50", 0.65),
        (">to offer | >>random > 89", 0.1),
        (">to offer | >>random < random", 0.495),
        (">to offer | >>\"roll: 6\" + \"roll: 6\" == 5", 1.0 / 6.0),
        (">to offer | >>\"roll: cargo space\" < 3", 0.1),
        (">to offer | >>random < 50 or random < 50 and random < 10", 0.075),
        (">to offer | >>min | >>>random < 50 | >>>random < 20", 0.1),
        (">to offer | >>random < 100", 1.0),
        (">to fail | >>random < 50", 0.25),
        (">to fail | >>random < 50 | >on accept | >>set x", 0.125),
    ];
    for (lines, expected) in cases {
        assert!((chance(lines) - expected).abs() < 1e-11, "{lines}: {}", chance(lines));
    }
}

#[test]
fn a_roll_with_too_many_sides_gives_a_bound() {
    let prospect =
        report(&game("mission M | >to offer | >>random < 20 | >>\"roll: 2000000000\" < 5"))
            .here
            .unwrap()
            .prospect;
    assert_eq!((prospect.chance, prospect.is_upper_bound), (0.2, true));
}

#[test]
fn the_best_chance_takes_all_but_the_draws_as_met() {
    let report = report(&game("mission M | >to offer | >>has x | >>y > 3 and random < 40"));
    assert_eq!((report.offered, report.best_chance), (false, 0.4));
}

#[test]
fn the_competition_is_as_the_rules_play_it() {
    let ranks = [
        "minor",
        "minor",
        "minor | >non-blocking",
        "repeat",
        "non-blocking",
        "priority",
        "minor | >\"offer precedence\" 2",
    ];
    let text = ranks.iter().enumerate().map(|(n, rank)| {
        format!(
            "mission M{n} | >{rank} | >to offer | >>random < {} |",
            [70, 50, 60, 30, 50, 20, 40][n]
        )
    });
    let game = game(&text.collect::<String>());
    let made = sample(&game);
    for entry in offers(&game, "Harrow", &mut Budget::default()).unwrap().offers {
        let stays = entry.prospect.competition.map_or(1.0, |it| it.chance_to_stay);
        let share =
            made.iter().filter(|it| it.name() == entry.mission).count() as f64 / LANDINGS as f64;
        assert!(
            (share - entry.prospect.chance * stays).abs() < 0.03,
            "{}: {share}, {stays}",
            entry.mission
        );
    }
}

#[test]
fn trips_are_those_that_the_rules_make() {
    let game = game(
        "mission M | >job | >cargo x 2 3 .5 | >passengers 1 3 | >deadline 1 2 | >waypoint | >>distance 1 3 | >stopover | >>attributes station | >destination | >>distance 1 3 | >on complete | >>payment 100 10",
    );
    let trips = report(&game).trips.unwrap();
    let made = sample(&game);
    let mut jumps = BTreeMap::<&str, (i32, i32)>::new();
    for job in &made {
        let range = jumps.entry(job.destination()).or_insert((i32::MAX, 0));
        *range = (range.0.min(job.jumps()), range.1.max(job.jumps()));
    }
    let row = |planet: &str, jumps: i32| {
        Destination(
            planet.to_owned(),
            jumps,
            100 + i64::from(jumps + 1) * 12 * 10,
            Some(1 + 2 * jumps),
        )
    };
    assert_eq!(
        trips.destinations,
        jumps.iter().map(|(planet, it)| row(planet, it.0)).collect::<Vec<_>>()
    );
    assert_eq!(
        trips.longest,
        jumps.iter().map(|(planet, it)| row(planet, it.1)).collect::<Vec<_>>()
    );
    let sum = |of: fn(&MadeMission) -> i64| made.iter().map(of).sum::<i64>() as f64;
    let per_jump = sum(MadeMission::payment) / sum(|job| job.jumps().into());
    assert!((per_jump / trips.expected.unwrap().pay_per_jump.unwrap() - 1.0).abs() < 0.02);
}

#[test]
fn a_draw_is_never_the_reason_when_something_else_is() {
    let reason = report(&game("mission M | >to offer | >>random > 90 | >>has x")).reason.unwrap();
    assert_eq!((reason.test, reason.text.as_str()), (Test::ToOffer, "has x"));
}
