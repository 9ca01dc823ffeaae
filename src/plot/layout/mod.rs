//! Places a chart's marks. One layout for each kind of drawing.

mod bars;
mod bases;
mod clip;
mod force;
mod gallery;
mod graph;
mod heat;
mod lanes;
mod legend;
mod matrix;
mod paper;
mod picture;
mod rules;
mod series;
mod sketch;
mod style;
mod timeline;
mod tree;

use super::{Chart, Drawing, Figure, Measure};
use sketch::Sketch;
pub(super) use style::SMALL;
use style::{INK, NOTE, Pen, TITLE};

/// Around a saved figure.
const MARGIN: i32 = 8;

/// From a range of values to a span of pixels.
#[derive(Clone, Copy)]
struct Track {
    low: f64,
    high: f64,
    from: i32,
    to: i32,
}

impl Chart {
    /// For the page.
    pub fn layout(&self, width: i32, measure: Measure) -> Figure {
        let mut sketch = Sketch::new(1, width - 1, measure, false);
        let bottom = self.draw(&mut sketch, 0);
        sketch.finished(bottom)
    }

    /// For saving. Either text may be empty.
    pub(super) fn layout_between(
        &self,
        title: &str,
        caption: &str,
        width: i32,
        millimetre: f64,
        measure: Measure,
    ) -> Figure {
        let mut sketch = Sketch::new(MARGIN, width - MARGIN, measure, true);
        sketch.millimetre = Some(millimetre);
        let mut y = MARGIN;
        if !title.is_empty() {
            y = sketch.paragraph((MARGIN, y + 9), title, Pen::left(TITLE, INK), sketch.room()) - 2;
        }
        y = self.draw(&mut sketch, y);
        if !caption.is_empty() {
            y = sketch.paragraph((MARGIN, y + 16), caption, NOTE, sketch.room()) - 8;
        }
        sketch.finished(y)
    }

    /// Each drawing's layout starts at a height, and returns the height below what it drew.
    fn draw(&self, sketch: &mut Sketch, top: i32) -> i32 {
        match &self.drawing {
            Drawing::Bars(bars) => sketch.bars(bars, top),
            Drawing::Bases(bases) => sketch.bases(bases, top),
            Drawing::Force(bars) => sketch.force(bars, top),
            Drawing::Graph(graph) => sketch.graph(graph, top),
            Drawing::Gallery(shelves) => sketch.gallery(shelves, top),
            Drawing::Heat(heat) => sketch.heat(heat, top),
            Drawing::Rules(rules) => sketch.rules(rules, top),
            Drawing::Tree(branches) => sketch.tree(branches, top),
            Drawing::Trace(trace) => sketch.trace(trace, top),
            Drawing::Picture(picture) => sketch.picture(picture, top),
            Drawing::Timeline(timeline) => sketch.timeline(timeline, top),
            Drawing::Matrix(matrix) => sketch.matrix(matrix, top),
        }
    }
}

impl Track {
    /// With a little room at each end.
    fn around(values: impl IntoIterator<Item = f64>, from: i32, to: i32) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let [low, high] = crate::stats::extent(finite);
        let [low, high] = match high - low {
            span if span > 1e-12 * high.abs() => [low - 0.04 * span, high + 0.04 * span],
            span if span >= 0.0 => [low - 0.5, high + 0.5],
            _ => [0.0, 1.0],
        };
        Self { low, high, from, to }
    }

    /// In the middle of the pixel that `at` gives a round value. It may be far beyond either end.
    fn exactly(self, value: f64) -> f64 {
        let share = ((value - self.low) / (self.high - self.low)).clamp(-1e4, 1e4);
        f64::from(self.from) + 0.5 + share * f64::from(self.to - self.from)
    }

    fn at(self, value: f64) -> i32 {
        let share = (value - self.low) / (self.high - self.low);
        self.from + (share.clamp(0.0, 1.0) * f64::from(self.to - self.from)).round() as i32
    }
}
