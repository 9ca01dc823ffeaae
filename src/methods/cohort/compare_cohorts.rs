//! The cohort against a second one, under the same model.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::drift::DriftPresenter;
use crate::Result;
use crate::audit::drift::Drift;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::present::{AboutCohort, Block, FileRole, Panel};
use crate::words::{Text, say};
use crate::workspace::Slot;
use crate::workspace::context::CohortContext;
use crate::workspace::context::OutcomeProblem;

/// The second cohort is the workspace's, so there are no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct CompareCohortsOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CohortDrift {
    #[serde(flatten)]
    pub drift: Drift,
    /// Rows of the second cohort's file that cannot be used.
    pub left_out: usize,
    /// Why the second cohort's outcomes are not in use, though the first's are.
    pub outcome_problem: Option<OutcomeProblem>,
    /// Why the first of those rows was left out.
    #[serde(skip)]
    first_problem: Option<Text>,
}

impl Method for CompareCohortsOptions {
    type Context = CohortContext;
    type Output = CohortDrift;
    const COMPARES: Option<FileRole> = Some(FileRole::SecondCohort);

    fn place() -> Option<Place> {
        Place::reported_under(
            Section::Change,
            say!(compare_cohorts_title),
            say!(compare_cohorts_heading),
        )
    }

    fn applies(context: &CohortContext) -> Applies {
        if context.has_second_cohort() {
            Applies::Yes
        } else {
            Applies::Needs(say!(compare_needs_cohort))
        }
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<CohortDrift> {
        let second = context.second_cohort()?;
        let threshold = context.study(progress).await?.threshold;
        let studies =
            context.studies([context.whole(), &second.side], Some(threshold), progress).await?;
        Ok(CohortDrift {
            drift: Drift::between_cohorts(studies, progress).await?,
            left_out: second.left_out,
            outcome_problem: second.outcome_problem,
            first_problem: second.first_problem,
        })
    }

    fn provenance(&self, found: &CohortDrift, _: &CohortContext) -> Vec<Provenance> {
        found.drift.provenance.clone()
    }

    fn present(&self, found: &CohortDrift, about: &AboutCohort, panel: &mut Panel) {
        if found.left_out > 0 {
            let left_out =
                say!(compare_cohort_left_out, rows = about.audience.rows(found.left_out));
            panel.of_patients_or(vec![Block::Warning(left_out.clone())], |panel| {
                panel.warn(left_out.then(found.first_problem.clone()));
            });
        }
        if let Some(OutcomeProblem { reason, questions, .. }) = &found.outcome_problem {
            panel.of_patients(|panel| {
                if questions.is_empty() {
                    panel.warn(say!(compare_outcomes_unread).then(reason.clone()));
                }
                for question in questions {
                    panel.ask(Slot::SecondCohort, question.clone());
                }
            });
        }
        let names = [say!(compare_first_cohort), say!(compare_second_cohort)];
        DriftPresenter { drift: &found.drift, names, subject: about, about }.present(panel);
    }
}
