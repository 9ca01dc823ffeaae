//! Shapelets and SAX words of time series, and a small tree of them that stands in for a model.

pub mod sax;
pub mod shapelet;
mod surrogate;

use std::ops::Range;

use ndarray::Array2;
pub use surrogate::{Step, Surrogate, Verdict, fold_count};

/// A longer channel is averaged down to at most so many points.
pub const MOST_POINTS: usize = 1000;

/// Channels of one length. Every series of a study has the same shape.
#[derive(Clone)]
pub struct Series {
    pub channels: Vec<Vec<f32>>,
    /// How many samples each point is the mean of.
    pub stride: usize,
}

impl Series {
    /// `planar` has one channel after another. Samples that fill no point are left off the end.
    pub fn new(planar: &[f32], channels: usize) -> Self {
        let samples = planar.len() / channels;
        let stride = samples.div_ceil(MOST_POINTS);
        let points = samples / stride;
        let reduced = |channel: &[f32]| sax::paa(&channel[..points * stride], points).collect();
        Self { channels: planar.chunks(samples).map(reduced).collect(), stride }
    }

    pub fn points(&self) -> usize {
        self.channels[0].len()
    }

    /// Of the patterns that are tried, in points. On ten seconds of an ECG: a QRS, a T wave and most of a beat.
    pub fn lengths(&self) -> Vec<usize> {
        let shortest = (self.points() / 24).clamp(4, 12).min(self.points());
        let all = [1, 2, 4].into_iter().map(|times| times * shortest);
        all.filter(|&length| length <= self.points()).collect()
    }
}

/// Something that can be looked for in one channel.
#[derive(Clone)]
pub enum Pattern {
    Shapelet(shapelet::Shapelet),
    Word(sax::Word),
}

/// What a series has of a pattern.
pub struct Found {
    /// Its distance from a shapelet, or how often it has a word.
    pub value: f64,
    /// In points: the best match, or each occurrence.
    pub places: Vec<Range<usize>>,
}

impl Pattern {
    pub fn channel(&self) -> usize {
        match self {
            Self::Shapelet(shapelet) => shapelet.channel,
            Self::Word(word) => word.channel,
        }
    }

    pub fn find(&self, series: &Series) -> Found {
        match self {
            Self::Shapelet(shapelet) => shapelet.find(series),
            Self::Word(word) => word.find(series),
        }
    }

    /// The case that it was cut from.
    fn source(&self) -> Option<usize> {
        if let Self::Shapelet(shapelet) = self { Some(shapelet.case) } else { None }
    }
}

/// Patterns that were chosen without a look at any prediction.
pub struct Candidates {
    pub patterns: Vec<Pattern>,
    /// For each case and pattern, its [`Found::value`].
    pub values: Array2<f64>,
}
