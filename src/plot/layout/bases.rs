//! A logo or a map of bases, in lines as a sequence is printed.

use std::f64::consts::PI;

use super::Sketch;
use super::style::{FAINT, GRID, GUIDE, INK, MUTED, NOTE, Pen, colour};
use crate::plot::{BasePage, Bases, Colour, Font, Mark, Place, Region};
use crate::words::{Number, Text};

const LETTER: Font = Font { size: 11.0, bold: false };
/// Of a base, in pixels.
const WIDTHS: [i32; 2] = [10, 22];
/// Of the largest letter.
const TALLEST: f32 = 72.0;
const ROW: i32 = 16;
const OUTLINE: f32 = 20.0;
/// A fainter cell has no sign drawn on it.
const FAINTEST_SIGNED: f32 = 0.15;

impl Sketch<'_> {
    pub(super) fn bases(&mut self, all: &Bases, top: i32) -> i32 {
        let Some(page) = all.pages.get(all.page) else { return top };
        let mut y = if all.outline.is_empty() { top } else { self.base_outline(all, page, top) };
        let left = self.left + if all.letters.is_empty() { 0 } else { ROW };
        let (room, count) = (self.right - left, page.bases.len());
        let fitting = (room / WIDTHS[0]).max(10) as usize;
        let lines = count.div_ceil(fitting / 10 * 10).max(1);
        let per_line = if count <= fitting { count } else { count.div_ceil(10 * lines) * 10 };
        let width = (room / per_line.max(1) as i32).clamp(1, WIDTHS[1]);
        for first in (0..count).step_by(per_line.max(1)) {
            let line = Line { page, bases: first..count.min(first + per_line), left, width };
            y = if all.letters.is_empty() {
                self.logo_line(&line, y)
            } else {
                self.base_map(all, &line, y)
            };
            y = self.base_ruler(&line, y);
        }
        if !all.letters.is_empty() {
            y = self.shade_key(&all.key, y);
        }
        self.paragraph((self.left, y + 9), &all.scale.to_string(), NOTE, self.room()) - 6
    }

    /// The whole sequence, with this page marked on it.
    fn base_outline(&mut self, all: &Bases, page: &BasePage, top: i32) -> i32 {
        let (left, room) = (self.left, self.room());
        let at = |part: usize, of: usize| left + (f64::from(room) * part as f64 / of as f64) as i32;
        let [from, to] = [0, page.bases.len()]
            .map(|base| at(page.start + base - all.whole.start, all.whole.len()));
        let middle = top + OUTLINE as i32 + 2;
        let bottom = middle + OUTLINE as i32 + 3;
        self.rectangle((from, top), (to.max(from + 2), bottom), GRID);
        self.rectangle((from, bottom), (to.max(from + 2), bottom + 2), INK);
        self.rectangle((left, middle), (self.right, middle + 1), FAINT);
        for (bar, ends) in all.outline.iter().enumerate() {
            let [from, to] = [bar, bar + 1].map(|bar| at(bar, all.outline.len()));
            for &end in ends {
                let y = middle - (end * OUTLINE).round() as i32;
                let tone = colour(all.key.tone(end));
                self.rectangle((from, y.min(middle)), (to.max(from + 1), y.max(middle)), tone);
            }
        }
        self.text((left, bottom + 11), &position(all.whole.start + 1), Pen::left(LETTER, MUTED));
        self.text((self.right, bottom + 11), &position(all.whole.end), Pen::right(LETTER, MUTED));
        bottom + 30
    }

    /// Every line has the same scale, and only the height that it needs.
    fn logo_line(&mut self, line: &Line, top: i32) -> i32 {
        let values = &line.page.values[line.bases.clone()];
        let reach = |sign: f32| {
            (values.iter().fold(0.0_f32, |most, own| most.max(sign * own)) * TALLEST).ceil() as i32
                + 4
        };
        let axis = top + reach(1.0);
        let bottom = axis + reach(-1.0);
        self.rectangle((line.left, axis), (line.edge(line.bases.end), axis + 1), GUIDE);
        for (base, &value) in line.bases.clone().zip(values) {
            let (left, width) = (line.edge(base), line.width);
            let height = f64::from(value.abs() * TALLEST);
            let start = if value < 0.0 { f64::from(axis + 1) } else { f64::from(axis) - height };
            let placed = |(x, y): Place| {
                (f64::from(left) + 0.5 + x * f64::from(width - 1), start + y * height)
            };
            let (shapes, colour) = glyph(line.page.bases[base]);
            for shape in shapes.into_iter().filter(|_| height >= 0.5) {
                let corners = shape.into_iter().map(placed).collect();
                self.marks.push(Mark::Polygon { corners, colour, opacity: 1.0 });
            }
            let (height, tooltip) = (bottom - top + ROW, line.page.tooltips[base].clone());
            self.regions.push(Region { left, top, width, height, tooltip, patient: None });
        }
        bottom
    }

    /// A dot is the sequence's own base.
    fn base_map(&mut self, all: &Bases, line: &Line, mut top: i32) -> i32 {
        for (row, &letter) in all.letters.iter().enumerate() {
            let middle = top + ROW / 2;
            let name = char::from(letter).to_string();
            self.text((self.left, middle + 1), &name, Pen::left(LETTER, INK));
            self.rectangle((line.left, top), (line.edge(line.bases.end), top + 1), GRID);
            for base in line.bases.clone() {
                let cell = base * all.letters.len() + row;
                let (left, width, value) = (line.edge(base), line.width, line.page.values[cell]);
                let edges = [left, top + 1, left + width - 1, top + ROW].map(f64::from);
                self.shade(edges, value, colour(all.key.tone(value)));
                let x = left + (width - 1) / 2;
                if line.page.bases[base] == letter {
                    self.dot((x, middle), 2, GUIDE);
                }
                if value.abs() >= FAINTEST_SIGNED {
                    self.rectangle((x - 3, middle), (x + 4, middle + 1), INK);
                }
                if value >= FAINTEST_SIGNED && all.key.negative.is_some() {
                    self.rectangle((x, middle - 3), (x + 1, middle + 4), INK);
                }
                let tooltip = line.page.tooltips[cell].clone();
                self.regions.push(Region { left, top, width, height: ROW, tooltip, patient: None });
            }
            top += ROW;
        }
        self.rectangle((line.left, top), (line.edge(line.bases.end), top + 1), GRID);
        top + 2
    }

    /// The bases themselves, and every tenth's position as far as those fit.
    fn base_ruler(&mut self, line: &Line, top: i32) -> i32 {
        let mut free = i32::MIN;
        for base in line.bases.clone() {
            let x = line.edge(base) + line.width / 2;
            let letter = char::from(line.page.bases[base]).to_string();
            self.text((x, top + 7), letter.trim(), Pen::centred(LETTER, INK));
            let number = line.page.start + base + 1;
            let label = position(number);
            let half = self.half_width(&label, LETTER);
            let centre = x.clamp(self.left + half, self.right - half);
            if (number.is_multiple_of(10) || base == line.bases.start) && centre - half > free {
                self.rectangle((x, top + 13), (x + 1, top + 16), GUIDE);
                self.text((centre, top + 23), &label, Pen::centred(LETTER, MUTED));
                free = centre + half + 4;
            }
        }
        top + 38
    }
}

