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
    /// Largest first, with what was not measured as one bar.
    BySize,
    /// One bar for each of the card's groups.
    ByGroup,
    InOrder(&'a [usize]),
}

struct Step {
    label: Text,
    detail: Text,
    change: f64,
    error: Option<f64>,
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
        for step in self.steps(arrangement) {
            let from = bars.last().map_or(self.baseline(), |last| last.to);
            bars.push(self.bar(step, from));
        }
        bars
    }

    /// The feature that heads the table, with its contribution. `None` if no value has any effect.
    pub fn largest(&self) -> Option<(usize, f64)> {
        let feature = *self.order(Arrangement::BySize).first()?;
        let change = self.contributions()[feature];
        (change.abs() >= ROUNDING_ERROR).then_some((feature, change))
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
            let Step { label, detail, change, error } = self.step(feature);
            let contribution = match error {
                None => Number::rounded(change, 5).signed().into(),
                Some(error) => say!(
                    waterfall_estimate,
                    estimate = Number::rounded(change, 3).signed(),
                    error = Number::rounded(error, 2),
                ),
            };
            rows.push(vec![label, detail, self.effect().text(change), contribution]);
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

    fn steps(&self, arrangement: Arrangement) -> Vec<Step> {
        let mut alone = Vec::new();
        let mut groups = BTreeMap::<&str, Vec<usize>>::new();
        let mut unmeasured = Vec::new();
        for feature in self.order(arrangement) {
            match (arrangement, &self.schema.features[feature].card.group) {
                (Arrangement::ByGroup, Some(group)) => {
                    groups.entry(group).or_default().push(feature)
                }
                (Arrangement::BySize, _) if self.row[feature].is_nan() => unmeasured.push(feature),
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

        let mut steps: Vec<_> =
            largest.iter().map(|&feature| self.step_in_cohort(feature)).collect();
        for members in groups.values() {
            let heading = self.schema.features[members[0]].heading().unwrap_or_default();
            steps.push(self.together(heading, self.names(members), members));
        }
        if !groups.is_empty() {
            steps.order_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
        }
        if is_rest_idle {
            let detail = say!(waterfall_no_effects, count = rest.len());
            steps.push(Step { change: 0.0, ..self.together(say!(waterfall_rest), detail, rest) });
        } else if !rest.is_empty() {
            let detail = say!(waterfall_smaller_effects, count = rest.len());
            steps.push(self.together(say!(waterfall_rest), detail, rest));
        }
        if !unmeasured.is_empty() {
            let detail = self.names(&unmeasured);
            steps.push(self.together(say!(waterfall_not_measured), detail, &unmeasured));
        }
        steps
    }

    fn step(&self, index: usize) -> Step {
        let feature = &self.schema.features[index];
        let errors = self.attribution.errors.as_ref();
        Step {
            label: narrate::label(feature),
            detail: narrate::value(feature, self.row[index]),
            change: self.contributions()[index],
            error: errors.map(|errors| errors[(0, self.explained(), index)]),
        }
    }

    /// With where the value sits among the cohort's.
    fn step_in_cohort(&self, index: usize) -> Step {
        let mut step = self.step(index);
        let feature = &self.schema.features[index];
        if let Some(cohort) = self.cohort
            && let Some(standing) = narrate::standing(feature, self.row[index], cohort.of(index))
        {
            step.detail = say!(waterfall_value_and_standing, value = step.detail, standing);
        }
        step
    }

    fn together(&self, label: Text, detail: Text, members: &[usize]) -> Step {
        let contributions = self.contributions();
        let change = members.iter().map(|&feature| contributions[feature]).sum();
        Step { label, detail, change, error: None }
    }

    fn names(&self, members: &[usize]) -> Text {
        if members.len() > MOST_NAMED {
            return say!(waterfall_measures, count = members.len());
        }
        Text::commas(members.iter().map(|&feature| narrate::label(&self.schema.features[feature])))
    }

    fn bar(&self, Step { label, detail, change, error }: Step, from: f64) -> Bar {
        let effect = self.effect();
        let mut bar = Bar {
            label,
            detail,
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
        let interval = error.map(|error| {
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
