//! Symbolic aggregate approximation: each stretch of a trace as a short word of low, middle and high.
//!
//! A channel is standardised over all the cases, and not in each stretch. So a word keeps the level, which is
//! what a vital sign means, and the noise on a flat line spells nothing.

use std::ops::Range;

use bedside_job::Progress;
use bedside_stats::mean;
use ndarray::Array2;

use crate::{Candidates, Found, Pattern, Series};

pub const LEVELS: usize = 3;
const MOST_LETTERS: usize = 4;
/// It and its negative cut a normal distribution into thirds.
const TERCILE: f64 = 0.430_727_299_295_457_5;

/// Piecewise aggregate approximation: the means of `count` runs of about one length.
pub fn paa(values: &[f32], count: usize) -> impl Iterator<Item = f32> {
    let edge = move |piece: usize| piece * values.len() / count;
    let run = move |piece: usize| &values[edge(piece)..edge(piece + 1)];
    (0..count).map(move |piece| mean(run(piece).iter().map(|&value| value.into())) as f32)
}

/// How the stretches of one length are spelt.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub length: usize,
    /// Low is at most the first, and high is above the second.
    pub cuts: [f64; 2],
}

/// Stretches that follow one another and spell one word. They count once.
pub struct Occurrence {
    /// Its letters, as the digits of a number.
    pub code: usize,
    pub place: Range<usize>,
}

impl Spelling {
    pub fn cuts(cases: &[Series], channel: usize) -> [f64; 2] {
        let all = || cases.iter().flat_map(|case| &case.channels[channel]).map(|&it| f64::from(it));
        let middle = mean(all());
        let deviation = mean(all().map(|value| (value - middle).powi(2))).sqrt();
        [-TERCILE, TERCILE].map(|cut| middle + cut * deviation)
    }

    fn size(&self) -> usize {
        self.length.min(MOST_LETTERS)
    }

    /// From 0 for low.
    pub fn letters(&self, code: usize) -> Vec<usize> {
        (0..self.size() as u32).rev().map(|power| code / LEVELS.pow(power) % LEVELS).collect()
    }

    /// The bag of words, in order.
    pub fn read(&self, trace: &[f32]) -> Vec<Occurrence> {
        let letter = |value: f32| self.cuts.iter().filter(|&&cut| f64::from(value) > cut).count();
        let mut all: Vec<Occurrence> = Vec::new();
        for (start, stretch) in trace.windows(self.length).enumerate() {
            let code = paa(stretch, self.size()).fold(0, |code, own| code * LEVELS + letter(own));
            match all.last_mut() {
                Some(last) if last.code == code => last.place.end += 1,
                _ => all.push(Occurrence { code, place: start..start + self.length }),
            }
        }
        all
    }
}

#[derive(Clone)]
pub struct Word {
    pub channel: usize,
    pub spelling: Spelling,
    pub code: usize,
}

impl Word {
    pub fn letters(&self) -> Vec<usize> {
        self.spelling.letters(self.code)
    }

    pub(crate) fn find(&self, series: &Series) -> Found {
        let all = self.spelling.read(&series.channels[self.channel]).into_iter();
        let places: Vec<_> = all.filter(|own| own.code == self.code).map(|own| own.place).collect();
        Found { value: places.len() as f64, places }
    }
}

/// Every word that some case has, of each channel and length.
pub async fn candidates(cases: &[Series], progress: &Progress) -> Candidates {
    let channels = cases[0].channels.len();
    let (mut patterns, mut columns) = (Vec::new(), Vec::new());
    for channel in 0..channels {
        let cuts = Spelling::cuts(cases, channel);
        for length in cases[0].lengths() {
            let spelling = Spelling { length, cuts };
            let mut counts = vec![vec![0u16; cases.len()]; LEVELS.pow(spelling.size() as u32)];
            for (row, case) in cases.iter().enumerate() {
                for own in spelling.read(&case.channels[channel]) {
                    counts[own.code][row] += 1;
                }
            }
            for (code, column) in counts.into_iter().enumerate() {
                if column.iter().any(|&count| count > 0) {
                    patterns.push(Pattern::Word(Word { channel, spelling, code }));
                    columns.push(column);
                }
            }
            progress.reach(channel, channels).await;
        }
    }
    let shape = (cases.len(), patterns.len());
    let values = Array2::from_shape_fn(shape, |(row, place)| columns[place][row].into());
    Candidates { patterns, values }
}
