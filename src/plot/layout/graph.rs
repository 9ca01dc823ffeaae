//! Two axes and their grid, for series to be drawn between.

use super::sketch::Graduation;
use super::style::{AXIS_TITLE, FAINT, GRID, GUIDE, INK, Pen, SMALL, TICK, TICK_LENGTH};
use super::{Sketch, Track};
use crate::plot::figure::Place;
use crate::plot::{Axis, Density, Graph, Point, Ruler};
use crate::words::say;

/// Of the area between the axes, on the page.
const HEIGHT: i32 = 220;
const LARGEST_SQUARE: i32 = 380;
/// The height of a named row, unless its name needs more.
const ROW: i32 = 34;
const CLOSE_ROW: i32 = 26;
/// With more rows than this they stand closer, and the ticks are repeated above them.
const MANY_ROWS: usize = 24;
const DENSITY: i32 = 26;
/// A y title that needs more lines than this stands above the graph.
const MOST_TURNED_LINES: i32 = 3;
/// Between the names or ticks and the y axis.
const INSET: i32 = TICK_LENGTH + 4;

/// Where a graph's values fall.
pub(super) struct Frame {
    pub x: Track,
    pub y: Track,
    /// The middle of each named row. If it has any, intervals run along x.
    pub rows: Vec<i32>,
    /// The height of what is drawn in one.
    pub row_height: i32,
}

impl Frame {
    pub fn is_named(&self) -> bool {
        !self.rows.is_empty()
    }

    /// It may be beyond the axes.
    pub fn place(&self, x: f64, y: f64) -> Place {
        let row = (y.round().max(0.0) as usize).min(self.rows.len().saturating_sub(1));
        let down = match self.rows.get(row) {
            Some(&middle) => {
                f64::from(middle) + 0.5 + (y - row as f64) * f64::from(self.row_height)
            }
            None => self.y.exactly(y),
        };
        (self.x.exactly(x), down)
    }

    /// Left, top, right and bottom.
    pub fn edges(&self) -> [f64; 4] {
        let Self { x, y, .. } = self;
        [x.from, y.from.min(y.to), x.to, y.from.max(y.to)].map(|edge| f64::from(edge) + 0.5)
    }
}

