//! The change between two dates, split among the values that changed.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use super::{CoursePoint, labels};
use crate::Result;
use crate::explain::{Effort, Provenance, ShapOptions};
use crate::job::Progress;
use crate::model::{Scale, check_finite};
use crate::narrate::{self, Effect};
use crate::order::Order;
use crate::plot::{Axis, Bar, Bars, Chart, Drawing, Table, Tone};
use crate::present::{AboutPatient, Panel};
use crate::words::{Number, Text, say};
use crate::workspace::context::PatientContext;

const MOST_BARS: usize = 7;
/// More old values than this are counted.
const MOST_NAMED: usize = 4;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct CourseChange {
    /// The prediction on the earlier date.
    pub before: f64,
    /// On the later one.
    pub after: f64,
    /// Each value that changed and that the model reads, the largest contribution first.
    pub parts: Vec<ChangedValue>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ChangedValue {
    pub feature: String,
    #[tsify(type = "number | string | null")]
    pub from: Value,
    #[tsify(type = "number | string | null")]
    pub to: Value,
    /// Its Shapley value, on the prediction's own scale. They add up to the change.
    pub contribution: f64,
    /// An estimate's standard error.
    pub error: Option<f64>,
    #[serde(skip)]
    values: [f64; 2],
}

impl ChangedValue {
    fn label(&self, about: &AboutPatient) -> Text {
        narrate::label(about.feature(&self.feature))
    }

    /// "1.1 → 2.4 mg/dL"
    fn detail(&self, about: &AboutPatient) -> Text {
        narrate::change(about.feature(&self.feature), self.values[0], self.values[1])
    }
}

impl CourseChange {
    /// `None` unless they are two dates, and both have a result.
    pub async fn between(
        [earlier, later]: [&CoursePoint; 2],
        context: &PatientContext,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let both = earlier.prediction.zip(later.prediction).filter(|_| earlier.day != later.day);
        let Some((before, after)) = both else { return Ok(None) };
        let values = |feature: usize| [earlier.row[feature], later.row[feature]];
        let mut players = context.target().players();
        players.retain(|&feature| {
            let [from, to] = values(feature);
            from != to && !(from.is_nan() && to.is_nan())
        });
        let rows = [earlier.row.view(), later.row.view()];
        let options = ShapOptions {
            scale: Scale::Response,
            seed: context.seed,
            effort: Effort::Sharp,
            output: Some(context.output),
        };
        let found = context.explainer.between(rows, options, progress).await?;
        let part = |index: usize| {
            let feature = &context.schema().features[index];
            let place = (0, context.output, index);
            ChangedValue {
                feature: feature.name.clone(),
                from: feature.json(earlier.row[index]),
                to: feature.json(later.row[index]),
                contribution: found.values[place],
                error: found.errors.as_ref().map(|errors| errors[place]),
                values: values(index),
            }
        };
        let mut parts: Vec<_> = players.into_iter().map(part).collect();
        check_finite(parts.iter().map(|part| &part.contribution))?;
        parts.order_by(|a, b| b.contribution.abs().total_cmp(&a.contribution.abs()));
        Ok(Some(Self { before, after, parts, provenance: found.provenance }))
    }

    pub fn present(&self, pair: [&CoursePoint; 2], about: &AboutPatient, panel: &mut Panel) {
        let sentence = self.sentence(pair, about);
        panel.text(sentence.clone());
        let stale: BTreeSet<_> = pair.iter().flat_map(|point| &point.stale).collect();
        if !stale.is_empty() {
            let count = stale.len();
            let values = labels(stale, about);
            panel.warn(say!(course_stale_compared, values, count, is_named = count <= MOST_NAMED));
        }
        if self.parts.is_empty() {
            return;
        }
        let has_gap = |part: &&ChangedValue| {
            part.contribution != 0.0 && part.values.iter().any(|value| value.is_nan())
        };
        let gaps: Vec<_> = self.parts.iter().filter(has_gap).map(|own| own.label(about)).collect();
        if !gaps.is_empty() {
            panel.warn(say!(course_one_sided, count = gaps.len(), values = Text::all_of(gaps)));
        }
        if self.provenance.converged == Some(false) {
            panel.warn(say!(reasons_rough));
        }
        if let Some(largest) = self.parts.iter().filter_map(|part| part.error).reduce(f64::max) {
            let error = about.effect(Scale::Response).error(largest);
            panel.error = say!(accuracy_standard_error, error);
        }
        let is_exact = self.provenance.exact;
        let guide = say!(course_change_guide);
        let chart = Chart {
            caption: Text::default(),
            title: say!(
                course_change_title,
                predicted = about.predicted(),
                from = pair[0].day,
                to = pair[1].day,
                is_exact
            ),
            summary: sentence,
            table: self.table(about),
            drawing: Drawing::Bars(self.bars(pair, about)),
        };
        panel.chart(say!(course_change_chart), chart.captioned(guide.clone(), [&self.provenance]));
        panel.hint(guide.then(say!(course_change_method, is_exact)));
    }

    fn sentence(&self, [earlier, later]: [&CoursePoint; 2], about: &AboutPatient) -> Text {
        let noun = about.noun();
        let [from, to] = [earlier.day, later.day];
        let [before, after] = [self.before, self.after].map(|own| about.figure(own));
        let change = self.after - self.before;
        let Some(main) = self.parts.iter().find(|part| part.contribution * change > 0.0) else {
            return say!(course_unchanged, noun, from, to, after, is_same = self.parts.is_empty());
        };
        if before == after {
            return say!(course_hardly_changed, noun, from, to, after).then(self.offset(about));
        }
        let has_risen = change > 0.0;
        let [feature, values] = [main.label(about), main.detail(about)];
        say!(course_changed, noun, from, to, before, after, has_risen).then(
            match self.parts.len() {
                1 => say!(course_only_change, feature, values),
                _ if self.provenance.exact => say!(course_main_change, feature, values, has_risen),
                _ => say!(course_main_estimate, feature, values, has_risen),
            },
        )
    }

    /// A steady result can hide changes that cancel out.
    fn offset(&self, about: &AboutPatient) -> Option<Text> {
        let largest = self.parts.first().filter(|_| self.parts.len() > 1)?;
        let is_offset = largest.contribution.abs() > 2.0 * (self.after - self.before).abs();
        let would_show =
            about.figure(self.before + largest.contribution) != about.figure(self.before);
        let [feature, values] = [largest.label(about), largest.detail(about)];
        (is_offset && would_show).then(|| say!(course_offset, feature, values))
    }

    fn bars(&self, [earlier, later]: [&CoursePoint; 2], about: &AboutPatient) -> Bars {
        let effect = about.effect(Scale::Response);
        let total = |point: &CoursePoint, at: f64, detail| Bar {
            label: point.day.into(),
            detail,
            from: at,
            to: at,
            effect: about.figure(at),
            tone: Tone::Total,
            tooltip: say!(course_point, date = point.day, figure = about.figure(at)),
        };
        // A bar for the rest is no use if it would stand for only one.
        let count = self.parts.len();
        let (largest, rest) =
            self.parts.split_at(if count <= MOST_BARS + 1 { count } else { MOST_BARS });
        let step = |part: &ChangedValue| (part.label(about), part.detail(about), part.contribution);
        let rest = (!rest.is_empty()).then(|| {
            let change: f64 = rest.iter().map(|part| part.contribution).sum();
            (say!(waterfall_rest), say!(course_smaller_changes, count = rest.len()), change)
        });
        let mut bars = vec![total(earlier, self.before, Text::default())];
        for (label, detail, change) in largest.iter().map(step).chain(rest) {
            let from = bars[bars.len() - 1].to;
            let mut bar = Bar {
                label,
                detail,
                from,
                to: from + change,
                effect: effect.text(change),
                tone: Tone::of(change, &about.schema, about.output),
                tooltip: Text::default(),
            };
            bar.tooltip = bar.mention();
            bars.push(bar);
        }
        let in_all = say!(waterfall_in_all, effect = effect.text(self.after - self.before));
        bars.push(total(later, self.after, in_all));
        let axis = if effect == Effect::Points { Axis::Percent } else { Axis::Linear };
        Bars { bars, chained: true, axis, axis_label: about.predicted().capitalised() }
    }

    /// Every value has its own row.
    fn table(&self, about: &AboutPatient) -> Table {
        let effect = about.effect(Scale::Response);
        let cells = |part: &ChangedValue| {
            let estimate = effect.text(part.contribution);
            let scale = if effect == Effect::Points { 100.0 } else { 1.0 };
            let told = part.error.map_or(estimate.clone(), |error| {
                say!(waterfall_estimate, estimate, error = Number::rounded(scale * error, 2))
            });
            vec![part.label(about), part.detail(about), told]
        };
        let in_all =
            vec![say!(course_in_all), Text::default(), effect.text(self.after - self.before)];
        let last = say!(course_effect_column, is_exact = self.provenance.exact);
        let columns = [say!(plot_measure), say!(course_change_column), last];
        Table::new(columns, self.parts.iter().map(cells).chain([in_all]))
    }
}
