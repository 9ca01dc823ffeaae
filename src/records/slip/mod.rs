//! What a patient may have meant by an answer that cannot be used. The page words it, in their language.

mod spelling;

use serde::Serialize;
use tsify::Tsify;

use super::Records;
use super::check::{CheckCause, is_age};
use super::finding::{Cause, CellCause};
use super::text::split_unit;
use crate::format::{half_width, number};
use crate::schema::Feature;
use crate::schema::measure::Measure;
use crate::schema::unit::{self, Conversion};
use spelling::Spelling;

/// A converted limit is given to this many digits, of which at most two are decimals.
const LIMIT_DIGITS: f64 = 3.0;

/// One answer to look at again.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Slip {
    pub feature: usize,
    pub fault: SlipFault,
    /// Each a feature and the cell that was probably meant. Nothing uses them until they are accepted.
    pub meant: Vec<(usize, String)>,
}

type Meant = Vec<(usize, String)>;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum SlipFault {
    /// Outside these, in the unit of the answer.
    Range {
        low: f64,
        high: f64,
        unit: String,
    },
    /// It can be read, but would be far more usual in another unit.
    UnitInDoubt,
    /// Its unit cannot be converted.
    Unit,
    NotANumber,
    /// A bound, or a span.
    NotOneNumber,
    /// In place of an age.
    Date,
    Feet {
        feet: f64,
        inches: f64,
    },
    Stones {
        stones: f64,
        pounds: f64,
    },
    /// "120/80" in one field.
    BothPressures,
    SwappedPressures,
    /// No measurement that the model can use.
    Unlikely,
    /// Not among the model's categories.
    Unlisted,
}

impl Records {
    /// Those of a patient who was typed. Gaps, and rules between answers, are left to the form.
    pub fn slips(&self) -> Vec<Slip> {
        if self.origins.first().is_none_or(|origin| origin.number.is_some()) {
            return Vec::new();
        }
        let awaiting = self.awaiting_causes();
        let slip = |(index, text): (usize, &String)| {
            let feature = &self.schema.features[index];
            let found = self.blocking(0).find(|finding| finding.feature == Some(index));
            let cause = found.map(|finding| &finding.cause).or(awaiting[index].as_ref());
            let (fault, meant) = Answer { patient: self, index, feature, text }.fault(cause)?;
            Some(Slip { feature: index, fault, meant })
        };
        let cells = self.cells(0);
        cells.iter().enumerate().filter(|(_, text)| !text.is_empty()).filter_map(slip).collect()
    }
}

struct Answer<'a> {
    patient: &'a Records,
    index: usize,
    feature: &'a Feature,
    text: &'a str,
}

