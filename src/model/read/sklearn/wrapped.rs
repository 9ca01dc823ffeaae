//! XGBoost, LightGBM and CatBoost objects, each of which holds its library's own model file.

use super::{Fitted, Frame, Reader, labels};
use crate::format::python::Value;
use crate::format::{Datum, text};
use crate::model::read::inputs::Flow;
use crate::model::read::{Parts, ReadOptions, catboost, lightgbm, xgboost};
use crate::model::{Scale, TreeChoice};
use crate::schema::Output;
use crate::{Error, Result};

/// The model inside a booster or its scikit-learn wrapper. `None` for anything else.
pub fn parts(model: Value, options: &ReadOptions) -> Result<Option<Parts>> {
    let (package, class) = model.package_and_class();
    let booster = || if class == "Booster" { Ok(model) } else { model.get("_Booster") };
    Ok(Some(match package {
        "xgboost" => {
            let usual = if class == "Booster" { TreeChoice::All } else { TreeChoice::Best };
            let options =
                ReadOptions { trees: options.trees.or(Some(usual)), ..ReadOptions::default() };
            let mut parts = xgboost::read_snapshot(booster()?.get("handle")?.bytes()?, &options)?;
            if let Some(missing) = model.find("missing")? {
                let marker = Some(missing.number()? as f32).filter(|marker| !marker.is_nan());
                parts.schema.features.iter_mut().for_each(|feature| feature.marker = marker);
            }
            parts
        }
        "lightgbm" => {
            let saved = booster()?.find("_handle")?.map_or_else(|| booster()?.get("handle"), Ok)?;
            let rounds = booster()?
                .find("best_iteration")?
                .and_then(|best| best.count().ok())
                .filter(|&best| best > 0);
            match saved.as_text() {
                Some(saved) => lightgbm::read_text(saved, rounds)?,
                None => lightgbm::read_text(&text(saved.bytes()?), rounds)?,
            }
        }
        "catboost" => catboost::read_binary(model.get("__model")?.bytes()?)?,
        _ => return Ok(None),
    }))
}

impl Reader<'_> {
    pub(super) fn booster(
        &mut self,
        model: Value,
        parts: Parts,
        mut frame: Frame,
    ) -> Result<Fitted> {
        let Parts { schema, pipeline, source } = parts;
        if schema.features.len() != frame.flows.len() {
            return Err(Error::damaged(
                "its booster is not given as many columns as it has features",
            ));
        }
        // Its notes on how to give each input hold only if nothing stands before it.
        let is_raw = self.source.notes.is_empty() && frame.flows.iter().all(Flow::is_raw);
        let is_xgboost = model.package_and_class().0 == "xgboost";
        for (flow, feature) in frame.flows.iter_mut().zip(&schema.features) {
            // XGBoost reads whatever a sparse matrix leaves out as missing, not as zero.
            if is_xgboost && frame.sparse {
                self.inputs.read_absent_as_missing(flow)?;
            }
            self.inputs.adopt(flow, feature)?;
        }
        self.rebalanced(schema.rebalancing);
        let classes = model
            .find("_classes")?
            .map(Value::data)
            .transpose()?
            .map(|classes| classes.iter().map(Datum::label).collect());
        let classes = classes.map_or_else(|| labels(model), |classes| Ok(Some(classes)))?;
        let named = classes.and_then(|classes| {
            Output::classes(&classes, schema.outputs.len(), schema.outputs[0].quantity)
        });
        // LightGBM's classifier gained this attribute and a decision_function together, in 4.7.
        let has_decision = model.find("_fitted_with_feature_names")?.is_some();
        self.source.library = source.library;
        self.source.early_stopping = source.early_stopping.or(self.source.early_stopping);
        self.source.notes.extend(source.notes.into_iter().filter(|_| is_raw));
        Ok(Fitted {
            pipeline: pipeline.after(self.inputs.encoder(frame.flows)?),
            outputs: named.unwrap_or(schema.outputs),
            decision: if has_decision { Scale::Margin } else { Scale::Response },
        })
    }
}
