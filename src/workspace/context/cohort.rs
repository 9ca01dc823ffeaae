//! The whole cohort, with its outcomes and what the audience may see of it.

use std::rc::Rc;

use super::Context;
use super::outcomes::{CohortOutcomes, OutcomeProblem};
use crate::audit::suppression::Suppression;
use crate::audit::{Explaining, Study};
use crate::job::Progress;
use crate::kept::Key;
use crate::methods::Scope;
use crate::model::Model;
use crate::present::{AboutCohort, Audience, Subject};
use crate::records::{Checked, Outcomes};
use crate::schema::Schema;
use crate::share::identifiers::is_identifier;
use crate::words::{Text, say};
use crate::workspace::scored::{LEAST_DERIVED_SIZE, ScoredCohort};
use crate::workspace::{Request, Workspace, defaults};
use crate::{Error, Result};

pub struct CohortContext {
    pub outcomes: CohortOutcomes,
    /// What was not given to a network as its cases have it.
    pub cautions: Vec<Text>,
    pub(super) own: Side,
    pub(super) workspace: Workspace,
    pub(super) request: Request,
    /// The features whose values are never printed.
    identifiers: Vec<usize>,
}

/// What a [`Study`] borrows: the cohort under the model, or one side of a comparison.
#[derive(Clone)]
pub struct Side {
    pub(super) cohort: Rc<ScoredCohort>,
    pub(super) output: usize,
    pub(super) outcomes: Option<Outcomes>,
}

pub struct SecondCohort {
    pub side: Side,
    pub left_out: usize,
    /// Why the first of those rows was left out.
    pub first_problem: Option<Text>,
    pub outcome_problem: Option<OutcomeProblem>,
}

impl Context for CohortContext {
    type About = AboutCohort;

    fn new(workspace: &Workspace, request: &Request) -> Result<Self> {
        if workspace.holds_network() {
            return workspace.cohort_of_scores(request);
        }
        request.audience.check_scope(Scope::Cohort)?;
        let cohort = workspace.scored.clone();
        let cohort = cohort.ok_or_else(|| Error::Refused(say!(needs_cohort_first)))?;
        let cohort = at_horizon(cohort, request.horizon)?;
        let model = cohort.explainer.model();
        let output = defaults::output(model, request.output, None)?;
        defaults::check_threshold(&model.schema, output, request.threshold)?;
        let mut identifiers = Vec::new();
        if request.audience == Audience::Public {
            refuse_if_few(&cohort.patients, request.audience)?;
            identifiers = identifiers_among(&cohort.patients, &model.schema);
        }
        let outcomes = CohortOutcomes::read(&cohort.patients, model, output, request);
        Ok(Self {
            own: Side { outcomes: outcomes.usable().cloned(), cohort, output },
            outcomes,
            cautions: Vec::new(),
            workspace: workspace.clone(),
            request: request.clone(),
            identifiers,
        })
    }

    fn outcome_columns(&self) -> Option<Text> {
        self.outcomes.columns()
    }

    async fn about(&self, progress: &Progress) -> Result<AboutCohort> {
        Ok(self.about_at(Some(self.study(progress).await?.threshold)))
    }

    async fn about_promptly(&self, progress: &Progress) -> Result<AboutCohort> {
        if self.own.cohort.is_quick_to_score() {
            return self.about(progress).await;
        }
        Ok(self.about_at(self.request.threshold))
    }
}

impl CohortContext {
    fn about_at(&self, threshold: Option<f64>) -> AboutCohort {
        AboutCohort {
            subject: Subject::new(self.model(), self.output(), threshold),
            cohort: self.patients().clone(),
            audience: self.audience(),
            outcome_columns: self.outcome_columns(),
        }
    }

    pub fn model(&self) -> &Model {
        self.own.cohort.explainer.model()
    }

    /// As it is for a patient who has every value, so that no imputer hides its structure.
    pub fn unimputed_model(&self) -> &Model {
        self.own.cohort.explainer.alone().model()
    }

    pub fn schema(&self) -> &Schema {
        &self.model().schema
    }

    pub fn output(&self) -> usize {
        self.own.output
    }

    pub fn patients(&self) -> &Checked {
        &self.own.cohort.patients
    }

    /// Rows of the cohort's file that cannot be used.
    pub fn left_out(&self) -> usize {
        self.workspace.cohort.as_ref().map_or(0, |cohort| cohort.left_out) + self.request.left_out
    }

    /// Whether the model's outcomes are events, each with its time.
    pub fn expects_times(&self) -> bool {
        defaults::expects_times(self.schema())
    }

    /// The time by which outcomes are judged: the model's, or one that was chosen for a model with no curve.
    pub fn horizon(&self) -> Option<f64> {
        let of_recalibration = || self.schema().recalibration()?.horizon();
        self.model().horizon().or(self.request.horizon).or_else(of_recalibration)
    }

    pub fn audience(&self) -> Audience {
        self.request.audience
    }

