//! What a network does to a layer's sums.

use bedside_engine::{Builder, Unary, Value};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::model::Link;
use crate::model::function::Function;
use crate::model::pipeline::row_major;
use crate::stats::exponential;

/// From Klambauer and others, Self-Normalizing Neural Networks (2017).
const SELU_SCALE: f64 = 1.050_700_987_355_480_5;
const SELU_FLOOR: f64 = 1.673_263_242_354_377_2;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Activation {
    Identity,
    Relu,
    Tanh,
    Logistic,
    /// Exactly 0 or 1 once a sum is past 15, for the first `units` sums. Any others pass unchanged.
    SaturatedLogistic {
        units: usize,
    },
    /// With this slope below zero.
    Leaky(f64),
    /// It falls towards minus this.
    Elu(f64),
    Selu,
    Softplus,
    Softsign,
    Swish,
    Gelu,
    /// The approximation by a hyperbolic tangent.
    TanhGelu,
    Mish,
    Exp,
    Clamp(f64, f64),
    /// A line of this slope through one half at zero, kept between 0 and 1.
    HardLogistic(f64),
    HardSwish,
    /// Over all of a row's units.
    Softmax,
    /// A row's units less their mean, over the root of their variance plus this.
    Standardised(f64),
}

impl Activation {
    /// Whether each unit depends on its own sum alone.
    pub fn is_per_unit(self) -> bool {
        !matches!(self, Self::Softmax | Self::Standardised(_))
    }

    /// `[row][unit]`
    pub fn apply(self, sums: Array2<f64>) -> Array2<f64> {
        let mut sums = row_major(sums);
        let width = sums.ncols();
        let all = sums.as_slice_mut().expect("they are row-major");
        let elu = |sum: f64, below: f64| if sum < 0.0 { below } else { sum };
        let hard = |sum: f64, slope: f64| (slope * sum + 0.5).clamp(0.0, 1.0);
        match self {
            Self::Identity => {}
            Self::Relu => map(all, |sum| if sum < 0.0 { 0.0 } else { sum }),
            Self::Tanh => exponential::tanh(all),
            Self::Logistic => exponential::logistic(all),
            Self::SaturatedLogistic { units } => {
                for row in all.chunks_mut(width) {
                    beside(&mut row[..units.min(width)], exponential::logistic, |sum, squashed| {
                        if sum.abs() > 15.0 { f64::from(sum > 0.0) } else { squashed }
                    });
                }
            }
            Self::Leaky(slope) => map(all, |sum| if sum < 0.0 { slope * sum } else { sum }),
            Self::Elu(floor) => beside(all, exponential::exp_m1, |sum, it| elu(sum, floor * it)),
            Self::Selu => {
                beside(all, exponential::exp_m1, |sum, it| SELU_SCALE * elu(sum, SELU_FLOOR * it))
            }
            Self::Softplus => Link::Softplus.apply(all),
            Self::Softsign => map(all, |sum| sum / (1.0 + sum.abs())),
            Self::Swish => beside(all, exponential::logistic, |sum, gate| sum * gate),
            Self::Gelu => map(all, |sum| sum * Function::NormalCdf.of(sum)),
            Self::TanhGelu => {
                let gate = |sums: &mut [f64]| {
                    let scale = std::f64::consts::FRAC_2_PI.sqrt();
                    map(sums, |sum| scale * (sum + 0.044_715 * sum * sum * sum));
                    exponential::tanh(sums);
                };
                beside(all, gate, |sum, gate| 0.5 * sum * (1.0 + gate));
            }
            Self::Mish => {
                let gate = |sums: &mut [f64]| {
                    Link::Softplus.apply(sums);
                    exponential::tanh(sums);
                };
                beside(all, gate, |sum, gate| sum * gate);
            }
            Self::Exp => exponential::exp(all),
            Self::Clamp(low, high) => map(all, |sum| match sum {
                _ if sum < low => low,
                _ if sum > high => high,
                _ => sum,
            }),
            Self::HardLogistic(slope) => map(all, |sum| hard(sum, slope)),
            Self::HardSwish => map(all, |sum| sum * hard(sum, 1.0 / 6.0)),
            Self::Softmax => Link::SOFTMAX.apply_to_rows(all, width),
            Self::Standardised(least) => {
                for mut row in sums.outer_iter_mut() {
                    let count = row.len() as f64;
                    row -= row.sum() / count;
                    row /= (row.dot(&row) / count + least).sqrt();
                }
            }
        }
        sums
    }

    /// The same in the engine, for one row.
    pub fn lower(self, builder: &mut Builder, sums: Value) -> bedside_engine::Result<Value> {
        let function = match self {
            Self::Identity => return Ok(sums),
            Self::Softmax => return builder.softmax(sums, 1),
            Self::Standardised(least) => return builder.layer_norm(sums, &[1], least as f32),
            // It is within 4e-7 of the logistic.
            Self::SaturatedLogistic { units } if units < builder.shape(sums)[1] => {
                let squashed = builder.slice(sums, 1, 0, units, 1)?;
                let squashed = builder.unary(Unary::Sigmoid, squashed)?;
                let others = builder.slice(sums, 1, units, builder.shape(sums)[1] - units, 1)?;
                return builder.concat(&[squashed, others], 1);
            }
            Self::Logistic | Self::SaturatedLogistic { .. } => Unary::Sigmoid,
            Self::Relu => Unary::Relu,
            Self::Tanh => Unary::Tanh,
            Self::Leaky(slope) => Unary::LeakyRelu(slope as f32),
            Self::Elu(floor) => Unary::Elu(floor as f32),
            Self::Selu => Unary::Selu { alpha: SELU_FLOOR as f32, gamma: SELU_SCALE as f32 },
            Self::Softplus => Unary::Softplus,
            Self::Softsign => Unary::Softsign,
            Self::Swish => Unary::Silu,
            Self::Gelu => Unary::Gelu,
            Self::TanhGelu => Unary::GeluTanh,
            Self::Mish => Unary::Mish,
            Self::Exp => Unary::Exp,
            Self::Clamp(min, max) => Unary::Clip { min: min as f32, max: max as f32 },
            Self::HardLogistic(slope) => Unary::HardSigmoid { alpha: slope as f32, beta: 0.5 },
            Self::HardSwish => Unary::HardSwish,
        };
        builder.unary(function, sums)
    }
}

#[inline]
fn map(sums: &mut [f64], function: impl Fn(f64) -> f64) {
    sums.iter_mut().for_each(|sum| *sum = function(*sum));
}

/// Joins each sum with what `function` makes of it.
#[inline]
fn beside(sums: &mut [f64], function: fn(&mut [f64]), join: impl Fn(f64, f64) -> f64) {
    let mut others = sums.to_vec();
    function(&mut others);
    sums.iter_mut().zip(others).for_each(|(sum, other)| *sum = join(*sum, other));
}
