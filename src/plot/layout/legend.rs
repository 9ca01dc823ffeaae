//! A graph's key: what its lines, dots and shades stand for, and its notes.

use super::graph::Frame;
use super::series::{BAND_OPACITY, MARKER};
use super::style::{GAP, GROUND, GUIDE, INK, Pen, SMALL, Shape, colour, stroke};
use super::{Sketch, clip};
use crate::plot::{Colour, Graph, Mark, Series, Style, Tone};
use crate::words::{Text, say};

/// The room for an entry's sample, before its name. It shows a whole pattern of dashes.
const SAMPLE: i32 = 36;
const SPACING: i32 = 3;
const RAMP: i32 = 64;
/// Around a key that stands on the plot.
const PADDING: i32 = 5;
const PEN: Pen = Pen::left(SMALL, INK);

struct Entry {
    name: String,
    sample: Sample,
}

#[derive(Clone, Copy)]
enum Sample {
    /// A note.
    None,
    Of(Style, Tone),
    Unshaded,
}

impl Entry {
    fn new(name: &Text, sample: Sample) -> Self {
        Self { name: name.to_string(), sample }
    }

    fn indent(&self) -> i32 {
        match self.sample {
            Sample::None => 0,
            Sample::Of(style, _) if style.is_line() => SAMPLE,
            _ => SAMPLE / 2,
        }
    }
}

impl Sketch<'_> {
    pub(super) fn key_above(&mut self, graph: &Graph, top: i32) -> i32 {
        let bottom = self.key_across(graph, &notes(graph), &legend(graph), top);
        if bottom > top { bottom + 6 } else { top }
    }

    /// On the plot, as far as that hides nothing, and else below `top`. Only a square has its legend there.
    pub(super) fn key_beside(&mut self, graph: &Graph, frame: &Frame, top: i32) -> i32 {
        let (mut notes, mut legend) = (notes(graph), legend(graph));
        let whole: Vec<_> = legend.iter().chain(&notes).collect();
        if graph.is_square && self.key_in_corner(graph, frame, &whole) {
            legend.clear();
            notes.clear();
        } else if self.key_in_corner(graph, frame, &Vec::from_iter(&notes)) {
            notes.clear();
        }
        self.key_across(graph, &notes, &legend, top)
    }

    fn key_in_corner(&mut self, graph: &Graph, frame: &Frame, entries: &[&Entry]) -> bool {
        if entries.is_empty() {
            return true;
        }
        let [left, top, right, bottom] = frame.edges().map(|edge| edge as i32);
        // Samples of lines and of dots share one column.
        let widest = entries.iter().map(|entry| entry.indent()).max().unwrap_or(0);
        let indent = |entry: &Entry| widest * entry.indent().signum();
        for tenths in [10, 8, 7, 6] {
            let room = (right - left) * tenths / 10 - 4 * PADDING;
            let (mut width, mut height) = (2 * PADDING, 2 * PADDING - SPACING);
            for entry in entries {
                let lines = self.lines(&entry.name, SMALL, room - indent(entry));
                let longest = lines.iter().map(|line| self.width(line, SMALL)).max();
                width = width.max(indent(entry) + longest.unwrap_or(0) + 2 * PADDING);
                height += lines.len() as i32 * SMALL.leading() + SPACING;
            }
            let [near, far] = [left + PADDING, right - PADDING - width];
            let [high, low] = [top + PADDING, bottom - PADDING - height];
            let is_free = |&(x, y): &(i32, i32)| {
                let edges = [x - 3, y - 3, x + width + 3, y + height + 3].map(f64::from);
                low >= high && !graph.series.iter().any(|series| crosses(series, frame, edges))
            };
            let corners = [(far, low), (near, high), (far, high), (near, low)];
            let Some((x, y)) = corners.into_iter().find(is_free) else { continue };
            self.rectangle((x, y), (x + width, y + height), GROUND);
            let mut y = y + PADDING;
            for entry in entries {
                y = self.entry(entry, (x + PADDING, y), indent(entry), room);
            }
            return true;
        }
        false
    }

    /// The legend's entries side by side if they are short, and else each on its own lines, as the notes are.
    fn key_across(&mut self, graph: &Graph, notes: &[Entry], legend: &[Entry], top: i32) -> i32 {
        let mut bottom = match &graph.shade {
            Some(name) if shaded_points(graph).any(|is_shaded| is_shaded) => self.ramp(name, top),
            _ => top,
        };
        let widths: Vec<_> =
            legend.iter().map(|entry| entry.indent() + self.width(&entry.name, SMALL)).collect();
        let fits_one_line =
            widths.iter().map(|width| width + GAP).sum::<i32>() - GAP <= self.room();
        let is_listed = !fits_one_line && widths.iter().any(|&width| 2 * width > self.room());
        let widest = legend.iter().map(Entry::indent).max().unwrap_or(0);
        let (mut x, mut y) = (self.left, bottom);
        for (entry, width) in legend.iter().zip(widths) {
            if x > self.left && (is_listed || x + width > self.right) {
                (x, y) = (self.left, bottom);
            }
            let indent = if is_listed { widest } else { entry.indent() };
            bottom = self.entry(entry, (x, y), indent, self.right - x);
            x += width + GAP;
        }
        for note in notes {
            bottom = self.entry(note, (self.left, bottom), 0, self.room());
        }
        bottom
    }

    /// Returns the height below it.
    fn entry(&mut self, entry: &Entry, (left, top): (i32, i32), indent: i32, room: i32) -> i32 {
        let y = top + SMALL.leading() / 2;
        let [from, to, middle] = [left, left + indent - 6, y].map(f64::from);
        let centre = ((from + to) / 2.0, middle);
        let block = |half: f64, colour: Colour, opacity: f64| {
            let [from, to] = [centre.0 - half, centre.0 + half];
            let [top, bottom] = [middle - 5.0, middle + 5.0];
            let corners = vec![(from, top), (to, top), (to, bottom), (from, bottom)];
            Mark::Polygon { corners, colour, opacity }
        };
        match entry.sample {
            Sample::None => {}
            Sample::Unshaded => self.symbol(centre, MARKER, Shape::Cross, GUIDE),
            Sample::Of(Style::Bars, tone) => self.marks.push(block(6.0, colour(tone), 1.0)),
            Sample::Of(Style::Dots | Style::Markers, tone) => {
                self.symbol(centre, MARKER, Shape::of(tone), colour(tone));
            }
            Sample::Of(style, tone) => {
                if style == Style::Banded {
                    self.marks.push(block((to - from) / 2.0, colour(tone), BAND_OPACITY));
                }
                let points = vec![(from, middle), (to, middle)];
                self.marks.push(Mark::Line { points, stroke: stroke(tone, style) });
            }
        }
        let next = self.paragraph((left + indent, y), &entry.name, PEN, room - indent);
        next - SMALL.leading() / 2 + SPACING
    }

    /// What the dots' shades stand for.
    fn ramp(&mut self, name: &Text, top: i32) -> i32 {
        let [low, high] =
            [say!(plot_shade_low, name), say!(plot_shade_high)].map(|end| end.to_string());
        let room = self.room() - RAMP - self.width(&high, SMALL) - 12;
        let lines = self.lines(&low, SMALL, room);
        let last = lines.last().map_or(0, |line| self.width(line, SMALL));
        let y = self.paragraph((self.left, top + SMALL.leading() / 2), &low, PEN, room)
            - SMALL.leading();
        let left = self.left + last + 6;
        self.colour_bar((left, y), RAMP, Colour::Shade);
        self.text((left + RAMP + 6, y), &high, PEN);
        y + SMALL.leading() / 2 + SPACING
    }

    /// From `left` and centred on `middle`, the colours of 0 to 1.
    pub(super) fn colour_bar(
        &mut self,
        (left, middle): (i32, i32),
        width: i32,
        colour: fn(f64) -> Colour,
    ) {
        for step in (0..width).step_by(2) {
            let colour = colour(f64::from(step) / f64::from(width - 2));
            // Each is painted over by the next, so that no seam shows between them.
            self.rectangle((left + step, middle - 5), (left + width, middle + 5), colour);
        }
    }
}

