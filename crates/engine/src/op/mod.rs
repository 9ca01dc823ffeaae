//! What a node computes. Operations see flat values: shapes have been turned into lengths and steps.

mod apply;
pub mod pull;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::require;
use crate::kernels::axis::{Along, Tap};
use crate::kernels::matrix::PANEL;
use crate::kernels::pool::Maximum;
use crate::kernels::strided::Strided;
use crate::{Error, Result, Unary, size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Compare {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Op {
    Input,
    Constant(Arc<Vec<f32>>),
    /// With the layer's place in the graph's list.
    Weighted(usize),
    Strided(Strided),
    /// With where each input's part starts in a block of the output, and then the block's length.
    Concat(Vec<usize>),
    /// Takes, average pools and resizes.
    Mix {
        along: Along,
        length: usize,
        taps: Vec<Tap>,
    },
    Sum {
        along: Along,
        scale: f32,
    },
    /// `scale` or `shift` may be empty.
    Affine {
        along: Along,
        scale: Vec<f32>,
        shift: Vec<f32>,
    },
    Add,
    Unary(Unary),
    Maximum(Box<Maximum>),
    Multiply,
    /// A batch of `[rows, depth]` by `[depth, columns]`.
    MatMul {
        rows: usize,
        depth: usize,
        columns: usize,
    },
    /// The inputs are a table with rows of this width, and indices.
    Lookup(usize),
    Compare(Compare),
    /// The inputs are a mask, what to take where it is not zero, and what to take elsewhere.
    Select,
}

impl Op {
    /// Checks that inputs of these lengths give an output of `length`, so that no kernel reads out of bounds.
    pub fn check(&self, inputs: &[usize], length: usize) -> Result<()> {
        let fits = match (self, inputs) {
            (Self::Input, []) | (Self::Weighted(_), [_]) => true,
            (Self::Constant(values), []) => values.len() == length,
            (Self::Strided(strided), &[x]) => strided.check(x)? == length,
            (Self::Concat(starts), [_, ..])
                if starts.len() == inputs.len() + 1 && starts[0] == 0 =>
            {
                let outer = Along { length: starts[inputs.len()], inner: 1 }.outer(length)?;
                let fits = |(ends, &x): (&[usize], &usize)| {
                    x % outer == 0 && ends[1].checked_sub(ends[0]) == Some(x / outer)
                };
                starts.windows(2).zip(inputs).all(fits)
            }
            (Self::Mix { along, length: mixed, taps }, &[x]) => {
                size(&[along.outer(x)?, *mixed, along.inner])? == length
                    && taps
                        .iter()
                        .all(|tap| (tap.from as usize) < along.length && (tap.to as usize) < *mixed)
            }
            (Self::Sum { along, .. }, &[x]) => along.outer(x)? * along.inner == length,
            (Self::Affine { along, scale, shift }, &[x]) => {
                along.outer(x)?;
                let (a, b) = (scale.len(), shift.len());
                x == length && a.max(b) == along.length && (a == b || a.min(b) == 0)
            }
            (Self::Unary(_), [_])
            | (Self::Add | Self::Multiply | Self::Compare(_), [_, _])
            | (Self::Select, [_, _, _]) => inputs.iter().all(|&x| x == length),
            (Self::Maximum(maximum), &[x]) => {
                let Maximum { grid, channels, .. } = **maximum;
                grid.check(channels)?;
                grid.inputs() * channels == x && grid.outputs() * channels == length
            }
            (&Self::MatMul { rows, depth, columns }, &[a, b]) => {
                let batch = Along { length: rows, inner: depth }.outer(a)?;
                // Each side is packed in turn, with its panels filled up.
                for side in [rows, depth, columns] {
                    size(&[side, PANEL])?;
                }
                size(&[batch, depth, columns])? == b && size(&[batch, rows, columns])? == length
            }
            (&Self::Lookup(width), &[table, indices]) => {
                size(&[indices, width])? == length && table % width == 0
            }
            _ => false,
        };
        require(fits, "an operation does not fit its inputs")
    }

    pub fn constant(&self) -> Option<&Arc<Vec<f32>>> {
        if let Self::Constant(values) = self { Some(values) } else { None }
    }

    /// Refuses an index that names no row.
    pub fn check_indices(&self, inputs: &[&[f32]]) -> Result<()> {
        let &Self::Lookup(width) = self else { return Ok(()) };
        let rows = inputs[0].len() / width;
        match inputs[1].iter().find(|&&index| table_row(index, rows).is_none()) {
            Some(&index) => Err(Error::Index { index, rows }),
            None => Ok(()),
        }
    }

    /// The numbers that it holds.
    pub fn constants(&self) -> usize {
        match self {
            Self::Constant(values) => values.len(),
            Self::Mix { taps, .. } => 3 * taps.len(),
            Self::Affine { scale, shift, .. } => scale.len() + shift.len(),
            _ => 0,
        }
    }

    /// Whether the output can be written over the first input.
    pub fn works_in_place(&self) -> bool {
        matches!(
            self,
            Self::Affine { .. }
                | Self::Add
                | Self::Unary(_)
                | Self::Multiply
                | Self::Compare(_)
                | Self::Select
        )
    }

    /// Whether the gradient needs the inputs' values, and the output's.
    pub fn pull_reads(&self) -> (bool, bool) {
        match self {
            Self::Unary(function) => (function.slope_reads_input(), true),
            Self::Maximum(_) => (true, true),
            Self::Multiply | Self::MatMul { .. } | Self::Lookup(_) | Self::Select => (true, false),
            _ => (false, false),
        }
    }

    /// Whether a gradient passes to this input.
    pub fn passes_gradient(&self, input: usize) -> bool {
        !matches!((self, input), (Self::Compare(_), _) | (Self::Select, 0) | (Self::Lookup(_), 1))
    }
}

/// The row that an index names, counted from the end if it is negative.
pub(crate) fn table_row(index: f32, rows: usize) -> Option<usize> {
    let row = index as i64 + if index < 0.0 { rows as i64 } else { 0 };
    (index.fract() == 0.0 && (0..rows as i64).contains(&row)).then_some(row as usize)
}
