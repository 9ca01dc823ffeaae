//! Every operation's gradient, against finite differences.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use super::functions::FUNCTIONS;
use super::{Draw, assert_close, gradients, graph, predict};
use crate::op::Op;
use crate::{Binary, Builder, Compare, Graph, Padding, Reduce, Result, Unary, Value, Window};

const SHAPE: &[usize] = &[1, 2, 3, 4];
const STEP: f32 = 1.0 / 256.0;

type Case = fn(&mut Builder, Value, Value) -> Result<Value>;

fn window() -> Window {
    Window { strides: vec![1, 2], pads: vec![1, 0, 0, 1], ceil: true, ..Window::new(&[2, 3]) }
}

const CASES: &[Case] = &[
    |b, x, _| {
        Draw::new(0).constant(b, &[3, 2, 2, 3]).and_then(|w| b.conv(x, w, None, &window(), 1))
    },
    |b, x, _| {
        Draw::new(0).constant(b, &[2, 1, 2, 3]).and_then(|w| b.conv(x, w, None, &window(), 2))
    },
    |b, x, _| {
        Draw::new(0)
            .constant(b, &[2, 2, 2, 3])
            .and_then(|w| b.conv_transpose(x, w, None, &window(), 2, &[0, 1]))
    },
    |b, x, _| Draw::new(0).constant(b, &[4, 5]).and_then(|w| b.matmul(x, w)),
    |b, x, _| Draw::new(0).constant(b, &[2, 5, 3]).and_then(|w| b.matmul(w, x)),
    |b, x, y| b.transpose(y, &[0, 1, 3, 2]).and_then(|y| b.matmul(x, y)),
    |b, x, _| b.max_pool(x, &window()),
    |b, x, _| b.average_pool(x, &window(), true),
    |b, x, _| b.average_pool(x, &window(), false),
    |b, x, _| b.reduce(Reduce::Sum, x, &[1, 3], true),
    |b, x, _| b.reduce(Reduce::Mean, x, &[3], false),
    |b, x, _| b.reduce(Reduce::Max, x, &[3], false),
    |b, x, _| b.reduce(Reduce::Min, x, &[1], true),
    |b, x, _| b.softmax(x, 3),
    |b, x, _| b.log_softmax(x, 1),
    |b, x, _| b.layer_norm(x, &[2, 3], 1e-5),
    |b, x, _| b.slice(x, 3, 3, 2, -2),
    |b, x, _| b.expand(x, &[3, 1, 1, 1]),
    |b, x, y| b.concat(&[x, y, x], 2),
    |b, x, _| b.take(x, 2, &[2, 0, 2]),
    |b, x, _| b.resize(x, 3, &[vec![(0, 0.25), (1, 0.75)], vec![(3, 1.0)]]),
    |b, x, _| b.pad(x, &[(0, 0), (1, 0), (0, 0), (2, 1)], Padding::Constant(1.0)),
    |b, x, _| b.pad(x, &[(0, 0), (0, 0), (1, 2), (2, 1)], Padding::Reflect),
    |b, x, y| b.binary(Binary::Add, x, y),
    |b, x, y| b.binary(Binary::Sub, x, y),
    |b, x, y| b.slice(y, 3, 1, 1, 1).and_then(|y| b.binary(Binary::Mul, x, y)),
    |b, x, _| b.binary(Binary::Mul, x, x),
    |b, x, y| b.affine(y, 1.0, 5.0).and_then(|y| b.binary(Binary::Div, x, y)),
    |b, x, y| b.binary(Binary::Max, x, y),
    |b, x, y| b.binary(Binary::Min, x, y),
    |b, x, _| b.scalar(2.0).and_then(|base| b.binary(Binary::Pow, base, x)),
    |b, x, _| Draw::new(0).constant(b, &[3, 1]).and_then(|by| b.binary(Binary::Mul, x, by)),
    |b, x, _| Draw::new(0).constant(b, &[4]).and_then(|by| b.binary(Binary::Mul, by, x)),
    |b, x, y| b.compare(Compare::Less, x, y).and_then(|mask| b.select(mask, x, y)),
    |b, x, _| {
        let (table, indices) = (b.reshape(x, &[6, 4])?, b.constant(&[3], vec![5.0, 1.0, -1.0])?);
        b.lookup(table, indices)
    },
];

/// A graph for each case and each function.
pub fn graphs() -> Vec<Graph> {
    let cases = CASES.iter().map(|case| graph(&[SHAPE, SHAPE], &mut |b, x| case(b, x[0], x[1])));
    let functions = FUNCTIONS.iter().map(|&(function, known)| {
        graph(&[SHAPE, SHAPE], &mut |b, x| {
            let has_pole = known[0].is_nan() || function == Unary::Reciprocal;
            b.affine(x[0], 1.0, if has_pole { 5.0 } else { 0.0 }).and_then(|x| b.unary(function, x))
        })
    });
    cases.chain(functions).collect()
}

/// Distinct values between -4 and 4, none within a step of a corner.
pub fn inputs() -> Vec<Vec<f32>> {
    let values: Vec<_> =
        Draw::new(1).order(48).iter().map(|&place| (place as f32 - 23.5) / 6.0).collect();
    values.chunks(24).map(<[f32]>::to_vec).collect()
}

/// How many variants an enum has: the first tag that is unknown to it.
pub fn variants<T: DeserializeOwned>() -> usize {
    (0..=127)
        .position(|tag| {
            postcard::from_bytes::<T>(&[tag]).err() == Some(postcard::Error::SerdeDeCustom)
        })
        .unwrap()
}

#[test]
fn gradients_are_finite_differences() {
    for (case, graph) in graphs().iter().enumerate() {
        let seed = Draw::new(2).values(predict(graph, &inputs()).len());
        for (input, found) in gradients(graph, &inputs(), &seed).iter().enumerate() {
            let moved = |at: usize, by: f32| {
                let mut inputs = inputs();
                inputs[input][at] += by;
                predict(graph, &inputs)
                    .iter()
                    .zip(&seed)
                    .map(|(&y, &seed)| f64::from(y) * f64::from(seed))
                    .sum::<f64>()
            };
            let expected: Vec<_> = (0..24)
                .map(|at| (moved(at, STEP) - moved(at, -STEP)) / f64::from(2.0 * STEP))
                .collect();
            println!("case {case}, input {input}");
            assert_close(found, &expected, 5e-4);
        }
    }
}

#[test]
fn no_operation_is_left_out() {
    let graphs = graphs();
    let ops = graphs
        .iter()
        .flat_map(Graph::nodes)
        .map(|node| postcard::to_allocvec(&node.op).unwrap()[0]);
    assert_eq!(ops.collect::<BTreeSet<_>>().len(), variants::<Op>());
}
