//! The steps from the baseline to one patient's prediction.

use std::collections::BTreeMap;

use ndarray::{ArrayView1, s};

use super::{Axis, Bar, Bars, Chart, Drawing, Table, Tone};
use crate::explain::Attribution;
use crate::model::Link;
use crate::narrate::{self, Effect};
use crate::order::Order;
use crate::schema::{Quantity, Schema};
use crate::stats::{Population, by_size};
use crate::words::{Number, Text, say};

const MOST_BARS: usize = 7;
/// A bar for more features than this gives their number, and not their names.
const MOST_NAMED: usize = 2;
/// An effect under this share of the largest is not singled out.
pub const MINOR_SHARE: f64 = 0.1;
/// A smaller contribution is zero but for the arithmetic.
const ROUNDING_ERROR: f64 = 1e-12;

pub struct Waterfall<'a> {
    pub schema: &'a Schema,
    /// From the attribution's scale to the prediction.
    pub link: Link,
    /// Its first row is `row`'s.
    pub attribution: &'a Attribution,
    pub row: ArrayView1<'a, f64>,
    /// What the model gives for `row` on the attribution's scale, for each output.
    pub totals: &'a [f64],
    pub output: usize,
    /// For where each value sits.
    pub cohort: Option<Population<'a>>,
    /// What the last point is called.
    pub end: Text,
    /// The prediction, as the rest of the page rounds it.
    pub figure: Text,
}

#[derive(Clone, Copy)]
pub enum Arrangement<'a> {
    /// Largest first, with the minor values that were not measured as one bar.
    BySize,
    /// One bar for each of the card's groups.
    ByGroup,
    InOrder(&'a [usize]),
}

/// What one bar stands for.
pub struct Step {
    pub label: Text,
    /// The patient's own. For several features, their names or their number.
    pub value: Text,
    pub change: f64,
    /// Its standard error can be no more, however its features' errors go together. 0 if it is exact.
    pub most_error: f64,
    /// `None` for a group, even of one.
    feature: Option<usize>,
}

impl Step {
    pub fn is_idle(&self) -> bool {
        self.change.abs() < ROUNDING_ERROR
    }
}

