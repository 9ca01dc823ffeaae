//! Weighted sums of a kernel's values at the support vectors.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};
use wide::f64x2;

use super::Layer;
use super::points::{Points, STRIP, Table, Term, Values, ZEROS, folded, zipped};
use crate::model::walk::{Hybrids, Leg};
use crate::stats::exponential;

/// Rows that are compared with each strip while it is in the cache.
const HELD_ROWS: usize = 64;
/// A Gaussian's exponent down to minus this neither underflows nor loses more than two digits.
const DEEPEST: f64 = 300.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Kernel {
    Polynomial { gamma: f64, offset: f64, degree: i32 },
    Gaussian { gamma: f64 },
    Sigmoid { gamma: f64, offset: f64 },
    Laplacian { gamma: f64 },
    Cosine,
}

/// From a row to the decisions.
pub enum Expansion {
    /// With a linear kernel, the vectors add up.
    Linear(Layer),
    Curved(Curved),
}

pub struct Curved {
    kernel: Kernel,
    points: Points,
    /// For each strip, the decisions in which it has a part, with its weights. A vector has a part
    /// only in the decisions about its own class.
    weights: Vec<Vec<(usize, Values)>>,
    biases: Vec<f64>,
}

impl Expansion {
    pub fn new(vectors: ArrayView2<f64>, kernel: Kernel, decisions: &Layer) -> Self {
        if let Kernel::Polynomial { gamma, offset, degree: 1 } = kernel {
            let weights = vectors.t().dot(&decisions.weights) * gamma;
            let biases = decisions.weights.sum_axis(Axis(0)) * offset + &decisions.biases;
            if let Ok(layer) = Layer::new(vectors.ncols(), weights, biases.to_vec()) {
                return Self::Linear(layer);
            }
        }
        let points = match kernel {
            Kernel::Gaussian { .. } => Points::new(vectors, Term::SquaredGap),
            Kernel::Laplacian { .. } => Points::new(vectors, Term::Gap),
            Kernel::Cosine => Points::new(directions(vectors).view(), Term::Product),
            Kernel::Polynomial { .. } | Kernel::Sigmoid { .. } => {
                Points::new(vectors, Term::Product)
            }
        };
        let of_strip = |strip: ArrayView2<f64>| {
            let padded = |(decision, own): (usize, ArrayView1<f64>)| {
                let mut weights = [0.0; STRIP];
                weights.iter_mut().zip(own).for_each(|(weight, own)| *weight = *own);
                (weights != [0.0; STRIP]).then(|| (decision, bytemuck::cast(weights)))
            };
            strip.columns().into_iter().enumerate().filter_map(padded).collect()
        };
        let weights = decisions.weights.axis_chunks_iter(Axis(0), STRIP).map(of_strip).collect();
        Self::Curved(Curved { kernel, points, weights, biases: decisions.biases.to_vec() })
    }

    /// `[row][decision]`
    pub fn decisions(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        match self {
            Self::Linear(layer) => layer.apply(rows),
            Self::Curved(curved) if matches!(curved.kernel, Kernel::Cosine) => {
                curved.decisions(directions(rows).view())
            }
            Self::Curved(curved) => curved.decisions(rows),
        }
    }
}

/// Each row over its length.
fn directions(rows: ArrayView2<f64>) -> Array2<f64> {
    let mut rows = rows.to_owned();
    for mut row in rows.outer_iter_mut() {
        row /= row.dot(&row).sqrt().max(f64::MIN_POSITIVE);
    }
    rows
}

impl Curved {
    fn decisions(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        let rows = rows.as_standard_layout();
        let rows: Vec<_> =
            rows.outer_iter().map(|row| row.to_slice().expect("they are row-major")).collect();
        let mut totals = Totals::new(rows.len(), self.biases.len());
        let mut sums = Vec::new();
        for (part, rows) in rows.chunks(HELD_ROWS).enumerate() {
            for strip in 0..self.points.strips() {
                sums.clear();
                sums.extend(rows.iter().map(|row| self.points.sums(strip, row)));
                self.add(strip, &mut sums, part * HELD_ROWS, &mut totals);
            }
        }
        let mut decisions = totals.with(&self.biases);
        for (row, mut decisions) in rows.iter().zip(decisions.outer_iter_mut()) {
            if !row.iter().all(|value| value.is_finite()) {
                decisions.fill(f64::NAN);
            }
        }
        decisions
    }

    pub fn can_walk(&self, hybrids: Hybrids) -> bool {
        !matches!(self.kernel, Kernel::Cosine) && hybrids.ends.are_finite()
    }

    /// `[step][decision]`
    pub fn along(&self, hybrids: Hybrids) -> Array2<f64> {
        let mut totals = Totals::new(hybrids.steps(), self.biases.len());
        self.points.along(hybrids, &mut |strip, table, legs, mut step| {
            if let Kernel::Gaussian { gamma } | Kernel::Laplacian { gamma } = self.kernel
                && let Some(at_start) = to_ratios(table, gamma)
            {
                for (decision, weights) in &self.weights[strip] {
                    let weighted = zipped(&at_start, weights, |value, weight| value * weight);
                    multiply(weighted, &table.start, legs, totals.onwards(*decision, step));
                }
                return;
            }
            for leg in legs {
                self.add(strip, table.sums(leg.order), step, &mut totals);
                step += leg.order.len();
            }
        });
        totals.with(&self.biases)
    }

