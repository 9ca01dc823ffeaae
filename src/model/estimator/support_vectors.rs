//! Support vector machines, with one decision for each pair of classes.

use std::cell::OnceCell;

use ndarray::{Array2, ArrayView2, s};
use serde::{Deserialize, Serialize};

use super::kernel::Expansion;
use super::{Curve, Kernel, Layer};
use crate::model::walk::{Hybrids, matrix};
use crate::{Error, Result, limits};

/// Decisions that are held at once along walks.
const HELD_DECISIONS: usize = 1 << 14;

#[derive(Serialize, Deserialize)]
pub struct SupportVectors {
    /// `[vector][column]`. These are training patients' rows.
    pub vectors: Array2<f64>,
    pub kernel: Kernel,
    /// From kernel values to the decisions for pairs (0, 1), (0, 2), ... Positive favours the first.
    pub decisions: Layer,
    /// 2 for a regression.
    pub classes: usize,
    pub readout: Readout,
    #[serde(skip)]
    expansion: OnceCell<Expansion>,
}

#[derive(Serialize, Deserialize)]
pub enum Readout {
    Value,
    Scores,
    /// With a curve for each pair.
    Probabilities(Vec<Curve>),
    /// The same, with the class that each output is. Coupling depends on the classes' own order.
    Reordered(Vec<Curve>, Vec<usize>),
}

impl SupportVectors {
    pub fn new(
        vectors: Array2<f64>,
        kernel: Kernel,
        decisions: Layer,
        classes: usize,
        readout: Readout,
    ) -> Self {
        Self { vectors, kernel, decisions, classes, readout, expansion: OnceCell::new() }
    }

    /// `[vector][pair]`, from libsvm's layout: a vector has one coefficient for each other class.
    /// `counts` says how many vectors each class has.
    pub fn by_pair(coefficients: &Array2<f64>, counts: &[usize]) -> Result<Array2<f64>> {
        let classes = coefficients.nrows() + 1;
        let vectors = coefficients.ncols();
        if counts.len() != classes
            || counts.iter().copied().fold(0, usize::saturating_add) != vectors
        {
            return Err(Error::damaged("its support vectors do not match their classes"));
        }
        let pair_count = classes * (classes - 1) / 2;
        limits::CELLS.check_product(&[vectors, pair_count])?;
        let span =
            |class: usize| counts[..class].iter().sum::<usize>()..counts[..=class].iter().sum();
        let mut weights = Array2::zeros((vectors, pair_count));
        for (pair, (i, j)) in pairs(classes).enumerate() {
            weights.slice_mut(s![span(i), pair]).assign(&coefficients.slice(s![j - 1, span(i)]));
            weights.slice_mut(s![span(j), pair]).assign(&coefficients.slice(s![i, span(j)]));
        }
        Ok(weights)
    }

    pub fn outputs(&self) -> usize {
        if self.classes == 2 { 1 } else { self.classes }
    }

    fn expansion(&self) -> &Expansion {
        (self.expansion)
            .get_or_init(|| Expansion::new(self.vectors.view(), self.kernel, &self.decisions))
    }

    pub fn margins(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        self.read_out(self.expansion().decisions(rows))
    }

    /// `[step][output]`
    pub fn along(&self, hybrids: Hybrids) -> Option<Array2<f64>> {
        let size = (HELD_DECISIONS / self.decisions.biases.len()).max(256);
        match self.expansion() {
            Expansion::Linear(layer) => {
                let layer = layer.updating(hybrids.ends)?;
                Some(hybrids.in_parts(size, &mut |part| self.read_out(layer.along(part))))
            }
            Expansion::Curved(curved) => (curved.can_walk(hybrids))
                .then(|| hybrids.in_parts(size, &mut |part| self.read_out(curved.along(part)))),
        }
    }

    /// `[row][pair]` to `[row][output]`.
    fn read_out(&self, decisions: Array2<f64>) -> Array2<f64> {
        let mut margins = Vec::with_capacity(decisions.nrows() * self.outputs());
        let mut coupling = Coupling::new(self.classes);
        // Of two classes, only the second is an output.
        let hidden = self.classes - self.outputs();
        for decisions in decisions.outer_iter() {
            let decisions = decisions.to_slice().expect("they are row-major");
            match &self.readout {
                Readout::Value => margins.push(decisions[0]),
                Readout::Scores if self.classes == 2 => margins.push(-decisions[0]),
                Readout::Scores => margins.extend(self.votes(decisions)),
                Readout::Probabilities(curves) => {
                    margins.extend(coupling.solve(decisions, curves).iter().skip(hidden));
                }
                Readout::Reordered(curves, classes) => {
                    let shares = coupling.solve(decisions, curves);
                    margins.extend(classes.iter().skip(hidden).map(|&class| shares[class]));
                }
            }
        }
        matrix(margins, self.outputs())
    }

    /// Each class's wins, with the decisions' sum squeezed in as a tie-break.
    fn votes(&self, decisions: &[f64]) -> impl Iterator<Item = f64> {
        let mut tallies = vec![[0.0; 2]; self.classes];
        for ((i, j), &decision) in pairs(self.classes).zip(decisions) {
            tallies[if decision >= 0.0 { i } else { j }][0] += 1.0;
            tallies[i][1] += decision;
            tallies[j][1] -= decision;
        }
        tallies.into_iter().map(|[wins, sum]: [f64; 2]| wins + sum / (3.0 * (sum.abs() + 1.0)))
    }
}

fn pairs(classes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..classes).flat_map(move |i| (i + 1..classes).map(move |j| (i, j)))
}

/// Wu, Lin and Weng's second method (2004), in their notation. The usual rule stops its iteration
/// early, even for two classes, so the rule is part of the model.
struct Coupling {
    pairs: Vec<(usize, usize)>,
    q: Vec<f64>,
    p: Vec<f64>,
    qp: Vec<f64>,
}

impl Coupling {
    fn new(k: usize) -> Self {
        Self { pairs: pairs(k).collect(), q: vec![0.0; k * k], p: vec![0.0; k], qp: vec![0.0; k] }
    }

    /// Each class's probability.
    fn solve(&mut self, decisions: &[f64], curves: &[Curve]) -> &[f64] {
        let Self { pairs, q, p, qp } = self;
        let k = p.len();
        (0..k).for_each(|t| q[t * k + t] = 0.0);
        for ((&(i, j), &decision), curve) in pairs.iter().zip(decisions).zip(curves) {
            let first = curve.at(decision).clamp(1e-7, 1.0 - 1e-7);
            q[i * k + i] += (1.0 - first) * (1.0 - first);
            q[j * k + j] += first * first;
            q[i * k + j] = -first * (1.0 - first);
            q[j * k + i] = q[i * k + j];
        }
        p.fill(1.0 / k as f64);
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        for _ in 0..k.max(100) {
            (0..k).for_each(|t| qp[t] = dot(&q[t * k..], p));
            let mut pqp = dot(p, qp);
            if qp.iter().all(|value| (value - pqp).abs() < 0.005 / k as f64) {
                break;
            }
            for t in 0..k {
                let q = &q[t * k..][..k];
                let step = (pqp - qp[t]) / q[t];
                let shrink = 1.0 / (1.0 + step);
                pqp = (pqp + step * (step * q[t] + 2.0 * qp[t])) * shrink * shrink;
                p[t] += step;
                for ((p, qp), q) in p.iter_mut().zip(qp.iter_mut()).zip(q) {
                    *qp = (*qp + step * q) * shrink;
                    *p *= shrink;
                }
            }
        }
        p
    }
}
