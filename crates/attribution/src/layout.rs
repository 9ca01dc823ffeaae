//! Which axes of an input are channels, and which are time or space.

use serde::{Deserialize, Serialize};

/// Axes of length one are left out, since they move no value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub channels: usize,
    /// `[samples]` for a signal, `[height, width]` for an image, and empty for plain values.
    pub extent: Vec<usize>,
    pub channels_last: bool,
}

impl Layout {
    pub fn signal(channels: usize, samples: usize, channels_last: bool) -> Self {
        Self { channels, extent: vec![samples], channels_last }
    }

    pub fn image(channels: usize, height: usize, width: usize, channels_last: bool) -> Self {
        Self { channels, extent: vec![height, width], channels_last }
    }

    /// Such as age and sex.
    pub fn plain(values: usize) -> Self {
        Self { channels: values, extent: Vec::new(), channels_last: true }
    }

    /// From a shape that starts with its batch axis: the channels are the shorter end.
    pub fn guess(shape: &[usize]) -> Self {
        match *shape {
            [_, first, last] => Self::signal(first.min(last), first.max(last), last < first),
            [_, height, width, last] if last < height => Self::image(last, height, width, true),
            [_, first, height, width] => Self::image(first, height, width, false),
            _ => Self::plain(shape.iter().product()),
        }
    }

    /// Samples, or pixels.
    pub fn positions(&self) -> usize {
        self.extent.iter().product()
    }

    pub fn size(&self) -> usize {
        self.channels * self.positions()
    }

    pub fn is_signal(&self) -> bool {
        self.extent.len() == 1
    }

    /// A signal is one row.
    pub fn height_and_width(&self) -> [usize; 2] {
        let width = self.extent.last().map_or(1, |&width| width.max(1));
        [self.positions() / width, width]
    }

    /// Where a channel's value at a position is in the flat input.
    pub fn index(&self, channel: usize, position: usize) -> usize {
        if self.channels_last {
            position * self.channels + channel
        } else {
            channel * self.positions() + position
        }
    }

    /// A flat input, from the value for each channel and position.
    pub fn fill<T: Clone + Default>(&self, value: &dyn Fn(usize, usize) -> T) -> Vec<T> {
        let mut values = vec![T::default(); self.size()];
        for channel in 0..self.channels {
            for position in 0..self.positions() {
                values[self.index(channel, position)] = value(channel, position);
            }
        }
        values
    }

    /// For each position, the sum over its channels.
    pub fn over_channels(&self, values: &[f32]) -> Vec<f32> {
        let sum = |position| (0..self.channels).map(|it| values[self.index(it, position)]).sum();
        (0..self.positions()).map(sum).collect()
    }
}
