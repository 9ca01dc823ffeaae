//! A saved graph: its nodes, its constants, and the names of its inputs and outputs.

use std::collections::HashSet;

use crate::node::Node;
use crate::proto::{Bounded, Bytes, GraphProto, TensorName, ValueInfoProto};
use crate::tensor::Place;
use crate::{Error, Result};

/// Nodes, constants, inputs and outputs, with those of every loop and branch.
const MOST_PARTS: usize = 200_000;
/// The names that nodes take and give, and the values of their attributes.
const MOST_ITEMS: usize = 4_000_000;
/// Loops and branches inside one another.
const MOST_NESTING: usize = 8;

pub struct Document {
    /// Those that an output depends on. Each comes after those that make its inputs.
    pub nodes: Vec<Node>,
    /// Each is decoded only if a node needs it.
    pub constants: Vec<(String, Bytes)>,
    pub inputs: Vec<ValueInfoProto>,
    pub outputs: Vec<String>,
}

/// What is gathered from all of a file's graphs.
#[derive(Default)]
pub struct Survey {
    parts: usize,
    items: usize,
    nesting: usize,
    pub places: Vec<Place>,
}

impl Survey {
    pub fn count(&mut self, items: usize) -> Result<()> {
        self.items += items;
        if self.items <= MOST_ITEMS { Ok(()) } else { Err(Error::TooManyValues) }
    }

    /// Gives the tensor's name.
    pub fn tensor(&mut self, encoded: &Bytes) -> Result<String> {
        let named = TensorName::read(encoded)?;
        self.places.extend(Place::new(&named)?);
        Ok(named.name)
    }
}

impl Document {
    pub fn read(encoded: &Bytes, survey: &mut Survey) -> Result<Self> {
        let GraphProto { node, initializer, input, output } = GraphProto::read(encoded)?;
        survey.parts += 1 + node.len() + initializer.len() + input.len() + output.len();
        survey.nesting += 1;
        if survey.parts > MOST_PARTS || survey.nesting > MOST_NESTING {
            return Err(Error::Unsupported(format!(
                "This ONNX graph has more than {MOST_PARTS} nodes and constants, or loops and \
                 branches more than {MOST_NESTING} deep."
            )));
        }
        let mut graph = Self { nodes: vec![], constants: vec![], inputs: vec![], outputs: vec![] };
        for encoded in &node {
            graph.nodes.push(Node::read(encoded, survey)?);
        }
        for encoded in initializer {
            graph.constants.push((survey.tensor(&encoded)?, encoded));
        }
        // Older graphs list their constants among their inputs.
        let constants: HashSet<&str> = graph.constants.iter().map(|(name, _)| &**name).collect();
        for encoded in &input {
            let declared = ValueInfoProto::read(encoded)?;
            if !constants.contains(&*declared.name) {
                graph.inputs.push(declared);
            }
        }
        for encoded in &output {
            graph.outputs.push(ValueInfoProto::read(encoded)?.name);
        }
        if survey.nesting == 1 {
            graph.drop_labels();
        }
        graph.prune();
        survey.nesting -= 1;
        Ok(graph)
    }

    /// The likeliest class may be given beside the scores, and says nothing that they do not.
    fn drop_labels(&mut self) {
        let makers = self.nodes.iter().filter(|node| node.operator == "ArgMax");
        let labels: HashSet<&str> = makers.flat_map(|node| &node.outputs).map(|s| &**s).collect();
        if self.outputs.iter().any(|name| !labels.contains(&**name)) {
            self.outputs.retain(|name| !labels.contains(&**name));
        }
    }

    fn prune(&mut self) {
        let mut needed: HashSet<&str> = self.outputs.iter().map(|name| &**name).collect();
        let mut are_needed = Vec::new();
        for node in self.nodes.iter().rev() {
            let is_needed = node.outputs.iter().any(|name| needed.contains(&**name));
            if is_needed {
                node.visit(&mut |node| {
                    let bodies = node.bodies.iter().flat_map(|(_, body)| &body.outputs);
                    let names = node.inputs.iter().chain(bodies).map(|name| &**name);
                    needed.extend(names.filter(|name| !name.is_empty()));
                });
            }
            are_needed.push(is_needed);
        }
        self.nodes.retain(|_| are_needed.pop() == Some(true));
    }
}
