//! A cohort under one model, with the predictions and other work that its methods share.

use std::rc::Rc;

use ndarray::Axis;

use super::Workspace;
use crate::explain::Explainer;
use crate::job::{Job, Progress};
use crate::kept::{Kept, Key, Shared};
use crate::model::{Scale, check_finite};
use crate::records::Checked;
use crate::stats::mean;
use crate::{Result, limits};

/// For every row's prediction, in the nanoseconds of a model's cost.
const QUICK_SCORING: u64 = 250_000_000;
/// Among the numbers that are kept, a cohort that is made from this one counts as at least so many.
/// That bounds how many there are, each with work of its own.
pub(super) const LEAST_DERIVED_SIZE: usize = 1 << 20;

/// Nothing is predicted until it is asked for.
pub struct ScoredCohort {
    pub explainer: Rc<Explainer>,
    pub patients: Checked,
    /// What its methods have worked out.
    pub kept: Kept,
    /// Its parts, and itself at other horizons.
    derived: Kept,
    by_output: Rc<Shared<Result<Vec<Rc<Scores>>>>>,
}

/// What one output gives for the cohort.
pub struct Scores {
    /// On the response scale, for every row.
    pub predictions: Vec<f64>,
    pub average: f64,
}

impl ScoredCohort {
    pub fn new(explainer: Rc<Explainer>, patients: Checked) -> Self {
        let by_output =
            Shared::new(|progress| score(Rc::clone(&explainer), patients.clone(), progress));
        Self::scored_by(by_output, explainer, patients)
    }

    fn scored_by(
        by_output: Shared<Result<Vec<Rc<Scores>>>>,
        explainer: Rc<Explainer>,
        patients: Checked,
    ) -> Self {
        let [kept, derived] = Default::default();
        Self { explainer, patients, kept, derived, by_output: Rc::new(by_output) }
    }

    pub async fn scores(&self, output: usize, progress: &Progress) -> Result<&Rc<Scores>> {
        Ok(&self.by_output.wait(progress).await.as_ref().map_err(Clone::clone)?[output])
    }

    /// `None` until the cohort has been scored.
    pub fn known_scores(&self, output: usize) -> Option<&Rc<Scores>> {
        self.by_output.known()?.as_ref().ok()?.get(output)
    }

    /// If not, a method that can do without every row's prediction does.
    pub fn is_quick_to_score(&self) -> bool {
        self.patients.len() as u64 * self.explainer.model().cost() <= QUICK_SCORING
    }

    /// Some of its rows, which take their predictions from the whole.
    pub fn part(&self, rows: &[usize]) -> Result<Rc<Self>> {
        let key = Key::new("part").counts(rows);
        if let Some(known) = self.derived.get(&key) {
            return Ok(known);
        }
        let patients = self.patients.select(rows)?;
        let size = patients.rows().len().max(LEAST_DERIVED_SIZE);
        let whole = Rc::clone(&self.by_output);
        let rows = rows.to_vec();
        let by_output = Shared::new(|progress| async move {
            let own = |all: &Rc<Scores>| {
                Scores::new(rows.iter().map(|&row| all.predictions[row]).collect())
            };
            Ok(whole.wait(&progress).await.clone()?.iter().map(own).collect())
        });
        let part = Self::scored_by(by_output, Rc::clone(&self.explainer), patients);
        Ok(self.derived.keep(key, size, part))
    }

    /// Under the model at that time. It must have a curve.
    pub fn at_horizon(&self, time: f64) -> Result<Rc<Self>> {
        let key = Key::new("horizon").numbers(&[time]);
        if let Some(known) = self.derived.get(&key) {
            return Ok(known);
        }
        let explainer = Explainer::new(Rc::new(self.explainer.model().at_horizon(Some(time))?));
        let cohort = Self::new(Rc::new(explainer), self.patients.clone());
        Ok(self.derived.keep(key, 2 * LEAST_DERIVED_SIZE, cohort))
    }
}

async fn score(
    explainer: Rc<Explainer>,
    patients: Checked,
    progress: Progress,
) -> Result<Vec<Rc<Scores>>> {
    let model = explainer.model();
    let rows = patients.rows();
    let outputs = model.schema.outputs.len();
    limits::RESULT_VALUES.check_product(&[rows.nrows(), outputs])?;
    let mut by_output = vec![Vec::new(); outputs];
    let size = model.batch_rows();
    for (index, batch) in rows.axis_chunks_iter(Axis(0), size).enumerate() {
        progress.reach(index * size, rows.nrows()).await;
        let predictions = model.predict(batch, Scale::Response);
        check_finite(&predictions)?;
        for (all, own) in by_output.iter_mut().zip(predictions.columns()) {
            all.extend(own.iter().copied());
        }
    }
    Ok(by_output.into_iter().map(Scores::new).collect())
}

impl Scores {
    fn new(predictions: Vec<f64>) -> Rc<Self> {
        Rc::new(Self { average: mean(predictions.iter().copied()), predictions })
    }
}

impl Workspace {
    /// Scores the cohort, so that the next assessment can compare with it.
    pub(crate) fn score_cohort(&self) -> Job<Result<()>> {
        if self.holds_network() {
            return self.score_reference();
        }
        let cohort = self.scored.clone();
        Job::new(|progress| async move {
            if let Some(cohort) = cohort {
                cohort.scores(0, &progress).await?;
            }
            Ok(())
        })
    }

    /// Call after any change. The scores are kept for as long as they hold.
    pub(super) fn refresh_scores(&mut self) {
        // A new one, since a job that is still running may add to the old.
        self.compared = Rc::default();
        let Some((explainer, cohort)) = self.explainer.as_ref().zip(self.cohort.as_ref()) else {
            self.scored = None;
            self.last_group.take();
            return;
        };
        let still_hold = |scored: &Rc<ScoredCohort>| {
            Rc::ptr_eq(&scored.explainer, explainer) && scored.patients.is(&cohort.records)
        };
        if !self.scored.as_ref().is_some_and(still_hold) {
            let scored = ScoredCohort::new(Rc::clone(explainer), cohort.records.clone());
            self.scored = Some(Rc::new(scored));
            self.last_group.take();
        }
    }
}
