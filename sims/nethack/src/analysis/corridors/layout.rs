//! Layouts before any digging.

use crate::Room;

/// Eight rooms of the usual sizes, sorted by their left edge. They are a fixed sample: placing
/// rooms as the game does is out of scope.
pub fn sample_rooms() -> Vec<Room> {
    let floors = [
        [3, 3, 11, 6],
        [6, 13, 14, 17],
        [20, 7, 27, 10],
        [31, 15, 41, 18],
        [35, 2, 44, 5],
        [50, 9, 56, 12],
        [63, 3, 74, 6],
        [66, 14, 73, 17],
    ];
    floors.map(|floor| Room::try_from(floor).expect("the sample fits the map")).into()
}

/// The first two rooms that overlap, or have no rock between their walls. Joins between such
/// rooms tend to fail.
pub fn crowded_rooms(rooms: &[Room]) -> Option<(usize, usize)> {
    let touch = |a: Room, b: Room| {
        let ([left, top, right, bottom], other) = (a.bounds(), b.bounds());
        other[0] - right <= 3
            && left - other[2] <= 3
            && other[1] - bottom <= 3
            && top - other[3] <= 3
    };
    let mut pairs = (0..rooms.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    pairs.find(|&(a, b)| touch(rooms[a], rooms[b]))
}
