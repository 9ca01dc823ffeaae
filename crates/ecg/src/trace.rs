//! Brings the leads to one rate and one scale, and positions back to the recording's.

use std::ops::Range;

use crate::leads::{Leads, WORKING_HZ, maximum, median, ms};
use crate::{Beat, LOWEST_HZ, Unsure};

/// Long enough to hold a beat, at 30 a minute or more.
pub const BLOCK: usize = ms(2000);
/// How much a lead's usual slope, which is mostly noise, counts against it.
const NOISE_WEIGHT: f32 = 17.0;

pub struct Trace {
    pub leads: Leads,
    /// Where no lead has a value.
    gaps: Vec<bool>,
    /// Recorded samples to a working one.
    step: f64,
    recorded: usize,
}

impl Trace {
    pub fn new(leads: &[&[f32]], hz: f64) -> Result<Self, Unsure> {
        if hz.is_nan() || hz < LOWEST_HZ {
            return Err(Unsure::LowRate);
        }
        let recorded = leads.iter().map(|lead| lead.len()).min().unwrap_or(0);
        let step = hz / WORKING_HZ as f64;
        let length = (recorded as f64 / step) as usize;
        if length < ms(1000) {
            return Err(Unsure::FewBeats);
        }
        let (mut kept, mut gaps) = (Vec::new(), vec![true; length]);
        for lead in leads {
            let mut values = resampled(&lead[..recorded], step, length);
            gaps.iter_mut().zip(&values).for_each(|(is_gap, value)| *is_gap &= !value.is_finite());
            bridge(&mut values);
            kept.extend(scaled(without_hum(&without_spikes(&values))));
        }
        if kept.is_empty() {
            Err(Unsure::FewBeats)
        } else {
            Ok(Self { leads: Leads(kept), gaps, step, recorded })
        }
    }

    /// Takes out the baseline's wander, as straight lines between the moments just before each QRS complex.
    pub fn level(&mut self, beats: &[Beat]) {
        for lead in &mut self.leads.0 {
            let mut baseline = vec![f32::NAN; lead.len()];
            for beat in beats.iter().filter(|beat| beat.qrs.start >= ms(16)) {
                let quiet = &lead[beat.qrs.start - ms(16)..beat.qrs.start];
                baseline[beat.qrs.start] = quiet.iter().sum::<f32>() / quiet.len() as f32;
            }
            bridge(&mut baseline);
            lead.iter_mut().zip(baseline).for_each(|(value, baseline)| *value -= baseline);
        }
    }

    /// The whole waves of the whole beats, in the recording's samples, with no overlaps.
    pub fn restore(&self, beats: &[Beat]) -> Vec<Beat> {
        let place = |at: usize| ((at as f64 * self.step).round() as usize).min(self.recorded);
        let whole = |span: &Range<usize>| {
            let is_whole = span.start > 0
                && span.end < self.gaps.len()
                && !self.gaps[span.clone()].contains(&true);
            is_whole.then(|| place(span.start)..place(span.end))
        };
        let mut restored: Vec<Beat> = Vec::with_capacity(beats.len());
        for beat in beats {
            let free = restored.last().map_or(0, |last| last.qrs.end);
            let Some(qrs) = whole(&beat.qrs).and_then(|qrs| within(qrs, free..self.recorded))
            else {
                continue;
            };
            let p = beat.p.as_ref().and_then(whole).and_then(|p| within(p, free..qrs.start));
            let t = beat.t.as_ref().and_then(whole).and_then(|t| within(t, qrs.end..self.recorded));
            if let Some(last) = restored.last_mut() {
                last.t = last.t.take().and_then(|t| within(t, 0..p.as_ref().unwrap_or(&qrs).start));
            }
            restored.push(Beat { p, qrs, t, centre: place(beat.centre), dominant: beat.dominant });
        }
        restored
    }
}

fn within(span: Range<usize>, room: Range<usize>) -> Option<Range<usize>> {
    Some(span.start.max(room.start)..span.end.min(room.end)).filter(|span| !span.is_empty())
}

/// Through a triangle as wide as the longer of the two steps, which interpolates or averages.
fn resampled(lead: &[f32], step: f64, length: usize) -> Vec<f32> {
    let reach = step.max(1.0);
    let value = |at: usize| {
        let centre = at as f64 * step;
        let near = (centre - reach + 1.0).max(0.0) as usize
            ..lead.len().min((centre + reach).ceil() as usize);
        let weighted = near.map(|at| (f64::from(lead[at]), reach - (at as f64 - centre).abs()));
        let (sum, total) = weighted
            .fold((0.0, 0.0), |sums, (value, weight)| (sums.0 + value * weight, sums.1 + weight));
        (sum / total) as f32
    };
    (0..length).map(value).collect()
}

/// Fills gaps with straight lines, and those at the ends with the nearest value.
fn bridge(values: &mut [f32]) {
    let mut known: Option<(usize, f32)> = None;
    for at in 0..values.len() {
        let value = values[at];
        if value.is_finite() {
            let (next, from) = known.unwrap_or((0, value));
            for (step, gap) in values[next..at].iter_mut().enumerate() {
                *gap = from + (value - from) * (step + 1) as f32 / (at + 1 - next) as f32;
            }
            known = Some((at + 1, value));
        }
    }
    let (next, last) = known.unwrap_or_default();
    values[next..].fill(last);
}

fn each_five(values: &[f32], combine: impl Fn([f32; 5]) -> f32) -> Vec<f32> {
    let last = values.len() - 1;
    (0..=last)
        .map(|at| {
            combine(std::array::from_fn(|near| values[(at + near).saturating_sub(2).min(last)]))
        })
        .collect()
}

/// A pacemaker's spike is too brief to move the median of 20 ms.
fn without_spikes(values: &[f32]) -> Vec<f32> {
    each_five(values, |[a, b, c, d, e]| {
        let (low, high) = (a.min(b).max(d.min(e)), a.max(b).min(d.max(e)));
        c.max(low.min(high)).min(low.max(high))
    })
}

/// Passes a tenth of 50 Hz or 60 Hz.
fn without_hum(values: &[f32]) -> Vec<f32> {
    each_five(values, |[a, b, c, d, e]| 0.154 * (a + e) + 0.25 * (b + d) + 0.192 * c)
}

/// Scales a lead by its usual steepest slope, and down if it is noisy. None for a flat lead.
fn scaled(mut lead: Vec<f32>) -> Option<Vec<f32>> {
    let mut slopes: Vec<f32> =
        lead.iter().zip(&lead[ms(16)..]).map(|(from, to)| (to - from).abs()).collect();
    let mut steepest: Vec<f32> =
        slopes.chunks(BLOCK).map(maximum).filter(|&slope| slope > 0.0).collect();
    let scale = median(&mut steepest) + NOISE_WEIGHT * median(&mut slopes);
    lead.iter_mut().for_each(|value| *value /= scale);
    lead.iter().all(|value| value.is_finite()).then_some(lead)
}
