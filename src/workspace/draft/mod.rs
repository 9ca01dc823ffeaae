//! The card that a model, a cohort and a dictionary propose. docs/proposals.md describes it.
//!
//! Proposals are kept apart from the card in use, and [`Workspace::confirmed`] alone adds them to it.

mod amounts;
mod categories;
mod columns;
mod derived;
mod entry;
mod events;
mod features;
mod groups;
mod items;
mod language;
mod merge;
mod missing;
mod name;
mod network;
mod outcome;
mod population;
mod proposal;
mod rules;
mod scales;
mod survey;

use std::collections::HashSet;
use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::{Slot, Workspace};
use crate::error::{listed, quoted};
use crate::model::Model;
use crate::records::dictionary::Fitted;
use crate::records::{RecordOptions, Records};
use crate::schema::{Card, FeatureCard, Schema, plain_name};
use crate::words::{self, ENGLISH, Text, say};
use crate::{Error, Result};
use merge::{Merge, remove_entry};
use outcome::Outcome;
pub use proposal::Confirmation;
use proposal::{Certainty, ClassShare, Proposal};
pub(super) use survey::Survey;

const MOST_COLUMNS: usize = 1_000;

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object, missing_as_null)]
pub struct Draft {
    /// The open card, or a blank one.
    pub in_use: Card,
    /// What it would be with every proposal confirmed and no question answered.
    pub proposed: Card,
    /// Those of its `column`, `values`, `class`, `words`, `time` and `title` that apply, in that order.
    pub outcome: Vec<Proposal>,
    /// How a network's recordings are prepared, by the keys of the card's `input`.
    pub input: Vec<Proposal>,
    /// A classifier's, in the model's order.
    pub classes: Vec<ClassShare>,
    /// The cohort's columns that are no features.
    pub columns: Vec<String>,
    /// One for each field of the card in use, in the model's order.
    pub features: Vec<Proposal>,
    /// Columns of 0 and 1 that look like one variable.
    pub groups: Vec<Proposal>,
    /// Inputs that are better worked out than typed, such as a logarithm or BMI.
    pub derived: Vec<Proposal>,
    /// Rules across fields.
    pub rules: Vec<Proposal>,
    /// What concerns no one proposal, such as a dictionary that fits few features.
    pub remarks: Vec<Text>,
}

/// Takes the proposals in turn, since each may rest on those before it.
struct Drafter<'a> {
    confirmation: &'a Confirmation,
    /// With every proposal so far that has not been declined.
    assumed: Card,
    /// With those that are confirmed.
    confirmed: Card,
    answered: HashSet<&'a str>,
}

impl<'a> Drafter<'a> {
    fn new(confirmation: &'a Confirmation, in_use: &Card) -> Self {
        let (assumed, confirmed) = (in_use.clone(), in_use.clone());
        Self { confirmation, assumed, confirmed, answered: HashSet::new() }
    }

    fn outcome(&mut self, survey: &Survey, dictionary: &Fitted) -> Result<Vec<Proposal>> {
        let steps: [fn(Outcome) -> Option<Proposal>; 6] = [
            |own| match own.card.outcome.column {
                Some(_) => None,
                None => columns::outcome_column(own.survey, own.card, own.dictionary),
            },
            |own| own.values(),
            |own| own.class(),
            |own| own.words(),
            |own| match own.survey.model.schema.is_survival() {
                true => columns::time(own.survey, own.card, own.dictionary),
                false => None,
            },
            |own| own.title(),
        ];
        let mut outcome = Vec::new();
        for step in steps {
            let proposal = step(Outcome { survey, card: &self.assumed, dictionary });
            outcome.extend(self.take_all(proposal)?);
        }
        Ok(outcome)
    }

