//! Laying a world's belts out in lanes.

use std::ops::Range;

use super::lanes::{Lanes, Seam, Strip};
use super::rows::{BoostRow, Cell, LANES, NOT_DOZING, Row, flag};
use crate::blocks::Trait;
use crate::rules::state::{Boost, Id, Site, State, UNLISTED};
use crate::rules::{Kind, Table};

/// Longer lines are cut. A seam costs about as much as a row, which sets the lower end.
const PIECE_LENGTHS: Range<usize> = 6..128;
/// Short pieces share a lane, so that a strip's blank row weighs little.
const USUAL_HEIGHT: usize = 32;

/// The belt whose place is behind another's in a lane.
#[derive(Clone, Copy)]
struct Feeder {
    index: u32,
    flags: u32,
}

/// Consecutive belts of a line, downstream first.
struct Piece {
    /// Its part of the list of all lines.
    belts: Range<usize>,
    /// The belt that its first is aligned with, if any.
    seam_to: Option<u32>,
}

impl Piece {
    fn rows(&self) -> usize {
        self.belts.len() + usize::from(self.seam_to.is_some())
    }
}

/// The aligned belt behind a belt, or else its sole giver if that is a belt.
fn feeder_of(state: &State, site: &Site) -> Option<Feeder> {
    let mut feeder = None;
    // An unloader counts what lies on a belt, even on one that points at it.
    let mut givers = usize::from(site.front().is_some_and(|front| front.is(Kind::Unloader)));
    for (turns, flags) in [(1, 0), (3, flag::TURNS_RIGHT), (0, flag::ALIGNED)] {
        let heading = site.rot.turned(turns);
        let Some(other) = site.side(heading.opposite()) else { continue };
        if other.is(Kind::Belt) && state.site(other).rot == heading {
            feeder = Some(Feeder { index: other.index() as u32, flags });
            givers += 1;
        } else if !other.is(Kind::Belt) && !other.kind().has(Trait::GivesNoItems) {
            givers += 1;
        }
    }
    match feeder? {
        Feeder { index, flags } if givers == 1 => {
            Some(Feeder { index, flags: flags | flag::SOLE_GIVER })
        }
        aligned if aligned.flags == flag::ALIGNED => Some(aligned),
        _ => None,
    }
}

struct Packer<'a> {
    state: &'a State,
    table: &'a Table,
    feeders: Vec<Option<Feeder>>,
    /// Every line, one after another and each downstream first.
    lines: Vec<u32>,
    lanes: Lanes,
}

impl Packer<'_> {
    fn site(&self, index: u32) -> &Site {
        &self.state.conveyors[index as usize].site
    }

    fn is_aligned_with(&self, index: u32) -> bool {
        self.feeders[index as usize].is_some_and(|feeder| feeder.flags & flag::ALIGNED != 0)
    }

    /// Traces every line upstream from its end, and then every loop from any of its belts.
    fn trace_pieces(&mut self, mut untraced: Vec<bool>, longest: usize) -> Vec<Piece> {
        let mut feeds = vec![None; self.feeders.len()];
        for (feeder, fed) in self.feeders.iter().zip(0..) {
            if let Some(feeder) = feeder {
                feeds[feeder.index as usize] = Some(fed);
            }
        }
        let mut pieces = Vec::new();
        for loops in [false, true] {
            for (&fed, end) in feeds.iter().zip(0..).filter(|(fed, _)| fed.is_some() == loops) {
                let start = self.lines.len();
                let mut next = Some(end);
                while let Some(index) =
                    next.filter(|&it| std::mem::take(&mut untraced[it as usize]))
                {
                    self.lines.push(index);
                    next = self.feeders[index as usize].map(|feeder| feeder.index);
                }
                self.cut(start..self.lines.len(), fed, longest, &mut pieces);
            }
        }
        pieces
    }

    /// Cuts a line whose first belt feeds `fed`.
    fn cut(
        &self,
        mut line: Range<usize>,
        mut fed: Option<u32>,
        longest: usize,
        pieces: &mut Vec<Piece>,
    ) {
        // A corner needs no seam, and a seam is cheap if its feeder is updated first.
        let merit = |&end: &usize| {
            let (fed, feeder) = (self.lines[end - 1], self.lines[end]);
            (!self.is_aligned_with(fed), self.site(feeder).position <= self.site(fed).position)
        };
        while !line.is_empty() {
            let share = line.len().div_ceil(line.len().div_ceil(longest));
            let ends = line.start + share - share / 4..=line.start + share;
            let end = if share == line.len() { None } else { ends.max_by_key(merit) };
            let end = end.unwrap_or(line.end);
            let seam_to = fed.filter(|&fed| self.is_aligned_with(fed));
            pieces.push(Piece { belts: line.start..end, seam_to });
            line.start = end;
            fed = Some(self.lines[end - 1]);
        }
    }

    /// Fills strips lane by lane, each time with the longest piece that fits. Returns where each
    /// piece starts.
    fn arrange(&mut self, mut pieces: Vec<Piece>) -> Vec<(Cell, Piece)> {
        // Lines of like speed fill at the same time, so their rows sleep and rest together.
        pieces.sort_by_cached_key(|piece| {
            let speed = |&index: &u32| self.table[self.site(index).block].speed;
            self.lines[piece.belts.clone()].iter().map(speed).sum::<f32>().to_bits()
        });
        let mut rows_left: usize = pieces.iter().map(Piece::rows).sum();
        let mut by_rows: Vec<Vec<Piece>> = Vec::new();
        for piece in pieces.into_iter().rev() {
            by_rows.resize_with(by_rows.len().max(piece.rows() + 1), Vec::new);
            by_rows[piece.rows()].push(piece);
        }
        let mut arranged = Vec::new();
        while let Some(longest) = by_rows.iter().rposition(|alike| !alike.is_empty()) {
            let height = longest.max(USUAL_HEIGHT.min(rows_left.div_ceil(LANES)));
            let blank = self.lanes.strip_of_row.len();
            let mut end = blank;
            for lane in 0..LANES {
                let mut used = 0;
                while let Some(piece) =
                    by_rows[..=longest.min(height - used)].iter_mut().rev().find_map(Vec::pop)
                {
                    let start = Cell::new(blank + 1 + used, lane);
                    used += piece.rows();
                    arranged.push((start, piece));
                }
                rows_left -= used;
                end = end.max(blank + 1 + used);
            }
            self.lanes.strip_of_row.resize(end, self.lanes.strips.len() as u32);
            self.lanes.strips.push(Strip {
                rows: blank..end,
                restless: true,
                boosted: false,
                dense: false,
            });
        }
        arranged
    }

    /// Copies a piece's belts into their slots.
    fn fill(&mut self, mut slot: Cell, piece: &Piece) {
        let mut link = 0;
        if piece.seam_to.is_some() {
            *self.lanes.flags_mut(slot) = flag::AWAKE;
            slot = slot.behind();
            link = flag::ALIGNED;
        }
        for at in piece.belts.clone() {
            let (index, lanes) = (self.lines[at] as usize, &mut self.lanes);
            let conveyor = &self.state.conveyors[index];
            let (site, speed) = (&conveyor.site, self.table[conveyor.site.block].speed);
            lanes.slots[index] = slot;
            lanes.belts[slot.index()] = index as u32;

            let (row, lane) = (&mut lanes.rows[slot.row()], slot.lane());
            row.flags[lane] = link | if at + 1 < piece.belts.end { flag::FED_IN_LANE } else { 0 };
            row.step[lane] = speed * self.state.delta;
            row.idle[lane] =
                if site.position == UNLISTED { NOT_DOZING } else { conveyor.belt.idle };
            if let Some(boosts) = lanes.boosts.get_mut(slot.row()) {
                boosts.speed[lane] = speed;
            }
            lanes.strip_mut(slot).boosted |= site.boost != Boost::NONE;
            lanes.set_belt(slot, lanes.after, &conveyor.belt);
            lanes.set_boost(slot, lanes.after, site.boost);

            link = self.feeders[index].map_or(0, |feeder| feeder.flags);
            slot = slot.behind();
        }
    }
}

