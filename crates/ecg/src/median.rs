//! The median of the beats that have the commonest shape.

use std::ops::Range;

use crate::Beat;
use crate::leads::median;

/// One beat that stands for the recording.
#[derive(Clone, Debug)]
pub struct MedianBeat {
    /// Each lead, in its own unit. NaN where every beat has a gap.
    pub leads: Vec<Vec<f32>>,
    /// The median boundaries, as positions in `leads`.
    pub beat: Beat,
    /// Where each of the beats starts in the recording. Each is as long as a lead of `leads`.
    pub starts: Vec<usize>,
}

impl MedianBeat {
    /// The mean over the same beats of anything that is sampled as the leads are, such as a map.
    pub fn mean(&self, values: &[f32]) -> Vec<f32> {
        let length = self.leads.first().map_or(0, Vec::len);
        let sum =
            |at: usize| self.starts.iter().filter_map(|start| values.get(start + at)).sum::<f32>();
        (0..length).map(|at| sum(at) / self.starts.len() as f32).collect()
    }
}

/// None if no beat of the commonest shape is whole.
pub fn median_beat(leads: &[&[f32]], beats: &[Beat], hz: f64) -> Option<MedianBeat> {
    let dominant: Vec<&Beat> = beats.iter().filter(|beat| beat.dominant).collect();
    let p = usual(&dominant, |beat| beat.p.clone());
    let qrs = usual(&dominant, |beat| Some(beat.qrs.clone()))?;
    let t = usual(&dominant, |beat| beat.t.clone());

    let seconds = |time: f64| (time * hz) as isize;
    let first = p.as_ref().map_or(qrs.start - seconds(0.2), |p| p.start - seconds(0.05));
    let last = t.as_ref().map_or(qrs.end + seconds(0.35), |t| t.end + seconds(0.06));
    let length = usize::try_from(last - first).ok()?;
    let recorded = leads.iter().map(|lead| lead.len()).min()?;
    let starts = dominant.iter().filter_map(|beat| beat.centre.checked_add_signed(first));
    let starts: Vec<usize> = starts.filter(|start| start + length <= recorded).collect();
    if starts.is_empty() {
        return None;
    }

    let mut column = Vec::with_capacity(starts.len());
    let mut median_at = |lead: &[f32], at: usize| {
        column.clear();
        column
            .extend(starts.iter().map(|start| lead[start + at]).filter(|value| value.is_finite()));
        median(&mut column)
    };
    let leads =
        leads.iter().map(|lead| (0..length).map(|at| median_at(lead, at)).collect()).collect();
    let placed = |span: Range<isize>| (span.start - first) as usize..(span.end - first) as usize;
    let p = p.map(|p| placed(p.start..p.end.min(qrs.start)));
    let t = t.map(|t| placed(t.start.max(qrs.end)..t.end));
    let beat = Beat { p, qrs: placed(qrs), t, centre: first.unsigned_abs(), dominant: true };
    Some(MedianBeat { leads, beat, starts })
}

/// A wave's median boundaries from the beats' centres, if at least half of the beats have it.
fn usual(beats: &[&Beat], wave: fn(&Beat) -> Option<Range<usize>>) -> Option<Range<isize>> {
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    for beat in beats {
        if let Some(span) = wave(beat) {
            starts.push((span.start as f64 - beat.centre as f64) as f32);
            ends.push((span.end as f64 - beat.centre as f64) as f32);
        }
    }
    let is_usual = !starts.is_empty() && 2 * starts.len() >= beats.len();
    is_usual.then(|| median(&mut starts) as isize..median(&mut ends) as isize)
}
