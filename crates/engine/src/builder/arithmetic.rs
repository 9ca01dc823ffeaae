//! Operations on each value.

use super::view::{View, picked};
use super::{Builder, Reduce, Value};
use crate::error::mismatch;
use crate::kernels::axis::Along;
use crate::op::Op;
use crate::{Compare, Error, Limit, Result, Unary, size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Max,
    Min,
    Pow,
}

impl Binary {
    fn at(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Max | Self::Min if a.is_nan() || b.is_nan() => f32::NAN,
            Self::Max => a.max(b),
            Self::Min => a.min(b),
            Self::Pow => libm::powf(a, b),
        }
    }
}

/// The shape that two broadcast to, by numpy's rules.
pub(super) fn broadcast(a: &[usize], b: &[usize]) -> Result<Vec<usize>> {
    let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut shape = long.to_vec();
    for (length, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        if *length == 1 {
            *length = other;
        } else if other != 1 && other != *length {
            return Err(mismatch("each other", a, b));
        }
    }
    size(&shape)?;
    Ok(shape)
}

impl Builder {
    pub fn unary(&mut self, function: Unary, x: Value) -> Result<Value> {
        let function = match function {
            Unary::Clip { min: 0.0, max } if max >= f32::MAX => Unary::Relu,
            other => other,
        };
        self.elementwise(Op::Unary(function), &[x])
    }

    /// `x * scale + shift`.
    pub fn affine(&mut self, x: Value, scale: f32, shift: f32) -> Result<Value> {
        let along = Along { length: 1, inner: self.views[x.0].size() };
        self.elementwise(Op::Affine { along, scale: vec![scale], shift: vec![shift] }, &[x])
    }

    /// Broadcasts by numpy's rules.
    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Result<Value> {
        use Binary::*;
        match (op, self.is_constant(a), self.is_constant(b)) {
            (_, true, true) => self.fold(op, a, b),
            (Add | Mul | Max | Min, true, false) => self.binary(op, b, a),
            (Add | Sub | Mul | Div, false, true) => self.by_constant(op, a, b),
            (Add, ..) => self.elementwise(Op::Add, &[a, b]),
            (Mul, ..) => self.elementwise(Op::Multiply, &[a, b]),
            (Sub, ..) => self.affine(b, -1.0, 0.0).and_then(|negated| self.binary(Add, a, negated)),
            (Div, ..) => {
                self.unary(Unary::Reciprocal, b).and_then(|inverse| self.binary(Mul, a, inverse))
            }
            (Max | Min | Pow, ..) => {
                let shape = broadcast(self.shape(a), self.shape(b))?;
                let function = match (op, self.uniform(b)) {
                    (Max, Some(min)) => Unary::Clip { min, max: f32::INFINITY },
                    (Min, Some(max)) => Unary::Clip { min: f32::NEG_INFINITY, max },
                    (_, Some(exponent)) => Unary::Pow(exponent),
                    (Pow, None) => return self.power_of_constant(a, b),
                    (_, None) => {
                        return self.extreme(
                            if op == Max { Reduce::Max } else { Reduce::Min },
                            [a, b],
                            &shape,
                        );
                    }
                };
                self.unary(function, a).and_then(|result| self.expand(result, &shape))
            }
        }
    }

    /// 1 where the comparison holds, and 0 elsewhere.
    pub fn compare(&mut self, compare: Compare, a: Value, b: Value) -> Result<Value> {
        self.elementwise(Op::Compare(compare), &[a, b])
    }

    /// `a` where `mask` is not zero, and `b` elsewhere.
    pub fn select(&mut self, mask: Value, a: Value, b: Value) -> Result<Value> {
        self.elementwise(Op::Select, &[mask, a, b])
    }

    fn elementwise(&mut self, op: Op, operands: &[Value]) -> Result<Value> {
        let (shape, order) = self.common_layout(operands)?;
        let mut inputs = Vec::new();
        for &operand in operands {
            inputs.push(self.arranged(&self.view(operand), &shape, &order)?);
        }
        self.emit(op, &inputs, &shape, &order)
    }

