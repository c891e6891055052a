//! One join from a room to another (spec 5.3).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cell, Level, Point, Rng};

/// An attempt to connect two rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Join {
    /// The room at which the digger starts.
    pub from: usize,
    /// The room that it makes for.
    pub to: usize,
    /// It is one of the last stage's, which may be abandoned and may leave boulders.
    pub extra: bool,
}

/// How a join ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum JoinOutcome {
    /// The digger arrived.
    Dug,
    /// The digger gave up. What it had made stays.
    Failed,
    /// Nothing was made.
    Skipped,
}

/// A join whose spots are picked. A mimic at either door pauses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Route {
    pub(super) join: Join,
    start: Point,
    goal: Point,
    far_spot: Point,
    dug: bool,
}

pub(super) enum Progress {
    Over(JoinOutcome),
    Mimic(Point, Route),
}

impl Route {
    pub(super) fn is_sound(&self, rooms: usize) -> bool {
        self.join.from < rooms && self.join.to < rooms && self.far_spot.is_playable()
    }
}

impl Level {
    pub(super) fn start_join(&mut self, join: Join, rng: &mut Rng) -> Progress {
        if self.is_full() {
            return Progress::Over(JoinOutcome::Skipped);
        }
        let (from, to) = (self.rooms[join.from], self.rooms[join.to]);
        let outward = from.outward_to(to);
        let backward = (-outward.0, -outward.1);
        let spot = self.pick_spot(from.wall(outward), rng);
        let far_spot = self.pick_spot(to.wall(backward), rng);
        let (start, goal) = (spot.step(outward), far_spot.step(backward));
        if join.extra && self.map.get(start) != Some(Cell::Rock) {
            return Progress::Over(JoinOutcome::Skipped);
        }
        let route = Route { join, start, goal, far_spot, dug: false };
        if self.end_has_mimic(join, spot, join.from, rng) {
            return Progress::Mimic(spot, route);
        }
        self.resume_join(route, rng)
    }

    pub(super) fn resume_join(&mut self, route: Route, rng: &mut Rng) -> Progress {
        let Route { join, start, goal, far_spot, dug } = route;
        if !dug {
            if !self.dig(start, goal, join.extra, rng) {
                return Progress::Over(JoinOutcome::Failed);
            }
            if self.end_has_mimic(join, far_spot, join.to, rng) {
                return Progress::Mimic(far_spot, Route { dug: true, ..route });
            }
        }
        // QUIRK: spec 5.3, `corridors-cramped`. Other rooms with the larger label keep it.
        let label = self.labels[join.from].min(self.labels[join.to]);
        self.labels[join.from] = label;
        self.labels[join.to] = label;
        Progress::Over(JoinOutcome::Dug)
    }

    /// Makes the door at one end, if the join gets one there, and says whether it is a mimic.
    fn end_has_mimic(&mut self, join: Join, spot: Point, room: usize, rng: &mut Rng) -> bool {
        (!join.extra || self.is_fit_for_door(spot)) && self.make_door(spot, room, rng)
    }
}
