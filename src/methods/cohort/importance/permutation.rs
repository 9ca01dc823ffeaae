//! The rise in squared error when a feature is shuffled among patients (Breiman, 2001), or held at one value.

use ndarray::Axis;
use rand::seq::SliceRandom;

use crate::audit::variants::Variants;
use crate::audit::{Sample, Study};
use crate::job::Progress;
use crate::stats::proportion::Estimate;
use crate::stats::{Random, mean, mean_and_error, sample, seeded};

pub const REPEATS: usize = 5;
const MOST_ROWS: usize = 2000;

pub struct Permuter<'a> {
    /// Whether the error is against the outcomes, or else against the model's own predictions.
    pub is_supervised: bool,
    study: Study<'a>,
    sample: Sample,
    variants: Variants<'a>,
    /// For every row of the cohort.
    truths: &'a [f64],
    random: Random,
}

pub struct Rises {
    pub permuted: Estimate,
    /// With everyone at the median, or in the commonest category.
    pub ablated: f64,
}

impl<'a> Permuter<'a> {
    /// For so many `features`.
    pub fn new(study: Study<'a>, features: usize) -> Self {
        // A time to an event has no squared error.
        let outcomes = study.outcomes.filter(|outcomes| outcomes.times.is_none());
        let mut known: Vec<_> = (0..study.cohort.size()).collect();
        known.retain(|&row| outcomes.is_none_or(|outcomes| outcomes.is_known(row)));
        let mut random = seeded(study.seed);
        let count = study.affordable(MOST_ROWS, features * (REPEATS + 1));
        let places = sample(count, known.len(), &mut random);
        let rows: Vec<_> = places.into_iter().map(|place| known[place]).collect();
        let sample = Sample { values: study.cohort.rows.select(Axis(0), &rows), rows };
        Self {
            is_supervised: outcomes.is_some(),
            study,
            variants: study.variants(&sample),
            sample,
            truths: outcomes.map_or(study.predictions, |outcomes| &outcomes.values),
            random,
        }
    }

    pub fn patients(&self) -> usize {
        self.sample.rows.len()
    }

    pub async fn rises(&mut self, feature: usize, progress: &Progress) -> Rises {
        let given = self.given(feature);
        let size = self.patients();
        let key = self.study.key("permuted").counts(&[feature]).counts(&self.sample.rows);
        let value = |place: usize, variant: usize| given[variant * size + place];
        let predicting = self.variants.predict(feature, REPEATS + 1, &value, progress);
        let changed =
            self.study.kept.get_or_run(key.numbers(&given), given.len(), predicting).await;

        let rise = |place: usize, variant: usize| {
            let row = self.sample.rows[place];
            let error = |prediction: f64| (prediction - self.truths[row]).powi(2);
            error(changed[(place, variant)]) - error(self.study.predictions[row])
        };
        let shuffled = |place: usize| mean((0..REPEATS).map(|repeat| rise(place, repeat)));
        let (value, error) = mean_and_error(&Vec::from_iter((0..size).map(shuffled)));
        let ablated = mean((0..size).map(|place| rise(place, REPEATS)));
        Rises { permuted: Estimate::around(value, error), ablated }
    }

    /// `[variant][patient]`, flat: each shuffle of the feature's values, and then its typical one.
    fn given(&mut self, feature: usize) -> Vec<f64> {
        let mut donors = self.sample.values.column(feature).to_vec();
        let mut given = Vec::new();
        for _ in 0..REPEATS {
            donors.shuffle(&mut self.random);
            given.extend_from_slice(&donors);
        }
        let seen = self.study.cohort.of(feature);
        let typical = if self.study.feature(feature).is_numeric() {
            seen.quantile(0.5)
        } else {
            seen.levels().max_by_key(|&(_, count)| count).map_or(f64::NAN, |(level, _)| level)
        };
        given.resize(given.len() + donors.len(), typical);
        given
    }
}
