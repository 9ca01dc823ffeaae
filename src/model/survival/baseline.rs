//! A baseline that is not the file's own: a card's, or one estimated from a cohort for the card.

use std::rc::Rc;

use ndarray::{Array1, ArrayView2};

use super::proportional::Proportional;
use super::{Between, Course, CumulativeHazard, Ranking};
use crate::model::correction::Correction;
use crate::model::{Head, Model, Scale, check_finite};
use crate::schema::{Baseline, CardProblem, CohortFit, Hazards, Quantity, Schema};
use crate::stats::breslow::{Followed, RiskSets};
use crate::stats::mean;
use crate::words::say;
use crate::{Error, Result};

/// With fewer events, a baseline's level is uncertain by more than a factor of two.
const FEWEST_EVENTS: usize = 10;

impl Model {
    /// Whether a baseline could be estimated for it, and its file has none.
    pub fn lacks_baseline(&self) -> bool {
        self.takes_baseline() && (self.follow_up().is_none() || self.schema.cohort_fit().is_some())
    }

    /// A forest's curves, an accelerated model's and strata are not one baseline's multiples.
    pub fn takes_baseline(&self) -> bool {
        let outputs = &self.schema.outputs;
        match &self.pipeline.head.course {
            Some(Course::Proportional(hazards)) => !hazards.is_stratified(),
            Some(Course::Accelerated(_) | Course::Forest(_)) => false,
            Some(Course::Ranking(_)) => true,
            None => outputs.len() == 1 && self.schema.may_be_timed(),
        }
    }

    pub fn has_log_hazard_margin(&self) -> bool {
        self.ranking() == Some(Ranking::LogHazard)
    }

    /// What its margin is, if the file says.
    fn ranking(&self) -> Option<Ranking> {
        match (&self.pipeline.head.course, self.schema.outputs[0].quantity) {
            (Some(Course::Ranking(ranking)), _) => Some(*ranking),
            (Some(Course::Proportional(hazards)), _) => hazards.ranking,
            (_, Quantity::HazardRatio) => Some(Ranking::LogHazard),
            (_, Quantity::Time | Quantity::LogTime) => Some(Ranking::Time),
            _ => None,
        }
    }

    /// Its head, with the curve of the card in `described`, if that has one, in place of any other.
    pub(in crate::model) fn head_for(&self, described: &Schema) -> Result<Head> {
        let mut head = self.pipeline.head.clone();
        let Some(baseline) = &described.about.baseline else { return Ok(head) };
        let ranking = self.ranking();
        let fit = baseline.from_cohort;
        let fits = if baseline.times.is_empty() {
            self.takes_baseline() || self.follow_up().is_some()
        } else {
            self.takes_baseline() && (fit.is_some() || ranking == Some(Ranking::LogHazard))
        };
        if !fits {
            let has_curves = self.follow_up().is_some();
            let reason =
                if has_curves { say!(card_second_baseline) } else { say!(card_needless_baseline) };
            return Err(CardProblem::at("baseline", reason).into());
        }
        if !baseline.times.is_empty() {
            let hazards = baseline.survival.iter().map(|chance| 0.0 - chance.ln()).collect();
            let between = if fit.is_some() { Between::Step } else { Between::Unknown };
            let curve = CumulativeHazard::new(baseline.times.clone(), hazards, between)?;
            let (slope, centre) = fit.map_or((1.0, 0.0), |fit| (fit.slope, fit.centre));
            let baselines = Rc::new(vec![curve]);
            head.course =
                Some(Course::Proportional(Proportional { baselines, slope, centre, ranking }));
        }
        Ok(head)
    }

    /// The same model, with this as its card's baseline, and with no recalibration of another.
    pub fn with_baseline(&self, baseline: Baseline) -> Result<Self> {
        let model = self.original();
        let mut schema = Schema::clone(&model.schema);
        schema.about.baseline = Some(baseline);
        let mut pipeline = model.pipeline.clone();
        pipeline.head = model.head_for(&schema)?;
        Self::new(schema, pipeline, self.source.clone()).with_sound_horizon()
    }

