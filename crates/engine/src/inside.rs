//! A network's layers by name, its attention, and the part of it that follows a layer.

use serde::{Deserialize, Serialize};

use crate::builder::view::{View, in_order};
use crate::op::Op;
use crate::{Graph, Input, Kind, NodeId};

/// What a layer or an output gives. Its node may store the axes in another order than the model's.
/// If a batch norm or a scale was folded into the layer, the values are those after it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    pub node: NodeId,
    /// As in the model.
    pub shape: Vec<usize>,
    pub(crate) order: Vec<usize>,
}

impl Named {
    /// The node's values, or their gradient, in the model's layout.
    pub fn arranged(&self, stored: &[f32]) -> Vec<f32> {
        let view = View { node: self.node, shape: self.shape.clone(), order: self.order.clone() };
        view.reading(&self.shape, &in_order(self.shape.len())).gather(stored, stored.len())
    }

    pub(crate) fn has_each_axis(&self) -> bool {
        let rank = self.shape.len();
        self.order.len() == rank && (0..rank).all(|axis| self.order.contains(&axis))
    }
}

/// The weights of a softmax, as a matrix product takes them to mix its values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attention {
    /// Of the layer that it is in. It may be empty.
    pub name: String,
    /// Its values are `[heads, queries, keys]`.
    pub node: NodeId,
    pub heads: usize,
    pub queries: usize,
    pub keys: usize,
}

impl Graph {
    /// In order. One with a single query pools its steps.
    pub fn attentions(&self) -> &[Attention] {
        &self.parts.attentions
    }

    /// The layers that have names, in order. A layer that is used several times is there as it was last used.
    pub fn named_layers(&self) -> &[Named] {
        &self.parts.named
    }

    /// An output or a layer. A layer that holds others, as `encoder` does `encoder.0`, gives what the last of them does.
    pub fn named(&self, name: &str) -> Option<Named> {
        if let Some(output) = self.outputs().iter().find(|output| output.name == name) {
            let (shape, order) = (output.shape.clone(), in_order(output.shape.len()));
            return Some(Named { name: name.into(), node: output.node, shape, order });
        }
        let is_within = |own: &&Named| {
            own.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.named_layers().iter().rfind(is_within).cloned()
    }

    /// What the last weighted layer before this output is given.
    pub fn representation(&self, output: usize) -> Option<NodeId> {
        let nodes = self.nodes();
        let mut node = &nodes[self.outputs().get(output)?.margin];
        while node.kind() != Kind::Weighted {
            let inputs = node.inputs.iter().enumerate();
            let passing = inputs.filter(|(place, _)| node.op.passes_gradient(*place));
            let varying =
                passing.map(|(_, &id)| id).filter(|&id| nodes[id].kind() != Kind::Constant);
            node = &nodes[varying.max()?];
        }
        Some(node.inputs[0])
    }

    /// A graph whose inputs are these, and then the values of `nodes`. The nodes keep their ids, and a pass works out
    /// only what those values leave open.
    pub fn cut_at(&self, nodes: &[NodeId]) -> Self {
        let mut graph = self.clone();
        for &id in nodes {
            let node = &mut graph.parts.nodes[id];
            (node.op, node.inputs, node.layer) = (Op::Input, Vec::new(), None);
            let (name, shape) = (node.name.clone(), node.shape.clone());
            graph.parts.inputs.push(Input { name, shape, node: id, is_whole: false });
        }
        graph
    }

    /// Whether every way from an input to this output leads through `node`.
    pub fn is_bottleneck(&self, node: NodeId, output: usize) -> bool {
        let mut varies = Vec::new();
        for (id, own) in self.nodes().iter().enumerate() {
            let is_fed = own.kind() == Kind::Input || own.inputs.iter().any(|&input| varies[input]);
            varies.push(id != node && is_fed);
        }
        !varies[self.outputs()[output].margin]
    }
}
