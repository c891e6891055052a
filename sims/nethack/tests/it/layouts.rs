//! Pictures, surveys and statistics.

use sametick_core::Budget;
use sametick_nethack::analysis::{
    Digging, LayoutStatistics, Survey, crowded_rooms, picture, sample_rooms,
};
use sametick_nethack::files::rooms_from_drawing;
use sametick_nethack::{Level, Map, Rng, Room};

use crate::support::*;

/// Two rooms of one square, with these three rows drawn over them.
fn survey_of(drawn: [&str; 3]) -> Survey {
    let rows: Vec<String> =
        (0..21).map(|y| format!("{:80}", drawn.get(y).unwrap_or(&""))).collect();
    Survey::of(&level("1,1,1,1 9,1,9,1").with_terrain(Map::from_rows(&rows).unwrap()))
}

#[test]
fn a_survey_tells_open_secret_and_missing_ways_apart() {
    for (drawn, expected) in [
        (["", "|.+#####+.|", ""], (true, true, 0)),
        (["", "|.+##H##+.|", ""], (true, false, 0)),
        (["", "|.S#####+.|", ""], (true, false, 0)),
        (["", "|.+## ##+.|", ""], (false, false, 2)),
        (["", "|.+##H  +.|", "     ###"], (false, false, 1)),
        (["", "|.+##H #+.|", "     ###"], (true, true, 0)),
    ] {
        let it = survey_of(drawn);
        assert_eq!(
            (it.connected, it.connected_without_searching, it.dead_ends),
            expected,
            "{drawn:?}"
        );
    }
}

#[test]
fn statistics_are_those_of_the_levels_dug_one_by_one() {
    let level = Level::new(&sample_rooms(), 12).unwrap();
    let seeds = || sametick_core::seeds_from(u64::MAX - 9, 40);
    let survey = |seed| Survey::of(&Digging::new(level.clone(), Rng::new(seed)).level);
    let all = LayoutStatistics::new(&level, u64::MAX - 9, 40, 0, &mut Budget::default()).unwrap();
    let secrets: Vec<u32> = seeds().map(|seed| survey(seed).secret_doors).collect();
    assert_eq!(all.secret_doors.mean, f64::from(secrets.iter().sum::<u32>()) / 40.0);
    assert_eq!(Some(&all.secret_doors.least), secrets.iter().min());
    assert_eq!(Some(&survey(all.secret_doors.most_at_seed).secret_doors), secrets.iter().max());
    let hidden: Vec<u64> =
        seeds().filter(|&seed| !survey(seed).connected_without_searching).collect();
    assert_eq!(all.connected_without_searching.levels, 40 - hidden.len() as u64);
    assert_eq!(all.connected_without_searching.first_exception, Some(hidden[0]));
}

#[test]
fn a_finished_levels_picture_reads_back_as_its_rooms() {
    for seed in 0..200 {
        let dug = Digging::new(Level::new(&sample_rooms(), 20).unwrap(), Rng::new(seed));
        let mut rooms = rooms_from_drawing(&picture(&dug.level).join("\n")).unwrap();
        Room::sort(&mut rooms);
        assert_eq!(rooms, sample_rooms(), "seed {seed}");
    }
}

#[test]
fn rooms_are_crowded_when_no_rock_parts_their_walls() {
    assert_eq!(crowded_rooms(level("3,3,5,5 30,3,35,5 8,3,9,5").rooms()), Some((0, 2)));
    assert_eq!(crowded_rooms(level("3,3,5,5 9,3,10,5 3,9,5,10").rooms()), None);
    assert_eq!(crowded_rooms(&sample_rooms()), None);
}
