//! The negative binomial that sizes a load, with the draws that libstdc++ makes for it (spec 2).
//!
//! `libm` gives the same bits on every machine. Where they differ from glibc's, it is in the last
//! place, and only a draw that close to a threshold would show it.

use std::f64::consts::FRAC_PI_4;

use libm::{exp, lgamma, log};

use super::Rng;

/// The mean from which the Poisson variate is found by rejection.
const LARGE_MEAN: f64 = 12.0;
/// A sound generator needs a few dozen draws. A forged state, such as all zeros, would never end.
const MOST_DRAWS: u32 = 100_000;

impl Rng {
    /// A negative binomial with mean `k (1 - p) / p`, or `None` where the spec does not describe
    /// the game: if `k` is below 1, or the result passes 32 bits.
    pub fn spread(&mut self, k: i32, p: f64, decides: &'static str) -> Option<i32> {
        if k < 1 {
            return None;
        }
        let mean = Sampler::new(self, decides).gamma(k.into())? * ((1.0 - p) / p);
        if mean.is_nan() || mean > f64::from(i32::MAX) {
            return None;
        }
        let mut sampler = Sampler::new(self, decides);
        let value =
            if mean < LARGE_MEAN { sampler.by_product(mean) } else { sampler.by_rejection(mean) };
        i32::try_from(value? as i64).ok()
    }
}

/// One call of `gamma` or `poisson`, which starts with no spare normal.
struct Sampler<'a> {
    rng: &'a mut Rng,
    decides: &'static str,
    spare: Option<f64>,
    draws_left: u32,
}

impl<'a> Sampler<'a> {
    fn new(rng: &'a mut Rng, decides: &'static str) -> Self {
        Self { rng, decides, spare: None, draws_left: MOST_DRAWS }
    }

    fn unit(&mut self) -> Option<f64> {
        self.draws_left = self.draws_left.checked_sub(1)?;
        Some(self.rng.unit(self.decides))
    }

    fn exponential(&mut self) -> Option<f64> {
        Some(-log(1.0 - self.unit()?))
    }

    fn normal(&mut self) -> Option<f64> {
        if let Some(spare) = self.spare.take() {
            return Some(spare);
        }
        loop {
            let x = 2.0 * self.unit()? - 1.0;
            let y = 2.0 * self.unit()? - 1.0;
            let s = x * x + y * y;
            if s > 0.0 && s <= 1.0 {
                let f = (-2.0 * log(s) / s).sqrt();
                self.spare = Some(x * f);
                return Some(y * f);
            }
        }
    }

    fn gamma(&mut self, k: f64) -> Option<f64> {
        let a = k - 1.0 / 3.0;
        let b = 1.0 / (9.0 * a).sqrt();
        loop {
            let n = self.normal()?;
            let v = 1.0 + b * n;
            if v <= 0.0 {
                continue;
            }
            let v = v * v * v;
            let u = self.unit()?;
            let rejected =
                u > 1.0 - 0.0331 * n * n * n * n && log(u) > 0.5 * n * n + a * (1.0 - v + log(v));
            if !rejected {
                return Some(a * v);
            }
        }
    }

    fn by_product(&mut self, mean: f64) -> Option<f64> {
        let threshold = exp(-mean);
        let mut product = self.unit()?;
        let mut count = 0.0;
        while product > threshold {
            product *= self.unit()?;
            count += 1.0;
        }
        Some(count)
    }

    /// The letters are the spec's.
    fn by_rejection(&mut self, mean: f64) -> Option<f64> {
        let m = mean.floor();
        let d = (2.0 * m * log(32.0 * m / FRAC_PI_4)).sqrt().min(m).max(6.0).round();
        let g = 2.0 * m + d;
        let h = 1.0 / g;
        let c1 = m.sqrt() * 1.253_314_137_315_500_3;
        let c2 = (FRAC_PI_4 * g).sqrt() * exp(h) + c1;
        let c3 = c2 + 1.0;
        let c4 = c3 + 1.0;
        let c5 = c4 + 1.012_903_047_932_001_8;
        let c = 2.0 * g * exp(-d * h * (1.0 + d / 2.0)) / d + c5;
        loop {
            let u = c * self.unit()?;
            let e = self.exponential()?;
            let (x, w) = if u <= c1 {
                let n = self.normal()?;
                let x = (-n.abs() * m.sqrt() - 1.0).floor();
                if x < -m {
                    continue;
                }
                (x, -n * n / 2.0)
            } else if u <= c2 {
                let y = 1.0 + self.normal()?.abs() * (g / 2.0).sqrt();
                if y.ceil() > d {
                    continue;
                }
                (y.ceil(), y * (2.0 - y) * h)
            } else if u <= c3 {
                (-1.0, 0.0)
            } else if u <= c4 {
                (0.0, 0.0)
            } else if u <= c5 {
                (1.0, 1.0 / 78.0)
            } else {
                let y = d + self.exponential()? * (2.0 * g) / d;
                (y.ceil(), -d * h * (1.0 + y / 2.0))
            };
            if w - e - x * log(mean) <= lgamma(m + 1.0) - lgamma(x + m + 1.0) {
                return Some(x + m);
            }
        }
    }
}
