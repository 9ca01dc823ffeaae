//! From one unit to another, or the reason why not.

use super::parse::{BODY_SURFACE, Kind, Unit, Written};
use crate::format::number;
use crate::schema::measure::Analyte;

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

#[derive(Debug, Clone, PartialEq)]
pub enum Mismatch {
    /// They are known to measure different things.
    Different,
    /// They may be one unit, but the text does not show it.
    Unknown,
    /// They convert, unless these words of the record's unit make it another.
    Qualified { words: Vec<String>, conversion: Conversion },
}

/// `value * factor + offset`
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Conversion {
    factor: f64,
    offset: f64,
}

/// What each side of a conversion is of. They differ only between urea and its nitrogen.
#[derive(Clone, Copy)]
struct Analytes<'a> {
    source: Option<&'a Analyte>,
    target: Option<&'a Analyte>,
}

impl Conversion {
    pub const NONE: Self = Self { factor: 1.0, offset: 0.0 };

    /// HbA1c's master equation, from the IFCC's scale.
    const TO_NGSP: Self = Self { factor: 0.09148, offset: 2.152 };
    const FROM_NGSP: Self = Self {
        factor: 1.0 / Self::TO_NGSP.factor,
        offset: -Self::TO_NGSP.offset / Self::TO_NGSP.factor,
    };

    /// `None` unless it is certain.
    pub fn between(from: &str, to: &str, analyte: Option<&Analyte>) -> Option<Self> {
        Self::find(from, to, analyte).ok()
    }

    /// `analyte` is what `to` is of. A qualifier of `from` may name another, as in `mg/dL{urea}`.
    pub fn find(from: &str, to: &str, analyte: Option<&Analyte>) -> Result<Self, Mismatch> {
        if from == super::spelled(to) {
            return Ok(Self::NONE);
        }
        let wanted = Written::new(to);
        let from = &*with_braces(from, &wanted);
        let given = Written::new(from);
        if given.qualifiers.oppose(&wanted.qualifiers) {
            return Err(Mismatch::Different);
        }
        let mut source = analyte;
        let mut words = Vec::new();
        for word in given.qualifiers.words().filter(|word| !wanted.qualifiers.has(word)) {
            match Analyte::named(word).zip(analyte) {
                Some((named, own)) if named.is_form_of(own) => source = Some(named),
                Some(_) => return Err(Mismatch::Different),
                None => words.push(word.to_owned()),
            }
        }
        let conversion = if given.plain == wanted.plain && source == analyte {
            Self::NONE
        } else {
            Self::by_size(from, to, Analytes { source, target: analyte })?
        };
        // "mil" is a million in English and a thousand in Spanish.
        if given.plain.starts_with("mil/") && conversion.changes() {
            return Err(Mismatch::Unknown);
        }
        // A change of unit adds to a logarithm, and does not multiply it.
        if given.qualifiers.has("log") && conversion.changes() {
            return Err(Mismatch::Different);
        }
        if words.is_empty() {
            Ok(conversion)
        } else {
            Err(Mismatch::Qualified { words, conversion })
        }
    }

    fn by_size(from: &str, to: &str, analytes: Analytes) -> Result<Self, Mismatch> {
        let target = Unit::parse(to).ok_or(Mismatch::Unknown)?;
        let plain = Written::new(from).plain;
        let is_hba1c = analytes.target.is_some_and(|analyte| analyte.name == "hba1c");
        match (plain.as_str(), Written::new(to).plain.as_str()) {
            ("mmol/mol", "%") if is_hba1c => return Ok(Self::TO_NGSP),
            ("%", "mmol/mol") if is_hba1c => return Ok(Self::FROM_NGSP),
            ("%", "1") => return Ok(Self { factor: 0.01, offset: 0.0 }),
            ("l/l", "1") => return Ok(Self::NONE),
            _ => {}
        }
        let source = Unit::parse(disambiguated(from, &plain, &target)).ok_or(Mismatch::Unknown)?;
        if source.kinds[1..] != target.kinds[1..] {
            // Laboratories often leave the body surface off an eGFR, but a clearance really has none.
            let is_shortened = target.kinds.split_last() == Some((&Kind::Area, &source.kinds))
                && (source.size / BODY_SURFACE / target.size - 1.0).abs() < 1e-9;
            return Err(if is_shortened { Mismatch::Unknown } else { Mismatch::Different });
        }
        let conversion = Self {
            factor: source.size * bridge(&source, &target, analytes)? / target.size,
            offset: (source.zero - target.zero) / target.size,
        };
        let is_none = (conversion.factor - 1.0).abs() < 1e-12 && conversion.offset == 0.0;
        Ok(if is_none { Self::NONE } else { conversion })
    }

