//! Changes a signal's rate.

use std::f64::consts::PI;

use super::Resampling;
use super::fourier::{Complex, Transform};

/// `up` new samples for every `down` old ones, in lowest terms.
#[derive(Clone, Copy, PartialEq)]
pub struct Ratio {
    pub up: u64,
    pub down: u64,
}

impl Ratio {
    pub const SAME: Self = Self { up: 1, down: 1 };
    const LARGEST_TERM: f64 = 10_000.0;

    /// The nearest ratio of small terms. None if that is over 0.01% off.
    pub fn between(from: f64, to: f64) -> Option<Self> {
        let exact = to / from;
        let (mut before, mut best, mut rest) = ([0.0, 1.0], [1.0, 0.0], exact);
        loop {
            let whole = rest.floor();
            let next = [whole * best[0] + before[0], whole * best[1] + before[1]];
            if !next.iter().all(|&term| term <= Self::LARGEST_TERM) {
                break;
            }
            (before, best, rest) = (best, next, 1.0 / (rest - whole));
        }
        let is_near = (best[0] / best[1] / exact - 1.0).abs() <= 1e-4;
        is_near.then_some(Self { up: best[0] as u64, down: best[1] as u64 })
    }

    pub fn length(self, old: usize, method: Option<Resampling>) -> u64 {
        let scaled = old as u64 * self.up;
        match method {
            Some(Resampling::Polyphase) => scaled.div_ceil(self.down),
            _ => (scaled + self.down / 2) / self.down,
        }
    }
}

pub fn resample(samples: Vec<f64>, ratio: Ratio, method: Option<Resampling>) -> Vec<f64> {
    let length = ratio.length(samples.len(), method) as usize;
    match method.filter(|_| ratio != Ratio::SAME) {
        None => samples,
        Some(_) if length == 0 => Vec::new(),
        Some(Resampling::Fourier) => fourier(&samples, length),
        Some(Resampling::Polyphase) => polyphase(&samples, ratio, length),
        Some(Resampling::Linear) => linear(&samples, ratio.down as f64 / ratio.up as f64, length),
        Some(Resampling::Linspace) => {
            linear(&samples, (samples.len() - 1) as f64 / (length - 1).max(1) as f64, length)
        }
    }
}

fn linear(samples: &[f64], step: f64, length: usize) -> Vec<f64> {
    let at = |index: usize| samples[index.min(samples.len() - 1)];
    let between = |place: f64| {
        let before = place as usize;
        at(before) + (at(before + 1) - at(before)) * place.fract()
    };
    (0..length).map(|index| between(index as f64 * step)).collect()
}

fn fourier(samples: &[f64], length: usize) -> Vec<f64> {
    let old = samples.len();
    let spectrum = Transform::new(old).of(samples.iter().map(Complex::from).collect());
    let shared = old.min(length);
    // Only the real part is kept, so each positive frequency also stands for its negative.
    let mut kept = vec![Complex::ZERO; length];
    for bin in 0..=shared / 2 {
        let is_single = bin == 0 || 2 * bin == old;
        kept[bin] = spectrum[bin].conj() * if is_single { 1.0 } else { 2.0 };
    }
    Transform::new(length).of(kept).iter().map(|value| value.re / old as f64).collect()
}

/// With SciPy's default filter: a sinc of ten lobes each way, under a Kaiser window of 5.
fn polyphase(samples: &[f64], Ratio { up, down }: Ratio, length: usize) -> Vec<f64> {
    let widest = up.max(down);
    let half = 10 * widest;
    let tap = |index: u64| {
        let offset = index as f64 - half as f64;
        let edge = offset / half as f64;
        sinc(offset / widest as f64) * bessel(5.0 * (1.0 - edge * edge).sqrt())
    };
    let taps: Vec<f64> = (0..=2 * half).map(tap).collect();
    let gain = up as f64 / taps.iter().sum::<f64>();
    let output = |index: u64| {
        let centre = index * down;
        let first = centre.saturating_sub(half).div_ceil(up);
        let taps = taps[(half + first * up - centre) as usize..].iter().step_by(up as usize);
        let samples = samples.iter().skip(first as usize);
        gain * samples.zip(taps).map(|(sample, tap)| sample * tap).sum::<f64>()
    };
    (0..length as u64).map(output).collect()
}

pub fn sinc(x: f64) -> f64 {
    if x == 0.0 { 1.0 } else { libm::sin(PI * x) / (PI * x) }
}

/// The modified Bessel function of order 0, for arguments up to 5.
fn bessel(x: f64) -> f64 {
    (1..20).rev().fold(1.0, |sum, k| 1.0 + sum * x * x / f64::from(4 * k * k))
}
