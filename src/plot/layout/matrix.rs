//! A table with shaded cells, and the key to any shading.

use super::Sketch;
use super::style::{GAP, GRID, INK, Pen, SMALL, TICK, colour};
use crate::plot::{Matrix, Region, ShadeKey, Tone};

const ROW: i32 = 26;
const WIDEST_COLUMN: i32 = 96;
const SWATCHES: [f32; 3] = [0.25, 0.6, 1.0];
const SWATCH: i32 = 9;

impl Sketch<'_> {
    /// Where a figure does not fit its cell, the tooltip and the table have it.
    pub(super) fn matrix(&mut self, matrix: &Matrix, top: i32) -> i32 {
        let names: Vec<_> = matrix.rows.iter().map(ToString::to_string).collect();
        let names_right = self.left + self.names_width(&names);
        let left = names_right + 8;
        let count = matrix.columns.len().max(1);
        let width = ((self.right - left) / count as i32).min(WIDEST_COLUMN);
        let mut y = top;
        for (column, name) in (0..).zip(&matrix.columns) {
            let at = (left + column * width + width / 2, top + 9);
            y = y.max(self.paragraph(at, &name.to_string(), TICK, width - 2) - 6);
        }
        for (name, cells) in names.iter().zip(matrix.cells.chunks(count)) {
            let height = self.row_height(names_right, name).max(ROW);
            self.row_name((names_right, y + height / 2), name);
            self.rectangle((left, y), (left + count as i32 * width, y + 1), GRID);
            for (left, cell) in (left..).step_by(width.max(1) as usize).zip(cells) {
                let edges = [left, y + 1, left + width - 1, y + height].map(f64::from);
                self.shade(edges, 0.85 * cell.shade, colour(matrix.key.tone(cell.shade)));
                let figure = cell.figure.to_string();
                if self.width(&figure, SMALL) < width {
                    self.text((left + width / 2, y + height / 2 + 1), &figure, TICK);
                }
                let tooltip = cell.tooltip.clone();
                self.regions.push(Region { left, top: y, width, height, tooltip, patient: None });
            }
            y += height;
        }
        self.shade_key(&matrix.key, y + 6)
    }

    pub(super) fn shade_key(&mut self, key: &ShadeKey, top: i32) -> i32 {
        self.key_with(key, top, |sketch, edges, shade, tone| {
            sketch.shade(edges, shade, colour(tone));
        })
    }

    /// `swatch` draws one shade of a tone.
    pub(super) fn key_with(
        &mut self,
        key: &ShadeKey,
        top: i32,
        swatch: impl Fn(&mut Self, [f64; 4], f32, Tone),
    ) -> i32 {
        let indent = SWATCH * SWATCHES.len() as i32 + 6;
        let (mut x, mut y, mut next) = (self.left, top + 9, top + 9);
        for (tone, name) in [&key.positive].into_iter().chain(&key.negative) {
            let name = name.to_string();
            let width = indent + self.width(&name, SMALL);
            if x > self.left && x + width > self.right {
                (x, y) = (self.left, next + 2);
            }
            for (left, shade) in (x..).step_by(SWATCH as usize).zip(SWATCHES) {
                swatch(self, [left, y - 6, left + SWATCH, y + 6].map(f64::from), shade, *tone);
            }
            let room = self.right - x - indent;
            next = self.paragraph((x + indent, y), &name, Pen::left(SMALL, INK), room);
            x += width + GAP;
        }
        next - 5
    }
}
