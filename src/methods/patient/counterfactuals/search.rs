//! A few small and different sets of changes that carry a prediction across a threshold.
//!
//! Distance is the sum of the changes, each over its feature's median absolute deviation (Wachter et
//! al., 2017). The search is over [`Actionable`] values, so every one that it tries is already rounded.
//!
//! 1. Try each set of one feature, then of two, and so on, keeping the most promising to extend. A set's
//!    values are all tried if they are few, and otherwise a grid of them.
//! 2. If none gets there, move every feature to wherever it helps most.
//! 3. Drop or shrink changes until that would no longer cross the threshold.

use std::collections::BTreeSet;

use ndarray::{Array1, ArrayView1, ArrayViewMut1, aview_mut1};

use crate::explain::Target;
use crate::explain::actionable::{Action, Actionable};
use crate::job::Progress;
use crate::stats::{order, spaced};

const MOST_PLANS: usize = 3;
const MOST_SEARCHED: usize = 4;
const BEAM: usize = 8;
/// Predictions for the sets of one size.
const BUDGET: usize = 6000;
/// Of one feature's actions that do not help alone, in a grid.
const MOST_UNHELPFUL: usize = 6;
/// Passes over the features, when each is moved to wherever it helps most.
const ROUNDS: usize = 3;
/// Every subset is tried of no more of a plan's steps than this.
const MOST_DROPPED: usize = 8;

#[derive(Debug, Clone, Copy)]
pub enum Goal {
    Below(f64),
    /// At or above.
    Above(f64),
}

#[derive(Debug, Clone)]
pub struct Solution {
    /// With the changes, and whatever follows from them.
    pub row: Array1<f64>,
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

/// One change, by its places among the actionable features and among that feature's actions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    slot: usize,
    action: usize,
}

/// Ascending, with no two steps for one feature.
type Plan = Vec<Step>;
/// Places among the actionable features.
type Slots = BTreeSet<usize>;

struct Search<'a> {
    target: Target<'a>,
    row: ArrayView1<'a, f64>,
    goal: Goal,
    actionable: Vec<Actionable>,
    /// Each systolic pressure, with its diastolic.
    pressures: Vec<[usize; 2]>,
    progress: Progress,
}

/// Nearest first. Empty if no allowed change gets there, and one with no changes if it is already there.
pub async fn solutions(
    target: Target<'_>,
    row: ArrayView1<'_, f64>,
    actionable: Vec<Actionable>,
    goal: Goal,
    progress: &Progress,
) -> Vec<Solution> {
    let mut search = Search {
        target,
        row: row.view(),
        goal,
        actionable,
        pressures: target.schema().pressure_pairs(),
        progress: progress.clone(),
    };
    let found =
        if goal.is_met(target.of(row)) { vec![Plan::new()] } else { search.plans(progress).await };
    let chosen = search.chosen(found);
    let predictions = search.predict(&chosen).await;
    let describe = |(plan, prediction): (&Plan, f64)| {
        let mut row = row.to_owned();
        search.carry_out(plan, row.view_mut());
        Solution { row, prediction, distance: search.distance(plan) }
    };
    chosen.iter().zip(predictions).map(describe).collect()
}

