//! Enumeration and sampling, against subsets listed by the test itself.

use std::rc::Rc;

use ndarray::{Array1, Array2, ArrayView1, Axis, s};
use rand::RngExt;

use super::definition;
use super::random_trees::{Draw, Forest};
use crate::explain::{Attribution, Effort, Explainer, ShapOptions};
use crate::job::{Job, Progress, finish};
use crate::model::estimator::{Calibrated, Curve, Estimator};
use crate::model::read::ReadOptions;
use crate::model::{Link, Model, Pipeline, Scale};
use crate::stats::seeded;

/// How a forest's margins become a prediction.
#[derive(Debug, Clone, Copy)]
enum Shape {
    /// A logistic link that the explainer cannot see through.
    Opaque,
    Logistic,
    /// Nearly every prediction is close to 0, so a few rows and orders hold most of the credit.
    Skewed,
    /// The last of three classes.
    Softmax,
    /// The margin itself, its logistic, and its calibration.
    Vote,
}

const SKEW: f64 = 3.0;
const CALIBRATION: [(f64, f64); 2] = [(-1.0, 0.1), (2.0, 0.7)];

impl Shape {
    fn around(self, trees: Pipeline) -> Pipeline {
        let plain = |estimator| Pipeline::new(estimator, Link::Identity);
        let calibrated = |curve| {
            let whole =
                Calibrated { base: trees.clone(), scale: Scale::Margin, curves: vec![curve] };
            plain(Estimator::Calibrated(whole.into()))
        };
        let hidden = |inner| plain(Estimator::Median(vec![(1.0, inner)]));
        let logistic = trees.clone().linked(Link::LOGISTIC);
        match self {
            Self::Opaque => hidden(logistic),
            Self::Logistic => logistic,
            Self::Skewed => hidden(calibrated(Curve::Sigmoid { a: -1.0, b: SKEW })),
            Self::Softmax => trees.clone().linked(Link::SOFTMAX),
            Self::Vote => plain(Estimator::Mean(vec![
                (0.05, trees.clone()),
                (0.45, hidden(logistic)),
                (0.5, calibrated(Curve::Points(CALIBRATION.to_vec()))),
            ])),
        }
    }

    fn of(self, margins: &[f64]) -> f64 {
        let logistic = |margin: f64| 1.0 / (1.0 + (-margin).exp());
        let margin = margins[margins.len() - 1];
        match self {
            Self::Opaque | Self::Logistic => logistic(margin),
            Self::Skewed => logistic(margin - SKEW),
            Self::Softmax => margin.exp() / margins.iter().map(|it| it.exp()).sum::<f64>(),
            Self::Vote => {
                0.05 * margin + 0.45 * logistic(margin) + 0.5 * (0.3 + 0.2 * margin).clamp(0.1, 0.7)
            }
        }
    }
}

struct Problem {
    shape: Shape,
    forest: Forest,
    model: Rc<Model>,
    row: Array1<f64>,
    background: Array2<f64>,
    output: usize,
}

impl Problem {
    fn new(shape: Shape, seed: u64, features: usize, background: usize) -> Self {
        let outputs = if matches!(shape, Shape::Softmax) { 3 } else { 1 };
        let mut draw = Draw::new(seed, features, 6);
        let forest = draw.forest(12, outputs, 4, 0.95);
        Self {
            shape,
            model: forest.model_through(|trees| shape.around(trees)),
            forest,
            row: draw.rows(1).row(0).to_owned(),
            background: draw.rows(background),
            output: outputs - 1,
        }
    }

    fn options(&self, effort: Effort, seed: u64) -> ShapOptions {
        ShapOptions { scale: Scale::Response, seed, effort, output: Some(self.output) }
    }

    fn explain(&self, options: ShapOptions) -> Attribution {
        let explainer = Explainer::new(Rc::clone(&self.model));
        let rows = self.row.view().insert_axis(Axis(0));
        let progress = Progress::default();
        finish(explainer.interventional(rows, self.background.view(), options, &progress)).unwrap()
    }

