//! A feature that does so much of the work that it may be a consequence of the outcome.

use serde::Serialize;
use tsify::Tsify;

use super::Explained;
use super::performance::ENOUGH_EVENTS;
use crate::records::Outcomes;
use crate::schema::Schema;
use crate::stats::discrimination::Ranking;
use crate::stats::order;

const SUSPECTS: usize = 3;
const FEWEST_EXPLAINED: usize = 30;
/// Among fewer features, one may well do most of the work.
const FEWEST_FEATURES: usize = 4;

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Leak {
    pub feature: String,
    /// Of all mean absolute Shapley values.
    pub share: f64,
    /// Of its Shapley value alone, when outcomes are known.
    pub auroc: Option<f64>,
}

impl Leak {
    pub fn suspected(
        explained: &Explained,
        schema: &Schema,
        outcomes: Option<&Outcomes>,
    ) -> Option<Self> {
        if explained.rows.len() < FEWEST_EXPLAINED {
            return None;
        }
        let importance = explained.importance();
        let total: f64 = importance.iter().sum();
        let ranked = explained.ranked();
        let is_wide = schema.used().count() >= FEWEST_FEATURES;
        for &feature in ranked.iter().take(SUSPECTS) {
            let share = importance[feature] / total;
            let auroc = outcomes.and_then(|outcomes| auroc_alone(outcomes, explained, feature));
            let is_large = is_wide && share >= 0.25;
            let is_dominant =
                is_wide && share >= 0.4 && importance[feature] >= 3.0 * importance[ranked[1]];
            let is_suspect = match auroc {
                None => is_dominant && share >= 0.6,
                Some(auroc) => {
                    (is_dominant && auroc >= 0.8) || (is_large && auroc >= 0.92) || auroc >= 0.99
                }
            };
            if is_suspect {
                return Some(Self { feature: schema.features[feature].name.clone(), share, auroc });
            }
        }
        None
    }
}

/// The AUROC of one feature's Shapley values, given enough patients with each of two outcomes.
fn auroc_alone(outcomes: &Outcomes, explained: &Explained, feature: usize) -> Option<f64> {
    let values = explained.values.column(feature).to_vec();
    let mut places = order(&values);
    places.retain(|&place| outcomes.is_known(explained.rows[place]));
    let scores: Vec<_> = places.iter().map(|&place| values[place]).collect();
    let events: Vec<_> =
        places.iter().map(|&place| outcomes.values[explained.rows[place]]).collect();

    let count = |outcome: f64| events.iter().filter(|&&event| event == outcome).count();
    let is_binary = count(0.0) + count(1.0) == events.len();
    let is_enough = count(0.0).min(count(1.0)) >= ENOUGH_EVENTS;
    (is_binary && is_enough)
        .then(|| Ranking::new(&scores).areas(&events, &vec![1.0; events.len()]).auroc)
}