    pub fn suppression(&self) -> Suppression<'_> {
        Suppression { fewest: self.audience().fewest(), identifiers: &self.identifiers }
    }

    /// It scores the cohort, if that has not been done.
    pub async fn study(&self, progress: &Progress) -> Result<Study<'_>> {
        self.study_of(&self.own, self.request.threshold, progress).await
    }

    /// Both sides, at one threshold: by default the first's.
    pub async fn studies<'a>(
        &'a self,
        [first, second]: [&'a Side; 2],
        threshold: Option<f64>,
        progress: &Progress,
    ) -> Result<[Study<'a>; 2]> {
        let first = self.study_of(first, threshold, progress).await?;
        Ok([first, self.study_of(second, Some(first.threshold), progress).await?])
    }

    pub async fn study_of<'a>(
        &'a self,
        side: &'a Side,
        threshold: Option<f64>,
        progress: &Progress,
    ) -> Result<Study<'a>> {
        let scores = side.cohort.scores(side.output, &progress.still()).await?;
        let explainer = &side.cohort.explainer;
        let schema = &explainer.model().schema;
        let default = || defaults::threshold(schema, side.output, scores.average, scores.average);
        Ok(Study {
            explainer,
            output: side.output,
            cohort: side.cohort.patients.population(),
            predictions: &scores.predictions,
            outcomes: side.outcomes.as_ref(),
            threshold: threshold.unwrap_or_else(default),
            seed: self.request.seed.into(),
            suppression: self.suppression(),
            explaining: self.explaining_of(side, Some(&scores.predictions)),
            kept: &side.cohort.kept,
        })
    }

    /// It scores the cohort only if that is quick.
    pub async fn explaining(&self, progress: &Progress) -> Result<Explaining<'_>> {
        if self.own.cohort.is_quick_to_score() {
            return Ok(self.study(progress).await?.explaining);
        }
        Ok(self.explaining_of(&self.own, None))
    }

    fn explaining_of<'a>(&self, side: &'a Side, predictions: Option<&'a [f64]>) -> Explaining<'a> {
        let ScoredCohort { explainer, patients, kept, .. } = &*side.cohort;
        Explaining {
            explainer,
            output: side.output,
            cohort: patients.rows(),
            predictions: predictions.filter(|_| side.cohort.is_quick_to_score()),
            seed: self.request.seed.into(),
            sample: defaults::shap_sample(explainer),
            kept,
        }
    }

    pub fn whole(&self) -> &Side {
        &self.own
    }

    /// Some of the cohort's rows, with their outcomes.
    pub fn part(&self, rows: &[usize]) -> Result<Side> {
        let outcomes = self.own.outcomes.as_ref().map(|outcomes| outcomes.select(rows));
        Ok(Side { cohort: self.own.cohort.part(rows)?, output: self.output(), outcomes })
    }

    pub fn has_second_cohort(&self) -> bool {
        self.workspace.second_cohort.is_some()
    }

    pub fn second_cohort(&self) -> Result<SecondCohort> {
        let second = self.workspace.second_cohort.as_ref();
        let second = second.ok_or_else(|| Error::Refused(say!(compare_needs_cohort)))?;
        // The comparison itself withholds what rests on too few.
        let request = Request { audience: Audience::Holder, ..self.request.of_second_cohort() };
        let outcomes = CohortOutcomes::read(&second.records, self.model(), self.output(), &request);
        let are_wanted = self.own.outcomes.is_some() && !outcomes.lacks_column(&second.records);
        let key = Key::new("second cohort").numbers(self.model().horizon().as_slice());
        let cohort = self.workspace.compared.get_or(key, LEAST_DERIVED_SIZE, || {
            ScoredCohort::new(Rc::clone(&self.own.cohort.explainer), second.records.clone())
        });
        Ok(SecondCohort {
            side: Side { cohort, output: self.output(), outcomes: outcomes.usable().cloned() },
            left_out: second.left_out,
            first_problem: second.problems.first().cloned(),
            outcome_problem: outcomes.problem().filter(|_| are_wanted),
        })
    }
}

/// Under the model at that time, if it has a curve.
fn at_horizon(cohort: Rc<ScoredCohort>, time: Option<f64>) -> Result<Rc<ScoredCohort>> {
    if time.is_some_and(|time| !(time > 0.0 && time.is_finite())) {
        return Err(Error::Refused(say!(horizon_not_positive)));
    }
    let model = cohort.explainer.model();
    match time.filter(|_| time != model.horizon() && model.follow_up().is_some()) {
        Some(time) => cohort.at_horizon(time),
        None => Ok(cohort),
    }
}

fn refuse_if_few(patients: &Checked, audience: Audience) -> Result<()> {
    let rows: Vec<_> = (0..patients.len()).collect();
    if audience.allows(patients.count_patients(&rows)) {
        return Ok(());
    }
    Err(Error::Refused(say!(report_too_few_patients, fewest = audience.fewest())))
}

fn identifiers_among(patients: &Checked, schema: &Schema) -> Vec<usize> {
    let population = patients.population();
    let identifies =
        |&feature: &usize| is_identifier(&schema.features[feature], Some(population.of(feature)));
    schema.used().filter(identifies).collect()
}
