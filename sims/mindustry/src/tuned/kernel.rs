//! The first pass of a tick: spec section 5 for a vector of belts at a time.
//!
//! Rows are moved downstream first, whatever the update list says. That is exact because a belt
//! depends on its front in two ways only, and both have a version for either order:
//!
//! - It reads the front's `rear` and fullness. Both phases are at hand, and it picks one.
//! - It gives the front an entry. If the front is updated later, that entry has index 0, moves
//!   last and affects no other, so its move is made up for on the spot.
//!
//! Every operation is the plain engine's, in the same order. No operand is a NaN, and where
//! `min` or `max` meets zeros both are positive, so all instruction sets agree.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::lanes::{BoostRow, Field, LANES, Lanes, OffsetRow, Phase, Row, Strip, VACANT, flag};
use super::{Tuning, Vectors};
use crate::rules::blocks::{NOTHING_AHEAD, SIDE_GAP, SIDE_START, SPACING};
use crate::rules::state::Boost;

/// No `limit` is lower, so an entry that stays at or below this never meets one.
pub(super) const LOWEST_LIMIT: f32 = 1.0 - SPACING;

/// The lanes of one row that need the second pass, as bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Alert {
    pub row: u32,
    /// It may soon fall asleep, or meets a case that the kernel does not cover.
    pub stale: u16,
    /// An item is at its end, and its front must be asked.
    pub asks: u16,
    /// Its `rear` has reached its `watch`.
    pub opened: u16,
}

/// What is the same for all strips in a tick.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub after: Phase,
    pub tracks_offsets: bool,
    pub delta: f32,
    /// The idle time from which a belt is reported.
    pub idle_alert: f32,
    /// Whether to look for strips that have come to rest.
    pub judges: bool,
}

/// One strip's share of the arrays.
struct Job<'a> {
    strip: &'a mut Strip,
    rows: &'a mut [Row],
    offsets: &'a mut [OffsetRow],
    boosts: &'a mut [BoostRow],
}

impl Lanes {
    /// Begins a tick by moving every restless strip, and returns how many rows that was.
    pub(super) fn advance(
        &mut self,
        pass: Pass,
        tuning: &Tuning,
        alerts: &mut Vec<Alert>,
    ) -> usize {
        self.after = pass.after;
        let restless = self.strips.iter().filter(|strip| strip.restless);
        let row_count: usize = restless.map(|strip| strip.rows.len()).sum();

        let (mut rows, mut offsets) = (&mut self.rows[..], &mut self.offsets[..]);
        let mut boosts = &mut self.boosts[..];
        let jobs = self.strips.iter_mut().filter_map(|strip| {
            let own = ..strip.rows.len();
            let rows = rows.split_off_mut(own)?;
            let offsets = offsets.split_off_mut(own).unwrap_or_default();
            let boosts = boosts.split_off_mut(own).unwrap_or_default();
            strip.restless.then_some(Job { strip, rows, offsets, boosts })
        });

        // Strips share nothing in this pass, and the order of alerts plays no part.
        #[cfg(feature = "threads")]
        if row_count * LANES >= tuning.threads_from {
            use rayon::prelude::*;
            let mut jobs: Vec<Job<'_>> = jobs.collect();
            let share = jobs.len().div_ceil(2 * rayon::current_num_threads()).max(1);
            let run = |jobs: &mut [Job<'_>]| {
                let mut alerts = Vec::new();
                jobs.iter_mut().for_each(|job| job.run(pass, tuning.vectors, &mut alerts));
                alerts
            };
            alerts.extend(jobs.par_chunks_mut(share).map(run).collect::<Vec<_>>().concat());
            return row_count;
        }
        jobs.for_each(|mut job| job.run(pass, tuning.vectors, alerts));
        row_count
    }
}

