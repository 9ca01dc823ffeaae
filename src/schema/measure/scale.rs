//! A measure's ranges in each of its units.

use super::{Analyte, Measure};
use crate::schema::unit::Conversion;

/// A measure in one unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale<'a> {
    /// A UCUM code. A score or a count may have none.
    pub unit: Option<&'a str>,
    /// Wide enough for intensive care.
    pub possible: [f64; 2],
    /// For a healthy adult of either sex.
    pub normal: Option<[f64; 2]>,
    /// Where most patients of a study lie, and so nearly always its median.
    pub typical: [f64; 2],
    /// Where the median of an unusual cohort may lie, if that could pass for another unit.
    pub rare: Option<[f64; 2]>,
}

#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Ranges {
    pub possible: Option<[f64; 2]>,
    pub normal: Option<[f64; 2]>,
    pub typical: Option<[f64; 2]>,
    pub rare: Option<[f64; 2]>,
}

/// One of a row's units.
#[derive(Debug, Clone, Copy)]
pub(super) struct Listed {
    pub code: &'static str,
    /// How many of the first unit it is, where only this measure makes that so. Readers never use it.
    pub size: Option<f64>,
}

impl Measure {
    /// In each of its usual units, which all differ in size. Empty for a yes or no, or a category.
    pub fn scales(&self) -> Vec<Scale<'static>> {
        if self.units.is_empty() {
            return self.scale(None, &|value| value).into_iter().collect();
        }
        self.units.iter().filter_map(|unit| self.scale_in(unit.code)).collect()
    }

    /// In any unit that one of its own converts to, such as a data dictionary's.
    pub fn scale_in<'a>(&self, unit: &'a str) -> Option<Scale<'a>> {
        let analyte = Analyte::in_measure(self);
        let first = self.units.first()?;
        let mut bases =
            self.units.iter().filter(|own| own.size.is_some() || own.code == first.code);
        let stated = bases.clone().find(|own| own.code == unit).map(|own| (own, Conversion::NONE));
        let (base, conversion) = stated.or_else(|| {
            bases.find_map(|own| Some((own, Conversion::between(own.code, unit, analyte)?)))
        })?;
        self.scale(Some(unit), &|value| conversion.apply(value / base.size.unwrap_or(1.0)))
    }

    fn scale<'a>(&self, unit: Option<&'a str>, convert: &dyn Fn(f64) -> f64) -> Option<Scale<'a>> {
        let nearest = |range: [f64; 2]| range.map(|value| tidy(convert(value), f64::round));
        let [low, high] = self.ranges.possible?.map(convert);
        Some(Scale {
            unit,
            possible: [tidy(low, f64::floor), tidy(high, f64::ceil)],
            normal: self.ranges.normal.map(nearest),
            typical: nearest(self.ranges.typical?),
            rare: self.ranges.rare.map(nearest),
        })
    }
}

/// As a laboratory would print a limit: 3.9, 13.3, 53 or 115. One that is short already, such as 100.4, stays.
fn tidy(value: f64, round: fn(f64) -> f64) -> f64 {
    if value == 0.0 {
        return 0.0;
    }
    let to_digits = |digits: i32, round: fn(f64) -> f64| {
        let places = digits - 1 - value.abs().log10().floor() as i32;
        let power = 10f64.powi(places.abs());
        if places < 0 { round(value / power) * power } else { round(value * power) / power }
    };
    let size = value.abs();
    let short = to_digits(if size < 100.0 { 3 } else { 4 }, f64::round);
    if (short / value - 1.0).abs() < 1e-9 {
        short
    } else {
        to_digits(if size < 9.95 || (20.0..100.0).contains(&size) { 2 } else { 3 }, round)
    }
}
