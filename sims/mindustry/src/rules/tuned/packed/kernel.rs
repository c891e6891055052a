//! Spec section 5 for a vector of belts at a time.
//!
//! Rows are moved downstream first, whatever the update list says. That is exact because a belt
//! depends on its front in two ways only, and both have a version for either order:
//!
//! - It reads the front's `rear` and fullness. Both moments are at hand, and it picks one.
//! - It gives the front an entry. If the front is updated later, that entry has index 0, moves
//!   last and affects no other, so its move is made up for on the spot.
//!
//! Every operation is the plain engine's, in the same order. No operand is a NaN, and where
//! `min` or `max` meets zeros both are positive, so all instruction sets agree.

use fearless_simd::prelude::*;

use super::rows::{BoostRow, Field, Moment, OffsetRow, Row, VACANT, flag};
use crate::blocks::belt::{NOTHING_AHEAD, SIDE_GAP, SIDE_START, SPACING};
use crate::rules::state::Boost;

/// No `limit` is lower, so an entry that stays at or below this never meets one.
pub(super) const LOWEST_LIMIT: f32 = 1.0 - SPACING;

/// The forms of the kernel. Most ticks need neither offsets nor judging, which only the full one
/// has; and many strips have no belt with a second entry, which the sparse one leaves out.
pub(super) const FULL: u8 = 0;
pub(super) const DENSE: u8 = 1;
pub(super) const SPARSE: u8 = 2;

/// What has happened in any row of a strip, by lane.
pub(super) struct Signs<S: Simd> {
    pub changed: S::mask32s,
    /// A belt has gained a second entry.
    pub crowded: S::mask32s,
}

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
    pub after: Moment,
    pub tracks_offsets: bool,
    pub delta: f32,
    /// The idle time from which a belt is reported.
    pub idle_alert: f32,
    /// Whether to look for strips that have come to rest.
    pub judges: bool,
}

