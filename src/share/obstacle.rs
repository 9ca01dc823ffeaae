//! Why a model may not be handed over at all. No consent lifts these.

use std::fmt;

use crate::Error;
use crate::audit::verdict::{Calibration, Discrimination, Verdict};
use crate::error::quoted;
use crate::model::{EarlyStopping, Model, Scale};
use crate::narrate::share;
use crate::records::Records;
use crate::schema::Schema;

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
    Spread,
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
        let verdict = Verdict::new(model, output, &predictions.to_vec(), &outcomes);
        if let Some(misfit) = verdict.and_then(|verdict| Misfit::of(&verdict, &model.schema)) {
            let output = (outputs.len() > 1).then(|| outputs[output].name.clone());
            return Ok(Some(Obstacle::Unfit { output, misfit }));
        }
    }
    Ok(None)
}

impl Misfit {
    fn of(verdict: &Verdict, schema: &Schema) -> Option<Self> {
        let concordance = verdict.concordance;
        if verdict.discrimination == Discrimination::Reversed {
            return Some(Self::Reversed { concordance });
        }
        // It is shown as a score, which claims only to rank patients.
        if schema.rebalancing.is_some() {
            return (verdict.discrimination == Discrimination::NoBetterThanChance)
                .then_some(Self::NoRanking { concordance });
        }
        match verdict.calibration {
            Calibration::GrossLevel => verdict.level.map(|level| Self::Level {
                predicted: level.predicted,
                observed: level.observed.value,
            }),
            Calibration::GrossSpread => Some(Self::Spread),
            Calibration::BorneOut | Calibration::NotShown => None,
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
                match *misfit {
                    Misfit::Level { predicted, observed } => write!(
                        f,
                        "{model} is grossly miscalibrated in this cohort: its mean risk is {}, but {} had the outcome.",
                        share(predicted),
                        share(observed)
                    ),
                    Misfit::Spread => write!(
                        f,
                        "{model} is grossly miscalibrated in this cohort: its high risks are far too high, and its low ones far too low."
                    ),
                    Misfit::Reversed { concordance } => write!(
                        f,
                        "{model} ranks this cohort backwards, so it is grossly miscalibrated: its concordance is {concordance:.2}, where chance gives 0.50."
                    ),
                    Misfit::NoRanking { concordance } => write!(
                        f,
                        "{model} gives a score that ranks this cohort no better than chance: its concordance is {concordance:.2}."
                    ),
                }?;
                write!(
                    f,
                    " It is not handed over. Check that no scaler is missing, and that the units, the outcome's column and its class are those of training."
                )
            }
        }
    }
}
