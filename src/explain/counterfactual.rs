//! A few small and different sets of changes that carry a prediction across a threshold.
//!
//! Distance is the sum of the changes, each over its feature's median absolute deviation (Wachter et
//! al., 2017). The search is over [`levers`], so every value that it tries is already rounded.
//!
//! 1. Try each set of one feature, then of two, and so on, keeping the most promising to extend. A set's
//!    values are all tried if they are few, and otherwise a grid of them.
//! 2. If none gets there, move every feature to wherever it helps most.
//! 3. Drop or shrink changes until that would no longer cross the threshold.

use std::collections::BTreeSet;

use ndarray::ArrayView1;

use super::Target;
use super::levers::{Lever, levers};
use crate::job::Progress;
use crate::stats::{Population, order, spaced};

const MOST_PLANS: usize = 3;
const MOST_SEARCHED: usize = 4;
const BEAM: usize = 8;
/// Predictions for the sets of one size.
const BUDGET: usize = 6000;

#[derive(Debug, Clone, Copy)]
pub enum Goal {
    Below(f64),
    /// At or above.
    Above(f64),
}

#[derive(Debug, Clone)]
pub struct Counterfactual {
    /// Features and their new values.
    pub changes: Vec<(usize, f64)>,
    pub prediction: f64,
    pub distance: f64,
}

impl Goal {
    pub fn is_met(self, prediction: f64) -> bool {
        match self {
            Self::Below(level) => prediction < level,
            Self::Above(level) => prediction >= level,
        }
    }

    fn shortfall(self, prediction: f64) -> f64 {
        match self {
            Self::Below(level) => prediction - level,
            Self::Above(level) => level - prediction,
        }
    }
}

/// Levers, ascending, each with the place of one of its moves.
type Plan = Vec<(usize, usize)>;

struct Search<'a> {
    target: Target<'a>,
    row: ArrayView1<'a, f64>,
    goal: Goal,
    levers: Vec<Lever>,
    /// Each systolic pressure, with its diastolic.
    pressures: Vec<[usize; 2]>,
    progress: Progress,
}

/// Nearest first. Empty if no allowed change gets there, and one with no changes if it is already there.
pub async fn counterfactuals(
    target: Target<'_>,
    row: ArrayView1<'_, f64>,
    cohort: Population<'_>,
    goal: Goal,
    progress: &Progress,
) -> Vec<Counterfactual> {
    let mut search = Search {
        target,
        row: row.view(),
        goal,
        levers: levers(target.schema(), row, cohort),
        pressures: target.schema().pressure_pairs(),
        progress: progress.clone(),
    };
    let found =
        if goal.is_met(target.of(row)) { vec![Vec::new()] } else { search.plans(progress).await };
    let chosen = search.chosen(found);
    let predictions = search.predict(&chosen).await;
    let describe = |(plan, prediction): (&Plan, f64)| Counterfactual {
        changes: plan
            .iter()
            .map(|&(lever, place)| {
                (search.levers[lever].feature, search.levers[lever].moves[place].0)
            })
            .collect(),
        prediction,
        distance: search.distance(plan),
    };
    chosen.iter().zip(predictions).map(describe).collect()
}

