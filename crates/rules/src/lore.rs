//! LORE (Guidotti et al., 2018): rules from a tree fitted to a genetic neighbourhood of one row.
//!
//! The row's leaf is the factual rule, and the leaves on the other side give counterfactual rules.

use std::cmp::Reverse;

use bedside_job::Progress;
use bedside_stats::sorting::Order;
use bedside_stats::{Random, mean};
use ndarray::{Array2, ArrayView1};
use rand::seq::IndexedRandom;

use crate::Condition;
use crate::cart::{Cart, Growth, Node};
use crate::genetic::{Neighbourhood, OWN_COPIES, Search};

pub const GROWTH: Growth = Growth { depth: 5, leaves: 20, fewest_rows: OWN_COPIES };
const LEAST_PRECISION: f64 = 0.8;
const MOST_COUNTER_RULES: usize = 3;

pub struct Rule {
    pub conditions: Vec<Condition>,
    /// How often the black box decides as the rule says, on fresh samples.
    pub precision: f64,
}

impl Neighbourhood {
    /// How many of them a tree puts on the right side.
    pub fn agreeing(&self, tree: &Cart) -> usize {
        self.iter().filter(|&(row, side)| is_above(tree.leaf(row)) == side).count()
    }
}

fn is_above(leaf: &Node) -> bool {
    leaf.mean() >= 0.5
}

impl Search<'_> {
    pub fn tree(&self, neighbourhood: &Neighbourhood) -> Cart {
        let targets: Vec<_> = neighbourhood.sides.iter().copied().map(f64::from).collect();
        let columns: Vec<_> =
            self.genes.iter().map(|gene| (gene.feature, gene.is_number)).collect();
        Cart::fit(neighbourhood.rows.view(), &targets, &columns, GROWTH)
    }

    pub fn factual_rule(&self, tree: &Cart, fresh: &Neighbourhood) -> Rule {
        let mut conditions = tree.leaf(self.row).conditions.clone();
        conditions.retain(|condition| condition.holds_for(self.row));
        let covered = fresh.iter().filter(|&(row, _)| Condition::all_hold(&conditions, row));
        let precision = mean(covered.map(|(_, side)| f64::from(side == self.is_above)));
        Rule { conditions, precision }
    }

    /// The shortest first, and none that only adds features to an earlier one. Each holds only the
    /// conditions that the row does not meet, and is measured on `draws` samples.
    pub async fn counter_rules(
        &self,
        tree: &Cart,
        draws: usize,
        random: &mut Random,
        progress: &Progress,
    ) -> Vec<Rule> {
        let mut leaves: Vec<_> =
            tree.leaves().filter(|leaf| is_above(leaf) != self.is_above).collect();
        leaves.order_by_key(|leaf| (unmet(leaf, self.row).len(), Reverse(leaf.count)));

        let mut rules = Vec::new();
        let mut taken = Vec::<Vec<usize>>::new();
        for leaf in leaves {
            let conditions = unmet(leaf, self.row);
            let features: Vec<_> = conditions.iter().map(|condition| condition.feature).collect();
            let is_within = |other: &Vec<usize>| other.iter().all(|own| features.contains(own));
            if features.is_empty() || taken.iter().any(is_within) {
                continue;
            }
            // The first samples choose the rule, and the second measure it.
            let trial = self.crossing_share(&conditions, draws, random, progress).await;
            let precision = self.crossing_share(&conditions, draws, random, progress).await;
            if trial < LEAST_PRECISION {
                continue;
            }
            rules.push(Rule { conditions, precision });
            taken.push(features);
            if rules.len() == MOST_COUNTER_RULES {
                break;
            }
        }
        rules
    }

    /// Copies of the row, changed at random to meet `conditions`.
    pub fn meeting(
        &self,
        conditions: &[Condition],
        count: usize,
        random: &mut Random,
    ) -> Array2<f64> {
        let allowed_values = |condition: &Condition| -> Vec<f64> {
            let own = self.genes.iter().filter(|gene| gene.feature == condition.feature);
            let values = own.flat_map(|gene| &gene.values).copied();
            values.filter(|&value| condition.admits(value)).collect()
        };
        let allowed: Vec<_> = conditions.iter().map(allowed_values).collect();
        let mut rows = self.copies(count);
        for mut changed in rows.rows_mut() {
            for (condition, values) in conditions.iter().zip(&allowed) {
                if let Some(&value) = values.choose(random) {
                    changed[condition.feature] = value;
                }
            }
        }
        rows
    }

    /// How often the row crosses to the other side, when changed at random to meet `conditions`.
    async fn crossing_share(
        &self,
        conditions: &[Condition],
        draws: usize,
        random: &mut Random,
        progress: &Progress,
    ) -> f64 {
        let rows = self.meeting(conditions, draws, random);
        let sides = self.black_box.sides(rows.view(), progress).await;
        mean(sides.into_iter().map(|side| f64::from(side != self.is_above)))
    }
}

fn unmet(leaf: &Node, row: ArrayView1<f64>) -> Vec<Condition> {
    leaf.conditions.iter().filter(|condition| !condition.holds_for(row)).cloned().collect()
}
