//! A signal's channels one above another, and the waves and shades of any trace.

use std::ops::Range;

use super::style::{BOLD, GRID, INK, MUTED, Pen, SMALL, colour};
use super::{Sketch, Track, clip};
use crate::order::Order;
use crate::plot::figure::Stroke;
use crate::plot::{Axis, Colour, Mark, Place, Region, Sheet, Trace};
use crate::stats::extent;
use crate::words::{Number, Text, say};

const LANE: i32 = 64;
/// For each of more than `MANY_LANES`.
const LOW_LANE: i32 = 36;
const MANY_LANES: usize = 8;
/// Columns to a pixel, in each of which a wave keeps only its lowest and highest sample.
const COLUMNS_PER_PIXEL: f64 = 3.0;
/// The trace must stay legible on the strongest shade.
const STRONGEST: f64 = 0.62;
const FAINTEST: f32 = 0.04;

/// Seconds of one lane, and where they are drawn.
pub(super) struct Span {
    pub lane: usize,
    pub times: [f64; 2],
    /// Left, top, right and bottom.
    pub edges: [f64; 4],
}

impl Span {
    fn x(&self, time: f64) -> f64 {
        let ([from, to], [left, _, right, _]) = (self.times, self.edges);
        left + ((time - from) / (to - from)).clamp(0.0, 1.0) * (right - left)
    }

    /// Those of `count` things, each of so many seconds, that it shows.
    fn range(&self, seconds: f64, count: usize) -> Range<usize> {
        let [from, to] = self.times.map(|time| time / seconds);
        ((from + 1e-6) as usize).min(count)..((to - 1e-6).ceil() as usize).min(count)
    }

    pub fn values(&self, trace: &Trace) -> Vec<f64> {
        let samples = &trace.lanes[self.lane].samples;
        let own = samples[self.range(1.0 / trace.hz, samples.len())].iter();
        own.filter(|value| value.is_finite()).map(|&value| value.into()).collect()
    }

    pub fn median(&self, trace: &Trace) -> f64 {
        let mut values = self.values(trace);
        values.order_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or(0.0)
    }
}

