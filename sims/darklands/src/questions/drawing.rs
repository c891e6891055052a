//! One level, in characters and to scale.

use crate::analysis::{LevelPlan, Placed, Survey};
use crate::{Combat, Point, Side, Slot, Square};
use maud::{Markup, html};

pub(super) const WAITING: char = '?';
pub(super) const LEGEND: &str =
    "North is up.  # furniture that blocks sight  o other furniture  ~ a room not yet opened";

pub(super) const STYLE: &str = "\
.level { max-height: 44rem }
.level .floor { fill: var(--panel); stroke: var(--rule); stroke-width: .4 }
.level .hidden { fill: var(--rule) }
.level .wall { stroke: var(--ink); stroke-width: 2.5; stroke-linecap: square }
.level .tall { fill: var(--series-5) }
.level .low { fill: var(--series-5); opacity: .4 }
.level .party { fill: var(--series-0); stroke: var(--series-0) }
.level .enemy { fill: var(--bad); stroke: var(--bad) }
.level .waiting { fill: var(--warning) }
.level text { fill: var(--paper); stroke: none; font-size: 8px; font-weight: 700;
  text-anchor: middle; dominant-baseline: central }";

/// A member's slot number, or a letter for an enemy.
pub(super) fn mark_of(slot: Slot) -> char {
    char::from(b"01234ABCDEFGH"[slot.index()])
}

/// The ends of a wall, in cells from its cell's corner.
fn ends(side: Side) -> [[i32; 2]; 2] {
    match side {
        Side::North => [[0, 0], [1, 0]],
        Side::South => [[0, 1], [1, 1]],
        Side::West => [[0, 0], [0, 1]],
        Side::East => [[1, 0], [1, 1]],
    }
}

pub(super) struct Drawing<'a> {
    level: &'a LevelPlan,
    combat: &'a Combat,
    is_shown: bool,
    fighters: &'a [Placed],
    /// The first column and row that have anything in them, and how many there are.
    origin: [i32; 2],
    size: [i32; 2],
}

impl<'a> Drawing<'a> {
    pub(super) fn new(survey: &'a Survey, index: usize) -> Self {
        let level = &survey.levels[index];
        let is_shown = index == usize::from(survey.start_level);
        let fighters = if is_shown { &survey.fighters[..] } else { &[] };
        let spots = level.waiting.iter().map(|group| group.spot);
        let people = spots.chain(fighters.iter().map(|fighter| fighter.at));
        let used: Vec<Square> = (Square::all().filter(|&square| !level.cells[square].is_void()))
            .chain(people.filter_map(|point| point.square().ok()))
            .collect();
        let [columns, rows] = [Square::column, Square::row].map(|axis| {
            let values = used.iter().copied().map(axis);
            (values.clone().min().unwrap_or(0), values.max().unwrap_or(0))
        });
        let origin = [columns.0, rows.0];
        let size = [columns, rows].map(|(min, max)| max - min + 1);
        Self { level, combat: survey.battle.combat(), is_shown, fighters, origin, size }
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        Square::all().filter(|&square| !self.level.cells[square].is_void())
    }

    fn walls(&self) -> impl Iterator<Item = [[i32; 2]; 2]> {
        self.squares().flat_map(move |square| {
            let solid = move |&side: &Side| self.level.cells[square].is_solid(side);
            let placed = move |[dx, dy]: [i32; 2]| [square.column() + dx, square.row() + dy];
            Side::ALL.into_iter().filter(solid).map(move |side| ends(side).map(placed))
        })
    }

    fn is_hidden(&self, square: Square) -> bool {
        self.is_shown && self.combat.surface()[square].is_void()
    }

    fn blocks_sight(&self, square: Square) -> bool {
        i16::from(self.level.cells[square].furniture()) >= self.combat.battle.sight_from
    }

