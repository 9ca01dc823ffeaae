//! Numerical building blocks that know nothing of models.

mod distribution;
pub mod quadrature;
pub mod ridge;

pub use distribution::{Distribution, rounded_to};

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
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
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
    let above = higher
        .iter()
        .fold(f64::INFINITY, |least, &value| if value < least { value } else { least });
    if position.fract() == 0.0 { below } else { below + (above - below) * position.fract() }
}
