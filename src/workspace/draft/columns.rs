//! Which of a cohort's spare columns hold the outcome and its time.

use std::collections::BTreeMap;

use super::events::Event;
use super::name::{Name, words};
use super::proposal::{Certainty, Proposal, ProposalChoice};
use super::scales::unit_text;
use super::survey::{MOST_LEVELS, Survey};
use crate::format::label::folded;
use crate::order::Order;
use crate::records::dictionary::{Fitted, Variable};
use crate::records::{Records, among, is_id, is_unmeasured, yes_or_no};
use crate::schema::{Baseline, Card, Schema, plain_name, unit};
use crate::words::{Number, Text, say};

/// They say that a column is the outcome, and not what that is.
const OUTCOME_WORDS: &str = "outcome target label y class event status response result diagnosis \
    endpoint fstat fustat delta cens censor censored cnsr died death dead mortality";
const TIME_WORDS: &str = "time times futime t tte duration lenfol fu followup follow survtime stime \
    days months years weeks day month year week os pfs dfs rfs survival rtime dtime";
const TIME_UNITS: [[&str; 2]; 5] = [
    ["d", "d day days"],
    ["mo", "mo mos month months"],
    ["a", "y yr yrs year years"],
    ["wk", "wk week weeks"],
    ["h", "hr hrs hour hours"],
];
const MOST_OFFERED: usize = 8;
/// Of the spare columns whose names suggest nothing.
const MOST_READ: usize = 60;
/// In any unit but days, a follow-up this long would pass twenty years.
const SURELY_DAYS: f64 = 1_100.0;

/// What a model's file says that it predicts.
#[derive(Default)]
pub struct Response {
    pub column: Option<String>,
    pub time: Option<String>,
    /// The value that is the event, in `Surv(time, status == 2)`.
    pub event: Option<String>,
    /// R takes 2 for the event where the column has 1 and 2.
    pub is_surv: bool,
}

impl Response {
    pub fn of(survey: &Survey) -> Self {
        let Some(text) = survey.model.source.response.as_deref() else { return Self::default() };
        let inside = |text: &'_ str, call: &str| {
            let (start, rest) = text.split_once('(')?;
            Some(rest.strip_suffix(')').filter(|_| start.ends_with(call))?.to_owned())
        };
        let name = |text: &str| {
            let text = text.rsplit('$').next()?.trim();
            let is_name =
                text.starts_with('`') || !text.contains(['(', '<', '>', '=', '!', '+', '*', '/']);
            is_name.then(|| text.trim_matches('`').to_owned())
        };
        let Some(arguments) = inside(text, "Surv") else {
            let column = name(&inside(text, "factor").unwrap_or_else(|| text.to_owned()));
            return Self { column, ..Self::default() };
        };
        let Some((time, status)) = arguments.split_once(',').filter(|(_, own)| !own.contains(','))
        else {
            return Self::default();
        };
        let unnamed = |text: &'_ str, key: &str| text.trim().trim_start_matches(key).to_owned();
        let status = unnamed(status, "event = ");
        let (column, event) =
            status.split_once("==").map_or((&*status, None), |(a, b)| (a, Some(b)));
        Self {
            column: name(column),
            time: name(&unnamed(time, "time = ")),
            event: event.map(|value| value.trim().trim_matches(['"', '\'']).to_owned()),
            is_surv: true,
        }
    }
}

/// How many patients have each of a column's words. `None` if there are many.
pub fn tally<'a>(cohort: &'a Records, column: &str) -> Option<BTreeMap<&'a str, usize>> {
    let mut counts = BTreeMap::new();
    for cell in cohort.written(column).ok()?.into_iter().filter(|cell| !is_unmeasured(cell)) {
        *counts.entry(cell).or_default() += 1;
        if counts.len() > 2 * MOST_LEVELS {
            return None;
        }
    }
    Some(counts)
}

pub fn variable<'a>(dictionary: &'a Fitted, column: &str) -> Option<&'a Variable> {
    dictionary.others.iter().find(|own| plain_name(&own.name) == plain_name(column))
}

/// Neither an identifier nor the author's own predictions.
fn spare<'a>(cohort: &'a Records, card: &Card) -> impl Iterator<Item = &'a str> + use<'a> {
    let predictions = cohort.author_columns(card);
    cohort.other_columns().filter(move |own| {
        !own.is_empty() && !is_id(own) && !predictions.contains(own) && *own != Records::INVENTED
    })
}

