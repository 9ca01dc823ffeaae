//! Whether an input is like the reference cases, judged by a few summaries of what the network is given.
//!
//! It catches the wrong kind of input, or the wrong preparation. It cannot tell a rare disease.

use serde::{Deserialize, Serialize};

/// Fewer cases say too little of their spread.
pub const FEWEST_CASES: usize = 10;
/// Standard deviations from the cases' mean, for very many cases.
const LIMIT: f64 = 6.0;
/// An image's pattern is this many cells across and down.
const CELLS: usize = 8;
/// A signal's pattern is of this many channels at most.
const PATTERN_CHANNELS: usize = 16;
/// Cases that are all but the same would make any other seem strange.
const LEAST_SPREAD: f64 = 0.05;

/// One way in which an input can differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    /// Its mean: an offset, or brightness.
    Level,
    /// Its standard deviation: amplitude, or contrast.
    Spread,
    /// How much neighbours differ: noise, or blur.
    Roughness,
    /// How a signal's channels go together, or where an image is light and dark.
    Pattern,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Oddity {
    pub aspect: Aspect,
    pub is_higher: bool,
}

pub struct Summary {
    level: f64,
    spread: f64,
    roughness: f64,
    /// Of length 1, unless it is empty or level.
    pattern: Vec<f64>,
}

/// It holds only means and standard deviations over all the cases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Usual {
    pub cases: usize,
    pattern: Vec<f64>,
    /// For each [`Aspect`], the mean and the standard deviation.
    moments: [[f64; 2]; 4],
}

impl Summary {
    /// Of channels that lie one after another. `extent` is `[samples]` or `[height, width]`.
    pub fn new(planar: &[f32], extent: &[usize]) -> Self {
        let planes: Vec<_> = planar.chunks(extent.iter().product()).collect();
        let own: Vec<_> =
            planes.iter().map(|it| moments(&mut it.iter().map(|&it| it.into()))).collect();
        let mean = |values: &mut dyn Iterator<Item = f64>| moments(values)[0];
        let spread = mean(&mut own.iter().map(|own| own[1])).max(1e-30);
        let rows = planar.chunks(extent[extent.len() - 1]);
        let mut steps =
            rows.flat_map(|row| row.windows(2)).map(|it| f64::from(it[1] - it[0]).abs());
        let mut pattern = match *extent {
            [height, width] => thumbnail(&planes, height, width),
            _ => correlations(&planes, &own),
        };
        let length = dot(&pattern, &pattern).sqrt().max(1e-30);
        pattern.iter_mut().for_each(|value| *value /= length);
        Self {
            level: mean(&mut own.iter().map(|own| own[0])),
            spread,
            roughness: (mean(&mut steps) / spread).max(1e-30),
            pattern,
        }
    }

    fn aspects(&self, usual_pattern: &[f64]) -> [f64; 4] {
        let likeness = dot(&self.pattern, usual_pattern);
        // White noise has a roughness of 1.13, so the scale is stretched as it nears that.
        let roughness = self.roughness / (1.25 - self.roughness).max(0.05);
        [self.level, libm::log(self.spread), libm::log(roughness), likeness]
    }
}

impl Usual {
    /// None for too few cases.
    pub fn new(cases: &[Summary]) -> Option<Self> {
        let count = cases.len();
        let first = cases.first().filter(|_| count >= FEWEST_CASES)?;
        let mean = |at: usize| cases.iter().map(|it| it.pattern[at]).sum::<f64>() / count as f64;
        let pattern: Vec<f64> = (0..first.pattern.len()).map(mean).collect();
        let aspects = |case: &Summary| {
            // A new case has no part in the mean pattern, so each old one is taken out of it too.
            let others = pattern.iter().zip(&case.pattern);
            let others = others.map(|(all, own)| (all * count as f64 - own) / (count - 1) as f64);
            case.aspects(&others.collect::<Vec<_>>())
        };
        let all: Vec<_> = cases.iter().map(aspects).collect();
        let mut moments = [0, 1, 2, 3].map(|at| moments(&mut all.iter().map(|own| own[at])));
        // An offset counts only beside the signal's own size.
        let least =
            [0.25 * libm::exp(moments[1][0]), 2.0 * LEAST_SPREAD, LEAST_SPREAD, LEAST_SPREAD];
        moments.iter_mut().zip(least).for_each(|(own, least)| own[1] = own[1].max(least));
        Some(Self { cases: count, pattern, moments })
    }

    /// The way in which it is furthest from the cases, if that is too far.
    pub fn oddity(&self, case: &Summary) -> Option<Oddity> {
        use Aspect::*;
        // Few cases give a rough standard deviation, so the limit widens as Student's t does.
        let mut furthest = LIMIT * (1.0 + 6.0 / self.cases as f64);
        let mut oddity = None;
        let values = case.aspects(&self.pattern).into_iter().zip(self.moments);
        for (aspect, (value, [mean, deviation])) in
            [Level, Spread, Roughness, Pattern].into_iter().zip(values)
        {
            let distance = (value - mean).abs() / deviation;
            if distance > furthest {
                (furthest, oddity) = (distance, Some(Oddity { aspect, is_higher: value > mean }));
            }
        }
        oddity
    }
}

/// The mean and the standard deviation.
fn moments(values: &mut dyn Iterator<Item = f64>) -> [f64; 2] {
    let (mut count, mut sum, mut squares, mut first) = (0.0_f64, 0.0, 0.0, None);
    for value in values {
        let shifted = value - *first.get_or_insert(value);
        (count, sum, squares) = (count + 1.0, sum + shifted, squares + shifted * shifted);
    }
    let mean = sum / count.max(1.0);
    [first.unwrap_or(0.0) + mean, (squares / count.max(1.0) - mean * mean).max(0.0).sqrt()]
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Each channel's mean in each cell, less the mean of them all.
fn thumbnail(planes: &[&[f32]], height: usize, width: usize) -> Vec<f64> {
    let (down, across) = (CELLS.min(height), CELLS.min(width));
    let mut cells = Vec::new();
    for plane in planes {
        let mut sums = vec![(0.0, 0.0); down * across];
        for (index, &value) in plane.iter().enumerate() {
            let cell =
                &mut sums[index / width * down / height * across + index % width * across / width];
            *cell = (cell.0 + f64::from(value), cell.1 + 1.0);
        }
        cells.extend(sums.iter().map(|(sum, count)| sum / count));
    }
    let [mean, _] = moments(&mut cells.iter().copied());
    cells.iter().map(|cell| cell - mean).collect()
}

fn correlations(planes: &[&[f32]], moments: &[[f64; 2]]) -> Vec<f64> {
    let mut all = Vec::new();
    for second in 1..planes.len().min(PATTERN_CHANNELS) {
        for first in 0..second {
            let ([mean_a, std_a], [mean_b, std_b]) = (moments[first], moments[second]);
            let pairs = planes[first].iter().zip(planes[second]);
            let sum: f64 =
                pairs.map(|(&a, &b)| (f64::from(a) - mean_a) * (f64::from(b) - mean_b)).sum();
            all.push(sum / (planes[first].len() as f64 * std_a * std_b).max(1e-60));
        }
    }
    all
}
