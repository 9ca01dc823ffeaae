//! What a model shows of the values that it was trained on.

use std::collections::BTreeSet;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};

use super::encoder::{Column, Encoder, Step, Trace};
use super::estimator::{Activation, Estimator};
use super::imputer::Imputer;
use super::trees::{Ensemble, Test};
use super::{Affine, Pipeline, Scale, Stage};
use crate::schema::Schema;
use crate::stats::{Span, spaced};

/// Enough trees and support vectors to show a scale, so that a large model costs no more.
const MOST_SPLITS: usize = 3000;
const SPLITS_PER_COLUMN: usize = 40;
const MOST_VECTORS: usize = 500;
/// Each costs two predictions.
const MOST_SLOPES: usize = 256;

#[derive(Default)]
pub struct Expected {
    /// For each numeric feature, from splits, support vectors or a scaler.
    pub spans: Vec<Option<Span>>,
    /// The features that can change a prediction.
    pub read: BTreeSet<usize>,
    /// For a linear model or a network that has no spans to show.
    pub terms: Option<Terms>,
    /// The whole model, if equally near training patients can leave its answer open.
    may_tie: Option<Pipeline>,
}

/// A dense model near zero, where standardised values lie.
pub struct Terms {
    pipeline: Pipeline,
    /// For each feature, the most that one unit of it moves a margin.
    pub slopes: Vec<f64>,
    /// The size of the margin when every feature is zero.
    pub intercept: f64,
    /// That of a network's first layer.
    pub activation: Activation,
}

/// For each column, values that it is known to reach.
type Landmarks = Vec<Vec<f64>>;

impl Expected {
    pub fn new(schema: &Schema, pipeline: &Pipeline) -> Self {
        let features = &schema.features;
        let spans: Vec<_> = features
            .iter()
            .zip(landmarks(pipeline, features.len()))
            .map(|(feature, values)| Span::of_landmarks(values).filter(|_| feature.is_numeric()))
            .collect();
        let has_spans = spans.iter().any(Option::is_some);
        let terms = if has_spans { None } else { Terms::new(schema, pipeline.clone()) };
        let may_tie = pipeline.may_tie().then(|| pipeline.clone());
        Self { spans, read: pipeline.features_read(), terms, may_tie }
    }

    /// Whether the library's own answer for this row can depend on the computer.
    pub fn is_tied(&self, row: ArrayView1<f64>) -> bool {
        self.may_tie.as_ref().is_some_and(|pipeline| pipeline.is_tied(row))
    }
}

impl Terms {
    fn new(schema: &Schema, pipeline: Pipeline) -> Option<Self> {
        let inner: Vec<_> = match &*pipeline.estimator {
            // Arithmetic that someone wrote out has no scale of training to be judged by.
            Estimator::Network(_) if is_all_derived(&pipeline) => return None,
            Estimator::Network(layers) => {
                let activation = layers[0].activation;
                return Some(Self::measure(schema, pipeline, activation));
            }
            Estimator::Graph(graph) => {
                let activation = graph.first_activation();
                return Some(Self::measure(schema, pipeline, activation));
            }
            Estimator::Calibrated(calibrated) => vec![&calibrated.base],
            Estimator::Stacked(stacked) => vec![&stacked.first],
            Estimator::Neighbours(_) | Estimator::Tally(_) => Vec::new(),
            Estimator::Mean(members)
            | Estimator::Median(members)
            | Estimator::Concatenated(members) => {
                members.iter().map(|(_, member)| member).collect()
            }
            Estimator::Trees(_) | Estimator::LinearLeaves(_) | Estimator::SupportVectors(_) => {
                Vec::new()
            }
        };
        inner.into_iter().find_map(|inner| {
            let mut whole = inner.clone();
            whole.stages.splice(0..0, pipeline.stages.iter().cloned());
            Self::new(schema, whole)
        })
    }

