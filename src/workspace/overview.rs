//! What the page shows of the open files.

use serde::Serialize;
use tsify::Tsify;

use super::{Slot, Workspace};
use crate::explain::Method;
use crate::model::{Model, Source};
use crate::narrate::counted;
use crate::records::Records;
use crate::schema::{Feature, Kind};

/// With more patients than this, the page asks for a row number instead of listing them.
const MOST_LISTED: usize = 1000;

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Overview {
    pub files: Vec<OpenFile>,
    pub model: Option<ModelOverview>,
    pub record: Option<RecordOverview>,
    pub cohort: Option<CohortOverview>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OpenFile {
    pub slot: Slot,
    pub name: String,
    /// "500 trees" or "40 patients". Null while the file is not in use.
    pub summary: Option<String>,
    pub problem: Option<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct ModelOverview {
    pub title: Option<String>,
    pub source: Source,
    pub features: usize,
    pub fields: Vec<Field>,
    pub order_confirmed: bool,
    /// The name of the method behind the reasons.
    pub method: String,
    /// Why there are no reasons without a cohort, if so.
    pub needs_cohort: Option<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Field {
    /// Its feature's place.
    pub feature: usize,
    pub label: String,
    pub unit: Option<String>,
    pub required: bool,
    /// What the value is chosen from, or null if it is typed.
    pub choices: Option<Vec<String>>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct RecordOverview {
    pub patients: usize,
    /// Each patient's name, if there are few enough to list.
    pub names: Option<Vec<String>>,
    pub withheld: usize,
    /// The columns to put in order, when the model has no names to match them by.
    pub unordered_columns: Option<Vec<String>>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct CohortOverview {
    pub patients: usize,
    /// Says how many rows were left out, and why the first was.
    pub notice: Option<String>,
}

impl Workspace {
    pub fn overview(&self) -> Overview {
        let model = self.explainer.as_ref().map(|explainer| explainer.model());
        let summary = |slot| match slot {
            Slot::Model => model.map(Model::summary),
            Slot::Card => model.map(|model| counted(model.schema.described_features(), "feature")),
            Slot::Record => self.record.as_ref().map(|record| counted(record.len(), "patient")),
            Slot::Cohort => {
                self.cohort.as_ref().map(|cohort| counted(cohort.rows.nrows(), "patient"))
            }
        };
        let files = self.files.iter().map(|(&slot, file)| OpenFile {
            slot,
            name: file.name.clone(),
            summary: summary(slot).filter(|_| file.problem.is_none()),
            problem: file.problem.as_ref().map(ToString::to_string),
        });
        Overview {
            files: files.collect(),
            model: model.zip(self.explainer.as_deref()).map(|(model, explainer)| ModelOverview {
                method: if explainer.method() == Method::TreeShap {
                    "TreeSHAP"
                } else {
                    "Shapley values"
                }
                .to_owned(),
                needs_cohort: explainer.needs_background().map(|reason| reason.to_string()),
                title: model.schema.title.clone(),
                source: model.source.clone(),
                fields: model
                    .schema
                    .features
                    .iter()
                    .enumerate()
                    .filter(|(_, f)| f.kind != Kind::Unused)
                    .map(field)
                    .collect(),
                features: model.schema.features.len(),
                order_confirmed: self.options.feature_names.is_some(),
            }),
            record: self.record.as_deref().map(record),
            cohort: self.cohort.as_ref().map(|cohort| CohortOverview {
                patients: cohort.rows.nrows(),
                notice: cohort.first_problem.as_ref().map(|first| {
                    format!(
                        "The reference cohort leaves out {} that cannot be used. {first}",
                        counted(cohort.left_out, "row")
                    )
                }),
            }),
        }
    }
}

fn field((place, feature): (usize, &Feature)) -> Field {
    let choices = match &feature.kind {
        Kind::Category { categories, .. } => Some(categories.clone()),
        Kind::Code { codes: Some(codes) } => {
            Some(codes.iter().map(|&code| feature.cell(code)).collect())
        }
        _ => None,
    };
    let unit = feature
        .unit()
        .or_else(|| matches!(feature.kind, Kind::Code { .. }).then(|| "code".to_owned()));
    Field {
        feature: place,
        required: feature.required,
        label: feature.label().to_owned(),
        unit,
        choices,
    }
}

fn record(records: &Records) -> RecordOverview {
    RecordOverview {
        patients: records.len(),
        names: (records.len() <= MOST_LISTED)
            .then(|| (0..records.len()).map(|row| records.name(row)).collect()),
        withheld: records.len() - records.sound_rows().len(),
        unordered_columns: records.unordered_columns().map(<[_]>::to_vec),
    }
}
