//! A graph's constants, in the file or beside it.

use std::sync::Arc;

use crate::error::quoted;
use crate::proto::data_type::{self, *};
use crate::proto::{Bounded, Bytes, EntryProto, TensorName, TensorProto};
use crate::{Error, Result};

pub const MOST_AXES: usize = 16;

/// Files of weights, by name.
pub type Files<'a> = &'a [(&'a str, &'a [u8])];

/// Every value is computed as an f32. Its element says how it is divided, and what a cast does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Float,
    /// Of 32 or 64 bits.
    Integer,
    /// From 0 to 255, as a picture's values are.
    Byte,
    /// Of another narrow type, whose arithmetic wraps round as a byte's does.
    Short,
    Boolean,
}

impl Element {
    pub(crate) fn new(code: i32) -> Result<Self> {
        match code {
            FLOAT | DOUBLE | FLOAT16 | BFLOAT16 => Ok(Self::Float),
            INT32 | INT64 => Ok(Self::Integer),
            UINT8 => Ok(Self::Byte),
            INT8 | INT16 | UINT16 => Ok(Self::Short),
            BOOL => Ok(Self::Boolean),
            _ => Err(Error::Unsupported(format!(
                "This ONNX graph has values of {}. Export it in float32.",
                data_type::name(code)
            ))),
        }
    }
}

#[derive(Clone)]
pub struct Tensor {
    pub shape: Vec<usize>,
    pub element: Element,
    pub values: Arc<Vec<f32>>,
}

/// Where a tensor's data is, if it is in another file.
pub struct Place {
    /// Without its folders, which mean nothing here.
    pub file: String,
    offset: usize,
    length: Option<usize>,
}

impl Place {
    pub fn new(tensor: &TensorName) -> Result<Option<Self>> {
        if tensor.external_data.is_empty() {
            return Ok(None);
        }
        let mut place = Self { file: String::new(), offset: 0, length: None };
        for entry in &tensor.external_data {
            let EntryProto { key, value } = EntryProto::read(entry)?;
            let number = || value.parse().map_err(|_| Error::damaged("a tensor has no place"));
            match key.as_str() {
                "location" => place.file = file_name(&value).to_owned(),
                "offset" => place.offset = number()?,
                "length" => place.length = Some(number()?),
                _ => {}
            }
        }
        Ok(Some(place))
    }

    pub fn end(&self) -> Option<usize> {
        Some(self.offset.saturating_add(self.length?))
    }

    pub fn bytes<'a>(&self, files: Files<'a>) -> Result<&'a [u8]> {
        let found = files.iter().find(|(name, _)| *name == self.file);
        let (_, bytes) = found.ok_or_else(|| Error::MissingData(self.file.clone()))?;
        let rest = bytes.get(self.offset..);
        let own = rest.and_then(|rest| rest.get(..self.length.unwrap_or(rest.len())));
        own.ok_or_else(|| Error::WrongData(self.file.clone()))
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Tensor {
    pub fn read(encoded: &Bytes, files: Files) -> Result<Self> {
        let (named, saved) = (TensorName::read(encoded)?, TensorProto::read(encoded)?);
        let element = Element::new(saved.data_type)?;
        let raw = match Place::new(&named)? {
            Some(place) => place.bytes(files)?,
            None => &saved.raw_data[..],
        };
        let misfit = || Error::damaged(format!("{} does not fit its shape", quoted(&named.name)));
        if saved.dims.len() > MOST_AXES {
            return Err(misfit());
        }
        let shape = saved.dims.iter().map(|&length| usize::try_from(length).map_err(|_| misfit()));
        let shape = shape.collect::<Result<Vec<_>>>()?;
        let count = if shape.contains(&0) { 0 } else { bedside_engine::size(&shape)? };
        let values = match raw {
            [] => Some(listed(&saved)),
            _ => unpacked(saved.data_type, raw, count),
        };
        let values = values.filter(|values| values.len() == count).ok_or_else(misfit)?;
        if values.iter().any(|value| value.is_nan()) {
            return Err(Error::damaged("one of its weights is not a number"));
        }
        Ok(Self { shape, element, values: values.into() })
    }
}

fn listed(tensor: &TensorProto) -> Vec<f32> {
    let narrow = |widen: fn(i32) -> f32| tensor.int32_data.iter().copied().map(widen).collect();
    match tensor.data_type {
        FLOAT => tensor.float_data.clone(),
        DOUBLE => tensor.double_data.iter().map(|&value| value as f32).collect(),
        INT64 => tensor.int64_data.iter().map(|&value| value as f32).collect(),
        FLOAT16 => narrow(|bits| from_half(bits as u16)),
        BFLOAT16 => narrow(|bits| from_brain_half(bits as u16)),
        _ => narrow(|value| value as f32),
    }
}

fn unpacked(code: i32, raw: &[u8], count: usize) -> Option<Vec<f32>> {
    fn each<const N: usize>(
        raw: &[u8],
        count: usize,
        read: fn([u8; N]) -> f32,
    ) -> Option<Vec<f32>> {
        let fits = count.checked_mul(N) == Some(raw.len());
        fits.then(|| raw.as_chunks().0.iter().copied().map(read).collect())
    }
    match code {
        // Nearly every weight is one, and a call for each would take most of the time to open a large model.
        FLOAT if count.checked_mul(4) == Some(raw.len()) && cfg!(target_endian = "little") => {
            let mut values = vec![0.0; count];
            bytemuck::cast_slice_mut(&mut values).copy_from_slice(raw);
            Some(values)
        }
        FLOAT => each(raw, count, f32::from_le_bytes),
        DOUBLE => each(raw, count, |bytes| f64::from_le_bytes(bytes) as f32),
        FLOAT16 => each(raw, count, |bytes| from_half(u16::from_le_bytes(bytes))),
        BFLOAT16 => each(raw, count, |bytes| from_brain_half(u16::from_le_bytes(bytes))),
        INT64 => each(raw, count, |bytes| i64::from_le_bytes(bytes) as f32),
        INT32 => each(raw, count, |bytes| i32::from_le_bytes(bytes) as f32),
        INT16 => each(raw, count, |bytes| i16::from_le_bytes(bytes).into()),
        UINT16 => each(raw, count, |bytes| u16::from_le_bytes(bytes).into()),
        INT8 => each(raw, count, |bytes| i8::from_le_bytes(bytes).into()),
        _ => each(raw, count, |[byte]| byte.into()),
    }
}

fn from_half(bits: u16) -> f32 {
    const SMALLEST: f32 = 1.0 / (1 << 24) as f32;
    let (exponent, fraction) = (u32::from(bits >> 10 & 31), u32::from(bits & 1023));
    let size = match exponent {
        0 => fraction as f32 * SMALLEST,
        31 => f32::from_bits(255 << 23 | fraction << 13),
        _ => f32::from_bits((exponent + 112) << 23 | fraction << 13),
    };
    if bits >> 15 == 1 { -size } else { size }
}

fn from_brain_half(bits: u16) -> f32 {
    f32::from_bits(u32::from(bits) << 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_those_of_ieee_754() {
        let known = [(0x3c00, 1.0), (0xc000, -2.0), (0x7bff, 65504.0), (1, 5.960_464_5e-8)];
        for (bits, value) in known {
            assert_eq!(from_half(bits), value);
        }
        assert_eq!(from_half(0xfc00), f32::NEG_INFINITY);
    }
}
