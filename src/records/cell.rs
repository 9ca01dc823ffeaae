//! One cell's text as one feature's value.

use std::borrow::Cow;
use std::collections::HashMap;

use super::RecordOptions;
use super::finding::{CellFault, Flaw, Problem};
use super::notation::{Notation, Reading};
use crate::format::capitalised;
use crate::schema::{Feature, Kind, Schema, Unseen};

/// How R, pandas, SQL, SAS and spreadsheets write a missing value.
const MISSING: [&str; 10] = ["", "na", "n/a", "nan", "null", "none", "<na>", "#n/a", ".", "\\n"];

pub fn is_missing(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit())
        && MISSING.iter().any(|m| m.eq_ignore_ascii_case(text))
}

pub struct CellReader<'a> {
    schema: &'a Schema,
    labels: Vec<Labels<'a>>,
    notation: Notation,
    options: RecordOptions,
}

impl<'a> CellReader<'a> {
    pub fn new(schema: &'a Schema, notation: Notation, options: RecordOptions) -> Self {
        Self {
            schema,
            labels: schema.features.iter().map(Labels::new).collect(),
            notation,
            options,
        }
    }

    /// NaN, with a new entry in `flaws`, if the cell cannot be used.
    pub fn read(&self, row: usize, feature: usize, text: &str, flaws: &mut Vec<Flaw>) -> f64 {
        let mut note = |fault| {
            let problem = Problem::Cell { text: text.trim().into(), fault };
            flaws.push(Flaw { row: Some(row), feature: Some(feature), problem });
        };
        match self.value(feature, text, &mut note) {
            Ok(value) if value.is_nan() && self.schema.features[feature].required => {
                note(CellFault::Required)
            }
            Ok(value) => return value,
            Err(fault) => note(fault),
        }
        f64::NAN
    }

    fn value(
        &self,
        index: usize,
        raw: &str,
        note: &mut dyn FnMut(CellFault),
    ) -> Result<f64, CellFault> {
        let (feature, text) = (&self.schema.features[index], raw.trim());
        let unchecked = self.options.unchecked;
        let unseen = |other: f64, fault| match feature.unseen {
            Unseen::Other if unchecked => Ok(other),
            Unseen::Missing if unchecked => Ok(f64::NAN),
            _ => Err(fault),
        };
        match &feature.kind {
            Kind::Unused => Ok(f64::NAN),
            // Labels come first: a category may really be called "None".
            Kind::Category { .. } => match self.labels[index].find(raw, unchecked) {
                Some(code) => Ok(code as f64),
                None if is_missing(text) => Ok(f64::NAN),
                None => unseen(Unseen::CODE, CellFault::UnknownCategory),
            },
            Kind::Label { hashes } if hashes.knows(raw) => Ok(hashes.value(raw)),
            Kind::Label { hashes } => {
                let folded = folded(text);
                // A boolean is hashed as 1 or 0.
                let truth =
                    pandas_truth(text).map_or_else(|| text.to_owned(), |truth| truth.to_string());
                let spellings =
                    [text.to_owned(), capitalised(&folded), folded.to_uppercase(), folded, truth];
                match spellings.iter().find(|label| hashes.knows(label)) {
                    Some(label) if !unchecked || is_typed(text) => Ok(hashes.value(label)),
                    // A split may name only one of a boolean's two values.
                    _ if pandas_truth(text).is_some()
                        && (hashes.knows("0") || hashes.knows("1")) =>
                    {
                        Ok(hashes.value(&spellings[4]))
                    }
                    _ if text.is_empty() || (hashes.complete && is_missing(text)) => Ok(f64::NAN),
                    _ if unchecked => Ok(hashes.value(raw)),
                    _ if hashes.complete => Err(CellFault::UnknownCategory),
                    _ => {
                        note(CellFault::UnlistedLabel);
                        Ok(hashes.value(text))
                    }
                }
            }
            _ if is_missing(text) => Ok(f64::NAN),
            Kind::Code { codes } => {
                match (
                    pandas_truth(text)
                        .map_or_else(|| self.number(text, note), Ok)
                        .map_err(|_| CellFault::NotACode)?,
                    codes,
                ) {
                    (code, _) if code.is_nan() => Ok(code),
                    (code, Some(codes))
                        if codes.binary_search_by(|c| c.total_cmp(&(code + 0.0))).is_ok() =>
                    {
                        Ok(code)
                    }
                    // The training table held `f32`.
                    (code, Some(codes)) if codes.contains(&f64::from(code as f32)) => {
                        Ok((code as f32).into())
                    }
                    (code, _) if code.fract() != 0.0 => Err(CellFault::NotACode),
                    (code, None) if code >= 0.0 => Ok(code),
                    (code, _) => unseen(code, CellFault::UnknownCode),
                }
            }
            Kind::Flag | Kind::Number => {
                // Most files do not say which columns were boolean, so pandas' spelling is always taken.
                let truth = pandas_truth(text)
                    .or_else(|| yes_or_no(text).filter(|_| feature.kind == Kind::Flag));
                let value = truth.map_or_else(|| self.number(text, note), Ok)?;
                match feature.card.possible {
                    Some([low, high]) if !unchecked && (value < low || value > high) => {
                        Err(CellFault::Impossible)
                    }
                    _ => Ok(value),
                }
            }
        }
    }

