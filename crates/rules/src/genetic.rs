//! LORE's neighbourhood. Two populations evolve from one row, one on each side of a black box's
//! threshold, both staying close.

use std::pin::Pin;

use bedside_job::Progress;
use bedside_stats::{Random, mean, sample};
use ndarray::{Array2, ArrayView1, ArrayView2, Axis};
use rand::RngExt;
use rand::seq::IndexedRandom;

pub const POPULATION: usize = 300;
pub const GENERATIONS: usize = 8;
pub const CROSSOVER: f64 = 0.5;
pub const MUTATION: f64 = 0.2;
/// The row stands in the neighbourhood this many times, so that a tree gets it right.
pub const OWN_COPIES: usize = 10;
/// For each member of a population.
const NEIGHBOURS: usize = 5;
const TOURNAMENT: usize = 3;

/// What a black box will answer.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

pub trait BlackBox {
    /// Whether each row is at or above the threshold.
    fn sides<'a>(
        &'a self,
        rows: ArrayView2<'a, f64>,
        progress: &'a Progress,
    ) -> Pending<'a, Vec<bool>>;
}

/// A feature that may mutate, and the values that it draws from.
pub struct Gene {
    pub feature: usize,
    pub values: Vec<f64>,
    pub is_number: bool,
    /// The difference that counts as wholly unlike. Zero for a category.
    pub range: f64,
}

/// One row's decision, and how its neighbours are made.
pub struct Search<'a> {
    pub black_box: &'a dyn BlackBox,
    pub row: ArrayView1<'a, f64>,
    /// The row's own side.
    pub is_above: bool,
    pub genes: &'a [Gene],
    /// [`POPULATION`], unless the black box is slow.
    pub population: usize,
}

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
    /// From 0 to 1.
    fn gap(&self, a: ArrayView1<f64>, b: ArrayView1<f64>) -> f64 {
        match [a[self.feature], b[self.feature]] {
            [a, b] if a.to_bits() == b.to_bits() => 0.0,
            [a, b] => ((a - b).abs() / self.range).min(1.0),
        }
    }
}

impl Search<'_> {
    /// Rows from every generation of both populations.
    pub async fn evolve(&self, random: &mut Random, progress: &Progress) -> Neighbourhood {
        let sides = vec![self.is_above; OWN_COPIES];
        let mut kept = Neighbourhood { rows: self.copies(OWN_COPIES), sides };
        if self.genes.is_empty() {
            return kept;
        }
        for (done, wanted) in [true, false].into_iter().enumerate() {
            let mut evolution = Evolution::starting_from(self, self.population, random);
            for generation in 0..GENERATIONS {
                let progress = progress.part(done, 2).part(generation, GENERATIONS);
                let sides = evolution.judged(self.black_box, &progress).await;
                let share = NEIGHBOURS * self.population / (2 * GENERATIONS);
                for individual in sample(share, self.population, evolution.random) {
                    kept.push(evolution.rows.row(individual), sides[individual]);
                }
                let fitness = evolution.fitness(self.row, &sides, wanted);
                evolution.select(&fitness);
                evolution.breed();
            }
        }
        kept
    }

    /// Mutants of the row, as a first generation is. Unlike later ones, they are independent of each other.
    pub async fn draw(
        &self,
        count: usize,
        random: &mut Random,
        progress: &Progress,
    ) -> Neighbourhood {
        let mut evolution = Evolution::starting_from(self, count, random);
        let sides = evolution.judged(self.black_box, progress).await;
        Neighbourhood { rows: evolution.rows, sides }
    }

    pub(crate) fn copies(&self, count: usize) -> Array2<f64> {
        Array2::from_shape_fn((count, self.row.len()), |(_, feature)| self.row[feature])
    }
}

impl Neighbourhood {
    pub fn push(&mut self, row: ArrayView1<f64>, side: bool) {
        self.rows.push_row(row).expect("the features are the same");
        self.sides.push(side);
    }

    pub fn iter(&self) -> impl Iterator<Item = (ArrayView1<'_, f64>, bool)> {
        self.rows.outer_iter().zip(self.sides.iter().copied())
    }
}

impl<'a> Evolution<'a> {
    fn starting_from(search: &'a Search, size: usize, random: &'a mut Random) -> Self {
        let (genes, rows) = (search.genes, search.copies(size));
        let mut evolution = Self { genes, random, rows, sides: vec![None; size] };
        for individual in 0..size {
            let chance = evolution.random.random_range(0.1..0.8);
            evolution.mutate(individual, chance);
        }
        evolution
    }

    /// Whether each is at or above the threshold.
    async fn judged(&mut self, black_box: &dyn BlackBox, progress: &Progress) -> Vec<bool> {
        let new: Vec<_> = (0..self.sides.len()).filter(|&own| self.sides[own].is_none()).collect();
        let rows = self.rows.select(Axis(0), &new);
        let found = black_box.sides(rows.view(), progress).await;
        for (individual, side) in new.into_iter().zip(found) {
            self.sides[individual] = Some(side);
        }
        self.sides.iter().flatten().copied().collect()
    }

    /// Higher on the `wanted` side and near the row, but not for being the row.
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
            let rivals = (0..TOURNAMENT).map(|_| self.random.random_range(0..fitness.len()));
            rivals.max_by(|&a, &b| fitness[a].total_cmp(&fitness[b])).expect("some are drawn")
        };
        let winners: Vec<_> = (0..fitness.len()).map(winner).collect();
        self.rows = self.rows.select(Axis(0), &winners);
        self.sides = winners.iter().map(|&winner| self.sides[winner]).collect();
    }

    fn breed(&mut self) {
        let chance = (1.0 / self.genes.len() as f64).max(0.3);
        for individual in 0..self.sides.len() {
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
