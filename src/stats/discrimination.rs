//! How well scores order patients, and how well risks match outcomes. Every patient has a weight, so that
//! a bootstrap sample is the same sorted patients weighted anew.

use super::weight::Weight;

/// Patients by ascending score. Each run of `ties` has the same score.
pub struct Ranking {
    pub ties: Vec<std::ops::Range<usize>>,
}

/// The areas under the ROC curve, and under the curve of precision against recall.
pub struct Areas<W> {
    pub auroc: W,
    pub average_precision: W,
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
    pub fn flagged<'a, W: Weight>(
        &'a self,
        events: &'a [f64],
        weights: &'a [W],
    ) -> impl Iterator<Item = [W; 2]> + 'a {
        let [mut others, mut hits] = [W::zero(); 2];
        self.ties.iter().rev().map(move |run| {
            for patient in run.clone() {
                others += weights[patient] * (1.0 - events[patient]);
                hits += weights[patient] * events[patient];
            }
            [others, hits]
        })
    }

    pub fn areas<W: Weight>(&self, events: &[f64], weights: &[W]) -> Areas<W> {
        let [mut roc, mut precision, mut others_before, mut hits_before] = [W::zero(); 4];
        for [others, hits] in self.flagged(events, weights) {
            roc += (others - others_before) * (hits + hits_before);
            precision += (hits - hits_before) * hits / (hits + others).above_zero();
            others_before = others;
            hits_before = hits;
        }
        Areas {
            auroc: roc * 0.5 / (others_before * hits_before),
            average_precision: precision / hits_before,
        }
    }

    /// Harrell's C: of the pairs in which one is known to have had the outcome first, the share in which
    /// that one has the higher score. `by_time` lists the patients from the latest time to the earliest.
    pub fn concordance<W: Weight>(
        &self,
        events: &[f64],
        times: &[f64],
        by_time: &[usize],
        weights: &[W],
    ) -> W {
        let mut ranks = vec![0; times.len()];
        for (rank, run) in self.ties.iter().enumerate() {
            ranks[run.clone()].fill(rank);
        }
        // Those who lasted longer.
        let mut later = WeightByRank::new(self.ties.len());
        let [mut concordant, mut pairs] = [W::zero(); 2];
        for run in by_time.chunk_by(|&a, &b| times[a] == times[b]) {
            let with =
                |event: f64| run.iter().copied().filter(move |&patient| events[patient] == event);
            for patient in with(0.0) {
                later.add(ranks[patient], weights[patient]);
            }
            for patient in with(1.0) {
                let rank = ranks[patient];
                let lower = later.below(rank);
                let lower_or_tied =
                    if self.ties[rank].len() > 1 { later.below(rank + 1) } else { lower };
                concordant += weights[patient] * (lower + lower_or_tied) * 0.5;
                pairs += weights[patient] * later.total;
            }
            for patient in with(1.0) {
                later.add(ranks[patient], weights[patient]);
            }
        }
        concordant / pairs
    }
}

/// A Fenwick tree.
struct WeightByRank<W> {
    sums: Vec<W>,
    total: W,
}

impl<W: Weight> WeightByRank<W> {
    fn new(ranks: usize) -> Self {
        Self { sums: vec![W::zero(); ranks + 1], total: W::zero() }
    }

    #[inline]
    fn add(&mut self, rank: usize, weight: W) {
        self.total += weight;
        let mut at = rank + 1;
        while at < self.sums.len() {
            self.sums[at] += weight;
            at += at & at.wrapping_neg();
        }
    }

    #[inline]
    fn below(&self, rank: usize) -> W {
        let mut sum = W::zero();
        let mut at = rank;
        while at > 0 {
            sum += self.sums[at];
            at &= at - 1;
        }
        sum
    }
}

/// The standard error of Harrell's C for scores that are unrelated to the times, from Gehan's ranks.
pub fn concordance_error(events: &[f64], times: &[f64], by_time: &[usize]) -> f64 {
    let mut earlier_events: f64 = events.iter().sum();
    let mut later = 0.0;
    let mut pairs = 0.0;
    let mut squares = 0.0;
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

/// The logistic regression of outcomes on log-odds. All NaN where there is no finite answer.
pub struct Recalibration {
    pub intercept: f64,
    pub slope: f64,
    pub slope_error: f64,
}

/// By Newton's method. With `is_slope_fixed` the slope stays 1.
pub fn recalibration(
    log_odds: &[f64],
    events: &[f64],
    weights: &[f64],
    is_slope_fixed: bool,
) -> Recalibration {
    let mut intercept = 0.0_f64;
    let mut slope = if is_slope_fixed { 1.0 } else { 0.5 };
    let failed = Recalibration { intercept: f64::NAN, slope: f64::NAN, slope_error: f64::NAN };
    if !is_slope_fixed && is_separated(log_odds, events, weights) {
        return failed;
    }
    // The longest step. It doubles until one overshoots, and halves whenever one does.
    let mut reach = 1.0;
    let mut growth = 2.0;
    // The last step, and the likelihood's rate of climb along it where it began.
    let mut last = [0.0_f64; 2];
    let mut climb = 0.0;
    for _ in 0..100 {
        // The log-likelihood's gradient and its negated Hessian. 0 is the intercept, 1 the slope.
        let [mut g0, mut g1] = [0.0_f64; 2];
        let [mut h00, mut h01, mut h11] = [0.0_f64; 3];
        let patients = log_odds.iter().zip(events).zip(weights);
        for ((&x, &event), &weight) in patients.filter(|&(_, &weight)| weight > 0.0) {
            let chance = 1.0 / (1.0 + (-intercept - slope * x).exp());
            let residual = weight * (event - chance);
            let curvature = weight * chance * (1.0 - chance);
            g0 += residual;
            g1 += residual * x;
            h00 += curvature;
            h01 += curvature * x;
            h11 += curvature * x * x;
        }
        let determinant = h00 * h11 - h01 * h01;
        let [intercept_step, slope_step] = if is_slope_fixed {
            [g0 / h00, 0.0]
        } else {
            [(h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant]
        };
        if g0 * last[0] + g1 * last[1] < -0.5 * climb {
            reach = length(last) / 2.0;
            growth = 1.0;
        }
        let damping = (length([intercept_step, slope_step]) / reach).max(1.0);
        if damping > 1.0 {
            reach *= growth;
        }
        last = [intercept_step / damping, slope_step / damping];
        climb = g0 * last[0] + g1 * last[1];
        intercept += last[0];
        slope += last[1];
        if !intercept.is_finite() {
            break;
        }
        if intercept_step.abs() + slope_step.abs() < 1e-6 {
            return Recalibration { intercept, slope, slope_error: (h00 / determinant).sqrt() };
        }
    }
    failed
}

fn length([intercept, slope]: [f64; 2]) -> f64 {
    intercept.abs() + 3.0 * slope.abs()
}

/// Whether some score has every event on one side, and every other patient on the other. No slope is then finite.
pub fn is_separated(scores: &[f64], events: &[f64], weights: &[f64]) -> bool {
    let [without, with] = [0.0, 1.0].map(|outcome| {
        let own = (0..scores.len()).filter(|&row| events[row] == outcome && weights[row] > 0.0);
        super::extent(own.map(|row| scores[row]))
    });
    without[1] <= with[0] || with[1] <= without[0]
}
