//! The mathematical functions that preprocessing and equations apply to one value.

use serde::{Deserialize, Serialize};

use crate::schema::Transform;

/// Outside its domain, and for a missing value, each gives NaN.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Function {
    Log,
    Log2,
    Log10,
    Log1p,
    Exp,
    Expm1,
    Sqrt,
    Cbrt,
    Abs,
    Sign,
    Floor,
    Ceiling,
    /// A half goes to the even side, as in R and NumPy.
    Round,
    Power(f64),
    Logistic,
    Logit,
    Tanh,
    Asinh,
    /// The standard normal distribution function.
    NormalCdf,
    /// Its inverse.
    NormalQuantile,
    Sin,
    Cos,
    Atan,
    Sinh,
    /// The remainder, from zero up to this.
    Modulo(f64),
    /// Box and Cox's transform of a positive value, with this power.
    BoxCox(f64),
    /// Yeo and Johnson's, which takes any value.
    YeoJohnson(f64),
    InverseBoxCox(f64),
    InverseYeoJohnson(f64),
    /// The standard Cauchy distribution function.
    CauchyCdf,
    /// To so many decimals, as R rounds.
    RoundTo(u8),
    /// The value, or NaN for an infinity.
    Finite,
    /// The value, or NaN outside 0 to 1.
    Probability,
    /// What a card says that the model takes of a value.
    Transform(Transform),
}

impl Function {
    /// The least and the greatest value with a finite result, if there are others.
    pub fn domain(self) -> Option<[f64; 2]> {
        Some(match self {
            Self::Log | Self::Log2 | Self::Log10 | Self::BoxCox(_) => {
                [0_f64.next_up(), f64::INFINITY]
            }
            Self::Log1p => [(-1_f64).next_up(), f64::INFINITY],
            Self::Sqrt => [0.0, f64::INFINITY],
            Self::Logit | Self::NormalQuantile => [0_f64.next_up(), 1_f64.next_down()],
            _ => return None,
        })
    }

    /// The value that gives `result`, for those that are used to make a measure less skewed.
    pub fn undo(self, result: f64) -> Option<f64> {
        Some(match self {
            Self::Log => result.exp(),
            Self::Log2 => result.exp2(),
            Self::Log10 => 10_f64.powf(result),
            Self::Log1p => result.exp_m1(),
            Self::Sqrt => result.max(0.0).powi(2),
            Self::Transform(transform) => transform.undo(result),
            Self::BoxCox(power) => unpowered(result, power).exp(),
            Self::YeoJohnson(power) if result >= 0.0 => unpowered(result, power).exp_m1(),
            Self::YeoJohnson(power) => -unpowered(-result, 2.0 - power).exp_m1(),
            _ => return None,
        })
    }

    pub fn of(self, value: f64) -> f64 {
        match self {
            _ if value.is_nan() => value,
            Self::Log => value.ln(),
            Self::Log2 => value.log2(),
            Self::Log10 => value.log10(),
            Self::Log1p => value.ln_1p(),
            Self::Exp => value.exp(),
            Self::Expm1 => value.exp_m1(),
            Self::Sqrt => value.sqrt(),
            Self::Cbrt => value.cbrt(),
            Self::Abs => value.abs(),
            Self::Sign if value == 0.0 => 0.0,
            Self::Sign => value.signum(),
            Self::Floor => value.floor(),
            Self::Ceiling => value.ceil(),
            Self::Round => value.round_ties_even(),
            Self::Power(exponent) => value.powf(exponent),
            Self::Logistic => 1.0 / (1.0 + (-value).exp()),
            Self::Logit => (value / (1.0 - value)).ln(),
            Self::Tanh => value.tanh(),
            Self::Asinh => value.asinh(),
            Self::NormalQuantile => normal_quantile(value),
            Self::Sin => value.sin(),
            Self::Cos => value.cos(),
            Self::Atan => value.atan(),
            Self::Sinh => value.sinh(),
            Self::Modulo(period) => value.rem_euclid(period),
            Self::InverseBoxCox(power) => Self::BoxCox(power).undo(value).unwrap_or(f64::NAN),
            Self::InverseYeoJohnson(power) => {
                Self::YeoJohnson(power).undo(value).unwrap_or(f64::NAN)
            }
            Self::BoxCox(power) => powered(value.ln(), power),
            Self::YeoJohnson(power) if value >= 0.0 => powered(value.ln_1p(), power),
            Self::YeoJohnson(power) => -powered((-value).ln_1p(), 2.0 - power),
            Self::NormalCdf => 0.5 * libm::erfc(-value / std::f64::consts::SQRT_2),
            Self::CauchyCdf => 0.5 + value.atan() / std::f64::consts::PI,
            Self::RoundTo(decimals) => rounded(value.abs(), decimals).copysign(value),
            Self::Transform(transform) => transform.of(value),
            Self::Finite if value.is_finite() => value,
            Self::Probability if (0.0..=1.0).contains(&value) => value,
            Self::Finite | Self::Probability => f64::NAN,
        }
    }
}

/// The nearer of the two decimals around `size`, as doubles. Of two as near, the even one.
fn rounded(size: f64, decimals: u8) -> f64 {
    let scale = 10_f64.powi(decimals.into());
    let below = (size * scale).floor();
    let (lower, upper) = (below / scale, (size * scale).ceil() / scale);
    let (down, up) = (size - lower, upper - size);
    if down < up || (down == up && below % 2.0 == 0.0) { lower } else { upper }
}

/// `(value^power - 1) / power`, from the value's logarithm.
fn powered(logarithm: f64, power: f64) -> f64 {
    if power.abs() < f64::EPSILON { logarithm } else { (power * logarithm).exp_m1() / power }
}

fn unpowered(result: f64, power: f64) -> f64 {
    if power.abs() < f64::EPSILON { result } else { (power * result).ln_1p() / power }
}

/// Hastings' approximation (Abramowitz and Stegun, 26.2.22), and then Halley's method.
fn normal_quantile(share: f64) -> f64 {
    let tail = share.min(1.0 - share);
    match tail {
        0.0 => return f64::INFINITY.copysign(share - 0.5),
        0.5 => return 0.0,
        _ => {}
    }
    let root = (-2.0 * tail.ln()).sqrt();
    let mut distance =
        root - (2.30753 + 0.27061 * root) / (1.0 + root * (0.99229 + 0.04481 * root));
    for _ in 0..3 {
        let scaled = distance / std::f64::consts::SQRT_2;
        // Whichever form does not cancel.
        let excess = if tail > 0.25 {
            (0.5 - tail) - 0.5 * libm::erf(scaled)
        } else {
            0.5 * libm::erfc(scaled) - tail
        };
        let change = excess * std::f64::consts::TAU.sqrt() * (scaled * scaled).exp();
        distance += change / (1.0 - 0.5 * distance * change);
    }
    distance.copysign(share - 0.5)
}
