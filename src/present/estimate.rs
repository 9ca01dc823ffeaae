//! Statistics as they are written. One that could not be computed is a dash.

use crate::stats::proportion::Estimate;
use crate::stats::rounded_to;
use crate::words::{Number, Text, say};

/// To so many significant digits.
pub fn digits(value: f64, digits: usize) -> Text {
    if value.is_finite() { Number::rounded(value, digits).into() } else { say!(figure_undefined) }
}

/// To so many decimal places.
pub fn places(value: f64, places: usize) -> Text {
    if !value.is_finite() {
        return say!(figure_undefined);
    }
    Number::fixed(rounded_to(value, -(places as i32)), places).into()
}

/// For a number of any size.
pub fn amount(value: f64) -> Text {
    digits(value, 3)
}

/// For a figure of performance, which is mostly between 0 and 1.
pub fn statistic(value: f64) -> Text {
    if value.abs() < 10.0 { places(value, 3) } else { amount(value) }
}

/// "0.78 (0.75 to 0.81)"
pub fn with_interval(
    Estimate { value, low, high }: Estimate,
    written: &dyn Fn(f64) -> Text,
) -> Text {
    if !value.is_finite() {
        return say!(figure_undefined);
    }
    if !low.is_finite() {
        return written(value);
    }
    say!(estimate_with_interval, value = written(value), low = written(low), high = written(high))
}

/// A figure of performance with its interval. A small one, as of a rare outcome, has a further place.
pub fn in_full(estimate: Estimate) -> Text {
    let is_small = [estimate.low, estimate.high].iter().all(|end| end.abs() < 0.01);
    with_interval(estimate, &|value| if is_small { places(value, 4) } else { statistic(value) })
}

/// "p = 0.012", or "p < 0.001".
pub fn p_value(p: f64) -> Text {
    const LEAST: f64 = 0.001;
    say!(compare_p, is_under = p < LEAST, p = statistic(p.max(LEAST)))
}
