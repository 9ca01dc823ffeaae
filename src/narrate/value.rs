//! A patient's values.

use super::rounding::decimal_so_that;
use crate::explain::lime::Bin;
use crate::schema::{Feature, Kind};
use crate::stats::Distribution;

/// `2.4 mg/dL (high)`, `Lung cancer` or `not recorded`.
pub fn value(feature: &Feature, value: f64) -> String {
    if value.is_nan() {
        return "not recorded".to_owned();
    }
    if let Some(label) = feature.category_label(value) {
        return label.to_owned();
    }
    match feature.kind {
        Kind::Category { .. } | Kind::Label { .. } | Kind::Unused => feature.cell(value),
        Kind::Code { .. } => format!("code {}", feature.cell(value)),
        Kind::Flag if value == 0.0 => "0 (no)".to_owned(),
        Kind::Flag if value == 1.0 => "1 (yes)".to_owned(),
        Kind::Number | Kind::Flag => {
            let flag = match feature.card.normal {
                Some([low, _]) if value < low => " (low)",
                Some([_, high]) if value > high => " (high)",
                _ => "",
            };
            with_unit(feature, amount(feature, value)) + flag
        }
    }
}

/// Without "low" or "high".
pub fn plain_value(feature: &Feature, own: f64) -> String {
    if feature.is_numeric() && !feature.is_yes_or_no() && !own.is_nan() {
        with_unit(feature, amount(feature, own))
    } else {
        value(feature, own)
    }
}

/// Where a value sits in the cohort: `78th centile`, or `12% of cohort` for a category.
pub fn standing(feature: &Feature, value: f64, seen: &Distribution) -> Option<String> {
    let ([below, up_to], count) = (seen.ranks(value), seen.sorted.len());
    if value.is_nan() || count < 30 {
        return None;
    }
    if !feature.is_numeric() || !seen.has_more_levels_than(2) {
        return Some(format!("{} of cohort", super::share((up_to - below) as f64 / count as f64)));
    }
    let centile = (50.0 * (below + up_to) as f64 / count as f64).round().clamp(1.0, 99.0) as usize;
    let ending = if (11..14).contains(&centile) {
        "th"
    } else {
        ["th", "st", "nd", "rd"].get(centile % 10).unwrap_or(&"th")
    };
    Some(format!("{centile}{ending} centile"))
}

/// `above 1.9 mg/dL`. `own` is the patient's value.
pub fn bin(feature: &Feature, bin: Bin, own: f64) -> String {
    let Bin::Between(low, high) = bin else { return value(feature, own) };
    match Bin::bounds(low, high, own).map(|bound| bound.map(|text| text.replace('-', "−"))) {
        [Some(low), Some(high)] => with_unit(feature, format!("over {low}, up to {high}")),
        [Some(low), None] => with_unit(feature, format!("over {low}")),
        [None, Some(high)] => with_unit(feature, format!("up to {high}")),
        [None, None] => "recorded".to_owned(),
    }
}

/// Never rounded into the normal range, or out of it.
fn amount(feature: &Feature, value: f64) -> String {
    let is_abnormal = |value| feature.card.is_abnormal(value);
    decimal_so_that(value, 4, |shown| is_abnormal(shown) == is_abnormal(value))
}

fn with_unit(feature: &Feature, amount: String) -> String {
    feature.unit().map_or(amount.clone(), |unit| format!("{amount} {unit}"))
}
