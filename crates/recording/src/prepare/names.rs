//! What channels and units are called.

/// The standard twelve, in their usual order.
pub const LEADS: [&str; 12] =
    ["I", "II", "III", "aVR", "aVL", "aVF", "V1", "V2", "V3", "V4", "V5", "V6"];

/// Which of [`LEADS`] a name means. A modified lead, such as MLII or -aVR, is none of them, and
/// nor is a mere number, as in ECG2.
pub fn lead(name: &str) -> Option<&'static str> {
    let key = key(name);
    let mut rest = key.as_str();
    for word in ["mdc", "ecg", "ekg", "lead", "derivacion", "derivación", "ableitung"] {
        rest = rest.strip_prefix(word).map_or(rest, |rest| rest.trim_start_matches('-'));
    }
    for word in ["(einthoven)", "(goldberger)", "(wilson)", "lead", "ecg"] {
        rest = rest.strip_suffix(word).unwrap_or(rest);
    }
    match rest {
        "di" | "d1" => Some("I"),
        "dii" | "d2" => Some("II"),
        "diii" | "d3" => Some("III"),
        // "Lead -aVR" is the inverted lead, and "Lead-aVR" is not.
        "avr" if name.contains(" -") || name.contains("_-") => None,
        _ => LEADS.into_iter().find(|lead| lead.eq_ignore_ascii_case(rest)),
    }
}

/// Whether names only count the channels, or say what any could be: "ch1", "lead3", "ECG", "value".
pub fn are_placeholders(names: &[&str]) -> bool {
    const WORDS: &str = "amplitude canal ch chan channel col column data derivacion derivación ecg ekg \
                         lead mv sig signal uv value values var voltage x";
    names.iter().all(|name| {
        let key = key(name);
        match key.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-') {
            "" => true,
            // R heads a matrix V1, V2, and no chest has ten leads.
            "v" => names.len() >= 10,
            word => WORDS.split(' ').any(|own| own == word),
        }
    })
}

pub fn same_channel(a: &str, b: &str) -> bool {
    key(a) == key(b) || lead(a).is_some_and(|it| lead(b) == Some(it))
}

/// What turns a value in one unit into the other.
pub fn conversion(from: &str, to: &str) -> Option<f64> {
    if key(from) == key(to) {
        return Some(1.0);
    }
    Some(libm::pow(10.0, f64::from(volt_exponent(from)? - volt_exponent(to)?)))
}

fn volt_exponent(unit: &str) -> Option<i32> {
    let key = key(unit);
    let prefix = ["volts", "volt", "v"].iter().find_map(|volt| key.strip_suffix(volt))?;
    match prefix {
        "" => Some(0),
        "m" | "milli" => Some(-3),
        "u" | "µ" | "μ" | "micro" => Some(-6),
        "n" | "nano" => Some(-9),
        _ => None,
    }
}

fn key(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '.'], "")
}
