//! Interventional Shapley values that no structure gives at once: by enumeration, or else by sampling.
//!
//! A vote's values are the sum of its members', so each [`Part`] gets the best method that it allows.

mod draws;
mod enumeration;
mod part;
mod sampler;
mod slopes;
mod tally;
mod trend;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;

use ndarray::{Array2, Array3, ArrayView1, ArrayView2, Axis, s};

use super::{Attribution, Effort, Explainer, Provenance, ShapOptions};
use crate::job::Progress;
use crate::model::{Model, Scale};
use crate::schema::Quantity;
use crate::words::{Text, say};
use crate::{Result, limits};
use enumeration::Enumeration;
pub use part::Part;
use sampler::{BLOCK, Estimate, Goal, Known, Sampler};
use trend::Trend;

/// 4,096 coalitions for each background row.
pub const MOST_ENUMERATED: usize = 12;
/// The same for a quick answer, against a small background.
const MOST_ENUMERATED_QUICKLY: usize = 8;
/// The same against one row, where a coalition costs one prediction.
const MOST_ENUMERATED_CHANGES: usize = 15;
/// How much larger an error may be while it counts rows that were not drawn: for a risk, a tenth of a
/// point. A quick answer allows more, and so needs about as many draws as a small background does.
const SLACK: f64 = 1.25;
const QUICK_SLACK: f64 = 2.0;

/// In nanoseconds by [`Model::cost`], never by the clock: the work behind a rough answer.
const MOMENT: f64 = 20e6;
/// The work that exact values are worth to someone who is waiting.
const WAIT: f64 = 25.0 * MOMENT;
/// The work between two pauses.
const SLICE: f64 = MOMENT / 4.0;

/// The parts that are not exact, against one background. A coalition is worth their mean prediction
/// when its players take the patient's values.
pub struct Game<'a> {
    model: &'a Model,
    parts: Vec<&'a Part>,
    exact_parts: Vec<&'a Part>,
    background: ArrayView2<'a, f64>,
    options: ShapOptions,
    /// Those that are explained.
    outputs: Range<usize>,
    is_risk: bool,
    trends: OnceCell<Vec<(usize, Trend)>>,
}

#[derive(Debug, Clone, Copy)]
pub enum Plan {
    Enumerate,
    Sample(Goal),
}

/// One patient's work so far. It outlives a job, and jobs may share it, so no borrow spans a pause.
#[derive(Default)]
pub struct Draft {
    /// `[row][output][feature]`, of the exact parts.
    exact: OnceCell<Array3<f64>>,
    enumeration: RefCell<Enumeration>,
    sampler: OnceCell<RefCell<Sampler>>,
}

impl<'a> Game<'a> {
    pub fn new(
        explainer: &'a Explainer,
        background: ArrayView2<'a, f64>,
        options: ShapOptions,
    ) -> Self {
        let model = explainer.model();
        let parts = explainer.parts(options.scale).iter().filter(|part| !part.players.is_empty());
        let (exact_parts, parts) = parts.partition(|part| part.is_exact());
        let outputs = &model.schema.outputs;
        let is_prediction = model.link_from(options.scale).is_linear();
        Self {
            model,
            parts,
            exact_parts,
            background,
            options,
            outputs: options.output.map_or(0..outputs.len(), |output| output..output + 1),
            is_risk: is_prediction && outputs[0].quantity == Quantity::Probability,
            trends: OnceCell::new(),
        }
    }

    /// It is the same for every patient, so that a result is either exact or an estimate.
    pub fn plan(&self) -> Plan {
        let players = self.parts.iter().map(|part| part.players.len()).max().unwrap_or(0);
        let is_small = self.background.nrows() <= BLOCK;
        let cost = self.cost_of_enumeration();
        let enumerates = match self.options.effort {
            Effort::Sharp => true,
            Effort::Timely => is_small || cost <= WAIT,
            Effort::Quick => cost <= MOMENT || (is_small && players <= MOST_ENUMERATED_QUICKLY),
            Effort::Orders(count) => cost <= count as f64 * self.cost_of_draw(),
        };
        match self.options.effort {
            _ if enumerates && players <= MOST_ENUMERATED => Plan::Enumerate,
            Effort::Orders(count) => Plan::Sample(Goal::Draws(count)),
            Effort::Quick if !is_small => Plan::Sample(Goal::Accuracy { slack: QUICK_SLACK }),
            _ => Plan::Sample(Goal::Accuracy { slack: SLACK }),
        }
    }

