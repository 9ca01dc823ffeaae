//! A force plot: what raises the result pushes from the left, and what lowers it from the right.

use super::bars::ink;
use super::sketch::numeral;
use super::style::{GAP, GROUND, GUIDE, INK, LABEL, MUTED, Pen, SMALL, STRONG};
use super::{Sketch, Track};
use crate::plot::{Bar, Bars};
use crate::words::say;

/// A narrower bar has no room for its number.
const NARROWEST_NUMBERED: i32 = 20;

impl Sketch<'_> {
    pub(super) fn force(&mut self, chart: &Bars, top: i32) -> i32 {
        let [start, steps @ .., end] = &chart.bars[..] else { return top };
        let steps = pushing_on(end.to, steps);
        let reached = steps.iter().map(|step| step.from).chain([start.to, end.to]);
        let track = Track::around(reached, self.left + 4, self.right - 4);

        let y = self.total(start, track, top + 10, Pen::centred(LABEL, MUTED));
        let top = self.total(end, track, y + 3, Pen::centred(STRONG, INK)) - 6;
        let middle = top + 21;
        let foot = top + 41;
        for (total, colour) in [(start, GUIDE), (end, INK)] {
            let x = track.at(total.to);
            self.rectangle((x, top), (x + 1, foot), colour);
        }
        for (index, step) in steps.iter().enumerate() {
            self.bar(step, track, middle, 13);
            let from = track.at(step.from);
            let to = track.at(step.to);
            if (to - from).abs() >= NARROWEST_NUMBERED {
                let x = (from + to) / 2 - 2 * (to - from).signum();
                self.text((x, middle), &numeral(index), Pen::centred(SMALL, GROUND));
            }
        }
        for tick in self.ticks(chart.axis, track) {
            self.tick_label(&tick, foot);
        }
        let top = self.axis_foot(&chart.axis_label, track, foot);
        self.key(&steps, top)
    }

    /// Its name and figure, as nearly above it as the margins allow. Returns where a next line would be.
    fn total(&mut self, total: &Bar, track: Track, y: i32, pen: Pen) -> i32 {
        let text = say!(plot_total, label = &total.label, figure = &total.effect).to_string();
        let half = self.half_width(&text, pen.font);
        let x = track.at(total.to).clamp(self.left + half, self.right - half);
        self.paragraph((x, y), &text, pen, self.room())
    }

    /// What each number stands for.
    fn key(&mut self, steps: &[Bar], mut top: i32) -> i32 {
        for (index, step) in steps.iter().enumerate() {
            let y = top + 12;
            let effect = step.effect.to_string();
            let effect_width = self.text((self.right, y), &effect, Pen::right(LABEL, ink(step)));
            self.text((self.left, y), &numeral(index), Pen::left(STRONG, ink(step)));
            let name = say!(plot_label_and_detail, label = &step.label, detail = &step.detail);
            let room = self.room() - 22 - effect_width - GAP;
            let pen = Pen::left(LABEL, INK);
            let bottom = self.paragraph((self.left + 22, y), &name.to_string(), pen, room) - 5;
            self.band(top, bottom - top, &step.tooltip);
            top = bottom;
        }
        top
    }
}

/// The same steps, each lined up behind the earlier ones that push the same way.
fn pushing_on(result: f64, steps: &[Bar]) -> Vec<Bar> {
    let mut raising_from = result;
    let mut lowering_from = result;
    let mut moved = Vec::new();
    for step in steps {
        let change = step.to - step.from;
        let from = if change > 0.0 { &mut raising_from } else { &mut lowering_from };
        *from -= change;
        moved.push(Bar { from: *from, to: *from + change, ..step.clone() });
    }
    moved
}
