//! Whether two samples differ by more than chance would make them. Each p-value is two-sided and asymptotic.

use super::Distribution;

pub fn p_value(difference: f64, error: f64) -> f64 {
    if difference == 0.0 || (difference / error).is_nan() {
        1.0
    } else {
        libm::erfc((difference / error).abs() / std::f64::consts::SQRT_2)
    }
}

/// The second share less the first, and its p-value. Each is hits out of a count.
pub fn shares([(a, m), (b, n)]: [(usize, usize); 2]) -> (f64, f64) {
    let [a, m, b, n] = [a, m, b, n].map(|count| count as f64);
    let (gap, pooled, both) = (b / n - a / m, (a + b) / (m + n), 1.0 / m + 1.0 / n);
    // With Yates's correction, since some counts are small.
    (gap, p_value((gap.abs() - both / 2.0).max(0.0), (pooled * (1.0 - pooled) * both).sqrt()))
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
    let levels: Vec<_> = a
        .levels()
        .chain(b.levels().filter(|&(level, _)| a.ranks(level)[0] == a.ranks(level)[1]))
        .collect();
    let tests = levels.iter().map(|&(level, _)| {
        shares([a, b].map(|seen| (seen.ranks(level)[1] - seen.ranks(level)[0], seen.sorted.len())))
    });
    let (gap, least) =
        tests.fold((0.0, 1.0_f64), |(sum, least), (gap, p)| (sum + gap.abs() / 2.0, least.min(p)));
    if gap.is_nan() { (0.0, 1.0) } else { (gap, (least * levels.len().max(1) as f64).min(1.0)) }
}
