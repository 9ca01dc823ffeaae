//! Functions of one value.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use serde::{Deserialize, Serialize};

pub(crate) const SQRT_2_OVER_PI: f32 = FRAC_2_SQRT_PI * FRAC_1_SQRT_2;
pub(crate) const GELU_CUBIC: f32 = 0.044715;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unary {
    Relu,
    /// With the slope below zero.
    LeakyRelu(f32),
    Clip {
        min: f32,
        max: f32,
    },
    Sigmoid,
    Tanh,
    Gelu,
    GeluTanh,
    Erf,
    Exp,
    Log,
    Sqrt,
    Reciprocal,
    Abs,
    /// With alpha.
    Elu(f32),
    Selu {
        alpha: f32,
        gamma: f32,
    },
    Softplus,
    Softsign,
    /// `alpha * x + beta`, held between 0 and 1.
    HardSigmoid {
        alpha: f32,
        beta: f32,
    },
    HardSwish,
    Silu,
    Mish,
    /// With the exponent.
    Pow(f32),
    Sin,
    Cos,
    Floor,
    Ceil,
    /// Halves go to the even side.
    Round,
    Trunc,
    Sign,
}

impl Unary {
    /// NaN stays NaN.
    pub fn at(self, x: f32) -> f32 {
        match self {
            Self::Relu => clip(x, 0.0, f32::INFINITY),
            Self::LeakyRelu(slope) => x * if x > 0.0 { 1.0 } else { slope },
            Self::Clip { min, max } => clip(x, min, max),
            Self::Sigmoid => sigmoid(x),
            Self::Tanh => libm::tanhf(x),
            Self::Gelu => x * normal_below(x),
            Self::GeluTanh => x * gelu_gate(x),
            Self::Erf => libm::erff(x),
            Self::Exp => libm::expf(x),
            Self::Log => libm::logf(x),
            Self::Sqrt => x.sqrt(),
            Self::Reciprocal => 1.0 / x,
            Self::Abs => x.abs(),
            Self::Elu(_) if x > 0.0 => x,
            Self::Elu(alpha) => alpha * libm::expm1f(x),
            Self::Selu { alpha, gamma } => gamma * Self::Elu(alpha).at(x),
            Self::Softplus => clip(x, 0.0, f32::INFINITY) + libm::log1pf(libm::expf(-x.abs())),
            Self::Softsign => x / (1.0 + x.abs()),
            Self::HardSigmoid { alpha, beta } => clip(alpha * x + beta, 0.0, 1.0),
            Self::HardSwish => x * clip(x / 6.0 + 0.5, 0.0, 1.0),
            Self::Silu => x * sigmoid(x),
            Self::Mish => x * libm::tanhf(Self::Softplus.at(x)),
            Self::Pow(1.0) => x,
            Self::Pow(2.0) => x * x,
            Self::Pow(exponent) => libm::powf(x, exponent),
            Self::Sin => libm::sinf(x),
            Self::Cos => libm::cosf(x),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Round => x.round_ties_even(),
            Self::Trunc => x.trunc(),
            Self::Sign if x == 0.0 => 0.0,
            Self::Sign => x.signum(),
        }
    }

    /// The slope at `x`, where the function is `y`. At a corner it is PyTorch's.
    pub fn slope(self, x: f32, y: f32) -> f32 {
        match self {
            Self::Relu => f32::from(y > 0.0),
            Self::LeakyRelu(_) | Self::Elu(_) if x > 0.0 => 1.0,
            Self::LeakyRelu(slope) => slope,
            Self::Clip { min, max } => f32::from(min < y && y < max),
            Self::Sigmoid => y * (1.0 - y),
            Self::Tanh => 1.0 - y * y,
            Self::Gelu => normal_below(x) + x * 0.5 * SQRT_2_OVER_PI * libm::expf(-0.5 * x * x),
            Self::GeluTanh => {
                let gate = gelu_gate(x);
                gate + x
                    * gate
                    * (1.0 - gate)
                    * 2.0
                    * SQRT_2_OVER_PI
                    * (1.0 + 3.0 * GELU_CUBIC * x * x)
            }
            Self::Erf => FRAC_2_SQRT_PI * libm::expf(-x * x),
            Self::Exp => y,
            Self::Log => 1.0 / x,
            Self::Sqrt => 0.5 / y,
            Self::Reciprocal => -y * y,
            Self::Abs => Self::Sign.at(x),
            Self::Elu(alpha) => alpha * libm::expf(x),
            Self::Selu { alpha, gamma } => gamma * Self::Elu(alpha).slope(x, y),
            Self::Softplus => sigmoid(x),
            Self::Softsign => 1.0 / ((1.0 + x.abs()) * (1.0 + x.abs())),
            Self::HardSigmoid { alpha, .. } => alpha * f32::from(0.0 < y && y < 1.0),
            Self::HardSwish if x <= -3.0 => 0.0,
            Self::HardSwish if x >= 3.0 => 1.0,
            Self::HardSwish => x / 3.0 + 0.5,
            Self::Silu => sigmoid(x) + y * sigmoid(-x),
            Self::Mish => {
                let gate = libm::tanhf(Self::Softplus.at(x));
                gate + x * sigmoid(x) * (1.0 - gate * gate)
            }
            Self::Pow(0.0) | Self::Floor | Self::Ceil | Self::Round | Self::Trunc | Self::Sign => {
                0.0
            }
            Self::Pow(exponent) => exponent * Self::Pow(exponent - 1.0).at(x),
            Self::Sin => libm::cosf(x),
            Self::Cos => -libm::sinf(x),
        }
    }

    /// Whether the slope needs `x`. If not, a pass may overwrite it.
    pub(crate) fn slope_reads_input(self) -> bool {
        use Unary::*;
        !matches!(
            self,
            Relu | Clip { .. } | Sigmoid | Tanh | Exp | Sqrt | Reciprocal | HardSigmoid { .. }
        )
    }
}

fn clip(x: f32, min: f32, max: f32) -> f32 {
    let raised = if x < min { min } else { x };
    if raised > max { max } else { raised }
}

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-x))
}

fn normal_below(x: f32) -> f32 {
    0.5 + 0.5 * libm::erff(x * FRAC_1_SQRT_2)
}

fn gelu_gate(x: f32) -> f32 {
    sigmoid(2.0 * SQRT_2_OVER_PI * (x + GELU_CUBIC * x * x * x))
}
