//! Gauss-Legendre quadrature on [0, 1].

use std::f64::consts::PI;

/// `count` points and their weights: exact for polynomials of degree below `2 * count`.
pub fn gauss_legendre(count: usize) -> Vec<(f64, f64)> {
    let point = |index: usize| {
        // Newton's method doubles the correct digits of this guess at each step.
        let mut root = (PI * (index as f64 + 0.75) / (count as f64 + 0.5)).cos();
        for _ in 0..6 {
            let (value, slope) = legendre(count, root);
            root -= value / slope;
        }
        let (_, slope) = legendre(count, root);
        let weight = 1.0 / ((1.0 - root * root) * slope * slope);
        ((1.0 - root) / 2.0, weight)
    };
    (0..count).map(point).collect()
}

/// The Legendre polynomial of `degree` at `x`, and its derivative.
fn legendre(degree: usize, x: f64) -> (f64, f64) {
    let mut previous = 1.0;
    let mut value = x;
    for k in 2..=degree {
        let k = k as f64;
        let next = ((2.0 * k - 1.0) * x * value - (k - 1.0) * previous) / k;
        previous = std::mem::replace(&mut value, next);
    }
    (value, degree as f64 * (x * value - previous) / (x * x - 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn integrates_every_power_that_it_should() {
        for count in [1, 2, 3, 8, 48, 500] {
            let rule = super::gauss_legendre(count);
            for power in 0..2 * count as i32 {
                let sum: f64 = rule.iter().map(|(t, weight)| weight * t.powi(power)).sum();
                assert!((sum - 1.0 / f64::from(power + 1)).abs() < 1e-14, "{count}, t^{power}");
            }
        }
    }
}
