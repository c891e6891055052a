//! The typed stages do what the operations that traces check do.

use proptest::prelude::*;
use proptest::sample::select;
use sametick_darklands::{ExitTest, Orders, Outcome, Request, RuleError, Slot};

use crate::support::*;

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn the_stages_match_the_single_operations(
        selector in select(&SELECTORS[..]), seed in -2..500i16, members in 1..=5usize,
    ) {
        let request = Request { seed, ..request(selector, &[[0, 2, 2], [0, 1, 1], [2, 1, 1]]) };
        let mut combat = with_party(members);
        let settled = combat.clone().request(request).generate()?.settle()?;
        combat.enter(request)?;
        prop_assert!(settled.combat() == &combat);
        let mut fight = settled.level_pass()?.place()?;
        prop_assert_eq!(fight.opening(), &combat.begin()?);

        (fight.battle_mut().real, combat.battle.real) = (true, true);
        for slot in Slot::all() {
            fight.fighters_mut()[slot].orders = Orders::ATTACK;
            combat.fighters[slot].orders = Orders::ATTACK;
        }
        prop_assert_eq!(fight.brawl(20), combat.brawl(20));
        let ExitTest::Continues(mut fight) = fight.exit_test()? else { panic!("it is not late") };
        prop_assert!(!combat.exit_test()?);
        let surrendered = Outcome::SURRENDERED;
        (fight.battle_mut().result, combat.battle.result) = (surrendered, surrendered);
        let ExitTest::Exits(over) = fight.exit_test()? else { panic!("a surrender exits") };
        combat.leave()?;
        prop_assert!(over.leave()?.report() == (combat.report(), combat));
    }
}

#[test]
fn a_stopped_stage_is_unchanged_and_can_go_on() {
    let mut combat = with_party(1);
    combat.assume.last_furniture = None;
    let requested = combat.request(request(106, &[[0, 1, 2]]));
    let mut stopped = requested.clone().generate().unwrap_err();
    assert_eq!(stopped.error, RuleError::StaleFurniture);
    assert!(stopped.pipeline.combat() == requested.combat());

    stopped.pipeline.assume_mut().last_furniture = Some(0);
    let settled = stopped.pipeline.generate().unwrap().settle().unwrap();
    assert!(settled.into_combat() == entered(with_party(1), 106, &[[0, 1, 2]]));
}
