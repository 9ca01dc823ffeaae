//! A network that has been checked, and so can be run.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::error::require;
use crate::op::Op;
use crate::{Attention, Cost, Layer, Limit, Named, Node, NodeId, Result, size};

/// Winograd's weights take up to four times the room, so a larger network does without.
const MOST_TILED_WEIGHTS: u64 = 50_000_000;

/// Is given a layer's index, weights and bias.
type Change<'a> = dyn FnMut(usize, &mut [f32], &mut [f32]) + 'a;

/// Its values, and their gradients, are in the model's own layout.
#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub shape: Vec<usize>,
    pub node: NodeId,
    /// Whether the model declares integers or booleans. A picture's bytes do not count.
    pub is_whole: bool,
}

/// The function that the network itself ends in. A softmax is over the last axis that is longer than 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    None,
    Sigmoid,
    Softmax,
    LogSoftmax,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Output {
    pub name: String,
    pub shape: Vec<usize>,
    pub node: NodeId,
    /// The scores before the link, in the same layout. With no link it is `node`.
    pub margin: NodeId,
    pub link: Link,
}

/// A node whose values are `[spatial.., channels]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureMap {
    pub node: NodeId,
    /// It may be empty.
    pub name: String,
    pub channels: usize,
    pub spatial: Vec<usize>,
    /// Whether it is the output of a pooling or a resize.
    pub pooled: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Parts {
    pub layers: Vec<Arc<Layer>>,
    pub nodes: Vec<Node>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    pub named: Vec<Named>,
    pub attentions: Vec<Attention>,
}

/// Clones share their weights. A stored graph is checked again when it is read.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Graph {
    pub(crate) parts: Parts,
    #[serde(skip)]
    cost: Cost,
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::new(Parts::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl Graph {
    pub(crate) fn new(mut parts: Parts) -> Result<Self> {
        let mut cost = Cost::default();
        for layer in &parts.layers {
            layer.check()?;
            cost.add(Cost {
                weights: (layer.weights().len() + layer.bias().len()) as u64,
                ..Cost::default()
            })?;
        }
        Limit::Weights
            .check(parts.layers.iter().map(|layer| layer.shape.packed_weights()).sum())?;
        for layer in parts.layers.iter_mut().filter_map(Arc::get_mut) {
            layer.may_tile =
                cost.weights <= MOST_TILED_WEIGHTS && !layer.transposed && !layer.is_pointwise();
        }
        parts.link_layers();
        let nodes = &parts.nodes;
        for (id, node) in nodes.iter().enumerate() {
            cost.add(node.check(&nodes[..id])?)?;
        }
        let has_shape = |id: NodeId, shape: &[usize]| {
            nodes.get(id).is_some_and(|node| Ok(node.size()) == size(shape))
        };
        let input_nodes = (0..nodes.len()).filter(|&id| matches!(nodes[id].op, Op::Input));
        let fit = input_nodes.eq(parts.inputs.iter().map(|input| input.node))
            && parts.inputs.iter().all(|input| has_shape(input.node, &input.shape))
            && parts
                .outputs
                .iter()
                .all(|out| has_shape(out.node, &out.shape) && has_shape(out.margin, &out.shape))
            && parts.named.iter().all(|own| has_shape(own.node, &own.shape) && own.has_each_axis())
            && (parts.attentions.iter())
                .all(|own| has_shape(own.node, &[own.heads, own.queries, own.keys]));
        require(fit, "the network's inputs or outputs do not fit its operations")?;
        require(!parts.outputs.is_empty(), "the network has no output")?;
        cost.reserve();
        Ok(Self { parts, cost })
    }

    pub fn inputs(&self) -> &[Input] {
        &self.parts.inputs
    }

    pub fn outputs(&self) -> &[Output] {
        &self.parts.outputs
    }

    pub fn nodes(&self) -> &[Node] {
        &self.parts.nodes
    }

    /// In order of first use.
    pub fn layers(&self) -> &[Arc<Layer>] {
        &self.parts.layers
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// What convolutions and poolings give, and what is made from that value by value, in order. Each has several cells.
    pub fn feature_maps(&self) -> Vec<FeatureMap> {
        let map = |(id, node): (NodeId, &Node)| {
            let (&channels, spatial) = node.shape.split_last().filter(|_| node.is_map)?;
            let pooled = matches!(node.op, Op::Maximum(_) | Op::Mix { .. });
            Some(FeatureMap {
                node: id,
                name: node.name.clone(),
                channels,
                spatial: spatial.into(),
                pooled,
            })
        };
        self.nodes().iter().enumerate().filter_map(map).collect()
    }

    /// A copy in which `change` has altered the weights and bias of these layers.
    pub fn with_weights(&self, layers: &[usize], change: &mut Change) -> Self {
        let mut graph = self.clone();
        for &index in layers {
            let changed =
                self.parts.layers[index].changed(&mut |weights, bias| change(index, weights, bias));
            graph.parts.layers[index] = Arc::new(changed);
        }
        graph.parts.link_layers();
        graph
    }
}

impl Parts {
    fn link_layers(&mut self) {
        for node in &mut self.nodes {
            node.layer = node.layer_index().and_then(|index| self.layers.get(index).cloned());
        }
    }
}
