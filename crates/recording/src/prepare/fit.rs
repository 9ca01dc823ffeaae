//! Binds a signal's channels to a model's, and prepares one window at a time.

use std::ops::Range;

use super::filter::Design;
use super::quality::{self, Fault};
use super::resample::{Ratio, resample};
use super::scaling::{for_channel, suits};
use super::{Crop, Pad, SignalSteps, conversion, lead, same_channel};
use crate::{Channel, Error, Result, Signal, limits};

/// Seconds kept around the one part that is cropped, since authors crop after filtering.
const CROP_CONTEXT: f64 = 300.0;

/// How one signal suits a model. Its methods must be given that same signal.
pub struct Fit {
    steps: SignalSteps,
    sources: Vec<Source>,
    /// Of the whole recording, at the model's rate.
    length: u64,
}

/// Where one of the model's channels comes from.
struct Source {
    /// The signal's channels, each with a weight that includes the change of unit.
    terms: Vec<(usize, f64)>,
    hz: f64,
    ratio: Ratio,
    filters: Vec<Design>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Window {
    /// The network's input, in its layout.
    pub values: Vec<f32>,
    /// The same before scaling, one channel after another: in the model's unit, at its rate.
    pub trace: Vec<f32>,
    /// The time in the recording of the first sample, in seconds. Negative if that is padding.
    pub start: f64,
    /// The samples that are not padding.
    pub filled: Range<usize>,
}

impl Fit {
    pub fn new(signal: &Signal, steps: &SignalSteps) -> Result<Self> {
        steps.check()?;
        let mut sources = Vec::new();
        let mut length = u64::MAX;
        for (index, terms) in matches(signal, steps)?.into_iter().enumerate() {
            let source = Source::new(signal, steps, index, terms)?;
            for &(channel, _) in &source.terms {
                let count = signal.channels[channel].samples.len();
                length = length.min(source.ratio.length(count, steps.resampling));
            }
            sources.push(source);
        }
        let found = limits::VALUES.check(length.try_into().unwrap_or(usize::MAX))?;
        if found == 0 || found < steps.samples && steps.pad.is_none() {
            return Err(Error::WrongLength { found, expected: steps.samples });
        }
        Ok(Self { steps: steps.clone(), sources, length })
    }

    /// Of the whole recording, in samples at the model's rate.
    pub fn length(&self) -> usize {
        self.length as usize
    }

    pub fn windows(&self) -> usize {
        if self.steps.crop == Crop::Windows {
            self.length().div_ceil(self.steps.samples)
        } else {
            1
        }
    }

    /// The signal's channel behind one of the model's. None for a derived lead.
    pub fn source(&self, channel: usize) -> Option<usize> {
        if let [(index, _)] = self.sources[channel].terms[..] { Some(index) } else { None }
    }

    /// The part of the recording that a window has, in seconds.
    pub fn seconds(&self, window: usize) -> Range<f64> {
        let span = self.span(window);
        span.start as f64 / self.steps.hz..span.end as f64 / self.steps.hz
    }

    pub fn window(&self, signal: &Signal, window: usize) -> Result<Window> {
        let steps = &self.steps;
        let span = self.span(window);
        let count = (span.end - span.start) as usize;
        let before = match steps.pad {
            Some(Pad::Start) => steps.samples - count,
            Some(Pad::Both) => (steps.samples - count) / 2,
            _ => 0,
        };
        let mut trace = vec![0.0; self.sources.len() * steps.samples];
        for (channel, plane) in trace.chunks_mut(steps.samples).enumerate() {
            let samples = self.channel(signal, channel, &span)?;
            plane[before..].iter_mut().zip(samples).for_each(|(to, from)| *to = from as f32);
        }
        let values = steps.scaling.apply(&trace, self.sources.len(), steps.layout)?;
        if !values.iter().all(|value| value.is_finite()) {
            return Err(Error::Damaged("its values are too large"));
        }
        let start = (span.start as f64 - before as f64) / steps.hz;
        Ok(Window { values, trace, start, filled: before..before + count })
    }