struct Line<'a> {
    page: &'a BasePage,
    bases: std::ops::Range<usize>,
    left: i32,
    width: i32,
}

impl Line<'_> {
    fn edge(&self, base: usize) -> i32 {
        self.left + (base - self.bases.start) as i32 * self.width
    }
}

fn position(number: usize) -> String {
    Text::from(Number::count(number)).to_string()
}

/// A letter that fills the unit square, so that its height is its value. No typeface's does.
fn glyph(letter: u8) -> (Vec<Vec<Place>>, Colour) {
    let block =
        |left, top, right, bottom| vec![(left, top), (right, top), (right, bottom), (left, bottom)];
    // Between two turns of a circle, clockwise from its right.
    let arc = |from: f64, to: f64| {
        let point = |step: i32, [across, down]: [f64; 2]| {
            let angle = 2.0 * PI * (from + (to - from) * f64::from(step) / 16.0);
            (0.5 + across * libm::cos(angle), 0.5 + down * libm::sin(angle))
        };
        let outer = (0..=16).map(|step| point(step, [0.5, 0.5]));
        outer.chain((0..=16).rev().map(|step| point(step, [0.26, 0.34]))).collect()
    };
    match letter {
        b'A' => {
            let legs = vec![
                (0.0, 1.0),
                (0.37, 0.0),
                (0.63, 0.0),
                (1.0, 1.0),
                (0.76, 1.0),
                (0.5, 0.24),
                (0.24, 1.0),
            ];
            (vec![legs, block(0.24, 0.6, 0.76, 0.75)], Colour::Nth(3))
        }
        b'C' => (vec![arc(0.1, 0.9)], Colour::Nth(0)),
        b'G' => (vec![arc(0.0, 0.89), block(0.5, 0.47, 1.0, 0.62)], Colour::Nth(1)),
        b'T' => (vec![block(0.0, 0.0, 1.0, 0.16), block(0.37, 0.1, 0.63, 1.0)], Colour::Nth(4)),
        b'U' => {
            let sides = [block(0.0, 0.0, 0.24, 0.52), block(0.76, 0.0, 1.0, 0.52)];
            (sides.into_iter().chain([arc(0.0, 0.5)]).collect(), Colour::Nth(4))
        }
        _ => (vec![block(0.15, 0.0, 0.85, 1.0)], GUIDE),
    }
}
