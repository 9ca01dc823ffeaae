//! The forward pass.

use std::mem::take;
use std::sync::Arc;

use bedside_job::Progress;

use crate::budget::Pace;
use crate::op::Op;
use crate::{Error, Graph, NodeId, Result};

/// The values that a forward pass kept.
#[derive(Clone)]
pub struct Tape {
    values: Vec<Held>,
}

#[derive(Clone)]
enum Held {
    /// Empty until it is computed, and once it is freed.
    Own(Vec<f32>),
    Constant(Arc<Vec<f32>>),
}

impl Tape {
    /// Empty if it was not kept.
    pub fn value(&self, node: NodeId) -> &[f32] {
        match &self.values[node] {
            Held::Own(values) => values,
            Held::Constant(values) => values,
        }
    }

    pub(crate) fn values(&self, nodes: &[NodeId]) -> Values<'_> {
        match *nodes {
            [a] => Values::One([self.value(a)]),
            [a, b] => Values::Two([self.value(a), self.value(b)]),
            _ => Values::Many(nodes.iter().map(|&node| self.value(node)).collect()),
        }
    }

    fn take(&mut self, node: NodeId) -> Option<Vec<f32>> {
        if let Held::Own(values) = &mut self.values[node] { Some(take(values)) } else { None }
    }
}

/// A node's inputs. A recurrent network has so many small nodes that a list for each would slow it.
pub(crate) enum Values<'a> {
    One([&'a [f32]; 1]),
    Two([&'a [f32]; 2]),
    Many(Vec<&'a [f32]>),
}

impl<'a> Values<'a> {
    pub fn as_slice(&self) -> &[&'a [f32]] {
        match self {
            Self::One(values) => values,
            Self::Two(values) => values,
            Self::Many(values) => values,
        }
    }
}

impl Graph {
    /// Each output, after its link. `inputs` has one case's values for each input.
    pub async fn predict(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<Vec<Vec<f32>>> {
        self.values(
            inputs,
            &self.outputs().iter().map(|output| output.node).collect::<Vec<_>>(),
            progress,
        )
        .await
    }

    /// Each output, before its link.
    pub async fn margins(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<Vec<Vec<f32>>> {
        self.values(
            inputs,
            &self.outputs().iter().map(|output| output.margin).collect::<Vec<_>>(),
            progress,
        )
        .await
    }

    /// The values of these nodes. Everything else is written over or freed as soon as it can be.
    pub async fn values(
        &self,
        inputs: &[Vec<f32>],
        nodes: &[NodeId],
        progress: &Progress,
    ) -> Result<Vec<Vec<f32>>> {
        let mut kept = vec![false; self.nodes().len()];
        nodes.iter().for_each(|&node| kept[node] = true);
        let tape = self.run(inputs, &kept, progress).await?;
        Ok(nodes.iter().map(|&node| tape.value(node).to_vec()).collect())
    }

    /// Keeps every node's values, as a rule may need.
    pub async fn forward(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<Tape> {
        self.run(inputs, &vec![true; self.nodes().len()], progress).await
    }

    /// Keeps only the outputs, their margins, the nodes `to`, and what plain gradients back to those need, which includes
    /// the output of each nonlinearity on the way. It is faster than [`Self::forward`].
    pub async fn forward_for_gradient(
        &self,
        inputs: &[Vec<f32>],
        to: &[NodeId],
        progress: &Progress,
    ) -> Result<Tape> {
        let mut kept = vec![false; self.nodes().len()];
        for ((id, node), follows) in self.nodes().iter().enumerate().zip(self.following(to)) {
            let (reads_inputs, reads_output) = node.op.pull_reads();
            kept[id] = follows && reads_output;
            node.inputs.iter().for_each(|&input| kept[input] |= follows && reads_inputs);
        }
        to.iter().for_each(|&node| kept[node] = true);
        for output in self.outputs() {
            kept[output.node] = true;
            kept[output.margin] = true;
        }
        self.run(inputs, &kept, progress).await
    }

    async fn run(&self, inputs: &[Vec<f32>], kept: &[bool], progress: &Progress) -> Result<Tape> {
        let mut tape = self.start(inputs)?;
        let mut uses = self.uses(kept);
        let mut pace = Pace::new(progress, self.cost().work);
        for (id, node) in self.nodes().iter().enumerate() {
            let Some(&first) = node.inputs.first().filter(|_| uses[id] > 0) else { continue };
            let spare =
                if node.op.works_in_place() && uses[first] == 1 { tape.take(first) } else { None };
            let inputs = tape.values(&node.inputs);
            node.op.check_indices(inputs.as_slice())?;
            let output = node.run(inputs.as_slice(), spare, &mut pace).await;
            tape.values[id] = Held::Own(output);
            for &input in &node.inputs {
                uses[input] -= 1;
                if uses[input] == 0 {
                    tape.take(input);
                }
            }
        }
        pace.pause().await;
        Ok(tape)
    }

    /// A tape with the inputs and the constants.
    fn start(&self, inputs: &[Vec<f32>]) -> Result<Tape> {
        if inputs.len() != self.inputs().len() {
            return Err(Error::InputCount { expected: self.inputs().len(), given: inputs.len() });
        }
        let held = |op: &Op| match op {
            Op::Constant(values) => Held::Constant(Arc::clone(values)),
            _ => Held::Own(Vec::new()),
        };
        let mut values: Vec<_> = self.nodes().iter().map(|node| held(&node.op)).collect();
        for (input, given) in self.inputs().iter().zip(inputs) {
            let expected = self.nodes()[input.node].size();
            if given.len() != expected {
                return Err(Error::InputLength {
                    name: input.name.clone(),
                    expected,
                    given: given.len(),
                });
            }
            values[input.node] = Held::Own(given.clone());
        }
        Ok(Tape { values })
    }

    /// How often each node is read on the way to those that are kept. Being kept counts as once.
    fn uses(&self, kept: &[bool]) -> Vec<usize> {
        let mut uses: Vec<_> = kept.iter().map(|&kept| usize::from(kept)).collect();
        for (id, node) in self.nodes().iter().enumerate().rev() {
            if uses[id] > 0 {
                node.inputs.iter().for_each(|&input| uses[input] += 1);
            }
        }
        uses
    }
}
