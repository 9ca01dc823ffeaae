//! What the page's worker calls.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::export::Export;
use super::{JsResult, plain};
use crate::job::Job;
use crate::model::TreeChoice;
use crate::workspace::{self, Assessment, Panel, Request, Slot};

/// How long a job works before the worker looks for messages.
const STEP_MILLISECONDS: f64 = 30.0;

#[wasm_bindgen]
pub fn recognise(bytes: &[u8]) -> JsResult<Ts<Slot>> {
    Ok(Slot::recognise(bytes).into_ts()?)
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace(workspace::Workspace);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&mut self, slot: Ts<Slot>, name: String, bytes: Vec<u8>) -> JsResult<()> {
        Ok(self.0.open(slot.to_rust()?, name, bytes)?)
    }

    pub fn close(&mut self, slot: Ts<Slot>) -> JsResult<()> {
        Ok(self.0.close(slot.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = chooseTrees)]
    pub fn choose_trees(&mut self, trees: Ts<TreeChoice>) -> JsResult<()> {
        Ok(self.0.choose_trees(trees.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = confirmOrder)]
    pub fn confirm_order(&mut self, columns: Option<Vec<String>>) -> JsResult<()> {
        Ok(self.0.confirm_order(columns)?)
    }

    #[wasm_bindgen(js_name = chooseDate)]
    pub fn choose_date(&mut self, date: Option<String>) -> JsResult<()> {
        Ok(self.0.choose_date(date)?)
    }

    #[wasm_bindgen(js_name = matchColumns)]
    pub fn match_columns(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Record<string, string>")] columns: JsValue,
    ) -> JsResult<()> {
        Ok(self.0.match_columns(serde_wasm_bindgen::from_value(columns)?)?)
    }

    #[wasm_bindgen(js_name = isCohort)]
    pub fn is_cohort(&self, bytes: &[u8]) -> bool {
        self.0.is_cohort(bytes)
    }

    #[wasm_bindgen(unchecked_return_type = "Draft")]
    pub fn draft(&self) -> JsResult<JsValue> {
        plain(&self.0.draft()?)
    }

    #[wasm_bindgen(unchecked_return_type = "Overview")]
    pub fn overview(&self) -> JsResult<JsValue> {
        plain(&self.0.overview())
    }

    pub fn assess(&self, request: Ts<Request>) -> JsResult<Ts<Assessment>> {
        Ok(self.0.assess(&request.to_rust()?)?.into_ts()?)
    }

    pub fn reasons(&self, request: Ts<Request>) -> JsResult<PanelJob> {
        Ok(PanelJob(self.0.reasons(&request.to_rust()?)?))
    }

    pub fn export(&self) -> JsResult<Export> {
        let (export, brief) = self.0.export()?;
        Ok(Export(export, brief))
    }

    #[wasm_bindgen(js_name = crossCheck)]
    pub fn cross_check(&self, request: Ts<Request>) -> JsResult<PanelJob> {
        Ok(PanelJob(self.0.cross_check(&request.to_rust()?)?))
    }
}

#[wasm_bindgen]
pub struct PanelJob(Job<crate::Result<Panel>>);

#[wasm_bindgen]
impl PanelJob {
    /// Works for a moment. The last step gives the panel.
    pub fn step(&mut self) -> JsResult<Option<Ts<Panel>>> {
        let deadline = js_sys::Date::now() + STEP_MILLISECONDS;
        loop {
            if let Some(panel) = self.0.step() {
                return Ok(Some(panel?.into_ts()?));
            }
            if js_sys::Date::now() >= deadline {
                return Ok(None);
            }
        }
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}
