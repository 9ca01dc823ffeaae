//! The model's response to other values.

mod control;
mod curve;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use control::grid;

use super::scenarios::{Scenario, changed_features, differences_in};
use crate::Result;
use crate::assess::direction::{Reversal, reversal};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::model::Scale;
use crate::narrate;
use crate::present::{AboutPatient, Panel};
use crate::words::say;
use crate::workspace::Edits;
use crate::workspace::context::PatientContext;
use control::Control;
use curve::ResponseCurve;

/// What to change, and what to show.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct WhatIfOptions {
    /// Values as they would be typed. Default: none.
    pub scenario: Edits,
    /// Features to have controls for, beside those that the card says can be changed.
    pub varied: Vec<String>,
    /// The feature whose curve is given. Default: the first control's.
    pub focus: Option<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct WhatIf {
    pub scenario: Scenario,
    pub controls: Vec<Control>,
    /// Null if the focus has only one value to try.
    pub curve: Option<ResponseCurve>,
    /// Where a changed feature, or the focus, acts against the direction that the card expects.
    pub reversals: Vec<ResponseReversal>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ResponseReversal {
    pub feature: String,
    pub reversal: Reversal,
}

impl Method for WhatIfOptions {
    type Context = PatientContext;
    type Output = WhatIf;

    fn place() -> Option<Place> {
        Place::within(Section::WhatIf, say!(section_what_if))
    }

    /// A report has the scenarios that were kept instead.
    fn is_reported(&self) -> bool {
        false
    }

    async fn run(&self, context: &PatientContext, _: &Progress) -> Result<WhatIf> {
        let schema = context.schema();
        let offered = control::offered(context);
        let controlled = self.controlled(offered.clone(), context)?;
        let focus = match &self.focus {
            Some(name) => Some(schema.feature(name)?),
            None => controlled.first().copied(),
        };
        let scenario = Scenario::new(&self.scenario, context)?;
        let curve = focus
            .map(|index| ResponseCurve::new(context, &scenario, index, grid(context, index)))
            .filter(|curve| curve.values.len() > 1);

        let mut reversals = Vec::new();
        let is_changed = |&index: &usize| self.scenario.contains_key(&schema.features[index].name);
        for index in schema.entered().filter(is_changed).filter(|&index| Some(index) != focus) {
            let mut ends = vec![context.row()[index], scenario.row[index]];
            ends.sort_by(f64::total_cmp);
            reversals
                .extend(reversal_in(&ResponseCurve::new(context, &scenario, index, ends), context));
        }
        reversals.extend(curve.as_ref().and_then(|curve| reversal_in(curve, context)));

        let control = |index| Control {
            is_added: !offered.contains(&index),
            ..Control::new(context, index, &scenario, Some(index) == focus)
        };
        let controls = controlled.into_iter().map(control).collect();
        Ok(WhatIf { scenario, controls, curve, reversals })
    }

    fn provenance(&self, _: &WhatIf, _: &PatientContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, found: &WhatIf, about: &AboutPatient, panel: &mut Panel) {
        if !self.scenario.is_empty() {
            present_changes(&found.scenario, about, panel);
        }
        for ResponseReversal { feature, reversal } in &found.reversals {
            let feature = about.feature(feature);
            panel.warn(say!(
                what_if_reversal,
                feature = feature.label(),
                from = narrate::value(feature, reversal.from),
                to = narrate::value(feature, reversal.to),
                noun = about.noun(),
                change = about.effect(Scale::Response).text(reversal.change),
            ));
        }
        if let Some(curve) = &found.curve {
            panel.chart(say!(what_if_chart), curve.chart(&found.scenario, about));
        }
    }
}

impl WhatIfOptions {
    /// The `features`, and then any others that are varied or changed.
    fn controlled(&self, mut features: Vec<usize>, context: &PatientContext) -> Result<Vec<usize>> {
        for name in self.varied.iter().chain(self.scenario.keys()) {
            let feature = context.schema().feature(name)?;
            if !features.contains(&feature) {
                features.push(feature);
            }
        }
        Ok(features)
    }
}

/// The card's expected directions are of its outcome alone.
fn reversal_in(curve: &ResponseCurve, context: &PatientContext) -> Option<ResponseReversal> {
    let schema = context.schema();
    if !schema.is_outcome(context.output) {
        return None;
    }
    let feature = &schema.features[curve.index];
    let quantity = schema.outputs[context.output].quantity;
    let reversal = reversal(feature, quantity, &curve.values, &curve.predictions)?;
    // A gap is neither higher nor lower than a value.
    let is_between_values = !reversal.from.is_nan() && !reversal.to.is_nan();
    is_between_values.then(|| ResponseReversal { feature: feature.name.clone(), reversal })
}

fn present_changes(scenario: &Scenario, about: &AboutPatient, panel: &mut Panel) {
    let now = about.figure(about.prediction);
    panel.heading(say!(what_if_heading, now, changed = about.figure(scenario.prediction)));
    let mut following = changed_features(about, scenario.row.view());
    following.retain(|&own| !scenario.changes.contains_key(&about.schema.features[own].name));
    if !following.is_empty() {
        let changes = differences_in(following, about, scenario.row.view());
        panel.text(say!(derived_follows, changes));
    }
    if let Some(warning) = scenario.unfit_goal(about) {
        panel.warn(warning);
    }
    if about.schema.described_features() == 0 {
        return;
    }
    for feature in about.schema.entered().map(|index| &about.schema.features[index]) {
        if scenario.changes.contains_key(&feature.name) && feature.card.change.is_none() {
            panel.hint(say!(what_if_not_changeable, feature = feature.label()));
        }
    }
}
