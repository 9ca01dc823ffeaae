//! DNA as one-hot channels, or as indices of bases or k-mers.

use super::{Dna, base_of, bits};
use crate::frame::{Specials, is_marked};
use crate::vocabulary::Vocabulary;
use crate::{
    Ambiguous, DnaCard, DnaEncoding, Encoded, Error, Frame, Item, MOST_TOKENS, NO_ITEM, Result,
};

#[derive(Clone)]
pub struct DnaEncoder {
    form: Form,
    frame: Frame,
}

#[derive(Clone)]
enum Form {
    OneHot { alphabet: Vec<u8>, ambiguous: Option<Ambiguous> },
    Indices(Kmers),
}

#[derive(Clone)]
struct Kmers {
    k: usize,
    stride: usize,
    /// Its k-mers are in capitals, with T for U.
    vocabulary: Vocabulary,
    tokens: Vec<String>,
    specials: Specials,
}

/// Capitals, with T for U.
fn plain(letters: &[u8]) -> Vec<u8> {
    let capitals = letters.iter().map(u8::to_ascii_uppercase);
    capitals.map(|letter| if letter == b'U' { b'T' } else { letter }).collect()
}

fn spelt(letters: &[u8]) -> String {
    letters.iter().map(|&letter| char::from(letter)).collect()
}

fn alphabet(card: &DnaCard) -> Result<Vec<u8>> {
    let letters =
        plain(card.alphabet.as_ref().ok_or(Error::Unsaid("input.dna.alphabet"))?.as_bytes());
    let is_new = |at: usize| bits(letters[at]).is_some() && !letters[..at].contains(&letters[at]);
    let is_whole = b"ACGT".iter().all(|base| letters.contains(base));
    if !is_whole || !(0..letters.len()).all(is_new) {
        return Err(Error::Unsuited("input.dna.alphabet"));
    }
    Ok(letters)
}

