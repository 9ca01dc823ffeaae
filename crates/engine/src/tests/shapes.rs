//! Random chains of operations, in which any operand may be stored in any order or be a constant.

use proptest::prelude::*;

use super::plain::{Tensor, indices, inverse, replaced};
use super::{Draw, assert_close, graph, predict, seeded};
use crate::{Binary, Builder, Compare, Kind, Padding, Reduce, Result, Value, Window};

struct Chain {
    draw: Draw,
    builder: Builder,
    inputs: Vec<Vec<f32>>,
}

type Pair = (Value, Tensor);

impl Chain {
    fn operand(&mut self, shape: &[usize]) -> Result<Pair> {
        let (tensor, order) = (self.draw.tensor(shape), self.draw.order(shape.len()));
        let stored = tensor.transposed(&order);
        let value = if self.draw.coin() {
            stored.constant(&mut self.builder)?
        } else {
            self.inputs.push(stored.singles());
            self.builder.input("x", &stored.shape)?
        };
        Ok((self.builder.transpose(value, &inverse(&order))?, tensor))
    }

    fn broadcastable(&mut self, shape: &[usize]) -> Vec<usize> {
        let kept = &shape[self.draw.whole(0, shape.len())..];
        kept.iter()
            .map(|&length| {
                if length == 1 { self.draw.whole(1, 2) } else { [1, length][self.draw.whole(0, 1)] }
            })
            .collect()
    }

    fn step(&mut self, (value, x): Pair) -> Result<Pair> {
        let axis = self.draw.whole(0, x.shape.len() - 1);
        match self.draw.whole(0, 11) {
            0 => {
                let axes = self.draw.order(x.shape.len());
                Ok((self.builder.transpose(value, &axes)?, x.transposed(&axes)))
            }
            1 | 2 => self.reshape(value, x),
            3 => self.gather(value, &x, axis),
            4 => self.concat(value, &x, axis),
            5 | 6 => self.binary((value, x)),
            7 => self.reduce(value, &x),
            8 => self.matmul((value, x)),
            9 => self.select(value, &x),
            _ => self.normalise(value, &x, axis),
        }
    }

    fn reshape(&mut self, value: Value, x: Tensor) -> Result<Pair> {
        let (mut shape, mut left) = (Vec::new(), x.values.len());
        for _ in 0..self.draw.whole(0, 3) {
            let factors: Vec<_> = (1..=left).filter(|factor| left % factor == 0).collect();
            shape.push(factors[self.draw.whole(0, factors.len() - 1)]);
            left /= shape[shape.len() - 1];
        }
        shape.push(left);
        Ok((self.builder.reshape(value, &shape)?, Tensor { shape, ..x }))
    }

    /// A slice, a take or a padding.
    fn gather(&mut self, value: Value, x: &Tensor, axis: usize) -> Result<Pair> {
        let length = x.shape[axis];
        let (start, step) = (self.draw.whole(0, length - 1), self.draw.whole(1, 2));
        let mut pads = vec![(0, 0); x.shape.len()];
        pads[axis] = (start, 1);
        let all = || 0..length;
        let b = &mut self.builder;
        let (value, places): (_, Vec<_>) = match self.draw.whole(0, 6) {
            0 => (
                b.slice(value, axis, start, (length - start).div_ceil(step), step as isize),
                (start..length).step_by(step).collect(),
            ),
            1 => (
                b.slice(value, axis, start, start / step + 1, -(step as isize)),
                (0..=start).rev().step_by(step).collect(),
            ),
            2 => (b.take(value, axis, &[start, 0, start]), vec![start, 0, start]),
            3 => (
                b.pad(value, &pads, Padding::Edge),
                vec![0; start].into_iter().chain(all()).chain([length - 1]).collect(),
            ),
            4 => (
                b.pad(value, &pads, Padding::Wrap),
                (length - start..length).chain(all()).chain([0]).collect(),
            ),
            5 => (
                b.pad(value, &pads, Padding::Reflect),
                (1..=start).rev().chain(all()).chain([length.max(2) - 2]).collect(),
            ),
            _ => (
                b.pad(value, &pads, Padding::Constant(0.5)),
                vec![length; start].into_iter().chain(0..=length).collect(),
            ),
        };
        let read = |at: &[usize]| {
            if places[at[axis]] < length {
                x.at(&replaced(at, axis, places[at[axis]]))
            } else {
                0.5
            }
        };
        Ok((value?, Tensor::from_fn(&replaced(&x.shape, axis, places.len()), read)))
    }

