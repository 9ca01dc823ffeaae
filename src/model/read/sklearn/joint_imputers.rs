//! `KNNImputer` and `IterativeImputer`, which fill a gap from the patient's other values.

use super::imputer::marker;
use super::{Frame, Reader, ledger, one_each, unknown_option, unknown_value};
use crate::format::Datum;
use crate::format::python::Value;
use crate::model::Pipeline;
use crate::model::encoder::{Column, Encoder, Map};
use crate::model::imputer::{Donors, Imputer, Regression};
use crate::{Error, Result};

impl Reader {
    pub(super) fn impute_by_neighbours(&mut self, step: Value, frame: Frame) -> Result<Frame> {
        if step.option("metric")? != "nan_euclidean" {
            return Err(unknown_option(step, "a metric whose code is not in the file"));
        }
        let by_distance = match step.find("weights")?.map(Value::as_text) {
            None | Some(Some("uniform")) => false,
            Some(Some("distance")) => true,
            Some(Some(other)) => return Err(unknown_value(step, "weights", other)),
            Some(None) => {
                return Err(unknown_option(step, "weights whose code is not in the file"));
            }
        };
        let marker = marker(step)?;
        let rows = step.get("_fit_X")?.array()?.matrix()?;
        let values = rows
            .t()
            .as_standard_layout()
            .mapv(|value| if Datum::Number(value) == marker { f64::NAN } else { value });
        let is_empty = values.outer_iter().map(|column| column.iter().all(|value| value.is_nan()));
        let is_empty = one_each(is_empty.collect(), &frame)?;
        let count = step.get("n_neighbors")?.count()?.max(1);
        let imputer = Imputer::Neighbours(Donors::new(values, count, by_distance));

        let given = self.inputs.copy(&frame.flows)?;
        let mut flows = Vec::new();
        for (flow, is_empty) in
            self.inputs.impute(given, &marker, imputer)?.into_iter().zip(is_empty)
        {
            if !is_empty {
                flows.push(flow);
            } else if step.is_set("keep_empty_features")? {
                flows.push(self.inputs.branch(&flow, Map::step(Vec::new(), 0.0, 0.0))?);
            }
        }
        flows.extend(self.indicators_of(step, &frame)?);
        Ok(Frame { flows, sparse: false })
    }

    pub(super) fn impute_in_rounds(&mut self, step: Value, frame: Frame) -> Result<Frame> {
        if step.is_set("sample_posterior")? {
            return Err(Error::Unsupported(
                "The IterativeImputer in this file has sample_posterior=True, so it fills a gap \
                 at random and no prediction can be reproduced. Call \
                 set_params(sample_posterior=False) on the fitted imputer, and save it again."
                    .to_owned(),
            ));
        }
        let first_guess = step.get("initial_imputer_")?;
        let given = Frame { flows: self.inputs.copy(&frame.flows)?, sparse: false };
        let mut flows = if step.get("n_iter_")?.count()? == 0 {
            self.transform(first_guess, given)?.flows
        } else {
            ledger::check(first_guess)?;
            let marker = marker(step)?;
            let guesses = one_each(first_guess.get("statistics_")?.numbers()?, &frame)?;
            let is_empty = match step.find("_is_empty_feature")? {
                Some(listed) => listed.numbers()?.into_iter().map(|empty| empty != 0.0).collect(),
                None => guesses.iter().map(|guess| guess.is_nan()).collect(),
            };
            let is_empty: Vec<bool> = one_each(is_empty, &frame)?;
            let mut kept = Vec::new();
            let mut initial = Vec::new();
            for ((mut flow, guess), is_empty) in given.flows.into_iter().zip(guesses).zip(is_empty)
            {
                // A column that was empty in training is dropped, or keeps its first guess.
                if is_empty && !step.is_set("keep_empty_features")? {
                    continue;
                } else if is_empty {
                    self.inputs.fill(&mut flow, marker.clone(), Datum::number(guess))?;
                }
                kept.push(flow);
                initial.push(guess);
            }
            let regressions = self.regressions(step, initial.len())?;
            self.inputs.impute(kept, &marker, Imputer::Regressions { initial, regressions })?
        };
        flows.extend(self.indicators_of(step, &frame)?);
        Ok(Frame { flows, sparse: false })
    }

    fn regressions(&mut self, step: Value, width: usize) -> Result<Vec<Regression>> {
        let malformed = || Error::damaged("an imputer's regressions do not match its columns");
        let (lows, highs) =
            (step.get("_min_value")?.numbers()?, step.get("_max_value")?.numbers()?);
        // Before 0.23 all the columns shared one bound, which was NaN if there was none.
        let bound = |bounds: &[f64], column: usize, none: f64| {
            let bound = *bounds.get(if bounds.len() == 1 { 0 } else { column })?;
            Some(if bound.is_nan() { none } else { bound })
        };
        let mut regressions = Vec::new();
        for triplet in step.get("imputation_sequence_")?.items()? {
            let parts = triplet.items().or_else(|_| triplet.arguments())?;
            let [column, others, estimator] = parts[..] else { return Err(malformed()) };
            let column = column.count()?;
            let low = bound(&lows, column, f64::NEG_INFINITY).ok_or_else(malformed)?;
            let high = bound(&highs, column, f64::INFINITY).ok_or_else(malformed)?;
            if column >= width || low > high {
                return Err(malformed());
            }
            let pipeline = self.regression(estimator, others.indexes()?, width)?;
            regressions.push(Regression { column, pipeline, bounds: [low, high] });
        }
        Ok(regressions)
    }

    /// An estimator that is given some of `width` columns, none of which is a raw feature.
    fn regression(
        &mut self,
        estimator: Value,
        columns: Vec<usize>,
        width: usize,
    ) -> Result<Pipeline> {
        if columns.iter().any(|&column| column >= width) {
            return Err(Error::damaged("a step takes a column that is not there"));
        }
        // What it shows of its own library and training is not the model's.
        let outer = (self.source.clone(), self.rebalancing);
        let (fitted, _) = self.on_own_columns(estimator, columns.len(), false)?;
        (self.source, self.rebalancing) = outer;
        if fitted.outputs.len() != 1 || fitted.outputs[0].label.is_some() {
            return Err(unknown_option(estimator, "an IterativeImputer that takes its classes"));
        }
        Ok(fitted
            .pipeline
            .after(Encoder { columns: columns.into_iter().map(Column::unchanged).collect() }))
    }
}
