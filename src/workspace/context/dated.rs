//! For a method that can make do with other dates, where the patient's own result is withheld.

use super::{Context, PatientContext};
use crate::Result;
use crate::job::Progress;
use crate::present::AboutPatient;
use crate::records::{Checked, Timeline};
use crate::workspace::{Request, Workspace};

/// Each one reads the record again, and this is done before the headline is shown.
const MOST_DATES_TRIED: usize = 20;

/// The patient's own context, or else that of the latest date with a result.
pub struct DatedContext(pub PatientContext);

impl Context for DatedContext {
    type About = AboutPatient;

    fn new(workspace: &Workspace, request: &Request) -> Result<Self> {
        let own = PatientContext::new(workspace, request);
        own.or_else(|withheld| on_another_date(workspace, request).ok_or(withheld)).map(Self)
    }

    async fn about(&self, progress: &Progress) -> Result<AboutPatient> {
        self.0.about(progress).await
    }
}

fn on_another_date(workspace: &Workspace, request: &Request) -> Option<PatientContext> {
    let file = workspace.file_of(request).filter(|_| !request.in_cohort)?;
    let own = workspace.patient(request).ok()?;
    let explainer = workspace.explainer().ok()?;
    let model = explainer.model();
    let timeline = Timeline::of(file, request.row, &request.edits).ok()??;
    timeline.dates.iter().rev().take(MOST_DATES_TRIED).find_map(|&date| {
        let then = Checked::new(timeline.on(date, model).ok()?, &model.schema).ok()?;
        PatientContext::standing_in(then, &own, workspace, request).ok()
    })
}
