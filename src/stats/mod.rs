//! Numerical building blocks that know nothing of models.

pub mod quadrature;
pub mod ridge;

/// The `share` quantile of ascending `values`, interpolated as NumPy does by default.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let position = share * (values.len() - 1) as f64;
    let (below, above) = (values[position.floor() as usize], values[position.ceil() as usize]);
    below + (above - below) * position.fract()
}
