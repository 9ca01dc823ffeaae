//! How well scores order patients, and how well risks match outcomes. Every patient has a weight, so that
//! a bootstrap sample is the same sorted patients weighted anew.

/// Patients by ascending score. Each run of `ties` has the same score.
pub struct Ranking {
    pub ties: Vec<std::ops::Range<usize>>,
}

impl Ranking {
    pub fn new(ascending: &[f64]) -> Self {
        let mut end = 0;
        let run = |run: &[f64]| {
            end += run.len();
            end - run.len()..end
        };
        Self { ties: ascending.chunk_by(|a, b| a == b).map(run).collect() }
    }

    /// From the highest score down: the running weight of patients without the outcome, and with it.
    pub fn flagged<'a>(
        &'a self,
        events: &'a [f64],
        weights: &'a [f64],
    ) -> impl Iterator<Item = [f64; 2]> + 'a {
        self.ties.iter().rev().scan([0.0; 2], |sums, run| {
            run.clone().for_each(|patient| sums[events[patient] as usize] += weights[patient]);
            Some(*sums)
        })
    }

    /// The area under the ROC curve, and the average precision.
    pub fn areas(&self, events: &[f64], weights: &[f64]) -> [f64; 2] {
        let (mut before, mut roc, mut precision) = ([0.0; 2], 0.0, 0.0);
        for [others, hits] in self.flagged(events, weights).filter(|sums| sums[0] + sums[1] > 0.0) {
            roc += (others - before[0]) * (hits + before[1]) / 2.0;
            precision += (hits - before[1]) * hits / (hits + others);
            before = [others, hits];
        }
        [roc / (before[0] * before[1]), precision / before[1]]
    }

    /// Harrell's C: of the pairs in which one is known to have had the outcome first, the share in which
    /// that one has the higher score. `by_time` lists the patients from the latest time to the earliest.
    pub fn concordance(
        &self,
        events: &[f64],
        times: &[f64],
        by_time: &[usize],
        weights: &[f64],
    ) -> f64 {
        let mut ranks = vec![0; times.len()];
        self.ties.iter().enumerate().for_each(|(rank, run)| ranks[run.clone()].fill(rank));
        // A Fenwick tree of the weight, by rank, of those who lasted longer.
        let mut later = vec![0.0; self.ties.len() + 1];
        let below = |later: &[f64], rank: usize| {
            std::iter::successors(Some(rank), |&at| Some(at & at.wrapping_sub(1)))
                .take_while(|&at| at > 0)
                .map(|at| later[at])
                .sum::<f64>()
        };
        let add = |later: &mut [f64], patient: usize| {
            let mut at = ranks[patient] + 1;
            while at < later.len() {
                later[at] += weights[patient];
                at += at & at.wrapping_neg();
            }
        };
        let (mut right, mut pairs) = (0.0, 0.0);
        for run in by_time.chunk_by(|&a, &b| times[a] == times[b]) {
            let with =
                |event: f64| run.iter().copied().filter(move |&patient| events[patient] == event);
            with(0.0).for_each(|patient| add(&mut later, patient));
            for patient in with(1.0) {
                right += weights[patient]
                    * (below(&later, ranks[patient]) + below(&later, ranks[patient] + 1))
                    / 2.0;
                pairs += weights[patient] * below(&later, self.ties.len());
            }
            with(1.0).for_each(|patient| add(&mut later, patient));
        }
        right / pairs
    }
}

/// The standard error of Harrell's C for scores that are unrelated to the times, from Gehan's ranks.
pub fn concordance_error(events: &[f64], times: &[f64], by_time: &[usize]) -> f64 {
    let mut earlier_events: f64 = events.iter().sum();
    let [mut later, mut pairs, mut squares] = [0.0_f64; 3];
    for run in by_time.chunk_by(|&a, &b| times[a] == times[b]) {
        let ended: f64 = run.iter().map(|&patient| events[patient]).sum();
        let censored = run.len() as f64 - ended;
        squares += censored * earlier_events.powi(2);
        earlier_events -= ended;
        later += censored;
        squares += ended * (later - earlier_events).powi(2);
        pairs += ended * later;
        later += ended;
    }
    (squares / 12.0).sqrt() / pairs
}

/// The logistic regression of outcomes on log-odds, by Newton's method: its intercept, its slope and the slope's standard error. With
/// `is_slope_fixed` the slope stays 1. NaN where there is no finite answer.
pub fn recalibration(
    log_odds: &[f64],
    events: &[f64],
    weights: &[f64],
    is_slope_fixed: bool,
) -> [f64; 3] {
    let (mut intercept, mut slope) = (0.0, if is_slope_fixed { 1.0 } else { 0.5 });
    for _ in 0..60 {
        let [mut g0, mut g1, mut h00, mut h01, mut h11] = [0.0; 5];
        for ((&x, &event), &weight) in
            log_odds.iter().zip(events).zip(weights).filter(|&(_, &weight)| weight > 0.0)
        {
            let chance = 1.0 / (1.0 + (-intercept - slope * x).exp());
            let (error, curvature) = (weight * (event - chance), weight * chance * (1.0 - chance));
            (g0, g1, h00, h01, h11) = (
                g0 + error,
                g1 + error * x,
                h00 + curvature,
                h01 + curvature * x,
                h11 + curvature * x * x,
            );
        }
        let determinant = h00 * h11 - h01 * h01;
        let (a, b): (f64, f64) = if is_slope_fixed {
            (g0 / h00, 0.0)
        } else {
            ((h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant)
        };
        // A full step from far away can overshoot.
        let damping = (a.abs() + 3.0 * b.abs()).max(1.0);
        (intercept, slope) = (intercept + a / damping, slope + b / damping);
        if a.abs() + b.abs() < 1e-6 {
            return [intercept, slope, (h00 / determinant).sqrt()];
        }
    }
    [f64::NAN; 3]
}
