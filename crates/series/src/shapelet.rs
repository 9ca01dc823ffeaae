//! Short stretches of the cases' own traces, and how near a trace comes to each.

use bedside_job::Progress;
use bedside_stats::{Random, mean, seeded};
use ndarray::Array2;
use rand::RngExt;

use crate::{Candidates, Found, Pattern, Series};

/// Multiply-adds for all the distances.
const BUDGET: usize = 1_000_000_000;
const CANDIDATES: [usize; 2] = [100, 1000];
/// A candidate is the most striking of up to so many stretches, since most of a trace is often flat.
const MOST_DRAWS: usize = 24;

#[derive(Clone)]
pub struct Shapelet {
    pub case: usize,
    pub channel: usize,
    pub start: usize,
    pub values: Vec<f32>,
}

/// The least root mean square difference of `shape` from a stretch of `trace`, and where that stretch starts.
pub fn best_match(trace: &[f32], shape: &[f32]) -> (f64, usize) {
    // With the places innermost, the loop is vectorised.
    let mut sums = vec![0.0f32; trace.len() + 1 - shape.len()];
    for (offset, level) in shape.iter().enumerate() {
        for (sum, value) in sums.iter_mut().zip(&trace[offset..]) {
            *sum += (value - level) * (value - level);
        }
    }
    let start = (0..sums.len()).fold(0, |best, at| if sums[at] < sums[best] { at } else { best });
    ((f64::from(sums[start]) / shape.len() as f64).sqrt(), start)
}

impl Shapelet {
    pub(crate) fn find(&self, series: &Series) -> Found {
        let (value, start) = best_match(&series.channels[self.channel], &self.values);
        let place = start..start + self.values.len();
        Found { value, places: vec![place] }
    }

    fn draw(cases: &[Series], channel: usize, length: usize, random: &mut Random) -> Self {
        // A draw of `usize` would differ between platforms.
        let mut below = |count: usize| random.random_range(0..count as u32) as usize;
        let case = below(cases.len());
        let trace = &cases[case].channels[channel];
        let middle = mean(trace.iter().map(|&value| value.into())) as f32;
        let energy = |start: usize| -> f32 {
            trace[start..][..length].iter().map(|value| (value - middle) * (value - middle)).sum()
        };
        let mut start = below(trace.len() + 1 - length);
        for _ in 0..below(MOST_DRAWS) {
            let other = below(trace.len() + 1 - length);
            if energy(other) > energy(start) {
                start = other;
            }
        }
        Self { case, channel, start, values: trace[start..][..length].to_vec() }
    }
}

/// As many as the budget allows, of each channel and each length in turn.
pub async fn candidates(cases: &[Series], seed: u64, progress: &Progress) -> Candidates {
    let (lengths, channels) = (cases[0].lengths(), cases[0].channels.len());
    let work = cases.len() * cases[0].points() * lengths.iter().sum::<usize>() / lengths.len();
    let count = (BUDGET / work).clamp(CANDIDATES[0], CANDIDATES[1]).max(channels * lengths.len());
    let mut random = seeded(seed);
    let (mut patterns, mut values) = (Vec::new(), Array2::zeros((cases.len(), count)));
    for place in 0..count {
        let length = lengths[place / channels % lengths.len()];
        let shapelet = Shapelet::draw(cases, place % channels, length, &mut random);
        for (row, case) in cases.iter().enumerate() {
            values[(row, place)] = shapelet.find(case).value;
        }
        patterns.push(Pattern::Shapelet(shapelet));
        progress.reach(place + 1, count).await;
    }
    Candidates { patterns, values }
}
