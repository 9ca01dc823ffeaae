//! Doctor XAI (Panigutti et al., 2020): a rule in the codes' names, from a tree fitted to perturbed copies of
//! a history and of its nearest reference cases.

mod columns;
mod distance;
mod perturb;

use bedside_codes::{History, Tree};
use bedside_job::Progress;
use bedside_stats::sorting::Order;
use bedside_stats::{Random, mean, order, seeded};
use ndarray::{Array2, aview1};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::Deserialize;

pub use columns::{Premise, Test};
pub use distance::Ruler;

use crate::cart::{Cart, Growth, Node};
use crate::genetic::{OWN_COPIES, Pending};
use crate::{Condition, Fidelity};
use columns::Columns;

pub const NEIGHBOURS: usize = 10;
pub const GROWTH: Growth = Growth { depth: 6, leaves: 32, fewest_rows: OWN_COPIES };
/// The share of samples that are made from the patient's own history.
const OWN_SHARE: f64 = 0.3;
/// The labels that choose the tree's splits: those that vary most. Its leaves decide them all.
const MOST_TARGETS: usize = 20;
/// A premise stays only if without it the rule would be wrong this much more often.
const NEEDED: f64 = 0.02;

/// What the tree of codes is used for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TreeUse {
    /// As below, and a code may also be swapped within its group, and a rule name a group.
    #[default]
    Groups,
    /// As in the paper: to find the neighbours, and to take out a group's codes together.
    Codes,
    None,
}

pub trait Labeller {
    /// Whether each label is at or above its threshold. `None` if the model cannot take this history.
    fn labels<'a>(
        &'a self,
        history: History,
        progress: &'a Progress,
    ) -> Pending<'a, Option<Vec<bool>>>;
}

pub struct Doctor<'a> {
    pub model: &'a dyn Labeller,
    pub history: &'a History,
    /// The model's, for that history.
    pub labels: &'a [bool],
    pub reference: &'a [&'a History],
    pub tree: &'a Tree,
    pub tree_use: TreeUse,
    /// A rule names no code that the patient lacks, unless so many reference cases have it.
    pub fewest_holders: usize,
    /// For the tree. Half as many again are fresh, to measure it.
    pub samples: usize,
    pub seed: u64,
}

pub struct Explanation {
    /// Places among the reference cases, the nearest first, each with its distance.
    pub neighbours: Vec<(usize, f64)>,
    /// The patient meets them all.
    pub premises: Vec<Premise>,
    /// Of the fresh samples that meet them: how many there are, and how many have all the patient's labels.
    pub covered: usize,
    pub right: usize,
    /// For each label, the share of those that have it as the patient does.
    pub shares: Vec<f64>,
    /// A sample counts if every label is right.
    pub fidelity: Fidelity,
    /// The paper's measure: micro-averaged over the labels. NaN if no label is ever given.
    pub f1: f64,
    /// Whether the tree decides the patient as the model does.
    pub is_hit: bool,
}

#[derive(Default)]
struct Samples {
    histories: Vec<History>,
    labels: Vec<Vec<bool>>,
}

