//! A model's internal form as bytes: what predicts, and nothing else of the author's file, which may
//! carry training data. It always travels with the program that wrote it, so it has no versions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Model, Pipeline, Source};
use crate::Result;
use crate::format::compact::{self, as_json};
use crate::schema::{
    Card, Doubt, Feature, FeatureCard, FeatureTranslation, Gaps, HashedLabels, Kind, Output,
    Rebalancing, Schema, Unseen,
};

#[derive(Serialize, Deserialize)]
struct Stored {
    features: Vec<StoredFeature>,
    outputs: Vec<Output>,
    named: bool,
    rebalancing: Option<Rebalancing>,
    trees_unchosen: bool,
    #[serde(with = "as_json")]
    about: Card,
    source: Source,
    pipeline: Pipeline,
    /// The pipeline and the rebalancing are the original's, and the card's recalibration is applied on opening.
    is_original: bool,
}

/// A feature's own serialised form is the API's, which leaves parts out.
#[derive(Serialize, Deserialize)]
struct StoredFeature(#[serde(with = "FeatureParts")] Feature);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Feature")]
struct FeatureParts {
    name: String,
    #[serde(with = "KindParts")]
    kind: Kind,
    required: bool,
    unseen: Unseen,
    missing_is_zero: bool,
    gaps: Gaps,
    marker: Option<f32>,
    domain: Option<[f64; 2]>,
    pole: Option<f64>,
    doubt: Option<Doubt>,
    is_graded: bool,
    is_source: bool,
    #[serde(with = "as_json")]
    card: FeatureCard,
    #[serde(with = "as_json")]
    translations: BTreeMap<String, FeatureTranslation>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind")]
enum KindParts {
    Number,
    Flag,
    Category { categories: Vec<String> },
    Label { hashes: HashedLabels },
    Unused,
    Code { codes: Option<Vec<f64>> },
}

impl Model {
    /// Its stored form.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let Schema {
            features,
            outputs,
            named,
            rebalancing,
            trees_unchosen,
            about,
            timing: _,
            withheld: _,
            agreement: _,
        } = Schema::clone(&self.schema);
        let features = features.into_iter().map(StoredFeature).collect();
        let original = self.original.as_deref();
        compact::to_bytes(&Stored {
            features,
            outputs,
            named,
            rebalancing: original.map_or(rebalancing, |own| own.rebalancing),
            trees_unchosen,
            about,
            source: self.source.clone(),
            pipeline: original.map_or(&self.pipeline, |own| &own.pipeline).clone(),
            is_original: original.is_some(),
        })
    }

    /// From its stored form.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Stored {
            features,
            outputs,
            named,
            rebalancing,
            trees_unchosen,
            about,
            source,
            pipeline,
            is_original,
        } = compact::from_bytes(bytes)?;
        let features = features.into_iter().map(|StoredFeature(feature)| feature).collect();
        let timing = pipeline.head.timing();
        let schema = Schema {
            features,
            outputs,
            named,
            rebalancing,
            trees_unchosen,
            about,
            timing,
            withheld: None,
            agreement: None,
        };
        let model = Self::new(schema, pipeline, source);
        match model.schema.about.recalibration.as_ref().filter(|_| is_original) {
            Some(recalibration) => {
                let schema = Schema { rebalancing: None, ..Schema::clone(&model.schema) };
                model.redone(schema, recalibration)
            }
            None => Ok(model),
        }
    }
}
