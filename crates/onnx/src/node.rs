//! One use of an operator, and its attributes.

use crate::document::{Document, Survey};
use crate::error::quoted;
use crate::proto::{AttributeProto, Bounded, Bytes, EntryProto, NodeProto};
use crate::{Error, Result};

pub struct Node {
    /// With its domain, unless that is the standard one.
    pub operator: String,
    /// The author's name for the layer that it belongs to. It may be empty.
    pub layer: String,
    /// An optional one that is left out has no name.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub attributes: Vec<(String, AttributeProto)>,
    /// Those of a loop or a branch, by their attributes' names.
    pub bodies: Vec<(String, Document)>,
}

impl Node {
    pub fn read(encoded: &Bytes, survey: &mut Survey) -> Result<Self> {
        let saved = NodeProto::read(encoded)?;
        let (mut attributes, mut bodies) = (Vec::new(), Vec::new());
        let is_standard = matches!(&*saved.domain, "" | "ai.onnx");
        survey.count(saved.input.len() + saved.output.len())?;
        // Another domain's operator is refused whole, and its attributes may be a large forest.
        for (name, encoded) in if is_standard { saved.attributes()? } else { Vec::new() } {
            let attribute = AttributeProto::read(&encoded)?;
            survey.count(8 + attribute.ints.len() + attribute.strings.len())?;
            if !attribute.t.is_empty() {
                survey.tensor(&attribute.t)?;
            }
            if !attribute.g.is_empty() {
                bodies.push((name.clone(), Document::read(&attribute.g, survey)?));
            }
            attributes.push((name, attribute));
        }
        let layer = layer(&saved);
        let NodeProto { input, output, op_type, domain, .. } = saved;
        let operator = if is_standard { op_type } else { format!("{domain}.{op_type}") };
        Ok(Self { operator, layer, inputs: input, outputs: output, attributes, bodies })
    }

    /// Itself, and every node of its bodies.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Self)) {
        visitor(self);
        for node in self.bodies.iter().flat_map(|(_, body)| &body.nodes) {
            node.visit(visitor);
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&AttributeProto> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, attribute)| attribute)
    }

    /// A writer may leave out the value of a number that is 0.
    pub fn integer(&self, name: &str, usual: i64) -> i64 {
        self.attribute(name).map_or(usual, |attribute| attribute.i.unwrap_or(0))
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.integer(name, 0) != 0
    }

    pub fn float(&self, name: &str, usual: f32) -> f32 {
        self.attribute(name).map_or(usual, |attribute| attribute.f.unwrap_or(0.0))
    }

    pub fn integers(&self, name: &str) -> Option<&[i64]> {
        self.attribute(name).map(|attribute| &attribute.ints[..])
    }

    pub fn text<'a>(&'a self, name: &str, usual: &'a str) -> &'a str {
        self.attribute(name).map_or(usual, |attribute| &attribute.s)
    }

    pub fn body(&self, name: &str) -> Result<&Document> {
        let found = self.bodies.iter().find(|(own, _)| own == name);
        found.map(|(_, body)| body).ok_or_else(|| self.malformed())
    }

    /// `detail` follows the operator's name, as in "with cubic interpolation".
    pub fn unsupported(&self, detail: &str) -> Error {
        Error::Unsupported(format!(
            "This ONNX graph uses {} {detail}, which Bedside cannot reproduce.",
            self.described()
        ))
    }

    pub fn unsupported_value(&self, attribute: &str) -> Error {
        match self.text(attribute, "") {
            "" => self.unsupported(&format!("with that value of {attribute}")),
            value => self.unsupported(&format!("with the {attribute} {}", quoted(value))),
        }
    }

    pub fn malformed(&self) -> Error {
        Error::Misfit(format!("{} does not fit what it is given", self.described()))
    }

    pub fn described(&self) -> String {
        match &*self.layer {
            "" => format!("the operator {}", quoted(&self.operator)),
            layer => format!("the operator {} (in {})", quoted(&self.operator), quoted(layer)),
        }
    }
}

/// The newer of PyTorch's exporters notes a node's modules, as in `['', 'layer1', 'layer1.0', 'relu']`.
/// The older one names the node `/layer1/layer1.0/Relu`, and tf2onnx `model/conv1d/BiasAdd`.
pub fn layer(node: &NodeProto) -> String {
    const MOST_LETTERS: usize = 60;
    let mut scopes = None;
    for entry in &node.metadata_props {
        // Another entry, such as a stack trace, need not even be text.
        if let Ok(EntryProto { key, value }) = EntryProto::read(entry)
            && key == "pkg.torch.onnx.name_scopes"
        {
            scopes = Some(value);
        }
    }
    let mut name = String::new();
    if let Some(scopes) = &scopes {
        name.push_str(scopes.rsplit(", ").nth(1).unwrap_or("").trim_matches(['[', '\'']));
    } else if let Some(modules) = node.name.strip_prefix('/') {
        let mut modules = modules.split('/').take(20).collect::<Vec<_>>();
        modules.pop();
        // An item of a list repeats the list's name.
        for (place, module) in modules.iter().enumerate() {
            let next = modules.get(place + 1).and_then(|next| next.strip_prefix(module));
            if !next.is_some_and(|rest| rest.starts_with('.')) {
                name.push_str(if name.is_empty() { "" } else { "." });
                name.push_str(module);
            }
        }
    } else {
        name.push_str(node.name.rsplit('/').nth(1).unwrap_or(""));
    }
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    if is_plain && name.len() <= MOST_LETTERS { name } else { String::new() }
}