    fn measure(schema: &Schema, pipeline: Pipeline, activation: Activation) -> Self {
        let count = schema.features.len();
        let origin = Array1::from_iter(schema.features.iter().map(|feature| {
            let zero = feature.card.transform.map_or(0.0, |transform| transform.undo(0.0));
            feature.levels().and_then(|levels| levels.first().copied()).unwrap_or(zero)
        }));
        let numeric: Vec<_> =
            (0..count).filter(|&f| schema.features[f].is_numeric()).take(MOST_SLOPES).collect();
        // Zero itself may be a marker for a gap.
        let moved = |by: f64| {
            let mut rows = Array2::from_shape_fn((numeric.len(), count), |(_, f)| origin[f]);
            for (row, &feature) in numeric.iter().enumerate() {
                rows[(row, feature)] = by;
            }
            pipeline.predict(rows.view(), Scale::Margin)
        };
        let changes = (moved(1.0) - moved(-1.0)) / 2.0;
        let mut slopes = vec![0.0; count];
        for (&feature, changes) in numeric.iter().zip(changes.outer_iter()) {
            slopes[feature] = largest(changes);
        }
        let at_origin = pipeline.predict(origin.view().insert_axis(Axis(0)), Scale::Margin);
        Self { intercept: largest(at_origin.row(0)), slopes, activation, pipeline }
    }

    /// The size of each row's largest margin.
    pub fn margins(&self, rows: ArrayView2<f64>) -> Vec<f64> {
        self.pipeline.predict(rows, Scale::Margin).outer_iter().map(largest).collect()
    }
}

fn is_all_derived(pipeline: &Pipeline) -> bool {
    let is_derived = |column: &Column| matches!(column, Column::Derived(_));
    matches!(pipeline.stages.last(), Some(Stage::PerColumn(last)) if last.columns.iter().all(is_derived))
}

fn largest(values: ArrayView1<f64>) -> f64 {
    values.fold(0.0, |largest, value| value.abs().max(largest))
}

fn landmarks(pipeline: &Pipeline, inputs: usize) -> Landmarks {
    let mut widths = vec![inputs];
    widths.extend(pipeline.stages.iter().map(Stage::width));
    let mut found = of_estimator(&pipeline.estimator, widths[widths.len() - 1]);
    for (stage, inputs) in pipeline.stages.iter().zip(widths).rev() {
        found = match stage {
            Stage::PerColumn(encoder) => before_encoder(encoder, found, inputs),
            Stage::Affine(affine) => before_affine(affine, found),
            Stage::Imputing(imputing) => before_imputer(&imputing.imputer, found),
        };
    }
    found
}

fn of_estimator(estimator: &Estimator, columns: usize) -> Landmarks {
    let mut found = vec![Vec::new(); columns];
    match estimator {
        Estimator::Trees(ensemble) => add_thresholds(ensemble, &mut found),
        Estimator::LinearLeaves(trees) => add_thresholds(&trees.ensemble, &mut found),
        Estimator::Network(_) | Estimator::Graph(_) | Estimator::Tally(_) => {}
        Estimator::SupportVectors(machine) => add_rows(&machine.vectors, &mut found),
        Estimator::Neighbours(neighbours) => add_rows(&neighbours.rows, &mut found),
        Estimator::Calibrated(calibrated) => return landmarks(&calibrated.base, columns),
        Estimator::Stacked(stacked) => return landmarks(&stacked.first, columns),
        Estimator::Mean(members)
        | Estimator::Median(members)
        | Estimator::Concatenated(members) => {
            for (_, member) in members {
                for (found, more) in found.iter_mut().zip(landmarks(member, columns)) {
                    found.extend(more);
                }
            }
        }
    }
    found
}

fn add_rows(stored: &Array2<f64>, found: &mut Landmarks) {
    let rows = spaced(MOST_VECTORS, stored.nrows());
    for (found, column) in found.iter_mut().zip(stored.columns()) {
        found.extend(rows.iter().map(|&row| column[row]));
    }
}

fn add_thresholds(ensemble: &Ensemble, found: &mut Landmarks) {
    let trees = ensemble.trees();
    let splits = ensemble.split_count();
    let most = MOST_SPLITS.max(SPLITS_PER_COLUMN * found.len());
    let sampled = trees.iter().step_by(splits / most + 1);
    for split in sampled.flat_map(|tree| tree.splits()) {
        // A split that only sets the gaps apart has a threshold beyond every value.
        if let Test::AtMost(threshold) = split.rule.test
            && threshold.abs() < 1e30
        {
            found[split.rule.column as usize].push(threshold);
        }
    }
}

