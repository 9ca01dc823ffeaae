//! The backward pass, in which a method's rule may replace any node's gradient.

use std::borrow::Cow;
use std::mem::take;

use bedside_job::Progress;

use crate::budget::Pace;
use crate::op::pull::{accumulate, pull};
use crate::{Graph, Node, NodeId, Tape};

/// A node that the backward pass has reached.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub id: NodeId,
    pub node: &'a Node,
    pub inputs: &'a [&'a [f32]],
    pub output: &'a [f32],
    /// What has come back to the node's output, summed over its users.
    pub upstream: &'a [f32],
}

pub trait Rule {
    /// What goes back to each input, where an empty list is nothing; or `None` for the plain gradient.
    ///
    /// Prefer `None` for a move: the plain gradient of a slice touches only the slice, and a recurrent network has one
    /// for each step.
    fn pull(&mut self, step: &Step) -> Option<Vec<Vec<f32>>>;
}

/// The rule that replaces nothing.
pub struct Gradient;

impl Rule for Gradient {
    fn pull(&mut self, _: &Step) -> Option<Vec<Vec<f32>>> {
        None
    }
}

impl Graph {
    /// Sends `seed`, which has a value for each of `from`'s, back to the nodes `to`. Only the nodes between are visited.
    /// A node that nothing reaches gets zeros.
    pub async fn backward(
        &self,
        tape: &Tape,
        from: NodeId,
        seed: &[f32],
        to: &[NodeId],
        rule: &mut dyn Rule,
        progress: &Progress,
    ) -> Vec<Vec<f32>> {
        let nodes = self.nodes();
        assert_eq!(seed.len(), nodes[from].size(), "a seed has a value for each of its node's");
        let follows = self.following(to);
        let mut sums = vec![Vec::new(); nodes.len()];
        sums[from] = seed.to_vec();
        let work = nodes[..=from]
            .iter()
            .zip(&follows)
            .filter(|(_, follows)| **follows)
            .map(|(node, _)| node.work())
            .sum();
        let mut pace = Pace::new(progress, work);
        for (id, node) in nodes[..=from].iter().enumerate().rev() {
            let is_wanted =
                |input: &usize| follows[node.inputs[*input]] && node.op.passes_gradient(*input);
            let Some(last) =
                (0..node.inputs.len()).rfind(is_wanted).filter(|_| !sums[id].is_empty())
            else {
                continue;
            };
            let mut upstream =
                if to.contains(&id) { sums[id].clone() } else { take(&mut sums[id]) };
            let inputs = tape.values(&node.inputs);
            let step =
                Step { id, node, inputs: inputs.as_slice(), output: tape.value(id), upstream: &[] };
            if let Some(pulled) = rule.pull(&Step { upstream: &upstream, ..step }) {
                for (&input, pulled) in
                    node.inputs.iter().zip(pulled).filter(|(input, _)| follows[**input])
                {
                    accumulate(&mut sums[input], pulled);
                }
                pace.spend(node.work()).await;
                continue;
            }
            for input in (0..=last).filter(is_wanted) {
                let source = node.inputs[input];
                let upstream = if input == last {
                    Cow::Owned(take(&mut upstream))
                } else {
                    Cow::Borrowed(&upstream[..])
                };
                pull(&step, input, nodes[source].size(), upstream, &mut sums[source], &mut pace)
                    .await;
            }
        }
        pace.pause().await;
        to.iter()
            .map(
                |&id| {
                    if sums[id].is_empty() { vec![0.0; nodes[id].size()] } else { sums[id].clone() }
                },
            )
            .collect()
    }

    /// For each node, whether it is one of `sources` or has a gradient with respect to one.
    pub fn following(&self, sources: &[NodeId]) -> Vec<bool> {
        let mut follows = vec![false; self.nodes().len()];
        sources.iter().for_each(|&source| follows[source] = true);
        for (id, node) in self.nodes().iter().enumerate() {
            let mut inputs = node.inputs.iter().enumerate();
            follows[id] |=
                inputs.any(|(input, &source)| follows[source] && node.op.passes_gradient(input));
        }
        follows
    }
}
