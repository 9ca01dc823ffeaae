//! How a reader makes a graph, in its own format's shapes.
//!
//! Whatever is made only of constants is worked out at once. Every call checks the budget before it allocates.

mod arithmetic;
mod compose;
mod finish;
mod layers;
mod moves;
mod pools;
mod recurrent;
mod shared;
pub(crate) mod view;

use std::collections::HashMap;
use std::sync::Arc;

pub use arithmetic::Binary;
pub use moves::Padding;
pub use pools::Reduce;
pub use recurrent::{Cell, Gaps, Recurrent, Unrolled};
use shared::Change;
pub use shared::Shared;
use view::{View, in_order, picked};

use crate::error::require;
use crate::graph::Parts;
use crate::kernels::strided::Strided;
use crate::op::Op;
use crate::{Cost, Input, Limit, Link, Node, NodeId, Result, size};

/// A tensor of the builder that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(usize);

/// A softmax that has been lowered, which an output may turn out to end in.
struct Softmax {
    result: NodeId,
    scores: NodeId,
    along: crate::kernels::axis::Along,
    link: Link,
}

#[derive(Default)]
pub struct Builder {
    parts: Parts,
    views: Vec<View>,
    softmaxes: Vec<Softmax>,
    /// What each layer was made from, so that the steps of a recurrent network share it.
    sources: Vec<layers::Source>,
    /// What each named layer gave last.
    named: HashMap<String, Value>,
    shared: Option<Shared>,
    cost: Cost,
    /// The values of every constant so far, of which the graph may keep few.
    constants: u64,
}

impl Builder {
    pub fn new() -> Self {
        Self::default()
    }

    /// For a network that is lowered at several lengths, from the same [`Self::shared_constant`]s.
    pub fn sharing(shared: &Shared) -> Self {
        shared.start_graph();
        Self { shared: Some(shared.clone()), ..Self::default() }
    }

    pub fn input(&mut self, name: &str, shape: &[usize]) -> Result<Value> {
        let value = self.emit(Op::Input, &[], shape, &in_order(shape.len()))?;
        self.parts.inputs.push(Input {
            name: name.into(),
            shape: shape.into(),
            node: self.node(value),
            is_whole: false,
        });
        Ok(value)
    }

    /// An input of integers or booleans.
    pub fn whole_input(&mut self, name: &str, shape: &[usize]) -> Result<Value> {
        let value = self.input(name, shape)?;
        self.parts.inputs.iter_mut().rev().take(1).for_each(|input| input.is_whole = true);
        Ok(value)
    }

    /// `values` has the last axis innermost.
    pub fn constant(&mut self, shape: &[usize], values: Vec<f32>) -> Result<Value> {
        self.shared_constant(shape, Arc::new(values))
    }

    pub fn shared_constant(&mut self, shape: &[usize], values: Arc<Vec<f32>>) -> Result<Value> {
        self.emit(Op::Constant(values), &[], shape, &in_order(shape.len()))
    }

    pub fn scalar(&mut self, value: f32) -> Result<Value> {
        self.constant(&[], vec![value])
    }

    pub fn shape(&self, x: Value) -> &[usize] {
        &self.views[x.0].shape
    }

    pub fn is_constant(&self, x: Value) -> bool {
        self.stored(self.node(x)).is_some()
    }

    /// A constant's values, with the last axis innermost.
    pub fn values(&self, x: Value) -> Option<Arc<Vec<f32>>> {
        let view = &self.views[x.0];
        let stored = self.stored(view.node)?;
        let reading = view.reading(&view.shape, &in_order(view.shape.len()));
        Some(if reading.is_identity(stored.len()) {
            Arc::clone(stored)
        } else {
            self.moved(stored, &reading, stored.len())
        })
    }

    fn moved(&self, source: &Arc<Vec<f32>>, reading: &Strided, length: usize) -> Arc<Vec<f32>> {
        let gather = || reading.gather(source, length);
        match &self.shared {
            Some(shared) => shared.values(source, Change::Moved, reading.settings(), &gather),
            None => Arc::new(gather()),
        }
    }

    /// Names the layer that ends in `x`, unless it has a name. Only the last 80 characters are kept.
    pub fn name(&mut self, x: Value, layer: &str) {
        let layer = &layer[layer.char_indices().nth_back(79).map_or(0, |(start, _)| start)..];
        let id = self.node(x);
        let node = &mut self.parts.nodes[id];
        if node.name.is_empty() {
            node.name = layer.into();
        }
        if !layer.is_empty() && !self.is_constant(x) {
            self.named.insert(layer.into(), x);
        }
    }

