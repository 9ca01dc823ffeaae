//! What the author's cohort adds to a hand-over page's facts label.

use ndarray::{ArrayView2, Axis, s};

use super::FEWEST_TO_DISCLOSE;
use crate::Result;
use crate::audit::performance::{FigureName, Scored, Wanted};
use crate::audit::recalibration::{FOLDS, held_out_if_own};
use crate::audit::suppression::Suppression;
use crate::audit::verdict::{Discrimination, Verdict};
use crate::explain::background::{CHEAP_BACKGROUND_ROWS, COSTLY_BACKGROUND_ROWS, representative};
use crate::explain::{Algorithm, Effort, Explainer, ShapOptions, Target};
use crate::job::Progress;
use crate::model::Model;
use crate::narrate::Effect;
use crate::records::{Checked, Outcomes};
use crate::stats::{extent, mean};
use crate::words::{Number, Text, say};

/// Those of them that apply to a model are shown.
const FIGURES: [FigureName; 6] = [
    FigureName::Auroc,
    FigureName::CIndex,
    FigureName::Brier,
    FigureName::CalibrationSlope,
    FigureName::Mae,
    FigureName::R2,
];

const FEWEST_TRIAL_PATIENTS: usize = 3;
const MOST_TRIAL_PATIENTS: usize = 20;
/// For the trial patients' bars, in the nanoseconds of a model's cost.
const TRIAL_BUDGET: f64 = 1e9;
/// A model that can afford so many orders for each background row is explained as the page does it.
const AMPLE_ROUNDS: f64 = 8.0;

/// How well the model did. `None` if the cohort is too small to say.
pub async fn validation(
    model: &Model,
    cohort: &Checked,
    predictions: &[f64],
    outcomes: &Outcomes,
    progress: &Progress,
) -> Option<Text> {
    let held_out = held_out_if_own(model, cohort, outcomes, &progress.still()).await;
    let predictions = held_out.as_deref().unwrap_or(predictions);
    let horizon = model.horizon().or_else(|| model.schema.recalibration()?.horizon());
    let scored = Scored::of_model(model, 0, predictions, outcomes)
        .ok()
        .filter(Scored::is_large_enough)?
        .at_horizon(horizon);
    let suppression = Suppression { fewest: FEWEST_TO_DISCLOSE, identifiers: &[] };
    let horizon = horizon.filter(|_| scored.horizon_problem(suppression).is_none());
    let wanted = if horizon.is_some() { Wanted::WithHorizon } else { Wanted::All };
    let estimates = scored.resampled(0, wanted, progress).await.figures();
    let time = horizon.filter(|_| outcomes.times.is_some()).map(|time| model.schema.duration(time));
    let figures = Text::semicolons(FIGURES.into_iter().filter_map(|figure| {
        let estimate = estimates
            .get(&figure)
            .filter(|own| [own.value, own.low, own.high].iter().all(|it| it.is_finite()))?;
        let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(rounded);
        Some(say!(label_figure, name = figure.label_at(time.as_ref()), value, low, high))
    }));
    let is_chance = Verdict::of(&scored).discrimination == Discrimination::NoBetterThanChance;
    let summary = say!(label_validation, count = scored.size(), figures);
    let summary = summary.then(if held_out.is_some() {
        Some(say!(recalibration_label_held_out, folds = FOLDS))
    } else if model.schema.is_recalibrated() {
        Some(say!(recalibration_may_be_own))
    } else {
        model.schema.cohort_fit().map(|_| say!(evaluate_estimated_baseline))
    });
    Some(summary.then(is_chance.then(|| say!(label_no_ranking))).then(say!(label_may_flatter)))
}

fn rounded(figure: f64) -> Number {
    if (0.1..10.0).contains(&figure) {
        Number::fixed(figure, 2)
    } else {
        Number::rounded(figure, 2)
    }
}

/// How far the bars move when the invented group stands in for the real one as the background.
pub async fn fidelity(
    explainer: &Explainer,
    real: ArrayView2<'_, f64>,
    real_predictions: &[f64],
    invented: ArrayView2<'_, f64>,
    progress: &Progress,
) -> Result<Text> {
    let model = explainer.model();
    let is_slow = explainer.algorithm() == Algorithm::Agnostic;
    let most = if is_slow { FEWEST_TRIAL_PATIENTS } else { MOST_TRIAL_PATIENTS };
    let background_size = if is_slow { COSTLY_BACKGROUND_ROWS } else { CHEAP_BACKGROUND_ROWS };
    let (count, effort) = affordable(model, most, background_size);
    let patients = invented.slice(s![..count, ..]);
    let options = ShapOptions { scale: model.natural_scale(), seed: 0, effort, output: None };
    let against = async |group: ArrayView2<'_, f64>,
                         scores: &[f64],
                         progress: Progress|
           -> Result<_> {
        let background = group.select(Axis(0), &representative(scores, background_size));
        Ok(explainer.interventional(patients, background.view(), options, &progress).await?.values)
    };
    let against_real = against(real, real_predictions, progress.part(0, 2)).await?;
    let predictions = Target::new(model, 0)?.predict(invented);
    let against_invented = against(invented, &predictions, progress.part(1, 2)).await?;

    let gaps = (against_real - against_invented).abs();
    let effect = Effect::of(model.link_from(options.scale), model.schema.shown_quantity(0));
    let usual = effect.size(mean(gaps.iter().copied()));
    let [_, greatest] = extent(gaps.iter().copied());
    Ok(say!(label_invented_group, count, usual, most = effect.size(greatest)))
}

/// How many patients are explained against both groups, and how well. Each background row gets at least
/// one order. The errors of few orders tend to widen the gaps.
fn affordable(model: &Model, most: usize, background_rows: usize) -> (usize, Effort) {
    let predictions = 2 * model.schema.used().count() * background_rows;
    let patient_rounds = TRIAL_BUDGET / (2.0 * predictions as f64 * model.cost() as f64);
    let count = (patient_rounds as usize).clamp(FEWEST_TRIAL_PATIENTS, most);
    let rounds = patient_rounds / count as f64;
    if rounds >= AMPLE_ROUNDS {
        (count, Effort::Quick)
    } else {
        (count, Effort::Orders(background_rows * (rounds as usize).max(1)))
    }
}
