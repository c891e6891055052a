//! Input that no author means, which must end in an answer or an error.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use sametick_endless_sky::files::{self, FileErrorKind, MOST_NESTING};
use sametick_endless_sky::{Budget, Date, Game, Gaps, Place, RuleError, analysis};

use crate::support::{MAP, PILOT, game, game_with, value};

fn nested(key: &str, depth: usize, last: &str) -> String {
    let mut text: String =
        (0..depth).map(|level| format!("{}{key}\n", " ".repeat(level))).collect();
    text.push_str(&format!("{}{last}\n", " ".repeat(depth)));
    text
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    let brackets = |depth| format!("{}7{}", "( ".repeat(depth), " )".repeat(depth));
    let rolls = |depth| format!("\"{}0\"", "roll: ".repeat(depth));
    let mut game = game("");
    for (text, expected) in [
        (nested("or", MOST_NESTING - 1, "7"), 7),
        (brackets(MOST_NESTING), 7),
        (rolls(MOST_NESTING), 0),
    ] {
        assert_eq!(game.evaluate(&files::conditions(&text).unwrap()), Ok(expected));
    }
    for (text, line) in [
        (nested("or", MOST_NESTING, "7"), MOST_NESTING + 1),
        (brackets(100_000), 1),
        (rolls(100_000), 1),
    ] {
        let error = files::conditions(&text).unwrap_err();
        assert_eq!((error.kind(), error.line()), (FileErrorKind::TooLarge, Some(line)));
    }
}

#[test]
fn a_long_sum_is_not_deep() {
    assert_eq!(value(&mut game(""), &format!("0{}", " + 1".repeat(50_000))), 50_000);
}

#[test]
fn nested_neighbors_run_out_of_budget() {
    let filter = files::filter(&nested("neighbor", 80, "system Nowhere")).unwrap();
    let mut game = game("");
    *game.budget_mut() = Budget::new(100_000);
    assert!(matches!(game.matches(&filter, None), Err(RuleError::OverBudget(_))));
}

#[test]
fn a_planet_that_asks_for_its_own_access_does_not_loop() {
    let mut game =
        game_with("planet Kiln | >to land | >>has \"landing access: Kiln\"", "", Gaps::Assume);
    assert_eq!(game.can_land("Kiln"), Ok(false));
}

#[test]
fn operations_out_of_turn_are_refused() {
    let mut game = game("");
    let refused = [
        game.land("Harrow"),
        game.jump("Brant", &[]),
        game.abort(0),
        game.park(0, true),
        game.park(9, true),
    ];
    assert!(refused.iter().all(|result| matches!(result, Err(RuleError::Impossible(_)))));
    game.take_off().unwrap();
    let refused =
        [game.land("Kiln"), game.take_off(), game.jump("Brant", &[0]), game.jump("Brant", &[2])];
    assert!(refused.iter().all(|result| matches!(result, Err(RuleError::Impossible(_)))));
}

#[test]
fn the_calendar_has_only_real_days() {
    for [day, month, year] in
        [[1, 1, 1], [29, 2, 3200], [31, 12, 3099], [1, 3, 3100], [31, 12, -400], [5, 6, 5_000_000]]
    {
        assert_eq!(Date::new(day, month, year).unwrap().parts(), [day, month, year]);
    }
    assert_eq!(Date::new(1, 1, 1).unwrap().days_since_epoch(), 1);
    assert_eq!([Date::new(29, 2, 3100), Date::new(1, 13, 1), Date::new(1, 1, i32::MAX)], [None; 3]);
}

const LINES: [&str; 34] = [
    "mission M",
    "mission N",
    "event E",
    "overwrite",
    "system Auk",
    "planet Harrow",
    "\tjob",
    "\tcargo random # # #",
    "\tpassengers # #",
    "\tdeadline # #",
    "\trepeat #",
    "\twaypoint",
    "\tstopover",
    "\tdestination",
    "\tsource",
    "\ton offer",
    "\ton complete",
    "\ton enter",
    "\tto offer",
    "\tto fail",
    "\tpos # #",
    "\ttrade Ore #",
    "\t\"jump range\" #",
    "\tremove object",
    "\t\tpayment # #",
    "\t\tevent E # #",
    "\t\tdistance # #",
    "\t\tnear Tern # #",
    "\t\tnot",
    "\t\t\"roll: #\" * # / #",
    "\t\tcredits *= #",
    "\t\toutfit X #",
    "\t\t\t\"assumes jump drive\"",
    "\t\"offer precedence\" #",
];
const NUMBERS: [&str; 10] =
    ["0", "1", "-1", "3", ".5", "2147483647", "-2147483648", "9e18", "-9e18", "1e999"];

/// Errors are fine here. A panic, such as an overflow, is not.
fn exercise(text: &str) -> Result<(), Box<dyn std::error::Error>> {
    let data = files::from_texts([("data/map.txt", MAP), ("plugins/p/data/p.txt", text)])?;
    let mut game =
        Game::load(data.into(), &files::pilot("pilot", PILOT.as_bytes())?, Gaps::Assume, 1)?;
    let budget = || Budget::new(2_000_000);
    let _ = analysis::check(&game, &mut budget());
    let _ = analysis::offers(&game, "Kiln", &mut budget());
    let _ = analysis::mission(&game, "M", Some("Kiln"), &mut budget());
    *game.budget_mut() = budget();
    for _ in 0..3 {
        game.take_off()?;
        game.land("Harrow")?;
        game.offer(Place::Spaceport)?;
        let _ = game.accept_job("M");
    }
    Ok(())
}

#[test]
fn extreme_numbers_never_panic() {
    let config = Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..Config::default()
    };
    let line = (select(&LINES[..]), prop::array::uniform3(select(&NUMBERS[..])));
    let played = std::cell::Cell::new(0);
    proptest!(config, |(lines in prop::collection::vec(line, 1..30))| {
        let filled = lines.iter().map(|(line, numbers)| {
            numbers.iter().fold(format!("{line}\n"), |line, number| line.replacen('#', number, 1))
        });
        let text = format!("mission M\n{}", filled.collect::<String>());
        played.set(played.get() + usize::from(exercise(&text).is_ok()));
    });
    assert!(played.get() > 150, "only {} got to the end", played.get());
}
