//! Numerical building blocks that the methods for tables and for networks share.

pub mod quadrature;
pub mod ridge;
pub mod rounding;
pub mod sorting;
pub mod ward;

/// Up to `count` places out of `among`, evenly spaced.
pub fn spaced(count: usize, among: usize) -> Vec<usize> {
    let count = count.min(among);
    (0..count).map(|i| ((i as f64 + 0.5) * among as f64 / count as f64) as usize).collect()
}

/// The places of `values`, from the lowest value to the highest.
pub fn order(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    order
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for value in values {
        sum += value;
        count += 1.0;
    }
    sum / count
}

/// Pearson's. 0 if either side is constant.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] =
        [a, b].map(|values| ndarray::aview1(values).to_owned() - mean(values.iter().copied()));
    let scale = (a.dot(&a) * b.dot(&b)).sqrt();
    if scale > 0.0 { a.dot(&b) / scale } else { 0.0 }
}

/// Each value's rank, doubled so that tied values can share a whole one.
pub fn doubled_ranks(values: ndarray::ArrayView1<f64>) -> Vec<f64> {
    let mut sorted: Vec<_> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|it| it < value) + sorted.partition_point(|it| it <= value)
    };
    values.iter().map(|value| rank(value) as f64).collect()
}

/// Spearman's.
pub fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] = [a, b].map(|values| doubled_ranks(ndarray::aview1(values)));
    correlation(&a, &b)
}

/// The mean, and its standard error.
pub fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let centre = mean(values.iter().copied());
    let count = values.len() as f64;
    let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    (centre, (squares / (count - 1.0) / count).sqrt())
}

/// The places of `values`, from the largest in size to the smallest.
pub fn by_size(values: &[f64]) -> Vec<usize> {
    order(&values.iter().map(|value| -value.abs()).collect::<Vec<_>>())
}

/// The lowest and the highest, apart from NaN.
pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
        [low.min(value), high.max(value)]
    })
}

/// Up to `count` places out of `among`, drawn without replacement, ascending.
pub fn sample(count: usize, among: usize, random: &mut Random) -> Vec<usize> {
    let mut places = rand::seq::index::sample(random, among, count.min(among)).into_vec();
    places.sort_unstable();
    places
}

/// The same numbers on every platform.
pub type Random = rand_chacha::ChaCha8Rng;

pub fn seeded(seed: u64) -> Random {
    rand::SeedableRng::seed_from_u64(seed)
}

/// The `share` quantile, interpolated as NumPy does by default. It reorders `values`.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    let position = share * (values.len() - 1) as f64;
    let (_, &mut below, higher) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let lesser = |least: f64, &value: &f64| if value < least { value } else { least };
    let above = higher.iter().fold(f64::INFINITY, lesser);
    if position.fract() == 0.0 { below } else { below + (above - below) * position.fract() }
}
