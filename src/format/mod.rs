//! Encodings of data and numbers. Nothing here knows about models.

pub mod archive;
pub mod budget;
pub mod compact;
pub mod flatbuffer;
pub mod hdf5;
pub mod json;
pub mod label;
pub mod markup;
pub mod number;
pub mod python;
pub mod r;
pub mod scan;
pub mod syntax;
pub mod table;
pub mod ubjson;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// The detector is slow, so it sees only this many bytes from the first that is not ASCII.
const ENCODING_SAMPLE: usize = 32_768;
/// The detector takes its prior from a web domain. With none, a lone `µmol/L` is read as Slovak `ľmol/L`.
const WESTERN_DOMAIN: &[u8] = b"uk";

/// The one place where bytes become text.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.strip_prefix('\u{feff}').unwrap_or(text).into();
    }
    let sample_end = Encoding::ascii_valid_up_to(bytes) + ENCODING_SAMPLE;
    let sample = bytes.get(..sample_end).unwrap_or(bytes);
    // The detector takes "[µV]" for Chinese, since µ and the next letter make one of its characters.
    let is_sign = |byte: &u8| b"\xb0\xb1\xb2\xb3\xb5".contains(byte);
    let is_alone = |pair: &[u8]| pair[0].is_ascii() || is_sign(&pair[0]) && pair[1].is_ascii();
    if sample.windows(2).all(is_alone) && sample.contains(&0xb5) {
        return WINDOWS_1252.decode(bytes).0;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes).0
}

/// The XXH3-128 hash, as `xxhsum -H2` prints it.
pub fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}

/// East Asian keyboards type digits in full-width forms. [`normal_form`] would also make 10³ 103.
pub fn half_width(text: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        other => other,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

/// The one Unicode form in which names and labels are compared: NFKC.
pub fn normal_form(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect() }
}

/// Whether a file is, by its name, the weights that an ONNX model keeps apart.
pub fn is_data(name: &str) -> bool {
    [".onnx.data", ".onnx_data"].iter().any(|end| name.to_ascii_lowercase().ends_with(end))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
}

/// A user's label: `Death` becomes `death`, but `ICU admission`, `HbA1c` and `New York class` stay.
pub fn in_sentence(label: &str) -> String {
    let is_plain = |word: &str| {
        word.chars().count() > 1
            && word.chars().skip(1).all(|c| c.is_lowercase() || "-,:/".contains(c))
    };
    let mut words = label.split(' ');
    let word = words.next().unwrap_or_default();
    let is_capitalised = |next: &str| {
        next.starts_with(char::is_uppercase)
            && is_plain(next.trim_end_matches(|c: char| !c.is_alphanumeric()))
    };
    let is_name = words.next().is_some_and(is_capitalised);
    if is_plain(word) && !is_name {
        word.to_lowercase() + &label[word.len()..]
    } else {
        label.to_owned()
    }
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
