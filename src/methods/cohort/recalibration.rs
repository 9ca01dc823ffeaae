//! Would recalibration help here? The original model's calibration, beside that of held-out recalibrations.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::evaluate::charts::{Plotted, calibration};
use super::evaluate::{horizon_text, who_counts};
use crate::audit::performance::{Appraisal, FigureName, Gap, Pairing, RESAMPLES, Scored};
use crate::audit::recalibration::{Calibrator, FOLDS, check_counts};
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Correctable;
use crate::model::correction::Correction;
use crate::narrate::recalibration_line;
use crate::plot::Table;
use crate::present::estimate::{places, statistic, with_interval};
use crate::present::{AboutCohort, Panel};
use crate::schema::Quantity;
use crate::stats::mean;
use crate::stats::proportion::Estimate;
use crate::words::{Text, say};
use crate::workspace::context::CohortContext;
use crate::{Error, Result, limits};

/// A slope this near 1, or a level this near on the log-odds, is not worth correcting however sure it is.
const NEGLIGIBLE: f64 = 0.1;
/// With fewer events, or fewer without, the level of risk is unsure by a fifth or more.
const AMPLE_EVENTS: usize = 100;
const FIGURES: [FigureName; 4] = [
    FigureName::CalibrationIntercept,
    FigureName::CalibrationSlope,
    FigureName::Bias,
    FigureName::Brier,
];

/// What to fit, and how to judge it.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct RecalibrationOptions {
    /// Keep the slope at 1. Default: false.
    pub intercept_only: bool,
    /// Default: 10.
    pub folds: usize,
}

