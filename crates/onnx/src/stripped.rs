//! A model as one file, without the paths, stack traces and notes that its exporter wrote.

use std::collections::HashMap;

use prost::Message;

use crate::Result;
use crate::joined::Joiner;
use crate::node::layer;
use crate::proto::{
    AttributeName, AttributeProto, Bounded, Bytes, GraphProto, ModelProto, NodeProto,
    TensorShapeProto, ValueInfoProto,
};
use crate::source::short;
use crate::tensor::Files;

struct Stripper<'a> {
    joiner: Joiner<'a>,
    names: HashMap<String, String>,
}

/// `bytes` have been parsed, and so their graphs are not too deep.
pub fn stripped(bytes: &Bytes, files: Files) -> Result<Vec<u8>> {
    let mut model = ModelProto::read(bytes)?;
    let graph = GraphProto::read(&model.graph)?;
    let mut names = HashMap::from([(String::new(), String::new())]);
    for (place, encoded) in graph.input.iter().chain(&graph.output).enumerate() {
        let name = ValueInfoProto::read(encoded)?.name;
        names.insert(name.clone(), format!("{place}/{}", short(&name)));
    }
    model.graph = Stripper { joiner: Joiner::new(files), names }.graph(&model.graph)?;
    Ok(model.file(bytes))
}

impl Stripper<'_> {
    fn rename(names: &mut HashMap<String, String>, name: &mut String) {
        let number = names.len().to_string();
        *name = names.entry(name.clone()).or_insert(number).clone();
    }

    fn graph(&mut self, encoded: &Bytes) -> Result<Bytes> {
        let mut graph = GraphProto::read(encoded)?;
        for encoded in &mut graph.initializer {
            *encoded = self.tensor(encoded)?;
        }
        for encoded in graph.input.iter_mut().chain(&mut graph.output) {
            let mut declared = ValueInfoProto::read(encoded)?;
            Self::rename(&mut self.names, &mut declared.name);
            let shape = &mut declared.r#type.tensor_type.shape;
            *shape = TensorShapeProto::read(shape)?.encode_to_vec().into();
            *encoded = declared.encode_to_vec().into();
        }
        for encoded in &mut graph.node {
            *encoded = self.node(encoded)?;
        }
        Ok(graph.encode_to_vec().into())
    }

    fn tensor(&mut self, encoded: &Bytes) -> Result<Bytes> {
        self.joiner.tensor(encoded, &mut |name| Self::rename(&mut self.names, name))
    }

    fn node(&mut self, encoded: &Bytes) -> Result<Bytes> {
        let mut node = NodeProto::read(encoded)?;
        node.name = format!("/{}/", layer(&node));
        node.metadata_props.clear();
        for name in node.input.iter_mut().chain(&mut node.output) {
            Self::rename(&mut self.names, name);
        }
        for encoded in &mut node.attribute {
            let mut attribute = AttributeProto::read(encoded)?;
            if !attribute.t.is_empty() {
                attribute.t = self.tensor(&attribute.t)?;
            }
            if !attribute.g.is_empty() {
                attribute.g = self.graph(&attribute.g)?;
            }
            let name = AttributeName::read(encoded)?;
            *encoded = [name.encode_to_vec(), attribute.encode_to_vec()].concat().into();
        }
        Ok(node.encode_to_vec().into())
    }
}