/// The landmarks of an encoder's inputs, from those of its columns and from its own scaling.
fn before_encoder(encoder: &Encoder, after: Landmarks, inputs: usize) -> Landmarks {
    let mut found = vec![Vec::new(); inputs];
    for (column, values) in encoder.columns.iter().zip(after) {
        let Column::From { input, steps } = column else { continue };
        let undone = values.into_iter().filter_map(|value| undo_all(steps, value));
        let all = undone.chain(of_scaler(steps)).chain(of_knots(steps));
        found[*input].extend(all.filter(|value| value.is_finite()));
    }
    found
}

/// A component's values say nothing of any one input's.
fn before_affine(affine: &Affine, mut after: Landmarks) -> Landmarks {
    after.splice(..affine.components(), vec![Vec::new(); affine.mixed()]);
    after
}

fn before_imputer(imputer: &Imputer, mut found: Landmarks) -> Landmarks {
    if let Imputer::Neighbours(donors) = imputer {
        let patients = spaced(MOST_VECTORS, donors.values.ncols());
        for (found, values) in found.iter_mut().zip(donors.values.outer_iter()) {
            found.extend(patients.iter().map(|&patient| values[patient]));
        }
    }
    found
}

/// Those of a curve that was laid over the training values.
fn of_knots(steps: &[Step]) -> Vec<f64> {
    for (place, pair) in steps.windows(2).enumerate() {
        if let [Step::Piecewise(curve), Step::Reveals(Trace::Quantiles | Trace::Knots)] = pair {
            let knots = curve.knots().iter();
            return knots.filter_map(|&knot| undo_all(&steps[..place], knot)).collect();
        }
    }
    Vec::new()
}

/// The value that `steps` take to `value`, where that can be told.
pub(super) fn undo_all(steps: &[Step], value: f64) -> Option<f64> {
    steps.iter().rev().try_fold(value, |value, step| undo(step, value))
}

fn undo(step: &Step, value: f64) -> Option<f64> {
    match *step {
        Step::Add(term) => Some(value - term),
        Step::Multiply(factor) => Some(value / factor),
        Step::Divide(divisor) => Some(value * divisor),
        Step::Replace { .. }
        | Step::Clamp(..)
        | Step::Single
        | Step::Truncate
        | Step::Reveals(_) => Some(value),
        Step::Function(function) => function.undo(value),
        Step::Equals(_) | Step::Map(_) | Step::Piecewise(_) => None,
    }
}

/// A scaler that subtracts first has a centre and a spread. One that multiplies first maps the
/// extremes to the ends of a range.
fn of_scaler(steps: &[Step]) -> Vec<f64> {
    let mut arithmetic = steps
        .iter()
        .take_while(|step| undo(step, 0.0).is_some())
        .enumerate()
        .filter(|(_, step)| matches!(step, Step::Add(_) | Step::Multiply(_) | Step::Divide(_)));
    let (Some((start, first)), Some((end, second))) = (arithmetic.next(), arithmetic.next()) else {
        return Vec::new();
    };
    if steps[start..end].iter().any(|step| matches!(step, Step::Function(_))) {
        return Vec::new();
    }
    let range = steps.iter().find_map(|step| match step {
        Step::Reveals(Trace::Extremes(range)) => Some(*range),
        _ => None,
    });
    let [low, high] = range.unwrap_or([0.0, 1.0]);
    // Clinical measures crowd towards the low end of their ranges.
    let in_range =
        [0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0].map(|share| low + share * (high - low));
    let scaled: &[f64] = match (first, second) {
        (Step::Add(_), Step::Multiply(_) | Step::Divide(_)) => {
            &[-2.3, -1.2, -0.7, -0.3, 0.0, 0.3, 0.7, 1.2, 2.3]
        }
        (Step::Multiply(_), Step::Add(_)) => &in_range,
        _ => &[],
    };
    let raw = |value: f64| undo_all(&steps[..=end], value);
    // A spread that reaches below zero from a centre above it most often comes of skew.
    let is_skewed = matches!(first, Step::Add(_)) && raw(-0.1).is_some_and(|value| value > 0.0);
    let least = if is_skewed { 0.0 } else { f64::NEG_INFINITY };
    scaled.iter().filter_map(|&value| raw(value)).map(|value| value.max(least)).collect()
}
