//! A blow, a line of sight and a whole battle, on the invented tables.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sametick_darklands::{
    Attack, Combat, ExitTest, Fighter, Orders, Outcome, Point, Request, Rng, RuleError, Slot, files,
};

const BATCH: u32 = 1000;

fn party() -> Combat {
    let mut combat = Combat::new(files::invented(), Rng::from_state(1));
    combat.assume.clip_point = Some(Point::new(0, 0));
    combat.assume.last_furniture = Some(0);
    for slot in Slot::PARTY {
        let member = &mut combat.fighters[slot];
        *member = Fighter::able(30, 30, 30);
        (member.half_w, member.half_h, member.hand_weapon, member.skills) = (5, 2, 1, [60; _]);
        combat.battle.order.push(slot);
    }
    combat
}

fn request(selector: i16) -> Request {
    [selector, 7, 0, 1, 3, 0, 2, 2, -1, 0, 0].into()
}

fn blow(criterion: &mut Criterion) {
    let mut combat = party();
    let attack = Attack::new(Slot::PARTY[0], Slot::PARTY[1]);
    for slot in [attack.attacker, attack.target] {
        combat.fighters[slot].orders = Orders::ATTACK;
        combat.ready_hand_weapon(slot).unwrap();
    }
    let mut swings = || {
        combat.rng.set_state(black_box(1));
        let mut endurance = 0;
        for _ in 0..BATCH {
            endurance += i32::from(combat.swing(black_box(attack)).unwrap().wound.amount);
            combat.apply(attack.target);
        }
        (endurance, combat.rng.state())
    };
    assert_eq!(swings(), (3103, 2_162_258_973));
    let mut group = criterion.benchmark_group("darklands/blow");
    group.throughput(Throughput::Elements(BATCH.into()));
    group.bench_function("swing_and_apply", |bencher| bencher.iter(&mut swings));
    group.finish();
}

fn sight(criterion: &mut Criterion) {
    let mut combat = party();
    combat.enter(request(21)).unwrap();
    combat.begin().unwrap();
    let mut rng = Rng::from_state(2);
    let mut point =
        || Point::new(500 + rng.scaled(280, "x") as i16, 250 + rng.scaled(140, "y") as i16);
    let lines: Vec<_> = (0..BATCH).map(|_| (point(), point())).collect();
    let blocked = || {
        let is_blocked = |&&(from, to): &&_| combat.sight_is_blocked(from, to).unwrap();
        black_box(&lines).iter().filter(is_blocked).count()
    };
    assert_eq!(blocked(), 37);
    let mut group = criterion.benchmark_group("darklands/sight");
    group.throughput(Throughput::Elements(BATCH.into()));
    group.bench_function("open_ground", |bencher| bencher.iter(blocked));
    group.finish();
}

/// From the request to the report, with a brawl for the fight.
fn battle(combat: Combat, request: Request) -> Result<(Outcome, u32), RuleError> {
    let mut fight = combat.request(request).generate()?.settle()?.level_pass()?.place()?;
    fight.battle_mut().real = true;
    for slot in Slot::all() {
        fight.fighters_mut()[slot].orders = Orders::ATTACK;
    }
    fight.brawl(200)?;
    let ExitTest::Continues(mut fight) = fight.exit_test()? else { panic!("it is not late yet") };
    let battle = fight.battle_mut();
    (battle.clock, battle.leave_on_win) = (300, true);
    let ExitTest::Exits(over) = fight.exit_test()? else { panic!("the brawl decided it") };
    let (outcome, combat) = over.leave()?.report();
    Ok((outcome, combat.rng.state()))
}

fn pipeline(criterion: &mut Criterion) {
    let combat = party();
    let mut group = criterion.benchmark_group("darklands/pipeline");
    for (name, selector, ending) in [
        ("family_7", 21, (Outcome::WON, 1_222_960_494)),
        ("family_8", 33, (Outcome::BEATEN, 2_409_902_327)),
        ("family_9", 41, (Outcome::WON, 207_730_776)),
    ] {
        let play = || battle(combat.clone(), black_box(request(selector))).unwrap();
        assert_eq!(play(), ending);
        group.bench_function(name, |bencher| bencher.iter(play));
    }
    group.finish();
}

criterion_group!(benches, blow, sight, pipeline);
criterion_main!(benches);