impl Search<'_> {
    async fn plans(&mut self, progress: &Progress) -> Vec<Plan> {
        let count = self.actionable.len();
        let mut helpful = Vec::new();
        for slot in 0..count {
            helpful.push(self.improving(&Plan::new(), slot).await);
        }
        let mut found = Vec::new();
        let mut beam = vec![Slots::new()];
        for size in 1..=MOST_SEARCHED.min(count) {
            let sets = extended(&beam, count);
            let had_any = !found.is_empty();
            let mut shortfalls = Vec::new();
            for (done, set) in sets.iter().enumerate() {
                self.progress = progress.part(size - 1, MOST_SEARCHED).part(done, sets.len());
                let plans = self.grid(set, BUDGET / sets.len(), &helpful);
                let predictions = self.predict(&plans).await;
                let each = predictions.iter().map(|&prediction| self.goal.shortfall(prediction));
                shortfalls.push(each.fold(f64::INFINITY, f64::min));
                if let Some(plan) = self.nearest(plans, &predictions) {
                    found.push(self.reduced(plan).await);
                }
            }
            if had_any && count > MOST_SEARCHED {
                break;
            }
            let most_promising = order(&shortfalls).into_iter().take(BEAM);
            beam = most_promising.map(|place| sets[place].clone()).collect();
        }
        if found.is_empty()
            && let Some(plan) = self.utmost().await
        {
            found.push(self.reduced(plan).await);
        }
        found
    }

    /// Every combination of the set's actions, or of as many as the budget allows.
    fn grid(&self, set: &Slots, mut budget: usize, helpful: &[Vec<usize>]) -> Vec<Plan> {
        let action_count = |slot: usize| self.actionable[slot].actions.len();
        let mut slots: Vec<_> = set.iter().copied().collect();
        slots.sort_by_key(|&slot| action_count(slot));
        let mut plans = vec![Plan::new()];
        for (done, &slot) in slots.iter().enumerate() {
            let fair_share = (budget as f64).powf(1.0 / (slots.len() - done) as f64) as usize;
            let points = if set.len() == 1 { action_count(slot) } else { fair_share.max(2) };
            let actions = grid_points(points, &helpful[slot], action_count(slot));
            budget /= actions.len();
            plans = plans
                .iter()
                .flat_map(|plan| actions.iter().map(move |&action| with(plan, slot, Some(action))))
                .collect();
        }
        plans
    }

    /// The actions on one feature that do better, on top of `plan`, than every nearer one.
    async fn improving(&self, plan: &Plan, slot: usize) -> Vec<usize> {
        let count = self.actionable[slot].actions.len();
        let plans: Vec<_> = none_or_below(count).map(|action| with(plan, slot, action)).collect();
        let predictions = self.predict(&plans).await;
        let mut best = self.goal.shortfall(predictions[0]);
        let mut improving = Vec::new();
        for (action, &prediction) in predictions[1..].iter().enumerate() {
            let shortfall = self.goal.shortfall(prediction);
            if shortfall < best {
                improving.push(action);
            }
            best = best.min(shortfall);
        }
        improving
    }

    /// With every feature wherever it helps most, if that meets the goal.
    async fn utmost(&self) -> Option<Plan> {
        let mut plan = Plan::new();
        for _ in 0..ROUNDS {
            for slot in 0..self.actionable.len() {
                let best = self.improving(&plan, slot).await.last().copied();
                plan = with(&plan, slot, best);
            }
        }
        let prediction = self.predict(std::slice::from_ref(&plan)).await[0];
        self.goal.is_met(prediction).then_some(plan)
    }

    async fn reduced(&self, mut plan: Plan) -> Plan {
        loop {
            let smaller = smaller(&plan);
            let predictions = self.predict(&smaller).await;
            match self.nearest(smaller, &predictions) {
                Some(nearer) => plan = nearer,
                None => return plan,
            }
        }
    }

    /// Of those that meet the goal.
    fn nearest(&self, plans: Vec<Plan>, predictions: &[f64]) -> Option<Plan> {
        let valid =
            plans.into_iter().zip(predictions).filter(|(_, found)| self.goal.is_met(**found));
        let measured = valid.map(|(plan, _)| (self.distance(&plan), plan));
        measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plan)| plan)
    }

    /// The shortest plans, each on features of its own, and the nearest of all.
    fn chosen(&self, mut found: Vec<Plan>) -> Vec<Plan> {
        let by_distance = |a: &Plan, b: &Plan| self.distance(a).total_cmp(&self.distance(b));
        found.sort_by(|a, b| a.len().cmp(&b.len()).then(by_distance(a, b)));
        let mut chosen = Vec::<Plan>::new();
        for plan in &found {
            let is_changed = |step: &Step| plan.iter().any(|own| own.slot == step.slot);
            let only_extends = chosen.iter().any(|other| other.iter().all(is_changed));
            if chosen.len() < MOST_PLANS && !only_extends {
                chosen.push(plan.clone());
            }
        }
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

    fn action(&self, step: Step) -> Action {
        self.actionable[step.slot].actions[step.action]
    }

    /// The feature, and its new value.
    fn change(&self, step: Step) -> (usize, f64) {
        (self.actionable[step.slot].feature, self.action(step).value)
    }

    fn distance(&self, plan: &Plan) -> f64 {
        plan.iter().fold(0.0, |sum, &step| sum + self.action(step).distance)
    }

    /// Whether a plan would bring a systolic pressure down to the diastolic, or that up to it.
    fn closes_pressures(&self, plan: &Plan) -> bool {
        let planned = |feature: usize| {
            let mut changes = plan.iter().map(|&step| self.change(step));
            let own = changes.find(|&(changed, _)| changed == feature);
            own.map_or(self.row[feature], |(_, value)| value)
        };
        self.pressures.iter().any(|&[systolic, diastolic]| {
            self.row[systolic] > self.row[diastolic] && planned(systolic) <= planned(diastolic)
        })
    }

    /// Makes a plan's changes in the patient's row. False if they break a rule, or take a derived value
    /// where it cannot go or away from normal.
    fn carry_out(&self, plan: &Plan, mut row: ArrayViewMut1<f64>) -> bool {
        let mut set = Vec::with_capacity(plan.len());
        for &step in plan {
            let (feature, value) = self.change(step);
            row[feature] = value;
            set.push(feature);
        }
        let is_allowed = plan.is_empty() || self.target.settle(self.row, row.view_mut(), &set);
        let features = &self.target.schema().features;
        let is_fit = |&own: &usize| features[own].card.is_fit_goal(self.row[own], row[own]);
        let formulas = &self.target.model.relations().formulas;
        let mut tied = formulas.iter().flat_map(|own| own.sources.iter().chain([&own.feature]));
        is_allowed && tied.all(is_fit) && !self.closes_pressures(plan)
    }

    /// NaN, which meets no goal, for a plan that no patient could follow.
    async fn predict(&self, plans: &[Plan]) -> Vec<f64> {
        let mut is_allowed = vec![true; plans.len()];
        let mut fill = |index: usize, row: &mut [f64]| {
            is_allowed[index] = self.carry_out(&plans[index], aview_mut1(row));
        };
        let progress = self.progress.still();
        let predictions =
            self.target.predict_made(self.row, plans.len(), &mut fill, &progress).await;
        let screened = |(is_allowed, prediction)| if is_allowed { prediction } else { f64::NAN };
        is_allowed.into_iter().zip(predictions).map(screened).collect()
    }
}

