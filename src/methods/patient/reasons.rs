//! Why: each value's part in the step from a baseline to the patient's prediction.

use std::collections::BTreeMap;

use ndarray::{Array1, Array3};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::main_reasons::MainReasons;
use crate::Result;
use crate::explain::breakdown::{break_down, strongest_first};
use crate::explain::{Attribution, Provenance, StatedReference};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::{Link, Scale};
use crate::narrate::Effect;
use crate::plot::{Arrangement, Drawing, Waterfall};
use crate::present::{AboutPatient, Panel};
use crate::words::{Number, Text, say};
use crate::workspace::context::PatientContext;

/// Below this, quartiles and means are too rough to pass without a word.
const SMALL_GROUP: usize = 30;

/// The options of the bars.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(hashmap_as_object)]
pub struct ReasonsOptions {
    /// Default "steps".
    pub view: View,
    /// One bar for each of the card's groups. Default false.
    pub grouped: bool,
    /// Changes to explain the patient with, by a quicker estimate where that is much faster.
    pub scenario: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum View {
    /// Shapley values, in points of risk or as multipliers.
    #[default]
    Steps,
    /// The same, as a force plot.
    Force,
    /// One value after another. It needs a cohort.
    BreakDown,
    /// Shapley values on the margin scale, against the whole group.
    Exact,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct Reasons {
    /// Whom the patient is compared with.
    pub against: Text,
    /// On the scale that the provenance names, as the contributions are.
    pub baseline: f64,
    pub contributions: BTreeMap<String, f64>,
    /// An estimate's standard errors.
    pub errors: Option<BTreeMap<String, f64>>,
    /// On the response scale, with the scenario's changes.
    pub prediction: f64,
    /// The largest of the bars, in words.
    pub main: MainReasons,
    pub provenance: Provenance,
    #[serde(skip)]
    attribution: Attribution,
    #[serde(skip)]
    row: Array1<f64>,
    /// The row's prediction on the attribution's scale, for each output.
    #[serde(skip)]
    totals: Vec<f64>,
    /// A break-down's.
    #[serde(skip)]
    order: Option<Vec<usize>>,
}

impl Method for ReasonsOptions {
    type Context = PatientContext;
    type Output = Reasons;

    fn place() -> Option<Place> {
        Place::within(Section::Why, say!(section_why))
    }

    fn applies(context: &PatientContext) -> Applies {
        context.why_unexplained().map_or(Applies::Yes, Applies::Needs)
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Reasons> {
        let context = &context.under(&self.scenario)?;
        let model = context.model();
        let scale = if self.view == View::Exact { Scale::Margin } else { model.natural_scale() };
        // Sorted quantiles change places between one step and the next.
        let may_break_down = context.group.is_some() && model.link() != Link::Sorted;
        if self.view != View::BreakDown || !may_break_down {
            let is_hurried = !self.scenario.is_empty();
            let attribution = context.shapley_values(scale, is_hurried, progress).await?;
            return Ok(self.found(attribution, None, context));
        }
        let compared = context.affordable_rows(progress).await?;
        let background = compared.view();
        let target = context.target().on(scale);
        let row = context.row();
        let order = strongest_first(target, row, background, &progress.part(0, 2)).await;
        let attribution = break_down(target, row, background, &order, &progress.part(1, 2)).await;
        Ok(self.found(attribution, Some(order), context))
    }

    fn provenance(&self, found: &Reasons, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Reasons, about: &AboutPatient, panel: &mut Panel) {
        let end = if self.scenario.is_empty() {
            say!(reasons_this_patient)
        } else {
            say!(reasons_changed)
        };
        let waterfall = found.waterfall(about, end);
        let arrangement = self.arrangement(found);
        let drawing = if self.view == View::Force { Drawing::Force } else { Drawing::Bars };

        let order_matters = found.order.is_some().then(|| say!(reasons_order_matters));
        let is_before = matches!(waterfall.link, Link::Recalibrated { .. });
        let before = is_before.then(|| say!(recalibration_bars_before));
        panel.guide(waterfall.effect().guide().then(before).then(order_matters));
        for warning in found.warnings(about) {
            panel.warn(warning);
        }
        let guide = say!(caption_reasons, is_ordered = found.order.is_some());
        let chart = waterfall.chart(arrangement, drawing).captioned(guide, [&found.provenance]);
        panel.chart(say!(reasons_chart), chart);
        panel.hint(found.small_print(about));
        if let Some(errors) = &found.errors {
            let largest = errors.values().copied().fold(0.0, f64::max);
            let error = about.effect(found.provenance.scale).error(largest);
            panel.error = say!(accuracy_standard_error, error);
        }
    }
}

impl ReasonsOptions {
    fn found(
        &self,
        attribution: Attribution,
        order: Option<Vec<usize>>,
        context: &PatientContext,
    ) -> Reasons {
        let found = Reasons::of(attribution, order, context);
        let about = context.about_so_far();
        let waterfall = found.waterfall(&about, Text::default());
        let main = MainReasons::of(&waterfall, self.arrangement(&found));
        Reasons { main, ..found }
    }

    fn arrangement<'a>(&self, found: &'a Reasons) -> Arrangement<'a> {
        match &found.order {
            Some(order) => Arrangement::InOrder(order),
            None if self.grouped => Arrangement::ByGroup,
            None => Arrangement::BySize,
        }
    }
}

impl Reasons {
    fn of(attribution: Attribution, order: Option<Vec<usize>>, context: &PatientContext) -> Self {
        let provenance = attribution.provenance.clone();
        let by_name = |values: &Array3<f64>| {
            let named = |feature| (context.name_of(feature), values[(0, context.output, feature)]);
            context.schema().used().map(named).collect()
        };
        let against = match context.group.as_ref().zip(provenance.background_rows) {
            Some((group, rows)) => group.name_of(rows),
            None => match &provenance.reference {
                Some(reference) => reference.name.clone(),
                None => say!(reasons_training_patients),
            },
        };
        Self {
            against,
            baseline: attribution.baseline[context.output],
            contributions: by_name(&attribution.values),
            errors: attribution.errors.as_ref().map(by_name),
            prediction: context.prediction,
            main: MainReasons::default(),
            row: context.row().to_owned(),
            totals: context.model().predict_row(context.row(), provenance.scale),
            provenance,
            attribution,
            order,
        }
    }