impl Lanes {
    /// Packs a world's belts, with the flags that only an edit changes. Those that are `busy`, by
    /// index, get strips of their own, so that the strips of the others can rest; and so do the
    /// sparse ones among them.
    pub(super) fn pack(
        state: &State,
        table: &Table,
        busy: &[bool],
        is_parked: impl Fn(Id) -> bool,
        offsets: bool,
    ) -> Self {
        let sites = || state.conveyors.iter().map(|conveyor| &conveyor.site);
        let is_packed =
            |(index, site): (usize, &Site)| site.standing && !is_parked(Id::new(Kind::Belt, index));
        let packed: Vec<bool> = sites().enumerate().map(is_packed).collect();
        let feeders = sites().zip(&packed).map(|(site, &it)| it.then(|| feeder_of(state, site))?);
        let (feeders, count) = (feeders.collect(), packed.iter().filter(|&&it| it).count());
        let lanes = Self::default();
        let mut packer = Packer { state, table, feeders, lines: Vec::with_capacity(count), lanes };

        let longest = (count / LANES).clamp(PIECE_LENGTHS.start, PIECE_LENGTHS.end);
        let pieces = packer.trace_pieces(packed, longest);
        let mut classes: [Vec<Piece>; 3] = Default::default();
        for piece in pieces {
            let mut belts = packer.lines[piece.belts.clone()].iter().map(|&index| index as usize);
            let is_busy = belts.clone().any(|index| busy.get(index) != Some(&false));
            let is_sparse = belts.all(|index| state.conveyors[index].belt.entries.len() <= 1);
            // A small world fills too few lanes to be parted.
            let class = if count <= LANES * USUAL_HEIGHT {
                0
            } else if is_busy {
                usize::from(is_sparse)
            } else {
                2
            };
            classes[class].push(piece);
        }
        let arranged: Vec<_> =
            classes.into_iter().flat_map(|class| packer.arrange(class)).collect();

        let lanes = &mut packer.lanes;
        let rows = lanes.strip_of_row.len();
        let has_boosts = sites().any(|site| site.boost != Boost::NONE)
            || state.order.iter().any(|id| id.is(Kind::Overdrive));
        lanes.rows = vec![Row::BLANK; rows];
        lanes.track_offsets(offsets);
        lanes.boosts = vec![BoostRow::BLANK; if has_boosts { rows } else { 0 }];
        lanes.slots = vec![Cell::default(); state.conveyors.len()];
        lanes.belts = vec![0; rows * LANES];
        for (start, piece) in &arranged {
            packer.fill(*start, piece);
        }

        let mut lanes = packer.lanes;
        for (ghost, piece) in arranged {
            if let Some(fed) = piece.seam_to.map(|index| lanes.slots[index as usize]) {
                *lanes.flags_mut(fed) |= flag::FED_OVER_SEAM;
                lanes.seams.push(Seam { feeder: ghost.behind(), fed });
            }
        }
        lanes
    }
}
