//! Finds the QRS complexes, as bursts of speed in all leads together.

use crate::Unsure;
use crate::leads::{highest, maximum, median, median_count, ms, smoothed};
use crate::trace::{BLOCK, Trace};

/// The ventricles cannot beat again sooner.
const REFRACTORY: usize = ms(200);
const LEAST_HEIGHT: f32 = 0.3;
/// How many times faster than the stretches between them the usual complex must be.
const LEAST_CONTRAST: f32 = 3.0;

struct Burst {
    at: usize,
    /// From 0 for the stretches between beats to 1 for the usual beat nearby.
    height: f32,
}

/// The middle of each complex.
pub fn find(trace: &Trace) -> Result<Vec<usize>, Unsure> {
    let speeds = smoothed(&trace.leads.speeds(ms(8)), ms(40));
    let bursts = bursts(&speeds)?;
    let mut peaks: Vec<usize> =
        bursts.iter().filter(|burst| burst.height > LEAST_HEIGHT).map(|burst| burst.at).collect();
    let interval = median_count(&mut peaks.windows(2).map(|pair| pair[1] - pair[0]))
        .ok_or(Unsure::FewBeats)?;

    // A pause may hide a small beat.
    let small: Vec<&Burst> =
        bursts.iter().filter(|burst| burst.height > LEAST_HEIGHT / 2.0).collect();
    for pause in (1..peaks.len()).rev() {
        let (from, to) = (peaks[pause - 1], peaks[pause]);
        let [first, end] = [from + ms(400), to.saturating_sub(ms(300))]
            .map(|at| small.partition_point(|it| it.at < at));
        if 2 * (to - from) > 3 * interval && first < end {
            peaks.insert(pause, small[highest(first..end, &|place| small[place].height)].at);
        }
    }
    Ok(peaks)
}

fn bursts(speeds: &[f32]) -> Result<Vec<Burst>, Unsure> {
    let tops: Vec<f32> = speeds.chunks(BLOCK).map(maximum).collect();
    let floors: Vec<f32> = speeds.chunks(BLOCK).map(floor).collect();
    let nearby = |blocks: &[f32], at: usize| {
        let block = at / BLOCK;
        median(&mut blocks[block.saturating_sub(4)..blocks.len().min(block + 5)].to_vec())
    };
    let usual = median(&mut tops.iter().copied().filter(|&top| top > 0.0).collect::<Vec<_>>());
    if usual < LEAST_CONTRAST * median(&mut floors.clone()) {
        return Err(Unsure::Unclear);
    }

    let around = |at: usize, before: usize, after: usize| {
        at.saturating_sub(before)..speeds.len().min(at + after + 1)
    };
    let is_top =
        |at: usize, reach: usize| highest(around(at, reach, reach), &|other| speeds[other]) == at;
    let mut bursts = Vec::new();
    for at in (0..speeds.len()).filter(|&at| is_top(at, 1) && is_top(at, REFRACTORY)) {
        // Much slower than what is just before or after it, a burst is a T wave or a P wave.
        let is_wave = speeds[at] < 0.55 * maximum(&speeds[around(at, ms(400), ms(280))]);
        let (floor, top) = (nearby(&floors, at), nearby(&tops, at).max(usual / 4.0));
        if !is_wave && top > floor {
            bursts.push(Burst { at, height: (speeds[at] - floor) / (top - floor) });
        }
    }
    Ok(bursts)
}

/// The lower quartile, which is between complexes even at a fast rate.
fn floor(speeds: &[f32]) -> f32 {
    let mut speeds = speeds.to_vec();
    let half = speeds.len().div_ceil(2);
    median(&mut speeds);
    median(&mut speeds[..half])
}
