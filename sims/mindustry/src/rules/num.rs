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
