//! Units: their usual spelling, and conversion between them.

mod analyte;
mod parse;

pub use analyte::{Analyte, is_specimen};

use crate::format::number;
use parse::{Kind, Unit};

const SPELLINGS: [(&str, &str); 19] = [
    ("1", ""),
    ("a", "years"),
    ("mo", "months"),
    ("wk", "weeks"),
    ("d", "days"),
    ("h", "hours"),
    ("Cel", "°C"),
    ("[degF]", "°F"),
    ("[pH]", ""),
    ("[lb_av]", "lb"),
    ("[in_i]", "in"),
    ("kg/m2", "kg/m²"),
    ("10*3/uL", "×10³/µL"),
    ("10*6/uL", "×10⁶/µL"),
    ("10*9/L", "×10⁹/L"),
    ("10*12/L", "×10¹²/L"),
    ("meq/L", "mEq/L"),
    ("mL/d", "mL/day"),
    ("mL/min/{1.73_m2}", "mL/min/1.73 m²"),
];

/// Units that are mistaken for one another when a value comes without one.
const RIVALS: [&[&str]; 7] = [
    &["Cel", "[degF]"],
    &["kg", "[lb_av]", "g"],
    &["cm", "m", "[in_i]"],
    &["g/dL", "g/L"],
    &["mg/dL", "mg/L"],
    &["mm[Hg]", "kPa"],
    &["10*9/L", "/uL"],
];

/// A UCUM code in the spelling that clinicians use.
pub fn spelled(code: &str) -> String {
    if let Some((_, spelling)) = SPELLINGS.iter().find(|(known, _)| *known == code) {
        return (*spelling).to_owned();
    }
    let atom = |atom: &str| match atom {
        "umol" | "ug" | "uL" | "um" | "uIU" => atom.replacen('u', "µ", 1),
        _ => atom.to_owned(),
    };
    code.replace(['[', ']', '{', '}'], "").split('/').map(atom).collect::<Vec<_>>().join("/")
}

pub fn is_unit(text: &str) -> bool {
    Unit::parse(text).is_some()
}

/// Whether clinics differ in the unit that they use for such a quantity. Years and rates they do not.
pub fn varies_by_clinic(text: &str) -> bool {
    Unit::parse(text).is_some_and(|unit| match unit.kinds[0] {
        Kind::Mass => unit.kinds.last() != Some(&Kind::Area),
        Kind::Amount | Kind::Charge | Kind::Temperature | Kind::Length => true,
        Kind::Pressure => unit.size == 1.0,
        Kind::Count => unit.kinds.last() == Some(&Kind::Volume),
        _ => false,
    })
}

/// `value * factor + offset`
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Conversion {
    factor: f64,
    offset: f64,
}

impl Conversion {
    pub const NONE: Self = Self { factor: 1.0, offset: 0.0 };

    /// HbA1c's master equation, from the IFCC's scale.
    const TO_NGSP: Self = Self { factor: 0.09148, offset: 2.152 };

    /// `None` when the two do not measure the same thing, or an analyte is needed and not known.
    pub fn between(from: &str, to: &str, analyte: Option<&Analyte>) -> Option<Self> {
        // A D-dimer in one of these is about twice what it is in the other.
        let assay = |unit: &str| {
            ["feu", "ddu"].into_iter().find(|assay| unit.to_lowercase().contains(assay))
        };
        if assay(from).zip(assay(to)).is_some_and(|(from, to)| from != to) {
            return None;
        }
        let (plain, wanted) = (parse::normalised(from), parse::normalised(to));
        let is_count = Unit::parse(to).is_some_and(|to| to.kinds == [Kind::Count, Kind::Volume]);
        let is_hba1c = analyte.is_some_and(|analyte| analyte.names[0] == "hba1c");
        let from = match (plain.as_str(), wanted.as_str()) {
            _ if plain == wanted => return Some(Self::NONE),
            ("mmol/mol", "%") if is_hba1c => return Some(Self::TO_NGSP),
            ("%", "mmol/mol") if is_hba1c => {
                return Some(Self {
                    factor: 1.0 / Self::TO_NGSP.factor,
                    offset: -Self::TO_NGSP.offset / Self::TO_NGSP.factor,
                });
            }
            ("%", "1") => return Some(Self { factor: 0.01, offset: 0.0 }),
            // Giga, tera and million, for cells.
            ("g/l", _) if is_count => "10*9/L",
            ("t/l" | "m/ul", _) if is_count => "10*12/L",
            _ => from,
        };
        let (from, to) = (Unit::parse(from)?, Unit::parse(to)?);
        if from.kinds[1..] != to.kinds[1..] {
            return None;
        }
        // Only a concentration or a rate is certainly of the analyte itself.
        let analyte =
            analyte.filter(|_| matches!(from.kinds.get(1), Some(Kind::Volume | Kind::Time)));
        let moles = |kind| match kind {
            Kind::Amount => Some(1.0),
            Kind::Mass => analyte?.grams_per_mole.map(|grams| 1.0 / grams),
            Kind::Charge => analyte?.charge.map(|charge| 1.0 / charge),
            _ => None,
        };
        let bridge = if from.kinds[0] == to.kinds[0] {
            1.0
        } else {
            moles(from.kinds[0])? / moles(to.kinds[0])?
        };
        let conversion =
            Self { factor: from.size * bridge / to.size, offset: (from.zero - to.zero) / to.size };
        Some(if (conversion.factor - 1.0).abs() < 1e-12 && conversion.offset == 0.0 {
            Self::NONE
        } else {
            conversion
        })
    }

