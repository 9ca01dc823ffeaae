//! Rounding that never carries a number across a level that it is compared with.

use super::{decimal, prediction};
use crate::format::number;
use crate::schema::Quantity;

/// Enough for any level that was typed, and too few to show the error of `100.0 * 0.07`.
const LEVEL_DIGITS: usize = 12;

/// A threshold, as it was given.
pub fn level_text(quantity: Quantity, level: f64) -> String {
    let (scale, suffix) = scale(quantity);
    written(nearest(scale * level, LEVEL_DIGITS)) + suffix
}

/// A prediction, with more digits than usual where it would otherwise seem to be on the other side of
/// one of `levels`: `31.6%` below a threshold of 32%.
pub fn prediction_beside(quantity: Quantity, value: f64, levels: &[f64]) -> String {
    let (scale, suffix) = scale(quantity);
    let keeps_sides = |shown: f64| {
        let is_certain = quantity == Quantity::Probability && shown >= 100.0 && value < 1.0;
        let keeps =
            |&level: &f64| (shown >= nearest(scale * level, LEVEL_DIGITS)) == (value >= level);
        !is_certain && levels.iter().all(keeps)
    };
    let is_faithful = match quantity {
        Quantity::Probability => rounded_percent(value).into_iter().all(keeps_sides),
        _ => keeps_sides(as_shown(value, 3)),
    };
    if is_faithful || levels.is_empty() {
        return prediction(quantity, value);
    }
    written(rounded_so_that(scale * value, 3, keeps_sides)) + suffix
}

/// As [`decimal`], unless `holds` would then be false of the number that is shown.
pub(super) fn decimal_so_that(value: f64, digits: usize, holds: impl Fn(f64) -> bool) -> String {
    if holds(as_shown(value, digits)) {
        decimal(value, digits)
    } else {
        written(rounded_so_that(value, digits, holds))
    }
}

/// The least and the most that the usual percentage could be taken for.
fn rounded_percent(probability: f64) -> [f64; 2] {
    match 100.0 * probability {
        ..0.05 => [f64::MIN_POSITIVE, 0.1_f64.next_down()],
        99.95.. => [99.9_f64.next_up(), 100_f64.next_down()],
        percent @ (..9.95 | 99.0..) => [format!("{percent:.1}").parse().unwrap_or(percent); 2],
        percent => [percent.round(); 2],
    }
}

/// The shortest that will do. After one further digit it may round away from a level: 19.9999 is 19.99.
fn rounded_so_that(value: f64, digits: usize, holds: impl Fn(f64) -> bool) -> f64 {
    let magnitude = value.abs().log10().floor() as i32;
    let candidates = (digits..=LEVEL_DIGITS).flat_map(|more| {
        let near = nearest(value, more);
        let step = 10f64.powi((magnitude + 1 - more as i32).min(0));
        let far = nearest(near + step.copysign(value - near), LEVEL_DIGITS);
        [Some(near), (more > digits).then_some(far)]
    });
    candidates.flatten().find(|&shown| holds(shown)).unwrap_or(value)
}

fn scale(quantity: Quantity) -> (f64, &'static str) {
    if quantity == Quantity::Probability { (100.0, "%") } else { (1.0, "") }
}

fn nearest(value: f64, digits: usize) -> f64 {
    number::rounded(value, digits).parse().unwrap_or(value)
}

/// The number that [`decimal`] writes.
fn as_shown(value: f64, digits: usize) -> f64 {
    if value.abs() >= 1e4 { value.round() } else { nearest(value, digits) }
}

/// With every digit.
fn written(value: f64) -> String {
    if value.fract() == 0.0 {
        decimal(value, LEVEL_DIGITS)
    } else {
        number::exact(value).replacen('-', "−", usize::from(value < 0.0))
    }
}
