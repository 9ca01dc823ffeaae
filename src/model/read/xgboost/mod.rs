//! XGBoost's JSON, UBJSON and binary models.

mod binary;
mod codes;
mod document;
mod gaps;
mod importances;
mod labels;
mod objective;
mod rounds;
mod tree;

use ndarray::{Array2, s};

use super::{Parts, label_text, mentions};
use crate::error::quoted;
use crate::format::json::{self, Real};
use crate::format::{self, ubjson};
use crate::model::encoder::{Column, Encoder, Step};
use crate::model::estimator::{Estimator, Layer};
use crate::model::{Link, Pipeline, TreeChoice};
use crate::schema::{Feature, Kind, Output, Schema, Unseen};
use crate::words::{Text, say};
use crate::{Error, Result, limits};
use document::{Booster, Document, Forest, Learner, ModelParameters, Wrapper};

pub use binary::is_binary;
pub use importances::importances;

pub const LIBRARY: &str = "XGBoost";

/// The first release whose booster holds its features' names and its best round.
const HOLDS_NAMES: [u32; 2] = [1, 4];

const SAVE_AGAIN: &str = "Save the model with save_model(\"model.json\") instead.";

/// What `dump_model` writes, as text or as JSON.
pub fn is_dump(text: &str) -> bool {
    ["booster[0]", "0:[", "0:leaf="].iter().any(|start| text.starts_with(start))
        || (text.starts_with('[') && mentions(text, "nodeid"))
}

/// What Python kept beside a booster's bytes, until 1.4 moved it into them.
#[derive(Default)]
pub struct Outside {
    pub feature_names: Vec<String>,
    pub feature_types: Vec<String>,
    /// How many trees of each output were best, if training stopped early.
    pub best_ntree_limit: Option<usize>,
}

impl Document {
    /// From a booster's bytes, in any of their formats.
    fn of(bytes: &[u8]) -> Result<Self> {
        let document = if ubjson::is_object(bytes) {
            ubjson::read(bytes)?
        } else if bytes.starts_with(b"{") && !is_binary(bytes) {
            Self::from_json(format::text(bytes).trim_end_matches('\0'))?
        } else {
            binary::read(bytes)?
        };
        Ok(Self::unwrapped(document))
    }

    fn unwrapped(mut self) -> Self {
        self.model.take().map_or(self, |model| *model)
    }
}

pub fn read_json(text: &str, choice: Option<TreeChoice>) -> Result<Parts> {
    read(Document::from_json(text)?, choice)
}

pub fn read_binary(bytes: &[u8], choice: Option<TreeChoice>) -> Result<Parts> {
    read(binary::read(bytes)?, choice)
}

/// What a booster in memory holds, as a pickle or an R file has it.
pub fn read_snapshot(bytes: &[u8], choice: TreeChoice) -> Result<Parts> {
    read(Document::of(bytes)?, Some(choice))
}

pub fn read_pickled(bytes: &[u8], outside: Outside, choice: TreeChoice) -> Result<Parts> {
    let mut document = Document::of(bytes)?;
    if let Some(learner) = &mut document.learner
        && document.version.as_slice() < HOLDS_NAMES.as_slice()
    {
        // Python made these up for a bare array.
        let mut names = outside.feature_names.iter().enumerate();
        if !names.all(|(place, name)| *name == format!("f{place}")) {
            learner.feature_names = outside.feature_names;
        }
        learner.feature_types = outside.feature_types;
        learner.attributes.remove("best_iteration");
        if let Some(limit) = outside.best_ntree_limit.filter(|&limit| limit > 0) {
            learner.attributes.insert("best_iteration".to_owned(), (limit - 1).to_string());
            learner.attributes.insert("best_ntree_limit".to_owned(), limit.to_string());
        }
    }
    read(document, Some(choice))
}

pub fn read(document: Document, choice: Option<TreeChoice>) -> Result<Parts> {
    let Document { learner, version, .. } = document.unwrapped();
    let mut learner = learner.ok_or_else(no_trees)?;
    learner.check_keys()?;
    let forest = take_forest(&mut learner.gradient_booster)?;
    let objective = &learner.objective;
    let count = learner.learner_model_param.outputs()?;
    let (link, quantity) = objective.meaning(count, &version)?;
    let intercepts = learner.learner_model_param.intercepts(count, link, &version)?;
    let mut schema = schema(&learner, &forest, objective.outputs(count, link, quantity), &version)?;
    let width = schema.features.len();

    let mut early_stopping = None;
    let pipeline = if learner.gradient_booster.name == "gblinear" {
        for feature in &mut schema.features {
            feature.missing_is_zero = true;
        }
        linear(&forest.weights, &intercepts, width, link)?
    } else {
        early_stopping = rounds::early_stopping(&learner, &forest, count, choice)?;
        let ensemble = forest.ensemble(early_stopping, objective, intercepts, width)?;
        gaps::note_unlearned(&ensemble, &version, &mut schema.features);
        codes::note_doubts(&forest.trees, &mut schema.features);
        Pipeline::new(Estimator::Trees(ensemble), link)
    };
    let mut parts = Parts::new(LIBRARY, schema, pipeline);
    parts.source.early_stopping = early_stopping;
    parts.source.notes.extend(unlabelled_note(&parts.schema));
    Ok(parts)
}

impl ModelParameters {
    fn outputs(&self) -> Result<usize> {
        let mut outputs = 1;
        for declared in [&self.num_class, &self.num_target].into_iter().flatten() {
            outputs = outputs.max(count(declared, "the number of outputs")?);
        }
        limits::OUTPUTS.check(outputs)
    }