impl Sketch<'_> {
    pub(super) fn graph(&mut self, graph: &Graph, top: i32) -> i32 {
        let is_named = !graph.y.names.is_empty();
        let (frame, top) =
            if is_named { self.named_rows(graph, top) } else { self.numbered_rows(graph, top) };
        let bottom = frame.y.from.max(frame.y.to);
        let foot = bottom + if graph.density.is_empty() { 0 } else { DENSITY };
        self.columns(graph, &frame, top, foot);
        self.density(&graph.density, frame.x, foot);
        if !is_named {
            self.rectangle((frame.x.from, top), (frame.x.from + 1, foot), INK);
        }
        let below = self.axis_foot(&graph.x.label, frame.x, foot);
        if graph.is_square {
            self.rectangle((frame.x.from + 1, top), (frame.x.to + 1, top + 1), GUIDE);
            self.rectangle((frame.x.to, top), (frame.x.to + 1, foot), GUIDE);
        }
        for series in &graph.series {
            self.ribbon(series, &frame);
        }
        for series in &graph.series {
            self.series(series, &frame, graph.shade.is_some());
        }
        if is_named { below } else { self.key_beside(graph, &frame, below) }
    }

    /// With the key above them, since they may run far down. Returns the frame, and its top.
    fn named_rows(&mut self, graph: &Graph, top: i32) -> (Frame, i32) {
        let mut top = self.key_above(graph, top);
        if !graph.y.label.is_empty() {
            let label = graph.y.label.to_string();
            top = self.paragraph((self.left, top + 9), &label, Pen::left(SMALL, INK), self.room());
        }
        let names: Vec<_> = graph.y.names.iter().map(ToString::to_string).collect();
        let are_many = names.len() > MANY_ROWS;
        let row_height = if are_many { CLOSE_ROW } else { ROW };
        top += if are_many { 20 } else { 0 };
        let names_right = self.left + self.names_width(&names);
        let x = x_track(graph, names_right + INSET, self.right - self.overhang(&graph.x));
        let mut rows = Vec::new();
        let mut bottom = top;
        for name in &names {
            let height = self.row_height(names_right, name).max(row_height);
            let middle = bottom + height / 2;
            self.row_name((names_right, middle), name);
            self.rectangle((x.from, middle), (x.to, middle + 1), GRID);
            rows.push(middle);
            bottom += height;
        }
        let y = Track { low: 0.0, high: 1.0, from: top, to: bottom };
        (Frame { x, y, rows, row_height }, top)
    }

    fn numbered_rows(&mut self, graph: &Graph, top: i32) -> (Frame, i32) {
        let heights = points(graph).map(|point| point.y);
        let span = Track::of(&graph.y, heights.chain(interval_ends(graph)), 0, 1);
        let finest = graph.y.axis.tick_sets(span.low, span.high).into_iter().next();
        let ticks = finest.unwrap_or_default();
        let labels: Vec<_> = ticks.iter().map(|&tick| Graduation::of(tick, span).label).collect();
        let ticks_width = self.names_width(&labels) + INSET;
        let right = self.right - self.overhang(&graph.x);

        // The width and height between the axes, beside a title of so many lines.
        let title_width = |lines: i32| lines * SMALL.leading() + 6 * lines.signum();
        let size =
            |lines: i32| self.area(graph, right - self.left - title_width(lines) - ticks_width);
        let title = graph.y.label.to_string();
        let turned = (1..=MOST_TURNED_LINES).filter(|_| !title.is_empty()).find_map(|count| {
            let lines = self.even_lines(&title, SMALL, size(count).1);
            (lines.len() as i32 <= count).then_some((count, lines))
        });
        let (count, lines) = turned.unwrap_or_default();
        let (width, height) = size(count);
        let mut top = top + 9;
        if lines.is_empty() && !title.is_empty() {
            top = self.paragraph((self.left, top), &title, Pen::left(SMALL, INK), self.room());
        }
        // A square that is narrower than the page stands in its middle.
        let left = self.left + (right - self.left - title_width(count) - ticks_width - width) / 2;
        for (line, text) in (0..).zip(&lines) {
            let x = left + line * SMALL.leading() + SMALL.leading() / 2;
            self.turned_text((x, top + height / 2), text, AXIS_TITLE);
        }

        let left = left + title_width(count) + ticks_width;
        let x = x_track(graph, left, left + width);
        let y = Track { from: top + height, to: top, ..span };
        for (tick, label) in ticks.iter().zip(&labels) {
            let pixel = y.at(tick.position);
            let colour = if tick.position == 0.0 { GUIDE } else { GRID };
            self.text((left - INSET, pixel), label, Pen::right(SMALL, INK));
            self.rectangle((left - TICK_LENGTH, pixel), (left, pixel + 1), INK);
            self.rectangle((left, pixel), (x.to, pixel + 1), colour);
        }
        (Frame { x, y, rows: Vec::new(), row_height: 0 }, top)
    }

    fn area(&self, graph: &Graph, room: i32) -> (i32, i32) {
        match (graph.is_square, self.is_printed) {
            (true, true) => (room, room),
            (true, false) => (room.min(LARGEST_SQUARE), room.min(LARGEST_SQUARE)),
            (false, true) => (room, (room * 3 / 5).max(HEIGHT)),
            (false, false) => (room, HEIGHT),
        }
    }

    /// The room that a label at the end of the x axis needs beyond it.
    fn overhang(&self, ruler: &Ruler) -> i32 {
        if ruler.missing_at.is_some() {
            return self.half_width(&say!(plot_missing).to_string(), SMALL);
        }
        if let (Axis::Dates, &[first, last]) = (ruler.axis, &ruler.includes[..]) {
            let track = Track { low: first, high: last, from: 0, to: 1 };
            let finest = ruler.axis.tick_sets(first, last).into_iter().flatten().next();
            let half = |tick| self.half_width(&Graduation::of(tick, track).label, SMALL);
            // The axis itself runs a little past the last date.
            return finest.map_or(0, |tick| half(tick) - self.room() / 40).max(6);
        }
        let Some([low, high]) = ruler.limits else { return 6 };
        let track = Track { low, high, from: 0, to: 1 };
        let last = ruler.axis.tick_sets(low, high).first().and_then(|set| set.last().copied());
        last.map_or(6, |tick| self.half_width(&Graduation::of(tick, track).label, SMALL))
    }

    /// The ticks along x, which stop short of the place for missing values.
    fn columns(&mut self, graph: &Graph, frame: &Frame, top: i32, foot: i32) {
        let mut limit = i32::MAX;
        if let Some(position) = graph.x.missing_at {
            let pixel = frame.x.at(position);
            let label = say!(plot_missing).to_string();
            limit = pixel - self.width(&label, SMALL) / 2 - 8;
            self.tick_label(&Graduation { position, pixel, label }, foot);
        }
        for tick in self.ticks(graph.x.axis, frame.x) {
            if tick.pixel + self.width(&tick.label, SMALL) / 2 < limit {
                let colour = if tick.position == 0.0 && frame.is_named() { GUIDE } else { GRID };
                self.rectangle((tick.pixel, top), (tick.pixel + 1, foot), colour);
                self.tick_label(&tick, foot);
                if frame.rows.len() > MANY_ROWS {
                    self.text((tick.pixel, top - 10), &tick.label, TICK);
                }
            }
        }
    }

    fn density(&mut self, bins: &[Density], x: Track, foot: i32) {
        let most = bins.iter().map(|bin| bin.count).max().unwrap_or(0);
        for bin in bins.iter().filter(|bin| bin.count > 0) {
            let height = (bin.count as f64 / most as f64 * f64::from(DENSITY - 4)).ceil() as i32;
            let left = x.at(bin.from);
            let right = x.at(bin.to).max(left + 3) - 1;
            self.rectangle((left, foot - height), (right, foot), FAINT);
        }
    }
}

impl Track {
    fn of(ruler: &Ruler, values: impl Iterator<Item = f64>, from: i32, to: i32) -> Self {
        match ruler.limits {
            Some([low, high]) if low < high && (high - low).is_finite() => {
                Self { low, high, from, to }
            }
            _ => {
                let own = ruler.includes.iter().copied().chain(ruler.missing_at);
                Self::around(values.chain(own), from, to)
            }
        }
    }
}

fn x_track(graph: &Graph, from: i32, to: i32) -> Track {
    let ends = interval_ends(graph).filter(|_| !graph.y.names.is_empty());
    Track::of(&graph.x, points(graph).map(|point| point.x).chain(ends), from, to)
}

fn points(graph: &Graph) -> impl Iterator<Item = &Point> {
    graph.series.iter().flat_map(|series| &series.points).filter(|point| point.is_drawn())
}

fn interval_ends(graph: &Graph) -> impl Iterator<Item = f64> {
    points(graph).filter_map(|point| point.span).flatten()
}
