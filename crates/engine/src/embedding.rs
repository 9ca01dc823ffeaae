//! A network of codes or tokens, cut where they become numbers that have a gradient.

use bedside_job::Progress;

use crate::op::{Op, table_row};
use crate::{Compare, Graph, Node, NodeId, Result};

/// The origin of a value that no input decides, or that only a mask does.
const NEUTRAL: f32 = 0.0;
/// The origin of a value that is worked out from several places, as a running count is.
const MIXED: f32 = f32::NAN;
/// An f32 holds every whole number below this.
const EXACT: usize = 1 << 24;

/// Where indices from an input become vectors: a lookup in a table, or a one-hot encoding.
#[derive(Clone)]
pub struct Embedding {
    pub node: NodeId,
    /// How many indices it knows.
    pub rows: usize,
    /// How many of the node's values, one after another, have each of `places`.
    pub width: usize,
    /// The input and the place in it that each index was read from. An index that the network adds has none.
    pub places: Vec<Option<(usize, usize)>>,
}

/// A graph whose inputs are the original's, and then one for each of `embeddings`. Its nodes keep their ids.
#[derive(Clone)]
pub struct Embedded {
    pub graph: Graph,
    pub embeddings: Vec<Embedding>,
    original: Graph,
}

impl Embedded {
    /// The inputs of [`Self::graph`], from those of the original.
    pub async fn inputs(&self, given: &[Vec<f32>], progress: &Progress) -> Result<Vec<Vec<f32>>> {
        let nodes: Vec<_> = self.embeddings.iter().map(|own| own.node).collect();
        let vectors = self.original.values(given, &nodes, progress).await?;
        Ok(given.iter().cloned().chain(vectors).collect())
    }

    /// A value for each place of the original's inputs, from a value for each place of these: an index gets the sum
    /// over its vector, and a discrete input nothing else. An empty list stands for zeros.
    pub fn summed(&self, values: &[Vec<f32>]) -> Vec<Vec<f32>> {
        let inputs = self.original.inputs();
        let mut sums = Vec::new();
        for (place, (input, own)) in inputs.iter().zip(values).enumerate() {
            let is_zero = own.is_empty() || self.is_discrete(place);
            sums.push(if is_zero { vec![0.0; input.shape.iter().product()] } else { own.clone() });
        }
        for (embedding, values) in self.embeddings.iter().zip(&values[inputs.len()..]) {
            for (place, vector) in embedding.places.iter().zip(values.chunks(embedding.width)) {
                if let &Some((input, place)) = place {
                    sums[input][place] += vector.iter().sum::<f32>();
                }
            }
        }
        sums
    }

    /// Whether an input of [`Self::graph`] has indices, or other whole numbers, and so no values in between.
    pub fn is_discrete(&self, input: usize) -> bool {
        self.graph.inputs()[input].is_whole || self.embeddings.iter().any(|own| own.reads(input))
    }
}

impl Embedding {
    pub fn reads(&self, input: usize) -> bool {
        self.places.iter().flatten().any(|place| place.0 == input)
    }
}

impl Graph {
    /// With no embeddings, it is the same graph.
    pub fn at_embeddings(&self) -> Embedded {
        let embeddings = self.embeddings();
        let nodes: Vec<_> = embeddings.iter().map(|own| own.node).collect();
        Embedded { graph: self.cut_at(&nodes), embeddings, original: self.clone() }
    }

    /// For each input that has indices, the rows of the first table that they are looked up in.
    pub fn vocabulary_sizes(&self) -> Vec<Option<usize>> {
        let mut sizes = vec![None; self.inputs().len()];
        let embeddings = self.embeddings();
        for lookup in self.lookups(&vec![true; self.nodes().len()]) {
            // Only the first table on the way is given the input's own indices.
            for (input, size) in sizes.iter_mut().enumerate() {
                if lookup.reads(input) && embeddings.iter().any(|own| own.reads(input)) {
                    size.get_or_insert(lookup.rows);
                }
            }
        }
        sizes
    }

    /// Those that an output has a gradient for, in order.
    pub fn embeddings(&self) -> Vec<Embedding> {
        let nodes = self.nodes();
        let mut matters = vec![false; nodes.len()];
        self.outputs().iter().for_each(|output| matters[output.node] = true);
        for (id, node) in nodes.iter().enumerate().rev() {
            for (place, &input) in node.inputs.iter().enumerate() {
                matters[input] |= matters[id] && node.op.passes_gradient(place);
            }
        }
        self.lookups(&matters)
    }

