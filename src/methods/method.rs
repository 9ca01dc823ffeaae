//! The one shape of a method.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Place;
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::present::{FileRole, Panel};
use crate::words::Text;
use crate::workspace::context::{Context, PatientContext};

/// A method is implemented for the type of its options, whose `Default` gives its defaults.
pub(crate) trait Method: Default + Clone + DeserializeOwned + 'static {
    /// One patient, or a cohort.
    type Context: Context;
    /// What the package returns.
    type Output: Serialize;
    /// The files that it compares with, which only its own captions name.
    const COMPARES: Option<FileRole> = None;
    /// Whether it can be shown before a large cohort has been scored.
    const IS_PROMPT: bool = false;

    /// Where the page and the reports show it. `None` for one that has a view of its own.
    fn place() -> Option<Place>;

    /// Whether it is offered for what is open. It does no long work.
    fn applies(_context: &Self::Context) -> Applies {
        Applies::Yes
    }

    /// Whether a report holds it with these options. One that awaits the user's choice does not.
    fn is_reported(&self) -> bool {
        true
    }

    async fn run(&self, context: &Self::Context, progress: &Progress) -> Result<Self::Output>;

    /// How the result was made.
    fn provenance(&self, found: &Self::Output, context: &Self::Context) -> Vec<Provenance>;

    /// It adds everything, whoever the audience is. The runner removes what they may not see.
    fn present(&self, found: &Self::Output, about: &About<Self>, panel: &mut Panel);
}

pub type About<M> = <<M as Method>::Context as Context>::About;

#[derive(Debug, Clone, PartialEq)]
pub enum Applies {
    Yes,
    /// It is offered, and this stands in its place.
    Needs(Text),
    No,
}

impl Applies {
    pub fn when(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }

    pub fn with_cohort(context: &PatientContext, otherwise: Text) -> Self {
        if context.group.is_some() { Self::Yes } else { Self::Needs(otherwise) }
    }
}
