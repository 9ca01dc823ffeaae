//! Places a chart's marks. One layout for each kind of drawing.

mod bars;
mod diagrams;
mod force;
mod graph;

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::figure::{fitted, wrapped};
use super::{Axis, Chart, Drawing, Figure, Font, Mark, Measure, Region, Tone};

const INK: RGBColor = RGBColor(0x1c, 0x2b, 0x33);
const MUTED: RGBColor = RGBColor(0x55, 0x65, 0x6e);
const GUIDE: RGBColor = RGBColor(0x9a, 0xa8, 0xaf);
const FAINT: RGBColor = RGBColor(0xc5, 0xcf, 0xd4);
const GRID: RGBColor = RGBColor(0xe6, 0xeb, 0xed);
const WARM: RGBColor = RGBColor(0xb8, 0x4a, 0x1c);
const COOL: RGBColor = RGBColor(0x1f, 0x68, 0xa6);
const ACCENT: RGBColor = RGBColor(0x0d, 0x64, 0x70);

const LABEL: Font = Font { size: 14.0, bold: false };
const STRONG: Font = Font { size: 14.0, bold: true };
const SMALL: Font = Font { size: 13.0, bold: false };

const GAP: i32 = 14;
const LINE: i32 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Page,
    /// With a title and a margin.
    Export,
}

struct Sketch<'a> {
    measure: Measure<'a>,
    marks: Vec<Mark>,
    regions: Vec<Region>,
    left: i32,
    right: i32,
}

/// From a range of values to a span of pixels.
#[derive(Clone, Copy)]
struct Track {
    range: [f64; 2],
    from: i32,
    to: i32,
}

impl Chart {
    pub fn layout(&self, width: i32, purpose: Purpose, measure: Measure) -> Figure {
        let margin = if purpose == Purpose::Export { 20 } else { 1 };
        let mut sketch = Sketch {
            measure,
            marks: Vec::new(),
            regions: Vec::new(),
            left: margin,
            right: width - margin,
        };
        let top = match purpose {
            Purpose::Page => 0,
            Purpose::Export => {
                sketch.paragraph(
                    (margin, 28),
                    &self.title,
                    Font { size: 16.0, bold: true },
                    HPos::Left,
                    INK,
                    width - 2 * margin,
                ) + 12
            }
        };
        let bottom = match &self.drawing {
            Drawing::Bars(bars) => sketch.bars(bars, top),
            Drawing::Force(bars) => sketch.force(bars, top),
            Drawing::Graph(graph) => sketch.graph(graph, top),
            Drawing::Heat(heat) => sketch.heat(heat, top),
            Drawing::Tree(branches) => sketch.tree(branches, top),
        };
        Figure { width, height: bottom + margin, marks: sketch.marks, regions: sketch.regions }
    }
}

impl Track {
    /// With a little room at each end.
    fn around(values: impl IntoIterator<Item = f64>, from: i32, to: i32) -> Self {
        let [low, high] =
            crate::stats::extent(values.into_iter().filter(|value| value.is_finite()));
        let range = match high - low {
            span if span > 1e-12 * high.abs() => [low - 0.04 * span, high + 0.04 * span],
            span if span >= 0.0 => [low - 0.5, high + 0.5],
            _ => [0.0, 1.0],
        };
        Self { range, from, to }
    }

    fn at(self, value: f64) -> i32 {
        let share = (value - self.range[0]) / (self.range[1] - self.range[0]);
        self.from + (share.clamp(0.0, 1.0) * f64::from(self.to - self.from)).round() as i32
    }
}

impl Sketch<'_> {
    fn width(&self, text: &str, font: Font) -> i32 {
        (self.measure)(text, font).ceil() as i32
    }

    /// The finest ticks whose labels fit side by side: each a value, its pixel and its label.
    fn ticks(&self, axis: Axis, track: Track) -> Vec<(f64, i32, String)> {
        let half = |label: &str| self.width(label, SMALL) / 2 + 1;
        let apart = |pair: &[(f64, String)]| {
            track.at(pair[1].0) - track.at(pair[0].0) >= half(&pair[0].1) + half(&pair[1].1) + 10
        };
        let ticks = axis
            .tick_sets(track.range[0], track.range[1])
            .into_iter()
            .find(|ticks| ticks.windows(2).all(apart))
            .unwrap_or_default();
        let placed = ticks.into_iter().map(|(value, label)| (value, track.at(value), label));
        placed
            .filter(|(_, x, label)| *x >= half(label) && *x + half(label) <= self.right + self.left)
            .collect()
    }

    /// Draws the line of a horizontal axis and its label, and returns the height below them.
    fn axis_foot(&mut self, label: &str, track: Track, y: i32) -> i32 {
        self.rectangle((track.from, y), (track.to, y + 1), GUIDE);
        let half = (self.width(label, SMALL) / 2 + 1).min((self.right - self.left) / 2);
        let centre = ((track.from + track.to) / 2).clamp(self.left + half, self.right - half);
        self.paragraph((centre, y + 35), label, SMALL, HPos::Center, MUTED, self.right - self.left)
            - 4
    }

    fn rectangle(&mut self, from: (i32, i32), to: (i32, i32), colour: RGBColor) {
        self.marks.push(Mark::Rectangle { from, to, colour });
    }

    /// Returns the width that the text took.
    fn text(
        &mut self,
        at: (i32, i32),
        text: &str,
        font: Font,
        align: HPos,
        colour: RGBColor,
        room: i32,
    ) -> i32 {
        if text.is_empty() {
            return 0;
        }
        let text = fitted(text, font, room, self.measure);
        let width = self.width(&text, font);
        self.marks.push(Mark::Text { at, text, font, align, colour });
        width
    }

    /// On up to three lines. Returns where a next line would be.
    fn paragraph(
        &mut self,
        (x, mut y): (i32, i32),
        text: &str,
        font: Font,
        align: HPos,
        colour: RGBColor,
        room: i32,
    ) -> i32 {
        for line in wrapped(text, font, room, 3, self.measure) {
            self.text((x, y), &line, font, align, colour, room);
            y += font.size as i32 + 3;
        }
        y
    }

    /// A row's name, ending at `x`, on one line or two.
    fn row_name(&mut self, (x, middle): (i32, i32), name: &str) {
        let lines = wrapped(name, SMALL, x - self.left, 2, self.measure);
        for (index, line) in lines.iter().enumerate() {
            let y = middle + 14 * index as i32 - 7 * (lines.len() as i32 - 1);
            self.text((x, y), line, SMALL, HPos::Right, INK, i32::MAX);
        }
    }

    fn band(&mut self, top: i32, height: i32, tooltip: &str) {
        self.regions.push(Region {
            left: 0,
            top,
            width: self.left + self.right,
            height,
            tooltip: tooltip.to_owned(),
            patient: None,
        });
    }
}

fn colour(tone: Tone) -> RGBColor {
    match tone {
        Tone::Total => INK,
        Tone::Warm => WARM,
        Tone::Cool => COOL,
        Tone::Accent => ACCENT,
        Tone::Faint => FAINT,
    }
}

fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix =
        |a: u8, b: u8| (f64::from(a) + share.clamp(0.0, 1.0) * (f64::from(b) - f64::from(a))) as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
