//! Distances between two rows.

use serde::{Deserialize, Serialize};

use super::points::Term;

#[derive(Clone, Serialize, Deserialize)]
pub enum Metric {
    Euclidean,
    SquaredEuclidean,
    Manhattan,
    Chebyshev,
    /// With a weight for each column.
    Minkowski {
        power: f64,
        weights: Vec<f64>,
    },
    Cosine,
    Hamming,
    Canberra,
    BrayCurtis,
}

impl Metric {
    /// A number that ranks as the distance does, without its root. The terms are added in order,
    /// since their rounding decides between neighbours that are equally near.
    #[inline]
    pub fn reduced(&self, pairs: impl ExactSizeIterator<Item = (f64, f64)>) -> f64 {
        let ratio = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let gap = |(a, b): (f64, f64)| (a - b).abs();
        match self {
            Self::Euclidean | Self::SquaredEuclidean => pairs.map(|(a, b)| (a - b) * (a - b)).sum(),
            Self::Manhattan => pairs.map(gap).sum(),
            Self::Chebyshev => pairs.map(gap).fold(0.0, f64::max),
            Self::Minkowski { power, weights } => {
                pairs.zip(weights).map(|(pair, weight)| weight * gap(pair).powf(*power)).sum()
            }
            Self::Cosine => {
                let [both, left, right] = pairs.fold([0.0; 3], |[both, left, right], (a, b)| {
                    [both + a * b, left + a * a, right + b * b]
                });
                (1.0 - ratio(both, left.sqrt() * right.sqrt())).clamp(0.0, 2.0)
            }
            Self::Hamming => {
                let columns = pairs.len() as f64;
                pairs.filter(|(a, b)| a != b).count() as f64 / columns
            }
            Self::Canberra => pairs.map(|(a, b)| ratio((a - b).abs(), a.abs() + b.abs())).sum(),
            Self::BrayCurtis => {
                let [gaps, sizes] = pairs.fold([0.0; 2], |[gaps, sizes], (a, b)| {
                    [gaps + (a - b).abs(), sizes + (a.abs() + b.abs())]
                });
                ratio(gaps, sizes)
            }
        }
    }

    /// What its reduced distance is a sum of, if that is worked out for many rows at once.
    pub(super) fn term(&self) -> Option<Term> {
        match self {
            Self::Euclidean | Self::SquaredEuclidean => Some(Term::SquaredGap),
            Self::Manhattan => Some(Term::Gap),
            _ => None,
        }
    }

    pub fn distance_of(&self, reduced: f64) -> f64 {
        match self {
            Self::Euclidean => reduced.sqrt(),
            Self::Minkowski { power, .. } => reduced.powf(1.0 / power),
            _ => reduced,
        }
    }

    pub fn reduced_of(&self, distance: f64) -> f64 {
        match self {
            Self::Euclidean => distance * distance,
            Self::Minkowski { power, .. } => distance.powf(*power),
            _ => distance,
        }
    }
}
