//! Predictions beside outcomes, sorted once for every figure that comes of them.

use std::ops::Range;

use super::horizon::Horizon;
use super::kind::{Kind, are_yes_or_no, ranked_as};
use crate::Result;
use crate::audit::Study;
use crate::audit::verdict::Level;
use crate::model::Model;
pub(super) use crate::model::correction::LEAST_RISK;
use crate::records::Outcomes;
use crate::schema::Quantity;
use crate::stats::discrimination::{Ranking, concordance_error};
use crate::stats::proportion::{Estimate, kaplan_meier, wilson};
use crate::stats::{mean, mean_and_error, order};

/// To judge a model by: so many patients, and so many with each outcome.
pub const ENOUGH_PATIENTS: usize = 30;
pub const ENOUGH_EVENTS: usize = 10;
const FEWEST_IN_BAND: usize = 20;

/// Patients whose outcome is known, by ascending prediction. Predicted times descend instead.
pub struct Scored {
    pub(super) kind: Kind,
    pub(super) predictions: Vec<f64>,
    pub(super) log_odds: Vec<f64>,
    pub(super) observed: Vec<f64>,
    /// For an amount, the outcome negated: a higher one then ranks as an earlier event does.
    pub(super) times: Vec<f64>,
    pub(super) by_time: Vec<usize>,
    /// Each one's place among the rows that were given, so that two models can share resamples.
    pub(super) places: Vec<usize>,
    /// Each one's row of the cohort.
    pub(super) rows: Vec<usize>,
    pub(super) ranking: Ranking,
    pub(super) threshold: f64,
    /// By when a survival model's predictions are risks.
    pub(super) horizon: Option<f64>,
    /// The same time, or one that was chosen for a model that only ranks.
    pub(super) judged_at: Option<Horizon>,
    pub(super) are_probabilities: bool,
}

impl Scored {
    pub fn new(
        quantity: Quantity,
        predictions: &[f64],
        outcomes: &Outcomes,
        rows: impl Iterator<Item = usize>,
        threshold: f64,
    ) -> Result<Self> {
        let known: Vec<_> = rows.filter(|&row| outcomes.is_known(row)).collect();
        let kind = Kind::of(quantity, outcomes, &known)?;
        let is_of_time = matches!(quantity, Quantity::Time | Quantity::LogTime);
        let sign = if kind == Kind::Survival && is_of_time { -1.0 } else { 1.0 };
        let risks: Vec<_> = known.iter().map(|&row| sign * predictions[row]).collect();
        let places = order(&risks);
        let rows: Vec<_> = places.iter().map(|&place| known[place]).collect();

        let sorted = |values: &[f64]| rows.iter().map(|&row| values[row]).collect::<Vec<_>>();
        let predictions = sorted(predictions);
        let observed = sorted(&outcomes.values);
        let times = match kind {
            Kind::Amount => observed.iter().map(|amount| -amount).collect(),
            _ => outcomes.times.as_deref().map(sorted).unwrap_or_default(),
        };
        Ok(Self {
            kind,
            log_odds: predictions.iter().copied().map(log_odds).collect(),
            by_time: order(&times).into_iter().rev().collect(),
            ranking: Ranking::new(&predictions),
            predictions,
            observed,
            times,
            places,
            rows,
            threshold,
            horizon: None,
            judged_at: None,
            are_probabilities: quantity == Quantity::Probability,
        })
    }

    pub fn of(study: Study, rows: impl Iterator<Item = usize>) -> Result<Self> {
        let outcomes = study.known_outcomes()?;
        let quantity = ranked_as(study.model(), study.output, outcomes);
        let scored = Self::new(quantity, study.predictions, outcomes, rows, study.threshold)?;
        Ok(scored.at_horizon(study.model().horizon()))
    }

    pub fn of_cohort(study: Study) -> Result<Self> {
        Self::of(study, 0..study.cohort.size())
    }

    /// A whole cohort. `predictions` are `model`'s for `output`, on the response scale.
    pub fn of_model(
        model: &Model,
        output: usize,
        predictions: &[f64],
        outcomes: &Outcomes,
    ) -> Result<Self> {
        let quantity = ranked_as(model, output, outcomes);
        let scored = Self::new(quantity, predictions, outcomes, 0..predictions.len(), 0.5)?;
        Ok(scored.at_horizon(model.horizon()))
    }

