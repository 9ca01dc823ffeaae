//! Attention weights, their rollout (Abnar and Zuidema, 2020), and relevance through a transformer's
//! layers (Chefer, Gur and Wolf, 2021).

use bedside_engine::{Gradient, Graph, Kind, NodeId, Tape};
use bedside_job::Progress;

use super::Items;
use super::positions::{Keys, live_nodes, named};
use crate::subject::check_finite;
use crate::values::zip;
use crate::{Error, Options, Result, Subject, Target, Values};

/// None of its numbers has a sign.
#[derive(Clone)]
pub struct Attended {
    /// For each item. A word has the sum of its pieces', and a code has its whole visit's.
    pub weights: Vec<f64>,
    /// Each item's first, if it has one. Items with the same position share one weight.
    pub positions: Vec<Option<usize>>,
    /// On positions with no item, such as special tokens.
    pub rest: f64,
}

/// Each is from the tokens that the score is read from: the first, the last, or all that are pooled.
#[derive(Clone)]
pub struct ThroughLayers {
    pub layers: usize,
    /// The last layer's weights, averaged over its heads.
    pub last: Attended,
    pub rollout: Attended,
    pub relevance: Attended,
}

/// The layers in which tokens attend to each other, if they all have the same tokens.
fn self_attentions(graph: &Graph) -> Vec<Keys> {
    let square = graph.attentions().iter().filter(|it| it.queries == it.keys && it.keys > 1);
    let layers: Vec<_> =
        square.map(|it| Keys { node: it.node, count: it.keys, stride: 1 }).collect();
    let is_even = layers.windows(2).all(|pair| pair[0].count == pair[1].count);
    if is_even { layers } else { Vec::new() }
}

pub fn is_transformer(graph: &Graph) -> bool {
    !self_attentions(graph).is_empty()
}

impl Items<'_> {
    /// The weights of an output or a layer. Where it has several rows of them, for heads, tokens or
    /// labels, these are the mean of the rows that the target depends on.
    pub async fn attention(
        &self,
        name: &str,
        target: Target,
        progress: &Progress,
    ) -> Result<Attended> {
        let opened = self.opened()?;
        let options = Options { target, ..Options::default() };
        let subject = opened.subject(&options)?;
        let graph = subject.graph;
        let keys = self.keys_in(&named(graph, name)?)?;
        let node = keys.node;
        let weights = graph.values(subject.inputs, &[node], &progress.part(0, 4)).await?.remove(0);
        if !weights.iter().all(|&weight| weight >= 0.0 && weight.is_finite()) {
            return Err(Error::NotWeights);
        }
        let (used, copies) = originals(graph, node, &live_nodes(graph, subject.margins));
        let (_, slopes) = slopes(&subject, &used, &progress.part(1, 4)).await?;
        let mut sizes = vec![Vec::new(); node + 1];
        for (&id, slopes) in used.iter().zip(slopes) {
            sizes[id] = crate::values::sizes(&slopes);
        }
        for id in copies {
            let inputs: Vec<_> =
                graph.nodes()[id].inputs().iter().map(|&it| &sizes[it][..]).collect();
            sizes[id] = graph.nodes()[id].apply(&inputs);
        }
        let rows = rows_read(keys, &sizes[node]);
        let mut means = vec![0.0; keys.count];
        for (place, &weight) in weights.iter().enumerate() {
            means[keys.of(place)] += rows[keys.row_of(place)] * f64::from(weight);
        }
        let positions = self.positions(&opened, &subject, keys, &progress.rest(2, 4)).await?;
        Ok(positions.attended(&means, self.owners))
    }

    pub async fn through_layers(
        &self,
        target: Target,
        progress: &Progress,
    ) -> Result<ThroughLayers> {
        let opened = self.opened()?;
        let options = Options { target, ..Options::default() };
        let subject = opened.subject(&options)?;
        let layers = self_attentions(subject.graph);
        let (&first, &last) = layers.first().zip(layers.last()).ok_or(Error::NoTransformer)?;
        let nodes: Vec<_> = layers.iter().map(|it| it.node).collect();
        let (tape, slopes) = slopes(&subject, &nodes, &progress.part(0, 2)).await?;
        check_finite(0.0, &slopes)?;

        let mut read = vec![0.0; last.count];
        for (row, share) in rows_read(last, &slopes[nodes.len() - 1]).into_iter().enumerate() {
            read[row % last.count] += share;
        }
        let (mut rollout, mut relevance) = (read.clone(), read.clone());
        for (&node, slopes) in nodes.iter().zip(&slopes).rev() {
            let weights = tape.value(node);
            // Half goes round the attention, by the residual connection.
            let passed = passed_on(&rollout, weights);
            rollout.iter_mut().zip(passed).for_each(|(own, passed)| *own = own.midpoint(passed));
            let passed = passed_on(&relevance, &zip(weights, slopes, |a, b| (a * b).max(0.0)));
            relevance.iter_mut().zip(passed).for_each(|(own, passed)| *own += passed);
        }
        // Each token started as relevant to itself, whatever the network does.
        relevance.iter_mut().zip(&read).for_each(|(own, start)| *own -= start);

        let positions = self.positions(&opened, &subject, first, &progress.part(1, 2)).await?;
        let attended = |weights: &[f64]| positions.attended(weights, self.owners);
        Ok(ThroughLayers {
            layers: layers.len(),
            last: attended(&passed_on(&read, tape.value(last.node))),
            rollout: attended(&rollout),
            relevance: attended(&relevance),
        })
    }
}

