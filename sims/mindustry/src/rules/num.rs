//! The spec's float helpers (section 1). No rule meets a NaN, so these are single instructions
//! where `f32::min` is several.

#[inline]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    max(min(value, high), low)
}

/// Moves `value` toward `goal` by at most `step`.
#[inline]
pub(crate) fn toward(value: f32, goal: f32, step: f32) -> f32 {
    value + clamp(goal - value, -step, step)
}

/// Moves `value` toward `goal` by this share of the distance.
#[inline]
pub(crate) fn ease(value: f32, goal: f32, share: f32) -> f32 {
    value + (goal - value) * clamp(share, 0.0, 1.0)
}

/// Whether a number lies from 0 to `most`, which a NaN never does.
pub(crate) fn is_within(number: f32, most: f32) -> bool {
    (0.0..=most).contains(&number)
}

/// Whether the times of the next million ticks are consecutive whole numbers, exact in binary32.
#[inline]
pub(crate) fn has_whole_times(clock: f64, delta: f32) -> bool {
    delta == 1.0 && clock < 8e6 && f64::from(clock as u32) == clock
}

/// The least whole number that is not below a small positive one. `f32::ceil` is a library call.
#[inline]
pub(crate) fn whole_above(number: f32) -> u32 {
    let whole = number as i32;
    (whole + i32::from((whole as f32) < number)) as u32
}

/// `number % 1` for a number from 1 on, without the library call in the usual case.
#[inline]
pub(crate) fn fraction(number: f32) -> f32 {
    if number < 2.0 { number - 1.0 } else { number % 1.0 }
}

/// `number % period`, without the library call in the usual case, in which a difference is exact.
#[inline]
pub(crate) fn remainder(number: f32, period: f32) -> f32 {
    if period <= number && number < 2.0 * period { number - period } else { number % period }
}
