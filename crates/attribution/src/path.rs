//! Integrated gradients (Sundararajan, Taly and Yan, 2017), with steps placed where they are needed.
//!
//! The score is known exactly at every step, so each stretch between two steps shows how far the
//! trapezoid rule is from adding up there, and how far the map turns. The worst stretches are halved.

use bedside_stats::by_size;
use serde::{Deserialize, Serialize};

use crate::error::require;
use crate::values::{add_scaled, difference, norm, ratio, total, zeros_like};
use crate::{Attribution, Result, Target, Values};

/// The gap that is good enough, as a share of the score's change.
const GAP: f64 = 0.005;
/// The estimated error of the map that is good enough.
const ERROR: f64 = 0.03;
/// Where the ends nearly agree, the change counts as this share of the score's rises and falls.
const LEAST_CHANGE: f64 = 0.1;
/// The gradients in the first round, and the fewest in a later one.
const ROUND: usize = 8;
/// Past this many gradients, a path ends as it is.
const MOST: usize = 512;
/// The values of all the steps that are held at once.
const MOST_HELD: usize = 1 << 26;

/// What the network does at one position on the way from the baseline, at 0, to the case, at 1.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub position: f64,
    pub score: f64,
    /// The gradient times the case's difference from the baseline. At 0 there are none: a flat
    /// baseline sits on every kink and tie, so its gradient says nothing of the way.
    pub slopes: Values,
}

/// Its result depends neither on who works out each step, nor on the order in which they come.
pub struct Path {
    target: Target,
    shape: Vec<usize>,
    /// Past this many gradients it goes on only until it adds up.
    affordable: usize,
    /// The rounds that are complete, by position.
    steps: Vec<Step>,
    /// Between each step and the next.
    stretches: Vec<Stretch>,
    wanted: Vec<f64>,
    arrived: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Stretch {
    /// The trapezoid's sum, less the score's change.
    gap: f64,
    /// The length of the difference between the maps at its ends, times its own length.
    turn: f64,
}

impl Path {
    pub(crate) fn start(target: Target, shape: Vec<usize>, affordable: usize) -> Self {
        // Units switch on fastest near the baseline.
        let wanted = (0..=ROUND).map(|step| (step as f64 / ROUND as f64).powi(2)).collect();
        let (steps, stretches, arrived) = Default::default();
        Self { target, shape, affordable, steps, stretches, wanted, arrived }
    }

    /// What this round still lacks. When there is none, the path is finished.
    pub fn next_positions(&self) -> Vec<f64> {
        self.wanted.clone()
    }

    pub fn accept(&mut self, step: Step) -> Result<()> {
        let place = self.wanted.iter().position(|&position| position == step.position);
        require(place.is_some(), "the path did not ask for a step at that position")?;
        let mut others = self.steps.iter().chain(&self.arrived).filter(|it| it.position > 0.0);
        let fits =
            |other: &Step| other.slopes.iter().map(Vec::len).eq(step.slopes.iter().map(Vec::len));
        require(
            step.position == 0.0 || others.next().is_none_or(fits),
            "the step is of another case",
        )?;
        self.wanted.retain(|&position| position != step.position);
        self.arrived.push(step);
        if self.wanted.is_empty() {
            self.join_round();
            self.wanted = self.next_round();
        }
        Ok(())
    }

    /// The map from the rounds that are complete.
    pub fn current(&self) -> Option<Attribution> {
        let (first, last) = self.steps.first().zip(self.steps.last())?;
        let values = self.integral(&self.all(), &|_, _| 1.0);
        let risk_slope = |from, to| self.target.risk_slope(from, to).unwrap_or_default();
        let attribution = Attribution {
            shape: self.shape.clone(),
            error: Some(self.error(&values)),
            steps: self.gradients(),
            risk: self.target.risk(last.score).map(|_| self.integral(&self.all(), &risk_slope)),
            ..Attribution::new(values, last.score)
        };
        Some(attribution.starting_at(first.score))
    }

    /// How many have been worked out.
    pub fn gradients(&self) -> usize {
        (self.steps.len() + self.arrived.len()).saturating_sub(1)
    }

    fn all(&self) -> Vec<&Step> {
        self.steps.iter().collect()
    }

    fn join_round(&mut self) {
        let mut known: Vec<_> = self.stretches.iter().copied().map(Some).collect();
        for step in self.arrived.drain(..) {
            let place = self.steps.partition_point(|it| it.position < step.position);
            self.steps.insert(place, step);
            if !known.is_empty() {
                known[place - 1] = None;
                known.insert(place, None);
            }
        }
        let stretch = |(place, ends): (usize, &[Step])| {
            known.get(place).copied().flatten().unwrap_or_else(|| Stretch::new(&ends[0], &ends[1]))
        };
        self.stretches = self.steps.windows(2).enumerate().map(stretch).collect();
    }

