//! What the page's worker calls.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::export::Export;
use super::locale::Refusals;
use super::{JsResult, plain};
use crate::job::Job;
use crate::share::pack::Pack;
use crate::workspace::{
    self, Assessment, Confirmation, OutcomeColumns, Request, Slot, WorkspaceChange,
};

/// How long a job works before another may take a turn. A moved slider waits for this long.
const STEP_MILLISECONDS: f64 = 12.0;

#[wasm_bindgen]
pub fn recognise(name: &str, bytes: &[u8]) -> JsResult<Ts<Slot>> {
    Ok(Slot::recognise(name, bytes).into_ts()?)
}

/// Those whose models open.
#[wasm_bindgen]
pub fn libraries() -> Vec<String> {
    crate::model::read::libraries().into_iter().map(str::to_owned).collect()
}

/// Runs a hand-over page's self-test, and gives the sentences of its facts label.
#[wasm_bindgen(js_name = packLabel)]
pub fn pack_label(bytes: &[u8]) -> JsResult<Vec<String>> {
    let (pack, _) = Pack::open(bytes)?;
    Ok(pack.label.iter().map(ToString::to_string).collect())
}

/// Whether a hand-over page's model is a network on a signal or an image.
#[wasm_bindgen(js_name = packIsNetwork)]
pub fn pack_is_network(bytes: &[u8]) -> JsResult<bool> {
    Ok(Pack::open(bytes)?.0.network.is_some())
}

/// Files that are opened together.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }
}

fn chosen(columns: Option<Ts<OutcomeColumns>>) -> JsResult<OutcomeColumns> {
    Ok(columns.map(|columns| columns.to_rust()).transpose()?.unwrap_or_default())
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace(pub(super) workspace::Workspace, pub(super) Refusals);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&mut self, slot: Ts<Slot>, name: String, bytes: Vec<u8>) -> JsResult<()> {
        self.0.today = Some(super::today());
        self.1.noted(self.0.open(slot.to_rust()?, name, bytes))
    }

    #[wasm_bindgen(js_name = openFiles)]
    pub fn open_files(&mut self, slot: Ts<Slot>, files: Files) -> JsResult<()> {
        self.0.today = Some(super::today());
        self.1.noted(self.0.open_files(slot.to_rust()?, files.0))
    }

    pub fn change(&mut self, change: Ts<WorkspaceChange>) -> JsResult<()> {
        self.1.noted(self.0.change(change.to_rust()?))
    }

    /// Each recent refusal as it was first worded, and as the reader would have it now.
    #[wasm_bindgen(unchecked_return_type = "[string, Text][]")]
    pub fn refusals(&self) -> JsResult<JsValue> {
        plain(&self.1)
    }

    #[wasm_bindgen(js_name = isCohort)]
    pub fn is_cohort(&self, bytes: &[u8]) -> bool {
        self.0.is_cohort(bytes)
    }

    #[wasm_bindgen(unchecked_return_type = "Draft")]
    pub fn draft(&self, confirmation: Option<Ts<Confirmation>>) -> JsResult<JsValue> {
        let confirmation = confirmation.map(super::methods::options).transpose()?;
        plain(&self.0.draft(&confirmation.unwrap_or_default())?)
    }

    #[wasm_bindgen(js_name = checkCard, unchecked_return_type = "CardProblem[]")]
    pub fn check_card(&self, bytes: &[u8]) -> JsResult<JsValue> {
        plain(&self.0.check_card(bytes))
    }

    #[wasm_bindgen(unchecked_return_type = "Card")]
    pub fn confirmed(&self, confirmation: Ts<Confirmation>) -> JsResult<JsValue> {
        plain(&self.0.confirmed(&super::methods::options(confirmation)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Overview")]
    pub fn overview(&self) -> JsResult<JsValue> {
        plain(&self.0.overview())
    }

    pub fn assess(&self, request: Ts<Request>) -> JsResult<Ts<Assessment>> {
        Ok(self.1.noted(self.0.assess(&request.to_rust()?))?.into_ts()?)
    }

    #[wasm_bindgen(js_name = fromPack)]
    pub fn from_pack(bytes: &[u8]) -> JsResult<Self> {
        Ok(Self(workspace::Workspace::from_pack(bytes)?, Refusals::default()))
    }

    #[wasm_bindgen(unchecked_return_type = "Wording")]
    pub fn wording(&self, language: &str) -> JsResult<JsValue> {
        plain(&self.0.wording(language)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Review")]
    pub fn review(&self, columns: Option<Ts<OutcomeColumns>>) -> JsResult<JsValue> {
        plain(&self.0.review(&chosen(columns)?)?)
    }

    pub fn pack(
        &self,
        consent: Option<String>,
        columns: Option<Ts<OutcomeColumns>>,
    ) -> JsResult<Work> {
        Ok(Work::of(self.0.pack(consent, &chosen(columns)?)?, |pack| {
            Ok(js_sys::Uint8Array::from(&pack.to_bytes()?[..]).into())
        }))
    }

    pub fn export(&self, of_cohort: bool) -> JsResult<Export> {
        let (export, setup) = self.0.export(of_cohort)?;
        Ok(Export { export, setup })
    }
}

/// A job, whatever its result.
#[wasm_bindgen]
pub struct Work(Box<dyn FnMut() -> JsResult<JsValue>>);

impl Work {
    pub(super) fn of<T: 'static>(
        mut job: Job<crate::Result<T>>,
        convert: fn(T) -> JsResult<JsValue>,
    ) -> Self {
        Self(Box::new(move || {
            let deadline = js_sys::Date::now() + STEP_MILLISECONDS;
            loop {
                if let Some(result) = job.step() {
                    return convert(result?);
                }
                if js_sys::Date::now() >= deadline {
                    return Ok(job.progress().into());
                }
            }
        }))
    }
}

#[wasm_bindgen]
impl Work {
    /// Works for a moment. It gives the progress from 0 to 1, or at last the result.
    pub fn step(&mut self) -> JsResult<JsValue> {
        self.0()
    }
}
