//! JSON: an object for one patient, or an array of objects, or one object a line.

use std::collections::HashMap;

use csv::StringRecord;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::names::{Names, UNIT_HEADERS};
use super::sheet::{Sheet, number_cell};
use crate::format::json;
use crate::records::notation::Notation;
use crate::{Error, Result, limits};

pub fn is_json(text: &str) -> bool {
    text.starts_with('{')
        || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}

/// An object's entries in order, with any repeated key, which a map would silently drop.
struct Entries(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object for each patient")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// A fault in a record's JSON, which [`json::read`] would blame on a model.
pub fn in_record(error: Error) -> Error {
    match error {
        Error::Damaged(cause) => Error::Records(format!(
            "The JSON cannot be read: {cause}. Correct it, or save it again."
        )),
        other => other,
    }
}

pub fn sheet(text: &str, names: &Names) -> Result<Sheet<'static>> {
    limits::JSON_VALUES.check(memchr::memchr3_iter(b',', b'[', b'{', text.as_bytes()).count())?;
    let mut objects =
        if text.starts_with('[') { json::read(text) } else { json::read_each::<Entries>(text) }
            .map_err(in_record)?;
    if let [Entries(only)] = &objects[..] {
        objects = wrapped(only, names).or_else(|| transposed(only, names)).unwrap_or(objects);
    }
    let (mut header, mut columns, mut rows) = (StringRecord::new(), HashMap::new(), Vec::new());
    for Entries(entries) in objects {
        let (mut cells, mut repeats) = (Vec::new(), HashMap::new());
        for (key, value) in entries.into_iter().flat_map(with_units_apart) {
            let repeat = *repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
            let column = *columns.entry((key, repeat)).or_insert_with_key(|(key, _)| {
                header.push_field(key);
                header.len() - 1
            });
            limits::CELLS.check_product(&[rows.len() + 1, limits::COLUMNS.check(column + 1)?])?;
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = cell(&value);
        }
        // Unlike a spreadsheet's empty row, an object is always a patient.
        rows.push((
            None,
            if cells.iter().all(String::is_empty) {
                StringRecord::from(vec!["null"; header.len().max(1)])
            } else {
                cells.into()
            },
        ));
    }
    rows.insert(0, (None, header));
    Ok(Sheet::held(String::new(), Notation::TYPED, rows))
}

/// `"units": {"bili": "umol/L"}` as a column of units for each.
fn with_units_apart((key, value): (String, Value)) -> Vec<(String, Value)> {
    match value {
        Value::Object(units) if key.eq_ignore_ascii_case("units") => {
            units.into_iter().map(|(name, unit)| (name + " unit", unit)).collect()
        }
        _ => vec![(key, value)],
    }
}

/// `{"patients": [...]}` or `{"patient": {...}}`
fn wrapped(entries: &[(String, Value)], names: &Names) -> Option<Vec<Entries>> {
    let names_a_feature = |(key, value): (&String, &Value)| {
        names.knows(key) || value.as_str().is_some_and(|text| names.knows(text))
    };
    let mut tables = entries
        .iter()
        .map(|(_, value)| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
        .filter(|rows| {
            rows.iter().all(Value::is_object)
                && rows.iter().filter_map(Value::as_object).flatten().any(names_a_feature)
        });
    let rows = match entries.iter().find(|(key, _)| key == "patient") {
        Some((_, patient @ Value::Object(_)))
            if entries.iter().any(|(key, _)| key == "bedside") =>
        {
            std::slice::from_ref(patient)
        }
        _ => tables.next().filter(|_| {
            tables.next().is_none() && !entries.iter().any(|(key, _)| names.knows(key))
        })?,
    };
    rows.iter().map(|row| Entries::deserialize(row).ok()).collect()
}

/// pandas' default, `{"age": {"0": 78, "1": 51}}`, or a list for each column.
fn transposed(entries: &[(String, Value)], names: &Names) -> Option<Vec<Entries>> {
    let (_, first) = entries.iter().find(|(key, _)| names.knows(key))?;
    let mut keys: Vec<_> = match first {
        Value::Array(items) => (0..items.len()).map(|place| place.to_string()).collect(),
        Value::Object(items) if !items.contains_key("value") => items.keys().cloned().collect(),
        _ => return None,
    };
    keys.sort_by_key(|key| key.parse::<u64>().ok());
    let item = |column: &Value, key: &String| match column {
        Value::Array(items) if items.len() == keys.len() => {
            items.get(key.parse::<usize>().ok()?).cloned()
        }
        Value::Object(items) if items.len() == keys.len() => items.get(key).cloned(),
        _ => None,
    };
    keys.iter()
        .map(|key| {
            entries
                .iter()
                .map(|(name, column)| Some((name.clone(), item(column, key)?)))
                .collect::<Option<_>>()
                .map(Entries)
        })
        .collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            number_cell(number.as_f64().unwrap_or(f64::NAN))
        }
        // R's jsonlite writes every value as a list.
        Value::Array(items) if items.len() == 1 => cell(&items[0]),
        Value::Object(fields) if fields.contains_key("value") => {
            let text = |keys: &[&str]| {
                fields
                    .iter()
                    .find(|(key, _)| keys.contains(&key.to_lowercase().as_str()))
                    .and_then(|(_, text)| text.as_str())
                    .unwrap_or_default()
            };
            match cell(&value["value"]) {
                amount if amount.is_empty() => amount,
                amount => format!("{}{amount} {}", text(&["comparator"]), text(&UNIT_HEADERS))
                    .trim_end()
                    .to_owned(),
            }
        }
        other => other.to_string(),
    }
}
