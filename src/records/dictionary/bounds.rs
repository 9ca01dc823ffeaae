//! Ranges as people write them: `0.5–15`, `[18, 100]`, `between 3 and 15`, `< 200 mg/dL`.

use super::Bounds;
use crate::records::notation::{Notation, Reading};
use crate::records::text::split_unit;
use crate::schema::unit::is_unit;

const OPENINGS: [&str; 6] = ["from ", "between ", "de ", "entre ", "desde ", "min "];
#[rustfmt::skip]
const LINKS: [&str; 14] =
    ["...", "..", "::", "-", "–", "—", "−", "~", "to ", "and ", "a ", "y ", "hasta ", "max "];
/// Each with the end that it gives.
#[rustfmt::skip]
const SIGNS: [(&str, usize); 9] = [
    (">=", 0), ("≥", 0), (">", 0), ("at least ", 0), ("<=", 1), ("≤", 1), ("<", 1), ("up to ", 1), ("hasta ", 1),
];

/// A range as it is written.
pub struct Written<'a> {
    ends: [Option<&'a str>; 2],
    /// What follows its numbers.
    pub after: &'a str,
}

impl<'a> Written<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let inside = text.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
        if let Some((low, high)) = inside.and_then(pair) {
            return Some(Self { ends: [Some(low), Some(high)], after: "" });
        }
        if let Some((rest, end)) = SIGNS.iter().find_map(|own| Some((after(text, own.0)?, own.1))) {
            let (number, after) = leading_number(rest)?;
            return Some(Self { ends: [0, 1].map(|own| (own == end).then_some(number)), after });
        }
        let text = OPENINGS.iter().find_map(|opening| after(text, opening)).unwrap_or(text);
        let (low, rest) = leading_number(text)?;
        if let Some(after) = rest.strip_prefix('+') {
            return Some(Self { ends: [Some(low), None], after: after.trim() });
        }
        let (high, after) = leading_number(LINKS.iter().find_map(|link| after(rest, link))?)?;
        Some(Self { ends: [Some(low), Some(high)], after })
    }

    pub fn has_both_ends(&self) -> bool {
        self.ends.iter().all(Option::is_some)
    }

    /// `None` if a number could be read in two ways.
    pub fn bounds(&self, notation: Notation) -> Option<Bounds> {
        let end =
            |end: usize| self.ends[end].map_or(Some(None), |own| number(own, notation).map(Some));
        Some([end(0)?, end(1)?])
    }
}

fn pair(text: &str) -> Option<(&str, &str)> {
    let (low, high) = [";", ", ", ","].iter().find_map(|link| text.split_once(link))?;
    let whole = |text| leading_number(text).filter(|own| own.1.is_empty()).map(|own| own.0);
    whole(low).zip(whole(high))
}

pub fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (own, rest) = text.split_at_checked(start.len())?;
    own.eq_ignore_ascii_case(start).then(|| rest.trim_start())
}

/// The number that a text starts with, and the rest.
pub fn leading_number(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let digits = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let bytes = digits.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let goes_on = |&at: &usize| is_digit(at) || (b".,".contains(&bytes[at]) && is_digit(at + 1));
    let size = (0..bytes.len()).take_while(goes_on).count();
    let (number, rest) = text.split_at(text.len() - digits.len() + size);
    (size > 0).then(|| (number, rest.trim_start()))
}

pub fn number(text: &str, notation: Notation) -> Option<f64> {
    match notation.read(text) {
        Reading::Number(value) | Reading::Thousands(value) if value.is_finite() => Some(value),
        _ => None,
    }
}

pub fn observe(cell: &str, notation: &mut Notation) {
    let ends = Written::of(cell).map_or([Some(cell), None], |range| range.ends);
    ends.into_iter().flatten().for_each(|number| notation.observe(number));
}

/// A number, with or without its unit, as a patient's value is.
pub fn is_amount(cell: &str) -> bool {
    leading_number(cell).is_some_and(|(_, rest)| rest.is_empty())
        || (Written::of(cell).is_none()
            && !is_unit(cell)
            && split_unit(cell).is_some_and(|(_, unit)| is_unit(unit)))
}
