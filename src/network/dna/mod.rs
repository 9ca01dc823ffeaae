//! DNA, as a network's input.

use std::rc::Rc;

use bedside_recording::prepare::Layout;
use bedside_tokens::{self as tokens, Dna, DnaEncoder, DnaEncoding, Frame};

pub use super::tokens::fold;
use super::tokens::{Inputs, Kind, Made, entries, entry, lacking_key, reason, unmade};
use super::{Changes, Coder, Content, DeclaredInput, Encoded, Entries, Entry, Held, Item};
use super::{notice, withholding};
use crate::records::{Answers, Finding};
use crate::schema::InputCard;
use crate::words::{Text, say};
use crate::{Error, Result, format};

const HEADINGS: &[&str] = &["sequence", "sequences", "seq", "dna", "rna", "bases", "secuencia"];
/// A shorter cell may be a word that happens to be spelt in IUPAC's codes.
const FEWEST_BASES: usize = 12;
/// As many as tangermeme takes by default.
const SHUFFLES: usize = 20;

/// A sequence, with what tells its items apart.
#[derive(Clone)]
pub struct Strand {
    pub dna: Dna,
    encoder: Rc<DnaEncoder>,
}

impl Strand {
    /// Where its items are, and what is cut off.
    pub fn items(&self) -> tokens::Encoded {
        self.encoder.encode(&self.dna).unwrap_or_default()
    }

    /// Other bases, for the same model.
    pub fn with(&self, dna: Dna) -> Content {
        strand(dna, &self.encoder)
    }
}

fn strand(dna: Dna, encoder: &Rc<DnaEncoder>) -> Content {
    Content::Dna(Strand { dna, encoder: Rc::clone(encoder) })
}

fn checked(
    dna: tokens::Result<Dna>,
    encoder: &Rc<DnaEncoder>,
) -> std::result::Result<Content, Text> {
    dna.map(|dna| strand(dna, encoder)).map_err(|fault| reason(&fault, true))
}

struct DnaCoder {
    encoder: Made<DnaEncoder>,
    inputs: Inputs,
    step: Text,
}

pub fn coder(card: &InputCard, declared: &[DeclaredInput], input: usize) -> Result<Rc<dyn Coder>> {
    let inputs = Inputs::new(card, declared, input)?;
    let encoder = match frame(card, &inputs)? {
        Err(key) => Err(key),
        Ok(frame) => match DnaEncoder::new(&card.dna, &card.vocabulary, frame) {
            Ok(own) => Ok(Rc::new(own)),
            Err(fault) => Err(lacking_key(fault)?),
        },
    };
    let step = match (card.dna.encoding, &card.dna.alphabet) {
        (Some(DnaEncoding::OneHot), Some(alphabet)) => say!(dna_step_one_hot, alphabet),
        _ => say!(dna_step_indices, count = card.dna.k.unwrap_or(1)),
    };
    Ok(Rc::new(DnaCoder { encoder, inputs, step }))
}

/// Or the key without which the model's shape does not show it.
fn frame(card: &InputCard, inputs: &Inputs) -> Result<std::result::Result<Frame, &'static str>> {
    let axes = inputs.axes();
    let letters = match (card.dna.encoding, &card.dna.alphabet, &axes[..]) {
        (None, ..) => return Ok(Err("input.dna.encoding")),
        (Some(DnaEncoding::Indices), _, &[fixed]) => return inputs.frame(card, fixed).map(Ok),
        (Some(DnaEncoding::Indices), ..) => return Err(inputs.misfit("input.dna.encoding")),
        (_, None, _) => return Ok(Err("input.dna.alphabet")),
        (_, Some(alphabet), _) => alphabet.len().max(1),
    };
    let mut ways = Vec::new();
    for layout in [Layout::ChannelsFirst, Layout::ChannelsLast] {
        let is_first = layout == Layout::ChannelsFirst;
        let fixed = match axes[..] {
            _ if card.layout.is_some_and(|own| own != layout) => continue,
            [own, length] if is_first && own == Some(letters) => length,
            [length, own] if !is_first && own == Some(letters) => length,
            [Some(flat)] if flat % letters == 0 => Some(flat / letters),
            _ => continue,
        };
        ways.push((is_first, fixed));
    }
    match ways[..] {
        [] => Err(inputs.misfit(if card.layout.is_some() { "input.layout" } else { "input.dna" })),
        [(is_channels_first, fixed)] => {
            Ok(Ok(Frame { is_channels_first, ..inputs.frame(card, fixed)? }))
        }
        _ => Ok(Err("input.layout")),
    }
}

impl DnaCoder {
    fn encoder(&self) -> Result<&Rc<DnaEncoder>> {
        self.encoder.as_ref().map_err(|key| unmade(key))
    }
}

