//! One case's prediction, or the findings that withhold it.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::refusal;
use crate::Result;
use crate::format::table;
use crate::job::{Job, Progress, finish};
use crate::methods::Scope;
use crate::narrate;
use crate::network::{Case, Changes, Standing, period, score_name, withholding};
use crate::records::{Checked, RecordOptions, Records, number_cell};
use crate::words::{Text, say};
use crate::workspace::assessment::Prediction;
use crate::workspace::context::PatientContext;
use crate::workspace::{Assessment, Request, Slot, Workspace};

/// The parts of a long recording, each of which is checked and scored on its own.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Windows {
    pub shown: usize,
    /// What the headline is of.
    pub sentence: Text,
    pub all: Vec<WindowRow>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct WindowRow {
    /// "0:10 to 0:20"
    pub label: Text,
    pub value: Option<f64>,
    pub figure: Option<Text>,
    /// Why it has no value.
    pub problem: Option<Text>,
}

impl Workspace {
    /// The request's case, with what has been typed.
    pub(super) fn case(&self, request: &Request) -> Result<Rc<Case>> {
        if request.changes == Changes::default() {
            return self.unchanged_case(request);
        }
        request.audience.check_scope(Scope::Patient)?;
        let network = self.open_network()?;
        let is_typed = self.is_typed(request);
        let original = if is_typed { None } else { Some(self.unchanged_case(request)?) };
        let answers = self.answers_for(Slot::Record);
        let mut case = Case::changed(original.as_deref(), network, &request.changes, &answers)?;
        if let Some(values) = case.values.as_ref().filter(|_| is_typed) {
            case = case.with_values(network, values.edited(0, &request.edits)?)?;
        }
        self.opened()?.usual.iter().for_each(|usual| usual.warn(&mut case));
        Ok(Rc::new(case))
    }

    /// Whether the case is a text that has been typed, with no record behind it.
    fn is_typed(&self, request: &Request) -> bool {
        let has_record = self.network.as_ref().is_some_and(|own| own.record.is_some());
        request.changes.text.is_some() && !request.in_cohort && !has_record
    }

    /// The same, before any change to its history or its text.
    pub(super) fn unchanged_case(&self, request: &Request) -> Result<Rc<Case>> {
        request.audience.check_scope(Scope::Patient)?;
        let network = self.open_network()?;
        if !request.in_cohort {
            return self.record_cases()?.case(network, request.row, &request.edits);
        }
        let reference = self.opened()?.reference.as_ref();
        let cases = &reference.ok_or_else(|| refusal(say!(needs_cohort_first)))?.cases;
        let place = cases.sound().nth(request.row).map_or(usize::MAX, |own| own.0);
        cases.case(network, place, &request.edits)
    }

    /// All the long work behind [`Self::assess`], which then has none to do.
    pub(crate) fn score_case(&self, request: &Request) -> Job<Result<()>> {
        let (workspace, request) = (self.clone(), request.clone());
        Job::new(|progress| async move {
            // The assessment says what is wrong.
            let Ok(case) = workspace.case(&request) else { return Ok(()) };
            workspace.standing(&case, &request, &progress).await.ok();
            Ok(())
        })
    }

    pub(super) async fn standing(
        &self,
        case: &Case,
        request: &Request,
        progress: &Progress,
    ) -> Result<Standing> {
        if let Some(reason) = self.opened()?.disagreement(&progress.part(0, 2)).await? {
            return Err(refusal(reason));
        }
        case.standing(self.open_network()?, request.window, request.output, &progress.part(1, 2))
            .await
    }

