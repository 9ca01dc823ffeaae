//! The package's methods for a cohort. Options and results cross as JSON.

use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::api::{CoreModel, CoreRecords};
use super::{JsResult, checked_threshold, options};
use crate::audit::division::Division;
use crate::audit::groups::subgroups;
use crate::audit::{
    Study, Subject, drift, effects, importance, pairs, performance, prototypes, rule_list,
    sensitivity, surrogate,
};
use crate::format::json::write;
use crate::job::{Progress, finish};
use crate::records::{Outcomes, Records};
use crate::schema::Schema;
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    output: usize,
    threshold: Option<f64>,
    seed: u32,
    /// Each is a column's name, or a list with a value for each row.
    outcomes: Value,
    times: Value,
    second_outcomes: Value,
    second_times: Value,
    by: Value,
    feature: String,
    grid: Option<Vec<Value>>,
    bins: Option<usize>,
}

fn outcomes(
    records: &Records,
    schema: &Schema,
    output: usize,
    [values, times]: [&Value; 2],
) -> Result<Option<Outcomes>> {
    let card = &schema.about.outcome;
    let numbers = |list: &[Value]| {
        let number = |item: &Value| {
            item.as_f64().or(item.as_bool().map(f64::from)).or(item.is_null().then_some(f64::NAN))
        };
        list.iter().map(number).collect::<Option<Vec<_>>>().ok_or_else(|| {
            Error::Argument(
                "Each outcome and time must be a number, or null if it is not known.".to_owned(),
            )
        })
    };
    let time_column =
        times.as_str().or(card.time_column.as_deref().filter(|column| records.has_column(column)));
    match (values, times) {
        (Value::Array(values), Value::Array(times)) => {
            Ok(Some(Outcomes { values: numbers(values)?, times: Some(numbers(times)?) }))
        }
        (Value::Array(values), _) => Ok(Some(Outcomes {
            values: numbers(values)?,
            times: time_column.map(|column| records.numbers(column)).transpose()?,
        })),
        (Value::String(_) | Value::Null, Value::String(_) | Value::Null) => {
            let column = values
                .as_str()
                .or(card.column.as_deref().filter(|column| records.has_column(column)));
            column.map(|column| records.outcomes(schema, output, column, time_column)).transpose()
        }
        _ => Err(Error::Argument(
            "outcomes and times are each a column's name, or an array.".to_owned(),
        )),
    }
}

impl CoreModel {
    fn subject<'a>(
        &'a self,
        records: &'a Records,
        output: usize,
        given: [&Value; 2],
    ) -> Result<Subject<'a>> {
        let schema = crate::explain::Target::new(self.0.model(), output)?.schema();
        finish(Subject::new(
            &self.0,
            output,
            records,
            outcomes(records, schema, output, given)?,
            &Progress::default(),
        ))
    }
}

#[wasm_bindgen]
impl CoreModel {
    pub fn audit(&self, method: &str, rows: &CoreRecords, settings: &str) -> JsResult<String> {
        let (settings, progress): (Options, _) = (options(settings)?, &Progress::default());
        let subject =
            self.subject(&rows.0, settings.output, [&settings.outcomes, &settings.times])?;
        let study = checked(subject.study(settings.threshold, settings.seed.into()))?;
        let feature = || study.schema().feature(&settings.feature);
        Ok(match method {
            "evaluate" => write(&finish(performance::evaluate(study, true, progress))?),
            "importance" => write(&finish(importance::importance(study, progress))?),
            "sensitivity" => write(&finish(sensitivity::sensitivity(study, progress))?),
            "partialDependence" => {
                let grid = settings.grid.as_ref().map_or_else(
                    || Ok(effects::grid(study, feature()?)),
                    |grid| read_grid(study, feature()?, grid),
                )?;
                let found = finish(effects::dependence(
                    study,
                    study.cohort.rows,
                    feature()?,
                    grid,
                    progress,
                ))?;
                let labels: Value = found
                    .grid
                    .iter()
                    .map(|&value| {
                        study.schema().features[feature().unwrap_or_default()].json(value)
                    })
                    .collect();
                format!("[{labels},{}]", write(&found))
            }
            "ale" => write(&finish(effects::ale(
                study,
                study.cohort.rows,
                feature()?,
                settings.bins.unwrap_or(effects::ALE_BINS),
                progress,
            ))?),
            "shapDependence" => {
                let (explained, feature) = (finish(study.explained(progress))?, feature()?);
                let partner =
                    effects::partner(study, explained, feature).map(|partner| study.name(partner));
                write(
                    &json!({ "rows": explained.rows, "values": explained.values.column(feature).to_vec(), "partner": partner, "provenance": explained.provenance }),
                )
            }
            "reversals" => write(&finish(effects::contrary(study, progress))?),
            "pairs" => write(&finish(pairs::pairs(study, progress))?),
            "surrogate" => write(&finish(surrogate::surrogate(study, progress))?),
            "ruleList" => write(&finish(rule_list::rule_list(study, progress))?),
            "prototypes" => write(&finish(prototypes::prototypes(study, progress))?),
            _ => write(&finish(subgroups(
                study,
                &division(&rows.0, study.schema(), &settings.by)?,
                progress,
            ))?),
        })
    }