/// Whether a column's cells could be what the model predicts.
fn could_be_outcome(schema: &Schema, cohort: &Records, column: &str) -> bool {
    let classes = schema.classes().len();
    let counts = tally(cohort, column);
    let different = counts.map(|counts| {
        let mut words: Vec<_> = counts.into_keys().map(folded).collect();
        words.dedup();
        words.len()
    });
    match different {
        _ if schema.is_survival() => different.is_some_and(|count| (2..=4).contains(&count)),
        _ if classes > 0 => different.is_some_and(|count| (2..=classes).contains(&count)),
        _ => different.is_none_or(|count| count > 1) && cohort.numbers(column).is_ok(),
    }
}

/// The one column that is meant, or else a question among those that could be.
fn choose(
    proposal: &mut Proposal,
    mut ranked: Vec<(u8, &str)>,
    question: Text,
    card_of: &dyn Fn(&str) -> Card,
) {
    ranked.order_by_key(|&(rank, _)| std::cmp::Reverse(rank));
    let (best, column) = ranked[0];
    let next = ranked.get(1).map_or(0, |own| own.0);
    if (best >= 3 && next < best) || (best > 0 && next == 0) {
        proposal.gives = card_of(column);
        proposal.certainty = if best >= 3 { Certainty::Sure } else { Certainty::Likely };
        let column = Text::quoted(column);
        proposal.evidence.push(match best {
            4 => say!(draft_column_in_model, column),
            3 => say!(draft_column_in_dictionary, column),
            _ => say!(draft_column_by_name, column),
        });
        return;
    }
    let choice = |&(_, column): &(u8, &str)| ProposalChoice {
        id: column.to_owned(),
        label: Text::verbatim(column),
        gives: card_of(column),
    };
    let mut choices: Vec<_> = ranked.iter().take(MOST_OFFERED).map(choice).collect();
    choices.push(ProposalChoice::none(say!(draft_choice_none)));
    proposal.ask(question, choices);
}

fn is_named(stated: &Option<String>, column: &str) -> bool {
    stated.as_deref().is_some_and(|own| plain_name(own) == plain_name(column))
}

/// Those whose names suggest something, and a few of the rest.
fn worth_reading<'a>(ranked: impl Iterator<Item = (u8, &'a str)>) -> Vec<(u8, &'a str)> {
    let mut ranked: Vec<_> = ranked.collect();
    ranked.order_by_key(|&(rank, _)| std::cmp::Reverse(rank));
    ranked.truncate(MOST_READ);
    ranked
}

pub fn outcome_column(survey: &Survey, card: &Card, dictionary: &Fitted) -> Option<Proposal> {
    let (schema, cohort) = (&survey.model.schema, survey.cohort.as_deref()?);
    let response = Response::of(survey);
    let rank = |column: &str| match variable(dictionary, column) {
        _ if is_named(&response.column, column) => 4,
        Some(variable) if variable.is_outcome => 3,
        _ if Event::named(column).is_some() || is_named(&card.outcome.label, column) => 2,
        _ => u8::from(words(column).iter().any(|word| among(OUTCOME_WORDS, word))),
    };
    let others = spare(cohort, card).filter(|own| !is_named(&card.outcome.time_column, own));
    let mut ranked = worth_reading(others.map(|column| (rank(column), column)));
    ranked.retain(|&(rank, own)| rank == 4 || could_be_outcome(schema, cohort, own));
    // A disease's name may as well be that of a history which the model did not use.
    let is_history = |own: &str| Name::read(own).is_flag || schema.feature(own).is_ok();
    let mut proposal = Proposal::new("outcome", "column");
    let card_of = |column: &str| {
        let mut card = Card::default();
        card.outcome.column = Some(column.to_owned());
        card
    };
    match &mut ranked[..] {
        [] => return None,
        [_] => {}
        several => several
            .iter_mut()
            .filter(|own| own.0 == 2 && is_history(own.1))
            .for_each(|own| own.0 = 1),
    }
    choose(&mut proposal, ranked, say!(draft_ask_outcome_column), &card_of);
    Some(proposal)
}