    /// What is wrong with a window's samples as they were recorded.
    pub fn faults(&self, signal: &Signal, window: usize) -> Vec<Fault> {
        let span = self.span(window);
        let mut stretches = Vec::new();
        for (index, source) in self.sources.iter().enumerate() {
            let Some(channel) = self.source(index).map(|it| &signal.channels[it]) else { continue };
            let range = source.range(channel, &span);
            stretches.push(quality::Stretch {
                index,
                name: &self.steps.channels[index],
                channel,
                start: range.start as f64 / source.hz,
                hz: source.hz,
                samples: &channel.samples[range],
            });
        }
        quality::faults(&stretches)
    }

    /// In samples at the model's rate.
    fn span(&self, window: usize) -> Range<u64> {
        let samples = self.steps.samples as u64;
        let spare = self.length.saturating_sub(samples);
        let start = match self.steps.crop {
            Crop::Windows => (window as u64 * samples).min(spare),
            Crop::Start => 0,
            Crop::Centre => spare / 2,
        };
        start..self.length.min(start + samples)
    }

    fn channel(&self, signal: &Signal, channel: usize, span: &Range<u64>) -> Result<Vec<f64>> {
        let (steps, source) = (&self.steps, &self.sources[channel]);
        let least = if steps.crop == Crop::Windows { 0.0 } else { CROP_CONTEXT };
        // A gap beside the window is no reason to refuse it.
        for seconds in [steps.context.max(least), 0.0] {
            let context = (seconds * steps.hz).min(self.length as f64) as u64;
            // The old samples and the new coincide only at multiples of `up`.
            let start = span.start.saturating_sub(context) / source.ratio.up * source.ratio.up;
            let wider = start..span.end + context;
            limits::WINDOW.check((wider.end.min(self.length) - start) as usize)?;
            let mut samples = source.samples(signal, &wider)?;
            if !samples.iter().all(|sample| sample.is_finite()) {
                continue;
            }
            if !steps.filter_first {
                samples = resample(samples, source.ratio, steps.resampling);
            }
            for filter in &source.filters {
                filter.apply(&mut samples)?;
            }
            if steps.filter_first {
                samples = resample(samples, source.ratio, steps.resampling);
            }
            samples.truncate((span.end - start) as usize);
            samples.drain(..samples.len().min((span.start - start) as usize));
            return Ok(samples);
        }
        Err(Error::Gap { channel: steps.channels[channel].clone() })
    }
}

impl SignalSteps {
    /// Finds the mistakes that need no recording to show.
    pub fn check(&self) -> Result<()> {
        let channels = limits::CHANNELS.check(self.channels.len())?;
        limits::VALUES.check_product(&[channels, limits::WINDOW.check(self.samples)?])?;
        if channels == 0 || self.samples == 0 || !(self.hz > 0.0 && self.hz.is_finite()) {
            return Err(Error::BadStep("a signal needs channels, a rate and a length"));
        }
        if !suits(self.units.len(), channels) {
            return Err(Error::BadStep("there is one unit, or one for each channel"));
        }
        if !self.filter_first {
            self.filters.iter().try_for_each(|filter| Design::new(filter, self.hz).map(drop))?;
        }
        self.scaling.check(channels)
    }
}

impl Source {
    fn new(
        signal: &Signal,
        steps: &SignalSteps,
        index: usize,
        mut terms: Vec<(usize, f64)>,
    ) -> Result<Self> {
        let hz = signal.channels[terms[0].0].hz.ok_or(Error::NoRate)?;
        for (channel, weight) in &mut terms {
            let Some(expected) = for_channel(&steps.units, index) else { continue };
            let name = || steps.channels[index].clone();
            let unit = signal.channels[*channel].unit.as_ref();
            let found = unit.ok_or_else(|| Error::NoUnit { channel: name() })?;
            *weight *= conversion(found, expected).ok_or_else(|| Error::WrongUnit {
                channel: name(),
                found: found.clone(),
                expected: expected.clone(),
            })?;
        }
        let ratio = Ratio::between(hz, steps.hz)
            .filter(|&ratio| ratio == Ratio::SAME || steps.resampling.is_some())
            .ok_or(Error::WrongRate { found: hz, expected: steps.hz })?;
        let filter_hz = if steps.filter_first { hz } else { steps.hz };
        let filters = steps.filters.iter().map(|filter| Design::new(filter, filter_hz));
        Ok(Self { terms, hz, ratio, filters: filters.collect::<Result<_>>()? })
    }

