//! Numbers and dates as the host's `Intl` writes them.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use chrono::{NaiveDate, NaiveTime};
use js_sys::{Array, Date, Function, Intl, Object, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{JsResult, plain};
use crate::words::{self, Conventions, Number, Text};

/// The most that every browser's `Intl` takes.
const MOST_PLACES: usize = 20;

const MOST_REFUSALS: usize = 50;

/// The latest, each after its first wording. One that is on screen can then follow a change of language.
#[derive(Default, Serialize)]
pub struct Refusals(RefCell<VecDeque<(String, Text)>>);

impl Refusals {
    pub fn noted<T>(&self, result: crate::Result<T>) -> JsResult<T> {
        if let Err(error) = &result {
            let mut kept = self.0.borrow_mut();
            kept.truncate(MOST_REFUSALS - 1);
            kept.push_front((error.to_string(), error.text()));
        }
        Ok(result?)
    }
}

struct HostConventions {
    tags: Array,
    dates: Function,
    /// Making a format costs far more than using it.
    numbers: RefCell<HashMap<NumberOptions, Function>>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct NumberOptions {
    style: &'static str,
    unit: &'static str,
    sign_display: &'static str,
    /// `true` would overrule a locale that leaves four digits together, as Spain's does.
    #[serde(skip_serializing_if = "Clone::clone")]
    use_grouping: bool,
    minimum_fraction_digits: usize,
    maximum_fraction_digits: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DateOptions {
    date_style: &'static str,
    time_zone: &'static str,
    calendar: &'static str,
}

/// Words every later result for a BCP 47 tag, such as `en-GB`.
#[wasm_bindgen(js_name = setLocale)]
pub fn set_locale(tag: &str) -> JsResult<()> {
    let tags = Array::of1(&tag.into());
    let language =
        base_name(&tags).ok_or_else(|| JsError::new(&format!("{tag:?} is not a locale.")))?;
    // A month's name cannot be taken for its day, and records are dated in the Gregorian calendar.
    let options = DateOptions { date_style: "medium", time_zone: "UTC", calendar: "gregory" };
    let dates = Intl::DateTimeFormat::new(&tags, &Object::from(plain(&options)?)).format();
    let conventions = HostConventions { tags, dates, numbers: RefCell::default() };
    Ok(words::set_locale(&language, Box::new(conventions))?)
}

/// The tag without its extensions, or `None` if it is malformed.
fn base_name(tags: &Array) -> Option<String> {
    let intl = Reflect::get(&js_sys::global(), &"Intl".into()).ok()?;
    let constructor: Function = Reflect::get(&intl, &"Locale".into()).ok()?.into();
    let locale = Reflect::construct(&constructor, tags).ok()?;
    Reflect::get(&locale, &"baseName".into()).ok()?.as_string()
}

fn formatted(format: &Function, value: &JsValue) -> String {
    format.call1(&JsValue::NULL, value).ok().and_then(|text| text.as_string()).unwrap_or_default()
}

impl HostConventions {
    fn without_exponent(&self, number: Number) -> String {
        let options = NumberOptions {
            // The style "percent" would multiply by 100, and so round again.
            style: if number.is_percent { "unit" } else { "decimal" },
            unit: "percent",
            sign_display: if number.is_signed { "exceptZero" } else { "auto" },
            use_grouping: number.is_grouped,
            minimum_fraction_digits: number.places.min(MOST_PLACES),
            maximum_fraction_digits: number.places.min(MOST_PLACES),
        };
        let mut formats = self.numbers.borrow_mut();
        let format = formats.entry(options).or_insert_with_key(|options| {
            let options = Object::from(plain(options).unwrap_or_default());
            Intl::NumberFormat::new(&self.tags, &options).format()
        });
        // A percent sign is attached, as it is wherever a message has one of its own.
        formatted(format, &number.value.into()).replace("\u{a0}%", "%").replace("\u{202f}%", "%")
    }
}

impl Conventions for HostConventions {
    fn number(&self, number: Number) -> String {
        let Some(exponent) = number.exponent else {
            return self.without_exponent(number).replace('-', "−");
        };
        let mantissa = self.number(Number { exponent: None, is_percent: false, ..number });
        let exponent = self.without_exponent(Number::exact(exponent.into()));
        format!("{mantissa}e{exponent}{}", if number.is_percent { "%" } else { "" })
    }

    fn date(&self, date: NaiveDate) -> String {
        let milliseconds = date.and_time(NaiveTime::MIN).and_utc().timestamp_millis();
        formatted(&self.dates, &Date::new(&(milliseconds as f64).into()))
    }
}
