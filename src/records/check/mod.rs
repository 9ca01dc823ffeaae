//! The input check: whether a row that could be read is one that the model should be asked about.

mod concern;
mod profile;

use ndarray::ArrayView1;

pub use concern::Concern;
pub use profile::Profile;

use crate::schema::{Feature, Schema};

/// What is known of other patients.
#[derive(Clone, Copy, Default)]
pub struct Norms<'a> {
    pub cohort: Option<&'a Profile>,
    /// How many values patients commonly lack, if there are enough of them to say.
    pub usual_missing: Option<usize>,
}

pub fn missing(schema: &Schema, row: ArrayView1<f64>) -> usize {
    schema.used().filter(|&feature| row[feature].is_nan()).count()
}

/// Each concern, with its feature if it has one. `has_unit` marks values whose unit the record gave.
pub fn concerns(
    schema: &Schema,
    row: ArrayView1<f64>,
    has_unit: ArrayView1<bool>,
    norms: Norms,
) -> Vec<(Option<usize>, Concern)> {
    let (missing, count) = (missing(schema, row), schema.used().count());
    let most = norms.usual_missing.map_or(count / 2, |usual| usual + (count / 4).max(2));
    if missing == count {
        return vec![(None, Concern::Blank)];
    }
    if missing > most {
        return vec![(
            None,
            Concern::TooManyMissing { missing, count, usual: norms.usual_missing },
        )];
    }
    let of_value = |(index, (feature, &value)): (usize, (&Feature, &f64))| {
        let spread = norms.cohort.and_then(|cohort| cohort.spreads[index]);
        let concern = if value.is_nan() {
            feature.missing_is_zero.then_some(Concern::MissingReadAsZero)
        } else {
            let outside =
                spread.filter(|spread| value < spread.range[0] || value > spread.range[1]);
            let wrong_unit =
                (!has_unit[index]).then(|| wrong_unit(feature, value, spread)).flatten();
            wrong_unit.or(outside.map(|spread| Concern::OutsideCohort {
                range: spread.range,
                is_invented: norms.cohort.is_some_and(|cohort| cohort.is_invented),
            }))
        };
        Some((Some(index), concern?))
    };
    let mut concerns: Vec<_> =
        schema.features.iter().zip(row).enumerate().filter_map(of_value).collect();
    // A value out of range already says so, and more exactly.
    let is_explained = concerns.iter().any(|(_, concern)| *concern != Concern::MissingReadAsZero);
    if !is_explained && norms.cohort.is_some_and(|cohort| cohort.is_unlike(row)) {
        concerns.push((None, Concern::UnlikeCohort));
    }
    concerns
}

/// A value far beyond what is seen, which another unit would make ordinary.
fn wrong_unit(feature: &Feature, value: f64, spread: Option<profile::Spread>) -> Option<Concern> {
    let ([low, high], ordinary) = match (spread, feature.card.normal) {
        (Some(spread), _) => ([spread.range[0] / 2.0, spread.range[1] * 2.0], spread.middle),
        // The card's possible range has the last word, where it has one.
        (None, Some([low, high])) if feature.card.possible.is_none() => {
            ([low / 6.0, high * 30.0], [low / 2.0, high * 10.0])
        }
        _ => return None,
    };
    let (unit, converted) = (value > 0.0 && (value < low || value > high))
        .then(|| feature.unit_that_fits(value, ordinary))??;
    Some(Concern::LikelyWrongUnit { unit, converted })
}
