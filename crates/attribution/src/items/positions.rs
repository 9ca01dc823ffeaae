//! Where in a network its attention is, and which places of the input each weight is for.

use bedside_engine::{Gradient, Graph, Named, NodeId};
use bedside_job::Progress;
use bedside_stats::spaced;

use super::{Attended, Items};
use crate::embedded::Opened;
use crate::values::sizes;
use crate::{Error, Result, Segments, Subject};

/// The weights whose gradients are followed back to the input.
const PROBES: usize = 8;
/// Another order is taken only if the weights depend on its places by so much more.
const CLEAR_LEAD: f64 = 1.5;

/// Some of a node's values, as rows of a weight for each key.
#[derive(Clone, Copy)]
pub struct Keys {
    pub node: NodeId,
    pub count: usize,
    /// From one key to the next.
    pub stride: usize,
}

/// For each input with items, the key of each of its places.
pub struct Positions(Vec<Vec<usize>>);

impl Keys {
    pub fn of(self, place: usize) -> usize {
        place / self.stride % self.count
    }

    pub fn row_of(self, place: usize) -> usize {
        place / self.stride / self.count * self.stride + place % self.stride
    }
}

/// An output or a layer, with its shape.
pub fn named(graph: &Graph, name: &str) -> Result<Named> {
    graph.named(name).ok_or_else(|| Error::NoSuchAttention(name.into()))
}

/// Whether the margins are worked out from each node.
pub fn live_nodes(graph: &Graph, margins: NodeId) -> Vec<bool> {
    let mut live = vec![false; graph.nodes().len()];
    live[margins] = true;
    for (id, node) in graph.nodes().iter().enumerate().rev() {
        if live[id] {
            node.inputs().iter().for_each(|&input| live[input] = true);
        }
    }
    live
}