    /// Breslow's baseline for `patients`, whose scores are this model's margins. Unless those are log
    /// hazard ratios, Cox's model first finds the slope that makes them so.
    pub fn estimate_baseline(&self, patients: Vec<Followed>) -> Result<Baseline> {
        if !self.takes_baseline() || self.horizon().is_some() {
            return Err(Error::Refused(say!(baseline_not_taken)));
        }
        check_finite(patients.iter().map(|patient| &patient.score))?;
        let events = patients.iter().filter(|patient| patient.had_event).count();
        if events < FEWEST_EVENTS || patients.iter().all(|patient| patient.time == 0.0) {
            return Err(Error::Refused(say!(baseline_few_events, fewest = FEWEST_EVENTS)));
        }
        let (fit, Hazards { times, hazards }) = breslow(patients, self.ranking())?;
        Ok(Baseline {
            times,
            survival: hazards.iter().map(|hazard| (-hazard).exp().max(f64::MIN_POSITIVE)).collect(),
            from_cohort: Some(fit),
            ..self.schema.about.baseline.clone().unwrap_or_default()
        })
    }

    /// Whether it gives log hazard ratios against one baseline, known or not.
    pub(in crate::model) fn is_proportional(&self) -> bool {
        self.takes_baseline() && (self.has_log_hazard_margin() || self.follow_up().is_some())
    }

    /// The slope and the centre that make its margin a log hazard ratio.
    fn margin_scale(&self) -> (f64, f64) {
        match &self.pipeline.head.course {
            Some(Course::Proportional(hazards)) => (hazards.slope, hazards.centre),
            _ => (1.0, 0.0),
        }
    }

    /// For a proportional model at no horizon.
    pub fn log_hazard_ratios(&self, rows: ArrayView2<f64>) -> Array1<f64> {
        let (slope, centre) = self.margin_scale();
        self.predict(rows, Scale::Margin).column(0).mapv(|margin| slope * (margin - centre))
    }

    /// With a recalibration's curve in place of its own, and that line on its log hazard ratios.
    pub(in crate::model) fn course_with(
        &self,
        curve: &Hazards,
        line: Correction,
    ) -> Result<Course> {
        let hazards = curve.hazards.iter().map(|hazard| hazard * line.intercept.exp()).collect();
        let curve = CumulativeHazard::new(curve.times.clone(), hazards, Between::Step)?;
        let (slope, centre) = self.margin_scale();
        Ok(Course::Proportional(Proportional {
            baselines: Rc::new(vec![curve]),
            slope: slope * line.slope,
            centre,
            ranking: self.ranking(),
        }))
    }
}

/// The baseline at the patients' mean score. Their slope is 1 if they are log hazard ratios, and else is fitted.
pub fn breslow(
    mut patients: Vec<Followed>,
    ranking: Option<Ranking>,
) -> Result<(CohortFit, Hazards)> {
    let centre = mean(patients.iter().map(|patient| patient.score));
    for patient in &mut patients {
        patient.score -= centre;
    }
    let count = patients.len();
    let events = patients.iter().filter(|patient| patient.had_event).count();
    let sets = RiskSets::new(patients);
    let slope = match ranking {
        Some(Ranking::LogHazard) => 1.0,
        _ => sets.slope().ok_or_else(|| Error::Refused(say!(baseline_no_slope)))?,
    };
    if ranking.is_some_and(|ranking| (slope > 0.0) == (ranking == Ranking::Time)) {
        return Err(Error::Refused(say!(baseline_reversed)));
    }
    let (times, hazards): (Vec<_>, Vec<_>) = sets.baseline(slope).into_iter().unzip();
    check_finite(&hazards)?;
    Ok((CohortFit { patients: count, events, slope, centre }, Hazards { times, hazards }))
}
