//! The cases by which a hand-over page tests itself, each time that it opens.

use std::rc::Rc;

use ndarray::{Array2, ArrayView2, Axis, s};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::explain::{Algorithm, Explainer, ShapOptions};
use crate::job::{Progress, finish};
use crate::model::{Model, Scale};
use crate::stats::seeded;
use crate::words::{Text, say};
use crate::{Error, Result};

const CASES: usize = 24;
const TOLERANCE: f64 = 1e-9;

#[derive(Serialize, Deserialize)]
pub struct SelfTest {
    cases: Array2<f64>,
    answers: Vec<f64>,
}

impl SelfTest {
    /// The answers are the `whole` model's, so that passing also shows that stripping changed nothing.
    pub fn new(whole: &Model, stripped: &Model, group: Option<&Array2<f64>>) -> Self {
        let cases = match group {
            Some(group) => group.slice(s![..CASES, ..]).to_owned(),
            None => made_up(stripped),
        };
        Self { answers: answers(whole, cases.view()), cases }
    }

    /// If it passes, a sentence for the facts label.
    pub fn run(&self, model: &Model) -> Result<Text> {
        let agrees = |(now, then): (&f64, &f64)| {
            (now - then).abs() <= TOLERANCE * then.abs().max(1.0) || now.to_bits() == then.to_bits()
        };
        let answers = answers(model, self.cases.view());
        if answers.len() != self.answers.len() || !answers.iter().zip(&self.answers).all(agrees) {
            return Err(Error::Refused(say!(label_self_test_failed)));
        }
        Ok(say!(label_self_test_passed, count = self.cases.nrows()))
    }
}

/// Through the kernels for many rows and for one, with the card's formulas and rules, and with
/// Shapley values where they are quick.
fn answers(model: &Model, cases: ArrayView2<f64>) -> Vec<f64> {
    let mut answers = Vec::from_iter(model.predict(cases, Scale::Response));
    for case in cases.outer_iter() {
        answers.extend(model.predict_row(case, Scale::Response));
        // A formula that has no value gives a NaN, whose bits may differ between devices.
        let relations = model.relations();
        answers.extend(relations.formulas.iter().map(|formula| formula.of(case).max(f64::MIN)));
        answers.extend(relations.rules.iter().map(|rule| f64::from(rule.is_broken(case))));
    }
    let explainer = Explainer::new(Rc::new(model.clone()));
    if explainer.algorithm() != Algorithm::Agnostic && cases.nrows() > 0 {
        let first = cases.slice(s![..1, ..]);
        let progress = Progress::default();
        let shap = explainer.interventional(first, cases, ShapOptions::default(), &progress);
        if let Ok(shap) = finish(shap) {
            answers.extend(shap.values);
        }
    }
    answers
}

/// Cases for a model that comes with no cohort.
fn made_up(model: &Model) -> Array2<f64> {
    let features = &model.schema.features;
    let mut random = seeded(0);
    let cases = Array2::from_shape_fn((CASES, features.len()), |(_, feature)| {
        let feature = &features[feature];
        match (feature.levels(), feature.card.normal.or(feature.possible())) {
            (Some(levels), _) => levels.choose(&mut random).copied().unwrap_or_default(),
            (_, Some([low, high])) => low + (high - low) * random.random::<f64>(),
            _ => 10f64.powf(random.random_range(-1.0..2.5)),
        }
    });
    let is_answered = |&case: &usize| {
        model.predict_row(cases.row(case), Scale::Response).iter().all(|value| value.is_finite())
    };
    let answered: Vec<_> = (0..CASES).filter(is_answered).collect();
    cases.select(Axis(0), &answered)
}
