//! A cohort's outcomes, or why they cannot be used. A method that needs them then fails, and any other goes on
//! without. Outcomes that a program gave for itself are never passed over: see [`Workspace::check_outcomes`].

use serde::Serialize;
use tsify::Tsify;

use crate::audit::performance::rarer_outcome;
use crate::model::Model;
use crate::present::Audience;
use crate::records::{Column, OutcomeOptions, Outcomes, Question, Records};
use crate::words::{Text, say};
use crate::workspace::{Request, Workspace, defaults};
use crate::{Error, Result};

pub struct CohortOutcomes {
    options: OutcomeOptions,
    state: State,
}

enum State {
    NotChosen,
    Usable(Outcomes),
    /// One outcome is too rare for the audience.
    Withheld(Text),
    /// A column of times is expected, and has yet to be chosen.
    LacksTimes(Error),
    Unreadable(Error, Vec<Question>),
}

/// Why the outcomes that were chosen are not in use.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct OutcomeProblem {
    pub reason: Text,
    /// What would settle it.
    pub questions: Vec<Question>,
    /// The reason names no patient: they are only too few for the audience.
    #[serde(skip)]
    pub is_withheld: bool,
}

impl CohortOutcomes {
    pub(super) fn read(
        patients: &Records,
        model: &Model,
        output: usize,
        request: &Request,
    ) -> Self {
        let schema = &model.schema;
        let options = request.outcome_options(patients, schema, output);
        let read = || -> Result<State> {
            let Some(outcomes) = patients.outcomes(schema, output, &options)? else {
                return Ok(State::NotChosen);
            };
            Ok(State::judged(rarer_outcome(model, output, &outcomes)?, outcomes, request.audience))
        };
        let state = read().unwrap_or_else(|error| {
            if defaults::expects_times(schema) && options.times.is_none() {
                return State::LacksTimes(error);
            }
            let questions = patients.outcome_questions(schema, output, &options);
            State::Unreadable(error, questions.unwrap_or_default())
        });
        Self { options, state }
    }

    pub fn usable(&self) -> Option<&Outcomes> {
        match &self.state {
            State::Usable(outcomes) => Some(outcomes),
            _ => None,
        }
    }

    /// It fails if some were chosen, and cannot be used.
    pub fn check(&self) -> Result<()> {
        match &self.state {
            State::NotChosen | State::Usable(_) => Ok(()),
            State::Withheld(reason) => Err(Error::Refused(reason.clone())),
            State::LacksTimes(error) | State::Unreadable(error, _) => Err(error.clone()),
        }
    }

    /// `None` while the user has yet to choose the columns.
    pub fn problem(&self) -> Option<OutcomeProblem> {
        match &self.state {
            State::NotChosen | State::Usable(_) | State::LacksTimes(_) => None,
            State::Withheld(reason) => Some(OutcomeProblem {
                reason: reason.clone(),
                questions: Vec::new(),
                is_withheld: true,
            }),
            State::Unreadable(error, questions) => Some(OutcomeProblem {
                reason: error.text(),
                questions: questions.clone(),
                is_withheld: false,
            }),
        }
    }

    pub(super) fn lacks_column(&self, patients: &Records) -> bool {
        name_of(&self.options.outcomes).is_some_and(|name| !patients.has_column(name))
    }

    /// `column "died"`, if they are in use and are from a column.
    pub(super) fn columns(&self) -> Option<Text> {
        self.usable()?;
        let outcomes = Text::quoted(name_of(&self.options.outcomes)?);
        Some(match name_of(&self.options.times) {
            Some(times) => say!(cohort_outcome_columns, outcomes, times = Text::quoted(times)),
            None => say!(cohort_outcome_column, outcomes),
        })
    }
}

impl State {
    fn judged(rarer_outcome: usize, outcomes: Outcomes, audience: Audience) -> Self {
        if audience.allows(rarer_outcome) {
            return Self::Usable(outcomes);
        }
        Self::Withheld(say!(cohort_outcomes_withheld, fewest = audience.fewest()))
    }
}

impl Workspace {
    /// For a program, which has no page to say why the outcomes that it gave were not used.
    pub(crate) fn check_outcomes(&self, request: &Request) -> Result<()> {
        let explainer = self.explainer()?;
        let output = defaults::output(explainer.model(), request.output, None)?;
        let first = Request { audience: Audience::Holder, ..request.clone() };
        let second = first.of_second_cohort();
        for (cohort, request) in [(&self.cohort, first), (&self.second_cohort, second)] {
            let are_given = request.outcomes.is_some() || request.times.is_some();
            if let Some(cohort) = cohort.as_ref().filter(|_| are_given) {
                CohortOutcomes::read(&cohort.records, explainer.model(), output, &request)
                    .check()?;
            }
        }
        Ok(())
    }
}

fn name_of(column: &Option<Column>) -> Option<&str> {
    column.as_ref()?.name()
}
