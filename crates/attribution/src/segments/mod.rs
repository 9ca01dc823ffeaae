//! Parts of a case that are kept or removed whole.

mod removal;
mod superpixels;

pub use removal::Removal;

use crate::error::require;
use crate::{Layout, Result, Values};

pub const MOST_SEGMENTS: usize = 1024;

#[derive(Debug, Clone, PartialEq)]
pub struct Segments {
    /// For each input, the segment of each value, or [`Self::NONE`].
    pub labels: Vec<Vec<u32>>,
    pub count: usize,
}

impl Segments {
    /// The label of a value that is never removed.
    pub const NONE: u32 = u32::MAX;

    /// From regions numbered from zero, such as a lead's waves.
    pub fn new(labels: Vec<Vec<u32>>) -> Self {
        let highest = labels.iter().flatten().filter(|&&label| label != Self::NONE).max();
        Self { count: highest.map_or(0, |&label| label as usize + 1), labels }
    }

    /// About `count` for each input: periods in each of a signal's channels, numbered channel by
    /// channel, or an image's squares, row by row. A plain value is a segment of its own.
    pub fn grid(layouts: &[Layout], count: usize) -> Self {
        Self::joined(layouts.iter().map(|layout| grid(layout, count, true)).collect())
    }

    /// The same with a signal's channels together, for maps that cannot name a channel.
    pub fn across_channels(layouts: &[Layout], count: usize) -> Self {
        Self::joined(layouts.iter().map(|layout| grid(layout, count, false)).collect())
    }

    /// As [`Self::grid`], but an image's segments follow its edges.
    pub fn superpixels(layouts: &[Layout], inputs: &[Vec<f32>], count: usize) -> Self {
        let labels = |(layout, input): (&Layout, &Vec<f32>)| {
            if layout.extent.len() < 2 {
                return grid(layout, count, true);
            }
            let pixels = superpixels::label(layout, input, cells(layout, count));
            layout.fill(&|_, position| pixels[position])
        };
        Self::joined(layouts.iter().zip(inputs).map(labels).collect())
    }

    /// Each place where a case differs from its baseline is a segment.
    pub fn differing(inputs: &[Vec<f32>], baseline: &[Vec<f32>]) -> Self {
        let mut next = 0..;
        let mut label =
            |(a, b)| if a == b { Self::NONE } else { next.next().unwrap_or(Self::NONE) };
        let pairs = inputs.iter().zip(baseline);
        Self::new(
            pairs.map(|(own, other)| own.iter().zip(other).map(&mut label).collect()).collect(),
        )
    }

    /// From labels that start at zero in each input.
    fn joined(mut labels: Vec<Vec<u32>>) -> Self {
        let mut count = 0;
        for own in &mut labels {
            own.iter_mut().for_each(|label| *label += count);
            count = own.iter().max().map_or(count, |highest| highest + 1);
        }
        Self { labels, count: count as usize }
    }

    /// How many values each has.
    pub fn sizes(&self) -> Vec<f64> {
        let mut sizes = vec![0.0; self.count];
        for &label in self.labels.iter().flatten() {
            if let Some(size) = sizes.get_mut(label as usize) {
                *size += 1.0;
            }
        }
        sizes
    }

    /// A map's sum in each.
    pub fn sums(&self, map: &[Vec<f32>]) -> Vec<f64> {
        let mut sums = vec![0.0; self.count];
        for (&label, &value) in self.labels.iter().flatten().zip(map.iter().flatten()) {
            if let Some(sum) = sums.get_mut(label as usize) {
                *sum += f64::from(value);
            }
        }
        sums
    }

    /// The map that has these sums, and is even within each segment.
    pub fn spread(&self, sums: &[f64]) -> Values {
        let each: Vec<_> = sums.iter().zip(self.sizes()).map(|(sum, size)| sum / size).collect();
        let share = |&label: &u32| each.get(label as usize).map_or(0.0, |&share| share as f32);
        self.labels.iter().map(|labels| labels.iter().map(share).collect()).collect()
    }

    pub(crate) fn check(&self, inputs: &[Vec<f32>]) -> Result<()> {
        let fits = self.labels.iter().map(Vec::len).eq(inputs.iter().map(Vec::len));
        require(fits, "segments need a label for each value of each input")?;
        require((1..=MOST_SEGMENTS).contains(&self.count), "there must be 1 to 1,024 segments")?;
        let is_known = |&label: &u32| label == Self::NONE || (label as usize) < self.count;
        require(self.labels.iter().flatten().all(is_known), "a label is past the last segment")
    }
}

/// The rows and columns of about `count` cells that are nearly square.
pub(crate) fn cells(layout: &Layout, count: usize) -> [usize; 2] {
    let [height, width] = layout.height_and_width();
    let rows = ((count * height) as f64 / width as f64).sqrt().round() as usize;
    let rows = rows.min(height).max(1);
    [rows, (count / rows).clamp(1, width)]
}

fn grid(layout: &Layout, count: usize, by_channel: bool) -> Vec<u32> {
    let is_apart = layout.extent.is_empty() || by_channel && layout.is_signal();
    let [rows, columns] =
        cells(layout, if is_apart { count / layout.channels.max(1) } else { count });
    let [height, width] = layout.height_and_width();
    // In 64 bits, since a long signal's position times its periods can pass 32.
    let cell =
        |place: usize, cells: usize, among: usize| place as u64 * cells as u64 / among as u64;
    layout.fill(&|channel, position| {
        let row = cell(position / width, rows, height);
        let first = if is_apart { channel * rows * columns } else { 0 };
        (first as u64 + row * columns as u64 + cell(position % width, columns, width)) as u32
    })
}
