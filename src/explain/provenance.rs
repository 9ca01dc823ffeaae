//! How a result was made.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::StatedReference;
use crate::model::{Model, Scale, TreeChoice};
use crate::words::{Argument, Number, Text, say};

/// What is needed to get a result again.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct Provenance {
    pub method: Text,
    pub scale: Scale,
    pub exact: bool,
    pub background_rows: Option<usize>,
    /// What stands in for a background, in an additive model.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub reference: Option<StatedReference>,
    pub seed: Option<u64>,
    pub samples: Option<usize>,
    /// Whether an estimate's errors became small before its limit of samples.
    pub converged: Option<bool>,
    /// It is a first answer to a `rough` request. Asking again without that sharpens it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub rough: bool,
    /// The method's other settings.
    #[tsify(type = "Record<string, number>")]
    pub settings: BTreeMap<Setting, f64>,
    pub model_digest: String,
    /// Which trees were used, when the file is ambiguous about early stopping.
    pub trees: Option<TreeChoice>,
    pub version: String,
}

/// A number that a method was run with. In alphabetical order, which is how they are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Setting {
    Alpha,
    BaseSamples,
    Beam,
    Bins,
    Count,
    Crossover,
    Decay,
    Delta,
    Depth,
    Epsilon,
    FeaturesShown,
    FewestInLeaf,
    Folds,
    Generations,
    GridPoints,
    HeldOut,
    Horizon,
    LeastCoverage,
    LeastShift,
    Levels,
    LongestRule,
    MaxFeatures,
    MostSwitched,
    Mutation,
    Paths,
    Permutations,
    Population,
    Precision,
    RecalibrationIntercept,
    RecalibrationSlope,
    Repeats,
    Resamples,
    Rows,
    Threshold,
    Trees,
    UsualError,
}

/// Its key in the catalogue is its name in a result.
impl From<Setting> for Argument {
    fn from(setting: Setting) -> Self {
        let name = serde_json::to_value(setting).unwrap_or_default();
        Self::from(name.as_str().unwrap_or_default())
    }
}

impl Provenance {
    pub fn estimate(method: Text, model: &Model, seed: u64) -> Self {
        Self { exact: false, seed: Some(seed), ..Self::exact(method, model, Scale::Response) }
    }

    pub fn against(self, rows: usize) -> Self {
        Self { background_rows: Some(rows), ..self }
    }

    pub fn sampling(self, samples: usize) -> Self {
        Self { samples: Some(samples), ..self }
    }

    pub fn with(mut self, settings: &[(Setting, f64)]) -> Self {
        self.settings.extend(settings.iter().copied());
        self
    }

    pub fn exact(method: Text, model: &Model, scale: Scale) -> Self {
        let mut settings = BTreeMap::new();
        settings.extend(model.horizon().map(|time| (Setting::Horizon, time)));
        if let Some(line) = model.schema.recalibration() {
            settings.insert(Setting::RecalibrationIntercept, line.intercept);
            settings.insert(Setting::RecalibrationSlope, line.slope);
        }
        Self {
            method,
            scale,
            exact: true,
            background_rows: None,
            reference: None,
            seed: None,
            samples: None,
            converged: None,
            rough: false,
            settings,
            model_digest: model.source.digest.clone(),
            trees: model.source.early_stopping.map(|stopping| stopping.used),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    pub fn has_reference_patient(&self) -> bool {
        self.reference.as_ref().is_some_and(|reference| !reference.values.is_empty())
    }

    /// A sentence on the model, and one on the method and its settings.
    pub fn sentences(&self) -> [Text; 2] {
        [self.model_sentence(), self.method_sentence()]
    }

    /// Each method that was used, once, with its settings.
    pub fn caption<'a>(used: impl IntoIterator<Item = &'a Self>) -> Text {
        let mut sentences = Vec::new();
        for sentence in used.into_iter().map(Self::method_sentence) {
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        Text::sentences(sentences)
    }

    pub(crate) fn model_sentence(&self) -> Text {
        let trees = match self.trees {
            Some(TreeChoice::All) => "all",
            Some(TreeChoice::Best) => "best",
            None => "unambiguous",
        };
        say!(provenance_model, version = &self.version, digest = &self.model_digest, trees)
    }

    fn method_sentence(&self) -> Text {
        let details = [say!(provenance_exactness, is_exact = self.exact), self.listed_settings()];
        let method = self.method.clone().capitalised();
        say!(provenance_method, method, details = Text::semicolons(details))
            .then(self.reference_sentence())
    }

    pub(crate) fn reference_sentence(&self) -> Option<Text> {
        self.reference.as_ref().map(|it| say!(reference_compared, name = &it.name))
    }

    pub(crate) fn listed_settings(&self) -> Text {
        let scale = match self.scale {
            Scale::Margin => "margin",
            Scale::Response => "response",
        };
        // As they would be typed, to get the result again.
        let typed = |value: f64| Number::exact(value).ungrouped();
        let mut details = vec![say!(provenance_scale, scale)];
        if let Some(rows) = self.background_rows {
            details.push(say!(provenance_background_rows, count = rows));
        }
        if let Some(samples) = self.samples {
            details.push(say!(provenance_samples, value = typed(samples as f64)));
        }
        if let Some(seed) = self.seed {
            details.push(say!(provenance_seed, value = seed.to_string()));
        }
        for (&setting, &value) in &self.settings {
            details.push(say!(provenance_setting, setting, value = typed(value)));
        }
        Text::semicolons(details)
    }
}
