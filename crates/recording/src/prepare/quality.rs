//! Finds stretches of a signal that are not the patient's: flat, clipped or missing.

use std::ops::Range;

use super::scaling::extremes;
use super::{conversion, lead};
use crate::Channel;

/// Longer than the pause between two slow beats.
const FLAT_SECONDS: f64 = 2.0;
/// An ECG lead that spans less than this, in millivolts, is only noise.
const FLAT_MILLIVOLTS: f64 = 0.015;
/// Slower channels are trends, such as a saturation, which may well be steady.
const WAVEFORM_HZ: f64 = 25.0;
/// What the middle lead of an ECG can span, in millivolts. A wrong unit is a thousand times off.
const ECG_MILLIVOLTS: Range<f64> = 0.05..30.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    /// Among the model's channels. None if it is of the whole ECG.
    pub channel: Option<usize>,
    pub kind: FaultKind,
    /// In the recording: from the first sample affected to the last.
    pub seconds: Range<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FaultKind {
    Missing,
    Flat,
    Clipped,
    /// No heart gives this, from peak to peak, so the unit is probably wrong.
    Amplitude {
        millivolts: f64,
    },
}

/// One channel's part in a window.
pub struct Stretch<'a> {
    pub index: usize,
    pub name: &'a str,
    pub channel: &'a Channel,
    pub start: f64,
    pub hz: f64,
    pub samples: &'a [f32],
}

pub fn faults(stretches: &[Stretch]) -> Vec<Fault> {
    let mut faults: Vec<Fault> = amplitude(stretches).into_iter().collect();
    let trusts_unit = faults.is_empty();
    for stretch in stretches {
        let whole = 0..stretch.samples.len();
        let is_faint = trusts_unit && stretch.millivolts().is_some_and(|it| it < FLAT_MILLIVOLTS);
        let found = (stretch.missing().map(|range| (FaultKind::Missing, range)))
            .or_else(|| {
                stretch.flat().or(is_faint.then_some(whole)).map(|it| (FaultKind::Flat, it))
            })
            .or_else(|| stretch.clipped().map(|range| (FaultKind::Clipped, range)));
        if let Some((kind, range)) = found {
            let seconds = stretch.seconds(range);
            faults.push(Fault { channel: Some(stretch.index), kind, seconds });
        }
    }
    faults
}

fn amplitude(stretches: &[Stretch]) -> Option<Fault> {
    let spans: Vec<f64> =
        stretches.iter().filter_map(Stretch::millivolts).filter(|&span| span > 0.0).collect();
    let is_middle = |span: &f64| 2 * spans.iter().filter(|&it| it <= span).count() > spans.len();
    let millivolts = spans.iter().copied().filter(is_middle).reduce(f64::min)?;
    let seconds = stretches[0].seconds(0..stretches[0].samples.len());
    let fault = Fault { channel: None, kind: FaultKind::Amplitude { millivolts }, seconds };
    (!ECG_MILLIVOLTS.contains(&millivolts)).then_some(fault)
}

impl Stretch<'_> {
    fn seconds(&self, range: Range<usize>) -> Range<f64> {
        self.start + range.start as f64 / self.hz..self.start + range.end as f64 / self.hz
    }

    /// From peak to peak, if it is an ECG long enough to hold a beat.
    fn millivolts(&self) -> Option<f64> {
        let name = self.name.to_ascii_uppercase();
        let is_ecg = lead(&name).is_some() || ["MLI", "ECG"].iter().any(|it| name.starts_with(it));
        let factor = conversion(self.channel.unit.as_ref()?, "mV")?;
        let [low, high] = extremes(self.samples);
        let holds_beat = self.samples.len() as f64 >= self.hz * FLAT_SECONDS;
        (is_ecg && holds_beat && low <= high).then(|| f64::from(high - low) * factor)
    }

    fn missing(&self) -> Option<Range<usize>> {
        let first = self.samples.iter().position(|sample| !sample.is_finite())?;
        Some(first..self.samples.iter().rposition(|sample| !sample.is_finite())? + 1)
    }

    /// Each run of equal samples.
    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.samples.chunk_by(|a, b| a == b).scan(0, |end, run| {
            *end += run.len();
            Some(*end - run.len()..*end)
        })
    }

    fn flat(&self) -> Option<Range<usize>> {
        let is_voltage = self.channel.unit.as_ref().is_some_and(|it| conversion(it, "V").is_some());
        let count = self.samples.len();
        let is_electrode = is_voltage || lead(self.name).is_some();
        let least = if is_electrode { count.min((FLAT_SECONDS * self.hz) as usize) } else { count };
        self.runs().find(|run| run.len() >= least.max(2)).filter(|_| self.hz >= WAVEFORM_HZ)
    }

    /// A true peak is rounded, and differs from beat to beat. A clipped one is level, is entered
    /// steeply, and recurs at the very same value.
    fn clipped(&self) -> Option<Range<usize>> {
        let samples = self.samples;
        let [low, high] = extremes(samples);
        if self.hz < WAVEFORM_HZ || low >= high {
            return None;
        }
        let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        let resolution = steps.filter(|&step| step > 0.0).fold(f32::INFINITY, f32::min);
        // Steps are smaller at a higher rate. Rounding alone levels a peak, but not a steep one.
        let least = ((high - low) * (10.0 / self.hz as f32).min(0.03)).max(6.0 * resolution);
        [low, high].into_iter().find_map(|rail| {
            let at_limit = self.channel.limits.is_some_and(|it| rail == it[0] || rail == it[1]);
            let is_steep = |run: &Range<usize>| {
                let beside = [run.start.wrapping_sub(1), run.end].map(|it| samples.get(it));
                beside.into_iter().flatten().any(|sample| (sample - rail).abs() > least)
            };
            let plateaus: Vec<_> = (self.runs())
                .filter(|run| samples[run.start] == rail && run.len() >= 2)
                .filter(|run| at_limit || is_steep(run))
                .collect();
            let seconds = plateaus.iter().map(Range::len).sum::<usize>() as f64 / self.hz;
            let whole = samples.len() as f64 / self.hz;
            // Two samples on either side of a true peak may well be equal.
            let long = plateaus.iter().filter(|run| run.len() >= 3).count();
            let recurs = long >= 3 && seconds >= (0.004 * whole).max(0.04);
            let lasts = seconds >= 0.2 && long > 0;
            (recurs || lasts).then(|| plateaus[0].start..plateaus[plateaus.len() - 1].end)
        })
    }
}
