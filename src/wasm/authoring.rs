//! What the author's steps on the page call, beside the draft.

use std::collections::BTreeSet;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::page::Workspace;
use super::{JsResult, plain};
use crate::schema::measure::Measure;
use crate::schema::unit;
use crate::share::pack::Pack;
use crate::share::preview;
use crate::workspace::Reshape;

/// Those in which an outcome or a follow-up is counted.
const TIMES: [&str; 5] = ["a", "mo", "wk", "d", "h"];

/// Each common unit's UCUM code, with the spelling that people know it by.
#[wasm_bindgen(js_name = unitSpellings, unchecked_return_type = "[string, string][]")]
pub fn unit_spellings() -> JsResult<JsValue> {
    let scales = Measure::all().iter().flat_map(Measure::scales);
    let codes: BTreeSet<_> = scales.filter_map(|scale| scale.unit).chain(TIMES).collect();
    let named = codes.into_iter().map(|code| (code, unit::name(code)));
    plain(&named.filter(|(_, name)| !name.is_empty()).collect::<Vec<_>>())
}

/// A record for the preview of a hand-over page, as CSV, if one can be invented.
#[wasm_bindgen(js_name = previewPatient)]
pub fn preview_patient(pack: &[u8]) -> JsResult<Option<String>> {
    let (pack, model) = Pack::open(pack)?;
    if pack.network.is_some() {
        return Ok(None);
    }
    Ok(preview::patient(&model, pack.group.as_deref()))
}

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(unchecked_return_type = "Card")]
    pub fn reshaped(&self, card: &[u8], edit: Ts<Reshape>) -> JsResult<JsValue> {
        plain(&self.1.noted(self.0.reshaped(card, edit.to_rust()?))?)
    }
}