impl Job<'_> {
    fn run(&mut self, pass: Pass, vectors: Vectors, alerts: &mut Vec<Alert>) {
        if pass.tracks_offsets || pass.judges {
            dispatch!(vectors.level, simd => self.advance::<_, true>(simd, pass, alerts));
        } else {
            dispatch!(vectors.level, simd => self.advance::<_, false>(simd, pass, alerts));
        }
    }

    /// Most ticks need neither offsets nor judging, and get code without these `EXTRAS`.
    #[inline(always)]
    fn advance<S: Simd, const EXTRAS: bool>(
        &mut self,
        simd: S,
        pass: Pass,
        alerts: &mut Vec<Alert>,
    ) {
        let mut changed = S::mask32s::splat(simd, !pass.judges);
        if self.strip.boosted {
            for (row, boosts) in self.rows.iter_mut().zip(&mut *self.boosts) {
                for lane in (0..LANES).step_by(S::f32s::LEN) {
                    changed |= Part { simd, lane }.elapse(pass, row, boosts);
                }
            }
        }

        // Every row writes an alert and only a real one is kept, which spares a branch that no
        // predictor could learn.
        let first_alert = alerts.len();
        alerts.resize(first_alert + self.rows.len(), Alert::default());
        let (found, mut count) = (&mut alerts[first_alert..], 0);
        let (first_row, rows) = (self.strip.rows.start, &mut *self.rows);
        for index in 1..rows.len() {
            let [front, row] = &mut rows[index - 1..=index] else { unreachable!() };
            // Sleepers are the same in both phases.
            if row.flags.iter().fold(0, |any, flags| any | flags) & flag::AWAKE == 0 {
                continue;
            }
            let offsets = self.offsets.get_mut(index - 1..=index).unwrap_or_default();
            let mut alert = Alert { row: (first_row + index) as u32, ..Alert::default() };
            // Written out, because the compiler would keep a loop this long.
            macro_rules! update_parts {
                ($($lane:literal)*) => {$(
                    if usize::is_multiple_of($lane, S::f32s::LEN) {
                        let part = Part { simd, lane: $lane };
                        part.update::<EXTRAS>(pass, [front, row], offsets, &mut alert, &mut changed);
                    }
                )*};
            }
            update_parts!(0 4 8 12);
            found[count] = alert;
            count += usize::from(alert.stale | alert.asks | alert.opened != 0);
        }
        alerts.truncate(first_alert + count);
        self.strip.restless = count > 0 || changed.any_true();
    }
}

/// The lanes of a row that one vector holds.
#[derive(Clone, Copy)]
struct Part<S> {
    simd: S,
    lane: usize,
}

impl<S: Simd> Part<S> {
    #[inline(always)]
    fn all(self, value: f32) -> S::f32s {
        S::f32s::splat(self.simd, value)
    }

    #[inline(always)]
    fn get(self, field: &Field<f32>) -> S::f32s {
        S::f32s::from_slice(self.simd, &field[self.lane..][..S::f32s::LEN])
    }

    #[inline(always)]
    fn get_three(self, fields: &[Field<f32>; 3]) -> [S::f32s; 3] {
        [self.get(&fields[0]), self.get(&fields[1]), self.get(&fields[2])]
    }

    #[inline(always)]
    fn get_bits(self, field: &Field<u32>) -> S::u32s {
        S::u32s::from_slice(self.simd, &field[self.lane..][..S::u32s::LEN])
    }

    #[inline(always)]
    fn set<V: SimdBase<S>>(self, field: &mut Field<V::Element>, value: V) {
        value.store_slice(&mut field[self.lane..][..V::LEN]);
    }

    #[inline(always)]
    fn set_three(self, fields: &mut [Field<f32>; 3], values: [S::f32s; 3]) {
        self.set(&mut fields[0], values[0]);
        self.set(&mut fields[1], values[1]);
        self.set(&mut fields[2], values[2]);
    }

