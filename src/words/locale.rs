//! Who is reading: their language, and how they write numbers and dates.

use std::cell::RefCell;
use std::rc::Rc;

use chrono::NaiveDate;

use super::catalogue::{Catalogue, ENGLISH};
use super::{Number, Text, say};
use crate::{Error, Result};

/// How a locale writes numbers and dates. The bindings take this from the host's `Intl`.
pub trait Conventions {
    /// With a true minus sign, which screen readers speak.
    fn number(&self, number: Number) -> String;
    /// A day, with no time.
    fn date(&self, date: NaiveDate) -> String;
}

pub struct Locale {
    pub catalogue: Catalogue,
    pub conventions: Box<dyn Conventions>,
}

/// Until a locale is set: `−12,345.6` and ISO dates.
struct Plain;

thread_local! {
    static CURRENT: RefCell<Option<Rc<Locale>>> = const { RefCell::new(None) };
}

/// Words every [`Text`](super::Text) on this thread for a BCP 47 tag, such as `en-GB`. A language
/// with no catalogue gets English sentences around its own numbers and dates.
pub fn set_locale(tag: &str, conventions: Box<dyn Conventions>) -> Result<()> {
    let tag = tag.parse().map_err(|_| Error::Argument(format!("{tag:?} is not a locale.")))?;
    CURRENT.set(Some(Rc::new(Locale { catalogue: Catalogue::new(&tag), conventions })));
    Ok(())
}

pub fn current() -> Rc<Locale> {
    let english = || Rc::new(Locale::plain(ENGLISH));
    CURRENT.with_borrow_mut(|current| Rc::clone(current.get_or_insert_with(english)))
}

/// The language of the reader's sentences.
pub fn language() -> &'static str {
    current().catalogue.language
}

/// What goes with a translation that leaves the page. `None` in English.
pub fn translation_notice() -> Option<Text> {
    (language() != ENGLISH).then(|| say!(translated_by_model))
}

impl Locale {
    pub fn plain(language: &str) -> Self {
        let catalogue = Catalogue::new(&language.parse().unwrap_or_default());
        Self { catalogue, conventions: Box::new(Plain) }
    }

    pub fn has_decimal_comma(&self) -> bool {
        self.conventions.number(Number::fixed(1.5, 1)).contains(',')
    }
}

impl Conventions for Plain {
    fn number(&self, number: Number) -> String {
        let mut text = format!("{:.*}", number.places, number.value.abs());
        let whole_digits = text.find('.').unwrap_or(text.len());
        if number.is_grouped && number.value.is_finite() {
            for group in 1..whole_digits.div_ceil(3) {
                text.insert(whole_digits - 3 * group, ',');
            }
        }
        if number.value < 0.0 {
            text.insert(0, '−');
        } else if number.is_signed && number.value > 0.0 {
            text.insert(0, '+');
        }
        text.extend(number.exponent.map(|exponent| format!("e{exponent}")));
        text.extend(number.is_percent.then_some('%'));
        text
    }

    fn date(&self, date: NaiveDate) -> String {
        date.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_numbers_keep_their_rounding() {
        let numbers = [
            Number::rounded(-1_234_567.8, 3),
            Number::rounded(2191.55, 3),
            Number::rounded(1.234e-9, 2).signed(),
            Number::fixed(-0.0004, 2),
            Number::fixed(12.5, 1).percent(),
            Number::count(1000),
        ];
        let written = numbers.map(|number| Plain.number(number));
        assert_eq!(written, ["−1,234,568", "2192", "+1.2e-9", "0.00", "12.5%", "1,000"]);
    }
}
