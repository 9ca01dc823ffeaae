//! Making a hand-over page's contents, and opening them.

use super::{File, Slot, Workspace};
use crate::Result;
use crate::job::Job;
use crate::share::obstacle::Obstacle;
use crate::share::pack::Pack;
use crate::share::review::Review;

impl Workspace {
    /// What a hand-over page would disclose, and what stands in its way.
    pub fn review(&self) -> Result<Review> {
        let mut review =
            Review::new(self.described()?, self.cohort.as_ref().map(|cohort| &cohort.records))?;
        // A page made without a file that its author has open would not be the one that they meant.
        let problem = |slot| self.files.get(&slot)?.problem.clone().map(Obstacle::Unusable);
        review.obstacles.splice(..0, [Slot::Card, Slot::Cohort].into_iter().filter_map(problem));
        Ok(review)
    }

    /// The patient record plays no part in it.
    pub fn pack(&self, consent: Option<String>) -> Result<Job<Result<Pack>>> {
        self.review()?.check(consent.as_deref())?;
        let (model, cohort) = (self.described()?.clone(), self.cohort.clone());
        Ok(Job::new(|progress| async move {
            Pack::new(
                &model,
                cohort.as_ref().map(|cohort| &cohort.records),
                consent.as_deref(),
                &progress,
            )
            .await
        }))
    }

    pub fn from_pack(bytes: &[u8]) -> Result<Self> {
        let (pack, model) = Pack::open(bytes)?;
        let mut workspace = Self { packed: Some((model, pack.label)), ..Self::default() };
        workspace.files.extend(pack.group.map(|group| {
            (Slot::Cohort, File::new("Invented group".to_owned(), group.into_bytes()))
        }));
        workspace.change(|next| next.refresh(Slot::Model))?;
        Ok(workspace)
    }
}
