//! Sobol's indices, from two samples A and B of simulated patients, and from A with one column of B.

use ndarray::Array2;
use rand::RngExt;

use crate::Result;
use crate::audit::Study;
use crate::audit::variants::Variants;
use crate::job::Progress;
use crate::model::check_finite;
use crate::stats::proportion::Estimate;
use crate::stats::{Random, mean, mean_and_error};

pub struct Sobol<'a> {
    a: Variants<'a>,
    b: Simulated,
    /// The mean prediction.
    centre: f64,
    /// Each row's term of the predictions' variance.
    spreads: Vec<f64>,
}

pub struct Indices {
    pub first: Estimate,
    pub total: Estimate,
}

struct Simulated {
    /// `[row][feature]`
    values: Array2<f64>,
    predictions: Vec<f64>,
}

impl Simulated {
    /// Each value is some patient's, drawn on its own.
    async fn new(
        study: Study<'_>,
        count: usize,
        random: &mut Random,
        progress: &Progress,
    ) -> Result<Self> {
        let cohort = study.cohort.rows;
        let values = Array2::from_shape_fn((count, cohort.ncols()), |(_, feature)| {
            cohort[(random.random_range(0..cohort.nrows() as u32) as usize, feature)]
        });
        let predictions =
            study.target().predict_changed(values.view(), &mut |_, _| {}, progress).await;
        check_finite(&predictions)?;
        Ok(Self { values, predictions })
    }
}

impl<'a> Sobol<'a> {
    pub async fn new(
        study: Study<'a>,
        count: usize,
        random: &mut Random,
        progress: &Progress,
    ) -> Result<Self> {
        let a = Simulated::new(study, count, random, progress).await?;
        let b = Simulated::new(study, count, random, progress).await?;
        let centre = mean(a.predictions.iter().chain(&b.predictions).copied());
        let spread = |(a, b): (&f64, &f64)| ((a - centre).powi(2) + (b - centre).powi(2)) / 2.0;
        let spreads = a.predictions.iter().zip(&b.predictions).map(spread).collect();
        let a = Variants::new(study.target(), a.values.view(), a.predictions);
        Ok(Self { a, b, centre, spreads })
    }

    pub async fn indices(&self, feature: usize, progress: &Progress) -> Indices {
        let from_b = |place: usize, _| self.b.values[(place, feature)];
        let mixed = self.a.predict(feature, 1, &from_b, progress).await;
        let mut first = Vec::new();
        let mut total = Vec::new();
        for (row, mixed) in mixed.into_iter().enumerate() {
            let change = mixed - self.a.predictions()[row];
            first.push(change * (self.b.predictions[row] - self.centre));
            total.push(change * change / 2.0);
        }
        Indices { first: self.share_of_variance(&first), total: self.share_of_variance(&total) }
    }

    /// A ratio of two means, with its error by the delta method.
    fn share_of_variance(&self, terms: &[f64]) -> Estimate {
        let variance = mean(self.spreads.iter().copied()).max(f64::MIN_POSITIVE);
        let ratio = mean(terms.iter().copied()) / variance;
        let residuals: Vec<_> =
            terms.iter().zip(&self.spreads).map(|(term, spread)| term - ratio * spread).collect();
        let (_, error) = mean_and_error(&residuals);
        Estimate::around(ratio, error / variance)
    }
}
