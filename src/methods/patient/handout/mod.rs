//! What a patient's page says, as figures. The page words them, in the patient's own language.

mod reasons;
mod telling;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::scenarios::{Scenario, changed_features, differences};
use crate::explain::Provenance;
use crate::explain::rules::Clause;
use crate::job::Progress;
use crate::methods::method::About;
use crate::methods::{Method, Place};
use crate::narrate::denominator;
use crate::present::{AboutPatient, Panel, Subject};
use crate::records::Records;
use crate::schema::Rebalancing;
use crate::stats::mean;
use crate::words::{Text, say};
use crate::workspace::Edits;
use crate::workspace::context::{Context, PatientContext, RangeContext};
use crate::{Error, Result};
use reasons::{Reason, plain_reasons};
use telling::{Naming, Telling};

const MOST_SCENARIOS: usize = 2;

/// What the clinician chose to add.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct HandoutOptions {
    /// The first two are told, unless the prediction is only a range. Default: none.
    pub scenarios: Vec<Edits>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Handout {
    pub telling: Telling,
    pub naming: Naming,
    /// Why a probability is told as a score.
    pub rebalancing: Option<Rebalancing>,
    /// The one denominator of the page.
    pub out_of: usize,
    pub own: f64,
    /// With gaps that the model never learned, the prediction runs from `own` up to this.
    pub up_to: Option<f64>,
    /// The reference group's average, and how the group was narrowed.
    pub group: Option<(f64, Vec<Clause>)>,
    pub standing: Option<Third>,
    pub reasons: Vec<Reason>,
    /// Each the new cells, and the prediction.
    pub scenarios: Vec<(Vec<(usize, String)>, f64)>,
    /// For the clinician: why each of the other chosen scenarios is not told.
    pub left_out: Vec<Text>,
    /// One for each feature.
    pub cells: Vec<String>,
    /// The input check has a notice.
    pub is_unusual: bool,
    /// The features whose value the model's study did not cover.
    pub unstudied: Vec<usize>,
}

/// Which third of the reference group a prediction is in.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Third {
    Low,
    Middle,
    High,
}

impl Method for HandoutOptions {
    type Context = RangeContext;
    type Output = Handout;

    fn place() -> Option<Place> {
        None
    }

    async fn run(&self, context: &RangeContext, progress: &Progress) -> Result<Handout> {
        let subject = context.about(&progress.still()).await?;
        if subject.schema.about.patient_view == Some(false) {
            return Err(Error::Refused(say!(handout_turned_off)));
        }
        subject.schema.check_class()?;
        let group = context.group().and_then(|group| {
            let average = group.known_background(subject.output)?.average;
            let is_possible = subject.schema.is_possible(subject.output, average);
            is_possible.then(|| (average, group.clauses.clone()))
        });
        match context {
            RangeContext::Range(ranged) => {
                let [low, high] = ranged.range.ends;
                Ok(Handout {
                    up_to: Some(high),
                    ..Handout::new(&subject, &ranged.patient, low, group)
                })
            }
            RangeContext::Point(context) => {
                let handout = Handout::new(&subject, &context.patient, context.prediction, group);
                self.explained(handout, context, progress).await
            }
        }
    }

    fn provenance(&self, _: &Handout, _: &RangeContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, found: &Handout, _: &About<Self>, panel: &mut Panel) {
        for reason in &found.left_out {
            panel.warn(reason.clone());
        }
    }
}

impl HandoutOptions {
    /// With all that needs a single prediction.
    async fn explained(
        &self,
        mut handout: Handout,
        context: &PatientContext,
        progress: &Progress,
    ) -> Result<Handout> {
        if let Some(group) = &context.group {
            let others = &group.background(context.output, progress).await?.predictions;
            handout.standing = Some(Third::among(others, context.prediction));
        }
        if handout.telling != Telling::Withheld {
            handout.reasons = plain_reasons(context, progress).await?;
        }
        let about = context.about_so_far();
        for changes in self.scenarios.iter().take(MOST_SCENARIOS) {
            handout.add(&Scenario::new(changes, context)?, &about);
        }
        Ok(handout)
    }
}

impl Handout {
    fn new(
        subject: &Subject,
        patient: &Records,
        own: f64,
        group: Option<(f64, Vec<Clause>)>,
    ) -> Self {
        Self {
            telling: Telling::of(subject, own),
            naming: Naming::of(subject),
            rebalancing: subject.schema.rebalancing,
            out_of: denominator(own, group.as_ref().map(|&(average, _)| average)),
            own,
            up_to: None,
            group,
            standing: None,
            reasons: Vec::new(),
            scenarios: Vec::new(),
            left_out: Vec::new(),
            cells: patient.cells(0),
            is_unusual: patient.is_unusual(),
            unstudied: patient.unstudied_features().collect(),
        }
    }

    /// Tells the patient of a scenario, or the clinician why not.
    fn add(&mut self, scenario: &Scenario, about: &AboutPatient) {
        let changed = changed_features(about, scenario.row.view());
        if changed.is_empty() {
            return;
        }
        let objection = match (self.telling, Telling::of(about, scenario.prediction)) {
            (Telling::Withheld, _) | (_, Telling::Withheld) => Some(say!(handout_no_usable_number)),
            (Telling::Rank, _) => Some(say!(handout_no_number)),
            _ => scenario.unfit_goal(about),
        };
        if let Some(objection) = objection {
            let changes = differences(about, scenario.row.view());
            self.left_out.push(say!(handout_left_out, changes).then(objection));
            return;
        }
        let cell = |index: usize| (index, about.schema.features[index].cell(scenario.row[index]));
        self.scenarios.push((changed.into_iter().map(cell).collect(), scenario.prediction));
    }
}

impl Third {
    /// A tie counts as half below.
    fn among(others: &[f64], own: f64) -> Self {
        let share_below = |&other: &f64| (f64::from(other < own) + f64::from(other <= own)) / 2.0;
        match 3.0 * mean(others.iter().map(share_below)) {
            ..1.0 => Self::Low,
            ..=2.0 => Self::Middle,
            _ => Self::High,
        }
    }
}
