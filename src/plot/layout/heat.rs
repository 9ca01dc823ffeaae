//! A heat map of pairs.

use super::Sketch;
use super::sketch::numeral;
use super::style::{INK, Pen, SMALL, TICK};
use crate::plot::{Colour, Heat, Region};
use crate::words::{Number, Text, say};

const HEAD: i32 = 22;
const ROW: i32 = 32;
const WIDEST_COLUMN: i32 = 48;
const SCALE: i32 = 96;

impl Sketch<'_> {
    /// Columns are headed by the rows' numbers, since their names would have to be turned.
    pub(super) fn heat(&mut self, heat: &Heat, top: i32) -> i32 {
        let numbered =
            |(number, name): (usize, &Text)| say!(plot_numbered, number, name).to_string();
        let names: Vec<_> = (1..).zip(&heat.names).map(numbered).collect();
        let names_right = self.left + self.names_width(&names);
        let left = names_right + 8;
        let widest = if self.is_printed { 2 * WIDEST_COLUMN } else { WIDEST_COLUMN };
        let width = ((self.right - left) / names.len().max(1) as i32).min(widest);
        let column_left = |column: usize| left + column as i32 * width;

        let mut edges = vec![top + HEAD];
        for (index, name) in names.iter().enumerate() {
            let height = self.row_height(names_right, name).max(ROW);
            self.row_name((names_right, edges[index] + height / 2), name);
            self.text((column_left(index) + width / 2, top + 10), &numeral(index), TICK);
            edges.push(edges[index] + height);
        }
        for cell in &heat.cells {
            let left = column_left(cell.column);
            let [top, bottom] = [edges[cell.row], edges[cell.row + 1]];
            self.rectangle(
                (left, top),
                (left + width - 1, bottom - 1),
                Colour::Strength(cell.strength),
            );
            let tooltip = cell.tooltip.clone();
            let height = bottom - top;
            self.regions.push(Region { left, top, width, height, tooltip, patient: None });
        }

        let pen = Pen::left(SMALL, INK);
        let key = say!(plot_heat_key).to_string();
        let y = self.paragraph((self.left, edges[names.len()] + 16), &key, pen, self.room()) + 2;
        let zero = Text::from(Number::count(0)).to_string();
        let bar = self.left + self.text((self.left, y), &zero, pen) + 6;
        self.colour_bar((bar, y), SCALE, Colour::Strength);
        self.text((bar + SCALE + 6, y), &heat.greatest.to_string(), pen);
        y + 10
    }
}
