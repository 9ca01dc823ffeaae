//! What the input check can find, and its words.

use super::conflict::Conflict;
use super::doubt;
use super::scale::{Mismatch, MismatchKind};
use crate::format::number;
use crate::records::Question;
use crate::records::message::{FindingContext, measured, would_fit};
use crate::records::question::MISSING;
use crate::schema::{Feature, Schema};
use crate::words::{Number, Text, say};

/// The answers that the input check's questions take.
pub const AS_IT_IS: &str = "keep";
pub const SCALE_ID: &str = "scale";

#[derive(Debug, Clone, PartialEq)]
pub enum CheckCause {
    Blank,
    /// `usual` is the most that a cohort's patients commonly lack.
    TooManyMissing {
        missing: usize,
        count: usize,
        usual: Option<usize>,
    },
    /// A marker was read as missing, where the model has no answer without a value.
    Required,
    UnlearnedGap(Witness),
    MissingReadAsZero,
    OffScale(Mismatch),
    TreesUnchosen,
    /// The model file does not show that training had it.
    UnnamedCategory,
    /// The same, but its column is spelled as training was.
    LikelyCategory,
    Marker,
    Absurd {
        usual: Option<[f64; 2]>,
    },
    LikelyWrongUnit {
        unit: &'static str,
        converted: f64,
    },
    /// The finding's feature is the systolic pressure.
    SwappedPressures {
        diastolic: f64,
    },
    /// Of several fields.
    Conflict(Box<Conflict>),
    OutsideCohort {
        range: [f64; 2],
        is_invented: bool,
    },
    /// By the card, which knows more than a sample can show.
    OutsideStudy([f64; 2]),
    UnlikeCohort,
    /// The prediction turns on a choice among equally near training patients.
    Tied,
}

/// What shows that a model never learned what a gap means.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Witness {
    ModelFile,
    Card,
    Cohort,
    /// A card's one-hot group, whose zeros may be a dropped category.
    OneHot,
}

pub fn marker_id(value: f64) -> String {
    format!("marker:{}", number::exact(value))
}

pub fn absurd_id(feature: &Feature, value: f64) -> String {
    format!("value:{}:{}", feature.name, number::exact(value))
}

impl CheckCause {
    pub fn is_blocking(&self) -> bool {
        !matches!(
            self,
            Self::MissingReadAsZero
                | Self::LikelyCategory
                | Self::OutsideCohort { .. }
                | Self::OutsideStudy(_)
                | Self::UnlikeCohort
                | Self::Tied
        )
    }

    /// `None` unless an answer can settle it.
    pub fn question_id(
        &self,
        FindingContext { feature, value, .. }: FindingContext,
    ) -> Option<String> {
        match self {
            Self::OffScale(_) => Some(SCALE_ID.to_owned()),
            Self::UnnamedCategory => Some(doubt::category_id(feature?, value)),
            Self::Marker => Some(marker_id(value)),
            Self::Absurd { .. } => Some(absurd_id(feature?, value)),
            _ => None,
        }
    }

    pub fn question(&self, context: FindingContext) -> Option<Question> {
        let id = self.question_id(context)?;
        let value = context.value;
        let choices = match self {
            Self::OffScale(_) => vec![(AS_IT_IS, say!(check_scale_confirm))],
            Self::UnnamedCategory => {
                let cell = Text::quoted(&context.feature?.cell(value));
                vec![(AS_IT_IS, say!(check_category_confirm, cell))]
            }
            Self::Marker => vec![
                (MISSING, say!(check_marker_is_gap, marker = number::exact(value))),
                (AS_IT_IS, say!(check_marker_is_number, marker = number::exact(value))),
            ],
            _ => vec![(AS_IT_IS, say!(check_absurd_confirm, value = Number::exact(value)))],
        };
        Some(Question::new(id, self.sentence(context), choices))
    }

