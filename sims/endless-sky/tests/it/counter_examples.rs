//! The invariants that section 13 calls false.

use sametick_endless_sky::Test;

use crate::support::{accept, fly, landed, names, value};

#[test]
fn the_count_of_active_missions_can_be_wrong() {
    let mut game = landed("mission M | >job | >destination Kiln");
    accept(&mut game, "M");
    game.fail(0).unwrap();
    game.abort(0).unwrap();
    assert_eq!((game.active().len(), value(&mut game, "\"M: active\"")), (0, 1));
}

#[test]
fn jumps_pay_and_days_need_not_be_positive() {
    let game = landed(
        "mission M | >job | >cargo x 5 | >deadline | >waypoint Tern | >destination Kiln | >on complete | >>payment",
    );
    let job = &game.jobs()[0];
    let days = job.deadline().unwrap().days_since_epoch() - game.date().days_since_epoch();
    assert_eq!((job.jumps(), job.payment(), days), (-2, -750, -4));
}

#[test]
fn a_listed_job_need_not_fit() {
    let mut game = landed("mission M | >job | >cargo x 31");
    assert_eq!(game.accept_job("M").unwrap().unwrap().test, Test::Load);
}

#[test]
fn a_chain_of_three_is_left_unfinished() {
    let link = |name: &str, needs: &str| {
        format!(
            "mission {name} | >job | >repeat | >source Harrow | >destination Kiln | >to complete | >>{needs} |"
        )
    };
    let mut game =
        landed(&[link("A", "\"B: done\""), link("B", "\"C: done\""), link("C", "1")].concat());
    ["A", "B", "C"].into_iter().for_each(|job| accept(&mut game, job));
    fly(&mut game, "Kiln");
    assert_eq!(names(game.active()), ["A"]);
    assert_eq!(game.check_completion(0).unwrap(), None);
}

#[test]
fn a_failed_mission_stays_until_the_next_landing() {
    let mut game = landed("mission M | >job | >source Harrow | >deadline 1 | >destination Shale");
    accept(&mut game, "M");
    game.take_off().unwrap();
    game.jump("Brant", &[]).unwrap();
    assert!(game.active()[0].is_marked_failed());
    game.land("Kiln").unwrap();
    assert!(game.active().is_empty());
}

#[test]
fn the_pool_can_be_overfull() {
    let mut game = landed("mission M | >job | >cargo x 30 | >destination Kiln");
    accept(&mut game, "M");
    game.park(1, true).unwrap();
    assert_eq!(game.free_tons(), -10);
}
