//! A baseline that keeps a case's broad shading, and none of its detail.

use crate::Layout;

/// A box reaches this many times less far than its axis is long.
const REACH: usize = 16;
/// Three boxes in a row are close to a Gaussian.
const PASSES: usize = 3;

/// Each channel on its own. `values` has the layout's size.
pub fn blurred(values: &[f32], layout: &Layout) -> Vec<f32> {
    let [height, width] = layout.height_and_width();
    let mut values = values.to_vec();
    for channel in 0..layout.channels {
        for row in 0..height {
            smooth(&mut values, width, &|column| layout.index(channel, row * width + column));
        }
        for column in (0..width).filter(|_| height > 1) {
            smooth(&mut values, height, &|row| layout.index(channel, row * width + column));
        }
    }
    values
}

/// Along one line. A box is cut short at either end.
fn smooth(values: &mut [f32], length: usize, at: &dyn Fn(usize) -> usize) {
    let reach = length.div_ceil(REACH);
    let mut sums = vec![0.0; length + 1];
    for _ in 0..PASSES {
        (0..length).for_each(|place| sums[place + 1] = sums[place] + f64::from(values[at(place)]));
        for place in 0..length {
            let (start, end) = (place.saturating_sub(reach), length.min(place + reach + 1));
            values[at(place)] = ((sums[end] - sums[start]) / (end - start) as f64) as f32;
        }
    }
}
