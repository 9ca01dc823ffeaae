//! The last steps: outputs are found, batch norms are folded, and dead nodes are dropped.

use std::mem::take;
use std::sync::Arc;

use super::shared::Change;
use super::view::{View, in_order};
use super::{Builder, Shared, Value};
use crate::graph::Parts;
use crate::op::Op;
use crate::{Attention, Graph, Link, Named, Node, NodeId, Output, Result, Unary};

impl Builder {
    pub fn finish(mut self, outputs: &[(&str, Value)]) -> Result<Graph> {
        for &(name, value) in outputs {
            let view = self.view(value);
            let order = in_order(view.shape.len());
            let node = self.arranged(&view, &view.shape, &order)?;
            let (link, margin) = match self.link(&view) {
                Some((link, node)) => {
                    (link, self.arranged(&View { node, ..view.clone() }, &view.shape, &order)?)
                }
                None => (Link::None, node),
            };
            self.parts.outputs.push(Output {
                name: name.into(),
                shape: view.shape,
                node,
                margin,
                link,
            });
        }
        self.parts.attentions = self.attentions();
        let mut named = vec![None; self.views.len()];
        for (name, value) in &self.named {
            // Of layers that give the same tensor, each is kept, in an order that no hash decides.
            let names: &mut Vec<&String> = named[value.0].get_or_insert_default();
            names.insert(names.partition_point(|other| *other < name), name);
        }
        for (names, View { node, shape, order }) in named.into_iter().zip(&self.views) {
            for name in names.into_iter().flatten() {
                let (name, shape, order) = (name.clone(), shape.clone(), order.clone());
                self.parts.named.push(Named { name, node: *node, shape, order });
            }
        }
        let mut parts = self.parts;
        parts.drop_dead();
        parts.fold_affine(self.shared.as_ref());
        parts.drop_dead();
        if let Some(shared) = &self.shared {
            parts.layers.iter_mut().filter_map(Arc::get_mut).for_each(|layer| shared.pack(layer));
            shared.end_graph();
        }
        Graph::new(parts)
    }

    fn attentions(&self) -> Vec<Attention> {
        /// Between a softmax and its product there may be a mask, a guard against NaN, and a transpose.
        const MOST_BETWEEN: usize = 6;
        let nodes = &self.parts.nodes;
        let mut lengths = vec![0; nodes.len()];
        for softmax in self.softmaxes.iter().filter(|softmax| softmax.link == Link::Softmax) {
            lengths[softmax.result] = softmax.along.length;
        }
        let mut found = Vec::new();
        for product in nodes {
            let Op::MatMul { rows: queries, depth: keys, .. } = product.op else { continue };
            let node = product.inputs[0];
            let mut sources = vec![node];
            for _ in 0..MOST_BETWEEN {
                if let Some(&softmax) = sources.iter().find(|&&id| lengths[id] == keys) {
                    let (name, heads) =
                        (nodes[softmax].name.clone(), nodes[node].size() / queries / keys);
                    found.push(Attention { name, node, heads, queries, keys });
                    break;
                }
                let before = |&id: &NodeId| match nodes[id].op {
                    Op::Strided(_) | Op::Affine { .. } | Op::Multiply => &nodes[id].inputs[..],
                    Op::Select => &nodes[id].inputs[1..],
                    _ => &[],
                };
                sources = sources.iter().flat_map(before).copied().collect();
            }
        }
        found
    }

    /// The link that `view` ends in, and the node before it, which is stored in the same order.
    fn link(&self, view: &View) -> Option<(Link, NodeId)> {
        let node = &self.parts.nodes[view.node];
        if let Op::Unary(Unary::Sigmoid) = node.op {
            return Some((Link::Sigmoid, node.inputs[0]));
        }
        let softmax = self.softmaxes.iter().find(|softmax| softmax.result == view.node)?;
        let classes = view.along(view.shape.iter().rposition(|&length| length > 1)?);
        (classes == softmax.along).then_some((softmax.link, softmax.scores))
    }
}