    /// `end` is what its last point is called.
    pub fn waterfall<'a>(&'a self, about: &'a AboutPatient, end: Text) -> Waterfall<'a> {
        Waterfall {
            schema: &about.schema,
            link: about.link_from(self.provenance.scale),
            attribution: &self.attribution,
            row: self.row.view(),
            totals: &self.totals,
            output: about.output,
            cohort: about.group.as_ref().map(|group| group.cohort.population()),
            end,
            figure: about.figure(self.prediction),
        }
    }

    pub fn warnings(&self, about: &AboutPatient) -> Vec<Text> {
        let mut warnings = Vec::new();
        if let Some(group) = about.group.as_ref().filter(|group| group.size < SMALL_GROUP) {
            warnings.push(say!(reasons_small_group, count = group.size));
        }
        warnings.extend(self.provenance.reference.iter().filter_map(StatedReference::warning));
        if self.provenance.converged == Some(false) {
            warnings.push(say!(reasons_rough));
        }
        warnings
    }

    /// How exact the bars are, and what they start from.
    pub fn small_print(&self, about: &AboutPatient) -> Text {
        let Provenance { method, scale, .. } = &self.provenance;
        let exactness = match &self.errors {
            None => say!(reasons_exact, method),
            Some(errors) if about.effect(*scale) == Effect::Points => {
                let largest = errors.values().copied().fold(0.0, f64::max);
                say!(reasons_error_in_points, method, error = Number::rounded(100.0 * largest, 2))
            }
            Some(_) => say!(reasons_estimates, method),
        };
        let noun = about.noun();
        let group = &self.against;
        let start = if self.provenance.has_reference_patient() {
            say!(reasons_from_reference, group)
        } else if about.link_from(*scale).is_linear() {
            say!(reasons_from_average, noun, group)
        } else {
            say!(reasons_from_raw_score, noun, group)
        };
        // The errors are those of the values against the sample, which may be far from the group's.
        let sizes = self.provenance.background_rows.zip(about.group.as_ref());
        let is_sample = sizes.is_some_and(|(rows, group)| rows < group.size);
        let left_out = (is_sample && self.errors.is_some()).then(|| say!(reasons_other_sample));
        exactness.then(start).then(left_out)
    }
}
