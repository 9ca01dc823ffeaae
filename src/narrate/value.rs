//! A patient's values.

use super::rounding::{nearest, rounded_so_that};
use super::share;
use crate::explain::lime::Bin;
use crate::schema::{Feature, Kind};
use crate::stats::Distribution;
use crate::words::{Number, Text, say};

const VALUE_DIGITS: usize = 4;
/// With fewer, a centile is too rough to give.
const FEWEST_FOR_STANDING: usize = 30;

/// What the card calls a feature, or else its name.
pub fn label(feature: &Feature) -> Text {
    feature.label()
}

/// `2.4 mg/dL (high)`, `Lung cancer` or `not recorded`.
pub fn value(feature: &Feature, value: f64) -> Text {
    if value.is_nan() {
        return say!(value_not_recorded);
    }
    if let Some(name) = feature.category_name(value) {
        return name;
    }
    match feature.kind {
        Kind::Category { .. } | Kind::Label { .. } | Kind::Unused => {
            Text::verbatim(feature.cell(value))
        }
        Kind::Code { .. } => say!(value_code, code = feature.cell(value)),
        Kind::Flag if value == 0.0 => say!(value_no),
        Kind::Flag if value == 1.0 => say!(value_yes),
        Kind::Number | Kind::Flag => {
            let amount = amount(feature, value);
            match feature.card.normal {
                Some([low, _]) if value < low => say!(value_low, amount),
                Some([_, high]) if value > high => say!(value_high, amount),
                _ => amount,
            }
        }
    }
}

/// Without "low" or "high".
pub fn plain_value(feature: &Feature, own: f64) -> Text {
    if feature.is_numeric() && !feature.is_yes_or_no() && !own.is_nan() {
        amount(feature, own)
    } else {
        value(feature, own)
    }
}

/// `1.1 → 2.4 mg/dL`, with as many digits as tell the two apart.
pub fn change(feature: &Feature, from: f64, to: f64) -> Text {
    let is_amount = |own: f64| !own.is_nan() && feature.category_name(own).is_none();
    if !(feature.is_numeric() && !feature.is_yes_or_no() && is_amount(from) && is_amount(to)) {
        return say!(
            course_arrow,
            from = plain_value(feature, from),
            to = plain_value(feature, to)
        );
    }
    let are_apart = |&digits: &usize| nearest(from, digits) != nearest(to, digits);
    let digits = (VALUE_DIGITS..=15).find(are_apart).unwrap_or(VALUE_DIGITS);
    let number = |own: f64| {
        let is_faithful = |shown| feature.card.is_abnormal(shown) == feature.card.is_abnormal(own);
        rounded_so_that(own, digits, is_faithful)
    };
    say!(course_arrow, from = number(from), to = feature.amount(number(to)))
}

/// Where a value sits in the cohort: `78th centile`, or `12% of cohort` for a category.
pub fn standing(feature: &Feature, value: f64, seen: &Distribution) -> Option<Text> {
    let count = seen.sorted.len();
    if value.is_nan() || count < FEWEST_FOR_STANDING {
        return None;
    }
    let [below, up_to] = seen.ranks(value);
    if !feature.is_numeric() || !seen.has_more_levels_than(2) {
        let share = share((up_to - below) as f64 / count as f64);
        return Some(say!(value_share_of_cohort, share));
    }
    let centile = (50.0 * (below + up_to) as f64 / count as f64).round().clamp(1.0, 99.0) as usize;
    Some(say!(value_centile, centile))
}

/// `over 1.9 mg/dL`. `own` is the patient's value.
pub fn bin(feature: &Feature, bin: Bin, own: f64) -> Text {
    match bin {
        Bin::Between(low, high) => interval(feature, low, high, Bin::digits(low, own)),
        Bin::Missing | Bin::Code(_) => value(feature, own),
    }
}

/// Above `low` and at most `high`. Either may be infinite.
pub fn interval(feature: &Feature, low: f64, high: f64, digits: usize) -> Text {
    let bound = |bound: f64| Number::exact(nearest(bound, digits)).ungrouped();
    let last = |last: f64| feature.amount(bound(last));
    match (low.is_finite(), high.is_finite()) {
        (true, true) => say!(value_between, low = bound(low), high = last(high)),
        (true, false) => say!(value_over, low = last(low)),
        (false, true) => say!(value_up_to, high = last(high)),
        (false, false) => say!(value_recorded),
    }
}

/// Never rounded into the normal range, or out of it.
fn amount(feature: &Feature, value: f64) -> Text {
    let is_abnormal = feature.card.is_abnormal(value);
    let is_faithful = |shown| feature.card.is_abnormal(shown) == is_abnormal;
    feature.amount(rounded_so_that(value, VALUE_DIGITS, is_faithful))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_centile_takes_its_ordinal_ending() {
        let said = [1, 2, 3, 11, 12, 13, 21, 78]
            .map(|centile: usize| say!(value_centile, centile).to_string());
        let expected = ["1st", "2nd", "3rd", "11th", "12th", "13th", "21st", "78th"];
        assert_eq!(said, expected.map(|ordinal| format!("{ordinal} centile")));
    }
}