    #[inline(always)]
    fn has(self, flags: S::u32s, flag: u32) -> S::mask32s {
        (flags << flag.leading_zeros()).bitcast::<S::i32s>().simd_lt(0)
    }

    #[inline(always)]
    fn is_vacant(self, y: S::f32s) -> S::mask32s {
        y.bitcast::<S::i32s>().simd_lt(0)
    }

    /// `y + clamp((ahead − 0.4) − y, 0, move)`.
    #[inline(always)]
    fn follow(self, y: S::f32s, ahead: S::f32s, step: S::f32s) -> S::f32s {
        y + ((ahead - SPACING) - y).min(step).max(0.0)
    }

    /// `toward(x, 0, move × 2)`.
    #[inline(always)]
    fn centre(self, x: S::f32s, step: S::f32s) -> S::f32s {
        x + (self.all(0.0) - x).min(step * 2.0).max(step * -2.0)
    }

    /// Begins the updates of boosted belts, and returns the lanes that changed.
    #[inline(always)]
    fn elapse(self, pass: Pass, row: &mut Row, boosts: &mut BoostRow) -> S::mask32s {
        let (before, after) = (pass.after.other().index(), pass.after.index());
        let (scale, left) = (self.get(&boosts.scale[before]), self.get(&boosts.left[before]));
        let flags = self.get_bits(&row.flags);
        let awake = self.has(flags, flag::AWAKE);
        let new_scale = (awake & (left - pass.delta).simd_le(0.0)).select(self.all(1.0), scale);
        let new_left = awake.select((left - pass.delta).max(0.0), left);
        self.set(&mut boosts.scale[after], new_scale);
        self.set(&mut boosts.left[after], new_left);
        self.set(&mut row.step, self.get(&boosts.speed) * (new_scale * pass.delta));
        // The update adds `delta`, which leaves a boosted belt's idle time at 0.
        let is_felt = awake & (new_scale - 1.0).simd_gt(Boost::UNFELT);
        let idle = is_felt.select(self.all(-pass.delta), self.get(&row.idle));
        self.set(&mut row.idle, idle);
        new_scale.simd_ne(scale) | new_left.simd_ne(left)
    }

