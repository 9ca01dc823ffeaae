//! Each operation, backward.

use std::borrow::Cow;

use super::apply::products;
use super::{Op, table_row};
use crate::Step;
use crate::budget::Pace;
use crate::kernels::conv::blocks;
use crate::kernels::strided::Strided;
use crate::kernels::{Direction, activation, lanes};

/// Adds the gradient of one input, which has `size` values, to `sum`. An empty `sum` stands for zeros.
/// `upstream` takes the place of the step's own, so that it can be written over.
pub(crate) async fn pull(
    step: &Step<'_>,
    input: usize,
    size: usize,
    upstream: Cow<'_, [f32]>,
    sum: &mut Vec<f32>,
    pace: &mut Pace<'_>,
) {
    let Step { node, inputs, output, .. } = *step;
    if node.op.works_in_place() {
        let mut gradient = upstream.into_owned();
        pull_in_place(step, input, &mut gradient);
        accumulate(sum, gradient);
        return pace.spend(node.work()).await;
    }
    if sum.is_empty() {
        *sum = vec![0.0; size];
    }
    if let Some(layer) = &node.layer {
        return layer.pull(&upstream, sum, pace).await;
    }
    match &node.op {
        Op::Maximum(maximum) => {
            let work = node.work() / maximum.grid.outputs() as u64;
            for cells in blocks(maximum.grid.outputs(), maximum.grid.taps() * maximum.channels) {
                maximum.pull(cells.clone(), inputs[0], output, &upstream, sum);
                pace.spend(cells.len() as u64 * work).await;
            }
        }
        &Op::MatMul { rows, depth, columns } if input == 0 => {
            products([rows, columns, depth], &upstream, inputs[1], [1, columns], sum, pace).await;
        }
        &Op::MatMul { rows, depth, columns } => {
            let (a, matrix) = (inputs[0], rows * depth);
            let axes = [(a.len() / matrix, matrix as isize), (depth, 1), (rows, depth as isize)];
            let transposed = Strided::new(0, &axes).gather(a, a.len());
            products([depth, rows, columns], &transposed, &upstream, [columns, 1], sum, pace).await;
        }
        _ => {
            pull_at_once(step, input, &upstream, sum);
            pace.spend(node.work() / inputs.len() as u64).await;
        }
    }
}

pub(crate) fn accumulate(sum: &mut Vec<f32>, more: Vec<f32>) {
    if sum.is_empty() {
        *sum = more;
    } else if !more.is_empty() {
        lanes::add(sum, &more);
    }
}

fn pull_in_place(step: &Step, input: usize, gradient: &mut [f32]) {
    let inputs = step.inputs;
    match &step.node.op {
        Op::Affine { along, scale, .. } if !scale.is_empty() => along.affine(scale, &[], gradient),
        Op::Unary(function) => activation::pull(*function, inputs[0], step.output, gradient),
        Op::Multiply => lanes::multiply(gradient, inputs[1 - input]),
        Op::Select if input == 1 => {
            lanes::update(gradient, inputs[0], inputs[0], |g, mask, _| g & !mask.simd_eq(0.0))
        }
        Op::Select => {
            lanes::update(gradient, inputs[0], inputs[0], |g, mask, _| g & mask.simd_eq(0.0))
        }
        _ => {}
    }
}

fn pull_at_once(step: &Step, input: usize, upstream: &[f32], sum: &mut [f32]) {
    match &step.node.op {
        Op::Strided(strided) => strided.scatter(upstream, sum),
        Op::Concat(starts) => {
            let parts = sum.chunks_exact_mut(starts[input + 1] - starts[input]);
            for (part, block) in parts.zip(upstream.chunks_exact(starts[starts.len() - 1])) {
                lanes::add(part, &block[starts[input]..]);
            }
        }
        Op::Mix { along, length, taps } => {
            along.mix(taps, *length, Direction::Backward, upstream, sum)
        }
        Op::Sum { along, scale } => along.spread(upstream, *scale, sum),
        &Op::Lookup(width) => {
            for (&index, upstream) in step.inputs[1].iter().zip(upstream.chunks_exact(width)) {
                if let Some(row) = table_row(index, sum.len() / width) {
                    lanes::add(&mut sum[row * width..][..width], upstream);
                }
            }
        }
        _ => {}
    }
}
