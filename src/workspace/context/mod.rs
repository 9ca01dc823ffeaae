//! What a method is given: the open model and patients, with the request's settings resolved.

mod cohort;
mod dated;
mod outcomes;
mod patient;
mod range;
mod reference;
mod rivals;

use std::ops::Deref;

use serde::Serialize;
use tsify::Tsify;

pub use cohort::{CohortContext, Side};
pub use dated::DatedContext;
pub use outcomes::OutcomeProblem;
pub use patient::PatientContext;
pub use range::RangeContext;
pub use reference::given_values;
pub use rivals::{Matched, Matching, RivalNotes, shared_part};

use super::{Request, Workspace};
use crate::Result;
use crate::job::Progress;
use crate::present::Subject;
use crate::words::Text;

pub(crate) trait Context: Sized + 'static {
    /// What a presenter is told. It holds no model, so that a presenter cannot compute.
    type About: Deref<Target = Subject>;

    /// It does no long work.
    fn new(workspace: &Workspace, request: &Request) -> Result<Self>;

    /// `column "died"`, if a cohort's outcomes are in use and are from a column.
    fn outcome_columns(&self) -> Option<Text> {
        None
    }

    /// It scores the cohort first, so that an answer does not depend on what was asked before it.
    async fn about(&self, progress: &Progress) -> Result<Self::About>;

    /// For a method that has no use for a threshold. A cohort that is slow to score gives none.
    async fn about_promptly(&self, progress: &Progress) -> Result<Self::About> {
        self.about(progress).await
    }
}

/// What the workspace made of a request's defaults.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Resolved {
    /// The output that was explained.
    pub output: usize,
    /// Null where neither the request nor a cohort gives one.
    pub threshold: Option<f64>,
    /// A survival model's.
    pub horizon: Option<f64>,
}

impl From<&Subject> for Resolved {
    fn from(subject: &Subject) -> Self {
        Self { output: subject.output, threshold: subject.threshold, horizon: subject.horizon }
    }
}
