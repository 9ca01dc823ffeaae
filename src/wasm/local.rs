//! The package's methods for one patient at a time. Options and results cross as JSON.

use ndarray::ArrayView1;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;

use super::api::{CoreModel, CoreRecords};
use super::{JsResult, checked_threshold, options};
use crate::assess::firmness::firmness;
use crate::explain::Target;
use crate::explain::background::representative;
use crate::explain::counterfactual::{Counterfactual, Goal, counterfactuals};
use crate::explain::rules::{Decision, anchor, lore};
use crate::format::json::write;
use crate::job::{Progress, finish};
use crate::schema::{Quantity, Schema};
use crate::stats::Population;
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    output: Option<usize>,
    threshold: Option<f64>,
    below: Option<f64>,
    above: Option<f64>,
    precision: Option<f64>,
    seed: u32,
}

#[wasm_bindgen]
impl CoreModel {
    /// A JSON array, with one result for each row.
    pub fn local(
        &self,
        method: &str,
        rows: &CoreRecords,
        background: &CoreRecords,
        settings: &str,
    ) -> JsResult<String> {
        let (rows, settings) = (self.beside(rows, background)?.0, options(settings)?);
        let cohort = background.0.population(&self.0.model().schema)?;
        let results =
            rows.outer_iter().map(|row| self.for_row(method, row, cohort.reborrow(), &settings));
        Ok(format!("[{}]", results.collect::<Result<Vec<_>>>()?.join(",")))
    }
}

impl CoreModel {
    fn for_row<'a>(
        &'a self,
        method: &str,
        row: ArrayView1<'a, f64>,
        cohort: Population<'a>,
        options: &Options,
    ) -> Result<String> {
        let (model, progress, seed) = (self.0.model(), &Progress::default(), options.seed.into());
        let target =
            Target::new(model, options.output.unwrap_or_else(|| model.leading_output(row)))?;
        let (schema, prediction) = (target.schema(), target.of(row));
        crate::model::check_finite([&prediction])?;
        let quantity = schema.outputs[target.output].quantity;
        let threshold = || {
            let usual = || {
                schema
                    .threshold_for(target.output, prediction)
                    .map(|(level, _)| level)
                    .or((quantity == Quantity::Probability).then_some(0.5))
            };
            let level = options.threshold.or(options.below).or(options.above).or_else(usual);
            let level = level.ok_or_else(|| {
                Error::Argument("Give a threshold, since the model's card has none.".to_owned())
            })?;
            checked_threshold(quantity, level)
        };
        let decision =
            || Ok::<_, Error>(Decision { target, row, cohort, threshold: threshold()?, seed });
        Ok(match (method, options.precision.unwrap_or(0.95)) {
            (_, precision) if !(0.5..1.0).contains(&precision) => {
                return Err(Error::Argument(
                    "precision must be at least 0.5 and below 1.".to_owned(),
                ));
            }
            ("anchor", precision) => write(&finish(anchor(decision()?, precision, progress))),
            ("lore", _) => write(&finish(lore(decision()?, progress))),
            ("firmness", _) => {
                let background = cohort
                    .rows
                    .select(ndarray::Axis(0), &representative(&target.predict(cohort.rows), 100));
                write(&finish(firmness(
                    &self.0,
                    target.output,
                    row,
                    background.view(),
                    [cohort; 2],
                    seed,
                    progress,
                ))?)
            }
            _ if options.above.is_some() && options.below.is_some() => {
                return Err(Error::Argument("Give below or above, not both.".to_owned()));
            }
            _ => {
                if options.above.or(options.below).is_none() {
                    // The default direction is away from the outcome.
                    schema.check_class()?;
                }
                let aims_high = options.above.is_some()
                    || (options.below.is_none() && schema.is_adverse(target.output) == Some(false));
                let goal =
                    if aims_high { Goal::Above(threshold()?) } else { Goal::Below(threshold()?) };
                write(
                    &finish(counterfactuals(target, row, cohort, goal, progress))
                        .iter()
                        .map(|plan| described(plan, schema))
                        .collect::<Value>(),
                )
            }
        })
    }
}

fn described(
    Counterfactual { changes, prediction, distance }: &Counterfactual,
    schema: &Schema,
) -> Value {
    let changes: Map<_, _> = changes
        .iter()
        .map(|&(feature, value)| {
            (schema.features[feature].name.clone(), schema.features[feature].json(value))
        })
        .collect();
    json!({ "changes": changes, "prediction": prediction, "distance": distance })
}
