//! Tokenisers that give each word one index.

use super::Words;
use super::letters::{Letter, Role, letters, lowered, span, spelt, split, starts_with};
use crate::vocabulary::Vocabulary;
use crate::{Error, Result, TextCard, Tokeniser};

const KERAS_FILTERS: &str = "!\"#$%&()*+,-./:;<=>?@[\\]^_`{|}~\t\n";
const PUNCTUATION: &str = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
const LINE_BREAK: &str = "<br />";

#[derive(Clone)]
pub(super) struct WordList {
    tokeniser: Tokeniser,
    lower: bool,
    filters: String,
}

impl WordList {
    pub fn new(tokeniser: Tokeniser, card: &TextCard) -> Result<Self> {
        let filters = match tokeniser {
            Tokeniser::KerasTokenizer => Some(KERAS_FILTERS),
            Tokeniser::TextVectorization => Some(PUNCTUATION),
            _ => None,
        };
        let unsuited = [
            ("input.text.filters", card.filters.is_some() && filters.is_none()),
            ("input.text.lower", card.lower == Some(false) && tokeniser == Tokeniser::BasicEnglish),
            ("input.text.stripAccents", card.strip_accents.is_some()),
            ("input.text.splitChinese", card.split_chinese.is_some()),
            ("input.text.special", card.special.is_some()),
            ("input.text.added", card.added.is_some()),
            ("input.text.pieces", card.pieces.is_some()),
        ];
        if let Some((key, _)) = unsuited.iter().find(|own| own.1) {
            return Err(Error::Unsuited(key));
        }
        let usual = (tokeniser != Tokeniser::Split).then_some(true);
        let lower = card.lower.or(usual).ok_or(Error::Unsaid("input.text.lower"))?;
        let filters = card.filters.as_deref().or(filters).unwrap_or("").to_owned();
        Ok(Self { tokeniser, lower, filters })
    }

    pub fn words(&self, source: &str, vocabulary: &Vocabulary, unknown: Option<usize>) -> Words {
        let mut words = Words::default();
        for word in split(&self.normalised(source), &|value| self.role(value)) {
            let index = vocabulary.get(&spelt(word));
            words.push(span(word), index.or(unknown).as_slice(), index.is_none());
        }
        words
    }

    fn normalised(&self, source: &str) -> Vec<Letter> {
        let mut letters = match (self.lower, self.tokeniser) {
            (false, _) => letters(source),
            // TensorFlow lowers only ASCII.
            (true, Tokeniser::TextVectorization) => letters(&source.to_ascii_lowercase()),
            (true, _) => lowered(source),
        };
        let taken_out = match self.tokeniser {
            Tokeniser::TextVectorization => &self.filters,
            Tokeniser::BasicEnglish => "\"",
            _ => "",
        };
        letters.retain(|letter| !taken_out.contains(letter.value));
        if self.tokeniser == Tokeniser::BasicEnglish {
            for at in 0..letters.len() {
                if starts_with(&letters[at..], LINE_BREAK) {
                    letters[at..at + LINE_BREAK.len()].iter_mut().for_each(|own| own.value = ' ');
                }
            }
        }
        letters
    }

    fn role(&self, value: char) -> Role {
        let is_python_space = value.is_whitespace() || ('\x1c'..='\x1f').contains(&value);
        let is_gap = match self.tokeniser {
            Tokeniser::KerasTokenizer => value == ' ' || self.filters.contains(value),
            Tokeniser::TextVectorization => matches!(value, ' ' | '\t'..='\r'),
            Tokeniser::BasicEnglish if "'.,()!?".contains(value) => return Role::Alone,
            Tokeniser::BasicEnglish => is_python_space || matches!(value, ';' | ':'),
            _ => is_python_space,
        };
        if is_gap { Role::Gap } else { Role::Part }
    }
}
