//! What a cell's text can mean, whatever its feature.

pub use crate::format::label::{folded, is_typed, pandas_truth, truth};

/// How R, pandas, SQL, SAS and spreadsheets write a missing value.
const MISSING: [&str; 10] = ["", "na", "n/a", "nan", "null", "none", "<na>", "#n/a", ".", "\\n"];
/// How people, Weka, SPSS and HL7 do.
const ALSO_MISSING: [&str; 10] =
    ["?", "(blank)", "n.a.", "(null)", "<null>", "#null!", "unk", "nask", "asku", "navu"];
/// In place of a number these are gaps too, though any of them could be a category.
const UNMEASURED: [&str; 23] = [
    "unknown",
    "missing",
    "not done",
    "not performed",
    "not tested",
    "not measured",
    "not recorded",
    "not available",
    "not asked",
    "not known",
    "not applicable",
    "nk",
    "n/k",
    "ni",
    "nav",
    "msk",
    "desconocido",
    "no consta",
    "no realizado",
    "sin dato",
    "sin datos",
    "sin medir",
    "sin registrar",
];

fn is_among(words: &[&str], text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit())
        && words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn is_missing_to_libraries(text: &str) -> bool {
    is_among(&MISSING, text)
}

pub fn is_missing(text: &str) -> bool {
    // SAS and Stata have a missing value for each letter.
    let is_lettered = matches!(text.as_bytes(), [b'.', b'a'..=b'z' | b'A'..=b'Z' | b'_']);
    is_lettered || is_among(&MISSING, text) || is_among(&ALSO_MISSING, text)
}

pub fn is_unmeasured(text: &str) -> bool {
    is_missing(text) || is_among(&UNMEASURED, text)
}

/// A gap, or a negative test: see [`super::dash`].
pub fn is_dash(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| matches!(c, '-' | '–' | '—' | '−'))
}

/// Yes or no, also as forms and tests put it.
pub fn yes_or_no(text: &str) -> Option<f64> {
    let words = [
        ["unchecked", "checked"],
        ["negative", "positive"],
        ["neg", "pos"],
        ["absent", "present"],
        ["no", "sí"],
        ["no", "SÍ"],
        ["no", "si"],
        ["falso", "verdadero"],
        ["negativo", "positivo"],
        ["nein", "ja"],
        ["non", "oui"],
    ];
    let place = |pair: &[&str; 2]| pair.iter().position(|word| word.eq_ignore_ascii_case(text));
    truth(text)
        .or_else(|| words.iter().find_map(place).map(|place| place as f64))
        .or((text == "+").then_some(1.0))
}

/// `10 mmol/L` as its number and its unit.
pub fn split_unit(text: &str) -> Option<(&str, &str)> {
    let in_number = |c: char| c.is_ascii_digit() || ".,+-−'’".contains(c) || c.is_whitespace();
    let (number, unit) = text.split_at(text.find(|c| !in_number(c))?);
    // In `7.5 10*9/L`, the 10 belongs to the unit.
    let is_power = unit.starts_with(['*', '^', '³', '⁶', '⁹', '¹'])
        || (number.ends_with(" 10") && unit.starts_with(['e', 'E']));
    let at = if is_power { number.rfind(' ')? } else { number.len() };
    (at > 0).then(|| (text[..at].trim(), text[at..].trim()))
}

/// `Creatinine (µmol/L)` as its name and what may be its unit.
pub fn split_header(header: &str) -> Option<(&str, &str)> {
    let header = header.trim();
    let (name, unit) = if let Some(text) = header.strip_suffix([')', '）']) {
        text.rsplit_once(['(', '（'])?
    } else if let Some(text) = header.strip_suffix([']', '］']) {
        // A UCUM code may have brackets of its own.
        text.split_once(['[', '［'])?
    } else {
        header.rsplit_once([',', '，'])?
    };
    Some((name.trim(), unit.trim()))
}
