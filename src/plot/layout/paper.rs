//! An ECG on squared paper. A millimetre is as high as it is wide, and holds 40 ms and 0.1 mV.

use super::Sketch;
use super::lanes::Span;
use super::style::{BOLD, INK, NOTE, Pen};
use crate::plot::figure::Stroke;
use crate::plot::shaded::SHEET_SECONDS;
use crate::plot::{Colour, Mark, Sheet, Trace};
use crate::stats::extent;
use crate::words::{Number, Text, say};

const MILLIMETRES_PER_SECOND: f64 = 25.0;
const MILLIMETRES_PER_MILLIVOLT: f64 = 10.0;
/// In millimetres.
const LARGE_SQUARE: f64 = 5.0;
const CALIBRATION: f64 = 10.0;
/// A row grows with its waves up to this, on either side. Taller ones run into the next, as on paper.
const FURTHEST: f64 = 35.0;
const COLUMN_SECONDS: f64 = SHEET_SECONDS / 4.0;
const RHYTHM_LEAD: usize = 1;
/// In pixels to a millimetre. A sheet that would be finer is folded in two.
const FINEST: f64 = 2.1;
const COARSEST: f64 = 6.0;

/// Seconds of one lead.
#[derive(Clone, Copy)]
struct Cell {
    lane: usize,
    from: f64,
    seconds: f64,
}

impl Sketch<'_> {
    pub(super) fn paper(&mut self, trace: &Trace, page: Option<[f64; 2]>, top: i32) -> i32 {
        let room = f64::from(self.room() - 1);
        let whole = rows(trace, page, false);
        let is_folded = room / width(&whole) < FINEST;
        let rows = if is_folded { rows(trace, page, true) } else { whole };
        let across = width(&rows);
        // A beat of one lead would be the size of a stamp.
        let is_small = trace.sheet == Sheet::Beat && rows.len() == 1;
        let coarsest = if is_small { 2.0 * COARSEST } else { COARSEST };
        let millimetre = (room / across).min(self.millimetre.unwrap_or(coarsest));
        let (left, top) = (f64::from(self.left) + 0.5, f64::from(top) + 2.5);

        // The room for a lead's name, above its waves.
        let name = 13.0 / millimetre;
        let reaches: Vec<_> = rows.iter().map(|row| reach(trace, row, name)).collect();
        let down: f64 = reaches.iter().flatten().sum();
        let edges = [left, top, left + across * millimetre, top + down * millimetre];
        self.squares(edges, millimetre);

        let mut spans = Vec::new();
        let mut y = top;
        for (row, [above, below]) in rows.iter().zip(reaches) {
            let baseline = y + above * millimetre;
            let bottom = baseline + below * millimetre;
            self.calibration(left, baseline, millimetre);
            let mut x = left + CALIBRATION * millimetre;
            for &Cell { lane, from, seconds } in row {
                let right = x + seconds * MILLIMETRES_PER_SECOND * millimetre;
                let times = [from, from + seconds];
                spans.push((Span { lane, times, edges: [x, y, right, bottom] }, baseline));
                x = right;
            }
            y = bottom;
        }
        for (span, _) in &spans {
            self.shades(trace, span);
        }
        for (span, baseline) in &spans {
            let level = span.median(trace);
            let gain = MILLIMETRES_PER_MILLIVOLT * millimetre;
            self.wave(trace, span, &|value| baseline - (value - level) * gain, edges);
            let [x, y, ..] = span.edges;
            // Where one lead ends and the next begins.
            self.hairline((x, baseline - 3.0 * millimetre), (x, baseline + 3.0 * millimetre), INK);
            let mut name = trace.lanes[span.lane].name.clone();
            let [from, to] = span.times;
            if to - from > COLUMN_SECONDS && from > page.map_or(0.0, |[first, _]| first) {
                name = say!(trace_continued, name, from = Number::rounded(trace.start + from, 6));
            }
            self.text((x as i32 + 3, y as i32 + 9), &name.to_string(), Pen::left(BOLD, INK));
        }

        let below = self.trace_key(trace, edges[3] as i32 + 6);
        let shown = match (page, trace.sheet) {
            (_, Sheet::Beat) => None,
            (None, _) => (trace.seconds() > COLUMN_SECONDS).then(|| {
                let whole = Number::rounded(trace.seconds(), 4);
                say!(trace_grid_note, seconds = Number::exact(COLUMN_SECONDS), whole)
            }),
            (Some(ends), _) => {
                let [from, to] = ends.map(|time| Number::rounded(trace.start + time, 6));
                Some(say!(trace_page_note, from, to))
            }
        };
        let unseen = page.is_none().then(|| unseen_peak(trace, &rows)).flatten();
        let note = say!(trace_squares, width = Number::exact(0.2), height = Number::exact(0.5));
        self.paragraph(
            (self.left, below + 8),
            &note.then(shown).then(unseen).to_string(),
            NOTE,
            self.room(),
        ) - 6
    }

    fn squares(&mut self, [left, top, right, bottom]: [f64; 4], millimetre: f64) {
        let count = |length: f64| (length / millimetre + 1e-6) as usize;
        for (every, colour) in [(1, Colour::SmallSquare), (5, Colour::LargeSquare)] {
            for step in (0..=count(right - left)).step_by(every) {
                let x = left + step as f64 * millimetre;
                self.hairline((x, top), (x, bottom), colour);
            }
            for step in (0..=count(bottom - top)).step_by(every) {
                let y = top + step as f64 * millimetre;
                self.hairline((left, y), (right, y), colour);
            }
        }
    }

    /// 1 mV for 0.2 s.
    fn calibration(&mut self, left: f64, baseline: f64, millimetre: f64) {
        let corners = [(0.0, 0.0), (2.0, 0.0), (2.0, 1.0), (7.0, 1.0), (7.0, 0.0), (9.0, 0.0)];
        let place = |(across, up): (f64, f64)| {
            (left + across * millimetre, baseline - up * MILLIMETRES_PER_MILLIVOLT * millimetre)
        };
        let stroke = Stroke { width: 1.0, colour: INK, dashes: &[] };
        self.marks.push(Mark::Line { points: corners.map(place).into(), stroke });
    }
}

