//! What the model predicts: the meaning of its outcome's words, its class, and how to say it.

use std::collections::BTreeMap;

use super::columns::{Response, flag, tally, variable};
use super::entry::SPANISH;
use super::events::{Event, spanish_period};
use super::merge::Merge;
use super::name::{Name, readable, readable_without, words};
use super::proposal::{Certainty, ClassShare, Proposal, ProposalChoice};
use super::survey::Survey;
use crate::format::label::{folded, truth};
use crate::order::Order;
use crate::records::dictionary::Fitted;
use crate::records::{EVENT, NO_EVENT, among};
use crate::schema::{Card, Label, Quantity};
use crate::words::{ENGLISH, Number, Text, say};

/// A model, with the card as far as it has been drafted.
#[derive(Clone, Copy)]
pub struct Outcome<'a> {
    pub survey: &'a Survey,
    pub card: &'a Card,
    pub dictionary: &'a Fitted,
}

impl<'a> Outcome<'a> {
    fn tally(self) -> Option<BTreeMap<&'a str, usize>> {
        tally(self.survey.cohort.as_deref()?, self.card.outcome.column.as_deref()?)
    }

    /// The outcome's column, in the cohort or in training.
    fn column(self) -> Option<String> {
        self.card.outcome.column.clone().or(Response::of(self.survey).column)
    }

    /// What a dictionary calls the column.
    fn listed_label(self) -> Option<String> {
        variable(self.dictionary, &self.column()?)?.label.clone()
    }

    /// What a dictionary calls one of the column's codes, or else the code.
    fn meaning(self, code: &str) -> String {
        let listed = self.column().and_then(|column| variable(self.dictionary, &column));
        let mut codes = listed.into_iter().flat_map(|own| &own.codes);
        codes
            .find(|own| folded(&own.value) == folded(code))
            .map_or(code, |own| &own.label)
            .to_owned()
    }

    /// The place among the model's classes of one of the column's words.
    fn class_of(self, word: &str) -> Option<usize> {
        let schema = &self.survey.model.schema;
        let mut stated = self.card.outcome.values.iter();
        let word = stated.find(|(key, _)| folded(key) == folded(word)).map_or(word, |(_, own)| own);
        let mut classes = schema.classes().into_iter();
        let found = schema.find_class(word)?;
        classes.position(|class| schema.find_class(class) == Some(found))
    }

    pub fn classes(self) -> Vec<ClassShare> {
        let counts = self.tally().unwrap_or_default();
        let all: usize = counts.values().sum();
        let is_read = all > 0 && counts.keys().all(|word| self.class_of(word).is_some());
        let share = |(place, class): (usize, &str)| {
            let own = counts.iter().filter(|(word, _)| self.class_of(word) == Some(place));
            let share = own.map(|(_, count)| count).sum::<usize>() as f64 / all as f64;
            ClassShare { class: class.to_owned(), share: is_read.then_some(share) }
        };
        self.survey.model.schema.classes().into_iter().enumerate().map(share).collect()
    }

    /// What the column's words stand for, where they are not the model's own.
    pub fn values(self) -> Option<Proposal> {
        let schema = &self.survey.model.schema;
        let counts = self.tally().filter(|_| self.card.outcome.values.is_empty())?;
        let cells: Vec<_> = counts.keys().copied().collect();
        let column = self.column()?;
        let classes = schema.classes();
        let mut proposal = Proposal::new("outcome", "values");
        let card_of = |event: &str, [other, own]: [&str; 2]| {
            let meaning = |cell: &str| if folded(cell) == folded(event) { own } else { other };
            let mut card = Card::default();
            card.outcome
                .values
                .extend(cells.iter().map(|&cell| (cell.into(), meaning(cell).into())));
            card
        };
        let choice = |cell: &str, meanings| ProposalChoice {
            id: cell.to_owned(),
            label: with_share(
                &self.meaning(cell),
                counts[cell] as f64 / counts.values().sum::<usize>() as f64,
            ),
            gives: card_of(cell, meanings),
        };
        let quoted = Text::quoted(&column);
        if !schema.is_survival() {
            let [other, own] = classes[..] else { return None };
            let is_read = cells.iter().all(|cell| self.class_of(cell).is_some());
            // Libraries number the classes in their order, so the last is the likeliest.
            let choices = cells.iter().rev().map(|cell| choice(cell, [other, own])).collect();
            proposal.ask(
                say!(draft_ask_class_word, column = quoted, class = Text::quoted(own)),
                choices,
            );
            return (!is_read && cells.len() == 2).then_some(proposal);
        }
        let response = Response::of(self.survey);
        let is_trained = response.column.as_ref().is_some_and(|own| folded(own) == folded(&column));
        let is_censoring =
            words(&column).iter().any(|word| word.starts_with("cens") || word == "cnsr");
        let is_plain = |cell: &&str| truth(cell).is_some() || among("0 1", &folded(cell));
        let is_plain = cells.iter().all(is_plain);
        let in_r = (response.is_surv && cells == ["1", "2"]).then(|| "2".to_owned());
        let in_r = in_r.or_else(|| {
            (response.is_surv && cells == ["0", "1"] && is_censoring).then(|| "1".to_owned())
        });
        if let Some(event) = response.event.or(in_r).filter(|_| is_trained) {
            cells.iter().find(|cell| folded(cell) == folded(&event))?;
            proposal.gives = card_of(&event, [NO_EVENT, EVENT]);
            proposal.evidence.push(say!(draft_event_in_model, event = Text::quoted(&event)));
            proposal.certainty = Certainty::Sure;
            return Some(proposal);
        }
        let mut ranked: Vec<_> = cells.iter().rev().collect();
        ranked.order_by_key(|cell| {
            !Event::named(&self.meaning(cell)).is_some_and(|own| own.is_adverse)
        });
        let choices = ranked.into_iter().map(|cell| choice(cell, [NO_EVENT, EVENT])).collect();
        proposal.ask(say!(draft_ask_event_word, column = quoted), choices);
        (!is_plain || is_censoring).then_some(proposal)
    }

    /// A class in the author's words: the cohort's or a dictionary's, or else the model's.
    fn class_name(self, class: &str) -> String {
        let mut stated = self.card.outcome.values.iter().filter(|(_, own)| *own == class);
        self.meaning(stated.next().map_or(class, |(word, _)| word))
    }

    /// Which of two classes is the outcome, where their names do not settle it.
    pub fn class(self) -> Option<Proposal> {
        let schema = &self.survey.model.schema;
        let shares = self.classes();
        let is_plain = schema.is_outcome(0) || shares.len() != 2;
        if is_plain || self.card.outcome.class.is_some() {
            return None;
        }
        let card_of = |class: &str| {
            let mut card = Card::default();
            card.outcome.class = Some(Label::Text(class.to_owned()));
            card
        };
        let mut proposal = Proposal::new("outcome", "class");
        let event = |own: &ClassShare| Event::named(&self.class_name(&own.class));
        let is_meant = |own: &&ClassShare| match &self.card.outcome.label {
            Some(label) => {
                let is_same =
                    |event: Event| Event::named(label).is_some_and(|it| it.label == event.label);
                folded(label) == folded(&own.class) || event(own).is_some_and(is_same)
            }
            None => {
                event(own).is_some_and(|event| event.is_adverse) || flag(&own.class) == Some(true)
            }
        };
        let meant: Vec<_> = shares.iter().filter(is_meant).collect();
        // Of 1 and 2, either may be the event.
        let is_coded = |own: &ClassShare| self.class_name(&own.class).parse::<f64>().is_ok();
        if let [only] = meant[..]
            && !is_coded(only)
        {
            proposal.gives = card_of(&only.class);
            proposal.evidence.push(say!(
                draft_class_by_name,
                class = Text::quoted(&self.class_name(&only.class))
            ));
            return Some(proposal);
        }
        let choice = |own: &ClassShare| {
            let name = self.class_name(&own.class);
            let label =
                own.share.map_or_else(|| Text::verbatim(&name), |share| with_share(&name, share));
            ProposalChoice { id: own.class.clone(), label, gives: card_of(&own.class) }
        };
        let mut ranked: Vec<_> = shares.iter().rev().collect();
        ranked.order_by(|a, b| a.share.unwrap_or(0.0).total_cmp(&b.share.unwrap_or(0.0)));
        let question = match self.column().and_then(|column| Event::named(&column)) {
            Some(event) => say!(draft_ask_class_of, event = Text::quoted(event.label)),
            None => say!(draft_ask_class),
        };
        proposal.ask(question, ranked.into_iter().map(choice).collect());
        Some(proposal)
    }

    /// The names that may say what the outcome is, the most telling first.
    fn names(self) -> Vec<String> {
        let schema = &self.survey.model.schema;
        let column = self.column();
        let of_column = self.listed_label().into_iter().chain(column);
        let event = self.card.outcome.values.iter().find(|(_, own)| *own == EVENT);
        let classes = schema.classes();
        let class = match (&self.card.outcome.class, &classes[..]) {
            (Some(class), _) => class.to_string(),
            (None, [_, own]) if schema.is_outcome(0) => (*own).to_owned(),
            (None, []) => event.map_or("1", |(word, _)| word).to_owned(),
            (None, _) => return Vec::new(),
        };
        let name = self.class_name(&class);
        let is_word = name.parse::<f64>().is_err() && flag(&name).is_none();
        // A column called `died` says nothing good of its class 0, or of one class of several.
        let is_columns = flag(&name) != Some(false) && classes.len() <= 2 && !is_word;
        // Nor does it of a class that stands for who knows which of the column's codes.
        let is_own_code = |cell: &&str| schema.find_class(cell).is_some();
        let is_recoded = self.tally().is_some_and(|own| !own.keys().all(is_own_code));
        let is_columns = is_columns && (classes.is_empty() || !is_recoded);
        let own = is_word.then_some(name);
        own.into_iter().chain(of_column.filter(|_| is_columns)).collect()
    }

    /// Its label, plain words and period, and whether it is adverse.
    pub fn words(self) -> Option<Proposal> {
        let schema = &self.survey.model.schema;
        let stated = &self.card.outcome;
        let names = stated.label.clone().map_or_else(|| self.names(), |label| vec![label]);
        let mut proposal = Proposal::new("outcome", "words");
        let is_event = schema.is_survival() || !schema.classes().is_empty();
        let named =
            names.iter().find_map(|name| Some((name, Event::named(name).filter(|_| is_event)?)));
        // A survival model's event is the end of what its columns are named for.
        let named = named.filter(|(_, event)| event.is_adverse || !schema.is_survival());
        if let Some((name, event)) = named {
            let event = event.within(&self.column().unwrap_or_default());
            proposal.gives = event.card(!schema.is_survival());
            proposal.evidence.push(say!(draft_words_from, name = Text::quoted(name)));
            match self.listed_label().filter(|_| stated.label.is_none()) {
                // The author's own word stays, unless it has the period in it.
                Some(label) if label == *name && !label.contains(char::is_numeric) => {
                    proposal.gives.outcome.label = Some(label);
                }
                Some(label) if label != *name => {
                    proposal.remarks.push(say!(draft_listed_outcome, label = Text::quoted(&label)));
                }
                _ => {}
            }
        } else if let Some(name) =
            names.first().filter(|name| is_telling(name) && stated.label.is_none())
        {
            let is_amount = schema.outputs[0].quantity == Quantity::Value;
            let unit = Name::read(name).unit.filter(|_| is_amount);
            proposal.gives.outcome.label =
                Some(unit.map_or_else(|| readable(name), |own| readable_without(name, own)));
            proposal.gives.outcome.unit = unit.map(str::to_owned);
            proposal.evidence.push(say!(draft_words_from, name = Text::quoted(name)));
            proposal.certainty = Certainty::Unknown;
        }
        let gives = &mut proposal.gives;
        let spanish = gives.translations.entry(SPANISH.to_owned()).or_default();
        spanish.outcome.take_if(|_| stated.plain.is_some() && stated.plain != gives.outcome.plain);
        spanish.label.take_if(|_| stated.label.is_some() && stated.label != gives.outcome.label);
        if let Some(period) = &stated.horizon {
            let has_spanish =
                spanish.outcome.is_some() || self.card.translations.contains_key(SPANISH);
            spanish.horizon = spanish_period(period).filter(|_| has_spanish);
        }
        gives.translations.retain(|_, own| *own != Default::default());
        Merge::Subtract.card(gives, self.card);
        Some(proposal)
    }

    pub fn title(self) -> Option<Proposal> {
        let outcome = &self.card.outcome;
        let label = outcome.label.as_deref().filter(|_| self.card.title.is_none())?;
        let mut proposal = Proposal::new("outcome", "title");
        let title = title_of(label, outcome.horizon.as_deref())?;
        let written_in = self.card.written_in();
        let other = if written_in == SPANISH { ENGLISH } else { SPANISH };
        let translated = self.card.translations.get(other).filter(|own| own.title.is_none());
        let translated =
            translated.and_then(|own| title_of(own.label.as_ref()?, own.horizon.as_deref()));
        // Otherwise the label was typed, and most likely in the reader's language.
        let is_known = translated.is_some() || self.card.language.is_some();
        proposal.gives.title =
            Some(if is_known { title.in_language(&written_in) } else { title.to_string() });
        if let Some(translated) = translated {
            let translation = proposal.gives.translations.entry(other.to_owned()).or_default();
            translation.title = Some(translated.in_language(other));
        }
        Some(proposal)
    }
}

fn title_of(label: &str, period: Option<&str>) -> Option<Text> {
    let is_acronym = label.chars().nth(1).is_some_and(char::is_uppercase);
    let (first, rest) = label.split_at(label.chars().next()?.len_utf8());
    let outcome = if is_acronym { label.to_owned() } else { first.to_lowercase() + rest };
    let period = period.unwrap_or_default();
    Some(say!(draft_title, outcome, has_period = !period.is_empty(), period))
}

/// Whether a name says more than that it is the outcome.
fn is_telling(name: &str) -> bool {
    const EMPTY: &str = "outcome target label y class event status response result diagnosis num \
        fstat fustat delta cens censor censored cnsr survival vital os type value endpoint survived alive";
    words(name).iter().any(|word| word.len() > 2 && !among(EMPTY, word))
}

fn with_share(name: &str, share: f64) -> Text {
    say!(draft_with_share, name, share = Number::rounded(100.0 * share, 2))
}
