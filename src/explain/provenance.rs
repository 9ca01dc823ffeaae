//! How a result was made.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use crate::model::{Model, Scale, TreeChoice};

/// What is needed to get a result again.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct Provenance {
    pub method: String,
    pub scale: Scale,
    pub exact: bool,
    pub background_rows: Option<usize>,
    pub seed: Option<u64>,
    pub samples: Option<usize>,
    /// Whether an estimate's errors became small before its limit of samples.
    pub converged: Option<bool>,
    /// The method's other settings.
    pub settings: BTreeMap<String, f64>,
    pub model_digest: String,
    /// Which trees were used, when the file is ambiguous about early stopping.
    pub trees: Option<TreeChoice>,
    pub version: String,
}

impl Provenance {
    pub fn estimate(method: &str, model: &Model, seed: u64) -> Self {
        Self { exact: false, seed: Some(seed), ..Self::exact(method, model, Scale::Response) }
    }

    pub fn against(self, rows: usize) -> Self {
        Self { background_rows: Some(rows), ..self }
    }

    pub fn with(mut self, settings: &[(&str, f64)]) -> Self {
        self.settings.extend(settings.iter().map(|&(name, value)| (name.to_owned(), value)));
        self
    }

    pub fn exact(method: &str, model: &Model, scale: Scale) -> Self {
        Self {
            method: method.to_owned(),
            scale,
            exact: true,
            background_rows: None,
            seed: None,
            samples: None,
            converged: None,
            settings: model
                .horizon()
                .map(|time| ("horizon".to_owned(), time))
                .into_iter()
                .collect(),
            model_digest: model.source.digest.clone(),
            trees: model.source.early_stopping.map(|stopping| stopping.used),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }
}
