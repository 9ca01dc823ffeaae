//! Whether the top reasons survive another background, measurement error, and another method.

use ndarray::{Array1, Array3, ArrayView1, ArrayView2, Axis, s};
use rand::RngExt;
use rand_distr::StandardNormal;
use serde::Serialize;
use tsify::Tsify;

use crate::Result;
use crate::assess::faithfulness::TOP;
use crate::explain::lime::{self, Lime, Neighbours};
use crate::explain::{Effort, Explainer, ShapOptions, Target};
use crate::job::Progress;
use crate::stats::{Population, Random, by_size, extent, mean, sample, seeded};

pub const REPEATS: usize = 5;
/// A feature's measurement error, in its median absolute deviations, where the card gives none.
pub const USUAL_ERROR: f64 = 0.1;
const MOST_REDRAWN: usize = 100;
/// A bar under this share of the largest is no reason.
const NEGLIGIBLE: f64 = 0.1;
/// How many standard errors an estimate is taken to be within.
const DOUBT: f64 = 3.0;
const LEAST_KEPT: f64 = 0.8;
const LEAST_AGREED: f64 = 0.6;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Stability {
    /// The share of the three top reasons that stay among the top four, with the same sign.
    pub kept: f64,
    /// The lowest and highest prediction over the repeats.
    pub predictions: [f64; 2],
    pub passed: bool,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Agreement {
    /// The share of the top reasons that LIME keeps, in the same sense.
    pub shared: f64,
    pub r2: f64,
    /// The share of LIME's own top reasons that other seeds keep.
    pub kept_over_seeds: f64,
    pub passed: bool,
}

/// The explanation that is checked, and what it was made from.
pub struct Explanation<'a> {
    pub explainer: &'a Explainer,
    /// On the scale of the bars.
    pub target: Target<'a>,
    pub row: ArrayView1<'a, f64>,
    /// The rows of `group`, which is all or part of `cohort`, or those that stand for them.
    pub background: ArrayView2<'a, f64>,
    pub group: Population<'a>,
    pub cohort: Population<'a>,
    pub seed: u64,
}

/// One repeat's other background, and the patient as another measurement might find them.
pub struct Disturbance {
    background: Vec<usize>,
    row: Array1<f64>,
}

impl Explanation<'_> {
    /// The bars themselves, which the explainer has kept if they have been shown.
    pub async fn contributions(&self, progress: &Progress) -> Result<Vec<f64>> {
        let options = self.options(Effort::Timely);
        let found = self.explainer.patient(self.row, self.background, options, false, progress);
        Ok(self.own(&found.await?.values))
    }

    pub fn disturbances(&self) -> Vec<Disturbance> {
        let mut random = seeded(self.seed);
        // Half of a small cohort, since all of it would be the same background again.
        let count = MOST_REDRAWN.min(self.group.size().div_ceil(2));
        let disturbance = |_| Disturbance {
            background: sample(count, self.group.size(), &mut random),
            row: self.remeasured(&mut random),
        };
        (0..REPEATS).map(disturbance).collect()
    }

    /// With the same patient against other backgrounds, for whom `prediction` stays.
    pub async fn redrawn(
        &self,
        contributions: &[f64],
        disturbances: &[Disturbance],
        prediction: f64,
        progress: &Progress,
    ) -> Result<Stability> {
        let mut shares = Vec::new();
        for (done, disturbance) in disturbances.iter().enumerate() {
            let background = self.group.rows.select(Axis(0), &disturbance.background);
            let progress = progress.part(done, REPEATS);
            shares.push(self.kept_by(contributions, self.row, background.view(), &progress).await?);
        }
        Ok(Stability::new(shares, [prediction; 2]))
    }

    /// `response` gives the predictions that are reported.
    pub async fn noisy(
        &self,
        contributions: &[f64],
        disturbances: &[Disturbance],
        response: Target<'_>,
        progress: &Progress,
    ) -> Result<Stability> {
        let mut shares = Vec::new();
        for (done, Disturbance { row, .. }) in disturbances.iter().enumerate() {
            let progress = progress.part(done, REPEATS);
            shares.push(self.kept_by(contributions, row.view(), self.background, &progress).await?);
        }
        let predictions =
            disturbances.iter().map(|disturbance| response.of(disturbance.row.view()));
        Ok(Stability::new(shares, extent(predictions)))
    }

    pub async fn agreement(&self, contributions: &[f64], progress: &Progress) -> Result<Agreement> {
        let (weights, r2) = self.lime(0, progress).await?;
        let mut shares = Vec::new();
        for repeat in 1..REPEATS {
            let (again, _) = self.lime(repeat, progress).await?;
            shares.push(kept(&weights, &again));
        }
        let shared = kept(contributions, &weights);
        Ok(Agreement { shared, r2, kept_over_seeds: mean(shares), passed: shared >= LEAST_AGREED })
    }

    /// The share that another explanation keeps. It is sharpened only if its errors leave that in doubt.
    async fn kept_by(
        &self,
        contributions: &[f64],
        row: ArrayView1<'_, f64>,
        background: ArrayView2<'_, f64>,
        progress: &Progress,
    ) -> Result<f64> {
        let options = self.options(Effort::Quick);
        let mut found =
            self.explainer.patient(row, background, options, true, &progress.still()).await?;
        let is_clear = |errors: &Array3<f64>| {
            is_settled(contributions, &self.own(&found.values), &self.own(errors))
        };
        if found.provenance.rough && !found.errors.as_ref().is_some_and(is_clear) {
            found = self.explainer.patient(row, background, options, false, progress).await?;
        }
        Ok(kept(contributions, &self.own(&found.values)))
    }

    fn options(&self, effort: Effort) -> ShapOptions {
        let Target { scale, output, .. } = self.target;
        ShapOptions { scale, seed: self.seed, effort, output: Some(output) }
    }

    /// One for each feature, of an attribution's values or errors.
    fn own(&self, all: &Array3<f64>) -> Vec<f64> {
        all.slice(s![0, self.target.output, ..]).to_vec()
    }

    /// A weight for every feature, and the fit's R².
    async fn lime(&self, repeat: usize, progress: &Progress) -> Result<(Vec<f64>, f64)> {
        let seed = self.seed + repeat as u64;
        let lime = Lime {
            target: self.target,
            background: self.group,
            neighbours: Neighbours::Sampled { samples: lime::USUAL_SAMPLES, seed },
            max_features: lime::USUAL_FEATURES,
        };
        let fit = lime.fit(self.row, &progress.part(repeat, REPEATS)).await?;
        let mut weights = vec![0.0; self.row.len()];
        for weight in &fit.weights {
            weights[weight.index] = weight.weight;
        }
        Ok((weights, fit.r2))
    }

    fn remeasured(&self, random: &mut Random) -> Array1<f64> {
        let mut row = self.row.to_owned();
        for (index, feature) in self.target.schema().features.iter().enumerate() {
            if !feature.is_numeric() {
                continue;
            }
            let seen = self.cohort.of(index);
            let usual = || if seen.is_continuous() { USUAL_ERROR * seen.spread() } else { 0.0 };
            let error = feature.card.error.unwrap_or_else(usual);
            let noise = error * random.sample::<f64, _>(StandardNormal);
            let [low, high] = feature.possible().or(feature.domain).unwrap_or([f64::MIN, f64::MAX]);
            row[index] = (row[index] + noise).clamp(low, high);
        }
        row
    }
}

