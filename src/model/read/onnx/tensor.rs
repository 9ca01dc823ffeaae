//! A graph's constants.

use bedside_onnx::proto::data_type::{DOUBLE, FLOAT, INT32, INT64, UINT8};
use bedside_onnx::proto::{Bounded, Bytes, TensorProto};

use super::element::Element;
use crate::{Error, Result, limits};

#[derive(Clone, Default)]
pub struct Tensor {
    pub shape: Vec<usize>,
    pub numbers: Vec<f64>,
    pub texts: Vec<String>,
}

impl Tensor {
    pub fn read(encoded: &Bytes) -> Result<Self> {
        let saved = TensorProto::read(encoded)?;
        let numbers =
            if saved.raw_data.is_empty() { listed_numbers(&saved)? } else { raw_numbers(&saved)? };
        let length = |&length: &i64| length.try_into().unwrap_or(usize::MAX);
        let shape: Vec<_> = saved.dims.iter().map(length).collect();
        let declared = shape.iter().copied().fold(1, usize::saturating_mul);
        if declared != numbers.len() + saved.string_data.len() {
            return Err(Error::Unsupported(
                "An ONNX tensor is damaged, of an unusual type, or kept in another file. \
                 Export one file, in float or double."
                    .to_owned(),
            ));
        }
        Ok(Self { shape, numbers, texts: saved.string_data })
    }

    /// About how much work it is to go through it.
    pub fn size(&self) -> usize {
        self.numbers.len() + self.texts.iter().map(String::len).sum::<usize>()
    }

    /// Its numbers, if they lie along the last of at most `axes` axes, so that every patient gets the same.
    pub fn row(&self, axes: usize) -> Option<&[f64]> {
        let is_row =
            self.shape.len() <= axes && self.shape.iter().rev().skip(1).all(|&length| length == 1);
        (is_row && self.texts.is_empty()).then_some(&self.numbers)
    }

    /// `None` between texts and numbers.
    pub fn cast(&self, to: Element) -> Option<Self> {
        let convert: fn(&f64) -> f64 = match to {
            Element::Float => |&number| (number as f32).into(),
            Element::Double => |&number| number,
            Element::Integer => |number| number.trunc(),
            Element::Text => return self.numbers.is_empty().then(|| self.clone()),
        };
        if !self.texts.is_empty() {
            return None;
        }
        let numbers = self.numbers.iter().map(convert).collect();
        Some(Self { shape: self.shape.clone(), numbers, texts: Vec::new() })
    }

    /// As a `Reshape`'s shape: the axes after the first, if it leaves each patient's `width` values
    /// as one row.
    pub fn row_shape(&self, width: usize) -> Option<Vec<usize>> {
        match self.numbers[..] {
            // PyTorch writes in the size of its example, which is one patient.
            [0.0 | 1.0, -1.0] => Some(vec![width]),
            [-1.0 | 0.0 | 1.0, ref rest @ ..] => {
                let fits = rest.iter().all(|&length| length >= 1.0)
                    && rest.iter().product::<f64>() == width as f64;
                fits.then(|| rest.iter().map(|&length| length as usize).collect())
            }
            _ => None,
        }
    }
}

pub fn widened<T: Copy>(list: &[T], widen: impl Fn(T) -> f64) -> Result<Vec<f64>> {
    limits::NODES.check(list.len())?;
    Ok(list.iter().copied().map(widen).collect())
}

fn listed_numbers(tensor: &TensorProto) -> Result<Vec<f64>> {
    match tensor.data_type {
        FLOAT => widened(&tensor.float_data, f64::from),
        DOUBLE => widened(&tensor.double_data, f64::from),
        INT64 => widened(&tensor.int64_data, |integer| integer as f64),
        INT32 | UINT8 => widened(&tensor.int32_data, f64::from),
        _ => Ok(Vec::new()),
    }
}

fn raw_numbers(tensor: &TensorProto) -> Result<Vec<f64>> {
    let raw = &tensor.raw_data[..];
    match tensor.data_type {
        FLOAT => widened(raw.as_chunks().0, |bytes| f32::from_le_bytes(bytes).into()),
        DOUBLE => widened(raw.as_chunks().0, f64::from_le_bytes),
        INT64 => widened(raw.as_chunks().0, |bytes| i64::from_le_bytes(bytes) as f64),
        INT32 => widened(raw.as_chunks().0, |bytes| i32::from_le_bytes(bytes).into()),
        UINT8 => widened(raw, f64::from),
        _ => Ok(Vec::new()),
    }
}