    pub(in crate::workspace) fn assess_case(&self, request: &Request) -> Result<Assessment> {
        let mut assessment = Assessment::default();
        if !request.in_cohort && self.opened()?.record.is_none() && !self.is_typed(request) {
            let reason = self.record_cases().err().map(|error| error.text());
            assessment.findings.extend(reason.map(withholding));
            return Ok(assessment);
        }
        let case = self.case(request)?;
        assessment.name = Some(case.name.clone());
        assessment.findings.clone_from(&case.findings);
        if let Some(values) = &case.values {
            assessment.cells = values.cells(0);
            assessment.faulty = values.faulty_features().collect();
            assessment.worked_out = values.worked_out(0);
            assessment.broken_rules = values.broken_rules(0);
            assessment.record_had = self.typed_over(values, request)?;
        }
        let asked = case.findings.iter().filter_map(|finding| finding.question.clone());
        self.last_asked.replace(asked.collect());
        if case.blocker().is_some() {
            assessment
                .findings
                .extend(case.windows.iter().take(1).flat_map(|own| own.findings.clone()));
            return Ok(assessment);
        }
        let standing = match finish(self.standing(&case, request, &Progress::default())) {
            Err(crate::Error::Refused(reason)) => {
                assessment.findings.push(withholding(reason));
                return Ok(assessment);
            }
            standing => standing?,
        };
        assessment.findings.extend(case.windows[standing.window].findings.iter().cloned());
        assessment.windows = self.windows(&case, &standing, request)?;
        if standing.predictions[standing.window].is_some() {
            let (context, values) = self.among_scores(&case, &standing, request)?;
            let outline = self.outline(request, Scope::Patient)?;
            let awaits_cohort =
                self.opened()?.reference.as_ref().is_some_and(|own| own.is_pending());
            let prediction = Prediction::new(&context, &values, outline);
            assessment.prediction =
                Some(Prediction { reference: None, awaits_cohort, ..prediction });
        }
        Ok(assessment)
    }

    /// The case as a patient of the network's head, with its prediction for each output.
    pub(super) fn among_scores(
        &self,
        case: &Case,
        standing: &Standing,
        request: &Request,
    ) -> Result<(PatientContext, Vec<f64>)> {
        let (network, inner) = (self.open_network()?, self.opened()?.scores_so_far()?);
        let scores = finish(network.scores(&case.windows[standing.window], &Progress::default()))?;
        let values = network.respond(&scores);
        let header = (0..scores.len()).map(score_name).collect();
        let row = table::lines([header, scores.into_iter().map(number_cell).collect()]);
        let explainer = inner.explainer()?;
        let options = RecordOptions { unchecked: true, ..RecordOptions::default() };
        let patient = Records::read(explainer.model(), row.as_bytes(), &options)?;
        let request = Request {
            output: Some(standing.output),
            threshold: request.threshold,
            outcomes: request.outcomes.clone(),
            outcome_values: request.outcome_values.clone(),
            ..Request::default()
        };
        let patient = Checked::new(patient, &explainer.model().schema)?;
        Ok((PatientContext::of(patient, inner, &request)?, values))
    }

    /// The table's own cell, for each further input that was typed over.
    fn typed_over(&self, values: &Records, request: &Request) -> Result<BTreeMap<String, String>> {
        let untyped = self.case(&Request { edits: BTreeMap::new(), ..request.clone() })?;
        let mut had = BTreeMap::new();
        if let Some((others, own)) =
            self.open_network()?.others.as_ref().zip(untyped.values.as_ref())
        {
            for (place, feature) in others.model.schema.features.iter().enumerate() {
                let cell = own.cell(0, place);
                if !cell.is_empty() && cell != values.cell(0, place) {
                    had.insert(feature.name.clone(), cell);
                }
            }
        }
        Ok(had)
    }

    fn windows(
        &self,
        case: &Case,
        standing: &Standing,
        request: &Request,
    ) -> Result<Option<Windows>> {
        let schema = &self.open_network()?.schema;
        let row = |(window, &value): (&crate::network::Window, &Option<f64>)| WindowRow {
            label: window.seconds.as_ref().map(period).unwrap_or_default(),
            value,
            figure: value.map(|own| {
                narrate::figure(schema, standing.output, own, request.threshold.as_slice())
            }),
            problem: window.blocker().map(|finding| finding.message.clone()),
        };
        Ok(case.window_sentence(standing.window, &standing.predictions).map(|sentence| Windows {
            shown: standing.window,
            sentence,
            all: case.windows.iter().zip(&standing.predictions).map(row).collect(),
        }))
    }
}
