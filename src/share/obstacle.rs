//! Why a model may not be handed over at all. No consent lifts these.

use std::fmt;

use crate::Error;
use crate::audit::verdict::{Calibration, Discrimination, Level, Verdict};
use crate::error::quoted;
use crate::model::{EarlyStopping, Model, Scale};
use crate::narrate::{decimal, share};
use crate::records::{Outcomes, Records};
use crate::schema::Quantity;

#[derive(Debug, Clone)]
pub enum Obstacle {
    /// Something that the author gave cannot be used, or is incomplete.
    Unusable(Error),
    TreesUnchosen(EarlyStopping),
    /// `output` is named only if there are several.
    Unfit {
        output: Option<String>,
        misfit: Misfit,
    },
}

#[derive(Debug, Clone, Copy)]
pub enum Misfit {
    Level { predicted: f64, observed: f64 },
    Amount { predicted: f64, observed: f64 },
    Spread,
    Times,
    Reversed { concordance: f64 },
    NoRanking { concordance: f64 },
}

/// `cohort` has only sound rows.
pub fn obstacles(model: &Model, cohort: Option<&Records>) -> Vec<Obstacle> {
    let mut found = Vec::from_iter(model.schema.check_class().err().map(Obstacle::Unusable));
    found.extend(
        model.source.early_stopping.filter(|stop| !stop.settled).map(Obstacle::TreesUnchosen),
    );
    // With the class or the trees unsettled, the cohort would judge another model.
    if let Some(cohort) = cohort.filter(|_| found.is_empty()) {
        found.extend(
            unfitness(&model.as_first_shown(), cohort)
                .unwrap_or_else(|error| Some(Obstacle::Unusable(error))),
        );
    }
    found
}

fn unfitness(model: &Model, cohort: &Records) -> crate::Result<Option<Obstacle>> {
    let outputs = &model.schema.outputs;
    let predictions = model.predict(cohort.checked(&model.schema)?, Scale::Response);
    for (output, predictions) in predictions.columns().into_iter().enumerate() {
        let Some(outcomes) = cohort.card_outcomes(&model.schema, output)? else { break };
        if let Some(misfit) = Misfit::of(model, output, &predictions.to_vec(), &outcomes) {
            let output = (outputs.len() > 1).then(|| outputs[output].name.clone());
            return Ok(Some(Obstacle::Unfit { output, misfit }));
        }
    }
    Ok(None)
}

impl Misfit {
    pub const ADVICE: &str = "Check that no scaler is missing, and that the units, the outcome's column and its class are those of training.";

    /// `predictions` are `model`'s for `output`, on the response scale.
    pub fn of(
        model: &Model,
        output: usize,
        predictions: &[f64],
        outcomes: &Outcomes,
    ) -> Option<Self> {
        let verdict = Verdict::new(model, output, predictions, outcomes)?;
        let concordance = verdict.concordance;
        if verdict.discrimination == Discrimination::Reversed {
            return Some(Self::Reversed { concordance });
        }
        // It is shown as a score, which claims only to rank patients.
        if model.schema.rebalancing.is_some() {
            return (verdict.discrimination == Discrimination::NoBetterThanChance)
                .then_some(Self::NoRanking { concordance });
        }
        let is_risk = model.schema.outputs[output].quantity == Quantity::Probability;
        match verdict.calibration {
            Calibration::GrossLevel => verdict.level.map(|Level { predicted, observed }| {
                let observed = observed.value;
                if is_risk {
                    Self::Level { predicted, observed }
                } else {
                    Self::Amount { predicted, observed }
                }
            }),
            Calibration::GrossSpread => Some(Self::Spread),
            Calibration::GrossTimes => Some(Self::Times),
            Calibration::BorneOut | Calibration::NotShown => None,
        }
    }
}

/// What follows "The model".
impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const GROSS: &str = "is grossly miscalibrated in this cohort";
        match *self {
            Self::Level { predicted, observed } => write!(
                f,
                "{GROSS}: its mean risk is {}, but {} had the outcome.",
                share(predicted),
                share(observed)
            ),
            Self::Amount { predicted, observed } => write!(
                f,
                "{GROSS}: its mean prediction is {}, but the mean outcome is {}.",
                decimal(predicted, 3),
                decimal(observed, 3)
            ),
            Self::Spread => {
                write!(
                    f,
                    "{GROSS}: its high predictions are far too high, and its low ones far too low."
                )
            }
            Self::Times => {
                write!(f, "{GROSS}: its times are over three times too long or too short.")
            }
            Self::Reversed { concordance } => write!(
                f,
                "ranks this cohort backwards, so it is grossly miscalibrated: its concordance is {concordance:.2}, where chance gives 0.50."
            ),
            Self::NoRanking { concordance } => write!(
                f,
                "gives a score that ranks this cohort no better than chance: its concordance is {concordance:.2}."
            ),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unusable(error) => write!(f, "{error}"),
            Self::TreesUnchosen(EarlyStopping { best_trees, all_trees, .. }) => write!(
                f,
                "Training stopped early, and the file does not show whether to use the best {best_trees} trees or all {all_trees}. Choose which before handing it over: on the page, with the option trees, or with --trees."
            ),
            Self::Unfit { output, misfit } => {
                let model = output.as_ref().map_or("The model".to_owned(), |name| {
                    format!("For {}, the model", quoted(name))
                });
                write!(f, "{model} {misfit} It is not handed over. {}", Misfit::ADVICE)
            }
        }
    }
}