impl Doctor<'_> {
    /// `None` if the model could take under half of the invented histories.
    pub async fn explain(&self, progress: &Progress) -> Option<Explanation> {
        let random = &mut seeded(self.seed);
        let neighbours = self.neighbours(&progress.part(0, 4)).await;
        let later = progress.rest(1, 4);
        let mut near = self.sample(&neighbours, self.samples, random, &later.part(0, 2)).await?;
        near.histories.extend(vec![self.history.clone(); OWN_COPIES]);
        near.labels.extend(vec![self.labels.to_vec(); OWN_COPIES]);
        let columns = Columns::new(self, &near.histories);
        let tree = fitted(&columns, &near);
        let fresh = self.sample(&neighbours, self.samples / 2, random, &later.part(1, 2)).await?;

        let leaf = |history: &History| tree.leaf(aview1(&columns.row(history)));
        let majority = |leaf: &Node| -> Vec<bool> {
            let count =
                |label: usize| leaf.rows.iter().filter(|&&row| near.labels[row][label]).count();
            (0..self.labels.len()).map(|label| 2 * count(label) >= leaf.count).collect()
        };
        let decisions: Vec<_> = tree.leaves().map(|leaf| (leaf, majority(leaf))).collect();
        let decide = |history: &History| {
            let own = leaf(history);
            &decisions.iter().find(|it| std::ptr::eq(it.0, own)).expect("it is one of the leaves").1
        };
        let decided: Vec<_> = fresh.histories.iter().map(decide).collect();
        let premises = self.premises(&leaf(self.history).conditions, &columns, &near);
        let covered = self.covered(&premises, &fresh);
        let share = |label: usize| {
            mean(covered.iter().map(|own| f64::from(own[label] == self.labels[label])))
        };
        Some(Explanation {
            neighbours,
            premises,
            covered: covered.len(),
            right: covered.iter().filter(|&&own| own == self.labels).count(),
            shares: (0..self.labels.len()).map(share).collect(),
            fidelity: fidelity(&decided, &fresh.labels),
            f1: f1(&decided, &fresh.labels),
            is_hit: decide(self.history) == self.labels,
        })
    }

    /// The patient may be among the reference cases, and is no neighbour.
    async fn neighbours(&self, progress: &Progress) -> Vec<(usize, f64)> {
        let ruler = Ruler::new(self.history, self.tree, self.tree_use != TreeUse::None);
        let mut distances = Vec::new();
        for (place, &other) in self.reference.iter().enumerate() {
            progress.reach(place, self.reference.len()).await;
            distances.push(if other == self.history {
                f64::INFINITY
            } else {
                ruler.distance(other)
            });
        }
        let nearest = order(&distances).into_iter().map(|place| (place, distances[place]));
        nearest.filter(|own| own.1.is_finite()).take(NEIGHBOURS).collect()
    }

    /// Each is drawn apart from the others.
    async fn sample(
        &self,
        neighbours: &[(usize, f64)],
        count: usize,
        random: &mut Random,
        progress: &Progress,
    ) -> Option<Samples> {
        let mut samples = Samples::default();
        for index in 0..count {
            let neighbour = neighbours.choose(random).filter(|_| !random.random_bool(OWN_SHARE));
            let source = neighbour.map_or(self.history, |own| self.reference[own.0]);
            let history = perturb::perturbed(source, self.tree, self.tree_use, random);
            if let Some(labels) =
                self.model.labels(history.clone(), &progress.part(index, count)).await
            {
                samples.histories.push(history);
                samples.labels.push(labels);
            }
        }
        (2 * samples.labels.len() >= count).then_some(samples)
    }

    /// The labels of the samples that meet every premise.
    fn covered<'a>(&self, premises: &[Premise], samples: &'a Samples) -> Vec<&'a [bool]> {
        let meets = |history| premises.iter().all(|own| own.holds_for(history, self.tree));
        let all = samples.histories.iter().zip(&samples.labels);
        all.filter(|own| meets(own.0)).map(|own| &own.1[..]).collect()
    }

    /// The way to a leaf asks some things only for other patients' sake, and those are left out.
    fn premises(
        &self,
        conditions: &[Condition],
        columns: &Columns,
        near: &Samples,
    ) -> Vec<Premise> {
        let bounds = conditions.iter().flat_map(Condition::bounds);
        let mut premises: Vec<_> = bounds.map(|bound| columns.premise(&bound)).collect();
        let errors = |premises: &[Premise]| {
            let wrong =
                |own: &[bool]| own.iter().zip(self.labels).filter(|(a, b)| a != b).count() as f64;
            mean(self.covered(premises, near).into_iter().map(wrong))
        };
        let allowed = errors(&premises) + NEEDED;
        loop {
            let without = |place: usize| [&premises[..place], &premises[place + 1..]].concat();
            let found: Vec<_> = (0..premises.len()).map(|place| errors(&without(place))).collect();
            match order(&found).first() {
                Some(&place) if found[place] <= allowed => premises.remove(place),
                _ => break,
            };
        }
        premises.order_by_key(|own| matches!(own.test, Test::Absent(_) | Test::AtMost(_)));
        premises
    }
}

fn fitted(columns: &Columns, near: &Samples) -> Cart {
    let values = near.histories.iter().flat_map(|history| columns.row(history)).collect();
    let rows = Array2::from_shape_vec((near.histories.len(), columns.count()), values);
    let rows = rows.expect("each row has every column");
    let target = |label: usize| Vec::from_iter(near.labels.iter().map(|own| f64::from(own[label])));
    let labels = 0..near.labels[0].len();
    let evenness: Vec<_> = labels.map(|label| (mean(target(label)) - 0.5).abs()).collect();
    let targets: Vec<_> = order(&evenness).into_iter().take(MOST_TARGETS).map(target).collect();
    let targets: Vec<_> = targets.iter().map(Vec::as_slice).collect();
    let splittable: Vec<_> = (0..columns.count()).map(|column| (column, true)).collect();
    Cart::fit_many(rows.view(), &targets, &splittable, GROWTH)
}

fn fidelity(decided: &[&Vec<bool>], labels: &[Vec<bool>]) -> Fidelity {
    let mut sorted: Vec<_> = labels.iter().collect();
    sorted.order_by(|a, b| a.cmp(b));
    Fidelity {
        agreeing: decided.iter().zip(labels).filter(|(a, b)| **a == *b).count(),
        commonest: sorted.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0),
        samples: labels.len(),
    }
}

fn f1(decided: &[&Vec<bool>], labels: &[Vec<bool>]) -> f64 {
    let (mut shared, mut given) = (0.0, 0.0);
    for (&ours, &theirs) in decided.iter().copied().flatten().zip(labels.iter().flatten()) {
        shared += f64::from(ours && theirs);
        given += f64::from(ours) + f64::from(theirs);
    }
    2.0 * shared / given
}
