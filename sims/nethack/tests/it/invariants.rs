//! The true invariants of spec 8.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use sametick_core::{Budget, Generator};
use sametick_nethack::{
    Buc, Burden, Cell, CorridorEvent, Direction, Event, Flag, Form, Hero, Level, Monster, Pace,
    Potion, Rng, Scheduler, Status, StatusKind,
};

use crate::support::*;

const PACES: [Pace; 3] = [Pace::Slow, Pace::Normal, Pace::Fast];
const FLAGS: [Flag; 5] = [Flag::Experience, Flag::Race, Flag::Outside, Flag::Form, Flag::Special];

fn any_monster(points: std::ops::Range<i16>) -> impl Strategy<Value = Monster> {
    (0..=127u8, select(&PACES), points).prop_map(|(s, pace, held)| monster(s, held).with_pace(pace))
}

fn any_status() -> impl Strategy<Value = Status> {
    let timeout = prop_oneof![0..4u32, Just(Status::MAX_TIMEOUT)];
    (timeout, subsequence(&FLAGS, 0..2))
        .prop_map(|(turns, flags)| Status::new(turns, flags).unwrap())
}

prop_compose! {
    fn any_game(monster_points: std::ops::Range<i16>)(
        (seed, speed, points, gallop) in (any::<u64>(), 0..=127u8, -40..40i16, 0..9u64),
        [boots, moved, running, invulnerable, rides] in any::<[bool; 5]>(),
        statuses in [any_status(), any_status(), any_status()],
        burden in select(&Burden::ALL),
        monsters in prop::collection::vec(any_monster(monster_points), 1..6),
    ) -> Scheduler {
        let mut hero = Hero::new(form(speed));
        (hero.points, hero.gallop, hero.burden) = (points, gallop, burden);
        (hero.boots, hero.moved, hero.running) = (boots, moved, running);
        hero.invulnerable = invulnerable;
        [hero.stun, hero.confusion, hero.fast] = statuses;
        hero.spawn_one_in = 3.try_into().unwrap();
        let mut game = game_with(seed, hero, &monsters);
        if rides {
            game.mount(FIRST).unwrap();
        }
        game
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_ration_is_a_multiple_of_12_whose_mean_is_the_adjusted_speed(
        monster in any_monster(0..1),
        seed: u64,
    ) {
        let s = i16::from(monster.form.speed());
        let adjusted = [(2 * s + 1) / 3, s, (4 * s + 2) / 3][monster.pace as usize];
        let (mut rng, mut by_roll) = (Rng::new(seed), [None; 12]);
        while by_roll.contains(&None) {
            rng.ledger_mut().observe(1);
            let ration = monster.ration(&mut rng);
            prop_assert_eq!(ration % 12, 0);
            by_roll[rng.ledger().draws()[0].value as usize] = Some(ration);
        }
        prop_assert_eq!(by_roll.iter().flatten().sum::<i16>(), 12 * adjusted);
    }

    #[test]
    fn a_monster_left_alone_ends_each_turn_on_0(mut game in any_game(0..1)) {
        for _ in 0..20 {
            to_turn_ending(&mut game);
            prop_assert!(game.monsters().all(|(_, monster)| monster.points == 0));
        }
    }

    #[test]
    fn a_turn_adds_one_makes_few_draws_and_clears_the_heros_debt(mut game in any_game(-40..40)) {
        for _ in 0..20 {
            let turn = game.turn();
            to_turn_ending(&mut game);
            let certain = game.rng().ledger().count() + game.monsters().len() as u64 + 1;
            to_turn(&mut game);
            prop_assert_eq!(game.turn(), turn + 1);
            prop_assert!((certain..=certain + 3).contains(&game.rng().ledger().count()));
            prop_assert!(game.hero().points >= 0);
        }
    }

    #[test]
    fn runs_add_up_and_equal_single_events(game in any_game(-40..40), n in 0..9u64, m in 0..9u64) {
        let (mut split, mut whole, mut single) = (game.clone(), game.clone(), game);
        let budget = &mut Budget::default();
        let parts = [split.run(n, budget)?, split.run(m, budget)?];
        let tally = whole.run(n + m, budget)?;
        let events: Vec<Event> = (0..n + m).flat_map(|_| to_turn(&mut single)).collect();
        prop_assert!(split == whole && whole == single);
        let count = |wanted| events.iter().filter(|&&event| event == wanted).count() as u64;
        prop_assert_eq!(parts[0].hero_actions + parts[1].hero_actions, tally.hero_actions);
        prop_assert_eq!((tally.hero_actions, tally.spawns), (count(Event::Hero), count(Event::Spawn)));
        for (id, actions) in tally.monster_actions {
            prop_assert_eq!(actions, count(Event::Monster(id)));
        }
    }

    #[test]
    fn cancel_then_next_changes_nothing(mut game in any_game(-40..40)) {
        for _ in 0..60 {
            if game.next_event() == Event::Hero {
                let before = game.clone();
                game.cancel()?;
                prop_assert_eq!(game.next_event(), Event::Hero);
                prop_assert_eq!(&game, &before);
            }
        }
    }

    #[test]
    fn timeouts_stay_in_range_and_flags_stay_put(
        mut game in any_game(0..1),
        changes in prop::collection::vec((0..5, prop_oneof![any::<i64>(), -9..9i64]), 1..20),
    ) {
        let statuses = |hero: &Hero| [hero.stun, hero.confusion, hero.fast];
        let flags = |hero: &Hero| statuses(hero).map(|status| status.flags().collect::<Vec<_>>());
        let before = flags(game.hero());
        for (change, turns) in changes {
            match change {
                0 => game.hero_mut().status_mut(StatusKind::Stun).set_timeout(turns),
                1 => game.hero_mut().status_mut(StatusKind::Fast).add_timeout(turns),
                2 => game.quaff(Potion::Speed, Buc::Blessed),
                3 => game.quaff(Potion::Booze, Buc::Cursed),
                _ => drop(to_turn(&mut game)),
            }
            prop_assert!(statuses(game.hero()).iter().all(|s| s.timeout() <= 16_777_215));
            prop_assert_eq!(&flags(game.hero()), &before);
        }
    }

    #[test]
    fn a_walk_makes_at_most_52_draws_and_never_strays_into_a_wall(
        mut game in any_game(0..1),
        blocked in subsequence(&Direction::ALL, 5..=8),
    ) {
        for _ in 0..20 {
            game.rng_mut().ledger_mut().observe(100);
            let went = game.walk(Direction::N, |way| blocked.contains(&way));
            let draws = game.rng().ledger().draws();
            prop_assert!(draws.len() <= 52);
            match draws.iter().any(|draw| draw.bound == 8) {
                true => prop_assert!(went.is_none_or(|way| !blocked.contains(&way))),
                false => prop_assert_eq!(went, Some(Direction::N)),
            }
        }
    }

    #[test]
    fn the_stage_ends_digs_only_rock_and_keeps_its_counts(
        rooms in any_rooms(40),
        seed: u64,
        difficulty in 0..30,
        doors_used in prop_oneof![Just(0), 0..=120u8],
    ) {
        let bare = Level::new(&rooms, difficulty)?.with_doors_used(doors_used)?;
        let mut stage = stage(seed, bare.clone());
        let mut labels = bare.labels().to_vec();
        let mut events = 0;
        while stage.next_event().is_some() {
            events += 1;
            prop_assert!(events <= 2_000, "four stages of 40 rooms have fewer joins and mimics");
            let level = stage.level();
            prop_assert!(level.labels().iter().zip(&labels).all(|(now, before)| now <= before));
            prop_assert!(level.door_count() <= 120);
            labels = level.labels().to_vec();
        }
        let level = stage.level();
        for (at, cell) in level.map().cells() {
            if matches!(cell, Cell::Corridor | Cell::SecretCorridor) {
                prop_assert_eq!(bare.map().get(at), Some(Cell::Rock));
            }
        }
        prop_assert!(level.boulders().iter().all(|&at| level.map().get(at) == Some(Cell::Corridor)));
    }

    #[test]
    fn without_mimics_finish_is_done_at_once(rooms in any_rooms(40), seed: u64) {
        let mut stage = stage(seed, Level::new(&rooms, 20)?.with_mimics(false));
        prop_assert_eq!(stage.finish(), Some(CorridorEvent::Done));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn fast_averages_four_thirds_and_very_fast_five(seed: u64) {
        for (flag, thirds) in [(Flag::Race, 4), (Flag::Special, 5)] {
            let mut hero = Hero::new(Form::HUMAN);
            hero.fast.set_flags([flag]);
            let tally = game_with(seed, hero, &[]).run(18_000, &mut Budget::default())?;
            // The standard deviation is 63 actions.
            prop_assert!(tally.hero_actions.abs_diff(6_000 * thirds) < 300);
        }
    }
}
