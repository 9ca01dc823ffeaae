//! Horizontal bars. Labels stand left of them, or above them on a narrow screen.

use super::style::{GAP, GRID, GUIDE, INK, LABEL, MUTED, NOTE, Pen, SMALL, STRONG, colour};
use super::{Sketch, Track};
use crate::plot::{Bar, Bars, Colour, Font, Mark, Tone};

/// Labels go above the bars when, beside them, they would leave less than this.
const SHORTEST_TRACK: i32 = 130;
/// With this much room, a long label wraps and leaves most of it to the bars.
const WIDE_ROOM: i32 = 600;
const LINE: i32 = 17;
const ROW: i32 = 44;
const STACKED_ROW: i32 = 22;

/// A bar's texts, worded.
struct Caption {
    label: String,
    detail: String,
    effect: String,
    font: Font,
}

impl Caption {
    fn of(bar: &Bar) -> Self {
        Self {
            label: bar.label.to_string(),
            detail: bar.detail.to_string(),
            effect: bar.effect.to_string(),
            font: if bar.tone == Tone::Total { STRONG } else { LABEL },
        }
    }
}

impl Sketch<'_> {
    pub(super) fn bars(&mut self, chart: &Bars, mut top: i32) -> i32 {
        let captions: Vec<_> = chart.bars.iter().map(Caption::of).collect();
        let mut labels_width = 0;
        let mut effects_width = 0;
        for Caption { label, detail, effect, font } in &captions {
            labels_width =
                labels_width.max(self.width(label, *font)).max(self.width(detail, SMALL));
            effects_width = effects_width.max(self.width(effect, *font));
        }
        if self.room() >= WIDE_ROOM {
            labels_width = labels_width.min(self.room() * 2 / 5);
        }
        let is_stacked = self.room() - labels_width - effects_width - 2 * GAP < SHORTEST_TRACK;
        let from = self.left + if is_stacked { 4 } else { labels_width + GAP };
        let to = (self.right - effects_width - GAP).max(from + 1);
        let track = Track::around(chart.bars.iter().flat_map(|bar| [bar.from, bar.to]), from, to);
        let ticks = self.ticks(chart.axis, track);

        let mut last_tip = None;
        for (bar, caption) in chart.bars.iter().zip(&captions) {
            let start = top;
            let height = if is_stacked {
                top = self.caption_above(caption, top);
                STACKED_ROW
            } else {
                self.caption_beside(caption, top, labels_width)
            };
            let middle = top + height / 2;
            for tick in &ticks {
                let colour = if tick.position == 0.0 && !chart.chained { GUIDE } else { GRID };
                self.rectangle((tick.pixel, top), (tick.pixel + 1, top + height), colour);
            }
            if let Some((x, y)) = last_tip.filter(|_| chart.chained && !is_stacked) {
                self.rectangle((x, y + 9), (x + 1, middle), GUIDE);
            }
            last_tip = Some((track.at(bar.to), middle));
            self.text((self.right, middle), &caption.effect, Pen::right(caption.font, ink(bar)));
            self.bar(bar, track, middle, if is_stacked { 7 } else { 9 });
            top += height;
            self.band(start, top - start, &bar.tooltip);
        }
        for tick in &ticks {
            self.tick_label(tick, top);
        }
        self.axis_foot(&chart.axis_label, track, top)
    }

    /// Returns the height at which the bar's row starts.
    fn caption_above(&mut self, caption: &Caption, top: i32) -> i32 {
        let pen = Pen::left(caption.font, INK);
        let mut next = self.paragraph((self.left, top + 13), &caption.label, pen, self.room());
        if !caption.detail.is_empty() {
            next = self.paragraph((self.left, next), &caption.detail, NOTE, self.room());
        }
        next - 8
    }

    /// Returns the row's height.
    fn caption_beside(&mut self, caption: &Caption, top: i32, room: i32) -> i32 {
        let parts = [(&caption.label, Pen::left(caption.font, INK)), (&caption.detail, NOTE)];
        let mut lines = Vec::new();
        for (text, pen) in parts.into_iter().filter(|(text, _)| !text.is_empty()) {
            lines.extend(self.lines(text, pen.font, room).into_iter().map(|line| (line, pen)));
        }
        let count = lines.len() as i32;
        let height = ROW + LINE * (count - 2).max(0);
        let mut y = top + height / 2 - LINE * (count - 1) / 2;
        for (line, pen) in lines {
            self.text((self.left, y), &line, pen);
            y += LINE;
        }
        height
    }

    /// A bar points the way that it moves the result, so colour is never the only sign.
    pub(super) fn bar(&mut self, bar: &Bar, track: Track, middle: i32, half_height: i32) {
        let from = track.at(bar.from);
        let to = track.at(bar.to);
        let upper = middle - half_height;
        let lower = middle + half_height;
        let colour = ink(bar);
        if bar.tone == Tone::Total {
            self.dot((to, middle), 5, colour);
        } else if from.abs_diff(to) < 2 {
            self.rectangle((to, upper), (to + 1, lower), colour);
        } else {
            let [from, to] = [bar.from, bar.to].map(|end| track.exactly(end));
            let [upper, middle, lower] = [upper, middle, lower].map(f64::from);
            let neck = to - (to - from).clamp(-6.0, 6.0);
            let corners =
                vec![(from, upper), (neck, upper), (to, middle), (neck, lower), (from, lower)];
            self.marks.push(Mark::Polygon { corners, colour, opacity: 1.0 });
        }
    }
}

pub(super) fn ink(bar: &Bar) -> Colour {
    if bar.from == bar.to && bar.tone != Tone::Total { MUTED } else { colour(bar.tone) }
}