/// Whether any of a series is drawn within the edges.
fn crosses(series: &Series, frame: &Frame, edges: [f64; 4]) -> bool {
    let meets = |from, to| clip::segment(from, to, edges).is_some();
    series.points.split(|point| !point.is_drawn()).any(|run| {
        run.iter().enumerate().any(|(index, point)| {
            let place = frame.place_of(point);
            let before = &run[index.saturating_sub(usize::from(series.style.is_line()))];
            let ends = frame.ends_of(point).unwrap_or([place; 2]);
            let ends_before = frame.ends_of(before).unwrap_or(ends);
            meets(frame.place_of(before), place)
                || meets(ends[0], ends[1])
                || (0..2).any(|side| meets(ends_before[side], ends[side]))
        })
    })
}

/// For each dot that could have a shade, whether it has.
fn shaded_points(graph: &Graph) -> impl Iterator<Item = bool> {
    let may_be_shaded =
        |series: &&Series| series.style == Style::Dots && !matches!(series.tone, Tone::Nth(_));
    let points = graph.series.iter().filter(may_be_shaded).flat_map(|series| &series.points);
    points.filter(|point| point.is_drawn()).map(|point| point.shade.is_some())
}

fn notes(graph: &Graph) -> Vec<Entry> {
    graph.notes.iter().map(|note| Entry::new(note, Sample::None)).collect()
}

fn legend(graph: &Graph) -> Vec<Entry> {
    let named = graph.series.iter().filter(|series| !series.name.is_empty());
    let mut entries: Vec<_> = named
        .map(|series| Entry::new(&series.name, Sample::Of(series.style, series.tone)))
        .collect();
    if graph.shade.is_some() && shaded_points(graph).any(|is_shaded| !is_shaded) {
        entries.push(Entry::new(&say!(plot_shade_none), Sample::Unshaded));
    }
    if !graph.density.is_empty() {
        entries.push(Entry::new(&say!(plot_density), Sample::Of(Style::Bars, Tone::Faint)));
    }
    entries
}