impl Stability {
    fn new(shares: Vec<f64>, predictions: [f64; 2]) -> Self {
        let kept = mean(shares);
        Self { kept, predictions, passed: kept >= LEAST_KEPT }
    }
}

fn top_reasons(values: &[f64]) -> Vec<usize> {
    let [_, largest] = extent(values.iter().map(|value| value.abs()));
    let mut top = by_size(values);
    top.truncate(TOP);
    top.retain(|&feature| values[feature].abs() > NEGLIGIBLE * largest);
    top
}

/// The share of the top reasons of `first` that are near the top of `second`, with the same sign. One
/// place of grace keeps a near tie from counting as a change.
fn kept(first: &[f64], second: &[f64]) -> f64 {
    let top = top_reasons(first);
    if top.is_empty() {
        return 1.0;
    }
    let mut near_top = by_size(second);
    near_top.truncate(TOP + 1);
    let is_kept = |feature| near_top.contains(&feature) && first[feature] * second[feature] > 0.0;
    mean(top.into_iter().map(|feature| f64::from(is_kept(feature))))
}

/// Whether [`kept`] is the same wherever the values of `second` lie within their `errors`.
fn is_settled(first: &[f64], second: &[f64], errors: &[f64]) -> bool {
    let least = |feature: usize| second[feature].abs() - DOUBT * errors[feature];
    let most = |feature: usize| second[feature].abs() + DOUBT * errors[feature];
    top_reasons(first).into_iter().all(|own| {
        let larger = (0..second.len()).filter(|&other| least(other) > most(own)).count();
        let smaller = (0..second.len()).filter(|&other| most(other) < least(own)).count();
        let has_turned = first[own] * second[own] < 0.0;
        larger > TOP || (least(own) > 0.0 && (has_turned || second.len() - smaller <= TOP + 1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_settled_share_is_the_same_anywhere_within_the_errors() {
        let mut random = seeded(1);
        let mut near = |values: &[f64], reach: f64| -> Vec<f64> {
            values.iter().map(|value| value + random.random_range(-reach..reach)).collect()
        };
        let mut settled = 0;
        for _ in 0..300 {
            let first = near(&[0.0; 8], 1.0);
            let second = near(&first, 0.8);
            if is_settled(&first, &second, &[0.02; 8]) {
                settled += 1;
                for _ in 0..30 {
                    assert_eq!(kept(&first, &near(&second, DOUBT * 0.02)), kept(&first, &second));
                }
            }
        }
        assert!((30..270).contains(&settled), "{settled}");
    }
}
