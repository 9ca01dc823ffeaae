//! Which of a form's fields a finding is about, and whether it comes of typing.

use super::Records;
use super::check::CheckCause;
use super::finding::{Cause, CellCause, Finding, InForm, RawFinding};
use crate::schema::Schema;

impl RawFinding {
    pub fn describe_in_form(&self, records: &Records) -> Finding {
        let context = self.context(records);
        let in_form = InForm {
            features: self.fields(&records.schema),
            is_typed: context.is_typed,
            is_gap: self.cause.is_gap(),
            sentence: self.sentence(context),
        };
        Finding { in_form: Some(in_form), ..self.describe(records) }
    }

    /// Whether a typed value has a part in it, so that no row or column of a file is to blame.
    pub fn is_typed(&self, records: &Records) -> bool {
        let typed = self.row.map_or(&[][..], |row| records.origins[row].typed.as_slice());
        if typed.is_empty() {
            return false;
        }
        if !matches!(self.cause, Cause::Check(_)) {
            return self.feature.is_some_and(|feature| typed.contains(&feature));
        }
        let schema = &records.schema;
        let fields = self.fields(schema);
        fields.is_empty() || with_sources(fields, schema).iter().any(|own| typed.contains(own))
    }

    fn fields(&self, schema: &Schema) -> Vec<usize> {
        match &self.cause {
            Cause::Check(CheckCause::Conflict(conflict)) => conflict.fields().collect(),
            Cause::Check(CheckCause::SwappedPressures { .. }) => {
                let pairs = schema.pressure_pairs().into_iter();
                pairs.filter(|&[top, _]| Some(top) == self.feature).flatten().collect()
            }
            _ => Vec::from_iter(self.feature),
        }
    }
}

/// Some features, and all that they are worked out from.
fn with_sources(mut features: Vec<usize>, schema: &Schema) -> Vec<usize> {
    let mut place = 0;
    while let Some(&feature) = features.get(place) {
        let mut sources = schema.sources_of(&schema.features[feature]);
        sources.retain(|source| !features.contains(source));
        features.extend(sources);
        place += 1;
    }
    features
}

impl Cause {
    fn is_gap(&self) -> bool {
        matches!(
            self,
            Self::Cell { cause: CellCause::Required, .. }
                | Self::Check(
                    CheckCause::Blank
                        | CheckCause::TooManyMissing { .. }
                        | CheckCause::Required
                        | CheckCause::UnlearnedGap(_)
                )
        )
    }
}
