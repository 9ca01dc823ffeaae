//! Numerical building blocks that know nothing of models.

pub mod quadrature;
pub mod ridge;

/// The `share` quantile, interpolated as NumPy does by default. It reorders `values`.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    let position = share * (values.len() - 1) as f64;
    let (_, &mut below, higher) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let above = higher
        .iter()
        .fold(f64::INFINITY, |least, &value| if value < least { value } else { least });
    if position.fract() == 0.0 { below } else { below + (above - below) * position.fract() }
}
