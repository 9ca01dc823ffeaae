//! LORE's neighbourhood. Two populations evolve from the patient, one on each side of the threshold,
//! both staying close.

use ndarray::{Array2, ArrayView1, Axis};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::explain::copies;
use crate::explain::rules::Decision;
use crate::job::Progress;
use crate::stats::{Random, mean, sample};

pub const POPULATION: usize = 300;
pub const GENERATIONS: usize = 8;
pub const CROSSOVER: f64 = 0.5;
pub const MUTATION: f64 = 0.2;
/// The patient stands in the neighbourhood this many times, so that a tree gets the patient right.
pub const OWN_COPIES: usize = 10;
const NEIGHBOURS: usize = 1500;
const TOURNAMENT: usize = 3;

/// A feature that may mutate, and the values that it draws from.
pub struct Gene {
    pub feature: usize,
    pub values: Vec<f64>,
    /// The difference that counts as wholly unlike. Zero for a category.
    range: f64,
}

/// Rows from every generation of both populations.
pub struct Neighbourhood {
    pub rows: Array2<f64>,
    /// Whether each is at or above the threshold.
    pub sides: Vec<bool>,
}

struct Evolution<'a> {
    genes: &'a [Gene],
    random: &'a mut Random,
    /// `[individual][feature]`
    rows: Array2<f64>,
    /// Each one's side of the threshold, unless it has changed since it was predicted.
    sides: Vec<Option<bool>>,
}

impl Gene {
    pub fn new(decision: Decision, feature: usize, values: Vec<f64>) -> Self {
        let [low, high] = decision.cohort.of(feature).middle();
        let is_numeric = decision.target.schema().features[feature].is_numeric();
        Self { feature, values, range: if is_numeric { high - low } else { 0.0 } }
    }

    /// From 0 to 1.
    fn gap(&self, a: ArrayView1<f64>, b: ArrayView1<f64>) -> f64 {
        match [a[self.feature], b[self.feature]] {
            [a, b] if a.to_bits() == b.to_bits() => 0.0,
            [a, b] => ((a - b).abs() / self.range).min(1.0),
        }
    }
}

impl Neighbourhood {
    pub async fn evolve(
        decision: Decision<'_>,
        genes: &[Gene],
        random: &mut Random,
        progress: &Progress,
    ) -> Self {
        let row = decision.row;
        let mut kept =
            Self { rows: copies(row, OWN_COPIES), sides: vec![decision.is_above(); OWN_COPIES] };
        if genes.is_empty() {
            return kept;
        }
        for (done, wanted) in [true, false].into_iter().enumerate() {
            let mut evolution = Evolution::starting_from(row, genes, random);
            for generation in 0..GENERATIONS {
                let progress = progress.part(done, 2).part(generation, GENERATIONS);
                let sides = evolution.judged(decision, &progress).await;
                let share = NEIGHBOURS / (2 * GENERATIONS);
                for individual in sample(share, POPULATION, evolution.random) {
                    let neighbour = evolution.rows.row(individual);
                    kept.rows.push_row(neighbour).expect("the features are the same");
                    kept.sides.push(sides[individual]);
                }
                let fitness = evolution.fitness(row, &sides, wanted);
                evolution.select(&fitness);
                evolution.breed();
            }
        }
        kept
    }

    pub fn iter(&self) -> impl Iterator<Item = (ArrayView1<'_, f64>, bool)> {
        self.rows.outer_iter().zip(self.sides.iter().copied())
    }
}

impl<'a> Evolution<'a> {
    fn starting_from(row: ArrayView1<f64>, genes: &'a [Gene], random: &'a mut Random) -> Self {
        let mut evolution =
            Self { genes, random, rows: copies(row, POPULATION), sides: vec![None; POPULATION] };
        for individual in 0..POPULATION {
            let chance = evolution.random.random_range(0.1..0.8);
            evolution.mutate(individual, chance);
        }
        evolution
    }

