//! Encodings of data and numbers. Nothing here knows about models.

pub mod archive;
pub mod budget;
pub mod flatbuffer;
pub mod json;
pub mod number;
pub mod protobuf;
pub mod python;
pub mod ubjson;

use std::borrow::Cow;

/// UTF-8, or the encoding that a byte-order mark names.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
}

/// A value in a training table.
#[derive(Debug, Clone, PartialEq)]
pub enum Datum {
    Missing,
    Number(f64),
    Text(String),
}

impl Datum {
    pub fn number(number: f64) -> Self {
        if number.is_nan() { Self::Missing } else { Self::Number(number) }
    }

    /// As pandas writes it to a CSV.
    pub fn truth(value: bool) -> Self {
        Self::Text(if value { "True" } else { "False" }.to_owned())
    }

    /// As a record would spell it.
    pub fn label(&self) -> String {
        match self {
            Self::Missing => String::new(),
            Self::Number(number) => number::exact(*number),
            Self::Text(text) => text.clone(),
        }
    }
}
