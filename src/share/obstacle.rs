//! Why a model may not be handed over at all. No consent lifts these.

use serde::{Serialize, Serializer};

use crate::Error;
use crate::audit::verdict::{Calibration, Discrimination, Level, Verdict};
use crate::model::{EarlyStopping, Model, Scale};
use crate::narrate::share;
use crate::records::{Checked, Outcomes};
use crate::schema::Quantity;
use crate::words::{Number, Text, say};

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
    /// It is mendable if recalibration could put it right.
    Level {
        predicted: f64,
        observed: f64,
        is_mendable: bool,
    },
    Amount {
        predicted: f64,
        observed: f64,
    },
    Spread {
        is_mendable: bool,
    },
    Times,
    Reversed {
        concordance: f64,
    },
    NoRanking {
        concordance: f64,
    },
}

pub fn obstacles(model: &Model, cohort: Option<&Checked>) -> Vec<Obstacle> {
    let mut found = Vec::new();
    if let Err(error) = model.schema.check_class() {
        found.push(Obstacle::Unusable(error));
    }
    if let Some(reason) = model.schema.withheld.clone() {
        found.push(Obstacle::Unusable(Error::Refused(reason)));
    }
    if let Some(stopping) = model.source.early_stopping.filter(|stopping| !stopping.settled) {
        found.push(Obstacle::TreesUnchosen(stopping));
    }
    // With the class or the trees unsettled, the cohort would judge another model.
    if let Some(cohort) = cohort.filter(|_| found.is_empty()) {
        match unfitness(&model.as_first_shown(), cohort) {
            Ok(unfit) => found.extend(unfit),
            Err(error) => found.push(Obstacle::Unusable(error)),
        }
    }
    found
}

fn unfitness(model: &Model, cohort: &Checked) -> crate::Result<Option<Obstacle>> {
    let outputs = &model.schema.outputs;
    let predictions = model.predict(cohort.rows(), Scale::Response);
    for (output, predictions) in predictions.columns().into_iter().enumerate() {
        let Some(outcomes) = cohort.card_outcomes(&model.schema, output)? else { continue };
        if let Some(misfit) = Misfit::of(model, output, &predictions.to_vec(), &outcomes) {
            let output = (outputs.len() > 1).then(|| outputs[output].name.clone());
            return Ok(Some(Obstacle::Unfit { output, misfit }));
        }
    }
    Ok(None)
}

impl Misfit {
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
        let is_mendable = is_risk && model.schema.outputs.len() == 1;
        match verdict.calibration {
            Calibration::GrossLevel => verdict.level.map(|Level { predicted, observed }| {
                let observed = observed.value;
                if is_risk {
                    Self::Level { predicted, observed, is_mendable }
                } else {
                    Self::Amount { predicted, observed }
                }
            }),
            Calibration::GrossSpread => Some(Self::Spread { is_mendable }),
            Calibration::GrossTimes => Some(Self::Times),
            Calibration::BorneOut | Calibration::NotShown => None,
        }
    }

    /// With what to check.
    pub fn warning(self) -> Text {
        self.sentence(None).then(self.advice())
    }

    fn advice(self) -> Text {
        let is_mendable = matches!(
            self,
            Self::Level { is_mendable: true, .. } | Self::Spread { is_mendable: true }
        );
        say!(misfit_advice).then(is_mendable.then(|| say!(misfit_recalibrate)))
    }

    fn sentence(self, output: Option<&str>) -> Text {
        let has_output = output.is_some();
        let output = output.map(Text::quoted).unwrap_or_default();
        match self {
            Self::Level { predicted, observed, .. } => {
                let predicted = share(predicted);
                let observed = share(observed);
                say!(misfit_level, has_output, output, predicted, observed)
            }
            Self::Amount { predicted, observed } => {
                let predicted = Number::rounded(predicted, 3);
                let observed = Number::rounded(observed, 3);
                say!(misfit_amount, has_output, output, predicted, observed)
            }
            Self::Spread { .. } => say!(misfit_spread, has_output, output),
            Self::Times => say!(misfit_times, has_output, output),
            Self::Reversed { concordance } => {
                let concordance = Number::fixed(concordance, 2);
                let chance = Number::fixed(0.5, 2);
                say!(misfit_reversed, has_output, output, concordance, chance)
            }
            Self::NoRanking { concordance } => {
                let concordance = Number::fixed(concordance, 2);
                say!(misfit_no_ranking, has_output, output, concordance)
            }
        }
    }
}

impl Obstacle {
    pub fn text(&self) -> Text {
        match self {
            Self::Unusable(error) => error.text(),
            Self::TreesUnchosen(EarlyStopping { best_trees, all_trees, .. }) => {
                say!(obstacle_trees_unchosen, best = *best_trees, all = *all_trees)
            }
            Self::Unfit { output, misfit } => Text::sentences([
                misfit.sentence(output.as_deref()),
                say!(obstacle_not_handed_over),
                misfit.advice(),
            ]),
        }
    }
}

impl Serialize for Obstacle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text().serialize(serializer)
    }
}