    /// Whether each is at or above the threshold.
    async fn judged(&mut self, decision: Decision<'_>, progress: &Progress) -> Vec<bool> {
        let new: Vec<_> = (0..POPULATION).filter(|&own| self.sides[own].is_none()).collect();
        let rows = self.rows.select(Axis(0), &new);
        let found = decision.target.predict_changed(rows.view(), &mut |_, _| {}, progress).await;
        for (individual, prediction) in new.into_iter().zip(found) {
            self.sides[individual] = Some(prediction >= decision.threshold);
        }
        self.sides.iter().flatten().copied().collect()
    }

    /// Higher on the `wanted` side and near the patient, but not for being the patient.
    fn fitness(&self, own: ArrayView1<f64>, sides: &[bool], wanted: bool) -> Vec<f64> {
        let fitness = |(row, &side): (ArrayView1<f64>, &bool)| {
            let distance = mean(self.genes.iter().map(|gene| gene.gap(row, own)));
            f64::from(side == wanted) + (1.0 - distance) - f64::from(distance == 0.0)
        };
        self.rows.outer_iter().zip(sides).map(fitness).collect()
    }

    /// By tournament.
    fn select(&mut self, fitness: &[f64]) {
        let winner = |_| {
            let rivals = (0..TOURNAMENT).map(|_| self.random.random_range(0..POPULATION));
            rivals.max_by(|&a, &b| fitness[a].total_cmp(&fitness[b])).expect("some are drawn")
        };
        let winners: Vec<_> = (0..POPULATION).map(winner).collect();
        self.rows = self.rows.select(Axis(0), &winners);
        self.sides = winners.iter().map(|&winner| self.sides[winner]).collect();
    }

    fn breed(&mut self) {
        let chance = (1.0 / self.genes.len() as f64).max(0.3);
        for individual in 0..POPULATION {
            if individual % 2 == 1 && self.random.random_bool(CROSSOVER) {
                self.cross(individual - 1, individual);
            }
            if self.random.random_bool(MUTATION) {
                self.mutate(individual, chance);
            }
        }
    }

    /// Two-point crossover.
    fn cross(&mut self, first: usize, second: usize) {
        let a = self.random.random_range(0..=self.genes.len());
        let b = self.random.random_range(0..=self.genes.len());
        for gene in &self.genes[a.min(b)..a.max(b)] {
            let [ours, theirs] = [first, second].map(|own| self.rows[(own, gene.feature)]);
            self.set(first, gene.feature, theirs);
            self.set(second, gene.feature, ours);
        }
    }

    fn mutate(&mut self, individual: usize, chance: f64) {
        for gene in self.genes {
            if self.random.random_bool(chance) {
                let value = gene.values.choose(self.random).expect("a gene has values");
                self.set(individual, gene.feature, *value);
            }
        }
    }

    fn set(&mut self, individual: usize, feature: usize, value: f64) {
        let old = std::mem::replace(&mut self.rows[(individual, feature)], value);
        if old.to_bits() != value.to_bits() {
            self.sides[individual] = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::finish;
    use crate::stats::seeded;
    use crate::tests::for_each_decision;

    #[test]
    fn a_side_that_is_carried_over_is_the_one_that_would_be_predicted() {
        for_each_decision(|decision| {
            let gene = |own| Gene::new(decision, own, decision.cohort.rows.column(own).to_vec());
            let genes: Vec<_> = decision.target.players().into_iter().map(gene).collect();
            let (mut random, progress) = (seeded(decision.seed), Progress::default());
            let found = finish(Neighbourhood::evolve(decision, &genes, &mut random, &progress));
            let predictions = decision.target.predict(found.rows.view());
            let sides: Vec<_> = predictions.iter().map(|&own| own >= decision.threshold).collect();
            assert_eq!(found.sides, sides);
        });
    }
}