    /// A draft that has yet to be given its lists of proposals.
    fn finish(self, in_use: Card, survey: &Survey, dictionary: &Fitted) -> Result<Draft> {
        if let Some(id) =
            self.confirmation.answers.keys().find(|id| !self.answered.contains(id.as_str()))
        {
            return Err(Error::Argument(format!("No question is called {}.", quoted(id))));
        }
        let columns = survey.cohort.iter().flat_map(|cohort| cohort.other_columns());
        Ok(Draft {
            classes: Outcome { survey, card: &self.assumed, dictionary }.classes(),
            columns: columns.take(MOST_COLUMNS).map(str::to_owned).collect(),
            proposed: self.confirmed,
            in_use,
            ..Draft::default()
        })
    }

    fn take(&mut self, proposal: &mut Proposal) -> Result<()> {
        let Confirmation { only, except, answers, .. } = self.confirmation;
        let blank = Card::default();
        language::fit_language(proposal, &self.assumed);
        proposal.is_pending = proposal.gives != blank || proposal.question.is_some();
        let choices = proposal.question.as_ref().map_or(&[][..], |own| &own.choices);
        let answer = answers.get_key_value(&proposal.id).filter(|_| !choices.is_empty());
        let gives = match answer {
            Some((id, answer)) => {
                self.answered.insert(id);
                let choice = choices.iter().find(|choice| choice.id == *answer);
                &choice.ok_or_else(|| unknown_choice(proposal, answer))?.gives
            }
            None if except.contains(&proposal.id) => return Ok(()),
            None => &proposal.gives,
        };
        let is_confirmed =
            answer.is_some() || only.as_ref().is_none_or(|only| only.contains(&proposal.id));
        let cards = [Some(&mut self.assumed), is_confirmed.then_some(&mut self.confirmed)];
        for card in cards.into_iter().flatten().filter(|_| *gives != blank) {
            for name in proposal.replaces.iter().filter_map(|id| id.strip_prefix("feature:")) {
                remove_entry(card, name);
            }
            Merge::Add.card(card, gives);
        }
        Ok(())
    }

    /// Those that have something to give or to ask.
    fn take_all(&mut self, proposals: impl IntoIterator<Item = Proposal>) -> Result<Vec<Proposal>> {
        let mut taken = Vec::new();
        for mut proposal in proposals {
            self.take(&mut proposal)?;
            taken.extend(Some(proposal).filter(|own| own.is_pending));
        }
        Ok(taken)
    }
}

fn unknown_choice(proposal: &Proposal, answer: &str) -> Error {
    let choices = proposal.question.iter().flat_map(|own| &own.choices).map(|own| &own.id);
    let (answer, id) = (quoted(answer), quoted(&proposal.id));
    Error::Argument(format!("{answer} is no answer to {id}. The choices are {}.", listed(choices)))
}

impl Workspace {
    /// The card with these proposals and answers. It is not opened.
    pub(crate) fn confirmed(&self, confirmation: &Confirmation) -> Result<Card> {
        Ok(self.draft(confirmation)?.proposed)
    }