    /// From each unit that a bare number, meant for `unit`, might really be in.
    pub fn rivals(unit: &str, analyte: Option<&Analyte>) -> Vec<(&'static str, Self)> {
        let is_same = |other: &&str| Self::between(other, unit, None) == Some(Self::NONE);
        let general = RIVALS.into_iter().filter(|rivals| rivals.iter().any(is_same)).flatten();
        let candidates = analyte.into_iter().flat_map(|analyte| &analyte.usual).chain(general);
        let with_conversion = |&rival: &&'static str| {
            let conversion = Self::between(rival, unit, analyte)?;
            conversion.changes().then_some((rival, conversion))
        };
        candidates.filter_map(with_conversion).collect()
    }

    pub fn changes(self) -> bool {
        self != Self::NONE
    }

    /// Rounded to 12 digits, so that 101.3 °F is 38.5 °C and not a hair under a threshold there.
    pub fn apply(self, value: f64) -> f64 {
        if !self.changes() {
            return value;
        }
        let converted = value * self.factor + self.offset;
        number::rounded(converted, 12).parse().unwrap_or(converted)
    }
}

/// What the model's unit has in braces may come without them: "drinks/week".
fn with_braces(from: &str, wanted: &Written) -> String {
    let mut text = from.to_owned();
    for word in wanted.qualifiers.words() {
        if !text.contains('{') {
            text = text.replacen(&format!("{word}s"), &format!("{{{word}}}"), 1);
        }
    }
    text
}

/// The UCUM code of a spelling that only its case or the model's unit makes plain.
fn disambiguated<'a>(from: &'a str, plain: &str, target: &Unit) -> &'a str {
    let is_count = target.kinds == [Kind::Count, Kind::Volume];
    match (from, plain) {
        // Giga, tera and million, for cells.
        (_, "g/l" | "gpt/l") if is_count => "10*9/L",
        (_, "t/l" | "tpt/l" | "m/ul" | "m/mm3" | "m/cumm") if is_count => "10*12/L",
        // Only case tells millimolar from millimetres.
        ("mM", _) => "mmol/L",
        ("µM" | "μM" | "uM", _) => "umol/L",
        _ => from,
    }
}

/// The factor between what two units measure, such as from grams to moles. Their divisors agree.
fn bridge(source: &Unit, target: &Unit, analytes: Analytes) -> Result<f64, Mismatch> {
    let kinds = [source.kinds[0], target.kinds[0]];
    if kinds[0] == kinds[1] && analytes.source == analytes.target {
        return Ok(1.0);
    }
    // Only a concentration or a rate is certainly of the analyte itself.
    let is_of_analyte = matches!(source.kinds.get(1), Some(Kind::Volume | Kind::Time));
    let moles = |kind, analyte: Option<&Analyte>| match (kind, analyte.filter(|_| is_of_analyte)) {
        (Kind::Amount, _) => Some(1.0),
        (Kind::Mass, analyte) => analyte?.grams_per_mole.map(|grams| 1.0 / grams),
        (Kind::Charge, analyte) => analyte?.charge.map(|charge| 1.0 / charge),
        _ => None,
    };
    // Equivalents and moles are equal for an ion with one charge.
    let may_be_equal = kinds.contains(&Kind::Charge)
        && kinds.contains(&Kind::Amount)
        && source.size == target.size;
    match moles(kinds[0], analytes.source).zip(moles(kinds[1], analytes.target)) {
        Some((from, to)) => Ok(from / to),
        None if may_be_equal => Err(Mismatch::Unknown),
        None => Err(Mismatch::Different),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(value: f64, from: &str, to: &str, analyte: &str) -> Option<f64> {
        Conversion::between(from, to, Analyte::named(analyte))
            .map(|conversion| conversion.apply(value))
    }

    /// The factors are those of the table cited in docs/units.md.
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
