//! The few reasons that a patient is told.

use ndarray::s;
use serde::Serialize;
use tsify::Tsify;

use crate::Result;
use crate::job::Progress;
use crate::schema::Direction;
use crate::schema::measure::Measure;
use crate::stats::by_size;
use crate::workspace::context::PatientContext;

const MOST_RAISING: usize = 3;
const MOST_LOWERING: usize = 2;
/// A reason smaller than this share of the largest is left out.
const LEAST_SHARE: f64 = 0.1;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Reason {
    pub feature: usize,
    pub raises: bool,
    pub changeable: bool,
}

/// Largest first.
pub async fn plain_reasons(context: &PatientContext, progress: &Progress) -> Result<Vec<Reason>> {
    if context.why_unexplained().is_some() {
        return Ok(Vec::new());
    }
    let scale = context.model().natural_scale();
    let attribution = context.shapley_values(scale, false, progress).await?;
    // "Your age raises it" is no reason against an age of 0.
    if attribution.provenance.reference.as_ref().is_some_and(|it| !it.arbitrary.is_empty()) {
        return Ok(Vec::new());
    }
    let values = attribution.values.slice(s![0, context.output, ..]).to_vec();
    let ranked = by_size(&values);
    let least = LEAST_SHARE * values[ranked[0]].abs();
    let mut reasons = Vec::<Reason>::new();
    for feature in ranked.into_iter().filter(|&feature| values[feature].abs() > least) {
        let raises = values[feature] > 0.0;
        let told = reasons.iter().filter(|other| other.raises == raises).count();
        let has_room = told < if raises { MOST_RAISING } else { MOST_LOWERING };
        if has_room && !context.row()[feature].is_nan() && !would_mislead(context, feature, raises)
        {
            let changeable = context.schema().features[feature].card.change.is_some();
            reasons.push(Reason { feature, raises, changeable });
        }
    }
    Ok(reasons)
}

/// A model may find that a BMI of 15 lowers a risk, and beside a sicker group so does a high
/// cholesterol. Neither is a thing to tell a patient.
fn would_mislead(context: &PatientContext, index: usize, raises: bool) -> bool {
    let feature = &context.schema().features[index];
    let card = &feature.card;
    let own = context.row()[index];
    // Without a normal range, an extreme of something that the patient could change.
    let usual = || context.seen(index).filter(|_| card.change.is_some()).map(|seen| seen.middle());
    let normal = card.normal.or_else(|| Measure::scale_of(feature)?.normal);
    let Some([low, high]) = normal.or_else(usual).filter(|_| feature.is_numeric()) else {
        return false;
    };
    if (low..=high).contains(&own) {
        return false;
    }
    let is_unexpected = |effect| raises != ((own > high) == (effect == Direction::Up));
    match context.schema().is_adverse(context.output) {
        Some(adverse) => raises != adverse,
        None => !raises || card.effect.is_some_and(is_unexpected),
    }
}
