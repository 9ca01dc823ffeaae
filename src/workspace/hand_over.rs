//! Making a hand-over page's contents, and opening them.

use super::{File, Slot, Workspace};
use crate::Result;
use crate::job::Job;
use crate::share::pack::Pack;

impl Workspace {
    /// The patient record plays no part in it.
    pub fn pack(&self, allow_patient_rows: bool) -> Result<Job<Result<Pack>>> {
        let (model, cohort) = (self.described()?.clone(), self.cohort.clone());
        Ok(Job::new(|progress| async move {
            Pack::new(
                &model,
                cohort.as_ref().map(|cohort| &cohort.records),
                allow_patient_rows,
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