    /// The recorded samples under a span of the model's.
    fn range(&self, channel: &Channel, span: &Range<u64>) -> Range<usize> {
        let Ratio { up, down } = self.ratio;
        let end = (span.end * down).div_ceil(up).min(channel.samples.len() as u64);
        (span.start * down / up).min(end) as usize..end as usize
    }

    fn samples(&self, signal: &Signal, span: &Range<u64>) -> Result<Vec<f64>> {
        let range = self.range(&signal.channels[self.terms[0].0], span);
        let mut sum = vec![0.0; limits::WINDOW.check(range.len())?];
        for &(channel, weight) in &self.terms {
            let samples = &signal.channels[channel].samples[range.clone()];
            sum.iter_mut().zip(samples).for_each(|(sum, &it)| *sum += weight * f64::from(it));
        }
        Ok(sum)
    }
}

/// For each of the model's channels, the signal's that make it, with their weights.
fn matches(signal: &Signal, steps: &SignalSteps) -> Result<Vec<Vec<(usize, f64)>>> {
    if signal.is_unnamed() {
        let (found, expected) = (signal.channels.len(), steps.channels.len());
        return Err(if found == expected {
            Error::NoNames
        } else {
            Error::ChannelCount { found, expected }
        });
    }
    let (mut matches, mut missing) = (Vec::new(), Vec::new());
    for name in &steps.channels {
        let terms = match find(signal, steps, name)? {
            Some(index) => Some(vec![(index, 1.0)]),
            None if steps.derive_limb_leads => derived(signal, steps, name),
            None => None,
        };
        match terms {
            Some(terms) => matches.push(terms),
            None => missing.push(name.clone()),
        }
    }
    if missing.is_empty() { Ok(matches) } else { Err(Error::MissingChannels(missing)) }
}

/// A channel of that very name comes before one that may stand for it.
fn find(signal: &Signal, steps: &SignalSteps, name: &str) -> Result<Option<usize>> {
    let aliases = steps.aliases.iter().filter(|alias| same_channel(&alias.1, name));
    for wanted in [name].into_iter().chain(aliases.map(|alias| alias.0.as_str())) {
        let all = 0..signal.channels.len();
        let mut found = all.filter(|&index| same_channel(&signal.channels[index].name, wanted));
        match (found.next(), found.next()) {
            (None, _) => {}
            (first, None) => return Ok(first),
            _ => return Err(Error::RepeatedChannel(name.into())),
        }
    }
    Ok(None)
}

/// By Einthoven's and Goldberger's equations.
fn derived(signal: &Signal, steps: &SignalSteps, name: &str) -> Option<Vec<(usize, f64)>> {
    let weights = match lead(name)? {
        "III" => [-1.0, 1.0],
        "aVR" => [-0.5, -0.5],
        "aVL" => [1.0, -0.5],
        "aVF" => [-0.5, 1.0],
        _ => return None,
    };
    let (first, second) = (find(signal, steps, "I").ok()??, find(signal, steps, "II").ok()??);
    let [a, b] = [first, second].map(|index| &signal.channels[index]);
    let alike = a.hz == b.hz && a.unit == b.unit && a.samples.len() == b.samples.len();
    alike.then(|| vec![(first, weights[0]), (second, weights[1])])
}
