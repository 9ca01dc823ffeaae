//! Convolutions and matrix products.

use std::sync::Arc;

use super::arithmetic::broadcast;
use super::pools::output_shape;
use super::view::{View, channels_last, in_order};
use super::{Builder, Value};
use crate::error::{mismatch, require};
use crate::kernels::conv::Shape;
use crate::op::Op;
use crate::window::Grid;
use crate::{Cost, Error, Layer, NodeId, Result, Window, size};

/// How many of the latest layers are searched for one that can be shared.
const SHARED_AMONG: usize = 64;

#[derive(PartialEq)]
pub(super) struct Source {
    shape: Shape,
    transposed: bool,
    weights: View,
    bias: Option<View>,
}

impl Builder {
    /// `x` is `[batch, channels, spatial..]`, and `weights` a constant `[outputs, channels / groups, kernel..]`.
    pub fn conv(
        &mut self,
        x: Value,
        weights: Value,
        bias: Option<Value>,
        window: &Window,
        groups: usize,
    ) -> Result<Value> {
        let (from, filters) = (self.shape(x), self.shape(weights));
        let grid = window.over(from)?;
        if filters.get(2..) != Some(&window.kernel)
            || filters[1].checked_mul(groups) != Some(from[1])
        {
            return Err(mismatch("a convolution", from, filters));
        }
        let shape = Shape { grid, inputs: from[1], outputs: filters[0], groups };
        let to = output_shape(&grid, filters[0], from.len());
        let layer = self.layer(shape, false, weights, bias)?;
        self.convolve(layer, x, &to)
    }

    /// `weights` is a constant `[channels, outputs / groups, kernel..]`. The window's pads are cut from the result, and
    /// `output_padding` is added after each spatial axis.
    pub fn conv_transpose(
        &mut self,
        x: Value,
        weights: Value,
        bias: Option<Value>,
        window: &Window,
        groups: usize,
        output_padding: &[usize],
    ) -> Result<Value> {
        let (from, filters) = (self.shape(x), self.shape(weights));
        let spatial = from.get(2..).unwrap_or_default();
        window.check(spatial)?;
        if filters.get(2..) != Some(&window.kernel)
            || filters[0] != from[1]
            || output_padding.len() != spatial.len()
        {
            return Err(mismatch("a transposed convolution", from, filters));
        }
        let mut to = vec![from[0], size(&[filters[1], groups])?];
        for (axis, &length) in spatial.iter().enumerate() {
            let full =
                size(&[length, window.strides[axis]])? - window.strides[axis] + window.span(axis);
            let cut = window.pads[axis] + window.pads[axis + spatial.len()];
            to.push(full.saturating_add(output_padding[axis]).saturating_sub(cut));
        }
        size(&to)?;
        let mut grid = window.over(&to)?;
        grid.axes
            .iter_mut()
            .rev()
            .zip(spatial.iter().rev())
            .for_each(|(axis, &length)| axis.output = length);
        let layer = self.layer(
            Shape { grid, inputs: to[1], outputs: from[1], groups },
            true,
            weights,
            bias,
        )?;
        self.convolve(layer, x, &to)
    }

    /// `x` is `[.., inputs]`, `weights` a constant `[outputs, inputs]`, and `bias` a constant with a value for each output.
    /// Calls with the same constants share one layer.
    pub fn dense(&mut self, x: Value, weights: Value, bias: Option<Value>) -> Result<Value> {
        let View { mut shape, mut order, .. } = self.view(x);
        let (inputs, outputs) = match *self.shape(weights) {
            [outputs, inputs] if shape.last() == Some(&inputs) => (inputs, outputs),
            _ => return Err(mismatch("a dense layer", &shape, self.shape(weights))),
        };
        let last = shape.len() - 1;
        order.retain(|&axis| axis != last);
        order.push(last);
        let grid = Grid::rows(size(&shape)? / inputs);
        let layer = self.layer(Shape { grid, inputs, outputs, groups: 1 }, false, weights, bias)?;
        let input = self.arranged(&self.view(x), &shape, &order)?;
        shape[last] = outputs;
        self.emit(Op::Weighted(layer), &[input], &shape, &order)
    }