    /// Three characters by two to a cell, of which two are inside its walls.
    pub(super) fn characters(&self) -> String {
        let [width, height] = [3 * self.size[0] + 1, 2 * self.size[1] + 1].map(|it| it as usize);
        let mut canvas = vec![vec![' '; width]; height];
        let corner = |[column, row]: [i32; 2]| {
            (3 * (column - self.origin[0]) as usize, 2 * (row - self.origin[1]) as usize)
        };
        for square in self.squares() {
            let (x, y) = corner([square.column(), square.row()]);
            let inside = match self.level.cells[square].furniture() {
                0 if self.is_hidden(square) => ['~', ' '],
                0 => ['.', ' '],
                _ if self.blocks_sight(square) => ['#', '#'],
                _ => ['o', 'o'],
            };
            canvas[y + 1][x + 1..x + 3].copy_from_slice(&inside);
        }
        for [(x0, y0), (x1, y1)] in self.walls().map(|wall| wall.map(corner)) {
            for row in &mut canvas[y0..=y1] {
                row[x0..=x1].fill(if y0 == y1 { '-' } else { '|' });
            }
        }
        for (x, y) in self.walls().flatten().map(corner) {
            canvas[y][x] = '+';
        }
        let waiting = self.level.waiting.iter().map(|group| (WAITING, group.spot));
        for (mark, at) in self.fighters.iter().map(|it| (mark_of(it.slot), it.at)).chain(waiting) {
            let Ok(square) = at.square() else { continue };
            let (x, y) = corner([square.column(), square.row()]);
            put_near(&mut canvas, x + 1 + usize::from(at.x % 32 >= 16), y + 1, mark);
        }
        canvas.iter().map(|row| String::from_iter(row).trim_end().to_owned() + "\n").collect()
    }

    /// A y unit is twice as long as an x unit, which makes the cells square.
    pub(super) fn svg(&self) -> Markup {
        let [left, top] = self.origin.map(|cells| 32 * cells - 4);
        let [width, height] = self.size.map(|cells| 32 * cells + 8);
        let scaled = |point: Point| (i32::from(point.x), 2 * i32::from(point.y));
        html! { figure {
            svg.level viewBox={ (left) " " (top) " " (width) " " (height) } width=(2 * width)
                role="img" aria-label="The level's plan" {
                @for square in self.squares() {
                    @let (x, y) = scaled(square.corner());
                    rect.floor.hidden[self.is_hidden(square)] x=(x) y=(y) width="32" height="32" {}
                }
                @for square in self.squares() { (self.furniture(square)) }
                @for [[x1, y1], [x2, y2]] in self.walls() {
                    line.wall x1=(32 * x1) y1=(32 * y1) x2=(32 * x2) y2=(32 * y2) {}
                }
                @for (x, y) in self.level.waiting.iter().map(|group| scaled(group.spot)) {
                    circle.waiting cx=(x) cy=(y) r="9" {}
                    text x=(x) y=(y) { (WAITING) }
                }
                @for placed in self.fighters { (self.fighter(placed, scaled(placed.at))) }
            }
            figcaption.faint {
                "North is up. The party is blue, enemies are red and groups not yet found amber. "
                "Dark furniture blocks sight, and shaded rooms are not yet opened."
            }
        } }
    }

    fn furniture(&self, square: Square) -> Markup {
        let cell = self.level.cells[square];
        let corner = square.corner();
        html! {
            @if let Some(([dx, dy], size)) = self.combat.tables().furniture_of(cell) {
                // A piece with no shape must still be seen.
                @let [width, height] = [size[0].max(4), 2 * size[1].max(2)];
                rect class=(if self.blocks_sight(square) { "tall" } else { "low" }) rx="1"
                    x=(i32::from(corner.x) + dx - width / 2) width=(width)
                    y=(2 * (i32::from(corner.y) + dy) - height / 2) height=(height) {
                    title { "furniture " (cell.furniture()) }
                }
            }
        }
    }

    fn fighter(&self, placed: &Placed, (x, y): (i32, i32)) -> Markup {
        let fighter = &self.combat.fighters[placed.slot];
        let rx = i32::from(fighter.half_w).max(5);
        let ry = (2 * i32::from(fighter.half_h)).max(5);
        html! {
            g class=(if placed.slot.is_party() { "party" } else { "enemy" })
                transform={ "translate(" (x) " " (y) ")" } {
                title { (placed.name) " at " (placed.at) }
                line y2=(-ry - 4) stroke-width="1.5"
                    transform={ "rotate(" (45 * i32::from(placed.facing)) ")" } {}
                ellipse rx=(rx) ry=(ry) {}
                text { (mark_of(placed.slot)) }
            }
        }
    }
}

/// Several people can share a cell, so a mark whose place is taken gets the nearest blank one.
fn put_near(canvas: &mut [Vec<char>], x: usize, y: usize, mark: char) {
    let places = (0..canvas.len()).flat_map(|y| (0..canvas[0].len()).map(move |x| (x, y)));
    let is_free = |&(at_x, at_y): &(usize, usize)| match canvas[at_y][at_x] {
        '#' | 'o' => (at_x, at_y) == (x, y),
        other => matches!(other, ' ' | '.' | '~'),
    };
    let nearest = places.filter(is_free).min_by_key(|at| at.0.abs_diff(x) + 2 * at.1.abs_diff(y));
    if let Some((x, y)) = nearest {
        canvas[y][x] = mark;
    }
}
