//! Each operation, forward.

use super::{Compare, Op, table_row};
use crate::Node;
use crate::budget::Pace;
use crate::kernels::conv::blocks;
use crate::kernels::matrix::{Packed, Row};
use crate::kernels::{Direction, activation, lanes};

impl Node {
    /// `spare` is the first input, if nothing else needs it and the operation works in place.
    pub(crate) async fn run(
        &self,
        inputs: &[&[f32]],
        spare: Option<Vec<f32>>,
        pace: &mut Pace<'_>,
    ) -> Vec<f32> {
        if let Some(layer) = &self.layer {
            return layer.apply(inputs[0], pace).await;
        }
        match &self.op {
            Op::Maximum(maximum) => {
                let mut out = vec![0.0; self.size()];
                let work = self.work() / maximum.grid.outputs() as u64;
                for cells in blocks(maximum.grid.outputs(), maximum.grid.taps() * maximum.channels)
                {
                    maximum.apply(cells.clone(), inputs[0], &mut out);
                    pace.spend(cells.len() as u64 * work).await;
                }
                out
            }
            &Op::MatMul { rows, depth, columns } => {
                let mut out = vec![0.0; self.size()];
                products(
                    [rows, depth, columns],
                    inputs[0],
                    inputs[1],
                    [columns, 1],
                    &mut out,
                    pace,
                )
                .await;
                out
            }
            _ => {
                let out = self.run_at_once(inputs, spare);
                pace.spend(self.work()).await;
                out
            }
        }
    }

    fn run_at_once(&self, inputs: &[&[f32]], spare: Option<Vec<f32>>) -> Vec<f32> {
        let size = self.size();
        let mut out = match &self.op {
            Op::Constant(values) => return values.to_vec(),
            Op::Strided(strided) => return strided.gather(inputs[0], size),
            Op::Concat(_) | Op::Lookup(_) => Vec::with_capacity(size),
            op if op.works_in_place() => spare.unwrap_or_else(|| inputs[0].to_vec()),
            _ => vec![0.0; size],
        };
        match &self.op {
            Op::Concat(starts) => {
                for block in 0..size / starts[inputs.len()] {
                    for (ends, x) in starts.windows(2).zip(inputs) {
                        let part = ends[1] - ends[0];
                        out.extend_from_slice(&x[block * part..][..part]);
                    }
                }
            }
            Op::Mix { along, length, taps } => {
                along.mix(taps, *length, Direction::Forward, inputs[0], &mut out)
            }
            Op::Sum { along, scale } => along.sum(inputs[0], *scale, &mut out),
            Op::Affine { along, scale, shift } => along.affine(scale, shift, &mut out),
            Op::Add => lanes::add(&mut out, inputs[1]),
            Op::Unary(function) => activation::apply(*function, &mut out),
            Op::Multiply => lanes::multiply(&mut out, inputs[1]),
            &Op::Lookup(width) => {
                for &index in inputs[1] {
                    match table_row(index, inputs[0].len() / width) {
                        Some(row) => out.extend_from_slice(&inputs[0][row * width..][..width]),
                        None => out.resize(out.len() + width, f32::NAN),
                    }
                }
            }
            Op::Compare(compare) => {
                out.iter_mut().zip(inputs[1]).for_each(|(a, b)| *a = compare.holds(*a, *b).into())
            }
            Op::Select => lanes::update(&mut out, inputs[1], inputs[2], |mask, a, b| {
                mask.simd_eq(0.0).select(b, a)
            }),
            Op::Input
            | Op::Constant(_)
            | Op::Weighted(_)
            | Op::Strided(_)
            | Op::Maximum(_)
            | Op::MatMul { .. } => {}
        }
        out
    }
}

impl Compare {
    fn holds(self, a: f32, b: f32) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Greater => a > b,
            Self::GreaterOrEqual => a >= b,
        }
    }
}

/// Adds a batch of matrix products to `out`. Neighbours down and across a matrix of `b` lie `steps` apart.
pub(super) async fn products(
    [rows, depth, columns]: [usize; 3],
    a: &[f32],
    b: &[f32],
    steps: [usize; 2],
    out: &mut [f32],
    pace: &mut Pace<'_>,
) {
    for (index, b) in b.chunks_exact(depth * columns).enumerate() {
        let packed = Packed::matrix(b, depth, columns, steps);
        for block in blocks(rows, b.len()) {
            let row = |row| Row {
                from: (index * rows + row) * depth,
                to: (index * rows + row) * columns,
            };
            let block: Vec<_> = block.map(row).collect();
            packed.multiply(&block, a, out);
            pace.spend(block.len() as u64 * b.len() as u64).await;
        }
    }
}
