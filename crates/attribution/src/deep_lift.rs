//! DeepLIFT (Shrikumar, Greenside and Kundaje, 2017), and its mean over reference cases, DeepSHAP.
//!
//! Each node passes back multipliers that turn its inputs' changes into exactly its own change.

use bedside_engine::{Kind, Rule, Step, Tape, Unary};
use bedside_job::Progress;
use bedside_stats::spaced;

use crate::subject::check_case;
use crate::values::{add_scaled, difference, norm, product, ratio, zeros_like, zip};
use crate::{Attribution, Method, Result, Subject};

/// The fewest and the most reference cases that are used, unless they are asked for.
const REFERENCES: [usize; 2] = [8, 200];

struct Rescale<'a> {
    baseline: &'a Tape,
}

impl Subject<'_> {
    pub(crate) async fn deep_lift(&self, progress: &Progress) -> Result<Attribution> {
        let references = &self.options.references;
        let mut baselines = vec![&self.baseline[..]];
        if self.options.method == Method::DeepShap {
            let count = self.options.steps.unwrap_or(self.affordable_gradients(REFERENCES));
            // It takes two to tell a sample's error.
            let count = count.max(2);
            baselines =
                spaced(count, references.len()).iter().map(|&it| &references[it][..]).collect();
        }
        let count = baselines.len();
        let parts = 2 * count + 1;
        let tape = self.whole_tape(self.inputs, &progress.part(0, parts)).await?;
        let mut mean = zeros_like(self.inputs);
        let [mut start, mut mean_square] = [0.0; 2];
        for (index, baseline) in baselines.into_iter().enumerate() {
            check_case(self.graph, baseline)?;
            let other = self.whole_tape(baseline, &progress.part(2 * index + 1, parts)).await?;
            let [from, to] = [&other, &tape].map(|tape| tape.value(self.margins));
            let seed = self.options.target.mean_seed(from, to, self.place);
            let rule = &mut Rescale { baseline: &other };
            let back =
                self.send_back(&tape, &seed, rule, &progress.part(2 * index + 2, parts)).await;
            let values = product(&back, &difference(self.inputs, baseline));
            add_scaled(&mut mean, 1.0 / count as f64, &values);
            mean_square += norm(&values).powi(2) / count as f64;
            start += self.score_on(&other) / count as f64;
        }
        // Only a sample of the reference cases has an error.
        let error = (1 < count && count < references.len()).then(|| {
            let unseen = 1.0 - count as f64 / references.len() as f64;
            let variance = (mean_square - norm(&mean).powi(2)).max(0.0) / (count - 1) as f64;
            ratio((unseen * variance).sqrt(), norm(&mean))
        });
        let found =
            Attribution { error, steps: count, ..Attribution::new(mean, self.score_on(&tape)) };
        Ok(found.starting_at(start))
    }
}

impl Rule for Rescale<'_> {
    fn pull(&mut self, step: &Step) -> Option<Vec<Vec<f32>>> {
        let input = |place: usize| self.baseline.value(step.node.inputs()[place]);
        let output = self.baseline.value(step.id);
        match step.node.kind() {
            Kind::Nonlinear(function) => Some(vec![rescaled(function, step, input(0), output)]),
            Kind::Maximum => Some(vec![to_winners(step, input(0), output)]),
            // Each factor's change times the other's mean: the two-player Shapley values.
            Kind::Product => {
                let [a, b] = [0, 1].map(|it| zip(step.inputs[it], input(it), f32::midpoint));
                Some(step.node.pull(&[&a, &b], step.output, step.upstream))
            }
            _ => None,
        }
    }
}

/// The slope of the chord from the baseline's input and output, `x0` and `y0`.
fn rescaled(function: Unary, step: &Step, x0: &[f32], y0: &[f32]) -> Vec<f32> {
    let multiplier = |place: usize| {
        let (x, y) = (step.inputs[0][place], step.output[place]);
        let (run, rise) = (x - x0[place], y - y0[place]);
        if rise == 0.0 && run != 0.0 || !run.is_finite() {
            0.0
        } else if run.abs() <= 1e-2 && rise.abs() <= 1e-3 * y.abs() {
            // So short a chord would be mostly rounding.
            let middle = x - run / 2.0;
            function.slope(middle, function.at(middle))
        } else {
            rise / run
        }
    };
    step.upstream.iter().enumerate().map(|(place, back)| back * multiplier(place)).collect()
}

/// As shap does: a maximum's rise goes to the case's winner, and its fall to the baseline's. That
/// input has moved at least as far, so every multiplier is between 0 and 1.
fn to_winners(step: &Step, x0: &[f32], y0: &[f32]) -> Vec<f32> {
    let Step { node, inputs, output, upstream, .. } = *step;
    let changes = zip(output, y0, |y, y0| y - y0);
    let rises = zip(upstream, &changes, |back, change| back * change.max(0.0));
    let falls = zip(upstream, &changes, |back, change| back * change.min(0.0));
    let rises = node.pull(inputs, output, &rises).swap_remove(0);
    let falls = node.pull(&[x0], y0, &falls).swap_remove(0);
    let mut multipliers = node.pull(inputs, output, upstream).swap_remove(0);
    for (place, multiplier) in multipliers.iter_mut().enumerate() {
        let run = inputs[0][place] - x0[place];
        if run != 0.0 && run.is_finite() {
            *multiplier = (rises[place] + falls[place]) / run;
        }
    }
    multipliers
}