/// The lanes of a row that one vector holds.
#[derive(Clone, Copy)]
pub(super) struct Part<S> {
    pub simd: S,
    pub lane: usize,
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
    pub(super) fn elapse(self, pass: Pass, row: &mut Row, boosts: &mut BoostRow) -> S::mask32s {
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
    pub(super) fn update<const FORM: u8>(
        self,
        pass: Pass,
        [front, row]: [&mut Row; 2],
        offsets: &mut [OffsetRow],
        alert: &mut Alert,
        signs: &mut Signs<S>,
    ) {
        let (before, after) = (pass.after.other().index(), pass.after.index());
        let (zero, vacant) = (self.all(0.0), self.all(VACANT));
        let (flags, step) = (self.get_bits(&row.flags), self.get(&row.step));
        let front_first = self.has(flags, flag::FRONT_FIRST);
        let aligned = self.has(flags, flag::ALIGNED);

        // The front as this belt sees it.
        let (old, new) = (&front.cargo[before], &front.cargo[after]);
        let (front_y, front_rear) = (self.places::<FORM>(&new.y), self.get(&new.rear));
        let seen_rear = front_first.select(front_rear, self.get(&old.rear));
        let seen_third = front_first.select(front_y[2], self.places::<FORM>(&old.y)[2]);
        let gap = aligned.select(self.all(SPACING), self.all(SIDE_GAP.next_up()));
        let accepts =
            self.has(flags, flag::HANDS) & self.is_vacant(seen_third) & seen_rear.simd_ge(gap);
        let limit = self.all(1.0) - (aligned.select(self.all(SPACING), zero) - seen_rear).max(0.0);

        // With nothing ahead an entry moves by `step`, or so far that the limit takes over.
        let y = self.places::<FORM>(&row.cargo[before].y);
        let first = (y[0] + step).min(limit);
        let at_end = first.simd_ge(1.0);
        let hands = at_end & accepts;
        let (mut second, mut third) = (vacant, vacant);
        if FORM != SPARSE {
            second =
                self.follow(y[1], hands.select(self.all(NOTHING_AHEAD), first), step).min(limit);
            third = self.follow(y[2], second, step).min(limit);
        }
        let kept = self.shifted(hands, [first, second, third], VACANT);
        let least = kept[1].to_bits().min(1f32.to_bits()).min(kept[0].to_bits());
        let rear = S::f32s::from_bits(least.min(kept[2].to_bits()));
        let items = self.get_bits(&row.cargo[before].items);
        let idle = self.is_vacant(y[0]).select(self.get(&row.idle) + pass.delta, zero);
        let handed = (self.get_bits(&row.handed) + 1) & !1;
        if FORM == FULL && pass.judges {
            let moved = kept[0].simd_ne(y[0]) | kept[1].simd_ne(y[1]) | kept[2].simd_ne(y[2]);
            signs.changed |=
                moved | idle.simd_gt(0.0) | rear.simd_ne(self.get(&row.cargo[before].rear));
        }
        self.set_places::<FORM>(&mut row.cargo[after].y, kept);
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
        // None of these stores selects its own old value: the compiler would make that a masked
        // store, which takes AMD processors some twenty cycles.
        let [a, b, c] = self.spread(fills, arrival, VACANT);
        self.set_places::<FORM>(
            &mut new.y,
            [front_y[0].max(a), front_y[1].max(b), front_y[2].max(c)],
        );
        let lowered = (hands & !front_first).select(arrival, self.all(2.0));
        self.set(&mut new.rear, front_rear.min(lowered));
        let bits = hands.to_vector().bitcast::<S::u32s>();
        let front_items = self.get_bits(&new.items) << (bits & 8);
        self.set(&mut new.items, front_items | (item & bits));
        if FORM != DENSE {
            signs.crowded |= hands & !free[0];
        }

        if FORM == FULL
            && let [front_offsets, offsets] = offsets
        {
            let x = self.get_three(&offsets.0[before]);
            let now = [self.centre(x[0], step), self.centre(x[1], step), self.centre(x[2], step)];
            signs.changed |= x[0].simd_ne(0.0) | x[1].simd_ne(0.0) | x[2].simd_ne(0.0);
            self.set_three(&mut offsets.0[after], self.shifted(hands, now, 0.0));

            let side = self.has(flags, flag::TURNS_RIGHT).select(self.all(1.0), self.all(-1.0));
            let arrival = self.centre(aligned.select(now[0], side), late_step);
            let front_x = self.get_three(&front_offsets.0[after]);
            let [a, b, c] = self.spread(fills, arrival, 0.0);
            self.set_three(
                &mut front_offsets.0[after],
                [front_x[0] + a, front_x[1] + b, front_x[2] + c],
            );
        }

        let stale = second.max(third).simd_ge(1.0)
            | (hands & arrival.simd_gt(LOWEST_LIMIT))
            | idle.simd_ge(pass.idle_alert);
        alert.stale |= (stale.to_bitmask() << self.lane) as u16;
        alert.asks |= ((at_end & self.has(flags, flag::ASKS)).to_bitmask() << self.lane) as u16;
        alert.opened |= (rear.simd_ge(self.get(&row.watch)).to_bitmask() << self.lane) as u16;
    }

    /// The three places without the first, in the lanes that hand it over.
    #[inline(always)]
    fn shifted(self, hands: S::mask32s, all: [S::f32s; 3], unused: f32) -> [S::f32s; 3] {
        let last = hands.select(self.all(unused), all[2]);
        [hands.select(all[1], all[0]), hands.select(all[2], all[1]), last]
    }

    #[inline(always)]
    fn places<const FORM: u8>(self, y: &[Field<f32>; 3]) -> [S::f32s; 3] {
        if FORM == SPARSE {
            [self.get(&y[0]), self.all(VACANT), self.all(VACANT)]
        } else {
            self.get_three(y)
        }
    }

    /// In a sparse strip, the third place stays vacant for this tick at least.
    #[inline(always)]
    fn set_places<const FORM: u8>(self, y: &mut [Field<f32>; 3], places: [S::f32s; 3]) {
        self.set(&mut y[0], places[0]);
        self.set(&mut y[1], places[1]);
        if FORM != SPARSE {
            self.set(&mut y[2], places[2]);
        }
    }

    /// `new` in the place that is filled, and `unused` in the others.
    #[inline(always)]
    fn spread(self, fills: [S::mask32s; 3], new: S::f32s, unused: f32) -> [S::f32s; 3] {
        let unused = self.all(unused);
        [fills[0].select(new, unused), fills[1].select(new, unused), fills[2].select(new, unused)]
    }
}