    fn common_layout(&self, operands: &[Value]) -> Result<(Vec<usize>, Vec<usize>)> {
        let shape =
            operands.iter().try_fold(Vec::new(), |shape, &x| broadcast(&shape, self.shape(x)))?;
        let order = self.views[self.leader(operands).0].raised(shape.len()).order;
        Ok((shape, order))
    }

    /// Two constants are combined exactly, where variables would go through a reciprocal or a logarithm.
    fn fold(&mut self, op: Binary, a: Value, b: Value) -> Result<Value> {
        let (shape, order) = self.common_layout(&[a, b])?;
        Limit::Weights.check((self.constants + size(&shape)? as u64) / 2)?;
        let mut values = self.spread(a, &shape, &order);
        values.iter_mut().zip(self.spread(b, &shape, &order)).for_each(|(a, b)| *a = op.at(*a, b));
        self.emit(Op::Constant(values.into()), &[], &shape, &order)
    }

    /// A constant's values, broadcast to `shape` and stored in `order`.
    fn spread(&self, constant: Value, shape: &[usize], order: &[usize]) -> Vec<f32> {
        let view = self.views[constant.0].raised(shape.len());
        let gather = |stored: &std::sync::Arc<Vec<f32>>| {
            view.reading(shape, order).gather(stored, shape.iter().product())
        };
        self.stored(view.node).map(gather).unwrap_or_default()
    }

    /// The constant is held only for the stretch of stored axes along which it varies.
    fn by_constant(&mut self, op: Binary, x: Value, constant: Value) -> Result<Value> {
        let (shape, order) = self.common_layout(&[x, constant])?;
        let View { shape: mut held, .. } = self.views[constant.0].raised(shape.len());
        let first = order.iter().position(|&axis| held[axis] > 1).unwrap_or(0);
        let end = order.iter().rposition(|&axis| held[axis] > 1).map_or(0, |last| last + 1);
        order[first..end].iter().for_each(|&axis| held[axis] = shape[axis]);
        let along = Along { length: size(&held)?, inner: size(&picked(&shape, &order[end..]))? };
        Limit::Weights.check(self.cost.weights + along.length as u64)?;
        let mut values = self.spread(constant, &held, &order);
        match op {
            Binary::Sub => values.iter_mut().for_each(|value| *value = -*value),
            Binary::Div => values.iter_mut().for_each(|value| *value = 1.0 / *value),
            _ => {}
        }
        let (scale, shift) = if matches!(op, Binary::Mul | Binary::Div) {
            (values, Vec::new())
        } else {
            (Vec::new(), values)
        };
        let input = self.arranged(&self.view(x), &shape, &order)?;
        self.emit(Op::Affine { along, scale, shift }, &[input], &shape, &order)
    }

    /// A constant's value, if it has only one.
    fn uniform(&self, x: Value) -> Option<f32> {
        let values = self.stored(self.node(x))?;
        values.iter().all(|value| *value == values[0]).then_some(values[0])
    }

    fn power_of_constant(&mut self, base: Value, exponent: Value) -> Result<Value> {
        if !self
            .stored(self.node(base))
            .is_some_and(|values| values.iter().all(|value| *value > 0.0))
        {
            return Err(Error::Unsupported(
                "a power with neither one fixed exponent nor a fixed positive base",
            ));
        }
        let log = self.unary(Unary::Log, base)?;
        let product = self.binary(Binary::Mul, exponent, log)?;
        self.unary(Unary::Exp, product)
    }

    fn extreme(&mut self, reduce: Reduce, mut pair: [Value; 2], shape: &[usize]) -> Result<Value> {
        for side in &mut pair {
            *side = self.expand(*side, &[&[1], shape].concat())?;
        }
        let stacked = self.concat(&pair, 0)?;
        self.reduce(reduce, stacked, &[0], false)
    }
}
