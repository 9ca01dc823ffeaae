//! The answers for the patient on screen: the prediction at once, and its explanations as jobs.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Cohort, Workspace};
use crate::explain::lime::{LimeOptions, lime};
use crate::explain::{Explainer, LocalFit, Provenance, ShapOptions};
use crate::job::Job;
use crate::model::{Link, Scale, check_finite};
use crate::narrate::{self, Effect, Headline, counted};
use crate::plot::{self, BarChart};
use crate::records::{Finding, Records, Severity, ValueSource};
use crate::schema::{Kind, Schema};
use crate::{Error, Result};

/// Below this R², LIME's fit explains less than it misses.
const POOR_FIT: f64 = 0.5;
/// Below this, quartiles and means are too rough to pass without a word.
const SMALL_COHORT: usize = 30;

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct Request {
    /// The row of the record file. With no file, the patient is what has been typed.
    pub row: usize,
    /// Typed values, by feature.
    pub edits: BTreeMap<String, String>,
    /// Null for the likeliest class.
    pub output: Option<usize>,
    pub seed: u64,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Assessment {
    pub name: Option<String>,
    /// The form's text, one for each feature.
    pub cells: Vec<String>,
    /// The features whose own finding withholds the result.
    pub faulty: Vec<usize>,
    pub findings: Vec<Finding>,
    pub sources: Vec<ValueSource>,
    /// Null when a finding withholds it.
    pub prediction: Option<Prediction>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Prediction {
    pub output: usize,
    pub headline: Headline,
    /// Every output's name and figure.
    pub outputs: Vec<(String, String)>,
    pub unrecorded: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Panel {
    pub chart: BarChart,
    /// How to read the chart.
    pub guide: String,
    /// Small print.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub provenance: Provenance,
}

impl Workspace {
    pub fn assess(&self, request: &Request) -> Result<Assessment> {
        let (explainer, patient, output) = self.patient(request)?;
        let model = explainer.model();
        let schema = &model.schema;
        let mut findings: Vec<_> = patient.findings().collect();
        let scored = patient
            .checked(schema)
            .ok()
            .map(|rows| (rows, model.predict_row(rows.row(0), Scale::Response)));
        let overflow = scored.as_ref().and_then(|(_, values)| check_finite(values).err());
        findings.extend(overflow.iter().map(|error| Finding {
            severity: Severity::Blocking,
            row: Some(0),
            feature: None,
            message: error.to_string(),
        }));
        let prediction = scored.filter(|_| overflow.is_none()).map(|(rows, values)| {
            let figures = schema.outputs.iter().zip(&values);
            let unrecorded = schema
                .features
                .iter()
                .zip(rows.row(0))
                .filter(|(feature, value)| value.is_nan() && feature.kind != Kind::Unused);
            Prediction {
                output,
                headline: Headline::new(schema, output, values[output]),
                outputs: figures
                    .map(|(o, &value)| {
                        (narrate::capitalised(&o.name), narrate::prediction(o.quantity, value))
                    })
                    .collect(),
                unrecorded: unrecorded.map(|(feature, _)| feature.label().to_owned()).collect(),
            }
        });
        Ok(Assessment {
            name: self.record.as_ref().map(|record| record.name(request.row)),
            cells: patient.cells(0),
            faulty: patient.faulty_features().collect(),
            findings,
            sources: patient.sources().collect(),
            prediction,
        })
    }

    /// Shapley values: against the cohort if there is one, or else against the training data.
    pub fn reasons(&self, request: &Request) -> Result<Job<Result<Panel>>> {
        let ((explainer, patient, output), cohort) = (self.patient(request)?, self.cohort.clone());
        let options = ShapOptions::default();
        Ok(Job::new(|progress| async move {
            let model = explainer.model();
            let rows = patient.checked(&model.schema)?;
            let (link, size) =
                (model.pipeline.link, cohort.as_ref().map(|cohort| cohort.records.len()));
            let (attribution, group) = match cohort.as_deref() {
                Some(cohort @ Cohort { records: all, sample, .. }) => {
                    let (background, everyone) =
                        (cohort.background(), counted(all.len(), "patient"));
                    let chosen = sample.as_ref().map_or(String::new(), |sample| {
                        format!("{} chosen to represent ", sample.nrows())
                    });
                    let attribution = explainer
                        .interventional(rows, background.view(), options, &progress)
                        .await?;
                    (attribution, format!("{chosen}the {everyone} of the reference cohort"))
                }
                None => (
                    explainer.path_dependent(rows, &progress).await?,
                    "the patients that the model was trained on".to_owned(),
                ),
            };
            let noun = narrate::noun(&model.schema, output);
            let start = match link.is_linear() {
                true => format!("The starting point is the average {noun} over {group}."),
                false => format!(
                    "The starting point is the model's average score over {group}, which is not the same as their average {noun}."
                ),
            };
            let unsettled = (attribution.provenance.converged == Some(false)).then(|| {
                "These estimates are still rough. The table gives their errors.".to_owned()
            });
            Ok(Panel {
                chart: plot::waterfall(model, &attribution, rows.row(0), output),
                guide: Effect::of(link, model.schema.outputs[output].quantity).guide(),
                notes: vec![method(&attribution.provenance), start],
                warnings: size.and_then(small_cohort).into_iter().chain(unsettled).collect(),
                provenance: attribution.provenance,
            })
        }))
    }

    /// LIME, which needs a cohort.
    pub fn cross_check(&self, request: &Request) -> Result<Job<Result<Panel>>> {
        let (explainer, patient, output) = self.patient(request)?;
        let cohort = self
            .cohort
            .clone()
            .ok_or_else(|| Error::Argument("LIME needs a reference cohort.".to_owned()))?;
        // A hazard or a count spans orders of magnitude, which no straight line fits.
        let scale = if explainer.model().pipeline.link == Link::Exp {
            Scale::Margin
        } else {
            Scale::Response
        };
        let options = LimeOptions {
            scale,
            output: Some(output),
            seed: request.seed,
            ..LimeOptions::default()
        };
        Ok(Job::new(|progress| async move {
            let model = explainer.model();
            let rows = patient.checked(&model.schema)?;
            let fit = lime(model, rows, cohort.rows(), &options, &progress).await?.remove(0);
            let poor = (fit.r2 < POOR_FIT).then(|| {
                format!("Poor fit (R² {:.2}): LIME misses most of what the model does near this patient. Rely on the Shapley values.", fit.r2)
            });
            let estimate = format!(
                "An estimate from {}, with seed {}. Its fit is R²\u{a0}{:.2}, where 1 is perfect. The bars do not add up to the result.",
                counted(options.samples, "simulated patient"),
                options.seed,
                fit.r2
            );
            Ok(Panel {
                chart: plot::local_fit(model, &fit, rows.row(0)),
                guide: "A second method, which estimates the effect of being in this patient's range for each measure.".to_owned(),
                notes: [estimate].into_iter().chain(unmatched(&model.schema, &fit)).collect(),
                warnings: poor.into_iter().collect(),
                provenance: fit.provenance,
            })
        }))
    }

    /// The model, the edited patient, and the output to explain.
    fn patient(&self, request: &Request) -> Result<(Rc<Explainer>, Records, usize)> {
        let explainer = self
            .explainer
            .clone()
            .ok_or_else(|| Error::Argument("Choose a model first.".to_owned()))?;
        let model = explainer.model();
        let mut patient = match &self.record {
            Some(record) => record.edited(request.row, &request.edits),
            None => Records::typed(&model.schema, &request.edits),
        }?;
        patient.check(self.profile().as_deref());
        let chosen = request.output.filter(|&output| output < model.schema.outputs.len());
        let output = chosen.unwrap_or_else(|| model.leading_output(patient.unscreened().row(0)));
        Ok((explainer, patient, output))
    }
}

fn method(provenance: &Provenance) -> String {
    match provenance.samples {
        Some(samples) => format!(
            "Estimates by KernelSHAP, from {}. The table gives their errors.",
            counted(samples, "sample")
        ),
        None => format!("Exact values, by {}.", provenance.method),
    }
}

fn small_cohort(size: usize) -> Option<String> {
    (size < SMALL_COHORT).then(|| {
        format!(
            "The reference cohort has only {}, so it may not be typical.",
            counted(size, "patient")
        )
    })
}

fn unmatched(schema: &Schema, fit: &LocalFit) -> Option<String> {
    let names: std::collections::HashSet<_> = fit.unmatched.iter().collect();
    let labels = schema
        .features
        .iter()
        .filter(|feature| names.contains(&feature.name))
        .map(|feature| feature.label());
    let labels = crate::error::listed(labels);
    (!names.is_empty()).then(|| {
        format!("Left out, because no one in the cohort is like this patient in them: {labels}.")
    })
}