/// A folded sheet has its right half under its left.
fn rows(trace: &Trace, page: Option<[f64; 2]>, is_folded: bool) -> Vec<Vec<Cell>> {
    let halves = if is_folded { 2 } else { 1 };
    let count = trace.lanes.len();
    let mut rows = Vec::new();
    let mut grid = |depth: usize, seconds: f64, slices: usize| {
        let columns = count.div_ceil(depth);
        let across = columns.div_ceil(halves);
        for first in (0..columns).step_by(across) {
            for row in 0..depth {
                let cell = |column: usize| {
                    let from = (column % slices) as f64 * seconds;
                    Cell { lane: column * depth + row, from, seconds }
                };
                let cells = (first..first + across).map(cell).filter(|cell| cell.lane < count);
                rows.push(cells.collect::<Vec<_>>());
            }
        }
    };
    let (lanes, [from, to]) = match (trace.sheet, page) {
        (Sheet::Beat, _) => {
            let square = LARGE_SQUARE / MILLIMETRES_PER_SECOND;
            grid(count.div_ceil(4), (trace.seconds() / square).ceil() * square, 1);
            (0..0, [0.0; 2])
        }
        (_, None) => {
            // Each column goes on where the last one ended, as far as there is more to show.
            grid(3, COLUMN_SECONDS, ((trace.seconds() / COLUMN_SECONDS + 0.02) as usize).max(1));
            (RHYTHM_LEAD..RHYTHM_LEAD + 1, [0.0, trace.seconds().min(SHEET_SECONDS)])
        }
        (_, Some(ends)) => (0..count, ends),
    };
    let seconds = SHEET_SECONDS / halves as f64;
    let starts = (0..halves).map(|half| from + half as f64 * seconds);
    for from in starts.filter(|&start| start < to) {
        rows.extend(lanes.clone().map(|lane| vec![Cell { lane, from, seconds }]));
    }
    rows.retain(|row| !row.is_empty());
    rows
}

/// Where the strongest shading is, if the grid shows none that is half as strong.
fn unseen_peak(trace: &Trace, rows: &[Vec<Cell>]) -> Option<Text> {
    let (mut strongest, mut strongest_shown) = ((0.0, 0, 0.0), 0f32);
    for (lane, own) in trace.lanes.iter().enumerate().filter(|_| trace.is_shaded) {
        for (index, shade) in own.shades.iter().enumerate() {
            let time = (index as f64 + 0.5) * trace.shade_seconds;
            let shows = |cell: &Cell| {
                cell.lane == lane && (0.0..cell.seconds).contains(&(time - cell.from))
            };
            if rows.iter().flatten().any(shows) {
                strongest_shown = strongest_shown.max(shade.abs());
            } else if shade.abs() > strongest.0 {
                strongest = (shade.abs(), lane, time);
            }
        }
    }
    let (shade, lane, time) = strongest;
    let time = Number::fixed(trace.start + time, 1);
    (shade > 2.0 * strongest_shown)
        .then(|| say!(trace_unseen, lead = &trace.lanes[lane].name, time))
}

/// In millimetres.
fn width(rows: &[Vec<Cell>]) -> f64 {
    let seconds = rows.iter().map(|row| row.iter().map(|cell| cell.seconds).sum());
    CALIBRATION + seconds.fold(0.0, f64::max) * MILLIMETRES_PER_SECOND
}

/// The millimetres that a row needs above and below its baseline, in whole large squares.
fn reach(trace: &Trace, row: &[Cell], name: f64) -> [f64; 2] {
    let mut reach = [MILLIMETRES_PER_MILLIVOLT + 1.0, LARGE_SQUARE];
    for &Cell { lane, from, seconds } in row {
        let span = Span { lane, times: [from, from + seconds], edges: [0.0; 4] };
        let level = span.median(trace);
        let [low, high] = extent(span.values(trace));
        reach[0] = reach[0].max((high - level) * MILLIMETRES_PER_MILLIVOLT + name);
        reach[1] = reach[1].max((level - low) * MILLIMETRES_PER_MILLIVOLT);
    }
    reach.map(|length| (length.min(FURTHEST) / LARGE_SQUARE).ceil() * LARGE_SQUARE)
}
