//! One cell's text as one feature's value.

use std::borrow::Cow;
use std::collections::HashMap;

use super::RecordOptions;
use super::finding::{CellFault, Flaw, Problem};
use super::notation::{Notation, Reading};
use crate::schema::{Feature, Kind, Schema};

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
        self.value(feature, text).unwrap_or_else(|fault| {
            let problem = Problem::Cell { text: text.trim().into(), fault };
            flaws.push(Flaw { row: Some(row), feature: Some(feature), problem });
            f64::NAN
        })
    }

    fn value(&self, index: usize, raw: &str) -> Result<f64, CellFault> {
        let (feature, text) = (&self.schema.features[index], raw.trim());
        let unchecked = self.options.unchecked;
        match &feature.kind {
            // Labels come first: a category may really be called "None".
            Kind::Category { unseen_is_missing, .. } => {
                match self.labels[index].find(raw, unchecked) {
                    Some(code) => Ok(code as f64),
                    None if is_missing(text) || (unchecked && *unseen_is_missing) => Ok(f64::NAN),
                    None => Err(CellFault::UnknownCategory),
                }
            }
            _ if is_missing(text) => Ok(f64::NAN),
            Kind::Code { codes } => {
                let code = self.number(text).map_err(|_| CellFault::NotACode)?;
                let is_known = |codes: &Vec<u32>| codes.binary_search(&(code as u32)).is_ok();
                match code {
                    _ if code.is_nan() || (unchecked && code.fract() == 0.0) => Ok(code),
                    _ if code < 0.0 || code.fract() != 0.0 => Err(CellFault::NotACode),
                    _ if codes.as_ref().is_none_or(is_known) => Ok(code),
                    _ => Err(CellFault::UnknownCode),
                }
            }
            Kind::Flag | Kind::Number => {
                let truth = (feature.kind == Kind::Flag).then(|| truth(text)).flatten();
                let value = truth.map_or_else(|| self.number(text), Ok)?;
                match feature.card.possible {
                    Some([low, high]) if !unchecked && (value < low || value > high) => {
                        Err(CellFault::Impossible)
                    }
                    _ => Ok(value),
                }
            }
        }
    }

    fn number(&self, text: &str) -> Result<f64, CellFault> {
        match self.notation.read(&half_width(text)) {
            Reading::Number(value) if (value as f32).is_infinite() => Err(CellFault::TooLarge),
            Reading::Number(value) if Some(value as f32) == self.schema.missing_marker => {
                Ok(f64::NAN)
            }
            Reading::Number(value) => Ok(value),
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

fn truth(text: &str) -> Option<f64> {
    let words = [("true", 1.0), ("yes", 1.0), ("false", 0.0), ("no", 0.0)];
    words.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, value)| value)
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
        let may_fold = || !unchecked || text.parse::<f64>().is_ok();
        let exact = self.exact.get(text).copied();
        exact.or_else(|| *self.folded.get(&folded(text)).filter(|_| may_fold())?)
    }
}

/// Without case or extra spaces, and with `2.0` as `2`: pandas writes that when a column has gaps.
fn folded(label: &str) -> String {
    let label = half_width(label).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    match label.strip_suffix(".0") {
        Some(whole) if whole.parse::<i64>().is_ok() => whole.to_owned(),
        _ => label,
    }
}
