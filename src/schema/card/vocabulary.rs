//! The codes or tokens that a network knows, each at its index.

use std::ops::Deref;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// Several times the largest in use.
const MOST_ENTRIES: usize = 1_000_000;

/// An index that stands for nothing has an empty entry. Clones share the list.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Vocabulary(Arc<[String]>);

impl Deref for Vocabulary {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl From<Vec<String>> for Vocabulary {
    fn from(entries: Vec<String>) -> Self {
        Self(entries.into())
    }
}

impl Serialize for Vocabulary {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(to)
    }
}

impl<'de> Deserialize<'de> for Vocabulary {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::try_from(Value::deserialize(from)?).map_err(D::Error::custom)
    }
}

impl TryFrom<Value> for Vocabulary {
    type Error = &'static str;

    fn try_from(given: Value) -> Result<Self, Self::Error> {
        let mut entries = Vec::new();
        match given {
            Value::Array(list) => {
                for entry in list {
                    // As a number, 428.0 could not be told from 428.
                    let Value::String(entry) = entry else {
                        return Err("each entry of a vocabulary must be in quotes");
                    };
                    entries.push(entry);
                }
            }
            Value::Object(indices) => {
                for (entry, index) in indices {
                    let index = index.as_u64().filter(|&index| index < MOST_ENTRIES as u64);
                    let index = index.ok_or("an index must be a whole number below a million")?;
                    entries.resize(entries.len().max(index as usize + 1), String::new());
                    if !std::mem::replace(&mut entries[index as usize], entry).is_empty() {
                        return Err("two entries of the vocabulary have the same index");
                    }
                }
            }
            _ => return Err("a vocabulary is a list, or an index for each entry"),
        }
        Ok(entries.into())
    }
}

#[cfg(test)]
impl schemars::JsonSchema for Vocabulary {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Vocabulary".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [
            { "type": "array", "items": { "type": "string" } },
            { "type": "object", "additionalProperties": { "type": "integer", "minimum": 0 } },
        ] })
    }
}