impl Waterfall<'_> {
    pub fn chart(&self, arrangement: Arrangement, drawing: fn(Bars) -> Drawing) -> Chart {
        let start = self.start_bar();
        let end = self.end_bar();
        let table = self.table(arrangement, &start, &end);

        let steps = self.step_bars(arrangement);
        let summary = say!(
            waterfall_summary,
            is_average = self.starts_from_average(),
            start = &start.effect,
            end = &self.figure,
            largest = Bar::first_few(&steps),
        );
        let bars = [start].into_iter().chain(steps).chain([end]).collect();

        let is_exact = self.attribution.provenance.exact;
        let (axis, axis_label) = self.axis();
        Chart {
            caption: Text::default(),
            title: say!(
                waterfall_title,
                predicted = self.predicted(),
                figure = &self.figure,
                is_exact
            ),
            summary,
            table,
            drawing: drawing(Bars { bars, chained: true, axis, axis_label }),
        }
    }

    /// The bars between the two totals.
    pub fn step_bars(&self, arrangement: Arrangement) -> Vec<Bar> {
        let mut bars = Vec::<Bar>::new();
        let (named, rest) = self.steps(arrangement);
        for step in named.into_iter().map(|step| self.in_cohort(step)).chain(rest) {
            let from = bars.last().map_or(self.baseline(), |last| last.to);
            bars.push(self.bar(step, from));
        }
        bars
    }

    /// Those of the bars that have a name, in the bars' order.
    pub fn named_steps(&self, arrangement: Arrangement) -> Vec<Step> {
        self.steps(arrangement).0
    }

    pub fn effect(&self) -> Effect {
        Effect::of(self.link, self.quantity())
    }

    fn starts_from_average(&self) -> bool {
        self.link.is_linear() && !self.attribution.provenance.has_reference_patient()
    }

    fn quantity(&self) -> Quantity {
        self.schema.shown_quantity(self.output)
    }

    fn predicted(&self) -> Text {
        narrate::predicted(self.schema, self.output).capitalised()
    }

    /// The output's place in the attribution, which differs only where quantiles have crossed.
    fn explained(&self) -> usize {
        self.link.margin_behind(self.totals, self.output)
    }

    fn baseline(&self) -> f64 {
        self.attribution.baseline[self.explained()]
    }

    fn contributions(&self) -> ArrayView1<'_, f64> {
        self.attribution.values.slice(s![0, self.explained(), ..])
    }

    fn start_bar(&self) -> Bar {
        let mut starts = self.attribution.baseline.to_vec();
        self.link.apply(&mut starts);
        let start = if self.link == Link::Sorted { self.baseline() } else { starts[self.output] };
        let start = narrate::prediction(self.quantity(), start);
        let is_average = self.starts_from_average();
        Bar {
            label: say!(waterfall_start, is_average),
            detail: Text::default(),
            from: self.baseline(),
            to: self.baseline(),
            tooltip: say!(waterfall_start_tooltip, is_average, start = &start),
            effect: start,
            tone: Tone::Total,
        }
    }

    fn end_bar(&self) -> Bar {
        let total = self.totals[self.explained()];
        let detail = match self.effect() {
            effect @ Effect::Multiplies { .. } => {
                say!(waterfall_in_all, effect = effect.text(total - self.baseline()))
            }
            Effect::Adds { .. } | Effect::Points => Text::default(),
        };
        Bar {
            label: self.end.clone(),
            detail,
            from: total,
            to: total,
            effect: self.figure.clone(),
            tone: Tone::Total,
            tooltip: say!(
                waterfall_end_tooltip,
                predicted = self.predicted(),
                figure = &self.figure
            ),
        }
    }

    /// Every feature has its own row, however the bars are gathered.
    fn table(&self, arrangement: Arrangement, start: &Bar, end: &Bar) -> Table {
        let last_column = match arrangement {
            Arrangement::InOrder(_) => say!(waterfall_column_step),
            _ if self.attribution.provenance.exact => say!(waterfall_column_exact),
            _ => say!(waterfall_column_estimate),
        };
        let total_row = |bar: &Bar| {
            let position = Number::rounded(bar.to, 5).into();
            vec![bar.label.clone(), Text::default(), bar.effect.clone(), position]
        };
        let mut rows = vec![total_row(start)];
        for feature in self.order(arrangement) {
            let Step { label, value, change, .. } = self.step(feature);
            let contribution = match self.error(feature) {
                None => Number::rounded(change, 5).signed().into(),
                Some(error) => say!(
                    waterfall_estimate,
                    estimate = Number::rounded(change, 3).signed(),
                    error = Number::rounded(error, 2),
                ),
            };
            rows.push(vec![label, value, self.effect().text(change), contribution]);
        }
        rows.push(total_row(end));
        Table::new([say!(plot_measure), say!(plot_value), say!(plot_effect), last_column], rows)
    }

    fn order(&self, arrangement: Arrangement) -> Vec<usize> {
        if let Arrangement::InOrder(order) = arrangement {
            return order.to_vec();
        }
        let used: Vec<_> = self.schema.used().collect();
        let contributions = self.contributions();
        let changes: Vec<_> = used.iter().map(|&feature| contributions[feature]).collect();
        by_size(&changes).into_iter().map(|place| used[place]).collect()
    }

    /// Those that have a name, and then what is left over.
    fn steps(&self, arrangement: Arrangement) -> (Vec<Step>, Vec<Step>) {
        let order = self.order(arrangement);
        let size = |feature: usize| self.contributions()[feature].abs();
        let least = order.first().map_or(0.0, |&first| MINOR_SHARE * size(first));
        let matters =
            |place, feature| place < MOST_BARS && size(feature) > least.max(ROUNDING_ERROR);
        let mut alone = Vec::new();
        let mut groups = BTreeMap::<&str, Vec<usize>>::new();
        let mut unmeasured = Vec::new();
        for (place, &feature) in order.iter().enumerate() {
            let is_minor_gap = self.row[feature].is_nan() && !matters(place, feature);
            match (arrangement, &self.schema.features[feature].card.group) {
                (Arrangement::ByGroup, Some(group)) => {
                    groups.entry(group).or_default().push(feature)
                }
                (Arrangement::BySize, _) if is_minor_gap => unmeasured.push(feature),
                _ => alone.push(feature),
            }
        }
        // A bar for the rest is no use if it would stand for only one.
        let shown = if alone.len() <= MOST_BARS + 1 { alone.len() } else { MOST_BARS };
        // Every value that is the reference patient's own would have an empty bar.
        let has_reference = self.attribution.provenance.has_reference_patient();
        let is_idle = |&&feature: &&usize| self.contributions()[feature].abs() < ROUNDING_ERROR;
        let acting = alone.len() - alone.iter().rev().take_while(is_idle).count();
        let is_rest_idle =
            has_reference && (1..=shown).contains(&acting) && acting + 1 < alone.len();
        let (largest, rest) = alone.split_at(if is_rest_idle { acting } else { shown });

        let mut named: Vec<_> = largest.iter().map(|&feature| self.step(feature)).collect();
        for members in groups.values() {
            let heading = self.schema.features[members[0]].heading().unwrap_or_default();
            named.push(self.together(heading, self.names(members), members));
        }
        let mut left_over = Vec::new();
        if is_rest_idle {
            let count = say!(waterfall_no_effects, count = rest.len());
            left_over
                .push(Step { change: 0.0, ..self.together(say!(waterfall_rest), count, rest) });
        } else if !rest.is_empty() {
            let count = say!(waterfall_smaller_effects, count = rest.len());
            left_over.push(self.together(say!(waterfall_rest), count, rest));
        }
        if !unmeasured.is_empty() {
            let has_others = largest.iter().any(|&feature| self.row[feature].is_nan());
            let label = say!(waterfall_not_measured, has_others);
            let gaps = self.together(label, self.names(&unmeasured), &unmeasured);
            // Minor gaps can add up to more than a value that has its own bar.
            let is_larger = |other: &Step| gaps.change.abs() > other.change.abs();
            if named.last().is_some_and(is_larger) {
                named.push(gaps);
            } else {
                left_over.push(gaps);
            }
        }
        if !matches!(arrangement, Arrangement::InOrder(_)) {
            named.order_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
        }
        (named, left_over)
    }

    fn step(&self, index: usize) -> Step {
        let feature = &self.schema.features[index];
        Step {
            label: narrate::label(feature),
            value: narrate::value(feature, self.row[index]),
            change: self.contributions()[index],
            most_error: self.error(index).unwrap_or_default(),
            feature: Some(index),
        }
    }

    fn error(&self, feature: usize) -> Option<f64> {
        Some(self.attribution.errors.as_ref()?[(0, self.explained(), feature)])
    }

    /// With where the value sits among the cohort's.
    fn in_cohort(&self, mut step: Step) -> Step {
        if let (Some(cohort), Some(index)) = (self.cohort, step.feature)
            && let Some(standing) =
                narrate::standing(&self.schema.features[index], self.row[index], cohort.of(index))
        {
            step.value = say!(waterfall_value_and_standing, value = step.value, standing);
        }
        step
    }

    fn together(&self, label: Text, value: Text, members: &[usize]) -> Step {
        let contributions = self.contributions();
        let change = members.iter().map(|&feature| contributions[feature]).sum();
        let most_error = members.iter().filter_map(|&feature| self.error(feature)).sum();
        Step { label, value, change, most_error, feature: None }
    }

    fn names(&self, members: &[usize]) -> Text {
        if members.len() > MOST_NAMED {
            return say!(waterfall_measures, count = members.len());
        }
        Text::commas(members.iter().map(|&feature| narrate::label(&self.schema.features[feature])))
    }

    fn bar(&self, Step { label, value, change, feature, .. }: Step, from: f64) -> Bar {
        let effect = self.effect();
        let mut bar = Bar {
            label,
            detail: value,
            from,
            to: from + change,
            effect: effect.text(change),
            tone: Tone::of(change, self.schema, self.output),
            tooltip: Text::default(),
        };
        let direction = match change {
            0.0 => "none",
            0.0.. => "up",
            _ => "down",
        };
        let meaning = say!(
            waterfall_step_tooltip,
            bar = bar.mention(),
            direction,
            is_shared = self.link.is_shared(),
            noun = narrate::noun(self.schema, self.output),
        );
        let interval = feature.and_then(|feature| self.error(feature)).map(|error| {
            let low = effect.text(change - 2.0 * error);
            let high = effect.text(change + 2.0 * error);
            say!(waterfall_step_interval, low, high)
        });
        bar.tooltip = meaning.then(interval);
        bar
    }

    /// With its label.
    fn axis(&self) -> (Axis, Text) {
        let axis = match (self.link, self.effect()) {
            (Link::Softmax { .. } | Link::Survival { .. }, Effect::Multiplies { noun, slope }) => {
                let axis = Axis::Log { origin: self.baseline(), slope };
                return (axis, say!(waterfall_axis_multiple, noun));
            }
            (Link::Logistic { slope }, _) if self.quantity() == Quantity::Probability => {
                Axis::Odds { slope }
            }
            (Link::Logistic { slope }, _) => Axis::Logit { slope },
            (_, Effect::Multiplies { .. }) => Axis::Log { origin: 0.0, slope: 1.0 },
            (_, Effect::Points) => Axis::Percent,
            (Link::Identity | Link::Sorted, Effect::Adds { .. }) => Axis::Linear,
            (_, Effect::Adds { noun }) => return (Axis::Linear, noun.heading()),
        };
        (axis, self.predicted())
    }
}