    /// The rows of each of the two periods that a column gives, with its name.
    pub fn periods(&self, rows: &CoreRecords, settings: &str) -> JsResult<String> {
        Ok(write(
            &division(&rows.0, &self.0.model().schema, &options::<Options>(settings)?.by)?
                .halves()?,
        ))
    }

    /// With `is_of_models`, the two sets of rows are the same patients.
    pub fn drift(
        &self,
        rows: &CoreRecords,
        other: &Self,
        other_rows: &CoreRecords,
        is_of_models: bool,
        settings: &str,
    ) -> JsResult<String> {
        let (settings, progress): (Options, _) = (options(settings)?, &Progress::default());
        let first =
            self.subject(&rows.0, settings.output, [&settings.outcomes, &settings.times])?;
        let shared = |second, first: &Value| {
            if is_of_models || (Value::is_null(second) && first.is_string()) {
                first.clone()
            } else {
                Value::clone(second)
            }
        };
        let given = [
            shared(&settings.second_outcomes, &settings.outcomes),
            shared(&settings.second_times, &settings.times),
        ];
        let (second, study) = (
            other.subject(&other_rows.0, settings.output, given.each_ref())?,
            checked(first.study(settings.threshold, settings.seed.into()))?,
        );
        let mut both = [
            first.study(Some(study.threshold), study.seed),
            second.study(Some(study.threshold), study.seed),
        ];
        if is_of_models {
            both[1].outcomes = both[0].outcomes;
        }
        Ok(write(&if is_of_models {
            finish(drift::between_models(both, progress))
        } else {
            finish(drift::between_cohorts(both, progress))
        }?))
    }
}

fn checked(study: Study) -> Result<Study> {
    checked_threshold(study.quantity(), study.threshold).map(|_| study)
}

fn text(item: &Value) -> String {
    match item {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// A category is read as a record's would be. A number is taken as it is, since a curve may go anywhere.
fn read_grid(study: Study, index: usize, grid: &[Value]) -> Result<Vec<f64>> {
    let (schema, feature) = (&study.explainer.model().schema, &study.schema().features[index]);
    let read = |item: &Value| {
        if let Some(number) = item.as_f64().filter(|_| feature.is_numeric()) {
            return Ok(number);
        }
        Records::typed_value(schema, index, &text(item))
            .map_err(|error| Error::Argument(format!("In the grid: {error}")))
    };
    grid.iter().map(read).collect()
}

fn division(records: &Records, schema: &Schema, by: &Value) -> Result<Division> {
    records.belongs_to(schema)?;
    match by {
        Value::String(column) => Division::new(records, schema, column),
        Value::Array(items) if items.len() == records.len() => {
            let texts: Vec<_> = items.iter().map(text).collect();
            let numbers = texts
                .iter()
                .map(|text| if text.is_empty() { Some(f64::NAN) } else { text.parse().ok() });
            Division::of_cells(
                &texts.iter().map(String::as_str).collect::<Vec<_>>(),
                numbers.collect(),
            )
        }
        _ => Err(Error::Argument(
            "by must be a column's name, or an array with a group for each row.".to_owned(),
        )),
    }
}
