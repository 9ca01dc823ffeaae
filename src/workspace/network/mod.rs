//! The workspace when its model is a network on a signal, an image, a history, a text or DNA.
//!
//! A network's scores, beside the table of its reference cases, are an ordinary cohort for its head. So an
//! inner, tabular workspace gives the headline, the audit and the check against the author's predictions.

mod assess;
mod context;
mod generator;
mod hand_over;
mod joining;
mod overview;
mod program;
mod reading;
mod scores;
pub(super) mod search;
mod tabular;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use assess::Windows;
pub use overview::NetworkOverview;
pub use program::{AttributeOptions, is_network};

use super::{Slot, Workspace, no_model};
use crate::network::{Cases, Contents, DeclaredInput, Familiar, Generator, Network};
use crate::words::{Text, say};
use crate::{Error, Result};
use scores::Reference;

/// What has been read from the open files.
#[derive(Clone, Default)]
pub struct Opened {
    /// The digest of the model's files.
    digest: String,
    declared: Vec<DeclaredInput>,
    /// `None` while its weights or a length are lacking.
    network: Option<Rc<Network>>,
    /// Of the network's head, with no reference cases but a hand-over page's invented scores.
    plain: Option<Rc<Workspace>>,
    record_contents: Option<Rc<Contents>>,
    cohort_contents: Option<Rc<Contents>>,
    record: Option<Rc<Cases>>,
    reference: Option<Rc<Reference>>,
    /// What the reference cases are like. A hand-over page has this without them.
    usual: Option<Familiar>,
    rivals: Vec<(Slot, Rc<Network>)>,
    generator: Option<Rc<Generator>>,
    /// The files whose problem another file or an answer may yet mend.
    waiting: BTreeSet<Slot>,
}

impl Opened {
    pub(super) fn is_waiting(&self, slot: Slot) -> bool {
        self.waiting.contains(&slot)
    }

    pub(super) fn is_usable(&self) -> bool {
        self.network.is_some()
    }
}

impl Workspace {
    fn opened(&self) -> Result<&Rc<Opened>> {
        self.network.as_ref().ok_or_else(no_model)
    }

    /// It fails with what the model lacks, if it cannot be used yet.
    pub(crate) fn open_network(&self) -> Result<&Rc<Network>> {
        self.refuse_if_unusable(Slot::Model)?;
        self.opened()?.network.as_ref().ok_or_else(no_model)
    }

    /// Whether the model is a network on histories, texts or DNA.
    pub(crate) fn takes_items(&self) -> bool {
        self.network
            .as_ref()
            .and_then(|own| own.network.as_ref())
            .is_some_and(|own| own.has_items())
    }

    fn record_cases(&self) -> Result<&Rc<Cases>> {
        self.open_network()?;
        self.refuse_if_unusable(Slot::Record)?;
        self.opened()?.record.as_ref().ok_or_else(|| refusal(say!(needs_record_first)))
    }
}

fn refusal(reason: Text) -> Error {
    Error::Refused(reason)
}
