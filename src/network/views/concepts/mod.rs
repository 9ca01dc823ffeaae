//! What the model makes of concepts, over the reference cases. Each is shown by its examples.

pub mod ace;
pub mod cace;
mod chart;
mod columns;
pub(super) mod examples;
mod shap;
pub mod tcav;

use bedside_concepts::{MOST_VALUES, Probe};

use crate::network::Network;
use crate::stats::mean_and_error;
use crate::stats::proportion::Estimate;
use crate::stats::significance::student_reach;
use crate::words::{Text, say};
use crate::{Error, Result};

/// Multiply-adds for the forward passes of one sample of the cases.
pub(super) const BUDGET: f64 = 2e10;

/// At the layer that is named, or else at what the last layer is given. With whether all of the score
/// passes through it.
pub(super) fn probe<'a>(
    network: &'a Network,
    output: usize,
    layer: Option<&str>,
) -> Result<(Probe<'a>, bool)> {
    let (graph, target) = (&*network.graph, network.options(output).target);
    let (margins, _) = target.place_in(graph)?;
    let end = graph.outputs().iter().position(|own| own.margin == margins).unwrap_or(0);
    let layer = match layer {
        None => graph.representation(end).ok_or_else(|| Error::Refused(say!(concepts_no_layer)))?,
        Some(name) => {
            let node = graph.named(name).map(|own| own.node);
            node.filter(|&node| graph.following(&[node])[margins]).ok_or_else(|| {
                let names = Text::listed(graph.named_layers().iter().rev().map(|own| &own.name));
                Error::Refused(say!(concepts_unknown_layer, name = Text::quoted(name), names))
            })?
        }
    };
    Ok((Probe { graph, layer, target }, graph.is_bottleneck(layer, end)))
}

/// How many cases to study, each of which takes so many `passes`.
fn affordable(probe: &Probe, passes: usize, [fewest, most]: [usize; 2]) -> Result<usize> {
    let size = probe.graph.nodes()[probe.layer].size();
    let held = MOST_VALUES / passes / size;
    if held < fewest {
        let most = MOST_VALUES / passes / fewest;
        return Err(Error::Refused(say!(concepts_large_layer, size, most)));
    }
    let paid = BUDGET / passes as f64 / probe.graph.cost().work as f64;
    Ok((paid as usize).clamp(fewest, most.min(held)))
}

/// The mean of some changes in the prediction, with Student's interval.
fn mean_change(changes: &[f64], is_probability: bool) -> Estimate {
    let (value, error) = mean_and_error(changes);
    let reach = error * student_reach(changes.len() as f64 - 1.0);
    let most = if is_probability { 1.0 } else { f64::INFINITY };
    Estimate { value, low: (value - reach).max(-most), high: (value + reach).min(most) }
}
