//! Speeds and travel times (saves 10), against what the game showed and what its vehicles covered.

use sametick_openttd::analysis::{Duration, ShownSpeed, TravelTime, Trip};
use sametick_openttd::files::read_config;
use sametick_openttd::*;
use serde_json::Value;

fn facts() -> Value {
    serde_json::from_str(include_str!("../../data/speeds.json")).unwrap()
}

fn time(kind: VehicleKind, speed: u16, trip: &str) -> TravelTime {
    TravelTime::new(Travel::default(), kind, Speed(speed), trip.parse().unwrap()).unwrap()
}

#[test]
fn speeds_show_as_in_the_game_and_are_read_back_as_the_greatest_that_shows_so() {
    let facts = facts();
    for (mode, timekeeping) in [("calendar", 0), ("wallclock", 1)] {
        for (name, all_shown) in facts["shown"][mode].as_object().unwrap() {
            let text = format!(
                "[economy]\ntimekeeping_units = {timekeeping}\n[locale]\nunits_velocity = {name}"
            );
            let unit = read_config(&text).unwrap().game.travel.unit(VehicleKind::Train);
            let scale = if name == "gameunits" { 10.0 } else { 1.0 };
            for (speed, shown) in
                facts["speeds"].as_array().unwrap().iter().zip(all_shown.as_array().unwrap())
            {
                let (speed, shown) =
                    (Speed(speed.as_u64().unwrap() as u16), shown.as_f64().unwrap() / scale);
                assert_eq!(speed.shown(unit), shown, "{speed:?} in {unit}");
                if shown > 0.0 {
                    let back = Speed::from_shown(shown, unit).unwrap();
                    assert!(
                        back >= speed
                            && back.shown(unit) == shown
                            && Speed(back.0 + 1).shown(unit) > shown
                    );
                }
            }
        }
    }
}

#[test]
fn every_measured_stretch_keeps_to_the_pace() {
    for stretch in facts()["stretches"].as_array().unwrap() {
        let number = |value: &Value| value.as_f64().unwrap();
        let kind: VehicleKind = serde_json::from_value(stretch["kind"].clone()).unwrap();
        let is_diagonal = stretch["diagonal"] == true;
        let mut travel = Travel::default();
        travel.plane_speed = stretch["plane_speed"].as_u64().unwrap_or(4) as u8;
        let pace = travel.pace(kind, Speed(number(&stretch["speed"]) as u16)).unwrap();
        let along_an_axis = if is_diagonal {
            pace.diagonal_tiles_a_day().unwrap() / 2.0
        } else {
            pace.tiles_a_day()
        };
        let expected = 16.0 * along_an_axis * number(&stretch["ticks"]) / 74.0;
        let behind = expected - number(&stretch["moved"][0]).max(number(&stretch["moved"][1]));
        let most_behind = if kind == VehicleKind::Aircraft { 9.0 } else { 1.0 };
        assert!((-1.0..=most_behind).contains(&behind), "{behind} steps behind in {stretch}");
    }
}

#[test]
fn the_worked_bounds_are_met() {
    use VehicleKind::{Aircraft, Road, Ship, Train};
    for kind in [Train, Road, Ship] {
        let least = time(kind, 160, "120").least;
        assert_eq!((least.ticks, least.age), (Ticks(1536), Age(8)));
        assert_eq!(format!("{:.2} {:.2}", least.days, least.seconds), "20.76 41.51");
    }
    assert_eq!(format!("{:.2}", time(Aircraft, 160, "120").least.days), "83.03");
    assert_eq!(time(Train, 160, "120").diagonal.unwrap().ticks, Ticks(1024));
    // 640 diagonal steps at 256, and 640 straight ones at 192, over 240 a tick.
    assert_eq!(time(Train, 160, "40x80").least.ticks, Ticks(1195));
    assert_eq!(
        (time(Road, 160, "60x60").least.ticks, time(Road, 160, "120").diagonal),
        (Ticks(1536), None)
    );
}

#[test]
fn a_vehicle_that_would_stand_still_is_refused() {
    assert!(Travel::default().pace(VehicleKind::Train, Speed(1)).is_err());
    assert!(Travel::default().pace(VehicleKind::Aircraft, Speed(7)).is_err());
    assert!(Travel::default().pace(VehicleKind::Aircraft, Speed(8)).is_ok());
}

#[test]
fn speeds_times_and_trips_are_read_as_players_write_them() {
    let speed = |text: &str| text.parse::<ShownSpeed>()?.speed(SpeedUnit::KilometresPerHour);
    for (text, expected) in
        [("160", 160), ("160KM/H", 160), ("100 mph", 161), ("5.7 tiles/day", 160)]
    {
        assert_eq!(speed(text), Ok(Speed(expected)), "{text}");
    }
    for text in ["", "0", "-5", "fast", "160 furlongs", "1e3", "99999999", "1,5"] {
        assert!(speed(text).is_err(), "{text}");
    }
    for text in ["45", "45 days", "90s", "1.5min"] {
        assert_eq!(text.parse(), Ok(Duration(Ticks(45 * 74))), "{text}");
    }
    assert_eq!("80 X 40".parse(), Ok(Trip::Sides(80, 40)));
}
