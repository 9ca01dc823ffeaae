//! A beat, and the name of each of its parts.

use std::ops::Range;

use serde::Serialize;

/// One heartbeat. Its waves are in order, and overlap neither each other nor another beat's.
#[derive(Clone, Debug, PartialEq)]
pub struct Beat {
    /// None where no P wave goes with the beat: atrial fibrillation, a ventricular beat, or the start of the recording.
    pub p: Option<Range<usize>>,
    pub qrs: Range<usize>,
    /// None where the T wave is flat, or the recording ends before it does.
    pub t: Option<Range<usize>>,
    /// The point of the QRS complex on which beats of one shape line up.
    pub centre: usize,
    /// Whether the beat has the recording's commonest shape. A ventricular ectopic beat has not.
    pub dominant: bool,
}

/// Why no waves are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Unsure {
    /// The rate is below [`crate::LOWEST_HZ`].
    LowRate,
    /// There are fewer than two whole beats.
    FewBeats,
    /// What was found does not look like heartbeats: noise, fibrillation of the ventricles, or another kind of signal.
    Unclear,
}

/// A part of the heart's cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Wave {
    P,
    /// The segment from the end of P to the start of QRS.
    Pr,
    Qrs,
    St,
    T,
    /// The rest, which includes any wave that was not found.
    Between,
}

impl Wave {
    /// In order of time, which is also that of `wave as usize`.
    pub const ALL: [Self; 6] = [Self::P, Self::Pr, Self::Qrs, Self::St, Self::T, Self::Between];
}

impl Beat {
    /// The beat's waves and the segments between them, in order.
    pub fn parts(&self) -> Vec<(Wave, Range<usize>)> {
        let mut parts = Vec::with_capacity(5);
        if let Some(p) = &self.p {
            parts.extend([(Wave::P, p.clone()), (Wave::Pr, p.end..self.qrs.start)]);
        }
        parts.push((Wave::Qrs, self.qrs.clone()));
        if let Some(t) = &self.t {
            parts.extend([(Wave::St, self.qrs.end..t.start), (Wave::T, t.clone())]);
        }
        parts
    }
}

/// The wave that each of `samples` samples is in.
pub fn waves(beats: &[Beat], samples: usize) -> Vec<Wave> {
    let mut labels = vec![Wave::Between; samples];
    for (wave, span) in beats.iter().flat_map(Beat::parts) {
        labels.iter_mut().take(span.end).skip(span.start).for_each(|label| *label = wave);
    }
    labels
}
