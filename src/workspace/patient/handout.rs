//! What a patient's page says, as figures. It has no method's numbers.

use serde::Serialize;
use tsify::Tsify;

use super::{Edits, Scene};
use crate::job::Progress;
use crate::narrate::{denominator, in_sentence};
use crate::schema::{Direction, Quantity, Rebalancing};
use crate::stats::{by_size, mean};
use crate::{Error, Result};

const MOST_RAISING: usize = 3;
const MOST_LOWERING: usize = 2;
const MOST_SCENARIOS: usize = 2;
/// A reason smaller than this share of the largest is left out.
const LEAST_SHARE: f64 = 0.1;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Handout {
    pub telling: Telling,
    pub naming: Naming,
    /// Why a probability is told as a score.
    pub rebalancing: Option<Rebalancing>,
    /// The one denominator of the page.
    pub out_of: usize,
    pub own: f64,
    /// With gaps that the model never learned, the prediction runs from `own` up to this.
    pub up_to: Option<f64>,
    /// The reference group's average, and how the group was narrowed.
    pub group: Option<(f64, Vec<crate::explain::rules::Clause>)>,
    pub standing: Option<Third>,
    pub reasons: Vec<Reason>,
    /// Each the new cells, and the prediction.
    pub scenarios: Vec<(Vec<(usize, String)>, f64)>,
    /// For the clinician: why each of the other chosen scenarios is not told.
    pub left_out: Vec<String>,
    /// One for each feature.
    pub cells: Vec<String>,
    /// The input check has a notice.
    pub is_unusual: bool,
}

/// How a prediction is put to a patient.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Telling {
    /// So many in 100.
    Frequency,
    /// From 0 to 1, and no frequency.
    Score,
    Amount,
    /// Yes or no.
    Class,
    /// With no number, since it has a meaning only beside other patients'.
    Rank,
    /// Not at all, since no patient could have it, or it is in no unit that they know.
    Withheld,
}

/// What a patient is told that the prediction is of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "kind", content = "name", rename_all = "camelCase")]
pub enum Naming {
    /// The card's outcome, in its words.
    Outcome,
    /// One output, by its own name.
    Output(String),
    /// Neither has a name that a patient would know.
    Unnamed,
}

/// Which third of the reference group a prediction is in.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Third {
    Low,
    Middle,
    High,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Reason {
    pub feature: usize,
    pub raises: bool,
    pub changeable: bool,
}

impl Scene {
    pub(super) async fn handout(&self, chosen: &[Edits], progress: &Progress) -> Result<Handout> {
        if self.schema().about.patient_view == Some(false) {
            return Err(Error::Argument(
                "This model's card turns off the patient's view.".to_owned(),
            ));
        }
        self.schema().check_class()?;
        let ends = self.range().map(|range| range.ends);
        let own = ends.map_or_else(|| self.prediction(), |[low, _]| low);
        let telling = self.telling_of(own);
        let reasons = match telling {
            Telling::Withheld => Vec::new(),
            _ if ends.is_some() => Vec::new(),
            _ => self.plain_reasons(progress).await?,
        };
        let cells = self.patient.cells(0);
        let mut scenarios = Vec::new();
        let mut left_out = Vec::new();
        for scenario in chosen.iter().take(MOST_SCENARIOS) {
            let after = self.under(scenario)?;
            let changed = after.patient.cells(0).into_iter().enumerate();
            let changed: Vec<_> =
                changed.filter(|(feature, cell)| *cell != cells[*feature]).collect();
            match self.objection_to(&after) {
                _ if changed.is_empty() => {}
                Some(objection) => left_out
                    .push(format!("Left out: {}. {objection}", self.differences(after.row()))),
                None => scenarios.push((changed, after.prediction())),
            }
        }
        let group = self.reference.as_ref().and_then(|reference| {
            Some((reference.compared(self.output)?.average, reference.clauses.clone()))
        });
        let group = group.filter(|(average, _)| self.schema().is_possible(self.output, *average));
        Ok(Handout {
            telling,
            naming: self.naming(),
            rebalancing: self.schema().rebalancing,
            out_of: denominator(own, group.as_ref().map(|(average, _)| *average)),
            own,
            up_to: ends.map(|[_, high]| high),
            is_unusual: self.patient.is_unusual(),
            standing: self.standing().filter(|_| ends.is_none()),
            group,
            reasons,
            scenarios,
            left_out,
            cells,
        })
    }

    fn telling(&self) -> Telling {
        self.telling_of(self.prediction())
    }