    fn ask(&self, explainer: &Explainer, options: ShapOptions, is_rough: bool) -> Attribution {
        let (row, background) = (self.row.view(), self.background.view());
        finish(explainer.patient(row, background, options, is_rough, &Progress::default())).unwrap()
    }

    fn truth(&self) -> Vec<f64> {
        let prediction = |subset: usize, other: ArrayView1<f64>| {
            let known = |f: usize| Some(if subset >> f & 1 == 1 { self.row[f] } else { other[f] });
            let margin = |output| definition::margin(&self.forest, output, &known);
            self.shape.of(&(0..=self.output).map(margin).collect::<Vec<_>>())
        };
        let worth = |subset| {
            let others = self.background.outer_iter();
            others.map(|other| prediction(subset, other)).sum::<f64>()
                / self.background.nrows() as f64
        };
        definition::values(&(0..1 << self.row.len()).map(worth).collect::<Vec<_>>())
    }
}

#[test]
fn up_to_twelve_features_are_enumerated_exactly() {
    for shape in [Shape::Opaque, Shape::Logistic, Shape::Softmax, Shape::Vote] {
        for (features, background) in [(1, 4), (5, 300), (12, 4)] {
            let problem = Problem::new(shape, 3, features, background);
            let truth = problem.truth();
            let one = problem.options(Effort::Sharp, 0);
            for options in [one, ShapOptions { output: None, ..one }] {
                let result = problem.explain(options);
                assert!(result.provenance.exact && result.errors.is_none());
                let values = result.values.slice(s![0, problem.output, ..]);
                let is_right = values.iter().zip(&truth).all(|(a, b)| (a - b).abs() < 1e-12);
                assert!(is_right, "{shape:?}, {features} features");
            }
        }
    }
}

/// The shares of the values that are within 1 and 1.96 of their errors of the truth, and their number.
fn coverage(shapes: &[Shape], [features, rows]: [usize; 2], effort: Effort) -> ([f64; 2], usize) {
    let mut scores = Vec::new();
    for (model, &shape) in (0..12).zip(shapes.iter().cycle()) {
        let problem = Problem::new(shape, model, features, rows);
        let truth = problem.truth();
        for seed in 0..20 {
            let found = problem.explain(problem.options(effort, 100 * model + seed));
            assert!(!found.provenance.exact && found.provenance.converged != Some(false));
            let values = found.values.slice(s![0, problem.output, ..]);
            let gap = values.sum() - truth.iter().sum::<f64>();
            assert!(gap.abs() < 1e-9, "an estimate still adds up");
            let errors = found.errors.unwrap();
            for (feature, (value, truth)) in values.iter().zip(&truth).enumerate() {
                let (miss, error) = ((value - truth).abs(), errors[(0, problem.output, feature)]);
                if miss > 1e-9 || error > 1e-9 {
                    scores.push(miss / error);
                }
            }
        }
    }
    let within = |errors: f64| scores.iter().filter(|&&score| score <= errors).count();
    let shares = [1.0, 1.96].map(|errors| within(errors) as f64 / scores.len() as f64);
    println!("{shapes:?}, {rows} rows, {effort:?}: {shares:.3?} of {}", scores.len());
    (shares, scores.len())
}

/// To three binomial standard errors either side of 68.3% and 95%.
fn assert_nominal((shares, count): ([f64; 2], usize)) {
    assert!(count > 2000);
    for (share, claim) in shares.into_iter().zip([0.683, 0.95]) {
        assert!((share - claim).abs() < 3.0 * (claim * (1.0 - claim) / count as f64).sqrt());
    }
}

#[test]
fn stated_errors_cover_the_truth_as_often_as_they_claim() {
    assert_nominal(coverage(&[Shape::Opaque], [14, 4], Effort::Sharp));
}

#[test]
fn so_do_those_of_rescaled_values_and_of_votes() {
    assert_nominal(coverage(
        &[Shape::Logistic, Shape::Softmax, Shape::Vote],
        [13, 4],
        Effort::Sharp,
    ));
}

