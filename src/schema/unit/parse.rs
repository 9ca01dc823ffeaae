//! UCUM codes, and the ways that laboratories and people write the same units.

use super::qualifier::Qualifiers;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Count,
    Percent,
    Mass,
    Amount,
    Charge,
    Activity,
    Osmoles,
    Volume,
    Length,
    Area,
    Time,
    Pressure,
    Temperature,
}

pub struct Unit {
    /// What is measured, and then what it is divided by.
    pub kinds: Vec<Kind>,
    /// In grams, moles, litres, metres, days, kilopascals and degrees Celsius.
    pub size: f64,
    pub zero: f64,
}

/// A unit's text, taken apart.
pub struct Written {
    /// Without case, spaces, brackets or qualifiers.
    pub plain: String,
    pub qualifiers: Qualifiers,
}

const LONGEST: usize = 60;

/// Applied in order, to text with no case or spaces.
#[rustfmt::skip]
const RESPELLINGS: [(&str, &str); 42] = [
    ("¹²", "^12"), ("²", "^2"), ("³", "^3"), ("⁴", "^4"), ("⁶", "^6"), ("⁹", "^9"), ("**", "^"),
    ("1,73", "1.73"), ("percent", "%"), ("per", "/"),
    ("micro", "u"), ("mcg", "ug"), ("mcl", "ul"), ("mcmol", "umol"), ("mciu", "uiu"),
    ("million", "10^6"), ("milli", "m"), ("kilo", "k"), ("centigrade", "c"), ("centi", "c"),
    ("deci", "d"), ("nano", "n"), ("pico", "p"), ("femto", "f"),
    ("grams", "g"), ("gram", "g"), ("moles", "mol"), ("mole", "mol"), ("litre", "l"), ("liter", "l"),
    ("metre", "m"), ("meters", "m"), ("meter", "m"), ("degrees", "deg"), ("degree", "deg"), ("°", "deg"),
    ("ofmercury", "hg"), ("phunits", "ph"), ("international", "i"), ("intl", "i"),
    ("units", "unit"), ("(s)", ""),
];

impl Written {
    pub fn new(text: &str) -> Self {
        let fold = |c: char| match c {
            'µ' | 'μ' => Some('u'),
            '×' => Some('x'),
            'º' | '˚' => Some('°'),
            '[' | ']' | '_' | '\'' => None,
            _ => (!c.is_whitespace()).then_some(c),
        };
        let text: String = text.chars().flat_map(char::to_lowercase).filter_map(fold).collect();
        let mut qualifiers = Qualifiers::default();
        let mut plain = String::new();
        for (index, part) in text.split(['{', '}']).enumerate() {
            // The body surface of an eGFR is a unit, though UCUM has it as an annotation.
            if index % 2 == 0 || part.starts_with("1.73") {
                plain += part;
            } else {
                qualifiers.annotate(part);
            }
        }
        for (from, to) in RESPELLINGS {
            if plain.contains(from) {
                plain = plain.replace(from, to);
            }
        }
        Self { plain: qualifiers.take_from(&plain).replace("()", ""), qualifiers }
    }
}

impl Unit {
    /// Also a pure number, such as `1` or `{score}`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = Some(text).filter(|text| text.len() <= LONGEST && !text.trim().is_empty())?;
        let written = Written::new(text);
        let temperature = |size, zero| Some(Self { kinds: vec![Kind::Temperature], size, zero });
        let plain = match written.plain.as_str() {
            "cel" | "℃" | "c" | "degc" | "celsius" | "degcelsius" => {
                return temperature(1.0, 0.0);
            }
            "degf" | "℉" | "f" | "fahrenheit" | "degfahrenheit" => {
                return temperature(5.0 / 9.0, -160.0 / 9.0);
            }
            "bpm" | "b/min" | "br/min" | "insp/min" | "min-1" => "/min",
            "l/l" => return Some(Self { kinds: vec![Kind::Percent], size: 100.0, zero: 0.0 }),
            "mg%" => "mg/dl",
            "g%" | "gm%" | "gms%" => "g/dl",
            "kg.m-2" => "kg/m2",
            "score" | "point" | "points" | "ratio" | "inr" | "ph" => "1",
            // A word alone, such as "cells" or "log", is no unit, and "units" heads a column of them.
            "" if !text.contains('{') => return None,
            "unit" => return None,
            other => other,
        };
        let mut unit = Self { kinds: Vec::new(), size: 1.0, zero: 0.0 };
        for part in plain.split('/') {
            let (kind, size) = atom(&part.replace(['(', ')'], ""))
                .or_else(|| power_of_ten(part).map(|size| (Kind::Count, size)))?;
            unit.size *= if unit.kinds.is_empty() { size } else { 1.0 / size };
            unit.kinds.push(kind);
        }
        // A bare "10*3" is as likely a stray number, and "K" could be kelvin.
        (!unit.is_pure_number() || unit.size == 1.0).then_some(unit)
    }

    pub fn is_pure_number(&self) -> bool {
        self.kinds == [Kind::Count]
    }
}

