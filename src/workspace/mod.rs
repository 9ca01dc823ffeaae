//! What is open, and the one place that decides what a request means. Plain Rust, with no browser in it.

mod answers;
mod assembly;
mod assessment;
pub(crate) mod author;
mod baseline;
mod card_check;
mod change;
mod cohort;
pub(crate) mod context;
mod defaults;
mod dictionary;
mod draft;
mod export;
mod file;
pub(crate) mod group;
mod hand_over;
mod likely_choices;
mod meaning;
mod network;
mod overview;
mod parts;
mod range;
mod reading;
mod recalibration;
pub(crate) mod request;
mod reshape;
mod resumed;
mod rivals;
mod saved;
pub(crate) mod scored;
mod slot;
mod sources;
mod trees;
mod ward;
mod wording;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub use answers::Answered;
pub use assessment::Assessment;
pub use change::WorkspaceChange;
pub(crate) use defaults::threshold as default_threshold;
pub use draft::Confirmation;
pub use export::{BatchExplainer, BatchSetup, Export};
pub use group::{Filter, Relation};
pub use hand_over::OutcomeColumns;
pub(crate) use network::{AttributeOptions, is_network};
pub(crate) use overview::ModelOverview;
pub(crate) use request::cell;
pub use request::{Cells, Edits, Request};
pub(crate) use reshape::Reshape;
pub(crate) use resumed::Resumed;
pub(crate) use rivals::{Given, RIVAL_SLOTS};
pub use saved::{PatientWork, Reopened, SavedPatient, SavedResult};
pub(crate) use slot::Beside;
pub use slot::Slot;
pub(crate) use slot::is_a_recording;
pub(crate) use ward::{WardOptions, WardPatient};

use crate::explain::Explainer;
use crate::model::Model;
use crate::model::read::ReadOptions;
use crate::records::Records;
use crate::schema::Schema;
use crate::words::say;
use crate::{Error, Result};
use cohort::Cohort;
use file::File;
use group::ReferenceGroup;
use hand_over::Packed;
use rivals::Rival;
use scored::ScoredCohort;

/// Files may come in any order: one that cannot be used yet waits for the model that it fits.
/// Every change is made to a copy, so a refusal leaves everything as it was.
#[derive(Clone, Default)]
pub struct Workspace {
    /// An ISO date, from the caller's clock.
    pub today: Option<String>,

    // What the user has opened and decided.
    files: BTreeMap<Slot, File>,
    packed: Option<Rc<Packed>>,
    /// With the files that go before the model.
    options: ReadOptions,
    rivals: [Rival; RIVAL_SLOTS.len()],
    /// Some of `options` come from the author's own predictions, and not from the user.
    is_settled_by_author: bool,
    /// `None` is the card's own.
    horizon: Option<f64>,
    answered: Vec<Answered>,

    // What has been read from it.
    /// With its card, and before any horizon is chosen.
    model: Option<Model>,
    /// The model as it is shown.
    explainer: Option<Rc<Explainer>>,
    record: Option<Rc<Records>>,
    cohort: Option<Rc<Cohort>>,
    /// Every row of it, which can show a missing scaler even if none is sound.
    cohort_file: Option<Rc<Records>>,
    second_cohort: Option<Rc<Cohort>>,
    /// In place of all those, if the model is a network on a signal or an image.
    network: Option<Rc<network::Opened>>,

    /// What a draft of the card rests on. No card changes it.
    survey: OnceCell<Rc<draft::Survey>>,

    // What methods share.
    scored: Option<Rc<ScoredCohort>>,
    /// The second cohort and the rivals, as they are compared, until anything changes.
    compared: Rc<crate::kept::Kept>,
    last_group: RefCell<Option<Rc<ReferenceGroup>>>,
    last_standings: RefCell<Option<Rc<ward::Standings>>>,
    /// A question about a typed value is in no file.
    last_asked: RefCell<Vec<crate::records::Question>>,
}

impl Workspace {
    pub(crate) fn holds_network(&self) -> bool {
        self.network.is_some()
    }

    fn explainer(&self) -> Result<Rc<Explainer>> {
        self.explainer.clone().ok_or_else(no_model)
    }

    /// With its card, and before any horizon is chosen. A program's is as it was given.
    fn described(&self) -> Result<&Model> {
        let given = self.explainer.as_ref().map(|explainer| explainer.model());
        self.model.as_ref().or(given).ok_or_else(no_model)
    }

    fn schema(&self) -> Option<&Rc<Schema>> {
        self.explainer.as_ref().map(|explainer| &explainer.model().schema)
    }
}

fn no_model() -> Error {
    Error::Refused(say!(files_no_model))
}
