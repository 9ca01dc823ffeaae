//! Places a bar chart's marks. Labels stand left of the bars, or above them on a narrow screen.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::figure::fitted;
use super::{Bar, BarChart, Figure, Font, Mark, Measure, Region, Tone};

const INK: RGBColor = RGBColor(0x1c, 0x2b, 0x33);
const MUTED: RGBColor = RGBColor(0x55, 0x65, 0x6e);
const GUIDE: RGBColor = RGBColor(0x9a, 0xa8, 0xaf);
const GRID: RGBColor = RGBColor(0xe6, 0xeb, 0xed);
const WARM: RGBColor = RGBColor(0xb8, 0x4a, 0x1c);
const COOL: RGBColor = RGBColor(0x1f, 0x68, 0xa6);

const LABEL: Font = Font { size: 14.0, bold: false };
const STRONG: Font = Font { size: 14.0, bold: true };
const SMALL: Font = Font { size: 13.0, bold: false };

/// Labels go above the bars when, beside them, they would leave less than this.
const SHORTEST_TRACK: i32 = 130;
const ROW: i32 = 46;
const GAP: i32 = 14;
const AXIS_HEIGHT: i32 = 46;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Page,
    /// With a title and a margin.
    Export,
}

struct Layout<'a> {
    chart: &'a BarChart,
    measure: Measure<'a>,
    marks: Vec<Mark>,
    stacked: bool,
    /// The figure's content, and the bars, each from left to right.
    content: (i32, i32),
    track: (i32, i32),
    /// The axis positions at the track's ends.
    range: (f64, f64),
}

impl BarChart {
    pub fn layout(&self, width: i32, purpose: Purpose, measure: Measure) -> Figure {
        let (margin, top) = if purpose == Purpose::Export { (20, 56) } else { (1, 0) };
        let mut layout = Layout::new(self, (margin, width - margin), measure);
        if purpose == Purpose::Export {
            layout.text(
                (margin, 28),
                &self.title,
                Font { size: 16.0, bold: true },
                HPos::Left,
                INK,
                width - 2 * margin,
            );
        }
        let bottom = top + ROW * self.bars.len() as i32;
        layout.axis(top, bottom);
        let mut regions = Vec::new();
        for (index, bar) in self.bars.iter().enumerate() {
            let top = top + ROW * index as i32;
            layout.labels(bar, top);
            layout.bar(bar, top, self.chained && index + 1 < self.bars.len());
            regions.push(Region { top, height: ROW, tooltip: bar.tooltip.clone() });
        }
        Figure { width, height: bottom + AXIS_HEIGHT + margin, marks: layout.marks, regions }
    }
}

impl<'a> Layout<'a> {
    fn new(chart: &'a BarChart, content: (i32, i32), measure: Measure<'a>) -> Self {
        let width = content.1 - content.0;
        let widest =
            |of: &dyn Fn(&Bar) -> f64| chart.bars.iter().map(of).fold(0.0, f64::max).ceil() as i32;
        let labels =
            widest(&|bar| measure(&bar.label, label_font(bar)).max(measure(&bar.detail, SMALL)));
        let effects = widest(&|bar| measure(&bar.effect, label_font(bar)));
        let stacked = width - labels - effects - 2 * GAP < SHORTEST_TRACK;
        let left = if stacked { content.0 + 4 } else { content.0 + labels + GAP };
        let track = (left, (content.1 - effects - GAP).max(left + 1));

        let ends = || chart.bars.iter().flat_map(|bar| [bar.from, bar.to]);
        let (low, high) =
            (ends().reduce(f64::min).unwrap_or(0.0), ends().reduce(f64::max).unwrap_or(0.0));
        let room = if high > low { 0.06 * (high - low) } else { 0.5 };
        Self {
            chart,
            measure,
            marks: Vec::new(),
            stacked,
            content,
            track,
            range: (low - room, high + room),
        }
    }

    fn x(&self, position: f64) -> i32 {
        let share = (position - self.range.0) / (self.range.1 - self.range.0);
        self.track.0
            + (share.clamp(0.0, 1.0) * f64::from(self.track.1 - self.track.0)).round() as i32
    }

