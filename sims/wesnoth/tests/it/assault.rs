//! Several attackers on one defender.

use sametick_wesnoth::analysis::{Assault, Combatant, Conditions, Plan};
use sametick_wesnoth::{Battle, Board, Budget, Hex, RandomMode, Rng, RuleError, Terrain, Unit};

use crate::support::{assert_frequency, close, first_choice, percent, unit};

fn assault(attackers: &[Combatant], defender: &Unit) -> Assault {
    let defender = Combatant::new(defender.clone());
    Assault::new(attackers, &defender, Conditions::default(), &mut Budget::default()).unwrap()
}

fn free<const N: usize>(names: [&str; N]) -> [Combatant; N] {
    names.map(|name| Combatant::new(unit(name)))
}

#[test]
fn the_shaman_goes_first() {
    let found = assault(
        &free(["Elvish Fighter", "Elvish Fighter", "Elvish Shaman"]),
        &unit("Orcish Grunt"),
    );
    let order: Vec<_> = found.best.blows.iter().map(|blow| (blow.attacker, blow.weapon)).collect();
    assert_eq!(order, [(2, 1), (0, 0), (1, 0)]);
    assert_eq!([found.best.kills, found.given.kills].map(percent), ["16.7290"; 2]);
    assert_eq!(format!("{:.4}", found.best.lost), "13.4856");
    assert!(close(found.given.lost, 21.6) && close(found.costliest.lost, 21.6));
}

#[test]
fn the_search_finds_what_trying_every_order_and_weapon_finds() {
    let attackers = free(["Elvish Shaman", "Spearman", "Mage"]);
    let defender = unit("Wraith").with_hp(20).unwrap();
    let mut plans: Vec<(Plan, [usize; 3])> = Vec::new();
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        for weapons in 0..8 {
            let pinned = order.map(|place| {
                let mut attacker = attackers[place].clone();
                attacker.weapon = Some(weapons >> place & 1);
                attacker
            });
            plans.push((assault(&pinned, &defender).given, order));
        }
    }
    let found = assault(&attackers, &defender);
    assert!(close(found.best.kills, plans.iter().map(|(plan, _)| plan.kills).fold(0.0, f64::max)));
    assert!(found.adaptive_kills >= found.best.kills - 1e-12);
    for (place, finisher) in found.finishers.iter().enumerate() {
        let own = |(plan, order): &(Plan, [usize; 3])| {
            plan.blows[order.iter().position(|&at| at == place).unwrap()].kills
        };
        assert!(close(finisher.chance, plans.iter().map(own).fold(0.0, f64::max)));
    }
}

#[test]
fn a_plan_matches_seeded_attacks_on_a_defender_that_advances_on_the_way() {
    const RUNS: u32 = 3_000;
    let attackers = free(["Elvish Shaman", "Orcish Assassin", "Horseman", "Mage"]);
    let defender = unit("Spearman").with_hp(25).unwrap().with_xp(39).unwrap();
    let plan = assault(&attackers, &defender).given;

    let centre = Hex::new(5, 5);
    let mut start = Board::new(0);
    for (attacker, hex) in attackers.iter().zip(centre.neighbours()) {
        start.place(attacker.unit.clone(), 1, hex, Terrain::default()).unwrap();
    }
    let target = start.place(defender, 2, centre, Terrain::default()).unwrap();
    let mut battle = Battle::new(start.clone(), Rng::new(RandomMode::Stream, 7));
    let mut kills = [0; 4];
    let mut deaths = [0; 4];
    for _ in 0..RUNS {
        battle.board.clone_from(&start);
        for blow in &plan.blows {
            battle.attack(blow.attacker, target, blow.weapon, first_choice).unwrap();
            deaths[blow.attacker] += u32::from(battle.board.piece(blow.attacker).is_err());
            if battle.board.piece(target).is_err() {
                kills[blow.attacker] += 1;
                break;
            }
        }
    }
    assert!(plan.kills > 0.1 && plan.kills < 0.9);
    for blow in &plan.blows {
        assert_frequency("kills", kills[blow.attacker], RUNS, blow.kills);
        assert_frequency("deaths", deaths[blow.attacker], RUNS, blow.dies);
    }
}

#[test]
fn the_kill_is_left_to_one_that_only_the_kill_advances() {
    let with_xp = |xp| Combatant::new(unit("Elvish Fighter").with_xp(xp).unwrap());
    let grunt = unit("Orcish Grunt").with_hp(25).unwrap();
    assert_eq!(assault(&[with_xp(36), with_xp(30), with_xp(0)], &grunt).leave_kill_to, Some(1));
    assert_eq!(assault(&[with_xp(36), with_xp(0), with_xp(20)], &grunt).leave_kill_to, Some(2));
    assert_eq!(assault(&free(["Peasant", "Peasant"]), &unit("Yeti")).leave_kill_to, None);
}

#[test]
fn six_attackers_take_a_small_part_of_the_budget_and_a_smaller_one_stops_them() {
    let attackers =
        free(["Spearman", "Mage", "Bowman", "Elvish Archer", "Elvish Fighter", "Footpad"]);
    let grunt = Combatant::new(unit("Orcish Grunt"));
    let plan =
        |limit| Assault::new(&attackers, &grunt, Conditions::default(), &mut Budget::new(limit));
    assert!(plan(10_000_000).unwrap().best.kills > 0.9);
    assert!(matches!(plan(10_000), Err(RuleError::OverBudget(_))));
}
