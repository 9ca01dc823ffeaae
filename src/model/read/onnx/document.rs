//! The parts of onnx.proto that tabular graphs use, by their field numbers.

use super::element::{DOUBLE, Element, FLOAT, INT32, INT64, UINT8};
use crate::error::quoted;
use crate::format::Datum;
use crate::format::protobuf::Message;
use crate::{Error, Result, limits};

/// No operator has nearly so many.
const MOST_ATTRIBUTES: usize = 100;

pub struct Node<'a> {
    pub operator: &'a str,
    pub inputs: Vec<&'a str>,
    pub outputs: Vec<&'a str>,
    attributes: Vec<(&'a str, Message<'a>)>,
}

pub struct Input<'a> {
    pub name: &'a str,
    pub element: Element,
    /// Without the first axis, which is the patients'.
    pub shape: Vec<usize>,
    pub columns: usize,
}

#[derive(Clone, Default)]
pub struct Tensor {
    pub shape: Vec<usize>,
    pub numbers: Vec<f64>,
    pub texts: Vec<String>,
}

fn single(bytes: [u8; 4]) -> f64 {
    f32::from_le_bytes(bytes).into()
}

fn floats(integers: Vec<i64>) -> Vec<f64> {
    integers.into_iter().map(|integer| integer as f64).collect()
}

impl<'a> Node<'a> {
    pub fn new(message: Message<'a>) -> Result<Self> {
        let (operator, domain) = (message.text(4)?, message.text(7)?);
        let attributes = message.messages(5)?;
        if attributes.len() > MOST_ATTRIBUTES {
            return Err(Error::damaged("a node has too many attributes"));
        }
        let attributes =
            attributes.into_iter().map(|a| Ok((a.text(1)?, a))).collect::<Result<_>>()?;
        // An operator of another domain only shares its name with a standard one.
        let operator =
            if ["", "ai.onnx", "ai.onnx.ml"].contains(&domain) { operator } else { domain };
        Ok(Self { operator, inputs: message.texts(1)?, outputs: message.texts(2)?, attributes })
    }

    fn attribute(&self, name: &str) -> Message<'a> {
        self.attributes
            .iter()
            .find(|(own, _)| *own == name)
            .map(|&(_, message)| message)
            .unwrap_or_default()
    }

    pub fn attribute_names(&self) -> impl Iterator<Item = &'a str> {
        self.attributes.iter().map(|&(name, _)| name)
    }

    /// The type that a `Cast` gives.
    pub fn cast_type(&self) -> Result<Element> {
        Element::new(self.number("to", 0.0)? as i64)
            .map_err(|name| self.unsupported(&format!(" to {name}")))
    }

    /// What a `Constant` holds.
    pub fn constant(&self) -> Result<Tensor> {
        let Some(name) = self.attribute_names().find(|name| name.starts_with("value_")) else {
            return Tensor::new(self.attribute("value").message(5)?);
        };
        let numbers = self.numbers(name)?;
        let shape = Vec::from_iter(name.ends_with('s').then_some(numbers.len()));
        Ok(Tensor { shape, numbers, texts: Vec::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        !self.attribute(name).0.is_empty()
    }

    /// However it is stored: one number, a list, or a tensor. Empty when the attribute is absent.
    pub fn numbers(&self, name: &str) -> Result<Vec<f64>> {
        let own = self.attribute(name);
        let tensor =
            if own.0.is_empty() { self.attribute(&format!("{name}_as_tensor")) } else { own }
                .message(5)?;
        let lists = [
            own.fixed(2, single)?,
            floats(own.integers(3)?),
            own.fixed(7, single)?,
            floats(own.integers(8)?),
        ];
        Ok(match lists.into_iter().find(|list| !list.is_empty()) {
            Some(list) => list,
            None if !tensor.0.is_empty() => Tensor::new(tensor)?.numbers,
            // A writer may leave out a lone number that is 0. Types 1 and 2 are FLOAT and INT.
            None => Vec::from_iter(matches!(own.integers(20)?[..], [1 | 2]).then_some(0.0)),
        })
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64> {
        Ok(self.numbers(name)?.first().copied().unwrap_or(default))
    }

    pub fn indexes(&self, name: &str) -> Result<Vec<usize>> {
        Ok(self
            .numbers(name)?
            .into_iter()
            .map(|index| if index >= 0.0 { index as usize } else { usize::MAX })
            .collect())
    }

    pub fn text(&self, name: &str) -> Result<&'a str> {
        self.attribute(name).text(4)
    }

    pub fn texts(&self, name: &str) -> Result<Vec<&'a str>> {
        self.attribute(name).texts(9)
    }

    /// The first of some attributes that is present, as texts or as numbers.
    pub fn data(&self, names: &[&str]) -> Result<Vec<Datum>> {
        let Some(name) = names.iter().find(|name| self.has(name)) else { return Ok(Vec::new()) };
        let texts = self.texts(name)?.into_iter().map(|text| Datum::Text(text.to_owned()));
        Ok(texts.chain(self.numbers(name)?.into_iter().map(Datum::number)).collect())
    }

    pub fn unsupported(&self, detail: &str) -> Error {
        Error::Unsupported(format!(
            "This ONNX graph uses the operator {}{detail}, which Bedside cannot reproduce. \
             Open the model's original file instead.",
            quoted(self.operator)
        ))
    }
}

