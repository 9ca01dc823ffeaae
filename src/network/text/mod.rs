//! Texts, as a network's input.

mod read;

use std::rc::Rc;

use bedside_tokens::{self as tokens, TextCard, TextEncoder, Tokeniser};

use super::tokens::{Inputs, Kind, Made, entries, entry, lacking_key, reason, unmade};
pub use super::tokens::{fold, is_vocabulary};
use super::{Changes, Coder, Content, DeclaredInput, Encoded, Entries, Entry, Held, Item};
use super::{notice, withholding};
use crate::records::{Answers, Finding, is_missing};
use crate::schema::{InputCard, Vocabulary};
use crate::words::{Text, say};
use crate::{Error, Result};

const HEADINGS: &[&str] =
    &["text", "note", "notes", "note_text", "report", "abstract", "sentence", "texto", "nota"];
/// A cell with so many words is prose.
const FEWEST_WORDS: usize = 4;

/// A text, with what tells its words apart.
#[derive(Clone)]
pub struct Note {
    pub text: tokens::Text,
    encoder: Rc<TextEncoder>,
}

impl Note {
    /// Where its items are, and what is cut off.
    pub fn words(&self) -> tokens::Encoded {
        self.encoder.encode(&self.text).unwrap_or_default()
    }
}

struct TextCoder {
    encoder: Made<TextEncoder>,
    inputs: Inputs,
    card: TextCard,
    vocabulary: Vocabulary,
}

pub fn coder(card: &InputCard, declared: &[DeclaredInput], input: usize) -> Result<Rc<dyn Coder>> {
    let inputs = Inputs::new(card, declared, input)?;
    let encoder = match inputs.axes()[..] {
        [fixed] => {
            let mut frame = inputs.frame(card, fixed)?;
            // These two libraries pad at the end. Keras' `pad_sequences` does at either.
            if let Some(Tokeniser::WordPiece | Tokeniser::TextVectorization) = card.text.tokeniser {
                frame.padding = frame.padding.or(frame.is_fixed.then_some(tokens::Side::End));
            }
            match TextEncoder::new(&card.text, &card.vocabulary, frame) {
                Ok(own) if own.frame().is_fixed && own.frame().padding.is_none() => {
                    Err("input.padding")
                }
                Ok(own) => Ok(Rc::new(own)),
                Err(fault) => Err(lacking_key(fault)?),
            }
        }
        _ if card.text.tokeniser.is_none() => Err("input.text.tokeniser"),
        _ => return Err(inputs.misfit("input.text")),
    };
    let vocabulary = card.vocabulary.clone();
    Ok(Rc::new(TextCoder { encoder, inputs, card: card.text.clone(), vocabulary }))
}

impl TextCoder {
    fn encoder(&self) -> Result<&Rc<TextEncoder>> {
        self.encoder.as_ref().map_err(|key| unmade(key))
    }
}

/// Lines end as they do once Python has read a file, since a return may be part of a word.
fn note(source: &str, encoder: &Rc<TextEncoder>) -> Content {
    let text = tokens::Text::new(source.replace("\r\n", "\n").replace('\r', "\n"));
    Content::Text(Note { text, encoder: Rc::clone(encoder) })
}

/// They give counts and no words, since a cohort's findings may be published.
fn findings(words: &tokens::Encoded) -> Vec<Finding> {
    let (count, all) = (words.unknown(), words.items.len());
    let mut findings = Vec::new();
    if 2 * count > all {
        findings.push(withholding(say!(text_mostly_unknown, count, all)));
    } else if count > 0 {
        findings.push(notice(say!(text_unknown, count, all)));
    }
    if words.unread > 0 {
        let at_start = words.read.start > 0;
        findings.push(notice(say!(text_cut, count = words.unread, at_start)));
    }
    findings
}

impl Coder for TextCoder {
    fn takes(&self) -> Text {
        match self.encoder.as_ref().ok().and_then(|own| own.frame().length) {
            Some(length) => say!(text_takes_up_to, length),
            None => say!(text_takes),
        }
    }

    fn steps(&self) -> Vec<Text> {
        let Ok(encoder) = &self.encoder else { return Vec::new() };
        let tokeniser = match self.card.tokeniser {
            Some(Tokeniser::WordPiece) => "WordPiece",
            Some(Tokeniser::KerasTokenizer) => "Keras Tokenizer",
            Some(Tokeniser::TextVectorization) => "Keras TextVectorization",
            Some(Tokeniser::BasicEnglish) => "torchtext basic_english",
            _ => "str.split",
        };
        let lower = (self.card.lower != Some(false)).then(|| say!(text_step_lower));
        let split = say!(text_step_split, tokeniser, count = self.vocabulary.len());
        lower.into_iter().chain([split]).chain(Inputs::steps(encoder.frame())).collect()
    }

    fn lacking_keys(&self) -> Vec<&'static str> {
        let mut keys = Vec::from_iter(self.encoder.as_ref().err().copied());
        keys.extend(self.vocabulary.is_empty().then_some("input.vocabulary"));
        keys.dedup();
        keys
    }

    fn read(&self, files: &[Held], answers: &Answers) -> Result<Entries> {
        let encoder = self.encoder()?;
        let of_file = |file: Held| {
            let of_note = |(label, source): read::Written| {
                entry(&label, source.map(|source| note(&source, encoder)))
            };
            Ok(read::notes(file)?.into_iter().map(of_note).collect())
        };
        let kind = Kind {
            is_dna: false,
            headings: HEADINGS,
            seems: |cell| cell.split_whitespace().nth(FEWEST_WORDS - 1).is_some(),
            of_cell: &|cell| match is_missing(cell) {
                true => Err(reason(&tokens::Error::Empty, false)),
                false => Ok(note(cell, encoder)),
            },
            of_file: &of_file,
        };
        entries(files, answers, &kind)
    }

    fn encode(&self, content: &Content) -> Result<Encoded> {
        let Content::Text(Note { text, .. }) = content else { return Err(Error::Empty) };
        let words = match self.encoder()?.encode(text) {
            Ok(words) => words,
            Err(fault) => {
                let findings = vec![withholding(reason(&fault, false))];
                return Ok(Encoded { findings, ..Encoded::default() });
            }
        };
        let item = |(place, item): (usize, &tokens::Item)| {
            let word = &text.source[item.span.clone()];
            Item { name: Text::quoted(word), key: word.to_lowercase(), group: None, place }
        };
        let items = words.items.iter().enumerate().map(item).collect();
        Ok(Encoded { items, findings: findings(&words), ..self.inputs.filled(&words) })
    }

    fn without(&self, content: &Content, _: &[Item], kept: &[bool]) -> Content {
        let Content::Text(Note { text, encoder }) = content else { return content.clone() };
        Content::Text(Note { text: text.keeping(kept), encoder: Rc::clone(encoder) })
    }

    fn changed(&self, _: Option<&Content>, changes: &Changes) -> Result<Entry> {
        let Some(source) = &changes.text else {
            return Err(Error::Argument("A text is changed by changes.text.".to_owned()));
        };
        Ok(entry("", Ok(note(source, self.encoder()?))))
    }

    fn decode(&self, inputs: &[Vec<f32>], _: &[Vec<usize>]) -> Option<Content> {
        let encoder = self.encoder.as_ref().ok()?;
        let text = encoder.decode(&inputs[self.inputs.main()], &self.vocabulary)?;
        Some(note(&text.source, encoder))
    }

    fn padding(&self) -> Option<usize> {
        self.encoder.as_ref().ok()?.padding()
    }
}
