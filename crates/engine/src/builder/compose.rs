//! Layers that every format has, made of the builder's other operations.

use super::view::in_order;
use super::{Binary, Builder, Value};
use crate::error::require;
use crate::{Result, Unary, size};

/// Added to a score, it leaves a weight of exactly zero. Unlike infinity, it can be subtracted from itself.
const MASKED: f32 = -1e9;

impl Builder {
    /// `None` changes nothing.
    pub fn activate(&mut self, function: Option<Unary>, x: Value) -> Result<Value> {
        function.map_or(Ok(x), |function| self.unary(function, x))
    }

    /// Leaky ReLU, with `slopes` broadcast against `x`.
    pub fn prelu(&mut self, x: Value, slopes: Value) -> Result<Value> {
        let above = self.unary(Unary::Relu, x)?;
        let below = self.unary(Unary::Clip { min: f32::NEG_INFINITY, max: 0.0 }, x)?;
        let leaked = self.binary(Binary::Mul, below, slopes)?;
        self.binary(Binary::Add, above, leaked)
    }

    /// Axis `from` becomes axis `to`, and the others keep their order.
    pub fn move_axis(&mut self, x: Value, from: usize, to: usize) -> Result<Value> {
        let mut axes = in_order(self.shape(x).len());
        require(from.max(to) < axes.len(), "an axis is out of range")?;
        axes.remove(from);
        axes.insert(to, from);
        self.transpose(x, &axes)
    }

    /// A list of values, shaped to be broadcast along one axis of `x`.
    pub fn along(&mut self, values: Value, x: Value, axis: usize) -> Result<Value> {
        let mut shape = vec![1; self.shape(x).len()];
        require(axis < shape.len(), "an axis is out of range")?;
        shape[axis] = self.shape(x)[axis];
        self.reshape(values, &shape)
    }

    /// `x * scale + shift`, each broadcast.
    pub fn scale_and_shift(
        &mut self,
        mut x: Value,
        scale: Option<Value>,
        shift: Option<Value>,
    ) -> Result<Value> {
        for (op, operand) in [(Binary::Mul, scale), (Binary::Add, shift)] {
            x = operand.map_or(Ok(x), |operand| self.binary(op, x, operand))?;
        }
        Ok(x)
    }

    /// `(x - mean) / sqrt(variance + epsilon)`, each broadcast. The caller scales and shifts it.
    pub fn standardise(
        &mut self,
        x: Value,
        mean: Value,
        variance: Value,
        epsilon: f32,
    ) -> Result<Value> {
        let raised = self.affine(variance, 1.0, epsilon)?;
        let spread = self.unary(Unary::Sqrt, raised)?;
        let centred = self.binary(Binary::Sub, x, mean)?;
        self.binary(Binary::Div, centred, spread)
    }

    /// As [`Self::layer_norm`], within each group of channels. `x` is `[batch, channels, ..]`.
    pub fn group_norm(&mut self, x: Value, groups: usize, epsilon: f32) -> Result<Value> {
        let shape = self.shape(x).to_vec();
        require(shape.len() >= 2 && groups > 0, "a normalisation has no channels")?;
        let split = [&[shape[0], groups, shape[1] / groups], &shape[2..]].concat();
        let grouped = self.reshape(x, &split)?;
        let standard = self.layer_norm(grouped, &in_order(split.len())[2..], epsilon)?;
        self.reshape(standard, &shape)
    }

    /// Linear interpolation along an axis. `source` gives where each of the `length` new places lies among the old.
    pub fn interpolate(
        &mut self,
        x: Value,
        axis: usize,
        length: usize,
        source: &dyn Fn(usize) -> f64,
    ) -> Result<Value> {
        let last = self.view_with_axis(x, axis)?.shape[axis] - 1;
        self.mix(x, axis, length, 2 * length as u64, &|to, add| {
            let place = source(to).clamp(0.0, last as f64);
            let beyond = place.fract() as f32;
            add(place as usize, 1.0 - beyond);
            if beyond > 0.0 {
                add(place as usize + 1, beyond);
            }
        })
    }

    /// Scaled dot-product attention, on `[.., steps, width]`. `bias` is added to the scores. If it is `causal`, no
    /// query attends to a later key.
    pub fn attention(
        &mut self,
        [queries, keys, values]: [Value; 3],
        scale: f32,
        bias: Option<Value>,
        causal: bool,
    ) -> Result<Value> {
        let scores = self.attention_scores([queries, keys], scale)?;
        let mut scores = self.scale_and_shift(scores, None, bias)?;
        let shape = self.shape(scores).to_vec();
        let last = shape.len() - 1;
        if causal {
            let mask = self.causal_mask([shape[last - 1], shape[last]], [0.0, MASKED])?;
            scores = self.binary(Binary::Add, scores, mask)?;
        }
        let weights = self.softmax(scores, last)?;
        self.matmul(weights, values)
    }

    /// `[.., queries, keys]`, from `[.., steps, width]`.
    pub fn attention_scores(&mut self, [queries, keys]: [Value; 2], scale: f32) -> Result<Value> {
        let rank = self.shape(keys).len();
        require(rank >= 2 && self.shape(queries).len() == rank, "an attention layer has no steps")?;
        let queries = self.affine(queries, scale, 0.0)?;
        let keys = self.move_axis(keys, rank - 1, rank - 2)?;
        self.matmul(queries, keys)
    }

    /// For each query and key: `shut` if the key is the later, and otherwise `open`.
    pub fn causal_mask(&mut self, shape: [usize; 2], [open, shut]: [f32; 2]) -> Result<Value> {
        let mask = |cell| if cell % shape[1] > cell / shape[1] { shut } else { open };
        self.constant(&shape, (0..size(&shape)?).map(mask).collect())
    }
}
