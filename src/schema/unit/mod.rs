//! Units: their usual spelling, and conversion between them.

mod conversion;
mod parse;
mod qualifier;
mod usual;

pub use conversion::{Conversion, Mismatch};
use parse::{Kind, Unit, Written};
pub use usual::{nearest, usual};

use crate::words::{Number, Text, say};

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

/// The units whose usual spelling is a word, and so differs by language.
const WORDS: [&str; 5] = ["years", "months", "weeks", "days", "hours"];

/// A spelling as the reader has it, where it counts something by a word.
fn worded(unit: String) -> Text {
    let key = match unit.as_str() {
        "beats/min" => "beats",
        "breaths/min" => "breaths",
        "cigarettes/d" => "cigarettes",
        "drinks/wk" => "drinks",
        "mL/day" => "millilitres",
        _ => return Text::verbatim(unit),
    };
    say!(unit_rate, unit = key)
}

/// What a reader is told that a UCUM code is. It is empty for a pure number.
pub fn name(code: &str) -> Text {
    let unit = spelled(code);
    if WORDS.contains(&unit.as_str()) { say!(unit_of_time, unit) } else { worded(unit) }
}

/// `2.4 mg/dL`, `1 year`.
pub fn amount(number: Number, code: &str) -> Text {
    let unit = spelled(code);
    if WORDS.contains(&unit.as_str()) {
        let is_one = number.value == 1.0 && number.places == 0 && number.exponent.is_none();
        say!(unit_duration, number, unit, is_one)
    } else if unit.is_empty() {
        number.into()
    } else {
        say!(unit_amount, number, unit = worded(unit))
    }
}

/// A UCUM code in the spelling that clinicians use, which a cell may have after its number.
pub fn spelled(code: &str) -> String {
    if let Some((_, spelling)) = SPELLINGS.iter().find(|(known, _)| *known == code) {
        return (*spelling).to_owned();
    }
    let atom = |atom: &str| match atom {
        "umol" | "ug" | "uL" | "um" | "uIU" => atom.replacen('u', "µ", 1),
        _ => atom.to_owned(),
    };
    let parts = code.split('/').map(|part| {
        let words = part.split(['{', '}']).filter(|word| !word.is_empty());
        words.map(|word| atom(&word.replace(['[', ']'], ""))).collect::<Vec<_>>().join(" ")
    });
    parts.collect::<Vec<_>>().join("/")
}

/// A pure number's `1` or `{score}` does not count: it is as likely a value or a name.
pub fn is_unit(text: &str) -> bool {
    Unit::parse(text).is_some_and(|unit| !unit.is_pure_number())
}

pub fn is_pure_number(text: &str) -> bool {
    Unit::parse(text).is_some_and(|unit| unit.is_pure_number())
}

/// Whether it counts moles or equivalents, as `mmol/L` and `mg/mmol` do.
pub fn is_by_amount(text: &str) -> bool {
    let is_amount = |kind: &Kind| matches!(kind, Kind::Amount | Kind::Charge);
    Unit::parse(text).is_some_and(|unit| unit.kinds.iter().any(is_amount))
}

/// The words in a unit's text that may change its scale, such as `feu` or `pack`.
pub fn qualifiers(text: &str) -> Vec<String> {
    Written::new(text).qualifiers.words().map(str::to_owned).collect()
}

/// Whether clinics differ in the unit that they use for such a quantity. Years and rates they do not.
pub fn varies_by_clinic(text: &str) -> bool {
    Unit::parse(text).is_some_and(|unit| match unit.kinds[0] {
        Kind::Mass => unit.kinds.last() != Some(&Kind::Area),
        Kind::Amount | Kind::Charge | Kind::Temperature | Kind::Length => true,
        Kind::Pressure => unit.size == 1.0,
        // L/L is a hundred per cent, and a microkatal is sixty units.
        Kind::Percent => unit.size != 1.0,
        Kind::Activity => text.contains("kat"),
        Kind::Count => unit.kinds.last() == Some(&Kind::Volume),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_get_their_usual_spelling() {
        let spelled = ["mm[Hg]", "umol/L", "{beats}/min", "Cel", "mg/dL"].map(spelled);
        assert_eq!(spelled, ["mmHg", "µmol/L", "beats/min", "°C", "mg/dL"]);
    }
}
