//! The last steps, which signals and images share.

use super::{Layout, Normalise, Scaling};
use crate::{Error, Result};

impl Scaling {
    /// Scales `channels` of one length, which lie one after another, and lays them out.
    pub fn apply(&self, planar: &[f32], channels: usize, layout: Layout) -> Result<Vec<f32>> {
        self.check(channels)?;
        let length = planar.len() / channels;
        let is_together =
            matches!(self.normalise, Some(Normalise::ZScoreTogether | Normalise::MinMaxTogether));
        let together = is_together.then(|| self.own(planar));
        let mut values = vec![0.0; planar.len()];
        for (channel, plane) in planar.chunks(length.max(1)).enumerate() {
            let (centre, spread) = together.unwrap_or_else(|| self.own(plane));
            let mean = for_channel(&self.mean, channel).unwrap_or(&0.0);
            let std = for_channel(&self.std, channel).unwrap_or(&1.0);
            let (first, step) = match layout {
                Layout::ChannelsFirst => (channel * length, 1),
                Layout::ChannelsLast => (channel, channels),
            };
            for (scaled, &value) in values[first..].iter_mut().step_by(step).zip(plane) {
                *scaled = (((f64::from(value) - centre) / spread - mean) / std) as f32;
            }
        }
        Ok(values)
    }

    pub(super) fn check(&self, channels: usize) -> Result<()> {
        if channels == 0 || !suits(self.mean.len(), channels) || !suits(self.std.len(), channels) {
            return Err(Error::BadStep("a mean or a std has one number, or one for each channel"));
        }
        if !self.std.iter().all(|&std| std > 0.0) {
            return Err(Error::BadStep("a std must be above 0"));
        }
        Ok(())
    }

    /// What `normalise` subtracts from these values, and divides them by.
    fn own(&self, values: &[f32]) -> (f64, f64) {
        let Some(normalise) = self.normalise else { return (0.0, 1.0) };
        let count = values.len() as f64;
        let mean = values.iter().map(|&value| f64::from(value)).sum::<f64>() / count;
        let [lowest, highest] = extremes(values).map(f64::from);
        let (centre, spread) = match normalise {
            Normalise::ZScore | Normalise::ZScoreTogether => {
                let squares = values.iter().map(|&value| (f64::from(value) - mean).powi(2));
                (mean, (squares.sum::<f64>() / count).sqrt())
            }
            Normalise::MinMax | Normalise::MinMaxTogether => (lowest, highest - lowest),
            Normalise::PeakToPeak => (mean, highest - lowest),
            Normalise::Centre => (mean, 1.0),
        };
        (centre, if highest > lowest { spread } else { 1.0 })
    }
}

/// The lowest and highest values, but for NaN.
pub fn extremes(values: &[f32]) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], &value: &f32| [low.min(value), high.max(value)];
    values.iter().fold([f32::INFINITY, f32::NEG_INFINITY], widen)
}

/// A setting is given for no channel, once for all, or for each.
pub fn suits(settings: usize, channels: usize) -> bool {
    settings <= 1 || settings == channels
}

pub fn for_channel<T>(settings: &[T], channel: usize) -> Option<&T> {
    settings.get(channel).or(settings.first())
}