    /// A whole cohort, for a comparison. Against outcomes of yes or no, an amount is a score that ranks.
    pub fn of_rival(study: Study) -> Result<Self> {
        let outcomes = study.known_outcomes()?;
        let is_reversed = match study.quantity() {
            _ if !are_yes_or_no(outcomes) => return Self::of_cohort(study),
            Quantity::Probability | Quantity::Class | Quantity::Score => {
                return Self::of_cohort(study);
            }
            Quantity::Time | Quantity::LogTime => true,
            _ => study.schema().is_adverse(study.output) == Some(false),
        };
        let sign = if is_reversed { -1.0 } else { 1.0 };
        let scores: Vec<_> = study.predictions.iter().map(|score| sign * score).collect();
        Self::new(Quantity::Score, &scores, outcomes, 0..scores.len(), study.threshold)
    }

    /// `None` for an amount.
    pub fn events(&self) -> Option<usize> {
        (self.kind != Kind::Amount).then(|| self.observed.iter().sum::<f64>() as usize)
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub(super) fn unit_weights(&self) -> Vec<f64> {
        vec![1.0; self.size()]
    }

    pub fn is_large_enough(&self) -> bool {
        let has_enough_events = self.events().is_none_or(|events| {
            let others = self.size() - events;
            events >= ENOUGH_EVENTS && (self.kind == Kind::Survival || others >= ENOUGH_EVENTS)
        });
        self.size() >= ENOUGH_PATIENTS && has_enough_events
    }

    /// Up to `most` runs of patients, none small. Equal predictions stay together.
    pub fn bands(&self, most: usize) -> Vec<Range<usize>> {
        let count = (self.size() / FEWEST_IN_BAND).clamp(1, most);
        let ties = &self.ranking.ties;
        let mut edges = vec![0];
        for band in 1..=count {
            let last = band * (self.size() - 1) / count;
            edges.push(ties[ties.partition_point(|run| run.end <= last)].end);
        }
        edges.dedup();
        edges.windows(2).map(|ends| ends[0]..ends[1]).collect()
    }

    /// What was predicted for a run of patients, and what happened. `None` if the model only ranks.
    pub fn level(&self, span: Range<usize>) -> Option<Level> {
        let outcomes = &self.observed[span.clone()];
        let observed = match self.kind {
            Kind::Risk => wilson(outcomes.iter().sum::<f64>() as usize, span.len()),
            Kind::Survival => kaplan_meier(self.follow_up(span.clone()), self.horizon?)?,
            Kind::Amount => {
                let (centre, error) = mean_and_error(outcomes);
                Estimate::around(centre, error)
            }
            Kind::Rank => return None,
        };
        Some(Level { predicted: mean(self.predictions[span].iter().copied()), observed })
    }

    /// Each patient's time, and whether it ended in the event.
    pub(super) fn follow_up(&self, span: Range<usize>) -> Vec<(f64, bool)> {
        span.map(|patient| (self.times[patient], self.observed[patient] == 1.0)).collect()
    }

    /// Each outcome less its prediction.
    pub(super) fn residuals(&self) -> Vec<f64> {
        let patients = self.observed.iter().zip(&self.predictions);
        patients.map(|(observed, predicted)| observed - predicted).collect()
    }

    /// The AUROC or the C-index. For amounts, the share of pairs that are put in the right order.
    pub fn concordance(&self) -> f64 {
        self.weighted_concordance(&self.unit_weights())
    }

    pub(super) fn weighted_concordance(&self, weights: &[f64]) -> f64 {
        if self.kind.is_binary() {
            self.ranking.areas(&self.observed, weights).auroc
        } else {
            self.ranking.concordance(&self.uncensored(), &self.times, &self.by_time, weights)
        }
    }

    /// The concordance's standard error if predictions were unrelated to outcomes. It is then at its widest.
    pub fn error_by_chance(&self) -> f64 {
        if !self.kind.is_binary() {
            return concordance_error(&self.uncensored(), &self.times, &self.by_time);
        }
        // Mann and Whitney's.
        let size = self.size() as f64;
        let events: f64 = self.observed.iter().sum();
        ((size + 1.0) / (12.0 * events * (size - events))).sqrt()
    }

    /// 1 for each time that is not censored.
    fn uncensored(&self) -> Vec<f64> {
        if self.kind == Kind::Amount { self.unit_weights() } else { self.observed.clone() }
    }

    pub(super) fn had_event(&self, patient: usize) -> bool {
        self.cases()[patient] == 1.0
    }

    /// The patients with the outcome and those without, whichever are fewer. For amounts, everyone.
    pub fn rarer_outcome(&self) -> usize {
        let events = (0..self.size()).filter(|&patient| self.had_event(patient)).count();
        let time = self.judged_at.as_ref().map(|horizon| horizon.time);
        self.kind.rarer_outcome(events, self.size(), time)
    }
}

pub(super) fn log_odds(risk: f64) -> f64 {
    let risk = risk.clamp(LEAST_RISK, 1.0 - LEAST_RISK);
    (risk / (1.0 - risk)).ln()
}
