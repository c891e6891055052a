//! Doing a drifter's steps by one addition.
//!
//! A counter that begins a little higher ends higher by just as much, if the shift changes no
//! comparison and no rounding. A sum rounds alike if it stays between the same powers of two, and
//! is shifted by an even number of its last places.

/// The shifts that a run of operations passes on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leeway {
    /// They lie strictly between these.
    least: f64,
    most: f64,
    /// They are multiples of this, a power of two.
    grain: f64,
}

impl Leeway {
    pub(super) const ANY: Self =
        Self { least: f64::NEG_INFINITY, most: f64::INFINITY, grain: f64::MIN_POSITIVE };

    /// Keeps a number between two others.
    #[inline]
    pub(super) fn keep(&mut self, number: f32, [low, high]: [f64; 2]) {
        self.least = self.least.max(low - f64::from(number));
        self.most = self.most.min(high - f64::from(number));
    }

    /// Keeps the rounding of a result that is not negative.
    #[inline]
    pub(super) fn keep_rounding(&mut self, result: f32) {
        const EXPONENT: u32 = 0xff << 23;
        let power = f64::from(f32::from_bits(result.to_bits() & EXPONENT));
        self.keep(result, [power, 2.0 * power]);
        self.grain = self.grain.max(power * f64::from(2.0 * f32::EPSILON));
    }

    fn allows(&self, shift: f64) -> bool {
        let grains = shift / self.grain;
        self.least < shift && shift < self.most && grains == (grains as i64) as f64
    }
}

/// What one stretch is known to make of a counter.
#[derive(Clone, Debug, Default)]
pub(super) struct Outcomes(Vec<(f32, f32, Leeway)>);

impl Outcomes {
    /// A counter's last bits take turns among a few patterns. One with more is not worth learning.
    const MOST: usize = 12;

    #[inline]
    pub(super) fn of(&self, value: f32) -> Option<f32> {
        self.0.iter().rev().find_map(|&(before, after, leeway)| {
            let shift = f64::from(value) - f64::from(before);
            // A difference of numbers that are far apart in size could round.
            let is_exact = f64::from(before) + shift == f64::from(value)
                && f64::from(value) - shift == f64::from(before);
            (is_exact && leeway.allows(shift)).then_some((f64::from(after) + shift) as f32)
        })
    }

    pub(super) fn learn(&mut self, before: f32, after: f32, of: impl FnOnce() -> Option<Leeway>) {
        if self.0.len() < Self::MOST {
            self.0.extend(of().map(|leeway| (before, after, leeway)));
        }
    }
}