    /// The trapezoid rule on `steps`. A stretch is weighted by a function of the scores at its ends.
    fn integral(&self, steps: &[&Step], weight: &dyn Fn(f64, f64) -> f64) -> Values {
        let mut weights = vec![0.0; steps.len()];
        for (place, ends) in steps.windows(2).enumerate() {
            let whole =
                (ends[1].position - ends[0].position) * weight(ends[0].score, ends[1].score);
            weights[place.max(1)] += whole / 2.0;
            weights[place + 1] += whole / 2.0;
        }
        let mut sums = zeros_like(&steps[1].slopes);
        for (step, weight) in steps.iter().zip(weights).skip(1) {
            add_scaled(&mut sums, weight, &step.slopes);
        }
        sums
    }

    /// A gradient moves in jumps, so every other step alone would have twice the error.
    fn error(&self, values: &[Vec<f32>]) -> f64 {
        let last = self.steps.len() - 1;
        let places = (0..last).step_by(2).chain([last]);
        let halved: Vec<_> = places.map(|place| &self.steps[place]).collect();
        let rough = self.integral(&halved, &|_, _| 1.0);
        ratio(norm(&difference(values, &rough)), norm(values)) / 3_f64.sqrt()
    }

    /// Each stretch's gap as a share of the whole change, in the score or in the risk.
    fn gaps(&self, in_risk: bool) -> Vec<f64> {
        let slope = |ends: &[Step]| self.target.risk_slope(ends[0].score, ends[1].score);
        let mut gaps = Vec::new();
        let [mut change, mut travel] = [0.0; 2];
        for (ends, stretch) in self.steps.windows(2).zip(&self.stretches) {
            let slope = slope(ends).filter(|_| in_risk).unwrap_or(1.0);
            gaps.push(slope * stretch.gap);
            change += slope * (ends[1].score - ends[0].score);
            travel += (slope * (ends[1].score - ends[0].score)).abs();
        }
        // No number of steps mends single precision, nor a hundredth of a point of risk.
        let largest = self.steps.iter().map(|step| step.score.abs()).fold(0.0, f64::max);
        let floor = if in_risk { 0.02 } else { 1e-3 * largest };
        let whole = change.abs().max(LEAST_CHANGE * travel).max(floor);
        gaps.into_iter().map(|gap| ratio(gap, whole)).collect()
    }

    fn next_round(&self) -> Vec<f64> {
        let values = self.integral(&self.all(), &|_, _| 1.0);
        let gaps = [self.gaps(false), self.gaps(self.target.risk(0.0).is_some())];
        let adds_up = gaps.iter().all(|gaps| gaps.iter().sum::<f64>().abs() <= GAP);
        let is_settled = self.gradients() >= self.affordable || self.error(&values) <= ERROR;
        let size = values.iter().map(Vec::len).sum::<usize>().max(1);
        let left = MOST.min(MOST_HELD / size).saturating_sub(self.gradients());
        if adds_up && is_settled {
            return Vec::new();
        }
        let length = norm(&values);
        let need = |(place, stretch): (usize, &Stretch)| {
            // A jump at an unknown place in a stretch leaves an error of its size over the root of 12.
            let turn = if is_settled { 0.0 } else { ratio(stretch.turn, length) / 12_f64.sqrt() };
            gaps[0][place].abs().max(gaps[1][place].abs()) / GAP + turn / ERROR
        };
        let needs: Vec<_> = self.stretches.iter().enumerate().map(need).collect();
        let ends = |place: usize| [self.steps[place].position, self.steps[place + 1].position];
        let open = by_size(&needs).into_iter().map(ends).filter(|[from, to]| to - from > 1e-7);
        let count = ROUND * (1 + self.gradients() / 64);
        open.take(count.min(left)).map(|[from, to]| (from + to) / 2.0).collect()
    }
}

impl Stretch {
    fn new(from: &Step, to: &Step) -> Self {
        let length = to.position - from.position;
        let (slope, turn) = if from.position == 0.0 {
            (total(&to.slopes), norm(&to.slopes))
        } else {
            let slope = (total(&from.slopes) + total(&to.slopes)) / 2.0;
            (slope, norm(&difference(&to.slopes, &from.slopes)))
        };
        Self { gap: length * slope - (to.score - from.score), turn: length * turn }
    }
}
