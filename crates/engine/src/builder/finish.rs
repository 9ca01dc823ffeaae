//! The last steps: outputs are found, batch norms are folded, and dead nodes are dropped.

use std::mem::take;
use std::sync::Arc;

use super::view::{View, in_order};
use super::{Builder, Value};
use crate::graph::Parts;
use crate::op::Op;
use crate::{Graph, Link, Node, NodeId, Output, Result, Unary};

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
        let mut parts = self.parts;
        parts.drop_dead();
        parts.fold_affine();
        parts.drop_dead();
        Graph::new(parts)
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
    }

    /// An affine node takes over the layer or the affine node before it, if nothing else reads that.
    fn fold_affine(&mut self) {
        let uses = self.uses();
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
                        layer.scale_weights(&|channel| at(scale, channel, 1.0));
                    }
                    (0..)
                        .zip(&mut layer.bias)
                        .for_each(|(channel, old)| *old = shifted(*old, channel));
                }
                _ => continue,
            }
            node.op = std::mem::replace(&mut before.op, Op::Add);
            node.inputs = take(&mut before.inputs);
            if node.name.is_empty() {
                node.name = take(&mut before.name);
            }
        }
    }
}