/// The score's gradient at these nodes, whose values the tape has.
async fn slopes(
    subject: &Subject<'_>,
    nodes: &[NodeId],
    progress: &Progress,
) -> Result<(Tape, Values)> {
    let tape = subject.tape_for(subject.inputs, nodes, &progress.part(0, 2)).await?;
    let (seed, progress) = (subject.seed(&tape), progress.part(1, 2));
    let slopes = subject
        .graph
        .backward(&tape, subject.margins, &seed, nodes, &mut Gradient, &progress)
        .await;
    Ok((tape, slopes))
}

/// A model may give out a copy of its weights, or their mean over heads. This finds what it was made
/// from, and the nodes between, in order.
fn originals(graph: &Graph, node: NodeId, live: &[bool]) -> (Vec<NodeId>, Vec<NodeId>) {
    let mut is_wanted = vec![false; node + 1];
    is_wanted[node] = true;
    let (mut used, mut copies) = (Vec::new(), Vec::new());
    for (id, own) in graph.nodes()[..=node].iter().enumerate().rev() {
        if is_wanted[id] && !live[id] && matches!(own.kind(), Kind::Move | Kind::Linear) {
            own.inputs().iter().for_each(|&input| is_wanted[input] = true);
            copies.insert(0, id);
        } else if is_wanted[id] {
            used.push(id);
        }
    }
    (used, copies)
}

/// Each row's share of a mean over those with any slope, or over all if none has.
fn rows_read(keys: Keys, slopes: &[f32]) -> Vec<f64> {
    let mut is_read = vec![false; slopes.len() / keys.count];
    for (place, &slope) in slopes.iter().enumerate() {
        is_read[keys.row_of(place)] |= slope != 0.0;
    }
    if !is_read.contains(&true) {
        is_read.fill(true);
    }
    let count = is_read.iter().filter(|&&it| it).count();
    is_read.into_iter().map(|it| f64::from(it) / count as f64).collect()
}

/// A row of queries' shares, times the mean over heads of `[heads, queries, keys]`.
fn passed_on(shares: &[f64], weights: &[f32]) -> Vec<f64> {
    let tokens = shares.len();
    let heads = (weights.len() / tokens / tokens) as f64;
    let mut passed = vec![0.0; tokens];
    for (row, share) in weights.chunks(tokens).zip(shares.iter().cycle()) {
        passed
            .iter_mut()
            .zip(row)
            .for_each(|(sum, &weight)| *sum += share * f64::from(weight) / heads);
    }
    passed
}
