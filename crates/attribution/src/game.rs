//! Occlusion, LIME and Shapley values, for anything whose parts can be kept or removed.
//!
//! A game says which parts to keep at each turn. Whoever plays it scores each turn in their own way.

use bedside_job::Progress;
use bedside_stats::ridge::{Fit, Moments};
use bedside_stats::{mean, mean_and_error, sample, seeded};
use ndarray::Array2;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::error::require;
use crate::{MOST_SEGMENTS, MOST_STEPS, Method, Result};

/// lime's settings, for images and for texts alike.
const KERNEL_WIDTH: f64 = 0.25;
const PENALTY: f64 = 1.0;
const LIME_SAMPLES: usize = 1000;
/// LIME is fitted again without each of these shares of its samples, for its error.
const JACKKNIFE: usize = 10;
/// The turns for Shapley values, if they can be afforded.
const SHAPLEY_TURNS: usize = 4096;

#[derive(Clone, Copy)]
pub struct Play {
    /// LIME's samples, or Shapley's orders.
    pub steps: Option<usize>,
    /// The turns that may be taken if `steps` is not given. A method takes its least in any case.
    pub affordable: usize,
    pub seed: u64,
    /// As lime does for a text, first draw how many parts go. For an image it tosses a coin for each.
    pub draws_sizes: bool,
}

pub struct Game {
    parts: usize,
    plan: Plan,
}

enum Plan {
    Occlusion,
    Lime(Vec<Vec<bool>>),
    EverySet,
    /// Each is followed by its reverse.
    Orders(Vec<Vec<usize>>),
}

#[derive(Clone)]
pub struct Shares {
    pub values: Vec<f64>,
    /// Standard errors, if they were sampled.
    pub errors: Option<Vec<f64>>,
    /// How much of the samples' variance LIME's fit explains.
    pub r2: Option<f64>,
    /// With every part kept.
    pub score: f64,
    /// With none, if the values should add up from there.
    pub start: Option<f64>,
    pub steps: usize,
}

impl Game {
    pub fn new(method: Method, parts: usize, play: &Play) -> Result<Self> {
        require((1..=MOST_SEGMENTS).contains(&parts), "there must be 1 to 1,024 segments")?;
        require(play.steps.unwrap_or(1) <= MOST_STEPS, "steps must be from 1 to 20,000")?;
        require(method.uses_segments(), "the method does not remove parts")?;
        match method {
            Method::Occlusion => Ok(Self { parts, plan: Plan::Occlusion }),
            Method::Lime => Self::lime(lime_samples(parts, play)),
            _ => Ok(Self { parts, plan: shapley_plan(parts, play) }),
        }
    }

    /// Over any 20 or more samples of which parts are kept. The first keeps all.
    pub fn lime(samples: Vec<Vec<bool>>) -> Result<Self> {
        require(samples.len() >= 2 * JACKKNIFE, "LIME needs at least 20 samples")?;
        let parts = samples[0].len();
        let fits = samples.iter().all(|kept| kept.len() == parts) && !samples[0].contains(&false);
        require(fits, "LIME's samples must be of one case, and the first must keep all of it")?;
        Ok(Self { parts, plan: Plan::Lime(samples) })
    }

    pub fn turns(&self) -> usize {
        match &self.plan {
            Plan::Occlusion => 1 + self.parts,
            Plan::Lime(samples) => samples.len(),
            Plan::EverySet => 1 << self.parts,
            Plan::Orders(orders) => 2 + orders.len() * (self.parts - 1),
        }
    }

    pub fn kept(&self, turn: usize) -> Vec<bool> {
        let parts = 0..self.parts;
        match &self.plan {
            Plan::Occlusion => parts.map(|part| part + 1 != turn).collect(),
            Plan::Lime(samples) => samples[turn].clone(),
            Plan::EverySet => parts.map(|part| turn >> part & 1 == 1).collect(),
            Plan::Orders(_) if turn < 2 => vec![turn == 0; self.parts],
            Plan::Orders(orders) => {
                let (order, last) = ((turn - 2) / (self.parts - 1), (turn - 2) % (self.parts - 1));
                let mut kept = vec![false; self.parts];
                orders[order][..=last].iter().for_each(|&part| kept[part] = true);
                kept
            }
        }
    }

    /// From each turn's score. LIME leaves out any that is NaN, as a model's may be of an empty history.
    pub async fn shares(&self, scores: &[f64], progress: &Progress) -> Shares {
        assert_eq!(scores.len(), self.turns(), "there is a score for each turn");
        let score = scores[0];
        let plain =
            Shares { values: Vec::new(), errors: None, r2: None, score, start: None, steps: 1 };
        match &self.plan {
            Plan::Occlusion => {
                let values = scores[1..].iter().map(|left| score - left).collect();
                Shares { values, steps: self.parts, ..plain }
            }
            Plan::Lime(samples) => {
                let fit = surrogate(samples, scores, None);
                let errors = Some(jackknife(samples, scores, progress).await);
                let values = fit.coefficients.to_vec();
                Shares { values, errors, r2: Some(fit.r2), steps: samples.len(), ..plain }
            }
            Plan::EverySet => {
                let values = self.enumerated(scores);
                Shares { values, score: scores[scores.len() - 1], start: Some(score), ..plain }
            }
            Plan::Orders(orders) => {
                let (values, errors) = self.walked(orders, scores);
                let start = Some(scores[1]);
                Shares { values, errors: Some(errors), start, steps: orders.len(), ..plain }
            }
        }
    }

