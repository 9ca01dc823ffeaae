//! One patient who has passed the input check, and whom they are compared with.

use std::rc::Rc;

use ndarray::{ArrayView1, Axis, CowArray, Ix2};

use super::Context;
use crate::assess::track::TrackRecord;
use crate::explain::background::MOST_COMPARED_ROWS;
use crate::explain::rules::Decision;
use crate::explain::{Attribution, Effort, Explainer, ShapOptions, Target};
use crate::job::Progress;
use crate::methods::Scope;
use crate::model::{Link, Model, Scale, check_finite};
use crate::present::{AboutPatient, Origin, Subject};
use crate::records::{Checked, OutcomeOptions, Outcomes, Records, Timeline};
use crate::schema::{Quantity, Schema};
use crate::stats::Distribution;
use crate::words::{Text, say};
use crate::workspace::group::{Background, ReferenceGroup};
use crate::workspace::{Edits, Request, Slot, Workspace, defaults};
use crate::{Error, Result};

#[derive(Clone)]
pub struct PatientContext {
    pub explainer: Rc<Explainer>,
    /// One row.
    pub patient: Checked,
    pub output: usize,
    pub prediction: f64,
    pub seed: u64,
    is_rough: bool,
    pub group: Option<Rc<ReferenceGroup>>,
    chosen_threshold: Option<f64>,
    /// The request's values for the reference patient.
    pub(super) typed_reference: Edits,
    origin: Origin,
    /// The record's file, and the patient's row of it.
    record: Option<(Rc<Records>, usize)>,
    edits: Edits,
    /// Where the cohort's outcomes are.
    outcome_options: OutcomeOptions,
}

impl Workspace {
    /// The file that a request's patient is in. There is none for one who was typed.
    pub(crate) fn file_of(&self, request: &Request) -> Option<&Records> {
        if request.in_cohort {
            self.cohort.as_ref().map(|cohort| &*cohort.records)
        } else {
            self.record.as_deref()
        }
    }

    /// The request's one row, with its edits and its findings.
    pub(crate) fn patient(&self, request: &Request) -> Result<Records> {
        request.audience.check_scope(Scope::Patient)?;
        let cohort = self.cohort_file.as_deref();
        let Some(file) = self.file_of(request) else {
            let answers = self.answers_for(Slot::Record);
            return Records::typed(self.explainer()?.model(), &request.edits, &answers, cohort);
        };
        let patient = if request.edits.is_empty() {
            file.select(&[request.row])?
        } else {
            file.edited(request.row, &request.edits)?
        };
        // The record file has been checked against the cohort already.
        patient.against(cohort.filter(|_| request.in_cohort))
    }

    /// `patient` is the request's.
    pub(crate) fn origin(&self, patient: &Records, request: &Request) -> Origin {
        let Some(file) = self.file_of(request) else { return Origin::default() };
        let mut origin = Origin { name: Some(file.dated_name(request.row)), ..Origin::default() };
        let features = self.schema().into_iter().flat_map(|schema| &schema.features).enumerate();
        let edited = features.filter(|(_, feature)| {
            request.edits.contains_key(&feature.name) || feature.card.formula.is_some()
        });
        for (index, feature) in edited {
            let recorded = file.cell(request.row, index);
            if recorded != patient.cell(0, index) {
                origin.record_had.insert(feature.name.clone(), recorded);
            }
        }
        origin
    }
}

impl Context for PatientContext {
    type About = AboutPatient;

    fn new(workspace: &Workspace, request: &Request) -> Result<Self> {
        let patient =
            Checked::new(workspace.patient(request)?, &workspace.explainer()?.model().schema)?;
        Self::of(patient, workspace, request)
    }

    async fn about(&self, progress: &Progress) -> Result<AboutPatient> {
        if let Some(group) = &self.group {
            group.background(self.output, progress).await?;
        }
        Ok(self.about_so_far())
    }
}

