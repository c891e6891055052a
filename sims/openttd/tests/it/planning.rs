//! Planning by speed: `income`, `plan`, and a route's legs and year.

use sametick_kit::testing::{Run, Scratch, assert_has, command, command_with_stdin};
use sametick_openttd::GAME;
use serde_json::{Value, json};

use crate::routes::TWO_TRUCKS;

fn run(words: &str) -> Run {
    command(&GAME, words.split(' '))
}

fn income(more: &str) -> Run {
    run(&format!("income --cargo PASS --amount 100 --distance 120 {more}"))
}

fn plan(more: &str) -> Run {
    run(&format!("plan --cargo coal --vehicle train --capacity 120 {more}"))
}

fn route(text: &str, more: &[&str]) -> Run {
    command_with_stdin(&GAME, ["route", "-"].iter().chain(more), text)
}

/// One train over 120 straight tiles. What is appended belongs to its leg.
const ONE_TRAIN: &str = "cargo = 'coal'\nstations = { a = [0, 0], b = [120, 0] }\n\
    [[legs]]\nvehicle = 'train'\nfrom = 'a'\nto = 'b'\nload = 120\nload_amount = 120\n";

#[test]
fn income_takes_a_speed_and_says_that_the_time_is_a_lower_bound() {
    let train = income("--vehicle train --speed 160");
    // 100 × 120 × 247 × 3185 / 2^21, and 250 in place of 247 on the diagonal.
    assert_has(
        train.exits(0),
        &["£4,501", "at least 20.76 days", "13.84 days, and pays £4,556", "lower bound"],
    );
    assert_has(income("--vehicle plane --speed 160").exits(0), &["83.03 days", "factor of 1/4"]);
    assert_has(income("--vehicle plane --speed 160 --plane-speed 1").exits(0), &["20.76 days"]);
    assert!(!income("--vehicle bus --speed 160").exits(0).contains("diagonal"));
    let report = income("--vehicle ship --speed 160 --json").json();
    assert_eq!([&report["travel"]["ticks"], &report["age"], &report["days"]], [1536, 8, 20]);
}

#[test]
fn a_bare_speed_is_in_the_games_unit_for_that_kind_of_vehicle() {
    let scratch = Scratch::new();
    let text = "[locale]\nunits_velocity = imperial\nunits_velocity_nautical = knots\n";
    let config = scratch.file("openttd.cfg", text);
    let speed = |more: &str| {
        income(&format!("--config {config} --json {more}")).json()["travel"]["speed"].clone()
    };
    assert_eq!(speed("--vehicle train --speed 100"), 161);
    assert_eq!(speed("--vehicle ship --speed 86"), 160);
    assert_eq!(speed("--vehicle ship --speed 160km/h"), 160);
}

#[test]
fn wallclock_mode_changes_the_words_and_not_the_price() {
    let by_days = income("--days 60 --json").json()["income"].clone();
    for time in ["--seconds 120", "--minutes 2", "--days 60 --wallclock"] {
        assert_eq!(income(&format!("{time} --json")).json()["income"], by_days);
        assert_has(income(time).exits(0), &["after 2 minutes aboard", "periods of 5 seconds"]);
    }
    assert_has(income("--vehicle train --speed 160 --wallclock").exits(0), &["41.51 seconds"]);
}

#[test]
fn the_time_aboard_is_given_in_just_one_way() {
    income("--json").refuses(&["--speed", "--days"]);
    income("--speed 160").refuses(&["--vehicle"]);
    income("--speed 160 --vehicle train --days 3").refuses(&["--days"]);
    income("--days 3 --age 1").refuses(&["--age"]);
    income("--speed 160 --vehicle trian").refuses(&["did you mean `train`?"]);
    income("--speed 3 --vehicle plane").refuses(&["does not move"]);
    income("--minutes 1e300").refuses(&["--minutes"]);
}

#[test]
fn a_year_is_the_loads_that_fit_in_it_less_the_running_cost() {
    let first = |more: &str| {
        plan(&format!("--speed 160 --distance 120 --json {more}")).json()["services"][0].clone()
    };
    // 120 × 120 × 254 × 5916 / 2^21, five times in 365 days.
    let service = first("--round-trip 73 --running-cost 2000");
    assert_eq!(
        [&service["income"], &service["income_a_year"], &service["profit_a_year"]],
        [10_317, 51_585, 49_585]
    );
    assert_eq!(first("--round-trip 73 --both-ways")["income_a_year"], 103_170);
    assert_eq!(first("--round-trip 2min --wallclock")["income_a_year"], 6 * 10_317);
    assert_eq!(format!("{:.2}", first("--stops 8")["round_trip_days"].as_f64().unwrap()), "49.51");
    assert_eq!(first("--stops 0")["best_for_a_year"], Value::Null);
}

