//! The few measures that the input check knows by name.

use crate::schema::unit::Conversion;
use crate::schema::{Feature, PatientField, Schema};

pub const OLDEST_AGE: f64 = 130.0;

struct Pressure {
    loinc: &'static str,
    names: &'static [&'static str],
    /// These need a word of [`PRESSURE`] beside them: a heart's diastolic volume is the larger one.
    phases: &'static [&'static str],
}

const SYSTOLIC: Pressure = Pressure {
    loinc: "8480-6",
    names: &["sbp", "sysbp", "bpsys", "systolicbp"],
    phases: &["systolic", "sys", "syst", "hi"],
};
const DIASTOLIC: Pressure = Pressure {
    loinc: "8462-4",
    names: &["dbp", "diabp", "diasbp", "bpdia", "bpdias", "diastolicbp"],
    phases: &["diastolic", "dia", "dias", "diast", "lo"],
};
const PRESSURE: [&str; 5] = ["bp", "pressure", "ap", "nibp", "abp"];

/// `SystolicBP_2` has `systolic`, `bp` and `2`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        let is_break = (previous.is_lowercase() && c.is_uppercase())
            || (previous.is_alphabetic() && c.is_numeric());
        spaced.extend(is_break.then_some(' '));
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether nothing shows a feature to be in a unit other than `unit`.
fn is_in(feature: &Feature, unit: &str) -> bool {
    let is_same = |own: &str| Conversion::between(own, unit, None).is_some_and(|c| !c.changes());
    feature.card.unit.as_deref().is_none_or(is_same)
}

/// The most that any patient has, for the measures that are written in one unit everywhere.
pub fn ceiling(feature: &Feature) -> Option<f64> {
    if is_age(feature) {
        return Some(OLDEST_AGE);
    }
    let name = words(&feature.name).concat();
    let (unit, most) = match name.as_str() {
        "bmi" | "bodymassindex" => ("kg/m2", 200.0),
        "heartrate" | "pulse" | "pulserate" => ("/min", 400.0),
        name if SYSTOLIC.names.contains(&name) || DIASTOLIC.names.contains(&name) => {
            ("mm[Hg]", 400.0)
        }
        _ => return None,
    };
    is_in(feature, unit).then_some(most)
}

/// Whether a value is one that a patient can have of a measure that is known by name, so that it
/// is no slip.
pub fn is_plain(feature: &Feature, value: f64) -> bool {
    ceiling(feature).is_some_and(|most| value <= most)
}

/// An age that nothing shows to be in a unit other than years.
pub fn is_age(feature: &Feature) -> bool {
    let says_age = |name: &str| {
        matches!(
            words(name).iter().map(String::as_str).collect::<Vec<_>>()[..],
            ["age" | "edad"]
                | ["age", "years" | "yr" | "yrs" | "y"]
                | ["age", "at", ..]
                | ["patient" | "pt" | "anchor" | "admission", "age"]
        )
    };
    // A label alone may stand over a column of days.
    let is_labelled = feature.card.unit.is_some() && says_age(feature.own_label());
    let is_named = says_age(&feature.name) || is_labelled;
    (is_named || feature.card.patient == Some(PatientField::Age)) && is_in(feature, "a")
}

impl Schema {
    /// Each systolic pressure, with the diastolic of the same reading.
    pub fn pressure_pairs(&self) -> Vec<[usize; 2]> {
        let systolic = pressures(self, &SYSTOLIC);
        let diastolic = pressures(self, &DIASTOLIC);
        let pair = |(top, reading): &(usize, Vec<String>)| {
            let (bottom, _) = diastolic.iter().find(|(_, other)| other == reading)?;
            Some([*top, *bottom])
        };
        match (coded(self, &SYSTOLIC), coded(self, &DIASTOLIC)) {
            (Some(top), Some(bottom)) => vec![[top, bottom]],
            _ => systolic.iter().filter_map(pair).collect(),
        }
    }
}

/// The only feature that the card gives this pressure's code.
fn coded(schema: &Schema, pressure: &Pressure) -> Option<usize> {
    let has_code = |&f: &usize| schema.features[f].card.loinc.iter().any(|c| c == pressure.loinc);
    let mut found = schema.used().filter(has_code);
    found.next().filter(|_| found.next().is_none())
}

/// The features that are named as this pressure, each with the words that tell its reading.
fn pressures(schema: &Schema, pressure: &Pressure) -> Vec<(usize, Vec<String>)> {
    let reading = |index: usize| {
        let mut words = words(&schema.features[index].name);
        let is_pressure = words.len() == 1 || words.iter().any(|word| PRESSURE.contains(&&**word));
        let place = words.iter().position(|word| {
            pressure.names.contains(&&**word) || (is_pressure && pressure.phases.contains(&&**word))
        })?;
        words.remove(place);
        schema.features[index].is_numeric().then_some((index, words))
    };
    schema.used().filter_map(reading).collect()
}
