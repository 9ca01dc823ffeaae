//! The steps from the baseline to one patient's prediction.

use std::collections::BTreeMap;

use ndarray::ArrayView1;

use super::{Axis, Bar, Bars, Chart, Drawing, Table, Tone};
use crate::explain::Attribution;
use crate::model::{Link, Model, Scale};
use crate::narrate::{self, Effect, counted};
use crate::schema::Quantity;
use crate::stats::{Population, by_size};

const MOST_BARS: usize = 7;

pub struct Waterfall<'a> {
    pub model: &'a Model,
    /// Its first row is `row`'s.
    pub attribution: &'a Attribution,
    pub row: ArrayView1<'a, f64>,
    pub output: usize,
    /// For where each value sits.
    pub cohort: Option<Population<'a>>,
    /// What the last point is called.
    pub end: &'a str,
    /// The prediction, as the rest of the page rounds it.
    pub figure: String,
}

#[derive(Clone, Copy)]
pub enum Arrangement<'a> {
    /// Largest first, with what was not measured as one bar.
    BySize,
    /// One bar for each of the card's groups.
    ByGroup,
    InOrder(&'a [usize]),
}

struct Step {
    label: String,
    detail: String,
    change: f64,
    error: Option<f64>,
}

impl Waterfall<'_> {
    pub fn chart(&self, arrangement: Arrangement, drawing: fn(Bars) -> Drawing) -> Chart {
        let (schema, link, effect) = (&self.model.schema, self.link(), self.effect());
        let (baseline, quantity) =
            (self.attribution.baseline[self.explained()], schema.shown_quantity(self.output));
        let end =
            self.model.predict_row(self.row, self.attribution.provenance.scale)[self.explained()];
        let mut start = self.attribution.baseline.to_vec();
        link.apply(&mut start);
        let start = narrate::prediction(
            quantity,
            if link == Link::Sorted { baseline } else { start[self.output] },
        );
        let (name, title) = (
            if link.is_linear() { "Average" } else { "Starting point" },
            format!(
                "{}: {}",
                narrate::capitalised(&narrate::predicted(schema, self.output)),
                self.figure
            ),
        );
        let total = |label: &str, at: f64, figure: &str, detail: String, tooltip: String| Bar {
            label: label.to_owned(),
            detail,
            from: at,
            to: at,
            effect: figure.to_owned(),
            tone: Tone::Total,
            tooltip,
        };

        let mut bars = vec![total(
            name,
            baseline,
            &start,
            String::new(),
            format!("{name}: {start}, before any of this patient's values are counted."),
        )];
        for step in self.steps(arrangement) {
            bars.push(self.bar(step, bars[bars.len() - 1].to));
        }
        let largest: Vec<_> = bars[1..].iter().take(3).map(Bar::mention).collect();
        let in_all = if matches!(effect, Effect::Multiplies { .. }) {
            format!("{} in all", effect.text(end - baseline))
        } else {
            String::new()
        };
        bars.push(total(self.end, end, &self.figure, in_all, format!("{title}.")));

        let table_row = |feature: usize| {
            let Step { label, change, error, .. } = self.step(feature);
            let exact = error.map_or_else(
                || narrate::signed(change, 5),
                |error| format!("{} ± {}", narrate::signed(change, 3), narrate::decimal(error, 2)),
            );
            vec![
                label,
                narrate::value(&schema.features[feature], self.row[feature]),
                effect.text(change),
                exact,
            ]
        };
        let total_row = |bar: &Bar| {
            vec![bar.label.clone(), String::new(), bar.effect.clone(), narrate::decimal(bar.to, 5)]
        };
        let (order, is_exact) = (self.order(arrangement), self.attribution.provenance.exact);
        let last_column = match arrangement {
            Arrangement::InOrder(_) => "Step",
            _ if is_exact => "Shapley value",
            _ => "Estimate ± standard error",
        };
        let (axis, axis_label) = self.axis(baseline);
        Chart {
            summary: format!(
                "From {} of {start} to {}. Largest effects: {}.",
                if link.is_linear() { "an average" } else { "a starting point" },
                self.figure,
                largest.join("; ")
            ),
            table: Table::new(
                &["Measure", "Value", "Effect", last_column],
                [total_row(&bars[0])]
                    .into_iter()
                    .chain(order.into_iter().map(table_row))
                    .chain(bars.last().map(total_row)),
            ),
            title: if is_exact { title } else { format!("{title} (estimated effects)") },
            drawing: drawing(Bars { bars, chained: true, axis, axis_label }),
        }
    }

    /// From the attribution's scale to the prediction.
    fn link(&self) -> Link {
        self.model.link_from(self.attribution.provenance.scale)
    }

    pub fn effect(&self) -> Effect {
        Effect::of(self.link(), self.model.schema.shown_quantity(self.output))
    }

    fn explained(&self) -> usize {
        if self.link() == Link::Sorted {
            Link::Sorted
                .margin_behind(&self.model.predict_row(self.row, Scale::Margin), self.output)
        } else {
            self.output
        }
    }

    fn values(&self) -> ArrayView1<'_, f64> {
        self.attribution.values.slice(ndarray::s![0, self.explained(), ..])
    }

    fn order(&self, arrangement: Arrangement) -> Vec<usize> {
        if let Arrangement::InOrder(order) = arrangement {
            return order.to_vec();
        }
        let (used, values): (Vec<_>, _) = (self.model.schema.used().collect(), self.values());
        by_size(&used.iter().map(|&feature| values[feature]).collect::<Vec<_>>())
            .into_iter()
            .map(|place| used[place])
            .collect()
    }

    fn step(&self, index: usize) -> Step {
        let (feature, value) = (&self.model.schema.features[index], self.row[index]);
        Step {
            label: feature.label().to_owned(),
            detail: narrate::value(feature, value),
            change: self.values()[index],
            error: self
                .attribution
                .errors
                .as_ref()
                .map(|errors| errors[(0, self.explained(), index)]),
        }
    }

    fn steps(&self, arrangement: Arrangement) -> Vec<Step> {
        let (features, values) = (&self.model.schema.features, self.values());
        let together = |label: &str, detail: String, members: &[usize]| Step {
            label: label.to_owned(),
            detail,
            change: members.iter().map(|&f| values[f]).sum(),
            error: None,
        };
        let names = |members: &[usize]| match members {
            [_, _, _, ..] => counted(members.len(), "measure"),
            _ => members.iter().map(|&f| features[f].label()).collect::<Vec<_>>().join(", "),
        };
        let mut order = self.order(arrangement);
        let (mut groups, mut unmeasured) = (BTreeMap::<&str, Vec<usize>>::new(), Vec::new());
        order.retain(|&f| match (arrangement, &features[f].card.group) {
            (Arrangement::ByGroup, Some(group)) => {
                groups.entry(group).or_default().push(f);
                false
            }
            (Arrangement::BySize, _) if self.row[f].is_nan() => {
                unmeasured.push(f);
                false
            }
            _ => true,
        });
        let rest =
            order.split_off(if order.len() <= MOST_BARS + 1 { order.len() } else { MOST_BARS });
        let placed = |feature: usize| {
            let mut step = self.step(feature);
            step.detail.extend(
                self.cohort
                    .and_then(|cohort| {
                        narrate::standing(&features[feature], self.row[feature], cohort.of(feature))
                    })
                    .map(|text| format!(" · {text}")),
            );
            step
        };
        let mut steps: Vec<_> = order
            .into_iter()
            .map(placed)
            .chain(groups.iter().map(|(group, members)| together(group, names(members), members)))
            .collect();
        if !groups.is_empty() {
            steps.sort_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
        }
        steps
            .extend((!rest.is_empty()).then(|| {
                together("Everything else", counted(rest.len(), "smaller effect"), &rest)
            }));
        steps.extend(
            (!unmeasured.is_empty())
                .then(|| together("Not measured", names(&unmeasured), &unmeasured)),
        );
        steps
    }

    fn bar(&self, Step { label, detail, change, error }: Step, from: f64) -> Bar {
        let (schema, effect) = (&self.model.schema, self.effect());
        let mut bar = Bar {
            label,
            detail,
            from,
            to: from + change,
            effect: effect.text(change),
            tone: Tone::of(change, schema, self.output),
            tooltip: String::new(),
        };
        let verb = match change {
            0.0 => "does not change",
            0.0.. => "raises",
            _ => "lowers",
        };
        let subject = if self.link().is_shared() {
            "standing of this class"
        } else {
            narrate::noun(schema, self.output)
        };
        bar.tooltip = format!("{}. This {verb} the {subject}.", bar.mention());
        if let Some([low, high]) =
            error.map(|error| [-2.0, 2.0].map(|errors| effect.text(change + errors * error)))
        {
            bar.tooltip += &format!(" It is an estimate, probably from {low} to {high}.");
        }
        bar
    }

    fn axis(&self, baseline: f64) -> (Axis, String) {
        let noun = narrate::capitalised(&narrate::predicted(&self.model.schema, self.output));
        match (self.link(), self.effect()) {
            (Link::Logistic { slope }, _) => {
                let is_percent =
                    self.model.schema.shown_quantity(self.output) == Quantity::Probability;
                (if is_percent { Axis::Odds { slope } } else { Axis::Logit { slope } }, noun)
            }
            (Link::Softmax { slope }, _) => (
                Axis::Log { origin: baseline, slope },
                "Weight, as a multiple of the start".to_owned(),
            ),
            (Link::Survival { .. }, _) => (
                Axis::Log { origin: baseline, slope: 1.0 },
                "Hazard, as a multiple of the start".to_owned(),
            ),
            (_, Effect::Multiplies { .. }) => (Axis::Log { origin: 0.0, slope: 1.0 }, noun),
            (_, Effect::Points) => (Axis::Percent, noun),
            (Link::Identity | Link::Sorted, Effect::Adds { .. }) => (Axis::Linear, noun),
            (_, Effect::Adds { noun }) => (Axis::Linear, narrate::capitalised(noun)),
        }
    }
}