    fn axis(&mut self, top: i32, bottom: i32) {
        let half_width = |label: &str| ((self.measure)(label, SMALL) / 2.0).ceil() as i32;
        let apart = |pair: &[(f64, String)]| {
            self.x(pair[1].0) - self.x(pair[0].0)
                >= half_width(&pair[0].1) + half_width(&pair[1].1) + 10
        };
        let sets = self.chart.axis.tick_sets(self.range.0, self.range.1);
        let mut ticks =
            sets.into_iter().find(|ticks| ticks.windows(2).all(apart)).unwrap_or_default();
        ticks.retain(|(position, label)| self.x(*position) >= half_width(label));
        for (position, label) in ticks {
            let x = self.x(position);
            let colour = if position == 0.0 && !self.chart.chained { GUIDE } else { GRID };
            // Stacked labels cross the track, so the grid is drawn only behind the bars.
            let gap = if self.stacked { ROW / 2 } else { 0 };
            for row in (top..bottom).step_by(ROW as usize) {
                self.rectangle((x, row + gap), (x + 1, row + ROW), colour);
            }
            self.text((x, bottom + 14), &label, SMALL, HPos::Center, MUTED, i32::MAX);
        }
        self.rectangle((self.track.0, bottom), (self.track.1, bottom + 1), GUIDE);
        let (label, (left, right)) = (&self.chart.axis_label, self.content);
        let half = ((self.measure)(label, SMALL) as i32 / 2 + 1).min((right - left) / 2);
        let centre = ((self.track.0 + self.track.1) / 2).clamp(left + half, right - half);
        self.text((centre, bottom + 35), label, SMALL, HPos::Center, MUTED, right - left);
    }

    fn labels(&mut self, bar: &Bar, top: i32) {
        let ((left, right), font) = (self.content, label_font(bar));
        if self.stacked {
            let detail = ((self.measure)(&bar.detail, SMALL).ceil() as i32).min((right - left) / 2);
            let used = self.text(
                (left, top + 13),
                &bar.label,
                font,
                HPos::Left,
                INK,
                right - left - detail - 8,
            ) + 8;
            self.text(
                (left + used, top + 13),
                &bar.detail,
                SMALL,
                HPos::Left,
                MUTED,
                right - left - used,
            );
        } else {
            let room = self.track.0 - GAP - left;
            let middle = top + if bar.detail.is_empty() { ROW / 2 } else { 15 };
            self.text((left, middle), &bar.label, font, HPos::Left, INK, room);
            self.text((left, top + 32), &bar.detail, SMALL, HPos::Left, MUTED, room);
        }
        self.text((right, self.middle(top)), &bar.effect, font, HPos::Right, colour(bar), i32::MAX);
    }

    /// A bar points the way that it moves the result, so colour is never the only sign.
    fn bar(&mut self, bar: &Bar, top: i32, leads_on: bool) {
        let (from, to, middle, colour) =
            (self.x(bar.from), self.x(bar.to), self.middle(top), colour(bar));
        let half = if self.stacked { 7 } else { 9 };
        if leads_on && !self.stacked {
            self.rectangle((to, middle), (to + 1, middle + ROW), GUIDE);
        }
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

    fn middle(&self, top: i32) -> i32 {
        top + if self.stacked { 32 } else { ROW / 2 }
    }

    fn rectangle(&mut self, from: (i32, i32), to: (i32, i32), colour: RGBColor) {
        self.marks.push(Mark::Rectangle { from, to, colour });
    }

    /// Returns the width that the text took.
    fn text(
        &mut self,
        at: (i32, i32),
        text: &str,
        font: Font,
        align: HPos,
        colour: RGBColor,
        room: i32,
    ) -> i32 {
        if text.is_empty() {
            return 0;
        }
        let text = fitted(text, font, room, self.measure);
        let width = (self.measure)(&text, font).ceil() as i32;
        self.marks.push(Mark::Text { at, text, font, align, colour });
        width
    }
}

fn label_font(bar: &Bar) -> Font {
    if bar.tone == Tone::Total { STRONG } else { LABEL }
}

fn colour(bar: &Bar) -> RGBColor {
    match bar.tone {
        Tone::Total => INK,
        _ if bar.from == bar.to => MUTED,
        Tone::Warm => WARM,
        Tone::Cool => COOL,
    }
}