    /// From each unit that a bare number, meant for `unit`, might really be in.
    pub fn rivals(unit: &str, analyte: Option<&Analyte>) -> Vec<(&'static str, Self)> {
        let is_same = |other: &&str| Self::between(other, unit, None) == Some(Self::NONE);
        let general = RIVALS.into_iter().filter(|rivals| rivals.iter().any(is_same)).flatten();
        let candidates = analyte.into_iter().flat_map(|analyte| &analyte.usual).chain(general);
        candidates
            .filter_map(|&rival| {
                Some((rival, Self::between(rival, unit, analyte).filter(|c| c.changes())?))
            })
            .collect()
    }

    pub fn changes(self) -> bool {
        self != Self::NONE
    }

    /// Rounded to 12 digits, so that 101.3 °F is 38.5 °C and not a hair under a threshold there.
    pub fn apply(self, value: f64) -> f64 {
        let converted = value * self.factor + self.offset;
        if self.changes() {
            number::rounded(converted, 12).parse().unwrap_or(converted)
        } else {
            value
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(value: f64, from: &str, to: &str, analyte: &str) -> Option<f64> {
        Conversion::between(from, to, Analyte::named(analyte))
            .map(|conversion| conversion.apply(value))
    }

    #[test]
    fn codes_get_their_usual_spelling() {
        let spelled = ["mm[Hg]", "umol/L", "{beats}/min", "Cel", "mg/dL"].map(spelled);
        assert_eq!(spelled, ["mmHg", "µmol/L", "beats/min", "°C", "mg/dL"]);
    }

    /// The factors are those of the table cited in docs/records.md.
    #[test]
    fn molar_masses_give_the_published_factors() {
        for (analyte, unit, factor) in [
            ("bilirubin", "µmol/L", 17.10),
            ("calcium", "mmol/L", 0.2495),
            ("cholesterol", "mmol/L", 0.02586),
            ("creatinine", "μmol/l", 88.4),
            ("glucose", "mmol/L", 0.05551),
            ("phosphate", "mmol/L", 0.3229),
            ("triglycerides", "mmol/L", 0.01129),
            ("urea", "mmol/L", 0.1665),
            ("urea nitrogen", "mmol/L", 0.3570),
            ("uric acid", "umol/L", 59.48),
        ] {
            let ratio = convert(1.0, "mg/dL", unit, analyte).unwrap() / factor;
            assert!((ratio - 1.0).abs() < 5e-4, "{analyte}: {ratio}");
        }
    }

    #[test]
    fn hba1c_converts_by_the_master_equation() {
        assert_eq!(
            convert(53.0, "mmol/mol", "%", "HbA1c").map(|percent| (10.0 * percent).round()),
            Some(70.0)
        );
        assert_eq!(convert(6.5, "%", "mmol/mol", "HbA1c").map(f64::round), Some(48.0));
    }

    #[test]
    fn exact_conversions_are_exact() {
        for (value, from, to, expected) in [
            (101.3, "°F", "Cel", 38.5),
            (35.0, "g/L", "g/dL", 3.5),
            (7500.0, "/µL", "10*9/L", 7.5),
            (7.5, "K/uL", "x10^9/L", 7.5),
            (18.0, "months", "a", 1.5),
            (70.0, "in", "cm", 177.8),
            (80.0, "bpm", "{beats}/min", 80.0),
            (140.0, "mEq/L", "mmol/L", 140.0),
            (7.5, "G/L", "10*3/uL", 7.5),
            (7500.0, "/cumm", "10*9/L", 7.5),
            (4.5, "M/uL", "10*12/L", 4.5),
            (0.42, "L/L", "%", 42.0),
            (500.0, "micromol/L", "mmol/L", 0.5),
            (500.0, "\u{fffd}mol/L", "mmol/L", 0.5),
            (101.3, "\u{fffd}F", "Cel", 38.5),
            (60.0, "ml/min/1,73m2", "mL/min/{1.73_m2}", 60.0),
        ] {
            assert_eq!(convert(value, from, to, "sodium"), Some(expected), "{from}");
        }
    }

    #[test]
    fn different_quantities_are_not_converted() {
        for (from, to) in [
            ("mmol/L", "mg/dL"),
            ("mmol/mol", "%"),
            ("ng/mL{DDU}", "ng/mL{FEU}"),
            ("mg/g", "mg/mmol"),
            ("kg", "cm"),
            ("furlongs", "cm"),
            ("mEq/L", "mmol/L"),
        ] {
            assert_eq!(convert(1.0, from, to, ""), None, "{from}");
        }
        assert_eq!(convert(1.0, "mg/g", "mmol/g", "creatinine"), None);
    }
}