    /// Fills in `result`, whose baseline is already there. `kept` is a lone row's draft, and whether a
    /// rough answer will do.
    pub async fn explain(
        &self,
        rows: ArrayView2<'_, f64>,
        kept: Option<(&Draft, bool)>,
        result: &mut Attribution,
        progress: &Progress,
    ) -> Result<()> {
        for part in self.parts.iter().filter(|part| !part.rescales()) {
            limits::SAMPLED_FEATURES.check(part.players.len())?;
        }
        let is_rough = kept.is_some_and(|(_, is_rough)| is_rough);
        let plan = self.plan();
        let goal = match plan {
            Plan::Sample(goal) => Some(goal),
            Plan::Enumerate if is_rough && self.cost_of_enumeration() > 2.0 * MOMENT => {
                Some(Goal::Accuracy { slack: SLACK })
            }
            Plan::Enumerate => None,
        };
        result.provenance.method = self.method(goal.is_some());

        if let Some(exact) = kept.and_then(|(draft, _)| draft.exact.get()) {
            result.values.assign(exact);
        } else {
            self.add_exact(rows, &mut result.values, &progress.part(0, 8)).await?;
            kept.map(|(draft, _)| draft.exact.get_or_init(|| result.values.clone()));
        }
        for (index, row) in rows.outer_iter().enumerate() {
            let progress = progress.rest(1, 8).part(index, rows.nrows());
            let fresh = Draft::default();
            let draft = kept.map_or(&fresh, |(draft, _)| draft);
            let own = row.to_vec();
            let mut values = result.values.slice_mut(s![index, self.outputs.clone(), ..]);
            let Some(goal) = goal else {
                values += &enumeration::values(&draft.enumeration, self, &own, &progress).await;
                continue;
            };
            let predictions = self.model.predict_row(row, self.options.scale);
            let total = |(output, exact): (usize, ArrayView1<f64>)| {
                predictions[output] - result.baseline[output] - exact.sum()
            };
            let totals = self.outputs.clone().zip(values.outer_iter()).map(total).collect();
            let known = Known { row: &own, exact: values.to_owned(), totals };
            // Rows of a plot each have their own draws, so that their noise averages out.
            let offset = if matches!(goal, Goal::Draws(_)) { (index as u64) << 32 } else { 0 };
            let seed = self.options.seed ^ offset;
            let sampler = draft.sampler.get_or_init(|| Sampler::new(self, goal, seed).into());
            let estimate = sampler::estimate(sampler, self, &known, is_rough, &progress).await;
            self.record(index, &estimate, result);
            if is_rough && (estimate.converged.is_none() || matches!(plan, Plan::Enumerate)) {
                result.provenance.rough = true;
                result.provenance.converged = None;
            }
        }
        Ok(())
    }

    async fn add_exact(
        &self,
        rows: ArrayView2<'_, f64>,
        values: &mut Array3<f64>,
        progress: &Progress,
    ) -> Result<()> {
        let options = ShapOptions { scale: Scale::Margin, ..self.options };
        for (index, part) in self.exact_parts.iter().enumerate() {
            let progress = progress.part(index, self.exact_parts.len());
            let own = part.explainer.interventional(rows, self.background, options, &progress);
            values.scaled_add(part.weight, &Box::pin(own).await?.values);
        }
        Ok(())
    }

    fn record(&self, row: usize, estimate: &Estimate, result: &mut Attribution) {
        let place = s![row, self.outputs.clone(), ..];
        result.values.slice_mut(place).assign(&estimate.values);
        let errors = result.errors.get_or_insert_with(|| Array3::zeros(result.values.raw_dim()));
        errors.slice_mut(place).assign(&estimate.errors);
        let provenance = &mut result.provenance;
        provenance.exact = false;
        provenance.seed = Some(self.options.seed);
        provenance.samples = provenance.samples.max(Some(estimate.orders));
        provenance.converged =
            estimate.converged.map(|converged| converged && provenance.converged != Some(false));
    }

    fn method(&self, is_sampled: bool) -> Text {
        match &self.parts[..] {
            [] if !self.exact_parts.is_empty() => say!(method_members),
            _ if !is_sampled => say!(method_enumeration),
            parts if parts.iter().all(|part| part.rescales()) => say!(method_rescaled_shap),
            _ => say!(method_sampled_orders),
        }
    }

    fn cost_of_draw(&self) -> f64 {
        self.parts.iter().map(|part| part.cost_of_draw()).sum()
    }

    /// At most, for one patient.
    fn cost_of_enumeration(&self) -> f64 {
        let of_row = |part: &&Part| part.cost * (part.players.len() as f64).exp2();
        self.parts.iter().map(of_row).sum::<f64>() * self.background.nrows() as f64
    }

    /// `[output][feature]`
    fn shaped(&self, values: Vec<f64>) -> Array2<f64> {
        Array2::from_shape_vec((self.outputs.len(), self.background.ncols()), values)
            .expect("there is one for each output and feature")
    }

    /// Those of any part.
    fn players(&self) -> BTreeSet<usize> {
        self.parts.iter().flat_map(|part| &part.players).copied().collect()
    }

    /// Each player, with its values in the background.
    fn trends(&self) -> &[(usize, Trend)] {
        self.trends.get_or_init(|| {
            let trend = |player: usize| (player, Trend::new(self.background.column(player)));
            self.players().into_iter().map(trend).collect()
        })
    }
}

impl Explainer {
    /// The Shapley values of `later` against `earlier` alone.
    pub async fn between(
        &self,
        [earlier, later]: [ArrayView1<'_, f64>; 2],
        options: ShapOptions,
        progress: &Progress,
    ) -> Result<Attribution> {
        let model = self.model();
        let background = earlier.insert_axis(Axis(0));
        let mut changed = model.features_read();
        changed.retain(|&feature| part::differ(earlier[feature], later[feature]));
        if changed.len() > MOST_ENUMERATED_CHANGES {
            let rows = later.insert_axis(Axis(0));
            return self.interventional(rows, background, options, progress).await;
        }
        let mut game = Game::new(self, background.view(), options);
        game.parts.append(&mut game.exact_parts);
        let found =
            enumeration::values(&RefCell::default(), &game, &later.to_vec(), progress).await;
        let mut values = Array3::zeros((1, model.schema.outputs.len(), later.len()));
        values.slice_mut(s![0, game.outputs.clone(), ..]).assign(&found);
        Ok(Attribution {
            baseline: model.predict_row(earlier, options.scale).into(),
            values,
            errors: None,
            provenance: Provenance::exact(say!(method_enumeration), model, options.scale)
                .against(1),
        })
    }
}
