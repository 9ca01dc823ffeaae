//! The matrix product that every heavy layer comes down to.

use wide::f32x4;

use super::lanes::{Factor, accumulate};

pub const PANEL: usize = 8;
/// How many rows to give at once, so that they stay in the cache while the panels pass.
pub const BLOCK: usize = 64;

type Line = [f32x4; 2];

/// Where a row's values lie: stretches of one length, each at its offset from the row's start.
#[derive(Clone)]
pub struct Runs {
    pub offsets: Vec<usize>,
    pub length: usize,
}

impl Runs {
    pub fn whole(length: usize) -> Self {
        Self { offsets: vec![0], length }
    }
}

/// Where a row starts in the input and in the output.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub from: usize,
    pub to: usize,
}

/// The right side of a product, in panels of eight columns. It gathers and scatters its rows, so a convolution needs no
/// unrolled copy of its input.
pub struct Packed {
    reads: Runs,
    /// Each panel's offset in an output row, and how many of its columns are real.
    panels: Vec<(usize, usize)>,
    lines: Vec<Line>,
}

impl Packed {
    /// The weight from the `k`th value read to the `n`th written is `values[depths[k] + columns[n]]`.
    pub fn new(
        reads: Runs,
        writes: &Runs,
        values: &[f32],
        depths: &[usize],
        columns: &[usize],
    ) -> Self {
        let mut panels = Vec::new();
        let mut lines =
            Vec::with_capacity(writes.offsets.len() * writes.length.div_ceil(PANEL) * depths.len());
        for (offset, columns) in writes.offsets.iter().zip(columns.chunks_exact(writes.length)) {
            for (index, columns) in columns.chunks(PANEL).enumerate() {
                panels.push((offset + index * PANEL, columns.len()));
                lines.extend(depths.iter().map(|depth| {
                    let mut line = [0.0; PANEL];
                    line.iter_mut()
                        .zip(columns)
                        .for_each(|(weight, column)| *weight = values[depth + column]);
                    bytemuck::cast::<_, Line>(line)
                }));
            }
        }
        Self { reads, panels, lines }
    }

    /// A `depth` by `width` matrix whose neighbours down and across lie `steps` apart.
    pub fn matrix(values: &[f32], depth: usize, width: usize, steps: [usize; 2]) -> Self {
        Self::new(
            Runs::whole(depth),
            &Runs::whole(width),
            values,
            &multiples(depth, steps[0]),
            &multiples(width, steps[1]),
        )
    }

    /// A weighted sum of matrices of one shape. A term is a matrix's index and its weight.
    pub fn sum(matrices: &[Self], terms: &[(usize, f32)]) -> Self {
        let first = &matrices[0];
        let mut lines = vec![Line::default(); first.lines.len()];
        accumulate(bytemuck::cast_slice_mut(&mut lines), false, terms, |at, &(index, weight)| {
            (&bytemuck::cast_slice(&matrices[index].lines)[at..], Factor::One(weight))
        });
        Self { reads: first.reads.clone(), panels: first.panels.clone(), lines }
    }

    /// Adds each row's product to `out`. A row's result does not depend on its place among the rows.
    pub fn multiply(&self, rows: &[Row], x: &[f32], out: &mut [f32]) {
        let (fours, rest) = rows.as_chunks::<4>();
        let depth = self.reads.offsets.len() * self.reads.length;
        for (&(offset, width), lines) in self.panels.iter().zip(self.lines.chunks_exact(depth)) {
            for rows in fours {
                tile(rows, &self.reads, lines, x, &mut out[offset..], width);
            }
        }
        if rest.is_empty() {
            return;
        }
        let (groups, last) = self.panels.as_chunks::<4>();
        let (grouped, ungrouped) = self.lines.split_at(4 * groups.len() * depth);
        for (panels, lines) in groups.iter().zip(grouped.chunks_exact(4 * depth)) {
            rest.iter().for_each(|row| strip(row, &self.reads, panels, lines, x, out));
        }
        for (&(offset, width), lines) in last.iter().zip(ungrouped.chunks_exact(depth)) {
            for row in rest {
                tile(&[*row], &self.reads, lines, x, &mut out[offset..], width);
            }
        }
    }
}

pub fn multiples(count: usize, step: usize) -> Vec<usize> {
    (0..count).map(|index| index * step).collect()
}

/// Four rows by eight columns is as many sums as fit the 16 vector registers of x86.
#[inline(never)]
fn tile<const ROWS: usize>(
    rows: &[Row; ROWS],
    reads: &Runs,
    lines: &[Line],
    x: &[f32],
    out: &mut [f32],
    width: usize,
) {
    let mut sums = [[f32x4::ZERO; 2]; ROWS];
    let mut rest = lines;
    for offset in &reads.offsets {
        let lines;
        (lines, rest) = rest.split_at(reads.length);
        let mut runs = [x; ROWS];
        for row in 0..ROWS {
            runs[row] = &x[rows[row].from + offset..][..lines.len()];
        }
        for (index, line) in lines.iter().enumerate() {
            for row in 0..ROWS {
                let value = f32x4::splat(runs[row][index]);
                sums[row][0] += value * line[0];
                sums[row][1] += value * line[1];
            }
        }
    }
    for row in 0..ROWS {
        add_line(&mut out[rows[row].to..][..width], sums[row]);
    }
}

/// One row by four panels, as for a recurrent layer's step. With one panel, each sum would wait for its last addition.
#[inline(never)]
fn strip(
    row: &Row,
    reads: &Runs,
    panels: &[(usize, usize); 4],
    lines: &[Line],
    x: &[f32],
    out: &mut [f32],
) {
    let mut sums = [[f32x4::ZERO; 2]; 4];
    let depth = lines.len() / 4;
    for (run, offset) in reads.offsets.iter().enumerate() {
        let values = &x[row.from + offset..][..reads.length];
        let mut runs = [lines; 4];
        for panel in 0..4 {
            runs[panel] = &lines[panel * depth + run * reads.length..][..values.len()];
        }
        for (index, &value) in values.iter().enumerate() {
            let value = f32x4::splat(value);
            for panel in 0..4 {
                sums[panel][0] += value * runs[panel][index][0];
                sums[panel][1] += value * runs[panel][index][1];
            }
        }
    }
    for (&(offset, width), sums) in panels.iter().zip(sums) {
        add_line(&mut out[row.to + offset..][..width], sums);
    }
}

#[inline(always)]
fn add_line(out: &mut [f32], sums: Line) {
    if let ([low, high], []) = out.as_chunks_mut::<4>() {
        *low = (f32x4::from(*low) + sums[0]).to_array();
        *high = (f32x4::from(*high) + sums[1]).to_array();
    } else {
        super::lanes::add(out, &bytemuck::cast::<_, [f32; PANEL]>(sums));
    }
}
