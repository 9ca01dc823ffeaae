//! Making a hand-over page's contents, and opening them.

use std::rc::Rc;

use serde::Deserialize;
use tsify::Tsify;

use super::{File, Slot, Workspace};
use crate::Result;
use crate::job::Job;
use crate::model::Model;
use crate::records::Answers;
use crate::share::obstacle::Obstacle;
use crate::share::pack::Pack;
use crate::share::review::Review;
use crate::words::{Text, say};

/// What a hand-over page was made with.
pub struct Packed {
    pub model: Model,
    /// The sentences of its facts label.
    pub label: Vec<Text>,
    /// What its author answered for every record.
    pub settled: Answers,
}

/// The cohort's columns, as chosen on the page. They stand in for those that the card does not give.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OutcomeColumns {
    /// What happened.
    pub outcome: Option<String>,
    /// When, for a survival model.
    pub time: Option<String>,
}

impl Workspace {
    /// What a hand-over page would disclose, and what stands in its way.
    pub(crate) fn review(&self, columns: &OutcomeColumns) -> Result<Review> {
        if self.holds_network() {
            return self.review_network(columns);
        }
        let cohort = self.cohort.as_ref().map(|cohort| &cohort.records);
        let mut review = Review::new(&self.with_columns(columns)?, cohort)?;
        // A page made without a file that its author has open would not be the one that they meant.
        let problem = |slot| self.refuse_if_unusable(slot).err().map(Obstacle::Unusable);
        review.obstacles.splice(..0, [Slot::Card, Slot::Cohort].into_iter().filter_map(problem));
        Ok(review)
    }

    /// A hand-over page's contents. The patient record plays no part in them.
    pub(crate) fn pack(
        &self,
        consent: Option<String>,
        columns: &OutcomeColumns,
    ) -> Result<Job<Result<Pack>>> {
        let review = self.review(columns)?;
        review.check(consent.as_deref())?;
        if self.holds_network() {
            return self.pack_network(review, columns);
        }
        let model = self.with_columns(columns)?;
        let cohort = self.cohort.clone();
        Ok(Job::new(|progress| async move {
            let cohort = cohort.as_ref().map(|cohort| &cohort.records);
            Pack::new(&model, cohort, review, &progress).await
        }))
    }

    /// A hand-over page's workspace, which takes no file but a record.
    pub(crate) fn from_pack(bytes: &[u8]) -> Result<Self> {
        let (pack, model) = Pack::open(bytes)?;
        let packed = Packed { model, label: pack.label, settled: pack.settled };
        let mut workspace = Self { packed: Some(Rc::new(packed)), ..Self::default() };
        if let Some(group) = pack.group {
            let name = say!(files_invented_group).to_string();
            workspace.files.insert(Slot::Cohort, File::new(name, group.into_bytes()));
        }
        workspace.all_or_nothing(|next| next.refresh(Slot::Model))?;
        match pack.network {
            Some(stored) => workspace.around(&stored),
            None => Ok(workspace),
        }
    }

    pub(super) fn with_columns(&self, chosen: &OutcomeColumns) -> Result<Model> {
        let mut model = self.described()?.clone();
        if let Some(time) = self.horizon {
            model.open_at(time);
        }
        let Some(cohort) = &self.cohort else { return Ok(model) };
        let fill_in = |cards: &mut Option<String>, chosen: &Option<String>| {
            let is_there = cards.as_ref().is_some_and(|name| cohort.records.has_column(name));
            if chosen.is_some() && !is_there {
                cards.clone_from(chosen);
            }
        };
        let outcome = &mut Rc::make_mut(&mut model.schema).about.outcome;
        fill_in(&mut outcome.column, &chosen.outcome);
        fill_in(&mut outcome.time_column, &chosen.time);
        Ok(model)
    }
}
