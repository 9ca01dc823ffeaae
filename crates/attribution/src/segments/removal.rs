//! What stands in for a removed segment.

use serde::{Deserialize, Serialize};

use super::Segments;
use crate::{Layout, Values};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Removal {
    /// A signal is bridged by a straight line, since a constant would add two steps that the
    /// network could react to. A whole channel, and any other input, takes the baseline's values.
    #[default]
    Interpolation,
    Baseline,
}

impl Segments {
    /// The case with only the segments that are `kept`.
    pub fn keeping(
        &self,
        kept: &[bool],
        inputs: &[Vec<f32>],
        baseline: &[Vec<f32>],
        layouts: &[Layout],
        removal: Removal,
    ) -> Values {
        let mut changed = inputs.to_vec();
        for (input, values) in changed.iter_mut().enumerate() {
            let labels = &self.labels[input];
            let is_kept = |index: usize| kept.get(labels[index] as usize) != Some(&false);
            for (index, value) in values.iter_mut().enumerate() {
                if !is_kept(index) {
                    *value = baseline[input][index];
                }
            }
            let layout = &layouts[input];
            if removal == Removal::Interpolation && layout.is_signal() {
                (0..layout.channels).for_each(|channel| bridge(values, layout, channel, &is_kept));
            }
        }
        changed
    }
}

/// As NumPy's `interp`: a gap at either end holds its one neighbour's value.
fn bridge(values: &mut [f32], layout: &Layout, channel: usize, is_kept: &dyn Fn(usize) -> bool) {
    let samples = layout.positions();
    let at = |sample: usize| layout.index(channel, sample);
    let mut start = 0;
    for end in (0..samples).filter(|&sample| is_kept(at(sample))).chain([samples]) {
        if start < end {
            let before = start.checked_sub(1).map(|sample| values[at(sample)]);
            let after = (end < samples).then(|| values[at(end)]);
            let Some((from, to)) = before.or(after).zip(after.or(before)) else { return };
            let slope = (to - from) / (end - start + 1) as f32;
            (start..end).for_each(|it| values[at(it)] = from + slope * (it - start + 1) as f32);
        }
        start = end + 1;
    }
}
