//! The first pass of a tick: the [kernel](super::kernel) over every strip that is not at rest.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::kernel::{Alert, DENSE, FULL, Part, Pass, SPARSE, Signs};
use super::lanes::{Lanes, Strip};
use super::rows::{BoostRow, LANES, OffsetRow, Row, flag};
use crate::rules::{Tuning, Vectors};

/// One strip's share of the arrays.
struct Job<'a> {
    strip: &'a mut Strip,
    rows: &'a mut [Row],
    offsets: &'a mut [OffsetRow],
    boosts: &'a mut [BoostRow],
}

impl Lanes {
    /// Begins a tick by moving every restless strip.
    pub(super) fn advance(&mut self, pass: Pass, tuning: &Tuning, alerts: &mut Vec<Alert>) {
        self.after = pass.after;
        #[cfg(feature = "threads")]
        let is_large = {
            let restless = self.strips.iter().filter(|strip| strip.restless);
            restless.map(|strip| strip.rows.len() * LANES).sum::<usize>() >= tuning.threads_from
        };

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
        if is_large {
            use rayon::prelude::*;
            let mut jobs: Vec<Job<'_>> = jobs.collect();
            let share = jobs.len().div_ceil(2 * rayon::current_num_threads()).max(1);
            let run = |jobs: &mut [Job<'_>]| {
                let mut alerts = Vec::new();
                jobs.iter_mut().for_each(|job| job.run(pass, tuning.vectors, &mut alerts));
                alerts
            };
            let shares: Vec<_> = jobs.par_chunks_mut(share).map(run).collect();
            alerts.extend(shares.iter().flatten());
            return;
        }
        jobs.for_each(|mut job| job.run(pass, tuning.vectors, alerts));
    }
}

impl Job<'_> {
    fn run(&mut self, pass: Pass, vectors: Vectors, alerts: &mut Vec<Alert>) {
        if pass.tracks_offsets || pass.judges {
            dispatch!(vectors.level, simd => self.advance::<_, FULL>(simd, pass, alerts))
        } else if self.strip.dense {
            dispatch!(vectors.level, simd => self.advance::<_, DENSE>(simd, pass, alerts))
        } else {
            dispatch!(vectors.level, simd => self.advance::<_, SPARSE>(simd, pass, alerts))
        }
    }

    #[inline(always)]
    fn advance<S: Simd, const FORM: u8>(&mut self, simd: S, pass: Pass, alerts: &mut Vec<Alert>) {
        let mut signs = Signs::<S> {
            changed: S::mask32s::splat(simd, !pass.judges),
            crowded: S::mask32s::splat(simd, false),
        };
        if self.strip.boosted {
            for (row, boosts) in self.rows.iter_mut().zip(&mut *self.boosts) {
                for lane in (0..LANES).step_by(S::f32s::LEN) {
                    signs.changed |= Part { simd, lane }.elapse(pass, row, boosts);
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
            // Sleepers are the same in both moments.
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
                        part.update::<FORM>(pass, [front, row], offsets, &mut alert, &mut signs);
                    }
                )*};
            }
            update_parts!(0 4 8 12);
            found[count] = alert;
            count += usize::from(alert.stale | alert.asks | alert.opened != 0);
        }
        alerts.truncate(first_alert + count);
        self.strip.restless = count > 0 || signs.changed.any_true();
        self.strip.dense |= signs.crowded.any_true();
    }
}
