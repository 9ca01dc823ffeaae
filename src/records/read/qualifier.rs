//! A column that may bear on a value: its unit, status, sign or specimen, or a remark.

use std::cell::RefCell;
use std::collections::HashMap;

use super::cells::Cells;
use super::meaning::Meaning;
use super::role::{Role, has_own_subject, is_of_result, words};
use super::sheet::trimmed_cell;
use crate::records::text::is_dash;

const MOST_REMEMBERED: usize = 1000;

pub struct Qualifier {
    column: usize,
    pub name: String,
    pub role: Role,
    pub tie: Tie,
    /// Most such columns repeat a few words.
    meanings: RefCell<HashMap<String, Meaning>>,
}

/// What shows that a column is about a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tie {
    /// It has the feature in its name.
    Named,
    /// The line has one value.
    Line,
    /// Nothing does, in a row of many values. It may stand just after this feature's.
    Loose { after: Option<usize> },
}

impl Qualifier {
    /// `None` for a column that cannot bear on a value.
    pub fn new(column: usize, name: &str, role: Role, tie: Tie) -> Option<Self> {
        let role = match (role, tie) {
            // In a row of many values these are mostly the outcome.
            (Role::Caveat | Role::Unknown, Tie::Loose { .. }) => return None,
            (Role::Assurance, Tie::Loose { .. }) => return None,
            // `smoker_current` is a fact of its own.
            (Role::Assurance, Tie::Named) => Role::Unknown,
            (Role::Status, Tie::Loose { .. }) if !is_of_result(name) => Role::Remark,
            (Role::Remark | Role::Unknown, _) => role,
            _ if role.qualifies() => role,
            _ => return None,
        };
        Some(Self { column, name: name.to_owned(), role, tie, meanings: RefCell::default() })
    }

    pub fn cell<'t>(&self, cells: &'t Cells) -> &'t str {
        trimmed_cell(cells, self.column)
    }

    pub fn is_loose(&self) -> bool {
        matches!(self.tie, Tie::Loose { .. })
    }

    /// A quick test, which spares the values of most rows a closer look.
    pub fn may_matter(&self, cells: &Cells) -> bool {
        let cell = self.cell(cells);
        !cell.is_empty() && (self.role == Role::Unit || self.meaning(cell) != Meaning::Nothing)
    }

    pub fn meaning(&self, cell: &str) -> Meaning {
        if self.role == Role::Unit || (!self.role.qualifies() && cell.parse::<f64>().is_ok()) {
            return Meaning::Nothing;
        }
        if self.is_loose_remark() && !Meaning::is_withdrawal(cell) {
            return Meaning::Nothing;
        }
        let mut meanings = self.meanings.borrow_mut();
        if let Some(&meaning) = meanings.get(cell) {
            return meaning;
        }
        let meaning = self.judge(cell);
        if meanings.len() < MOST_REMEMBERED {
            meanings.insert(cell.to_owned(), meaning);
        }
        meaning
    }

    fn is_loose_remark(&self) -> bool {
        self.role == Role::Remark && self.is_loose()
    }

    fn judge(&self, cell: &str) -> Meaning {
        if is_dash(cell) && words(&self.name).last().is_some_and(|last| last == "sign") {
            return Meaning::Unclear;
        }
        // A patient, too, may be withdrawn, and an operation cancelled.
        let is_of_other = || has_own_subject(&self.name) && Meaning::is_called_off(cell);
        if self.is_loose_remark() && (cell.eq_ignore_ascii_case("withdrawn") || is_of_other()) {
            return Meaning::Nothing;
        }
        match Meaning::of(cell, self.role) {
            Meaning::Unclear if self.is_loose() && self.role != Role::Status => Meaning::Nothing,
            meaning => meaning,
        }
    }
}
