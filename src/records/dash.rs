//! A dash in place of a value. It is a gap, except that in a yes-or-no column it may be a negative test.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::finding::CellCause;
use super::question::{MISSING, NO};
use super::text::yes_or_no;
use super::unlisted::Unlisted;
use super::{Answers, Question};
use crate::schema::{Feature, Schema};
use crate::words::say;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dash {
    Gap,
    No,
}

/// What a file's other cells show of each feature's dashes.
#[derive(Clone, Default)]
pub struct Dashes {
    shown: Vec<Option<Dash>>,
    /// What they show of its unlisted labels, which is found in the same pass.
    pub unlisted: Unlisted,
    /// The features that have a cell `H`, beside which a sex of `M` is Spanish for a woman.
    pub with_h: HashSet<usize>,
    asked: RefCell<HashMap<usize, Rc<Question>>>,
}

impl Dashes {
    pub fn new(schema: &Schema) -> Self {
        Self {
            shown: vec![None; schema.features.len()],
            unlisted: Unlisted::new(schema),
            ..Self::default()
        }
    }

    /// A quick test of a cell that is a plain number.
    #[inline]
    pub fn may_learn_from(&self, feature: usize, number: f64) -> bool {
        (self.shown[feature].is_none() & (number > 0.0) & (number != 1.0))
            || self.unlisted.watches(feature)
    }

    /// Whether no plain number can show more of a feature.
    pub fn is_settled(&self, feature: usize) -> bool {
        self.shown[feature].is_some() && !self.unlisted.watches(feature)
    }

    pub fn observe(&mut self, feature: usize, cell: &str) {
        self.unlisted.observe(feature, cell);
        if cell.trim().eq_ignore_ascii_case("h") {
            self.with_h.insert(feature);
        }
        let shown = &mut self.shown[feature];
        match cell {
            _ if shown.is_some() => {}
            "" | "0" | "1" => {}
            "+" => *shown = Some(Dash::No),
            _ if cell.parse().is_ok_and(|number: f64| number > 0.0 && number != 1.0) => {
                *shown = Some(Dash::Gap);
            }
            _ => {}
        }
    }

    /// For a feature that may be a yes or a no. With no `answers`, nothing can be asked.
    pub fn meaning(
        &self,
        index: usize,
        feature: &Feature,
        answers: Option<&Answers>,
    ) -> Result<Dash, CellCause> {
        if let Some(&Some(shown)) = self.shown.get(index) {
            return Ok(shown);
        }
        let answers = answers.ok_or(CellCause::NotANumber)?;
        let id = format!("dash:{}", feature.name);
        match answers.get(&id).map(String::as_str) {
            Some(NO) => Ok(Dash::No),
            Some(MISSING) => Ok(Dash::Gap),
            _ => Err(CellCause::Question(self.question(id, index, feature))),
        }
    }

    /// One for each feature, however many dashes it has.
    fn question(&self, id: String, index: usize, feature: &Feature) -> Rc<Question> {
        let question = || {
            let text = say!(question_dash, feature = feature.label().in_quotes());
            let choices = [(MISSING, say!(question_dash_is_gap)), (NO, say!(question_dash_is_no))];
            Rc::new(Question::new(id, text, choices))
        };
        Rc::clone(self.asked.borrow_mut().entry(index).or_insert_with(question))
    }
}

/// Whether a category's label is one that a dash could stand for.
pub fn is_negative(label: &str) -> bool {
    yes_or_no(label) == Some(0.0)
        || label == "0"
        || label.eq_ignore_ascii_case("none")
        || label.starts_with('+')
}
