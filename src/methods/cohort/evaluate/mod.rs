//! Does it work here? Figures of discrimination, calibration and error, with bootstrap intervals.

pub mod charts;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::audit::Study;
use crate::audit::performance::{Appraisal, FigureName, RESAMPLES, Scored};
use crate::explain::Provenance;
use crate::explain::Setting;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::plot::Table;
use crate::present::estimate::{statistic, with_interval};
use crate::present::{AboutCohort, Panel};
use crate::schema::{Quantity, Timing};
use crate::share::obstacle::Misfit;
use crate::stats::proportion::Estimate;
use crate::words::{Number, Text, say};
use crate::workspace::context::CohortContext;
use crate::{Error, Result};
use charts::Plotted;

/// The evaluation has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct EvaluateOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Evaluation {
    #[serde(flatten)]
    pub appraisal: Appraisal,
    /// Why the model is grossly unfit for these patients, if it is.
    pub misfit: Option<Text>,
    /// "5 years", if it was judged at a horizon. Every figure but the C-index is then for that time.
    pub horizon: Option<Text>,
    pub provenance: Provenance,
}

impl Method for EvaluateOptions {
    type Context = CohortContext;
    type Output = Evaluation;

    fn place() -> Option<Place> {
        Place::within(Section::Performance, say!(evaluate_title))
    }

    fn applies(context: &CohortContext) -> Applies {
        if context.outcomes.usable().is_some() {
            Applies::Yes
        } else if context.outcomes.problem().is_some() {
            Applies::Needs(say!(evaluate_outcomes_unusable))
        } else {
            Applies::Needs(say!(evaluate_choose_outcomes, with_times = context.expects_times()))
        }
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Evaluation> {
        context.outcomes.check()?;
        let study = context.study(progress).await?;
        let scored = Scored::of_cohort(study)?.at_horizon(context.horizon());
        check_direction(study, &scored)?;
        let misfit =
            Misfit::of(study.model(), study.output, study.predictions, study.known_outcomes()?);
        let key = study.judging_key("appraisal").counts(&[study.suppression.fewest]);
        let key = key.numbers(context.horizon().as_slice());
        let appraising = scored.appraise(study.seed, study.suppression, progress);
        let appraisal = Appraisal::clone(&*study.kept.get_or_run(key, 0, appraising).await);
        Ok(Evaluation {
            horizon: appraisal.at_horizon.map(|counts| study.model().schema.duration(counts.time)),
            appraisal,
            misfit: misfit.map(|misfit| misfit.warning()),
            provenance: bootstrap_provenance(study, &scored),
        })
    }

    fn provenance(&self, found: &Evaluation, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Evaluation, about: &AboutCohort, panel: &mut Panel) {
        panel.error = say!(accuracy_intervals);
        if let Some(misfit) = &found.misfit {
            panel.warn(misfit.clone());
        }
        panel.warn(say!(evaluate_may_flatter));
        let is_horizon_assumed = found.appraisal.gives_risks && about.horizon.is_none();
        if let Some(own) = about.schema.recalibration() {
            let is_own = found
                .appraisal
                .events
                .is_some_and(|events| own.seems_fitted_on(found.appraisal.patients, events));
            let doubt =
                if is_own { say!(recalibration_is_own) } else { say!(recalibration_may_be_own) };
            panel.warn(doubt.then(say!(recalibration_see_held_out)));
        } else if about.schema.cohort_fit().is_some() {
            panel.warn(say!(evaluate_estimated_baseline));
        }
        let found = &found.appraisal;
        if let Some(time) = horizon_text(found, about).filter(|_| is_horizon_assumed) {
            panel.warn(say!(evaluate_horizon_assumed, time));
        }
        present_doubts(found, about, panel);
        let overall = found.figures.iter().filter(|(figure, _)| !figure.is_at_threshold());
        let time = horizon_text(found, about);
        panel.table(say!(evaluate_title), figures_table(overall, time.as_ref(), &statistic));
        for (name, chart) in
            charts::all(&[Plotted::alone(found)], about, about.schema.has_local_fit())
        {
            panel.chart(name, about.titled_with_outcomes(chart));
        }
        panel.hint(who_counts(found, about).then(say!(evaluate_intervals, resamples = RESAMPLES)));
    }
}

pub(super) fn present_doubts(found: &Appraisal, about: &AboutCohort, panel: &mut Panel) {
    if found.too_small {
        panel.warn(say!(evaluate_too_small));
    }
    if found.has_certainties {
        panel.guide(say!(evaluate_certainties));
    }
    if let Some(problem) = &found.horizon_problem {
        panel.warn(problem.clone());
    } else if found.at_horizon.is_none() && found.figures.contains_key(&FigureName::CIndex) {
        panel.guide(say!(
            horizon_not_chosen,
            gives_risks = about.is_probability() || about.schema.timing == Timing::Curve
        ));
    }
}

/// "5 years", if it was judged at a horizon.
pub(super) fn horizon_text(found: &Appraisal, about: &AboutCohort) -> Option<Text> {
    found.at_horizon.map(|counts| about.schema.duration(counts.time))
}

pub(super) fn who_counts(found: &Appraisal, about: &AboutCohort) -> Text {
    let count = found.patients;
    match (found.at_horizon, found.events) {
        (Some(counts), _) => say!(
            evaluate_patients_at_horizon,
            count,
            time = about.schema.duration(counts.time),
            events = about.audience.count(counts.events),
            censored = match counts.censored {
                0 => Number::count(0).into(),
                censored => about.audience.count(censored),
            }
        ),
        (None, Some(events)) => {
            say!(evaluate_patients_and_events, count, events = about.audience.count(events))
        }
        (None, None) => say!(evaluate_patients, count),
    }
}

/// A regression may be of a hazard or of a time, and its file does not say.
fn check_direction(study: Study, scored: &Scored) -> Result<()> {
    let has_no_direction = matches!(study.quantity(), Quantity::Value | Quantity::Count)
        && study.schema().is_adverse(study.output).is_none();
    if has_no_direction && scored.events().is_some() && scored.concordance() < 0.5 {
        return Err(Error::Refused(say!(evaluate_direction_unknown)));
    }
    Ok(())
}

pub(super) fn bootstrap_provenance(study: Study, scored: &Scored) -> Provenance {
    let settings = [(Setting::Resamples, RESAMPLES as f64), (Setting::Threshold, study.threshold)];
    let horizon = scored.counts_at_horizon().map(|counts| (Setting::Horizon, counts.time));
    let method = if horizon.is_some() {
        say!(method_performance_at_horizon)
    } else {
        say!(method_performance)
    };
    study.provenance(method, scored.size(), &settings).with(horizon.as_slice())
}

/// Each figure, with how to read it.
pub(super) fn figures_table<'a>(
    figures: impl Iterator<Item = (&'a FigureName, &'a Estimate)>,
    time: Option<&Text>,
    written: &dyn Fn(f64) -> Text,
) -> Table {
    let cells = |(&figure, &estimate): (&FigureName, &Estimate)| {
        vec![figure.label_at(time), with_interval(estimate, written), say!(figure_meaning, figure)]
    };
    Table::new(
        [say!(evaluate_figure), say!(evaluate_value), say!(evaluate_meaning)],
        figures.map(cells),
    )
}
