//! What stands between the items of a list.

use serde::{Deserialize, Serialize};

use super::locale::Locale;
use super::{Text, say};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Joint {
    Comma,
    Semicolon,
    And,
    Or,
    Sentences,
}

impl Joint {
    pub fn between(self, items: &[Text], locale: &Locale) -> String {
        let items: Vec<_> = items.iter().map(|item| item.worded_for(locale)).collect();
        // `1,5, 2,5` could be four numbers.
        let has_decimals =
            items.iter().any(|item| has_comma_in_digits(item)) && locale.has_decimal_comma();
        let comma = || if has_decimals { say!(list_semicolon) } else { say!(list_comma) };
        let separators = match self {
            Self::Comma => [comma(), comma()],
            Self::Semicolon => [say!(list_semicolon), say!(list_semicolon)],
            Self::And => [comma(), say!(list_and)],
            Self::Or => [comma(), say!(list_or)],
            Self::Sentences => [say!(list_sentences), say!(list_sentences)],
        };
        let [inner, last] = separators.each_ref().map(|separator| separator.worded_for(locale));
        let mut joined = String::new();
        for (place, item) in items.iter().enumerate() {
            if place > 0 {
                joined += if place + 1 == items.len() { before(item, &last) } else { &inner };
            }
            joined += item;
        }
        joined
    }
}

fn has_comma_in_digits(text: &str) -> bool {
    let is_within =
        |own: &[u8]| own[0].is_ascii_digit() && own[1] == b',' && own[2].is_ascii_digit();
    text.as_bytes().windows(3).any(is_within)
}

/// Spanish changes a conjunction before its own sound, which no message can see: "edad e índice".
fn before<'a>(item: &str, conjunction: &'a str) -> &'a str {
    let starts = |sounds: &[&str]| sounds.iter().any(|own| item.to_lowercase().starts_with(own));
    match conjunction {
        " y " if starts(&["i", "í", "hi", "hí"]) && !starts(&["hie", "hia"]) => " e ",
        " o " if starts(&["o", "ó", "ho", "hó"]) => " u ",
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spanish_conjunction_gives_way_to_its_own_sound() {
        let items = ["Índice", "hipertensión", "hierro", "edad"];
        assert_eq!(items.map(|item| before(item, " y ")), [" e ", " e ", " y ", " y "]);
        assert_eq!(before("otro", " o "), " u ");
    }
}