    fn concat(&mut self, value: Value, x: &Tensor, axis: usize) -> Result<Pair> {
        let added = self.draw.whole(1, 3);
        let (first, y) = self.operand(&replaced(&x.shape, axis, added))?;
        let read = |at: &[usize]| {
            if at[axis] < added { y.at(at) } else { x.at(&replaced(at, axis, at[axis] - added)) }
        };
        let joined = Tensor::from_fn(&replaced(&x.shape, axis, x.shape[axis] + added), read);
        Ok((self.builder.concat(&[first, value], axis)?, joined))
    }

    fn binary(&mut self, x: Pair) -> Result<Pair> {
        let shape = self.broadcastable(&x.1.shape);
        let (mut value, mut y) = self.operand(&shape)?;
        let op = [Binary::Add, Binary::Sub, Binary::Mul, Binary::Div, Binary::Max, Binary::Min]
            [self.draw.whole(0, 5)];
        if op == Binary::Div {
            value = self.builder.affine(value, 1.0, 2.0)?;
            y.values.iter_mut().for_each(|y| *y += 2.0);
        }
        let ((left, a), (right, b)) =
            if op == Binary::Div || self.draw.coin() { (x, (value, y)) } else { ((value, y), x) };
        let combined = |at: &[usize]| match (op, a.at(at), b.at(at)) {
            (Binary::Add, a, b) => a + b,
            (Binary::Sub, a, b) => a - b,
            (Binary::Mul, a, b) => a * b,
            (Binary::Div, a, b) => a / b,
            (Binary::Max, a, b) => a.max(b),
            (_, a, b) => a.min(b),
        };
        Ok((
            self.builder.binary(op, left, right)?,
            Tensor::from_fn(&broadcast(&a.shape, &b.shape), combined),
        ))
    }

    fn select(&mut self, value: Value, x: &Tensor) -> Result<Pair> {
        let shape = self.broadcastable(&x.shape);
        let ((left, a), (right, b)) = (self.operand(&shape)?, self.operand(&[])?);
        let mask = self.builder.compare(Compare::Less, left, right)?;
        let chosen = |at: &[usize]| if a.at(at) < b.at(at) { x.at(at) } else { a.at(at) };
        Ok((
            self.builder.select(mask, value, left)?,
            Tensor::from_fn(&broadcast(&x.shape, &shape), chosen),
        ))
    }

    fn reduce(&mut self, value: Value, x: &Tensor) -> Result<Pair> {
        let axes: Vec<_> = (0..x.shape.len()).filter(|_| self.draw.coin()).collect();
        let reduce = [Reduce::Sum, Reduce::Mean, Reduce::Max, Reduce::Min][self.draw.whole(0, 3)];
        let keep = axes.len() == x.shape.len() || self.draw.coin();
        let mut reduced = reduced(x, &axes, reduce);
        reduced.shape = (0..x.shape.len())
            .filter(|axis| keep || !axes.contains(axis))
            .map(|axis| reduced.shape[axis])
            .collect();
        Ok((self.builder.reduce(reduce, value, &axes, keep)?, reduced))
    }

    fn matmul(&mut self, x: Pair) -> Result<Pair> {
        let (own, width) = (x.1.shape.clone(), self.draw.whole(1, 9));
        let mut shape = self.broadcastable(&own[..own.len().saturating_sub(2)]);
        let is_left = self.draw.coin();
        let depth = own[own.len().saturating_sub(if is_left { 1 } else { 2 })];
        shape.extend(if is_left { [depth, width] } else { [width, depth] });
        let y = self.operand(&if own.len() > 1 && width == 1 { vec![depth] } else { shape })?;
        let ((left, mut a), (right, mut b)) = if is_left { (x, y) } else { (y, x) };
        let (is_row, is_column) = (a.shape.len() == 1, b.shape.len() == 1);
        a.shape.splice(..0, is_row.then_some(1));
        b.shape.extend(is_column.then_some(1));
        let (rows, columns) = (a.shape[a.shape.len() - 2], b.shape[b.shape.len() - 1]);
        let batch = broadcast(&a.shape[..a.shape.len() - 2], &b.shape[..b.shape.len() - 2]);
        let term = |at: &[usize], k| {
            a.at(&replaced(at, at.len() - 1, k)) * b.at(&replaced(at, at.len() - 2, k))
        };
        let mut product = Tensor::from_fn(&[&batch[..], &[rows, columns]].concat(), |at| {
            (0..depth).map(|k| term(at, k)).sum()
        });
        product.shape = batch
            .into_iter()
            .chain((!is_row).then_some(rows))
            .chain((!is_column).then_some(columns))
            .collect();
        Ok((self.builder.matmul(left, right)?, product))
    }

