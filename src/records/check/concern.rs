//! What the input check can find, and its words.

use crate::format::number;
use crate::records::message::{amount, would_fit};
use crate::schema::Feature;

#[derive(Debug, Clone, PartialEq)]
pub enum Concern {
    Blank,
    /// `usual` is the most that a cohort's patients commonly lack.
    TooManyMissing {
        missing: usize,
        count: usize,
        usual: Option<usize>,
    },
    LikelyWrongUnit {
        unit: &'static str,
        converted: f64,
    },
    MissingReadAsZero,
    OutsideCohort {
        range: [f64; 2],
        is_invented: bool,
    },
    UnlikeCohort,
}

impl Concern {
    pub fn is_blocking(&self) -> bool {
        !matches!(self, Self::MissingReadAsZero | Self::OutsideCohort { .. } | Self::UnlikeCohort)
    }

    pub fn sentence(&self, feature: Option<&Feature>, value: f64) -> String {
        match *self {
            Self::Blank => "The record is blank: every column that the model uses is empty. Fill in its values.".to_owned(),
            Self::TooManyMissing { missing, count, usual } => {
                let cohort = usual.map_or(String::new(), |usual| format!(", where the cohort's patients rarely lack {}", if usual == 0 { "any".to_owned() } else { format!("more than {usual}") }));
                format!("{missing} of the {count} values are missing{cohort}. Fill in more of them.")
            }
            Self::LikelyWrongUnit { unit, converted } => format!(
                "{} is far from any usual value, and probably in the wrong unit. {} If it is right, write {} after it.",
                amount(value, feature),
                would_fit(unit, converted, feature),
                feature.and_then(Feature::unit).unwrap_or_default()
            ),
            Self::MissingReadAsZero => "The value is missing, and this model reads that as 0.".to_owned(),
            Self::OutsideCohort { range: [low, high], is_invented } => {
                let whose = if is_invented { "usual" } else { "cohort's" };
                format!("{} is outside the {whose} range, {} to {}.", amount(value, feature), number::rounded(low, 4), amount(high, feature))
            }
            Self::UnlikeCohort => "Taken together, these values are unlike those of the cohort's patients, so the result is less sure.".to_owned(),
        }
    }
}
