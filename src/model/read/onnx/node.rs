//! One use of an operator, and its attributes.

use bedside_onnx::proto::{AttributeProto, Bounded, Bytes, NodeProto};

use super::element::Element;
use super::operators::Operator;
use super::tensor::{Tensor, widened};
use crate::error::quoted;
use crate::format::{Datum, number};
use crate::{Error, Result};

const STANDARD_DOMAINS: [&str; 3] = ["", "ai.onnx", "ai.onnx.ml"];

pub struct Node {
    pub operator: Operator,
    operator_name: String,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    attributes: Vec<Attribute>,
}

/// Its value is decoded when it is asked for.
struct Attribute {
    name: String,
    encoded: Bytes,
}

impl Node {
    pub fn read(encoded: &Bytes) -> Result<Self> {
        let saved = NodeProto::read(encoded)?;
        let attributes = saved.attributes()?.into_iter();
        let NodeProto { input, output, op_type, domain, .. } = saved;
        // An operator of another domain only shares its name with a standard one.
        let is_standard = STANDARD_DOMAINS.contains(&domain.as_str());
        Ok(Self {
            operator: if is_standard { Operator::named(&op_type) } else { Operator::Other },
            operator_name: if is_standard { op_type } else { domain },
            inputs: input,
            outputs: output,
            attributes: attributes.map(|(name, encoded)| Attribute { name, encoded }).collect(),
        })
    }

    /// Refuses by name an operator or an attribute that Bedside does not know.
    pub fn check(&self) -> Result<()> {
        let known = self.operator.attributes().ok_or_else(|| self.unsupported(""))?;
        for Attribute { name, .. } in &self.attributes {
            let plain = name.strip_suffix("_as_tensor").unwrap_or(name);
            if !known.iter().flat_map(|names| names.split(' ')).any(|known| known == plain) {
                return Err(self.unsupported(&format!(" with the attribute {}", quoted(name))));
            }
        }
        Ok(())
    }

    pub fn input(&self, place: usize) -> Option<&str> {
        self.inputs.get(place).map(String::as_str)
    }

    /// Whether `output` is the label that a classifier, of any kind, gives beside its scores.
    pub fn is_class_label(&self, output: &str) -> bool {
        self.operator_name.ends_with("Classifier")
            && self.outputs.len() > 1
            && self.outputs[0] == output
    }

    pub fn has(&self, name: &str) -> bool {
        self.attributes.iter().any(|attribute| attribute.name == name)
    }

    /// Empty when it is absent.
    fn attribute(&self, name: &str) -> Result<AttributeProto> {
        match self.attributes.iter().find(|attribute| attribute.name == name) {
            Some(attribute) => Ok(AttributeProto::read(&attribute.encoded)?),
            None => Ok(AttributeProto::default()),
        }
    }

    /// The type that a `Cast` gives.
    pub fn cast_type(&self) -> Result<Element> {
        let code = self.number("to", 0.0)? as i32;
        Element::new(code).map_err(|name| self.unsupported(&format!(" to {name}")))
    }

    /// What a `Constant` holds.
    pub fn constant(&self) -> Result<Tensor> {
        let mut names = self.attributes.iter().map(|attribute| &attribute.name);
        let Some(name) = names.find(|name| name.starts_with("value_")) else {
            return Tensor::read(&self.attribute("value")?.t);
        };
        let numbers = self.numbers(name)?;
        let is_list = name.ends_with('s');
        let shape = if is_list { vec![numbers.len()] } else { Vec::new() };
        Ok(Tensor { shape, numbers, texts: Vec::new() })
    }

    /// However it is stored: one number, a list, or a tensor. Empty when the attribute is absent.
    pub fn numbers(&self, name: &str) -> Result<Vec<f64>> {
        let attribute = if self.has(name) {
            self.attribute(name)?
        } else {
            let t = self.attribute(&format!("{name}_as_tensor"))?.t;
            AttributeProto { t, ..AttributeProto::default() }
        };
        match attribute {
            AttributeProto { f: Some(float), .. } => Ok(vec![float.into()]),
            AttributeProto { i: Some(integer), .. } => Ok(vec![integer as f64]),
            AttributeProto { floats, .. } if !floats.is_empty() => widened(&floats, f64::from),
            AttributeProto { ints, .. } if !ints.is_empty() => widened(&ints, |int| int as f64),
            AttributeProto { t, .. } if !t.is_empty() => Ok(Tensor::read(&t)?.numbers),
            // A writer may leave out a lone number that is 0.
            AttributeProto { r#type: AttributeProto::FLOAT | AttributeProto::INT, .. } => {
                Ok(vec![0.0])
            }
            _ => Ok(Vec::new()),
        }
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64> {
        Ok(self.numbers(name)?.first().copied().unwrap_or(default))
    }

    pub fn indexes(&self, name: &str) -> Result<Vec<usize>> {
        Ok(self.numbers(name)?.into_iter().map(number::index).collect())
    }

    pub fn text(&self, name: &str) -> Result<String> {
        Ok(self.attribute(name)?.s)
    }

    /// A list of texts that are not copied out of the file.
    pub fn raw_texts(&self, name: &str) -> Result<Vec<Bytes>> {
        Ok(self.attribute(name)?.strings)
    }

    pub fn texts(&self, name: &str) -> Result<Vec<String>> {
        let text = |bytes: Bytes| {
            String::from_utf8(bytes.into()).map_err(|_| Error::damaged("a text in it is not UTF-8"))
        };
        self.raw_texts(name)?.into_iter().map(text).collect()
    }

    /// The first of some attributes that is present, as texts or as numbers.
    pub fn data(&self, names: &[&str]) -> Result<Vec<Datum>> {
        let Some(name) = names.iter().find(|name| self.has(name)) else { return Ok(Vec::new()) };
        let texts = self.texts(name)?.into_iter().map(Datum::Text);
        let numbers = self.numbers(name)?.into_iter().map(Datum::number);
        Ok(texts.chain(numbers).collect())
    }

    pub fn unsupported(&self, detail: &str) -> Error {
        Error::Unsupported(format!(
            "This ONNX graph uses the operator {}{detail}, which Bedside cannot reproduce. \
             Open the model's original file instead, or export a network of only the layers \
             that the manual lists.",
            quoted(&self.operator_name)
        ))
    }
}
