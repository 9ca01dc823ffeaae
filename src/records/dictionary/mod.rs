//! A data dictionary: what an author has already written about each variable. docs/dictionaries.md describes it.

mod fit;

pub use fit::{Described, Fitted, OneHotVariable};

use crate::words::Text;
use crate::{Error, Result};

/// The variables of a dictionary, whatever the model.
#[derive(Debug, Clone, Default)]
pub struct Dictionary {
    pub variables: Vec<Variable>,
    /// Lines, columns and sheets that were not understood.
    pub unread: Vec<Text>,
}

/// What a dictionary says of one variable.
#[derive(Debug, Clone, Default)]
pub struct Variable {
    pub name: String,
    pub line: usize,
    /// Without its unit, its codes or any markup.
    pub label: Option<String>,
    /// A longer description, or a note.
    pub help: Option<String>,
    /// One that Bedside can read.
    pub unit: Option<String>,
    pub kind: Option<VariableKind>,
    /// It may be only the range that the study saw.
    pub range: Bounds,
    pub normal: Bounds,
    /// Without those for a missing value.
    pub codes: Vec<Code>,
    /// Such as 999 for "unknown".
    pub missing: Vec<Code>,
    /// Its section or form.
    pub group: Option<String>,
    pub is_identifier: bool,
    /// The dictionary calls it the outcome, or the target.
    pub is_outcome: bool,
    /// What was not understood in its lines.
    pub unread: Vec<Text>,
}

/// `[lowest, highest]`. A dictionary may give only one.
pub type Bounds = [Option<f64>; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VariableKind {
    Number,
    Category,
    /// Two values, which may not be yes and no.
    Binary,
    YesOrNo,
    /// REDCap's, which has a column for each choice.
    Checkbox,
    /// A date or free text.
    Other,
}

/// A value as the data have it, and what it means.
#[derive(Debug, Clone, PartialEq)]
pub struct Code {
    pub value: String,
    /// It is the value itself in a bare list of levels.
    pub label: String,
}

impl Dictionary {
    pub fn read(_bytes: &[u8]) -> Result<Self> {
        Err(Error::Empty)
    }
}
