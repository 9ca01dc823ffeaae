//! The steps from the baseline to one patient's prediction.

use ndarray::ArrayView1;

use super::{Axis, Bar, BarChart, Table, Tone, mention};
use crate::explain::Attribution;
use crate::model::{Link, Model, Scale};
use crate::narrate::{self, Effect, Headline};
use crate::schema::Kind;

const MOST_BARS: usize = 9;

/// `attribution` is on the margin scale, and its first row is `row`'s.
pub fn waterfall(
    model: &Model,
    attribution: &Attribution,
    row: ArrayView1<f64>,
    output: usize,
) -> BarChart {
    let (schema, link) = (&model.schema, model.pipeline.link);
    let [margins, predictions] =
        [Scale::Margin, Scale::Response].map(|scale| model.predict_row(row, scale));
    let explained = link.margin_behind(&margins, output);
    let (baseline, values) =
        (attribution.baseline[explained], attribution.values.slice(ndarray::s![0, explained, ..]));
    let quantity = schema.outputs[output].quantity;
    let effect = Effect::of(link, quantity);
    let headline = Headline::new(schema, output, predictions[output]);
    let noun = narrate::noun(schema, output);

    let mut start = attribution.baseline.to_vec();
    link.apply(&mut start);
    let start =
        narrate::prediction(quantity, if link == Link::Sorted { baseline } else { start[output] });
    let total = |label: &str, at: f64, figure: &str, tooltip: String| {
        let (label, detail, effect) = (label.to_owned(), String::new(), figure.to_owned());
        Bar { label, detail, from: at, to: at, effect, tone: Tone::Total, tooltip }
    };
    let step = |label: String, detail: String, from: f64, change: f64| {
        let (tone, effect) = (Tone::of(change, schema), effect.text(change));
        let mut bar =
            Bar { label, detail, from, to: from + change, effect, tone, tooltip: String::new() };
        let verb = if change > 0.0 {
            "raises"
        } else if change < 0.0 {
            "lowers"
        } else {
            "does not change"
        };
        let subject = if link.is_shared() { "standing of this class" } else { noun };
        bar.tooltip = format!("{}. This {verb} the {subject}.", mention(&bar));
        bar
    };
    let error = |f: usize| attribution.errors.as_ref().map(|errors| errors[(0, explained, f)]);
    let feature_step = |f: usize, from: f64| {
        let feature = &schema.features[f];
        let mut bar =
            step(feature.label().to_owned(), narrate::value(feature, row[f]), from, values[f]);
        if let Some(error) = error(f) {
            let [low, high] = [-2.0, 2.0].map(|errors| effect.text(values[f] + errors * error));
            bar.tooltip += &format!(" It is an estimate, probably from {low} to {high}.");
        }
        bar
    };

    let mut order: Vec<_> =
        (0..values.len()).filter(|&f| schema.features[f].kind != Kind::Unused).collect();
    order.sort_by(|&a, &b| values[b].abs().total_cmp(&values[a].abs()));
    let (shown, rest) =
        order.split_at(if order.len() <= MOST_BARS { order.len() } else { MOST_BARS - 1 });
    let before =
        format!("Starting point: {start}, before any of this patient's values are counted.");
    let mut bars = vec![total("Starting point", baseline, &start, before)];
    for &f in shown {
        bars.push(feature_step(f, bars[bars.len() - 1].to));
    }
    if !rest.is_empty() {
        let (detail, change) =
            (narrate::counted(rest.len(), "smaller effect"), rest.iter().map(|&f| values[f]).sum());
        bars.push(step("Everything else".to_owned(), detail, bars[bars.len() - 1].to, change));
    }
    let title = format!("{}: {}", headline.title, headline.figure);
    bars.push(total("This patient", margins[explained], &headline.figure, format!("{title}.")));

    if matches!(effect, Effect::Multiplies { .. }) {
        let end = bars.len() - 1;
        bars[end].detail = format!("{} in all", effect.text(margins[explained] - baseline));
    }

    let largest: Vec<_> = bars[1..=shown.len().min(3)].iter().map(mention).collect();
    let table_row = |&f: &usize| {
        let Bar { label, detail, effect, .. } = feature_step(f, 0.0);
        let error =
            error(f).map_or(String::new(), |error| format!(" ± {}", narrate::decimal(error, 2)));
        vec![
            label,
            detail,
            effect,
            narrate::signed(values[f], if error.is_empty() { 5 } else { 3 }) + &error,
        ]
    };
    let total_row = |bar: &Bar| {
        vec![bar.label.clone(), String::new(), bar.effect.clone(), narrate::decimal(bar.to, 5)]
    };
    let rows = [total_row(&bars[0])]
        .into_iter()
        .chain(order.iter().map(table_row))
        .chain(bars.last().map(total_row));
    let (axis, axis_label) = match (link, effect) {
        (Link::Logistic { slope }, _) => (Axis::Odds { slope }, narrate::capitalised(noun)),
        (Link::Softmax { slope }, _) => {
            (Axis::Log { origin: baseline, slope }, "Weight, as a multiple of the start".to_owned())
        }
        (_, Effect::Multiplies { .. }) => {
            (Axis::Log { origin: 0.0, slope: 1.0 }, narrate::capitalised(noun))
        }
        (_, Effect::Points) => (Axis::Percent, narrate::capitalised(noun)),
        (_, Effect::Adds { noun }) => (Axis::Linear, narrate::capitalised(noun)),
    };
    let is_exact = attribution.provenance.exact;
    let value_column = if is_exact { "Shapley value" } else { "Estimate ± standard error" };
    let title = if is_exact { title } else { format!("{title} (estimated effects)") };
    BarChart {
        summary: format!(
            "From a starting point of {start} to {}. Largest effects: {}.",
            headline.figure,
            largest.join("; ")
        ),
        table: Table {
            columns: ["Measure", "Value", "Effect", value_column].map(Into::into).into(),
            rows: rows.collect(),
        },
        title,
        bars,
        chained: true,
        axis,
        axis_label,
    }
}