    fn enumerated(&self, scores: &[f64]) -> Vec<f64> {
        let count = self.parts;
        // The chance that a part comes after exactly one given set of so many others.
        let mut chances = vec![1.0 / count as f64];
        for size in 1..count {
            chances.push(chances[size - 1] * size as f64 / (count - size) as f64);
        }
        let mut values = vec![0.0; count];
        for (set, worth) in scores.iter().enumerate() {
            let size = set.count_ones() as usize;
            for (value, is_kept) in values.iter_mut().zip(self.kept(set)) {
                *value += worth * if is_kept { chances[size - 1] } else { -chances[size] };
            }
        }
        values
    }

    /// An order and its reverse make one draw, which is exact where parts act only in pairs.
    fn walked(&self, orders: &[Vec<usize>], scores: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let mut draws = vec![vec![0.0; orders.len() / 2]; self.parts];
        for (index, (order, way)) in
            orders.iter().zip(scores[2..].chunks(self.parts - 1)).enumerate()
        {
            let mut before = scores[1];
            for (&part, &after) in order.iter().zip(way.iter().chain(&scores[..1])) {
                draws[part][index / 2] += (after - before) / 2.0;
                before = after;
            }
        }
        draws.iter().map(|draws| mean_and_error(draws)).unzip()
    }
}

fn lime_samples(parts: usize, play: &Play) -> Vec<Vec<bool>> {
    let least = (3 * parts).max(2 * JACKKNIFE);
    let count = play.steps.unwrap_or(play.affordable.clamp(least, least.max(LIME_SAMPLES)));
    let mut random = seeded(play.seed);
    let mut samples = vec![vec![true; parts]; count];
    for kept in samples.iter_mut().skip(1) {
        if play.draws_sizes {
            let size = random.random_range(1..=parts as u32) as usize;
            sample(size, parts, &mut random).into_iter().for_each(|part| kept[part] = false);
        } else {
            kept.fill_with(|| random.random());
        }
    }
    samples
}

fn shapley_plan(parts: usize, play: &Play) -> Plan {
    let affordable = (play.affordable.clamp(1, SHAPLEY_TURNS) / parts).max(6);
    let orders = play.steps.unwrap_or(affordable).next_multiple_of(2).max(4);
    if parts < 24 && 1 << parts <= orders * parts {
        return Plan::EverySet;
    }
    let mut random = seeded(play.seed);
    let mut order: Vec<_> = (0..parts).collect();
    let next = |index: usize| {
        if index.is_multiple_of(2) {
            order.shuffle(&mut random)
        } else {
            order.reverse()
        }
        order.clone()
    };
    Plan::Orders((0..orders).map(next).collect())
}

async fn jackknife(samples: &[Vec<bool>], scores: &[f64], progress: &Progress) -> Vec<f64> {
    let mut refits = Vec::new();
    for group in 0..JACKKNIFE {
        progress.reach(group, JACKKNIFE).await;
        refits.push(surrogate(samples, scores, Some(group)).coefficients);
    }
    let error = |part: usize| {
        let own: Vec<_> = refits.iter().map(|refit| refit[part]).collect();
        mean_and_error(&own).1 * (JACKKNIFE - 1) as f64
    };
    (0..samples[0].len()).map(error).collect()
}

/// lime's ridge regression, weighted by each sample's cosine distance from the case.
fn surrogate(samples: &[Vec<bool>], scores: &[f64], left_out: Option<usize>) -> Fit {
    let shape = (samples.len(), samples[0].len());
    let rows = Array2::from_shape_fn(shape, |(sample, part)| f64::from(samples[sample][part]));
    let weight = |sample: usize| {
        // The case itself is in every fit.
        let is_used = sample == 0 || left_out != Some(sample % JACKKNIFE);
        let is_used = is_used && scores[sample].is_finite();
        let distance = 1.0 - mean(rows.row(sample).iter().copied()).sqrt();
        f64::from(is_used) * libm::exp(-(distance / KERNEL_WIDTH).powi(2) / 2.0)
    };
    let weights: Vec<_> = (0..samples.len()).map(weight).collect();
    let known: Vec<_> = scores.iter().map(|&it| if it.is_finite() { it } else { 0.0 }).collect();
    Moments::new(rows, &known, &weights).fit(PENALTY)
}