/// A survival model's column of times, and their unit.
pub fn time(survey: &Survey, card: &Card, dictionary: &Fitted) -> Option<Proposal> {
    let cohort = survey.cohort.as_deref();
    let response = Response::of(survey);
    let longest = |column: &str| {
        let times = cohort?.numbers(column).ok()?;
        times.into_iter().filter(|time| !time.is_nan()).map(f64::abs).reduce(f64::max)
    };
    let takes_unit = (survey.model.takes_baseline() || survey.model.follow_up().is_some())
        && card.baseline.as_ref().is_none_or(|own| own.unit.is_none());
    let unit_of = |column: &str| {
        let listed = variable(dictionary, column).and_then(|own| own.unit.as_deref());
        let listed = listed.map(unit::spelled).unwrap_or_default();
        let words = [words(&listed), words(column)].concat();
        let named = |word: &String| {
            TIME_UNITS.iter().find(|[_, names]| among(names, word) && word.len() > 1)
        };
        let stated = words
            .iter()
            .find_map(named)
            .map(|[code, _]| (*code, say!(draft_unit_in_name, unit = unit_text(code))));
        let last = longest(column).or(survey.model.follow_up()).filter(|&own| own > SURELY_DAYS);
        stated.or(last.map(|last| ("d", say!(draft_so_days, last = Number::rounded(last, 2)))))
    };
    let with_unit = |mut card: Card, unit: Option<&str>| {
        let unit = unit.filter(|_| takes_unit).map(str::to_owned);
        card.baseline = unit.map(|unit| Baseline { unit: Some(unit), ..Baseline::default() });
        card
    };
    let card_of = |column: &str| {
        let mut card = with_unit(Card::default(), unit_of(column).map(|(unit, _)| unit));
        card.outcome.time_column = Some(column.to_owned());
        card
    };

    let mut proposal = Proposal::new("outcome", "time");
    if let Some(cohort) = cohort.filter(|_| card.outcome.time_column.is_none()) {
        let rank = |column: &str| match is_named(&response.time, column) {
            true => 4,
            false => u8::from(words(column).iter().any(|word| among(TIME_WORDS, word))),
        };
        let others = spare(cohort, card).filter(|own| !is_named(&card.outcome.column, own));
        let mut ranked = worth_reading(others.map(|column| (rank(column), column)));
        let is_graded = |own: &str| tally(cohort, own).is_none_or(|counts| counts.len() > 4);
        ranked.retain(|&(_, own)| is_graded(own) && longest(own).is_some());
        if !ranked.is_empty() {
            choose(&mut proposal, ranked, say!(draft_ask_time_column), &card_of);
        }
    }
    if proposal.question.is_some() || !takes_unit {
        return Some(proposal);
    }
    let column = [&proposal.gives.outcome.time_column, &card.outcome.time_column, &response.time];
    let column = column.into_iter().flatten().next().cloned().unwrap_or_default();
    if let Some((unit, evidence)) = unit_of(&column) {
        proposal.gives = with_unit(proposal.gives, Some(unit));
        proposal.evidence.push(evidence);
        return Some(proposal);
    }
    let last = longest(&column).or(survey.model.follow_up());
    // With no times and no curve, there is nothing for a unit to be of.
    last?;
    let mut units = TIME_UNITS.map(|[code, _]| code);
    // Follow-up most often lasts some years.
    match last {
        Some(..30.0) => units[..3].rotate_left(2),
        Some(..300.0) => units.swap(0, 1),
        _ => {}
    }
    let choice = |unit: &str| ProposalChoice {
        id: unit.to_owned(),
        label: unit_text(unit),
        gives: with_unit(proposal.gives.clone(), Some(unit)),
    };
    let choices = units.map(choice).into();
    proposal
        .evidence
        .extend(last.map(|last| say!(draft_last_time, last = Number::rounded(last, 2))));
    proposal.ask(say!(draft_ask_time_unit), choices);
    Some(proposal)
}

/// Whether a word says by itself that something happened, or did not.
pub fn flag(word: &str) -> Option<bool> {
    match folded(word).as_str() {
        "1" => Some(true),
        "0" | "-1" => Some(false),
        word => yes_or_no(word).map(|truth| truth == 1.0),
    }
}
