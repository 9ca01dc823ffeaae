//! What can be wrong with a record. [`super::message`] puts it into words.

use std::rc::Rc;

use chrono::NaiveDate;
use serde::Serialize;
use tsify::Tsify;

use super::Question;
use super::cap::More;
use super::check::Concern;
use super::read::FhirProblem;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Finding {
    pub severity: Severity,
    /// Counting from 0. Null when it concerns every row.
    pub row: Option<usize>,
    pub feature: Option<String>,
    pub message: String,
    /// What would settle it, if an answer can.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub question: Option<Question>,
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
pub struct Flaw {
    pub row: Option<usize>,
    pub feature: Option<usize>,
    pub problem: Problem,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Problem {
    Cell {
        text: Box<str>,
        fault: Fault,
    },
    Absent {
        lookalike: Option<Box<str>>,
        /// Whether that is the same measure, if it has the feature's name in it.
        question: Option<Rc<Question>>,
    },
    /// Lines that name no feature, while these features have no line.
    Unread {
        measures: Box<[String]>,
        features: Box<[usize]>,
    },
    Repeated,
    Conflicting,
    TwoCategories {
        categories: Box<[String; 2]>,
    },
    OrderUnconfirmed {
        columns: Box<[String]>,
    },
    Ragged {
        cells: usize,
        header: usize,
    },
    SkippedEmptyRows {
        count: usize,
    },
    SkippedSummary {
        /// The first.
        line: usize,
        count: usize,
    },
    /// A status or a specimen shows that the value is not to be used.
    LeftOut {
        cause: Box<str>,
    },
    Stale {
        days: i64,
    },
    Undated,
    /// The record ends before today, and no date was chosen.
    NotToday {
        date: NaiveDate,
    },
    Fhir(FhirProblem),
    More(More),
    /// One that has no answer yet.
    Question(Rc<Question>),
    /// What the input check finds. It is done again after an edit.
    Check(Concern),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    NotANumber,
    OnlyABound,
    AmbiguousSeparator,
    TooLarge,
    Impossible {
        value: f64,
        has_unit: bool,
    },
    Inconvertible {
        unit: Box<str>,
    },
    ModelUnitUnknown {
        unit: Box<str>,
    },
    /// One about the cell that has no answer yet.
    Question(Rc<Question>),
    UnknownCategory,
    NotACode,
    NotZeroOrOne,
    Required,
    ReadAsThousands,
    /// Yes or no, where the model does not say that it takes them.
    ReadAsTruth,
    Converted {
        to: f64,
    },
}

impl Flaw {
    pub fn of_file(feature: Option<usize>, problem: Problem) -> Self {
        Self { row: None, feature, problem }
    }

    pub fn is_blocking(&self) -> bool {
        use Fault::{Converted, ReadAsThousands, ReadAsTruth};
        if let Problem::Check(concern) = &self.problem {
            return concern.is_blocking();
        }
        if let Problem::More(more) = self.problem {
            return more.is_blocking;
        }
        if let Problem::Fhir(problem) = &self.problem {
            return problem.is_blocking();
        }
        !matches!(
            self.problem,
            Problem::Cell { fault: ReadAsThousands | ReadAsTruth | Converted { .. }, .. }
                | Problem::SkippedEmptyRows { .. }
                | Problem::SkippedSummary { .. }
                | Problem::LeftOut { .. }
                | Problem::Stale { .. }
                | Problem::Undated
                | Problem::NotToday { .. }
                | Problem::Unread { .. }
        )
    }
}
