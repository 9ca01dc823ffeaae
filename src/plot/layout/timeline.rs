//! A history. Above, each visit's total and each measure along time. Below, the visits as a list, which any width suits.

use std::ops::Range;

use super::style::{BOLD, FAINT, GAP, GRID, GUIDE, INK, MUTED, NOTE, Pen, SMALL, colour};
use super::{Sketch, Track};
use crate::plot::figure::Stroke;
use crate::plot::{Bar, Colour, Mark, MeasureCourse, Region, ShadeKey, Share, Stop, Timeline};
use crate::stats::extent;
use crate::words::Text;

const STRIP: i32 = 56;
const LANE: i32 = 34;
/// From the rail to the names.
const INDENT: i32 = 16;
const WIDEST_BARS: i32 = 260;

/// Where the list's columns are.
struct Columns {
    names: i32,
    track: Track,
    figures_end: i32,
}

fn ink(key: &ShadeKey, value: f64) -> Colour {
    colour(key.tone(value as f32))
}

impl Sketch<'_> {
    pub(super) fn timeline(&mut self, timeline: &Timeline, mut top: i32) -> i32 {
        let page = timeline.pages().into_iter().nth(timeline.page).flatten();
        if timeline.stops.len() > 1 {
            let track = Track::around(timeline.times.iter().copied(), self.left, self.right);
            let chosen = page.clone().filter(|_| !timeline.digest.is_empty());
            top = self.totals(timeline, chosen, track, top);
            for course in &timeline.courses {
                top = self.course(timeline, course, track, top);
            }
            for tick in self.ticks(timeline.axis, track) {
                self.tick_label(&tick, top);
            }
            top = self.axis_foot(&timeline.axis_label, track, top);
        }
        let stops = page.map_or(&timeline.digest[..], |visits| &timeline.stops[visits]);
        let columns = self.list_columns(timeline, stops);
        for stop in stops {
            top = self.stop(stop, &timeline.key, &columns, top);
        }
        self.key_with(&timeline.key, top + 8, |sketch, edges, _, tone| {
            let [left, top, right, bottom] = edges.map(|edge| edge as i32);
            sketch.rectangle((left, top), (right, bottom), colour(tone));
        })
    }

    /// A stem for each visit, over a band for those that are `chosen`.
    fn totals(
        &mut self,
        timeline: &Timeline,
        chosen: Option<Range<usize>>,
        track: Track,
        top: i32,
    ) -> i32 {
        let heading = timeline.heading.to_string();
        let top = self.paragraph((self.left, top + 9), &heading, NOTE, self.room()) - 4;
        let totals = timeline.stops.iter().map(|stop| stop.total.value);
        let height = Track::around(totals.chain([0.0]), top + STRIP, top);
        if let Some(visits) = chosen {
            let [from, to] = [visits.start, visits.end - 1].map(|at| track.at(timeline.times[at]));
            self.rectangle((from - 4, top), (to + 5, top + STRIP + 4), GRID);
        }
        let zero = height.at(0.0);
        self.rectangle((track.from, zero), (track.to, zero + 1), FAINT);
        let half = (self.room() / (4 * timeline.stops.len() as i32)).clamp(1, 4);
        for (Stop { total, .. }, &time) in timeline.stops.iter().zip(&timeline.times) {
            let (x, tip) = (track.at(time), height.at(total.value));
            let colour = if tip == zero { GUIDE } else { ink(&timeline.key, total.value) };
            self.rectangle((x - half, tip.min(zero - 1)), (x + half, tip.max(zero + 2)), colour);
            self.pointable((x, top), STRIP, &total.tooltip);
        }
        top + STRIP + 6
    }

    /// The values as a line, with a dot whose size is its share.
    fn course(
        &mut self,
        timeline: &Timeline,
        course: &MeasureCourse,
        track: Track,
        top: i32,
    ) -> i32 {
        let top = self.paragraph((self.left, top + 9), &course.name.to_string(), NOTE, self.room());
        let values = course.readings.iter().map(|reading| reading.2);
        let height = Track::around(values, top + LANE - 6, top - 2);
        let place = |&(visit, _, value): &(usize, usize, f64)| {
            (track.exactly(timeline.times[visit]), height.exactly(value))
        };
        let points = course.readings.iter().map(place).collect();
        let stroke = Stroke { width: 1.0, colour: GUIDE, dashes: &[] };
        self.marks.push(Mark::Line { points, stroke });
        let all = timeline.stops.iter().flat_map(|stop| &stop.entries);
        let largest = all.fold(f64::MIN_POSITIVE, |most, entry| entry.value.abs().max(most));
        for reading in &course.readings {
            let share = &timeline.stops[reading.0].entries[reading.1];
            let size = (share.value.abs() / largest).sqrt();
            let colour = if size < 0.2 { GUIDE } else { ink(&timeline.key, share.value) };
            let at = place(reading);
            self.marks.push(Mark::Dot { at, radius: 1.5 + 3.5 * size, colour });
            self.pointable((at.0 as i32, top - 6), LANE + 4, &share.tooltip);
        }
        top + LANE
    }

    /// Where several overlap, the nearest is pointed at.
    fn pointable(&mut self, (x, top): (i32, i32), height: i32, tooltip: &Text) {
        let width = 16;
        let left = (x - width / 2).clamp(0, (self.right - width).max(0));
        let tooltip = tooltip.clone();
        self.regions.push(Region { left, top, width, height, tooltip, patient: None });
    }

    /// Every page has the same scale.
    fn list_columns(&self, timeline: &Timeline, stops: &[Stop]) -> Columns {
        fn shares(stop: &Stop) -> impl Iterator<Item = &Share> {
            stop.entries.iter().chain([&stop.total])
        }
        let widest = |text: fn(&Share) -> &Text| {
            let all = stops.iter().flat_map(shares);
            all.map(|share| self.width(&text(share).to_string(), BOLD)).max().unwrap_or(0)
        };
        let figures = widest(|share| &share.figure);
        let free = self.room() - INDENT - figures - GAP;
        let names = widest(|share| &share.name).min(free * 3 / 4);
        let from = self.left + INDENT + names + GAP / 2;
        let to = from + (free - names).clamp(1, WIDEST_BARS);
        let all = timeline.stops.iter().chain(&timeline.digest).flat_map(shares);
        let ends = extent(all.map(|share| share.value).chain([0.0]));
        Columns { names, track: Track::around(ends, from, to), figures_end: to + GAP / 2 + figures }
    }

    fn stop(&mut self, stop: &Stop, key: &ShadeKey, columns: &Columns, top: i32) -> i32 {
        let rail = self.left + 5;
        self.rectangle((rail + INDENT - 5, top + 2), (columns.figures_end, top + 3), GRID);
        let mut bottom = self.share(&stop.total, true, key, columns, top + 5);
        for entry in &stop.entries {
            bottom = self.share(entry, false, key, columns, bottom);
        }
        self.rectangle((rail, top), (rail + 1, bottom), GUIDE);
        if !stop.total.is_rest {
            self.dot((rail, top + 15), 4, INK);
        }
        bottom
    }

    fn share(
        &mut self,
        share: &Share,
        is_total: bool,
        key: &ShadeKey,
        columns: &Columns,
        top: i32,
    ) -> i32 {
        let font = if is_total && !share.is_rest { BOLD } else { SMALL };
        let pen = Pen::left(font, if share.is_rest { MUTED } else { INK });
        let middle = top + 10;
        let name = share.name.to_string();
        let bottom = self.paragraph((self.left + INDENT, middle), &name, pen, columns.names) - 6;
        let zero = columns.track.at(0.0);
        self.rectangle((zero, top), (zero + 1, bottom), FAINT);
        // A visit's total has its stem above, and a bar here would seem to count twice.
        let is_visible = columns.track.at(share.value) != zero;
        if is_visible && (!is_total || share.is_rest) {
            let bar = Bar {
                label: Text::default(),
                detail: Text::default(),
                from: 0.0,
                to: share.value,
                effect: Text::default(),
                tone: key.tone(share.value as f32),
                tooltip: Text::default(),
            };
            self.bar(&bar, columns.track, middle, 6);
        }
        let colour = if is_visible { ink(key, share.value) } else { MUTED };
        self.text(
            (columns.figures_end, middle),
            &share.figure.to_string(),
            Pen::right(font, colour),
        );
        self.band(top, bottom - top, &share.tooltip);
        bottom
    }
}
