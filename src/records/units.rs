//! From the unit that a record gives to the model's: a conversion, a question or a refusal.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::finding::CellCause;
use super::question::{NO, YES};
use super::{Answers, Question};
use crate::schema::unit::{self, Conversion, Mismatch};
use crate::schema::{Feature, plain_name};
use crate::words::{Text, say};

/// Between the units of one value. It is part of a question's id, so it is the same in every language.
const JOINT: &str = " or ";

/// What a column of units has for a value that has none.
#[rustfmt::skip]
const NO_UNIT: [&str; 15] = [
    "unit", "units", "unitless", "count", "number", "n", "#",
    "y/n", "yes/no", "0/1", "1/0", "bool", "boolean", "binary", "flag",
];

/// `None` when there is no unit to go by.
type Decision = Result<Option<Conversion>, CellCause>;

/// By feature, since a column repeats its unit in every row.
#[derive(Default)]
pub struct Units(RefCell<HashMap<String, Seen>>);

struct Seen {
    first: String,
    decisions: HashMap<String, Decision>,
}

/// What only the user can settle.
struct Doubt {
    text: Text,
    if_yes: Conversion,
    refusal: CellCause,
}

impl Units {
    /// `from` is not empty. With no `answers`, nothing can be asked.
    pub fn conversion(&self, feature: &Feature, from: &str, answers: Option<&Answers>) -> Decision {
        let mut features = self.0.borrow_mut();
        if let Some(known) = features.get(&feature.name).and_then(|seen| seen.decisions.get(from)) {
            return known.clone();
        }
        let seen = features
            .entry(feature.name.clone())
            .or_insert_with(|| Seen { first: from.to_owned(), decisions: HashMap::new() });
        let ask = |doubt: Doubt| doubt.settle(format!("unit:{}:{from}", feature.name), answers);
        let decision = match &feature.card.unit {
            Some(to) => into_stated(feature, from, to, ask),
            None => unstated(feature, from, &seen.first).map_or(Ok(None), ask),
        };
        seen.decisions.insert(from.to_owned(), decision.clone());
        decision
    }
}

fn into_stated(
    feature: &Feature,
    from: &str,
    to: &str,
    ask: impl Fn(Doubt) -> Decision,
) -> Decision {
    let refusal = CellCause::Inconvertible { unit: from.into() };
    let unit = quoted(from);
    let own = Text::quoted(&feature.unit().unwrap_or(to.to_owned()));
    match Conversion::find(from, to, feature.analyte()) {
        Ok(conversion) => Ok(Some(conversion)),
        Err(_) if has_no_unit(from) && unit::is_pure_number(to) => Ok(None),
        Err(Mismatch::Different) => Err(refusal),
        Err(_) if from.contains(JOINT) => Err(refusal),
        Err(Mismatch::Qualified { words, conversion }) if is_named_for(feature, &words) => {
            Ok(Some(conversion))
        }
        Err(Mismatch::Qualified { words, conversion }) => ask(Doubt {
            text: say!(unit_qualified, unit, own, words = Text::listed(&words)),
            if_yes: conversion,
            refusal,
        }),
        Err(Mismatch::Unknown) => {
            ask(Doubt { text: say!(unit_unknown, unit, own), if_yes: Conversion::NONE, refusal })
        }
    }
}

/// With no unit in the card, only one that every clinic uses is taken on trust. `first` is the file's.
fn unstated(feature: &Feature, from: &str, first: &str) -> Option<Doubt> {
    let is_known = unit::is_unit(from) || unit::is_pure_number(from);
    let is_usual = is_known
        && !unit::varies_by_clinic(from)
        && !is_unusual_age(feature, from)
        && is_named_for(feature, &unit::qualifiers(from))
        && !Conversion::between(from, first, None).is_some_and(Conversion::changes);
    (!is_usual && !has_no_unit(from)).then(|| Doubt {
        text: say!(unit_unstated, unit = quoted(from)),
        if_yes: Conversion::NONE,
        refusal: CellCause::ModelUnitUnknown { unit: from.into() },
    })
}

impl Doubt {
    fn settle(self, id: String, answers: Option<&Answers>) -> Decision {
        let Some(answers) = answers else { return Err(self.refusal) };
        match answers.get(&id).map(String::as_str) {
            Some(YES) => Ok(Some(self.if_yes)),
            Some(NO) => Err(self.refusal),
            _ => {
                let question = Question::new(id, self.text, [(YES, say!(yes)), (NO, say!(no))]);
                Err(CellCause::Question(Rc::new(question)))
            }
        }
    }
}

fn has_no_unit(text: &str) -> bool {
    NO_UNIT.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The unit of a value for which a file gives all of `units`. Several convert to nothing.
pub fn joined(units: &[&str]) -> String {
    units.join(JOINT)
}

/// A record's unit in a message, or each of those that were [`joined`].
pub fn quoted(unit: &str) -> Text {
    Text::any_of(unit.split(JOINT).map(Text::quoted))
}

/// "Cigarettes per day" is in `{cigarettes}/d` if it is in any unit per day.
fn is_named_for(feature: &Feature, qualifiers: &[String]) -> bool {
    let names = [&feature.name, feature.own_label()].map(plain_name);
    let is_in = |word: &str| names.iter().any(|name| name.contains(word));
    qualifiers
        .iter()
        .all(|word| (word.len() > 2 && is_in(word)) || (word == "cigarette" && is_in("cigs")))
}

/// An age is in years unless a card says otherwise.
fn is_unusual_age(feature: &Feature, unit: &str) -> bool {
    feature.name.eq_ignore_ascii_case("age")
        && Conversion::between(unit, "a", None).is_some_and(Conversion::changes)
}
