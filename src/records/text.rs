//! What a cell's text can mean, whatever its feature.

pub use crate::format::label::{folded, is_typed, pandas_truth, truth};

/// How R, pandas, SQL, SAS and spreadsheets write a missing value.
const MISSING: [&str; 10] = ["", "na", "n/a", "nan", "null", "none", "<na>", "#n/a", ".", "\\n"];

pub fn is_missing(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit())
        && MISSING.iter().any(|m| m.eq_ignore_ascii_case(text))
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
    let (name, unit) = match header.trim() {
        text if text.ends_with(')') => text[..text.len() - 1].rsplit_once('(')?,
        // A UCUM code may have brackets of its own.
        text if text.ends_with(']') => text[..text.len() - 1].split_once('[')?,
        text => text.rsplit_once(',')?,
    };
    Some((name.trim(), unit.trim()))
}
