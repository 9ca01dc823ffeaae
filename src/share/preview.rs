//! An invented patient, with whom an author previews a hand-over page.

use ndarray::{Array1, Axis};

use super::synthetic;
use crate::model::Model;
use crate::records::{RecordOptions, Records};
use crate::schema::Feature;
use crate::schema::measure::Measure;

/// As CSV: one of the page's invented `group`, or else someone with usual values, if the card tells those.
pub fn patient(model: &Model, group: Option<&str>) -> Option<String> {
    let features = &model.schema.features;
    let row: Array1<f64> = if let Some(group) = group {
        let group = Records::read(model, group.as_bytes(), &RecordOptions::default()).ok()?;
        let is_whole =
            |&row: &usize| model.schema.entered().all(|at| !group.value(row, at).is_nan());
        let row = (0..group.len()).find(is_whole).unwrap_or(0);
        (0..features.len()).map(|at| group.value(row, at)).collect()
    } else {
        let mut row = Array1::from_elem(features.len(), f64::NAN);
        for at in model.schema.entered().filter(|&at| features[at].card.formula.is_none()) {
            row[at] = usual(&features[at])?;
        }
        row
    };
    Some(synthetic::table(&model.schema, row.view().insert_axis(Axis(0))))
}

fn usual(feature: &Feature) -> Option<f64> {
    let typical = || {
        let measure = Measure::labelled(feature.own_label())?;
        let scale = match &feature.card.unit {
            Some(unit) => measure.scale_in(unit)?,
            None => measure.scales().into_iter().find(|scale| scale.unit.is_none())?,
        };
        Some(scale.typical)
    };
    let middle = || {
        let [low, high] = feature.card.normal.or_else(typical).or_else(|| feature.possible())?;
        let middle = f64::midpoint(low, high);
        Some(if high - low >= 4.0 { middle.round() } else { (100.0 * middle).round() / 100.0 })
    };
    feature.reference().or_else(|| feature.levels()?.first().copied()).or_else(middle)
}
