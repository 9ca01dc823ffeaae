//! A history as a model's inputs.

mod decode;
mod fill;
mod fit;
mod places;

use crate::{Encoding, Error, History, Result, Role, Steps, Tree, Vocabulary};
use fill::Filler;

/// The owner of padding, special tokens, intervals, and the codes that a visit does not have.
pub const NO_OWNER: u32 = u32::MAX;

/// In one input.
const MOST_VALUES: usize = 1 << 24;

/// One of a model's inputs.
#[derive(Debug, Clone, PartialEq)]
pub struct Input {
    /// `None` for one that a history does not give, such as age and sex.
    pub role: Option<Role>,
    /// As it is declared, with the axis of cases first and `None` for a free length.
    pub shape: Vec<Option<usize>>,
}

/// A card that is known to fit its model.
#[derive(Debug, Clone)]
pub struct Encoder {
    pub steps: Steps,
    pub vocabulary: Vocabulary,
    pub tree: Tree,
    pub inputs: Vec<Input>,
    /// A model with only measures has them as a multi-hot one does.
    pub encoding: Encoding,
    /// Visits, or a list's tokens. `None` if each history has its own.
    pub length: Option<usize>,
    pub slots: Option<usize>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Encoded {
    /// For each of the model's inputs. One with no role is empty, here and in `shapes` and `owners`.
    pub inputs: Vec<Vec<f32>>,
    /// Each begins with 1, for the one case.
    pub shapes: Vec<Vec<usize>>,
    /// For each value, its item's place in [`History::items`], or [`NO_OWNER`]. A measure owns the gaps that it is
    /// carried into. In a bag, a code's last visit owns it.
    pub owners: Vec<Vec<u32>>,
    /// For each place along the input, the history's visit. A bag has none.
    pub visits: Vec<Option<usize>>,
    /// The items that the model has no room for.
    pub cut: Vec<usize>,
}

impl Encoder {
    pub fn encode(&self, history: &History) -> Result<Encoded> {
        let is_known =
            |&code: &usize| self.vocabulary.is_code(code) || self.vocabulary.unknown == Some(code);
        for visit in &history.visits {
            if !visit.codes.iter().all(is_known) {
                return Err(Error::BadEdit("the model has no such code"));
            }
            if visit.measures.iter().any(|own| own.0 >= self.steps.history.measures.len()) {
                return Err(Error::BadEdit("the model has no such measure"));
            }
        }
        let placed = self.placed(history)?;
        let filler = Filler::new(self, history, &placed);
        let mut encoded = Encoded::default();
        for input in &self.inputs {
            let filled = match input.role {
                Some(role) => filler.filled(role, &input.shape)?,
                None => fill::Filled::default(),
            };
            encoded.inputs.push(filled.values);
            encoded.shapes.push(filled.shape);
            encoded.owners.push(filled.owners);
        }
        if self.encoding != Encoding::Bag {
            encoded.visits = placed.places.iter().map(|own| Some(own.as_ref()?.visit)).collect();
        }
        encoded.cut = placed.cut;
        Ok(encoded)
    }

    /// The inputs' shapes for so many visits or tokens, unless the model or the card fixes them. One with no role
    /// is empty.
    pub fn shapes(&self, length: usize) -> Vec<Vec<usize>> {
        let (length, slots) = (self.length.unwrap_or(length), self.slots.unwrap_or(1));
        let shape = |input: &Input| Some(self.shape(input.role?, &input.shape, length, slots));
        self.inputs.iter().map(|input| shape(input).unwrap_or_default()).collect()
    }

    /// The most visits, or tokens in a list, that the model takes.
    pub fn most(&self) -> Option<usize> {
        self.length.or(self.steps.max_length)
    }

    fn has(&self, role: Role) -> bool {
        self.inputs.iter().any(|input| input.role == Some(role))
    }

    /// The measures that follow the codes' columns.
    fn appended(&self) -> usize {
        if self.has(Role::Measures) { 0 } else { self.steps.history.measures.len() }
    }

    /// An axis that is declared as 1, and that the role has no use for, stays.
    fn shape(
        &self,
        role: Role,
        declared: &[Option<usize>],
        length: usize,
        slots: usize,
    ) -> Vec<usize> {
        let columns = self.vocabulary.len() + self.appended();
        let has_slots = declared.len() == 3 && !declared[1..].contains(&Some(1));
        let axes = match (role, self.encoding) {
            (Role::Lengths, _) => vec![],
            (Role::Codes, Encoding::Bag) => vec![columns],
            (Role::Codes, Encoding::MultiHot) => vec![length, columns],
            (Role::Codes, Encoding::Indices) => vec![length, slots],
            (Role::Mask | Role::PaddingMask, Encoding::Indices) if has_slots => vec![length, slots],
            (Role::Measures | Role::MeasureMask, _) => {
                vec![length, self.steps.history.measures.len()]
            }
            _ => vec![length],
        };
        let mut spare = declared.len().saturating_sub(1 + axes.len());
        let mut axes = axes.into_iter();
        let mut shape = vec![1];
        for &own in declared.iter().skip(1) {
            let is_spare = spare > 0 && (own == Some(1) || axes.len() == 0);
            spare -= usize::from(is_spare);
            shape.extend(if is_spare { Some(1) } else { axes.next() });
        }
        shape.extend(axes);
        shape
    }
}
