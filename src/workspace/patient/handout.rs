//! What a patient's page says, as figures. It has no method's numbers.

use serde::Serialize;
use tsify::Tsify;

use super::{Edits, Scene};
use crate::job::Progress;
use crate::narrate::denominator;
use crate::schema::{Direction, Quantity};
use crate::stats::by_size;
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
    pub quantity: Quantity,
    pub output: String,
    /// The one denominator of the page.
    pub out_of: usize,
    pub own: f64,
    /// The reference group's average, and how the group was narrowed.
    pub group: Option<(f64, Vec<crate::explain::rules::Clause>)>,
    pub reasons: Vec<Reason>,
    /// Each the new cells, and the prediction.
    pub scenarios: Vec<(Vec<(usize, String)>, f64)>,
    /// One for each feature.
    pub cells: Vec<String>,
    /// The input check has a notice.
    pub is_unusual: bool,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Reason {
    pub feature: usize,
    pub raises: bool,
    pub changeable: bool,
}

impl Scene {
    /// Beside a sicker group a high cholesterol "lowers" the risk, which is no thing to tell a patient.
    fn would_mislead(&self, feature: usize, raises: bool) -> bool {
        let (card, own) = (&self.schema().features[feature].card, self.row()[feature]);
        card.effect.zip(card.normal).is_some_and(|(effect, [low, high])| {
            !(low..=high).contains(&own) && raises != ((own > high) == (effect == Direction::Up))
        })
    }

    pub(super) async fn handout(&self, chosen: &[Edits], progress: &Progress) -> Result<Handout> {
        if self.schema().about.patient_view == Some(false) {
            return Err(Error::Argument(
                "This model's card turns off the patient's view.".to_owned(),
            ));
        }
        let mut reasons = Vec::<Reason>::new();
        if self.reference.is_some() || self.explainer.needs_background().is_none() {
            let (attribution, _) =
                self.attribution(self.model().natural_scale(), false, progress).await?;
            let values = attribution.values.slice(ndarray::s![0, self.output, ..]).to_vec();
            let ranked = by_size(&values);
            for &feature in ranked.iter().filter(|&&f| {
                !self.row()[f].is_nan() && values[f].abs() > LEAST_SHARE * values[ranked[0]].abs()
            }) {
                let raises = values[feature] > 0.0;
                if self.would_mislead(feature, raises) {
                    continue;
                }
                if reasons.iter().filter(|other| other.raises == raises).count()
                    < if raises { MOST_RAISING } else { MOST_LOWERING }
                {
                    reasons.push(Reason {
                        feature,
                        raises,
                        changeable: self.schema().features[feature].card.change.is_some(),
                    });
                }
            }
        }
        let (cells, mut scenarios) = (self.patient.cells(0), Vec::new());
        for scenario in chosen.iter().take(MOST_SCENARIOS) {
            let after = self.under(scenario)?;
            scenarios.push((
                after
                    .patient
                    .cells(0)
                    .into_iter()
                    .enumerate()
                    .filter(|(feature, cell)| *cell != cells[*feature])
                    .collect(),
                after.prediction(),
            ));
        }
        scenarios.retain(|(changed, _): &(Vec<_>, _)| !changed.is_empty());
        let group = self.reference.as_ref().and_then(|reference| {
            Some((reference.compared(self.output)?.average, reference.clauses.clone()))
        });
        Ok(Handout {
            quantity: self.quantity(),
            output: self.schema().outputs[self.output].class().to_owned(),
            out_of: denominator(self.prediction(), group.as_ref().map(|(average, _)| *average)),
            own: self.prediction(),
            is_unusual: self.patient.is_unusual(),
            group,
            reasons,
            scenarios,
            cells,
        })
    }
}