impl Search<'_> {
    async fn plans(&mut self, progress: &Progress) -> Vec<Plan> {
        let (count, mut helpful) = (self.levers.len(), Vec::new());
        for lever in 0..count {
            helpful.push(self.improving(&Vec::new(), lever).await);
        }
        let (mut found, mut frontier) = (Vec::<Plan>::new(), vec![BTreeSet::new()]);
        for size in 1..=MOST_SEARCHED.min(count) {
            let extended = frontier.iter().flat_map(|set| {
                (0..count)
                    .map(move |lever| set.iter().copied().chain([lever]).collect::<BTreeSet<_>>())
            });
            let sets: Vec<_> = extended
                .filter(|set| set.len() == size)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect();
            let (budget, had_any, mut shortfalls) =
                (BUDGET / sets.len(), !found.is_empty(), Vec::new());
            for set in &sets {
                self.progress =
                    progress.part(size - 1, MOST_SEARCHED).part(shortfalls.len(), sets.len());
                let plans = self.grid(set, budget, &helpful);
                let predictions = self.predict(&plans).await;
                shortfalls.push(
                    predictions
                        .iter()
                        .map(|&p| self.goal.shortfall(p))
                        .fold(f64::INFINITY, f64::min),
                );
                if let Some(plan) = self.nearest(plans, &predictions) {
                    found.push(self.reduced(plan).await);
                }
            }
            if had_any && count > MOST_SEARCHED {
                break;
            }
            frontier = order(&shortfalls)
                .into_iter()
                .take(BEAM)
                .map(|place| sets[place].clone())
                .collect();
        }
        if found.is_empty()
            && let Some(plan) = self.utmost().await
        {
            found.push(self.reduced(plan).await);
        }
        found
    }

    /// Every combination of the set's moves, or of as many as the budget allows.
    fn grid(&self, set: &BTreeSet<usize>, mut budget: usize, helpful: &[Vec<usize>]) -> Vec<Plan> {
        let mut levers: Vec<_> = set.iter().copied().collect();
        levers.sort_by_key(|&lever| self.levers[lever].moves.len());
        let mut plans = vec![Plan::new()];
        for (done, &lever) in levers.iter().enumerate() {
            let (all, helpful) = (self.levers[lever].moves.len(), &helpful[lever]);
            let points = if set.len() == 1 {
                all
            } else {
                ((budget as f64).powf(1.0 / (levers.len() - done) as f64) as usize).max(2)
            };
            let mut places: BTreeSet<_> = spaced(points - 1, helpful.len())
                .into_iter()
                .map(|i| helpful[i])
                .chain(helpful.last().copied())
                .collect();
            // Once a move has helped alone, others matter only through interactions.
            places.extend(spaced(
                if all <= points { all } else { (points - places.len()).min(6) },
                all,
            ));
            budget /= places.len();
            plans = plans
                .iter()
                .flat_map(|plan| places.iter().map(move |&place| with(plan, lever, Some(place))))
                .collect();
        }
        plans
    }

    /// The moves of one lever that do better, on top of `plan`, than every nearer one.
    async fn improving(&self, plan: &Plan, lever: usize) -> Vec<usize> {
        let places = [None].into_iter().chain((0..self.levers[lever].moves.len()).map(Some));
        let predictions =
            self.predict(&places.map(|place| with(plan, lever, place)).collect::<Vec<_>>()).await;
        let mut best = self.goal.shortfall(predictions[0]);
        let improves = |&place: &usize| {
            let shortfall = self.goal.shortfall(predictions[place + 1]);
            let is_better = shortfall < best;
            best = best.min(shortfall);
            is_better
        };
        (0..predictions.len() - 1).filter(improves).collect()
    }

    async fn utmost(&self) -> Option<Plan> {
        let mut plan = Plan::new();
        for lever in (0..3).flat_map(|_| 0..self.levers.len()) {
            plan = with(&plan, lever, self.improving(&plan, lever).await.last().copied());
        }
        self.goal.is_met(self.predict(std::slice::from_ref(&plan)).await[0]).then_some(plan)
    }

    async fn reduced(&self, mut plan: Plan) -> Plan {
        loop {
            let shrunk = plan.iter().flat_map(|&(lever, place)| {
                [None].into_iter().chain((0..place).map(Some)).map(move |place| (lever, place))
            });
            let mut smaller: Vec<_> =
                shrunk.map(|(lever, place)| with(&plan, lever, place)).collect();
            // Two changes may cancel, so that neither can be dropped alone.
            let subsets = 1..(1_usize << plan.len().min(8)) - 1;
            smaller.extend(subsets.map(|kept| {
                plan.iter()
                    .enumerate()
                    .filter(|&(i, _)| i >= 8 || kept >> i & 1 == 1)
                    .map(|(_, &change)| change)
                    .collect()
            }));
            let predictions = self.predict(&smaller).await;
            match self.nearest(smaller, &predictions) {
                Some(nearer) => plan = nearer,
                None => return plan,
            }
        }
    }

    fn nearest(&self, plans: Vec<Plan>, predictions: &[f64]) -> Option<Plan> {
        let valid = plans
            .into_iter()
            .zip(predictions)
            .filter(|&(_, &prediction)| self.goal.is_met(prediction));
        valid
            .map(|(plan, _)| (self.distance(&plan), plan))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, plan)| plan)
    }

    /// The shortest plans, each on features of its own, and the nearest of all.
    fn chosen(&self, mut found: Vec<Plan>) -> Vec<Plan> {
        found.sort_by(|a, b| {
            a.len().cmp(&b.len()).then(self.distance(a).total_cmp(&self.distance(b)))
        });
        let mut chosen = Vec::<Plan>::new();
        for plan in &found {
            let includes = |other: &Plan| {
                other.iter().all(|(lever, _)| plan.iter().any(|(own, _)| own == lever))
            };
            if chosen.len() < MOST_PLANS && !chosen.iter().any(includes) {
                chosen.push(plan.clone());
            }
        }
        let by_distance = |a: &Plan, b: &Plan| self.distance(a).total_cmp(&self.distance(b));
        let is_nearer = |plan: &Plan| {
            chosen.iter().all(|other| self.distance(plan) < self.distance(other) - 1e-9)
        };
        if let Some(nearest) = found.into_iter().min_by(by_distance).filter(is_nearer) {
            chosen.truncate(MOST_PLANS - 1);
            chosen.push(nearest);
        }
        chosen.sort_by(by_distance);
        chosen
    }

    fn distance(&self, plan: &Plan) -> f64 {
        plan.iter().fold(0.0, |sum, &(lever, place)| sum + self.levers[lever].moves[place].1)
    }

    /// Whether a plan would bring a systolic pressure down to the diastolic, or that up to it.
    fn closes_pressures(&self, plan: &Plan) -> bool {
        let planned = |feature: usize| {
            let change = plan.iter().find(|&&(lever, _)| self.levers[lever].feature == feature);
            change.map_or(self.row[feature], |&(lever, place)| self.levers[lever].moves[place].0)
        };
        let closes = |&[top, bottom]: &[usize; 2]| {
            self.row[top] > self.row[bottom] && planned(top) <= planned(bottom)
        };
        self.pressures.iter().any(closes)
    }

    /// NaN, which meets no goal, for a plan that no patient could follow.
    async fn predict(&self, plans: &[Plan]) -> Vec<f64> {
        let mut fill = |index: usize, row: &mut [f64]| {
            for &(lever, place) in &plans[index] {
                row[self.levers[lever].feature] = self.levers[lever].moves[place].0;
            }
        };
        let predictions = self
            .target
            .predict_made(self.row, plans.len(), &mut fill, &self.progress.still())
            .await;
        let screened =
            |(plan, prediction)| if self.closes_pressures(plan) { f64::NAN } else { prediction };
        plans.iter().zip(predictions).map(screened).collect()
    }
}

fn with(plan: &Plan, lever: usize, place: Option<usize>) -> Plan {
    let mut changed: Plan = plan
        .iter()
        .copied()
        .filter(|&(other, _)| other != lever)
        .chain(place.map(|place| (lever, place)))
        .collect();
    changed.sort_unstable();
    changed
}