    fn normalise(&mut self, value: Value, x: &Tensor, axis: usize) -> Result<Pair> {
        let each = |f: &dyn Fn(&[usize]) -> f64| Tensor::from_fn(&x.shape, f);
        let total = reduced(&each(&|at| x.at(at).exp()), &[axis], Reduce::Sum);
        let mean = reduced(x, &[axis], Reduce::Mean);
        let variance =
            reduced(&each(&|at| (x.at(at) - mean.at(at)).powi(2)), &[axis], Reduce::Mean);
        let b = &mut self.builder;
        Ok(match self.draw.whole(0, 2) {
            0 => (b.softmax(value, axis)?, each(&|at| x.at(at).exp() / total.at(at))),
            1 => (b.log_softmax(value, axis)?, each(&|at| x.at(at) - total.at(at).ln())),
            _ => (
                b.layer_norm(value, &[axis], 0.1)?,
                each(&|at| (x.at(at) - mean.at(at)) / (variance.at(at) + 0.1).sqrt()),
            ),
        })
    }
}

fn broadcast(a: &[usize], b: &[usize]) -> Vec<usize> {
    let from_end =
        |shape: &[usize], back: usize| shape.iter().rev().nth(back).copied().unwrap_or(1);
    (0..a.len().max(b.len())).rev().map(|back| from_end(a, back).max(from_end(b, back))).collect()
}

fn reduced(x: &Tensor, axes: &[usize], reduce: Reduce) -> Tensor {
    let mut result = Tensor::from_fn(
        &axes.iter().fold(x.shape.clone(), |shape, &axis| replaced(&shape, axis, 1)),
        |_| 0.0,
    );
    let mut groups = vec![Vec::new(); result.values.len()];
    indices(&x.shape).iter().for_each(|at| groups[result.place(at)].push(x.at(at)));
    for (value, group) in result.values.iter_mut().zip(groups) {
        *value = match reduce {
            Reduce::Sum => group.iter().sum(),
            Reduce::Mean => group.iter().sum::<f64>() / group.len() as f64,
            Reduce::Max => group.into_iter().fold(f64::MIN, f64::max),
            Reduce::Min => group.into_iter().fold(f64::MAX, f64::min),
        };
    }
    result
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_chain_gives_what_numpys_rules_do(seed: u64) {
        let mut chain = Chain { draw: Draw::new(seed), builder: Builder::new(), inputs: Vec::new() };
        let rank = chain.draw.whole(1, 4);
        let shape = chain.draw.wholes(rank, 1, 4);
        let first = chain.operand(&shape).unwrap();
        let (value, expected) = (0..4).try_fold(first, |pair, _| chain.step(pair)).unwrap();
        let graph = chain.builder.finish(&[("y", value)]).unwrap();
        assert_eq!(graph.outputs()[0].shape, expected.shape);
        assert_close(&predict(&graph, &chain.inputs), &expected.values, 1e-5);
    }
}

#[test]
fn a_channels_last_model_moves_nothing() {
    let graph = graph(&[&[1, 20, 3]], &mut |b, x| {
        let mut y = x[0];
        for _ in 0..2 {
            y = b.reshape(y, &[1, 1, 20, 3]).and_then(|y| b.transpose(y, &[0, 3, 1, 2]))?;
            let weights = Draw::new(0).constant(b, &[3, 3, 1, 3])?;
            y = b.conv(y, weights, None, &Window::new(&[1, 3]).same(&[1, 20], true)?, 1)?;
            y = b.transpose(y, &[0, 2, 3, 1]).and_then(|y| b.reshape(y, &[1, 20, 3]))?;
        }
        Ok(y)
    });
    assert!(graph.nodes().iter().all(|node| node.kind() != Kind::Move));
}

#[test]
fn a_lookup_gives_rows_and_never_a_wrong_one() {
    let graph = graph(&[&[2]], &mut |b, x| {
        let table = b.constant(&[3, 2], vec![0.0, 1.0, 2.0, 3.0, 4.0, 5.0])?;
        b.lookup(table, x[0])
    });
    assert_eq!(predict(&graph, &[vec![1.0, -1.0]]), [2.0, 3.0, 4.0, 5.0]);
    for index in [3.0, -4.0, 0.5, f32::NAN] {
        let refusal = bedside_job::finish(graph.predict(&[vec![0.0, index]], &Default::default()));
        assert!(matches!(refusal, Err(crate::Error::Index { rows: 3, .. })));
    }
}

#[test]
fn a_long_sum_keeps_its_digits() {
    for (shape, axis) in [([1_000_000, 2], 0), ([2, 1_000_000], 1)] {
        let graph = graph(&[&shape], &mut |b, x| b.reduce(Reduce::Mean, x[0], &[axis], false));
        assert_close(&predict(&graph, &[vec![1.1; 2_000_000]]), &[1.1; 2], 1e-4);
    }
}
