//! LORE (Guidotti et al., 2018): rules from a tree fitted to a genetic neighbourhood of the patient.
//!
//! The patient's leaf is the factual rule. Counterfactual rules come from a second neighbourhood and
//! tree in which only [`actionable`] features move, so that they respect the card.

use std::cmp::Reverse;

use ndarray::ArrayView1;
use rand::seq::IndexedRandom;
use serde::Serialize;
use tsify::Tsify;

use super::genetic::{self, Gene, Neighbourhood};
use crate::explain::actionable::{Actionable, actionable};
use crate::explain::rules::cart::{Cart, Growth, Node, splittable};
use crate::explain::rules::{Clause, Condition, Decision};
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::order::Order;
use crate::stats::proportion::wilson;
use crate::stats::{Random, mean, sample, seeded};
use crate::words::say;

const GROWTH: Growth = Growth { depth: 5, leaves: 20, fewest_rows: genetic::OWN_COPIES };
/// The cohort's patients whose values a mutation draws from.
const MOST_DONORS: usize = 1000;
const FRESH_DRAWS: usize = 200;
const LEAST_PRECISION: f64 = 0.8;
const MOST_COUNTER_RULES: usize = 3;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Lore {
    pub rule: Rule,
    /// Each holds only the conditions that the patient does not meet.
    pub counter_rules: Vec<Rule>,
    /// How often the tree agrees with the model, on a fresh neighbourhood. An estimate.
    pub fidelity: f64,
    pub fidelity_interval: [f64; 2],
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Rule {
    pub conditions: Vec<Clause>,
    /// Whether it concludes that the prediction is at or above the threshold.
    pub above: bool,
    /// How often that is so, on fresh samples. An estimate.
    pub precision: f64,
}

pub async fn lore(decision: Decision<'_>, progress: &Progress) -> Lore {
    let Decision { target, cohort, threshold, seed, .. } = decision;
    let mut random = seeded(seed);
    let donors = sample(MOST_DONORS, cohort.size(), &mut random);
    let gene = |feature: usize| {
        let values = donors.iter().map(|&donor| cohort.rows[(donor, feature)]);
        Gene::new(decision, feature, values.collect())
    };
    let genes: Vec<_> = target.players().into_iter().map(gene).collect();
    let tree = fitted(decision, &genes, &mut random, &progress.part(0, 3)).await;

    let fresh = Neighbourhood::evolve(decision, &genes, &mut random, &progress.part(1, 3)).await;
    let agreeing = fresh.iter().filter(|&(row, side)| is_above(tree.leaf(row)) == side).count();
    let fidelity = wilson(agreeing, fresh.sides.len());

    let settings = [
        (Setting::Threshold, threshold),
        (Setting::Population, genetic::POPULATION as f64),
        (Setting::Generations, genetic::GENERATIONS as f64),
        (Setting::Crossover, genetic::CROSSOVER),
        (Setting::Mutation, genetic::MUTATION),
        (Setting::Depth, GROWTH.depth as f64),
    ];
    let provenance = Provenance::estimate(say!(method_lore), target.model, seed);
    Lore {
        rule: factual_rule(decision, &tree, &fresh),
        counter_rules: counter_rules(decision, &mut random, &progress.part(2, 3)).await,
        fidelity: fidelity.value,
        fidelity_interval: [fidelity.low, fidelity.high],
        provenance: provenance.against(cohort.size()).sampling(fresh.sides.len()).with(&settings),
    }
}

async fn fitted(
    decision: Decision<'_>,
    genes: &[Gene],
    random: &mut Random,
    progress: &Progress,
) -> Cart {
    let Neighbourhood { rows, sides } =
        Neighbourhood::evolve(decision, genes, random, progress).await;
    let targets: Vec<_> = sides.into_iter().map(f64::from).collect();
    let columns = splittable(decision.target.schema(), genes.iter().map(|gene| gene.feature));
    Cart::fit(rows.view(), &targets, &columns, GROWTH)
}

fn is_above(leaf: &Node) -> bool {
    leaf.mean >= 0.5
}

fn factual_rule(decision: Decision, tree: &Cart, fresh: &Neighbourhood) -> Rule {
    let above = decision.is_above();
    let mut conditions = tree.leaf(decision.row).conditions.clone();
    conditions.retain(|condition| condition.holds_for(decision.row));
    let covered = fresh.iter().filter(|&(row, _)| Condition::all_hold(&conditions, row));
    Rule {
        precision: mean(covered.map(|(_, side)| f64::from(side == above))),
        conditions: Condition::clauses(&conditions, decision.target.schema()),
        above,
    }
}

/// The shortest first, and none that only adds features to an earlier one.
async fn counter_rules(
    decision: Decision<'_>,
    random: &mut Random,
    progress: &Progress,
) -> Vec<Rule> {
    let Decision { target, row, cohort, .. } = decision;
    let gene = |Actionable { feature, actions }| {
        Gene::new(decision, feature, actions.iter().map(|action| action.value).collect())
    };
    let mut actionable = actionable(target.schema(), row, cohort);
    actionable.retain(|free| !target.schema().features[free.feature].is_source);
    let genes: Vec<_> = actionable.into_iter().map(gene).collect();
    let tree = fitted(decision, &genes, random, progress).await;
    let above = !decision.is_above();
    let mut leaves: Vec<_> = tree.leaves().filter(|leaf| is_above(leaf) == above).collect();
    leaves.order_by_key(|leaf| (unmet(leaf, row).len(), Reverse(leaf.count)));

    let progress = progress.part(1, 1).still();
    let mut rules = Vec::new();
    let mut taken = Vec::<Vec<usize>>::new();
    for leaf in leaves {
        let conditions = unmet(leaf, row);
        let features: Vec<_> = conditions.iter().map(|condition| condition.feature).collect();
        let is_within = |other: &Vec<usize>| other.iter().all(|feature| features.contains(feature));
        if features.is_empty() || taken.iter().any(is_within) {
            continue;
        }
        // The first samples choose the rule, and the second measure it.
        let trial = crossing_share(decision, &genes, &conditions, random, &progress).await;
        let precision = crossing_share(decision, &genes, &conditions, random, &progress).await;
        if trial < LEAST_PRECISION {
            continue;
        }
        let conditions = Condition::clauses(&conditions, target.schema());
        rules.push(Rule { conditions, above, precision });
        taken.push(features);
        if rules.len() == MOST_COUNTER_RULES {
            break;
        }
    }
    rules
}

fn unmet(leaf: &Node, row: ArrayView1<f64>) -> Vec<Condition> {
    leaf.conditions.iter().filter(|condition| !condition.holds_for(row)).cloned().collect()
}

/// How often the patient crosses the threshold, when changed at random to meet `conditions`.
async fn crossing_share(
    decision: Decision<'_>,
    genes: &[Gene],
    conditions: &[Condition],
    random: &mut Random,
    progress: &Progress,
) -> f64 {
    let Decision { target, row, threshold, .. } = decision;
    let allowed_values = |condition: &Condition| -> Vec<f64> {
        let own = genes.iter().filter(|gene| gene.feature == condition.feature);
        own.flat_map(|gene| &gene.values)
            .copied()
            .filter(|&value| condition.admits(value))
            .collect()
    };
    let allowed: Vec<_> = conditions.iter().map(allowed_values).collect();
    let mut fill = |_, changed: &mut [f64]| {
        for (condition, values) in conditions.iter().zip(&allowed) {
            if let Some(&value) = values.choose(random) {
                changed[condition.feature] = value;
            }
        }
    };
    let predictions = target.predict_made(row, FRESH_DRAWS, &mut fill, progress).await;
    let was_above = decision.is_above();
    mean(predictions.into_iter().map(|found| f64::from((found >= threshold) != was_above)))
}
