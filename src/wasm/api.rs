//! What the npm package wraps.

use std::rc::Rc;

use js_sys::Float64Array;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::methods;
use super::{JsResult, plain};
use crate::explain::Explainer;
use crate::job::{Progress, finish};
use crate::limits;
use crate::model::additive::Interval;
use crate::model::read::ReadOptions;
use crate::model::{Model, PartChoice, PartFile, TreeChoice};
use crate::narrate::{self, Effect, Headline};
use crate::records::{Checked, RecordOptions, Records};
use crate::schema::{Baseline, Card};
use crate::share::synthetic;
use crate::workspace::{Reopened, Resumed, SavedResult, author};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CoreModelOptions {
    #[tsify(optional)]
    trees: Option<TreeChoice>,
    #[tsify(optional)]
    pick: Option<String>,
    #[tsify(optional)]
    lambda: Option<String>,
    #[tsify(optional)]
    feature_names: Option<Vec<String>>,
    #[tsify(optional)]
    parts: Option<Vec<PartChoice>>,
}

/// The files that come with a model's own.
#[wasm_bindgen]
pub struct CoreFiles {
    before: Vec<PartFile>,
    predictions: Option<Vec<u8>>,
}

#[wasm_bindgen]
impl CoreFiles {
    #[wasm_bindgen(constructor)]
    pub fn new(predictions: Option<Vec<u8>>) -> Self {
        Self { before: Vec::new(), predictions }
    }

    #[wasm_bindgen(js_name = addPart)]
    pub fn add_part(&mut self, name: String, bytes: Vec<u8>) {
        self.before.push(PartFile::new(name, bytes));
    }
}

#[wasm_bindgen]
pub struct CoreModel(pub(super) Rc<Explainer>);

#[wasm_bindgen]
pub struct CoreRecords(pub(super) Rc<Records>, Option<Reopened>);

impl Drop for CoreModel {
    fn drop(&mut self) {
        Resumed::forget_model(&self.0);
    }
}

impl Drop for CoreRecords {
    fn drop(&mut self) {
        Resumed::forget_records(&self.0);
    }
}

#[wasm_bindgen(js_name = fileDigest)]
pub fn file_digest(bytes: &[u8]) -> String {
    crate::format::digest(bytes)
}

/// Refuses a file by its size, before it is copied into memory.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(bytes: f64, may_be_network: Option<bool>) -> JsResult<()> {
    let limit =
        if may_be_network == Some(true) { limits::NETWORK_BYTES } else { limits::FILE_BYTES };
    limit.check(bytes as usize)?;
    Ok(())
}

