//! Whether two samples differ by more than chance would make them. Each p-value is two-sided.

use super::Distribution;

pub fn p_value(difference: f64, error: f64) -> f64 {
    if difference == 0.0 || (difference / error).is_nan() {
        1.0
    } else {
        libm::erfc((difference / error).abs() / std::f64::consts::SQRT_2)
    }
}

/// The logarithm of the binomial coefficient.
fn ways(all: f64, some: f64) -> f64 {
    libm::lgamma(all + 1.0) - libm::lgamma(some + 1.0) - libm::lgamma(all - some + 1.0)
}

/// Twice the tail of the binomial distribution, from `hits` outwards.
pub fn binomial(hits: usize, count: usize, chance: f64) -> f64 {
    let chance = chance.clamp(1e-12, 1.0 - 1e-12);
    let count = count as f64;
    let step = (hits as f64 - count * chance).signum();
    let outwards = std::iter::successors(Some(hits as f64), |hits| Some(hits + step));
    let mut tail = 0.0;
    for hits in outwards.take_while(|hits| (0.0..=count).contains(hits)) {
        let term =
            (ways(count, hits) + hits * chance.ln() + (count - hits) * (-chance).ln_1p()).exp();
        tail += term;
        if term <= 1e-12 * tail {
            break;
        }
    }
    (2.0 * tail).min(1.0)
}

/// Student's, by the normal approximation of Abramowitz and Stegun, 26.7.8.
pub fn student(t: f64, freedom: f64) -> f64 {
    p_value(t * (1.0 - 0.25 / freedom), (1.0 + t * t / (2.0 * freedom)).sqrt())
}

/// The second share less the first, and twice the smaller tail of Fisher's exact test. Each is hits out of a count.
pub fn shares([(a, m), (b, n)]: [(usize, usize); 2]) -> (f64, f64) {
    let [a, m, b, n] = [a, m, b, n].map(|count| count as f64);
    let (gap, mut tail) = (b / n - a / m, 0.0);
    // Outwards from what was seen, each table is less likely than the last.
    for step in (0..).map(|step| f64::from(step) * gap.signum()) {
        let (first, second) = (a - step, b + step);
        if !(0.0..=m).contains(&first) || !(0.0..=n).contains(&second) {
            break;
        }
        let chance = (ways(m, first) + ways(n, second) - ways(m + n, a + b)).exp();
        tail += chance;
        if chance <= 1e-12 * tail {
            break;
        }
    }
    (gap, if gap.is_nan() { 1.0 } else { (2.0 * tail).min(1.0) })
}

/// The standard error of a gap between two groups, each given by its own error and its size. A small group
/// often shows too little spread by chance, so it is credited with at least that of both together.
pub fn error_of_gap([(a, m), (b, n)]: [(f64, usize); 2]) -> f64 {
    let (m, n) = (m as f64, n as f64);
    let pooled = ((m * a).powi(2) + (n * b).powi(2)) / (m + n);
    (a * a).max(pooled / m).sqrt().hypot((b * b).max(pooled / n).sqrt())
}

/// Kolmogorov and Smirnov's greatest gap between the cumulative shares, and its p-value.
pub fn kolmogorov_smirnov(a: &Distribution, b: &Distribution) -> (f64, f64) {
    let (m, n) = (a.sorted.len() as f64, b.sorted.len() as f64);
    let gap = a
        .levels()
        .chain(b.levels())
        .map(|(value, _)| (a.ranks(value)[1] as f64 / m - b.ranks(value)[1] as f64 / n).abs())
        .fold(0.0, f64::max);
    let scaled = gap * (m * n / (m + n)).sqrt();
    let series = (1..=20)
        .map(|k| 2.0 * (-1.0_f64).powi(k - 1) * (-2.0 * (f64::from(k) * scaled).powi(2)).exp());
    (gap, if scaled > 0.3 { series.sum::<f64>().clamp(0.0, 1.0) } else { 1.0 })
}

/// The share of patients who would have to change category, and the least p-value of any one category,
/// corrected for their number.
pub fn total_variation(a: &Distribution, b: &Distribution) -> (f64, f64) {
    let levels: Vec<_> =
        a.levels().chain(b.levels().filter(|&(level, _)| a.count(level) == 0)).collect();
    let tests = levels
        .iter()
        .map(|&(level, _)| shares([a, b].map(|seen| (seen.count(level), seen.sorted.len()))));
    let (gap, least) =
        tests.fold((0.0, 1.0_f64), |(sum, least), (gap, p)| (sum + gap.abs() / 2.0, least.min(p)));
    if gap.is_nan() { (0.0, 1.0) } else { (gap, (least * levels.len().max(1) as f64).min(1.0)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fisher's tea taster: three of four right has a tail of 17/70, and all four of 1/70.
    #[test]
    fn shares_are_tested_exactly() {
        for (right, tail) in [(3, 17.0 / 70.0), (4, 1.0 / 70.0), (0, 1.0 / 70.0)] {
            assert!((shares([(4 - right, 4), (right, 4)]).1 - 2.0 * tail).abs() < 1e-12);
        }
    }

    /// Of the 1,024 ways that ten coins can fall, 11 have at most one head.
    #[test]
    fn the_binomial_tail_is_exact() {
        for (heads, p) in [(1, 22.0 / 1024.0), (9, 22.0 / 1024.0), (5, 1.0)] {
            assert!((binomial(heads, 10, 0.5) - p).abs() < 1e-12);
        }
    }
}
