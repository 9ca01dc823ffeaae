//! One step of a graph, as a method's rules see it.

use std::sync::Arc;

use bedside_job::finish;
use serde::{Deserialize, Serialize};

use crate::budget::Pace;
use crate::error::require;
use crate::op::Op;
use crate::op::pull::pull;
use crate::{Cost, Layer, Result, Step, Unary, size};

/// A node's place in its graph. A node comes after its inputs.
pub type NodeId = usize;

/// What a rule needs to know of a node. Elementwise nodes never broadcast: their inputs are as long as their output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Input,
    Constant,
    /// A convolution or a dense layer, with its bias.
    Weighted,
    /// Each output is a copy of one input: transposes, slices, broadcasts and concatenations.
    Move,
    /// Additions, sums, means, average pools, takes and resizes.
    Linear,
    /// Each value is multiplied by a constant and has a constant added, as in a batch norm that could not be folded.
    Affine,
    Nonlinear(Unary),
    /// Max pooling, or a maximum along an axis or of two tensors.
    Maximum,
    /// Of two variables, elementwise or as matrices. It is linear in each.
    Product,
    /// The inputs are a table and indices. No gradient passes to the indices. An index out of range is an error.
    Lookup,
    /// A comparison. No gradient passes.
    Mask,
    /// The inputs are a mask and two choices. No gradient passes to the mask.
    Select,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Node {
    pub(crate) op: Op,
    pub(crate) inputs: Vec<NodeId>,
    pub(crate) shape: Vec<usize>,
    /// Whether the values are a feature map, whose shape is one or two spatial axes and then the channels.
    pub(crate) is_map: bool,
    pub(crate) name: String,
    #[serde(skip)]
    pub(crate) layer: Option<Arc<Layer>>,
}

impl Node {
    pub fn kind(&self) -> Kind {
        match self.op {
            Op::Input => Kind::Input,
            Op::Constant(_) => Kind::Constant,
            Op::Weighted(_) => Kind::Weighted,
            Op::Strided(_) | Op::Concat(_) => Kind::Move,
            Op::Mix { .. } | Op::Sum { .. } | Op::Add => Kind::Linear,
            Op::Affine { .. } => Kind::Affine,
            Op::Unary(function) => Kind::Nonlinear(function),
            Op::Maximum(_) => Kind::Maximum,
            Op::Multiply | Op::MatMul { .. } => Kind::Product,
            Op::Lookup(_) => Kind::Lookup,
            Op::Compare(_) => Kind::Mask,
            Op::Select => Kind::Select,
        }
    }

    pub fn inputs(&self) -> &[NodeId] {
        &self.inputs
    }

    /// How many values it gives.
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// The name of the model's layer that ends here, or nothing.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn layer(&self) -> Option<&Layer> {
        self.layer.as_deref()
    }

    /// A weighted node's place in [`Graph::layers`](crate::Graph::layers).
    pub fn layer_index(&self) -> Option<usize> {
        if let Op::Weighted(index) = self.op { Some(index) } else { None }
    }

    /// The node's output for these inputs, which must have the lengths of its own.
    pub fn apply(&self, inputs: &[&[f32]]) -> Vec<f32> {
        finish(self.run(inputs, None, &mut Pace::unwatched()))
    }

    /// The gradient of each input, given that of the output. It is empty where none passes.
    pub fn pull(&self, inputs: &[&[f32]], output: &[f32], upstream: &[f32]) -> Vec<Vec<f32>> {
        let step = Step { id: 0, node: self, inputs, output, upstream };
        let mut sums = vec![Vec::new(); inputs.len()];
        for (input, sum) in
            sums.iter_mut().enumerate().filter(|(input, _)| self.op.passes_gradient(*input))
        {
            let size = self.layer().map_or(inputs[input].len(), |layer| layer.lengths().0);
            finish(pull(&step, input, size, upstream.into(), sum, &mut Pace::unwatched()));
        }
        sums
    }

    /// A copy whose weights and bias `change` has altered. Packing them costs about as much as 50 rows of output.
    /// A node with no layer is copied as it is.
    pub fn with_weights(&self, change: &mut dyn FnMut(&mut [f32], &mut [f32])) -> Self {
        Self { layer: self.layer().map(|layer| Arc::new(layer.changed(change))), ..self.clone() }
    }

    /// For a maximum: visits each output with the inputs that it is the largest of, in reading order.
    pub fn for_each_window(&self, visit: &mut dyn FnMut(usize, &[usize])) {
        let Op::Maximum(maximum) = &self.op else { return };
        let (mut taps, mut window) = (Vec::new(), Vec::new());
        for cell in 0..maximum.grid.outputs() {
            maximum.grid.window(cell, &mut taps);
            for channel in 0..maximum.channels {
                window.clear();
                window.extend(taps.iter().map(|(_, input)| input * maximum.channels + channel));
                visit(cell * maximum.channels + channel, &window);
            }
        }
    }

    /// Checks that the node can follow `earlier`, and gives its cost apart from its layer's weights.
    pub(crate) fn check(&self, earlier: &[Node]) -> Result<Cost> {
        let size = size(&self.shape)?;
        require(
            self.inputs.iter().all(|&input| input < earlier.len()),
            "an operation comes before its input",
        )?;
        require(
            !self.is_map || (2..=3).contains(&self.shape.len()),
            "a feature map has the wrong axes",
        )?;
        let inputs: Vec<_> = self.inputs.iter().map(|&input| earlier[input].size()).collect();
        self.op.check(&inputs, size)?;
        if let Op::Weighted(_) = self.op {
            require(
                self.layer().map(Layer::lengths) == Some((inputs[0], size)),
                "a layer does not fit its input",
            )?;
        }
        let activations =
            if let Op::Constant(_) = self.op { 0 } else { size.max(inputs.len()) as u64 };
        Ok(Cost { weights: self.op.constants() as u64, activations, work: self.work(), nodes: 1 })
    }

    pub(crate) fn work(&self) -> u64 {
        // What these take, in multiply-adds of the matrix kernel.
        const NODE: u64 = 2000;
        const VALUE: u64 = 8;
        const FUNCTION: u64 = 64;
        let size = self.size() as u64;
        match &self.op {
            Op::Input | Op::Constant(_) => 0,
            Op::Weighted(_) => self.layer().map_or(0, Layer::work),
            Op::MatMul { depth, .. } => size * *depth as u64,
            Op::Maximum(maximum) => VALUE * size * maximum.grid.taps() as u64,
            Op::Mix { length, taps, .. } => {
                NODE + VALUE * (size + size / *length as u64 * taps.len() as u64)
            }
            Op::Sum { along, .. } => NODE + VALUE * size * along.length as u64,
            Op::Unary(function) if *function != Unary::Relu => NODE + FUNCTION * size,
            _ => NODE + VALUE * size,
        }
    }
}