impl<'a> Input<'a> {
    pub fn new(message: Message<'a>) -> Result<Self> {
        let (name, tensor) = (message.text(1)?, message.message(2)?.message(1)?);
        let shape: Option<Vec<usize>> = match tensor.message(2)?.messages(1)?[..] {
            // A longer list of fixed length could be one patient's values.
            [length] => (length.integers(1)?.pop().unwrap_or(1) <= 1).then(Vec::new),
            [_, columns] => {
                columns.integers(1)?.pop().and_then(|columns| Some(vec![columns.try_into().ok()?]))
            }
            _ => None,
        };
        let shape = shape.ok_or_else(|| {
            Error::Unsupported(format!("The ONNX input {} is not a table with a fixed number of columns. Export a tabular model.", quoted(name)))
        })?;
        let element = Element::new(tensor.integers(1)?.pop().unwrap_or(0)).map_err(|kind| {
            Error::Unsupported(format!(
                "The ONNX input {} is of {kind}. Export it as float, double, int64 or string.",
                quoted(name)
            ))
        })?;
        Ok(Self { name, element, columns: limits::FEATURES.check(shape.iter().product())?, shape })
    }
}

impl Tensor {
    pub fn new(message: Message) -> Result<Self> {
        let has_raw = !message.message(9)?.0.is_empty();
        let numbers = match (message.integers(2)?.pop().unwrap_or(0), has_raw) {
            (FLOAT, _) => message.fixed(if has_raw { 9 } else { 4 }, single)?,
            (DOUBLE, _) => message.fixed(if has_raw { 9 } else { 10 }, f64::from_le_bytes)?,
            (INT64, true) => message.fixed(9, |bytes| i64::from_le_bytes(bytes) as f64)?,
            (INT32, true) => message.fixed(9, |bytes| i32::from_le_bytes(bytes).into())?,
            (UINT8, true) => message.fixed(9, |[byte]| byte.into())?,
            (INT64, false) => floats(message.integers(7)?),
            (INT32 | UINT8, false) => floats(message.integers(5)?),
            _ => Vec::new(),
        };
        let shape: Vec<_> = message
            .integers(1)?
            .into_iter()
            .map(|length| length.try_into().unwrap_or(usize::MAX))
            .collect();
        let texts: Vec<_> = message.texts(6)?.into_iter().map(str::to_owned).collect();
        if shape.iter().fold(1, |count: usize, &length| count.saturating_mul(length))
            != numbers.len() + texts.len()
        {
            return Err(Error::Unsupported(
                "An ONNX tensor is damaged, of an unusual type, or kept in another file. Export one file, in float or double.".to_owned(),
            ));
        }
        Ok(Self { shape, numbers, texts })
    }

    /// Its numbers, if they lie along the last of at most `axes` axes, so that every patient gets the same.
    pub fn row(&self, axes: usize) -> Option<&[f64]> {
        let is_row =
            self.shape.len() <= axes && self.shape.iter().rev().skip(1).all(|&length| length == 1);
        (is_row && self.texts.is_empty()).then_some(&self.numbers)
    }

    pub fn cast(&self, to: Element) -> Option<Self> {
        let convert: fn(&f64) -> f64 = match to {
            Element::Float => |&number| (number as f32).into(),
            Element::Double => |&number| number,
            Element::Integer => |number| number.trunc(),
            Element::Text => return self.numbers.is_empty().then(|| self.clone()),
        };
        let numbers = self.numbers.iter().map(convert).collect();
        self.texts.is_empty().then(|| Self {
            numbers,
            shape: self.shape.clone(),
            texts: Vec::new(),
        })
    }
}
