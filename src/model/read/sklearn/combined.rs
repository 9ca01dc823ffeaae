//! Estimators that are made of others: pipelines, votes, calibration and thresholds.

use super::{Fitted, Frame, Reader, labels, ledger, unknown_option};
use crate::format::number;
use crate::format::python::Value;
use crate::model::estimator::{Calibrated, Curve, Estimator};
use crate::model::{Link, Pipeline, Scale};
use crate::schema::{Output, Quantity};
use crate::{Error, Result};

/// A pipeline's steps, without their names and without those that are switched off.
pub fn steps(pipeline: Value) -> Result<Vec<Value>> {
    let pairs = pipeline
        .get("steps")?
        .items()?
        .into_iter()
        .map(Value::items)
        .collect::<Result<Vec<_>>>()?;
    Ok(pairs
        .iter()
        .filter_map(|pair| pair.get(1).copied())
        .filter(|step| !step.is_none() && step.as_text() != Some("passthrough"))
        .collect())
}

/// The part of a combined estimator that first sees the raw columns.
pub fn first_part(model: Value) -> Result<Option<Value>> {
    match model.class_name() {
        Some("Pipeline") => Ok(steps(model)?.first().copied()),
        Some("FrozenEstimator") => model.find("estimator"),
        Some("FixedThresholdClassifier" | "TunedThresholdClassifierCV") => {
            fitted_part(model).map(Some)
        }
        Some("VotingClassifier" | "VotingRegressor") => {
            Ok(model.get("estimators_")?.items()?.first().copied())
        }
        Some("CalibratedClassifierCV") => model
            .get("calibrated_classifiers_")?
            .items()?
            .first()
            .map(|fold| base(*fold))
            .transpose(),
        _ => model.find("best_estimator_"),
    }
}

/// A wrapper's estimator. One that was fitted beforehand may not have been copied.
pub fn fitted_part(wrapper: Value) -> Result<Value> {
    wrapper.find("estimator_")?.map_or_else(|| wrapper.get("estimator"), Ok)
}

fn base(fold: Value) -> Result<Value> {
    fold.find("base_estimator")?.map_or_else(|| fold.get("estimator"), Ok)
}