    /// Adds a strip's part, from its `sums` for the rows from `first` on.
    fn add(&self, strip: usize, sums: &mut [Values], first: usize, totals: &mut Totals) {
        self.kernel.apply(sums);
        for (decision, weights) in &self.weights[strip] {
            for (total, values) in totals.onwards(*decision, first).iter_mut().zip(&*sums) {
                *total += folded(zipped(values, weights, |a, b| a * b), |a, b| a + b);
            }
        }
    }
}

/// An exponential kernel's value is a product of one factor for each feature. This gives the values
/// at the start, and leaves in `table.start` the ratio by which switching each feature multiplies
/// them. It does nothing if some row on the way could be too far off for that.
fn to_ratios(table: &mut Table, gamma: f64) -> Option<Values> {
    let mut at_start = table.constant;
    let mut farthest = table.constant;
    for (start, patient) in table.start.iter().zip(&table.patient) {
        farthest = zipped(&farthest, &zipped(start, patient, f64x2::fast_max), |a, b| a + b);
    }
    if !(folded(farthest, f64x2::fast_max) * gamma.abs()).simd_le(f64x2::splat(DEEPEST)).all() {
        return None;
    }
    let gamma = f64x2::splat(gamma);
    for (start, patient) in table.start.iter_mut().zip(&table.patient) {
        at_start = zipped(&at_start, start, |a, b| a + b);
        *start = zipped(start, patient, |start, patient| gamma * (start - patient));
    }
    // Where the two agree there is nothing to work out.
    let is_zero = |exponents: &Values| folded(*exponents, |a, b| a | b) == f64x2::ZERO;
    for run in table.start.chunk_by_mut(|a, b| is_zero(a) == is_zero(b)) {
        if is_zero(&run[0]) {
            run.fill([f64x2::ONE; STRIP / 2]);
        } else {
            exponential::exp(bytemuck::cast_slice_mut(run));
        }
    }
    let mut at_start = [zipped(&at_start, &ZEROS, |sum, _| -gamma * sum)];
    exponential::exp(bytemuck::cast_slice_mut(&mut at_start));
    Some(at_start[0])
}

#[inline(never)]
fn multiply(at_start: Values, ratios: &[Values], legs: &[Leg], mut totals: &mut [f64x2]) {
    for leg in legs {
        let own;
        (own, totals) = totals.split_at_mut(leg.order.len());
        let mut values = at_start;
        for (total, &feature) in own.iter_mut().zip(leg.order) {
            values = zipped(&values, &ratios[feature], |value, ratio| value * ratio);
            *total += folded(values, |a, b| a + b);
        }
    }
}

impl Kernel {
    /// From the sums of its terms to its values.
    fn apply(self, sums: &mut [Values]) {
        let (factor, offset) = match self {
            Self::Polynomial { gamma, offset, .. } | Self::Sigmoid { gamma, offset } => {
                (gamma, offset)
            }
            Self::Gaussian { gamma } | Self::Laplacian { gamma } => (-gamma, 0.0),
            Self::Cosine => return,
        };
        for sums in sums.iter_mut() {
            *sums = zipped(sums, &ZEROS, |sum, _| sum * factor + offset);
        }
        match self {
            Self::Polynomial { degree: degree @ 1..=8, .. } => {
                for bases in sums {
                    *bases =
                        (1..degree).fold(*bases, |power, _| zipped(&power, bases, |a, b| a * b));
                }
            }
            Self::Polynomial { degree, .. } => {
                let bases: &mut [f64] = bytemuck::cast_slice_mut(sums);
                bases.iter_mut().for_each(|base| *base = base.powi(degree));
            }
            Self::Sigmoid { .. } => exponential::tanh(bytemuck::cast_slice_mut(sums)),
            _ => exponential::exp(bytemuck::cast_slice_mut(sums)),
        }
    }
}

/// Each decision's sum for each row, in two halves.
struct Totals {
    /// `[decision][row]`
    halves: Vec<f64x2>,
    rows: usize,
}

impl Totals {
    fn new(rows: usize, decisions: usize) -> Self {
        Self { halves: vec![f64x2::ZERO; rows * decisions], rows }
    }

    fn onwards(&mut self, decision: usize, first_row: usize) -> &mut [f64x2] {
        &mut self.halves[decision * self.rows..][first_row..self.rows]
    }

    /// `[row][decision]`
    fn with(self, biases: &[f64]) -> Array2<f64> {
        Array2::from_shape_fn((self.rows, biases.len()), |(row, decision)| {
            self.halves[decision * self.rows + row].reduce_add() + biases[decision]
        })
    }
}
