//! A heat map of pairs, and a decision tree.

use plotters::style::text_anchor::HPos;

use super::{ACCENT, GAP, GRID, GUIDE, INK, LABEL, MUTED, SMALL, STRONG, Sketch, WARM, blend};
use crate::plot::{Branch, Heat, Region};

const INDENT: i32 = 18;

impl Sketch<'_> {
    /// Columns are headed by the rows' numbers, since their names would have to be turned.
    pub(super) fn heat(&mut self, Heat { names, cells }: &Heat, top: i32) -> i32 {
        let names: Vec<_> =
            (1..).zip(names).map(|(number, name)| format!("{number}. {name}")).collect();
        let labels = names
            .iter()
            .map(|name| self.width(name, SMALL))
            .max()
            .unwrap_or(0)
            .min((self.right - self.left) * 9 / 20);
        let (left, row) = (self.left + labels + 8, 32);
        let column = ((self.right - left) / names.len().max(1) as i32).min(48);
        for (index, name) in (0..).zip(&names) {
            self.row_name((left - 8, top + 22 + index * row + row / 2), name);
            self.text(
                (left + index * column + column / 2, top + 10),
                &(index + 1).to_string(),
                SMALL,
                HPos::Center,
                MUTED,
                i32::MAX,
            );
        }
        for (down, across, strength, tooltip) in cells {
            let (x, y) = (left + *across as i32 * column, top + 22 + *down as i32 * row);
            self.rectangle((x, y), (x + column - 1, y + row - 1), blend(GRID, ACCENT, *strength));
            self.regions.push(Region {
                left: x,
                top: y,
                width: column,
                height: row,
                tooltip: tooltip.clone(),
                patient: None,
            });
        }
        let bottom = top + 22 + row * names.len() as i32;
        self.paragraph(
            (self.left, bottom + 14),
            "Darker is stronger",
            SMALL,
            HPos::Left,
            MUTED,
            self.right - self.left,
        )
    }

    pub(super) fn tree(&mut self, branches: &[Branch], mut top: i32) -> i32 {
        let figures =
            branches.iter().map(|branch| self.width(&branch.figure, STRONG)).max().unwrap_or(0);
        let gauge = if self.right - self.left > 480 { 90 } else { 0 };
        let widest = branches
            .iter()
            .map(|branch| INDENT * branch.depth as i32 + self.width(&branch.label, LABEL))
            .max()
            .unwrap_or(0);
        let right = self.right.min(self.left + widest + gauge + figures + 3 * GAP);
        let mut parents = Vec::new();
        for Branch { depth, label, figure, strength } in branches {
            let (x, middle) = (self.left + INDENT * *depth as i32, top + 14);
            parents.truncate(*depth);
            if let Some(&above) = parents.last() {
                self.rectangle((x - INDENT + 4, above), (x - INDENT + 5, middle), GUIDE);
                self.rectangle((x - INDENT + 4, middle), (x - 4, middle + 1), GUIDE);
            }
            let edge = right - figures - GAP;
            let bottom =
                self.paragraph((x, middle), label, LABEL, HPos::Left, INK, edge - gauge - x) - 4;
            let (font, colour) = if strength.is_some() { (STRONG, INK) } else { (LABEL, MUTED) };
            self.text((right, middle), figure, font, HPos::Right, colour, i32::MAX);
            if let Some(strength) = strength.filter(|_| gauge > 0) {
                self.rectangle((edge - 80, middle - 6), (edge, middle + 6), GRID);
                self.rectangle(
                    (edge - 80, middle - 6),
                    (edge - 79 + (79.0 * strength) as i32, middle + 6),
                    WARM,
                );
            }
            self.band(top, bottom - top, &format!("{label}: {figure}"));
            parents.push(bottom - 4);
            top = bottom;
        }
        top
    }
}