impl Items<'_> {
    /// The axis of an input with so many keys, or with one fewer, since a network may add a token of
    /// its own. It gives the axis's length and stride.
    fn axis_for(&self, input: usize, keys: usize) -> Option<[usize; 2]> {
        let shape = &self.graph.inputs()[input].shape;
        let with = |length: usize| {
            let axis = shape.iter().position(|&own| own == length);
            let flat = (self.inputs[input].len() == length).then_some([length, 1]);
            axis.map(|axis| [length, shape[axis + 1..].iter().product()]).or(flat)
        };
        with(keys).or_else(|| with(keys - 1).filter(|_| keys > 2))
    }

    /// Along the last of its axes that has a weight for each position of the first input with items.
    pub(super) fn keys_in(&self, named: &Named) -> Result<Keys> {
        let Named { node, ref shape, .. } = *named;
        let input = (0..self.inputs.len()).find(|&it| self.is_in(it)).ok_or(Error::Unplaced)?;
        let fitting = |added: usize| {
            let length = |keys: usize| Some(self.axis_for(input, keys)?[0] + added);
            shape.iter().rposition(|&keys| keys > 1 && length(keys) == Some(keys))
        };
        let is_single = matches!(self.graph.inputs()[input].shape[..], [1, 1] | [1, 1, _]);
        let axis = match fitting(0) {
            None if is_single => return Ok(Keys { node, count: 1, stride: 1 }),
            exact => exact.or_else(|| fitting(1)).ok_or(Error::Unplaced)?,
        };
        // The node may store its axes in another order.
        let places: Vec<_> = (0..shape.iter().product()).map(|place: usize| place as f32).collect();
        let stride = named.arranged(&places)[shape[axis + 1..].iter().product::<usize>()] as usize;
        Ok(Keys { node, count: shape[axis], stride })
    }

    /// A network may turn its input round, or put a token before it, and give its weights in that
    /// order. So a few weights are followed back, to the positions that they depend on most.
    pub(super) async fn positions(
        &self,
        opened: &Opened<'_>,
        subject: &Subject<'_>,
        keys: Keys,
        progress: &Progress,
    ) -> Result<Positions> {
        let along = |input: usize| {
            let axis = self.axis_for(input, keys.count).filter(|_| self.is_in(input));
            let places = 0..self.inputs[input].len();
            axis.map_or(Vec::new(), |[length, stride]| {
                places.map(|it| it / stride % length).collect()
            })
        };
        let rows: Vec<Vec<usize>> = (0..self.inputs.len()).map(along).collect();
        let owned =
            rows.iter().zip(&self.owners.labels).flat_map(|(rows, owners)| rows.iter().zip(owners));
        let mut used: Vec<_> = owned.filter(|it| *it.1 != Segments::NONE).map(|it| *it.0).collect();
        used.sort_unstable();
        used.dedup();
        let (Some(&first), Some(&last)) = (used.first(), used.last()) else {
            return Err(Error::Unplaced);
        };
        let length = rows.iter().flatten().max().map_or(0, |most| most + 1);
        let added = keys.count - length;
        let orders: [&dyn Fn(usize) -> usize; 4] =
            [&|row| row + added, &|row| row, &|row| keys.count - 1 - row, &|row| {
                if (first..=last).contains(&row) { first + last - row } else { row }
            }];
        let probed: Vec<_> = spaced(PROBES, used.len()).into_iter().map(|it| used[it]).collect();
        let mut asked: Vec<_> =
            orders.iter().flat_map(|key| probed.iter().map(|&row| key(row))).collect();
        asked.sort_unstable();
        asked.dedup();

        let inputs = subject.input_nodes();
        let tape = subject.tape_for(subject.inputs, &inputs, &progress.part(0, 2)).await?;
        let mut fits = [0.0; 4];
        for (index, &key) in asked.iter().enumerate() {
            let places = 0..subject.graph.nodes()[keys.node].size();
            let seed: Vec<_> = places.map(|place| f32::from(keys.of(place) == key)).collect();
            let progress = progress.part(1, 2).part(index, asked.len());
            let back = subject
                .graph
                .backward(&tape, keys.node, &seed, &inputs, &mut Gradient, &progress)
                .await;
            let slopes = opened.by_place(&back.iter().map(|own| sizes(own)).collect::<Vec<_>>());
            let mut masses = vec![0.0; length];
            for (rows, sizes) in rows.iter().zip(slopes) {
                rows.iter().zip(sizes).for_each(|(&row, size)| masses[row] += f64::from(size));
            }
            let whole: f64 = masses.iter().sum();
            for (fit, order) in fits.iter_mut().zip(orders).filter(|_| whole > 0.0) {
                let row = probed.iter().find(|&&row| order(row) == key);
                *fit += row.map_or(0.0, |&row| masses[row] / whole);
            }
        }
        let best =
            (0..orders.len()).fold(0, |best, it| if fits[it] > fits[best] { it } else { best });
        let order = orders[if fits[best] > CLEAR_LEAD * fits[0] { best } else { 0 }];
        Ok(Positions(rows.into_iter().map(|rows| rows.into_iter().map(order).collect()).collect()))
    }
}

impl Positions {
    /// From a weight for each key.
    pub fn attended(&self, weights: &[f64], owners: &Segments) -> Attended {
        let mut keys = vec![Vec::new(); owners.count];
        for (own, owners) in self.0.iter().zip(&owners.labels) {
            for (key, &owner) in own.iter().zip(owners) {
                keys.get_mut(owner as usize)
                    .filter(|it| !it.contains(key))
                    .into_iter()
                    .for_each(|it| it.push(*key));
            }
        }
        let mut unowned = weights.to_vec();
        keys.iter().flatten().for_each(|&key| unowned[key] = 0.0);
        Attended {
            weights: keys.iter().map(|own| own.iter().map(|&key| weights[key]).sum()).collect(),
            positions: keys.iter().map(|own| own.first().copied()).collect(),
            rest: unowned.iter().sum(),
        }
    }
}