    fn telling_of(&self, prediction: f64) -> Telling {
        match self.quantity() {
            _ if !self.schema().is_possible(self.output, prediction) => Telling::Withheld,
            Quantity::Probability => Telling::Frequency,
            Quantity::Score if self.is_probability() => Telling::Score,
            Quantity::Class => Telling::Class,
            Quantity::Score | Quantity::HazardRatio => Telling::Rank,
            // Days or years: the number alone would be taken for either.
            Quantity::Time if self.schema().about.outcome.unit.is_none() => Telling::Withheld,
            Quantity::LogTime => Telling::Withheld,
            Quantity::Count | Quantity::Time | Quantity::Value => Telling::Amount,
        }
    }

    fn naming(&self) -> Naming {
        let schema = self.schema();
        let outcome = &schema.about.outcome;
        let output = &schema.outputs[self.output];
        let is_singled_out = schema.outputs.len() == 1 || outcome.class.is_some();
        let has_words = outcome.label.is_some() || outcome.plain.is_some();
        match &outcome.label {
            _ if is_singled_out && has_words && schema.is_outcome(self.output) => Naming::Outcome,
            // It then names the question that the outputs answer, such as "Diagnosis".
            Some(label) if !is_singled_out => {
                Naming::Output(format!("{} ({})", in_sentence(label), output.class()))
            }
            _ => output.word().map_or(Naming::Unnamed, |word| Naming::Output(word.to_owned())),
        }
    }

    fn standing(&self) -> Option<Third> {
        let compared = self.reference.as_ref()?.compared(self.output)?;
        let others = self.target().predict(compared.background.view());
        let own = self.prediction();
        let share_below = |other: &f64| (f64::from(*other < own) + f64::from(*other <= own)) / 2.0;
        Some(match 3.0 * mean(others.iter().map(share_below)) {
            ..1.0 => Third::Low,
            ..=2.0 => Third::Middle,
            _ => Third::High,
        })
    }

    async fn plain_reasons(&self, progress: &Progress) -> Result<Vec<Reason>> {
        if self.reference.is_none() && self.explainer.needs_background().is_some() {
            return Ok(Vec::new());
        }
        let (attribution, _) =
            self.attribution(self.model().natural_scale(), false, progress).await?;
        let values = attribution.values.slice(ndarray::s![0, self.output, ..]).to_vec();
        let ranked = by_size(&values);
        let least = LEAST_SHARE * values[ranked[0]].abs();
        let mut reasons = Vec::<Reason>::new();
        for feature in ranked.into_iter().filter(|&feature| values[feature].abs() > least) {
            let raises = values[feature] > 0.0;
            let told = reasons.iter().filter(|other| other.raises == raises).count();
            let has_room = told < if raises { MOST_RAISING } else { MOST_LOWERING };
            if has_room && !self.row()[feature].is_nan() && !self.would_mislead(feature, raises) {
                let changeable = self.schema().features[feature].card.change.is_some();
                reasons.push(Reason { feature, raises, changeable });
            }
        }
        Ok(reasons)
    }

    /// A model may find that a BMI of 15 lowers a risk, and beside a sicker group so does a high
    /// cholesterol. Neither is a thing to tell a patient.
    fn would_mislead(&self, feature: usize, raises: bool) -> bool {
        let card = &self.schema().features[feature].card;
        let own = self.row()[feature];
        // Without a normal range, an extreme of something that the patient could change.
        let usual =
            || self.seen(feature).filter(|_| card.change.is_some()).map(|seen| seen.middle());
        let is_numeric = self.schema().features[feature].is_numeric();
        let Some([low, high]) = card.normal.or_else(usual).filter(|_| is_numeric) else {
            return false;
        };
        let is_unexpected = |effect| raises != ((own > high) == (effect == Direction::Up));
        !(low..=high).contains(&own)
            && match self.schema().is_adverse(self.output) {
                Some(adverse) => raises != adverse,
                None => !raises || card.effect.is_some_and(is_unexpected),
            }
    }

    /// Why a patient is not shown a scenario.
    fn objection_to(&self, after: &Self) -> Option<String> {
        match (self.telling(), after.telling()) {
            (Telling::Withheld, _) | (_, Telling::Withheld) => {
                Some("The model gives no number that a patient could use.".to_owned())
            }
            (Telling::Rank, _) => Some("A patient is shown no number from this model.".to_owned()),
            _ => self.unfit_goal(after),
        }
    }
}