impl Default for RecalibrationOptions {
    fn default() -> Self {
        Self { intercept_only: false, folds: FOLDS }
    }
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct RecalibrationTrial {
    /// On all the patients.
    pub fitted: Correction,
    /// What it corrects.
    pub corrects: Correctable,
    /// The original model. Null if it gives no risk by the horizon.
    pub before: Option<Appraisal>,
    /// Each patient's risk is from the recalibration that the other folds gave.
    pub after: Appraisal,
    /// After less before, on the same bootstrap samples.
    pub changes: Vec<Gap>,
    pub advice: RecalibrationAdvice,
    pub folds: usize,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RecalibrationAdvice {
    /// The original is off, and held-out patients' Brier score is better.
    Recalibrate,
    /// Leave it: these patients do not show that it is off.
    NotNeeded,
    /// Leave it: it is off, but held-out patients gain nothing.
    NoGain,
    /// There is no original risk to compare with.
    NoComparison,
}

/// How the original's risks are shown to be off.
#[derive(Default)]
struct Miss {
    /// Set if its level is, and true if it is too high.
    is_high: Option<bool>,
    /// Set if its slope is, and true if its risks are too extreme.
    is_extreme: Option<bool>,
}

impl Method for RecalibrationOptions {
    type Context = CohortContext;
    type Output = RecalibrationTrial;

    fn place() -> Option<Place> {
        Place::folded(
            Section::Performance,
            say!(recalibration_title),
            Some(say!(recalibration_hint)),
        )
    }

    fn applies(context: &CohortContext) -> Applies {
        let schema = context.schema();
        let Some(outcomes) = context.outcomes.usable() else {
            // So that it can be taken back.
            return match schema.is_recalibrated() && !context.patients().is_invented() {
                true => Applies::Needs(say!(recalibration_needs_outcomes)),
                false => Applies::No,
            };
        };
        if schema.outputs[0].quantity != Quantity::Probability {
            return Applies::No;
        }
        if outcomes.times.is_some() && context.horizon().is_none() {
            return Applies::Needs(say!(recalibration_times_need_horizon));
        }
        let correctable = context.model().original().correctable();
        match correctable.and_then(|_| check_counts(context.patients(), outcomes)) {
            Ok(()) => Applies::Yes,
            Err(reason) => Applies::Needs(reason.text()),
        }
    }

    async fn run(
        &self,
        context: &CohortContext,
        progress: &Progress,
    ) -> Result<RecalibrationTrial> {
        if limits::FOLDS.check(self.folds)? < 2 {
            return Err(Error::Argument("folds must be at least 2.".to_owned()));
        }
        context.outcomes.check()?;
        let study = context.study(progress).await?;
        let outcomes = study.known_outcomes()?;
        let (model, cohort) = (study.model(), context.patients());
        let fitting = progress.part(0, 3).still();
        let calibrator = Calibrator::new(
            model,
            cohort,
            outcomes,
            context.horizon(),
            self.intercept_only,
            &fitting,
        )
        .await?;
        let corrects = calibrator.correctable();
        if corrects != Correctable::LogOdds && model.horizon().is_none() {
            return Err(Error::Refused(say!(recalibration_needs_horizon)));
        }
        let fitted = Correction::from(&calibrator.fitted()?);
        let own = calibrator.risks_before(&fitting).await;
        let held_out =
            calibrator.risks_held_out(own.as_deref(), self.folds, study.seed, &fitting).await?;

        let mut appraised = Vec::new();
        for (part, risks) in [Some(&held_out), own.as_ref()].into_iter().flatten().enumerate() {
            let scored = Scored::of_model(model, 0, risks, outcomes)?.at_horizon(context.horizon());
            let progress = progress.part(1 + part, 3);
            appraised.push(scored.appraise(study.seed, study.suppression, &progress).await);
        }
        let after = appraised.remove(0);
        let before = appraised.pop();
        if let Some(problem) = after.horizon_problem {
            return Err(Error::Refused(problem));
        }
        let mut changes = Vec::new();
        let mut advice = RecalibrationAdvice::NoComparison;
        if let Some(before) = &before {
            changes = after.resampled.less(&before.resampled, Pairing::Paired);
            changes.retain(|change| FIGURES.contains(&change.figure));
            let Miss { is_high, is_extreme } = Miss::of(before);
            let gains = brier(&changes).is_some_and(|change| change.value < 0.0);
            advice = if is_high.is_none() && is_extreme.is_none() {
                RecalibrationAdvice::NotNeeded
            } else if gains && (is_high.is_some() || fitted.slope != 1.0) {
                RecalibrationAdvice::Recalibrate
            } else {
                RecalibrationAdvice::NoGain
            };
        }
        let rows: Vec<_> = (0..cohort.len()).filter(|&row| outcomes.is_known(row)).collect();
        let folds = self.folds.min(cohort.count_patients(&rows));
        let settings = [(Setting::Folds, folds as f64), (Setting::Resamples, RESAMPLES as f64)];
        let provenance = study.provenance(say!(method_recalibration), rows.len(), &settings);
        Ok(RecalibrationTrial {
            fitted,
            corrects,
            before,
            after,
            changes,
            advice,
            folds,
            provenance,
        })
    }

    fn provenance(&self, found: &RecalibrationTrial, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &RecalibrationTrial, about: &AboutCohort, panel: &mut Panel) {
        panel.error = say!(accuracy_intervals);
        let RecalibrationTrial { fitted, corrects, before, after, folds, .. } = found;
        found.present_verdict(about, panel);
        let has_baseline = *corrects == Correctable::Baseline;
        let line = recalibration_line(fitted.scale, has_baseline, fitted.intercept, fitted.slope);
        let level = (*corrects == Correctable::Level).then(|| say!(recalibration_level_only));
        panel.text(say!(recalibration_fit).then(line).then(level));
        let rarer = match after.at_horizon {
            Some(counts) => counts.events,
            None => after.events.map_or(0, |events| events.min(after.patients - events)),
        };
        if rarer < AMPLE_EVENTS {
            panel.warn(say!(recalibration_unsure, ample = AMPLE_EVENTS));
        }
        if *corrects == Correctable::LogOdds
            && before.as_ref().is_some_and(|own| own.has_certainties)
        {
            panel.warn(say!(evaluate_certainties).then(say!(recalibration_certainties)));
        }
        panel.table(say!(recalibration_table), found.table(about));

        let method = say!(recalibration_held_out, folds = *folds);
        let named = [
            (say!(recalibration_before), before.as_ref()),
            (say!(recalibration_after), Some(after)),
        ];
        let mut plotted = Vec::new();
        for (name, found) in named {
            plotted.extend(found.map(|found| Plotted { name, found, difference: &[] }));
        }
        if let Some(mut chart) = calibration(&plotted, about) {
            chart.title = say!(recalibration_chart_title);
            chart.caption = chart.caption.then(method.clone());
            panel.chart(say!(recalibration_chart), about.titled_with_outcomes(chart));
        }
        let has_thresholds = about.schema.thresholds(about.output).next().is_some();
        panel.guide(
            say!(recalibration_guide).then(has_thresholds.then(|| say!(recalibration_thresholds))),
        );
        let intervals = say!(evaluate_intervals, resamples = RESAMPLES);
        panel.hint(who_counts(after, about).then(method).then(intervals));
    }
}

impl RecalibrationTrial {
    fn present_verdict(&self, about: &AboutCohort, panel: &mut Panel) {
        let miss = self.before.as_ref().map(Miss::of).unwrap_or_default();
        let level = miss.is_high.map(|is_high| say!(recalibration_level_off, is_high));
        let slope = miss.is_extreme.map(|is_extreme| say!(recalibration_slope_off, is_extreme));
        let off = Text::sentences(level.into_iter().chain(slope));
        let is_in_use = about.schema.is_recalibrated();
        let (passed, title, detail) = match self.advice {
            RecalibrationAdvice::Recalibrate => {
                let is_sure = brier(&self.changes).is_some_and(|change| change.high < 0.0);
                let is_slope_idle = miss.is_extreme.is_none() && self.fitted.slope != 1.0;
                let detail = off.then(say!(recalibration_gains, is_sure));
                let detail = detail.then(is_slope_idle.then(|| say!(recalibration_slope_idle)));
                (is_in_use, say!(recalibration_helps), detail)
            }
            RecalibrationAdvice::NotNeeded => {
                (!is_in_use, say!(recalibration_leave, is_in_use), say!(recalibration_not_needed))
            }
            RecalibrationAdvice::NoGain => {
                (false, say!(recalibration_leave, is_in_use), off.then(say!(recalibration_no_gain)))
            }
            RecalibrationAdvice::NoComparison => return panel.text(say!(recalibration_no_before)),
        };
        panel.verdict(passed, title, detail);
    }

    fn table(&self, about: &AboutCohort) -> Table {
        let time = horizon_text(&self.after, about);
        let cell = |found: Option<&Appraisal>, figure| match found
            .and_then(|own| own.figures.get(&figure))
        {
            Some(&estimate) => with_interval(estimate, &statistic),
            None => say!(figure_undefined),
        };
        let mut rows = Vec::new();
        for figure in FIGURES.into_iter().filter(|figure| self.after.figures.contains_key(figure)) {
            rows.push(vec![
                figure.label_at(time.as_ref()),
                cell(self.before.as_ref(), figure),
                cell(Some(&self.after), figure),
                say!(figure_meaning, figure),
            ]);
        }
        if let Some(change) = brier(&self.changes) {
            rows.push(vec![
                say!(recalibration_brier_change),
                Text::default(),
                with_interval(change, &|value| places(value, 4)),
                say!(recalibration_brier_change_meaning),
            ]);
        }
        let columns = [
            say!(evaluate_figure),
            say!(recalibration_before_column),
            say!(recalibration_after_column),
            say!(evaluate_meaning),
        ];
        Table::new(columns, rows)
    }
}

fn brier(changes: &[Gap]) -> Option<Estimate> {
    changes.iter().find(|change| change.figure == FigureName::Brier).map(|change| change.difference)
}

impl Miss {
    fn of(found: &Appraisal) -> Self {
        let is_below = |figure, ideal: f64, negligible: f64| {
            let Estimate { value, low, high } = *found.figures.get(&figure)?;
            let is_off = (low > ideal || high < ideal) && (value - ideal).abs() > negligible;
            is_off.then_some(value < ideal)
        };
        let is_high = if found.figures.contains_key(&FigureName::CalibrationIntercept) {
            is_below(FigureName::CalibrationIntercept, 0.0, NEGLIGIBLE)
        } else {
            let risk = mean(found.calibration.iter().map(|&(risk, _)| risk));
            is_below(FigureName::Bias, 0.0, (NEGLIGIBLE * risk * (1.0 - risk)).max(0.0))
        };
        Self { is_high, is_extreme: is_below(FigureName::CalibrationSlope, 1.0, NEGLIGIBLE) }
    }
}
