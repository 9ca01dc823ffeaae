//! A figure in the making, and the marks that every layout needs.

use plotters::style::RGBColor;

use super::Track;
use super::style::{GUIDE, INK, Pen, SMALL, TICK};
use crate::plot::axis::Tick;
use crate::plot::figure::{fitted, wrapped};
use crate::plot::{Axis, Font, Mark, Measure, Region};
use crate::words::{Number, Text};

pub struct Sketch<'a> {
    pub(super) measure: Measure<'a>,
    pub marks: Vec<Mark>,
    pub regions: Vec<Region>,
    pub left: i32,
    pub right: i32,
}

/// A tick that has been worded, or a named row.
pub struct Graduation {
    pub position: f64,
    pub pixel: i32,
    pub label: String,
}

impl Graduation {
    pub(super) fn of(tick: Tick, track: Track) -> Self {
        let label = Text::from(tick.label).to_string();
        Self { position: tick.position, pixel: track.at(tick.position), label }
    }
}

/// The number of an item in a list, from 1.
pub fn numeral(index: usize) -> String {
    Text::from(Number::count(index + 1)).to_string()
}

impl<'a> Sketch<'a> {
    pub fn new(left: i32, right: i32, measure: Measure<'a>) -> Self {
        Self { measure, marks: Vec::new(), regions: Vec::new(), left, right }
    }

    /// Between the margins.
    pub fn room(&self) -> i32 {
        self.right - self.left
    }

    pub fn width(&self, text: &str, font: Font) -> i32 {
        (self.measure)(text, font).ceil() as i32
    }

    /// For a column of rows' names, which never takes half the figure.
    pub fn names_width<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> i32 {
        let widest = names.into_iter().map(|name| self.width(name, SMALL)).max();
        widest.unwrap_or(0).min(self.room() * 9 / 20)
    }

    /// Half a text's width, or half the room if that is less.
    pub fn half_width(&self, text: &str, font: Font) -> i32 {
        (self.width(text, font) / 2 + 1).min(self.room() / 2)
    }

    /// The finest ticks whose labels fit side by side, and within the figure.
    pub(super) fn ticks(&self, axis: Axis, track: Track) -> Vec<Graduation> {
        let half = |tick: &Graduation| self.width(&tick.label, SMALL) / 2 + 1;
        let are_apart = |pair: &[Graduation]| {
            pair[1].pixel - pair[0].pixel >= half(&pair[0]) + half(&pair[1]) + 10
        };
        let is_inside = |tick: &Graduation| {
            (half(tick)..=self.right + self.left - half(tick)).contains(&tick.pixel)
        };
        for set in axis.tick_sets(track.low, track.high) {
            let mut ticks: Vec<_> =
                set.into_iter().map(|tick| Graduation::of(tick, track)).collect();
            if ticks.windows(2).all(are_apart) {
                ticks.retain(is_inside);
                return ticks;
            }
        }
        Vec::new()
    }

    /// Below an axis at the height `y`.
    pub fn tick_label(&mut self, tick: &Graduation, y: i32) {
        self.text((tick.pixel, y + 14), &tick.label, TICK);
    }

    /// Draws the line of a horizontal axis and its label, and returns the height below them.
    pub(super) fn axis_foot(&mut self, label: &Text, track: Track, y: i32) -> i32 {
        self.rectangle((track.from, y), (track.to, y + 1), GUIDE);
        let label = label.to_string();
        let half = self.half_width(&label, SMALL);
        let centre = ((track.from + track.to) / 2).clamp(self.left + half, self.right - half);
        self.paragraph((centre, y + 35), &label, TICK, self.room()) - 4
    }

    pub fn rectangle(&mut self, from: (i32, i32), to: (i32, i32), colour: RGBColor) {
        self.marks.push(Mark::Rectangle { from, to, colour });
    }

    pub fn dot(&mut self, at: (i32, i32), radius: i32, colour: RGBColor) {
        self.marks.push(Mark::Dot { at, radius, colour });
    }

    /// Returns the width that the text took.
    pub fn text(&mut self, at: (i32, i32), text: &str, pen: Pen) -> i32 {
        self.text_within(at, text, pen, i32::MAX)
    }

    /// The same, cut short if it is wider than `room`.
    pub fn text_within(&mut self, at: (i32, i32), text: &str, pen: Pen, room: i32) -> i32 {
        if text.is_empty() {
            return 0;
        }
        let Pen { font, align, colour } = pen;
        let text = fitted(text, font, room, self.measure);
        let width = self.width(&text, font);
        self.marks.push(Mark::Text { at, text, font, align, colour });
        width
    }

    /// On up to three lines. Returns where a next line would be.
    pub fn paragraph(&mut self, (x, mut y): (i32, i32), text: &str, pen: Pen, room: i32) -> i32 {
        for line in wrapped(text, pen.font, room, 3, self.measure) {
            self.text_within((x, y), &line, pen, room);
            y += pen.font.size as i32 + 3;
        }
        y
    }

    /// A row's name, ending at `x`, on one line or two.
    pub fn row_name(&mut self, (x, middle): (i32, i32), name: &str) {
        let lines = wrapped(name, SMALL, x - self.left, 2, self.measure);
        let first = middle - 7 * (lines.len() as i32 - 1);
        for (index, line) in (0..).zip(&lines) {
            self.text((x, first + 14 * index), line, Pen::right(SMALL, INK));
        }
    }

    /// A region as wide as the figure.
    pub fn band(&mut self, top: i32, height: i32, tooltip: &Text) {
        let width = self.left + self.right;
        let tooltip = tooltip.clone();
        self.regions.push(Region { left: 0, top, width, height, tooltip, patient: None });
    }
}
