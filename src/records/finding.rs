//! What can be wrong with a record. [`super::message`] puts it into words.

use std::rc::Rc;

use chrono::NaiveDate;
use serde::Serialize;
use tsify::Tsify;

use super::Question;
use super::cap::More;
use super::check::CheckCause;
use super::read::FhirCause;
use crate::words::Text;

/// Something that a reader should know of a row, or of a whole file.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Finding {
    pub severity: Severity,
    /// Counting from 0. Null when it concerns every row.
    pub row: Option<usize>,
    pub feature: Option<String>,
    pub message: Text,
    /// What would settle it, if an answer can.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub question: Option<Question>,
    /// Only in one patient's assessment.
    #[serde(rename = "inForm", skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub in_form: Option<InForm>,
}

/// How a form tells a finding.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct InForm {
    /// The fields that it is about, by their features' places.
    pub features: Vec<usize>,
    /// It comes of what was typed, and not of a file.
    pub is_typed: bool,
    /// Nothing is wrong but that values are missing.
    pub is_gap: bool,
    /// The message without its place.
    pub sentence: Text,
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
pub struct RawFinding {
    pub row: Option<usize>,
    pub feature: Option<usize>,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    Cell {
        text: Box<str>,
        cause: CellCause,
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
        mark: Box<str>,
    },
    /// A workbook's value is, and the user said to leave it out.
    StruckThrough,
    Stale {
        days: i64,
    },
    Undated,
    /// From outside the readers, and already in words.
    Notice(Text),
    /// Likewise, and it withholds the result.
    Withheld(Text),
    /// The record ends before today, and no date was chosen.
    NotToday {
        date: NaiveDate,
    },
    Fhir(FhirCause),
    More(More),
    /// One that has no answer yet.
    Question(Rc<Question>),
    /// What the input check finds. It is done again after an edit.
    Check(CheckCause),
}

/// Why a cell could not be read, or how it was.
#[derive(Debug, Clone, PartialEq)]
pub enum CellCause {
    NotANumber,
    OnlyABound,
    AmbiguousSeparator,
    TooLarge,
    /// The model has no answer for it.
    BelowDomain,
    AboveDomain,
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
    /// What the model's own column of logarithms stands for is not possible.
    Untransformed {
        transformed: f64,
    },
    /// That column stands for another value.
    UnlikeTransformed {
        transformed: f64,
    },
    UnknownCategory,
    MayBeMujer,
    NotACode,
    NotZeroOrOne,
    Required,
    ReadAsThousands,
    /// It is among the card's codes for one.
    ReadAsGap,
    /// Yes or no, where the model does not say that it takes them.
    ReadAsTruth,
    Converted {
        to: f64,
    },
}

impl Finding {
    pub fn withholding(message: Text) -> Self {
        let (row, feature, question, in_form) = Default::default();
        Self { severity: Severity::Blocking, row, feature, message, question, in_form }
    }

    pub fn notice(message: Text) -> Self {
        Self { severity: Severity::Notice, ..Self::withholding(message) }
    }

    pub fn asking(question: Question) -> Self {
        let message = question.text.clone();
        Self { question: Some(question), ..Self::withholding(message) }
    }
}

impl RawFinding {
    pub fn of_file(feature: Option<usize>, cause: Cause) -> Self {
        Self { row: None, feature, cause }
    }

    pub fn is_blocking(&self) -> bool {
        self.cause.is_blocking()
    }

    pub fn severity(&self) -> Severity {
        if self.is_blocking() { Severity::Blocking } else { Severity::Notice }
    }
}

impl Cause {
    /// Whatever is not known to be a mere notice withholds the result.
    pub fn is_blocking(&self) -> bool {
        match self {
            Self::Cell { cause, .. } => cause.is_blocking(),
            Self::Check(cause) => cause.is_blocking(),
            Self::Fhir(cause) => cause.is_blocking(),
            Self::More(more) => more.is_blocking,
            Self::SkippedEmptyRows { .. }
            | Self::SkippedSummary { .. }
            | Self::LeftOut { .. }
            | Self::StruckThrough
            | Self::Stale { .. }
            | Self::Undated
            | Self::Notice(_)
            | Self::NotToday { .. }
            | Self::Unread { .. } => false,
            _ => true,
        }
    }

    /// The question that a reader of files left open. The input check words its own on demand.
    pub fn asked(&self) -> Option<&Question> {
        match self {
            Self::Question(question)
            | Self::Absent { question: Some(question), .. }
            | Self::Cell { cause: CellCause::Question(question), .. } => Some(question),
            _ => None,
        }
    }
}

impl CellCause {
    fn is_blocking(&self) -> bool {
        !matches!(
            self,
            Self::ReadAsThousands | Self::ReadAsGap | Self::ReadAsTruth | Self::Converted { .. }
        )
    }
}
