//! The spec's worked numbers, through the typed rules.

use sametick_openttd::analysis::Quote;
use sametick_openttd::*;

use crate::support::*;

#[test]
fn the_generator_gives_the_listed_outputs() {
    for (seed, outputs) in [
        (0, [4_294_967_295, 3_217_329_428, 536_870_911, 451_640_374]),
        (1, [536_870_911, 3_750_006_036, 1_602_748_415, 981_167_158]),
        (u32::MAX, [4_294_967_294, 1_614_508_777, 3_770_082_771, 643_000_733]),
    ] {
        let mut rng = Rng::new(seed);
        assert_eq!(outputs.map(|_| rng.raw("a test")), outputs);
    }
}

#[test]
fn coal_follows_the_table_of_section_3() {
    let coal = Climate::Temperate.cargo("coal").unwrap();
    for (age, factor, stage, paid) in [
        (7, 255.0, Stage::Grace, 1438),
        (8, 254.0, Stage::Slow, 1433),
        (231, 31.0, Stage::Slow, 174),
        (232, 30.0, Stage::Tail, 169),
        (1000, 19.0 / 16.0, Stage::Tail, 6),
    ] {
        let quote = Quote::new(coal, Inflation::default(), Units(20), Tiles(100), Age(age));
        assert_eq!((quote.time_factor, quote.stage, quote.income.0), (factor, stage, paid));
        assert_eq!(quote.unwrapped_income, None);
    }
}

#[test]
fn a_curve_lists_only_the_stages_that_it_has() {
    let starts = |name| {
        let cargo = Climate::Temperate.cargo(name).unwrap();
        let quote = Quote::new(cargo, Inflation::default(), Units(1), Tiles(1), Age(0));
        quote.stages().iter().map(|start| (start.age.0, start.day)).collect::<Vec<_>>()
    };
    assert_eq!(starts("coal"), [(0, 0), (8, 20), (232, 580)]);
    assert_eq!(starts("passengers"), [(0, 0), (1, 3), (25, 63), (125, 313)]);
}

#[test]
fn days_become_whole_periods_up_to_the_greatest_age() {
    let ages = [0, 2, 3, 5, 163_837, 163_838, u32::MAX].map(|days| Age::from_days(days).0);
    assert_eq!(ages, [0, 0, 1, 2, 65_534, 65_535, 65_535]);
}

#[test]
fn interest_is_2_until_a_start_sets_it() {
    assert_eq!(Inflation::default().interest(), 2);
    assert_eq!(Inflation::at_start_of(1950, 4).interest(), 4);
}

#[test]
fn inflation_stands_still_at_its_cap_however_long_it_runs() {
    let mut inflation = Inflation::none(2);
    inflation.play(2000, u32::MAX);
    assert_eq!(inflation.prices().to_bits(), (1 << 31) - 1);
    assert!(inflation.payment() < inflation.prices());
}

#[test]
fn every_default_cargo_answers_to_its_label_and_its_name() {
    for climate in Climate::ALL {
        assert!(climate.cargoes().len() >= 11);
        for cargo in climate.cargoes() {
            assert_eq!(climate.cargo(&cargo.label.as_str().to_lowercase()), Ok(cargo));
            assert_eq!(climate.cargo(&cargo.name.to_uppercase()), Ok(cargo));
        }
    }
}

#[test]
fn a_default_industry_keeps_its_multipliers() {
    let bank = Industry::of_type(IndustryId(0), Climate::Temperate, "BANK").unwrap();
    assert_eq!(bank.multipliers, [[U8F8::ZERO]]);
    let misspelt = Industry::of_type(IndustryId(0), Climate::Temperate, "sawmil");
    assert_says(misspelt.unwrap_err(), "did you mean `Sawmill`?");
}

#[test]
fn two_trucks_share_as_in_section_8_5() {
    let line = Line::new().two_legs(12, 22);
    assert_eq!((line.profit(FIRST), line.profit(SECOND), line.cash()), (129, 187, 316));
}

#[test]
fn units_and_tiles_add_up_and_saturate() {
    assert_eq!(Units(2) + Units(3), Units(5));
    assert_eq!([Units(u32::MAX), Units(1)].into_iter().sum::<Units>(), Units(u32::MAX));
    assert_eq!((Units(2) - Units(3), Tiles(7) - Tiles(3)), (Units(0), Tiles(4)));
}

#[test]
fn dates_follow_the_gregorian_rules_from_a_leap_year_0() {
    let month = |days| Date::from_days(days).to_string();
    assert_eq!([month(59), month(60), month(366)], ["February 0", "March 0", "January 1"]);
    assert_eq!([month(712_222), month(712_223)], ["December 1949", "January 1950"]);
    // 1900 has no leap day.
    assert_eq!([month(694_019), month(694_020)], ["February 1900", "March 1900"]);
    assert_eq!(Date::from_wallclock_days(360 + 59).to_string(), "February 1");
}
