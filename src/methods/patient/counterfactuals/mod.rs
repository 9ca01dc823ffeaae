//! What would carry the patient across a threshold.

mod search;

use std::collections::BTreeMap;

use ndarray::Array1;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use super::scenarios::steps;
use crate::explain::actionable::actionable;
use crate::explain::rules::Decision;
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::narrate;
use crate::present::{AboutPatient, Block, Panel};
use crate::words::{Text, say};
use crate::workspace::context::PatientContext;
use crate::{Error, Result};
use search::{Goal, Solution};

/// The goal of the search. Default: the better side of the threshold, which is below it unless the card
/// says that the outcome is good.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct CounterfactualsOptions {
    /// Bring the prediction below this.
    pub below: Option<f64>,
    /// Bring it to this or above.
    pub above: Option<f64>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Counterfactuals {
    /// Up to three, nearest first. There are none if the search finds no realistic change that gets
    /// there, and one with no changes if the patient is there already.
    pub plans: Vec<Counterfactual>,
    pub threshold: f64,
    /// Whether the goal is to be at or above the threshold.
    pub above: bool,
    /// The features that the search could change.
    pub searched: Vec<String>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Counterfactual {
    #[tsify(type = "Record<string, number | string>")]
    pub changes: BTreeMap<String, Value>,
    /// The same as they would be typed, for a scenario.
    pub cells: BTreeMap<String, String>,
    pub prediction: f64,
    /// The sum of the changes, each over its feature's median absolute deviation.
    pub distance: f64,
    #[serde(skip)]
    row: Array1<f64>,
}

impl Method for CounterfactualsOptions {
    type Context = PatientContext;
    type Output = Counterfactuals;

    fn place() -> Option<Place> {
        Place::folded(Section::WhatIf, say!(counterfactuals_title), None)
    }

    fn applies(context: &PatientContext) -> Applies {
        match Applies::with_cohort(context, say!(counterfactuals_need_cohort)) {
            Applies::Yes if context.schema().needs_class() => {
                Applies::Needs(say!(counterfactuals_need_class))
            }
            applies => applies,
        }
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Counterfactuals> {
        let above = self.aims_high(context)?;
        let context = &context.at_threshold(self.above.or(self.below))?;
        let Decision { target, row, cohort, threshold, .. } = context.decision(progress).await?;
        let goal = if above { Goal::Above(threshold) } else { Goal::Below(threshold) };

        let mut actionable = actionable(context.schema(), row, cohort);
        let all: Vec<_> = actionable.iter().map(|free| free.feature).collect();
        actionable.retain(|free| !target.model.relations().follows_any(free.feature, &all));
        let searched = actionable.iter().map(|free| context.name_of(free.feature)).collect();
        let solutions = search::solutions(target, row, actionable, goal, progress).await;
        let provenance =
            Provenance::exact(say!(method_counterfactuals), target.model, Scale::Response)
                .against(cohort.size())
                .with(&[(Setting::Threshold, threshold)]);
        Ok(Counterfactuals {
            plans: solutions.into_iter().map(|found| Counterfactual::of(found, context)).collect(),
            threshold,
            above,
            searched,
            // Each plan's prediction is exact, but a nearer plan may have been missed.
            provenance: Provenance { exact: false, ..provenance },
        })
    }

    fn provenance(&self, found: &Counterfactuals, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Counterfactuals, about: &AboutPatient, panel: &mut Panel) {
        panel.blocks.push(opening(found, about));
        for plan in found.plans.iter().filter(|plan| !plan.changes.is_empty()) {
            let figure =
                narrate::figure(&about.schema, about.output, plan.prediction, &[found.threshold]);
            let steps = steps(about, plan.row.view());
            panel.blocks.push(Block::plan(steps, figure, plan.cells.clone()));
        }
        panel.error = say!(counterfactuals_error);
        if !found.searched.is_empty() {
            let labels = found.searched.iter().map(|name| narrate::label(about.feature(name)));
            panel.hint(say!(counterfactuals_searched, features = Text::commas(labels)));
        }
    }
}

impl CounterfactualsOptions {
    fn aims_high(&self, context: &PatientContext) -> Result<bool> {
        match (self.below, self.above) {
            (Some(_), Some(_)) => Err(Error::Argument("Give below or above, not both.".to_owned())),
            (Some(_), None) => Ok(false),
            (None, Some(_)) => Ok(true),
            (None, None) => {
                context.schema().check_class()?;
                Ok(context.schema().is_adverse(context.output) == Some(false))
            }
        }
    }
}

impl Counterfactual {
    fn of(solution: Solution, context: &PatientContext) -> Self {
        let mut plan = Self {
            changes: BTreeMap::new(),
            cells: BTreeMap::new(),
            prediction: solution.prediction,
            distance: solution.distance,
            row: solution.row,
        };
        for (index, feature) in context.schema().features.iter().enumerate() {
            let value = plan.row[index];
            if value.is_nan() || value == context.row()[index] {
                continue;
            }
            plan.changes.insert(feature.name.clone(), feature.json(value));
            plan.cells.insert(feature.name.clone(), feature.cell(value));
        }
        plan
    }
}

/// What the search came to.
fn opening(found: &Counterfactuals, about: &AboutPatient) -> Block {
    let noun = about.noun();
    let predicted = about.predicted();
    let is_outcome = about.schema.is_outcome(about.output);
    let above = found.above;
    let threshold = about.level(found.threshold);
    let is_all_fixed = about.schema.features.iter().all(|feature| feature.card.change.is_none());
    match &found.plans[..] {
        [only] if only.changes.is_empty() => Block::Text(say!(
            counterfactuals_already,
            noun,
            predicted,
            is_outcome,
            above,
            threshold
        )),
        [] if is_all_fixed => Block::Text(say!(counterfactuals_all_fixed)),
        [] => {
            Block::Text(say!(counterfactuals_none, noun, predicted, is_outcome, above, threshold))
        }
        _ => {
            Block::Guide(say!(counterfactuals_each, noun, predicted, is_outcome, above, threshold))
        }
    }
}
