//! A cohort's regression, fitted again to each resample from the whole cohort's answer.
//!
//! A lane is NaN where these cannot vouch for it. The plain fit then decides.

use super::proportion::FollowUp;
use super::weight::{Lanes, Weight};

/// A narrow band of log-odds is stood in for by so many.
const NODES: usize = 6;
/// A band's width, times the slope. The logistic curve is then a polynomial in it to within 1e-8.
const WIDEST_BAND: f64 = 0.5;
/// A resample's slope may be so many times the cohort's.
const STEEPEST: f64 = 2.0;
const MOST_STEPS: usize = 8;
/// Newton's method squares its error, as a step's length.
const LAST_LOGISTIC_STEP: f64 = 1e-5;
/// Halley's cubes it, so after a step this small in a usual log hazard, the slope is right to 1e-6.
const LAST_COX_STEP: f64 = 1e-2;

/// The logistic regression of outcomes on log-odds. Each patient's weight is shared among a few nodes, as
/// interpolation shares it, so that the steps take no longer for a large cohort.
pub struct LogisticRefit<'a> {
    log_odds: &'a [f64],
    events: &'a [f64],
    bands: Vec<Band>,
    /// For each patient, among the band's nodes.
    shares: Vec<[f64; NODES]>,
    steepest: f64,
}

struct Band {
    patients: usize,
    nodes: Vec<f64>,
}

/// All that a fit needs of some resamples.
pub struct Condensed {
    /// Log-odds, with their weights.
    nodes: Vec<(f64, Lanes)>,
    /// Over those who had the event: the sums of the weight, times 1 and the log-odds.
    of_events: [Lanes; 2],
    steepest: f64,
}

impl<'a> LogisticRefit<'a> {
    /// `log_odds` ascend, and `slope` is the whole cohort's.
    pub fn new(log_odds: &'a [f64], events: &'a [f64], slope: f64) -> Self {
        let steepest = STEEPEST * slope.abs().max(1.0);
        let mut bands = Vec::new();
        let mut shares = Vec::with_capacity(log_odds.len());
        let mut rest = log_odds;
        while let Some(&lowest) = rest.first() {
            let patients = rest.partition_point(|&own| own <= lowest + WIDEST_BAND / steepest);
            let (own, later) = rest.split_at(patients.max(1));
            let band = Band::new(own);
            shares.extend(own.iter().map(|&value| band.shares(value)));
            bands.push(band);
            rest = later;
        }
        Self { log_odds, events, bands, shares, steepest }
    }

    pub fn condensed(&self, weights: &[Lanes]) -> Condensed {
        let mut nodes = Vec::new();
        let mut patients = weights.iter().zip(&self.shares);
        for band in &self.bands {
            let mut sums = [Lanes::zero(); NODES];
            for (&weight, shares) in patients.by_ref().take(band.patients) {
                for (sum, &share) in sums.iter_mut().zip(shares) {
                    *sum += weight * share;
                }
            }
            nodes.extend(band.nodes.iter().copied().zip(sums));
        }
        let mut of_events = [Lanes::zero(); 2];
        for ((&weight, &event), &value) in weights.iter().zip(self.events).zip(self.log_odds) {
            of_events[0] += weight * event;
            of_events[1] += weight * (event * value);
        }
        Condensed { nodes, of_events, steepest: self.steepest }
    }
}

impl Band {
    /// Its nodes are its own values if those are few, and otherwise Chebyshev's.
    fn new(ascending: &[f64]) -> Self {
        let distinct = ascending.chunk_by(|a, b| a == b).map(|run| run[0]);
        let mut nodes: Vec<_> = distinct.take(NODES + 1).collect();
        if nodes.len() > NODES {
            let half = (ascending[ascending.len() - 1] - ascending[0]) / 2.0;
            let angle = |node: usize| std::f64::consts::PI * (node as f64 + 0.5) / NODES as f64;
            let node = |node| ascending[0] + half * (1.0 + angle(node).cos());
            nodes = (0..NODES).map(node).collect();
        }
        Self { patients: ascending.len(), nodes }
    }

    /// Lagrange's polynomials.
    fn shares(&self, value: f64) -> [f64; NODES] {
        let mut shares = [0.0; NODES];
        for (place, (share, &node)) in shares.iter_mut().zip(&self.nodes).enumerate() {
            let [mut above, mut below] = [1.0; 2];
            for &other in self.nodes[..place].iter().chain(&self.nodes[place + 1..]) {
                above *= value - other;
                below *= node - other;
            }
            *share = above / below;
        }
        shares
    }
}

