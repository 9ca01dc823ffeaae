//! LORE on a table's features.
//!
//! Counterfactual rules come from a second neighbourhood and tree in which only [`actionable`] features
//! move, so that they respect the card.

use bedside_rules::genetic::{self, BlackBox, Gene, Pending, Search};
use bedside_rules::lore::{self, GROWTH};
use ndarray::ArrayView2;
use serde::Serialize;
use tsify::Tsify;

use crate::explain::actionable::{Actionable, actionable};
use crate::explain::rules::{Clause, Decision};
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::stats::proportion::wilson;
use crate::stats::{Random, sample, seeded};
use crate::words::say;

/// The cohort's patients whose values a mutation draws from.
const MOST_DONORS: usize = 1000;
const FRESH_DRAWS: usize = 200;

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
    let donated = |feature: usize| {
        let values = donors.iter().map(|&donor| cohort.rows[(donor, feature)]);
        gene(decision, feature, values.collect())
    };
    let genes: Vec<_> = target.players().into_iter().map(donated).collect();
    let search = search(&decision, &genes);
    let tree = search.tree(&search.evolve(&mut random, &progress.part(0, 3)).await);

    let fresh = search.evolve(&mut random, &progress.part(1, 3)).await;
    let fidelity = wilson(fresh.agreeing(&tree), fresh.sides.len());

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
        rule: worded(decision, &search.factual_rule(&tree, &fresh), search.is_above),
        counter_rules: counter_rules(decision, &mut random, &progress.part(2, 3)).await,
        fidelity: fidelity.value,
        fidelity_interval: [fidelity.low, fidelity.high],
        provenance: provenance.against(cohort.size()).sampling(fresh.sides.len()).with(&settings),
    }
}

async fn counter_rules(
    decision: Decision<'_>,
    random: &mut Random,
    progress: &Progress,
) -> Vec<Rule> {
    let Decision { target, row, cohort, .. } = decision;
    let acted = |Actionable { feature, actions }| {
        gene(decision, feature, actions.iter().map(|action| action.value).collect())
    };
    let mut actionable = actionable(target.schema(), row, cohort);
    actionable.retain(|free| !target.schema().features[free.feature].is_source);
    let genes: Vec<_> = actionable.into_iter().map(acted).collect();
    let search = search(&decision, &genes);
    let tree = search.tree(&search.evolve(random, progress).await);
    let progress = progress.part(1, 1).still();
    let rules = search.counter_rules(&tree, FRESH_DRAWS, random, &progress).await;
    rules.iter().map(|rule| worded(decision, rule, !search.is_above)).collect()
}

impl BlackBox for Decision<'_> {
    fn sides<'a>(
        &'a self,
        rows: ArrayView2<'a, f64>,
        progress: &'a Progress,
    ) -> Pending<'a, Vec<bool>> {
        Box::pin(async move {
            let found = self.target.predict_changed(rows, &mut |_, _| {}, progress).await;
            found.into_iter().map(|prediction| prediction >= self.threshold).collect()
        })
    }
}

fn search<'a>(decision: &'a Decision, genes: &'a [Gene]) -> Search<'a> {
    let (row, is_above) = (decision.row.view(), decision.is_above());
    Search { black_box: decision, row, is_above, genes, population: genetic::POPULATION }
}

fn gene(decision: Decision, feature: usize, values: Vec<f64>) -> Gene {
    let [low, high] = decision.cohort.of(feature).middle();
    let is_number = decision.target.schema().features[feature].is_numeric();
    Gene { feature, values, is_number, range: if is_number { high - low } else { 0.0 } }
}

fn worded(decision: Decision, rule: &lore::Rule, above: bool) -> Rule {
    let conditions = Clause::all(&rule.conditions, decision.target.schema());
    Rule { conditions, above, precision: rule.precision }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::finish;
    use crate::tests::for_each_decision;

    #[test]
    fn a_side_that_is_carried_over_is_the_one_that_would_be_predicted() {
        for_each_decision(|decision| {
            let whole = |own| gene(decision, own, decision.cohort.rows.column(own).to_vec());
            let genes: Vec<_> = decision.target.players().into_iter().map(whole).collect();
            let (mut random, progress) = (seeded(decision.seed), Progress::default());
            let found = finish(search(&decision, &genes).evolve(&mut random, &progress));
            let predictions = decision.target.predict(found.rows.view());
            let sides: Vec<_> = predictions.iter().map(|&own| own >= decision.threshold).collect();
            assert_eq!(found.sides, sides);
        });
    }
}
