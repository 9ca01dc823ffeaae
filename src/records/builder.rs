//! Records, a row and a cell at a time. Every kind of file ends here, and so does the form.

use std::rc::Rc;

use ndarray::Array2;

use super::cap::thin_row;
use super::cell::CellReader;
use super::dash::Dashes;
use super::finding::{Cause, CellCause, RawFinding};
use super::notation::Notation;
use super::origin::{Note, Origin};
use super::text::{is_dash, is_unmeasured, yes_or_no};
use super::{Answers, Records};
use crate::schema::Schema;
use crate::words::{Text, say};
use crate::{Error, Result, limits};

pub struct Builder<'a> {
    schema: &'a Rc<Schema>,
    reader: CellReader<'a>,
    unchecked: bool,
    values: Vec<f64>,
    has_unit: Vec<bool>,
    origins: Vec<Origin>,
    findings: Vec<RawFinding>,
    /// Where the current row's findings begin.
    first_finding: usize,
    notes: Vec<Note>,
}

/// What a row holds of a cell.
#[derive(Clone, Copy)]
pub struct Taken {
    pub value: f64,
    pub has_unit: bool,
}

impl<'a> Builder<'a> {
    pub fn new(schema: &'a Rc<Schema>, notation: Notation, unchecked: bool) -> Self {
        let reader = CellReader::new(schema, notation, unchecked);
        Self {
            schema,
            reader,
            unchecked,
            values: Vec::new(),
            has_unit: Vec::new(),
            origins: Vec::new(),
            findings: Vec::new(),
            first_finding: 0,
            notes: Vec::new(),
        }
    }

    /// Lets a doubtful cell become a question. Without this it is refused, as in the form.
    pub fn asking(mut self, answers: &'a Answers) -> Self {
        self.reader.answers = Some(answers);
        self
    }

    pub fn with_dashes(mut self, dashes: Dashes) -> Self {
        self.reader.dashes = dashes;
        self
    }

    /// Makes room for so many rows, which are within the limits.
    pub fn expecting(mut self, rows: usize) -> Self {
        self.values.reserve_exact(rows * self.schema.features.len());
        self.has_unit.reserve_exact(rows * self.schema.features.len());
        self.origins.reserve_exact(rows);
        self
    }

    pub fn rows(&self) -> usize {
        self.origins.len()
    }

    /// Starts a row, with every value missing.
    pub fn row(&mut self, line: Option<usize>, id: Option<&str>) -> Result<()> {
        thin_row(&mut self.findings, self.first_finding);
        self.first_finding = self.findings.len();
        let number = limits::ROWS.check(self.rows() + 1)?;
        let cells = limits::CELLS.check_product(&[number, self.schema.features.len()])?;
        self.values.resize(cells, f64::NAN);
        self.has_unit.resize(cells, false);
        let id = id.map(str::trim).filter(|id| !id.is_empty()).map(Into::into);
        self.origins.push(Origin { number: Some(number), line, id, ..Origin::default() });
        Ok(())
    }

    /// Whether the cell could be read.
    pub fn cell(&mut self, feature: usize, text: &str, unit: &str) -> bool {
        let read = match self.reader.read(feature, text, unit) {
            Ok(read) => read,
            Err(cause) => {
                self.flag_cell(feature, text, cause);
                return false;
            }
        };
        self.put(feature, Taken { value: read.value, has_unit: read.has_unit });
        if let Some(notice) = read.notice {
            self.flag_cell(feature, text, notice);
        }
        if let Some(from) = read.converted_from {
            self.flag_cell(feature, &from, CellCause::Converted { to: read.value });
        }
        true
    }

    /// The same, with what the cell was taken for if nothing was found to say of it.
    pub fn watched_cell(
        &mut self,
        feature: usize,
        text: &str,
        unit: &str,
    ) -> (bool, Option<Taken>) {
        let before = self.findings.len();
        let is_read = self.cell(feature, text, unit);
        let place = self.place_of(feature);
        let taken = Taken { value: self.values[place], has_unit: self.has_unit[place] };
        (is_read, (self.findings.len() == before).then_some(taken))
    }

    /// Whether a numeric feature takes every number in a range as it is, in the model's unit.
    pub fn takes(&self, feature: usize, range: [f64; 2]) -> bool {
        self.reader.takes(feature, range)
    }

