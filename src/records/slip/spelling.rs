//! The ways that people write a measurement, other than as a number and a unit.

const FEET: [&str; 8] = ["'", "’", "′", "ft", "feet", "foot", "pie", "pies"];
const STONES: [&str; 3] = ["st", "stone", "stones"];
const EVERYDAY_UNITS: [(&str, &[&str]); 6] = [
    ("lb", &["libra", "libras"]),
    ("kg", &["kilo", "kilos", "kgs"]),
    ("in", &["\"", "”", "pulgadas"]),
    ("m", &["metro", "metros"]),
    ("years", &["años", "years old"]),
    ("months", &["mes", "meses"]),
];
/// They leave the number as it is.
const HEDGES: [&str; 10] =
    ["", ".", ",", "~", "about", "around", "ish", "unos", "como", "cerca de"];
const BOUNDS: [&str; 10] = ["<", ">", "≤", "≥", "+", "over", "under", "than", "más de", "menos de"];

/// A text as its numbers, and the words around them.
pub struct Spelling<'a> {
    digits: Vec<&'a str>,
    numbers: Vec<f64>,
    /// Before the first number, and after each.
    words: Vec<String>,
}

impl<'a> Spelling<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut digits = Vec::new();
        let mut words = Vec::new();
        let mut rest = text;
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let (before, from) = rest.split_at(start);
            let end = from.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
            let number = from[..end.unwrap_or(from.len())].trim_end_matches(['.', ',']);
            words.push(before.trim().to_lowercase());
            digits.push(number);
            rest = &from[number.len()..];
        }
        words.push(rest.trim().to_lowercase());
        Self { numbers: digits.iter().map(|own| value(own)).collect(), digits, words }
    }

    pub fn is_date(&self) -> bool {
        let parts: Vec<_> = self.digits.iter().flat_map(|own| own.split('.')).collect();
        let is_year = |part: &&str| part.parse().is_ok_and(|own: u32| (1900..2100).contains(&own));
        parts.len() == 3
            || parts.iter().any(is_year)
            || matches!(parts[..], [own] if own.len() == 8)
    }

    /// Feet and inches. For a height they need no mark: `5.7`, `5 7`.
    pub fn feet(&self, is_height: bool) -> Option<[f64; 2]> {
        let is_marked = FEET.contains(&self.after_first());
        let [feet, inches] = match self.numbers[..] {
            _ if !is_marked && !is_height => return None,
            [feet, inches] => [feet, inches],
            [_] => {
                let (feet, inches) =
                    self.digits[0].split_once(['.', ',']).unwrap_or((self.digits[0], "0"));
                [value(feet), value(inches)]
            }
            _ => return None,
        };
        ((3.0..8.0).contains(&feet) && feet.fract() == 0.0 && inches < 12.0)
            .then_some([feet, inches])
    }

    /// Stones and pounds.
    pub fn stones(&self) -> Option<[f64; 2]> {
        match self.numbers[..] {
            _ if !STONES.contains(&self.after_first()) => None,
            [stones] => Some([stones.trunc(), (14.0 * stones.fract()).round()]),
            [stones, pounds] if pounds < 14.0 => Some([stones, pounds]),
            _ => None,
        }
    }

    /// `180 libras`, `1 m 70`.
    pub fn in_everyday_unit(&self) -> Option<(f64, &'static str)> {
        let word = self.after_first();
        match self.numbers[..] {
            [metres, rest] if word == "m" && self.digits[1].len() == 2 => {
                Some((100.0 * metres + rest, "cm"))
            }
            [value] => {
                let (unit, _) =
                    EVERYDAY_UNITS.into_iter().find(|(_, words)| words.contains(&word))?;
                Some((value, unit))
            }
            _ => None,
        }
    }

    /// In mmHg. Some countries say "12/8" for 120/80.
    pub fn pressures(&self) -> Option<[f64; 2]> {
        let [top, bottom] = self.numbers[..] else { return None };
        let size = if top < 30.0 { 10.0 } else { 1.0 };
        (top > 1.2 * bottom).then(|| [top, bottom].map(|own| (size * own).round()))
    }

    /// `120-130`, `over 200`.
    pub fn is_span(&self) -> bool {
        let is_bound = |word: &String| BOUNDS.iter().any(|bound| word.ends_with(bound));
        self.numbers.len() > 1 || (self.numbers.len() == 1 && self.words.iter().any(is_bound))
    }

    /// The number of `about 120`. Any other word may be a unit, or change its meaning.
    pub fn lone_number(&self) -> Option<f64> {
        let [value] = self.numbers[..] else { return None };
        let has_leading_mark = self.words[0].ends_with(['.', ',']);
        let is_hedged = self.words.iter().all(|word| HEDGES.contains(&word.as_str()));
        (is_hedged && !has_leading_mark && !value.is_nan()).then_some(value)
    }

    fn after_first(&self) -> &str {
        self.words.get(1).map_or("", |word| word.trim_end_matches(['.', ',']))
    }
}

/// NaN if it has several marks, or one that may stand for thousands.
fn value(digits: &str) -> f64 {
    match digits.split_once(['.', ',']) {
        Some((_, fraction)) if fraction.len() == 3 => f64::NAN,
        _ => digits.replace(',', ".").parse().unwrap_or(f64::NAN),
    }
}