fn atom(text: &str) -> Option<(Kind, f64)> {
    if let Some(area) = text.strip_prefix("1.73") {
        let area = area.trim_start_matches(['.', '*']);
        return (area.is_empty() || area == "m" || SQUARE_METRE.contains(&area))
            .then_some((Kind::Area, BODY_SURFACE));
    }
    Some(match text.trim_end_matches('.') {
        "" | "1" => (Kind::Count, 1.0),
        "k" | "tsd" | "th" | "thou" | "thous" | "thousand" | "thousands" | "1000" | "x1000" => {
            (Kind::Count, 1e3)
        }
        "lakh" | "lakhs" => (Kind::Count, 1e5),
        "mil" | "mill" | "mio" => (Kind::Count, 1e6),
        "bil" | "billion" | "giga" => (Kind::Count, 1e9),
        "%" => (Kind::Percent, 1.0),
        "lb" | "lbs" | "lbav" | "pound" | "pounds" => (Kind::Mass, POUND),
        "oz" | "ozav" | "ounces" => (Kind::Mass, POUND / 16.0),
        "kgs" => (Kind::Mass, 1e3),
        "in" | "ini" | "inus" | "inch" | "inches" => (Kind::Length, 0.0254),
        "mm3" | "mm^3" | "cumm" | "cmm" => (Kind::Volume, 1e-6),
        "cc" | "cm3" => (Kind::Volume, 1e-3),
        "100ml" => (Kind::Volume, 0.1),
        area if SQUARE_METRE.contains(&area) => (Kind::Area, 1.0),
        "a" | "y" | "yo" | "yr" | "yrs" | "year" | "years" => (Kind::Time, 365.25),
        "mo" | "month" | "months" => (Kind::Time, 365.25 / 12.0),
        "wk" | "wks" | "week" | "weeks" => (Kind::Time, 7.0),
        "d" | "day" | "days" | "24h" | "24.h" | "24hr" | "24hrs" | "24hours" => (Kind::Time, 1.0),
        "h" | "hr" | "hrs" | "hour" | "hours" => (Kind::Time, 1.0 / 24.0),
        "min" | "mins" | "minute" | "minutes" => (Kind::Time, 1.0 / 1440.0),
        "s" | "sec" | "secs" | "second" | "seconds" => (Kind::Time, 1.0 / 86_400.0),
        "ms" | "msec" => (Kind::Time, 1.0 / 86_400_000.0),
        "mmhg" | "torr" => (Kind::Pressure, 0.133_322),
        "cmh2o" => (Kind::Pressure, 0.098_066_5),
        "kpa" => (Kind::Pressure, 1.0),
        other => return prefixed(other),
    })
}

/// In square metres: what an eGFR is scaled to.
pub const BODY_SURFACE: f64 = 1.73;
const POUND: f64 = 453.592_37;
const SQUARE_METRE: [&str; 4] = ["m2", "m^2", "m*2", "sqm"];

/// `10*9`, `x10^9`, `10e9` or `x10(9)`.
fn power_of_ten(text: &str) -> Option<f64> {
    let power = text.trim_start_matches(['x', '*', '(']).strip_prefix("10")?;
    let power =
        power.strip_prefix(['*', '^', 'e', 'x', '('])?.trim_end_matches(')').parse().ok()?;
    (0..=15).contains(&power).then(|| 10f64.powi(power))
}

fn prefixed(text: &str) -> Option<(Kind, f64)> {
    // An enzyme unit is a micromole a minute, and a katal is a mole a second.
    const BASES: [(&str, Kind, f64); 17] = [
        ("mol", Kind::Amount, 1.0),
        ("eq", Kind::Charge, 1.0),
        ("osm", Kind::Osmoles, 1.0),
        ("osmol", Kind::Osmoles, 1.0),
        ("iu", Kind::Activity, 1.0),
        ("ui", Kind::Activity, 1.0),
        ("u", Kind::Activity, 1.0),
        ("ie", Kind::Activity, 1.0),
        ("intunit", Kind::Activity, 1.0),
        ("iunit", Kind::Activity, 1.0),
        ("unit", Kind::Activity, 1.0),
        ("kat", Kind::Activity, 6e7),
        ("g", Kind::Mass, 1.0),
        ("gm", Kind::Mass, 1.0),
        ("gms", Kind::Mass, 1.0),
        ("l", Kind::Volume, 1.0),
        ("m", Kind::Length, 1.0),
    ];
    const PREFIXES: [(&str, f64); 9] = [
        ("", 1.0),
        ("k", 1e3),
        ("d", 0.1),
        ("c", 0.01),
        ("m", 1e-3),
        ("u", 1e-6),
        ("n", 1e-9),
        ("p", 1e-12),
        ("f", 1e-15),
    ];
    BASES.into_iter().find_map(|(base, kind, own)| {
        let prefix = text.strip_suffix(base)?;
        PREFIXES.into_iter().find(|(known, _)| *known == prefix).map(|(_, size)| (kind, size * own))
    })
}
