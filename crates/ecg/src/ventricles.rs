//! Bounds the QRS complex and the T wave of a group's average beat.

use crate::leads::{Leads, WORKING_HZ, highest, maximum, median_count, ms};
use crate::shapes::Group;
use crate::{Beat, Unsure};

/// How far from its centre a complex may reach.
const REACH: usize = ms(160);
/// On the scale of the leads, where a QRS complex is about 1.
const LOWEST_T: f32 = 0.01;

pub fn bound_qrs(leads: &Leads, beats: &mut [Beat], group: &Group) {
    let centres: Vec<usize> = group.iter().map(|&place| beats[place].centre).collect();
    let speeds = leads.mean_around(&centres, REACH, REACH).speeds(1);
    let fastest = maximum(&speeds[REACH - ms(60)..REACH + ms(60)]);
    let (before, after) = speeds.split_at(REACH);
    let before: Vec<f32> = before.iter().rev().copied().collect();
    let start = until_quiet(&before, 0.06 * fastest) + ms(4);
    let end = until_quiet(after, 0.1 * fastest);
    for &place in group {
        let centre = beats[place].centre;
        beats[place].qrs = centre.saturating_sub(start)..centre + end;
    }
}

/// How long it is until the speed stays below `slow`, allowing for the noise that it never falls below.
fn until_quiet(speeds: &[f32], slow: f32) -> usize {
    let stretches = || speeds[ms(20)..].windows(ms(16)).map(maximum);
    let least = stretches().fold(f32::MAX, f32::min);
    ms(20) + stretches().position(|speed| speed <= slow + 1.5 * least).unwrap_or(0)
}

/// No heart's usual complex is wider than this, but the pulse in another kind of signal is.
pub fn check(beats: &[Beat]) -> Result<(), Unsure> {
    let width =
        median_count(&mut beats.iter().filter(|beat| beat.dominant).map(|beat| beat.qrs.len()));
    if width.is_some_and(|width| width <= ms(240)) { Ok(()) } else { Err(Unsure::Unclear) }
}

pub fn bound_t(leads: &Leads, beats: &mut [Beat], group: &Group) {
    let room =
        |place: usize| Some(beats.get(place + 1)?.qrs.start.saturating_sub(beats[place].centre));
    let usual = median_count(
        &mut (0..beats.len()).skip(group[0].saturating_sub(8)).take(32).filter_map(room),
    );
    let usual = usual.unwrap_or(ms(800));
    let own = median_count(&mut group.iter().filter_map(|&place| room(place))).unwrap_or(usual);
    // The QT interval grows with the square root of the cycle, and the next P wave needs room.
    let longest = (0.55 * ((usual.min(ms(1500)) * WORKING_HZ) as f32).sqrt()) as usize;
    let last = longest.min(own * 4 / 5);
    let is_clear =
        |place: usize| room(place).unwrap_or(leads.length() - beats[place].centre) >= last;
    let centres: Vec<usize> =
        group.iter().filter(|&&place| is_clear(place)).map(|&place| beats[place].centre).collect();
    let first = beats[group[0]].qrs.end - beats[group[0]].centre + ms(24);
    if centres.is_empty() || last < first + ms(80) {
        return;
    }

    let mean = leads.mean_around(&centres, 0, last + 1).smoothed(ms(12));
    let speeds = mean.speeds(ms(8));
    let (peak, height) = mean.hump(first..last, ms(76));
    if height < LOWEST_T {
        return;
    }
    let rise = highest(first.max(peak.saturating_sub(ms(80)))..peak, &|at| speeds[at]);
    let fall = highest(peak..last.min(peak + ms(100)), &|at| speeds[at]);
    let start = mean.foot(rise, first, ms(200));
    let end = mean.foot(fall, last, ms(160));
    for &place in group {
        let centre = beats[place].centre;
        beats[place].t = Some(centre + start..centre + end);
    }
}
