//! Which of a measure's units some values are in, and the range that then holds them.

use super::population::{ADULT, Population};
use super::survey::{FEWEST_FOR_LEVELS, Seen};
use crate::order::Order;
use crate::schema::measure::{Form, Measure, Scale};
use crate::schema::{PatientField, unit};
use crate::stats::{mean, rounded_to};
use crate::words::{Number, Text, say};

/// What tables have in place of a gap.
const MARKERS: [f64; 14] =
    [0., -1., -7., -8., -9., -99., -999., -9999., 99., 888., 999., 9999., 99999., 999.9];
/// A larger share of the cohort is too many to leave out as gaps,
const MOST_MARKED: f64 = 0.05;
/// or as mistakes.
const MOST_MISTAKEN: f64 = 0.02;
/// A measurement has more different values than this.
const MOST_BANDS: usize = 6;
/// A unit stays in question while the median is within this factor of its typical values.
const SLACK: f64 = 1.1;
/// A model's splits and knots give the median less well.
const MODEL_SLACK: f64 = 1.25;
/// Children's values may be far from an adult's.
const YOUNG_SLACK: f64 = 3.0;

pub enum Verdict {
    In(Scale<'static>),
    /// The likeliest first.
    Among(Vec<Scale<'static>>),
    /// Why the values are in none.
    Misfit(Text),
}

/// The table's, and those that only values would suggest.
fn scales(measure: &Measure, has_values: bool, may_be_young: bool) -> Vec<Scale<'static>> {
    let mut scales = measure.scales();
    let lacks = |unit: &str| measure.scales().iter().all(|own| own.unit != Some(unit));
    let others: &[&'static str] = match (is_age(measure), may_be_young) {
        (true, true) => &["mo", "wk", "d", "h"],
        (true, false) => &["mo", "d"],
        (false, true) if measure.label == "Weight" => &["g"],
        _ => &[],
    };
    let others = others.iter().copied().filter(|unit| has_values && lacks(unit));
    scales.extend(others.filter_map(|unit| measure.scale_in(unit)));
    scales
}

pub fn is_age(measure: &Measure) -> bool {
    measure.patient == Some(PatientField::Age)
}

/// Whether ages start in childhood and stop too soon, or too late, to be of every age in years.
pub fn may_be_months(seen: &Seen) -> bool {
    seen.middle(false).is_some_and(|middle| middle < ADULT)
        || seen.ends.is_some_and(|[low, high]| {
            (low < 8.0 && high < 73.0) || (low < ADULT && (125.0..=240.0).contains(&high))
        })
}

fn is_signed(scales: &[Scale]) -> bool {
    scales.iter().any(|scale| scale.possible[0] < 0.0 && scale.typical[0] <= 0.0)
}

fn is_within(value: f64, [low, high]: [f64; 2]) -> bool {
    (low..=high).contains(&value)
}

/// The values below a range, and those above it.
fn outside(seen: &Seen, [low, high]: [f64; 2]) -> impl Iterator<Item = f64> + Clone {
    let values = if seen.count > 0 { seen.values() } else { &[] };
    let below = &values[..values.partition_point(|&value| value < low)];
    below.iter().chain(&values[values.partition_point(|&value| value <= high)..]).copied()
}

/// Whether the middle and nearly all else is possible.
pub fn holds(scale: &Scale, seen: &Seen) -> bool {
    let unmarked = outside(seen, scale.possible).filter(|value| !MARKERS.contains(value));
    seen.middle(is_signed(&[*scale])).is_none_or(|middle| is_within(middle, scale.possible))
        && 5 * unmarked.count() <= seen.count
}

pub fn is_typical(scale: &Scale, seen: &Seen) -> bool {
    // A count's median may be 0, though that of its positive values is high.
    let middles = [is_signed(&[*scale]), true].map(|is_signed| seen.middle(is_signed));
    let is_count = scale.typical[0] <= 0.0 && scale.unit.is_none();
    let mut middles = middles.into_iter().take(1 + usize::from(is_count)).flatten();
    middles.any(|middle| is_within(middle, scale.typical)) && holds(scale, seen)
}

/// Whether some real cohort has such values, if only of newborns or of the very ill.
pub fn is_plausible(scale: &Scale, seen: &Seen) -> bool {
    let is_rare = |(rare, middle)| is_within(middle, rare) && holds(scale, seen);
    is_typical(scale, seen) || scale.rare.zip(seen.middle(false)).is_some_and(is_rare)
}

/// How far a value is from the middle of those that are usual, as a logarithm.
pub fn distance(scale: &Scale, seen: &Seen) -> f64 {
    let [low, high] = scale.typical;
    let centre = (low.max(high / 20.0) * high).sqrt();
    let distance = seen.middle(false).map(|middle| (middle / centre).ln().abs());
    distance.filter(|distance| distance.is_finite()).unwrap_or_default()
}

/// Why the values are no measurement in any unit, if so. `is_rescaled` is said of the whole table.
pub fn contradiction(measure: &Measure, seen: &Seen, is_rescaled: bool) -> Option<Text> {
    let [low, high] = seen.ends?;
    let is_signed = is_signed(&measure.scales());
    let is_centred = match seen.count {
        0 => !is_signed && low < -0.1 && seen.is_near_zero(),
        _ if low >= 0.0 => false,
        _ if is_signed => {
            let values = || seen.values().iter().copied();
            mean(values()).abs() < 0.1 && (mean(values().map(|v| v * v)) - 1.0).abs() < 0.2
        }
        count => {
            let is_unmarked = |value: &&f64| **value < 0.0 && !MARKERS.contains(value);
            10 * seen.values().iter().filter(is_unmarked).count() > count
        }
    };
    let runs_to_one = low == 0.0 && high == 1.0 && seen.count > 0 && seen.codes().is_none();
    if is_centred || runs_to_one || (is_rescaled && seen.is_near_zero()) {
        return Some(say!(draft_rescaled));
    }
    let codes = seen.codes().filter(|_| seen.count >= FEWEST_FOR_LEVELS)?;
    let are_bands = measure.form == Form::Number && codes.len() <= MOST_BANDS && high <= 10.0;
    (are_bands || codes == [0.0, 1.0]).then(|| say!(draft_only_codes, codes = listed(codes)))
}

pub fn listed(numbers: &[f64]) -> Text {
    Text::all_of(numbers.iter().map(|&number| Number::rounded(number, 6).into()))
}

pub fn verdict(measure: &Measure, seen: &Seen, population: Population) -> Verdict {
    let may_be_young = population.may_be_young;
    let mut scales = scales(measure, seen.ends.is_some(), may_be_young);
    let Some(middle) = seen.middle(is_signed(&scales)) else {
        return if let [only] = scales[..] { Verdict::In(only) } else { Verdict::Among(scales) };
    };
    scales.retain(|scale| holds(scale, seen));
    scales.order_by(|a, b| distance(a, seen).total_cmp(&distance(b, seen)));
    let slack = match seen.count {
        _ if may_be_young && measure.group != "Pregnancy" => YOUNG_SLACK,
        0 => MODEL_SLACK,
        _ => SLACK,
    };
    // Trees split a long tail more often than its share of patients.
    let has_tail = seen.count == 0 && seen.ends.is_some_and(|[_, high]| high > 3.0 * middle);
    let lean = if has_tail { 3.0 } else { 1.0 };
    let is_near = |scale: &&Scale| {
        let [low, high] = scale.typical;
        is_typical(scale, seen) || is_within(middle, [low / slack, high * slack * lean])
    };
    let mut near: Vec<_> = scales.iter().filter(is_near).copied().collect();
    // The usual unit is not the only one, unless the other columns are in units that go with it.
    if matches!(near[..], [only] if !population.favours(measure, &only)) {
        let is_rival = |scale: &&Scale| !is_near(scale) && is_plausible(scale, seen);
        near.extend(scales.iter().filter(is_rival));
    }
    // No laboratory reports whole numbers in a unit whose usual range is that narrow.
    let is_coarse = |scale: &Scale| scale.normal.is_none_or(|[_, high]| high >= 10.0);
    let is_whole = || seen.values().iter().all(|value| value.fract() == 0.0);
    if seen.count >= FEWEST_FOR_LEVELS && !may_be_young && near.iter().any(is_coarse) && is_whole()
    {
        near.retain(is_coarse);
    }
    let is_age_open = is_age(measure) && (may_be_young || may_be_months(seen));
    // A child's size may be any fraction of an adult's, and an infant's centimetres an adult's inches.
    let is_in_inches = near.iter().any(|scale| scale.unit == Some("[in_i]"));
    let is_size_open = measure.group == "Body size"
        && (may_be_young || (measure.label == "Height" && is_in_inches && !population.is_adult));
    if is_size_open && may_be_young {
        scales.order_by_key(|scale| scale.unit == Some("[in_i]"));
    }
    match (&near[..], &scales[..]) {
        (_, [_, ..]) if is_age_open => Verdict::Among(scales),
        (_, [_, _, ..]) if is_size_open => Verdict::Among(scales),
        (&[only], _) => Verdict::In(only),
        (_, []) => Verdict::Misfit(say!(draft_no_unit_fits, middle = middle_text(measure, seen))),
        // A score has no unit to ask about.
        ([], &[only]) if only.unit.is_none() => Verdict::In(only),
        ([], _) => Verdict::Among(scales),
        _ => Verdict::Among(near),
    }
}

/// "Median 88", or "About 88 in the model". It is empty with no values.
pub fn middle_text(measure: &Measure, seen: &Seen) -> Text {
    let is_signed = is_signed(&measure.scales());
    let Some(middle) = seen.middle(is_signed) else { return Text::default() };
    let value = Number::rounded(middle, 3);
    match seen.count {
        0 => say!(draft_middle_of_model, value),
        _ if seen.middle(true) == Some(middle) => say!(draft_median, value),
        _ => say!(draft_median_above_zero, value),
    }
}

pub fn unit_text(unit: &str) -> Text {
    let name = unit::name(unit);
    if name.is_empty() { say!(draft_pure_number) } else { name }
}

/// The scale's possible range, widened to round numbers past the cohort's real values. There is none
/// if too many patients would be outside it.
pub fn possible(scale: &Scale, seen: &Seen, remarks: &mut Vec<Text>) -> Option<[f64; 2]> {
    let [mut low, mut high] = scale.possible;
    let share = |count: usize| count as f64 / seen.count.max(1) as f64;
    let beyond = outside(seen, scale.possible);
    // A measure with a long tail has real values far beyond any table's.
    let reach = if high > 8.0 * scale.typical[1] { 10.0 } else { 2.0 };
    let margin = [if low > 0.0 { low / 3.0 } else { low * 2.0 }, high * reach];
    let is_bounded = scale.unit.is_none_or(|unit| unit == "1" || unit == "%") && reach < 10.0;
    let margin = if is_bounded { scale.possible } else { margin };
    let is_marker = |value: &f64| MARKERS.contains(value);
    for value in beyond.clone().filter(|value| !is_marker(value) && is_within(*value, margin)) {
        if value < scale.possible[0] {
            low = low.min(-round_above(-value));
        } else {
            high = high.max(round_above(value));
        }
    }
    let mut has_range = true;
    let widened = [low, high];
    for marker in MARKERS.into_iter().filter(|&marker| !is_within(marker, widened)) {
        let count = beyond.clone().filter(|&value| value == marker).count();
        let value = Number::exact(marker);
        if share(count) > MOST_MARKED {
            remarks.push(say!(draft_marker_kept, count, value));
            has_range &= marker == 0.0;
            low = low.min(0.0);
        } else if count > 0 {
            remarks.push(say!(draft_marker_left_out, count, value));
        }
    }
    let count = outside(seen, [low, high]).filter(|value| !is_marker(value)).count();
    if count > 0 {
        has_range &= share(count) <= MOST_MISTAKEN || count == 1;
        let [low, high] = [low, high].map(Number::exact);
        remarks.push(say!(draft_outside, count, low, high, has_range));
    }
    // The model was trained on values out to its own splits. A scaler's spread may pass a bound.
    let is_passed = seen.count == 0 && seen.ends.is_some_and(|[_, most]| most > 1.2 * high);
    (has_range && !is_passed).then_some([low, high])
}

/// How many of the cohort's values a stated range would refuse.
pub fn count_outside(seen: &Seen, range: [f64; 2]) -> usize {
    let is_inside = |ends: [f64; 2]| ends.iter().all(|&end| is_within(end, range));
    if seen.ends.is_none_or(is_inside) { 0 } else { outside(seen, range).count() }
}

/// A number of one digit, or 15, 150 and the like, that is well above `value` and so does not give it away.
fn round_above(value: f64) -> f64 {
    let least = value + 0.1 * value.abs();
    let power = least.abs().log10().floor() as i32;
    let step = 10f64.powi(power) * if least.abs() < 2.0 * 10f64.powi(power) { 0.5 } else { 1.0 };
    rounded_to((least / step).ceil() * step, power - 1)
}