impl Sketch<'_> {
    pub(super) fn trace(&mut self, trace: &Trace, top: i32) -> i32 {
        let Some(&page) = trace.pages().get(trace.page) else { return top };
        match (trace.sheet, page) {
            (Sheet::Channels | Sheet::Samples, Some(times)) => self.lanes(trace, times, top),
            _ => self.paper(trace, page, top),
        }
    }

    fn lanes(&mut self, trace: &Trace, times: [f64; 2], mut top: i32) -> i32 {
        let [low, high] = times.map(|time| (trace.start + time) / trace.unit().seconds);
        let track = Track { low, high, from: self.left + 6, to: self.right - 7 };
        let ticks = self.ticks(Axis::Linear, track);
        let height = if trace.lanes.len() > MANY_LANES { LOW_LANE } else { LANE };
        for (index, lane) in trace.lanes.iter().enumerate() {
            let mut span = Span { lane: index, times, edges: [0.0; 4] };
            let [low, high] = extent(span.values(trace));
            let name = lane.name.to_string();
            let range = (low <= high).then(|| {
                let [low, high] = [low, high].map(|end| Number::rounded(end, 3));
                say!(trace_range, low, high, unit = &lane.unit).to_string()
            });
            let range = range.unwrap_or_default();
            let taken = self.text((track.to, top + 11), range.trim(), Pen::right(SMALL, MUTED));
            let room = (track.to - track.from - taken - 8).max(24);
            top = self.paragraph((track.from, top + 11), &name, Pen::left(BOLD, INK), room) - 7;

            span.edges =
                [track.from, top, track.to, top + height].map(|edge| f64::from(edge) + 0.5);
            for tick in &ticks {
                self.rectangle((tick.pixel, top), (tick.pixel + 1, top + height), GRID);
            }
            self.rectangle((track.from, top + height), (track.to, top + height + 1), GRID);
            self.shades(trace, &span);
            let y = Track::around([low, high], top + height, top);
            self.wave(trace, &span, &|value| y.exactly(value), span.edges);
            top += height;
        }
        for tick in &ticks {
            self.tick_label(tick, top);
        }
        let label = say!(trace_axis, unit = trace.unit().name);
        let below = self.axis_foot(&label, track, top);
        self.trace_key(trace, below)
    }

    /// With what each stretch says when it is pointed at.
    pub(super) fn shades(&mut self, trace: &Trace, span: &Span) {
        let lane = &trace.lanes[span.lane];
        let [_, top, _, bottom] = span.edges;
        for stretch in &trace.stretches {
            let [left, right] = [stretch.from, stretch.to].map(|time| span.x(time).round() as i32);
            let tooltip = lane.tooltips.get(stretch.part).filter(|_| left < right);
            self.regions.extend(tooltip.map(|tooltip| Region {
                left,
                top: top as i32,
                width: right - left,
                height: (bottom - top) as i32,
                tooltip: Text::clone(tooltip),
                patient: None,
            }));
        }
        let Some(key) = trace.key.as_ref().filter(|_| trace.is_shaded) else { return };
        for index in span.range(trace.shade_seconds, lane.shades.len()) {
            let shade = lane.shades[index];
            if shade.abs() >= FAINTEST {
                let time = |edge: usize| (edge as f64 * trace.shade_seconds).min(trace.seconds());
                let [left, right] = [index, index + 1].map(|edge| span.x(time(edge)));
                self.shade([left, top + 1.0, right, bottom - 1.0], shade, colour(key.tone(shade)));
            }
        }
    }

    pub(super) fn shade(&mut self, edges: [f64; 4], shade: f32, colour: Colour) {
        let [left, top, right, bottom] = edges;
        let corners = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
        // The accent is the darkest of the tones.
        let strongest = if colour == Colour::Accent { 0.6 * STRONGEST } else { STRONGEST };
        let opacity = (100.0 * strongest * f64::from(shade.abs().min(1.0))).round() / 100.0;
        self.marks.push(Mark::Polygon { corners, colour, opacity });
    }

    /// However many samples there are, no peak is lost and the points are few. A gap breaks the line.
    pub(super) fn wave(
        &mut self,
        trace: &Trace,
        span: &Span,
        height: &dyn Fn(f64) -> f64,
        edges: [f64; 4],
    ) {
        let samples = &trace.lanes[span.lane].samples;
        let range = span.range(1.0 / trace.hz, samples.len());
        let per_pixel =
            (span.times[1] - span.times[0]) * trace.hz / (span.edges[2] - span.edges[0]);
        let column = ((per_pixel / COLUMNS_PER_PIXEL) as usize).max(1);
        let mut first = range.start;
        for run in samples[range].split(|value| !value.is_finite()) {
            let mut points: Vec<Place> = Vec::new();
            for (start, values) in (first..).step_by(column).zip(run.chunks(column)) {
                let (mut lowest, mut highest) = (0, 0);
                for (index, &value) in values.iter().enumerate() {
                    lowest = if value < values[lowest] { index } else { lowest };
                    highest = if value > values[highest] { index } else { highest };
                }
                points.extend([lowest.min(highest), lowest.max(highest)].map(|index| {
                    (span.x((start + index) as f64 / trace.hz), height(values[index].into()))
                }));
            }
            first += run.len() + 1;
            let stroke = Stroke { width: 1.1, colour: INK, dashes: &[] };
            let runs = clip::runs(&points, edges).into_iter();
            self.marks.extend(runs.map(|points| Mark::Line { points, stroke }));
        }
    }

    pub(super) fn hairline(&mut self, from: Place, to: Place, colour: Colour) {
        let stroke = Stroke { width: 0.6, colour, dashes: &[] };
        self.marks.push(Mark::Line { points: vec![from, to], stroke });
    }

    pub(super) fn trace_key(&mut self, trace: &Trace, top: i32) -> i32 {
        match &trace.key {
            Some(key) if trace.is_shaded => self.shade_key(key, top),
            _ => top,
        }
    }
}
