//! The prediction, and what the input check has to say. It does no long work.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::context::PatientContext;
use super::network::Windows;
use super::range::PredictionRange;
use super::{Request, Workspace};
use crate::Result;
use crate::methods::{Outline, Scope};
use crate::model::Scale;
use crate::narrate::{self, Glance, Headline};
use crate::present::AboutGroup;
use crate::records::{Checked, Finding, Records, Severity, Slip, ValueSource};
use crate::words::{Text, say};

/// The top of the page, for one patient.
#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct Assessment {
    /// Null for a patient who was typed.
    pub name: Option<Text>,
    /// The form's text, one for each feature.
    pub cells: Vec<String>,
    /// The file's own cell, for each feature that was typed over.
    pub record_had: BTreeMap<String, String>,
    /// The features whose own finding withholds the result.
    pub faulty: Vec<usize>,
    /// The features that were worked out from others.
    pub worked_out: Vec<usize>,
    /// The places, among the card's rules, of those that the values break.
    pub broken_rules: Vec<usize>,
    /// What the input check has to say.
    pub findings: Vec<Finding>,
    /// What a patient who typed their own values is asked to look at again.
    pub slips: Vec<Slip>,
    /// Where each value came from, in a record with times.
    pub sources: Vec<ValueSource>,
    /// Null when a finding withholds it.
    pub prediction: Option<Prediction>,
    /// In its place, when only gaps that the model never learned withhold it.
    pub range: Option<PredictionRange>,
    /// The methods that can say something though the prediction is withheld.
    pub outline_while_withheld: Option<Outline>,
    /// Set unless the row is known to be its patient's latest.
    pub other_visit: Option<OtherVisit>,
    /// Set for a recording that is longer than a network's input.
    pub windows: Option<Windows>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OtherVisit {
    pub notice: Text,
    /// The patient's latest row. Null if the file does not show which that is.
    pub latest: Option<usize>,
}

impl OtherVisit {
    fn of(file: &Records, row: usize) -> Option<Self> {
        let visit = file.visit(row);
        let notice = match visit.date.zip(visit.later.and_then(|later| file.visit(later).date)) {
            Some((date, latest)) => {
                say!(ward_earlier_visit, date, latest, is_same_day = date == latest)
            }
            None if visit.is_rivalled => say!(ward_rival_visit),
            None => return None,
        };
        Some(Self { notice, latest: visit.later })
    }
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct Prediction {
    pub output: usize,
    pub value: f64,
    pub headline: Headline,
    /// The same as the page sets it out, with a scale.
    pub glance: Glance,
    /// Its confidence interval in words, if the model's file gives one.
    pub confidence: Option<Text>,
    pub track_record: Option<Text>,
    /// Every output's name and figure.
    pub outputs: Vec<(Text, Text)>,
    /// Places in `outputs`, from the highest to the lowest.
    pub ranked: Vec<usize>,
    /// The labels of the values that are missing.
    pub unrecorded: Vec<Text>,
    /// The one that rules and suggestions use.
    pub threshold: Option<f64>,
    /// Whom the patient is compared with.
    pub group: Option<GroupName>,
    /// With no cohort, an additive model's reference: each feature's cell, or null for its training means.
    pub reference: Option<BTreeMap<String, Option<String>>>,
    /// The cohort has yet to be scored, so the average and the track record are still to come.
    pub awaits_cohort: bool,
    /// The methods that can say more.
    pub outline: Outline,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct GroupName {
    /// "the 1,000 patients of the reference cohort"
    pub name: Text,
    /// "Sex is Female and Age is over 70 years". Null for the whole cohort.
    pub narrowing: Option<Text>,
}

impl GroupName {
    pub(super) fn of(group: &AboutGroup) -> Self {
        Self { name: group.name.clone(), narrowing: group.narrowing() }
    }
}

impl Workspace {
    /// A patient's prediction, or the findings that withhold it.
    pub fn assess(&self, request: &Request) -> Result<Assessment> {
        if self.holds_network() {
            return self.assess_case(request);
        }
        let mut assessment = self.assess_own_date(request)?;
        if assessment.prediction.is_none() {
            assessment.outline_while_withheld = self.outline_while_withheld(request);
        }
        Ok(assessment)
    }

    pub(super) fn assess_own_date(&self, request: &Request) -> Result<Assessment> {
        let record = self.record.as_deref().filter(|_| !request.in_cohort);
        let explainer = self.explainer()?;
        let model = explainer.model();
        let patient = self.patient(request)?;
        let origin = self.origin(&patient, request);
        let mut assessment = Assessment {
            name: origin.name,
            cells: patient.cells(0),
            record_had: origin.record_had,
            faulty: patient.faulty_features().collect(),
            worked_out: patient.worked_out(0),
            broken_rules: patient.broken_rules(0),
            findings: patient.findings_in_form(),
            slips: patient.slips(),
            sources: patient.sources().collect(),
            prediction: None,
            range: self.range(&patient, request)?,
            outline_while_withheld: None,
            other_visit: record.and_then(|file| OtherVisit::of(file, request.row)),
            windows: None,
        };
        let asked = assessment.findings.iter().filter_map(|finding| finding.question.clone());
        self.last_asked.replace(asked.collect());
        // The findings say why not.
        let Ok(patient) = Checked::new(patient, &model.schema) else { return Ok(assessment) };
        match patient.predict(model, Scale::Response) {
            Ok(values) => {
                let values = values.row(0).to_vec();
                let context = PatientContext::of(patient, self, request)?;
                let outline = self.outline(request, Scope::Patient)?;
                assessment.prediction = Some(Prediction::new(&context, &values, outline));
            }
            Err(overflow) => assessment.findings.push(Finding {
                question: None,
                in_form: None,
                severity: Severity::Blocking,
                row: Some(0),
                feature: None,
                message: overflow.text(),
            }),
        }
        Ok(assessment)
    }
}

impl Prediction {
    /// `values` has one for each output.
    pub(super) fn new(context: &PatientContext, values: &[f64], outline: Outline) -> Self {
        let about = context.about_so_far();
        let schema = context.schema();
        let output = |(output, &value): (usize, &f64)| {
            (narrate::output_name(schema, output).capitalised(), about.figure(value))
        };
        let missing = schema.used().filter(|&feature| context.row()[feature].is_nan());
        let group = about.group.as_ref();
        Self {
            output: context.output,
            value: context.prediction,
            headline: about.headline(),
            glance: about.glance(),
            confidence: context.interval_sentence(),
            track_record: context.track_sentence(),
            outputs: values.iter().enumerate().map(output).collect(),
            ranked: crate::stats::order(&Vec::from_iter(values.iter().map(|value| -value))),
            unrecorded: missing.map(|feature| narrate::label(&schema.features[feature])).collect(),
            threshold: about.threshold,
            group: group.map(GroupName::of),
            reference: context.default_reference(),
            awaits_cohort: group.is_some_and(|group| group.average.is_none()),
            outline,
        }
    }
}
