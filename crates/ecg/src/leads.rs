//! Several leads as one moving point, and the arithmetic that is done on it.

use std::ops::Range;

pub const WORKING_HZ: usize = 250;

/// Milliseconds as samples at the working rate.
pub const fn ms(milliseconds: usize) -> usize {
    milliseconds * WORKING_HZ / 1000
}

/// At least one lead, all of one length, at the working rate.
pub struct Leads(pub Vec<Vec<f32>>);

impl Leads {
    pub fn length(&self) -> usize {
        self.0[0].len()
    }

    fn distance(&self, from: usize, to: usize) -> f32 {
        self.0.iter().map(|lead| (lead[to] - lead[from]).powi(2)).sum::<f32>().sqrt()
    }

    /// How far the point moves from `reach` samples before each moment to as many after it.
    pub fn speeds(&self, reach: usize) -> Vec<f32> {
        let last = self.length() - 1;
        (0..=last).map(|at| self.distance(at.saturating_sub(reach), last.min(at + reach))).collect()
    }

    /// How far the point is at `at` from the straight line between two other moments.
    fn bulge(&self, from: usize, at: usize, to: usize) -> f32 {
        let share = (at - from) as f32 / (to - from) as f32;
        let off = |lead: &Vec<f32>| lead[at] - lead[from] - share * (lead[to] - lead[from]);
        self.0.iter().map(|lead| off(lead).powi(2)).sum::<f32>().sqrt()
    }

    /// Where a slope levels out, on the way from its steepest point towards `limit`: the corner of the largest
    /// rectangle between the slope and the moment `width` further on.
    pub fn foot(&self, steepest: usize, limit: usize, width: usize) -> usize {
        let area = |at: usize| {
            self.distance(steepest, at) * width.saturating_sub(at.abs_diff(steepest)) as f32
        };
        highest(steepest.min(limit)..steepest.max(limit) + 1, &area)
    }

    /// The top of the highest hump in `span`, of those about `reach` from side to top, and its height for one lead.
    pub fn hump(&self, span: Range<usize>, reach: usize) -> (usize, f32) {
        let height = |at: usize| {
            self.bulge(span.start.max(at.saturating_sub(reach)), at, span.end.min(at + reach))
        };
        let top = highest(span.start + ms(24)..span.end - ms(24), &height);
        (top, height(top) / (self.0.len() as f32).sqrt())
    }

    pub fn smoothed(&self, reach: usize) -> Self {
        Self(self.0.iter().map(|lead| smoothed(lead, reach)).collect())
    }

    /// The mean of the stretches around `anchors`, each of which falls at `before`. The ends of the leads are held.
    pub fn mean_around(&self, anchors: &[usize], before: usize, after: usize) -> Self {
        let last = self.length() - 1;
        let mean = |lead: &Vec<f32>| {
            let mut sums = vec![0.0; before + after];
            for anchor in anchors {
                for (at, sum) in sums.iter_mut().enumerate() {
                    *sum +=
                        lead[(anchor + at).saturating_sub(before).min(last)] / anchors.len() as f32;
                }
            }
            sums
        };
        Self(self.0.iter().map(mean).collect())
    }

    /// The leads' shape over a stretch, less each one's straight trend, which is the baseline's.
    pub fn shape(&self, span: Range<usize>) -> Vec<f32> {
        let count = span.len() as f32;
        let time = |at: usize| at as f32 - (count - 1.0) / 2.0;
        let mut shape = Vec::with_capacity(self.0.len() * span.len());
        for lead in &self.0 {
            let values = || lead[span.clone()].iter().enumerate();
            let (sum, moment) = values()
                .fold((0.0, 0.0), |sums, (at, value)| (sums.0 + value, sums.1 + value * time(at)));
            let slope = 12.0 * moment / (count * (count * count - 1.0)).max(1.0);
            shape.extend(values().map(|(at, value)| value - sum / count - slope * time(at)));
        }
        shape
    }
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// 1 for equal shapes, and less for those that differ in form or in size.
pub fn likeness(one: &[f32], other: &[f32]) -> f32 {
    2.0 * dot(one, other) / (dot(one, one) + dot(other, other)).max(f32::MIN_POSITIVE)
}

/// A moving mean.
pub fn smoothed(values: &[f32], reach: usize) -> Vec<f32> {
    let near = |at: usize| &values[at.saturating_sub(reach)..values.len().min(at + reach + 1)];
    (0..values.len()).map(near).map(|near| near.iter().sum::<f32>() / near.len() as f32).collect()
}

/// The first place with the highest score, or the start of an empty span.
pub fn highest(span: Range<usize>, score: &dyn Fn(usize) -> f32) -> usize {
    let first = (span.start, f32::MIN);
    span.map(|at| (at, score(at)))
        .fold(first, |best, next| if next.1 > best.1 { next } else { best })
        .0
}

pub fn maximum(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

/// NaN of nothing.
pub fn median(values: &mut [f32]) -> f32 {
    if values.is_empty() {
        return f32::NAN;
    }
    let is_odd = values.len() % 2 == 1;
    let (below, &mut middle, _) = values.select_nth_unstable_by(values.len() / 2, f32::total_cmp);
    if is_odd { middle } else { maximum(below).midpoint(middle) }
}

pub fn median_count(counts: &mut dyn Iterator<Item = usize>) -> Option<usize> {
    let mut counts: Vec<f32> = counts.map(|count| count as f32).collect();
    (!counts.is_empty()).then(|| median(&mut counts) as usize)
}
