//! The steps before an estimator: imputing, scaling, and choosing or combining columns.

use super::{Frame, Reader, check_width, combined, selectors};
use crate::error::quoted;
use crate::format::Datum;
use crate::format::python::Value;
use crate::model::encoder::{Step, Trace};
use crate::{Error, Result};

impl Reader<'_> {
    pub(super) fn transform(&mut self, step: Value, frame: Frame) -> Result<Frame> {
        check_width(step, &frame)?;
        self.nested(|reader| match step.package_and_class() {
            _ if step.as_text() == Some("passthrough") => Ok(frame),
            ("sklearn" | "imblearn", "Pipeline") => combined::steps(step)?
                .into_iter()
                .try_fold(frame, |frame, step| reader.transform(step, frame)),
            // A sampler changes the training set, and does nothing at prediction.
            ("imblearn", _) if is_sampler(step) => Ok(frame),
            ("sklearn", "FrozenEstimator") => reader.transform(step.get("estimator")?, frame),
            ("sklearn", "FunctionTransformer") => {
                step.find("func")?.map_or(Ok(frame), |function| Err(own_code(function)))
            }
            ("sklearn", "ColumnTransformer") => reader.by_column(step, &frame),
            ("sklearn", "SimpleImputer") => reader.impute(step, frame),
            ("sklearn", "OneHotEncoder") => reader.one_hot(step, frame),
            ("sklearn", "OrdinalEncoder") => reader.ordinal(step, frame),
            ("sklearn", "StandardScaler" | "RobustScaler" | "MinMaxScaler" | "MaxAbsScaler") => {
                reader.scale(step, frame)
            }
            _ => {
                let kept = selectors::selected(step)?;
                if kept.len() != frame.flows.len() {
                    return Err(Error::damaged(
                        "a selector does not have one score for each column",
                    ));
                }
                Ok(Frame {
                    flows: reader
                        .inputs
                        .pick_each(&frame.flows, (0..kept.len()).filter(|&c| kept[c]))?,
                    ..frame
                })
            }
        })
    }

    fn by_column(&mut self, step: Value, frame: &Frame) -> Result<Frame> {
        let mut flows = Vec::new();
        for entry in step.get("transformers_")?.items()? {
            let [name, transformer, _] = entry.items()?[..] else {
                return Err(Error::damaged("a ColumnTransformer is incomplete"));
            };
            let name = name.as_text().unwrap_or_default();
            let columns = step.get("_transformer_to_input_indices")?.get(name)?.indexes()?;
            // A transformer with no columns was never fitted.
            if columns.is_empty() || transformer.as_text() == Some("drop") {
                continue;
            }
            let part = Frame {
                flows: self.inputs.pick_each(&frame.flows, columns)?,
                sparse: frame.sparse,
            };
            let mut part = self.transform(transformer, part)?.flows;
            if let Some(weight) = step
                .find("transformer_weights")?
                .map(|weights| weights.find(name))
                .transpose()?
                .flatten()
            {
                part.iter_mut().try_for_each(|flow| {
                    self.inputs.step(flow, Step::Multiply(weight.number()?))
                })?;
            }
            flows.extend(part);
        }
        Ok(Frame { flows, sparse: step.is_set("sparse_output_")? })
    }

    fn impute(&mut self, step: Value, frame: Frame) -> Result<Frame> {
        let marker = step.find("missing_values")?.map_or(Ok(Datum::Missing), Value::datum)?;
        let in_single = step.find("_fill_dtype")?.is_some_and(Value::is_single_precision);
        let mut flows = Vec::new();
        for (column, fill) in step.get("statistics_")?.data()?.into_iter().enumerate() {
            let fill = match fill {
                // A column that was empty in training is dropped.
                Datum::Missing if !step.is_set("keep_empty_features")? => continue,
                Datum::Number(number) if in_single => Datum::Number((number as f32).into()),
                other => other,
            };
            let mut flow = self.inputs.pick(&frame.flows, column)?;
            self.inputs.fill(&mut flow, marker.clone(), fill)?;
            flows.push(flow);
        }
        if let Some(indicator) = step.find("indicator_")? {
            for flow in
                self.inputs.pick_each(&frame.flows, indicator.get("features_")?.indexes()?)?
            {
                flows.push(self.inputs.indicator(flow, &marker)?);
            }
        }
        Ok(Frame { flows, ..frame })
    }

    fn scale(&mut self, step: Value, mut frame: Frame) -> Result<Frame> {
        let subtract: fn(f64) -> Step = |centre| Step::Add(-centre);
        // A sparse matrix is multiplied by the reciprocal, which rounds differently.
        let divide: fn(f64) -> Step =
            if frame.sparse { |scale| Step::Multiply(1.0 / scale) } else { Step::Divide };
        let class = step.class_name().unwrap_or_default();
        let plan = match class {
            "StandardScaler" => [
                (step.is_set("with_mean")?, "mean_", subtract),
                (step.is_set("with_std")?, "scale_", divide),
            ],
            "RobustScaler" => [
                (step.is_set("with_centering")?, "center_", subtract),
                (step.is_set("with_scaling")?, "scale_", divide),
            ],
            "MinMaxScaler" => {
                [(true, "scale_", Step::Multiply as _), (true, "min_", Step::Add as _)]
            }
            _ => [(false, "", subtract), (true, "scale_", divide)],
        };
        for (_, attribute, operation) in plan.into_iter().filter(|(is_on, ..)| *is_on) {
            let values = step.get(attribute)?.numbers()?;
            if values.len() != frame.flows.len() {
                return Err(Error::damaged("a scaler does not have one number for each column"));
            }
            frame
                .flows
                .iter_mut()
                .zip(values)
                .try_for_each(|(flow, value)| self.inputs.step(flow, operation(value)))?;
        }
        if matches!(class, "MinMaxScaler" | "MaxAbsScaler") {
            self.inputs.reveal(&mut frame.flows, Trace::Extremes)?;
        }
        if step.is_set("clip")? {
            let range = step.find("feature_range")?.map_or(Ok(vec![-1.0, 1.0]), Value::numbers)?;
            let [low, high] = range[..] else {
                return Err(Error::damaged("a scaler's range is not a pair"));
            };
            frame
                .flows
                .iter_mut()
                .try_for_each(|flow| self.inputs.step(flow, Step::Clamp(low, high)))?;
        }
        Ok(frame)
    }
}

fn is_sampler(step: Value) -> bool {
    let part = step.class().and_then(|(module, _)| module.split('.').nth(1));
    matches!(part, Some("over_sampling" | "under_sampling" | "combine"))
        || step.class_name() == Some("FunctionSampler")
}

fn own_code(function: Value) -> Error {
    Error::Unsupported(format!(
        "The pipeline calls the function {}, whose code is not in the file. Apply it to the data before \
         training, and save the pipeline without that step.",
        quoted(function.class_name().unwrap_or("?"))
    ))
}
