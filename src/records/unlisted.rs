//! A label that the model's file does not list, where it has a category for the rest.
//!
//! It may be the reference level, which has no dummy column, or a listed label spelled another way.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::check::{AS_IT_IS, is_slip};
use super::finding::CellCause;
use super::text::{folded, is_missing};
use super::{Answers, Question};
use crate::schema::{Doubt, Feature, Kind, Schema};
use crate::words::{Text, say};

/// A column with more is no list of categories.
const MOST_LABELS: usize = 100;

/// A label's question, or `None` if it needs none.
type Verdict = Option<Rc<Question>>;

#[derive(Clone, Default)]
pub struct Unlisted {
    /// The folded labels in each such feature's column.
    seen: HashMap<usize, BTreeSet<String>>,
    /// By feature and label.
    judged: RefCell<HashMap<(usize, String), Verdict>>,
}

impl Unlisted {
    pub fn new(schema: &Schema) -> Self {
        let is_open =
            |&index: &usize| matches!(schema.features[index].doubt, Some(Doubt::Unlisted { .. }));
        let seen = schema.entered().filter(is_open).map(|index| (index, BTreeSet::new())).collect();
        Self { seen, ..Self::default() }
    }

    #[inline]
    pub fn watches(&self, feature: usize) -> bool {
        !self.seen.is_empty() && self.seen.contains_key(&feature)
    }

    pub fn observe(&mut self, feature: usize, cell: &str) {
        if !self.seen.is_empty()
            && let Some(seen) = self.seen.get_mut(&feature)
            && seen.len() < MOST_LABELS
            && !is_missing(cell.trim())
        {
            seen.insert(folded(cell));
        }
    }

    /// Whether `label` is the category that the file does not name. With no `answers`, nothing can be asked.
    pub fn accept(
        &self,
        index: usize,
        feature: &Feature,
        label: &str,
        answers: Option<&Answers>,
    ) -> Result<(), CellCause> {
        let answers = answers.ok_or(CellCause::UnknownCategory)?;
        let judge = || {
            let listed: Vec<_> = listed(feature).map(String::as_str).collect();
            question([&feature.name, feature.own_label()], &listed, label, answers)
                .filter(|_| !self.vouches(index, feature))
        };
        let mut judged = self.judged.borrow_mut();
        if judged.len() > MOST_LABELS * (1 + self.seen.len())
            && !judged.contains_key(&(index, label.to_owned()))
        {
            return Err(CellCause::UnknownCategory);
        }
        match judged.entry((index, label.to_owned())).or_insert_with(judge) {
            Some(question) => Err(CellCause::Question(Rc::clone(question))),
            None => Ok(()),
        }
    }

    /// A column that has every listed label, and just one more, is spelled as training was.
    fn vouches(&self, index: usize, feature: &Feature) -> bool {
        let listed: Vec<_> = listed(feature).map(|label| folded(label)).collect();
        self.seen.get(&index).is_some_and(|seen| has_just_one_more(seen, &listed))
    }
}

/// Both are folded.
pub fn has_just_one_more(seen: &BTreeSet<String>, listed: &[String]) -> bool {
    let others: Vec<_> = seen.iter().filter(|label| !listed.contains(label)).collect();
    seen.len() == listed.len() + 1 && matches!(others[..], [only] if !is_slip(only, listed))
}

fn listed(feature: &Feature) -> impl Iterator<Item = &String> {
    let labels = match &feature.kind {
        Kind::Category { categories } => &categories[..],
        _ => &[],
    };
    labels.iter().filter(|label| *label != Doubt::REST)
}

/// Whether `label` is the unlisted one of a variable, given by its name and how it is shown. `None`
/// once the user has said so.
pub fn question(variable: [&str; 2], listed: &[&str], label: &str, answers: &Answers) -> Verdict {
    let [name, shown] = variable;
    let id = format!("category:{name}:{label}");
    if answers.get(&id).is_some_and(|answer| answer == AS_IT_IS) {
        return None;
    }
    let (label, labels) = (Text::quoted(label), Text::listed(listed));
    let text = say!(question_unlisted, feature = Text::quoted(shown), labels, label = &label);
    Some(Rc::new(Question::new(id, text, [(AS_IT_IS, say!(question_unlisted_confirm, label))])))
}
