//! Characters that keep their place in the text while they are changed.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub value: char,
    /// The bytes of the character that it came from.
    start: u32,
    end: u32,
}

impl Letter {
    pub fn with(self, value: char) -> Self {
        Self { value, ..self }
    }
}

pub(super) fn letters(source: &str) -> Vec<Letter> {
    let letter = |(start, value): (usize, char)| Letter {
        value,
        start: start as u32,
        end: (start + value.len_utf8()) as u32,
    };
    source.char_indices().map(letter).collect()
}

/// As Python's `str.lower`, whose sigma depends on its neighbours.
pub(super) fn lowered(source: &str) -> Vec<Letter> {
    let whole = source.to_lowercase();
    let mut values = whole.chars();
    let mut lowered = Vec::with_capacity(source.len());
    for letter in letters(source) {
        let own = values.by_ref().take(letter.value.to_lowercase().len());
        lowered.extend(own.map(|value| letter.with(value)));
    }
    lowered
}

pub(super) fn spelt(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.value).collect()
}

/// The bytes that a word came from. Its marks may have been put in another order.
pub(super) fn span(word: &[Letter]) -> Range<usize> {
    let start = word.iter().map(|letter| letter.start).min().unwrap_or(0);
    let end = word.iter().map(|letter| letter.end).max().unwrap_or(0);
    start as usize..end as usize
}

pub(super) fn starts_with(letters: &[Letter], pattern: &str) -> bool {
    let mut letters = letters.iter();
    pattern.chars().all(|value| letters.next().is_some_and(|letter| letter.value == value))
}

pub(super) enum Role {
    Part,
    /// Ends a word, and is in none.
    Gap,
    /// Is a word by itself.
    Alone,
}

pub(super) fn split<'a>(letters: &'a [Letter], role: &dyn Fn(char) -> Role) -> Vec<&'a [Letter]> {
    let mut words = Vec::new();
    let mut start = 0;
    for (at, letter) in letters.iter().enumerate() {
        match role(letter.value) {
            Role::Part => continue,
            Role::Gap => words.push(&letters[start..at]),
            Role::Alone => words.extend([&letters[start..at], &letters[at..=at]]),
        }
        start = at + 1;
    }
    words.push(&letters[start..]);
    words.retain(|word| !word.is_empty());
    words
}
