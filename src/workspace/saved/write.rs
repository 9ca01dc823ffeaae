//! Saving a patient with their settings and every result.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{FORMAT, PatientWork, SavedFile, SavedResult, Settings};
use crate::Result;
use crate::job::Job;
use crate::methods::{Call, Found, Report, ReportPart, Scope};
use crate::model::{Choice, PartFile};
use crate::narrate;
use crate::present::Audience;
use crate::schema::Label;
use crate::workspace::context::{Context, PatientContext};
use crate::workspace::{Edits, Request, Slot, Workspace};

/// The files that a patient's results rest on.
const SAVED_SLOTS: [Slot; 4] = [Slot::Model, Slot::Card, Slot::Record, Slot::Cohort];

impl Workspace {
    /// The request's patient, with the results of a report that is given `chosen`.
    pub(crate) fn save(
        &self,
        request: &Request,
        work: PatientWork,
        chosen: &[Call],
    ) -> Result<Job<Result<SavedResult>>> {
        // Only the holder is given results. Those for one patient name no other.
        let request = Request { audience: Audience::Holder, ..request.clone() };
        let report = self.reporting(&request, Scope::Patient, chosen)?;
        let workspace = self.clone();
        Ok(Job::new(move |progress| async move {
            // It comes first, since it scores the cohort, which the threshold and the track record need.
            let results = results_of(&report(progress).await?);
            Ok(SavedResult { results, work, ..workspace.inputs(&request)? })
        }))
    }

    fn inputs(&self, request: &Request) -> Result<SavedResult> {
        let context = PatientContext::new(self, request)?;
        let model = context.model();
        let schema = context.schema();
        let patient = &context.patient;
        let assessment = self.assess(request)?;
        let is_typed = assessment.name.is_none();
        let mut saved = SavedResult {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            name: assessment.name,
            as_of: patient.as_of().map(str::to_owned),
            record_had: assessment.record_had,
            findings: assessment.findings.into_iter().map(|finding| finding.message).collect(),
            files: self.saved_files(request),
            model_digest: model.source.digest.clone(),
            output: schema.outputs[context.output].name.clone(),
            predicted: narrate::predicted(schema, context.output),
            horizon: model.horizon(),
            reference_group: context.group.as_ref().map(|group| group.name()),
            prediction: context.prediction,
            track_record: assessment.prediction.and_then(|shown| shown.track_record),
            threshold: context.about_so_far().threshold,
            seed: request.seed,
            caution: narrate::caution(),
            quantity: Some(schema.shown_quantity(context.output)),
            recalibration: super::recalibration_of(schema),
            sources: assessment.sources,
            edits: if is_typed { Edits::new() } else { request.edits.clone() },
            settings: self.settings(&context, request),
            ..SavedResult::default()
        };
        for place in schema.entered() {
            let feature = &schema.features[place];
            saved.patient.insert(feature.name.clone(), feature.json(patient.value(0, place)));
            saved.units.extend(feature.unit().map(|unit| (feature.name.clone(), unit)));
            if feature.header() != feature.name {
                saved.as_measured.push(feature.name.clone());
            }
            if patient.has_unit(0, place) {
                saved.units_stated.push(feature.name.clone());
            }
        }
        Ok(saved)
    }

    /// The record has no part in the result of a cohort's patient, and its name could be someone else's.
    fn saved_files(&self, request: &Request) -> Vec<SavedFile> {
        let saved = |kind| {
            let file = self.files.get(&kind).filter(|file| file.problem.is_none())?;
            Some(SavedFile { kind, name: file.name.clone(), digest: file.digest.clone() })
        };
        let part = |file: &PartFile| SavedFile {
            kind: Slot::Before,
            name: file.name.clone(),
            digest: file.digest.clone(),
        };
        let slots = SAVED_SLOTS.into_iter().filter(|&slot| bears_on(slot, request));
        slots.filter_map(saved).chain(self.options.before.iter().map(part)).collect()
    }

    fn settings(&self, context: &PatientContext, request: &Request) -> Settings {
        let answers = self.answered.iter().filter(|answered| bears_on(answered.slot, request));
        Settings {
            column_order: self.options.feature_names.clone(),
            trees: context.model().source.early_stopping.map(|stopping| stopping.used),
            parts: self.options.parts.clone(),
            pick: Choice::made(&context.model().source.choice),
            lambda: Choice::made(&context.model().source.lambda),
            class: context.schema().about.outcome.class.as_ref().map(Label::to_string),
            is_threshold_chosen: Some(request.threshold.is_some()),
            filters: Some(request.filters.clone()),
            reference: request.reference.clone(),
            answers: answers.cloned().collect(),
            cohort_matches: self.matches(Slot::Cohort),
        }
    }
}

fn bears_on(slot: Slot, request: &Request) -> bool {
    SAVED_SLOTS.contains(&slot) && !(slot == Slot::Record && request.in_cohort)
}

/// By method, each with its `result` and its `provenance`.
fn results_of(report: &Report) -> BTreeMap<String, Value> {
    let mut results = BTreeMap::new();
    for part in &report.parts {
        let Some((key, result)) = entry(part) else { continue };
        let provenance = &part.answer.provenance;
        if matches!(part.answer.result, Some(Found::Anchor(_) | Found::Lore(_))) {
            let blank = || json!({ "result": {}, "provenance": [] });
            let rules = results.entry("rules".to_owned()).or_insert_with(blank);
            rules["result"][key] = result;
            if let Value::Array(both) = &mut rules["provenance"] {
                both.extend(provenance.iter().map(|made| json!(made)));
            }
        } else {
            results.insert(key, json!({ "result": result, "provenance": provenance }));
        }
    }
    results
}

/// A method's name and its result, except where programs know another key or shape.
fn entry(part: &ReportPart) -> Option<(String, Value)> {
    let name = json!(part.method).as_str()?.to_owned();
    Some(match part.answer.result.as_ref()? {
        // The file begins with all that it holds.
        Found::Summary(_) => return None,
        Found::Synergy(found) => ("interactions".to_owned(), json!(found.pairs)),
        Found::Unmeasured(found) => (name, json!(found.gaps)),
        Found::Scenarios(found) => (name, json!(found.scenarios)),
        Found::Counterfactuals(found) => {
            let plans = found.plans.iter().map(|plan| {
                json!({
                    "changes": plan.cells,
                    "prediction": plan.prediction,
                    "distance": plan.distance,
                })
            });
            (name, plans.collect())
        }
        found => (name, json!(found)),
    })
}
