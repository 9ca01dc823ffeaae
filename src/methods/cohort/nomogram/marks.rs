//! The values to mark on one feature's axis.

use crate::audit::Study;
use crate::narrate;
use crate::stats::{Distribution, rounded_to, roundest};
use crate::words::say;
use crate::{Error, Result};

/// About how many steps a scale has. The layout labels those that it has room for.
const STEPS: f64 = 24.0;
const MOST_LEVELS: usize = 40;
const MOST_ASKED: usize = 500;

#[derive(Debug, Clone)]
pub struct Marks {
    /// Ascending.
    pub values: Vec<f64>,
    /// A value may lie between two of them.
    pub is_scale: bool,
    /// Those for which another feature's axis is drawn, if the two interact.
    pub held: Vec<f64>,
    /// The audience may not see some of its categories.
    pub withholds: bool,
}

impl Marks {
    pub fn new(study: Study, index: usize, asked: Option<&[f64]>) -> Result<Self> {
        let feature = study.feature(index);
        let seen = study.cohort.of(index);
        let has_few = !feature.is_numeric() || !seen.has_more_levels_than(2);
        let levels = feature.levels().or_else(|| has_few.then(|| seen.distinct()));
        let marks = match (asked, levels) {
            (Some(values), _) if feature.is_numeric() => Self::asked(values, seen)?,
            (Some(_), _) => {
                return Err(Error::Argument(format!(
                    "at takes only numbers, and \"{}\" is a category.",
                    feature.name
                )));
            }
            (None, Some(levels)) => Self::levels(study, index, levels),
            (None, None) => Self::scale(study, index),
        };
        let is_hidden = study.suppression.identifiers.contains(&index);
        if is_hidden
            || marks.values.is_empty()
            || (!marks.is_scale && marks.values.len() > MOST_LEVELS)
        {
            return Err(Error::Refused(say!(nomogram_unmarked, feature = narrate::label(feature))));
        }
        Ok(marks)
    }

    fn asked(values: &[f64], seen: &Distribution) -> Result<Self> {
        if !(1..=MOST_ASKED).contains(&values.len())
            || values.iter().any(|value| !value.is_finite())
        {
            return Err(Error::Argument(format!(
                "at needs 1 to {MOST_ASKED} finite numbers for a feature."
            )));
        }
        Ok(Self::along(Distribution::new(values.into()).distinct(), seen))
    }

    fn levels(study: Study, index: usize, mut levels: Vec<f64>) -> Self {
        let all = levels.len();
        levels.retain(|&level| study.may_print(index, level));
        Self {
            held: levels.clone(),
            is_scale: false,
            withholds: levels.len() < all,
            values: levels,
        }
    }

    /// Round numbers that just span the central 98%, without the extremes of a few patients.
    fn scale(study: Study, index: usize) -> Self {
        let seen = study.cohort.of(index);
        let fewest = study.suppression.fewest as f64 / seen.sorted.len() as f64;
        let [mut low, mut high] =
            [fewest.max(0.01), 1.0 - fewest.max(0.01)].map(|share| seen.quantile(share));
        // A count that is nearly always 0 is drawn whole.
        if low >= high && study.suppression.shows_patients() {
            [low, high] = [0.0, 1.0].map(|share| seen.quantile(share));
        }
        let mut values = round_numbers(low, high, seen.precision());
        // Zero is seldom a measure's value, and has no logarithm.
        if low > 0.0 && values.first() == Some(&0.0) {
            values[0] = roundest(0.8 * low, low.next_up());
        }
        if let Some([least, most]) = study.feature(index).possible() {
            values.iter_mut().for_each(|value| *value = value.clamp(least, most));
        }
        values.dedup();
        Self::along(values, seen)
    }

    /// It is held at each of a few values, or else at those nearest its median and outer deciles.
    fn along(values: Vec<f64>, seen: &Distribution) -> Self {
        let nearest = |share: f64| {
            let gap = |value: &f64| (value - seen.quantile(share)).abs();
            values.iter().copied().min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        let mut held: Vec<_> = if values.len() <= 5 {
            values.clone()
        } else {
            [0.1, 0.5, 0.9].into_iter().filter_map(nearest).collect()
        };
        held.dedup();
        Self { values, is_scale: true, held, withholds: false }
    }
}

/// Multiples of 1, 2 or 5 times a power of ten, which is at least `finest`.
pub fn round_numbers(low: f64, high: f64, finest: i32) -> Vec<f64> {
    let rough = ((high - low) / STEPS).max(10f64.powi(finest));
    let power = rough.log10().floor() as i32;
    let steps = [1.0, 2.0, 5.0].map(|multiple| multiple * 10f64.powi(power));
    let step = steps.into_iter().find(|&step| step >= rough).unwrap_or(10f64.powi(power + 1));
    // Division leaves 0.3 / 0.1 just under 3.
    let [first, last] = [(low / step + 1e-9).floor(), (high / step - 1e-9).ceil()];
    let multiples = (0..=2 * STEPS as u32).map(|count| first + f64::from(count));
    multiples
        .take_while(|&count| count <= last)
        .map(|count| rounded_to(count * step, power))
        .collect()
}
