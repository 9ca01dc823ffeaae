//! Poolings, reductions, and what is lowered to them.

use super::view::channels_last;
use super::{Binary, Builder, Softmax, Value};
use crate::error::require;
use crate::kernels::axis::Along;
use crate::kernels::pool::{Maximum, Ties};
use crate::op::Op;
use crate::window::{Axis, Grid};
use crate::{Link, Result, Unary, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduce {
    Sum,
    Mean,
    Max,
    Min,
}

impl Builder {
    /// `x` is `[batch, channels, spatial..]`. Padding is never the largest, and of equal values the first counts.
    pub fn max_pool(&mut self, x: Value, window: &Window) -> Result<Value> {
        let view = self.view(x);
        let grid = pooling(window, &view.shape)?;
        let order = channels_last(view.shape.len());
        let input = self.arranged(&view, &view.shape, &order)?;
        let op =
            Op::Maximum(Box::new(Maximum { grid, channels: view.shape[1], ties: Ties::First }));
        let value =
            self.emit(op, &[input], &output_shape(&grid, view.shape[1], order.len()), &order)?;
        self.mark_map(value);
        Ok(value)
    }

    /// With `count_padding`, the divisor includes the window's pads, but never what `ceil` adds beyond them.
    pub fn average_pool(
        &mut self,
        x: Value,
        window: &Window,
        count_padding: bool,
    ) -> Result<Value> {
        let mut view = self.view(x);
        let grid = pooling(window, &view.shape)?;
        let axes = view.shape.len() - 2;
        let order = channels_last(view.shape.len());
        view.node = self.arranged(&view, &view.shape, &order)?;
        view.order = order;
        let mut value = self.value(view)?;
        for (index, &axis) in grid.axes[2 - axes..].iter().enumerate() {
            let padded = Axis {
                before: 0,
                input: axis.before + axis.input + window.pads[axes + index],
                ..axis
            };
            let counted = if count_padding { padded } else { axis };
            let count = axis.output as u64 * axis.kernel.min(axis.input) as u64;
            value = self.mix(value, index + 2, axis.output, count, &|to, add| {
                let weight = 1.0 / counted.taps(to).size_hint().0 as f32;
                axis.taps(to).for_each(|(_, from)| add(from, weight));
            })?;
        }
        self.mark_map(value);
        Ok(value)
    }

    /// With `keep`, the axes stay with a length of 1. Values that tie for a maximum share its gradient.
    pub fn reduce(
        &mut self,
        reduce: Reduce,
        x: Value,
        axes: &[usize],
        keep: bool,
    ) -> Result<Value> {
        let mut view = self.view(x);
        require(axes.iter().all(|&axis| axis < view.shape.len()), "an axis is out of range")?;
        if reduce == Reduce::Min {
            let negated = self.affine(x, -1.0, 0.0)?;
            let largest = self.reduce(Reduce::Max, negated, axes, keep)?;
            return self.affine(largest, -1.0, 0.0);
        }
        let is_reduced = |axis: &usize| axes.contains(axis);
        let length: usize =
            (0..view.shape.len()).filter(is_reduced).map(|axis| view.shape[axis]).product();
        let mut inner = view
            .order
            .iter()
            .rfind(|axis| is_reduced(axis) && view.shape[**axis] > 1)
            .map(|&axis| view.along(axis).inner);
        let outermost = view
            .order
            .iter()
            .find(|axis| is_reduced(axis) && view.shape[**axis] > 1)
            .map(|&axis| view.along(axis));
        if outermost.map(|along| along.length * along.inner) != inner.map(|inner| inner * length) {
            // The axes are not stored together, so they are brought outermost.
            let (reduced, others): (Vec<_>, Vec<_>) =
                view.order.iter().partition(|axis| is_reduced(axis));
            let order = [reduced, others].concat();
            view.node = self.arranged(&view, &view.shape, &order)?;
            view.order = order;
            inner = Some(view.size() / length);
        }
        let size = view.size();
        axes.iter().for_each(|&axis| view.shape[axis] = 1);
        let value = match inner {
            Some(inner) => self.emit(
                reduction(reduce, Along { length, inner }, size),
                &[view.node],
                &view.shape,
                &view.order,
            )?,
            None => x,
        };
        if keep {
            return Ok(value);
        }
        let left: Vec<_> = (0..view.shape.len())
            .filter(|axis| !is_reduced(axis))
            .map(|axis| view.shape[axis])
            .collect();
        self.reshape(value, &left)
    }

    pub fn softmax(&mut self, x: Value, axis: usize) -> Result<Value> {
        self.normalised_exponentials(x, axis, Link::Softmax)
    }

    pub fn log_softmax(&mut self, x: Value, axis: usize) -> Result<Value> {
        self.normalised_exponentials(x, axis, Link::LogSoftmax)
    }

    /// `(x - mean) / sqrt(variance + epsilon)` over these axes. The caller scales and shifts it.
    pub fn layer_norm(&mut self, x: Value, axes: &[usize], epsilon: f32) -> Result<Value> {
        let centred = self.less_its(Reduce::Mean, x, axes)?;
        let squares = self.unary(Unary::Pow(2.0), centred)?;
        let variance = self.reduce(Reduce::Mean, squares, axes, true)?;
        let raised = self.affine(variance, 1.0, epsilon)?;
        let inverse = self.unary(Unary::Pow(-0.5), raised)?;
        self.binary(Binary::Mul, centred, inverse)
    }

    fn less_its(&mut self, reduce: Reduce, x: Value, axes: &[usize]) -> Result<Value> {
        let reduced = self.reduce(reduce, x, axes, true)?;
        self.binary(Binary::Sub, x, reduced)
    }

    fn normalised_exponentials(&mut self, x: Value, axis: usize, link: Link) -> Result<Value> {
        let view = self.view_with_axis(x, axis)?;
        let shifted = self.less_its(Reduce::Max, x, &[axis])?;
        let exponentials = self.unary(Unary::Exp, shifted)?;
        let total = self.reduce(Reduce::Sum, exponentials, &[axis], true)?;
        let result = if link == Link::Softmax {
            self.binary(Binary::Div, exponentials, total)?
        } else {
            let log = self.unary(Unary::Log, total)?;
            self.binary(Binary::Sub, shifted, log)?
        };
        self.softmaxes.push(Softmax {
            result: self.node(result),
            scores: view.node,
            along: view.along(axis),
            link,
        });
        Ok(result)
    }
}

fn reduction(reduce: Reduce, along: Along, size: usize) -> Op {
    if reduce != Reduce::Max {
        return Op::Sum {
            along,
            scale: if reduce == Reduce::Mean { 1.0 / along.length as f32 } else { 1.0 },
        };
    }
    let mut grid = Grid::rows(1);
    grid.batch = size / along.length / along.inner;
    grid.axes[1].input = along.length;
    grid.axes[1].kernel = along.length;
    Op::Maximum(Box::new(Maximum { grid, channels: along.inner, ties: Ties::Shared }))
}

fn pooling(window: &Window, shape: &[usize]) -> Result<Grid> {
    let grid = window.over(shape)?;
    let reaches_input =
        |axis: &Axis| (0..axis.output).all(|window| axis.taps(window).next().is_some());
    require(grid.axes.iter().all(reaches_input), "a pooling window holds only padding")?;
    Ok(grid)
}

pub(super) fn output_shape(grid: &Grid, channels: usize, rank: usize) -> Vec<usize> {
    [grid.batch, channels]
        .into_iter()
        .chain(grid.axes[4 - rank..].iter().map(|axis| axis.output))
        .collect()
}