    /// By numpy's rules. A constant matrix on either side becomes a dense layer.
    pub fn matmul(&mut self, a: Value, b: Value) -> Result<Value> {
        let (mut left, mut right) = (self.shape(a).to_vec(), self.shape(b).to_vec());
        if left.is_empty()
            || right.is_empty()
            || left[left.len() - 1] != right[right.len().saturating_sub(2)]
        {
            return Err(mismatch("a matrix product", &left, &right));
        }
        let (is_row, is_column) = (left.len() == 1, right.len() == 1);
        if is_row {
            left.insert(0, 1);
        }
        if is_column {
            right.push(1);
        }
        let (a, b) = (self.reshape(a, &left)?, self.reshape(b, &right)?);
        let (left_batch, left) = left.split_at(left.len() - 2);
        let (right_batch, right) = right.split_at(right.len() - 2);
        let mut shape = broadcast(left_batch, right_batch)?;
        let product = if self.is_constant(b) && size(right_batch)? == 1 {
            let weights = self.reshape(b, right).and_then(|matrix| self.flipped(matrix))?;
            self.dense(a, weights, None)?
        } else if self.is_constant(a) && size(left_batch)? == 1 {
            let (weights, rows) = (self.reshape(a, left)?, self.flipped(b)?);
            self.dense(rows, weights, None).and_then(|product| self.flipped(product))?
        } else {
            let inputs = [self.matrices(a, &shape, left)?, self.matrices(b, &shape, right)?];
            let (rows, depth, columns) = (left[0], left[1], right[1]);
            let to = [&shape[..], &[rows, columns]].concat();
            self.emit(Op::MatMul { rows, depth, columns }, &inputs, &to, &in_order(to.len()))?
        };
        shape.extend((!is_row).then_some(left[0]));
        shape.extend((!is_column).then_some(right[1]));
        self.reshape(product, &shape)
    }

    fn matrices(&mut self, x: Value, batch: &[usize], matrix: &[usize]) -> Result<NodeId> {
        self.arranged(&self.view(x), &[batch, matrix].concat(), &in_order(batch.len() + 2))
    }

    /// With the last two axes swapped.
    fn flipped(&mut self, x: Value) -> Result<Value> {
        let rank = self.shape(x).len();
        let mut axes = in_order(rank);
        axes.swap(rank - 2, rank - 1);
        self.transpose(x, &axes)
    }

    fn convolve(&mut self, layer: usize, x: Value, to: &[usize]) -> Result<Value> {
        let (view, order) = (self.view(x), channels_last(to.len()));
        let input = self.arranged(&view, &view.shape, &order)?;
        let value = self.emit(Op::Weighted(layer), &[input], to, &order)?;
        self.mark_map(value);
        Ok(value)
    }

    fn layer(
        &mut self,
        shape: Shape,
        transposed: bool,
        weights: Value,
        bias: Option<Value>,
    ) -> Result<usize> {
        const VARIABLE: Error =
            Error::Unsupported("a layer whose weights or bias depend on the input");
        let shape = Shape { grid: shape.grid.flattened(), ..shape };
        let source = Source {
            shape,
            transposed,
            weights: self.view(weights),
            bias: bias.map(|bias| self.view(bias)),
        };
        if let Some(back) =
            self.sources.iter().rev().take(SHARED_AMONG).position(|earlier| *earlier == source)
        {
            return Ok(self.sources.len() - 1 - back);
        }
        let channels = if transposed { shape.inputs } else { shape.outputs };
        require(
            source.bias.as_ref().is_none_or(|bias| bias.size() == channels),
            "a layer's bias does not fit its output",
        )?;
        self.cost
            .add(Cost { weights: (source.weights.size() + channels) as u64, ..Cost::default() })?;
        let bias = match bias {
            Some(bias) => self.values(bias).ok_or(VARIABLE)?.to_vec(),
            None => vec![0.0; channels],
        };
        let layer = Layer::new(shape, transposed, self.values(weights).ok_or(VARIABLE)?, bias);
        layer.check()?;
        self.parts.layers.push(Arc::new(layer));
        self.sources.push(source);
        Ok(self.sources.len() - 1)
    }
}
