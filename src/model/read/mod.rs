//! Model files, recognised by content. One reader for each library.

mod catboost;
mod inputs;
mod lightgbm;
mod onnx;
mod sklearn;
mod unread;
mod xgboost;

use super::{Model, Pipeline, Source, TreeChoice};
use crate::format::python::{pickle, skops};
use crate::format::{self, archive, json, ubjson};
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
    pipeline: Pipeline,
    source: Source,
}

const WHAT_OPENS: &str = "Choose a model saved with joblib, pickle or skops, with the save_model of \
                          XGBoost, LightGBM or CatBoost, or as ONNX.";

impl Model {
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        limits::FILE_BYTES.check(bytes.len())?;
        let unpacked = archive::is_deflated(bytes).then(|| archive::inflate(bytes)).transpose()?;
        let Parts { mut schema, pipeline, mut source } =
            read_parts(unpacked.as_deref().unwrap_or(bytes), options)?;
        source.named = schema.named;
        schema.trees_unchosen = source.early_stopping.is_some_and(|stop| !stop.settled);
        pipeline
            .graded_features()
            .into_iter()
            .for_each(|feature| schema.features[feature].is_graded = true);
        if let Some(names) = &options.feature_names {
            schema.name_features(names)?;
        }
        source.digest = format::digest(bytes);
        let mut model = Self::new(schema, pipeline, source);
        options.card.iter().try_for_each(|card| model.describe(card))?;
        Ok(model)
    }
}

type Reader = fn(&[u8], &ReadOptions) -> Result<Parts>;

fn binary_reader(bytes: &[u8]) -> Option<Reader> {
    Some(match bytes {
        _ if ubjson::is_object(bytes) => {
            |bytes, options| xgboost::read(ubjson::read(bytes)?, options)
        }
        _ if pickle::is_pickle(bytes) => {
            |bytes, options| sklearn::read(pickle::read(bytes)?.root(), options)
        }
        _ if archive::is_zip(bytes) => read_zip,
        _ if catboost::is_binary(bytes) => |bytes, _| catboost::read_binary(bytes),
        _ if onnx::is_onnx(bytes) => |bytes, _| onnx::read(bytes),
        _ => return None,
    })
}

fn read_parts(bytes: &[u8], options: &ReadOptions) -> Result<Parts> {
    if let Some(read) = binary_reader(bytes) {
        return read(bytes, options);
    }
    if let Some(refusal) = known_refusal(bytes) {
        return Err(refusal);
    }
    let text = format::text(bytes);
    let text = text.trim_start();
    if text.is_empty() {
        Err(Error::Empty)
    } else if lightgbm::is_text(text) {
        lightgbm::read_text(text, lightgbm::Reading::default())
    } else if let Some(refusal) = xgboost::refuse_dump(text) {
        Err(refusal)
    } else if !text.starts_with('{') {
        Err(Error::Unsupported(format!("This is not a model file. {WHAT_OPENS}")))
    } else if xgboost::is_json(text) {
        xgboost::read(json::read(text)?, options)
    } else if lightgbm::is_json(text) {
        lightgbm::read_json(text)
    } else if catboost::is_json(text) {
        catboost::read_json(text)
    } else {
        json::read::<serde::de::IgnoredAny>(text)?;
        Err(Error::Unsupported(format!(
            "This JSON file is not a model that Bedside reads. {WHAT_OPENS}"
        )))
    }
}

fn read_zip(bytes: &[u8], options: &ReadOptions) -> Result<Parts> {
    let archive = archive::Zip::open(bytes)?;
    if !archive.has(skops::SCHEMA) {
        return Err(Error::Unsupported(format!(
            "This zip archive is not a model that Bedside reads. {WHAT_OPENS}"
        )));
    }
    sklearn::read(skops::read(archive)?.root(), options)
}

/// Files that people take for models that would open.
fn known_refusal(bytes: &[u8]) -> Option<Error> {
    let advice = match bytes {
        [b'B', b'Z', b'h', b'1'..=b'9', ..]
        | [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [0x5d, 0, 0, ..]
        | [4, 0x22, 0x4d, 0x18, ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            "This file is compressed with bzip2, xz, lzma, lz4 or zstd. Save it with joblib.dump(model, \"model.joblib\", compress=3)."
        }
        [b'X', b'\n', 0, 0, ..] | [b'R', b'D', b'X', b'2' | b'3', b'\n', ..] => {
            "This is an R data file. Save the model with xgb.save(model, \"model.json\") or lgb.save(model, \"model.txt\")."
        }
        _ if bytes.starts_with(b"ccopy_reg\n") => {
            "This pickle uses protocol 0 or 1. Save it again with joblib.dump."
        }
        _ => return xgboost::refuse_old_binary(bytes),
    };
    Some(Error::Unsupported(advice.to_owned()))
}

/// Whether a dropped file is meant as a model, sound or not.
pub fn looks_like_model(bytes: &[u8]) -> bool {
    if binary_reader(bytes).is_some()
        || archive::is_deflated(bytes)
        || known_refusal(bytes).is_some()
    {
        return true;
    }
    let text = format::text(bytes);
    let text = text.trim_start();
    let is_json = || xgboost::is_json(text) || lightgbm::is_json(text) || catboost::is_json(text);
    lightgbm::is_text(text)
        || xgboost::refuse_dump(text).is_some()
        || (text.starts_with('{') && is_json())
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