impl Reader<'_> {
    pub(super) fn pipeline(&mut self, pipeline: Value, frame: Frame) -> Result<Fitted> {
        let steps = steps(pipeline)?;
        let (last, before) =
            steps.split_last().ok_or_else(|| Error::damaged("its pipeline has no steps"))?;
        let frame = before.iter().try_fold(frame, |frame, step| self.transform(*step, frame))?;
        self.estimator(*last, frame)
    }

    /// A threshold decides the wrapper's `predict`, and leaves its probabilities as they are.
    pub(super) fn with_threshold(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let fitted = self.estimator(fitted_part(model)?, frame)?;
        let threshold = model.find("best_threshold_")?.or(model.find("threshold")?);
        if let Some(Ok(threshold)) =
            threshold.filter(|_| !self.feeds_calibration).map(Value::number)
        {
            self.source.notes.push(format!(
                "This file also sets a decision threshold of {}, which changes no prediction. \
                 Bedside takes its thresholds from the model card.",
                number::rounded(threshold, 3)
            ));
        }
        Ok(fitted)
    }

    /// One of several estimators that take the same columns.
    fn member(&mut self, model: Value, frame: &Frame, feeds_calibration: bool) -> Result<Fitted> {
        let frame = self.copy(frame)?;
        let outer = std::mem::replace(&mut self.feeds_calibration, feeds_calibration);
        let fitted = self.estimator(model, frame);
        self.feeds_calibration = outer;
        fitted
    }

    pub(super) fn voting(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        if model.option("voting")? == "hard" {
            return Err(unknown_option(model, "voting=\"hard\", which gives no probability"));
        }
        let members = model.get("estimators_")?.items()?;
        let mut weights = vec![1.0; members.len()];
        if let Some(given) = model.find("weights")? {
            // A dropped member keeps its weight's place in the list.
            let is_kept = |pair: Value| {
                Ok(pair.items()?.get(1).is_some_and(|member| member.as_text() != Some("drop")))
            };
            let kept = model
                .get("estimators")?
                .items()?
                .into_iter()
                .map(is_kept)
                .collect::<Result<Vec<_>>>()?;
            weights = given
                .numbers()?
                .into_iter()
                .zip(kept)
                .filter(|(_, kept)| *kept)
                .map(|(weight, _)| weight)
                .collect();
        }
        let fitted = members.into_iter().map(|member| self.member(member, &frame, false));
        mean(model, fitted.collect::<Result<_>>()?, weights)
    }

    pub(super) fn calibrated(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        // The curves undo what was done inside them, but not what was done to their own rows.
        let outer_rebalancing = self.rebalancing;
        let mut folds = Vec::new();
        for fold in model.get("calibrated_classifiers_")?.items()? {
            ledger::check(fold)?;
            let Fitted { pipeline: base, outputs, decision: scale } =
                self.member(base(fold)?, &frame, true)?;
            let curves = fold
                .get("calibrators")?
                .items()?
                .into_iter()
                .map(|calibrator| curve(model, calibrator));
            let curves: Vec<_> = curves.collect::<Result<_>>()?;
            if curves.len() != outputs.len() {
                return Err(Error::damaged(
                    "its calibration does not have one curve for each class",
                ));
            }
            let pipeline = Pipeline::new(
                Estimator::Calibrated(Calibrated { base, scale, curves }.into()),
                Link::Identity,
            );
            folds.push(
                Fitted { pipeline, outputs, decision: Scale::Response }
                    .giving(Quantity::Probability),
            );
        }
        self.rebalancing = outer_rebalancing;
        let weights = vec![1.0; folds.len()];
        mean(model, folds, weights)
    }
}

fn mean(model: Value, members: Vec<Fitted>, weights: Vec<f64>) -> Result<Fitted> {
    let (total, count) =
        (weights.iter().sum::<f64>(), members.first().map_or(0, |member| member.outputs.len()));
    let agree = members.len() == weights.len()
        && members.iter().all(|member| member.outputs.len() == count);
    let outputs = match labels(model)? {
        Some(_)
            if members
                .iter()
                .flat_map(|member| &member.outputs)
                .any(|o| o.quantity != Quantity::Probability) =>
        {
            return Err(unknown_option(model, "a member that gives no probability"));
        }
        Some(labels) => Output::classes(&labels, count, Quantity::Probability),
        None => members.first().map(|member| member.outputs.clone()),
    };
    let outputs = outputs
        .filter(|_| agree && total > 0.0)
        .ok_or_else(|| Error::damaged("its members do not fit together"))?;
    let members =
        weights.into_iter().zip(members).map(|(weight, member)| (weight / total, member.pipeline));
    Ok(Fitted {
        pipeline: Pipeline::new(Estimator::Mean(members.collect()), Link::Identity),
        outputs,
        decision: Scale::Response,
    })
}

fn curve(model: Value, calibrator: Value) -> Result<Curve> {
    let curve = match calibrator.package_and_class() {
        ("sklearn", "_SigmoidCalibration") => Ok(Curve::Sigmoid {
            a: calibrator.get("a_")?.number()?,
            b: calibrator.get("b_")?.number()?,
        }),
        ("sklearn", "IsotonicRegression") => {
            let (scores, values) = (
                calibrator.get("X_thresholds_")?.numbers()?,
                calibrator.get("y_thresholds_")?.numbers()?,
            );
            if scores.is_empty() || scores.len() != values.len() || !scores.is_sorted() {
                return Err(Error::damaged("its calibration curve is out of order"));
            }
            Ok(Curve::Points(scores.into_iter().zip(values).collect()))
        }
        _ => Err(unknown_option(model, &format!("method=\"{}\"", model.option("method")?))),
    }?;
    ledger::check(calibrator).map(|()| curve)
}
