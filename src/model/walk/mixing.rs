//! An encoder some of whose columns read several features. A step works out only those that read its
//! own feature.

use ndarray::{Array2, aview1};

use super::{Ends, Hybrids};
use crate::model::encoder::Encoder;

pub struct Mixing<'a> {
    encoder: &'a Encoder,
    /// `[end][column]`
    encoded: Array2<f64>,
    /// For each feature, the columns that read it.
    readers: Vec<Vec<usize>>,
}

impl<'a> Mixing<'a> {
    /// The encoded ends, if no column mixes features after all.
    pub fn of(encoder: &'a Encoder, ends: &Ends) -> Result<Ends, Self> {
        let mut readers = vec![Vec::new(); ends.features()];
        let mut owners = vec![None; encoder.columns.len()];
        let mut mixes = false;
        for (place, column) in encoder.columns.iter().enumerate() {
            for feature in column.inputs().into_iter().filter_map(|input| ends.owners()[input]) {
                if readers[feature].last() != Some(&place) {
                    readers[feature].push(place);
                    mixes |= owners[place].replace(feature).is_some();
                }
            }
        }
        let encoded = encoder.encode(ends.values());
        if mixes { Err(Self { encoder, encoded, readers }) } else { Ok(ends.with(encoded, owners)) }
    }

    /// `[step][column]`
    pub fn rows(&self, hybrids: Hybrids) -> Array2<f64> {
        let ends = hybrids.ends;
        let shape = (hybrids.steps(), self.encoded.ncols());
        let mut rows = Vec::with_capacity(shape.0 * shape.1);
        let patient = self.encoded.row(0).to_vec();
        for legs in hybrids.legs.chunk_by(|a, b| a.start == b.start) {
            let start = legs[0].start;
            let differs = differences(ends, start);
            // For each column, how many of its features are not the patient's.
            let mut at_start = vec![0u32; shape.1];
            for (readers, _) in self.readers.iter().zip(&differs).filter(|(_, differs)| **differs) {
                readers.iter().for_each(|&column| at_start[column] += 1);
            }
            for leg in legs {
                let mut inputs = ends.row(start).to_vec();
                let mut row = self.encoded.row(start).to_vec();
                let mut left = at_start.clone();
                for &feature in leg.order {
                    ends.switch(&mut inputs, feature);
                    for &column in self.readers[feature].iter().filter(|_| differs[feature]) {
                        left[column] -= 1;
                        row[column] = match left[column] {
                            0 => patient[column],
                            _ => self.encoder.columns[column].at(aview1(&inputs)),
                        };
                    }
                    rows.extend_from_slice(&row);
                }
            }
        }
        Array2::from_shape_vec(shape, rows).expect("they are whole rows")
    }
}

/// For each feature, whether the start's columns are not the patient's.
fn differences(ends: &Ends, start: usize) -> Vec<bool> {
    let [patient, start] = [ends.patient(), ends.row(start)];
    let differs = |&column: &usize| patient[column].to_bits() != start[column].to_bits();
    (0..ends.features()).map(|feature| ends.columns_of(feature).iter().any(differs)).collect()
}
