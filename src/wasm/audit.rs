//! The package's methods for a cohort. Options and results cross as JSON.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::api::{CoreModel, CoreRecords};
use super::{JsResult, checked_threshold, options};
use crate::audit::counterpart::counterpart;
use crate::audit::division::{Division, Numbers};
use crate::audit::groups::subgroups;
use crate::audit::suppression::Suppression;
use crate::audit::{
    Study, Subject, drift, effects, importance, pairs, performance, prototypes, rule_list,
    sensitivity, surrogate,
};
use crate::explain::{Explainer, Target};
use crate::format::json::write;
use crate::job::{Progress, finish};
use crate::records::{Column, OutcomeOptions, Records};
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
    outcome_values: BTreeMap<String, Value>,
    other_class: Value,
    by: Value,
    numbers: Option<Numbers>,
    feature: String,
    grid: Option<Vec<Value>>,
    bins: Option<usize>,
}

fn column(given: &Value) -> Result<Option<Column>> {
    match given {
        Value::Null => Ok(None),
        Value::String(name) => Ok(Some(Column::Named(name.clone()))),
        Value::Array(cells) => Ok(Some(Column::Given(cells.iter().map(text).collect()))),
        _ => Err(Error::Argument(
            "outcomes and times are each a column's name, or an array.".to_owned(),
        )),
    }
}

impl CoreModel {
    fn subject<'a>(
        &'a self,
        records: &'a Records,
        settings: &Options,
        [outcomes, times]: [&Value; 2],
    ) -> Result<Subject<'a>> {
        let schema = Target::new(self.0.model(), settings.output)?.schema();
        let card = OutcomeOptions::of_card(records, schema);
        let meaning = |(word, meaning): (&String, &Value)| {
            let meaning = match meaning {
                Value::Null => "unknown".to_owned(),
                Value::Bool(happened) => if *happened { "event" } else { "no event" }.to_owned(),
                other => text(other),
            };
            (word.clone(), meaning)
        };
        let options = OutcomeOptions {
            outcomes: column(outcomes)?.or(card.outcomes),
            times: column(times)?.or(card.times),
            values: settings.outcome_values.iter().map(meaning).collect(),
        };
        let outcomes = records.outcomes(schema, settings.output, &options)?;
        finish(Subject::new(&self.0, settings.output, records, outcomes, &Progress::default()))
    }
}

#[wasm_bindgen]
impl CoreModel {
    pub fn audit(&self, method: &str, rows: &CoreRecords, settings: &str) -> JsResult<String> {
        let (settings, progress): (Options, _) = (options(settings)?, &Progress::default());
        let given = [&settings.outcomes, &settings.times];
        // A method that does not use the outcomes is not stopped by a column that the card names.
        let subject = match self.subject(&rows.0, &settings, given) {
            Err(_)
                if settings.outcomes.is_null() && !["evaluate", "subgroups"].contains(&method) =>
            {
                finish(Subject::new(&self.0, settings.output, &rows.0, None, progress))?
            }
            subject => subject?,
        };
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
                &division(&rows.0, study.schema(), &settings.by, settings.numbers)?,
                progress,
            ))?),
        })
    }

    /// The rows of each of the two periods that a column gives, with its name.
    pub fn periods(&self, rows: &CoreRecords, settings: &str) -> JsResult<String> {
        let by = options::<Options>(settings)?.by;
        let division = division(&rows.0, &self.0.model().schema, &by, Some(Numbers::Amounts))?;
        Ok(write(&division.halves(Suppression::default())?))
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
        let first = self.subject(&rows.0, &settings, [&settings.outcomes, &settings.times])?;
        let study = checked(first.study(settings.threshold, settings.seed.into()))?;
        if is_of_models {
            let chosen = (!settings.other_class.is_null()).then(|| text(&settings.other_class));
            let (model, output) =
                counterpart(study.schema(), study.output, other.0.model(), chosen.as_deref())?;
            let explainer = Explainer::new(model.into());
            let second = finish(Subject::new(&explainer, output, &other_rows.0, None, progress))?;
            let threshold = Some(study.threshold);
            let theirs = Study { outcomes: study.outcomes, ..second.study(threshold, study.seed) };
            let both = [first.study(threshold, study.seed), theirs];
            return Ok(write(&finish(drift::between_models(both, progress))?));
        }
        let shared = |second: &Value, first: &Value| {
            if second.is_null() && first.is_string() { first.clone() } else { second.clone() }
        };
        let given = [
            shared(&settings.second_outcomes, &settings.outcomes),
            shared(&settings.second_times, &settings.times),
        ];
        let second = other.subject(&other_rows.0, &settings, given.each_ref())?;
        let both = [&first, &second].map(|side| side.study(Some(study.threshold), study.seed));
        Ok(write(&finish(drift::between_cohorts(both, progress))?))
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

fn division(
    records: &Records,
    schema: &Schema,
    by: &Value,
    numbers: Option<Numbers>,
) -> Result<Division> {
    records.belongs_to(schema)?;
    match by {
        Value::String(column) => Division::new(records, schema, column, numbers),
        Value::Array(items) if items.len() == records.len() => {
            let texts: Vec<_> = items.iter().map(text).collect();
            let values = texts
                .iter()
                .map(|text| if text.is_empty() { Some(f64::NAN) } else { text.parse().ok() });
            Division::of_cells(
                "",
                &texts.iter().map(String::as_str).collect::<Vec<_>>(),
                values.collect(),
                numbers,
            )
        }
        _ => Err(Error::Argument(
            "by must be a column's name, or an array with a group for each row.".to_owned(),
        )),
    }
}
