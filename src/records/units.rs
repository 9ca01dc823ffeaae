//! From the unit that a record gives to the model's: a conversion, a question or a refusal.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::finding::Fault;
use super::{Answers, Question};
use crate::error::quoted;
use crate::schema::Feature;
use crate::schema::unit::{self, Conversion};

/// `None` when there is no unit to go by.
type Decision = Result<Option<Conversion>, Fault>;

/// By feature and unit, since a column repeats its unit in every row.
#[derive(Default)]
pub struct Units(RefCell<HashMap<String, HashMap<String, Decision>>>);

impl Units {
    pub fn conversion(&self, feature: &Feature, from: &str, answers: Option<&Answers>) -> Decision {
        if from.is_empty() {
            return Ok(None);
        }
        let mut known = self.0.borrow_mut();
        if let Some(decision) = known.get(&feature.name).and_then(|units| units.get(from)) {
            return decision.clone();
        }
        let decision = decide(feature, from, answers);
        known.entry(feature.name.clone()).or_default().insert(from.to_owned(), decision.clone());
        decision
    }
}

fn decide(feature: &Feature, from: &str, answers: Option<&Answers>) -> Decision {
    let Some(to) = &feature.card.unit else {
        let is_in_doubt = unit::varies_by_clinic(from) || is_unusual_age(feature, from);
        return if is_in_doubt {
            Err(Fault::ModelUnitUnknown { unit: from.into() })
        } else {
            Ok(None)
        };
    };
    if let Some(conversion) = Conversion::between(from, to, feature.analyte()) {
        return Ok(Some(conversion));
    }
    let refusal = Fault::Inconvertible { unit: from.into() };
    let Some(answers) = answers.filter(|_| !unit::is_unit(from)) else { return Err(refusal) };
    let question = Question::new(
        format!("unit:{}:{from}", feature.name),
        format!(
            "The unit {} is not known, so it cannot be converted. Is it the model's unit, {}?",
            quoted(from),
            quoted(&unit::spelled(to))
        ),
        &[("yes", "Yes, it is the same unit"), ("no", "No")],
    );
    match question.answer(answers) {
        Ok(Some("yes")) => Ok(Some(Conversion::NONE)),
        Ok(Some(_)) => Err(refusal),
        _ => Err(Fault::Question(Rc::new(question))),
    }
}

/// An age is in years unless a card says otherwise.
fn is_unusual_age(feature: &Feature, unit: &str) -> bool {
    feature.name.eq_ignore_ascii_case("age")
        && Conversion::between(unit, "a", None).is_some_and(Conversion::changes)
}
