//! A dictionary's text, whatever it says: its markup, its words and its brackets.

use std::ops::Range;

use crate::format::{capitalised, half_width};
use crate::records::read::words;
use crate::records::text::is_dash;

#[rustfmt::skip]
const ENTITIES: [(&str, &str); 20] = [
    ("&nbsp;", " "), ("&lt;", "<"), ("&gt;", ">"), ("&le;", "≤"), ("&ge;", "≥"), ("&quot;", "\""),
    ("&#39;", "'"), ("&rsquo;", "’"), ("&ndash;", "–"), ("&micro;", "µ"), ("&mu;", "µ"), ("&deg;", "°"),
    ("&sup2;", "²"), ("&aacute;", "á"), ("&eacute;", "é"), ("&iacute;", "í"), ("&oacute;", "ó"),
    ("&uacute;", "ú"), ("&ntilde;", "ñ"), ("&amp;", "&"),
];
const BLOCK_TAGS: &str = "br p div li ul ol tr td table tbody hr h1 h2 h3 h4 h5 h6 center";
const INLINE_TAGS: &str = "b i u em strong span font a img sub sup small big code script style";
const QUESTION_OPENINGS: &str = "what is the patient's |what is the participant's |what is your |\
    does the patient have |does the participant have |do you have ";
/// A longer stretch between angle brackets is no tag.
const LONGEST_TAG: usize = 1_000;
const LONGEST_NUMBER: usize = 4;

/// Without HTML or Markdown, and with single spaces. Line breaks stay, since they part codes.
pub fn plain(cell: &str) -> String {
    let mut text = without_tags(&half_width(cell)).replace('`', "").replace("\\_", "_");
    if text.matches("**").count().is_multiple_of(2) {
        text = text.replace("**", "");
    }
    if text.contains('&') {
        for (entity, letter) in ENTITIES {
            text = text.replace(entity, letter);
        }
    }
    let spaced = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = text.split(['\n', '\r']).map(spaced).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

/// Only known tags go: `<5 or >10` is no markup.
fn without_tags(cell: &str) -> String {
    let mut parts = cell.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let tag = part.split_once('>').filter(|(tag, _)| tag.len() < LONGEST_TAG);
        let (tag, after) = tag.unwrap_or_default();
        let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default();
        let name = name.to_lowercase();
        match name.as_str() {
            "sup" if !tag.starts_with('/') => text.extend(["^", after]),
            name if has(INLINE_TAGS, name) => text += after,
            name if has(BLOCK_TAGS, name) => text.extend(["\n", after]),
            _ => text.extend(["<", part]),
        }
    }
    text
}

/// How R, pandas and people leave a cell empty. `Na` is sodium, and `None` may be a category.
pub fn is_blank(cell: &str) -> bool {
    is_dash(cell) || ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "."].contains(&cell)
}

pub fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// In lower case, and without accents or digits.
pub fn bare_words(text: &str) -> Vec<String> {
    let bare = |letter| {
        let place = "áéíóúñ".chars().position(|own| own == letter);
        place.map_or(letter, |place| char::from(b"aeioun"[place]))
    };
    words(text).iter().map(|word| word.chars().map(bare).collect()).collect()
}

/// Without the punctuation that joined it to its neighbours.
pub fn trimmed(text: &str) -> &str {
    let joins = |c: char| c.is_whitespace() || ",;:|".contains(c);
    text.trim_start_matches(joins).trim_end_matches(|c| joins(c) || ".-–—•".contains(c))
}

/// Without its number in a form: `3.`, `12b)` or `Q4.`
pub fn unnumbered(text: &str) -> &str {
    let is_number = |word: &str| {
        let number = word.strip_suffix(['.', ')']).unwrap_or_default().trim_start_matches('Q');
        number.len() <= LONGEST_NUMBER && number.starts_with(|c: char| c.is_ascii_digit())
    };
    text.split_once(' ').filter(|own| is_number(own.0)).map_or(text, |own| own.1.trim_start())
}

/// What a form's question asks for, where its opening says nothing: "Does the patient have diabetes?"
pub fn asked_for(label: &str) -> String {
    let subject = |question: &str| {
        let opens = |own: &&str| question.to_lowercase().starts_with(*own);
        let opening = QUESTION_OPENINGS.split('|').find(opens)?;
        Some(as_label(question.get(opening.len()..)?)).filter(|rest| !rest.is_empty())
    };
    label.strip_suffix('?').and_then(subject).unwrap_or_else(|| label.to_owned())
}

/// An address has signs that codes have too.
pub fn without_addresses(text: &str) -> String {
    text.split_inclusive([' ', '\n']).filter(|word| !word.contains("://")).collect()
}

/// `eGFR` and `pH` keep their case.
pub fn as_label(text: &str) -> String {
    let text = text.replace('\n', " ");
    let has_capital = text.split(' ').next().is_some_and(|word| word.contains(char::is_uppercase));
    if has_capital { text } else { capitalised(&text) }
}

/// The outermost pairs of brackets, with the brackets themselves.
pub fn bracketed(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        match c {
            '(' | '[' | '{' if depth == 0 => (start, depth) = (at, 1),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => {
                depth -= 1;
                spans.extend((depth == 0).then_some(start..at + 1));
            }
            _ => {}
        }
    }
    spans
}

/// The same text, byte for byte, with `_` for all that is inside brackets.
pub fn masked(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    for span in bracketed(text) {
        masked += &text[masked.len()..=span.start];
        masked += &"_".repeat(span.len() - 2);
    }
    masked += &text[masked.len()..];
    masked
}

/// Its parts between separators that are outside brackets.
pub fn pieces<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut start = 0;
    let piece = |part: &str| {
        let own = &text[start..start + part.len()];
        start += part.len() + separator.len();
        own.trim()
    };
    masked(text).split(separator).map(piece).filter(|piece| !piece.is_empty()).collect()
}
