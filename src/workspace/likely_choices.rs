//! The numbers that a form offers as a choice of 0 and 1, though no card says that they are one.

use super::Workspace;
use crate::model::Model;
use crate::schema::{Feature, Kind};
use crate::stats::Span;
use crate::words::{Text, say};

/// Fewer values could all be 0 or 1 by chance.
const FEWEST_SEEN: usize = 30;

impl Workspace {
    /// Each a cell and its label.
    pub(super) fn likely_choices(
        &self,
        place: usize,
        model: &Model,
    ) -> Option<Vec<(String, Text)>> {
        let feature = &model.schema.features[place];
        let labels = match feature.kind {
            _ if feature.is_yes_or_no() => return None,
            Kind::Flag => [say!(no), say!(yes)],
            // Nothing shows that 1 means yes: it may be a sex or a side.
            Kind::Number if !is_amount(feature) && self.seems_zero_or_one(place, model) => {
                ["0", "1"].map(Text::verbatim)
            }
            _ => return None,
        };
        Some(["0", "1"].map(str::to_owned).into_iter().zip(labels).collect())
    }

    /// By the cohort's values, or else by where the model's trees split it.
    fn seems_zero_or_one(&self, place: usize, model: &Model) -> bool {
        let column = self.cohort_file.iter().flat_map(|cohort| cohort.column(place));
        let mut seen = column.filter(|value| !value.is_nan());
        if seen.clone().nth(FEWEST_SEEN - 1).is_some() {
            return seen.clone().all(|value| value == 0.0 || value == 1.0)
                && seen.any(|value| value == 1.0);
        }
        model.expected().spans[place].is_some_and(parts_zero_from_one)
    }
}

fn is_amount(feature: &Feature) -> bool {
    feature.is_graded
        || feature.card.unit.is_some()
        || feature.card.formula.is_some()
        || feature.card.possible.is_some_and(|range| range != [0.0, 1.0])
        || feature.analyte().is_some()
}

/// LightGBM splits a column of 0 and 1 just above 0, XGBoost at 1, and the others halfway.
fn parts_zero_from_one(span: Span) -> bool {
    span.is_round && span.low > 0.0 && span.high <= 1.0
}