    #[inline]
    pub fn put(&mut self, feature: usize, Taken { value, has_unit }: Taken) {
        let place = self.place_of(feature);
        self.values[place] = value;
        self.has_unit[place] = has_unit;
    }

    pub fn is_numeric(&self, feature: usize) -> bool {
        self.schema.features[feature].is_numeric()
    }

    /// A feature that comes as its columns of 0 and 1, each with its category's code.
    pub fn one_hot<'t>(&mut self, feature: usize, cells: impl Iterator<Item = (usize, &'t str)>) {
        let one_hot = &self.schema.features[feature].card.one_hot;
        let mut set = Vec::new();
        let mut has_gap = false;
        for (code, text) in cells {
            let text = text.trim();
            match yes_or_no(text).or_else(|| text.replace(',', ".").parse().ok()) {
                Some(1.0) => set.extend(one_hot.keys().nth(code)),
                // The dropped category has a column after all, and it says no.
                Some(0.0) => has_gap |= one_hot.values().nth(code) == Some(&None),
                _ if is_unmeasured(text) => has_gap = true,
                _ => return self.flag_cell(feature, text, CellCause::NotZeroOrOne),
            }
        }
        let category = match set[..] {
            [first, second, ..] => {
                let categories = Box::new([first.clone(), second.clone()]);
                return self.flag(Some(feature), Cause::TwoCategories { categories });
            }
            [only] => Some(only),
            [] if has_gap => None,
            [] => one_hot.keys().find(|&category| one_hot[category].is_none()),
        };
        self.cell(feature, category.map_or("", String::as_str), "");
    }

    /// A column of 0 and 1 that repeats what the feature's own column has said.
    pub fn echo(&mut self, feature: usize, code: usize, text: &str) {
        let own = self.values[self.place_of(feature)];
        let text = text.trim();
        let is_set = yes_or_no(text).or_else(|| text.parse().ok()) == Some(1.0);
        if is_set && !own.is_nan() && own != code as f64 {
            let categories =
                [own, code as f64].map(|code| self.schema.features[feature].cell(code));
            self.flag(Some(feature), Cause::TwoCategories { categories: Box::new(categories) });
        }
    }

    /// Of a feature's value in the current row.
    #[inline]
    fn place_of(&self, feature: usize) -> usize {
        self.values.len() - self.schema.features.len() + feature
    }

    fn flag_cell(&mut self, feature: usize, text: &str, cause: CellCause) {
        self.flag(Some(feature), Cause::Cell { text: text.trim().into(), cause });
    }

    /// What a cell would be read as, if it could be.
    pub fn value(&self, feature: usize, text: &str, unit: &str) -> Option<f64> {
        self.reader.read(feature, text, unit).ok().map(|read| read.value)
    }

    /// Whether a cell stands for no value. A category may be called `None`.
    pub fn is_gap(&self, feature: usize, text: &str) -> bool {
        let text = text.trim();
        if !is_unmeasured(text) && !is_dash(text) {
            return false;
        }
        match self.reader.read(feature, text, "") {
            Ok(read) => read.value.is_nan(),
            Err(cause) => cause == CellCause::Required,
        }
    }

    pub fn flag(&mut self, feature: Option<usize>, cause: Cause) {
        self.findings.push(RawFinding { row: Some(self.rows() - 1), feature, cause });
    }

    /// Says where the current row's value came from.
    pub fn note(&mut self, feature: usize, date: Option<String>, source: Text) {
        self.notes.push(Note { row: self.rows() - 1, feature, date, source });
    }

    /// `of_file` are the findings that concern every row.
    pub fn finish(mut self, of_file: Vec<RawFinding>) -> Result<Records> {
        if self.origins.is_empty() {
            return Err(Error::Refused(say!(record_only_header)));
        }
        let shape = (self.rows(), self.schema.features.len());
        self.findings.splice(0..0, of_file);
        let whole = "each row has a cell for each feature";
        Ok(Records {
            values: Array2::from_shape_vec(shape, self.values).expect(whole),
            has_unit: Array2::from_shape_vec(shape, self.has_unit).expect(whole),
            origins: self.origins,
            findings: self.findings,
            notes: self.notes,
            unchecked: self.unchecked,
            ..Records::empty(self.schema)
        })
    }
}