#[test]
fn so_do_those_of_a_rare_outcome_against_one_row() {
    assert_nominal(coverage(&[Shape::Skewed], [14, 1], Effort::Sharp));
}

#[test]
fn so_do_those_that_count_rows_that_were_not_drawn() {
    let shapes = [Shape::Opaque, Shape::Logistic, Shape::Vote];
    assert_nominal(coverage(&shapes, [9, 300], Effort::Orders(160)));
}

/// These are the fewest that a rough answer has. Its errors are widened, and may be too cautious.
#[test]
fn errors_from_few_draws_are_not_too_small() {
    let shapes = [Shape::Opaque, Shape::Skewed, Shape::Logistic];
    for (size, draws) in [([13, 1], 33), ([13, 10], 42), ([9, 100], 12)] {
        let ([_, share], count) = coverage(&shapes, size, Effort::Orders(draws));
        assert!(share > 0.95 - 3.0 * (0.95 * 0.05 / count as f64).sqrt() && share < 0.99);
    }
}

/// Each of seven flags is set in only a few rows, and its credit depends much on the order.
#[test]
fn errors_of_rare_features_are_not_too_small() {
    const COMMON: usize = 6;
    const FEATURES: usize = 13;
    let weight = |feature: usize| if feature < COMMON { 1.5 } else { 3.0 };
    let terms: String = (0..FEATURES).map(|at| format!(" + {}*x{at}", weight(at))).collect();
    let equation = format!("risk = plogis(-3{terms})");
    let model = Model::read(equation.as_bytes(), &ReadOptions::default()).unwrap();
    let explainer = Explainer::new(Rc::new(model));
    let mut random = seeded(1);
    for (size, set) in [(100, 1), (100, 3), (300, 2), (1500, 20)] {
        let mut scores = Vec::new();
        for _ in 0..6 {
            // The last is the patient.
            let all = Array2::from_shape_fn((size + 1, FEATURES), |(row, feature)| match feature {
                ..COMMON => random.random_range(-1.5..1.5),
                _ => f64::from(row / set == feature - COMMON),
            });
            let (background, patient) = all.view().split_at(Axis(0), size);
            let mut truth = [0.0; FEATURES];
            for other in background.outer_iter() {
                let players =
                    Vec::from_iter((0..FEATURES).filter(|&at| other[at] != patient[(0, at)]));
                let worth = |subset: usize| {
                    let term = |(bit, &at): (usize, &usize)| {
                        weight(at)
                            * if subset >> bit & 1 == 1 { patient[(0, at)] } else { other[at] }
                    };
                    1.0 / (1.0 + (3.0 - players.iter().enumerate().map(term).sum::<f64>()).exp())
                };
                let values =
                    definition::values(&Vec::from_iter((0..1 << players.len()).map(worth)));
                players
                    .iter()
                    .zip(values)
                    .for_each(|(&at, value)| truth[at] += value / size as f64);
            }
            for seed in 0..12 {
                let options =
                    ShapOptions { scale: Scale::Response, seed, ..ShapOptions::default() };
                let progress = Progress::default();
                let found = explainer.interventional(patient, background, options, &progress);
                let Attribution { values, errors, .. } = finish(found).unwrap();
                let errors = errors.unwrap();
                let score = |at: usize| (values[(0, 0, at)] - truth[at]).abs() / errors[(0, 0, at)];
                scores.extend((COMMON..FEATURES).map(score));
            }
        }
        let count = scores.len() as f64;
        let within =
            |errors| scores.iter().filter(|&&score| score <= errors).count() as f64 / count;
        println!("{set} of {size} rows: {:.3?}", [1.0, 1.96, 4.0].map(within));
        assert!(within(1.96) > 0.95 - 3.0 * (0.95 * 0.05 / count).sqrt() && within(4.0) > 0.99);
    }
}

