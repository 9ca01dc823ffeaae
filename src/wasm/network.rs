//! What only a network on a signal or an image needs of the workspace.

use js_sys::{Array, Float32Array, Float64Array, Object};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::methods::{options, set};
use super::page::{Work, Workspace};
use super::{JsResult, plain};
use crate::network;
use crate::workspace::{self, AttributeOptions, Request};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export interface CoreMaps {
    values: Float32Array;
    shape: number[];
    others: Float32Array[];
    gap: Float64Array;
    error: Float64Array;
    output: number;
    provenance: Provenance;
}";

#[wasm_bindgen(js_name = isNetwork)]
pub fn is_network(model: &[u8], card: Option<Vec<u8>>) -> bool {
    workspace::is_network(model, card.as_deref())
}

/// Whether a dropped file is one of those that go together.
#[wasm_bindgen(js_name = networkFile, unchecked_return_type = "'weights' | 'recording' | undefined")]
pub fn network_file(name: &str, bytes: &[u8]) -> Option<String> {
    if crate::format::is_data(name) {
        return Some("weights".to_owned());
    }
    workspace::is_a_recording(name, bytes).then(|| "recording".to_owned())
}

#[wasm_bindgen]
impl Workspace {
    /// It shares the graph and the work that is kept.
    pub fn copy(&self) -> Self {
        Self(self.0.clone(), Default::default())
    }

    #[wasm_bindgen(js_name = scoreCase)]
    pub fn score_case(&self, request: Ts<Request>) -> JsResult<Work> {
        Ok(Work::of(self.0.score_case(&options(request)?), |()| Ok(JsValue::NULL)))
    }

    #[wasm_bindgen(js_name = sharedPath)]
    pub fn shared_path(&self, request: Ts<Request>) -> JsResult<SharedPath> {
        Ok(SharedPath(self.0.shared_path(&options(request)?)?))
    }

    /// The other's record becomes this one's reference cases.
    #[wasm_bindgen(js_name = setCohortOf)]
    pub fn set_cohort_of(&mut self, other: &Self) -> JsResult<()> {
        Ok(self.0.take_reference_from(&other.0)?)
    }

    #[wasm_bindgen(js_name = keepAnswers)]
    pub fn keep_answers(&mut self, ids: Vec<String>, choices: Vec<String>) -> JsResult<()> {
        Ok(self.0.keep_answers(ids.into_iter().zip(choices).collect())?)
    }

    #[wasm_bindgen(js_name = selectCases)]
    pub fn select_cases(&mut self, rows: &[usize]) -> JsResult<()> {
        Ok(self.0.select_cases(rows)?)
    }

    #[wasm_bindgen(js_name = caseName)]
    pub fn case_name(&self, row: usize) -> String {
        self.0.case_name(row).unwrap_or_default().to_string()
    }

    #[wasm_bindgen(js_name = networkInfo, unchecked_return_type = "NetworkInfo")]
    pub fn network_info(&self) -> JsResult<JsValue> {
        plain(&self.0.network_info()?)
    }

    #[wasm_bindgen(js_name = caseFindings, unchecked_return_type = "Finding[]")]
    pub fn case_findings(&self) -> JsResult<JsValue> {
        plain(&self.0.case_findings()?)
    }

    #[wasm_bindgen(unchecked_return_type = "CoreMaps")]
    pub fn attribute(&self, request: Ts<Request>, asked: Ts<AttributeOptions>) -> JsResult<Object> {
        let maps = self.0.attribute(&options(request)?, &options(asked)?)?;
        let flat = |values: &Vec<f32>| JsValue::from(Float32Array::from(&values[..]));
        let result = Object::new();
        set(&result, "values", flat(&maps.values));
        set(&result, "shape", plain(&maps.shape)?);
        set(&result, "others", maps.others.iter().map(flat).collect::<Array>().into());
        set(&result, "gap", Float64Array::from(&maps.gap[..]).into());
        set(&result, "error", Float64Array::from(&maps.error[..]).into());
        set(&result, "output", plain(&maps.output)?);
        set(&result, "provenance", plain(&maps.provenance)?);
        Ok(result)
    }
}

/// The steps of a case's default map, to be dealt out among workers.
#[wasm_bindgen]
pub struct SharedPath(network::SharedPath);

#[wasm_bindgen]
impl SharedPath {
    pub fn setup(&self) -> JsResult<Vec<u8>> {
        Ok(self.0.setup()?)
    }

    /// The milliseconds that are left on one thread, as estimated from the model's size.
    pub fn cost(&self) -> f64 {
        self.0.milliseconds()
    }

    /// The positions that are wanted now. There are none once it is finished.
    #[wasm_bindgen(js_name = next)]
    pub fn next_positions(&self) -> Vec<f64> {
        self.0.next_positions()
    }

    pub fn accept(&self, position: f64, result: &[f32]) -> JsResult<()> {
        Ok(self.0.accept(position, result)?)
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

#[wasm_bindgen]
pub struct PathWorker(network::PathWorker);

#[wasm_bindgen]
impl PathWorker {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &[u8]) -> JsResult<Self> {
        Ok(Self(network::PathWorker::new(setup)?))
    }

    pub fn at(&self, position: f64) -> JsResult<Vec<f32>> {
        Ok(self.0.at(position)?)
    }
}
