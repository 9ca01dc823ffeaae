//! Whom a table is of, and which units its laboratory uses. One column's values often cannot show that.

use super::name::Name;
use super::scales::{self, Verdict};
use super::survey::Seen;
use crate::schema::measure::{Measure, Scale};
use crate::schema::{Feature, unit};

/// In years. The table's ranges are an adult's.
pub const ADULT: f64 = 16.0;
/// Laboratories that report one test in it report nearly all such tests so.
const CONVENTIONAL: &str = "mg/dL";

/// With the default, nothing is known.
#[derive(Clone, Copy, Default)]
pub struct Population {
    /// Some column is a child's or a newborn's.
    pub may_be_young: bool,
    pub is_adult: bool,
    /// Whether its tests are in mmol/L and the like, if all those that show it agree.
    is_si: Option<bool>,
    is_in_inches: bool,
}

impl Population {
    pub fn of(features: &[Feature], seen: &[Seen]) -> Self {
        let mut own = Self::default();
        let mut systems = Vec::new();
        let mut has_gestation = false;
        for (feature, seen) in features.iter().zip(seen) {
            let name = Name::read(&feature.name);
            let [candidate] = name.candidates[..] else { continue };
            let measure = candidate.measure;
            if !candidate.is_sure || name.log.is_some() || name.is_rescaled || name.is_past {
                continue;
            }
            has_gestation |= measure.label == "Gestational age";
            own.may_be_young |=
                measure.label == "Birth weight" || measure.label.starts_with("Apgar");
            let is_telling =
                matches!(measure.label, "Age" | "Weight" | "Height") || is_of_two_systems(measure);
            let is_measured = || scales::contradiction(measure, seen, false).is_none();
            if !is_telling || !feature.is_numeric() || !is_measured() || seen.is_near_zero() {
                continue;
            }
            let Some(middle) = seen.middle(false) else { continue };
            match measure.label {
                "Age" => {
                    let years = in_years(middle, name.unit);
                    own.may_be_young |= years < ADULT;
                    own.is_adult |= years >= ADULT && !scales::may_be_months(seen);
                }
                // Whether in kilograms, pounds or grams.
                "Weight" => {
                    own.may_be_young |= middle < 40.0 || (500.0..6000.0).contains(&middle);
                    own.is_adult |= (45.0..500.0).contains(&middle);
                }
                "Height" => {
                    let is_short = |range: std::ops::Range<f64>| range.contains(&middle);
                    own.may_be_young |=
                        [0.3..1.4, 25.0..55.0, 80.0..140.0].map(is_short).contains(&true);
                    own.is_in_inches |= (55.0..80.0).contains(&middle);
                }
                _ => {
                    if let Verdict::In(scale) = scales::verdict(measure, seen, Self::default()) {
                        systems.extend(scale.unit.map(unit::is_by_amount));
                    }
                }
            }
        }
        own.may_be_young |= has_gestation && !own.is_adult;
        own.is_adult &= !own.may_be_young;
        own.is_si = systems.first().copied().filter(|first| systems.iter().all(|own| own == first));
        own
    }

    /// Whether the other columns are in units that go with this one.
    pub fn favours(self, measure: &Measure, scale: &Scale) -> bool {
        let Some(unit) = scale.unit.filter(|_| !self.may_be_young) else { return false };
        match unit {
            "[lb_av]" => self.is_in_inches,
            _ => is_of_two_systems(measure) && self.is_si == Some(unit::is_by_amount(unit)),
        }
    }
}

/// An age with no unit is taken for years.
pub fn in_years(age: f64, unit: Option<&str>) -> f64 {
    age / match unit {
        Some("h") => 8766.0,
        Some("d") => 365.25,
        Some("wk") => 52.0,
        Some("mo") => 12.0,
        _ => 1.0,
    }
}

fn is_of_two_systems(measure: &Measure) -> bool {
    let is_by_amount = |scale: &Scale| scale.unit.is_some_and(unit::is_by_amount);
    matches!(&measure.scales()[..], [first, second] if first.unit == Some(CONVENTIONAL) && is_by_amount(second))
}
