//! The game's angles, in degrees, with its own arctangent and table of sines (power spec section 5).

use std::f32::consts::PI;

/// A point or an offset, in eighths of a tile.
pub(crate) type Point = [f32; 2];

const SINES: i32 = 16384;

pub(super) fn length(from: Point, to: Point) -> f32 {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    (dx * dx + dy * dy).sqrt()
}

fn wrap(angle: f32) -> f32 {
    ((angle % 360.0) + 360.0) % 360.0
}

/// The smaller angle between two directions.
pub(super) fn gap(a: f32, b: f32) -> f32 {
    let (a, b) = (wrap(a), wrap(b));
    let raised = |angle: f32| if angle < 0.0 { angle + 360.0 } else { angle };
    raised(a - b).min(raised(b - a))
}

/// Turns toward `goal` by at most `step`, the shorter way.
pub(super) fn turn(angle: f32, goal: f32, step: f32) -> f32 {
    if gap(angle, goal) < step {
        return goal;
    }
    let (angle, goal) = (wrap(angle), wrap(goal));
    let distance = (angle - goal).abs();
    if (angle > goal) == (360.0 - distance > distance) { angle - step } else { angle + step }
}

pub(super) fn bearing(from: Point, to: Point) -> f32 {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let radians = if dx > 0.0 {
        arctangent(dy / dx)
    } else if dx < 0.0 {
        arctangent(dy / dx) + if dy >= 0.0 { PI } else { -PI }
    } else if dy == 0.0 {
        0.0
    } else {
        (PI / 2.0).copysign(dy)
    };
    let degrees = radians * (180.0 / PI);
    if degrees < 0.0 { degrees + 360.0 } else { degrees }
}

fn arctangent(slope: f32) -> f32 {
    const FACTORS: [f64; 6] =
        [0.99997726, -0.33262347, 0.19354346, -0.11643287, 0.05265332, -0.0117212];
    let size = f64::from(slope.abs());
    let c = (size - 1.0) / (size + 1.0);
    let (mut sum, mut power) = (0.0, c);
    for factor in FACTORS {
        sum += factor * power;
        power *= c * c;
    }
    ((std::f64::consts::FRAC_PI_4 + sum) as f32).copysign(slope)
}

/// The entry of the table of sines at this index, which is truncated.
fn sine(index: f32) -> f32 {
    match (index as i32).rem_euclid(SINES) {
        0 | 8192 => 0.0,
        4096 => 1.0,
        12288 => -1.0,
        index => f64::from(((index as f32 + 0.5) / SINES as f32) * (PI * 2.0)).sin() as f32,
    }
}

/// An offset of this length, as the game finds a muzzle.
pub(super) fn muzzle(angle: f32, length: f32) -> Point {
    let per_degree = SINES as f32 / 360.0;
    [length * sine((angle + 90.0) * per_degree), length * sine(angle * per_degree)]
}

/// An offset of this length, as the game turns a vector. The zero terms decide the signs of zeros.
pub(super) fn vector(angle: f32, length: f32) -> Point {
    let (radians, per_radian) = (angle * (PI / 180.0), SINES as f32 / (PI * 2.0));
    let (cos, sin) = (sine((radians + PI / 2.0) * per_radian), sine(radians * per_radian));
    [length * cos - 0.0 * sin, length * sin + 0.0 * cos]
}
