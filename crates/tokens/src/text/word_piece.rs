//! BERT's normaliser, pre-tokeniser and WordPiece, with added tokens.

use unicode_categories::UnicodeCategories;
use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

use super::Words;
use super::letters::{Letter, Role, letters, span, spelt, split, starts_with};
use crate::vocabulary::Vocabulary;
use crate::{Error, Result, TextCard};

const SPECIAL: [&str; 5] = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"];
pub(super) const PREFIX: &str = "##";
/// In characters. A longer word is unknown.
pub(super) const LONGEST_WORD: usize = 100;

/// A token that is found whole, and its index.
type Whole = (String, usize);

#[derive(Clone)]
pub(super) struct WordPiece {
    lower: bool,
    strip_accents: bool,
    split_chinese: bool,
    special: Vec<Whole>,
    added: Vec<Whole>,
    pieces: usize,
}

impl WordPiece {
    pub fn new(card: &TextCard, vocabulary: &Vocabulary) -> Result<Self> {
        if card.filters.is_some() {
            return Err(Error::Unsuited("input.text.filters"));
        }
        let lower = card.lower.ok_or(Error::Unsaid("input.text.lower"))?;
        let mut own = Self {
            lower,
            strip_accents: card.strip_accents.unwrap_or(lower),
            split_chinese: card.split_chinese.unwrap_or(true),
            special: Vec::new(),
            added: Vec::new(),
            pieces: card.pieces.unwrap_or(usize::MAX),
        };
        for token in SPECIAL.into_iter().filter(|_| card.special.is_none()) {
            own.special.extend(vocabulary.get(token).map(|index| (token.to_owned(), index)));
        }
        for token in card.special.iter().flatten() {
            own.special.push((token.clone(), vocabulary.named(token)?));
        }
        for token in card.added.iter().flatten() {
            let pattern = spelt(&own.normalised(&letters(token)));
            own.added.push((pattern, vocabulary.named(token)?));
        }
        Ok(own)
    }

    pub fn words(&self, source: &str, vocabulary: &Vocabulary, unknown: Option<usize>) -> Words {
        let mut words = Words::default();
        around(&letters(source), &self.special, &mut words, &|part, words| {
            around(&self.normalised(part), &self.added, words, &|part, words| {
                for word in split(part, &role) {
                    match self.pieces_of(word, vocabulary) {
                        Some(indices) => words.push(span(word), &indices, false),
                        None => words.push(span(word), unknown.as_slice(), true),
                    }
                }
            });
        });
        words
    }

    fn normalised(&self, letters: &[Letter]) -> Vec<Letter> {
        let mut clean = Vec::with_capacity(letters.len());
        for &letter in letters {
            let value = letter.value;
            let space = letter.with(' ');
            let is_control = value.is_other() && !matches!(value, '\t' | '\n' | '\r');
            if is_control || value == char::REPLACEMENT_CHARACTER {
                continue;
            }
            let apart = (self.split_chinese && is_chinese(value)).then_some(space);
            clean.extend(apart);
            if value.is_whitespace() {
                clean.push(space);
            } else if self.strip_accents && !is_newly_composed(value) {
                decompose_canonical(value, |part| push_in_order(&mut clean, letter.with(part)));
            } else {
                clean.push(letter);
            }
            clean.extend(apart);
        }
        if self.strip_accents {
            clean.retain(|letter| letter.value.is_ascii() || !letter.value.is_mark_nonspacing());
        }
        if !self.lower {
            return clean;
        }
        let mut lowered = Vec::with_capacity(clean.len());
        for letter in clean {
            lowered.extend(letter.value.to_lowercase().map(|value| letter.with(value)));
        }
        lowered
    }

    /// The longest piece first, each time.
    fn pieces_of(&self, word: &[Letter], vocabulary: &Vocabulary) -> Option<Vec<usize>> {
        if word.len() > LONGEST_WORD {
            return None;
        }
        let word = spelt(word);
        let mut indices = Vec::new();
        let mut done = 0;
        while done < word.len() {
            let prefix = if done == 0 { "" } else { PREFIX };
            let mut piece = [prefix, &word[done..]].concat();
            loop {
                if let Some(index) = vocabulary.get(&piece).filter(|&index| index < self.pieces) {
                    indices.push(index);
                    break;
                }
                piece.pop();
                if piece.len() == prefix.len() {
                    return None;
                }
            }
            done += piece.len() - prefix.len();
        }
        Some(indices)
    }
}

/// Makes a word of each of `tokens`, leftmost and then longest, and gives `rest` what is between.
fn around(
    letters: &[Letter],
    tokens: &[Whole],
    words: &mut Words,
    rest: &dyn Fn(&[Letter], &mut Words),
) {
    let mut start = 0;
    let mut at = 0;
    while at < letters.len() {
        let found = tokens.iter().filter(|own| starts_with(&letters[at..], &own.0));
        match found.max_by_key(|own| own.0.len()).filter(|own| !own.0.is_empty()) {
            Some((token, index)) => {
                rest(&letters[start..at], words);
                start = at + token.chars().count();
                words.push(span(&letters[at..start]), &[*index], false);
                at = start;
            }
            None => at += 1,
        }
    }
    rest(&letters[start..], words);
}

/// Unicode's canonical order of marks. A run of more than a word's length is unknown in any order.
fn push_in_order(letters: &mut Vec<Letter>, letter: Letter) {
    let class = canonical_combining_class(letter.value);
    let is_later = |own: &&Letter| class > 0 && canonical_combining_class(own.value) > class;
    let later = letters.iter().rev().take(LONGEST_WORD).take_while(is_later).count();
    letters.insert(letters.len() - later, letter);
}

/// The library's tables are older than these characters, so it leaves them whole.
fn is_newly_composed(value: char) -> bool {
    matches!(value as u32, 0x105C0..=0x105FF | 0x11380..=0x113FF | 0x11938 | 0x16100..=0x16DFF)
}

fn role(value: char) -> Role {
    if value.is_whitespace() {
        Role::Gap
    } else if value.is_ascii_punctuation() || (!value.is_ascii() && value.is_punctuation()) {
        Role::Alone
    } else {
        Role::Part
    }
}

fn is_chinese(value: char) -> bool {
    matches!(
        value as u32,
        0x3400..=0x4DBF
            | 0x4E00..=0x9FFF
            | 0xF900..=0xFAFF
            | 0x20000..=0x2A6DF
            | 0x2A700..=0x2B81F
            | 0x2B920..=0x2CEAF
            | 0x2F800..=0x2FA1F
    )
}
