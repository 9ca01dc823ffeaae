//! UCUM codes, and the ways that laboratories and people write the same units.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Count,
    Percent,
    Mass,
    Amount,
    Charge,
    Activity,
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

/// Without case, spaces, brackets or UCUM's `{annotations}`.
pub fn normalised(text: &str) -> String {
    let mut plain = String::new();
    let text = text.replace("{1.73_m2}", "1.73m2").replace("1,73", "1.73");
    for (index, part) in text.split(['{', '}']).enumerate() {
        plain.extend(
            part.chars().filter(|_| index % 2 == 0).flat_map(char::to_lowercase).filter_map(|c| {
                match c {
                    'µ' | 'μ' => Some('u'),
                    '×' => Some('x'),
                    'º' | '˚' => Some('°'),
                    '[' | ']' | '_' => None,
                    _ => (!c.is_whitespace()).then_some(c),
                }
            }),
        );
    }
    RESPELLINGS.iter().fold(
        plain,
        |text, (from, to)| if text.contains(from) { text.replace(from, to) } else { text },
    )
}

/// Excel's plain CSV is not UTF-8, so its µ, ° and ² arrive as U+FFFD. Their neighbours say which it was.
const RESPELLINGS: [(&str, &str); 13] = [
    ("\u{fffd}c", "°c"),
    ("\u{fffd}f", "°f"),
    ("mm\u{fffd}", "mm3"),
    ("m\u{fffd}", "m2"),
    ("\u{fffd}10", "x10"),
    ("\u{fffd}", "u"),
    ("mcg", "ug"),
    ("micro", "u"),
    ("milli", "m"),
    ("cumm", "mm3"),
    ("phunits", "ph"),
    ("per", "/"),
    ("/cent", "%"),
];

impl Unit {
    pub fn parse(text: &str) -> Option<Self> {
        let text =
            normalised(text.get(..).filter(|text| text.len() <= 40 && !text.trim().is_empty())?);
        let temperature = |size, zero| Some(Self { kinds: vec![Kind::Temperature], size, zero });
        let text = match text.as_str() {
            "cel" | "°c" | "℃" | "c" | "degc" | "celsius" => return temperature(1.0, 0.0),
            "degf" | "°f" | "℉" | "f" | "fahrenheit" => {
                return temperature(5.0 / 9.0, -160.0 / 9.0);
            }
            "bpm" | "b/min" => "/min",
            "l/l" => return Some(Self { kinds: vec![Kind::Percent], size: 100.0, zero: 0.0 }),
            "mg%" => "mg/dl",
            // Alone it could be kelvin.
            "k" => return None,
            other => other,
        };
        let mut unit = Self { kinds: Vec::new(), size: 1.0, zero: 0.0 };
        for part in text.split('/') {
            let (kind, size) = atom(part)?;
            unit.size *= if unit.kinds.is_empty() { size } else { 1.0 / size };
            unit.kinds.push(kind);
        }
        // A bare count, such as "1" or "10*3", is as likely a stray number.
        (unit.kinds != [Kind::Count]).then_some(unit)
    }
}

fn atom(text: &str) -> Option<(Kind, f64)> {
    Some(match text {
        "" | "1" | "beats" | "breaths" | "cells" => (Kind::Count, 1.0),
        "k" | "thou" => (Kind::Count, 1e3),
        "%" => (Kind::Percent, 1.0),
        "lb" | "lbs" | "lbav" => (Kind::Mass, 453.592_37),
        "in" | "ini" | "inches" => (Kind::Length, 0.0254),
        "mm3" | "mm³" => (Kind::Volume, 1e-6),
        "m2" | "m²" | "m^2" => (Kind::Area, 1.0),
        "1.73m2" | "1.73m²" | "1.73m^2" => (Kind::Area, 1.73),
        "a" | "y" | "yr" | "yrs" | "year" | "years" => (Kind::Time, 365.25),
        "mo" | "month" | "months" => (Kind::Time, 365.25 / 12.0),
        "wk" | "week" | "weeks" => (Kind::Time, 7.0),
        "d" | "day" | "days" | "24h" => (Kind::Time, 1.0),
        "h" | "hr" | "hour" | "hours" => (Kind::Time, 1.0 / 24.0),
        "min" | "minute" => (Kind::Time, 1.0 / 1440.0),
        "s" | "sec" => (Kind::Time, 1.0 / 86_400.0),
        "mmhg" => (Kind::Pressure, 0.133_322),
        "kpa" => (Kind::Pressure, 1.0),
        _ => return power_of_ten(text).map(|size| (Kind::Count, size)).or_else(|| prefixed(text)),
    })
}

/// `10*9`, `x10^9`, `10e9` or `10⁹`.
fn power_of_ten(text: &str) -> Option<f64> {
    let power = text.trim_start_matches(['x', '*']).strip_prefix("10")?;
    let raised =
        [("³", 3), ("⁶", 6), ("⁹", 9), ("¹²", 12)].into_iter().find(|(digits, _)| *digits == power);
    let power = raised
        .map(|(_, power)| power)
        .or_else(|| power.strip_prefix(['*', '^', 'e'])?.parse().ok())?;
    (0..=15).contains(&power).then(|| 10f64.powi(power))
}

fn prefixed(text: &str) -> Option<(Kind, f64)> {
    const BASES: [(&str, Kind); 7] = [
        ("mol", Kind::Amount),
        ("eq", Kind::Charge),
        ("iu", Kind::Activity),
        ("u", Kind::Activity),
        ("g", Kind::Mass),
        ("l", Kind::Volume),
        ("m", Kind::Length),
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
    BASES.into_iter().find_map(|(base, kind)| {
        let prefix = text.strip_suffix(base)?;
        PREFIXES.into_iter().find(|(known, _)| *known == prefix).map(|(_, size)| (kind, size))
    })
}
