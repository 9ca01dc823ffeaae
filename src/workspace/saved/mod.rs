//! A saved result: one patient, the settings, and what was found. `docs/page.md` describes the file.

mod compare;
mod format_1;
mod restore;
mod write;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

pub use compare::SavedComparison;
pub use restore::{Reopened, SavedPatient};

use super::file::Matches;
use super::{Answered, Edits, Filter, Slot};
use crate::format::{self, json};
use crate::model::{PartChoice, TreeChoice};
use crate::records::ValueSource;
use crate::schema::{Quantity, Recalibration, Schema};
use crate::words::{Text, say};
use crate::{Error, Result};

const FORMAT: usize = 2;
/// JSON's first brace is among these, after any byte-order mark and spaces. A large table is not searched.
const OPENING_BYTES: usize = 64;

/// Format 1 has every key down to `results`, and programs read them there.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SavedResult {
    #[serde(rename = "bedside")]
    format: usize,
    version: String,
    /// `None` for a patient who was typed.
    name: Option<Text>,
    as_of: Option<String>,
    /// With any edits, in the model's units.
    patient: BTreeMap<String, Value>,
    /// The record's own cell, for each value that was edited.
    record_had: BTreeMap<String, String>,
    findings: Vec<Text>,
    files: Vec<SavedFile>,
    model_digest: String,
    output: String,
    predicted: Text,
    horizon: Option<f64>,
    reference_group: Option<Text>,
    prediction: f64,
    track_record: Option<Text>,
    threshold: Option<f64>,
    seed: u32,
    caution: Text,
    results: BTreeMap<String, Value>,

    /// As the prediction was shown.
    quantity: Option<Quantity>,
    /// The card's, without a baseline's steps, which are at single patients' times.
    #[serde(skip_serializing_if = "Option::is_none")]
    recalibration: Option<Recalibration>,
    /// The model's, so that another model can convert the values.
    units: BTreeMap<String, String>,
    /// The features whose values came with a unit, and so are not suspected of another.
    units_stated: Vec<String>,
    /// The features that have the name of the model's column, though that holds their logarithms or roots.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    as_measured: Vec<String>,
    sources: Vec<ValueSource>,
    /// As they were typed.
    edits: Edits,
    #[serde(flatten)]
    work: PatientWork,
    settings: Settings,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct SavedFile {
    kind: Slot,
    name: String,
    digest: String,
}

/// What the user had decided, beside the output, the horizon and the seed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Settings {
    column_order: Option<Vec<String>>,
    trees: Option<TreeChoice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<PartChoice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pick: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lambda: Option<String>,
    class: Option<String>,
    /// `None` where the file does not say.
    is_threshold_chosen: Option<bool>,
    /// `None` where the file does not say.
    filters: Option<Vec<Filter>>,
    /// What was typed for the reference patient.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    reference: Edits,
    answers: Vec<Answered>,
    cohort_matches: Matches,
}

/// What the page keeps for a patient, beside what a request says.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct PatientWork {
    /// The what-if in hand.
    pub scenario: KeptScenario,
    /// Those that were kept.
    pub scenarios: Vec<KeptScenario>,
    /// The name to print on the handout.
    pub handout_name: String,
}

/// Other values for a patient. It holds only while the patient's own are those that it started from.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct KeptScenario {
    /// By feature.
    pub changes: BTreeMap<String, String>,
    /// The patient's own cell for each of those features, when it was made.
    pub from: BTreeMap<String, String>,
}

/// What tells a saved result from any other JSON.
#[derive(Deserialize)]
struct Marks {
    bedside: usize,
    #[serde(rename = "modelDigest")]
    _model_digest: String,
}

impl SavedResult {
    /// `None` for a file of any other kind.
    pub fn recognise(bytes: &[u8]) -> Result<Option<Self>> {
        let is_object = bytes.iter().take(OPENING_BYTES).any(|&byte| byte == b'{');
        if !is_object || memchr::memmem::find(bytes, b"\"modelDigest\"").is_none() {
            return Ok(None);
        }
        let text = format::text(bytes);
        let Ok(Marks { bedside: format, .. }) = json::read(&text) else { return Ok(None) };
        if format > FORMAT {
            return Err(Error::Refused(say!(saved_newer, format, known = FORMAT)));
        }
        let saved: Self = json::read(&text).map_err(|_| Error::Refused(say!(saved_damaged)))?;
        Ok(Some(if format < FORMAT { saved.migrated() } else { saved }))
    }

    fn file(&self, slot: Slot) -> Option<&SavedFile> {
        self.files.iter().find(|file| file.kind == slot)
    }

    /// Those that went before the model.
    fn part_files(&self) -> impl Iterator<Item = &SavedFile> {
        self.files.iter().filter(|file| file.kind == Slot::Before)
    }

    /// A saved value as the form would show it.
    fn cell(&self, feature: &str) -> String {
        match self.patient.get(feature) {
            Some(Value::Number(value)) => format::number::exact(value.as_f64().unwrap_or_default()),
            other => other.map(super::request::cell).unwrap_or_default(),
        }
    }
}

fn recalibration_of(schema: &Schema) -> Option<Recalibration> {
    schema.recalibration().map(|own| Recalibration { baseline: None, ..own.clone() })
}