    fn node(&self, x: Value) -> NodeId {
        self.views[x.0].node
    }

    fn view(&self, x: Value) -> View {
        self.views[x.0].clone()
    }

    fn stored(&self, node: NodeId) -> Option<&Arc<Vec<f32>>> {
        self.parts.nodes[node].op.constant()
    }

    fn value(&mut self, view: View) -> Result<Value> {
        // Views take little memory, but a reader's loop must not make them without end.
        Limit::Nodes.check(self.views.len() as u64 / 4)?;
        self.views.push(view);
        Ok(Value(self.views.len() - 1))
    }

    /// Adds a node whose values have `shape`, stored in `order`.
    fn emit(
        &mut self,
        op: Op,
        inputs: &[NodeId],
        shape: &[usize],
        order: &[usize],
    ) -> Result<Value> {
        let nodes = &self.parts.nodes;
        let map = inputs
            .iter()
            .map(|&input| &nodes[input])
            .find(|input| input.is_map && op.works_in_place());
        let mut node = Node {
            shape: map.map_or_else(|| picked(shape, order), |map| map.shape.clone()),
            is_map: map.is_some(),
            layer: if let Op::Weighted(index) = op {
                self.parts.layers.get(index).cloned()
            } else {
                None
            },
            op,
            inputs: inputs.into(),
            name: String::new(),
        };
        let cost = node.check(nodes)?;
        let is_constant = !matches!(node.op, Op::Input)
            && inputs.iter().all(|&input| self.stored(input).is_some());
        if is_constant {
            // Folding makes copies that the graph will drop, so there is room for more than it may keep.
            self.constants += node.size() as u64;
            Limit::Weights.check(self.constants / 2)?;
            self.cost.add(Cost { weights: 0, activations: 0, ..cost })?;
        } else {
            self.cost.add(cost)?;
        }
        if is_constant && !inputs.is_empty() {
            let stored: Vec<_> = inputs.iter().filter_map(|&input| self.stored(input)).collect();
            let values: Vec<_> = stored.iter().map(|values| &values[..]).collect();
            node.op.check_indices(&values)?;
            let folded = match &node.op {
                Op::Strided(reading) => self.moved(stored[0], reading, node.size()),
                _ => Arc::new(node.apply(&values)),
            };
            node = Node { op: Op::Constant(folded), inputs: Vec::new(), layer: None, ..node };
        }
        self.parts.nodes.push(node);
        self.value(View {
            node: self.parts.nodes.len() - 1,
            shape: shape.into(),
            order: order.into(),
        })
    }

    /// Reads a node at regular steps, unless that would change nothing.
    fn read(
        &mut self,
        node: NodeId,
        reading: Strided,
        shape: &[usize],
        order: &[usize],
    ) -> Result<Value> {
        if reading.is_identity(self.parts.nodes[node].size()) {
            return self.value(View { node, shape: shape.into(), order: order.into() });
        }
        self.emit(Op::Strided(reading), &[node], shape, order)
    }

    /// A node that holds `view`, broadcast to `shape` and stored in `order`.
    fn arranged(&mut self, view: &View, shape: &[usize], order: &[usize]) -> Result<NodeId> {
        size(shape)?;
        let reading = view.raised(shape.len()).reading(shape, order);
        if reading.is_identity(view.size()) {
            return Ok(view.node);
        }
        self.emit(Op::Strided(reading), &[view.node], shape, order).map(|value| self.node(value))
    }

    /// Notes that `x`, which is `[1, channels, spatial..]` and stored channels last, is a feature map.
    fn mark_map(&mut self, x: Value) {
        let View { node, shape, .. } = self.view(x);
        let spatial: Vec<_> = shape[2..].iter().copied().filter(|&length| length > 1).collect();
        if shape[0] == 1 && !spatial.is_empty() && !self.is_constant(x) {
            self.parts.nodes[node].shape = [&spatial, &shape[1..2]].concat();
            self.parts.nodes[node].is_map = true;
        }
    }

    fn view_with_axis(&self, x: Value, axis: usize) -> Result<View> {
        require(axis < self.shape(x).len(), "an axis is out of range")?;
        Ok(self.view(x))
    }
}
