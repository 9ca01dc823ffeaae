//! What is proposed for a card, and what its author says to that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::schema::{Card, FeatureCard};
use crate::words::Text;

/// Nothing in it takes effect until it is confirmed.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object, missing_as_null)]
pub struct Proposal {
    /// The same in every draft of a model: `feature:crea`, `group:stage`, `outcome:class`.
    pub id: String,
    /// The key of the card's `features` that it is about, or a rule's condition. For the outcome it
    /// is `column`, `values`, `class`, `words`, `time` or `title`.
    pub name: String,
    /// The keys that confirming it adds to the card, as a card of their own. It has nothing that
    /// the open card says. With a question, it is what is safe while there is no answer.
    pub gives: Card,
    /// Whether there is anything to confirm or to answer.
    pub is_pending: bool,
    pub certainty: Certainty,
    /// Why: "Median 88, so µmol/L."
    pub evidence: Vec<Text>,
    /// What the author should look at: "5 patients have 0, which may stand for a gap."
    pub remarks: Vec<Text>,
    /// What the cohort or the model shows: "44 to 310 in the cohort". It is never put in a card.
    pub seen: Option<Text>,
    /// The cells that the cohort has, if they are few, so that the author can name them.
    pub codes: Vec<String>,
    /// A dictionary's entry for it, if the card has one too. Where they differ, the card's stands.
    pub listed: Option<FeatureCard>,
    pub question: Option<ProposalQuestion>,
    /// The ids of the proposals that lapse when it is confirmed, such as those of a group's columns.
    pub replaces: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Certainty {
    /// Its name was not recognised, so little is proposed beyond a label.
    Unknown,
    /// It has a question, or something contradicts it.
    Unsure,
    /// It rests on a name alone.
    Likely,
    /// The values bear the name out, or the card or a dictionary states it.
    Sure,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ProposalQuestion {
    pub text: Text,
    /// The likeliest first. None is taken unless the author chooses it.
    pub choices: Vec<ProposalChoice>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ProposalChoice {
    /// As an answer names it: `calcium`, `umol/L`, `0-female,1-male`.
    pub id: String,
    pub label: Text,
    /// In place of the proposal's own.
    pub gives: Card,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ClassShare {
    /// As `outcome.class` takes it.
    pub class: String,
    /// Of the cohort's patients whose outcome is known, from 0 to 1.
    pub share: Option<f64>,
}

/// Left empty, it confirms every proposal and answers no question.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
#[tsify(hashmap_as_object)]
pub struct Confirmation {
    /// The card as it is being edited, in place of the open one.
    pub card: Option<Card>,
    /// The ids of the proposals to confirm, besides those answered. By default, all.
    pub only: Option<Vec<String>>,
    /// The ids of those that the author has declined.
    pub except: Vec<String>,
    /// By a proposal's id, that of the choice.
    pub answers: BTreeMap<String, String>,
}

impl Proposal {
    /// With nothing to give yet.
    pub(super) fn new(topic: &str, name: &str) -> Self {
        Self {
            id: format!("{topic}:{name}"),
            name: name.to_owned(),
            gives: Card::default(),
            is_pending: false,
            certainty: Certainty::Likely,
            evidence: Vec::new(),
            remarks: Vec::new(),
            seen: None,
            codes: Vec::new(),
            listed: None,
            question: None,
            replaces: Vec::new(),
        }
    }

    pub(super) fn ask(&mut self, text: Text, choices: Vec<ProposalChoice>) {
        self.question = Some(ProposalQuestion { text, choices });
        self.certainty = Certainty::Unsure;
    }
}

impl ProposalChoice {
    /// It leaves the card as it is.
    pub(super) fn none(label: Text) -> Self {
        Self { id: super::entry::NONE.to_owned(), label, gives: Card::default() }
    }
}