impl Answer<'_> {
    fn fault(&self, cause: Option<&Cause>) -> Option<(SlipFault, Meant)> {
        let Some(cause) = cause else { return self.doubt() };
        if !self.feature.is_numeric() {
            return Some((SlipFault::Unlisted, Vec::new()));
        }
        let is_swapped = matches!(cause, Cause::Check(CheckCause::SwappedPressures { .. }));
        if is_swapped && self.in_centimetres_of_mercury().is_none() {
            return Some((SlipFault::SwappedPressures, self.swapped().unwrap_or_default()));
        }
        let text = half_width(self.text);
        let spelling = Spelling::new(&text);
        if let Some(found) = self.in_another_form(&spelling) {
            return Some(found);
        }
        Some(match cause {
            Cause::Check(CheckCause::LikelyWrongUnit { unit, .. }) => {
                let cell = format!("{} {}", self.text, unit::spelled(unit));
                (SlipFault::UnitInDoubt, vec![(self.index, cell)])
            }
            Cause::Cell { cause: CellCause::Impossible { .. }, .. } => {
                let mut ranges = [self.usual(), self.feature.possible()].into_iter().flatten();
                let meant = ranges.find_map(|range| self.in_another_unit(range));
                (self.range().unwrap_or(SlipFault::Unlikely), meant.unwrap_or_default())
            }
            Cause::Cell {
                cause: CellCause::TooLarge | CellCause::BelowDomain | CellCause::AboveDomain,
                ..
            } => (self.range().unwrap_or(SlipFault::Unlikely), Vec::new()),
            Cause::Cell { .. } => self.unread(&spelling),
            _ => (SlipFault::Unlikely, Vec::new()),
        })
    }

    /// 180 kg is possible, and so passes the input check. It is far more often 180 lb.
    fn doubt(&self) -> Option<(SlipFault, Meant)> {
        if self.feature.card.unit.is_none() || self.patient.has_unit[(0, self.index)] {
            return None;
        }
        let usual @ [low, high] = self.usual()?;
        if (low..=high).contains(&self.patient.value(0, self.index)) {
            return None;
        }
        let meant = self.in_centimetres_of_mercury().or_else(|| self.in_another_unit(usual))?;
        Some((SlipFault::UnitInDoubt, meant))
    }

    /// A date, feet and inches, stones, or a whole reading of blood pressure.
    fn in_another_form(&self, spelling: &Spelling) -> Option<(SlipFault, Meant)> {
        if is_age(self.feature) && spelling.is_date() {
            return Some((SlipFault::Date, Vec::new()));
        }
        let measure = Measure::of(self.feature).map(|measure| measure.label).unwrap_or_default();
        let amount = |value: f64, unit: &str| self.readable(format!("{value} {unit}"));
        let feet = || {
            let [feet, inches] = spelling.feet(measure == "Height")?;
            Some((SlipFault::Feet { feet, inches }, amount(12.0 * feet + inches, "in")?))
        };
        let stones = || {
            let [stones, pounds] = spelling.stones()?;
            Some((SlipFault::Stones { stones, pounds }, amount(14.0 * stones + pounds, "lb")?))
        };
        let named = || {
            let (value, unit) = spelling.in_everyday_unit()?;
            Some((SlipFault::NotANumber, amount(value, unit)?))
        };
        let pressures = || Some((SlipFault::BothPressures, self.reading(spelling, measure)?));
        let shortened = || {
            let meant = self.in_centimetres_of_mercury()?;
            Some((self.range().unwrap_or(SlipFault::UnitInDoubt), meant))
        };
        feet().or_else(stones).or_else(named).or_else(pressures).or_else(shortened)
    }

    /// Some countries say "14" for a pressure of 140. It must not be taken for 14 kPa, which is 105.
    fn in_centimetres_of_mercury(&self) -> Option<Meant> {
        let measure = Measure::of(self.feature)?.label;
        let value = Spelling::new(self.text).lone_number()?;
        let is_pressure = measure.starts_with("Systolic") || measure.starts_with("Diastolic");
        let is_in_mm = self.feature.unit().is_some_and(|unit| unit == "mmHg");
        if !is_pressure || !is_in_mm || !(4.0..30.0).contains(&value) {
            return None;
        }
        self.readable(number::exact((10.0 * value).round()))
    }

    /// Each number of "120/80" for its own field, if the model has that.
    fn reading(&self, spelling: &Spelling, measure: &str) -> Option<Meant> {
        let numbers = spelling.pressures()?;
        let fields = match self.pair() {
            Some(pair) => pair.map(Some),
            None => {
                ["Systolic", "Diastolic"].map(|own| measure.starts_with(own).then_some(self.index))
            }
        };
        let cells = fields.into_iter().zip(numbers);
        let meant: Meant =
            cells.filter_map(|(own, value)| Some((own?, number::exact(value)))).collect();
        let is_sound = meant.iter().all(|(own, cell)| self.read(*own, cell).is_some());
        (is_sound && !meant.is_empty()).then_some(meant)
    }

    fn pair(&self) -> Option<[usize; 2]> {
        self.patient.schema.pressure_pairs().into_iter().find(|pair| pair.contains(&self.index))
    }

    fn swapped(&self) -> Option<Meant> {
        let [top, bottom] = self.pair()?;
        Some(vec![(top, self.patient.cell(0, bottom)), (bottom, self.patient.cell(0, top))])
    }

    fn unread(&self, spelling: &Spelling) -> (SlipFault, Meant) {
        let has_unit = split_unit(self.text).is_some_and(|(_, own)| unit::is_unit(own));
        if has_unit && self.feature.card.unit.is_some() {
            (SlipFault::Unit, Vec::new())
        } else if spelling.is_span() {
            (SlipFault::NotOneNumber, Vec::new())
        } else {
            let meant =
                spelling.lone_number().and_then(|value| self.readable(number::exact(value)));
            (SlipFault::NotANumber, meant.unwrap_or_default())
        }
    }

    fn range(&self) -> Option<SlipFault> {
        let [low, high] = self.feature.possible()?;
        let converted = || {
            let (_, unit) = split_unit(self.text)?;
            let own = self.feature.card.unit.as_deref()?;
            let to =
                Conversion::between(own, unit, self.feature.analyte()).filter(|to| to.changes())?;
            Some(SlipFault::Range {
                low: limit(to.apply(low), f64::ceil),
                high: limit(to.apply(high), f64::floor),
                unit: unit.to_owned(),
            })
        };
        let unit = self.feature.unit().unwrap_or_default();
        converted().or(Some(SlipFault::Range { low, high, unit }))
    }

    /// The same number in another of the form's units, which puts it in a range.
    fn in_another_unit(&self, [low, high]: [f64; 2]) -> Option<Meant> {
        let amount = split_unit(self.text).map_or(self.text, |(amount, _)| amount);
        let fits = |cell: &String| {
            self.read(self.index, cell).is_some_and(|own| (low..=high).contains(&own))
        };
        let units = self.feature.patients_units();
        let cell = units.iter().map(|unit| format!("{amount} {unit}")).find(fits)?;
        Some(vec![(self.index, cell)])
    }

    /// Where nearly all patients lie: the cohort's, or else those of most studies.
    fn usual(&self) -> Option<[f64; 2]> {
        let typical = || Some(Measure::scale_of(self.feature)?.typical);
        self.patient.norms.seen_range(self.index).or_else(typical)
    }

    fn readable(&self, cell: String) -> Option<Meant> {
        self.read(self.index, &cell)?;
        Some(vec![(self.index, cell)])
    }

    fn read(&self, feature: usize, cell: &str) -> Option<f64> {
        Records::typed_value(&self.patient.schema, feature, cell).ok().filter(|own| !own.is_nan())
    }
}

/// `inwards` rounds it, so that the limit which is told is itself accepted.
fn limit(value: f64, inwards: fn(f64) -> f64) -> f64 {
    let whole_digits = value.abs().log10().floor() + 1.0;
    let places = (LIMIT_DIGITS - whole_digits).clamp(0.0, 2.0);
    let power = 10f64.powf(places);
    inwards(value * power) / power
}
