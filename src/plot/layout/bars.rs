//! Horizontal bars. Labels stand left of them, or above them on a narrow screen.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::{GAP, GRID, GUIDE, INK, LABEL, MUTED, SMALL, STRONG, Sketch, Track, colour};
use crate::plot::{Bar, Bars, Font, Mark, Tone};

/// Labels go above the bars when, beside them, they would leave less than this.
const SHORTEST_TRACK: i32 = 130;
const ROW: i32 = 44;

impl Sketch<'_> {
    pub(super) fn bars(&mut self, chart: &Bars, mut top: i32) -> i32 {
        let widest = |of: &dyn Fn(&Bar) -> i32| chart.bars.iter().map(of).max().unwrap_or(0);
        let labels =
            widest(&|bar| self.width(&bar.label, font(bar)).max(self.width(&bar.detail, SMALL)));
        let (effects, room) =
            (widest(&|bar| self.width(&bar.effect, font(bar))), self.right - self.left);
        let stacked = room - labels - effects - 2 * GAP < SHORTEST_TRACK;
        let from = if stacked { self.left + 4 } else { self.left + labels + GAP };
        let track = Track::around(
            chart.bars.iter().flat_map(|bar| [bar.from, bar.to]),
            from,
            (self.right - effects - GAP).max(from + 1),
        );
        let ticks = self.ticks(chart.axis, track);
        let mut link = None;
        for bar in &chart.bars {
            let (start, left) = (top, self.left);
            if stacked {
                top =
                    self.paragraph((left, top + 13), &bar.label, font(bar), HPos::Left, INK, room);
                if !bar.detail.is_empty() {
                    top = self.paragraph((left, top), &bar.detail, SMALL, HPos::Left, MUTED, room);
                }
                top -= 8;
            } else {
                self.text(
                    (left, top + if bar.detail.is_empty() { ROW / 2 } else { 14 }),
                    &bar.label,
                    font(bar),
                    HPos::Left,
                    INK,
                    labels,
                );
                self.text((left, top + 31), &bar.detail, SMALL, HPos::Left, MUTED, labels);
            }
            let height = if stacked { 22 } else { ROW };
            let middle = top + height / 2;
            for &(value, x, _) in &ticks {
                self.rectangle(
                    (x, top),
                    (x + 1, top + height),
                    if value == 0.0 && !chart.chained { GUIDE } else { GRID },
                );
            }
            if let Some((x, y)) =
                link.replace((track.at(bar.to), middle)).filter(|_| chart.chained && !stacked)
            {
                self.rectangle((x, y + 9), (x + 1, middle), GUIDE);
            }
            self.text(
                (self.right, middle),
                &bar.effect,
                font(bar),
                HPos::Right,
                ink(bar),
                i32::MAX,
            );
            self.bar(bar, track, middle, if stacked { 7 } else { 9 });
            top += height;
            self.band(start, top - start, &bar.tooltip);
        }
        for (_, x, label) in ticks {
            self.text((x, top + 14), &label, SMALL, HPos::Center, MUTED, i32::MAX);
        }
        self.axis_foot(&chart.axis_label, track, top)
    }

    /// A bar points the way that it moves the result, so colour is never the only sign.
    pub(super) fn bar(&mut self, bar: &Bar, track: Track, middle: i32, half: i32) {
        let (from, to, colour) = (track.at(bar.from), track.at(bar.to), ink(bar));
        if bar.tone == Tone::Total {
            self.marks.push(Mark::Dot { at: (to, middle), radius: 5, colour });
        } else if from == to {
            self.rectangle((to, middle - half), (to + 1, middle + half), colour);
        } else {
            let (neck, upper, lower) =
                (to - (to - from).clamp(-6, 6), middle - half, middle + half);
            let corners =
                vec![(from, upper), (neck, upper), (to, middle), (neck, lower), (from, lower)];
            self.marks.push(Mark::Polygon { corners, colour });
        }
    }
}

fn font(bar: &Bar) -> Font {
    if bar.tone == Tone::Total { STRONG } else { LABEL }
}

pub(super) fn ink(bar: &Bar) -> RGBColor {
    if bar.from == bar.to && bar.tone != Tone::Total { MUTED } else { colour(bar.tone) }
}
