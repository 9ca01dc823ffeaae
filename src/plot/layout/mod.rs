//! Places a chart's marks. One layout for each kind of drawing.

mod bars;
mod force;
mod graph;
mod heat;
mod legend;
mod rules;
mod series;
mod sketch;
mod style;
mod tree;

use super::{Chart, Drawing, Figure, Measure};
use sketch::Sketch;
use style::{INK, Pen, TITLE};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Page,
    /// With a title and a margin.
    Export,
}

/// From a range of values to a span of pixels.
#[derive(Clone, Copy)]
struct Track {
    low: f64,
    high: f64,
    from: i32,
    to: i32,
}

impl Chart {
    /// Each drawing's layout starts at a height, and returns the height below what it drew.
    pub fn layout(&self, width: i32, purpose: Purpose, measure: Measure) -> Figure {
        let margin = if purpose == Purpose::Export { 20 } else { 1 };
        let mut sketch = Sketch::new(margin, width - margin, measure);
        let mut top = 0;
        if purpose == Purpose::Export {
            let title = self.title.to_string();
            top = sketch.paragraph((margin, 28), &title, Pen::left(TITLE, INK), sketch.room()) + 12;
        }
        let bottom = match &self.drawing {
            Drawing::Bars(bars) => sketch.bars(bars, top),
            Drawing::Force(bars) => sketch.force(bars, top),
            Drawing::Graph(graph) => sketch.graph(graph, top),
            Drawing::Heat(heat) => sketch.heat(heat, top),
            Drawing::Rules(rules) => sketch.rules(rules, top),
            Drawing::Tree(branches) => sketch.tree(branches, top),
        };
        Figure { width, height: bottom + margin, marks: sketch.marks, regions: sketch.regions }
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

    fn at(self, value: f64) -> i32 {
        let share = (value - self.low) / (self.high - self.low);
        self.from + (share.clamp(0.0, 1.0) * f64::from(self.to - self.from)).round() as i32
    }
}