impl PatientContext {
    pub fn of(patient: Checked, workspace: &Workspace, request: &Request) -> Result<Self> {
        let explainer = workspace.explainer()?;
        let model = explainer.model();
        let output = defaults::output(model, request.output, Some(patient.row(0)))?;
        defaults::check_threshold(&model.schema, output, request.threshold)?;
        let prediction = Target::new(model, output)?.of(patient.row(0));
        check_finite([&prediction])?;
        let group = workspace.reference_group(&request.filters)?;
        let cohort = group.as_ref().map(|group| &group.cohort.patients);
        let outcome_options =
            cohort.map(|cohort| request.outcome_options(cohort, &model.schema, output));
        Ok(Self {
            outcome_options: outcome_options.unwrap_or_default(),
            origin: workspace.origin(&patient, request),
            record: workspace.record.clone().filter(|_| !request.in_cohort).zip(Some(request.row)),
            edits: request.edits.clone(),
            group,
            seed: request.seed.into(),
            is_rough: request.rough,
            chosen_threshold: request.threshold,
            typed_reference: request.reference.clone(),
            explainer,
            patient,
            output,
            prediction,
        })
    }

    /// The request's patient as they were on another date. `own` is their row, whose result is withheld.
    pub(super) fn standing_in(
        then: Checked,
        own: &Records,
        workspace: &Workspace,
        request: &Request,
    ) -> Result<Self> {
        Ok(Self { origin: workspace.origin(own, request), ..Self::of(then, workspace, request)? })
    }

    pub fn model(&self) -> &Model {
        self.explainer.model()
    }

    pub fn schema(&self) -> &Schema {
        &self.model().schema
    }

