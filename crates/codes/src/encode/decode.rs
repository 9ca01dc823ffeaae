//! The history that prepared input stands for.

use super::Encoder;
use crate::{Encoding, History, Order, Role};

impl Encoder {
    /// Of its codes alone, so only encoding it again shows whether that is all that the input has.
    pub fn decode(&self, inputs: &[Vec<f32>], shapes: &[Vec<usize>]) -> Option<History> {
        let input = self.inputs.iter().position(|own| own.role == Some(Role::Codes))?;
        let (values, vocabulary) = (inputs.get(input)?, &self.vocabulary);
        let width = shapes.get(input)?.last().copied().filter(|&own| own > 0)?;
        let code = |own: &usize| vocabulary.is_code(*own) || vocabulary.unknown == Some(*own);
        let indices = |row: &[f32]| row.iter().map(|&own| own as usize).filter(code).collect();
        let columns =
            |row: &[f32]| (0..row.len()).filter(|&at| row[at] != 0.0).filter(code).collect();
        let mut visits: Vec<Vec<usize>> = match self.encoding {
            Encoding::MultiHot | Encoding::Bag => values.chunks(width).map(columns).collect(),
            Encoding::Indices => values.chunks(width).map(indices).collect(),
            Encoding::List => values
                .split(|&own| vocabulary.separator == Some(own as usize))
                .map(indices)
                .collect(),
        };
        visits.retain(|codes| !codes.is_empty());
        if self.steps.history.order == Some(Order::NewestFirst) {
            visits.reverse();
        }
        (!visits.is_empty()).then(|| History::of_codes(visits))
    }
}