    fn number(&self, text: &str, note: &mut dyn FnMut(CellFault)) -> Result<f64, CellFault> {
        match self.notation.read(&half_width(text)) {
            Reading::Number(value) if (value as f32).is_infinite() => Err(CellFault::TooLarge),
            Reading::Number(value) if Some(value as f32) == self.schema.missing_marker => {
                Ok(f64::NAN)
            }
            Reading::Number(value) => Ok(value),
            Reading::Thousands(value) => {
                note(CellFault::ReadAsThousands);
                Ok(value)
            }
            Reading::Ambiguous => Err(CellFault::AmbiguousSeparator),
            Reading::NotANumber => Err(CellFault::NotANumber),
        }
    }
}

/// East Asian keyboards type digits and Latin letters in full-width forms.
fn half_width(text: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        other => other,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

fn pandas_truth(text: &str) -> Option<f64> {
    ["false", "true"]
        .iter()
        .position(|word| word.eq_ignore_ascii_case(text))
        .map(|truth| truth as f64)
}

fn yes_or_no(text: &str) -> Option<f64> {
    ["no", "yes"].iter().position(|word| word.eq_ignore_ascii_case(text)).map(|truth| truth as f64)
}

/// Whether a label was no text to the training library, so that its spelling is the CSV's doing.
fn is_typed(text: &str) -> bool {
    text.parse::<f64>().is_ok() || pandas_truth(text).is_some() || is_interval(text)
}

fn is_interval(text: &str) -> bool {
    text.starts_with(['(', '[']) && text.ends_with([')', ']'])
}

#[derive(Default)]
struct Labels<'a> {
    exact: HashMap<&'a str, usize>,
    /// `None` where two labels fold to the same text.
    folded: HashMap<String, Option<usize>>,
}

impl<'a> Labels<'a> {
    fn new(feature: &'a Feature) -> Self {
        let mut labels = Self::default();
        if let Kind::Category { categories, .. } = &feature.kind {
            for (code, label) in categories.iter().enumerate() {
                labels.exact.insert(label, code);
                labels.folded.entry(folded(label)).and_modify(|c| *c = None).or_insert(Some(code));
            }
        }
        labels
    }

    /// To the training library, `Male` is not `male`; so it is not here when `unchecked`.
    fn find(&self, text: &str, unchecked: bool) -> Option<usize> {
        let may_fold = || !unchecked || is_typed(text);
        let exact = self.exact.get(text).copied();
        exact.or_else(|| *self.folded.get(&folded(text)).filter(|_| may_fold())?)
    }
}

/// Without case or extra spaces, and with `2.0` as `2`: pandas writes that when a column has gaps.
fn folded(label: &str) -> String {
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