    pub fn target(&self) -> Target<'_> {
        Target::new(self.model(), self.output).expect("the output is the model's")
    }

    pub fn row(&self) -> ArrayView1<'_, f64> {
        self.patient.row(0)
    }

    pub fn name_of(&self, feature: usize) -> String {
        self.schema().features[feature].name.clone()
    }

    /// The patient on each date of their record. `None` unless it has at least two.
    pub fn timeline(&self) -> Result<Option<Timeline<'_>>> {
        let Some((file, row)) = &self.record else { return Ok(None) };
        Timeline::of(file, *row, &self.edits)
    }

    /// The cohort's values of a feature, if it has any.
    pub fn seen(&self, feature: usize) -> Option<&Distribution> {
        self.group.as_ref()?.cohort.patients.population().seen(feature)
    }

    /// For a method that cannot do without one.
    pub fn required_group(&self) -> Result<&ReferenceGroup> {
        self.group.as_deref().ok_or_else(|| Error::Refused(say!(needs_cohort)))
    }

    pub async fn background(&self, progress: &Progress) -> Result<&Background> {
        Ok(self.required_group()?.background(self.output, progress).await?)
    }

    /// What the Shapley values are against.
    pub async fn compared_rows(&self, progress: &Progress) -> Result<CowArray<'_, f64, Ix2>> {
        self.required_group()?.rows_up_to(MOST_COMPARED_ROWS, self.output, &progress.still()).await
    }

    /// The same for a method whose cost grows with them: fewer, if the model is dear.
    pub async fn affordable_rows(&self, progress: &Progress) -> Result<CowArray<'_, f64, Ix2>> {
        let most = defaults::affordable_rows(self.model());
        self.required_group()?.rows_up_to(most, self.output, &progress.still()).await
    }

    /// Why there can be no Shapley values, if so.
    pub fn why_unexplained(&self) -> Option<Text> {
        self.explainer.needs_background().filter(|_| self.group.is_none() && !self.has_reference())
    }

    /// Against the group. Without one they are the model's own, and on the margin scale.
    pub async fn shapley_values(
        &self,
        scale: Scale,
        quick: bool,
        progress: &Progress,
    ) -> Result<Attribution> {
        let rows = self.row().insert_axis(Axis(0));
        let Some(group) = &self.group else {
            let given = self.given_reference()?;
            if self.explainer.has_covers() {
                let output = Some(self.output_behind(Scale::Margin));
                return self.explainer.path_dependent_of(rows, output, progress).await;
            }
            return self.explainer.without_background(rows, &given, progress).await;
        };
        let background = if defaults::takes_whole_group(&self.explainer, scale) {
            group.patients.rows().into()
        } else {
            self.compared_rows(progress).await?
        };
        let effort = if quick { Effort::Quick } else { Effort::Timely };
        let output = Some(self.output_behind(scale));
        let options = ShapOptions { scale, seed: self.seed, effort, output };
        self.explainer
            .patient(self.row(), background.view(), options, self.is_rough, progress)
            .await
    }

    /// The output on `scale` that becomes the one that is shown. Quantiles that cross change places.
    fn output_behind(&self, scale: Scale) -> usize {
        match self.model().link_from(scale) {
            link @ Link::Sorted => {
                link.margin_behind(&self.model().predict_row(self.row(), scale), self.output)
            }
            _ => self.output,
        }
    }

    /// The whole cohort's, if it has any.
    pub fn outcomes(&self) -> Result<Option<Rc<Outcomes>>> {
        let group = self.group.as_ref();
        group.map_or(Ok(None), |group| group.outcomes(self.output, &self.outcome_options))
    }

    /// From the cohort's outcomes, or else the card's. `None` while a cohort has yet to be scored.
    pub fn track_record(&self) -> Result<Option<TrackRecord>> {
        let schema = self.schema();
        if schema.outputs[self.output].quantity != Quantity::Probability || schema.needs_class() {
            return Ok(None);
        }
        if let Some(group) = &self.group {
            let Some(scores) = group.cohort.known_scores(self.output) else { return Ok(None) };
            if let Some(outcomes) = self.outcomes()? {
                let horizon = self.model().horizon();
                let scores = &scores.predictions;
                return Ok(TrackRecord::of_cohort(self.prediction, scores, &outcomes, horizon));
            }
        }
        let cards = TrackRecord::of_card(self.prediction, &schema.about.track_record);
        Ok(cards.filter(|_| schema.is_outcome(self.output)))
    }

    /// The track record, or why it cannot be had.
    pub fn track_sentence(&self) -> Option<Text> {
        match self.track_record() {
            Ok(record) => Some(record?.sentence(self.schema().shown_quantity(self.output))),
            Err(error) => Some(say!(track_unreadable).then(error.text())),
        }
    }

    /// With a method's own threshold, if it has one, in place of the request's.
    pub fn at_threshold(&self, threshold: Option<f64>) -> Result<Self> {
        defaults::check_threshold(self.schema(), self.output, threshold)?;
        Ok(Self { chosen_threshold: threshold.or(self.chosen_threshold), ..self.clone() })
    }

    /// Which side of the threshold the patient is on, for rules and counterfactuals.
    pub async fn decision(&self, progress: &Progress) -> Result<Decision<'_>> {
        let cards = || Some(self.schema().threshold_for(self.output, self.prediction)?.0);
        let threshold = match self.chosen_threshold.or_else(cards) {
            Some(threshold) => threshold,
            None => self.default_threshold(self.background(&progress.still()).await?),
        };
        Ok(Decision {
            target: self.target(),
            row: self.row(),
            cohort: self.required_group()?.cohort.patients.population(),
            threshold,
            seed: self.seed,
        })
    }

    /// The same patient with some values changed. The input check applies to them too.
    pub fn under(&self, scenario: &Edits) -> Result<Self> {
        if scenario.is_empty() {
            return Ok(self.clone());
        }
        for name in scenario.keys() {
            self.schema().feature(name)?;
        }
        let patient = Checked::new(self.patient.supposed(0, scenario)?, self.schema())?;
        let prediction = self.target().of(patient.row(0));
        check_finite([&prediction])?;
        Ok(Self { patient, prediction, ..self.clone() })
    }

    /// Without waiting for the cohort to be scored.
    pub fn about_so_far(&self) -> AboutPatient {
        let background = self.group.as_ref().and_then(|group| group.known_background(self.output));
        let default_threshold = || background.map(|background| self.default_threshold(background));
        let threshold = self.chosen_threshold.or_else(default_threshold);
        AboutPatient {
            subject: Subject::new(self.model(), self.output, threshold),
            patient: self.patient.clone(),
            origin: self.origin.clone(),
            prediction: self.prediction,
            is_threshold_chosen: self.chosen_threshold.is_some(),
            group: self.group.as_ref().map(|group| group.about(self.output)),
        }
    }

    fn default_threshold(&self, background: &Background) -> f64 {
        defaults::threshold(self.schema(), self.output, self.prediction, background.average)
    }
}
