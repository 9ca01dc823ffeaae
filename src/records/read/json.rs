//! JSON: an object for one patient, or an array of objects, or one object a line.

use std::collections::HashMap;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, Visitor};
use serde_json::{Map, Value};

use super::cells::Cells;
use super::meaning::Specimen;
use super::names::Names;
use super::role::{Role, among, words};
use super::sheet::{HeldRow, Sheet, number_cell};
use crate::format::json;
use crate::order::Order;
use crate::records::notation::Notation;
use crate::records::text::is_unmeasured;
use crate::words::say;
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
        Error::Damaged(cause) => {
            Error::Refused(say!(table_unreadable_json, cause = crate::words::Text::english(cause)))
        }
        other => other,
    }
}

/// The items of an array, or values that follow one another.
pub fn items<T: DeserializeOwned>(text: &str) -> Result<Vec<T>> {
    let items = if text.starts_with('[') { json::read(text) } else { json::read_each(text) };
    items.map_err(in_record)
}

/// An array's items. Any other value stands for an array of one.
pub fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub fn sheet(text: &str, names: &Names) -> Result<Sheet> {
    limits::JSON_VALUES.check(memchr::memchr3_iter(b',', b'[', b'{', text.as_bytes()).count())?;
    let mut objects: Vec<Entries> = items(text)?;
    if let [Entries(only)] = &objects[..] {
        objects = split(only)
            .or_else(|| wrapped(only, names))
            .or_else(|| transposed(only, names))
            .or_else(|| keyed(only, names))
            .unwrap_or(objects);
    }
    let mut grid = Grid::default();
    for Entries(entries) in objects {
        let mut flat = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            flatten(key, value, names, &mut flat);
        }
        grid.add_row(flat)?;
    }
    let rows = [grid.header].into_iter().chain(grid.rows);
    let rows = rows.map(|cells| HeldRow { line: None, cells }).collect();
    Ok(Sheet::held(String::new(), Notation::TYPED, rows))
}

/// Objects as rows, under a header that grows with each new key.
#[derive(Default)]
struct Grid {
    header: Cells,
    /// By a key, and how often its object has had it before.
    columns: HashMap<(String, usize), usize>,
    rows: Vec<Cells>,
}

impl Grid {
    fn add_row(&mut self, entries: Vec<(String, Value)>) -> Result<()> {
        let mut cells = Vec::new();
        let mut repeats = HashMap::new();
        for (key, value) in entries {
            let repeat = *repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
            let column = *self.columns.entry((key, repeat)).or_insert_with_key(|(key, _)| {
                self.header.extend([key]);
                self.header.len() - 1
            });
            let width = limits::COLUMNS.check(column + 1)?;
            limits::CELLS.check_product(&[self.rows.len() + 1, width])?;
            cells.resize(cells.len().max(width), String::new());
            cells[column] = cell(&value);
        }
        // Unlike a spreadsheet's empty row, an object is always a patient.
        if cells.iter().all(String::is_empty) {
            cells = vec!["null".to_owned(); self.header.len().max(1)];
        }
        self.rows.push(cells.iter().collect());
        Ok(())
    }
}

/// Gives each key inside an object a column of its own, so that it is judged as any column is.
fn flatten(key: String, value: Value, names: &Names, flat: &mut Vec<(String, Value)>) {
    let mut fields = match value {
        Value::Object(fields) => fields,
        Value::Array(mut items) if items.len() == 1 => {
            return flatten(key, items.remove(0), names, flat);
        }
        other => return flat.push((key, other)),
    };
    if let Some(amount) = fields.remove("value") {
        // `"crea": {"value": 2.4, "unit": "mg/dL", "status": "final"}`
        let text = with_unit(&amount, &mut fields);
        let beside = beside_value(&key, fields);
        flat.push((key, text.into()));
        // The name must not pass for the feature's own, as `crea result` would.
        flat.extend(beside.into_iter().filter(|(name, _)| !names.knows(name)));
    } else if names.knows(&key) {
        flat.push((key, fields.into()));
    } else if fields.keys().any(|inner| names.knows(inner)) {
        // `"units": {"crea": "umol/L"}` or `"labs": {"crea": 2.4}`
        for (inner, value) in fields {
            // A section's `specimen` or `status` may bear on any of its values.
            let is_general = !names.knows(&inner) && Role::of(&inner).qualifies();
            let name = if is_general { inner } else { format!("{inner} ({key})") };
            flatten(name, value, names, flat);
        }
    } else if is_metadata(&key) {
        flat.extend(fields.into_iter().filter(|(inner, _)| Role::of(inner).qualifies()));
    } else if Role::of(&key).identifies() {
        // `"patient": {"id": 7}`
        flat.extend(fields.into_iter().map(|(inner, value)| (format!("{key} {inner}"), value)));
    } else {
        flat.push((key, fields.into()));
    }
}

/// Takes the unit out of `fields`.
fn with_unit(amount: &Value, fields: &mut Map<String, Value>) -> String {
    let amount = cell(amount);
    let key = fields.keys().find(|key| Role::of(key) == Role::Unit).cloned();
    match key.and_then(|key| fields.remove(&key)) {
        Some(unit) if !is_unmeasured(&amount) => {
            format!("{amount} {}", cell(&unit)).trim_end().to_owned()
        }
        _ => amount,
    }
}

