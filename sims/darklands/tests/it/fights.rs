//! Who falls first, against arithmetic done by hand and against played fights.

use sametick_darklands::analysis::{Duel, Fight};
use sametick_darklands::{Tables, files};
use serde_json::{Value, json};

fn fighter(end: u8, skill: u8, orders: &str) -> Value {
    json!({"name": "A", "end": end, "str": 30, "agl": 30, "skills": {"0": skill}, "weapon": 1,
        "orders": orders})
}

fn duel(fighters: [Value; 2]) -> Duel {
    serde_json::from_str(&json!({"fighters": fighters}).to_string()).unwrap()
}

fn fight(duel: &Duel) -> Option<Fight> {
    duel.odds(&files::invented()).unwrap().duel.fight
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[test]
fn when_any_hit_fells_the_fight_is_a_race_of_two_coins() {
    let duel = duel([fighter(1, 60, "attack"), fighter(1, 20, "parry")]);
    let [a, b] = duel.odds(&files::invented()).unwrap().duel.odds.map(|it| it.hit.probability);
    let ends = 1.0 - (1.0 - a) * (1.0 - b);
    let fight = fight(&duel).unwrap();
    assert_near(fight.falls_first[1].probability, a * (1.0 - b / 2.0) / ends, 1e-10);
    assert_near(fight.same_round, a * b / ends, 1e-10);
    assert_near(fight.mean_rounds, 1.0 / ends, 1e-9);
    assert_near(fight.mean_seconds.unwrap(), 74.5 / 60.0 / ends, 1e-3);
    let rounds_until = |left: f64| (left.ln() / (1.0 - ends).ln()).ceil() as u32;
    assert_eq!([fight.median_rounds, fight.p95_rounds], [rounds_until(0.5), rounds_until(0.05)]);
}

/// The ticks at which each fighter fells the other, if each swings by its own drawn delays.
fn felling_ticks(duels: &[Duel; 2], game: &Tables, seeds: [u32; 2]) -> [u64; 2] {
    [0, 1].map(|side| {
        let exchange = duels[side].exchange(game, seeds[side], 1000).unwrap();
        assert_eq!(exchange.winner, Some(side));
        let own = exchange.blows.iter().filter(|blow| blow.attacker == side);
        own.map(|blow| 60 + blow.draws[0].value).sum()
    })
}

#[test]
fn rounds_agree_with_fights_played_by_the_clock() {
    const FIGHTS: u32 = 3000;
    let fighters = [fighter(24, 45, "attack"), fighter(32, 30, "attack")];
    // Such protection makes every wound slight, and changes no blow of its wearer.
    let unfellable = |side: usize| {
        let mut fighters = fighters.clone();
        fighters[side]["protection"] = json!(127);
        fighters[side]["armour_quality"] = json!([99, 99]);
        duel(fighters)
    };
    let one_sided = [unfellable(0), unfellable(1)];
    let game = files::invented();
    let mut first_falls = 0.0;
    let mut ticks = 0;
    for run in 0..FIGHTS {
        let seeds = [0, 1].map(|side| sametick_core::nth_seed(side, run.into()) as u32);
        let [first, second] = felling_ticks(&one_sided, &game, seeds);
        first_falls += f64::from(second < first) + f64::from(second == first) / 2.0;
        ticks += first.min(second);
    }
    let fight = fight(&duel(fighters)).unwrap();
    assert_near(first_falls / f64::from(FIGHTS), fight.falls_first[0].probability, 0.025);
    assert_near(ticks as f64 / 60.0 / f64::from(FIGHTS), fight.mean_seconds.unwrap(), 0.25);
}

#[test]
fn equals_have_even_odds_and_a_shooter_has_no_time() {
    let even = fight(&duel([fighter(30, 40, "shoot"), fighter(30, 40, "shoot")])).unwrap();
    assert_eq!(even.falls_first.map(|fall| fall.probability), [0.5, 0.5]);
    assert_eq!(even.mean_seconds, None);
}

#[test]
fn a_fighter_who_never_strikes_falls_first_unless_neither_does() {
    // A rate above 127 is read as negative.
    let hasty = json!({"name": "A", "end": 30, "str": 30, "agl": 100, "skills": {"0": 80},
        "weapon": "pin"});
    let with = |other: Value| {
        let pin = json!({"category": 0, "speed": 0, "grip": 19, "damage": 9, "min_skill": 0,
            "min_str": 0, "full_str": 30});
        let file = json!({"weapons": {"pin": pin}, "fighters": [hasty, other]});
        serde_json::from_str::<Duel>(&file.to_string()).unwrap().odds(&files::invented()).unwrap()
    };
    assert_eq!(with(hasty.clone()).duel.fight, None);
    let odds = with(fighter(30, 80, "attack")).duel;
    let fight = odds.fight.unwrap();
    assert_eq!(fight.falls_first.map(|fall| fall.probability), [1.0, 0.0]);
    assert_near(fight.mean_rounds, odds.odds[1].swings_to_fell.unwrap(), 1e-8);
}