#[test]
fn a_large_background_takes_no_more_draws_than_its_errors_need() {
    let orders = |rows| {
        let problem = Problem::new(Shape::Opaque, 2, 14, rows);
        problem.explain(problem.options(Effort::Quick, 0)).provenance.samples.unwrap()
    };
    assert!(orders(20_000) < 20_000);
}

#[test]
fn a_plot_takes_the_draws_that_it_has_allowed_for() {
    let problem = Problem::new(Shape::Opaque, 2, 14, 10);
    let found = problem.explain(problem.options(Effort::Orders(18), 0));
    assert_eq!(found.provenance.samples, Some(2 * 18));
}

#[test]
fn only_the_seed_changes_an_estimate() {
    let problem = Problem::new(Shape::Opaque, 1, 14, 4);
    let values = |seed| problem.explain(problem.options(Effort::Sharp, seed)).values;
    assert_eq!(values(0), values(0));
    assert_ne!(values(0), values(1));
}

/// Dear enough for a rough answer to stop early.
fn dear_problem(features: usize) -> Problem {
    let forest = Draw::new(5, features, 6).forest(150, 1, 4, 0.95);
    let model = forest.model_through(|trees| Shape::Vote.around(trees));
    Problem { model, forest, ..Problem::new(Shape::Vote, 5, features, 40) }
}

#[test]
fn a_sharp_answer_carries_on_from_a_rough_one_or_another_job_to_the_same_digits() {
    for features in [10, 14] {
        let problem = Rc::new(dear_problem(features));
        let options = problem.options(Effort::Sharp, 7);
        let explainer = Rc::new(Explainer::new(Rc::clone(&problem.model)));
        let job = |explainer: &Rc<Explainer>| {
            let (explainer, problem) = (Rc::clone(explainer), Rc::clone(&problem));
            Job::new(|progress| async move {
                let (row, background) = (problem.row.view(), problem.background.view());
                explainer.patient(row, background, options, false, &progress).await.unwrap()
            })
        };
        let run = |mut job: Job<Attribution>| (1..).find_map(|steps| Some((steps, job.step()?)));
        let (all_steps, direct) = run(job(&Explainer::new(problem.model.clone()).into())).unwrap();
        assert_eq!(direct.values, problem.explain(options).values);

        let rough = problem.ask(&explainer, options, true);
        assert!(rough.provenance.rough && !rough.provenance.exact && rough.errors.is_some());
        assert!((rough.values.sum() - direct.values.sum()).abs() < 1e-9);
        let (steps, sharp) = run(job(&explainer)).unwrap();
        assert!(steps < all_steps && !sharp.provenance.rough);
        assert_eq!((&sharp.values, &sharp.errors), (&direct.values, &direct.errors));

        let shared = Rc::new(Explainer::new(Rc::clone(&problem.model)));
        let mut rivals = [job(&shared), job(&shared)];
        let first = (0..).find_map(|turn| rivals[turn % 2].step()).unwrap();
        assert_eq!(first.values, direct.values);

        assert_eq!(run(job(&explainer)).unwrap().0, 1, "nothing finished is computed twice");
        assert_eq!(problem.ask(&explainer, options, true).values, direct.values);
    }
}

#[test]
fn kept_values_are_never_given_for_another_question() {
    let mut problem = Problem::new(Shape::Softmax, 1, 14, 4);
    let explainer = Explainer::new(Rc::clone(&problem.model));
    let check = |problem: &Problem, options| {
        assert_eq!(problem.ask(&explainer, options, false).values, problem.explain(options).values);
    };
    let usual = problem.options(Effort::Sharp, 0);
    check(&problem, usual);
    check(&problem, ShapOptions { seed: 1, ..usual });
    check(&problem, ShapOptions { output: Some(0), ..usual });
    check(&problem, ShapOptions { scale: Scale::Margin, ..usual });
    check(&problem, ShapOptions { effort: Effort::Orders(9), ..usual });
    problem.row = problem.background.row(0).to_owned();
    check(&problem, usual);
    problem.background.row_mut(3).assign(&problem.row);
    check(&problem, usual);
}
