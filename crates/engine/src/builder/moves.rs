//! Operations that only move values.

use super::arithmetic::broadcast;
use super::view::{View, in_order, picked};
use super::{Builder, Value};
use crate::error::{mismatch, require};
use crate::kernels::axis::Tap;
use crate::kernels::strided::Strided;
use crate::op::Op;
use crate::{Limit, Result, size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Padding {
    Constant(f32),
    /// Mirrors about the first and last values, which are not repeated.
    Reflect,
    Edge,
    Wrap,
}

impl Builder {
    pub fn reshape(&mut self, x: Value, shape: &[usize]) -> Result<Value> {
        let view = self.view(x);
        if size(shape)? != view.size() {
            return Err(mismatch("a reshape", &view.shape, shape));
        }
        if let Some(reshaped) = view.reshaped(shape) {
            return self.value(reshaped);
        }
        let node = self.arranged(&view, &view.shape, &in_order(view.shape.len()))?;
        self.value(View { node, shape: shape.into(), order: in_order(shape.len()) })
    }

    /// Axis `i` of the result is axis `axes[i]` of `x`. Nothing is moved.
    pub fn transpose(&mut self, x: Value, axes: &[usize]) -> Result<Value> {
        let view = self.view(x);
        let order: Vec<_> =
            view.order.iter().filter_map(|old| axes.iter().position(|axis| axis == old)).collect();
        if order.len() != view.shape.len() || order.len() != axes.len() {
            return Err(mismatch("a transpose", &view.shape, axes));
        }
        self.value(View { node: view.node, shape: picked(&view.shape, axes), order })
    }

    /// `count` places along an axis, from `start`, `step` apart.
    pub fn slice(
        &mut self,
        x: Value,
        axis: usize,
        start: usize,
        count: usize,
        step: isize,
    ) -> Result<Value> {
        let view = self.view_with_axis(x, axis)?;
        let length = view.shape[axis];
        let step = if count == 1 { 1 } else { step };
        size(&[count])?;
        let fits = start < length
            && step.unsigned_abs() <= length
            && (0..length as i64).contains(&(start as i64 + (count as i64 - 1) * step as i64));
        require(fits, "a slice reaches outside its tensor")?;
        let steps = view.steps();
        let mut shape = view.shape;
        shape[axis] = count;
        size(&shape)?;
        let read = |&each: &usize| {
            (shape[each], steps[each] as isize * if each == axis { step } else { 1 })
        };
        let reading =
            Strided::new(start * steps[axis], &view.order.iter().map(read).collect::<Vec<_>>());
        self.read(view.node, reading, &shape, &view.order)
    }

    /// Broadcasts `x` against `shape`, by numpy's rules.
    pub fn expand(&mut self, x: Value, shape: &[usize]) -> Result<Value> {
        let shape = broadcast(self.shape(x), shape)?;
        let view = self.view(x).raised(shape.len());
        let node = self.arranged(&view, &shape, &view.order)?;
        self.value(View { node, shape, order: view.order })
    }

    pub fn concat(&mut self, parts: &[Value], axis: usize) -> Result<Value> {
        require(!parts.is_empty(), "a concatenation has no inputs")?;
        if let [only] = parts {
            return self.view_with_axis(*only, axis).map(|_| *only);
        }
        let mut joined = self.view_with_axis(self.leader(parts), axis)?;
        let inner = joined.along(axis).inner;
        let (mut inputs, mut starts) = (Vec::new(), vec![0]);
        let mut length = 0;
        for &part in parts {
            let view = self.view_with_axis(part, axis)?;
            joined.shape[axis] = view.shape[axis];
            if view.shape != joined.shape {
                return Err(mismatch("a concatenation", self.shape(parts[0]), &view.shape));
            }
            length += view.shape[axis];
            starts.push(size(&[length, inner])?);
            inputs.push(self.arranged(&view, &view.shape, &joined.order)?);
        }
        joined.shape[axis] = length;
        let value = self.emit(Op::Concat(starts), &inputs, &joined.shape, &joined.order)?;
        self.inherit_map(value, &inputs, &joined, axis);
        Ok(value)
    }

    /// Feature maps that are joined along their channels are one too.
    fn inherit_map(&mut self, value: Value, inputs: &[usize], joined: &View, axis: usize) {
        let (id, along) = (self.node(value), joined.along(axis));
        let nodes = &mut self.parts.nodes;
        let Some(map) = inputs.iter().map(|&input| &nodes[input]).find(|input| input.is_map) else {
            return;
        };
        let spatial = &map.shape[..map.shape.len() - 1];
        if along.inner == 1 && spatial.iter().product::<usize>() == joined.size() / along.length {
            nodes[id].shape = [spatial, &[along.length]].concat();
            nodes[id].is_map = true;
        }
    }

    /// `pads` has, for each axis, how many places go before it and after it.
    pub fn pad(
        &mut self,
        mut x: Value,
        pads: &[(usize, usize)],
        padding: Padding,
    ) -> Result<Value> {
        require(pads.len() == self.shape(x).len(), "a padding and its input have different axes")?;
        for (axis, &(before, after)) in pads.iter().enumerate().filter(|(_, pads)| **pads != (0, 0))
        {
            let mut shape = self.shape(x).to_vec();
            let length = shape[axis];
            let padded = length.saturating_add(before).saturating_add(after);
            shape[axis] = padded;
            size(&shape)?;
            x = if let Padding::Constant(value) = padding {
                let mut parts = vec![x];
                for (count, place) in
                    [(after, 1), (before, 0)].into_iter().filter(|(count, _)| *count > 0)
                {
                    shape[axis] = count;
                    parts.insert(place, self.constant(&shape, vec![value; size(&shape)?])?);
                }
                self.concat(&parts, axis)?
            } else {
                let source =
                    |to: usize| padding.source(to as isize - before as isize, length as isize);
                self.mix(x, axis, padded, padded as u64, &|to, add| add(source(to), 1.0))?
            };
        }
        Ok(x)
    }

    /// The places `indices` along an axis, which stays.
    pub fn take(&mut self, x: Value, axis: usize, indices: &[usize]) -> Result<Value> {
        if let [index] = indices {
            return self.slice(x, axis, *index, 1, 1);
        }
        self.mix(x, axis, indices.len(), indices.len() as u64, &|to, add| add(indices[to], 1.0))
    }

    /// A fixed linear map along an axis. `taps` has, for each place of the result, the places that it reads and their weights.
    pub fn resize(&mut self, x: Value, axis: usize, taps: &[Vec<(usize, f32)>]) -> Result<Value> {
        let count = taps.iter().map(|taps| taps.len() as u64).sum();
        self.mix(x, axis, taps.len(), count, &|to, add| {
            taps[to].iter().for_each(|&(from, weight)| add(from, weight))
        })
    }

    /// The rows of `table` that `indices` name. A pass refuses an index that is out of range.
    pub fn lookup(&mut self, table: Value, indices: Value) -> Result<Value> {
        let (table, indices) = (self.view_with_axis(table, 0)?, self.view(indices));
        let shape = [&indices.shape, &table.shape[1..]].concat();
        let rows = self.arranged(&table, &table.shape, &in_order(table.shape.len()))?;
        let places = self.arranged(&indices, &indices.shape, &in_order(indices.shape.len()))?;
        self.emit(
            Op::Lookup(table.size() / table.shape[0]),
            &[rows, places],
            &shape,
            &in_order(shape.len()),
        )
    }

    /// `taps` gives each place of the result its sources, `count` in all.
    pub(super) fn mix(
        &mut self,
        x: Value,
        axis: usize,
        length: usize,
        count: u64,
        taps: &Taps,
    ) -> Result<Value> {
        let mut view = self.view_with_axis(x, axis)?;
        let along = view.along(axis);
        view.shape[axis] = length;
        size(&view.shape)?;
        Limit::Weights.check(self.cost.weights + 3 * count)?;
        let mut listed = Vec::new();
        for to in 0..length {
            let tap = |from: usize, weight| Tap {
                from: from.try_into().unwrap_or(u32::MAX),
                to: to as u32,
                weight,
            };
            taps(to, &mut |from, weight| listed.push(tap(from, weight)));
        }
        require(
            listed.iter().all(|tap| (tap.from as usize) < along.length),
            "an index is out of range",
        )?;
        self.emit(Op::Mix { along, length, taps: listed }, &[view.node], &view.shape, &view.order)
    }

    /// The operand whose order of storage the others take: the first of the largest variables.
    pub(super) fn leader(&self, operands: &[Value]) -> Value {
        let weight = |x: Value| {
            (!self.is_constant(x), self.views[x.0].size(), self.parts.nodes[self.node(x)].is_map)
        };
        operands
            .iter()
            .fold(operands[0], |leader, &x| if weight(x) > weight(leader) { x } else { leader })
    }
}

type Taps<'a> = dyn Fn(usize, &mut dyn FnMut(usize, f32)) + 'a;

impl Padding {
    fn source(self, place: isize, length: isize) -> usize {
        let period = (2 * length - 2).max(1);
        let source = match self {
            Self::Reflect => place.rem_euclid(period).min(period - place.rem_euclid(period)),
            Self::Wrap => place.rem_euclid(length),
            Self::Edge | Self::Constant(_) => place.clamp(0, length - 1),
        };
        source as usize
    }
}
