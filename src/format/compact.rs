//! Bedside's own values as bytes or text, with every bit of every number. Only the release that wrote
//! them reads them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

fn unreadable(error: impl ToString) -> Error {
    Error::Unsupported(format!(
        "This copy of the page is damaged ({}). Get a new one.",
        error.to_string()
    ))
}

pub fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).map_err(unreadable)
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(unreadable)
}

pub fn to_text(value: &impl Serialize) -> Result<String> {
    Ok(STANDARD.encode(to_bytes(value)?))
}

pub fn from_text<T: DeserializeOwned>(text: &str) -> Result<T> {
    from_bytes(&STANDARD.decode(text).map_err(unreadable)?)
}

/// For a value whose shape only a self-describing format can hold.
pub mod as_json {
    use serde::de::{DeserializeOwned, Error};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        value: &impl Serialize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&crate::format::json::write(value))
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(Error::custom)
    }
}
