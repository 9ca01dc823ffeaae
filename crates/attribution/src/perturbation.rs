//! Methods that only remove segments and watch the score: occlusion, LIME and Shapley values.

use bedside_job::Progress;
use bedside_stats::ridge::{Fit, Moments};
use bedside_stats::{mean, mean_and_error, seeded};
use ndarray::Array2;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::error::require;
use crate::values::{norm, ratio};
use crate::{Attribution, Method, Parts, Result, Segments, Subject, Values};

/// The fewest and the most segments, unless they are given.
const SEGMENTS: [usize; 2] = [24, 96];
/// lime's settings for images.
const KERNEL_WIDTH: f64 = 0.25;
const PENALTY: f64 = 1.0;
const LIME_SAMPLES: usize = 1000;
/// LIME is fitted again without each of these shares of its samples, for its error.
const JACKKNIFE: usize = 10;
/// The forward passes for Shapley values, if the work allows them.
const SHAPLEY_PASSES: usize = 4096;

impl Subject<'_> {
    /// The case with some of its segments removed.
    pub fn without(&self, segments: &Segments, removed: &[usize]) -> Result<Values> {
        segments.check(self.inputs)?;
        require(removed.iter().all(|&it| it < segments.count), "there is no such segment")?;
        let kept: Vec<_> = (0..segments.count).map(|it| !removed.contains(&it)).collect();
        Ok(self.keeping(segments, &kept))
    }

    fn keeping(&self, segments: &Segments, kept: &[bool]) -> Values {
        segments.keeping(kept, self.inputs, &self.baseline, &self.layouts, self.options.removal)
    }

    pub(crate) async fn worth(
        &self,
        segments: &Segments,
        kept: &[bool],
        progress: &Progress,
    ) -> f64 {
        self.score(&self.keeping(segments, kept), progress).await
    }

    /// The options', or as many as the work allows.
    pub fn segments(&self) -> Segments {
        if let Some(segments) = &self.options.segments {
            return segments.clone();
        }
        if self.options.method == Method::Occlusion {
            return Segments::grid(&self.layouts, self.affordable(SEGMENTS));
        }
        let count = self.affordable(SEGMENTS.map(|count| 8 * count)) / 8;
        Segments::superpixels(&self.layouts, self.inputs, count)
    }

    pub(crate) async fn on_segments(&self, progress: &Progress) -> Result<Attribution> {
        let segments = self.segments();
        segments.check(self.inputs)?;
        Ok(match self.options.method {
            Method::Occlusion => self.occlusion(segments, progress).await,
            Method::Lime => {
                let samples = self.lime_samples(segments.count)?;
                self.lime_over(segments, &samples, progress).await
            }
            _ => self.shapley(segments, progress).await,
        })
    }

    async fn occlusion(&self, segments: Segments, progress: &Progress) -> Attribution {
        let count = segments.count;
        let score = self.score(self.inputs, &progress.still()).await;
        let mut values = Vec::new();
        for removed in 0..count {
            let kept: Vec<_> = (0..count).map(|it| it != removed).collect();
            values.push(score - self.worth(&segments, &kept, &progress.part(removed, count)).await);
        }
        Parts { segments, values, errors: None, r2: None }.into_attribution(score, count)
    }

    fn lime_samples(&self, segments: usize) -> Result<Vec<Vec<bool>>> {
        let least = (3 * segments).max(2 * JACKKNIFE);
        let count = self.options.steps.unwrap_or(self.affordable([least, least.max(LIME_SAMPLES)]));
        require(count >= 2 * JACKKNIFE, "LIME needs at least 20 samples")?;
        let mut random = seeded(self.options.seed);
        let sample = |index| (0..segments).map(|_| index == 0 || random.random()).collect();
        Ok((0..count).map(sample).collect())
    }

    /// LIME, over any 20 or more samples of which segments are kept. The first keeps all.
    pub async fn lime_over(
        &self,
        segments: Segments,
        samples: &[Vec<bool>],
        progress: &Progress,
    ) -> Attribution {
        let count = samples.len();
        let mut scores = Vec::new();
        for (index, kept) in samples.iter().enumerate() {
            scores.push(self.worth(&segments, kept, &progress.part(index, count)).await);
        }
        let fit = surrogate(samples, &scores, None);
        let mut refits = Vec::new();
        for group in 0..JACKKNIFE {
            progress.reach(1, 1).await;
            refits.push(surrogate(samples, &scores, Some(group)).coefficients);
        }
        let error = |segment: usize| {
            let own: Vec<_> = refits.iter().map(|refit| refit[segment]).collect();
            mean_and_error(&own).1 * (JACKKNIFE - 1) as f64
        };
        let errors = Some((0..segments.count).map(error).collect());
        Parts { segments, values: fit.coefficients.to_vec(), errors, r2: Some(fit.r2) }
            .into_attribution(scores[0], count)
    }

    async fn shapley(&self, segments: Segments, progress: &Progress) -> Attribution {
        let count = segments.count;
        let start = self.worth(&segments, &vec![false; count], &progress.still()).await;
        let score = self.score(self.inputs, &progress.still()).await;
        let affordable = (self.affordable([1, SHAPLEY_PASSES]) / count).max(6);
        let orders = self.options.steps.unwrap_or(affordable).next_multiple_of(2).max(4);
        if count < 24 && 1 << count <= orders * count {
            let values = self.enumerated(&segments, progress).await;
            let parts = Parts { segments, values, errors: None, r2: None };
            return parts.into_attribution(score, 1).starting_at(start);
        }
        let mut random = seeded(self.options.seed);
        let mut order: Vec<_> = (0..count).collect();
        // An order and its reverse make one draw, which is exact where segments act only in pairs.
        let mut draws = vec![vec![0.0; orders / 2]; count];
        for turn in 0..orders {
            if turn.is_multiple_of(2) {
                order.shuffle(&mut random)
            } else {
                order.reverse()
            }
            let progress = progress.part(turn, orders);
            let mut kept = vec![false; count];
            let mut before = start;
            for (place, &segment) in order.iter().enumerate() {
                kept[segment] = true;
                let mut after = score;
                if place + 1 < count {
                    after = self.worth(&segments, &kept, &progress.part(place, count)).await;
                }
                draws[segment][turn / 2] += (after - before) / 2.0;
                before = after;
            }
        }
        let (values, errors) = draws.iter().map(|draws| mean_and_error(draws)).unzip();
        let parts = Parts { segments, values, errors: Some(errors), r2: None };
        parts.into_attribution(score, orders).starting_at(start)
    }

    async fn enumerated(&self, segments: &Segments, progress: &Progress) -> Vec<f64> {
        let count = segments.count;
        // The chance that a segment comes after exactly one given set of so many others.
        let mut chances = vec![1.0 / count as f64];
        for size in 1..count {
            chances.push(chances[size - 1] * size as f64 / (count - size) as f64);
        }
        let mut values = vec![0.0; count];
        for set in 0..1_usize << count {
            let kept: Vec<_> = (0..count).map(|segment| set >> segment & 1 == 1).collect();
            let worth = self.worth(segments, &kept, &progress.part(set, 1 << count)).await;
            let size = set.count_ones() as usize;
            for (value, is_kept) in values.iter_mut().zip(kept) {
                *value += worth * if is_kept { chances[size - 1] } else { -chances[size] };
            }
        }
        values
    }
}

/// lime's ridge regression, weighted by each sample's cosine distance from the case.
fn surrogate(samples: &[Vec<bool>], scores: &[f64], left_out: Option<usize>) -> Fit {
    let shape = (samples.len(), samples[0].len());
    let rows =
        Array2::from_shape_fn(shape, |(sample, segment)| f64::from(samples[sample][segment]));
    let weight = |sample: usize| {
        // The case itself is in every fit.
        let is_used = sample == 0 || left_out != Some(sample % JACKKNIFE);
        let distance = 1.0 - mean(rows.row(sample).iter().copied()).sqrt();
        f64::from(is_used) * libm::exp(-(distance / KERNEL_WIDTH).powi(2) / 2.0)
    };
    let weights: Vec<_> = (0..samples.len()).map(weight).collect();
    Moments::new(rows, scores, &weights).fit(PENALTY)
}

impl Parts {
    fn into_attribution(self, score: f64, steps: usize) -> Attribution {
        let values = self.segments.spread(&self.values);
        let error = |errors: &Vec<f64>| ratio(norm(&self.segments.spread(errors)), norm(&values));
        let error = self.errors.as_ref().map(error);
        Attribution { error, steps, parts: Some(self), ..Attribution::new(values, score) }
    }
}
