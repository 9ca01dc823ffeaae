//! What a heading leaves open, and its column's cells settle.

use std::collections::HashSet;

use super::codes;
use super::role::Role;
use super::table::Table;
use super::wording::{bare_words, has, is_blank};

impl Table {
    pub(super) fn settle_roles(&mut self) {
        self.roles.resize(self.headings.len().max(1), Role::Unknown);
        for (column, heading) in self.headings.iter().enumerate() {
            let role = Role::loosely(heading);
            if self.roles[column] == Role::Unknown && !self.roles.contains(&role) {
                self.roles[column] = role;
            }
            if self.roles[column] == Role::Missing && !self.holds_missing_codes(column) {
                self.roles[column] = Role::Unknown;
            }
        }
        self.settle_name();
        self.settle_code_labels();
    }

    /// "Missing" as often heads how many are.
    fn holds_missing_codes(&self, column: usize) -> bool {
        let words = bare_words(&self.headings[column]);
        let is_code = |cell: &str| {
            cell.contains(['=', ':'])
                || cell.split([',', ';']).all(|own| codes::is_marker(own.trim()))
        };
        words.iter().any(|word| has("code codes codigo codigos", word))
            || self.filled(column).all(is_code)
    }

    /// Of "Variable" and "Column name", the one with the fewest spaces has the model's names.
    fn settle_name(&mut self) {
        let is_names = |column: usize| {
            let distinct: HashSet<_> = self.filled(column).collect();
            let is_name = |cell: &&str| {
                cell.starts_with(char::is_alphabetic)
                    && !cell.contains([' ', '/', ',', '=', ';', '|'])
            };
            distinct.len() == self.lines.len() && distinct.iter().all(is_name)
        };
        let may_name = |&column: &usize| match self.roles[column] {
            Role::Name => true,
            Role::Codes | Role::Identifier => is_names(column),
            _ => false,
        };
        let spaces = |&column: &usize| {
            let is_empty = self.filled(column).next().is_none();
            (is_empty, self.filled(column).filter(|cell| cell.contains(' ')).count())
        };
        let columns = 0..self.roles.len();
        let first = || {
            columns
                .clone()
                .find(|&column| self.filled(column).any(|cell| cell.contains(char::is_alphabetic)))
        };
        let name = columns.clone().filter(may_name).min_by_key(spaces).or_else(first);
        for role in self.roles.iter_mut().filter(|role| **role == Role::Name) {
            *role = Role::Label;
        }
        self.roles[name.unwrap_or_default()] = Role::Name;
    }

    /// Where each code has a line, its label is in the column that changes from one to the next.
    fn settle_code_labels(&mut self) {
        let name = self.column(Role::Name).unwrap_or_default();
        let Some(code) = self.column(Role::Codes) else {
            let labels = self.roles.iter_mut().filter(|role| **role == Role::CodeLabel);
            return labels.for_each(|role| *role = Role::Codes);
        };
        if self.column(Role::CodeLabel).is_some() {
            return;
        }
        let changes = |column: usize| {
            self.lines.iter().zip(self.lines.iter().skip(1)).any(|(above, line)| {
                let differs = |at| !is_blank(line.cell(at)) && line.cell(at) != above.cell(at);
                let goes_on = line.cell(name).is_empty() || line.cell(name) == above.cell(name);
                goes_on && differs(code) && !line.cell(code).contains('=') && differs(column)
            })
        };
        let may_label = |&column: &usize| {
            use Role::*;
            column != code
                && matches!(self.roles[column], Label | Description | Section | Codes | Unknown)
        };
        let after_first = (code..self.roles.len()).chain(0..code);
        if let Some(column) = after_first.filter(may_label).find(|&column| changes(column)) {
            self.roles[column] = Role::CodeLabel;
        }
    }
}