    fn lookups(&self, among: &[bool]) -> Vec<Embedding> {
        let nodes = self.nodes().iter().enumerate().filter(|(id, _)| among[*id]);
        let found: Vec<_> =
            nodes.filter_map(|(id, node)| Some((id, self.vectors(node)?))).collect();
        let origins = self.origins(&found.iter().map(|(_, own)| own.0).collect::<Vec<_>>());
        let mut embeddings = Vec::new();
        for (node, (indices, rows, width)) in found {
            let origins = &origins[indices];
            let places: Vec<_> = origins.iter().map(|&origin| self.place(origin)).collect();
            if places.iter().any(Option::is_some) && !origins.iter().any(|own| own.is_nan()) {
                embeddings.push(Embedding { node, rows, width, places });
            }
        }
        embeddings
    }

    /// If `node` turns indices into vectors: the node of the indices, how many there may be, and the values for each.
    fn vectors(&self, node: &Node) -> Option<(NodeId, usize, usize)> {
        let nodes = self.nodes();
        let fixed = |id: NodeId| nodes[id].op.constant();
        match (&node.op, &node.inputs[..]) {
            (&Op::Lookup(width), &[table, indices]) => {
                Some((indices, fixed(table)?.len() / width, width))
            }
            // A one-hot encoding compares copies of each index with 0, 1, 2 and so on.
            (Op::Compare(Compare::Equal), &[a, b]) => {
                let (indices, classes) =
                    fixed(b).map(|own| (a, own)).or(fixed(a).map(|own| (b, own)))?;
                // They are stored along any axis, so each first appears after the one before it.
                let mut rows = 0;
                for &class in classes.iter() {
                    rows += usize::from(class == rows as f32);
                    table_row(class, rows).filter(|_| class >= 0.0)?;
                }
                let are_copies =
                    nodes[indices].size() > nodes[*nodes[indices].inputs.first()?].size();
                (rows > 1 && are_copies).then_some((indices, rows, 1))
            }
            _ => None,
        }
    }

    /// For the nodes `wanted`, the place that each value comes from, counted from 1 through all the inputs.
    fn origins(&self, wanted: &[NodeId]) -> Vec<Vec<f32>> {
        let nodes = self.nodes();
        let mut is_needed = vec![false; nodes.len()];
        wanted.iter().for_each(|&id| is_needed[id] = true);
        for (id, node) in nodes.iter().enumerate().rev() {
            if is_needed[id] {
                carriers(node).iter().for_each(|&input| is_needed[input] = true);
            }
        }
        let mut origins = vec![Vec::new(); nodes.len()];
        let mut first = 1;
        for input in self.inputs() {
            let end = first + nodes[input.node].size();
            if is_needed[input.node] {
                let origin = |place| if place < EXACT { place as f32 } else { MIXED };
                origins[input.node] = (first..end).map(origin).collect();
            }
            first = end;
        }
        for (id, node) in nodes.iter().enumerate().filter(|(id, _)| is_needed[*id]) {
            let from: Vec<_> = carriers(node).iter().map(|&input| &origins[input][..]).collect();
            origins[id] = match &node.op {
                Op::Input => continue,
                Op::Constant(_) | Op::Compare(_) => vec![NEUTRAL; node.size()],
                _ if from.is_empty() => vec![MIXED; node.size()],
                Op::Strided(_) | Op::Concat(_) | Op::Mix { .. } => node.apply(&from),
                Op::Lookup(width) => (0..node.size()).map(|place| from[0][place / width]).collect(),
                _ => (0..node.size())
                    .map(|at| joint(from[0][at], from[from.len() - 1][at]))
                    .collect(),
            };
        }
        origins
    }

    fn place(&self, origin: f32) -> Option<(usize, usize)> {
        let mut place = (origin as usize).checked_sub(1)?;
        for (index, input) in self.inputs().iter().enumerate() {
            match place.checked_sub(self.nodes()[input.node].size()) {
                Some(beyond) => place = beyond,
                None => return Some((index, place)),
            }
        }
        None
    }
}

/// The inputs whose origins a node's values keep.
fn carriers(node: &Node) -> &[NodeId] {
    match &node.op {
        Op::Select | Op::Lookup(_) => &node.inputs[1..],
        Op::Mix { length, taps, .. } => {
            let is_take = taps.len() == *length && taps.iter().all(|tap| tap.weight == 1.0);
            if is_take { &node.inputs } else { &[] }
        }
        Op::Strided(_) | Op::Concat(_) | Op::Affine { .. } | Op::Unary(_) => &node.inputs,
        Op::Add | Op::Multiply => &node.inputs,
        _ => &[],
    }
}

/// Of codes times their mask, the codes come first among the inputs.
fn joint(a: f32, b: f32) -> f32 {
    match (a, b) {
        (NEUTRAL, only) | (only, NEUTRAL) => only,
        _ if a.is_nan() || b.is_nan() => MIXED,
        _ => a.min(b),
    }
}
