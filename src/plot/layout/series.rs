//! A graph's lines, bands, dots and bars.

use super::graph::Frame;
use super::style::{GROUND, GUIDE, INK, Shape, colour, stroke};
use super::{Sketch, clip};
use crate::plot::figure::{Place, Stroke};
use crate::plot::{Colour, Mark, Point, Region, Series, Style, Tone};

pub const BAND_OPACITY: f64 = 0.16;
pub const MARKER: f64 = 4.2;
const DOT: f64 = 2.0;
/// Half the bar across the end of an interval.
const CAP: f64 = 3.0;
/// How near a point the pointer must be.
const REACH: i32 = 8;

impl Frame {
    pub fn place_of(&self, point: &Point) -> Place {
        self.place(point.x, point.y)
    }

    /// The ends of a point's interval, if it has one.
    pub fn ends_of(&self, point: &Point) -> Option<[Place; 2]> {
        let span = point.span.filter(|span| span.iter().all(|end| end.is_finite()))?;
        let place =
            |end| if self.is_named() { self.place(end, point.y) } else { self.place(point.x, end) };
        Some(span.map(place))
    }

    fn holds(&self, place: Place) -> bool {
        clip::segment(place, place, self.edges()).is_some()
    }
}

impl Sketch<'_> {
    /// The band around a line. It breaks where a point has no interval.
    pub(super) fn ribbon(&mut self, series: &Series, frame: &Frame) {
        if series.style != Style::Banded {
            return;
        }
        let [left, top, right, bottom] = frame.edges();
        let ends_of = |point: &Point| frame.ends_of(point).filter(|_| point.is_drawn());
        for run in series.points.split(|point| ends_of(point).is_none()) {
            let ends: Vec<_> = run.iter().filter_map(ends_of).collect();
            let side = |end: usize| ends.iter().map(move |ends| ends[end]);
            let outline: Vec<_> = side(0).chain(side(1).rev()).collect();
            // Each edge gets a corner where it leaves the frame, so that what is inside keeps its slope.
            let mut corners = Vec::new();
            for pair in outline.windows(2) {
                let inside = clip::segment(pair[0], pair[1], frame.edges());
                let along =
                    [pair[0]].into_iter().chain(inside.into_iter().flatten()).chain([pair[1]]);
                corners.extend(along.map(|(x, y)| (x.clamp(left, right), y.clamp(top, bottom))));
            }
            corners.dedup_by(|a, b| (a.0 - b.0).abs() + (a.1 - b.1).abs() < 0.1);
            if ends.len() > 1 {
                let colour = colour(series.tone);
                self.marks.push(Mark::Polygon { corners, colour, opacity: BAND_OPACITY });
            }
        }
    }

    pub(super) fn series(&mut self, series: &Series, frame: &Frame, is_shaded: bool) {
        if series.style.is_line() {
            let stroke = stroke(series.tone, series.style);
            for run in series.points.split(|point| !point.is_drawn()) {
                let places: Vec<_> = run.iter().map(|point| frame.place_of(point)).collect();
                for points in clip::runs(&places, frame.edges()) {
                    self.marks.push(Mark::Line { points, stroke });
                }
            }
        }
        let own = colour(series.tone);
        let shape = Shape::of(series.tone);
        let is_shaded = is_shaded && !matches!(series.tone, Tone::Nth(_));
        for point in series.points.iter().filter(|point| point.is_drawn()) {
            let place = frame.place_of(point);
            if series.style == Style::Bars {
                self.bar_from_zero(point, frame, own);
                continue;
            }
            if series.style != Style::Banded {
                self.interval(point, frame, own);
            }
            if !frame.holds(place) {
                continue;
            }
            match (series.style, point.shade) {
                (Style::Dots, Some(shade)) if is_shaded => {
                    self.symbol(place, DOT, shape, Colour::Shade(shade))
                }
                (Style::Dots, None) if is_shaded => self.symbol(place, DOT, Shape::Cross, GUIDE),
                (Style::Dots, _) => self.symbol(place, DOT, shape, own),
                (Style::Markers, _) => {
                    self.symbol(place, MARKER + 1.0, shape, GROUND);
                    self.symbol(place, MARKER, shape, own);
                }
                _ => {}
            }
            self.tooltip(point, place);
        }
    }

    fn bar_from_zero(&mut self, point: &Point, frame: &Frame, colour: Colour) {
        let [left, _, right, _] = frame.edges();
        let (end, y) = frame.place_of(point);
        let [zero, end] = [frame.x.exactly(0.0), end].map(|x| x.clamp(left, right));
        // A bar of nothing still shows.
        let [from, to] = [zero.min(end) - 0.5, zero.max(end) + 0.5];
        let corners = vec![(from, y - 8.0), (to, y - 8.0), (to, y + 8.0), (from, y + 8.0)];
        self.marks.push(Mark::Polygon { corners, colour, opacity: 1.0 });
        self.interval(point, frame, INK);
        self.band(y as i32 - frame.row_height / 2, frame.row_height, &point.tooltip);
    }

    /// An end that is cut off has no cap.
    fn interval(&mut self, point: &Point, frame: &Frame, colour: Colour) {
        let Some(ends) = frame.ends_of(point) else { return };
        let Some(shown) = clip::segment(ends[0], ends[1], frame.edges()) else { return };
        let stroke = Stroke { width: 1.3, colour, dashes: &[] };
        self.marks.push(Mark::Line { points: shown.into(), stroke });
        let (across, down) = if frame.is_named() { (0.0, CAP) } else { (CAP, 0.0) };
        for (x, y) in ends.into_iter().filter(|&end| frame.holds(end)) {
            let points = vec![(x - across, y - down), (x + across, y + down)];
            self.marks.push(Mark::Line { points, stroke });
        }
    }

    /// Each shape has about the ink of a disc of that radius.
    pub(super) fn symbol(&mut self, at: Place, radius: f64, shape: Shape, colour: Colour) {
        let corner = |&(x, y): &(i8, i8)| {
            (at.0 + f64::from(x) * radius / 10.0, at.1 + f64::from(y) * radius / 10.0)
        };
        self.marks.push(match shape.corners() {
            [] => Mark::Dot { at, radius, colour },
            tenths => {
                Mark::Polygon { corners: tenths.iter().map(corner).collect(), colour, opacity: 1.0 }
            }
        });
    }

    fn tooltip(&mut self, point: &Point, (x, y): Place) {
        if point.tooltip.is_empty() || self.is_printed {
            return;
        }
        self.regions.push(Region {
            left: x as i32 - REACH,
            top: y as i32 - REACH,
            width: 2 * REACH,
            height: 2 * REACH,
            tooltip: point.tooltip.clone(),
            patient: point.patient,
        });
    }
}
