//! Fits tokens to a model's length, and keeps account of whose each place is.

use std::ops::Range;

use crate::{Error, MOST_BYTES, Result};

/// The owner of padding and of special tokens.
pub const NO_ITEM: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Start,
    End,
    /// An odd one goes at the end.
    Both,
}

impl Side {
    fn at_start(self, count: usize) -> usize {
        match self {
            Self::Start => count,
            Self::End => 0,
            Self::Both => count / 2,
        }
    }
}

/// What the card's shared keys, and the model's shape, say.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Frame {
    /// The most places, with special tokens.
    pub length: Option<usize>,
    /// The model takes no other length.
    pub is_fixed: bool,
    /// Where padding fills up to `length`. With none, a free model is given the case's own length.
    pub padding: Option<Side>,
    /// Which end is cut off. With none, a long case is refused.
    pub truncation: Option<Side>,
    pub pad_token: Option<String>,
    pub unknown_token: Option<String>,
    /// One-hot DNA is `[letters, places]`, and not `[places, letters]`.
    pub is_channels_first: bool,
}

/// A word, a base or a k-mer.
#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    /// Its bytes in the text, or its bases in the sequence.
    pub span: Range<usize>,
    /// The model is given the token for unknowns in its place, or nothing.
    pub is_unknown: bool,
}

/// A case as the model takes it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Encoded {
    /// The main input, flat: an index for each place, or one-hot DNA in the model's layout.
    pub values: Vec<f32>,
    /// For each of `values`, its place in `items`, or [`NO_ITEM`].
    pub owners: Vec<u32>,
    /// The input's length.
    pub places: usize,
    /// The places that are not padding: where a mask is 1.
    pub used: Range<usize>,
    /// Those that the model reads, in order. Removing some changes no other's number.
    pub items: Vec<Item>,
    /// The bytes or bases that the model reads. The rest is cut off.
    pub read: Range<usize>,
    /// How many words or bases are cut off, in whole or in part.
    pub unread: usize,
}

impl Encoded {
    pub fn unknown(&self) -> usize {
        self.items.iter().filter(|item| item.is_unknown).count()
    }
}

impl Frame {
    pub(crate) fn check(&self, special: usize) -> Result<()> {
        match self.length {
            Some(length) if length <= special || length > MOST_BYTES => {
                Err(Error::Unsuited("input.length"))
            }
            _ => Ok(()),
        }
    }

    /// Which of `count` tokens fit beside `special` others.
    pub(crate) fn kept(&self, count: usize, special: usize) -> Result<Range<usize>> {
        let expected = self.length.map_or(count, |length| length - special);
        if count <= expected {
            return Ok(0..count);
        }
        let side = self.truncation.ok_or(Error::TooLong { found: count, expected })?;
        let start = side.at_start(count - expected);
        Ok(start..start + expected)
    }

    /// The input's length, and where in it `count` tokens go.
    pub(crate) fn placed(&self, count: usize) -> Result<(usize, Range<usize>)> {
        match (self.length, self.padding) {
            (Some(length), Some(side)) => {
                let start = side.at_start(length - count);
                Ok((length, start..start + count))
            }
            (Some(expected), None) if self.is_fixed && count < expected => {
                Err(Error::TooShort { found: count, expected })
            }
            _ => Ok((count, 0..count)),
        }
    }
}

/// The indices that are no item's.
#[derive(Clone, Default)]
pub(crate) struct Specials {
    pub before: Vec<usize>,
    pub after: Vec<usize>,
    pub pad: Option<usize>,
    pub unknown: Option<usize>,
}

impl Specials {
    pub fn around(&self) -> usize {
        self.before.len() + self.after.len()
    }

    /// An input's indices, without its padding and the tokens around them.
    pub fn within(&self, values: &[f32]) -> Option<Vec<usize>> {
        let indices = values.iter().map(|&index| index as usize);
        let used: Vec<_> = indices.filter(|&index| Some(index) != self.pad).collect();
        Some(used.strip_prefix(&self.before[..])?.strip_suffix(&self.after[..])?.to_vec())
    }

    /// An input of `tokens`, each an index and its owner. Its items are left for the caller.
    pub fn framed(&self, tokens: &[(usize, u32)], frame: &Frame) -> Result<Encoded> {
        let (places, used) = frame.placed(tokens.len() + self.around())?;
        let pad = match self.pad {
            None if used.len() < places => return Err(Error::Unsaid("input.padToken")),
            pad => pad.unwrap_or(0),
        };
        let mut values = vec![pad as f32; places];
        let mut owners = vec![NO_ITEM; places];
        let unowned = |&index| (index, NO_ITEM);
        let all = self.before.iter().map(unowned).chain(tokens.iter().copied());
        for (place, (index, owner)) in used.clone().zip(all.chain(self.after.iter().map(unowned))) {
            values[place] = index as f32;
            owners[place] = owner;
        }
        Ok(Encoded { values, owners, places, used, ..Encoded::default() })
    }
}

/// Whether `removed` marks an item.
pub(crate) fn is_marked(removed: &[bool], item: usize) -> bool {
    removed.get(item) == Some(&true)
}
