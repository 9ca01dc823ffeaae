//! Model files, recognised by content. Each library has a reader, and `formats` lists what they open.

mod advice;
pub(super) mod arithmetic;
mod catboost;
mod cubic_splines;
mod ebm;
mod equation;
mod file;
mod formats;
mod inputs;
mod keras;
mod lifelines;
mod lightgbm;
mod onnx;
mod pmml;
mod r;
mod several;
mod sklearn;
mod statsmodels;
mod unread;
mod xgboost;

pub use formats::{libraries, looks_like_model};
pub use keras::Source as KerasSource;
pub use several::{check_part, looks_like_part};

use super::{Groups, Link, Model, PartChoice, PartFile, Pipeline, Source, TreeChoice};
use crate::format::Datum;
use crate::schema::{Card, CardProblem, Output, Quantity, Schema};
use crate::words::say;
use crate::{Error, Result, limits};

#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// Overrides the choice of trees in a file that is ambiguous about early stopping.
    pub trees: Option<TreeChoice>,
    /// Which model, of a file that holds several.
    pub pick: Option<String>,
    /// Where on glmnet's path: a number, `lambda.min` or `lambda.1se`.
    pub lambda: Option<String>,
    /// Names for a model that has none, in the order used for training.
    pub feature_names: Option<Vec<String>>,
    pub card: Option<Card>,
    /// Steps and lists that were saved apart from the model.
    pub before: Vec<PartFile>,
    /// The parts that are used, in order. Without them, the likeliest are.
    pub parts: Option<Vec<PartChoice>>,
    /// Someone is there to confirm the parts. Until then the model opens, and gives no result.
    pub is_draft: bool,
}

/// What a reader returns.
#[derive(Clone)]
struct Parts {
    schema: Schema,
    pipeline: Pipeline,
    source: Source,
    /// The one-hot columns that the file implies.
    groups: Groups,
}

impl Parts {
    fn new(library: &str, schema: Schema, pipeline: Pipeline) -> Self {
        let source = Source { library: library.to_owned(), ..Source::default() };
        Self { schema, pipeline, source, groups: Groups::new() }
    }
}

impl Model {
    // Hand-over pages are cut here: see scripts/wasm/parts.js.
    #[inline(never)]
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        limits::FILE_BYTES.check(bytes.len())?;
        let joined = onnx::with_data(bytes, options)?;
        let (bytes, options) = joined.as_ref().map_or((bytes, options), |(one, rest)| (one, rest));
        let Parts { mut schema, pipeline, source, groups } = several::read(bytes, options)?;
        if source.check_chosen().is_err() {
            schema.withheld = Some(say!(check_model_unchosen));
        }
        schema.trees_unchosen = source.early_stopping.is_some_and(|stop| !stop.settled);
        for feature in pipeline.graded_features() {
            schema.features[feature].is_graded = true;
        }
        let mut model = Self::new(schema, pipeline, source).grouped(groups)?;
        if let Some(card) = &options.card {
            if card.input.is_some() || card.outputs != Default::default() {
                return Err(CardProblem::at("input", say!(card_only_for_network)).into());
            }
            model.describe(card)?;
        }
        Ok(model)
    }
}

/// A model's outputs: by its `classes` if they fit, and otherwise by number.
fn name_outputs(classes: &[String], count: usize, link: Link, quantity: Quantity) -> Vec<Output> {
    Output::classes(classes, count, quantity).unwrap_or_else(|| match count {
        1 => vec![Output::only(quantity)],
        _ if link.is_shared() => Output::numbered_classes(count, quantity),
        _ => Output::numbered_targets(count, quantity),
    })
}

fn mentions(text: &str, word: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some()
}

/// Item `index` of one of a file's parallel lists.
#[inline]
fn item<T: Copy>(list: &[T], index: usize, name: &str) -> Result<T> {
    list.get(index).copied().ok_or_else(|| no_item(name, index))
}

#[cold]
fn no_item(name: &str, index: usize) -> Error {
    Error::damaged(format!("{name} has no item {index}"))
}

fn node_out_of_range(node: impl std::fmt::Display) -> Error {
    Error::damaged(format!("node {node} is out of range"))
}

/// A category's label as a record would spell it.
fn label_text(label: &serde_json::Value) -> String {
    match label {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Bool(truth) => Datum::truth(*truth).label(),
        other => other.to_string(),
    }
}
