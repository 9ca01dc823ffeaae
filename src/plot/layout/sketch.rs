//! A figure in the making, and the marks that every layout needs.

use super::Track;
use super::style::{AXIS_TITLE, INK, Pen, SMALL, TICK, TICK_LENGTH};
use crate::plot::axis::Tick;
use crate::plot::figure::{printable, wrapped};
use crate::plot::{Axis, Colour, Figure, Font, Mark, Measure, Region};
use crate::words::{Number, Text};

/// From one line of a row's name to the next.
const NAME_LINE: i32 = 14;

pub struct Sketch<'a> {
    measure: Measure<'a>,
    pub marks: Vec<Mark>,
    pub regions: Vec<Region>,
    pub left: i32,
    pub right: i32,
    /// It is to be saved, so it fills its width and has nothing to point at.
    pub is_printed: bool,
    /// In pixels, if it has a size on paper.
    pub millimetre: Option<f64>,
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
    pub fn new(left: i32, right: i32, measure: Measure<'a>, is_printed: bool) -> Self {
        Self {
            measure,
            marks: Vec::new(),
            regions: Vec::new(),
            left,
            right,
            is_printed,
            millimetre: None,
        }
    }

    /// With the same margin below `bottom` as at its sides.
    pub fn finished(self, bottom: i32) -> Figure {
        let Self { marks, regions, left, right, .. } = self;
        Figure { width: left + right, height: bottom + left, marks, regions }
    }

    pub fn lines(&self, text: &str, font: Font, room: i32) -> Vec<String> {
        wrapped(text, font, room, self.measure)
    }

    /// As many lines, of about one length, so that no word of a title stands alone.
    pub fn even_lines(&self, text: &str, font: Font, room: i32) -> Vec<String> {
        let lines = self.lines(text, font, room);
        let evenest = self.width(text, font) / lines.len() as i32;
        let narrower = (evenest..room).step_by(12).map(|room| self.lines(text, font, room));
        // A word is broken only if it must be.
        let words =
            |lines: &[String]| lines.iter().map(|line| line.split(' ').count()).sum::<usize>();
        let mut alike =
            narrower.filter(|even| even.len() == lines.len() && words(even) == words(&lines));
        alike.next().unwrap_or(lines)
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
        self.rectangle((tick.pixel, y), (tick.pixel + 1, y + 1 + TICK_LENGTH), INK);
        self.text((tick.pixel, y + 15), &tick.label, TICK);
    }

    /// Draws the line of a horizontal axis and its label, and returns the height below them.
    pub(super) fn axis_foot(&mut self, label: &Text, track: Track, y: i32) -> i32 {
        self.rectangle((track.from, y), (track.to + 1, y + 1), INK);
        let lines = self.even_lines(&label.to_string(), SMALL, self.room());
        let half = lines.iter().map(|line| self.half_width(line, SMALL)).max().unwrap_or(0);
        let centre = ((track.from + track.to) / 2).clamp(self.left + half, self.right - half);
        let mut y = y + 35;
        for line in &lines {
            self.text((centre, y), line, AXIS_TITLE);
            y += SMALL.leading();
        }
        y - 2
    }

    pub fn rectangle(&mut self, from: (i32, i32), to: (i32, i32), colour: Colour) {
        self.marks.push(Mark::Rectangle { from, to, colour });
    }

    /// In the middle of a pixel.
    pub fn dot(&mut self, (x, y): (i32, i32), radius: i32, colour: Colour) {
        let at = (f64::from(x) + 0.5, f64::from(y) + 0.5);
        self.marks.push(Mark::Dot { at, radius: radius.into(), colour });
    }

    /// Returns the width that the text took.
    pub fn text(&mut self, at: (i32, i32), text: &str, pen: Pen) -> i32 {
        self.write(at, text, pen, false);
        self.width(text, pen.font)
    }

    /// It reads from the bottom up.
    pub fn turned_text(&mut self, at: (i32, i32), text: &str, pen: Pen) {
        self.write(at, text, pen, true);
    }

    fn write(&mut self, at: (i32, i32), text: &str, pen: Pen, is_turned: bool) {
        let Pen { font, align, colour } = pen;
        if !text.is_empty() {
            let text = printable(text);
            self.marks.push(Mark::Text { at, text, font, align, colour, is_turned });
        }
    }

    /// On as many lines as it needs. Returns where a next line would be.
    pub fn paragraph(&mut self, (x, mut y): (i32, i32), text: &str, pen: Pen, room: i32) -> i32 {
        for line in self.lines(text, pen.font, room) {
            self.write((x, y), &line, pen, false);
            y += pen.font.leading();
        }
        y
    }

    /// What a row needs for a name that ends at `x`.
    pub fn row_height(&self, x: i32, name: &str) -> i32 {
        NAME_LINE * self.lines(name, SMALL, x - self.left).len() as i32 + 6
    }

    /// A row's name, ending at `x`.
    pub fn row_name(&mut self, (x, middle): (i32, i32), name: &str) {
        let lines = self.lines(name, SMALL, x - self.left);
        let first = middle - NAME_LINE * (lines.len() as i32 - 1) / 2;
        for (index, line) in (0..).zip(&lines) {
            self.write((x, first + NAME_LINE * index), line, Pen::right(SMALL, INK), false);
        }
    }

    /// A region as wide as the figure.
    pub fn band(&mut self, top: i32, height: i32, tooltip: &Text) {
        let width = self.left + self.right;
        let tooltip = tooltip.clone();
        self.regions.push(Region { left: 0, top, width, height, tooltip, patient: None });
    }
}
