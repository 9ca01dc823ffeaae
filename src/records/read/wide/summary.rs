//! A spreadsheet's rows of totals and statistics, which are no patients.

use std::collections::HashSet;

use csv::StringRecord;

use super::{Table, cell};
use crate::Result;
use crate::records::notation::{Notation, Reading};
use crate::records::read::sheet::is_empty;
use crate::records::text::yes_or_no;
use crate::schema::{Kind, plain_name};

/// What a row's first cell may say.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Certain,
    /// These three may also be a patient's name or initials.
    Min,
    Max,
    Spread,
    /// `N`, `Q1`: a summary only among others.
    Faint,
}

impl Label {
    fn of(text: &str) -> Option<Self> {
        const LONGEST: usize = 30;
        // "Mean (SD)", "Total: 20"
        let word =
            text.split(['(', '±', ':', '=']).next().filter(|word| word.len() <= LONGEST)?.trim();
        if word.ends_with(|c: char| c.is_ascii_digit()) && !word.starts_with(['q', 'Q']) {
            return None;
        }
        Some(match plain_name(word).as_str() {
            "total" | "totals" | "subtotal" | "grandtotal" | "sum" | "mean" | "average" | "avg"
            | "median" | "minimum" | "maximum" | "stdev" | "stddev" | "standarddeviation"
            | "standarderror" | "variance" | "iqr" | "promedio" | "mediana" => Self::Certain,
            "min" => Self::Min,
            "max" => Self::Max,
            "sd" | "std" | "count" | "sem" => Self::Spread,
            "n" | "se" | "q1" | "q3" | "25%" | "50%" | "75%" | "range" | "mode" | "var"
            | "missing" | "media" => Self::Faint,
            _ if word.to_lowercase().ends_with(" total") => Self::Certain,
            _ => return None,
        })
    }
}

struct Candidate {
    /// Among the rows that are not empty.
    place: usize,
    line: usize,
    column: usize,
    label: Label,
    cells: StringRecord,
}

/// The rows whose first cell reads like a summary's.
#[derive(Default)]
pub struct Labelled {
    rows: usize,
    candidates: Vec<Candidate>,
}

impl Labelled {
    pub fn observe(&mut self, line: Option<usize>, cells: &StringRecord) {
        /// A column that has more of the doubtful words is one of codes.
        const MOST_DOUBTFUL: usize = 1000;
        self.rows += 1;
        let first = cells.iter().map(str::trim).enumerate().find(|(_, cell)| !cell.is_empty());
        if let Some((line, (column, text))) = line.zip(first)
            && let Some(label) = Label::of(text)
            && (label == Label::Certain || self.candidates.len() < MOST_DOUBTFUL)
        {
            let cells =
                if label == Label::Certain { [text].into_iter().collect() } else { cells.clone() };
            self.candidates.push(Candidate { place: self.rows, line, column, label, cells });
        }
    }

    /// Their lines.
    pub fn summaries(mut self, table: &Table, notation: Notation) -> Result<HashSet<usize>> {
        self.candidates.retain(|candidate| !candidate.is_a_value(table));
        let mut lines = HashSet::new();
        let mut patients = None;
        let all: HashSet<_> = self.candidates.iter().map(|candidate| candidate.line).collect();
        for run in self.candidates.chunk_by(|a, b| a.place + 1 == b.place) {
            let has = |label| run.iter().any(|candidate| candidate.label == label);
            let is_block = has(Label::Certain) || (has(Label::Min) && has(Label::Max));
            let is_last = run.last().is_some_and(|last| last.place == self.rows);
            for candidate in run {
                let is_summary = match candidate.label {
                    Label::Certain => true,
                    Label::Min | Label::Max if has(Label::Min) && has(Label::Max) => true,
                    // Patient N or Max may stand just above the total.
                    _ if is_block && run[0].line != candidate.line => true,
                    Label::Faint if !is_block => false,
                    _ if !is_block && !is_last => false,
                    _ => {
                        let patients = match &patients {
                            Some(patients) => patients,
                            None => patients.insert(Patients::survey(table, &all, notation)?),
                        };
                        patients.are_summed_up_by(candidate, table, notation)
                    }
                };
                lines.extend(is_summary.then_some(candidate.line));
            }
        }
        Ok(lines)
    }
}

impl Candidate {
    fn text(&self) -> &str {
        self.cells.iter().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    /// Whether its label is a value of the feature that it stands under.
    fn is_a_value(&self, table: &Table) -> bool {
        let features = &table.context.schema.features;
        table.columns().filter(|&(_, column)| column == self.column).any(|(feature, _)| {
            let is_label = |label: &str| label.eq_ignore_ascii_case(self.text());
            let mut choices = features[feature].choices().into_iter().flatten();
            yes_or_no(self.text()).is_some()
                || choices.any(|(cell, label)| is_label(&cell) || is_label(&label))
                || matches!(&features[feature].kind, Kind::Label { hashes } if hashes.knows(self.text()))
        })
    }
}

/// The rows that are surely patients.
struct Patients {
    count: usize,
    /// For each column, its least and greatest number.
    ranges: Vec<[f64; 2]>,
    /// For each column, whether it has words, such as names.
    has_words: Vec<bool>,
}

fn number(text: &str, notation: Notation) -> Option<f64> {
    match notation.read(text.trim()) {
        Reading::Number(value) | Reading::Thousands(value) => Some(value),
        _ => None,
    }
}

impl Patients {
    fn survey(table: &Table, candidates: &HashSet<usize>, notation: Notation) -> Result<Self> {
        let width = table.header.names.len();
        let mut found = Self {
            count: 0,
            ranges: vec![[f64::INFINITY, f64::NEG_INFINITY]; width],
            has_words: vec![false; width],
        };
        table.each_row(|line, cells| {
            if !is_empty(cells) && !line.is_some_and(|line| candidates.contains(&line)) {
                found.count += 1;
                for (column, text) in cells.iter().map(str::trim).enumerate().take(width) {
                    let [least, greatest] = &mut found.ranges[column];
                    if let Some(value) = number(text, notation) {
                        *least = least.min(value);
                        *greatest = greatest.max(value);
                    }
                    found.has_words[column] |= text.len() > 1 && !text.contains(char::is_numeric);
                }
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// Among codes, a word is a label. Among names, only its numbers can show that it is one.
    fn are_summed_up_by(&self, candidate: &Candidate, table: &Table, notation: Notation) -> bool {
        let features = &table.context.schema.features;
        let mut numbers = table
            .columns()
            .filter(|&(feature, _)| features[feature].is_numeric())
            .filter_map(|(_, column)| {
                Some((number(cell(&candidate.cells, column), notation)?, self.ranges[column]))
            });
        let is_under_feature = table.columns().any(|(_, column)| column == candidate.column);
        let is_among_words =
            self.has_words.get(candidate.column) == Some(&true) && !is_under_feature;
        match candidate.label {
            _ if self.count == 0 => false,
            Label::Faint => {
                numbers.all(|(value, _)| value.fract() == 0.0 && value <= self.count as f64)
            }
            _ if !is_among_words => true,
            Label::Min => numbers.all(|(value, [least, _])| value == least),
            Label::Max => numbers.all(|(value, [_, greatest])| value == greatest),
            // No spread is greater than the range.
            _ => numbers.all(|(value, [least, greatest])| {
                value <= greatest - least || value == self.count as f64
            }),
        }
    }
}
