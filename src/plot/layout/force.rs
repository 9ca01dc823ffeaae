//! A force plot: what raises the result pushes from the left, and what lowers it from the right.

use plotters::style::WHITE;
use plotters::style::text_anchor::HPos;

use super::bars::ink;
use super::{GAP, GUIDE, INK, LABEL, MUTED, SMALL, STRONG, Sketch, Track};
use crate::plot::{Bar, Bars};

impl Sketch<'_> {
    pub(super) fn force(&mut self, chart: &Bars, top: i32) -> i32 {
        let [start, steps @ .., end] = &chart.bars[..] else { return top };
        let mut fronts = [end.to; 2];
        let pushing = |step: &Bar| {
            let (change, front) =
                (step.to - step.from, &mut fronts[usize::from(step.to > step.from)]);
            *front -= change;
            Bar { from: *front, to: *front + change, ..step.clone() }
        };
        let steps: Vec<_> = steps.iter().map(pushing).collect();
        let track =
            Track::around(fronts.into_iter().chain([start.to]), self.left + 4, self.right - 4);
        let (middle, foot) = (top + 62, top + 82);
        for (total, y, font, colour) in
            [(start, top + 10, LABEL, MUTED), (end, top + 30, STRONG, INK)]
        {
            let (text, x) = (format!("{} {}", total.label, total.effect), track.at(total.to));
            let half = (self.width(&text, font) / 2 + 1).min((self.right - self.left) / 2);
            self.text(
                (x.clamp(self.left + half, self.right - half), y),
                &text,
                font,
                HPos::Center,
                colour,
                2 * half,
            );
            self.rectangle((x, top + 41), (x + 1, foot), if font == STRONG { INK } else { GUIDE });
        }
        for (number, step) in (1..).zip(&steps) {
            self.bar(step, track, middle, 13);
            let (from, to) = (track.at(step.from), track.at(step.to));
            if (to - from).abs() >= 20 {
                self.text(
                    ((from + to) / 2 - 2 * (to - from).signum(), middle),
                    &number.to_string(),
                    SMALL,
                    HPos::Center,
                    WHITE,
                    i32::MAX,
                );
            }
        }
        for (_, x, label) in self.ticks(chart.axis, track) {
            self.text((x, foot + 14), &label, SMALL, HPos::Center, MUTED, i32::MAX);
        }
        let mut top = self.axis_foot(&chart.axis_label, track, foot);
        for (number, step) in (1..).zip(&steps) {
            let effect = self.text(
                (self.right, top + 12),
                &step.effect,
                LABEL,
                HPos::Right,
                ink(step),
                i32::MAX,
            );
            self.text(
                (self.left, top + 12),
                &number.to_string(),
                STRONG,
                HPos::Left,
                ink(step),
                i32::MAX,
            );
            let room = self.right - self.left - 22 - effect - GAP;
            let bottom = self.paragraph(
                (self.left + 22, top + 12),
                &format!("{}, {}", step.label, step.detail),
                LABEL,
                HPos::Left,
                INK,
                room,
            ) - 5;
            self.band(top, bottom - top, &step.tooltip);
            top = bottom;
        }
        top
    }
}
