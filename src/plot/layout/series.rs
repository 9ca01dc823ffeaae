//! A graph's lines, dots and bars.

use plotters::style::{RGBColor, WHITE};

use super::Sketch;
use super::graph::{Frame, ROW};
use super::style::{COOL, GUIDE, INK, WARM, blend, colour};
use crate::plot::{Mark, Point, Region, Series, Style, Tone};

const DASH: f64 = 5.0;
/// How near a point the pointer must be.
const REACH: i32 = 8;

impl Frame {
    fn pixel(self, point: &Point) -> (i32, i32) {
        (self.x.at(point.x), self.y.at(point.y))
    }
}

impl Sketch<'_> {
    pub(super) fn series(&mut self, series: &Series, frame: Frame, is_shaded: bool) {
        if matches!(series.style, Style::Line | Style::Dashed | Style::Banded) {
            self.curve(series, frame);
        }
        let own = colour(series.tone);
        for point in series.points.iter().filter(|point| point.is_drawn()) {
            let (x, y) = frame.pixel(point);
            match series.style {
                Style::Dots if is_shaded => {
                    self.dot(
                        (x, y),
                        2,
                        point.shade.map_or(GUIDE, |shade| blend(COOL, WARM, shade)),
                    );
                }
                Style::Dots => self.dot((x, y), 2, own),
                Style::Markers => {
                    self.dot((x, y), 6, WHITE);
                    self.dot((x, y), 5, own);
                }
                Style::Bars => {
                    let zero = frame.x.at(0.0);
                    self.rectangle((zero.min(x), y - 8), (zero.max(x) + 1, y + 8), own);
                }
                Style::Line | Style::Dashed | Style::Banded => {}
            }
            if series.style == Style::Bars {
                self.interval(point, frame, INK);
                self.band(y - ROW / 2, ROW, &point.tooltip);
            } else {
                self.interval(point, frame, own);
                self.tooltip(point, (x, y));
            }
        }
    }

    fn curve(&mut self, series: &Series, frame: Frame) {
        let is_faint = series.tone == Tone::Faint;
        let width = if is_faint { 1 } else { 2 };
        // Faint dashes would hardly show.
        let is_darkened = is_faint && series.style == Style::Dashed;
        let colour = if is_darkened { GUIDE } else { colour(series.tone) };
        for run in series.points.split(|point| !point.is_drawn()) {
            let mut corners: Vec<_> = run.iter().map(|point| frame.pixel(point)).collect();
            corners.dedup();
            self.line(corners, series.style, width, colour);
        }
    }

    fn interval(&mut self, point: &Point, frame: Frame, colour: RGBColor) {
        let finite = point.span.filter(|span| span.iter().all(|end| end.is_finite()));
        let Some([low, high]) = finite else { return };
        let (x, y) = frame.pixel(point);
        if frame.is_named {
            self.rectangle((frame.x.at(low), y - 1), (frame.x.at(high) + 1, y + 1), colour);
        } else {
            self.rectangle((x - 1, frame.y.at(high)), (x + 1, frame.y.at(low)), colour);
        }
    }

    fn tooltip(&mut self, point: &Point, (x, y): (i32, i32)) {
        if point.tooltip.is_empty() {
            return;
        }
        self.regions.push(Region {
            left: x - REACH,
            top: y - REACH,
            width: 2 * REACH,
            height: 2 * REACH,
            tooltip: point.tooltip.clone(),
            patient: point.patient,
        });
    }

    pub(super) fn line(
        &mut self,
        points: Vec<(i32, i32)>,
        style: Style,
        width: u32,
        colour: RGBColor,
    ) {
        if style == Style::Line {
            self.marks.push(Mark::Line { points, width, colour });
            return;
        }
        // Dashes are measured along the whole line, so that they run on round its corners.
        let period = 2.0 * DASH;
        let mut travelled = 0.0;
        for (from, to) in points.iter().zip(points.iter().skip(1)) {
            let across = f64::from(to.0 - from.0);
            let down = f64::from(to.1 - from.1);
            let length = across.hypot(down);
            let at = |along: f64| {
                let share = ((along - travelled) / length).clamp(0.0, 1.0);
                (from.0 + (share * across).round() as i32, from.1 + (share * down).round() as i32)
            };
            for dash in (travelled / period) as i32..=((travelled + length) / period) as i32 {
                let start = f64::from(dash) * period;
                let points = vec![at(start), at(start + DASH)];
                self.marks.push(Mark::Line { points, width, colour });
            }
            travelled += length;
        }
    }
}
