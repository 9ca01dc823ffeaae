//! Bars that lead from a start to the patient's prediction.

use super::shares::{effect, tone};
use crate::narrate::{self, Effect};
use crate::plot::{Axis, Bar, Bars, Chart, Drawing, Table, Tone};
use crate::present::Subject;
use crate::words::{Text, say};

/// A share of risk below this is written as 0.0 points.
pub const LEAST_POINTS: f64 = 0.0005;
/// What the bars leave over has a bar of its own, from this share of the largest.
const VISIBLE_GAP: f64 = 0.02;

pub struct Steps<'a> {
    bars: Vec<Bar>,
    about: &'a Subject,
    is_exact: bool,
    /// It sets how finely the shares are written.
    largest: f64,
}

impl<'a> Steps<'a> {
    pub fn starting_at(label: Text, start: f64, about: &'a Subject) -> Self {
        let figure = narrate::prediction(about.shown_quantity(), start);
        Self {
            bars: vec![point(label.capitalised(), start, figure)],
            about,
            is_exact: false,
            largest: 1.0,
        }
    }

    /// By default the bars are estimates.
    pub fn exact_if(self, is_exact: bool) -> Self {
        Self { is_exact, ..self }
    }

    /// For shares that may all be tiny.
    pub fn up_to(self, largest: f64) -> Self {
        Self { largest, ..self }
    }

    pub fn add(&mut self, name: Text, detail: Text, share: f64) {
        let from = self.reached();
        let figure = effect(self.about).text_among(share, self.largest);
        self.bars.push(Bar {
            tooltip: say!(plot_branch, label = &name, figure = &figure).capitalised(),
            label: name.capitalised(),
            detail,
            from,
            to: from + share,
            effect: figure,
            tone: tone(share, self.about),
        });
    }

    pub fn reached(&self) -> f64 {
        self.bars[self.bars.len() - 1].to
    }

    /// An estimate's error is never shared out among the bars.
    pub fn ending_at(mut self, prediction: f64) -> Chart {
        let Self { about, is_exact, .. } = self;
        let largest = self.bars.iter().map(|bar| (bar.to - bar.from).abs()).fold(0.0, f64::max);
        let gap = prediction - self.reached();
        let mentions =
            Text::semicolons(self.bars[1..].iter().take(3).map(|bar| bar.tooltip.clone()));
        if gap.abs() > (VISIBLE_GAP * largest).max(LEAST_POINTS) {
            self.add(say!(regions_unaccounted), Text::default(), gap);
            self.bars.last_mut().into_iter().for_each(|bar| bar.tone = Tone::Faint);
        }
        let in_points = effect(about) == Effect::Points;
        let mut bars = if in_points { within_bounds(self.bars) } else { self.bars };
        let figure = about.figure(prediction);
        bars.push(point(say!(reasons_this_patient), prediction, figure.clone()));
        let predicted = about.predicted().capitalised();
        let (start, end) = (&bars[0].effect, &figure);
        let row = |bar: &Bar| vec![bar.label.clone(), bar.effect.clone()];
        Chart {
            title: say!(waterfall_title, predicted = &predicted, figure = end, is_exact),
            summary: say!(waterfall_summary, is_average = false, start, end, largest = mentions),
            caption: Text::default(),
            table: Table::new([say!(plot_measure), say!(plot_effect)], bars.iter().map(row)),
            drawing: Drawing::Bars(Bars {
                bars,
                chained: true,
                axis: axis(about),
                axis_label: predicted,
            }),
        }
    }
}

/// The same steps, but one that would pass 0 or 100% waits until it need not, if it ever can.
fn within_bounds(mut waiting: Vec<Bar>) -> Vec<Bar> {
    let mut bars = vec![waiting.remove(0)];
    while !waiting.is_empty() {
        let from = bars[bars.len() - 1].to;
        let end = |bar: &Bar| from + (bar.to - bar.from);
        let next = waiting.iter().position(|bar| (0.0..=1.0).contains(&end(bar)));
        let bar = waiting.remove(next.unwrap_or(0));
        bars.push(Bar { from, to: end(&bar), ..bar });
    }
    bars
}

fn point(label: Text, at: f64, figure: Text) -> Bar {
    let tooltip = say!(plot_branch, label = &label, figure = &figure);
    Bar {
        label,
        detail: Text::default(),
        from: at,
        to: at,
        effect: figure,
        tone: Tone::Total,
        tooltip,
    }
}

pub fn axis(about: &Subject) -> Axis {
    if effect(about) == Effect::Points { Axis::Percent } else { Axis::Linear }
}
