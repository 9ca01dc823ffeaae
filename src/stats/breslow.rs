//! Cox's model with one covariate, and Breslow's (1972) baseline. Ties are Breslow's too.

/// Newton's method needs under ten, unless the likelihood has no maximum.
const MOST_STEPS: usize = 50;
/// How far the last step may move a usual log hazard.
const LAST_STEP: f64 = 1e-10;

#[derive(Clone, Copy)]
pub struct Followed {
    pub score: f64,
    pub time: f64,
    pub had_event: bool,
}

/// The patients, latest first, so that those at risk at a time are all those so far.
pub struct RiskSets(Vec<Followed>);

/// One time at which someone's follow-up ended.
struct RiskSet {
    time: f64,
    events: f64,
    /// Of those who had the event then.
    event_scores: f64,
    /// Over those at risk: the sums of the hazard ratio, times 1, the score and its square.
    sums: [f64; 3],
}

impl RiskSets {
    /// The scores should be centred, so that their exponentials stay in range.
    pub fn new(mut patients: Vec<Followed>) -> Self {
        patients.sort_by(|a, b| b.time.total_cmp(&a.time));
        Self(patients)
    }

    fn at_slope(&self, slope: f64) -> impl Iterator<Item = RiskSet> {
        self.0.chunk_by(|a, b| a.time == b.time).scan([0.0; 3], move |sums, tied| {
            let (mut events, mut event_scores) = (0.0, 0.0);
            for &Followed { score, had_event, .. } in tied {
                let ratio = (slope * score).exp();
                *sums = [sums[0] + ratio, sums[1] + ratio * score, sums[2] + ratio * score * score];
                if had_event {
                    events += 1.0;
                    event_scores += score;
                }
            }
            Some(RiskSet { time: tied[0].time, events, event_scores, sums: *sums })
        })
    }

    /// The slope that maximises the partial likelihood, if one does.
    pub fn slope(&self) -> Option<f64> {
        let squares = self.0.iter().map(|patient| patient.score.powi(2));
        let spread = super::mean(squares).sqrt();
        let mut slope = 0.0;
        // The gradient falls as the slope rises, so each step narrows where its root can be.
        let [mut low, mut high] = [f64::NEG_INFINITY, f64::INFINITY];
        for _ in 0..MOST_STEPS {
            let (mut gradient, mut information) = (0.0, 0.0);
            for RiskSet { events, event_scores, sums: [total, first, second], .. } in
                self.at_slope(slope)
            {
                gradient += event_scores - events * first / total;
                information += events * (second / total - (first / total).powi(2));
            }
            let step = gradient / information;
            if !step.is_finite() || information <= 1e-9 * spread * spread {
                return None;
            }
            if (step * spread).abs() < LAST_STEP {
                return Some(slope + step);
            }
            *(if step > 0.0 { &mut low } else { &mut high }) = slope;
            let next = slope + step.clamp(-1.0 / spread, 1.0 / spread);
            slope = if low < next && next < high { next } else { low.midpoint(high) };
        }
        None
    }

    /// The cumulative hazard at a score of 0: at each time of an event, and at the end of follow-up.
    pub fn baseline(&self, slope: f64) -> Vec<(f64, f64)> {
        let sets =
            self.at_slope(slope).enumerate().filter(|(place, set)| *place == 0 || set.events > 0.0);
        let mut steps: Vec<_> = sets.map(|(_, set)| (set.time, set.events / set.sums[0])).collect();
        steps.reverse();
        let mut total = 0.0;
        for (_, hazard) in &mut steps {
            total += *hazard;
            *hazard = total;
        }
        steps
    }
}