fn findings(dna: &Dna, encoded: &tokens::Encoded) -> Vec<Finding> {
    let read = &dna.bases()[encoded.read.clone()];
    let count = read.iter().filter(|&&letter| tokens::dna::base_of(letter).is_none()).count();
    let all = read.len();
    let mut findings = Vec::new();
    if 2 * count > all {
        findings.push(withholding(say!(dna_mostly_ambiguous, count, all)));
    } else if count > 0 {
        findings.push(notice(say!(dna_ambiguous, count, all)));
    } else if encoded.unknown() > 0 {
        findings.push(notice(say!(dna_unknown_tokens, count = encoded.unknown())));
    }
    if encoded.unread > 0 {
        let (from, to) = (encoded.read.start + 1, encoded.read.end);
        findings.push(notice(say!(dna_cut, from, to, all = dna.bases().len())));
    }
    if encoded.used.len() < encoded.places {
        findings.push(notice(say!(dna_padded)));
    }
    findings
}

/// "T at 23"
pub fn named(bases: &str, position: usize) -> Text {
    say!(dna_item, bases, position = position + 1)
}

impl Coder for DnaCoder {
    fn takes(&self) -> Text {
        let Ok(encoder) = &self.encoder else { return say!(dna_takes) };
        match encoder.bases() {
            Some(count) => say!(dna_takes_bases, count, is_fixed = encoder.frame().is_fixed),
            None => say!(dna_takes),
        }
    }

    fn steps(&self) -> Vec<Text> {
        let Ok(encoder) = &self.encoder else { return Vec::new() };
        [self.step.clone()].into_iter().chain(Inputs::steps(encoder.frame())).collect()
    }

    fn lacking_keys(&self) -> Vec<&'static str> {
        Vec::from_iter(self.encoder.as_ref().err().copied())
    }

    fn read(&self, files: &[Held], answers: &Answers) -> Result<Entries> {
        let encoder = self.encoder()?;
        let of_file = |(name, bytes): Held| {
            let records = tokens::dna::read(&format::text(bytes), encoder.bases());
            let records = records.map_err(|fault| Error::Refused(reason(&fault, true)))?;
            let is_one_of_many = files.len() > 2 && records.len() == 1;
            let of_record = |record: tokens::dna::Record| {
                let label = record.name.as_deref().filter(|_| !is_one_of_many).unwrap_or(name);
                entry(label, checked(record.dna, encoder))
            };
            Ok(records.into_iter().map(of_record).collect())
        };
        let kind = Kind {
            is_dna: true,
            headings: HEADINGS,
            seems: |cell| cell.len() >= FEWEST_BASES && Dna::parse(cell).is_ok(),
            of_cell: &|cell| checked(Dna::parse(cell), encoder),
            of_file: &of_file,
        };
        entries(files, answers, &kind)
    }

    fn encode(&self, content: &Content) -> Result<Encoded> {
        let Content::Dna(Strand { dna, .. }) = content else { return Err(Error::Empty) };
        let encoded = match self.encoder()?.encode(dna) {
            Ok(encoded) => encoded,
            Err(fault) => {
                let findings = vec![withholding(reason(&fault, true))];
                return Ok(Encoded { findings, ..Encoded::default() });
            }
        };
        let item = |tokens::Item { span, .. }: &tokens::Item| {
            let (bases, place) = (&dna.as_str()[span.clone()], span.start);
            Item { name: named(bases, place), key: format!("{place} {bases}"), group: None, place }
        };
        let items = encoded.items.iter().map(item).collect();
        Ok(Encoded { items, findings: findings(dna, &encoded), ..self.inputs.filled(&encoded) })
    }

    fn without(&self, content: &Content, _: &[Item], kept: &[bool]) -> Content {
        let Content::Dna(own) = content else { return content.clone() };
        own.with(own.dna.keeping(kept))
    }

    fn changed(&self, _: Option<&Content>, changes: &Changes) -> Result<Entry> {
        let Some(bases) = &changes.text else {
            return Err(Error::Argument("A sequence is changed by changes.text.".to_owned()));
        };
        Ok(entry("", checked(Dna::parse(bases), self.encoder()?)))
    }

    fn decode(&self, inputs: &[Vec<f32>], _: &[Vec<usize>]) -> Option<Content> {
        let encoder = self.encoder.as_ref().ok()?;
        Some(strand(encoder.decode(&inputs[self.inputs.main()])?, encoder))
    }

    fn references(&self, content: &Content, seed: u64) -> Vec<Content> {
        let Content::Dna(own) = content else { return Vec::new() };
        let read = own.items().read;
        let mut random = bedside_stats::seeded(seed);
        (0..SHUFFLES).map(|_| own.with(own.dna.shuffled(read.clone(), &mut random))).collect()
    }

    fn padding(&self) -> Option<usize> {
        self.encoder.as_ref().ok()?.padding()
    }
}