impl Parts {
    /// How often each node is read on the way to an output. Inputs always stay.
    fn uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.nodes.len()];
        self.inputs.iter().for_each(|input| uses[input.node] += 1);
        for output in &self.outputs {
            uses[output.node] += 1;
            uses[output.margin] += 1;
        }
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if uses[id] > 0 {
                node.inputs.iter().for_each(|&input| uses[input] += 1);
            }
        }
        uses
    }

    fn drop_dead(&mut self) {
        let uses = self.uses();
        let mut moved = vec![0; uses.len()];
        let layers = take(&mut self.layers);
        let mut moved_layers = vec![None; layers.len()];
        for (id, mut node) in
            take(&mut self.nodes).into_iter().enumerate().filter(|(id, _)| uses[*id] > 0)
        {
            node.inputs.iter_mut().for_each(|input| *input = moved[*input]);
            node.layer = None;
            if let Op::Weighted(index) = &mut node.op {
                *index = *moved_layers[*index].get_or_insert_with(|| {
                    self.layers.push(Arc::clone(&layers[*index]));
                    self.layers.len() - 1
                });
            }
            moved[id] = self.nodes.len();
            self.nodes.push(node);
        }
        self.inputs.iter_mut().for_each(|input| input.node = moved[input.node]);
        for output in &mut self.outputs {
            (output.node, output.margin) = (moved[output.node], moved[output.margin]);
        }
        let stays = |node: &mut NodeId| uses[std::mem::replace(node, moved[*node])] > 0;
        self.named.retain_mut(|named| stays(&mut named.node));
        self.attentions.retain_mut(|attention| stays(&mut attention.node));
    }

    /// An affine node takes over the layer or the affine node before it, if nothing else reads that.
    fn fold_affine(&mut self, shared: Option<&Shared>) {
        let uses = self.uses();
        let mut heirs = vec![None; self.nodes.len()];
        let mut users = vec![0; self.layers.len()];
        self.nodes.iter().filter_map(Node::layer_index).for_each(|index| users[index] += 1);
        for id in 0..self.nodes.len() {
            let (earlier, later) = self.nodes.split_at_mut(id);
            let node = &mut later[0];
            let Op::Affine { along, scale, shift } = &node.op else { continue };
            // An infinite scale would turn a zero weight into NaN.
            if uses[node.inputs[0]] > 1 || !scale.iter().all(|scale| scale.is_finite()) {
                continue;
            }
            let before = &mut earlier[node.inputs[0]];
            let is_uniform = along.length == 1;
            let at = |values: &[f32], place: usize, default| {
                values.get(place % along.length).copied().unwrap_or(default)
            };
            let shifted = |old: f32, place| old * at(scale, place, 1.0) + at(shift, place, 0.0);
            match &mut before.op {
                Op::Affine { along: first, scale: scales, shift: shifts }
                    if is_uniform || first == along =>
                {
                    scales.resize(first.length, 1.0);
                    shifts.resize(first.length, 0.0);
                    (0..).zip(scales).for_each(|(place, old)| *old *= at(scale, place, 1.0));
                    (0..).zip(shifts).for_each(|(place, old)| *old = shifted(*old, place));
                }
                Op::Weighted(index) if users[*index] == 1 => {
                    let Some(layer) = Arc::get_mut(&mut self.layers[*index]) else { continue };
                    if !is_uniform && (along.inner, along.length) != (1, layer.bias().len()) {
                        continue;
                    }
                    if !scale.is_empty() {
                        let scaled = || layer.scaled_weights(&|channel| at(scale, channel, 1.0));
                        let bits = scale.iter().map(|scale| scale.to_bits() as usize).collect();
                        layer.weights = match shared {
                            Some(shared) => {
                                shared.values(&layer.weights, Change::Scaled, bits, &scaled)
                            }
                            None => Arc::new(scaled()),
                        };
                        layer.plans = Default::default();
                    }
                    (0..)
                        .zip(&mut layer.bias)
                        .for_each(|(channel, old)| *old = shifted(*old, channel));
                }
                _ => continue,
            }
            heirs[node.inputs[0]] = Some(id);
            node.op = std::mem::replace(&mut before.op, Op::Add);
            node.inputs = take(&mut before.inputs);
            if node.name.is_empty() {
                node.name = take(&mut before.name);
            }
        }
        for named in &mut self.named {
            while let Some(heir) = heirs[named.node] {
                named.node = heir;
            }
        }
    }
}
