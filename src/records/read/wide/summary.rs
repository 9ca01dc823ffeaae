//! A spreadsheet's rows of totals and statistics, which are no patients.

use std::collections::HashSet;

use super::Table;
use crate::Result;
use crate::records::notation::{Notation, Reading};
use crate::records::read::cells::{Cells, Numbers};
use crate::records::read::role::among;
use crate::records::read::sheet::{Row, cell, is_empty, trimmed_cell};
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
    /// The last row, with no identifier: only its numbers can show what it is.
    Blank,
}

impl Label {
    fn of(text: &str) -> Option<Self> {
        const LONGEST: usize = 30;
        // A database's "(2 rows affected)".
        if text.starts_with('(') && text.contains(" row") {
            return Some(Self::Certain);
        }
        // "Mean (SD)", "Total: 20"
        let word =
            text.split(['(', '±', ':', '=']).next().filter(|word| word.len() <= LONGEST)?.trim();
        if word.ends_with(|c: char| c.is_ascii_digit()) && !word.starts_with(['q', 'Q']) {
            return None;
        }
        Some(match plain_name(word).as_str() {
            "total" | "totals" | "subtotal" | "grandtotal" | "sum" | "mean" | "average" | "avg"
            | "median" | "minimum" | "maximum" | "stdev" | "stddev" | "standarddeviation"
            | "standarderror" | "variance" | "iqr" | "promedio" | "mediana" | "overall"
            | "summary" | "allpatients" | "mittelwert" | "gesamt" | "summe" | "moyenne"
            | "médiane" => Self::Certain,
            "min" => Self::Min,
            "max" => Self::Max,
            "sd" | "std" | "count" | "sem" | "range" | "mode" | "media" => Self::Spread,
            "n" | "se" | "q1" | "q3" | "25%" | "50%" | "75%" | "var" | "missing" => Self::Faint,
            _ => return Self::of_phrase(word),
        })
    }

    fn of_phrase(phrase: &str) -> Option<Self> {
        let (_, last) = phrase.rsplit_once(' ')?;
        if among("total mean median", &last.to_lowercase()) {
            return Some(Self::Certain);
        }
        // "Mean age", but also "Above average".
        let is_statistic = |word: &str| among("mean median average", &word.to_lowercase());
        phrase.split(' ').any(is_statistic).then_some(Self::Spread)
    }
}

struct Candidate {
    /// Among the rows that are not empty.
    place: usize,
    line: usize,
    column: usize,
    label: Label,
    cells: Cells,
}

/// The rows whose first cell reads like a summary's.
#[derive(Default)]
pub struct Labelled {
    rows: usize,
    candidates: Vec<Candidate>,
    /// The first row that has no identifier.
    nameless: Option<Candidate>,
    /// Some first cells that were no labels, since a column of categories repeats them.
    unlabelled: Vec<String>,
}

impl Labelled {
    pub fn observe(
        &mut self,
        Row { line, cells }: Row,
        numbers: Numbers,
        id_column: Option<usize>,
    ) {
        /// A column that has more of the doubtful words is one of codes.
        const MOST_DOUBTFUL: usize = 1000;
        self.rows += 1;
        let first = cells.iter().map(str::trim).enumerate().find(|(_, cell)| !cell.is_empty());
        if let Some((line, (column, text))) = line.zip(first)
            && numbers.get(column).is_none()
            && let Some(label) = self.label_of(text)
            && (label == Label::Certain || self.candidates.len() < MOST_DOUBTFUL)
        {
            let cells =
                if label == Label::Certain { [text].into_iter().collect() } else { cells.clone() };
            self.candidates.push(Candidate { place: self.rows, line, column, label, cells });
        } else if let Some((line, column)) = line.zip(id_column)
            && self.nameless.is_none()
            && trimmed_cell(cells, column).is_empty()
        {
            let cells = cells.clone();
            self.nameless =
                Some(Candidate { place: self.rows, line, column, label: Label::Blank, cells });
        }
    }

    fn label_of(&mut self, text: &str) -> Option<Label> {
        const MOST_UNLABELLED: usize = 12;
        if self.unlabelled.iter().any(|own| own == text) {
            return None;
        }
        let label = Label::of(text);
        if label.is_none() && self.unlabelled.len() < MOST_UNLABELLED {
            self.unlabelled.push(text.to_owned());
        }
        label
    }

