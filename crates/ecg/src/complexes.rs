//! Finds the QRS complexes, as bursts of slope in all leads together.

use crate::Unsure;
use crate::trace::{Trace, samples};

pub fn find(trace: &Trace) -> Result<Vec<usize>, Unsure> {
    let slope = |at: usize| trace.leads.iter().map(|lead| (lead[at] - lead[at.saturating_sub(4)]).abs()).sum();
    let slopes: Vec<f32> = (0..trace.length).map(slope).collect();
    let floor = 0.4 * slopes.iter().copied().fold(0.0, f32::max);
    let is_peak = |&at: &usize| {
        let near = at.saturating_sub(samples(200))..(at + samples(200)).min(trace.length);
        slopes[at] > floor && near.into_iter().all(|other| (slopes[other], other) <= (slopes[at], at))
    };
    let peaks: Vec<usize> = (0..trace.length).filter(is_peak).collect();
    if peaks.len() < 2 { Err(Unsure::FewBeats) } else { Ok(peaks) }
}
