//! What a value for each item is, for whichever chart draws them.

use super::full_name;
use crate::network::views::{history, logo, shares, steps, words};
use crate::network::{AboutCase, Content};
use crate::plot::{Axis, Bar, Bars, Chart, Drawing, ShadeKey, Table, Tone};
use crate::present::{MOST_RANKED, Panel, Subject};
use crate::stats::by_size;
use crate::words::{Text, say};

pub struct Shading {
    pub title: Text,
    /// It heads a table's column, and names the colour of values with no sign: "Attention".
    pub measure: Text,
    /// Whether a value raises or lowers the result.
    pub is_signed: bool,
    /// Of a value, given the size of the largest.
    pub written: fn(f64, f64, &Subject) -> Text,
}

impl Shading {
    /// For values in the prediction's own unit, as contributions are.
    pub fn of_effects(title: Text, measure: Text) -> Self {
        let written =
            |share, largest, about: &Subject| shares::effect(about).text_among(share, largest);
        Self { title, measure, is_signed: true, written }
    }

    pub fn figure(&self, value: f64, largest: f64, about: &Subject) -> Text {
        (self.written)(value, largest, about)
    }

    /// On the case's own timeline, text or logo. There is a value for each item.
    pub fn draw(&self, values: &[f64], about: &AboutCase, panel: &mut Panel) {
        match about.case.content.as_deref() {
            Some(Content::History(_)) => {
                panel.chart(self.title.clone(), history::shaded(about, values, self));
            }
            Some(Content::Text(_)) => panel.blocks.push(words::shaded(about, values, self)),
            Some(Content::Dna(_)) => panel.blocks.push(logo::logo(about, values, self)),
            _ => panel.chart(self.title.clone(), self.bars(values, about)),
        }
    }

    /// For input that came prepared, and has nothing else to be drawn on.
    fn bars(&self, values: &[f64], about: &AboutCase) -> Chart {
        let full = shares::largest(values);
        let bar = |item: usize| {
            let (label, effect) =
                (full_name(&about.case, item), self.figure(values[item], full, about));
            let tone =
                if self.is_signed { shares::tone(values[item], about) } else { Tone::Accent };
            let tooltip = say!(plot_branch, label = &label, figure = &effect);
            Bar {
                label,
                detail: Text::default(),
                from: 0.0,
                to: values[item],
                effect,
                tone,
                tooltip,
            }
        };
        let mut bars: Vec<_> = by_size(values).into_iter().map(bar).collect();
        let rows = bars.iter().map(|bar| vec![bar.label.clone(), bar.effect.clone()]);
        let table = Table::new([say!(ranking_name), self.measure.clone()], rows);
        let largest = Text::semicolons(bars.iter().take(3).map(|bar| bar.tooltip.clone()));
        bars.truncate(MOST_RANKED);
        let axis = if self.is_signed { steps::axis(about) } else { Axis::Percent };
        let bars = Bars { bars, chained: false, axis, axis_label: self.measure.clone() };
        Chart {
            title: self.title.clone(),
            summary: say!(map_summary, largest),
            caption: Text::default(),
            table,
            drawing: Drawing::Bars(bars),
        }
    }

    pub fn key(&self, about: &Subject) -> ShadeKey {
        if self.is_signed {
            return shares::key(about);
        }
        ShadeKey { positive: (Tone::Accent, self.measure.clone()), negative: None, is_marks: false }
    }
}
