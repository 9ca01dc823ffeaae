//! KL-LUCB (Kaufmann and Kalyanakrishnan, 2013): finds the best few of many chances with few draws.

use crate::stats::order;

#[derive(Debug, Clone, Copy, Default)]
pub struct Arm {
    pub draws: usize,
    pub hits: usize,
}

impl Arm {
    pub fn mean(self) -> f64 {
        self.hits as f64 / self.draws as f64
    }

    /// The furthest chance, towards `end` (0 or 1), that the draws leave plausible at level `beta`.
    pub fn bound(self, end: f64, beta: f64) -> f64 {
        let (p, level) = (self.mean().clamp(1e-9, 1.0 - 1e-9), beta / self.draws as f64);
        let (mut inside, mut outside) =
            (p, (p + (2.0 * end - 1.0) * (level / 2.0).sqrt()).clamp(0.0, 1.0));
        for _ in 0..9 {
            let q = (inside + outside) / 2.0;
            let divergence = p * (p / q).ln() + (1.0 - p) * ((1.0 - p) / (1.0 - q)).ln();
            *(if divergence > level { &mut outside } else { &mut inside }) = q;
        }
        outside
    }
}

/// The weakest of the `wanted` leaders and the strongest of the rest, which need more draws. `None` once the
/// leaders are within `slack` of the true best, with a chance of error of `delta`.
pub fn undecided(
    arms: &[Arm],
    wanted: usize,
    round: usize,
    delta: f64,
    slack: f64,
) -> Option<[usize; 2]> {
    let ranked = order(&arms.iter().map(|arm| -arm.mean()).collect::<Vec<_>>());
    let (leaders, rest) = ranked.split_at(wanted.min(arms.len()));
    let level = (405.5 * arms.len() as f64 * (round as f64).powf(1.1) / delta).ln();
    let beta = level + level.ln();
    let bounds = |places: &[usize], end: f64| {
        places.iter().map(|&place| (arms[place].bound(end, beta), place)).collect::<Vec<_>>()
    };
    let weakest = bounds(leaders, 0.0).into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    let strongest = bounds(rest, 1.0).into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let ((low, leader), (high, rival)) = weakest.zip(strongest)?;
    (high - low > slack).then_some([leader, rival])
}