#[test]
fn the_best_distances_are_those_of_a_plain_search() {
    // Coal loses 1 of 255 each period after its seventh; a train at 160 takes 12.8 ticks a tile.
    let load = |tiles: u64| {
        120 * tiles * (255 - ((tiles * 64).div_ceil(5) / 185).saturating_sub(7)) * 5916 / (1 << 21)
    };
    let year =
        |tiles: u64| (load(tiles) as f64 * 365.0 / (2.0 * tiles as f64 * 12.8 / 74.0 + 8.0)) as u64;
    let best =
        |measure: &dyn Fn(u64) -> u64| (1..3000).rev().max_by_key(|&tiles| measure(tiles)).unwrap();
    let service = &plan("--speed 160 --distance 120 --stops 8 --json").json()["services"][0];
    assert_eq!(service["best_for_a_load"]["distance"], best(&load));
    assert_eq!(service["best_for_a_year"]["distance"], best(&year));
}

#[test]
fn a_plan_compares_each_speed_over_each_distance_and_plots_them() {
    let scratch = Scratch::new();
    let (page, rows) = (scratch.path("page"), scratch.path("rows"));
    let compared = plan(&format!(
        "--speed 96,160 --running-cost 0,90000 --distance 120,80x40 --html {page} --csv {rows}"
    ));
    assert_has(compared.exits(0), &["a year: train at 96 km/h over 80x40 tiles", "lower bound"]);
    assert_eq!(scratch.read("rows").lines().count(), 5);
    assert_has(
        &scratch.read("rows"),
        &["train at 160 km/h,120,120,120,20.76,10317,41.51,8.79,90710,90000,710"],
    );
    assert_eq!(scratch.read("page").matches("<polyline").count(), 4);
}

#[test]
fn an_impossible_plan_is_refused() {
    plan("--speed 160 --distance 120 --round-trip 41")
        .refuses(&["160 km/h over 120 tiles", "shorter"]);
    plan("--speed 160 --distance 120 --running-cost 1,200")
        .refuses(&["--running-cost has 2 values"]);
    plan("--speed 160 --distance 0").refuses(&["same tile"]);
    plan("--speed 160 --distance far").refuses(&["--distance", "80x40"]);
}

#[test]
fn a_leg_takes_a_speed_seconds_or_minutes_in_place_of_days() {
    let ticks = |time: &str| {
        route(&format!("{ONE_TRAIN}{time}"), &["--json"]).json()["legs"][0]["travel_ticks"].clone()
    };
    assert_eq!(json!(["speed = 160", "speed = '160 km/h'"].map(ticks)), json!([1536, 1536]));
    assert_eq!(
        json!(["days = 45", "seconds = 90", "minutes = 1.5"].map(ticks)),
        json!([3330, 3330, 3330])
    );
    assert_eq!(ticks("speed = 160\nto_tile = [60, 60]"), 1024);
    assert_has(
        route(&format!("{ONE_TRAIN}speed = 160"), &[]).exits(0),
        &["≥ 20.76 days", "lower bound"],
    );
    for (time, words) in [
        ("", "just one of `days`"),
        ("days = 3\nspeed = 160", "just one of `days`"),
        ("speed = 'brisk'", ":9:9: expected a speed"),
        ("minutes = nan", "a time must be"),
        ("minutes = 9000", "more than 100,000 days"),
        ("speed = 160\nround_trip = 40", "`round_trip` is shorter"),
    ] {
        route(&format!("{ONE_TRAIN}{time}"), &[]).refuses(&[words]);
    }
}

#[test]
fn the_busiest_leg_sets_a_routes_year() {
    let text = format!("{TWO_TRUCKS}round_trip = 73\nrunning_cost = 400");
    let year = &route(&text, &["--json"]).json()["year"];
    assert_eq!(
        json!([year["runs"], year["busiest_leg"], year["income"], year["profit"]]),
        json!([5.0, 1, 1580, 1180])
    );
    assert_eq!([&year["legs"][0]["profit"], &year["legs"][1]["profit"]], [5 * 129, 5 * 187 - 400]);
}

#[test]
fn routes_are_compared_by_their_years() {
    let scratch = Scratch::new();
    let slower = scratch.file("slower.toml", format!("{TWO_TRUCKS}round_trip = 365"));
    let flags = ["--compare", &slower, "--html", &scratch.path("page"), "--json"];
    let compared = &route(&format!("{TWO_TRUCKS}round_trip = 73"), &flags).json()["compared"];
    assert_eq!([&compared[0]["year"]["income"], &compared[1]["year"]["income"]], [1580, 316]);
    assert_has(&scratch.read("page"), &["A year of each route", "<title>slower.toml: 316</title>"]);
}