#[wasm_bindgen]
impl CoreModel {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: &[u8],
        card: Option<Vec<u8>>,
        saved: Option<Vec<u8>>,
        files: CoreFiles,
        options: Ts<CoreModelOptions>,
    ) -> JsResult<Self> {
        let CoreModelOptions { trees, pick, lambda, feature_names, parts } =
            methods::options(options)?;
        let card = card.map(|card| Card::read(&card)).transpose()?;
        let CoreFiles { before, predictions } = files;
        let options = ReadOptions {
            trees,
            pick,
            lambda,
            feature_names,
            card,
            before,
            parts,
            ..ReadOptions::default()
        };
        let table = predictions.as_deref();
        let Some(saved) = saved else {
            return Self::chosen(author::read_settled(bytes, &options, table)?);
        };
        let options = author::settled(bytes, &options, table).unwrap_or(options);
        let saved = SavedResult::recognise(&saved)?;
        let saved = saved.ok_or_else(|| JsError::new("The option saved is not a saved result."))?;
        Self::chosen(saved.read_model(bytes, &options)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Feature[]")]
    pub fn features(&self) -> JsResult<JsValue> {
        plain(&self.0.model().schema.features)
    }

    #[wasm_bindgen(unchecked_return_type = "Output[]")]
    pub fn outputs(&self) -> JsResult<JsValue> {
        plain(&self.0.model().schema.outputs)
    }

    #[wasm_bindgen(unchecked_return_type = "Source")]
    pub fn source(&self) -> JsResult<JsValue> {
        let model = self.0.model();
        let mut source = model.source.clone();
        source.notes.extend(narrate::cautions(&model.schema));
        let matched = model.schema.agreement.iter().filter(|own| own.matches);
        source.notes.extend(matched.map(|own| own.message.clone()));
        plain(&source)
    }

    #[wasm_bindgen(unchecked_return_type = "Agreement | null")]
    pub fn agreement(&self) -> JsResult<JsValue> {
        plain(&self.0.model().schema.agreement)
    }

    #[wasm_bindgen(unchecked_return_type = "Link")]
    pub fn link(&self) -> JsResult<JsValue> {
        plain(&self.0.model().link())
    }

    #[wasm_bindgen(js_name = readRecords)]
    pub fn read_records(&self, bytes: &[u8], options: Ts<RecordOptions>) -> JsResult<CoreRecords> {
        self.read(bytes, options, None)
    }

    /// A reference to a class cannot be optional.
    #[wasm_bindgen(js_name = readRecordsAgainst)]
    pub fn read_records_against(
        &self,
        bytes: &[u8],
        options: Ts<RecordOptions>,
        cohort: &CoreRecords,
    ) -> JsResult<CoreRecords> {
        self.read(bytes, options, Some(&cohort.0))
    }

    #[wasm_bindgen(js_name = atHorizon)]
    pub fn at_horizon(&self, time: Option<f64>) -> JsResult<Self> {
        Ok(Self::of(self.0.model().at_horizon(time)?))
    }

    pub fn horizon(&self) -> Option<f64> {
        self.0.model().horizon()
    }

    #[wasm_bindgen(js_name = followUp)]
    pub fn follow_up(&self) -> Option<f64> {
        self.0.model().follow_up()
    }

    #[wasm_bindgen(js_name = withBaseline)]
    pub fn with_baseline(&self, baseline: Ts<Baseline>) -> JsResult<Self> {
        Ok(Self::of(self.0.model().with_baseline(methods::options(baseline)?)?))
    }

    #[wasm_bindgen(js_name = judgedBy)]
    pub fn judged_by(&self, cohort: &CoreRecords) -> JsResult<Self> {
        let model = self.0.model();
        let cohort = Checked::new(Rc::clone(&cohort.0), &model.schema)?;
        Ok(Self::of(Resumed::judged(&self.0, &cohort).model().clone()))
    }

    pub fn synthesise(&self, cohort: &CoreRecords, seed: u32) -> JsResult<String> {
        let model = self.0.model();
        let cohort = Checked::new(Rc::clone(&cohort.0), &model.schema)?;
        let rows =
            finish(synthetic::synthesise(model, &cohort, seed.into(), &Progress::default()))?;
        Ok(synthetic::table(&model.schema, rows.view()))
    }

    #[wasm_bindgen(unchecked_return_type = "Headline")]
    pub fn headline(&self, output: usize, prediction: f64) -> JsResult<JsValue> {
        plain(&Headline::new(&self.0.model().schema, output, prediction))
    }

    /// An interval on the response scale, in the page's words.
    pub fn confidence(&self, interval: Ts<Interval>) -> Option<String> {
        Some(narrate::confidence(&self.0.model().schema, interval.to_rust().ok()?)?.to_string())
    }

    /// A contribution on the margin scale, in the page's words.
    pub fn effect(&self, output: usize, contribution: f64) -> String {
        let model = self.0.model();
        let effect = Effect::of(model.link(), model.schema.shown_quantity(output));
        effect.text(contribution).to_string()
    }

    /// A row's values, in the page's words.
    pub fn values(&self, rows: &CoreRecords, row: usize) -> Vec<String> {
        let features = self.0.model().schema.features.iter().enumerate();
        let worded = |(place, feature)| narrate::value(feature, rows.0.value(row, place));
        features.map(worded).map(|value| value.to_string()).collect()
    }
}

impl CoreModel {
    pub(super) fn of(model: Model) -> Self {
        Self(Rc::new(Explainer::new(Rc::new(model))))
    }

    fn read(
        &self,
        bytes: &[u8],
        options: Ts<RecordOptions>,
        cohort: Option<&Records>,
    ) -> JsResult<CoreRecords> {
        let options = RecordOptions { today: Some(super::today()), ..methods::options(options)? };
        if let Some(saved) = SavedResult::recognise(bytes)? {
            let (records, reopened) = saved.reopen(&self.0, &options, cohort)?;
            return Ok(CoreRecords(Rc::new(records), Some(reopened)));
        }
        let records = Records::read_against(self.0.model(), bytes, &options, cohort)?;
        Ok(CoreRecords(Rc::new(records), None))
    }
}

#[wasm_bindgen]
impl CoreRecords {
    #[wasm_bindgen(unchecked_return_type = "Reopened | null")]
    pub fn saved(&self) -> JsResult<JsValue> {
        plain(&self.1)
    }

    #[wasm_bindgen(unchecked_return_type = "Agreement | null")]
    pub fn agreement(&self) -> JsResult<JsValue> {
        plain(&self.0.agreement())
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    #[wasm_bindgen(js_name = unorderedColumns)]
    pub fn unordered_columns(&self) -> Option<Vec<String>> {
        self.0.unordered_columns().map(<[_]>::to_vec)
    }

    /// One cell, as a record would spell it.
    pub fn cell(&self, row: usize, feature: usize) -> String {
        self.0.cell(row, feature)
    }

    pub fn name(&self, row: usize) -> String {
        self.0.name(row).to_string()
    }

    /// `[row][feature]`, with categories as codes and NaN for missing.
    pub fn values(&self) -> Float64Array {
        self.0.to_vec().as_slice().into()
    }

    #[wasm_bindgen(unchecked_return_type = "Finding[]")]
    pub fn findings(&self) -> JsResult<js_sys::Array> {
        self.0.findings().map(|finding| plain(&finding)).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "Question[]")]
    pub fn questions(&self) -> JsResult<JsValue> {
        plain(&self.0.questions())
    }

    #[wasm_bindgen(unchecked_return_type = "ValueSource[]")]
    pub fn sources(&self) -> JsResult<js_sys::Array> {
        self.0.sources().map(|source| plain(&source)).collect()
    }

    #[wasm_bindgen(js_name = asOf)]
    pub fn as_of(&self) -> Option<String> {
        self.0.as_of().map(str::to_owned)
    }

    #[wasm_bindgen(js_name = soundRows)]
    pub fn sound_rows(&self) -> Vec<usize> {
        self.0.sound_rows()
    }

    pub fn select(&self, rows: &[usize]) -> JsResult<Self> {
        Ok(Self(Rc::new(self.0.select(rows)?), None))
    }
}

impl CoreModel {
    /// A program is not asked which of a file's models it means. It is refused until it says.
    fn chosen(model: Model) -> JsResult<Self> {
        model.source.check_chosen()?;
        Ok(Self::of(model))
    }
}