fn refuse(keys: &[(&'static str, bool)]) -> Result<()> {
    keys.iter().find(|own| own.1).map_or(Ok(()), |own| Err(Error::Unsuited(own.0)))
}

impl DnaEncoder {
    /// `tokens` is the card's vocabulary, which may be empty.
    pub fn new(card: &DnaCard, tokens: &[String], frame: Frame) -> Result<Self> {
        let form = match card.encoding.ok_or(Error::Unsaid("input.dna.encoding"))? {
            DnaEncoding::Indices => Form::Indices(Kmers::new(card, tokens, &frame)?),
            DnaEncoding::OneHot => {
                refuse(&[
                    ("input.vocabulary", !tokens.is_empty()),
                    ("input.padToken", frame.pad_token.is_some()),
                    ("input.unknownToken", frame.unknown_token.is_some()),
                    ("input.dna.k", card.k.is_some()),
                    ("input.dna.stride", card.stride.is_some()),
                    ("input.dna.firstIndex", card.first_index.is_some()),
                    ("input.dna.before", card.before.is_some()),
                    ("input.dna.after", card.after.is_some()),
                ])?;
                frame.check(0)?;
                Form::OneHot { alphabet: alphabet(card)?, ambiguous: card.ambiguous }
            }
        };
        Ok(Self { form, frame })
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// How many a one-hot input has.
    pub fn channels(&self) -> Option<usize> {
        match &self.form {
            Form::OneHot { alphabet, .. } => Some(alphabet.len()),
            Form::Indices(_) => None,
        }
    }

    /// How many bases fill the model's length.
    pub fn bases(&self) -> Option<usize> {
        let length = self.frame.length?;
        Some(match &self.form {
            Form::OneHot { .. } => length,
            Form::Indices(own) => (length - own.specials.around() - 1) * own.stride + own.k,
        })
    }

    pub fn padding(&self) -> Option<usize> {
        match &self.form {
            Form::OneHot { .. } => None,
            Form::Indices(own) => own.specials.pad,
        }
    }

    /// A sequence that may encode to these values.
    pub fn decode(&self, values: &[f32]) -> Option<Dna> {
        let mut bases = Vec::new();
        match &self.form {
            Form::OneHot { alphabet, .. } => {
                let places = values.len() / alphabet.len();
                let [by_place, by_channel] = self.strides(places, alphabet.len());
                for place in 0..places {
                    let is_hot = |own: &usize| values[place * by_place + own * by_channel] == 1.0;
                    bases.push((0..alphabet.len()).find(is_hot).map_or(b'N', |own| alphabet[own]));
                }
            }
            Form::Indices(own) => {
                for index in own.specials.within(values)? {
                    let known = if bases.is_empty() { 0 } else { own.k - own.stride };
                    bases.extend(own.tokens.get(index)?.as_bytes().get(known..)?);
                }
            }
        }
        Dna::parse(&spelt(&bases)).ok()
    }

    /// From one place to the next in a one-hot input, and from one channel to the next.
    fn strides(&self, places: usize, channels: usize) -> [usize; 2] {
        if self.frame.is_channels_first { [1, places] } else { [channels, 1] }
    }

    pub fn encode(&self, dna: &Dna) -> Result<Encoded> {
        let encoded = match &self.form {
            Form::OneHot { alphabet, ambiguous } => self.one_hot(dna, alphabet, *ambiguous)?,
            Form::Indices(kmers) => kmers.encode(dna, &self.frame)?,
        };
        Ok(Encoded { unread: dna.bases.len() - encoded.read.len(), ..encoded })
    }

    /// Padding is zeros.
    fn one_hot(&self, dna: &Dna, alphabet: &[u8], rule: Option<Ambiguous>) -> Result<Encoded> {
        let read = self.frame.kept(dna.bases.len(), 0)?;
        let (places, used) = self.frame.placed(read.len())?;
        let channels = alphabet.len();
        let [by_place, by_channel] = self.strides(places, channels);
        let mut values = vec![0.0; places * channels];
        let mut owners = vec![NO_ITEM; values.len()];
        let mut items = Vec::with_capacity(read.len());
        let mut count = 0;
        for (item, &letter) in plain(&dna.bases[read.clone()]).iter().enumerate() {
            for channel in 0..channels {
                let at = (used.start + item) * by_place + channel * by_channel;
                owners[at] = item as u32;
                match share(letter, alphabet[channel], alphabet, rule) {
                    None => count += usize::from(channel == 0),
                    Some(_) if is_marked(&dna.removed, item) => {}
                    Some(share) => values[at] = share,
                }
            }
            let base = read.start + item;
            items.push(Item { span: base..base + 1, is_unknown: base_of(letter).is_none() });
        }
        if count > 0 {
            return Err(Error::Unknown { count });
        }
        Ok(Encoded { values, owners, places, used, items, read, unread: 0 })
    }
}

/// What a letter puts in a channel, if the card says.
fn share(letter: u8, channel: u8, alphabet: &[u8], rule: Option<Ambiguous>) -> Option<f32> {
    if alphabet.contains(&letter) {
        return Some(f32::from(letter == channel));
    }
    let among = match rule {
        None => return alphabet.contains(&b'N').then_some(f32::from(channel == b'N')),
        Some(Ambiguous::Zeros) => return Some(0.0),
        Some(Ambiguous::Uniform) => 0b1111,
        Some(Ambiguous::Shared) => bits(letter)?,
    };
    let is_among = base_of(channel).is_some_and(|base| (among >> base) & 1 == 1);
    Some(f32::from(is_among) / among.count_ones() as f32)
}

impl Kmers {
    fn new(card: &DnaCard, tokens: &[String], frame: &Frame) -> Result<Self> {
        let k = card.k.unwrap_or(1);
        let stride =
            card.stride.or((k == 1).then_some(1)).ok_or(Error::Unsaid("input.dna.stride"))?;
        let is_listed = !tokens.is_empty();
        refuse(&[
            ("input.dna.k", !(1..=32).contains(&k)),
            ("input.dna.stride", !(1..=k).contains(&stride)),
            ("input.dna.ambiguous", card.ambiguous.is_some()),
            ("input.dna.alphabet", is_listed && card.alphabet.is_some()),
            ("input.dna.firstIndex", is_listed && card.first_index.is_some()),
        ])?;
        let tokens = if is_listed { tokens.to_vec() } else { numbered(card, k)? };
        let named = Vocabulary::new(&tokens)?;
        let specials = Specials {
            before: named.all(card.before.as_ref(), None)?,
            after: named.all(card.after.as_ref(), None)?,
            pad: named.named_or(frame.pad_token.as_ref(), Some(""))?,
            unknown: named.named_or(frame.unknown_token.as_ref(), None)?,
        };
        frame.check(specials.around())?;
        let respelt: Vec<_> = tokens.iter().map(|token| spelt(&plain(token.as_bytes()))).collect();
        let vocabulary = Vocabulary::new(&respelt)?;
        // A vocabulary that spells a k-mer in two ways gives them two meanings.
        let is_twice = |(token, own): (&String, &String)| {
            own.len() == k && vocabulary.get(own) != named.get(token)
        };
        refuse(&[("input.vocabulary", tokens.iter().zip(&respelt).any(is_twice))])?;
        Ok(Self { k, stride, vocabulary, tokens: respelt, specials })
    }

    fn encode(&self, dna: &Dna, frame: &Frame) -> Result<Encoded> {
        let last = dna.bases.len().checked_sub(self.k).ok_or(Error::Empty)?;
        let kept = frame.kept(last / self.stride + 1, self.specials.around())?;
        let read = kept.start * self.stride..(kept.end - 1) * self.stride + self.k;
        let unknown = self.specials.unknown.or_else(|| self.vocabulary.get(&"N".repeat(self.k)));
        let mut items = Vec::with_capacity(kept.len());
        let mut tokens = Vec::with_capacity(kept.len());
        for (item, token) in kept.enumerate() {
            let span = token * self.stride..token * self.stride + self.k;
            let letters = plain(&dna.bases[span.clone()]);
            let own = self.vocabulary.get(&spelt(&letters));
            let index = match is_marked(&dna.removed, item) {
                true => {
                    Some(unknown.or(self.specials.pad).ok_or(Error::Unsaid("input.unknownToken"))?)
                }
                false => own.or(unknown),
            };
            tokens.extend(index.map(|index| (index, item as u32)));
            let is_ambiguous = letters.iter().any(|&letter| base_of(letter).is_none());
            items.push(Item { span, is_unknown: own.is_none() || is_ambiguous });
        }
        if tokens.len() < items.len() {
            return Err(Error::Unknown { count: items.len() - tokens.len() });
        }
        Ok(Encoded { items, read, ..self.specials.framed(&tokens, frame)? })
    }
}

/// Every k-mer in the alphabet's order, as `itertools.product` gives them.
fn numbered(card: &DnaCard, k: usize) -> Result<Vec<String>> {
    let letters = alphabet(card)?;
    let first = card.first_index.unwrap_or(0);
    let count = letters.len().checked_pow(k as u32);
    let count = count.filter(|count| count.saturating_add(first) <= MOST_TOKENS);
    let mut tokens = Vec::new();
    for number in 0..count.ok_or(Error::TooLarge { what: "tokens", most: MOST_TOKENS })? {
        let digit = |place| letters[number / letters.len().pow(place) % letters.len()];
        tokens.push((0..k as u32).rev().map(|place| char::from(digit(place))).collect());
    }
    Ok([vec![String::new(); first], tokens].concat())
}
