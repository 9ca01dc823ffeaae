//! A text, its words and their tokens.

mod letters;
mod saved;
mod word_list;
mod word_piece;

pub use saved::Saved;

use std::ops::Range;

use crate::frame::{Specials, is_marked};
use crate::vocabulary::Vocabulary;
use crate::{Encoded, Error, Frame, Item, MOST_BYTES, Result, TextCard, Tokeniser};
use word_list::WordList;
use word_piece::WordPiece;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text {
    pub source: String,
    /// By item, whether it is left out. No text that was cut off takes its place.
    pub removed: Vec<bool>,
}

impl Text {
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), removed: Vec::new() }
    }

    /// With only the items that `kept` marks.
    pub fn keeping(&self, kept: &[bool]) -> Self {
        Self { source: self.source.clone(), removed: kept.iter().map(|kept| !kept).collect() }
    }
}

/// Every word of a text, and every token with its word's number.
#[derive(Default)]
struct Words {
    items: Vec<Item>,
    tokens: Vec<(usize, u32)>,
}

impl Words {
    fn push(&mut self, span: Range<usize>, indices: &[usize], is_unknown: bool) {
        let owner = self.items.len() as u32;
        self.tokens.extend(indices.iter().map(|&index| (index, owner)));
        self.items.push(Item { span, is_unknown });
    }
}

#[derive(Clone)]
enum Rules {
    List(WordList),
    Pieces(WordPiece),
}

#[derive(Clone)]
pub struct TextEncoder {
    rules: Rules,
    vocabulary: Vocabulary,
    specials: Specials,
    skips_unknown: bool,
    frame: Frame,
}

impl TextEncoder {
    /// `tokens` is the vocabulary in the model's order, with "" for an index that has no token.
    pub fn new(card: &TextCard, tokens: &[String], frame: Frame) -> Result<Self> {
        let tokeniser = card.tokeniser.ok_or(Error::Unsaid("input.text.tokeniser"))?;
        let vocabulary = Vocabulary::new(tokens)?;
        let is_bert = tokeniser == Tokeniser::WordPiece;
        let rules = match is_bert {
            true => Rules::Pieces(WordPiece::new(card, &vocabulary)?),
            false => Rules::List(WordList::new(tokeniser, card)?),
        };
        let has_unk = is_bert || tokeniser == Tokeniser::TextVectorization;
        let pad = if is_bert { "[PAD]" } else { "" };
        let mut specials = Specials {
            before: vocabulary.all(card.before.as_ref(), is_bert.then_some("[CLS]"))?,
            after: vocabulary.all(card.after.as_ref(), is_bert.then_some("[SEP]"))?,
            pad: vocabulary.named_or(frame.pad_token.as_ref(), Some(pad))?,
            unknown: vocabulary
                .named_or(frame.unknown_token.as_ref(), has_unk.then_some("[UNK]"))?,
        };
        let skips_unknown = card.skip_unknown == Some(true);
        if skips_unknown {
            if is_bert || frame.unknown_token.is_some() {
                return Err(Error::Unsuited("input.text.skipUnknown"));
            }
            specials.unknown = None;
        }
        // Keras keeps index 0 for padding, so a list that starts with a word is out by one.
        let is_keras =
            matches!(tokeniser, Tokeniser::KerasTokenizer | Tokeniser::TextVectorization);
        if is_keras && specials.pad.is_none() {
            return Err(Error::Unsaid("input.padToken"));
        }
        frame.check(specials.around())?;
        Ok(Self { rules, vocabulary, specials, skips_unknown, frame })
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn padding(&self) -> Option<usize> {
        self.specials.pad
    }

    /// A text that may encode to these indices. `tokens` is the vocabulary.
    pub fn decode(&self, indices: &[f32], tokens: &[String]) -> Option<Text> {
        let mut source = String::new();
        for index in self.specials.within(indices)? {
            let token = tokens.get(index)?;
            match (&self.rules, token.strip_prefix(word_piece::PREFIX)) {
                (Rules::Pieces(_), Some(piece)) => source += piece,
                _ => source.extend([" ", token]),
            }
        }
        Some(Text::new(source.trim_start()))
    }

    pub fn encode(&self, text: &Text) -> Result<Encoded> {
        let Words { items, tokens } = self.words(&text.source)?;
        let kept = self.frame.kept(tokens.len(), self.specials.around())?;
        let owner = |token: usize| tokens[token].1 as usize;
        let is_cut = [kept.start > 0, kept.end < tokens.len()];
        let first = if is_cut[0] { owner(kept.start) } else { 0 };
        let end = if is_cut[1] { owner(kept.end - 1) + 1 } else { items.len() };
        let split_first = is_cut[0] && owner(kept.start - 1) == first;
        let split_last = is_cut[1] && owner(kept.end) + 1 == end;
        let partly = (usize::from(split_first) + usize::from(split_last)).min(end - first);
        let read_start = if is_cut[0] { items[first].span.start } else { 0 };
        let read_end = if is_cut[1] { items[end - 1].span.end } else { text.source.len() };

        let mut left = Vec::with_capacity(kept.len());
        for &(index, owner) in &tokens[kept] {
            let item = owner - first as u32;
            if !is_marked(&text.removed, item as usize) {
                left.push((index, item));
            }
        }
        Ok(Encoded {
            items: items[first..end].to_vec(),
            read: read_start..read_end,
            unread: items.len() - (end - first) + partly,
            ..self.padded(left, !text.removed.is_empty())?
        })
    }

    /// A text whose words were removed must still make an input, though its card has no padding.
    fn padded(&self, mut tokens: Vec<(usize, u32)>, is_changed: bool) -> Result<Encoded> {
        let filler = (self.specials.pad.or(self.specials.unknown).unwrap_or(0), crate::NO_ITEM);
        if is_changed && self.frame.padding.is_none() {
            let least = self.frame.length.filter(|_| self.frame.is_fixed).unwrap_or(1);
            let count = least.saturating_sub(self.specials.around()).max(tokens.len());
            tokens.resize(count, filler);
        }
        self.specials.framed(&tokens, &self.frame)
    }

    fn words(&self, source: &str) -> Result<Words> {
        if source.len() > MOST_BYTES {
            return Err(Error::TooLarge { what: "bytes in a text", most: MOST_BYTES });
        }
        let unknown = self.specials.unknown;
        let words = match &self.rules {
            Rules::List(list) => list.words(source, &self.vocabulary, unknown),
            Rules::Pieces(pieces) => pieces.words(source, &self.vocabulary, unknown),
        };
        let count = words.items.iter().filter(|item| item.is_unknown).count();
        if count > 0 && unknown.is_none() && !self.skips_unknown {
            return Err(Error::Unknown { count });
        }
        if words.tokens.is_empty() {
            return Err(Error::Empty);
        }
        Ok(words)
    }
}