    pub fn sentence(&self, FindingContext { schema, feature, value, .. }: FindingContext) -> Text {
        match (self, feature) {
            (Self::Blank, _) => say!(check_blank),
            (&Self::TooManyMissing { missing, count, usual: None }, _) => {
                say!(check_too_many_gaps, missing, count)
            }
            (&Self::TooManyMissing { missing, count, usual: Some(usual) }, _) => {
                say!(check_more_gaps_than_usual, missing, count, usual)
            }
            (Self::Required, _) => say!(cell_required),
            (Self::UnlearnedGap(Witness::ModelFile), _) => say!(check_gap_by_model_file),
            (Self::UnlearnedGap(Witness::Card), _) => say!(check_gap_by_card),
            (Self::UnlearnedGap(Witness::OneHot), _) => say!(check_gap_by_one_hot),
            (Self::UnlearnedGap(Witness::Cohort), _) => say!(check_gap_by_cohort),
            (Self::MissingReadAsZero, _) => say!(check_gap_read_as_zero),
            (&Self::OffScale(mismatch), _) => off_scale(schema, mismatch),
            (Self::TreesUnchosen, _) => say!(check_trees_unchosen),
            (Self::UnlikeCohort, _) => say!(check_unlike_cohort),
            (Self::Conflict(conflict), _) => conflict.sentence(schema),
            (Self::Tied, _) => say!(check_tied),
            // A marker is a code, and is shown as files write it.
            (Self::Marker, _) => say!(check_marker, marker = number::exact(value)),
            (&Self::SwappedPressures { diastolic }, _) => {
                say!(check_swapped, systolic = measured(value), diastolic = measured(diastolic))
            }
            // The rest are always of one feature's value.
            (_, None) => Text::default(),
            (Self::UnnamedCategory, Some(feature)) => doubt::unnamed_sentence(feature, value),
            (Self::LikelyCategory, Some(feature)) => {
                say!(check_likely_category, cell = Text::quoted(&feature.cell(value)))
            }
            (&Self::Absurd { usual }, Some(feature)) => absurd(feature, value, usual),
            (&Self::LikelyWrongUnit { unit, converted }, Some(feature)) => Text::sentences([
                say!(check_wrong_unit, amount = feature.amount(measured(value))),
                would_fit(unit, converted, feature),
                say!(check_right_unit, unit = feature.unit().unwrap_or_default()),
            ]),
            (&Self::OutsideCohort { range: [low, high], is_invented }, Some(feature)) => say!(
                check_outside_cohort,
                amount = feature.amount(measured(value)),
                low = measured(low),
                high = feature.amount(measured(high)),
                is_invented,
            ),
            (&Self::OutsideStudy([low, high]), Some(feature)) => say!(
                check_outside_study,
                amount = feature.amount(measured(value)),
                low = measured(low),
                high = feature.amount(measured(high)),
            ),
        }
    }
}

/// An end of a span that is only roughly known.
fn rough(end: f64) -> Number {
    Number::rounded(end, 2)
}

fn absurd(feature: &Feature, value: f64, usual: Option<[f64; 2]>) -> Text {
    let amount = feature.amount(measured(value));
    let Some([low, high]) = usual else {
        return say!(check_absurd, amount).then(say!(check_absurd_advice));
    };
    let looks_scaled = low < 0.0 && high - low < 10.0;
    let advice =
        if looks_scaled { say!(check_absurd_scaler_advice) } else { say!(check_absurd_advice) };
    say!(check_absurd_beside_span, amount, low = rough(low), high = rough(high)).then(advice)
}

fn off_scale(schema: &Schema, mismatch: Mismatch) -> Text {
    let name = schema.features[mismatch.feature].label().in_quotes();
    let value = measured(mismatch.value);
    match mismatch.kind {
        MismatchKind::Unscaled => say!(check_unscaled, name, value),
        MismatchKind::ScaledAlready => say!(check_scaled_already, name, value),
        MismatchKind::Column([low, high]) => {
            say!(check_column_off_scale, name, value, low = rough(low), high = rough(high))
        }
    }
}
