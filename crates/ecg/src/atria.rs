//! Finds the P wave: a hump before the QRS complex that is the same from beat to beat, as fibrillation's are not.

use std::ops::Range;

use crate::Beat;
use crate::leads::{Leads, highest, likeness, median, median_count, ms};
use crate::shapes::Group;

/// How long before its QRS complex a P wave may start.
const EARLIEST: usize = ms(400);
/// The last stretch before the complex is left out, since its first slope or a pacemaker's spike would pass for P.
const PR_SEGMENT: usize = ms(40);
/// How far a beat's PR interval may be from the usual one.
const SHIFT: usize = ms(24);
/// On the scale of the leads, where a QRS complex is about 1.
const LOWEST_P: f32 = 0.02;
/// Fewer beats than this may be alike by chance.
const FEWEST: usize = 3;

/// A group's average P wave.
struct Template {
    /// Counted from [`EARLIEST`] before the complex.
    span: Range<usize>,
    shape: Vec<f32>,
}

pub fn bound_p(leads: &Leads, beats: &mut [Beat], groups: &[Group]) {
    let leads = leads.smoothed(ms(4));
    let templates: Vec<_> = groups.iter().map(|group| template(&leads, beats, group)).collect();
    for (group, own) in groups.iter().zip(&templates) {
        // A beat of a rare shape may still follow the usual P wave, but it must show that more clearly.
        let (template, least) = match (own, &templates[0]) {
            (Some(own), _) => (own, 0.4),
            (None, Some(usual)) => (usual, 0.7),
            (None, None) => continue,
        };
        for &place in group {
            beats[place].p = find(&leads, beats, place, template, least);
        }
    }
}

/// How much of the time before a beat's complex is free of the beat before.
fn room(beats: &[Beat], place: usize) -> usize {
    let previous = place.checked_sub(1).map(|previous| &beats[previous]);
    let taken =
        previous.map_or(0, |beat| beat.t.as_ref().map_or(beat.qrs.end + ms(200), |t| t.end));
    beats[place].qrs.start.saturating_sub(taken).min(EARLIEST)
}

fn template(leads: &Leads, beats: &[Beat], group: &Group) -> Option<Template> {
    let usual = median_count(&mut group.iter().map(|&place| room(beats, place)))?.max(ms(128));
    let is_clear =
        |place: usize| beats[place].qrs.start >= usual && room(beats, place) + ms(60) >= usual;
    let starts: Vec<usize> = group
        .iter()
        .filter(|&&place| is_clear(place))
        .map(|&place| beats[place].qrs.start)
        .collect();
    if starts.len() < FEWEST {
        return None;
    }
    let mean = leads.mean_around(&starts, EARLIEST, 1);
    let (first, last) = (EARLIEST - usual, EARLIEST - PR_SEGMENT);
    let (peak, height) = mean.hump(first..last, ms(60));
    if height < LOWEST_P {
        return None;
    }
    let speeds = mean.speeds(1);
    let is_moving = |at: usize, top: usize| speeds[at] >= 0.6 * speeds[top];
    let (before, after) =
        (first.max(peak.saturating_sub(ms(60)))..peak, peak..last.min(peak + ms(32)));
    let [rise, fall] = [&before, &after].map(|side| highest(side.clone(), &|at| speeds[at]));
    // A notched wave has two steep stretches on a side, and the outer one leads to its foot.
    let rise = before.into_iter().find(|&at| is_moving(at, rise))?;
    let fall = after.into_iter().rfind(|&at| is_moving(at, fall))?;
    let start = mean.foot(rise, first, ms(24));
    let end = mean.foot(fall, last, ms(60));
    let span = start..end;
    if span.len() < ms(40) {
        return None;
    }

    // Each beat is compared with the mean of the others.
    let (shape, count) = (mean.shape(span.clone()), starts.len() as f32);
    let agreement = |&qrs: &usize| {
        let own = leads.shape(qrs + start - EARLIEST..qrs + end - EARLIEST);
        let others: Vec<f32> = shape
            .iter()
            .zip(&own)
            .map(|(mean, own)| (mean * count - own) / (count - 1.0))
            .collect();
        likeness(&own, &others)
    };
    let mut agreements: Vec<f32> = starts.iter().map(agreement).collect();
    let least = if is_irregular(beats, group) { 0.95 } else { 0.6 };
    (median(&mut agreements) > least).then_some(Template { span, shape })
}

/// Whether most cycles differ from the one before, as in fibrillation.
fn is_irregular(beats: &[Beat], group: &Group) -> bool {
    let change = |&place: &usize| {
        let [first, second, third] = beats.get(place.checked_sub(1)?..place + 2)? else {
            return None;
        };
        let (before, after) =
            (second.centre.abs_diff(first.centre), third.centre.abs_diff(second.centre));
        Some(200 * before.abs_diff(after) / (before + after).max(1))
    };
    median_count(&mut group.iter().filter_map(change)).is_some_and(|percent| percent >= 8)
}

/// Where a beat is most like the template, which follows a PR interval that varies.
fn find(
    leads: &Leads,
    beats: &[Beat],
    place: usize,
    template: &Template,
    least: f32,
) -> Option<Range<usize>> {
    let (qrs, width) = (beats[place].qrs.start, template.span.len());
    let expected = (qrs + template.span.start).checked_sub(EARLIEST)?;
    let alike = |start: usize| likeness(&leads.shape(start..start + width), &template.shape);
    let start =
        highest(expected.saturating_sub(SHIFT)..(expected + SHIFT).min(qrs - width) + 1, &alike);
    (alike(start) > least).then_some(start..start + width)
}