    fn intercepts(&self, outputs: usize, link: Link, version: &[u32]) -> Result<Vec<f64>> {
        let scores = match numbers(&self.base_score) {
            Some(scores) if scores.len() == outputs => scores,
            Some(scores) if scores.len() == 1 => scores.repeat(outputs),
            _ => return Err(Error::damaged("base_score does not have one number for each output")),
        };
        Ok(scores.into_iter().map(|score| objective::intercept(score, link, version)).collect())
    }
}

fn schema(
    learner: &Learner,
    forest: &Forest,
    outputs: Vec<Output>,
    version: &[u32],
) -> Result<Schema> {
    let named = !learner.feature_names.is_empty();
    let mut schema = Schema::new(features(learner, forest, version)?, outputs, named)?;
    schema.rebalancing = learner.objective.rebalancing();
    if let Some(wrapper) = learner.attributes.get("scikit_learn") {
        apply_wrapper(json::read(wrapper)?, &mut schema);
    }
    Ok(schema)
}

/// A missing value adds nothing. Every output starts from the first intercept, though each has its own.
fn linear(saved: &[Real], intercepts: &[f64], features: usize, link: Link) -> Result<Pipeline> {
    let singles = saved.iter().map(|weight| f64::from(weight.0 as f32)).collect();
    let all = Array2::from_shape_vec((features + 1, intercepts.len()), singles);
    let all = all.map_err(|_| Error::damaged("it does not have a weight for each feature"))?;
    let biases = all.row(features).iter().map(|bias| bias + intercepts[0]).collect();
    let layer = Layer::new(features, all.slice(s![..features, ..]).to_owned(), biases)?;
    let column = |input| Column::From {
        input,
        steps: vec![Step::Replace { from: f64::NAN, to: 0.0 }, Step::Single],
    };
    Ok(Pipeline::new(Estimator::Network(vec![layer]), link)
        .after(Encoder { columns: (0..features).map(column).collect() }))
}

fn unlabelled_note(schema: &Schema) -> Option<Text> {
    let coded = schema.features.iter().filter(|feature| matches!(feature.kind, Kind::Code { .. }));
    let columns = Text::listed(coded.map(|feature| &feature.name));
    (!columns.is_empty()).then(|| say!(model_file_no_labels, columns))
}

fn no_trees() -> Error {
    Error::Unsupported(format!("This XGBoost file holds settings but no trees. {SAVE_AGAIN}"))
}

/// The trees with their DART weights, from either layout. The booster's name does not tell which.
fn take_forest(booster: &mut Booster) -> Result<Forest> {
    if !["gbtree", "dart", "gblinear"].contains(&booster.name.as_str()) {
        return Err(Error::Unsupported(format!(
            "Bedside does not open XGBoost's {} booster. Train with booster=\"gbtree\".",
            quoted(&booster.name)
        )));
    }
    let nested = booster.gbtree.take().and_then(|nested| nested.model);
    let mut forest = nested.or(booster.model.take()).ok_or_else(no_trees)?;
    forest.weight_drop = forest.weight_drop.or(booster.weight_drop.take());
    let declared = forest.gbtree_model_param.num_trees.as_deref().unwrap_or("0");
    if count(declared, "num_trees")? != forest.trees.len() {
        return Err(Error::damaged("the declared number of trees is not the number present"));
    }
    Ok(forest)
}

fn features(learner: &Learner, forest: &Forest, version: &[u32]) -> Result<Vec<Feature>> {
    let declared =
        limits::FEATURES.check(count(&learner.learner_model_param.num_feature, "num_feature")?)?;
    let lists = [learner.feature_names.len(), learner.feature_types.len(), forest.cats.enc.len()];
    if lists.iter().any(|&length| length != 0 && length != declared) {
        return Err(Error::damaged("the declared number of features is not the number described"));
    }
    let feature = |index: usize| {
        let labels = forest.cats.enc.get(index).filter(|labels| !labels.values.is_empty());
        let kind = match (labels, learner.feature_types.get(index).map(String::as_str)) {
            (Some(labels), _) => Kind::Category { categories: labels.read(version)? },
            (None, Some("c")) => Kind::Code { codes: None },
            (None, Some("i")) => Kind::Flag,
            (None, _) => Kind::Number,
        };
        let name = learner.feature_names.get(index).cloned();
        let unseen = if labels.is_some() { Unseen::Rejected } else { Unseen::Other };
        Ok(Feature { unseen, ..Feature::new(name.unwrap_or_else(|| format!("f{index}")), kind) })
    };
    (0..declared).map(feature).collect()
}

fn apply_wrapper(wrapper: Wrapper, schema: &mut Schema) {
    if let Some(Real(missing)) = wrapper.missing {
        set_marker(schema, missing);
    }
    let classes: Vec<_> = wrapper.classes_.iter().flatten().map(label_text).collect();
    if let Some(outputs) =
        Output::classes(&classes, schema.outputs.len(), schema.outputs[0].quantity)
    {
        schema.outputs = outputs;
    }
}

/// A wrapper's `missing` holds for every feature.
pub fn set_marker(schema: &mut Schema, missing: f64) {
    for feature in &mut schema.features {
        feature.marker = (!missing.is_nan()).then_some(missing as f32);
    }
}

/// Parameters are stored as text.
fn count(text: &str, name: &str) -> Result<usize> {
    let count: u64 = text.parse().map_err(|_| Error::damaged(format!("{name} is not a count")))?;
    Ok(usize::try_from(count).unwrap_or(usize::MAX))
}

/// `5E-1`, or a list such as `[1E-1,9E-1]`.
fn numbers(text: &str) -> Option<Vec<f64>> {
    text.trim_matches(['[', ']', '(', ')']).split(',').map(|n| n.trim().parse().ok()).collect()
}
