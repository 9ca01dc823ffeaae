//! RETAIN's exact contributions (Choi and others, 2016).
//!
//! With its two attentions held as they are, the score is linear in the codes. So a code's
//! contribution is its value times its slope, and what is left with no codes is the bias.

use bedside_engine::{Graph, Kind, Node, NodeId, Rule, Step, Tape};
use bedside_job::Progress;

use super::positions::{live_nodes, named};
use super::{Itemised, Items};
use crate::subject::check_finite;
use crate::values::{product, zip};
use crate::{Attribution, Error, Options, Result, Target};

/// How far the contributions and the bias may be from the score, as a share of their sizes.
const ROUNDING: f64 = 1e-4;

/// Passes nothing back through a node that does not vary.
struct Holding<'a>(&'a [bool]);

impl Rule for Holding<'_> {
    fn pull(&mut self, step: &Step) -> Option<Vec<Vec<f32>>> {
        (!self.0[step.id]).then(Vec::new)
    }
}

impl Items<'_> {
    /// `attentions` are the names of alpha and beta. The start is the bias, with all that inputs which
    /// have no items add, such as age.
    pub async fn retain(
        &self,
        attentions: [&str; 2],
        target: Target,
        progress: &Progress,
    ) -> Result<Itemised> {
        let opened = self.opened()?;
        let options = Options { target, ..Options::default() };
        let subject = opened.subject(&options)?;
        let (graph, margins) = (subject.graph, subject.margins);
        let mut held = vec![false; graph.nodes().len()];
        let live = live_nodes(graph, margins);
        for name in attentions {
            hold(graph, named(graph, name)?.node, &live, &mut held);
        }
        let sources = opened.nodes_of(&|input| self.is_in(input));
        let varies = linear_part(graph, &sources, &held, &live).filter(|it| it[margins]);
        let varies = varies.ok_or(Error::NotLinear)?;

        let tape = subject.whole_tape(subject.inputs, &progress.part(0, 2)).await?;
        let bias = without_sources(graph, &tape, &varies, margins);
        let seed = target.mean_seed(&bias, tape.value(margins), subject.place);
        let mut slopes =
            subject.send_back(&tape, &seed, &mut Holding(&varies), &progress.part(1, 2)).await;
        for (slopes, input) in slopes.iter_mut().zip(graph.inputs()) {
            if !varies[input.node] {
                slopes.fill(0.0);
            }
        }
        let values = opened.by_place(&product(&slopes, subject.inputs));
        let (start, score) = (target.score(&bias, subject.place), subject.score_on(&tape));
        check_finite(start + score, &values)?;

        let sizes = values.iter().flatten().map(|value| f64::from(value.abs())).sum::<f64>();
        let scaled = |slope: f64| {
            values.iter().map(|own| zip(own, own, |it, _| it * slope as f32)).collect()
        };
        let risk = target.risk_slope(start, score).map(scaled);
        let shape = self.graph.inputs()[0].shape.clone();
        let found =
            Attribution { risk, shape, ..Attribution::new(values, score) }.starting_at(start);
        if found.gap.unwrap_or_default().abs() > ROUNDING * (sizes + start.abs() + 1.0) {
            return Err(Error::NotLinear);
        }
        Ok(self.summed(found, target))
    }
}

/// What a model gives out is often a copy of what it uses, turned or reshaped.
fn hold(graph: &Graph, id: NodeId, live: &[bool], held: &mut [bool]) {
    let mut waiting = vec![id];
    while let Some(id) = waiting.pop() {
        let node = &graph.nodes()[id];
        let is_copy = node.kind() == Kind::Move || !live[id] && node.kind() == Kind::Linear;
        if !std::mem::replace(&mut held[id], true) && is_copy {
            waiting.extend(node.inputs());
        }
    }
}

/// The nodes that still vary with the sources on the way to the score, if all are linear in them.
fn linear_part(
    graph: &Graph,
    sources: &[NodeId],
    held: &[bool],
    live: &[bool],
) -> Option<Vec<bool>> {
    let mut varies = vec![false; held.len()];
    sources.iter().for_each(|&source| varies[source] = !held[source]);
    // Only what reaches the score by a way that is not held must be linear.
    let mut reaches = vec![false; held.len()];
    reaches[live.iter().rposition(|&is_live| is_live)?] = true;
    for (id, node) in graph.nodes().iter().enumerate().rev() {
        if reaches[id] && !held[id] {
            carriers(node).iter().for_each(|&input| reaches[input] = true);
        }
    }
    for (id, node) in graph.nodes().iter().enumerate().filter(|(id, _)| reaches[*id] && !held[*id])
    {
        let varying = carriers(node).iter().filter(|&&input| varies[input]).count();
        match (node.kind(), varying) {
            (_, 0) => {}
            (Kind::Nonlinear(_) | Kind::Maximum, _) | (Kind::Product, 2) => return None,
            _ => varies[id] = true,
        }
    }
    Some(varies)
}

/// The inputs whose values pass through it. A mask or an index only chooses.
fn carriers(node: &Node) -> &[NodeId] {
    match node.kind() {
        Kind::Mask => &[],
        Kind::Select => &node.inputs()[1..],
        Kind::Lookup => &node.inputs()[..1],
        _ => node.inputs(),
    }
}

/// The margins with zeros for the inputs that vary, and all that does not vary as it was.
fn without_sources(graph: &Graph, tape: &Tape, varies: &[bool], margins: NodeId) -> Vec<f32> {
    let mut changed: Vec<Vec<f32>> = Vec::new();
    for (id, node) in graph.nodes()[..=margins].iter().enumerate() {
        let value = |(place, &input): (usize, &NodeId)| {
            let is_mask = node.kind() == Kind::Select && place == 0;
            if varies[input] && !is_mask { &changed[input][..] } else { tape.value(input) }
        };
        let values = match node.kind() {
            _ if !varies[id] => Vec::new(),
            Kind::Input => vec![0.0; node.size()],
            _ => node.apply(&node.inputs().iter().enumerate().map(value).collect::<Vec<_>>()),
        };
        changed.push(values);
    }
    changed.swap_remove(margins)
}
