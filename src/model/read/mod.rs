//! Model files, recognised by content. One reader for each library.

mod lightgbm;
mod xgboost;

use std::rc::Rc;

use super::trees::Ensemble;
use super::{Link, Model, Source, TreeChoice};
use crate::format::{self, json, ubjson};
use crate::schema::{Card, Schema};
use crate::{Error, Result, limits};

#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// Overrides the choice of trees in a file that is ambiguous about early stopping.
    pub trees: Option<TreeChoice>,
    /// Names for a model that has none, in the order used for training.
    pub feature_names: Option<Vec<String>>,
    pub card: Option<Card>,
}

/// What a reader returns.
struct Parts {
    schema: Schema,
    ensemble: Ensemble,
    link: Link,
    source: Source,
}

const WHAT_OPENS: &str =
    "Choose a file saved with save_model: XGBoost (.json, .ubj) or LightGBM (.txt).";

impl Model {
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        limits::FILE_BYTES.check(bytes.len())?;
        let Parts { mut schema, ensemble, link, mut source } = read_parts(bytes, options)?;
        source.named = schema.named;
        if let Some(names) = &options.feature_names {
            schema.name_features(names)?;
        }
        if let Some(card) = &options.card {
            card.apply_to(&mut schema)?;
        }
        source.digest = format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes));
        Ok(Self { schema: Rc::new(schema), ensemble, link, source })
    }
}

fn read_parts(bytes: &[u8], options: &ReadOptions) -> Result<Parts> {
    if ubjson::is_object(bytes) {
        return xgboost::read(ubjson::read(bytes)?, options);
    }
    if let Some(refusal) = xgboost::refuse_old_binary(bytes).or_else(|| refuse_other(bytes)) {
        return Err(refusal);
    }
    let text = format::text(bytes);
    let text = text.trim_start();
    if text.is_empty() {
        Err(Error::Empty)
    } else if lightgbm::is_text(text) {
        lightgbm::read_text(text)
    } else if let Some(refusal) = xgboost::refuse_dump(text) {
        Err(refusal)
    } else if !text.starts_with('{') {
        Err(Error::Unsupported(format!("This is not a model file. {WHAT_OPENS}")))
    } else if xgboost::is_json(text) {
        xgboost::read(json::read(text)?, options)
    } else if lightgbm::is_json(text) {
        lightgbm::read_json(text)
    } else {
        json::read::<serde::de::IgnoredAny>(text)?;
        Err(Error::Unsupported(format!(
            "This JSON file is not a model that Bedside reads. {WHAT_OPENS}"
        )))
    }
}

fn refuse_other(bytes: &[u8]) -> Option<Error> {
    let kind = match bytes {
        [0x80, 2..=5, ..] => "a Python pickle or joblib file",
        [b'C', b'B', b'M', b'1', ..] => "a CatBoost model",
        [b'P', b'K', 3, 4, ..] => "a zip archive or a spreadsheet",
        [0x1f, 0x8b, ..] | [0x78, 0x01 | 0x5e | 0x9c | 0xda, ..] => "a compressed file",
        _ => return None,
    };
    Some(Error::Unsupported(format!(
        "This is {kind}, which Bedside does not open as a model. {WHAT_OPENS}"
    )))
}

/// Whether a dropped file is meant as a model, sound or not.
pub fn looks_like_model(bytes: &[u8]) -> bool {
    if ubjson::is_object(bytes)
        || xgboost::refuse_old_binary(bytes).or_else(|| refuse_other(bytes)).is_some()
    {
        return true;
    }
    let text = format::text(bytes);
    let text = text.trim_start();
    lightgbm::is_text(text)
        || xgboost::refuse_dump(text).is_some()
        || (text.starts_with('{') && (xgboost::is_json(text) || lightgbm::is_json(text)))
}

fn mentions(text: &str, word: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some()
}

/// Item `index` of one of a file's parallel lists.
fn item<T: Copy>(list: &[T], index: usize, name: &str) -> Result<T> {
    list.get(index).copied().ok_or_else(|| Error::damaged(format!("{name} has no item {index}")))
}

/// A category's label as a record would spell it.
fn label_text(label: &serde_json::Value) -> String {
    match label {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Bool(true) => "True".to_owned(),
        serde_json::Value::Bool(false) => "False".to_owned(),
        other => other.to_string(),
    }
}
