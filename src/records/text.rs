//! What a cell's text can mean, whatever its feature.

use crate::format::half_width;

/// How R, pandas, SQL, SAS and spreadsheets write a missing value.
const MISSING: [&str; 10] = ["", "na", "n/a", "nan", "null", "none", "<na>", "#n/a", ".", "\\n"];

pub fn is_missing(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit())
        && MISSING.iter().any(|m| m.eq_ignore_ascii_case(text))
}

fn among(words: [&str; 2], text: &str) -> Option<f64> {
    words.iter().position(|word| word.eq_ignore_ascii_case(text)).map(|truth| truth as f64)
}

pub fn pandas_truth(text: &str) -> Option<f64> {
    among(["false", "true"], text)
}

pub fn truth(text: &str) -> Option<f64> {
    pandas_truth(text).or_else(|| among(["no", "yes"], text)).or_else(|| among(["n", "y"], text))
}

/// Whether a label was no text to the training library, so that its spelling is the CSV's doing.
pub fn is_typed(text: &str) -> bool {
    text.parse::<f64>().is_ok() || pandas_truth(text).is_some() || is_interval(text)
}

fn is_interval(text: &str) -> bool {
    text.starts_with(['(', '[']) && text.ends_with([')', ']'])
}

/// Without case or extra spaces, and with `2.0` as `2`: pandas writes that when a column has gaps.
pub fn folded(label: &str) -> String {
    let label = half_width(label).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    if let Some(number) = label.parse().ok().filter(|n: &f64| n.is_finite() && label.contains("e-"))
    {
        return number.to_string();
    }
    if is_interval(&label) {
        return label.replace(".0,", ",").replace(".0]", "]").replace(".0)", ")");
    }
    match label.strip_suffix(".0") {
        Some(whole) if whole.parse::<i64>().is_ok() => whole.to_owned(),
        _ => label,
    }
}

/// `10 mmol/L` as its number and its unit.
pub fn split_unit(text: &str) -> Option<(&str, &str)> {
    let in_number = |c: char| c.is_ascii_digit() || ".,+-−'’".contains(c) || c.is_whitespace();
    let (number, unit) = text.split_at(text.find(|c| !in_number(c))?);
    // In `7.5 10*9/L`, the 10 belongs to the unit.
    let at = if unit.starts_with(['*', '^']) { number.rfind(' ')? } else { number.len() };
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