/// Each set with one more of `count` features, once.
fn extended(sets: &[Slots], count: usize) -> Vec<Slots> {
    let mut larger = BTreeSet::new();
    for set in sets {
        for slot in (0..count).filter(|slot| !set.contains(slot)) {
            larger.insert(set.iter().copied().chain([slot]).collect());
        }
    }
    larger.into_iter().collect()
}

/// Up to `points` of one feature's `count` actions, with the `helpful` ones first.
fn grid_points(points: usize, helpful: &[usize], count: usize) -> BTreeSet<usize> {
    let spread = spaced(points - 1, helpful.len()).into_iter().map(|place| helpful[place]);
    let mut actions: BTreeSet<_> = spread.chain(helpful.last().copied()).collect();
    // Once an action has helped alone, others matter only through interactions.
    let others = if count <= points { count } else { (points - actions.len()).min(MOST_UNHELPFUL) };
    actions.extend(spaced(others, count));
    actions
}

/// The plan with one step shrunk or dropped, and with several dropped.
fn smaller(plan: &Plan) -> Vec<Plan> {
    let mut smaller = Vec::new();
    for step in plan {
        smaller.extend(none_or_below(step.action).map(|action| with(plan, step.slot, action)));
    }
    // Two changes may cancel, so that neither can be dropped alone.
    let every_step = (1_usize << plan.len().min(MOST_DROPPED)) - 1;
    for kept in 1..every_step {
        let is_kept = |&place: &usize| place >= MOST_DROPPED || kept >> place & 1 == 1;
        smaller.push((0..plan.len()).filter(is_kept).map(|place| plan[place]).collect());
    }
    smaller
}

/// No action, and then each of the nearest `count`.
fn none_or_below(count: usize) -> impl Iterator<Item = Option<usize>> {
    std::iter::once(None).chain((0..count).map(Some))
}

/// The plan with another action on one feature, or none.
fn with(plan: &Plan, slot: usize, action: Option<usize>) -> Plan {
    let others = plan.iter().copied().filter(|step| step.slot != slot);
    let mut changed: Plan = others.chain(action.map(|action| Step { slot, action })).collect();
    changed.sort_unstable();
    changed
}