    /// Updates the belts of `row`, whose fronts have been updated.
    #[inline(always)]
    fn update<const EXTRAS: bool>(
        self,
        pass: Pass,
        [front, row]: [&mut Row; 2],
        offsets: &mut [OffsetRow],
        alert: &mut Alert,
        changed: &mut S::mask32s,
    ) {
        let (before, after) = (pass.after.other().index(), pass.after.index());
        let (zero, vacant) = (self.all(0.0), self.all(VACANT));
        let (flags, step) = (self.get_bits(&row.flags), self.get(&row.step));
        let front_first = self.has(flags, flag::FRONT_FIRST);
        let aligned = self.has(flags, flag::ALIGNED);

        // The front as this belt sees it.
        let (old, new) = (&front.cargo[before], &front.cargo[after]);
        let (front_y, front_rear) = (self.get_three(&new.y), self.get(&new.rear));
        let seen_rear = front_first.select(front_rear, self.get(&old.rear));
        let has_room = self.is_vacant(front_first.select(front_y[2], self.get(&old.y[2])));
        let gap = aligned.select(self.all(SPACING), self.all(SIDE_GAP.next_up()));
        let accepts = self.has(flags, flag::HANDS) & has_room & seen_rear.simd_ge(gap);
        let limit = self.all(1.0) - aligned.select((self.all(SPACING) - seen_rear).max(0.0), zero);

        // With nothing ahead an entry moves by `step`, or so far that the limit takes over.
        let y = self.get_three(&row.cargo[before].y);
        let first = (y[0] + step).min(limit);
        let at_end = first.simd_ge(1.0);
        let hands = at_end & accepts;
        let second =
            self.follow(y[1], hands.select(self.all(NOTHING_AHEAD), first), step).min(limit);
        let third = self.follow(y[2], second, step).min(limit);
        let kept =
            [hands.select(second, first), hands.select(third, second), hands.select(vacant, third)];
        let least = kept[0].to_bits().min(1f32.to_bits()).min(kept[1].to_bits());
        let rear = S::f32s::from_bits(least.min(kept[2].to_bits()));
        let items = self.get_bits(&row.cargo[before].items);
        let idle = self.is_vacant(y[0]).select(self.get(&row.idle) + pass.delta, zero);
        let handed = (self.get_bits(&row.handed) + 1) & !1;
        if EXTRAS && pass.judges {
            let moved = kept[0].simd_ne(y[0]) | kept[1].simd_ne(y[1]) | kept[2].simd_ne(y[2]);
            *changed |= moved | idle.simd_gt(0.0) | rear.simd_ne(self.get(&row.cargo[before].rear));
        }
        self.set_three(&mut row.cargo[after].y, kept);
        self.set(&mut row.cargo[after].rear, rear);
        self.set(&mut row.cargo[after].items, items);
        self.set(&mut row.idle, idle);
        self.set(&mut row.handed, handed - hands.to_vector().bitcast::<S::u32s>());

        // The entry that the front gains, and its move if the front is updated later.
        let free = [self.is_vacant(front_y[0]), self.is_vacant(front_y[1])];
        let ahead = free[1].select(free[0].select(self.all(NOTHING_AHEAD), front_y[0]), front_y[1]);
        let late_step = front_first.select(zero, self.get(&front.step));
        let arrival = self.follow(aligned.select(zero, self.all(SIDE_START)), ahead, late_step);
        let fills = [hands & free[0], hands & free[1] & !free[0], hands & !free[1]];
        let newer = self.is_vacant(y[1]).select(items, items >> 8);
        let item = self.is_vacant(y[2]).select(newer, items >> 16) & 0xff;
        let new = &mut front.cargo[after];
        let front_items = self.get_bits(&new.items);
        self.set_three(&mut new.y, self.filled(fills, arrival, front_y));
        self.set(&mut new.rear, (hands & !front_first).select(front_rear.min(arrival), front_rear));
        self.set(&mut new.items, hands.select(front_items << 8 | item, front_items));

        if EXTRAS && let [front_offsets, offsets] = offsets {
            let x = self.get_three(&offsets.0[before]);
            let now = [self.centre(x[0], step), self.centre(x[1], step), self.centre(x[2], step)];
            let kept = [
                hands.select(now[1], now[0]),
                hands.select(now[2], now[1]),
                hands.select(zero, now[2]),
            ];
            *changed |= x[0].simd_ne(0.0) | x[1].simd_ne(0.0) | x[2].simd_ne(0.0);
            self.set_three(&mut offsets.0[after], kept);

            let side = self.has(flags, flag::TURNS_RIGHT).select(self.all(1.0), self.all(-1.0));
            let arrival = self.centre(aligned.select(now[0], side), late_step);
            let front_x = self.get_three(&front_offsets.0[after]);
            self.set_three(&mut front_offsets.0[after], self.filled(fills, arrival, front_x));
        }

        let stale = second.max(third).simd_ge(1.0)
            | (hands & arrival.simd_gt(LOWEST_LIMIT))
            | idle.simd_ge(pass.idle_alert);
        alert.stale |= (stale.to_bitmask() << self.lane) as u16;
        alert.asks |= ((at_end & self.has(flags, flag::ASKS)).to_bitmask() << self.lane) as u16;
        alert.opened |= (rear.simd_ge(self.get(&row.watch)).to_bitmask() << self.lane) as u16;
    }

    #[inline(always)]
    fn filled(self, fills: [S::mask32s; 3], new: S::f32s, old: [S::f32s; 3]) -> [S::f32s; 3] {
        [fills[0].select(new, old[0]), fills[1].select(new, old[1]), fills[2].select(new, old[2])]
    }
}