    /// Its `proposed` card has what is confirmed, and later proposals follow from earlier answers.
    pub(crate) fn draft(&self, confirmation: &Confirmation) -> Result<Draft> {
        if self.network.is_some() {
            return self.draft_network(confirmation);
        }
        let survey = &*self.survey()?;
        let schema = &survey.model.schema;
        let in_use = confirmation.card.clone().map_or_else(|| self.card_to_draft(), Ok)?;
        let dictionary = &self.dictionary().map(|own| own.fit(schema)).unwrap_or_default();
        let mut drafter = Drafter::new(confirmation, &in_use);
        let outcome = drafter.outcome(survey, dictionary)?;

        let mut fields = features::fields(survey, &in_use, dictionary);
        for field in &mut fields {
            let proposal = &mut field.proposal;
            drafter.take(proposal)?;
            if !proposal.is_pending && proposal.remarks.is_empty() {
                proposal.certainty = proposal.certainty.max(Certainty::Sure);
            }
        }
        let groups = drafter.take_all(groups::groups(survey, &in_use, &fields, dictionary))?;
        let derived = derived::derived(survey, &in_use, &drafter.assumed, &fields, dictionary);
        let mut derived = drafter.take_all(derived)?;
        let missing = missing::missing_codes(&drafter.assumed, &fields, dictionary);
        derived.extend(drafter.take_all(missing)?);
        let rules = drafter.take_all(rules::rules(survey, &in_use, &drafter.assumed, &fields))?;

        let mut remarks = dictionary.remarks.clone();
        let is_unread = self.files.contains_key(&Slot::Cohort) && survey.cohort.is_none();
        remarks.extend(is_unread.then(|| say!(draft_cohort_unread)));
        remarks.extend(survey.is_rescaled.then(|| say!(draft_all_rescaled)));
        let features = fields.into_iter().map(|field| field.proposal).collect();
        let draft = drafter.finish(in_use, survey, dictionary)?;
        Ok(Draft { outcome, features, groups, derived, rules, remarks, ..draft })
    }

    /// Of the model with no card. A program's is as it was given.
    fn survey(&self) -> Result<Rc<Survey>> {
        if let Some(survey) = self.survey.get() {
            return Ok(Rc::clone(survey));
        }
        let model = match self.files.get(&Slot::Model) {
            Some(file) if self.files.contains_key(&Slot::Card) => {
                Model::read(&file.bytes, &self.read_options())?
            }
            _ => self.described()?.clone(),
        };
        let read = |file: &super::File| {
            let mut columns = file.matches.clone();
            columns.retain(|feature, _| model.schema.feature(feature).is_ok());
            let answers = self.answers_for(Slot::Cohort);
            let options = RecordOptions { columns, answers, ..RecordOptions::default() };
            Records::as_written(&model.schema, &file.bytes, &file.parsed, options).ok().map(Rc::new)
        };
        let cohort = self.files.get(&Slot::Cohort).and_then(read);
        Ok(Rc::clone(self.survey.get_or_init(|| Rc::new(Survey::new(model, cohort)))))
    }

    /// For a program: the cohort to draft from.
    pub(crate) fn survey_file(&mut self, bytes: &[u8]) -> Result<()> {
        let schema = &self.described()?.schema;
        let cohort = Records::as_written(schema, bytes, &Default::default(), Default::default())?;
        self.survey_records(&Rc::new(cohort))
    }

    pub(crate) fn survey_records(&mut self, cohort: &Rc<Records>) -> Result<()> {
        let model = self.described()?.clone();
        cohort.belongs_to(&model.schema)?;
        self.survey = Rc::new(Survey::new(model, Some(Rc::clone(cohort)))).into();
        Ok(())
    }

    fn card_to_draft(&self) -> Result<Card> {
        if self.files.contains_key(&Slot::Model) {
            // An author will most likely write in the language that they read.
            let language = Some(words::language()).filter(|&own| own != ENGLISH).map(str::to_owned);
            let blank = Card { format: Card::FORMAT, language, ..Card::default() };
            return Ok(self.card()?.unwrap_or(blank));
        }
        Ok(card_of(&self.described()?.schema))
    }
}

/// The card that a program's model was loaded with.
fn card_of(schema: &Schema) -> Card {
    let mut card = Card { format: Card::FORMAT, ..schema.about.clone() };
    let translated = schema.about.translations.values().flat_map(|own| own.features.keys());
    let translated: Vec<_> = translated.map(|name| (plain_name(name), name)).collect();
    for feature in &schema.features {
        // A card may spell a name in its own way, and its translations then do too.
        let plain = plain_name(&feature.name);
        let own = translated.iter().find(|(name, _)| *name == plain).map(|(_, name)| *name);
        if own.is_some() || feature.card != FeatureCard::default() {
            card.features.insert(own.unwrap_or(&feature.name).clone(), feature.card.clone());
        }
    }
    card
}
