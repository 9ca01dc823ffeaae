//! The weights of a convolution or a dense layer.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::budget::Pace;
use crate::error::require;
use crate::kernels::conv::{Plan, Shape};
use crate::kernels::winograd::{Tiling, Winograd, is_flat_somewhere};
use crate::kernels::{Direction, lanes};
use crate::{Result, size};

/// Packed when first used, in each direction.
pub(crate) type Plans = Arc<[OnceLock<Plan>; 2]>;

/// Several nodes may share a layer, as the steps of a recurrent network do.
#[derive(Serialize, Deserialize)]
pub struct Layer {
    pub(crate) shape: Shape,
    /// A transposed convolution runs `shape` backward.
    pub(crate) transposed: bool,
    pub(crate) weights: Arc<Vec<f32>>,
    pub(crate) bias: Vec<f32>,
    #[serde(skip)]
    pub(crate) plans: Plans,
    /// Whether it may use Winograd's convolution.
    #[serde(skip)]
    pub(crate) may_tile: bool,
    #[serde(skip)]
    tiled: [OnceLock<Winograd>; 2],
}

impl Layer {
    pub(crate) fn new(
        shape: Shape,
        transposed: bool,
        weights: Arc<Vec<f32>>,
        bias: Vec<f32>,
    ) -> Self {
        Self {
            shape,
            transposed,
            weights,
            bias,
            plans: Default::default(),
            may_tile: false,
            tiled: Default::default(),
        }
    }

    /// In PyTorch's layout: `[outputs, inputs / groups, kernel..]`, or `[inputs, outputs / groups, kernel..]` if transposed.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// One for each output channel: zeros if the layer has none.
    pub fn bias(&self) -> &[f32] {
        &self.bias
    }

    /// Whether each output reads one cell: a dense layer, or a pointwise convolution.
    pub fn is_pointwise(&self) -> bool {
        self.shape.grid.taps() == 1
    }

    /// A copy whose weights and bias `change` has altered. It is never tiled: relevance rules divide by outputs
    /// that must be exactly zero, or keep their sign.
    pub(crate) fn changed(&self, change: &mut dyn FnMut(&mut [f32], &mut [f32])) -> Self {
        let (mut weights, mut bias) = (self.weights.to_vec(), self.bias.clone());
        change(&mut weights, &mut bias);
        Self::new(self.shape, self.transposed, Arc::new(weights), bias)
    }

    /// The weights, with each output channel's multiplied by its `scale`.
    pub(crate) fn scaled_weights(&self, scale: &dyn Fn(usize) -> f32) -> Vec<f32> {
        let Shape { grid, inputs, outputs, groups } = self.shape;
        let (inputs, outputs) = (inputs / groups, outputs / groups);
        let run = if self.transposed { grid.taps() } else { inputs * grid.taps() };
        let mut scaled = self.weights.to_vec();
        for (index, weights) in scaled.chunks_exact_mut(run).enumerate() {
            let scale = scale(if self.transposed {
                index / inputs / outputs * inputs + index % inputs
            } else {
                index
            });
            lanes::map(weights, |weight| weight * scale);
        }
        scaled
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Shape { grid, inputs, outputs, groups } = self.shape;
        grid.check(inputs)?;
        size(&[grid.outputs(), outputs])?;
        let divides = groups > 0 && inputs.is_multiple_of(groups) && outputs.is_multiple_of(groups);
        require(divides, "a convolution's groups do not divide its channels")?;
        let weights = size(&[outputs, inputs / groups, grid.taps()])?;
        require(self.weights.len() == weights, "a layer's weights do not fit its input")?;
        require(
            self.bias.len() == if self.transposed { inputs } else { outputs },
            "a layer's bias does not fit its output",
        )
    }

    /// How many values it takes and gives.
    pub(crate) fn lengths(&self) -> (usize, usize) {
        let Shape { grid, inputs, outputs, .. } = self.shape;
        let (wide, narrow) = (grid.inputs() * inputs, grid.outputs() * outputs);
        if self.transposed { (narrow, wide) } else { (wide, narrow) }
    }

    pub(crate) fn work(&self) -> u64 {
        self.shape.grid.outputs() as u64 * self.shape.weights() as u64
    }

    pub(crate) async fn apply(&self, x: &[f32], pace: &mut Pace<'_>) -> Vec<f32> {
        let mut out = self.bias.repeat(self.lengths().1 / self.bias.len());
        self.run(self.transposed, x, &mut out, pace).await;
        out
    }

    pub(crate) async fn pull(&self, upstream: &[f32], sum: &mut [f32], pace: &mut Pace<'_>) {
        self.run(!self.transposed, upstream, sum, pace).await;
    }

    async fn run(&self, backward: bool, x: &[f32], out: &mut [f32], pace: &mut Pace<'_>) {
        let direction = if backward { Direction::Backward } else { Direction::Forward };
        let tiling = if self.may_tile { Tiling::choose(&self.shape, direction) } else { None };
        if let Some(tiling) = tiling.filter(|_| backward || !is_flat_somewhere(&self.shape, x)) {
            let new = || Winograd::new(tiling, &self.shape, &self.weights, direction);
            return self.tiled[usize::from(backward)]
                .get_or_init(new)
                .run(x, out, self.work(), pace)
                .await;
        }
        let plan = self.plans[usize::from(backward)]
            .get_or_init(|| Plan::new(&self.shape, &self.weights, direction));
        plan.run(&self.shape, direction, x, out, pace).await;
    }
}
