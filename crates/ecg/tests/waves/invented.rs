//! Invented ECGs. Each wave is zero outside its boundaries, so those are known exactly.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const SECONDS: f64 = 10.0;

/// In seconds.
#[derive(Clone)]
pub struct Truth {
    pub p: Option<Range<f64>>,
    pub qrs: Range<f64>,
    pub t: Range<f64>,
    pub is_ventricular: bool,
}

impl Truth {
    pub fn sinus(start: f64, cycle: f64) -> Self {
        let end = start + 0.4 * cycle.sqrt();
        let (p, t) = (Some(start - 0.16..start - 0.06), end - 0.17 * cycle.sqrt()..end);
        Self { p, qrs: start..start + 0.09, t, is_ventricular: false }
    }

    pub fn ventricular(start: f64) -> Self {
        Self {
            p: None,
            qrs: start..start + 0.15,
            t: start + 0.22..start + 0.41,
            is_ventricular: true,
        }
    }

    /// The heart's vector.
    fn at(&self, time: f64) -> [f64; 3] {
        let along =
            |span: &Range<f64>| ((time - span.start) / (span.end - span.start)).clamp(0.0, 1.0);
        let hump = |span: &Range<f64>| (PI * along(span)).sin();
        let (p, t) = (self.p.as_ref().map_or(0.0, hump), hump(&self.t));
        let corners = |heights: [f64; 5]| {
            let place = (4.0 * along(&self.qrs)).min(3.999_999);
            heights[place as usize] * (1.0 - place.fract())
                + heights[place as usize + 1] * place.fract()
        };
        let (r, s) = (corners([0.0, -0.25, 1.0, -0.35, 0.0]), corners([0.0, 0.3, 0.0, -0.8, 0.0]));
        let wide = corners([0.0, 0.9, 1.7, 0.9, 0.0]);
        if self.is_ventricular {
            [0.4 * t - wide, 0.5 * wide - 0.2 * t, wide - 0.4 * t]
        } else {
            [0.1 * p + r + 0.25 * t, 0.1 * p + 0.6 * r + 0.2 * t, s + 0.1 * t]
        }
    }
}

pub fn sinus_rhythm(cycle: f64) -> Vec<Truth> {
    let starts = (0..).map(|beat| 0.5 + cycle * f64::from(beat));
    starts
        .take_while(|start| *start < SECONDS - 0.6)
        .map(|start| Truth::sinus(start, cycle))
        .collect()
}

/// Twelve views of the heart, with noise, a wandering baseline, and `extra` of the time and the lead.
pub fn leads(beats: &[Truth], hz: f64, extra: impl Fn(f64, f64) -> f64) -> Vec<Vec<f32>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let times = || (0..(SECONDS * hz) as usize).map(|at| at as f64 / hz);
    let add = |sum: [f64; 3], beat: [f64; 3]| [0, 1, 2].map(|axis| sum[axis] + beat[axis]);
    let heart: Vec<_> =
        times().map(|time| beats.iter().map(|beat| beat.at(time)).fold([0.0; 3], add)).collect();
    let view = |lead: f64| {
        let direction = [(0.55 * lead).cos(), (0.55 * lead).sin(), (0.9 * lead).sin()];
        let sample = |(time, vector): (f64, &[f64; 3])| {
            let seen: f64 = vector.iter().zip(direction).map(|(one, other)| one * other).sum();
            let wander = 0.1 * (TAU * 0.2 * time + lead).sin();
            (seen + wander + extra(time, lead) + random.random_range(-0.01..0.01)) as f32
        };
        times().zip(&heart).map(sample).collect()
    };
    (0..12).map(f64::from).map(view).collect()
}
