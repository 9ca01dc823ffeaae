//! What histories, texts and DNA share. Each is made of items, and has a coder that turns it into inputs.

use std::any::Any;
use std::rc::Rc;

use bedside_attribution::Segments;
use serde::Deserialize;
use tsify::Tsify;

use super::{DeclaredInput, Held, dna, text, visits};
use crate::records::{Answers, Finding};
use crate::schema::{InputCard, InputKind};
use crate::words::{Text, say};
use crate::{Error, Result};

/// A case, as a person would write it.
#[derive(Clone)]
pub enum Content {
    History(bedside_codes::History),
    Text(text::Note),
    Dna(dna::Strand),
    /// It came as the model's own numbers, which no coder could read back.
    Prepared,
}

/// What a person reads as one thing: a code or a measure at a visit, a word, or a base.
#[derive(Debug, Clone, Default)]
pub struct Item {
    /// "Heart failure (428.0)"
    pub name: Text,
    /// The same in every case: the code, or the word in lower case.
    pub key: String,
    /// Its visit.
    pub group: Option<usize>,
    /// In that visit, or among the words or bases.
    pub place: usize,
}

impl Item {
    /// The owner of a place that belongs to no item.
    pub const NONE: u32 = Segments::NONE;
}

/// The cases in some files.
#[derive(Default)]
pub struct Entries {
    pub all: Vec<Entry>,
    /// A header, and then a row for each entry. It has no column that names them.
    pub table: Option<Vec<Vec<String>>>,
}

pub struct Entry {
    /// A patient's number or a file's name, so it is only ever shown on the screen.
    pub label: String,
    pub content: Content,
    pub findings: Vec<Finding>,
}

/// Each list has an entry for each of the model's inputs. Those of the card's `others` are empty.
#[derive(Default)]
pub struct Encoded {
    pub inputs: Vec<Vec<f32>>,
    /// With the batch's 1 first.
    pub shapes: Vec<Vec<usize>>,
    /// The item at each place. It may be empty for an input in which no item has a place.
    pub owners: Vec<Vec<u32>>,
    pub items: Vec<Item>,
    pub findings: Vec<Finding>,
}

/// What is different about a history, a text or a sequence.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
#[tsify(missing_as_null, rename = "CaseChanges")]
pub struct Changes {
    /// In place of the case's own text or bases. It needs no record.
    pub text: Option<String>,
    /// In order.
    #[tsify(type = "HistoryEdit[]")]
    pub history: Vec<bedside_codes::Edit>,
}

/// One model's way from files to content, and from content to its inputs.
pub trait Coder: Any {
    /// "up to 50 visits of 812 codes"
    fn takes(&self) -> Text;

    /// How a case is prepared, in order.
    fn steps(&self) -> Vec<Text>;

    /// While the card lacks any, nothing is read, changed or encoded.
    fn lacking_keys(&self) -> Vec<&'static str>;

    /// Files that cannot be cases are an error. A bad case has findings.
    fn read(&self, files: &[Held], answers: &Answers) -> Result<Entries>;

    /// It takes content with no items too.
    fn encode(&self, content: &Content) -> Result<Encoded>;

    /// With only those of its `items` that are `kept`.
    fn without(&self, content: &Content, items: &[Item], kept: &[bool]) -> Content;

    /// There is no content if no record is open.
    fn changed(&self, content: Option<&Content>, changes: &Changes) -> Result<Entry>;

    /// Of input that came prepared. It is used only if it encodes to the very same.
    fn decode(&self, _inputs: &[Vec<f32>], _shapes: &[Vec<usize>]) -> Option<Content> {
        None
    }

    /// What contributions start from, if not from padding. Each has the content's own length.
    fn references(&self, _content: &Content, _seed: u64) -> Vec<Content> {
        Vec::new()
    }

    /// A code's name.
    fn label(&self, _code: &str) -> Option<String> {
        None
    }

    /// The index that pads the main input, if it is not that of the card's `padToken`.
    fn padding(&self) -> Option<usize> {
        None
    }
}

/// `None` for a signal or an image, and while the card does not say which kind it is.
pub(super) fn coder(
    card: &InputCard,
    declared: &[DeclaredInput],
    input: usize,
) -> Result<Option<Rc<dyn Coder>>> {
    match card.kind {
        Some(InputKind::Visits) => visits::coder(card, declared, input).map(Some),
        Some(InputKind::Text) => text::coder(card, declared, input).map(Some),
        Some(InputKind::Sequence) => dna::coder(card, declared, input).map(Some),
        _ => Ok(None),
    }
}

/// Puts a vocabulary, a tokeniser or a tree of codes in the card.
pub fn fold(card: &mut InputCard, file: Held) -> Result<()> {
    // An author who has no card yet has its kind proposed from this.
    card.kind.get_or_insert_with(|| super::kinds::of_vocabulary(file));
    match card.kind {
        Some(InputKind::Visits) => visits::fold(card, file),
        Some(InputKind::Text) => text::fold(card, file),
        Some(InputKind::Sequence) => dna::fold(card, file),
        _ => Err(Error::Refused(say!(vocabulary_needs_card))),
    }
}

/// Whether a dropped file can be nothing but one of those.
pub fn is_vocabulary(file: Held) -> bool {
    visits::is_vocabulary(file) || text::is_vocabulary(file)
}