    /// Their lines.
    pub fn summaries(mut self, table: &Table, notation: Notation) -> Result<HashSet<usize>> {
        self.candidates.retain(|candidate| !candidate.is_a_value(table));
        self.candidates.extend(self.nameless.filter(|row| row.place == self.rows));
        let mut lines = HashSet::new();
        let mut patients = None;
        let all: HashSet<_> = self.candidates.iter().map(|candidate| candidate.line).collect();
        for run in self.candidates.chunk_by(|a, b| a.place + 1 == b.place) {
            let has = |label| run.iter().any(|candidate| candidate.label == label);
            let is_block = has(Label::Certain) || (has(Label::Min) && has(Label::Max));
            let is_last = run.last().is_some_and(|last| last.place == self.rows);
            for candidate in run {
                let starts_run = run[0].line == candidate.line;
                let is_summary = match candidate.label {
                    Label::Certain => true,
                    Label::Min | Label::Max if has(Label::Min) && has(Label::Max) => true,
                    // Patient N or Max may stand just above the total.
                    label if is_block && !starts_run && label != Label::Blank => true,
                    _ if !is_block && !is_last => false,
                    _ => {
                        let patients = match &patients {
                            Some(patients) => patients,
                            None => patients.insert(Patients::survey(table, &all, notation)?),
                        };
                        patients.are_summed_up_by(candidate, is_block, table, notation)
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
            let own = &features[feature];
            let mut levels = own.levels().into_iter().flatten();
            yes_or_no(self.text()).is_some()
                || levels.any(|level| is_label(&own.cell(level)) || is_label(&own.spelling(level)))
                || matches!(&own.kind, Kind::Label { hashes } if hashes.knows(self.text()))
        })
    }
}

/// The rows that are surely patients.
struct Patients {
    count: usize,
    columns: Vec<Statistics>,
}

/// Of the numbers in a column.
#[derive(Clone)]
struct Statistics {
    least: f64,
    greatest: f64,
    sum: f64,
    count: usize,
    /// It also has words, such as names.
    has_words: bool,
}

impl Statistics {
    const EMPTY: Self = Self {
        least: f64::INFINITY,
        greatest: f64::NEG_INFINITY,
        sum: 0.0,
        count: 0,
        has_words: false,
    };

    fn observe(&mut self, text: &str, notation: Notation) {
        if let Some(value) = number(text, notation) {
            self.least = self.least.min(value);
            self.greatest = self.greatest.max(value);
            self.sum += value;
            self.count += 1;
        }
        self.has_words |= text.len() > 1 && !text.contains(char::is_numeric);
    }
}

fn number(text: &str, notation: Notation) -> Option<f64> {
    match notation.read(text.trim()) {
        Reading::Number(value) | Reading::Thousands(value) => Some(value),
        _ => None,
    }
}

impl Patients {
    fn survey(table: &Table, candidates: &HashSet<usize>, notation: Notation) -> Result<Self> {
        let mut count = 0;
        let mut columns = vec![Statistics::EMPTY; table.header.names.len()];
        table.each_row(|Row { line, cells }| {
            if !is_empty(cells) && !line.is_some_and(|line| candidates.contains(&line)) {
                count += 1;
                for (column, text) in columns.iter_mut().zip(cells.iter()) {
                    column.observe(text.trim(), notation);
                }
            }
            Ok(())
        })?;
        Ok(Self { count, columns })
    }

    /// Among codes, a word is a label. Among names, only its numbers can show that it is one.
    fn are_summed_up_by(
        &self,
        candidate: &Candidate,
        is_in_block: bool,
        table: &Table,
        notation: Notation,
    ) -> bool {
        if self.count == 0 {
            return false;
        }
        let in_column = |column: usize| {
            Some((number(cell(&candidate.cells, column), notation)?, &self.columns[column]))
        };
        let numbers: Vec<_> = table.numeric_columns().filter_map(in_column).collect();
        let all = |test: &dyn Fn(f64, &Statistics) -> bool| {
            numbers.iter().all(|&(value, column)| test(value, column))
        };
        let varied = numbers.iter().filter(|(_, column)| column.least < column.greatest).count();
        let is_under_feature = table.columns().any(|(_, column)| column == candidate.column);
        let has_words = self.columns.get(candidate.column).is_some_and(|own| own.has_words);
        let patients = self.count as f64;
        match candidate.label {
            Label::Blank => {
                let are_sums = all(&|value, own| is_rounding_of(value, own.sum));
                let are_means =
                    all(&|value, own| is_rounding_of(value, own.sum / own.count as f64));
                varied > 1 && (are_sums || are_means)
            }
            Label::Faint if is_in_block => {
                all(&|value, _| value.fract() == 0.0 && value <= patients)
            }
            Label::Faint => numbers.len() > 1 && all(&|value, own| value == own.count as f64),
            _ if is_under_feature || !has_words => true,
            Label::Min => all(&|value, own| value == own.least),
            Label::Max => all(&|value, own| value == own.greatest),
            // No spread is greater than the range.
            _ => all(&|value, own| value <= own.greatest - own.least || value == patients),
        }
    }
}

fn is_rounding_of(value: f64, exact: f64) -> bool {
    (value - exact).abs() <= 0.005 * value.abs().max(1.0)
}
