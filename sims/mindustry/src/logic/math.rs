//! The arithmetic of `op` and of colours (spec section 7).
//!
//! The game leaves the transcendental functions to its platform. Here they all come from `libm`,
//! so that every platform gives the same bits.

use std::f32::consts::PI;

use super::Operator;

const RADIANS_PER_DEGREE: f64 = 0.017453292519943295;
const DEGREES_PER_RADIAN: f64 = 57.29577951308232;

/// The result for two numbers, which may be infinite or NaN. For `rand`, `b` is the fraction
/// that was drawn.
#[inline(always)]
pub(super) fn apply(operator: Operator, a: f64, b: f64) -> f64 {
    let (i, j) = (a as i64, b as i64);
    match operator {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mul | Operator::Rand => a * b,
        Operator::Div => a / b,
        Operator::Idiv => (a / b).floor(),
        Operator::Mod => a % b,
        Operator::Emod => ((a % b) + b) % b,
        Operator::Equal => nearly_equal(a, b).into(),
        Operator::NotEqual => (!nearly_equal(a, b)).into(),
        Operator::StrictEqual => (a == b).into(),
        Operator::LessThan => (a < b).into(),
        Operator::LessThanEq => (a <= b).into(),
        Operator::GreaterThan => (a > b).into(),
        Operator::GreaterThanEq => (a >= b).into(),
        Operator::Land => (a != 0.0 && b != 0.0).into(),
        Operator::Shl => (i << (j & 63)) as f64,
        Operator::Shr => (i >> (j & 63)) as f64,
        Operator::Ushr => (i as u64 >> (j & 63)) as i64 as f64,
        Operator::Or => (i | j) as f64,
        Operator::And => (i & j) as f64,
        Operator::Xor => (i ^ j) as f64,
        Operator::Not => !i as f64,
        Operator::Max => std::cmp::max_by(a, b, f64::total_cmp),
        Operator::Min => std::cmp::min_by(a, b, f64::total_cmp),
        Operator::Abs => a.abs(),
        Operator::Sign if a == 0.0 => a,
        Operator::Sign => a.signum(),
        Operator::Floor => a.floor(),
        Operator::Ceil => a.ceil(),
        Operator::Round => round(a) as f64,
        Operator::Sqrt => a.sqrt(),
        Operator::Len => length(a as f32, b as f32).into(),
        Operator::Angle => angle(a as f32, b as f32).into(),
        Operator::AngleDiff => angle_between(a as f32, b as f32).into(),
        Operator::Noise => noise(a, b),
        Operator::Pow => libm::pow(a, b),
        Operator::Log => libm::log(a),
        Operator::Logn => libm::log(a) / libm::log(b),
        Operator::Log10 => libm::log10(a),
        Operator::Sin => libm::sin(a * RADIANS_PER_DEGREE),
        Operator::Cos => libm::cos(a * RADIANS_PER_DEGREE),
        Operator::Tan => libm::tan(a * RADIANS_PER_DEGREE),
        Operator::Asin => libm::asin(a) * DEGREES_PER_RADIAN,
        Operator::Acos => libm::acos(a) * DEGREES_PER_RADIAN,
        Operator::Atan => libm::atan(a) * DEGREES_PER_RADIAN,
    }
}

#[inline(always)]
pub(super) fn nearly_equal(a: f64, b: f64) -> bool {
    (a - b).abs() < 0.000001
}

/// The nearest whole number, halves going up.
pub(super) fn round(number: f64) -> i64 {
    let below = number.floor();
    (if number - below >= 0.5 { below + 1.0 } else { below }) as i64
}

/// The colour with these red, green, blue and alpha parts, each from 0 to 1.
pub(super) fn pack_colour(parts: [f64; 4]) -> f64 {
    let bytes = parts.map(|part| ((part as f32).clamp(0.0, 1.0) * 255.0) as u8);
    f64::from_bits(u32::from_be_bytes(bytes).into())
}

pub(super) fn unpack_colour(colour: f64) -> [f64; 4] {
    (colour.to_bits() as u32).to_be_bytes().map(|byte| (f32::from(byte) / 255.0).into())
}

fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

fn angle_between(x: f32, y: f32) -> f32 {
    let within_a_turn = |degrees: f32| ((degrees % 360.0) + 360.0) % 360.0;
    let (x, y) = (within_a_turn(x), within_a_turn(y));
    not_negative(x - y).min(not_negative(y - x))
}

fn not_negative(degrees: f32) -> f32 {
    if degrees < 0.0 { degrees + 360.0 } else { degrees }
}

fn angle(mut x: f32, y: f32) -> f32 {
    let mut slope = y / x;
    if slope.is_nan() {
        slope = if x == y { 1.0 } else { -1.0 };
    } else if slope.is_infinite() {
        x = 0.0;
    }
    let radians = if x > 0.0 {
        rough_arctangent(slope)
    } else if x < 0.0 && y >= 0.0 {
        rough_arctangent(slope) + PI
    } else if x < 0.0 {
        rough_arctangent(slope) - PI
    } else if y == 0.0 {
        x + y
    } else {
        (PI / 2.0).copysign(y)
    };
    not_negative(radians * (180.0 / PI))
}

fn rough_arctangent(slope: f32) -> f32 {
    const FACTORS: [f64; 6] =
        [0.99997726, -0.33262347, 0.19354346, -0.11643287, 0.05265332, -0.0117212];
    let steepness = f64::from(slope.abs());
    let c = (steepness - 1.0) / (steepness + 1.0);
    let mut power = c;
    let mut sum = 0.0;
    for factor in FACTORS {
        sum += factor * power;
        power *= c * c;
    }
    ((std::f64::consts::FRAC_PI_4 + sum) as f32).copysign(slope)
}

/// Simplex noise in two dimensions.
fn noise(a: f64, b: f64) -> f64 {
    const ACROSS: [f64; 12] = [1., -1., 1., -1., 1., -1., 1., -1., 0., 0., 0., 0.];
    const UP: [f64; 12] = [1., 1., -1., -1., 0., 0., 0., 0., 1., -1., 1., -1.];
    let skew = 0.5 * (3f64.sqrt() - 1.0);
    let unskew = (3.0 - 3f64.sqrt()) / 6.0;
    let cell = |v: f64| if v > 0.0 { v as i32 } else { (v as i32).wrapping_sub(1) };

    let s = (a + b) * skew;
    let (i, j) = (cell(a + s), cell(b + s));
    let t = f64::from(i.wrapping_add(j)) * unskew;
    let (x, y) = (a - (f64::from(i) - t), b - (f64::from(j) - t));
    let corner = |k: f64, (p, q): (i32, i32)| {
        let u = (x - f64::from(p)) + k * unskew;
        let v = (y - f64::from(q)) + k * unskew;
        let gradient = hash(i.wrapping_add(p).wrapping_add(hash(j.wrapping_add(q)))) as usize % 12;
        let w = (0.5 - u * u) - v * v;
        if w < 0.0 { 0.0 } else { ((w * w) * (w * w)) * (ACROSS[gradient] * u + UP[gradient] * v) }
    };
    let middle = if x > y { (1, 0) } else { (0, 1) };
    70.0 * (corner(0.0, (0, 0)) + corner(1.0, middle) + corner(2.0, (1, 1)))
}

fn hash(number: i32) -> i32 {
    let mut bits = number as u32 & 0xff;
    for _ in 0..2 {
        bits = bits.wrapping_mul(0x45d9f3b);
        bits ^= bits >> 16;
    }
    (bits & 0xff) as i32
}
