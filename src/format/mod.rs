//! Encodings of data and numbers. Nothing here knows about models.

pub mod json;
pub mod number;
pub mod ubjson;

use std::borrow::Cow;

/// UTF-8, or the encoding that a byte-order mark names.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
