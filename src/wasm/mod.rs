//! The bindings: the only code that knows JavaScript.

mod api;
mod authoring;
mod canvas;
mod command;
mod export;
mod locale;
mod methods;
mod network;
mod page;
mod panic;
mod saved;

use serde::Serialize;
use wasm_bindgen::prelude::*;

type JsResult<T> = Result<T, JsError>;

/// A fresh seed from the device's random source. Results are repeatable until one is asked for.
#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> JsResult<u32> {
    getrandom::u32().map_err(|error| JsError::new(&error.to_string()))
}

/// By the device's clock and time zone.
fn today() -> String {
    let now = js_sys::Date::new_0();
    format!("{:04}-{:02}-{:02}", now.get_full_year(), now.get_month() + 1, now.get_date())
}

/// Plain objects and arrays, with null for what is absent.
fn plain(value: &impl Serialize) -> JsResult<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
