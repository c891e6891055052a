//! Digging one corridor (spec 5.5).

use crate::{Cell, Level, Point, Rng};

const MOST_VISITS: usize = 501;

impl Level {
    /// Digs from `start` and says whether it reached `goal`. What it dug stays either way.
    pub(super) fn dig(&mut self, start: Point, goal: Point, extra: bool, rng: &mut Rng) -> bool {
        if ![start, goal].iter().all(|end| end.is_playable() && end.y > 0) {
            return false;
        }
        let mut heading = first_heading(start, goal);
        let mut at = start;
        for _ in 0..MOST_VISITS {
            if extra && rng.one_in(35, "extra corridor is abandoned") {
                return false;
            }
            if !self.carve(at, extra, rng) {
                return false;
            }
            if at == goal {
                return true;
            }
            heading = self.next_heading(at, goal, heading, rng);
            at = at.step(heading);
        }
        false
    }

    /// Makes the cell a corridor, or says that it cannot be one.
    #[inline]
    fn carve(&mut self, at: Point, extra: bool, rng: &mut Rng) -> bool {
        if !at.is_inland() {
            return false;
        }
        let cell = self.map.cell_mut(at);
        if *cell != Cell::Rock {
            return cell.is_diggable();
        }
        if rng.one_in(100, "corridor is secret") {
            *cell = Cell::SecretCorridor;
        } else {
            *cell = Cell::Corridor;
            if extra && rng.one_in(50, "corridor has a boulder") {
                self.boulders.push(at);
            }
        }
        true
    }

    #[inline]
    fn next_heading(&self, at: Point, goal: Point, heading: (i8, i8), rng: &mut Rng) -> (i8, i8) {
        let (dx, dy) = (goal.x - at.x, goal.y - at.y);
        let toward = |distance: i8| if distance < 0 { -1 } else { 1 };
        let (sideways, aside, ahead) = match heading {
            (0, _) => ((toward(dx), 0), dx.unsigned_abs(), dy.unsigned_abs()),
            _ => ((0, toward(dy)), dy.unsigned_abs(), dx.unsigned_abs()),
        };
        let difference = u32::from(aside.abs_diff(ahead));
        let swapped = aside > 0
            && ahead > 0
            && difference > 0
            && rng.one_in(difference + 1, "digger takes the shorter axis");
        let prefers_sideways = (aside > ahead) != swapped;

        // QUIRK: spec 9, `corridors-cramped`. Rock on the border looks as open as any other,
        // though stepping there fails the join.
        let open = |heading| self.map.get(at.step(heading)).is_some_and(Cell::is_diggable);
        if prefers_sideways && open(sideways) {
            sideways
        } else if open(heading) {
            heading
        } else if open(sideways) {
            sideways
        } else {
            (-sideways.0, -sideways.1)
        }
    }
}

fn first_heading(start: Point, goal: Point) -> (i8, i8) {
    if goal.x > start.x {
        (1, 0)
    } else if goal.y > start.y {
        (0, 1)
    } else if goal.x < start.x {
        (-1, 0)
    } else {
        (0, -1)
    }
}
