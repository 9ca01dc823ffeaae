//! Numbers with few digits.

/// To a multiple of `10^power`, as the number that its decimal spelling reads back as.
pub fn rounded_to(value: f64, power: i32) -> f64 {
    let scale = 10f64.powi(power.abs());
    let rounded =
        if power < 0 { (value * scale).round() / scale } else { (value / scale).round() * scale };
    // Adding zero turns a negative zero into a plain one.
    rounded + 0.0
}

/// The number with the fewest digits that is at least `low` and below `high`.
pub fn roundest(low: f64, high: f64) -> f64 {
    let above = |power: i32| {
        [low, low + 10f64.powi(power)]
            .map(|value| rounded_to(value, power))
            .into_iter()
            .find(|&value| value >= low)
    };
    (-12..=9).rev().filter_map(above).find(|&value| value < high).unwrap_or(low)
}
