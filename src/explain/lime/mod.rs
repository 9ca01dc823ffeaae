//! LIME (Ribeiro, Singh and Guestrin, 2016), as the tabular explainer of lime 0.2 does it.
//!
//! 1. Put each of the patient's values in a bin.
//! 2. Draw samples, and note which of the patient's bins each shares.
//! 3. Weight each by `exp(-d / (2 * width²))`, with `d` bins not shared and `width = 0.75 * √features`.
//! 4. Select features, and fit a ridge regression of the model's prediction on them.
//!
//! Unlike lime, a sample's values were all observed, "missing" is a bin, and the seed is fixed.
//! It costs one prediction for each sample, and O(samples × features) for each step of selection.

mod bins;
mod cluster;
mod design;
mod neighbourhood;

use std::cell::OnceCell;

use ndarray::ArrayView1;

pub use bins::Bin;
pub use cluster::Clusters;

use super::{LocalFit, Provenance, Setting, Target, Weight};
use crate::job::Progress;
use crate::model::check_finite;
use crate::order::Order;
use crate::stats::Population;
use crate::words::say;
use crate::{Error, Result, limits};
use design::Design;
use neighbourhood::{Neighbourhood, Sampler};

pub const USUAL_SAMPLES: usize = 5000;
pub const USUAL_FEATURES: usize = 10;
/// Below this R², a fit explains less than it misses.
pub const POOR_FIT: f64 = 0.5;
/// lime's penalties for ranking features and for the final fit.
const RANKING_PENALTY: f64 = 0.01;
const FINAL_PENALTY: f64 = 1.0;
/// lime's forward selection has none. This only keeps a constant column solvable.
const FORWARD_PENALTY: f64 = 1e-6;
/// Up to this many features, lime selects them one by one.
const MOST_FORWARD: usize = 6;

pub struct Lime<'a> {
    pub target: Target<'a>,
    pub background: Population<'a>,
    pub neighbours: Neighbours<'a>,
    /// The most weights to report.
    pub max_features: usize,
}

/// What the regression is fitted to.
#[derive(Clone, Copy)]
pub enum Neighbours<'a> {
    Sampled {
        samples: usize,
        seed: u64,
    },
    /// The patient's cluster of the background (DLIME). The cell keeps the clusters for the next patient.
    Cluster(&'a OnceCell<Clusters>),
}

impl Lime<'_> {
    pub async fn fit(&self, row: ArrayView1<'_, f64>, progress: &Progress) -> Result<LocalFit> {
        let features = &self.target.schema().features;
        limits::LIME_FEATURES.check(features.len())?;
        if self.background.size() < 2 {
            return Err(Error::Refused(say!(lime_needs_patients)));
        }
        let bin = |index: usize| {
            Bin::of(bins::edges(&features[index], self.background.of(index)).as_deref(), row[index])
        };
        let bins: Vec<_> = (0..features.len()).map(bin).collect();
        // A weight for a bin that no sample could share would be fitted to the patient alone.
        let is_shared = |&index: &usize| {
            self.background.rows.column(index).iter().any(|&value| bins[index].contains(value))
        };
        let (matched, unmatched): (Vec<_>, Vec<_>) =
            self.target.schema().used().partition(is_shared);

        let neighbourhood = self.neighbourhood(row, &bins, &progress.part(0, 2)).await;
        let design = Design::new(&neighbourhood);
        check_finite([&design.yy])?;
        let selected = select(&design, matched, self.max_features, &progress.part(2, 4)).await;
        let fit = design.fit(&selected, FINAL_PENALTY, &progress.part(3, 4)).await;

        let weight = |(index, weight): (usize, f64)| Weight {
            feature: features[index].name.clone(),
            condition: bins[index].condition(&features[index], row[index]),
            weight,
            index,
            bin: bins[index],
        };
        let mut weights: Vec<_> = selected.into_iter().zip(fit.coefficients).map(weight).collect();
        weights.order_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        Ok(LocalFit {
            output: self.target.output,
            weights,
            intercept: fit.intercept,
            r2: fit.r2,
            unmatched: unmatched.into_iter().map(|index| features[index].name.clone()).collect(),
            provenance: self.provenance().sampling(neighbourhood.size()),
        })
    }

    async fn neighbourhood(
        &self,
        row: ArrayView1<'_, f64>,
        bins: &[Bin],
        progress: &Progress,
    ) -> Neighbourhood {
        let background = self.background.rows;
        match self.neighbours {
            Neighbours::Sampled { samples, seed } => {
                Sampler { background, samples, seed }.around(row, bins, self.target, progress).await
            }
            Neighbours::Cluster(kept) => {
                let clusters = kept.get_or_init(|| Clusters::new(self.target.schema(), background));
                Neighbourhood::of(clusters.around(row).view(), bins, self.target)
            }
        }
    }

    fn provenance(&self) -> Provenance {
        let (method, seed) = match self.neighbours {
            Neighbours::Sampled { seed, .. } => (say!(method_lime), Some(seed)),
            Neighbours::Cluster(_) => (say!(method_dlime), None),
        };
        let provenance = Provenance::exact(method, self.target.model, self.target.scale)
            .against(self.background.size())
            .with(&[(Setting::MaxFeatures, self.max_features as f64)]);
        Provenance { exact: false, seed, ..provenance }
    }
}

/// lime's `auto` selection.
async fn select(
    design: &Design,
    mut candidates: Vec<usize>,
    most: usize,
    progress: &Progress,
) -> Vec<usize> {
    if candidates.len() <= most {
        return candidates;
    }
    if most > MOST_FORWARD {
        let sizes =
            design.coefficients(&candidates, RANKING_PENALTY, progress).await.mapv(f64::abs);
        let mut ranked: Vec<_> = candidates.into_iter().zip(sizes).collect();
        ranked.order_by(|a, b| b.1.total_cmp(&a.1));
        return ranked.into_iter().take(most).map(|(feature, _)| feature).collect();
    }
    let mut selected = Vec::new();
    while selected.len() < most {
        progress.reach(selected.len(), most).await;
        let mut scores = Vec::with_capacity(candidates.len());
        for &feature in &candidates {
            let tried = [&selected[..], &[feature]].concat();
            scores.push(design.fit(&tried, FORWARD_PENALTY, progress).await.r2);
        }
        let best = scores.into_iter().enumerate().min_by(|a, b| b.1.total_cmp(&a.1));
        selected.push(candidates.remove(best.expect("more candidates than are wanted").0));
    }
    selected
}