impl Condensed {
    /// The intercept and the slope, by Newton's method from `guess`.
    pub fn fit(&self, guess: [f64; 2], is_slope_fixed: bool) -> [Lanes; 2] {
        let [mut intercept, mut slope] = guess.map(Lanes::splat);
        let mut is_settled = Lanes::zero();
        for _ in 0..MOST_STEPS {
            // The log-likelihood's gradient and its negated Hessian. 0 is the intercept, 1 the slope.
            let [mut g0, mut g1] = self.of_events;
            let [mut h00, mut h01, mut h11] = [Lanes::zero(); 3];
            for &(value, weight) in &self.nodes {
                let odds_against = bounded_exp(-intercept - slope * value);
                let chance = Lanes::ONE / (odds_against + 1.0);
                let expected = weight * chance;
                let curvature = expected * (Lanes::ONE - chance);
                g0 -= expected;
                g1 -= expected * value;
                h00 += curvature;
                h01 += curvature * value;
                h11 += curvature * (value * value);
            }
            let determinant = h00 * h11 - h01 * h01;
            let (steps, is_posed) = if is_slope_fixed {
                ([g0 / h00, Lanes::zero()], h00.simd_gt(Lanes::splat(1e-6)))
            } else {
                let steps = [h11 * g0 - h01 * g1, h00 * g1 - h01 * g0];
                let least = (h00 * h11 * 1e-6).at_least(1e-12);
                (steps.map(|step| step / determinant), determinant.simd_gt(least))
            };
            intercept += steps[0];
            slope += steps[1];
            is_settled = is_posed
                & (steps[0].abs() + steps[1].abs()).simd_lt(Lanes::splat(LAST_LOGISTIC_STEP))
                & slope.abs().simd_lt(Lanes::splat(self.steepest));
            if is_settled.all() {
                break;
            }
        }
        [intercept, slope].map(|found| only_where(is_settled, found))
    }
}

/// Cox's regression on one score, with Breslow's ties.
pub struct CoxRefit {
    /// From the latest time to the earliest.
    patients: Vec<AtRisk>,
    /// The whole cohort's.
    slope: f64,
    spread: f64,
}

struct AtRisk {
    patient: usize,
    score: f64,
    /// At the whole cohort's slope.
    hazard_ratio: f64,
    event: f64,
    /// It is the last of its time, and someone had the event then.
    closes_set: bool,
}

impl CoxRefit {
    /// The `scores` are centred, and `slope` is the whole cohort's.
    pub fn new(followed: FollowUp, scores: &[f64], slope: f64) -> Self {
        let mut patients = Vec::with_capacity(scores.len());
        for run in followed.runs().rev() {
            let has_event = run.iter().any(|&patient| followed.events[patient] == 1.0);
            patients.extend(run.iter().enumerate().map(|(place, &patient)| AtRisk {
                patient,
                score: scores[patient],
                hazard_ratio: (slope * scores[patient]).exp(),
                event: followed.events[patient],
                closes_set: has_event && place + 1 == run.len(),
            }));
        }
        let spread = super::mean(scores.iter().map(|score| score * score)).sqrt();
        Self { patients, slope, spread }
    }

    /// By Halley's method. Its first step takes no exponential, and in a large cohort is the only one.
    pub fn slopes(&self, weights: &[Lanes]) -> Lanes {
        let mut slope = Lanes::splat(self.slope);
        let mut is_settled = Lanes::zero();
        for taken in 0..MOST_STEPS {
            let [gradient, information, skew] =
                self.derivatives(weights, Some(slope).filter(|_| taken > 0));
            let newton = gradient / information;
            let step = newton / (newton * skew / information * 0.5 + 1.0);
            slope += step;
            let length = (step.abs() + newton.abs()) * (self.spread / 2.0);
            is_settled = information.simd_gt(Lanes::splat(1e-3 * self.spread.powi(2)))
                & length.simd_lt(Lanes::splat(LAST_COX_STEP));
            if is_settled.all() {
                break;
            }
        }
        only_where(is_settled, slope)
    }

    /// The partial log-likelihood's first, and its second and third negated. `None` is the cohort's slope.
    fn derivatives(&self, weights: &[Lanes], slope: Option<Lanes>) -> [Lanes; 3] {
        let [mut gradient, mut information, mut skew] = [Lanes::zero(); 3];
        // Over those at risk: the hazard, times each power of the score.
        let mut sums = [Lanes::zero(); 4];
        let mut events = Lanes::zero();
        for own in &self.patients {
            let weight = weights[own.patient];
            let mut term = match slope {
                None => weight * own.hazard_ratio,
                Some(slope) => weight * bounded_exp(slope * own.score),
            };
            for sum in &mut sums {
                *sum += term;
                term *= own.score;
            }
            events += weight * own.event;
            gradient += weight * (own.event * own.score);
            if own.closes_set {
                let scale = Lanes::ONE / sums[0].above_zero();
                let (mean, square, cube) = (sums[1] * scale, sums[2] * scale, sums[3] * scale);
                let variance = square - mean * mean;
                gradient -= events * mean;
                information += events * variance;
                skew += events * (cube - mean * (square + variance * 2.0));
                events = Lanes::zero();
            }
        }
        [gradient, information, skew]
    }
}

fn bounded_exp(power: Lanes) -> Lanes {
    power.fast_min(Lanes::splat(300.0)).at_least(-300.0).exp()
}

fn only_where(mask: Lanes, values: Lanes) -> Lanes {
    (values & mask) | (Lanes::splat(f64::NAN) & !mask)
}