/// A value's other fields, and those of its metadata, each named after its `key`.
fn beside_value(key: &str, fields: Map<String, Value>) -> Vec<(String, Value)> {
    let mut beside = Vec::new();
    for (inner, value) in fields {
        match value {
            Value::Object(deeper) if is_metadata(&inner) => beside.extend(deeper),
            value => beside.push((inner, value)),
        }
    }
    beside.into_iter().map(|(inner, value)| (format!("{key} {inner}"), value)).collect()
}

fn is_metadata(key: &str) -> bool {
    among("meta metadata attributes properties details", &words(key).concat())
}

/// `{"A17": {"age": 78}, "A18": {"age": 51}}`, as pandas writes by index.
fn keyed(entries: &[(String, Value)], names: &Names) -> Option<Vec<Entries>> {
    let (_, first) = entries.first().filter(|_| entries.len() > 1)?;
    let feature = first.as_object()?.keys().find(|key| names.knows(key))?;
    let row = |(id, row): &(String, Value)| {
        row.get(feature).filter(|_| Role::of(id) == Role::Unknown || Role::of(id).identifies())?;
        let Entries(mut own) = Entries::deserialize(row).ok()?;
        own.push(("id".to_owned(), id.as_str().into()));
        Some(Entries(own))
    };
    entries.iter().map(row).collect()
}

/// pandas' `{"columns": [...], "data": [[...]]}`
fn split(entries: &[(String, Value)]) -> Option<Vec<Entries>> {
    let list = |name: &str| entries.iter().find(|(key, _)| key == name)?.1.as_array();
    let columns: Vec<_> = list("columns")?.iter().map(cell).collect();
    let row = |row: &Value| {
        let cells = row.as_array().filter(|cells| cells.len() == columns.len())?;
        Some(Entries(columns.iter().cloned().zip(cells.iter().cloned()).collect()))
    };
    list("data")?.iter().map(row).collect()
}

/// `{"patients": [...]}` or `{"patient": {...}}`. A key beside them that may bear on a value goes to each row.
fn wrapped(entries: &[(String, Value)], names: &Names) -> Option<Vec<Entries>> {
    let has = |name: &str| entries.iter().find(|(key, _)| key == name);
    if let Some((_, patient @ Value::Object(_))) =
        has("patient").filter(|_| has("bedside").is_some())
    {
        return Some(vec![Entries::deserialize(patient).ok()?]);
    }
    let mut tables = entries.iter().filter(|(key, value)| is_table(key, value, names));
    let (name, table) = tables.next().filter(|_| tables.next().is_none())?;
    let is_long = table.is_array()
        && !fields(table).any(|(key, _)| names.knows(key))
        && fields(table).any(|(key, _)| Role::of(key) == Role::Value);
    if !is_long && entries.iter().any(|(key, _)| names.knows(key)) {
        return None;
    }
    let rows = as_list(table);
    let goes_to_rows = |key: &str| match Role::of(key) {
        Role::Patient => is_long || rows.len() == 1,
        role if role.qualifies() => true,
        _ => is_metadata(key) || names.knows(key) || names.companion(key).is_some(),
    };
    let beside: Vec<_> =
        entries.iter().filter(|(key, _)| key != name && goes_to_rows(key)).collect();
    limits::CELLS.check_product(&[rows.len(), beside.len()]).ok()?;
    let row = |row: &Value| {
        let Entries(mut own) = Entries::deserialize(row).ok()?;
        own.extend(beside.iter().copied().filter(|(key, _)| row.get(key).is_none()).cloned());
        Some(Entries(own))
    };
    rows.iter().map(row).collect()
}

/// Of an object, or of all the objects in an array.
fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    as_list(value).iter().filter_map(Value::as_object).flatten()
}

/// Whether an entry holds patients or measures, and its key says nothing about their values.
fn is_table(key: &str, value: &Value, names: &Names) -> bool {
    let names_a_feature = |(key, value): (&String, &Value)| {
        names.knows(key) || value.as_str().is_some_and(|text| names.knows(text))
    };
    !Role::of(key).qualifies()
        && Specimen::among(&words(key)).is_none_or(Specimen::is_blood)
        && !names.knows(key)
        && as_list(value).iter().all(Value::is_object)
        && fields(value).any(names_a_feature)
}

/// pandas' default, `{"age": {"0": 78, "1": 51}}`, or a list for each column.
fn transposed(entries: &[(String, Value)], names: &Names) -> Option<Vec<Entries>> {
    let (_, first) = entries.iter().find(|(key, _)| names.knows(key))?;
    let mut keys: Vec<_> = match first {
        Value::Array(items) => (0..items.len()).map(|place| place.to_string()).collect(),
        Value::Object(items) if !items.contains_key("value") => items.keys().cloned().collect(),
        _ => return None,
    };
    keys.order_by_key(|key| key.parse::<u64>().ok());
    let item = |column: &Value, key: &String| match column {
        Value::Array(items) if items.len() == keys.len() => {
            items.get(key.parse::<usize>().ok()?).cloned()
        }
        Value::Object(items) if items.len() == keys.len() => items.get(key).cloned(),
        _ => None,
    };
    let row = |key| {
        let cells = entries.iter().map(|(name, column)| Some((name.clone(), item(column, key)?)));
        cells.collect::<Option<_>>().map(Entries)
    };
    keys.iter().map(row).collect()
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
        other => other.to_string(),
    }
}
