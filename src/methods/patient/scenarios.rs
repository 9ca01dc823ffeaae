//! The prediction under each of several sets of changes.

use std::collections::BTreeMap;

use ndarray::{Array1, ArrayView1};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::narrate::plain_value;
use crate::present::{AboutPatient, Block, Panel};
use crate::words::{Text, say};
use crate::workspace::Edits;
use crate::workspace::context::PatientContext;

/// The scenarios to predict.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct ScenariosOptions {
    /// Each is some values, as they would be typed. Default: none.
    pub scenarios: Vec<Edits>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Scenarios {
    pub scenarios: Vec<Scenario>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Scenario {
    pub changes: BTreeMap<String, String>,
    pub prediction: f64,
    #[serde(skip)]
    pub row: Array1<f64>,
}

impl Method for ScenariosOptions {
    type Context = PatientContext;
    type Output = Scenarios;

    fn place() -> Option<Place> {
        Place::within(Section::WhatIf, say!(scenarios_title))
    }

    fn is_reported(&self) -> bool {
        !self.scenarios.is_empty()
    }

    async fn run(&self, context: &PatientContext, _: &Progress) -> Result<Scenarios> {
        Ok(Scenarios { scenarios: Scenario::each(&self.scenarios, context)? })
    }

    fn provenance(&self, _: &Scenarios, _: &PatientContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, found: &Scenarios, about: &AboutPatient, panel: &mut Panel) {
        for scenario in &found.scenarios {
            let steps = steps(about, scenario.row.view());
            let figure = about.figure(scenario.prediction);
            panel.blocks.push(Block::plan(steps, figure, scenario.changes.clone()));
        }
    }
}

impl Scenario {
    pub fn new(changes: &Edits, context: &PatientContext) -> Result<Self> {
        let after = context.under(changes)?;
        Ok(Self {
            changes: changes.clone(),
            prediction: after.prediction,
            row: after.row().to_owned(),
        })
    }

    pub fn each(scenarios: &[Edits], context: &PatientContext) -> Result<Vec<Self>> {
        scenarios.iter().map(|changes| Self::new(changes, context)).collect()
    }

    /// Says so if it looks better for taking a value away from its normal range.
    pub fn unfit_goal(&self, about: &AboutPatient) -> Option<Text> {
        let looks_worse = match about.schema.is_adverse(about.output) {
            Some(true) => self.prediction > about.prediction,
            Some(false) => self.prediction < about.prediction,
            None => false,
        };
        if looks_worse {
            return None;
        }
        let features = &about.schema.features;
        let is_unfit =
            |&index: &usize| !features[index].card.is_fit_goal(about.row()[index], self.row[index]);
        let index = about.schema.entered().find(is_unfit)?;
        let value = plain_value(&features[index], self.row[index]);
        Some(say!(scenario_unfit_goal, feature = features[index].label(), value))
    }
}

/// The features in which `other` is not the patient.
pub fn changed_features(about: &AboutPatient, other: ArrayView1<f64>) -> Vec<usize> {
    let differs = |&feature: &usize| other[feature].to_bits() != about.row()[feature].to_bits();
    // A source is emptied when what is derived from it is set.
    let is_told = |&own: &usize| !about.schema.features[own].is_source || !other[own].is_nan();
    about.schema.in_form_order().into_iter().filter(differs).filter(is_told).collect()
}

/// "Age from 78 years to 70 years"
pub fn differences(about: &AboutPatient, other: ArrayView1<f64>) -> Text {
    differences_in(changed_features(about, other), about, other)
}

/// The same, of some `features`.
pub fn differences_in(features: Vec<usize>, about: &AboutPatient, other: ArrayView1<f64>) -> Text {
    Text::semicolons(features.into_iter().map(|index| difference(index, about, other)))
}

/// The same, one by one.
pub fn steps(about: &AboutPatient, other: ArrayView1<f64>) -> Vec<Text> {
    let changed = changed_features(about, other);
    changed.into_iter().map(|index| difference(index, about, other)).collect()
}

fn difference(index: usize, about: &AboutPatient, other: ArrayView1<f64>) -> Text {
    let feature = &about.schema.features[index];
    let from = plain_value(feature, about.row()[index]);
    let to = plain_value(feature, other[index]);
    say!(scenario_change, feature = feature.label(), from, to)
}
