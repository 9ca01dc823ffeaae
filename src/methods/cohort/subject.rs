//! What is predicted, for whom, and what it is held against.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::present::{AboutCohort, Block, Panel};
use crate::words::{Text, say};
use crate::workspace::Slot;
use crate::workspace::context::CohortContext;
use crate::workspace::context::OutcomeProblem;

/// The subject has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct SubjectOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CohortSubject {
    pub patients: usize,
    /// Rows of the cohort's file that cannot be used.
    pub left_out: usize,
    /// Patients whose outcome is not known. Null if no outcomes are in use.
    pub unknown_outcomes: Option<usize>,
    pub outcome_problem: Option<OutcomeProblem>,
    /// Of histories: what the model was not given as the files have it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub cautions: Vec<Text>,
}

impl Method for SubjectOptions {
    type Context = CohortContext;
    type Output = CohortSubject;
    const IS_PROMPT: bool = true;

    fn place() -> Option<Place> {
        Place::within(Section::Subject, say!(subject_title))
    }

    async fn run(&self, context: &CohortContext, _: &Progress) -> Result<CohortSubject> {
        let patients = context.patients().len();
        let outcomes = context.outcomes.usable();
        Ok(CohortSubject {
            patients,
            left_out: context.left_out(),
            unknown_outcomes: outcomes
                .map(|own| (0..patients).filter(|&row| !own.is_known(row)).count()),
            outcome_problem: context.outcomes.problem(),
            cautions: context.cautions.clone(),
        })
    }

    fn provenance(&self, _: &CohortSubject, _: &CohortContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, found: &CohortSubject, about: &AboutCohort, panel: &mut Panel) {
        let outcomes = about.outcome_columns.as_ref().map(|columns| match found.unknown_outcomes {
            None | Some(0) => say!(subject_outcomes, columns),
            Some(unknown) => {
                say!(
                    subject_outcomes_with_gaps,
                    columns,
                    unknown = about.audience.patients(unknown)
                )
            }
        });
        let subject = say!(subject_sentence, predicted = about.predicted(), count = found.patients);
        panel.text(subject.then(outcomes));
        if found.left_out > 0 {
            panel.warn(say!(subject_left_out, rows = about.audience.rows(found.left_out)));
        }
        if !found.cautions.is_empty() {
            panel.warn(Text::sentences(found.cautions.clone()));
        }
        if let Some(problem) = &found.outcome_problem {
            present_problem(problem, panel);
        }
    }
}

fn present_problem(problem: &OutcomeProblem, panel: &mut Panel) {
    if problem.is_withheld {
        panel.warn(problem.reason.clone());
        return;
    }
    panel.of_patients_or(vec![Block::Warning(say!(subject_outcomes_unread))], |panel| {
        if problem.questions.is_empty() {
            panel.warn(problem.reason.clone());
        }
        for question in &problem.questions {
            panel.ask(Slot::Cohort, question.clone());
        }
    });
}
