//! What can be wrong with a record, and how to say it.

use ndarray::ArrayView1;
use serde::Serialize;
use tsify::Tsify;

use super::Records;
use crate::error::{listed, quoted};
use crate::format::number;
use crate::schema::{Feature, Kind, Schema};

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Finding {
    pub severity: Severity,
    /// Counting from 0. Null when it concerns every row.
    pub row: Option<usize>,
    pub feature: Option<String>,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The result is withheld.
    Blocking,
    Notice,
}

/// A finding before it is put into words, since a bad cohort can have millions.
#[derive(Debug, Clone)]
pub(super) struct Flaw {
    pub row: Option<usize>,
    pub feature: Option<usize>,
    pub problem: Problem,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Problem {
    Cell { text: Box<str>, fault: CellFault },
    Absent { lookalike: Option<Box<str>> },
    Repeated,
    OrderUnconfirmed { columns: Box<[String]> },
    Ragged { cells: usize, header: usize },
    SkippedEmptyRows { count: usize },
    SkippedSummary { line: usize },
    Blank,
    MostlyMissing { missing: usize, count: usize },
    MissingReadAsZero,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum CellFault {
    NotANumber,
    AmbiguousSeparator,
    TooLarge,
    Impossible,
    UnknownCategory,
    NotACode,
    UnknownCode,
    Required,
    /// The file names only some of the labels, so this one may be right.
    UnlistedLabel,
    ReadAsThousands,
}

impl Problem {
    /// Whether [`gaps`] found it.
    pub fn is_about_gaps(&self) -> bool {
        matches!(self, Self::Blank | Self::MostlyMissing { .. } | Self::MissingReadAsZero)
    }
}

/// What a row's missing values mean, given the `flaws` already found in it and in its file.
pub(super) fn gaps(
    schema: &Schema,
    row: usize,
    values: ArrayView1<f64>,
    flaws: &[Flaw],
) -> Vec<Flaw> {
    let used =
        || schema.features.iter().zip(values).filter(|(feature, _)| feature.kind != Kind::Unused);
    let (count, missing) = (used().count(), used().filter(|(_, value)| value.is_nan()).count());
    if missing == 0 || flaws.iter().any(Flaw::is_blocking) {
        return Vec::new();
    }
    if missing == count {
        return vec![Flaw::of_row(row, Problem::Blank)];
    }
    let mostly =
        (2 * missing > count).then(|| Flaw::of_row(row, Problem::MostlyMissing { missing, count }));
    let zeroed =
        (0..values.len()).filter(|&f| values[f].is_nan() && schema.features[f].missing_is_zero);
    let zeroed =
        zeroed.map(|f| Flaw { feature: Some(f), ..Flaw::of_row(row, Problem::MissingReadAsZero) });
    mostly.into_iter().chain(zeroed).collect()
}

impl Flaw {
    pub fn of_row(row: usize, problem: Problem) -> Self {
        Self { row: Some(row), feature: None, problem }
    }

    pub fn of_file(feature: Option<usize>, problem: Problem) -> Self {
        Self { row: None, feature, problem }
    }

    pub fn is_blocking(&self) -> bool {
        use Problem::{MissingReadAsZero, MostlyMissing, SkippedEmptyRows, SkippedSummary};
        !matches!(
            self.problem,
            Problem::Cell { fault: CellFault::UnlistedLabel | CellFault::ReadAsThousands, .. }
                | SkippedEmptyRows { .. }
                | SkippedSummary { .. }
                | MostlyMissing { .. }
                | MissingReadAsZero
        )
    }

    pub fn describe(&self, records: &Records) -> Finding {
        let feature = self.feature.map(|feature| &records.schema.features[feature]);
        let row = match self.row.map(|row| &records.origins[row]) {
            Some(origin) => {
                origin.place.map(|(number, line)| format!("Row {number} (line {line})"))
            }
            None => feature.map(|_| "Every row".to_owned()),
        };
        let column = feature.map(|feature| match &feature.card.label {
            Some(label) if *label != feature.name => format!("{} ({label})", quoted(&feature.name)),
            _ => quoted(&feature.name),
        });
        let place = match (row, column) {
            (Some(row), Some(column)) => format!("{row}, column {column}: "),
            (Some(row), None) => format!("{row}: "),
            (None, Some(column)) => format!("Field {column}: "),
            (None, None) => String::new(),
        };
        Finding {
            severity: if self.is_blocking() { Severity::Blocking } else { Severity::Notice },
            row: self.row,
            feature: feature.map(|feature| feature.name.clone()),
            message: place + &self.sentence(records, feature),
        }
    }

    fn sentence(&self, records: &Records, feature: Option<&Feature>) -> String {
        let features = records.schema.features.len();
        match &self.problem {
            Problem::Cell { fault: CellFault::Required, .. } => "The value is missing, and this model has no answer without it. Fill it in.".to_owned(),
            Problem::Cell { text, fault } => {
                let feature = feature.expect("a cell belongs to a feature");
                format!("{} {}", quoted(text), fault.sentence(text, feature))
            }
            Problem::Absent { lookalike: Some(column) } => format!(
                "This column is absent from the file. If {} is the same measure in the same unit, rename it.",
                quoted(column)
            ),
            Problem::Absent { lookalike: None } => {
                "This column is absent from the file. Add it, with empty cells if it was not measured.".to_owned()
            }
            Problem::Repeated => "This column appears more than once in the file. Keep only one.".to_owned(),
            Problem::OrderUnconfirmed { .. } => format!(
                "The model file has no feature names, so it knows its {features} columns only by \
                 position. Confirm the order of the columns."
            ),
            Problem::Ragged { cells, header } => format!(
                "This row has {} and the header has {header}, so values may be under the wrong \
                 columns. Look for a stray or missing separator.", number::counted(*cells, "cell")
            ),
            Problem::SkippedEmptyRows { count: 1 } => "1 empty row was skipped.".to_owned(),
            Problem::SkippedEmptyRows { count } => format!("{count} empty rows were skipped."),
            Problem::SkippedSummary { line } => format!("Line {line} is a total or an average, and was skipped."),
            Problem::Blank => {
                "The record is blank: every column that the model uses is empty. Fill in its values.".to_owned()
            }
            Problem::MostlyMissing { missing, count } => {
                format!("{missing} of the {count} values are missing, so the result rests on very little.")
            }
            Problem::MissingReadAsZero => "The value is missing, and this model reads that as 0.".to_owned(),
        }
    }
}

impl CellFault {
    fn sentence(self, text: &str, feature: &Feature) -> String {
        match (self, &feature.kind) {
            (Self::NotANumber, _) => {
                "is not a number. Give a plain number, or leave it empty if it was not measured."
                    .to_owned()
            }
            (Self::AmbiguousSeparator, _) => format!(
                "is ambiguous: its separator could mark decimals or thousands. Write {} or {}0.",
                text.replace([',', '.'], ""),
                text.replace(',', ".")
            ),
            (Self::ReadAsThousands, _) => format!("was read as {}, going by the file's other numbers.", text.replace([',', '.'], "")),
            (Self::TooLarge, _) => "is too large to be a measurement. Correct it.".to_owned(),
            (Self::Impossible, _) => {
                let [low, high] = feature.card.possible.unwrap_or_default().map(number::exact);
                let unit = feature.unit().map_or(String::new(), |unit| format!(" {unit}"));
                format!(
                    "is outside the possible range, {low} to {high}{unit}. Check the value and its unit."
                )
            }
            (Self::UnknownCategory, _) if text.contains(char::REPLACEMENT_CHARACTER) => {
                "has a character that could not be read. Save the file as CSV UTF-8.".to_owned()
            }
            (Self::UnlistedLabel, _) => "is not among the labels that the model file names, so it counts as \"any other\". Check its spelling.".to_owned(),
            (_, Kind::Label { .. }) => "is an unknown category. Spell it as in the training data; this model's file cannot list its labels.".to_owned(),
            (_, Kind::Category { categories, .. }) => {
                format!("is an unknown category. The model knows {}.", listed(categories))
            }
            (_, Kind::Code { codes: Some(codes) }) => format!(
                "is an unknown category, or was too rare in training. The model knows the codes {}.",
                listed(codes.iter().copied().map(number::exact))
            ),
            _ => {
                "is not a category code. This model's file has no labels, so give the whole number \
                  that stood for the category in training."
                    .to_owned()
            }
        }
    }
}
